"""If what: the tests that a card can make of a creature, an attack or the fight."""

from dataclasses import replace

from bloodied.cards.grammar.drafts import (
    IT,
    OTHER,
    SUBJECT,
    Already,
    Claim,
    InRange,
    Party,
    recast,
)
from bloodied.cards.grammar.matcher import (
    Matcher,
    Readings,
    list_of,
    means,
    one_of,
    phrase,
    same_as,
    scanner,
)
from bloodied.model import criteria as c
from bloodied.model.criteria import Creatures, Test
from bloodied.model.words import DAMAGE_TYPES, SIZES, WEAPON_GROUPS, Role, Size, standard_words

CONDITION_WORDS = """blinded dazed deafened dominated dying grabbed helpless hidden immobilized
insubstantial invisible marked petrified prone rattled restrained slowed stunned surprised swallowed
unconscious weakened""".split()
_TAGS = """aberrant angel animate aquatic beast construct demon devil dragon elemental fey giant
humanoid immortal minion mount natural ooze plant reptile shadow shapechanger spider swarm undead
vehicle""".split()
_KEYWORDS = """arcane charm divine fear gaze illusion implement martial primal psionic sleep
weapon""".split()

one_of("condition", CONDITION_WORDS)
means("condition", "blind", "blinded")
means("condition", "asleep", "unconscious")
one_of("tag", _TAGS)
one_of("size word", SIZES)
one_of("token", ("quarry", "prey", "curse", "oath of enmity", "dark claim", "focus"))
same_as("token", "(hunter|warlock) 's <quarry|curse>")
one_of("counter", ("momentum", "power point", "action point", "ki", "rage", "fury", "psi focus"))
one_of("keyword", _KEYWORDS)


def all_of(*tests: Test | None) -> Test | None:
    parts = tuple(test for test in tests if test is not None)
    return c.AllOf(parts) if len(parts) > 1 else next(iter(parts), None)


def any_of(*tests: Test) -> Test:
    parts = [
        part for test in tests for part in (test.tests if isinstance(test, c.AnyOf) else [test])
    ]
    return c.AnyOf(tuple(parts)) if len(parts) > 1 else parts[0]


def _user_if_it(role: Role) -> Role:
    """In "an enemy adjacent to it", the creature that is left for "it" to be is the user."""
    return "user" if role == IT else role


# Attributes stand before a noun or after "is".

phrase("attribute", "{condition}")(lambda name: c.Has(SUBJECT, name))
phrase("attribute", "{tag}")(lambda tag: c.Is(SUBJECT, tag))
phrase("attribute", "non {tag}")(lambda tag: c.Not(c.Is(SUBJECT, tag)))
means(
    "status",
    "bloodied \\( either by this attack [,] or already [bloodied] \\)",
    c.Has(SUBJECT, "bloodied"),
)
means("attribute", "bloodied", c.Has(SUBJECT, "bloodied"))
means("attribute", "(non|un) bloodied|unbloodied|nonbloodied", c.Not(c.Has(SUBJECT, "bloodied")))
means("attribute", "cursed", c.Has(SUBJECT, "curse"))
means("attribute", "living", c.Not(any_of(c.Is(SUBJECT, "undead"), c.Is(SUBJECT, "construct"))))
same_as("attribute", "{size}")


@phrase("attributes", "{attribute} [(,|[,] or) [otherwise] {attributes}]")
def _attributes(first: Test, rest: Test | None) -> Test:
    return any_of(first, rest) if rest else first


@phrase("size", "{size word} [size|sized] or <smaller|larger> [size]")
def _size(size: Size, way: str) -> Test | None:
    if way == "smaller":
        return c.SizeAtMost(SUBJECT, size)
    place = SIZES.index(size)
    return c.Not(c.SizeAtMost(SUBJECT, SIZES[place - 1])) if place else None


@phrase("size", "(no more than|at most) {number} size [category|categories] larger than (you|it)")
def _not_much_larger(larger: int) -> Test:
    return c.SizeAtMost(SUBJECT, larger)


