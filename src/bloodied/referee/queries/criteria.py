"""Whether a test holds, and whether a creature passes a filter."""

from collections.abc import Callable
from typing import Any, Final

from bloodied.grid.spaces import distance
from bloodied.model import criteria as c
from bloodied.model.amounts import Compare
from bloodied.model.creature import HANDS, Item
from bloodied.model.node import walk
from bloodied.model.states import EITHER_HAND, Ongoing, Radiate
from bloodied.model.words import (
    FIRST_TARGET,
    SIZES,
    THIS_ZONE,
    feature_name,
    standard_words,
)
from bloodied.referee.queries import amounts, modifiers, targeting, visibility
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Scope

# How a creature is faring, for each of `model.criteria.PLIGHTS` but two.
_PLIGHTS: Final[dict[str, Callable[[Combatant], bool]]] = {
    "at 0 hit points": lambda who: who.hp <= 0,
    "at full hit points": lambda who: who.hp >= who.creature.hp,
    "mounted": lambda who: who.mount is not None,
    "able to swim": lambda who: "swim" in who.creature.speeds or "swim speed" in who.bearings,
    "yet to be bloodied": lambda who: not (who.ever_bloodied or who.bloodied),
    "able to burrow": lambda who: "burrow" in who.creature.speeds,
    "in a stance": lambda who: any(x.part_of == "stance" and x.source is who for x in who.effects),
    "shielded by temporary hit points": lambda who: who.temp_hp > 0,
    "yet to take a turn": lambda who: who.payer.turns_begun == 0,
    "able to take opportunity actions": lambda who: who.threatens,
    "on its first turn": lambda who: who.payer.turns_begun == 1,
    "under an effect that a save can end": lambda who: any(x.savable for x in who.effects),
}


def holds(fight: Fight, test: c.Test, scope: Scope) -> bool:
    return _TESTS[type(test)](fight, test, scope)


def passes(
    fight: Fight, creatures: c.Creatures, who: Combatant, scope: Scope, anywhere: bool = False
) -> bool:
    """`anywhere` leaves out the test of being in the zone or the aura."""
    tests = creatures.tests
    if anywhere:
        tests = tuple([test for test in tests if not isinstance(test, c.Inside)])
    if creatures.only is not None:
        if who is not scope.creature(creatures.only):
            return False
    elif who is scope.user:
        if not creatures.or_user:
            return False
        tests = tuple([test for test in tests if _binds(test, scope)])
    else:
        user, side = scope.user, creatures.side
        if side != "any" and (who.side == user.side) != (side == "ally"):
            return False
        if (who.apart or user.apart) and who.cut_off_from(user):
            return False
    return not tests or failed_test(fight, tests, who, scope) is None


def _binds(test: c.Test, scope: Scope) -> bool:
    """In "you and each bloodied ally in the zone", the user must be in the zone and no more."""
    if isinstance(test, c.Inside):
        return scope.lasting is not None and scope.lasting.bearer is None
    if isinstance(test, c.Exists):
        return True
    return not (_is_of_candidate(test) or any(_is_of_candidate(part) for part in walk(test)))


def _is_of_candidate(node: object) -> bool:
    return getattr(node, "who", "") == "candidate"


def failed_test(
    fight: Fight, tests: tuple[c.Test, ...], who: Combatant, scope: Scope
) -> c.Test | None:
    """The first of a filter's tests that a creature fails."""
    outermost, outer = scope.outer_candidate, scope.candidate
    scope.outer_candidate, scope.candidate = outer, who
    failed = None
    for test in tests:
        if not holds(fight, test, scope):
            failed = test
            break
    scope.outer_candidate, scope.candidate = outermost, outer
    return failed


def matching(fight: Fight, creatures: c.Creatures, scope: Scope) -> list[Combatant]:
    """Everyone in the fight who passes a filter, in initiative order."""
    return [who for who in fight.order if who.present and passes(fight, creatures, who, scope)]


def radiates_to(fight: Fight, lasting: Lasting, state: Radiate, who: Combatant) -> bool:
    scope = Scope(lasting.source, lasting.target, None, lasting)
    return lasting.source.in_force and passes(fight, state.creatures, who, scope)


def free_hands(who: Combatant) -> int:
    return HANDS - sum(item.hands for item in who.holding)


def _not(fight: Fight, test: c.Not, scope: Scope) -> bool:
    scope.benefit_of_doubt = not scope.benefit_of_doubt
    result = not holds(fight, test.test, scope)
    scope.benefit_of_doubt = not scope.benefit_of_doubt
    return result


def _all_of(fight: Fight, test: c.AllOf, scope: Scope) -> bool:
    return all(holds(fight, part, scope) for part in test.tests)


