"""Rolling: d20s with advantage and rerolls, saving throws, skill checks and handfuls of dice."""

from functools import partial
from typing import Final

from bloodied.model.amounts import Amount
from bloodied.model.states import MISS
from bloodied.referee.decisions import KNOWN_ROLLS, Resolution, Roll
from bloodied.referee.events import AmountRolled, Checked, D20Rolled
from bloodied.referee.queries import amounts, modifiers
from bloodied.referee.rules import triggers
from bloodied.referee.rules.effects import lasting
from bloodied.referee.rules.questions import settled
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Blow, Happening
from bloodied.referee.state.stacking import Tally

SAVE_DC: Final = 10


def die(
    fight: Fight,
    who: Combatant,
    sides: int,
    purpose: str,
    bonus: int = 0,
    later: tuple[int, ...] = (),
) -> Resolution[int]:
    """`bonus` and the `later` dice are the rest of its sum, for a player who gives the total."""
    face: int | None = None
    if who.own_dice:
        roll = Roll(who, purpose, sides)
        roll.dice, roll.bonus = (sides, *later), bonus
        face = yield roll
    return face or fight.dice.roll(who.name, sides)


def throw(
    fight: Fight, who: Combatant, purpose: str, tally: Tally, luck: str = "", thrown: int = 0
) -> Resolution[int]:
    """The d20 that counts. `thrown` is the first die, if that is on the table already."""
    kept = thrown
    if not kept and who.own_dice:
        if not (who.creature.paper and purpose in KNOWN_ROLLS):
            kept = yield from die(fight, who, 20, purpose, tally.total)
        elif (total := (yield from _known_roll(fight, who, purpose, tally))) is not None:
            return total
    kept = kept or fight.dice.roll(who.name, 20)
    dice, tally.first_die = [kept], kept
    if tally.lean:
        dice.append((yield from die(fight, who, 20, purpose, tally.total)))
        kept = max(dice) if tally.advantage else min(dice)
        luck = "advantage" if tally.advantage else "disadvantage"
    fight.events.append(D20Rolled(who.name, purpose, dice, kept, tally.terms, luck))
    return kept


def _known_roll(fight: Fight, who: Combatant, purpose: str, tally: Tally) -> Resolution[int | None]:
    """A total from the sheet as a d20, without the printed bonus that `tally` begins with."""
    creature, rest = who.creature, Tally()
    printed = (
        creature.initiative_bonus if purpose == "initiative" else modifiers.save_bonus(creature)
    )
    rest.terms = tally.terms[1:] if printed else tally.terms
    rest.advantage, rest.disadvantage = tally.advantage, tally.disadvantage
    total = yield from from_sheet(fight, who, purpose, rest)
    return None if total is None else total - printed


def d20(
    fight: Fight,
    who: Combatant,
    kind: str,
    purpose: str,
    tally: Tally,
    subject: Combatant | None = None,
    blow: Blow | None = None,
) -> Resolution[int]:
    """Roll, and let the roll be seen and rerolled before it counts. The new roll stands."""
    kept = yield from throw(fight, who, purpose, tally)
    if fight.heeded & codes.ROLLS_D20:
        seen = Happening("rolls d20", who, subject, tuple(dict.fromkeys((kind, purpose))), blow)
        if blow:
            blow.natural = kept
        yield from triggers.interrupts(fight, seen)
        if seen.rerolled:
            kept = yield from throw(fight, who, purpose, tally, "reroll")
        if blow:
            blow.altered += seen.altered
    return kept


def from_sheet(
    fight: Fight, who: Combatant, purpose: str, tally: Tally, target: str = ""
) -> Resolution[int | None]:
    """What a hero kept on paper rolled, with its sheet's bonus; None leaves it to the referee."""
    if not who.creature.paper:
        return None
    roll = Roll(who, purpose, None)
    roll.lean, roll.target = tally.lean, target
    total: int | None = yield roll
    if total is not None:
        fight.events.append(D20Rolled(who.name, purpose, [], total, tally.terms, "total"))
    return total