means("size", "smaller than (you|it|{user})", c.SizeAtMost(SUBJECT, -1))
means("size", "{whose} size or smaller", c.SizeAtMost(SUBJECT, 0))


# Positions and participles stand after a noun or after "is".


@phrase(
    "position", "within [burst] {length} [(of|from) {role}]", "in a burst {length} around {role}"
)
def _within(squares: int, of: Role | None) -> Test:
    return c.Within(SUBJECT, squares, _user_if_it(of or "user"))


@phrase("position", "(adjacent|next) to {role}")
def _adjacent(to: Role) -> Test:
    return _within(1, to)


@phrase("position", "at least {length} away")
def _at_least(squares: int) -> Test:
    return c.Not(c.Within(SUBJECT, squares - 1))


@phrase("position", "{number} (or|to) {length} away")
def _between(least: int, most: int) -> Test:
    return c.AllOf((_at_least(least), c.Within(SUBJECT, most)))


means("area", "[the|this|its|your|that|{user} 's] (aura|zone|wall|cloud)", True)
means("position", "(in|within|inside) {area}", c.Inside(SUBJECT))
means("extent", "[the|this] (burst|blast|[weapon] range|area [of effect]|affected area)", True)
means("position", "(in|within|inside) {extent}", InRange(SUBJECT))
means("position", "(out of|outside) {extent}", c.Not(InRange(SUBJECT)))
means("position", "(in|within) [{whose}] [melee] reach [of (you|{user})]", c.InReach(SUBJECT))
means("position", "(in|within) [{whose}] sight", c.Sees("user", SUBJECT))


@phrase("participle", "<marked|grabbed|swallowed|dominated|cursed> by ({role}|your sigil)")
def _by(condition: str, holder: Role | None) -> Test:
    return c.Has(SUBJECT, condition.replace("cursed", "curse"), _user_if_it(holder or "user"))


@phrase("participle", "(taking|suffering [from]) ongoing [{types}] damage")
def _taking_ongoing(types: tuple[str, ...] | None) -> Test:
    return c.Suffers(SUBJECT, types or ())


@phrase("participle", "granting [{role}] combat advantage [to {role}]")
def _granting(one: Role | None, other: Role | None) -> Test:
    return c.HasAdvantage(_user_if_it(one or other or "user"), SUBJECT)


@phrase("participle", "(under|affected by) (your|{user} 's) {token}")
def _under(user: object, token: str) -> Test:
    return c.Has(SUBJECT, token, "user")


means("participle", "flanked [by you]", c.HasAdvantage("user", SUBJECT, flanking=True))

# Statuses stand after "is".

same_as("status", "{attributes}", "{position}", "{participle}", "a {attributes} [creature]")
phrase("status", "(your|{user} 's) {token}")(_under)
phrase("status", "grabbing {role}")(lambda held: c.Has(held, "grabbed", SUBJECT))
phrase("status", "(wielding|holding|using) {weapons}")(lambda groups: c.Wields(SUBJECT, groups))
phrase("weapon", f"[a] <{'|'.join(WEAPON_GROUPS)}>")(lambda group: (group,))
means("weapon", "a unarmed (strike|attack)", ("unarmed",))
list_of("weapons", "weapon", "(,|[,] or)")


@phrase("status", "(adjacent to|within {length} of) {enough}")
def near_some(squares: int | None, creatures: Creatures) -> Test:
    near = c.Within("candidate", squares or 1, SUBJECT)
    return c.Exists(
        replace(creatures, tests=(*creatures.tests, near), count=0), creatures.count or 1
    )


@phrase("status", "grabbing {enough}")
def _grabbing_some(creatures: Creatures) -> Test:
    held = c.Has("candidate", "grabbed", SUBJECT)
    return c.Exists(
        replace(creatures, tests=(*creatures.tests, held), count=0), creatures.count or 1
    )


# Facts are what is said of a subject.

