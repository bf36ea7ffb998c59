"""What a finished fight came to: XP, damage, who fell, what was spent, and what to do next."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from bloodied.model.encounter import Entrant
from bloodied.model.english import counted, listed
from bloodied.model.experience import xp_of
from bloodied.narration.ending import UNFOUGHT, beaten, decisive_round, outcome
from bloodied.referee import rests
from bloodied.referee.events import Noted
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight


@dataclass(frozen=True, slots=True)
class Part:
    """One creature's."""

    name: str
    side: str
    dealt: int  # to other sides
    taken: int
    fate: str  # empty if it is still fighting
    fell: bool  # at any time
    spent: list[str]  # only the party's is listed


@dataclass(frozen=True, slots=True)
class Summary:
    outcome: str
    winner: str | None
    won: bool  # by the party
    rounds: int
    xp: int
    xp_each: int
    creatures: list[Part]  # the party first
    next: str


def summary(fight: Fight, party: str, unseen: Collection[str] = ()) -> Summary:
    entrants = fight.encounter.entrants
    dealt, taken = Counter(fight.damage_dealt), Counter(fight.damage_taken)

    def part(entrant: Entrant) -> Part:
        who = fight[entrant.creature.name]
        fate = "" if who.out == "not summoned" else who.out or who.status.removeprefix("up")
        spent = _spent(fight, who, entrant) if who.side == party else []
        fell = bool(fate) or who.name in fight.fallen
        return Part(who.name, who.side, dealt[who.name], taken[who.name], fate, fell, spent)

    def took_part(who: Combatant) -> bool:
        is_idle = who.out == "not summoned" and not (dealt[who.name] or taken[who.name])
        return not (is_idle or who.out in UNFOUGHT or who.name in unseen)

    parts = [part(x) for x in entrants if took_part(fight[x.creature.name])]
    parts.sort(key=lambda x: x.side != party)
    xp = sum(map(xp_of, beaten(fight, party)))
    ours = [x for x in entrants if x.side == party and not x.owner]
    shares = sum(x.creature.kind == "hero" for x in ours) or len(ours)
    return Summary(
        outcome(fight),
        fight.winner,
        fight.winner == party,
        decisive_round(fight),
        xp,
        xp // max(shares, 1),
        parts,
        _next_step(fight, party),
    )


def summary_lines(told: Summary) -> list[str]:
    """For a terminal."""
    lines = [f"XP: {told.xp:,}, or {told.xp_each:,} each."] if told.xp else []
    for part in told.creatures:
        fate = part.fate or "fell and got up" * part.fell
        spent = f"spent {listed(part.spent)}" * bool(part.spent)
        facts = filter(None, [f"dealt {part.dealt}, took {part.taken}", fate, spent])
        lines.append(f"  {part.name}: {'; '.join(facts)}.")
    return [*lines, told.next]


def _spent(fight: Fight, who: Combatant, entrant: Entrant) -> list[str]:
    began, limited = rests.brought_in(entrant), rests.limited_powers(who.creature, fight.rules)
    counts = {
        "healing surge": began.surges - who.surges,
        "action point": began.action_points - who.action_points,
    }
    powers = [
        name + " (daily)" * (limited[name].per == "day")
        for name, uses in who.spent.items()
        if name in limited and uses > began.spent.get(name, 0)
    ]
    noted = (x for x in fight.events if isinstance(x, Noted))
    drunk = [x.detail for x in noted if (x.who, x.fact) == (who.name, "drank")]
    return [counted(count, what) for what, count in counts.items() if count > 0] + powers + drunk


def _next_step(fight: Fight, party: str) -> str:
    ours = [who for who in fight.order if who.side == party]
    if not any(who.fighting for who in ours):
        return "The party is beaten, and the GM decides what becomes of it."
    dying = [who.name for who in ours if who.status == "dying"]
    first = f"Tend to {listed(dying)}, and then take" if dying else "Take"
    return f"{first} a short rest, to spend healing surges and get encounter powers back."