def save(
    fight: Fight,
    who: Combatant,
    against: str,
    bonus: int = 0,
    purpose: str = "save",
    names: tuple[str, ...] = (),
) -> Resolution[int]:
    """A saving throw's total. `names` are what `SavingAgainst` may ask about."""
    is_watched = bool(fight.heeded & (codes.SAVES | codes.ROLLS_D20 | codes.SETTLES_SAVE))
    if is_watched:
        about_to = Happening("saves", who, None, names)
        yield from triggers.interrupts(fight, about_to)
        if about_to.outcome(MISS) != MISS:
            return SAVE_DC
    tally = final = yield from _save_bonus(fight, who, against, bonus, names)
    kept = yield from d20(fight, who, "save", purpose, tally)
    moment = "passes save" if kept + tally.total >= SAVE_DC else "fails save"
    result = Happening(moment, who, None, names)
    if is_watched or who.own_dice:  # or else nothing can have changed
        yield from triggers.interrupts(fight, result)
        if result.rerolled:
            kept = yield from throw(fight, who, purpose, tally, "reroll")
        final = yield from _save_bonus(fight, who, against, bonus, names)
    if final.lean != tally.lean:
        kept = yield from throw(fight, who, purpose, final, thrown=tally.first_die)
    total = kept + final.total
    if result.outcome(MISS) != MISS:
        total = max(total, SAVE_DC)
    fight.events.append(Checked(who.name, purpose, against, total, SAVE_DC, total >= SAVE_DC))
    lasting.use_up(fight, tally)
    lasting.outlive_trigger(fight, who)
    result.moment = "passes save" if total >= SAVE_DC else "fails save"
    if fight.heeded & codes.SAVES:
        yield from triggers.reactions(fight, Happening("saves", who, None, names))
    if fight.heeded & codes.SETTLES_SAVE:
        yield from triggers.reactions(fight, result)
    return total


def _save_bonus(
    fight: Fight, who: Combatant, against: str, bonus: int, names: tuple[str, ...]
) -> Resolution[Tally]:
    tally = modifiers.saving_throw(fight, who, names)
    if fight.doubts:
        tally = yield from settled(fight, who, partial(modifiers.saving_throw, fight, who, names))
    tally.add(against, bonus)
    return tally


def check(
    fight: Fight,
    who: Combatant,
    skill: str,
    dc: int | None,
    against: str,
    penalty: int = 0,
    opponent: Combatant | None = None,
    purpose: str = "",
) -> Resolution[int]:
    """A skill check's total. With no DC, it is neither a success nor a failure."""
    reckon = partial(modifiers.on_checks, fight, who, skill, opponent, purpose)
    tally = yield from settled(fight, who, reckon)
    tally.add("moving fast", -penalty)
    kept = yield from from_sheet(fight, who, skill, tally)
    if kept is None:
        tally.add(skill.title(), who.creature.skill(skill))
        kept = yield from d20(fight, who, "check", skill, tally)
    total = kept + tally.total
    if dc is not None:
        fight.events.append(Checked(who.name, skill, against, total, dc, total >= dc))
    lasting.use_up(fight, tally)
    lasting.outlive_trigger(fight, who)
    return total


def handful(
    fight: Fight,
    who: Combatant,
    dice: list[int],
    purpose: str,
    lows: list[int],
    bonus: int = 0,
    later: tuple[int, ...] = (),
) -> Resolution[list[tuple[int, int]]]:
    """Each die's sides and face. One that shows its `lows` or less is rolled until it does not."""
    if not (who.own_dice or any(low > 0 for low in lows)):
        return [(sides, fight.dice.roll(who.name, sides)) for sides in dice]
    faces = []
    for number, sides in enumerate(dice, 1):
        which = f"{purpose} (die {number} of {len(dice)})" if len(dice) > 1 else purpose
        rest = (*dice[number:], *later)
        face = yield from die(fight, who, sides, which, bonus, rest)
        while lows and face <= lows[number - 1] < sides:
            face = yield from die(fight, who, sides, f"{which} again", bonus, rest)
        faces.append((sides, face))
        bonus += face
    return faces


def total_of(
    fight: Fight, act: Act, amount: Amount, subject: Combatant, purpose: str
) -> Resolution[int]:
    """Roll an amount that no modifier changes, such as healing."""
    flat = amounts.constant(fight, amount, act, subject, modifiers.speed(fight, subject))
    if fight.doubts and amounts.is_live(amount):
        reckon = partial(amounts.constant, fight, amount, act, subject)
        flat = yield from settled(fight, act.user, reckon)
    dice = amounts.dice_of(fight, act, amount)
    faces = yield from handful(fight, act.user, dice, purpose, [], flat)
    if faces:
        terms = [("", flat)] if flat else []
        fight.events.append(AmountRolled(act.user.name, purpose, faces, terms, False))
    return max(flat + sum(face for _, face in faces), 0)
