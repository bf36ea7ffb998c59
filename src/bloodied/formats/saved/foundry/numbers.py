"""An actor's numbers, which Foundry derives whenever it opens the sheet and so does not save."""

from collections.abc import Iterator
from dataclasses import dataclass

from bloodied.formats.saved.formulas import constant
from bloodied.formats.saved.json_tree import Field
from bloodied.model.experience import tier_of
from bloodied.model.words import ABILITIES, Ability

HERO = "Player Character"

# How an effect changes a number. Older files give the position in this list.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_BONUS_TYPES = ("class", "feat", "item", "power", "race", "untyped", "enhance", "shield", "temp")
_DEFENSE_ABILITIES: dict[str, tuple[Ability, Ability]] = {
    "ac": ("dex", "int"),
    "fort": ("str", "con"),
    "ref": ("dex", "int"),
    "wil": ("wis", "cha"),
}


def system_of(document: Field) -> Field:
    """A document's game data, which older files call "data"."""
    return document["system"] if document["system"] else document["data"]


@dataclass(frozen=True, slots=True)
class Change:
    """What an active effect does to one number."""

    key: str
    mode: str
    formula: str
    item: str  # the name of the item that has the effect


class Numbers:
    def __init__(self, actor: Field) -> None:
        self.system = system_of(actor)
        self.items = actor["items"].entries
        self.is_hero = actor["type"].text == HERO
        # A monster's numbers are whole unless it is set to be worked out as a hero's are.
        self.is_derived = self.is_hero or bool(self.system["advancedCals"])
        level = self.system["details.level"].number
        self.level = 1 if level is None else level
        self.changes = list(_changes(actor))
        self.counted: set[str] = set()  # the items whose effects are in some number
        self.unread: list[Change] = []  # those with a formula that cannot be worked out
        self._worn = [
            system_of(item)["armour"]
            for item in self.items
            if item["type"].text == "equipment" and system_of(item)["equipped"]
        ]
        self._changed: dict[str, int] = {}
        # The abilities go first, since other formulas use them.
        for change in sorted(self.changes, key=lambda change: "abilities." not in change.key):
            self._apply(change)

    def _apply(self, change: Change) -> None:
        root, _, path = change.key.partition(".")
        value = constant(change.formula, self.named)
        if root not in ("system", "data"):
            return
        if value is None:
            self.unread += [change] if "@" in change.formula else []
            return
        old = self.at(path)
        results = {
            "add": old + value,
            "subtract": old - value,
            "multiply": old * value,
            "upgrade": max(old, value),
            "downgrade": min(old, value),
            "override": value,
        }
        if change.mode in results:
            self._changed[path] = results[change.mode]
            self.counted.add(change.item)

    def at(self, path: str) -> int:
        """A saved number, after the effects on it."""
        return self._changed.get(path, self.system[path].number or 0)

    def gained(self, path: str) -> int:
        """What effects add to a saved number."""
        return self.at(path) - (self.system[path].number or 0)

    def named(self, name: str) -> int | None:
        """What an @name in a formula stands for. A power exported by itself has no owner to ask."""
        if not self.system:
            return None
        level, tier = self.level, tier_of(self.level)
        for ability in ABILITIES:
            if name in (f"{ability}Mod", f"abilities.{ability}.mod"):
                return self.modifier(ability)
        known = {
            "lv": level,
            "lvhalf": level // 2,
            "tier": tier,
            "heroic": int(tier == 1),
            "paragon": int(tier == 2),
            "epic": int(tier == 3),
            "heroicOrParagon": int(tier < 3),
            "paragonOrEpic": int(tier > 1),
        }
        is_saved = name.startswith(("abilities.", "details.level")) and self.system[name].raw
        return self.at(name) if is_saved else known.get(name)

    def score(self, ability: str) -> int | None:
        path = f"abilities.{ability}.value"
        return None if self.system[path].number is None else self.at(path)

    def modifier(self, ability: str) -> int:
        score = self.score(ability)
        return 0 if score is None else (score - 10) // 2

    def bonuses(self, path: str) -> int:
        """The typed bonuses of a statistic, and those of its listed ones that are switched on."""
        listed = [bonus for bonus in self.system[f"{path}.bonus"].entries if bonus["active"]]
        total = sum(constant(bonus["value"].text, self.named) or 0 for bonus in listed)
        return total + sum(self.at(f"{path}.{kind}") for kind in _BONUS_TYPES)

    def hit_points(self) -> int | None:
        path = "attributes.hp"
        is_totalled = self.system[f"{path}.autototal"] or self.at(f"{path}.autototal")
        if is_totalled and self.at(f"{path}.starting"):
            by_level = self.at(f"{path}.starting") + self.at(f"{path}.perlevel") * (self.level - 1)
            return (
                by_level + (self.score("con") or 0) + self.bonuses(path) + self.at(f"{path}.misc")
            )
        return self.at(f"{path}.max") or None

    def surges(self) -> int:
        saved, gained = (
            self.system["details.surges.max"].number or 0,
            self.gained("details.surges.max"),
        )
        # A class's effect gives the whole allowance, which the sheet may also have written back.
        return (gained if gained >= saved else saved + gained) + self.bonuses("details.surges")

    def defense(self, key: str) -> int | None:
        path = f"defences.{key}"
        saved = self.system[path]
        has_abilities = all(map(self.score, _DEFENSE_ABILITIES[key]))
        if saved["none"] or (self.is_hero and not has_abilities):
            return None
        total = (
            self.bonuses(path) + self.bonuses("modifiers.defences") + self.gained(f"{path}.value")
        )
        if self.is_hero:
            return 10 + self.level // 2 + self._defense_ability(key) + self._armor(key) + total
        if not self.at(f"{path}.base"):
            return self.at(f"{path}.value") or None
        derived = self.level // 2 + self._armor(key) if self.is_derived else 0
        return self.at(f"{path}.base") + derived + total

    def _defense_ability(self, key: str) -> int:
        saved = self.system[f"defences.{key}"]
        is_heavy = any(
            armor["type"].text == "armour"
            and "heavy" in (armor["subtype"].text, armor["subType"].text)
            for armor in self._worn
        )
        weight = saved["light"].value
        if key == "ac" and (
            weight in (False, "false", "heavy") or (is_heavy and weight != "light")
        ):
            return 0
        if saved["altability"].text in ABILITIES:
            return self.modifier(saved["altability"].text)
        return max(map(self.modifier, _DEFENSE_ABILITIES[key]))

    def _armor(self, key: str) -> int:
        enhancing = "armour" if key == "ac" else "neck"
        pluses = [
            worn["enhance"].number or 0 for worn in self._worn if worn["type"].text == enhancing
        ]
        # Of two enhancement bonuses only the higher counts.
        enhancement = max(0, max(pluses, default=0) - self.at(f"defences.{key}.enhance"))
        return enhancement + sum(worn[key].number or 0 for worn in self._worn)

    def _penalty(self, kind: str) -> int:
        return -sum(abs(worn[f"{kind}Value"].number or 0) for worn in self._worn if worn[kind])

    def initiative(self) -> int:
        path = "attributes.init"
        if not self.is_derived:
            base = self.at(f"{path}.base")
            return base + self.bonuses(path) if base else self.at(f"{path}.value")
        ability = self.modifier(self.system[f"{path}.ability"].text or "dex")
        added = self.at(f"{path}.base") + self.gained(f"{path}.value") + self.bonuses(path)
        return self.level // 2 + ability + added

    def speed(self) -> int | None:
        path = "movement.base"
        if self.system["movement.none"]:
            return 0
        if self.system[f"{path}.base"].number is None:
            return self.system[f"{path}.value"].number
        armor = self._penalty("movePen") if self.is_derived else 0
        return max(
            0, self.at(f"{path}.base") + armor + self.bonuses(path) + self.bonuses("movement.walk")
        )

    def skill(self, key: str, usual: Ability) -> int | None:
        path = f"skills.{key}"
        saved = self.system[path]
        added = self.at(f"{path}.base") + self.bonuses(path)
        if not self.is_derived or not saved.named:
            return added if self.at(f"{path}.base") else None
        # Older files keep the bonus for training in "value".
        training = self.at(f"{path}.training") or self.at(f"{path}.value")
        rank = {0: "untrained", 5: "trained", 8: "expertise"}.get(training, "")
        # Of a feat bonus to this skill and one to all of its rank, only the higher counts.
        by_rank = self.bonuses(f"skillTraining.{rank}")
        by_rank -= min(self.at(f"skillTraining.{rank}.feat"), self.at(f"{path}.feat"))
        armor = self._penalty("skillCheck") if saved["armourCheck"] else 0
        ability = self.modifier(saved["ability"].text or usual)
        general = self.level // 2 + self.bonuses("modifiers.skills")
        return general + ability + training + by_rank + armor + added

    def resistance(self, key: str) -> tuple[int, int]:
        """The resistance and the vulnerability to one type of damage."""
        path = f"resistances.{key}"
        worn = [
            part.entries[0].number or 0
            for armor in self._worn
            for part in armor["damageRes.parts"].entries
            if [each.text for each in part.entries[1:]] == [key]
        ]
        amounts = [self.at(f"{path}.res"), -abs(self.at(f"{path}.vuln")), self.bonuses(path), *worn]
        if not any(amounts):
            amounts = [self.at(f"{path}.value")]
        return max(0, *amounts), -min(0, *amounts)


def _changes(actor: Field) -> Iterator[Change]:
    """The changes that lasting effects make. One with a duration belongs to some past fight."""
    items = {item["_id"].text: item for item in actor["items"].entries}
    effects = [
        (effect, items.get(effect["origin"].text.rpartition("Item.")[2], Field()))
        for effect in actor["effects"].entries
    ]
    # Older versions copy an item's effects to its owner.
    copied = {item["_id"].text for _, item in effects if item["_id"]}
    for item in actor["items"].entries:
        if item["_id"].text not in copied and system_of(item)["equipped"].value is not False:
            effects += [(effect, item) for effect in item["effects"].entries if effect["transfer"]]
    for effect, item in effects:
        timers = ("system.durationType", "flags.dnd4e.effectData.durationType", "duration.rounds")
        if effect["disabled"] or effect["statuses"] or any(effect[timer] for timer in timers):
            continue
        for change in effect["changes"].entries or effect["system.changes"].entries:
            mode = change["type"].text or dict(enumerate(_MODES)).get(
                change["mode"].number or 0, ""
            )
            formula = "1" if change["value"].value in (True, "true") else change["value"].text
            yield Change(change["key"].text, mode, formula, item["name"].text)
