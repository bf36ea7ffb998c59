"""A card's long entries to the power's effects, in the order in which they happen."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from bloodied.cards import amending
from bloodied.cards.closing import closed
from bloodied.cards.entries import REVISED, Entry, Roll, grouped, level_of
from bloodied.cards.grammar import drafts as d
from bloodied.cards.grammar.headings import AttackLine
from bloodied.cards.grammar.matcher import Unclear
from bloodied.cards.heading import Heading, require, settled_targets
from bloodied.cards.meaning import Talk, party_to
from bloodied.cards.passages import passage, reading
from bloodied.cards.revising import revised
from bloodied.cards.riders import entry_effects
from bloodied.cards.settings import apply_setting
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.effects import Effects
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import Range, Sustain

_SUSTAINS = {f"Sustain {slot.title()}": slot for slot in ("standard", "move", "minor", "free")}
_FURTHER_ATTACKS = ["Secondary Attack", "Tertiary Attack"]
_KEEPS = re.compile(r"\b(persist|remain|last|continue|sustain)s?\b(?! turn)", re.I)
_GOES_ON = ("end of next turn", "start of next turn", "end of next round")


def read_body(heading: Heading) -> None:
    """Give the heading's power its effects."""
    _Body(heading).read()


class _Body:
    def __init__(self, heading: Heading) -> None:
        self._heading = heading
        self._context = heading.context
        groups = grouped(heading.lines)
        self._levels = [
            x for x in groups if isinstance(x, Entry) and (level_of(x.label) or x.label == REVISED)
        ]
        self._groups = [x for x in groups if not any(x is level for level in self._levels)]
        self._attacks = any(isinstance(x, Roll) for x in groups)
        self._first: Effects = ()
        self._last: Effects = ()
        self._out_of_place: Effects = ()
        self._effects: Effects = ()
        self._attacked = False

    def read(self) -> None:
        secondary = self._secondary()
        rolls = [group for group in self._groups if isinstance(group, Roll)]
        attacks = [self._roll(roll) for roll in rolls]
        if attacks and not d.has(attacks[0], e.Manual):
            self._context.primary = attacks[0]
        self._attacked = False
        for group in sorted(self._groups, key=lambda group: group.label not in _SUSTAINS):
            if isinstance(group, Roll):
                self._add_attack(attacks.pop(0))
            else:
                self._entry(group)
        if secondary is not None:
            self._place_secondary(secondary)
        self._effects += self._last
        if self._context.sustain_until:
            self._effects = _sustained_until(self._effects, self._context.sustain_until)
        for entry in self._levels:
            level = level_of(entry.label)
            unread = (e.Manual(entry.text),)
            self._effects += (e.If(c.AtLevel(level), unread),) if level else unread
        self._heading.set(effects=(*self._heading.unread, *self._first, *self._placed()))

    def _talk(self, in_hit: bool = False) -> Talk:
        power, occasion = self._heading.power, self._heading.occasion
        standing = self._context.trait or self._context.stance
        talk = Talk(targets=power.targets, standing=standing, in_hit=in_hit)
        talk.attacked = in_hit or self._attacked
        talk.aimless = standing and power.targets is None and not in_hit
        talk.action = power.action if self._context.triggered else None
        side = power.targets.side if power.targets else None
        if self._context.triggered:
            talk.ally = "target" if side == "ally" else "triggering ally"
            talk.enemy = "target" if side == "enemy" or in_hit else "triggering enemy"
        if in_hit:
            return replace(talk, standing=False)
        if power.targets or self._attacks:
            talk.it = None
        elif occasion is not None:
            who = party_to(occasion)
            talk.other = "trigger" if who == "user" else who
            talk.it = "user" if who == "user" and occasion.about.named else talk.other
        elif self._context.triggered:
            talk.it = talk.other = None
        else:
            talk.it = "user"
        return talk

    def _add(self, effects: Effects) -> None:
        self._effects += self._without_settings(effects)

    def _without_settings(self, effects: Effects) -> Effects:
        for effect in effects:
            if isinstance(effect, d.Setting):
                apply_setting(self._heading, effect)
        return tuple(effect for effect in effects if not isinstance(effect, d.Setting))

    def _levelled(self, effects: Effects) -> Effects:
        for entry in list(self._levels):
            higher = revised(effects, level_of(entry.label), entry.text, self._context)
            if higher is not None:
                effects = higher
                self._levels.remove(entry)
        return effects

    # Attacks

    def _add_attack(self, attack: Effects) -> None:
        """Unless a move or a charge before it has made it its own."""
        self._attacked = True
        holder = next((x for x in self._effects if attack and attack[0] in walk(x)), None)
        if not isinstance(holder, e.Move | e.Charge):
            self._effects += attack
            return
        self._heading.ranges = ()
        self._heading.set(range=Range())
        if isinstance(holder, e.Move):  # it finds its own targets
            self._heading.set(targets=None)
            self._effects = rewrite(self._effects, _as_secondary)

    def _roll(self, roll: Roll) -> Effects:
        line: AttackLine | None = reading("attack line", roll.text, self._context.names)
        if line is None or roll.label != "Attack" or self._context.trait:
            return roll.unread()
        targets = self._heading.power.targets
        if line.targets is not None and not self._heading.says_targets:
            try:
                targets = settled_targets(line.targets, self._context)
            except Unclear:
                return roll.unread()
        shared = targets is not None and targets.count > 1 and line.times > 1
        if targets is not None and shared:
            targets = replace(targets, count=max(targets.count, line.times), repeats=True)
        self._heading.set(targets=targets)
        attack = self._outcomes(line.attack, roll, primary=True)
        if line.sometimes is not None:
            bonus = d.recast(line.sometimes, {d.OTHER: "opponent", "target": "opponent"})
            self._first += closed((e.Impose("user", (bonus,), s.Duration("use")),), self._context)
        return (attack,) * (1 if shared else line.times)

    def _outcomes(self, attack: e.Attack, roll: Roll, primary: bool) -> e.Attack:
        context = replace(self._context, interrupts=False, trait=False, stance=False)
        for entry in sorted(roll.outcomes, key=lambda entry: entry.label):
            if entry.label == "Hit" and primary:  # a repeated attack is not repeated again
                context.attack = replace(attack, hit=self._plain_hit(entry))
            effects = entry_effects(entry, context, self._talk(in_hit=True))
            effects = self._without_settings(effects)
            placed = tuple(x for x in effects if isinstance(x, d.Placed))
            effects = tuple(x for x in effects if not isinstance(x, d.Placed))
            if entry.label == "Hit":
                self._first += tuple(filter(_changes_the_roll, effects))
                effects = tuple(effect for effect in effects if not _changes_the_roll(effect))
                effects = self._without_settings(self._levelled(effects)) if primary else effects
                attack = replace(attack, hit=attack.hit + effects)
                context.hit = attack.hit
            else:
                attack = replace(attack, miss=attack.miss + effects)
            self._out_of_place += placed
        if primary:
            self._context.attack, self._context.hit = attack, attack.hit
        return attack

    def _plain_hit(self, entry: Entry) -> Effects:
        if "repeat" not in entry.text.lower() and "again" not in entry.text.lower():
            return ()

        def close(draft: Effects) -> Effects:
            return closed(tuple(x for x in draft if not d.has(x, d.Secondary)), self._context)

        return passage(entry.text, self._context, self._talk(in_hit=True), close)

    def _secondary(self) -> Roll | None:
        """Compile the further attacks first, each for the sentence that calls for it."""
        rolls = [x for x in self._groups if isinstance(x, Roll) and x.label != "Attack"]
        if [roll.label for roll in rolls] != _FURTHER_ATTACKS[: len(rolls)] or not rolls:
            return None
        for roll in reversed(rolls):
            inner = self._context.secondary
            self._context.secondary = self._further(roll)
            if not self._context.secondary or (
                inner and inner[0] not in walk(self._context.secondary)
            ):
                self._context.secondary = ()
                return None
        for roll in rolls[1:]:
            rolls[0].outcomes += [Entry(roll.label, roll.text), *roll.outcomes]
        self._groups = [x for x in self._groups if not any(x is roll for roll in rolls)]
        return rolls[0]

    def _further(self, roll: Roll) -> Effects:
        names = self._context.names
        line: AttackLine | None = reading("attack line", roll.text, names)
        creatures = reading("secondary target", roll.target, names) if roll.target else None
        if line is None or line.times > 1 or line.sometimes or (roll.target and not creatures):
            return ()
        attack = self._outcomes(replace(line.attack, secondary=True), roll, primary=False)
        creatures = creatures or line.targets
        if creatures is None or creatures.only == "target":
            return (attack,)
        try:
            (each,) = closed((e.Each(creatures, (e.Manual(""),)),), self._context)
        except Unclear:
            return ()
        return (replace(cast(e.Each, each), effects=(attack,)),)

    def _place_secondary(self, roll: Roll) -> None:
        """If no sentence calls for it, it follows a hit."""
        if any(isinstance(node, e.Attack) and node.secondary for node in walk(self._effects)):
            return
        texts = [node.text.lower() for node in walk(self._effects) if isinstance(node, e.Manual)]
        doubtful = any("attack" in text for text in texts)
        then = roll.unread() if doubtful else self._context.secondary
        place = next((n for n, x in enumerate(self._effects) if isinstance(x, e.Attack)), None)
        if place is None:
            is_all_there = self._effects and not (doubtful or self._context.trait)
            self._effects += then if is_all_there else roll.unread()
            return
        attack = cast(e.Attack, self._effects[place])
        attack = replace(attack, hit=attack.hit + then)
        self._effects = (*self._effects[:place], attack, *self._effects[place + 1 :])

    def _placed(self) -> Effects:
        """The effects, with those printed out of place where they belong."""
        effects = tuple(x for x in self._effects if not isinstance(x, d.Placed))
        for placed in (x for x in self._effects + self._out_of_place if isinstance(x, d.Placed)):
            if placed.where == "before":
                effects = placed.effects + effects
            elif placed.where == "either":
                orders = (("after", effects + placed.effects), ("before", placed.effects + effects))
                effects = (e.Choice(orders),)
            else:
                effects = self._into_attack(effects, placed)
        return effects

    def _into_attack(self, effects: Effects, placed: d.Placed) -> Effects:
        def join(attack: e.Attack) -> e.Attack:
            context = replace(self._context, hit=attack.hit, interrupts=False)
            joined = amending.amended(getattr(attack, placed.where), placed.effects)
            return replace(attack, **cast(Any, {placed.where: closed(joined, context)}))

        joined = amending.changed(effects, e.Attack, join)
        if joined is None or d.has(joined, d.Amendment):
            raise Unclear
        return joined

    # Other entries

    def _entry(self, entry: Entry) -> None:
        if entry.label == "Hit" and self._heading.ranges == (Range(),):
            note = "Its Hit has no attack to follow, so it is read as an Effect."
            self._heading.set(notes=(*self._heading.power.notes, note))
            entry.label = "Effect"
        if entry.label == "Effect" or (entry.label == "Special" and self._context.trait):
            effects = entry_effects(entry, self._context, self._talk())
            self._add(effects if self._attacks else self._levelled(effects))
        elif entry.label in _SUSTAINS and not self._context.trait:
            self._sustain(entry)
        elif entry.label == "Weapon" and self._attacks:  # a rider on the hit
            self._special(entry, on_a_hit=True)
        elif entry.label == "Special":
            self._special(entry)
        elif entry.label == "Critical" and (extra := self._critical(entry.text)):
            self._heading.set(critical=extra)
        else:
            self._effects += entry.unread()

    def _critical(self, text: str) -> Any:
        return reading("critical line", text, self._context.names)

    def _sustain(self, entry: Entry) -> None:
        context = replace(self._context, sustained=True, stance=False, interrupts=False)

        def close(draft: Effects) -> Effects:
            if context.range.shape and d.Secondary(repeat=True) in draft:
                raise Unclear  # the whole area again, which one secondary attack is not
            return closed(tuple(x for x in draft if not _only_goes_on(x)), context)

        self._heading.set(sustain=Sustain(cast(Any, _SUSTAINS[entry.label])))
        effects = passage(entry.text, context, Talk(targets=self._heading.power.targets), close)
        effects = self._without_settings(effects) + Entry("", "", entry.riders).unread()
        if d.has(effects, d.Placed):
            effects = entry.unread()
        sustain = self._heading.power.sustain
        assert sustain
        extends = bool(_KEEPS.search(entry.text)) or not d.has(effects, e.Impose, e.Attack)
        self._heading.set(sustain=replace(sustain, effects=effects, extends=extends))

    def _special(self, entry: Entry, on_a_hit: bool = False) -> None:
        """A Special line changes the power; what it does not say when to do is the GM's."""
        context = replace(self._context, special=True, stance=False)
        test = reading("requirement line", entry.text, context.names)
        if test is not None:
            with suppress(Unclear):
                require(self._heading, test)
                return

        def close(draft: Effects) -> Effects:
            if on_a_hit and not d.has(draft, e.Manual):
                return (d.Placed("hit", draft),)
            effects = closed(draft, context)
            if not all(map(_is_special, effects)):
                raise Unclear
            return effects

        for effect in self._without_settings(passage(entry.text, context, self._talk(), close)):
            if isinstance(effect, d.Placed) or _comes_after(effect):
                self._last += (effect,)
            elif isinstance(effect, e.Manual):
                self._first += (replace(effect, label=entry.label),)
            else:
                self._first += (effect,)


