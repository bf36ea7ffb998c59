"""A power's attack and damage formulas, worked out for one weapon."""

import re
from dataclasses import replace

from bloodied.formats.saved.formulas import constant, highest, spelled, work_out
from bloodied.formats.saved.foundry.gear import BARE_HANDS, Weapon
from bloodied.formats.saved.foundry.numbers import Numbers
from bloodied.formats.saved.json_tree import Field
from bloodied.formats.saved.lines import attack_roll, damage_words
from bloodied.model.amounts import Amount
from bloodied.model.words import ABILITIES, DAMAGE_TYPES

DEFENSES = {"ac": "AC", "fort": "Fortitude", "ref": "Reflex", "wil": "Will"}

# The weapon's own formula for each name: as a weapon, and as an implement.
_WEAPON_FORMULAS = {
    "Attack": ("attackForm", "attackFormImp"),
    "Damage": ("damageForm", "damageFormImp"),
    "CritBonus": ("critDamageForm", "critDamageFormImp"),
}
_WEAPON_DICE = re.compile(r"@wep(Dice|Max)(?:\((\d+)\))?")


class Rolls:
    def __init__(self, power: Field, numbers: Numbers, weapon: Weapon = BARE_HANDS) -> None:
        self.power, self.numbers, self.weapon = power, numbers, weapon
        self._as_implement = power["weaponType"].text == "implement"

    def attack(self) -> str:
        """As in "+7 vs. AC"; empty if there is no attack or it cannot be worked out."""
        saved = self.power["attack"]
        bonus = constant(saved["formula"].text, self.named)
        if not saved["isAttack"] or bonus is None or saved["def"].text not in DEFENSES:
            return ""
        return attack_roll(bonus + self._added("attack"), DEFENSES[saved["def"].text])

    def damage(self) -> str:
        """As in "1d8 + 4 fire damage"; empty if there is none or it cannot be worked out."""
        amount = self._amount("hit.formula")
        if amount is None or not self.power["hit.isDamage"]:
            return ""
        types = self.power["damageType"].ticked
        if not self._as_implement and not set(types) & set(DAMAGE_TYPES):
            types = self.weapon.system["damageType"].ticked
        total = replace(amount, flat=amount.flat + self._added("damage"))
        return damage_words(total, [kind for kind in types if kind in DAMAGE_TYPES])

    def critical(self) -> Amount | None:
        """What a critical hit adds to the highest damage."""
        total, usual = self._amount("hit.critFormula"), self._amount("hit.formula")
        if total is None or usual is None:
            return None
        return replace(total, flat=max(0, total.flat - highest(usual)))

    def further_damage(self, owner: Field) -> list[str]:
        """The other parts of a power's or a weapon's damage, each as in "1d6 fire damage"."""
        parts = []
        for part in owner["damage.parts"].entries:
            formula, *kinds = [each.text for each in part.entries] or [""]
            types = "".join(f" {kind}" for kind in kinds if kind in DAMAGE_TYPES)
            parts += [f"{self.spelled(formula)}{types} damage"] if formula else []
        return parts

    def spelled(self, formula: str) -> str:
        """What the formula comes to or, for the GM, the formula itself."""
        amount = work_out(formula, self.named)
        return spelled(amount) if amount else formula

    def named(self, name: str) -> str | int | None:
        saved = self.weapon.system
        if name[:3] in ("wep", "imp") and name[3:] in _WEAPON_FORMULAS:
            as_implement = self._as_implement or name.startswith("imp")
            return saved[_WEAPON_FORMULAS[name[3:]][as_implement]].text or 0
        if name in ("powBase", "powMax"):
            base = self._base()
            if base is None:
                return None
            return spelled(base) if name == "powBase" else highest(base)
        ability = self.power["attack.ability"].text
        known = {
            "powerMod": self.numbers.named(f"{ability}Mod") if ability in ABILITIES else 0,
            "profBonus": self.weapon.proficiency(as_implement=False),
            "profImpBonus": self.weapon.proficiency(as_implement=True),
            "enhance": saved["enhance"].number or 0,
            "enhanceImp": saved["enhance"].number or 0,
            # The sheet's general bonuses are added to every roll, named or not.
            "atkMod": 0,
            "dmgMod": 0,
        }
        return known.get(name, self.numbers.named(name))

    def _amount(self, path: str) -> Amount | None:
        def weapon_dice(found: re.Match[str]) -> str:
            dice = self._times(int(found[2] or 1), self.weapon.dice)
            if dice is None:
                return found[0]
            return spelled(dice) if found[1] == "Dice" else str(highest(dice))

        return work_out(_WEAPON_DICE.sub(weapon_dice, self.power[path].text), self.named)

    def _base(self) -> Amount | None:
        count = constant(self.power["hit.baseQuantity"].text or "1", self.numbers.named)
        kind = self.power["hit.baseDiceType"].text.lower()
        if count is None or kind == "flat":
            return None if count is None else Amount(count)
        return self._times(count, self.weapon.dice if "weapon" in kind else kind)

    def _times(self, count: int, formula: str) -> Amount | None:
        once = work_out(formula, self.numbers.named)
        return once and Amount(once.flat * count, tuple((n * count, d) for n, d in once.dice))

    def _added(self, roll: str) -> int:
        """The sheet's general bonus, and those of effects keyed as "power.attack.fire.feat"."""
        untyped, typed = self.numbers.bonuses(f"modifiers.{roll}"), dict[str, int]()
        for change in self.numbers.changes:
            scope, *words = change.key.split(".")
            if scope not in ("power", "weapon") or len(words) < 3 or words[0] != roll:
                continue
            *filters, kind = words[1:]
            traits = self._power_traits() if scope == "power" else self._weapon_traits(change.item)
            bonus = constant(change.formula, self.named)
            if not traits.issuperset(filters):
                continue
            if bonus is None:
                self.numbers.unread.append(change)
                continue
            self.numbers.counted.add(change.item)
            if kind == "untyped":
                untyped += bonus
            else:
                typed[kind] = max(bonus, typed.get(kind, bonus))
        return untyped + sum(typed.values())

    def _power_traits(self) -> set[str]:
        power = self.power
        fields = ("powersource", "secondPowersource", "weaponType", "rangeType", "identifier")
        traits = {"global", *(power[field].text for field in fields)}
        traits |= {*power["damageType"].ticked, *power["effectType"].ticked}
        reach = power["rangeType"].text
        if reach == "weapon":
            traits |= {"weapon", "ranged" if self.weapon.is_projectile else "melee"}
        traits |= {
            trait
            for trait, kinds in {
                "melee": ("reach", "touch"),
                "ranged": ("range",),
                "close": ("closeBurst", "closeBlast"),
                "area": ("rangeBurst", "rangeBlast", "wall"),
            }.items()
            if reach in kinds
        }
        return traits | ({"basic"} if power["attack.isBasic"] else set())

    def _weapon_traits(self, source: str) -> set[str]:
        if self.weapon is BARE_HANDS:
            return set()
        saved = self.weapon.system
        traits = {"global", saved["weaponType"].text, saved["weaponBaseType"].text}
        for group in ("weaponGroup", "properties", "damageType", "implement"):
            traits.update(saved[group].ticked)
        if not self.weapon.is_two_handed and not self._as_implement:
            traits.add("one")
        return traits | ({"self"} if source == self.weapon.name else set())
