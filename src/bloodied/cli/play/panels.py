"""The lists beside the map: the order, a creature's actions, its sheet and its cards."""

from collections.abc import Iterator

from rich.text import Text

from bloodied.cards.reading import reads_as
from bloodied.cli.play import legal
from bloodied.cli.play.board import SIGNS, side_style
from bloodied.cli.play.cast import Cast
from bloodied.cli.terminal import plain
from bloodied.model.bans import name_of
from bloodied.model.conditions import CONDITIONS
from bloodied.model.english import counted, titled
from bloodied.model.power import Power
from bloodied.model.words import ACTIONS
from bloodied.narration.effects import effect_told
from bloodied.narration.things import standing_of
from bloodied.referee.queries.budget import slots_left
from bloodied.referee.queries.things import thing_of
from bloodied.referee.report import ongoing_damage, state_of
from bloodied.referee.rules.powers.sustaining import sustainable
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight

_LONGEST_NAME = 24
_END = ("  (`end` ends the turn)", "bright_black")


def _inborn(fight: Fight, who: Combatant) -> set[str]:
    """What its traits always give it, such as "sure-footed". That is no news, and `look` has it."""
    names = {name_of(state) for x in who.effects if x.ends == "never" for state in x.states}
    conditions = fight.rules.conditions
    return names.union(*(conditions[name].implies for name in names if name in CONDITIONS))


def _troubles(fight: Fight, who: Combatant) -> list[str]:
    if who.out == "yet to arrive":
        return [f"arrives in round {(who.owner or who).arrives}"]
    if who.out or who.status != "up":
        failed = who.failed_death_saves if who.status == "dying" else 0
        return [who.out or who.status] + [f"{counted(failed, 'save')} failed"] * bool(failed)
    words = ["bloodied"] * who.bloodied + sorted(who.afflictions - _inborn(fight, who))
    words += [
        f"ongoing {n}" if kind == "untyped" else f"ongoing {n} {kind}"
        for kind, n in ongoing_damage(who).items()
    ]
    words += ["delaying"] * who.delaying + ["readied"] * bool(who.readied)
    return words + ([f"riding {who.mount.name}"] if who.mount else [])


def order(fight: Fight, cast: Cast) -> Iterator[Text]:
    """One line a creature. Its side is spelt out wherever the token's case cannot say it."""
    shown = {who: plain(who.name)[:_LONGEST_NAME] for who in fight.order}
    points = {
        who: f"{who.hp}{f'+{who.temp_hp}' if who.temp_hp else ''}/{who.creature.hp}"
        for who in fight.order
    }
    name_width, points_width = max(map(len, shown.values())), max(map(len, points.values()))
    side_width = max(map(len, cast.sides)) if fight.layout is None or len(cast.sides) > 2 else 0
    for who in fight.order:
        colour = side_style(cast, who.side)
        line = Text.assemble(
            ">" if who is fight.active else " ",
            (cast.tokens[who.name], f"bold {colour}"),
            (f" {shown[who]:<{name_width}} ", colour),
            f"{plain(who.side):<{side_width}} " if side_width else "",
            (f"{points[who]:>{points_width}}", "red" if who.bloodied else "green"),
            (plain(f" {', '.join(_troubles(fight, who))}".rstrip()), "yellow"),
        )
        if not who.present or who.out:
            line.stylize("dim")
        yield line


def slots(fight: Fight, who: Combatant) -> Text:
    """What the creature has left to spend."""
    where = fight.positions.at(who.space.square)
    if ban := who.barred_by(codes.ACTIONS):
        return Text.assemble((plain(who.name), "bold"), f"{where} is {ban}.", _END)
    counts = slots_left(who)
    left = [slot if n == 1 else f"{n} {slot}" for slot, n in counts.items() if n]
    left += [counted(who.action_points, "action point")] * bool(who.action_points)
    spent = not (counts["standard"] or counts["move"])
    return Text.assemble(
        (plain(who.name), "bold"),
        f"{where} has: ",
        (", ".join(left) or "no actions", "green"),
        _END if spent else "",
    )


def _own(who: Combatant) -> list[Power]:
    powers = (*who.creature.powers, *(way for way, _ in who.repertoire.borrowed))
    return list({power.name: power for power in powers if power.action}.values())


def reminder(fight: Fight, who: Combatant) -> str:
    """A line on what the creature's own cards offer it this turn."""
    if not who.can_act:
        return ""
    if who.creature.paper:
        return "On paper: say what was spent and what happened, with `did` (see `help paper`)."
    ready = [p.name for p in _own(who) if not p.triggers and p.name not in who.spent]
    ready += dict.fromkeys(f"sustain {effect.name}" for effect in sustainable(fight, who))
    return f"Powers: {', '.join(ready)}" if ready else ""


