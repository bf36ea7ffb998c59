"""A power at a glance: its chance, its damage and the rest of what it does. So too an effect."""

import re
from collections import Counter
from collections.abc import Collection
from functools import partial
from typing import Any

from bloodied.cards.reading import state_words
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.bans import name_of
from bloodied.model.english import listed, titled
from bloodied.model.power import Power
from bloodied.model.states import Modifier, Ongoing, State, Token
from bloodied.model.words import DEFENSES
from bloodied.narration.effects import is_shown_token
from bloodied.referee.preview import prospects, situational_bonuses
from bloodied.referee.queries import knowledge
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act
from bloodied.table.sight import Sight

_LONGEST_LABEL = 28  # characters, for one of its states
_OPENING_DAMAGE = re.compile(r"^(?:(?!ongoing|damage)[^.;])*damage(?:,? and |\. )")


def prospect(
    sight: Sight, act: Act, who: Combatant, bonus: int = 0, ticks: Collection[str] = ()
) -> dict[str, Any]:
    """An exact chance would give away an enemy's defense, so players get an estimate."""
    fight, pair = sight.fight, (act.user.name, who.name)

    def foresee(guess: int | None) -> prospects.Prospect | None:
        query = partial(prospects.prospect, fight, act, who, guess, bonus)
        return situational_bonuses.as_if_ticked(fight, pair, ticks, query)

    found = foresee(None)
    if found and not sight.knows(who):
        found = foresee(knowledge.guessed_defense(fight, act.user, who, found.against))
    return {
        "name": who.name,
        "ally": who.side == act.user.side,
        "damage": situational_bonuses.as_if_ticked(
            fight, pair, ticks, partial(_damage, fight, act, who)
        ),
        "roll": found
        and {
            "terms": [[sight.label(label), value] for label, value in found.terms],
            "lean": found.lean,
            "against": titled(found.against),
            "defense": found.defense if sight.knows(who) else None,
            "chance": round(found.chance * 100),
        },
    }


def _damage(fight: Fight, act: Act, target: Combatant) -> str:
    """Of a hit, as in "2d6+4 fire". Only its player knows the numbers of a hero on paper."""
    found = None if act.user.creature.paper else prospects.hit_damage(fight, act, target)
    if found is None:
        return ""
    dice, flat, types = found
    terms = [f"{count}d{sides}" for sides, count in Counter(dice).items()]
    amount = "+".join(terms) + f"{flat:+}" * bool(flat) if terms else str(max(flat, 0))
    return f"{amount} {', '.join(types)}".strip()


def effect(power: Power, dealt: str = "") -> str:
    """Its card's own words, less any that only say the damage that is shown beside them."""
    printed = {line.label: line.text for line in reversed(power.card.lines)}
    hit, miss = printed.get("Hit", ""), printed.get("Miss")
    attack = next((x for x in power.effects if isinstance(x, e.Attack)), None)
    first = attack.hit[0] if dealt and attack and attack.hit else None
    if attack and isinstance(first, e.Damage) and first.who == "target" and not first.extras:
        hit = _OPENING_DAMAGE.sub("", hit) if attack.hit[1:] else ""
    parts = (hit[:1].upper() + hit[1:], printed.get("Effect"), miss and f"Miss: {miss}")
    return " ".join(filter(None, parts))


def label(fight: Fight, lasting: Lasting) -> str:
    """As in "dazed, ongoing 5 fire". What cannot be said shortly goes by its power's name."""
    told = (_short(x, lasting) or state_words(x, fight.switches) for x in lasting.states)
    words = (x if len(x) <= _LONGEST_LABEL else lasting.name for x in told)
    return (
        ", ".join(dict.fromkeys(words)).replace("its source", lasting.source.name) or lasting.name
    )


def _short(state: State, lasting: Lasting) -> str | None:
    if isinstance(state, Token):
        whose = "its source's " * (lasting.source is not lasting.bearer)
        return whose + state.name if is_shown_token(state) else lasting.name
    if isinstance(state, Ongoing):
        amount = [str(state.amount.flat)] * (state.amount == Amount(state.amount.flat))
        return " ".join(("ongoing", *amount, *state.types))
    if not isinstance(state, Modifier):
        return "marked by its source" if name_of(state) == "marked" else None
    is_plain = state.op == "add" and not state.guards and state.when is None
    if not (is_plain and state.amount.flat and state.amount == Amount(state.amount.flat)):
        return None
    names = [titled(x) if x in DEFENSES else x for x in state.applies_to]
    what = "defenses" if set(state.applies_to) == set(DEFENSES) else listed(names)
    return f"{state.amount.flat:+} {what}"
