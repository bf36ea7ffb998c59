"""What a creature can gain or take: bonuses, penalties, combat advantage, cover and resistance."""

from dataclasses import replace
from typing import NamedTuple

from bloodied.cards.lexicon.nouns.attacks import CHARGE
from bloodied.cards.lexicon.nouns.numbers import is_rolled
from bloodied.cards.meaning.outline import Until
from bloodied.cards.meaning.parties import Blows, Party, any_one
from bloodied.cards.meaning.roles import all_of, has
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.standing import OPPOSED, fits
from bloodied.cards.meaning.stock import ANY_SKILL, FOR_THIS_USE, UNSAID
from bloodied.cards.syntax.phrases import filler, list_of, means, one_of, phrase, same_as
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import SPEED, Amount, for_each, minus
from bloodied.model.power import UNLIMITED, grant
from bloodied.model.words import (
    CHOSEN_TYPE,
    DAMAGE_TYPES,
    DEFENSES,
    FEET_PER_SQUARE,
    SKILLS,
    TRIGGERING_TYPE,
)

Words = tuple[str, ...]
Boons = tuple[s.State | Until, ...]  # with their duration, if that is printed among them
ANY_D20 = ("attack", "save", "check")


class Numbers(NamedTuple):
    """What a bonus is to: "its next melee attack roll"."""

    names: Words = ("attack",)
    when: c.Test | None = None
    once: bool = False
    the: bool = False  # "the attack roll": of the card's own attack, if it has one


class Scope(NamedTuple):
    """When a bonus counts: "against the next ranged attack"."""

    when: c.Test | None = None
    once: bool = False
    until: Until | None = None


ATTACK_ROLLS, ANY_TIME = Numbers(), Scope()

means("roll", "attack [roll]|hit", "attack")
means("roll", "damage [roll]", "damage")
means("roll", "save", "save")
means("roll", "[land|walking|movement] speed", "speed")
means("roll", "check", "check", doubt=1)
means("roll", "[melee] reach", "reach")
means("roll", "initiative [check|roll]", "initiative")
means("roll", "(skill|ability|skill (and|or) ability) check|skills", "check")
means("roll", "check (with|using) (that|the chosen) skill", ANY_SKILL)
means("roll", "d20 roll [of any kind]", ANY_D20)
means("roll", "non ac defense", DEFENSES[1:])
means(
    "roll",
    r"defenses [\( ac , fortitude , reflex [,] and will \)]|(targeted|attacked|relevant) defense"
    "|defense ([targeted by|that] the attack [targets]|[that (was|is)]"
    " (attacked|targeted))",
    DEFENSES,
)
same_as("roll", "{defense}", "{skill} [check]", "{based skills} check")
phrase("based skills", "{abilities} based [skill]")(
    lambda abilities: tuple(skill for skill, ability in SKILLS.items() if ability in abilities)
)
list_of("rolls", "roll", "(,|[,] and|[,] or|/) [to|on] [all|the|{its}]")


@phrase(
    "numbers",
    "[both] [any|every|each|[all [of]] [the|that|{its}]] [<once:next|first>] [{sort}] {rolls}"
    " [[that] {bearer} makes]",
    "{its} <once:next> {rolls} or {its} next {more:rolls}",
)
def _numbers(
    rolls: Words, once: str = "", sort: c.Test | None = None, more: Words = ()
) -> Numbers | None:
    if sort is not None and not set(rolls) <= {"attack", "damage"}:
        return None
    return Numbers(tuple(dict.fromkeys(rolls + more)), sort, bool(once))


phrase("numbers", "[all|{its}] {sort} {rolls} and [to|on] {again:sort} {more:rolls}")(
    lambda sort, rolls, again, more: _numbers(rolls, "", sort, more) if sort == again else None
)


@phrase("numbers", "(the|this) {rolls} [(of|for) (this|the) (attack|power)]", doubt=-1)
def _of_the_attack(rolls: Words) -> Numbers | None:
    return Numbers(rolls, the=True) if {*rolls} <= {"attack", "damage"} else None


means("numbers", "[all] death saves", Numbers(("save",), c.SavingAgainst(("death",))))
means("numbers", "(the|that|{its}) [triggering] (roll [/ throw]|result|check)", Numbers(ANY_D20))
phrase("numbers", "the triggering {rolls}")(lambda rolls: Numbers(rolls))


