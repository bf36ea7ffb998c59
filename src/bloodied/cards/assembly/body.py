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
from bloodied.cards.character_sheet.builds import BUILD_NAME, has_builds, is_rider
from bloodied.cards.lexicon.frames.placing import on_a_check
from bloodied.cards.lexicon.frames.stages import after_saves
from bloodied.cards.lexicon.headings.reach import aimed_further
from bloodied.cards.lexicon.headings.rolls import AttackLine
from bloodied.cards.meaning import timing
from bloodied.cards.meaning.attaching import is_of_its_aura
from bloodied.cards.meaning.lowering import PRIMARY, is_further
from bloodied.cards.meaning.occasions import attend_to
from bloodied.cards.meaning.outline import AFTER, BEFORE, BODY, SUSTAIN, Act, Call, Spot, Until
from bloodied.cards.meaning.passages import Reader
from bloodied.cards.meaning.replacing import WHAT_IT_REPEATS
from bloodied.cards.meaning.revising import share_with_other_cases
from bloodied.cards.meaning.roles import OUTCOMES, has, only, recast
from bloodied.cards.meaning.scene import Scene, Talk
from bloodied.cards.meaning.standing import conditional
from bloodied.cards.meaning.stock import FOR_THIS_USE, SECONDARY
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import at_least
from bloodied.model.power import Card, Line, Range, Sustain

_SPECIAL = Spot(0, "special")  # until each of its sentences is given a place
_AS_WELL = re.compile(r"\b(also|in addition|additionally|as well)\b", re.I)
_OF_THIS_ATTACK = re.compile(
    r"\b(the|this) (attack|damage) roll\b|\b(to|on|for) (the|this) attack\b"
)
_REMARK = re.compile(r"(?<!vs)[.;] (?=\w)")
_ROLLS = ["Attack", "Secondary Attack", "Tertiary Attack"]


def builds_in(card: Card) -> tuple[str, ...]:
    """The labels of its lines that are for one build."""
    labels = (x.label for x in card.lines if is_rider(x) and BUILD_NAME.fullmatch(x.label))
    return tuple(labels) if has_builds(card) else ()


