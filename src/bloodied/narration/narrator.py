"""One sentence for each event, with the arithmetic of every roll."""

import re
from dataclasses import dataclass, fields
from typing import Any, Literal, cast

from bloodied.cards.reading import state_words
from bloodied.model.bans import name_of
from bloodied.model.encounter import Encounter
from bloodied.model.english import counted, listed, titled, with_article
from bloodied.model.states import State
from bloodied.model.words import SLOTS
from bloodied.narration.effects import is_shown_token, origin_and_ending, states_told
from bloodied.narration.phrases import added, summed, thrown
from bloodied.referee import events as ev

Kind = Literal[
    "round",
    "turn",
    "action",
    "roll",
    "success",
    "failure",
    "damage",
    "healing",
    "movement",
    "effect",
    "fall",  # bloodied, dying, dead or otherwise out of the fight
    "note",
    "ruling",
    "undo",
    "gm",  # text that the GM must apply
    "ending",
]


_PRIVATE = {
    (ev.Noted, "squares"),
    (ev.Noted, "is_secret"),
    (ev.Noted, "is_probe"),
    (ev.Noted, "is_restated"),
    (ev.LeftToGM, "card"),
}


@dataclass(frozen=True, slots=True)
class Sentence:
    """Plain text, and what kind of news it is, for a front end to colour."""

    kind: Kind
    text: str


FACTS: dict[ev.Fact, tuple[Kind, str]] = {
    "bloodied": ("fall", "{who} is bloodied."),
    "dying": ("fall", "{who} falls, dying."),
    "dead": ("fall", "{who} dies."),
    "knocked out": ("fall", "{who} is knocked out."),
    "stable": ("healing", "{who} is stable, and makes no death saves until hurt again."),
    "fled": ("fall", "{who} flees the fight."),
    "surrendered": ("fall", "{who} surrenders."),
    "failed death save": ("fall", "{who} has failed {detail} death saves."),
    "lost surge": ("damage", "{who} loses healing surges, and has {detail} left."),
    "no surge": ("note", "{who} has no healing surge to spend."),
    "immune": ("note", "{who} is immune to {detail}."),
    "lost action": ("failure", "{who}'s {detail} can no longer happen, and is lost."),
    "cannot": ("note", "{detail}"),
    "caught nobody": ("note", "{who}'s {detail} catches nobody."),
    "stopped": ("movement", "{who} is stopped: {detail}."),
    "fell": ("movement", "{who} falls {detail}."),
    "landed prone": ("effect", "{who} lands prone."),
    "arrived": ("movement", "{who} arrives{detail}."),
    "found": ("note", "{who} finds {detail}."),
    "found nothing": ("note", "{who} finds nothing."),
    "revealed": ("note", "{who} comes to light at {detail}."),
    "activated": ("turn", "{who} is active, at initiative {detail}."),
    "disabled": ("note", "{who} is {detail}."),
    "tallied": ("note", "Against {who}, that is {detail}."),
    "nesting limit": (
        "ruling",
        "Triggers have reached the nesting limit of {detail}, so no more are answered in this"
        " action.",
    ),
    "extra action": ("effect", "{who} gains an extra {detail} action."),
    "recharged": ("effect", "{who} regains the use of {detail}."),
    "sustained": ("effect", "{who} sustains {detail}."),
    "readied": ("effect", "{who} readies {detail}"),
    "delayed": ("note", "{who} delays."),
    "delay lost": ("note", "{who}'s delayed turn was not taken, and is lost."),
    "resumed": ("turn", "{who} takes its delayed turn."),
    "mounted": ("movement", "{who} gets on {detail}."),
    "dismounted": ("movement", "{who} gets off {detail}."),
    "opened": ("note", "{who} opens the door at {detail}."),
    "closed": ("note", "{who} closes the door at {detail}."),
    "dropped": ("note", "{who} drops the {detail}."),
    "picked up": ("note", "{who} picks up the {detail}."),
    "retrieved": ("note", "{who} takes out the {detail}."),
    "stowed": ("note", "{who} stows the {detail}."),
    "drank": ("note", "{who} drinks the {detail}."),
    "conjured": ("effect", "{who}'s {detail}."),
    "summoned": ("effect", "{who} is summoned{detail}."),
    "vanished": ("effect", "{who} vanishes."),
    "zone": ("effect", "{who}'s {detail} makes a zone."),
    "zone moved": ("effect", "{who} moves the zone of {detail}."),
    "wall": ("effect", "{who}'s wall fills {detail}."),
    "swapped": ("movement", "{who} changes places with {detail}."),
    "returned": ("movement", "{who} reappears at {detail}."),
    "counted": ("effect", "{who} now has {detail}."),
    "worsened": ("effect", "{who}'s ongoing damage rises to {detail}."),
    "redirected": ("note", "{who} takes what was meant for {detail}."),
    "unsustainable": ("effect", "{who} can no longer sustain {detail}."),
    "out of reach": ("note", "{who} never comes within reach of {detail}."),
    "seen": ("note", "{who} is in plain sight of {detail}."),
    "joined": ("ruling", "{who} joins the fight{detail}."),
    "removed": ("ruling", "The GM takes {who} out of the fight."),
    "ruling": ("ruling", "The GM rules on {who}: {detail}"),
    "fight ended": ("ruling", "The GM ends the fight."),
}