def against(scene: Scene, party: Party) -> c.Test | None:
    some = any_one(scene, party, scene.talk.its)
    is_anyone = some == c.Creatures() or some.only == "opponent"
    return None if is_anyone else c.Matches("opponent", some)


phrase("scope part", "[made] (against|vs|over|from) {party}")(
    lambda scene, party: Scope(against(scene, party))
)


@phrase("scope part", "[made] (against|vs|from) {blows}")
def against_blows(scene: Scene, blows: Blows) -> Scope | None:
    if blows.the or (blows.on and blows.on.who not in (None, scene.talk.its)):
        return None
    return Scope(
        all_of(*blows.tests, blows.by and against(scene, blows.by)), blows.once, blows.until
    )


phrase("scope part", "([made] with|using|for|on|when making) {attacks}")(
    lambda attacks: Scope(all_of(*attacks))
)
phrase("scope part", "(against|vs) [the] {banes}", doubt=1)(
    lambda banes: Scope(c.SavingAgainst(banes))
)
phrase(
    "scope part",
    "against (effects|attacks) (with|that have) the {banes} keyword",
    "to end {banes}",
    doubt=1,
)(lambda banes: Scope(c.SavingAgainst(banes)))
means("scope part", "when (charging|attacking at the end of a charge)", Scope(CHARGE), doubt=3)
phrase("scope part", "(against|vs) {words:sort words} effects", doubt=1)(
    lambda words: Scope(c.AttackIs(words))
)
phrase("scope part", "(with|on) (each|every) {sort} attack")(lambda sort: Scope(sort))
phrase("scope part", "during {whose:possessor} [own] turn", doubt=2)(
    lambda scene, whose: Scope(c.OwnTurn(whose)) if scene.standing and whose == "user" else None
)


@phrase(
    "scope part",
    "against attacks ([that] originate|originating|[made] from) <how:more than|at least> {length}"
    " away [from {oneself}]",
)
def _from_afar(how: str, length: int) -> Scope:
    return Scope(c.Not(c.Within("opponent", length - (how == "at least"), "candidate")))


phrase("scope part", "{aimed}")(lambda aimed: Scope(aimed))
phrase("scope part", "[made] {before}")(lambda before: Scope(until=before))
means("scope part", "against traps [and hazards]", Scope(c.Is("opponent", "trap")), doubt=-2)
means("scope part", "outside [of] your turn", Scope(c.Not(c.OwnTurn())))
means(
    "scope part",
    "against the (next|first) (creature|enemy|target) [that] {bearer} attacks",
    Scope(once=True),
)


@phrase("scope", "{first:scope part} [{more:scope}]")
def joined(first: Scope, more: Scope = ANY_TIME) -> Scope:
    tests = sorted(filter(None, (first.when, more.when)), key=lambda x: isinstance(x, c.Matches))
    return Scope(all_of(*tests), first.once or more.once, first.until or more.until)


def modifiers(numbers: Numbers, scope: Scope, template: s.Modifier) -> Boons | None:
    names = numbers.names
    one = replace(template, applies_to=names, when=all_of(numbers.when, scope.when))
    if not fits(scope.when, one.rolls) or (is_rolled(one.amount) and names != ("damage",)):
        return None
    parts: tuple[s.Modifier, ...] = (one,)
    if numbers.once or scope.once:  # the attack roll must not use up the damage's bonus
        apart = [(name,) for name in names] if "damage" in names else [names]
        parts = tuple(replace(one, applies_to=x, limit="once") for x in apart)
    return (*parts, scope.until) if scope.until else parts


