"""What a creature can do under a ruleset: its own powers and the ruleset's, found by name."""

from dataclasses import replace

from bloodied.model.creature import Creature
from bloodied.model.effects import UsePower
from bloodied.model.node import Node
from bloodied.model.power import Power
from bloodied.model.ruleset import Ruleset
from bloodied.model.words import folded, standard_words


class Repertoire(Node):
    """Every entry is one way to use a power: a power with options has one for each."""

    def __init__(self, creature: Creature, rules: Ruleset) -> None:
        self.traits = [power for power in creature.powers if power.action is None]
        own = [power for power in creature.powers if power.action is not None]
        general = [] if creature.kind == "vehicle" else [p for p in rules.actions if p.action]
        self.traits += [power for power in rules.actions if power.action is None]

        self._named: dict[str, list[Power]] = {}
        for power in own:
            self._named.setdefault(folded(power.name), []).extend(power.ways)
        for name, ways in self._named.items():
            if len(ways) > 1:  # a dagger printed twice, for melee and for throwing
                self._named[name] = [replace(w, option=w.option or w.range.origin) for w in ways]
        self.ways = [way for ways in self._named.values() for way in ways]

        for power in general:
            name = folded(power.name)
            if name in self._named:  # specific beats general
                continue
            stand_ins = [w for w in self.ways if (w.basic & power.basic) - {"charge"}]
            self._named[name] = stand_ins or list(power.ways)
            if not stand_ins:
                self.ways += power.ways

        self.melee_basics = [way for way in self.ways if "melee" in way.basic]
        self.ranged_basics = [way for way in self.ways if "ranged" in way.basic]
        self.triggered = [way for way in self.ways if way.triggers or way.usage.recharge_when]
        self.opportunity_attacks = [
            way
            for way in self.triggered
            if (way.action == "opportunity" or any(way is power for power in general))
            and any(isinstance(effect, UsePower) for effect in way.effects)
        ]

    def named(self, name: str) -> list[Power]:
        """The ways of the power with that name or a synonym of it; empty if there is none."""
        return self._named.get(folded(name)) or self._named.get(standard_words(name), [])

    def meant_by(self, words: str) -> list[Power]:
        """The powers that a card means by "a basic attack", "an attack" or a name."""
        if words == "melee basic attack":
            return self.melee_basics
        if words == "ranged basic attack":
            return self.ranged_basics
        if words == "basic attack":
            return self.melee_basics + self.ranged_basics
        if words == "attack":
            others = [w for w in self.ways if w.is_attack and w.action == "standard"]
            return self.melee_basics + [w for w in others if "melee" not in w.basic]
        return self.named(words)
