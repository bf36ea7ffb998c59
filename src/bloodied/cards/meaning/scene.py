"""All that a sentence is read against: its card, what has been said, and where it stands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from bloodied.cards.meaning.outline import BODY, REACTION, Act, Call, Outline, Spot
from bloodied.cards.meaning.roles import has, roles_in, sure
from bloodied.cards.syntax.names import Names
from bloodied.cards.syntax.phrases import Said, Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import Node
from bloodied.model.power import Power, Range
from bloodied.model.words import Role

if TYPE_CHECKING:
    from bloodied.cards.meaning.parties import Blows

EARLY = ("immediate interrupt", "opportunity")  # the actions that come before their trigger


@dataclass(slots=True)
class Talk:
    """Whom each pronoun stands for. None is "nobody can say"."""

    target: Role = "target"
    it: Role | None = "target"  # as the subject of a clause
    other: Role | None = "target"  # "that creature": the last one spoken of that is not the user
    before: Role | None = None  # the one before that
    ally: Role | None = "target"
    enemy: Role | None = "target"
    striker: Role | None = "user"  # whoever makes "the attack"
    victim: Role | None = "target"  # and "the target of the attack"
    subject: Role | None = None  # of the clause that is being read, or else of the last
    its: Role | None = None  # likewise, while that clause is being read
    inflected: bool = False  # that subject's verbs end in s, so one that does not is a command
    blows: "Blows | None" = None  # the attacks that are the subject, if any are


@dataclass(slots=True)
class Scene:
    # The card
    power: Power
    names: Names
    ranges: tuple[Range, ...] = ()
    aura: int | None = None
    attacks: bool = False  # it has an Attack line
    sustained: bool = False
    # What has been read
    outline: Outline = field(default_factory=Outline)
    talk: Talk = field(default_factory=Talk)
    rolls: tuple[int, ...] = ()  # the acts of its Attack line, and of its further ones
    sustain_until: tuple[c.Trigger, ...] = ()
    ends_when: tuple[c.Trigger, ...] = ()  # as its Sustain line says
    # Where the reading stands
    label: str = ""
    sentence: int = 0
    spot: Spot = BODY
    standing: bool = False  # in a trait or a stance, or under "Until ...": things hold, not happen
    replacing: tuple[str, ...] | None = None  # under "instead"
    using: tuple[str, ...] = ()  # under "when charging": as what the power is used
    apart: bool = False  # under "whether or not it hits": extra damage is part of no hit
    already: bool = False  # the last test was of how things stood before this power

    def copy(self) -> "Scene":
        other = copy(self)
        other.outline, other.talk = self.outline.copy(), copy(self.talk)
        return other

    def restore(self, saved: "Scene") -> None:
        """Its outline and its talk stay the same objects, since callers hold them."""
        self.outline.restore(saved.outline)
        for name in Talk.__slots__:
            setattr(self.talk, name, getattr(saved.talk, name))
        for name in set(self.__slots__) - {"outline", "talk"}:
            setattr(self, name, getattr(saved, name))

    def mean(self, phrase: Any) -> Any:
        """What a phrase means here."""
        if type(phrase) is not Said:
            return phrase
        sense = phrase.sense
        parts = dict.fromkeys(sense.needed - {sense.awaits})
        parts |= {name: x if name in sense.unread else self.mean(x) for name, x in phrase.parts}
        if "scene" in sense.names:
            parts["scene"] = self
        if sense.awaits is None:
            return sure(sense.function(**parts))
        waiting = partial(sense.function, **parts)
        if sense.awaits == "rest":
            return lambda rest: waiting(rest=rest)
        return lambda awaited: sure(waiting(**{sense.awaits: awaited}))

    # Saying what happens

    def add(self, effect: e.Effect | Call, **marks: Any) -> Act:
        marks.setdefault("replaces", self.replacing)
        return self.outline.add(effect, self.spot, self.sentence, **marks)

    def give(self, who: Role, *states: s.State, **fields: Any) -> Act:
        """Put states on someone, for as long as the card goes on to say."""
        return self.add(e.Impose(who, states, **fields), waits=True)

    def enter(self, effect: e.Effect, slot: str, **marks: Any) -> Act:
        """Add an act, and go on inside it."""
        act = self.add(effect, replaces=None, **marks)
        self.spot = Spot(act.number, slot)
        return act

    @contextmanager
    def for_now(self, spot: Spot | None = None) -> Iterator[None]:
        """Whatever is entered in the meantime is left again."""
        saved = self.spot, self.standing, self.replacing, self.talk.target, self.talk.blows
        self.spot = spot or self.spot
        yield
        self.spot, self.standing, self.replacing, self.talk.target, self.talk.blows = saved

    def made_by(self, say: Callable[[], None]) -> list[Act]:
        count = self.outline.count
        say()
        return self.outline.since(count)

    def set(self, **fields: Any) -> None:
        """Say something of the power itself. It cannot depend on anything."""
        holders = self.outline.around(self.spot)
        if self.power.action is None or any(x.number not in self.rolls for x in holders):
            raise Unclear
        self.power = replace(self.power, **fields)

    def require(self, test: c.Test) -> None:
        if has(test, c.HasHit, c.Obstructed, c.Bloodies) or self.already:
            raise Unclear
        parts = test.tests if isinstance(test, c.AllOf) else (test,)
        self.power = replace(self.power, requirements=self.power.requirements + parts)

    # Asking

    @property
    def trait(self) -> bool:
        return self.power.action is None

    @property
    def triggered(self) -> bool:
        """Whether there is a trigger to speak of, though the GM may be its judge."""
        return bool(self.triggers or self.power.manual_trigger)

    @property
    def triggers(self) -> tuple[c.Trigger, ...]:
        return self.triggers_at(self.spot)

    def watch_at(self, spot: Spot) -> Act | None:
        slots = (x for x in self.outline.path(spot) if x.slot == REACTION)
        return next((self.outline[x.parent] for x in slots), None)

    def triggers_at(self, spot: Spot) -> tuple[c.Trigger, ...]:
        watch = self.watch_at(spot)
        if watch is None or not isinstance(watch.effect, e.Impose):
            return self.power.triggers
        return next(x.on for x in watch.effect.states if isinstance(x, s.React) and not x.effects)

    def answers(self, *moments: str) -> bool:
        """Whether all that can set this off is among these moments."""
        return bool(self.triggers) and all(x.moment in moments for x in self.triggers)

    def within(self, *slots: str) -> bool:
        return self.outline.home(self.spot).slot in slots

    def last(self, *kinds: type[Node]) -> Act | None:
        return next((x for x in self.outline.latest() if isinstance(x.effect, kinds)), None)

    @property
    def has_attacked(self) -> bool:
        """Whether "the attack" can be one that this power makes."""
        watch = self.watch_at(self.spot)
        acts = (act for act in self.outline if self.watch_at(act.spot) == watch)
        made = any(isinstance(x.effect, e.Attack | e.UsePower | e.Charge | Call) for x in acts)
        return made or (self.attacks and not watch)

    @property
    def area(self) -> Act | None:
        """The zone or the aura that the power has made."""
        made = (x for x in self.outline.latest() if e.creates(x.effect, "area") or _is_aura(x))
        return next(made, None)

    def mentions(self, act: Act) -> frozenset[Role]:
        return frozenset(roles_in(self.outline.effects(act)))


def _is_aura(act: Act) -> bool:
    return isinstance(act.effect, e.Impose) and has(act.effect.states[:1], s.Aura)
