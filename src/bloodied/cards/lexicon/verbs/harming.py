"""Damage: plain, extra, halved and ongoing; and death."""

from dataclasses import replace
from typing import NamedTuple

from bloodied.cards.lexicon.nouns.boons import (
    ANY_TIME,
    Numbers,
    Scope,
    against,
    joined,
    modifiers,
    of_attacks,
)
from bloodied.cards.lexicon.nouns.numbers import is_rolled
from bloodied.cards.meaning.occasions import Occasion
from bloodied.cards.meaning.outline import Spot, Until
from bloodied.cards.meaning.parties import Party, any_one
from bloodied.cards.meaning.revising import add_damage
from bloodied.cards.meaning.roles import has, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THE_TRIGGER, HALVED, HARMLESS, lessened, plus
from bloodied.cards.syntax.phrases import filler, means, phrase, same_as
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import MAX_SIDES, Amount, for_each
from bloodied.model.words import DAMAGE_TYPES, Role

Types = tuple[str, ...]


class Harm(NamedTuple):
    amount: Amount
    types: Types = ()


@phrase(
    "plain harm",
    "{amount} [points of] [{types:all types}] damage [+ {more:amount} [damage] {untyped}]"
    " [{the better}]",
    "[{types}] damage equal to {amount}|{amount} (in|as) damage|[the] damage equals {amount}"
    " [damage]",
)
def _harm(
    amount: Amount, types: Types = (), more: Amount | None = None, untyped: bool = True
) -> Harm | None:
    return (
        Harm(plus(amount, more) if more else amount, tuple(dict.fromkeys(types)))
        if untyped
        else None
    )


phrase("untyped", "{typed}")(lambda typed: not typed)
phrase(
    "extra harm",
    "[a] (extra [+]|+) {amount} [extra] [points of] [{types}] damage",
    "{amount} ((extra|more|bonus|as extra|as bonus) [points of]|points of extra) [{types}] damage",
    "{amount} {types} extra damage|(extra|bonus) [{types}] damage equal to {amount}",
    "+ {amount:dice}|an extra {amount}|a {amount:dice} damage bonus",
)(lambda amount, types=(): Harm(amount, types))
same_as("harm", "{plain harm}")
filler(
    "each attack",
    r"per (attack|hit)|(with|for|on) each (attack|hit)|each"
    r"|\( ((main|off) hand [weapon|end]|main weapon|primary end|no attack roll [is]"
    r" [required|needed]) \)",
)
filler("that blow", "(the|this|that|{its}) [triggering] (attack|hit)")


def _multiplied(scene: Scene, harm: Harm, each: Party | None) -> Harm:
    """A sum, as in "1d6 + 2 damage for each", leaves it open how much of it is multiplied."""
    amount = harm.amount
    if each is None:
        return harm
    parts = bool(amount.flat) + len(amount.dice) + amount.weapon_dice + len(set(amount.terms))
    return harm._replace(amount=for_each(sure(amount if parts < 2 else None), any_one(scene, each)))


for _kind in ("harm", "extra harm"):
    phrase(f"{_kind} in all", f"{{harm:{_kind}}} [{{each:for each}}]")(_multiplied)

# Plain damage

take = Verb("take", "[another] {harm:harm in all}", "{each attack}", voice="fate", unsaid=True)


@take.does
def _takes(scene: Scene, doer: Role, harm: Harm, said: Predicate) -> object:
    """In "5 damage plus 5 fire damage", the second is a part of the first."""
    last = next((x for x in scene.outline.latest() if not isinstance(x.effect, e.If)), None)
    goes_on = last and last.sentence == scene.sentence and isinstance(last.effect, e.Damage)
    if goes_on and scene.label.startswith("Level") and not harm.types:
        return None  # "2[W] damage and 3[W] damage" renumbers two things
    if (
        goes_on
        and said.shape == "unsaid"
        and last
        and last.replaces == scene.replacing
        and add_damage(scene, scene.spot, doer, e.AddedDamage(harm.amount, None, harm.types))
    ):
        return ()
    return e.Damage(doer, *harm)


@Verb("take", "{amount}", voice="fate", unsaid=True, doubt=1).does
def _takes_unnamed(scene: Scene, doer: Role, amount: Amount, said: Predicate) -> object:
    """Dice can only be damage, and stat blocks often leave the word out."""
    is_damage = is_rolled(amount) or (
        scene.replacing is None and said.tails and scene.last(e.Damage)
    )
    return _takes(scene, doer, Harm(amount), said) if is_damage and said.shape == "unsaid" else None


