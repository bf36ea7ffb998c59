"""Random fights, staged so that one creature uses each of its powers, is bloodied, and drops."""

import traceback
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

from benchmarks.soaking.arranging import arrange
from benchmarks.soaking.playing import ENDLESS, Hang, Result
from benchmarks.soaking.stock import completed, gather
from bloodied.cards.compiler import compile_cards
from bloodied.cards.layout import read_card
from bloodied.formats.improvising import ruled_effect
from bloodied.grid.board import each
from bloodied.model.conditions import CONDITIONS
from bloodied.model.creature import Creature
from bloodied.model.errors import BadInput, Refused
from bloodied.model.node import parts_of, walk
from bloodied.model.words import DAMAGE_TYPES, DEFENSES
from bloodied.narration import prompts
from bloodied.narration.narrator import Narrator
from bloodied.referee import Referee
from bloodied.referee import answers as a
from bloodied.referee.events import Used
from bloodied.tactics import BOTS

BOUTS = (2, 10)  # the fewest, and the most that are fought for the sake of an unused power
BY_THE_RULES = 8  # after so many, the GM allows what is still unused
ACTIONS = 30  # in a bout, before the creature is brought down
_REACHES = ("Melee 1", "Ranged 10", "Close burst 2", "Area burst 1 within 10")
_RIDERS = (
    "you push the target 2 squares",
    "the target falls prone",
    *(f"the target is {x} (save ends)" for x in ("dazed", "slowed", "immobilized", "marked")),
    "ongoing 5 damage (save ends)",
)
_stock = cache(lambda: gather(()))


def ordeal(creature, seed, number=0, tell=None):
    """Its result counts the powers, those used by the rules, and those used by the GM's leave."""
    result, random = Result(number), Random(f"{seed} {creature.name}")
    unused = {x.name for x in creature.powers if any(way.action for way in x.ways)}
    result.counts.update(creatures=1, powers=len(unused))
    try:
        for count in range(1, BOUTS[1] + 1):
            bout = _Bout(completed(creature), unused, random, tell)
            bout.play(by_leave=count > BY_THE_RULES)
            result.counts.update(bout.counts)
            if count >= BOUTS[0] and not unused:
                break
    except Exception as fault:  # whatever it is, finding it is the job
        result.fault = "hang" if isinstance(fault, Hang) else "exception"
        frames = traceback.format_tb(fault.__traceback__, limit=None if tell else -3)
        result.account = "".join([*frames, type(fault).__name__, f": {fault}" * bool(tell)])
    if tell and unused:
        tell(f"Never used: {', '.join(sorted(unused))}")
    return result


def _words_in(tree):
    """Every string in it, such as the conditions and damage types that a power asks about."""
    fields = (field for node in walk(tree) for field in parts_of(node))
    values = (x for field in fields for x in (field if isinstance(field, tuple) else (field,)))
    return {value for value in values if isinstance(value, str)}


@cache
def _blow(place, kind, rider):
    """The attacks differ in reach and in defense. A die that the GM fixes makes one hit or miss."""
    reach = _REACHES[place]
    target = "Each enemy in the burst" if "burst" in reach else "One creature"
    card = f"Blow {place}\nAction: Standard\nKeywords: Weapon\nRange: {reach}\nTarget: {target}\n"
    card += f"Attack: +15 vs. {DEFENSES[place]}\nHit: 1d6 + 2 {kind} damage, and {rider}."
    return compile_cards([read_card(card)])[0]


@cache
def _imposing(condition):
    words = {"grabbed": "You grab the target", "prone": "The target falls prone"}
    try:
        return ruled_effect("Staging", words.get(condition, f"{condition} (save ends)"))
    except BadInput:  # no card can simply impose it
        return None


