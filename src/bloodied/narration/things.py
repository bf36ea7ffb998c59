"""How a trap or an object stands in a fight, in a few words."""

from bloodied.referee.queries import things
from bloodied.referee.state.combatant import Combatant


def standing_of(who: Combatant, with_numbers: bool) -> list[str]:
    """Its hit points and defenses are for the GM alone."""
    thing, counters = things.thing_of(who), dict(who.counters)
    facts = [f"initiative {who.initiative}"] if counters.pop(things.ACTIVE, 0) else []
    facts += ["loses its next turn"] * counters.pop(things.DELAYED, 0)
    if thing.is_breakable and with_numbers:
        facts.append(f"{who.hp}/{thing.sheet.hp} hp")
        defenses = thing.sheet.defenses.items()
        facts += [f"{'AC' if x == 'ac' else x.title()} {value}" for x, value in defenses]
    elif thing.is_breakable:
        facts.append("bloodied" if who.bloodied else "can be attacked")
    return facts + [f"{result} {count}" for result, count in counters.items()]