def _any_of(fight: Fight, test: c.AnyOf, scope: Scope) -> bool:
    return any(holds(fight, part, scope) for part in test.tests)


def _has(fight: Fight, test: c.Has, scope: Scope) -> bool:
    who = scope.creature(test.who)
    if who is None:
        return False
    condition = test.condition
    if test.by is not None:
        if not who.effects:
            return False
        by, sources = scope.creature(test.by), who.sources_of(condition)
        allied = by is not None and any(x.side == by.side and x is not by for x in sources)
        return (by in sources and test.or_by != "its allies only") or (allied and bool(test.or_by))
    if condition == "bloodied":
        return who.bloodied
    if condition in _PLIGHTS:
        return _PLIGHTS[condition](who)
    if condition == "in water":
        return fight.positions.in_water(scope.space_of(who))
    if condition == "helpless" and scope.user in who.sources_of("helpless against a foe"):
        return True
    return condition in who.conditions or bool(who.sources_of(condition))


def _has_card(fight: Fight, test: c.HasCard, scope: Scope) -> bool:
    who = scope.creature(test.who)
    if who is None:
        return False
    if not test.active:
        return feature_name(test.name) in who.repertoire.features
    if any(x.source is who and x.name == test.name and not x.suspended for x in fight.effects):
        return True
    # How long a power lasts is not known if some of its text is the GM's.
    return test.name in who.spent and any(x.manual_text for x in who.repertoire.named(test.name))


def _under(fight: Fight, test: c.Under, scope: Scope) -> bool:
    who = scope.creature(test.who)
    return who is not None and any(
        x.source is scope.user
        and x.name == test.power
        and (not test.condition or x.brings(test.condition))
        for x in who.effects
    )


def _compare(fight: Fight, test: Compare, scope: Scope) -> bool:
    bearer = scope.creature("bearer") or scope.user
    value = amounts.constant(fight, test.amount, scope, bearer)
    return value >= amounts.constant(fight, test.least, scope, bearer) and (
        test.most is None or value <= amounts.constant(fight, test.most, scope, bearer)
    )


def _fights_with_two(who: Combatant, melee: list[Item]) -> bool:
    """One must be an off-hand weapon, unless a trait waives that or a sheet has put them there."""
    if any("off-hand" in item.properties for item in melee):
        return len(melee) > 1 or melee[0].hands > 1  # the two ends of a double weapon
    return len(melee) > 1 and (
        not all(item.group for item in melee)  # nothing is known of its properties
        or bool(who.sources_of(EITHER_HAND))
        or any(power.card.has("With") for power in who.creature.powers)
    )


def _wields(fight: Fight, test: c.Wields, scope: Scope) -> bool:
    who = scope.creature(test.who)
    if who is None:
        return False
    creature = who.creature
    # A sheet on paper, or a stat block that lists nothing in hand, has what its powers need.
    if creature.paper or not (creature.kind == "hero" or creature.holding):
        return True
    return any(_holds_one(who, group) for group in test.groups)


def _holds_one(who: Combatant, group: str) -> bool:
    if group == "unarmed" and not any(item.damage for item in who.holding):
        return True
    if group == "two melee weapons":
        return _fights_with_two(who, [item for item in who.holding if item.is_melee_weapon])
    return any(item.is_of(group) for item in who.holding)


def _has_moved(fight: Fight, test: c.HasMoved, scope: Scope) -> bool:
    who = scope.creature(test.who)
    if who is None or (who.mount or who).moved_turn != fight.turn:
        return False
    known = fight.positions.has_moved(who, test.squares)
    return scope.benefit_of_doubt if known is None else known


def _obstructed(fight: Fight, test: c.Obstructed, scope: Scope) -> bool:
    if not isinstance(scope, Act):
        return False
    if scope.obstructed == "perhaps" and scope.target:
        how = "before its first square" if test.wholly else "short"
        return bool(fight.recall(f"Was the forced movement of {scope.target.name} stopped {how}?"))
    return scope.obstructed == "wholly" or (bool(scope.obstructed) and not test.wholly)


def _player_says(fight: Fight, test: c.PlayerSays, scope: Scope) -> bool:
    who = scope.candidate or scope.user
    other = scope.opponent or (scope.target if isinstance(scope, Act) else None)
    against = f" against {other.name}" if other and other is not who else ""
    return bool(fight.recall(f'Does "{test.text}" hold for {who.name}{against}?', (who, test.text)))


def is_of_type(ongoing: Ongoing, types: tuple[str, ...]) -> bool:
    return not types or not set(types).isdisjoint(ongoing.types)


