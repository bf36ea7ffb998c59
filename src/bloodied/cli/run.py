"""`bloodied run`: play an encounter's script, as a log or as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bloodied.cli.options import Seed
from bloodied.cli.terminal import plain

if TYPE_CHECKING:
    from bloodied.narration.narrator import Narrator
    from bloodied.referee.script import StepResult

_MOST_PASSAGES = 12  # of traits left to the GM, in the log of a fight's opening


def run(
    file: Annotated[Path, typer.Argument(help="An encounter file with a script.", metavar="FILE")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object for each step.")
    ] = False,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Go on after a step is refused.")
    ] = False,
    seed: Seed = None,
) -> None:
    """Play an encounter's script. The exit status is 1 if a step is refused."""
    from bloodied.cli.encounters import open_encounter
    from bloodied.formats.encounter import step_places
    from bloodied.formats.text import read_text
    from bloodied.narration.narrator import Narrator
    from bloodied.referee import Referee
    from bloodied.referee.script import play_script

    text = read_text(file)
    encounter = open_encounter(file, text)
    referee, narrator = Referee(encounter, seed), Narrator(encounter)
    results = play_script(referee, encounter.script, keep_going)
    refused = any(result.refusal for result in results)
    if as_json:
        for number, result in enumerate(results, 1):
            print(json.dumps(_as_json(narrator, number, result)))
    else:
        print(plain(f"{encounter.name} ({encounter.rules.name} rules, seed {referee.seed})"))
        places = step_places(text, file) if refused else []
        for line in _summed_up_traits(results):
            print(plain(line))
        for number, result in enumerate(results, 1):
            step = f"Step {number}" + (f" ({places[number - 1]})" if places else "")
            for line in _log(narrator, step, result):
                print(plain(line))
    if not results:
        typer.echo(plain(f"{file} has no script. To play it: bloodied play {file}"), err=True)
    if refused:
        raise typer.Exit(1)


def _as_json(narrator: Narrator, number: int, result: StepResult) -> dict[str, object]:
    report: dict[str, object] = {"step": number, "ok": result.refusal is None}
    if result.refusal:
        report |= {"reason": result.refusal.reason, "rule": result.refusal.rule}
    if result.state is not None:
        report["state"] = result.state
    return report | {"events": [narrator.as_json(event) for event in result.events]}


def _summed_up_traits(results: list[StepResult]) -> Iterator[str]:
    """Pages of traits would bury the fight, so they are taken out of its events and named."""
    from bloodied.narration.opening import opening_traits, trait_names

    events = results[0].events if results else []
    traits = opening_traits(events)
    if len(traits) <= _MOST_PASSAGES:
        return
    del events[: len(traits)]
    yield ">>> FOR THE GM: these traits. `--json` gives their words."
    yield from trait_names(traits)


def _log(narrator: Narrator, step: str, result: StepResult) -> Iterator[str]:
    from bloodied.narration.narrator import log_line
    from bloodied.narration.rulebook import RULES

    yield from (log_line(narrator.tell(event)) for event in result.events)
    if result.refusal:
        yield f"{step} is refused: {result.refusal.reason}"
        yield f"  The rule: {RULES[result.refusal.rule]}"
    if result.state is not None:
        yield from _state(result.state)


def _state(state: dict[str, Any]) -> Iterator[str]:
    yield f"State in round {state['round']}, on {state['turn']}'s turn:"
    width = max(map(len, state["combatants"]))
    for name, who in state["combatants"].items():
        yield f"  {name:<{width}}  {'; '.join(filter(None, _facts(who)))}"
    for square, items in state["floor"].items():
        yield f"  Dropped ({square}): {', '.join(items)}"
    for square, door in state["doors"].items():
        yield f"  The door at {square} is {door}."


def _facts(who: dict[str, Any]) -> Iterator[str]:
    yield who["at"]
    yield f"{who['hp']} hp" + (f" + {who['temp_hp']} temporary" if who["temp_hp"] else "")
    if gone := who["out"] or (who["status"] == "dead" and "dead"):
        yield gone
        return
    ongoing = [f"ongoing {amount} {kind}" for kind, amount in who["ongoing"].items()]
    yield ", ".join(["bloodied"] * who["bloodied"] + who["conditions"] + ongoing)
    if left := [slot for slot, count in who["actions"].items() for _ in range(count)]:
        yield f"has {', '.join(left)}"
    if who["holding"]:
        yield f"holds {', '.join(who['holding'])}"
    if who["riding"]:
        yield f"rides {who['riding']}"
