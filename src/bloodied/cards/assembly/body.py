"""A card's long entries, each read in its place in the power."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from bloodied.cards.assembly import arranging, lists
from bloodied.cards.assembly.entries import (
    AFTER_SAVES,
    REVISED,
    SUSTAINS,
    Entry,
    Roll,
    grouped,
    level_of,
)
from bloodied.cards.assembly.heading import Heading, short_entry
from bloodied.cards.assembly.out_of_combat import is_an_aside
from bloodied.cards.lexicon.frames.placing import on_a_check
from bloodied.cards.lexicon.frames.stages import after_saves
from bloodied.cards.lexicon.headings.rolls import AttackLine
from bloodied.cards.meaning import timing
from bloodied.cards.meaning.occasions import attend_to
from bloodied.cards.meaning.outline import AFTER, BEFORE, BODY, SUSTAIN, Act, Spot
from bloodied.cards.meaning.passages import Reader
from bloodied.cards.meaning.replacing import WHAT_IT_REPEATS
from bloodied.cards.meaning.revising import share_with_other_cases
from bloodied.cards.meaning.roles import OUTCOMES, has, recast
from bloodied.cards.meaning.scene import Scene, Talk
from bloodied.cards.meaning.stock import FOR_THIS_USE
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import effects as e
from bloodied.model.amounts import at_least
from bloodied.model.power import Line, Range, Sustain

_SPECIAL = Spot(0, "special")  # until each of its sentences is given a place
_AS_WELL = re.compile(r"\b(also|in addition|additionally|as well)\b", re.I)
_ROLLS = ["Attack", "Secondary Attack", "Tertiary Attack"]


def read_body(heading: Heading) -> Scene:
    """A sentence that cannot be finished is read again in its next way, or left to the GM."""
    reader, rolls = Reader(is_an_aside), len(_ROLLS)
    while True:
        try:
            return _Body(heading, reader, rolls).read()
        except Unclear as fault:
            if fault.sentence == arranging.ROLLS_UNPLACED and rolls > 1:
                rolls = 1
            elif not reader.give_up(fault.sentence):
                unread = (e.Manual(line.text, line.label) for line in heading.lines if line.text)
                heading.set(effects=(*heading.unread, *unread))
                return heading.scene


class _Body:
    def __init__(self, heading: Heading, reader: Reader, rolls: int) -> None:
        self._rolls = _ROLLS[:rolls]  # those that are to be read
        self._heading, self._reader, self._scene = heading, reader, heading.scene.copy()
        self._times: dict[int, int] = {}  # how often each roll is made
        keywords = heading.power.keywords
        self._stands = self._scene.trait or not keywords.isdisjoint(("stance", "form"))
        reader.start()

    def read(self) -> Scene:
        scene, groups = self._scene, grouped(self._heading.lines)
        for action in (
            SUSTAINS[x.label] for x in groups if x.label in SUSTAINS and not scene.trait
        ):
            scene.power = replace(scene.power, sustain=Sustain(action))
        for group in sorted(groups, key=lambda x: bool(level_of(x.label) or x.label == REVISED)):
            if isinstance(group, Roll):
                self._roll(group)
            else:
                self._entry(group)
        effects = arranging.finished(scene, self._times, self._stands)
        scene.power = replace(scene.power, effects=(*self._heading.unread, *effects))
        return scene

    def _leave(self, effects: e.Effects, spot: Spot = BODY) -> None:
        for effect in effects:
            self._scene.outline.add(effect, spot, 0)

    def _entry(self, entry: Entry) -> None:
        scene, label = self._scene, entry.label
        if label == "Hit" and scene.ranges == (Range(),):
            note = "Its Hit has no attack to follow, so it is read as an Effect."
            scene.power, label = replace(scene.power, notes=(*scene.power.notes, note)), "Effect"
        attack = scene.outline[scene.rolls[0]] if scene.rolls else None
        unread = [x.effect.text for x in scene.outline if isinstance(x.effect, e.Manual)]
        if label == "Effect" and any("following attack: " in text for text in unread):
            self._leave(entry.unread())  # it is that card's
        elif label == "Effect" or (label == "Special" and scene.trait):
            self._text(entry, BODY, self._stands)
        elif label in SUSTAINS and not scene.trait:
            self._text(entry, SUSTAIN)
            arranging.with_its_sustaining(scene, entry.text)
        elif label == "Special":
            self._special(entry)
        elif label == "Weapon" and attack:
            arranging.under_one_condition(
                scene, self._text(entry, Spot(attack.number, "hit"), label=label)
            )
        elif label == "Critical" and (
            extra := short_entry(scene, label, "critical line", entry.text)
        ):
            scene.power = replace(scene.power, critical=extra)
        elif level_of(label) or label == REVISED:
            self._stronger(entry, attack)
        else:
            self._leave(entry.unread())

    def _begin(self, label: str, spot: Spot, stands: bool = False) -> None:
        """Settle whom the pronouns stand for as an entry begins."""
        scene, occasion = self._scene, self._heading.occasion
        targets, talk = scene.power.targets, Talk()
        scene.label, scene.spot, scene.standing, scene.talk = label, spot, stands, talk
        in_hit, side = scene.within("hit", "miss"), targets.side if targets else None
        if scene.power.manual_trigger:
            talk.ally, talk.enemy, talk.it = "triggering ally", "triggering enemy", None
            talk.other = "target" if targets or scene.attacks else None
        elif occasion is not None:
            attend_to(scene, occasion)
        if scene.triggered and (targets or scene.attacks):
            of_an_ally = occasion is not None and occasion.who == "triggering ally"
            talk.ally = "target" if side == "ally" and not of_an_ally else "triggering ally"
            talk.enemy = "target" if side == "enemy" or in_hit else "triggering enemy"
        elif not scene.triggered:
            talk.ally = None if side == "enemy" or (in_hit and side != "ally") else "target"
            talk.enemy = None if side == "ally" else "target"
        if in_hit or scene.rolls:
            talk.striker, talk.victim = "user", "target"
        if in_hit or targets or scene.attacks:
            # A card that calls its user "you" has only its target left to call "it".
            is_known = in_hit or scene.names.second_person or label == "Special"
            talk.it, talk.other = "target" if is_known else None, "target"
        elif not scene.triggered:
            talk.target = talk.other = "opponent" if stands else "target"
            talk.enemy = None if stands else talk.enemy
            talk.it = talk.other if scene.names.second_person else "user"

    def _passage(self, text: str, label: str = "") -> None:
        scene = self._scene
        self._reader.passage(
            scene, text, lambda rest: self._leave((e.Manual(rest, label),), scene.spot)
        )

    def _text(self, entry: Entry, spot: Spot, stands: bool = False, label: str = "") -> list[Act]:
        """An entry, with the lines that ride on it."""
        scene = self._scene
        self._begin(entry.label, spot, stands)
        count = scene.outline.count
        options = [line.text for line in entry.riders if line.label == "Option"]
        lists.read_with_lists(scene, entry.text, options, partial(self._passage, label=label))
        for line in entry.riders:
            if line.label != "Option":
                self._rider(line, spot)
        acts = scene.outline.since(count)
        timing.time_the_rest(
            scene, [x for x in acts if not (stands and scene.outline.home(x.spot) == BODY)]
        )
        return acts

    def _rider(self, line: Line, spot: Spot) -> None:
        """An Aftereffect, a Failed Save, or the outcome of a check."""
        scene = self._scene
        slot = AFTER_SAVES.get(line.label)
        goes_on = (
            partial(after_saves, slot=slot)
            if slot
            else partial(on_a_check, outcome=line.label.lower())
        )
        scene.spot = spot
        try:
            goes_on(scene, lambda: None)
        except Unclear:
            self._leave((e.Manual(line.text, line.label),), spot)
            return
        place = scene.spot
        self._passage(line.text)
        if slot:
            timing.time_the_rest(scene, scene.outline.under(scene.outline[place.parent])[1:])
            share_with_other_cases(scene, place)

    def _roll(self, roll: Roll) -> None:
        scene, outline = self._scene, self._scene.outline
        is_further, spot = roll.label != "Attack", BODY
        line: AttackLine | None = short_entry(
            scene, "Target" if not is_further else "Secondary Target", "attack line", roll.text
        )
        some = (
            short_entry(scene, "Secondary Target", "target", roll.target) if roll.target else None
        )
        is_in_order = not is_further or self._rolls[len(scene.rolls) :][:1] == [roll.label]
        if line is None or scene.trait or not is_in_order or (roll.target and not some):
            self._leave(roll.unread())
            return
        some = some or line.targets
        if is_further and some and some.only not in ("target", "#primary"):
            spot = Spot(outline.add(e.Each(some, ()), BODY, 0).number, "effects")
        elif not is_further:
            line = self._aimed(line)
        if line.sometimes is not None:
            bonus = recast(line.sometimes, {"target": "opponent"})
            self._leave((e.Impose("user", (bonus,), FOR_THIS_USE),), BEFORE)
        if not scene.rolls:
            arranging.with_its_lead_in(scene)
        attack = outline.add(replace(line.attack, secondary=is_further), spot, 0)
        if is_further or not scene.rolls:
            scene.rolls += (spot.parent or attack.number,)
        self._times[attack.number] = line.times
        for entry in sorted(roll.outcomes, key=lambda entry: entry.label):
            self._text(entry, Spot(attack.number, entry.label.lower()))

    def _aimed(self, line: AttackLine) -> AttackLine:
        """Several attacks on several targets are shared out among them."""
        scene = self._scene
        targets = (
            line.targets if line.targets and not self._heading.says_targets else scene.power.targets
        )
        if targets and targets.count > 1 and line.times > 1 and not line.on_each:
            targets = replace(targets, count=max(targets.count, line.times), repeats=True)
            line = line._replace(times=1)
        scene.power = replace(scene.power, targets=targets)
        return line

    def _special(self, entry: Entry) -> None:
        scene = self._scene
        test = short_entry(scene, "Special", "requirement line", entry.text)
        if test is not None and not has(test, *OUTCOMES):
            scene.require(test)
            return
        self._text(entry, _SPECIAL, label="Special")
        for act in scene.outline.at(_SPECIAL):
            arranging.place_special(scene, act)

    def _stronger(self, entry: Entry, attack: Act | None) -> None:
        """A Level line, or an augment: what is like an old effect replaces it."""
        scene, level = self._scene, level_of(entry.label)
        outline = scene.outline
        spot = Spot(attack.number, "hit") if attack and entry.is_of_the_hit else BODY
        if level:
            spot = Spot(outline.add(e.If(at_least(level, "level"), ()), spot, 0).number, "then")
        self._begin(entry.label, spot, self._stands)
        count, is_added = outline.count, _AS_WELL.search(entry.text)
        scene.replacing = None if is_added else WHAT_IT_REPEATS
        self._passage(entry.text, entry.label if level else "")
        scene.replacing = None
        added: list[Any] = [x for x in outline.at(spot) if x.origin > count and outline.leaves(x)]
        for act in (x for x in added if level and x.sentence and not is_added):
            raise Unclear(act.sentence)  # a level only adds what it says that it adds
        for act in added if attack and not level and "hit" not in entry.text.lower() else ():
            if "target" not in scene.mentions(act) and not has(
                outline.effects(act), e.Impose, e.Heal
            ):
                outline.move(act, AFTER)  # it has nothing to do with the roll
        acts = outline.since(count)
        timing.time_the_rest(
            scene, [x for x in acts if not (self._stands and outline.home(x.spot) == BODY)]
        )
