"""What a finished fight does to a campaign."""

from dataclasses import replace

from bloodied.campaign.party.campaign import Campaign
from bloodied.model.english import listed
from bloodied.model.experience import foes_of, xp_of
from bloodied.model.words import folded
from bloodied.narration.ending import outcome
from bloodied.referee import rests
from bloodied.referee.fight import Fight
from bloodied.referee.rests import Reserves

_UNFOUGHT = ("removed", "yet to arrive")


def take_result(campaign: Campaign, fight: Fight) -> None:
    """The heroes keep what they have left, share the XP, and have had one more encounter."""
    entrants = {folded(x.creature.name): x for x in fight.encounter.entrants}
    side = fight.encounter.entrants[0].side  # the party comes first
    heroes = [x for x in campaign.living if x.name in fight and fight[x.name].side == side]
    left = rests.taken_out(fight, [hero.name for hero in heroes])
    for hero in heroes:
        began = rests.brought_in(entrants[folded(hero.name)])
        hero.reserves = _merged(began, left[hero.name], hero.reserves)
        hero.conform(campaign.rules)
    campaign.news.append(f"{fight.encounter.name}: {outcome(fight).rstrip('.')}.")
    if dead := [hero.name for hero in heroes if hero.reserves.dead]:
        campaign.news.append(f"{listed(dead)} died.")
    if heroes and (xp := xp_earned(fight, side)):
        campaign.award(xp, heroes)
    campaign.count_encounter()


def xp_earned(fight: Fight, side: str) -> int:
    """For every foe that is dead, knocked out, fled or surrendered."""
    foes = (fight[foe.creature.name] for foe in foes_of(fight.encounter.entrants, side))
    return sum(xp_of(who.creature) for who in foes if not who.fighting and who.out not in _UNFOUGHT)


def _merged(began: Reserves, ended: Reserves, now: Reserves) -> Reserves:
    """What the campaign has given or taken meanwhile, as a challenge can, still counts."""
    powers = {*ended.spent, *now.spent}
    items = ended
    if (ended.holding, ended.carrying) == (began.holding, began.carrying):
        items = now
    return replace(
        ended,
        hp=ended.hp if ended.hp <= 0 else max(ended.hp + now.hp - began.hp, 1),
        surges=max(ended.surges + now.surges - began.surges, 0),
        action_points=max(ended.action_points + now.action_points - began.action_points, 0),
        spent={
            name: ended.spent.get(name, 0) + now.spent.get(name, 0) - began.spent.get(name, 0)
            for name in sorted(powers)
        },
        holding=items.holding,
        carrying=items.carrying,
    )