_WAYS_OF_MOVING = {
    "walk": "moves",
    "rise": "shifts",
    "fly": "flies",
    "push": "is pushed",
    "pull": "is pulled",
    "slide": "is slid",
}
# General actions whose names are orders, and so cannot follow "uses".
_DEEDS = {
    "spend an action point": "spends an action point",
    "stand up": "stands up",
    "drop prone": "drops prone",
    "open or close a door": "tries a door",
    "drink a potion": "uses a potion",
    "pick up an item": "reaches for an item",
    "retrieve or stow item": "reaches into a pack",
    "drop held item": "lets go of an item",
    "release grab": "releases a grab",
    "move a grabbed creature": "moves with a grab",
    "detect a hidden enemy": "looks for a hidden enemy",
}
_ROLLS = {"attack": "to attack", "save": "a saving throw", "death save": "a death save"}
_HEALING = {"surge": " with a healing surge", "regeneration": " by regeneration"}
_OUTCOMES = {"miss": "a miss", "hit": "a hit", "critical": "a critical hit"}
_NOUNS = ("threatening reach", "concealed", "unable to resist")  # told as something had
_IMMEDIATE = ("immediate interrupt", "immediate reaction")
_WORTH_REPEATING = 60  # letters


def public_fields(kind: type[ev.Event]) -> list[str]:
    """All but those that only the fog and the odds read."""
    return [x.name for x in fields(cast(Any, kind)) if (kind, x.name) not in _PRIVATE]


def is_logged(event: ev.Event) -> bool:
    return not (isinstance(event, ev.Noted) and event.is_restated)