one_of(
    "bonus type",
    "ancestry armor circumstance enhancement feat item power proficiency racial shield".split(),
)
phrase("bonus size", "{signed}")(lambda signed: Amount(signed))
phrase("bonus size", "{signed} feet")(
    lambda signed: None if signed % FEET_PER_SQUARE else Amount(signed // FEET_PER_SQUARE)
)
same_as("bonus size", "+ {dice}", "{dice} {_:bonus next}")
same_as("for each", "(for (each|every)|per) {counted}")
phrase(
    "maximum",
    r"[,|\(] [[up] to a] (maximum|max) [[{_:bonus type}] (bonus|penalty)] [of] [+|-] {number} [\)]",
)(lambda number: number or None)
filler("bonus next", "[{_:bonus type}] bonus")


@phrase(
    "boon",
    "[a] [extra] {size:bonus size} [{kind:bonus type}] [bonus|penalty] (to|on) {numbers} [{scope}]"
    " [{each:for each} [{most:maximum}]]",
    "[a] {size:bonus size} [{kind:bonus type}] ({names:rolls} [bonus|penalty]|bonus|penalty)"
    " [{scope}]",
    "a (bonus|penalty) of {size:bonus size} [{kind:bonus type}] (to|on) {numbers} [{scope}]",
    "a [{kind:bonus type}] <sign:bonus|penalty> equal to {size:amount} [(to|on) {numbers}]"
    " [{scope}]",
    "a [{kind:bonus type}] <sign:bonus|penalty> (to|on) {numbers} [{scope}] [{until}] equal to"
    " {size:amount} [{late:scope}]",
    "{size:statistic} as a [{kind:bonus type}] bonus (to|on) {numbers} [{scope}]",
    "a {size:bonus size} [{kind:bonus type}] (bonus|penalty) to (hit|attack) {whom:party}",
)
def bonus(
    scene: Scene,
    size: Amount,
    numbers: Numbers | None = None,
    names: Words = (),
    kind: str = "",
    sign: str = "",
    scope: Scope = ANY_TIME,
    late: Scope = ANY_TIME,
    until: Until | None = None,
    each: Party | None = None,
    whom: Party | None = None,
    most: int = 0,
) -> Boons | None:
    """A bonus to nothing that is named is to the attack that is being spoken of."""
    if not (numbers or names or whom or scene.talk.blows) or (
        sign == "penalty" and is_rolled(size)
    ):
        return None
    numbers = numbers or Numbers(names or ("attack",), whom and against(scene, whom))
    size = for_each(size, any_one(scene, each), most) if each else size
    change = s.Modifier((), minus(size) if sign == "penalty" else size, type=kind)
    is_own = numbers.the and scene.attacks and scene.talk.its in (None, "user")
    if is_own and not (until or scene.triggered or scene.standing or scene.last(e.UsePower)):
        until = None if scene.watch_at(scene.spot) else Until(FOR_THIS_USE)
    return modifiers(numbers, joined(joined(scope, late), Scope(until=until)), change)


@phrase("boon", "a [{kind:bonus type}] <sign:bonus|penalty> (to|on) {numbers} [{scope}]", doubt=2)
def _bonus_to_come(
    scene: Scene, sign: str, numbers: Numbers, kind: str = "", scope: Scope = ANY_TIME
) -> Boons | None:
    """A later sentence must say how much: "The bonus equals ..."."""
    return bonus(scene, UNSAID, numbers, kind=kind, sign=sign, scope=scope)


means("boon", "darkvision", (s.Token("darkvision"),))
means("boon", "regeneration", (s.Regeneration(UNSAID),), doubt=2)
means("luck", "advantage", "higher")
means("luck", "disadvantage", "lower")
one_of("opening", ("combat advantage", "edge"))


@phrase("boon", "{op:luck} [(on|to|for) {numbers}] [{scope}]")
def luck(op: s.Op, numbers: Numbers = ATTACK_ROLLS, scope: Scope = ANY_TIME) -> Boons | None:
    is_a_d20 = set(numbers.names) <= {*ANY_D20, *SKILLS}
    return modifiers(numbers, scope, s.Modifier((), op=op)) if is_a_d20 else None


@phrase("boon", "{opening} [(on|for|with) {numbers}] [{scope}]")
def _opening(
    opening: str, numbers: Numbers = ATTACK_ROLLS, scope: Scope = ANY_TIME
) -> Boons | None:
    if numbers.names != ("attack",):
        return None
    return modifiers(numbers._replace(names=(opening,)), scope, s.floor(opening))


means("shelter", "[partial] concealment", ("concealment", 1, "concealed"))
means("shelter", "(total|full) concealment", ("concealment", 2, "totally concealed"))
means("shelter", "invisibility", ("concealment", 2, "invisible"))
means("shelter", "[partial|half] cover", ("cover", 1, "in cover"))
means("shelter", "(superior|three quarters) cover", ("cover", 2, "in superior cover"))
_FROM_AFAR = c.Matches("opponent", c.Creatures(tests=(c.Not(c.Within("candidate", 1)),)))


@phrase("boon", "{shelter} [{scope}]")
def _sheltered(shelter: tuple[str, int, str], scope: Scope | None = None) -> Boons | None:
    value, degree, condition = shelter
    if scope is None:
        return (s.Condition(condition),)
    if scope.when == _FROM_AFAR:  # that is from whoever has it, and not from the user
        scope = Scope(c.Not(c.Within("opponent", 1, "candidate")))
    return modifiers(Numbers((f"incoming {value}",)), scope, s.floor(value, degree))


phrase(
    "boon",
    "[the] <name:phasing|threatening reach|insubstantial> [quality]|the {name:condition} condition",
    "resist [:] <name:insubstantial>",
)(lambda name: (s.Condition(name),))
means(
    "boon",
    r"a fly speed equal to {its} [walking|land] speed [\( hover \)]",
    (s.Condition("flying"),),
)
phrase("boon", "truesight {length}")(lambda length: (s.floor("truesight", length),))
phrase(
    "boon", "regeneration [equal to] {amount:fixed amount}", "{amount:fixed amount} regeneration"
)(lambda amount: (s.Regeneration(amount),))
phrase("boon", "a [land|walking] speed of {length}", "speed {length}")(
    lambda length: (s.Modifier(("speed",), Amount(length), "set"),)
)


@phrase(
    "boon", r"(a (fly|flight|flying) speed [of]|[a speed of] fly [speed]) {length} [\( hover \)]"
)
def _flight(scene: Scene, length: int) -> Boons:
    """In an action that an effect gives, the "user" is whoever made that effect."""
    flies = e.Move("user" if scene.talk.its in (None, "user") else "bearer", "fly", SPEED)
    return s.Modifier(("fly speed",), Amount(length)), grant("move", (flies,))


@phrase("boon", "a <mode:climb|swim> speed ([of] {length}|equal to {its} [land] speed)")
def _other_speed(mode: str, length: int | None = None) -> Boons | None:
    return None if length == 0 else (s.Modifier((f"{mode} speed",), Amount(length or 0)),)


# Resistance, vulnerability and immunity

means("guard", "resist|resistance|resistant", "resistance")
means("guard", "vulnerable|vulnerability", "vulnerability")
same_as("guarded", "[to|against] {types} [damage]")
means("guarded", "[to|against] (all [damage [types]|types of damage]|damage)", ())
phrase("guarded", "[to|against] all [damage] [,] (except|but|other than) {types} [damage]")(
    lambda types: tuple(x for x in (*DAMAGE_TYPES, s.UNTYPED) if x not in types)
)
means(
    "guarded",
    "(to|against) ((the triggering|that) (damage type|type [of damage])"
    "|[all] damage of (the triggering|that) type)",
    (TRIGGERING_TYPE,),
)
means(
    "guarded", "(to|against) (a|one) (damage type|type of damage) of {its} choice", (CHOSEN_TYPE,)
)
phrase("harming", "[to|against|from] [[all] damage from] {blows}")(against_blows)
phrase("harming", "(to|against) [all] {sort:keyword} damage")(
    lambda sort: Scope(c.AttackIs((sort,)))
)
phrase("harming", "(to|against|from) [all] effects {aimed}")(lambda aimed: Scope(aimed))


@phrase(
    "guard state",
    "{guard} [:] [+] {amount:fixed amount} [{types:guarded}] [{scope:harming}]",
    "{amount:fixed amount} {guard} {types:guarded}",
    "{types} {guard} [equal to] {amount:fixed amount}",
    "{guard} equal to {amount:fixed amount} [{types:guarded}] [{scope:harming}]",
    "{guard} [:] ({types:guarded} [equal to]|{scope:harming}) {amount:fixed amount}",
)
def _guard(
    guard: str, amount: Amount, types: Words = (), scope: Scope | None = None
) -> Boons | None:
    if scope and (scope.once or scope.until):
        return None
    return (
        s.Modifier((guard,), amount, "at least", when=scope and of_attacks(scope), words=types),
    )


phrase("more guarded", "{amount:fixed amount} {types:guarded}")(
    lambda amount, types: ((amount, types),)
)
list_of("more guards", "more guarded", "(,|[,] and)")


@phrase(
    "guard state",
    "{guard} [:] {amount:fixed amount} {types:guarded} (,|[,] and) {more:more guards}",
)
def _guards(
    guard: str, amount: Amount, types: Words, more: tuple[tuple[Amount, Words], ...]
) -> Boons:
    """ "Resist 5 fire and 10 cold"."""
    return tuple(s.Modifier((guard,), x, "at least", words=y) for x, y in ((amount, types), *more))


def of_attacks(scope: Scope) -> c.Test | None:
    """Damage can come from other things, so "from attacks" must be said."""
    return (
        scope.when if has(scope.when, c.AttackIs) else all_of(c.AttackIs(("attack",)), scope.when)
    )


same_as("boon", "{guard state}")
phrase("boon", "{guard} ({types:guarded})", doubt=2)(
    lambda guard, types: _guard(guard, UNSAID, types)
)
phrase(
    "boon", r"resist [:] ([takes] half damage {scope:harming}|{scope:harming} \( half damage \))"
)(lambda scope: (s.Modifier(("damage taken",), op="half", when=of_attacks(scope)),))
same_as("menace", "[being|the] [knocked] {condition} [condition]", "{type} [damage]")
same_as(
    "menace", "{keyword} [effect]", "{affliction} [effect]", "<word:forced movement|all damage>"
)
means("menace", "[being] pushed|push [effect]", "push")
means("menace", "[being] pulled|pull [effect]", "pull")
means("menace", "[being] slid|slide [effect]", "slide")
phrase("menace", "{name:word} <ill:fever|frenzy|phage|plague|pox|rage|rot|sickness>")(
    lambda name, ill: f"{name} {ill}"
)
list_of("menaces", "menace", "(,|/|[,] and|[,] or)")
phrase("immunity", "(immunity|immune) [to|:] [any|all] {menaces} [{scope}]")(
    lambda menaces, scope=ANY_TIME: (s.immune_to(*menaces, when=scope.when),)
)
same_as("boon", "{immunity}")


@phrase(
    "boon",
    "a {size:bonus size} [{kind:bonus type}] (bonus|penalty) to {numbers} and (to|on) saves"
    " {scope}",
    doubt=-1,
)
def _and_to_saves(
    scene: Scene, size: Amount, numbers: Numbers, scope: Scope, kind: str = ""
) -> Boons | None:
    """With "to" said again, what the saves are against is said of them alone."""
    saves = bonus(scene, size, Numbers(("save",)), kind=kind, scope=scope)
    others = bonus(scene, size, numbers, kind=kind)
    return others + saves if others and saves and has(scope.when, c.SavingAgainst) else None


@phrase("boons", "[both] {boon} [(,|[,] and) {others:boons}]")
def _boons(boon: Boons, others: Boons = ()) -> Boons:
    """In "+2 to attack rolls and +4 to damage rolls against the target", both are against it."""
    last = (others or boon)[-1]
    if not (isinstance(last, s.Modifier) and last.op == "add" and isinstance(last.when, c.Matches)):
        return boon + others
    shared = (
        replace(x, when=last.when)
        if isinstance(x, s.Modifier)
        and (x.op, x.when) == ("add", None)
        and OPPOSED.issuperset(x.applies_to)
        else x
        for x in boon
    )
    return (*shared, *others)


# What an attack can ignore

means(
    "ignorable",
    r"cover [(and|or|,) superior cover|\( including superior cover \)]",
    s.ceiling("cover"),
)
means("ignorable", "concealment [(and|or|,) (total|full) concealment]", s.ceiling("concealment"))
means("ignorable", "[the] insubstantial [quality]|insubstantiality", s.ceiling("insubstantial"))
phrase(
    "ignorable",
    "[[the first|up to] {number} points of] [any of] [the target 's] [energy|damage] resistance",
)(lambda number=UNLIMITED: s.floor("piercing", number))
means("ignorable", "partial cover", s.ceiling("partial cover"))
means("ignorable", "partial concealment", s.ceiling("partial concealment"))
list_of("ignorable list", "ignorable")
same_as(
    "ignored",
    "[[any|the|all] [attack] penalty [to attack [roll]] (for|from)] [all|any] [the target 's]"
    " {ignorable list}"
    " [penalty]",
)
means("greater", "superior cover", "cover")
means("greater", "total concealment", "concealment")
list_of("greaters", "greater")


@phrase("ignorables", r"{ignored} [[,|\(] but not [from] {greaters} [\)]]")
def _ignorables(ignored: tuple[s.Modifier, ...], greaters: Words = ()) -> tuple[s.Modifier, ...]:
    return tuple(
        s.ceiling(f"partial {x.applies_to[0]}") if x.applies_to[0] in greaters else x
        for x in ignored
    )
