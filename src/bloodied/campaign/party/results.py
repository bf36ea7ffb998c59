"""What a finished fight does to a campaign."""

from collections.abc import Mapping
from dataclasses import replace

from bloodied.campaign.party.campaign import Campaign
from bloodied.model.english import listed
from bloodied.model.experience import without_levels, xp_of
from bloodied.model.words import folded
from bloodied.narration.ending import beaten, outcome
from bloodied.referee import rests
from bloodied.referee.rests import Reserves
from bloodied.referee.state.fight import Fight


def take_result(campaign: Campaign, fight: Fight, party: Mapping[str, str]) -> None:
    """The heroes keep what they have left, share the XP, and have had one more encounter.

    `party` gives each one's id by the name that it has in the fight.
    """
    side = fight.encounter.entrants[0].side  # the party comes first
    ours = {x.creature.name: x for x in fight.encounter.entrants if x.side == side}
    fought = {party[name]: name for name in ours if name in party}
    heroes = [hero for hero in campaign.living if hero.id in fought]
    left = rests.taken_out(fight, [fought[hero.id] for hero in heroes])
    campaign.news.append(f"{fight.encounter.name}: {outcome(fight).rstrip('.')}.")
    for hero in heroes:
        name, now = fought[hero.id], hero.reserves
        hero.reserves = _merged(rests.brought_in(ours[name]), left[name], now)
        hero.conform(campaign.rules)
        if caught := hero.reserves.diseases[len(now.diseases) :]:
            campaign.news.append(f"{hero.name} carries {listed(caught)} out of the fight.")
    if dead := [hero.name for hero in heroes if hero.reserves.dead]:
        campaign.news.append(f"{listed(dead)} died.")
    foes = beaten(fight, side) if heroes else []
    if xp := sum(map(xp_of, foes)):
        campaign.award(xp, heroes, len(fought))
    if names := without_levels(foes):
        campaign.news.append(f"No level was given for {listed(names)}, so award that XP yourself.")
    campaign.count_encounter()


def _merged(began: Reserves, ended: Reserves, now: Reserves) -> Reserves:
    """What the campaign has given or taken meanwhile, as a challenge can, still counts."""
    powers = {*ended.spent, *now.spent}
    items, had = ended, set(map(folded, now.diseases))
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
        diseases=(*now.diseases, *(x for x in ended.diseases if folded(x) not in had)),
    )