same_as("fact", "be [still] {status}", "end up {position}", "{possession}")
phrase("fact", "be (not|no longer) {status}", "do not {possession}")(c.Not)
phrase("fact", "[be] already {status}")(Already)
phrase("fact", "can see {role}")(lambda seen: c.Sees(SUBJECT, seen))
phrase("fact", "cannot see {role}")(lambda seen: c.Not(c.Sees(SUBJECT, seen)))
means("fact", "(do not move|have not moved) this turn", c.Not(c.HasMoved(SUBJECT)))
means("fact", "(moved|have moved) this turn", c.HasMoved(SUBJECT))
means("fact", "have no surge [left|remaining]", c.Not(c.Counted(SUBJECT, "healing surge")))
means("possession", "have (a hand free|a free hand|one hand free)", c.HandFree(SUBJECT))
phrase("possession", "grant [{role}] combat advantage [to {role}]")(_granting)
phrase("possession", "wield {weapons}")(lambda groups: c.Wields(SUBJECT, groups))


@phrase("possession", "have [a|[at least] {number}] {counter}")
def _has_counter(least: int | None, name: str) -> Test:
    return c.Counted(SUBJECT, name, 1 if least is None else least)


@phrase("possession", "have combat advantage [(against|over) {role}]")
def _has_advantage(against: Role | None) -> Test:
    return c.HasAdvantage(SUBJECT, OTHER if against in (None, IT) else against)


@phrase("claim", "{one} {fact}")
def _claim(party: Party, fact: Test) -> Claim:
    assert party.who
    return Claim(recast(fact, {SUBJECT: party.who}), party)


@phrase("claim", "{status}")
def _bare_claim(status: Test) -> Claim:
    """ "While bloodied, ..." is about whoever the sentence goes on to speak of."""
    return Claim(status)


@phrase("claim", "there be {enough}", "{enough} be {position}")
def _exists(creatures: Creatures, position: Test | None = None) -> Claim:
    position = recast(position, {IT: "user"})
    tests = creatures.tests + recast((position,) if position else (), {SUBJECT: "candidate"})
    return Claim(c.Exists(replace(creatures, tests=tests, count=0), creatures.count or 1))


means(
    "the attack", "(the|this|that|your) [{power name}|secondary|{basic}] attack|the {basic}", True
)
means("obstacle", "a (obstruction|obstacle|wall|immovable object [, such as a wall])", True)
means("claim", "({the attack}|you|it|{user}) hit [the target]", Claim(c.Scored()))
means("claim", "({the attack}|you) miss", Claim(c.Not(c.Scored())))
means("claim", "(either|at least one) attack hit", Claim(c.Scored()))
means("claim", "neither attack hit|both attack miss", Claim(c.Not(c.Scored())))
means("both hit", "both [of the] [{power name}] attack (hit|strike)", True)
means(
    "claim",
    "{both hit} [the same (target|creature)|the target|a single target]",
    Claim(c.Scored(2)),
)
means(
    "claim",
    "(you|{user}) hit ([the same] target|the target) (twice|with both attack)",
    Claim(c.Scored(2)),
)
means("claim", "(you|{user}) score a critical hit", Claim(c.AttackIs(("critical",))))
means("claim", "it be {whose} turn", Claim(c.OwnTurn()))
means("claim", "[(you|it|{user}) be] charging", Claim(c.AttackIs(("charge",))))
means("claim", "(you|it|{user}) charge", Claim(c.AttackIs(("charge",))))
means("zero", "0 (hp [or (below|fewer|less|lower)]|or (fewer|less) hp)", True)


@phrase("claim", "({the attack}|{this power}) (reduce|drop) (a target|the target|it) to {zero}")
def _dropped(*_: object) -> Claim:
    return Claim(c.Has("target", "at 0 hit points"), Party("target"))


@phrase("claim", "{one} cannot be (pushed|pulled|slid) [{length}] [(because of|due to) {obstacle}]")
def _cannot_be_moved(party: Party, squares: int | None, obstacle: object) -> Claim:
    return Claim(c.Obstructed(wholly=squares is None), party)