@Verb(
    "take",
    r"{amount} ({one:type} (,|or) {others:types} damage|damage of one of the following types :"
    r" {one:type} , {others:types}) [\( {its} choice \)]",
    voice="fate",
    unsaid=True,
    doubt=1,
).does
def _takes_either_type(doer: Role, amount: Amount, one: str, others: Types) -> e.Effect:
    return e.Choice(tuple((x, (e.Damage(doer, amount, (x,)),)) for x in (one, *others)))


def _deals(scene: Scene, harm: Harm, whom: Role | None = None) -> object:
    """After the hit's own damage, "if ..., you deal 8 damage" gives another figure for it."""
    is_asked = whom is None and scene.outline.conditions(scene.spot) and scene.within("hit", "miss")
    last = scene.last(e.Damage)
    if is_asked and last and scene.outline.home(last.spot) == scene.outline.home(scene.spot):
        other = e.AddedDamage(harm.amount, None, harm.types, instead=True)
        return () if add_damage(scene, scene.spot, scene.talk.target, other) else None
    return e.Damage(whom or scene.talk.target, *harm)


Verb("deal|do", "{harm:harm in all}", "(to|on) {whom:party}", "{each attack}").does(_deals)
Verb("deal", "{whom:party} {harm:harm in all}").does(_deals)
Verb("deal", "{harm} to {whom:party}", unsaid=True).does(_deals)

hurt = Verb("take", "[any] [further] [{types}] damage", "{span}", voice="fate")
hurt.happens(lambda doer, types=(): c.Trigger("damages", None, doer, details=types))
hurt.holds(lambda doer, span: c.Did("damages", None, doer, span))
Verb("be", "dealt [{types}] damage").happens(
    lambda doer, types=(): c.Trigger("damages", None, doer, details=types)
)
Verb("deal|do", "[{types}] damage", "(to|on) {whom:party}").happens(
    lambda doer, whom=None, types=(): c.Trigger("damages", doer, whom, details=types)
)

# Extra damage


@Verb(
    "take",
    "{harm:extra harm in all}",
    "from {that blow}",
    "{each attack}",
    "{scope:harming}",
    voice="fate",
    unsaid=True,
    doubt=-1,
).does
def _takes_extra(
    scene: Scene, doer: Role, said: Predicate, harm: Harm, scope: Scope | None = None
) -> object:
    more = s.Modifier(("extra damage",), harm.amount, words=harm.types)
    if scope is not None and scene.within("hit") and not scene.standing and said.shape == "unsaid":
        return None  # "plus 1d6 damage against a prone target" is a case of this hit
    if scope is not None:  # from each such attack that hits it
        when = c.Matches("opponent", c.Creatures(only=doer))
        changes = modifiers(Numbers(("extra damage",)), joined(scope, Scope(when)), more)
        is_plain = not (scope.once or scope.until or has(scope.when, c.Matches))
        states = tuple(x for x in changes or () if isinstance(x, s.State))
        return s.Radiate(c.Creatures(or_user=True), states) if states and is_plain else None
    if scene.standing and doer == "opponent":
        scene.give("user", more)
        return ()
    if add_damage(scene, scene.spot, doer, e.AddedDamage(harm.amount, None, harm.types)):
        return ()
    if scene.answers("hits") and doer != "user" and not scene.has_attacked:
        return e.Impose("attacker", (more,), FOR_THE_TRIGGER)
    return e.Damage(doer, *harm)


same_as("on whom", "{scope}")
phrase("on whom", "to {party}", doubt=2)(lambda scene, party: Scope(against(scene, party)))
phrase(
    "on whom",
    "(on|with|to) [{its}|the] next [{sort}] (attack|hit) [[that] {bearer} makes] [that hits]"
    " [{scope}] [<turn:this turn>]",
)(
    lambda sort=None, scope=ANY_TIME, turn="": joined(
        Scope(sort, True, Until(s.Duration("end of this turn")) if turn else None), scope
    )
)
phrase("on whom", "(when|while|if) (attacking|{bearer} (attacks|hits)) {party:group}", doubt=3)(
    lambda scene, party: Scope(against(scene, party)) if scene.standing else None
)
phrase("scope part", "[made] with {_:opening}", doubt=1)(
    lambda scene: Scope(c.HasAdvantage(scene.talk.its or "user", "opponent"))
)
filler(
    "landing",
    "(with|on|to) {that blow}|on (a|each|every|all) hit|if {bearer} hits|(on|with) (each|every)"
    " attack"
    "|on hit|if (the|this) attack hits|[on|to] any kind of attack|to [all] [the|{its}] damage"
    " [roll]"
    " [(of|for) {that blow}|[that] {bearer} deals]",
)


def dealing(harm: Harm, scope: Scope = ANY_TIME, more: Scope = ANY_TIME) -> object:
    change = s.Modifier((), words=harm.types)
    states = modifiers(Numbers(("extra damage",)), joined(scope, more), change) or ()
    return (
        tuple(replace(x, amount=harm.amount) if isinstance(x, s.Modifier) else x for x in states)
        or None
    )


