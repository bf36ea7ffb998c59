"""Where a draft's party comes from: the starter heroes, or a campaign."""

from functools import cache

from bloodied.campaign.drafts.cast import leave, rename, unique
from bloodied.campaign.drafts.draft import MEMBER, Draft, Keys
from bloodied.campaign.drafts.placing import party_side, place, settle
from bloodied.campaign.drafts.stock import Stock
from bloodied.campaign.library import catalogue
from bloodied.model.errors import BadInput
from bloodied.model.words import folded


@cache
def starter_parties() -> dict[str, list[str]]:
    parties: dict[str, list[str]] = {}
    for creature in (sheet.creature for sheet in catalogue.starters().values()):
        if creature.kind == "hero":
            parties.setdefault(f"Starter heroes, level {creature.level}", []).append(creature.name)
    return parties


def take_starters(draft: Draft, stock: Stock, party: str) -> None:
    if party not in starter_parties():
        raise BadInput(f'There is no party called "{party}".')
    old = heroes_of(draft, stock)
    draft.campaign = ""
    _seat(draft, stock, old, [{"name": name, "from": name} for name in starter_parties()[party]])
    stock.follow("")


def take_campaign(draft: Draft, stock: Stock, name: str) -> None:
    """With no name, the campaign's heroes leave."""
    old = heroes_of(draft, stock) if name else [x for x in draft.combatants if x.get(MEMBER)]
    for entry in old:
        entry.pop(MEMBER, None)
    stock.follow(name)
    draft.campaign = stock.campaign.name if stock.campaign else ""
    living = stock.campaign.living if stock.campaign else []
    _seat(draft, stock, old, [{"name": hero.name, MEMBER: True} for hero in living])


def keep_up(draft: Draft, stock: Stock) -> None:
    """Follow its campaign, whose party may have changed since the draft was last open."""
    try:
        stock.follow(draft.campaign)
    except BadInput:
        draft.news.append(f"The campaign {draft.campaign} is gone, and its heroes with it.")
        take_campaign(draft, stock, "")
    members = [entry for entry in draft.combatants if entry.get(MEMBER)]
    living = [hero.name for hero in stock.campaign.living] if stock.campaign else []
    if [entry["name"] for entry in members] != living:
        for entry in members:
            del entry[MEMBER]
        _seat(draft, stock, members, [{"name": name, MEMBER: True} for name in living])


def heroes_of(draft: Draft, stock: Stock) -> list[Keys]:
    side = folded(party_side(draft, stock))
    own = [x for x in draft.combatants if folded(x["side"]) == side and "owner" not in x]
    return [entry for entry in own if stock.sketch(entry).kind == "hero"]


def refuse_strangers(draft: Draft, stock: Stock) -> None:
    """A campaign's party takes the place of any other heroes, so none may join it here."""
    for entry in heroes_of(draft, stock) if draft.campaign else ():
        if not entry.get(MEMBER):
            raise BadInput(
                f"{entry['name']} is a hero, and the party is that of {draft.campaign}."
                " Add the hero to the campaign."
            )


def _seat(draft: Draft, stock: Stock, old: list[Keys], new: list[Keys]) -> None:
    """Each newcomer stands where its namesake stood, or else where another hero did."""
    side = old[0]["side"] if old else party_side(draft, stock)
    names = {folded(entry["name"]) for entry in new}
    places = {folded(entry["name"]): entry for entry in old}
    spare = [entry for name, entry in places.items() if name not in names]
    for entry in old:
        if entry in spare:
            leave(draft, entry)
        else:
            draft.combatants.remove(entry)
    for namesake in [x for x in draft.combatants if folded(x["name"]) in names]:
        rename(draft, namesake, unique(namesake["name"], draft))
    for entry in new:
        was = places.get(folded(entry["name"])) or (spare.pop(0) if spare else {})
        entry |= {"side": side} | {key: was[key] for key in ("at", "hidden") if key in was}
    draft.combatants[:0] = new
    for entry in (x for x in new if "at" not in x):
        place(draft, entry, stock)
    if new:
        settle(draft, stock)