@phrase("claim", "{one} (hit|be pushed (against|into)) {obstacle}")
def _hits_obstacle(party: Party, obstacle: object) -> Claim:
    return Claim(c.Obstructed(), party)


@phrase("test", "{claim} [<and|or> {claim}]")
def _test(first: Claim, joint: str | None, second: Claim | None) -> Claim | None:
    if second is None:
        return first
    if second.about is None and first.about is not None:  # "it is prone or grabbed by you"
        if isinstance(second.test, c.Has | c.AnyOf) and getattr(second.test, "by", None) is None:
            return None  # `attributes` reads that
        assert first.about.who
        second = recast(second, {SUBJECT: first.about.who})
    tests = (first.test, second.test)
    return Claim(c.AllOf(tests) if joint == "and" else any_of(*tests), first.about)


# Kinds of attack.

same_as("quality", "<melee|ranged|close|area|basic|opportunity|charge>", "{keyword}")
one_of("quality", DAMAGE_TYPES)
phrase("a quality", "{quality}")(lambda quality: (quality,))
list_of("qualities", "a quality", "(,|[,] and|[,] or) [a]")


@phrase("sort", "{qualities} [{sort}]")
def _sort(qualities: tuple[str, ...], rest: Test | None) -> Test | None:
    return all_of(c.AttackIs(qualities), rest)


@phrase("aimed", "that (do not|fail to) (include|target) {role} [as a target|among its target]")
def _leaving_out(who: Role) -> Test:
    return c.Not(c.Includes(_user_if_it(who)))


phrase("aimed", "that (include|target) {role} [as a target]")(
    lambda who: c.Includes(_user_if_it(who))
)
phrase("aimed", "that (do|deal) {types} damage")(c.AttackIs)
phrase("aimed", "that (target|be against) {defense}")(lambda defense: c.AttackIs((defense,)))
phrase("aimed", "with the {quality} (tag|keyword)")(lambda quality: c.AttackIs((quality,)))


@phrase("attacks", "[a|any|all] [{sort}] (attack [roll|power]|power) [{aimed}]")
def _attacks(sort: Test | None, aimed: Test | None) -> tuple[Test, ...]:
    """The tests that tell such attacks from others."""
    return tuple(test for test in (sort, aimed) if test is not None)


means("attacks", "a ranged weapon", (c.AllOf((c.AttackIs(("ranged",)), c.AttackIs(("weapon",)))),))
means("attacks", "a weapon", (c.AttackIs(("weapon",)),))
means("attacks", "any kind of attack", ())
means("attacks", "a charge", (c.AttackIs(("charge",)),))


# More that is said of a creature


@scanner("lacking")
def _lacking(matcher: Matcher, place: int) -> Readings:
    """As in "nondeafened" and "nonminion"."""
    word = matcher.words[place]
    rest = word.removeprefix("non")
    if rest == word or rest not in (*CONDITION_WORDS, *_TAGS):
        return []
    return [(c.Not(c.Is(SUBJECT, rest) if rest in _TAGS else c.Has(SUBJECT, rest)), place + 1)]


same_as("attribute", "{lacking}")
phrase("attribute", "non {condition}")(lambda name: c.Not(c.Has(SUBJECT, name)))
means("attribute", "sleeping", c.Has(SUBJECT, "unconscious"))
means(
    "size",
    "your size , smaller than you , or one size [category] larger",
    c.SizeAtMost(SUBJECT, 1),
)
phrase("participle", "flanking {role}")(
    lambda foe: c.HasAdvantage(SUBJECT, _user_if_it(foe), flanking=True)
)
phrase("qualifier", "not {participle}")(c.Not)
phrase("participle", "under {thing}")(
    lambda name: _under(None, name) if name not in _OWNERS else None
)
_OWNERS = ("the", "a", "your", "its")
phrase("participle", "suffering from {conditions}")(
    lambda names: any_of(*(c.Has(SUBJECT, name) for name in names))
)
means("an ally of it", "(a|any) ally|(one|any) of {whose} allies", True)