def _cost(power: Power) -> str:
    usage = power.usage
    often = {"day": "daily", "turn": "once a turn", "round": "once a round"}.get(
        usage.per, usage.per
    )
    return f"{power.action}, {f'recharge {usage.recharge_on}+' if usage.recharge_on else often}"


def powers(fight: Fight, who: Combatant) -> Iterator[tuple[str, str]]:
    """Lines with their styles: each of its own powers, and then the ruleset's actions in brief."""
    own = _own(who)
    barred: dict[str, list[str]] = {}
    for power in own:
        objection = legal.objection(fight, who, power)
        reach = "; ".join(x.text for x in power.card.lines if x.label in ("Range", "Attack"))
        entry = f"{power.name} ({_cost(power)}{', part for the GM' * bool(power.manual_text)})"
        if objection:
            barred.setdefault(objection, []).append(power.name)
        else:
            yield f"+ {entry}{': ' * bool(reach)}{reach}", "green"
    for objection, names in barred.items():
        yield f"- {', '.join(names)}: {objection}", "bright_black"
    if traits := [trait.name for trait in who.repertoire.traits]:
        yield f"Traits: {', '.join(traits)}", ""
    named = {power.name for power in own}
    general = {way.name: way for way in who.repertoire.ways if way.name not in named}
    by_action: dict[str, list[str]] = {}
    for way in general.values():
        if not legal.objection(fight, who, way):
            by_action.setdefault(way.action or "", []).append(way.name)
    for action in filter(by_action.__contains__, ACTIONS):
        yield f"{action.capitalize()}: {', '.join(by_action[action])}", ""
    yield "`card POWER` shows any power or action, and why it cannot be used.", "bright_black"


def card(fight: Fight, power: Power) -> Iterator[tuple[str, str]]:
    title, *lines = str(power.card).splitlines()
    yield title, "bold"
    yield from ((f"  {line}", "") for line in lines)
    yield f"Runs as: {reads_as(power, fight.switches)}", "cyan"
    yield from ((f"For the GM: {passage}", "yellow") for passage in power.manual_text)


def sheet(fight: Fight, who: Combatant) -> Iterator[str]:
    creature, state = who.creature, state_of(fight)["combatants"][who.name]
    rank = "" if creature.rank == "standard" else f" {creature.rank}"
    what = f"level {creature.level} {creature.size}{rank} {creature.kind}"
    yield f"{who.name} ({who.side}): {what}" + (f", at {state['at']}" if state["at"] else "")
    points = [f"{who.hp}/{creature.hp} hit points"]
    points += [f"{who.temp_hp} temporary"] * bool(who.temp_hp)
    points += [counted(who.surges, "surge"), counted(who.action_points, "action point")]
    yield f"  {', '.join(points + _troubles(fight, who))}"
    defenses = ", ".join(f"{titled(name)} {n}" for name, n in state["defenses"].items())
    speed = fight.switches.length(creature.speed)
    yield f"  {defenses}; speed {speed}; initiative {who.initiative}"
    lists = {
        "Resists": [f"{kind} {amount}" for kind, amount in creature.resist.items()],
        "Vulnerable": [f"{kind} {amount}" for kind, amount in creature.vulnerable.items()],
        "Immune": sorted(who.immune),
        "Qualities": state["qualities"] + state["tokens"],
        "Counters": [f"{name} {count}" for name, count in state["counters"].items()],
        "Holds": state["holding"],
        "Carries": state["carrying"],
        "Spent": state["spent"],
        "Immediate action spent on": [who.immediate_spent_on] * bool(who.immediate_spent_on),
        "Readied": [f"{who.readied.ways[0].name}: {who.readied.words}"] if who.readied else [],
    }
    yield from (f"  {label}: {', '.join(words)}" for label, words in lists.items() if words)
    for effect in fight.effects:
        if (effect.bearer or effect.source) is who:
            yield f"  * {effect_told(fight, effect)}"
    for trait in who.repertoire.traits:
        if trait.manual_text:
            yield f"  For the GM ({trait.name}): {' '.join(trait.manual_text)}"
    yield from (f"  For the GM: {remark}" for remark in creature.remarks)


def floor(fight: Fight) -> str:
    piles = [
        ", ".join(item.name for item in items) + fight.positions.at(square)
        for square, items in fight.floor.items()
        if items
    ]
    return f"On the floor: {'; '.join(piles)}" if piles else ""


def thing_line(fight: Fight, who: Combatant) -> str:
    """It begins with the thing's sign on the map."""
    thing = thing_of(who)
    kind = "hidden " * (who.name in fight.unfound) + "removed " * (not who.in_force) + thing.kind
    cards = ", ".join(x.name + " (spent)" * (x.name in who.spent) for x in thing.powers)
    where = fight.map.board.extent_of(thing.squares)
    where += "".join(f", {fact}" for fact in standing_of(who, with_numbers=True))
    return f"{SIGNS[thing.kind]} {who.name}, {kind} at {where}{': ' * bool(cards)}{cards}"
