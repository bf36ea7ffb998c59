"""Diseases and curses, which are contracted when a fight is over and outlast it."""

from bloodied.model.states import Token, exposed_to, ill_with
from bloodied.referee.decisions import Resolution
from bloodied.referee.events import LeftToGM
from bloodied.referee.rules import rolls
from bloodied.referee.rules.effects import lasting
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight


def diseases_of(who: Combatant) -> tuple[str, ...]:
    """Those that it has contracted in this fight, or has yet to save against."""
    tokens = [state for x in who.effects for state in x.states if isinstance(state, Token)]
    return tuple(dict.fromkeys([token.disease for token in tokens if token.disease]))


def settle_exposures(fight: Fight) -> Resolution[None]:
    """One saving throw for each disease, however often the creature was exposed to it."""
    exposures, fight.exposures = fight.exposures, []
    for who in list(fight.order):
        for disease in diseases_of(who):
            own = [x for x in exposures if x in who.effects and x.brings(exposed_to(disease).name)]
            if own and not who.sources_of(ill_with(disease).name):
                yield from _settle(fight, who, disease, own[0])


def _settle(fight: Fight, who: Combatant, disease: str, cause: Lasting) -> Resolution[None]:
    exposure = exposed_to(disease).name
    if fight.ended:  # the GM has called it off, and nobody can be asked for a roll
        fight.events.append(LeftToGM(who.name, cause.name, f"{who.name} is {exposure}."))
        return
    total = yield from rolls.save(fight, who, disease, names=("disease",))
    lasting.cure(fight, who, exposure)
    if total < rolls.SAVE_DC:
        lasting.begin(fight, Lasting(cause.name, cause.source, who, (ill_with(disease),)))