@phrase("participle", "<marked|grabbed> by [<you|it|itself> or] {an ally of it}")
def _by_its_side(condition: str, itself: str | None, ally: object) -> Test:
    return c.Has(SUBJECT, condition, "user", "its allies too" if itself else "its allies only")


means("weapon", "two [melee] (weapon|weapons)", ("two melee weapons",))
phrase("weapon", "a <melee|ranged|two handed> weapon")(lambda grip: (f"{grip} weapon",))
means("possession", "have at least 1 hp", c.Not(c.Has(SUBJECT, "at 0 hit points")))
phrase("possession", "have {enough} adjacent to it")(lambda some: near_some(1, some))
means(
    "possession",
    "have combat advantage against a (target|creature|enemy)",
    c.HasAdvantage(SUBJECT, "target"),
)
_HELD = Creatures(tests=(c.Has("candidate", "grabbed", SUBJECT),))
means("possession", "have a (creature|target) grabbed", c.Exists(_HELD))
means("fact", "have no (creature|creatures) grabbed", c.Not(c.Exists(_HELD)))
phrase("fact", "have fewer than {number} creatures grabbed")(
    lambda most: c.Not(c.Exists(_HELD, most))
)

phrase("bane", "{condition} [effect|condition]")(lambda name: (name,))
phrase("bane", "({keyword}|<disease>) [effect]")(lambda word, other: (word or other,))
same_as("bane", "[ongoing] {type} [damage|effect]")
means("bane", "ongoing damage", ("ongoing",))
list_of("banes", "bane")


phrase("position", "in [a] [close] burst {length} [of {role}]")(_within)
phrase("position", "(in|within) sight of {role}")(lambda who: c.Sees(_user_if_it(who), SUBJECT))
means("position", "in (adjacent (square|space)|a adjacent (square|space))", c.Within(SUBJECT, 1))
means("status", "in bright light", c.InBrightLight(SUBJECT))
means("quality", "at will", "at-will")
means("quality", "daily", "day")
one_of("quality", ("encounter", "burst", "blast", "wall"))
means("attacks", "a area effect", (c.AttackIs(("close", "area")),))
phrase("attacks", "[its|your] {power name} [attack|power]")(
    lambda name: (c.AttackIs((standard_words(name),)),)
)
phrase("claim", "[the] attack (was|be) [<not>] [made] with a weapon")(
    lambda no: Claim(c.Not(c.AttackIs(("weapon",))) if no else c.AttackIs(("weapon",)))
)
means(
    "claim",
    "{the attack} do not (drop|reduce) the target [to {zero}]",
    Claim(c.Not(c.Has("target", "at 0 hit points")), Party("target")),
)
means(
    "claim",
    "(it|the target) (die|drop to {zero})",
    Claim(c.Has("target", "at 0 hit points"), Party("target")),
)


@scanner("item")
def _item(matcher: Matcher, place: int) -> Readings:
    """The rest of the entry, if it is one or two plain words."""
    words = matcher.words[place:-1]
    is_plain = all(word.isalpha() and word not in _NOT_ITEMS for word in words)
    return [((" ".join(words),), place + len(words))] if is_plain and 0 < len(words) < 3 else []


_NOT_ITEMS = {*WEAPON_GROUPS, "weapon", "weapons", "implement", "focus", "strike", "attack", "or"}
same_as("weapon", "a {item}")
means("weapon", "chain", ("flail",))


same_as("travel", "(moved|have moved) at least {length} [this turn|(on|during) (its|your) turn]")
same_as(
    "travel",
    "(moved|have moved) at least {length} [away] from {starting point}",
)
means(
    "starting point",
    "where (it|you) started (its|your) turn|(its|your) starting (point|square|position)",
    True,
)
phrase("fact", "{travel}")(lambda squares: c.HasMoved(SUBJECT, squares))
phrase("fact", "[have] <marked|grabbed> {role}")(lambda name, whom: c.Has(whom, name, SUBJECT))
means(
    "status", "flanking a (enemy|target|creature)", c.HasAdvantage(SUBJECT, "target", flanking=True)
)
