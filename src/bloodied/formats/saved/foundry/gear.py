"""An actor's weapons, implements, shield and potions."""

from dataclasses import dataclass

from bloodied.cards.compiler import compile_effect
from bloodied.formats.saved.formulas import work_out
from bloodied.formats.saved.foundry.numbers import Numbers, system_of
from bloodied.formats.saved.foundry.prose import plain
from bloodied.formats.saved.json_tree import Field
from bloodied.formats.saved.lines import UNARMED
from bloodied.formats.saved.sheets import MAX_COPIES, implement
from bloodied.model.amounts import Amount
from bloodied.model.creature import Item


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon or an implement."""

    name: str
    id: str
    system: Field

    @property
    def dice(self) -> str:
        """Its [W], as a formula."""
        parts = []
        for part in self.system["damageDice.parts"].entries:
            count, sides, *_ = [each.text for each in part.entries] + ["", ""]
            if part.named:
                count, sides = part["numDice"].text, part["numFaces"].text
            if count and sides:
                parts.append(f"({count})d({sides.removeprefix('d')})")
        return " + ".join(parts)

    @property
    def is_implement(self) -> bool:
        return self.system["weaponType"].text == "implement" or bool(self.system["properties.imp"])

    @property
    def is_thrown(self) -> bool:
        return bool(self.system["properties.thv"] or self.system["properties.tlg"])

    @property
    def is_projectile(self) -> bool:
        return self.system["weaponType"].text.endswith("R") or bool(self.system["isRanged"])

    @property
    def is_two_handed(self) -> bool:
        return self.system["weaponHand"].text == "hTwo" or bool(self.system["properties.two"])

    @property
    def is_off_hand(self) -> bool:
        return self.system["weaponHand"].text == "hOff" or bool(self.system["properties.off"])

    def suits(self, need: str) -> bool:
        """Whether a power with that weapon type can use it."""
        is_weapon = bool(self.dice)
        return {
            "melee": is_weapon and not self.is_projectile,
            "ranged": is_weapon and (self.is_projectile or self.is_thrown),
            "meleeRanged": is_weapon,
            "implement": self.is_implement,
            "any": True,
        }.get(need, False)

    def proficiency(self, as_implement: bool) -> int:
        flag, bonus = (
            ("proficientI", "profImpBonus") if as_implement else ("proficient", "profBonus")
        )
        is_trained = self.system[flag].value not in (False, "false", "no")
        return (self.system[bonus].number or 0) * is_trained

    def item(self, numbers: Numbers) -> Item:
        damage = work_out(self.dice, numbers.named)
        # Every weapon is saved with a range, whether or not it has one.
        normal = self.system["range.value"].number if self.suits("ranged") else None
        long = self.system["range.long"].number
        kinds = " ".join(self.system["implement"].ticked).replace("holyS", "symbol")
        return Item(
            self.name,
            hands=2 if self.is_two_handed else implement(f"{self.name} {kinds}").hands,
            damage=damage if damage != Amount() else None,
            proficiency=self.proficiency(as_implement=False),
            enhancement=self.system["enhance"].number or 0,
            reach=2 if self.system["properties.rch"] else 1,
            range=(normal, long or normal) if normal else None,
            thrown=self.is_thrown and not self.is_projectile,
        )


BARE_HANDS = Weapon(UNARMED, "", Field({"damageDice": {"parts": [[1, 4]]}}))


def weapon_of(item: Field) -> Weapon | None:
    is_weapon = item["type"].text == "weapon"
    return Weapon(item["name"].text, item["_id"].text, system_of(item)) if is_weapon else None


def is_potion(item: Field) -> bool:
    return system_of(item)["consumableType"].text in ("potion", "elixir")


def gear(numbers: Numbers) -> tuple[list[Item], list[Item]]:
    """What is equipped, in the order in which it fills the hands, and what is packed."""
    weapons: list[Item] = []
    shields: list[Item] = []
    packed: list[Item] = []
    for saved in numbers.items:
        name, system = saved["name"].text, system_of(saved)
        quantity = system["quantity"].number
        count = min(1 if quantity is None else quantity, MAX_COPIES)
        is_shield = system["armour.type"].text == "arms" and system["armour.ac"]
        if weapon := weapon_of(saved):
            item, in_use = weapon.item(numbers), weapons
        elif is_shield:
            item, in_use = Item(name), shields
        elif is_potion(saved):
            item, in_use = _potion(name, system, numbers), packed
        else:
            continue
        if system["equipped"] and count > 0:
            in_use.append(item)
            count -= 1
        packed += [item] * count
    # The shield is in the defenses, so it comes before a second weapon.
    return weapons[:1] + shields + weapons[1:], packed


def _potion(name: str, system: Field, numbers: Numbers) -> Item:
    text = plain(system["effect.detail"], numbers.named)
    text = text or plain(system["description.value"], numbers.named)
    return Item(name, effect=compile_effect(name, text) if text else None)