def _lists_parts(scene: Scene, act: Act) -> bool:
    return isinstance(act.effect, e.UsePower) and act.effect.power.startswith(scene.names.parts)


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
        self._builds = builds_in(heading.power.card) if self._scene.names.of_a_hero else ()
        self._groups = grouped(heading.lines, self._builds)
        labels = {x.label for x in self._groups if isinstance(x, Roll)}
        self._has_primary, self._has_further = "Attack" in labels, len(labels) > 1
        self._stands = self._scene.trait or not keywords.isdisjoint(("stance", "form"))
        reader.start()

    def read(self) -> Scene:
        scene, groups = self._scene, self._groups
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
        if label == "Part" and any(_lists_parts(scene, x) for x in scene.outline):
            return  # each is a card of its own
        if label == "Effect" and any("following attack: " in text for text in unread):
            self._leave(entry.unread())  # it is that card's
        elif label in ("Effect", "Special") and self._doubles(entry):
            pass
        elif label in ("Effect", "Milestone") or (label == "Special" and scene.trait):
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
        self._time_to_the_roll(count, entry.text)
        for line in entry.riders:
            if line.label in ("Weapon", *self._builds):
                self._for_some(line, spot)
            elif line.label != "Option":
                self._rider(line, spot)
        acts = scene.outline.since(count)
        own = [x for x in acts if scene.outline.home(x.spot) == BODY]
        held = [x for x in own if stands or is_of_its_aura(scene, x)]
        timing.time_the_rest(scene, [x for x in acts if x not in held])
        return acts

    def _doubles(self, entry: Entry) -> bool:
        """ "If it targets only one creature, it can make this attack twice"."""
        scene = self._scene
        times, targets = short_entry(scene, "Special", "doubling", entry.text), scene.power.targets
        if times and targets and targets.count == times and not entry.riders:
            scene.power = replace(scene.power, targets=replace(targets, repeats=True))
            return True
        return False

    def _for_some(self, line: Line, spot: Spot, roll: Act | None = None) -> None:
        """A line for some weapons, or for a build. With `roll`, all of it is said of that."""
        scene, outline = self._scene, self._scene.outline
        label, is_build = line.label, line.label in self._builds
        scene.spot = spot
        if is_build:
            is_adrift = any(isinstance(x.effect, e.Manual) for x in outline.at(spot))
            if is_adrift and not roll:
                self._leave((e.Manual(line.text, label),), spot)
                return
            scene.enter(e.If(c.HasCard("user", label), ()), "then")
        count, inner = outline.count, scene.spot
        self._reader.passage(scene, line.text, lambda x: self._leave((e.Manual(x, label),), spot))
        if label == "Weapon":
            arranging.under_one_condition(scene, outline.since(count))
        self._time_to_the_roll(count, line.text, roll)
        if is_build and arranging.before_the_granted_attack(scene, count):
            return
        for act in (x for own in outline.at(inner) for x in outline.leaves(own)):
            is_new = act.origin > count and act.sentence and not arranging.is_of_the_roll(act)
            # A build's "you push 2 squares" may be another push, or a longer one.
            if is_new and (roll or (is_build and not _AS_WELL.search(line.text))):
                raise Unclear(act.sentence)

    def _time_to_the_roll(self, count: int, text: str, roll: Act | None = None) -> None:
        """A bonus to "the attack roll" or "the damage roll" is for this attack alone."""
        scene, outline = self._scene, self._scene.outline
        is_a_rider = roll or scene.label in ("Special", "Weapon") or _OF_THIS_ATTACK.search(text)
        if self._stands or not (scene.attacks and is_a_rider):
            return
        for act in outline.since(count):
            changes = arranging.changes_to_a_roll(act)
            if not changes or scene.watch_at(act.spot) or (scene.triggered and not roll):
                continue
            home = outline.home(act.spot)
            if act.waits and (roll or scene.label == "Weapon" or home.slot not in ("hit", "miss")):
                act = timing.time_act(scene, act, Until(FOR_THIS_USE))
            if self._has_further and arranging.is_of_the_roll(act):
                own = roll or (outline[home.parent] if home.parent else None)
                which = SECONDARY if own and is_further(own) else c.Not(SECONDARY)
                outline.edit(act, states=conditional(which, changes))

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
        further, spot = roll.label != "Attack", BODY
        line, remark = self._attack_line(roll)
        some = self._further_targets(roll, line) if further else None
        rolled = [x for x in self._rolls if x != "Attack" or self._has_primary]
        is_in_order = not further or rolled[len(scene.rolls) :][:1] == [roll.label]
        if (
            line is None
            or (scene.trait and not (further and scene.last(Call)))
            or not is_in_order
            or (roll.target and not some)
        ):
            self._leave(roll.unread())
            return
        if some and some.only not in ("target", PRIMARY):
            spot = Spot(outline.add(e.Each(some, ()), BODY, 0).number, "effects")
        elif not further:
            line = self._aimed(line)
        if line.sometimes is not None:
            bonus = recast(line.sometimes, {"target": "opponent"})
            which = SECONDARY if further else c.Not(SECONDARY)
            states = conditional(which, (bonus,)) if self._has_further else (bonus,)
            self._leave((e.Impose("user", states, FOR_THIS_USE),), BEFORE)
        if not (scene.rolls or further):
            arranging.with_its_lead_in(scene)
        attack = outline.add(replace(line.attack, secondary=further), spot, 0)
        if further or not scene.rolls:
            scene.rolls += (spot.parent or attack.number,)
        self._times[attack.number] = line.times
        for rider in (Line(roll.label, remark),) * bool(remark) + tuple(roll.riders):
            if level_of(rider.label):
                self._stronger(Entry(rider.label, rider.text, is_of_the_hit=False), attack)
                continue
            self._begin("Attack", BODY)
            scene.talk.it = "target"
            self._for_some(rider, BODY, attack)
        for entry in sorted(roll.outcomes, key=lambda entry: entry.label):
            self._text(entry, Spot(attack.number, entry.label.lower()))

    def _attack_line(self, roll: Roll) -> tuple[AttackLine | None, str]:
        """Its roll, and whatever sentences follow that."""
        label = "Target" if roll.label == "Attack" else "Secondary Target"
        stops = [x.start() for x in _REMARK.finditer(roll.text)][:3]
        for stop in (len(roll.text), *reversed(stops)):
            if line := short_entry(self._scene, label, "attack line", roll.text[:stop]):
                return line, roll.text[stop:].lstrip(".; ")
        return None, ""

    def _further_targets(self, roll: Roll, line: AttackLine | None) -> c.Creatures | None:
        scene = self._scene
        some = line.targets if line else None
        if roll.target:
            some = short_entry(scene, "Secondary Target", "further target", roll.target)
        call = scene.last(Call)
        if call and isinstance(call.effect, Call) and call.effect.reach:
            some = aimed_further(some or c.Creatures(), call.effect.reach)
            if some is None:
                raise Unclear(call.sentence)
        targets = scene.power.targets
        if some and (
            scene.power.range.shape if targets is None else targets.count != 1 and not targets.only
        ):
            other = c.Not(c.Matches("candidate", only(PRIMARY)))  # of several, it is any of them
            spared = c.Not(c.Did("attacks", "user", "candidate", "turn", scene.power.name))
            some = replace(some, tests=tuple(spared if x == other else x for x in some.tests))
        return some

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
        if test == c.OwnTurn():
            scene.set(turn="own")
            return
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
        if not level:
            self._time_to_the_roll(count, entry.text, attack)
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