@Verb(
    "deal|do|add|apply",
    "{harm:extra harm in all}",
    "{landing}",
    "{scope:on whom}",
    "{more:on whom}",
).does
def _deals_extra(
    scene: Scene, doer: Role, harm: Harm, scope: Scope = ANY_TIME, more: Scope = ANY_TIME
) -> object:
    """What is known only after the attacks, as that both hit, is dealt by itself."""
    asked = tuple(x.effect for x in scene.outline.conditions(scene.spot))
    is_after = doer == "user" and scene.has_attacked and has(asked, c.HasHit)
    to_the_target = (ANY_TIME, Scope(c.Matches("opponent", only(scene.talk.target))))
    if is_after and scope in to_the_target and more == ANY_TIME:
        extra = e.AddedDamage(harm.amount, None, harm.types)
        whom = scene.talk.target
        return () if add_damage(scene, scene.spot, whom, extra) else e.Damage(whom, *harm)
    return dealing(harm, scope, more)


phrase("dealt to", "{party}")(lambda scene, party: Scope(against(scene, party)))
Verb("deal", "{scope:dealt to} {harm:extra harm in all}", "{more:on whom}").does(_deals_extra)
Verb("gain|have", "{harm:extra harm in all} {scope:on whom}", doubt=1).does(_deals_extra)
Verb("add", "[a extra] [+] {amount} [{types}] [damage] {landing}", "{scope:on whom}").does(
    lambda amount, types=(), scope=ANY_TIME: dealing(Harm(amount, types), scope)
)
Verb(
    "deal|do",
    "{types} damage (as well as|in addition to) (any|its) (other|normal|usual) types [of damage]",
).does(lambda types: s.Modifier(("extra damage",), words=types))
Verb("deal|do", "(maximum|max) damage", "{scope:on whom}").does(
    lambda scope=ANY_TIME: modifiers(
        Numbers(("damage dice",)), scope, s.floor("damage dice", MAX_SIDES)
    )
)
Verb("deal|do", "{number} less damage").does(
    lambda number: s.Modifier(("damage",), Amount(-number))
)
Verb("deal|do", "full damage (to|against) insubstantial (creatures|targets)").means(
    s.ceiling("insubstantial")
)

# Less damage


def _half_of_the_hit(scene: Scene) -> e.Effects | None:
    """Ongoing damage is not halved, but lost."""
    outline = scene.outline
    hit = outline.at(Spot(outline.home(scene.spot).parent, "hit"))
    damage = [
        x.effect
        for x in hit
        if isinstance(x.effect, e.Damage) and x.effect.who == scene.talk.target
    ]
    if not damage and any(has(outline.effects(x), e.Damage, e.Manual) for x in hit):
        return None
    return tuple(replace(x, half=True) for x in damage)


def _is_of_the_trigger(scene: Scene) -> bool:
    is_own = any(x.actor and x.actor.only == "user" for x in scene.triggers)
    return scene.triggered and not (is_own or scene.standing)


means("half", "[only] half [[of] the] damage [only]", True)
phrase("sources", "from (any|all) [damage] sources|of any kind")(lambda: ANY_TIME)
phrase("sources", "from {_:blows}", doubt=3)(
    lambda scene: Scope(c.AllOf(())) if scene.triggered else None
)
phrase("sources", "{scope:harming}")(lambda scope: Scope(of_attacks(scope)))
same_as("but", "[,] except [those|any|one] [that deal] {types} damage")


@Verb(
    "take",
    "{_:half}",
    "{each attack}",
    "from {that blow}",
    "{scope:sources}",
    "{but}",
    voice="fate",
    unsaid=True,
).does
def _takes_half(
    scene: Scene, said: Predicate, scope: Scope | None = None, but: Types = ()
) -> object:
    is_timed = any(kind == "duration tail" for kind, _ in said.tails)
    if scope is None and scene.within("miss"):
        return _half_of_the_hit(scene)
    if scope is None and not (is_timed or scene.standing):
        return HALVED if _is_of_the_trigger(scene) else None
    rest = tuple(x for x in (*DAMAGE_TYPES, s.UNTYPED) if x not in but) if but else ()
    return s.Modifier(("damage taken",), op="half", when=scope and scope.when, words=rest)


@Verb("deal|do", "{_:half}", "to {_:one}", "{scope}").does
def _deals_half(scene: Scene, scope: Scope = ANY_TIME) -> object:
    blows = scene.talk.blows
    if scene.within("miss") and scope == ANY_TIME:
        return _half_of_the_hit(scene)
    if blows and blows.the == "triggering":
        return HALVED
    return modifiers(Numbers(("damage",)), scope, s.Modifier((), op="half"))


