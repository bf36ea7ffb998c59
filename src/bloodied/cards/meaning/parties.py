"""Whom a noun phrase stands for, and how one or many of them fill a verb's role."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from bloodied.cards.meaning.outline import Spot, Until
from bloodied.cards.meaning.roles import Quality, any_of, has, narrowed, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.words import Role


class Party(NamedTuple):
    """One creature by its role, or those who pass a filter, or several such. With none, "it"."""

    who: Role | None = None
    some: c.Creatures | None = None
    # "A" is one, or any one; "no" is fewer than the filter's count; "first" is only once.
    article: Literal["", "a", "any", "every", "no", "first"] = ""
    of_targets: bool = False  # "a prone target": the target, if it is such
    deeds: Steps = ()  # "that ends its turn here": whenever one does so
    members: tuple["Party", ...] = ()
    either: bool = False  # its members are joined by "or"


class Blows(NamedTuple):
    """Some attacks: "its next melee attack against you". `the` is one that is being spoken of."""

    by: Party | None = None
    on: Party | None = None
    tests: tuple[c.Test, ...] = ()
    the: Literal["", "own", "triggering"] = ""
    once: bool = False
    landed: bool = False  # "your next hit", which a miss does not use up
    until: Until | None = None
    how_many: int = 1  # "both attacks"; 0 is "neither"
    is_attack: bool = True  # False of "an effect"


IT = Party()


def role_of(scene: Scene, party: Party, besides: Role | None = None) -> Role:
    """The one creature that is meant. "It" is not the one `besides` whom it is named."""
    if party.some or party.members:
        raise Unclear
    if party.who:
        return party.who
    talk = scene.talk
    known = [talk.its, talk.it, talk.other, talk.before, "user"]
    is_an_ally = besides == talk.ally != talk.target
    if besides not in (None, "user") and besides == talk.its and not is_an_ally:
        known.insert(0, "user")  # "the target cannot see it"
    if talk.its is None and talk.it is None and not scene.names.second_person:
        raise Unclear
    impossible = (None, besides, "user" if scene.names.second_person else None)
    return sure(next((role for role in known if role not in impossible), None))


def filter_of(scene: Scene, party: Party, besides: Role | None = None) -> c.Creatures:
    if party.deeds or party.article == "no":
        raise Unclear
    if party.members:
        filters = [replace(filter_of(scene, x, besides), count=0) for x in party.members]
        either = any_of(*(c.Matches("candidate", x) for x in filters))
        or_user = any(x.only == "user" or x.or_user for x in filters)
        return c.Creatures(tests=(either,), count=int(party.either), or_user=or_user)
    return party.some or only(role_of(scene, party, besides))


def any_one(scene: Scene, party: Party, besides: Role | None = None) -> c.Creatures:
    """Any of them, as a trigger or a test means it."""
    some = filter_of(scene, party, besides)
    if some.count > 1 or some.pick != "chosen":
        raise Unclear
    return replace(some, count=0)


def true_of(scene: Scene, party: Party, quality: Quality, besides: Role | None = None) -> c.Test:
    """The test that the party has a quality: that one creature, or enough of those."""
    if party.members:
        tests = tuple(true_of(scene, member, quality, besides) for member in party.members)
        return any_of(*tests) if party.either else c.AllOf(tests)
    if party.some is None:
        return quality(role_of(scene, party, besides))
    if party.deeds or party.article == "every" or party.some.pick != "chosen":
        raise Unclear
    some = replace(party.some, count=0)
    if party.of_targets and party.article == "a":
        test = quality(scene.talk.target)
        return (
            test if some == c.Creatures() else c.AllOf((test, c.Matches(scene.talk.target, some)))
        )
    exists = c.Exists(narrowed(some, quality), party.some.count or 1)
    return c.Not(exists) if party.article == "no" else exists


def chosen(scene: Scene, party: Party, besides: Role | None = None) -> Role:
    """The one creature that is meant. What is said next is said of whoever is chosen."""
    if not (party.some or party.members):
        return role_of(scene, party, besides)
    some = filter_of(scene, party, besides)
    if some.count != 1:
        raise Unclear
    return scene.enter(e.Each(some, ()), "effects").variable


def for_each(
    scene: Scene, party: Party, then: Callable[[Role], object], besides: Role | None = None
) -> None:
    """Say something of each creature in turn."""
    if party.members and not party.either:
        for member in party.members:
            for_each(scene, member, then, besides)
        return
    with scene.for_now():
        who = _one_of(scene, party, besides)
        mention(scene, who, party.some.side if party.some else "any")
        then(who)


def _one_of(scene: Scene, party: Party, besides: Role | None) -> Role:
    if not (party.some or party.members):
        return role_of(scene, party, besides)
    some, talk = filter_of(scene, party, besides), scene.talk
    targets = scene.power.targets and replace(scene.power.targets, tests=())
    if (
        targets
        and some in (targets, replace(targets, count=int(targets.count == 1)))
        and some.side != "any"
        and not (scene.standing or scene.area)
    ):
        return talk.target  # "each ally", where the targets are allies
    if party.of_targets and (party.article == "a" or not some.count) and not scene.standing:
        outcomes = tuple(test for test in some.tests if has(test, c.HasHit))
        if outcomes and not scene.attacks:
            _after_each_attack(scene)
        such = replace(some, count=0, tests=tuple(x for x in some.tests if x not in outcomes))
        matches = (c.Matches(talk.target, such),) * (such != c.Creatures())
        for test in outcomes + matches:
            scene.enter(e.If(test, ()), "then")
        return talk.target
    if party.article == "a" and (scene.standing or (has(some, c.Inside) and scene.area)):
        some = replace(some, count=0)  # "a creature in the zone is blinded"
    if party.of_targets and not (targets or scene.attacks) and scene.last(e.UsePower):
        some = replace(some, tests=(*some.tests, c.Did("attacks", "user", "candidate", "turn")))
    is_open = scene.standing and not some.count and has(some, c.Within, c.Inside)
    return scene.enter(e.Each(some, ()), "effects", throughout=is_open).variable


def _after_each_attack(scene: Scene) -> None:
    """ "Each enemy that you hit" follows each of the attacks that have been printed."""
    use = sure(scene.last(e.UsePower))
    if not isinstance(use.effect, e.UsePower) or scene.outline.conditions(scene.spot):
        raise Unclear
    if use.effect.against is None and (use.effect.times == 1 or use.effect.spread == "different"):
        scene.spot = Spot(use.number, "after_each")
    else:
        scene.spot, scene.talk.target = use.spot, sure(use.effect.against)


def leave_unsaid(scene: Scene, who: Role) -> None:
    """ "Enemies cannot flank you" says nothing of any one enemy."""
    for act in scene.outline.around(scene.spot):
        if (
            act.variable == who
            and isinstance(act.effect, e.Each)
            and not act.effect.creatures.tests
        ):
            scene.outline.change(act, spare=True)


def mention(scene: Scene, who: Role, side: str = "any") -> None:
    """Later words can refer to someone who has been named."""
    talk = scene.talk
    if who not in ("user", talk.other):
        talk.before, talk.other = talk.other, who
    if side == "ally":
        talk.ally = who
    elif side == "enemy":
        talk.enemy = who