def _takes_ongoing(fight: Fight, test: c.TakesOngoing, scope: Scope) -> bool:
    who = scope.creature(test.who)
    return who is not None and any(
        isinstance(state, Ongoing) and is_of_type(state, test.types)
        for effect in who.effects
        for state in effect.states
    )


def _is(fight: Fight, test: c.Is, scope: Scope) -> bool:
    who = scope.creature(test.who)
    if who is None:
        return False
    return who.has_darkvision if test.tag == "darkvision" else test.tag in who.repertoire.sorts


def _saving_against(fight: Fight, test: c.SavingAgainst, scope: Scope) -> bool:
    names = scope.cause.details if scope.cause else fight.saving_against
    return any(name in names for name in test.names)


def _matches(fight: Fight, test: c.Matches, scope: Scope) -> bool:
    who = scope.creature(test.who)
    return who is not None and passes(fight, test.creatures, who, scope)


def _exists(fight: Fight, test: c.Exists, scope: Scope) -> bool:
    """In "if you or an ally flanks it", the user has to pass the same tests as anyone."""
    creatures, user = test.creatures, scope.user
    found = matching(fight, creatures, scope)
    if user in found and failed_test(fight, creatures.tests, user, scope) is not None:
        found.remove(user)
    return len(found) >= test.least


def _within(fight: Fight, test: c.Within, scope: Scope) -> bool:
    who, other = scope.creature(test.who), scope.creature(test.of)
    if who is None:
        return False
    if other is None:
        return _near_what_is_named(fight, test, scope, who)
    if who is other and test.squares == 1 and test.of != "user":
        return False  # the target is not among those adjacent to it
    if scope.space_of(other) is not other.space:
        who, other = other, who
    known = fight.positions.within(who, scope.space_of(who), other, test.squares)
    return scope.benefit_of_doubt if known is None else known


def _near_what_is_named(fight: Fight, test: c.Within, scope: Scope, who: Combatant) -> bool:
    """A conjuration or a zone of the user's, or else a thing on the map."""
    user, name = scope.user, test.of
    made = [x for x in fight.effects if x.source is user and not (x.bearer or x.summoned)]
    made = [x for x in made if (x.conjuration or "zone") == name]
    if name == THIS_ZONE and scope.lasting is not None:
        made = [scope.lasting.radiated_by or scope.lasting]
    if not made:
        is_thing = name in fight and fight[name].thing is not None
        here = scope.space_of(who)
        return is_thing and bool(fight.positions.within(who, here, fight[name], test.squares))
    known = fight.positions.near(who, scope.space_of(who), made, name, test.squares)
    return scope.benefit_of_doubt if known is None else known


def _in_bright_light(fight: Fight, test: c.InBrightLight, scope: Scope) -> bool:
    who = scope.creature(test.who)
    return (
        who is not None and fight.encounter.light != "dim" and fight.positions.in_bright_light(who)
    )


def _nearer(fight: Fight, test: c.Nearer, scope: Scope) -> bool:
    who, other, user = scope.creature(test.who), scope.creature(test.of), scope.user
    if who is None or other is None or who is other:
        return False
    if who.space.squares:
        return distance(who.space, other.space) < distance(user.space, other.space)
    known = fight.recall(f"Is an ally of {user.name} nearer to {other.name}?")
    return scope.benefit_of_doubt if known is None else known


def _in_reach(fight: Fight, test: c.InReach, scope: Scope) -> bool:
    return _within(fight, c.Within(test.who, targeting.melee_reach(fight, scope.user)), scope)


def _inside(fight: Fight, test: c.Inside, scope: Scope) -> bool:
    who, lasting = scope.creature(test.who), scope.lasting
    if lasting is None and isinstance(scope, Act):
        lasting = Lasting(scope.power.name, scope.user, None, ())
        lasting.area = scope.area
    if who is None or lasting is None:
        return False
    known = fight.positions.inside(who, scope.space_of(who), lasting.radiated_by or lasting)
    return scope.benefit_of_doubt if known is None else known


def _sees(fight: Fight, test: c.Sees, scope: Scope) -> bool:
    viewer, seen = scope.creature(test.who), scope.creature(test.seen)
    return viewer is not None and seen is not None and visibility.sees(fight, viewer, seen)


def _has_advantage(fight: Fight, test: c.HasAdvantage, scope: Scope) -> bool:
    attacker, target = scope.creature(test.who), scope.creature(test.against)
    if attacker is None or target is None:
        return False
    if test.flanking:
        return fight.positions.flanks(attacker, target)
    return modifiers.has_combat_advantage(fight, attacker, target, scope.blow)


