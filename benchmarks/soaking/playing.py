"""One fight of the soak, which its seed and its number decide."""

import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

from bloodied.grid.board import each
from bloodied.model.encounter import Entrant
from bloodied.model.errors import Refused
from bloodied.narration import prompts
from bloodied.narration.narrator import Narrator
from bloodied.referee import Referee
from bloodied.referee import answers as a
from bloodied.tactics import BOTS

from .arranging import SIDES, arrange
from .stock import Stock
from .twins import Difference, FromSavedText, FromSnapshot, Twin

DECISIONS = 40  # then a fight stops, as soon as no action is under way
ENDLESS = 1000  # decisions in one action
# One fight in so many has each kind of twin. They are primes, so every creature leads some.
TWINS: dict[str, tuple[int, type[Twin]]] = {
    "snapshot": (101, FromSnapshot),
    "saved text": (1999, FromSavedText),
}
MIXES = (*[("random",), ("random", "simple")] * 2, ("random", "tactical"), ("tactical",))


class Hang(Exception):
    """An action asks for decisions without end."""


@dataclass
class Result:
    number: int
    counts: Counter[str] = field(default_factory=Counter)
    fault: str = ""  # "exception", "hang" or "difference"
    account: str = ""


def play(stock: Stock, seed: int, number: int, tell: Callable[[str], object] | None) -> Result:
    result = Result(number)
    try:
        _play(stock, Random(f"{seed} {number}"), result, tell)
    except Exception as fault:  # whatever it is, finding it is the soak's job
        result.fault = {Hang: "hang", Difference: "difference"}.get(type(fault), "exception")
        result.account = traceback.format_exc(limit=None if tell else -3)
    return result


def _play(
    stock: Stock, random: Random, result: Result, tell: Callable[[str], object] | None
) -> None:
    encounter, counts = arrange(stock, result.number, random), result.counts
    counts.update(("fights", encounter.rules.name, "map" if encounter.board else "no map"))
    own_dice = (encounter.entrants[0].creature.name,) if random.random() < 0.03 else ()
    referee = Referee(encounter, random.getrandbits(31), undoable=False, own_dice=own_dice)
    bots = [BOTS[name](random.getrandbits(31)) for name in random.choice(MIXES)]
    meddling = random.choice((0, 0, 0.1))
    twins = {x: kind(referee) for x, (gap, kind) in TWINS.items() if result.number % gap == 0}
    counts.update(twins.keys())
    narrator, told, given, action = Narrator(encounter), 0, 0, 0
    while True:
        for event in referee.events[told:]:
            sentence = narrator.tell(event)
            if tell:
                tell(sentence.text)
        told = len(referee.events)
        if referee.between_actions:
            if referee.fight.over or given >= DECISIONS:
                break
            action = given
        elif given - action > ENDLESS:
            raise Hang(prompts.question(referee.fight, referee.decision))
        ruling = _ruling(stock, referee, random) if random.random() < meddling else None
        answer = ruling or _readied(stock, random.choice(bots).answer(referee), random)
        if tell:
            tell(f"  > {str(answer)[:200]}")
        try:
            referee.answer(answer)
        except Refused:
            if ruling is None:  # a bot's answer is always legal
                raise
            continue
        if isinstance(answer, a.Join):
            narrator = Narrator(referee.fight.encounter)
        for twin in twins.values():
            twin.follow(answer, told)
        given += 1
    counts.update(decisions=given, restores=given * len(twins), decided=referee.fight.over)


def _readied(stock: Stock, answer: a.Answer, random: Random) -> a.Answer:
    """A bot names no trigger for an action that it readies, so it would never go off."""
    if isinstance(answer, a.Use) and answer.subject and answer.power == "Ready":
        words, compiled = random.choice(stock.triggers)
        return replace(answer, trigger=words, compiled_trigger=compiled)
    return answer


def _ruling(stock: Stock, referee: Referee, random: Random) -> a.Ruling:
    """The GM can step in at any decision, and may be refused."""
    fight = referee.fight
    who, other = random.choice([*fight.order, *fight.things]), random.choice(fight.order)
    at = random.choice(each(fight.layout.open)) if fight.layout else None
    newcomer = replace(other.creature, name=f"Newcomer {len(fight.order)}")
    rulings = [
        *[a.Apply(who.name, random.choice(stock.effects), other.name)] * 5,
        a.SetHitPoints(who.name, random.choice((0, 1, who.creature.hp))),
        a.Place(who.name, at or 0),
        a.Lift(who.name, random.choice(sorted(who.conditions) or ["ongoing"])),
        a.Restore(who.name, random.choice(["standard", "immediate", *who.spent])),
        a.FixRoll(who.name, 20, random.choice((1, 20))),
        a.Boost(who.name, 5, 5),
        a.SetInitiative(who.name, random.randint(1, 30)),
        a.Join(Entrant(newcomer, random.choice(SIDES), at)),
        a.Remove(who.name),
    ]
    return random.choice(rulings)