class _Bout:
    def __init__(self, creature, unused, random, tell):
        self.unused, self.random, self.tell = unused, random, tell
        self.counts = {"bouts": 1, "used": 0, "by leave": 0}
        awaited = [x for x in creature.powers if x.name in unused] or creature.powers
        words = _words_in(tuple(awaited))
        self.conditions = [x for x in sorted(words & CONDITIONS) if _imposing(x)]
        encounter = self._encounter(creature, sorted(words.intersection(DAMAGE_TYPES)))
        self.name = encounter.entrants[0].creature.name
        self.referee = Referee(encounter, random.getrandbits(31), undoable=False)
        self.bot, self.narrator = BOTS["random"](random.getrandbits(31)), Narrator(encounter)
        self.told, self.how = 0, "used"

    def _encounter(self, creature, kinds):
        """Beside it stand its twins, and partners who can hurt it in the ways that it speaks of."""
        random = self.random
        blows = [
            _blow(place, random.choice([*kinds, "fire"]), random.choice(_RIDERS))
            for place in range(len(_REACHES))
        ]
        defenses = dict.fromkeys(DEFENSES, creature.level + 10)
        partner = Creature("Partner", 60 + 10 * creature.level, defenses, powers=tuple(blows))
        hero = replace(partner, name="Hero", kind="hero", surges=4, action_points=1)
        stock = replace(_stock(), creatures=[creature, partner, hero, hero])
        return arrange(stock, 0, random)

    @property
    def subject(self):
        return self.referee.fight[self.name]

    def play(self, by_leave):
        """With `by_leave`, the GM at last allows whatever the staging has not made legal."""
        self._settle()
        for _ in range(ACTIONS):
            if self.referee.fight.over or not self.subject.present:
                self._revive()
            self._act()
        for way in self._awaited() if by_leave else ():
            self._revive()
            self._overrule(way)
        self._rule(a.SetHitPoints(self.name, 1))
        for _ in range(3):
            if self.subject.present:
                self._strike(20)
        for _ in self.referee.fight.order:
            if not self.referee.fight.over:
                self._give(self.referee.decision.default())

    def _awaited(self):
        return [x for x in self.subject.repertoire.ways if x.name in self.unused]

    def _act(self):
        random, turn, subject = self.random, self.referee.decision, self.subject
        for way in random.sample(self._awaited(), len(self._awaited())):
            if uses := list(islice(turn.uses(subject, way), 50)):
                self._rule(a.FixRoll(self.name, 20, random.choice((2, 19, 19, 20))))
                return self._give(random.choice(uses))
        chance = random.random()
        if chance < 0.35:
            return self._stage()
        if self.referee.fight.over or (chance < 0.55 and turn.who is not subject):
            return self._strike(random.choice((1, 20, 20)))
        return self._give(turn.default() if chance < 0.7 else self.bot.answer(self.referee))

    def _stage(self):
        """Bring about something that a requirement, a target or a trigger may be waiting for."""
        random, fight, subject = self.random, self.referee.fight, self.subject
        other = random.choice([x for x in fight.order if x is not subject])
        who, source = random.choice([(subject, other), (other, subject), (other, subject)])
        most = who.creature.hp
        self._approach(other)
        for spent in ["immediate", "standard", *subject.spent]:
            self._rule(a.Restore(self.name, spent))
        if self.conditions and random.random() < 0.6:
            self._rule(a.Apply(who.name, _imposing(random.choice(self.conditions)), source.name))
        else:
            self._rule(a.SetHitPoints(who.name, random.choice((1, most // 2, most // 2 + 1, most))))

    def _approach(self, other):
        layout = self.referee.fight.layout
        if layout and self.subject.present:
            squares = each(layout.near(self.subject.space, 1) & layout.open)
            for square in self.random.sample(squares, len(squares)):
                if self._rule(a.Place(other.name, square)):
                    return

    def _strike(self, face):
        """A foe attacks it or its ally, whosever turn it is."""
        random, side = self.random, self.subject.side
        present = [x for x in self.referee.fight.order if x.present]
        if foes := [x for x in present if x.side != side and x.creature.powers]:
            foe = random.choice(foes)
            victim = random.choice([self.subject, *(x for x in present if x.side == side)])
            self._approach(foe)
            self._rule(a.FixRoll(foe.name, 20, face))
            self._use_by_leave(foe, random.choice(foe.creature.powers).ways[0], [victim])

    def _overrule(self, way):
        others = [x for x in self.referee.fight.order if x.present and x is not self.subject]
        for other in others:
            self._approach(other)
        self.how = "by leave"
        self._use_by_leave(self.subject, way, others)
        self.how = "used"

    def _use_by_leave(self, who, way, targets):
        use = a.Use(who.name, way.name, option=way.option, overruled=True)
        aimed = [replace(use, targets=(x.name,)) for x in targets]
        if self.referee.fight.layout:
            aimed += [replace(use, at=x.space.square) for x in targets if x.present]
        if legal := next(filter(self.referee.decision.allows, [*aimed, use]), None):
            self._give(legal)

    def _revive(self):
        for who in list(self.referee.fight.order):
            if who.hp <= 0:
                self._rule(a.SetHitPoints(who.name, who.creature.hp))

    def _rule(self, ruling):
        """Whether it was taken: the referee may refuse the GM, but never a legal answer."""
        try:
            self._answer(ruling)
        except Refused:
            return False
        self._settle()
        return True

    def _give(self, answer):
        self._answer(answer)
        self._settle()

    def _settle(self):
        """Answer at random until the action is over, but take any offer of an unused power."""
        for _ in range(ENDLESS):
            if self.referee.between_actions:
                return
            decision = self.referee.decision
            prompts.question(self.referee.fight, decision)
            offered = [
                next(decision.uses_of(chance))
                for chance in getattr(decision, "chances", ())
                if decision.who is self.subject and chance.power.name in self.unused
            ]
            self._answer(offered[0] if offered else self.bot.answer(self.referee))
        raise Hang(prompts.question(self.referee.fight, self.referee.decision))

    def _answer(self, answer):
        if self.tell:
            self.tell(f"  > {str(answer)[:160]}")
        self.referee.answer(answer)
        for event in self.referee.events[self.told :]:
            sentence = self.narrator.tell(event)
            if self.tell:
                self.tell(sentence.text)
            if isinstance(event, Used) and event.who == self.name and event.power in self.unused:
                self.unused.remove(event.power)
                self.counts[self.how] += 1
        self.told = len(self.referee.events)