@Verb("take", "no damage", "from {that blow}", "{scope:sources}", voice="fate", unsaid=True).does
def _takes_none(scene: Scene, said: Predicate, scope: Scope | None = None) -> object:
    if scope is None and scene.within("hit", "miss") and said.shape == "unsaid":
        return ()
    if scope is None and _is_of_the_trigger(scene):
        return HARMLESS
    if scope is None and scene.within("hit", "miss") and not (said.tails or scene.standing):
        return None  # it is said of this attack's damage
    return s.immune_to("all damage", when=scope and scope.when)


Verb("deal|do", "no damage", "to {_:one}").does(
    lambda scene: HARMLESS if scene.talk.blows and scene.talk.blows.the == "triggering" else None
)
Verb("take", "{amount} less damage", "from {that blow}", voice="fate").does(
    lambda amount: lessened(amount)
)

# Ongoing damage

phrase(
    "ongoing",
    "[a] (ongoing {amount} [points of]|{amount} [points of] ongoing) [{types}] damage",
    "{amount} {types} ongoing damage|ongoing [{types}] damage [equal to|of] {amount}",
)(lambda amount, types=(): s.Ongoing(amount, types))
Verb("take|gain", "[from] {ongoing}", voice="fate", unsaid=True).does(lambda ongoing: ongoing)


@Verb("deal|do", "{ongoing}", "(to|on) {whom:party}").does
def _deals_ongoing(scene: Scene, ongoing: s.Ongoing, whom: Role | None = None) -> tuple[()]:
    scene.give(whom or scene.talk.target, ongoing)
    return ()


burns = Verb("take", "[any|the] ongoing [{types}] damage", voice="fate")
burns.holds(lambda doer, types=(): c.TakesOngoing(doer, types))
burns.bans(lambda scene, types=(): () if scene.within("miss") else None)
Verb(
    "take|gain",
    "no (ongoing [{_:types}] damage|extra damage|push|pull|slide|[extra|other|further|healing]"
    " effect"
    "|vulnerability|resistance|mark|temporary hp|(bonus|penalty) [to {_:numbers}])",
    voice="fate",
    unsaid=True,
).does(lambda scene: () if scene.within("miss") else None)

phrase("tail", "[,] (with no|without [the]) ongoing damage")(
    lambda scene, rest: rest() if scene.within("miss") else sure(None)
)

# Death

die = Verb("die", voice="fate")
die.does(lambda doer: e.Slay(doer))
die.holds(lambda doer: c.Has(doer, "at 0 hit points"))


@die.happens
def _dies(scene: Scene, doer: c.Creatures) -> object:
    if scene.talk.its == "user" and scene.names.of_a_hero:
        return None  # a dead hero takes no action
    return _death_of(scene, doer, None, sure(doer.only))


def _death_of(scene: Scene, whom: c.Creatures, by: c.Creatures | None, who: Role) -> Occasion:
    """A hero at 0 hit points is dying, and is not dead."""
    drops = c.Trigger("drops", by, replace(whom, tests=(*whom.tests, MORTAL)))
    is_own = by is None and scene.talk.its == "user"
    return Occasion((drops,) if is_own else (drops, c.Trigger("dies", by, whom)), who)


MORTAL = c.Not(c.Is("candidate", "hero"))


def _is_down(scene: Scene, whom: Role, said: Predicate) -> c.Test | None:
    is_the_cards = scene.has_attacked or scene.last(e.Damage) or said.shape == "perfect"
    return c.Has(whom, "at 0 hit points") if is_the_cards and not scene.standing else None


kill = Verb("kill|destroy|slay", "{whom:party}", "with {this blow}")
kill.does(lambda whom: e.Slay(whom))
kill.happens(
    lambda scene, doer, whom, said: (
        c.Trigger("drops", doer, whom)
        if scene.names.of_a_hero or said.inverted  # whoever it kills dies at 0 hit points
        else _death_of(scene, whom, doer, doer.only)
    )
)
kill.holds(lambda scene, doer, whom, said: _is_down(scene, whom, said))
drop = Verb(
    "reduce|drop|fall", "{whom:party}", "<down:to> {zero}", "with {this blow}", either_way=True
)
Verb("drop", "{whom:party}", doubt=2).holds(
    lambda scene, doer, whom, said: _is_down(scene, whom, said)
)
drop.does(lambda whom, down, automatically=True: e.Slay(whom, outright=False))
drop.happens(lambda doer, whom, down: c.Trigger("drops", doer, whom))
drop.holds(lambda scene, doer, whom, said, down: _is_down(scene, whom, said))
Verb("drop|fall", "below 1 hp", voice="fate").happens(lambda doer: c.Trigger("drops", None, doer))