class Narrator:
    """Words the events of one encounter, in its map's squares and its ruleset's unit."""

    def __init__(self, encounter: Encounter) -> None:
        self._board = encounter.board
        self._switches = encounter.rules.switches
        sheets = [x.creature for x in encounter.entrants] + [x.sheet for x in encounter.things]
        self._most_hp = {sheet.name: sheet.hp for sheet in sheets}

    def tell(self, event: ev.Event) -> Sentence:
        kind, text = self._of_dice(event) or self._of_creatures(event) or _of_play(event)
        return Sentence(kind, text if kind in ("gm", "round") or text[-1] in ".!?" else text + ".")

    def as_json(self, event: ev.Event) -> dict[str, object]:
        """The event's `type`, `kind` and `text`, and then its own fields."""
        sentence = self.tell(event)
        data = {name: getattr(event, name) for name in public_fields(type(event))}
        if isinstance(event, ev.Moved):
            data["path"] = self._squares(event)
        elif isinstance(event, ev.EffectBegan | ev.EffectEnded):
            data["states"] = [state_words(state, self._switches) for state in event.states]
        elif isinstance(event, ev.LeftToGM):
            data["passage"] = data.pop("text")
        words = re.findall("GM|[A-Z][a-z0-9]+", type(event).__name__)
        return {
            "type": "_".join(words).lower(),
            "kind": sentence.kind,
            "text": sentence.text,
        } | data

    def _of_dice(self, event: ev.Event) -> tuple[Kind, str] | None:
        match event:
            case ev.D20Rolled():
                return "roll", _d20(event)
            case ev.AmountRolled():
                return "roll", _amount(event)
            case ev.Attacked():
                return "failure" if event.outcome == "miss" else "success", _attack(event)
            case ev.Checked():
                return "success" if event.success else "failure", _check(event)
            case ev.RechargeRolled(who, power, face, success):
                result = "it is back" if success else "not yet"
                return "roll", f"{who} rolls to recharge {power}: d6 [{face}], {result}"
        return None

    def _of_creatures(self, event: ev.Event) -> tuple[Kind, str] | None:
        match event:
            case ev.Damaged():
                return "damage", self._damage(event)
            case ev.Healed(who, amount, "temporary"):
                return "healing", f"{who} has {counted(amount, 'temporary hit point')}"
            case ev.Healed(who, 0, how, hp) if how != "surge" and hp == self._most_hp.get(who):
                return "note", f"{who} is unhurt, and regains nothing"
            case ev.Healed(who, amount, how, hp):
                gain = counted(amount, "hit point") + _HEALING.get(how, "")
                return "healing", f"{who} regains {gain}, and is at {self._level(who, hp)}"
            case ev.Moved():
                return "movement", self._movement(event)
            case ev.EffectBegan(who, power, states, ends, whose):
                words = states_told(states, self._switches)
                joint = " is" if _are_conditions(states) else ":"
                ending = origin_and_ending(words, power, ends, whose)
                return "effect", f"{who}{joint} {words}{ending}"
            case ev.EffectEnded(who, power, ()):
                return "effect", f"{who}'s {power} ends"
            case ev.EffectEnded(who, _, states) if _are_conditions(states):
                return "effect", f"{who} is no longer {states_told(states, self._switches)}"
            case ev.EffectEnded(who, power, states):
                words = states_told(states, self._switches)
                if len(words) > _WORTH_REPEATING:
                    return "effect", f"{power} ends on {who}"
                return "effect", f"Ends on {who}: {words}{origin_and_ending(words, power, '', '')}"
        return None

    def _damage(self, event: ev.Damaged) -> str:
        what = " ".join(filter(None, [str(event.amount), listed(event.types), "damage"]))
        if event.cause == "ongoing damage":
            what = f"ongoing {what}"
        elif event.cause:
            what += f" from {event.cause}"
        if event.changes:
            rolled = event.amount - sum(value for _, value in event.changes)
            what += f" ({rolled}{added(event.changes)})"
        return f"{event.who} takes {what}, and is at {self._level(event.who, event.hp)}"

    def _level(self, who: str, hp: int) -> str:
        """A summons that is made from its card has no sheet in the encounter."""
        most = self._most_hp.get(who)
        return counted(hp, "hit point") if most is None else f"{hp}/{most}"

    def _squares(self, event: ev.Moved) -> list[str]:
        return [self._board.name(square) for square in event.path] if self._board else []

    def _movement(self, event: ev.Moved) -> str:
        moves = f"{event.who} {_WAYS_OF_MOVING.get(event.mode, event.mode + 's')}"
        if not event.path:
            return f"{moves} up to {self._switches.length(event.allowed)}"
        *passed, end = self._squares(event)
        if event.mode == "teleport":
            return f"{moves} to {end}"
        way = f", by {' '.join(passed)}" if passed else ""
        return f"{moves} {self._switches.length(len(event.path))} to {end}{way}"


def _are_conditions(states: tuple[State, ...]) -> bool:
    """Whether they can all follow "is"."""
    return all(name_of(s) not in ("", *_NOUNS) or is_shown_token(s) for s in states)


def _of_play(event: ev.Event) -> tuple[Kind, str]:
    match event:
        case ev.RoundBegan(number, surprise):
            return "round", f"Round {number}{' (surprise)' if surprise else ''}"
        case ev.TurnBegan(who):
            return "turn", f"{who}'s turn"
        case ev.Used():
            return "action", _use(event)
        case ev.LeftToGM(who, power, text):
            return "gm", f"FOR THE GM ({who}, {power}): {text}"
        case ev.Noted(who, fact, detail):
            kind, wording = FACTS[fact]
            return kind, wording.format(who=who, detail=detail)
    raise TypeError(f"no wording for {type(event).__name__}")