def _sustained_until(effects: Effects, triggers: tuple[c.Trigger, ...]) -> Effects:
    watch = s.Watch(triggers, (e.Dispel(sustaining=True),))

    def watched(node: Node) -> Node:
        if isinstance(node, e.Impose | e.Zone) and node.until.ends in _GOES_ON:
            return replace(node, states=(*node.states, watch))
        return node

    changed = rewrite(effects, watched)
    if changed == effects:
        raise Unclear
    return changed


def _changes_the_roll(effect: e.Effect) -> bool:
    """ "On this attack" holds from before the roll, wherever it is printed."""
    if not isinstance(effect, e.Impose) or effect.until != s.Duration("use"):
        return False
    return effect.who == "user" and all(isinstance(x, s.Modifier) for x in effect.states)


def _as_secondary(node: Node) -> Node:
    return replace(node, secondary=True) if isinstance(node, e.Attack) else node


def _only_goes_on(effect: e.Effect) -> bool:
    return isinstance(effect, d.Lasts) and effect.until.duration.ends in _GOES_ON


def _comes_after(effect: e.Effect) -> bool:
    return isinstance(effect, e.Impose) and "turn" in effect.until.ends


def _is_special(effect: e.Effect) -> bool:
    if _comes_after(effect):
        return True
    if isinstance(effect, e.If):
        return all(
            isinstance(x, e.Impose) and _is_special(x) for x in effect.then + effect.otherwise
        )
    if isinstance(effect, e.Impose):
        return effect.until == s.Duration("use")
    return isinstance(effect, d.Setting | d.Placed | e.Manual)