def _size_at_most(fight: Fight, test: c.SizeAtMost, scope: Scope) -> bool:
    who = scope.creature(test.who)
    most = scope.user.size + test.size if isinstance(test.size, int) else SIZES.index(test.size)
    return who is not None and who.size <= most


def _hand_free(fight: Fight, test: c.HandFree, scope: Scope) -> bool:
    who = scope.creature(test.who)
    if who is None or free_hands(who) <= 0:
        return False
    return not (test.spare and who.repertoire.needs_a_hand())


def _own_turn(fight: Fight, test: c.OwnTurn, scope: Scope) -> bool:
    who = scope.creature(test.who)
    return who is not None and who.payer is fight.active


def _attack_is(fight: Fight, test: c.AttackIs, scope: Scope) -> bool:
    """An attack is also of the types of damage that it is dealing."""
    blow, cause = scope.blow, scope.cause
    if blow is None:
        return False
    dealt = cause.details if cause and cause.moment in ("damages", "bloodies", "drops") else ()
    return any(quality in dealt or blow.has(quality) for quality in test.qualities)


def _rolled_even(fight: Fight, test: c.RolledEven, scope: Scope) -> bool:
    return scope.blow is not None and scope.blow.natural % 2 == 0


def _includes(fight: Fight, test: c.Includes, scope: Scope) -> bool:
    return scope.blow is not None and scope.creature(test.who) in scope.blow.targets


def _has_hit(fight: Fight, test: c.HasHit, scope: Scope) -> bool:
    if not isinstance(scope, Act):
        return False
    if test.anyone:
        return len(set(scope.hits)) >= test.hits
    if scope.target in scope.scorers:
        return scope.scorers.count(scope.target) >= test.hits
    # Inside `Each`, the attack that is meant is still the one on the target outside it.
    target = (
        scope.target
        if scope.target in scope.hits
        else (scope.names or {}).get(FIRST_TARGET, scope.target)
    )
    return (scope.hits.count(target) if target else len(scope.hits)) >= test.hits


def _bloodies(fight: Fight, test: c.Bloodies, scope: Scope) -> bool:
    return isinstance(scope, Act) and scope.creature(test.who) in scope.bloodied


def _heads(fight: Fight, test: c.Heads, scope: Scope) -> bool:
    step, other = scope.cause, scope.creature(test.who)
    if step is None or step.actor is None or other is None or other is step.actor:
        return False
    if step.space is None or not step.space.squares:
        way = "away from" if test.away else "toward"
        known = fight.recall(f"Is {step.actor.name} moving {way} {other.name}?")
        return scope.benefit_of_doubt if known is None else known
    before, after = distance(step.space, other.space), distance(step.other_space, other.space)
    return after > before if test.away else after < before


def _did(fight: Fight, test: c.Did, scope: Scope) -> bool:
    wanted = [test.deed, "", "", standard_words(test.power)]
    for place, role in ((1, test.who), (2, test.other)):
        if role is not None:
            who = scope.creature(role)
            if who is None:
                return False
            wanted[place] = who.name
    user = scope.user.payer
    last_turn = user.turn_before if user is fight.active else user.latest_turn
    first_turn = {"turn": fight.turn, "last turn": last_turn}.get(test.since, 0)
    first_round = fight.round if test.since == "round" else 0
    return any(
        turn >= first_turn
        and round_ >= first_round
        and all(word in ("", fact) for word, fact in zip(wanted, entry, strict=True))
        for entry, (turn, round_) in (fight.history or {}).items()
    )


_TESTS: Final[dict[type[c.Test], Callable[[Fight, Any, Scope], bool]]] = {
    c.Not: _not,
    c.AllOf: _all_of,
    c.AnyOf: _any_of,
    c.Has: _has,
    c.HasCard: _has_card,
    c.Under: _under,
    c.TakesOngoing: _takes_ongoing,
    Compare: _compare,
    c.Wields: _wields,
    c.HasMoved: _has_moved,
    c.Obstructed: _obstructed,
    c.PlayerSays: _player_says,
    c.InReach: _in_reach,
    c.Nearer: _nearer,
    c.SavingAgainst: _saving_against,
    c.Did: _did,
    c.InBrightLight: _in_bright_light,
    c.Is: _is,
    c.Matches: _matches,
    c.Exists: _exists,
    c.Within: _within,
    c.Inside: _inside,
    c.Sees: _sees,
    c.HasAdvantage: _has_advantage,
    c.SizeAtMost: _size_at_most,
    c.HandFree: _hand_free,
    c.OwnTurn: _own_turn,
    c.AttackIs: _attack_is,
    c.Includes: _includes,
    c.RolledEven: _rolled_even,
    c.HasHit: _has_hit,
    c.Bloodies: _bloodies,
    c.Heads: _heads,
}