def _use(event: ev.Used) -> str:
    text = f"{event.who} {_DEEDS.get(event.power.lower(), f'uses {event.power}')}"
    if event.power == "Sustain":
        text = f"{event.who} sustains {event.option}"
    elif event.option:
        text += f": {event.option}"
    if event.targets:
        text += f" on {listed(dict.fromkeys(event.targets))}"
    if not event.action:
        return text
    cost = event.action
    if cost not in (*_IMMEDIATE, "no action"):
        cost += " action"
    if event.paid in ev.EXTRA_SLOTS:
        cost += f", from the {event.paid} action"
    elif event.paid in (*SLOTS, "immediate") and event.action not in (event.paid, *_IMMEDIATE):
        cost += f", paid with {with_article(event.paid)} action"
    elif event.paid == ev.BY_LEAVE:
        cost += f", by {event.paid}"
    if event.also_paid:
        cost += f", and {with_article(event.also_paid)} action"
    return f"{text} ({cost})"


def _named(terms: list[ev.Term]) -> list[ev.Term]:
    """A number that is printed on the card or the sheet needs a name too."""
    return [(label or ("from the power" if n else "base"), x) for n, (label, x) in enumerate(terms)]


def _d20(event: ev.D20Rolled) -> str:
    purpose = _ROLLS.get(event.purpose, event.purpose)
    rolls = f"{event.who} rolls {'again' if event.luck == 'reroll' else purpose}"
    if not event.dice:
        rolled = f"{event.kept} from the sheet"
    else:
        rolled = thrown((20, face) for face in event.dice)
    if len(event.dice) > 1:
        rolled += f", {event.luck} keeps {event.kept}"
    total = event.kept + sum(value for _, value in event.terms)
    return f"{rolls}: {rolled}{added(_named(event.terms))}" + (f" = {total}" if event.terms else "")


def _amount(event: ev.AmountRolled) -> str:
    is_sum = len(event.dice) + len(event.terms) > 1
    terms = _named(event.terms) if is_sum else event.terms
    total = sum(face for _, face in event.dice) + sum(value for _, value in event.terms)
    rolled = thrown(event.dice) + added(terms) if event.dice else summed(terms)
    what = f"deals maximum {event.purpose}" if event.maximum else f"rolls {event.purpose}"
    return f"{event.who} {what}: {rolled}" + f" = {total}" * is_sum


def _attack(event: ev.Attacked) -> str:
    outcome = _OUTCOMES[event.outcome]
    if event.total is None:
        return f"{event.who}'s attack on {event.target} is {outcome}, with no roll"
    defense = sum(value for _, value in event.terms)
    against = f"{event.target}'s {titled(event.defense)} {defense}"
    if len(event.terms) > 1:
        against += f" ({summed(_named(event.terms))})"
    if (event.total >= defense) == (event.outcome == "miss"):
        outcome += " all the same" if event.outcome == "miss" else " on a natural 20"
    return f"{event.total} vs. {against}: {outcome}"


def _check(event: ev.Checked) -> str:
    numbers = f"{event.total} vs. {event.dc}"
    if event.purpose == "death save":
        return f"{event.who} {'passes' if event.success else 'fails'} the death save ({numbers})"
    if event.purpose == "save":
        saves = "saves" if event.success else "fails to save"
        return f"{event.who} {saves} against {event.against} ({numbers})"
    check = f"{event.who}'s {event.purpose.title()} {event.total} vs. {event.against} {event.dc}"
    return f"{check}: {'a success' if event.success else 'a failure'}"


def log_line(sentence: Sentence) -> str:
    """A sentence as a line of a log, in which rounds, turns and the GM's text stand out."""
    if sentence.kind in ("round", "ending"):
        return f"== {sentence.text} =="
    indent = {"turn": "", "gm": ">>> ", "action": "  ", "ruling": "  ", "undo": "  "}.get(
        sentence.kind, "    "
    )
    return indent + sentence.text
