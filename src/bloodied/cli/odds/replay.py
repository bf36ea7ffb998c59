"""Telling one fight of a series, blow by blow."""

import json
import sys
import traceback

from bloodied.cli.odds.request import Request
from bloodied.cli.odds.running import fail
from bloodied.cli.terminal import plain
from bloodied.model.english import counted
from bloodied.narration.narrator import Narrator, log_line
from bloodied.narration.opening import opening_traits
from bloodied.odds.batches import Arena, FightFailed


def tell_fight(request: Request, number: int, as_json: bool) -> None:
    """If the engine fails, the fight is told as far as it got."""
    plan, arena = request.plan, Arena(request.plan)
    encounter = plan.matchups[0].encounter
    narrator = Narrator(encounter)

    def log() -> None:
        title = f"{encounter.name} ({encounter.rules.name} rules, seed {plan.seed}, fight {number})"
        print(plain(title))
        if traits := len(opening_traits(arena.events)):
            passages = counted(traits, "passage")
            print(
                f"Left out as not automated: {passages} of traits, which simulate --verbose lists."
            )
        print(plain("\n".join(log_line(narrator.tell(x)) for x in arena.events[traits:])))

    try:
        (outcome,) = arena.play(range(number, number + 1)).outcomes
    except FightFailed as failure:
        if not as_json:
            log()
        print(plain("".join(traceback.format_exception(failure.__cause__))), file=sys.stderr)
        fail(request, failure)
    if as_json:
        events = [narrator.as_json(event) for event in arena.events]
        print(
            json.dumps({"seed": plan.seed, "fight": number, **outcome._asdict(), "events": events})
        )
        return
    log()
    ending = f'The side "{outcome.winner}" wins' if outcome.winner else "It is a draw"
    print(plain(f"{ending} after {counted(outcome.rounds, 'round')}."))
