"""What a creature is: its conditions, kind and size, and what it holds."""

from bloodied.cards.meaning.roles import Quality, any_of
from bloodied.cards.meaning.stock import HIT, MISSED
from bloodied.cards.syntax.matcher import OWN_WORD, Matcher
from bloodied.cards.syntax.phrases import Readings, list_of, means, one_of, phrase, same_as, scanner
from bloodied.model import criteria as c
from bloodied.model.amounts import at_least
from bloodied.model.words import SIZES, WEAPON_GROUPS, WEAPON_PROPERTIES, Role, Size, folded

CONDITION_WORDS = """blinded dazed deafened dominated dying grabbed helpless hidden immobilized
insubstantial invisible marked petrified prone rattled restrained slowed stunned surprised swallowed
unconscious weakened""".split()
_TAGS = """aberrant angel animate aquatic beast construct demon devil dragon elemental
elite fey giant humanoid immortal minion mount natural ooze plant reptile shadow
shapechanger solo spider swarm undead vehicle""".split()
_KEYWORDS = """arcane charm disease divine fear gaze illusion implement martial primal psionic sleep
invigorating rattling weapon""".split()
_NOT_ITEMS = {*WEAPON_GROUPS, "weapon", "implement", "focus", "strike", "attack", "or"}

one_of("condition", CONDITION_WORDS)
means("condition", "blind", "blinded")
means("condition", "asleep|sleeping", "unconscious")
list_of("conditions", "condition")
same_as("conditions", "(any|one) [one] [of] [the] following condition : {conditions}")
one_of("tag", _TAGS)
one_of("size word", SIZES)
one_of("token", ("quarry", "prey", "curse", "oath of enmity", "dark claim", "focus"))
same_as("token", "(hunter|warlock) 's <word:quarry|curse>")
one_of(
    "counter",
    ("momentum", "power point", "action point", "ki", "rage", "fury", "psi focus", "focus surge"),
)
one_of("keyword", _KEYWORDS)
# A reach or thrown weapon is known by its numbers, whether or not it lists the property.
one_of("weapon property", [folded(x) for x in WEAPON_PROPERTIES if x not in ("reach", "thrown")])
same_as("keyword", "{own rule}")
same_as("weapon property", "{own rule}")


@scanner("own rule", opens=[OWN_WORD])
def _own_rule(matcher: Matcher, place: int) -> Readings:
    """A house rule speaks of the keyword or the property that it brings in."""
    rule, end = matcher.names.rule, place + len(matcher.names.card)
    return [(rule, end, 0)] if rule and matcher.words[place:end] == matcher.names.card else []


@scanner("word")
def _word(matcher: Matcher, place: int) -> Readings:
    """Any one word, as it is printed."""
    is_word = matcher.words[place].isalpha()
    return [(matcher.printed(place, place + 1).lower(), place + 1, 1)] if is_word else []


@scanner("form")
def _form(matcher: Matcher, place: int) -> Readings:
    words = matcher.words[place : place + 2]
    is_form = words[0] in matcher.names.forms and words[-1] == "form"
    return [(" ".join(words), place + 2, 0)] if is_form else []


@scanner("lacking", opens=[f"non{word}" for word in (*CONDITION_WORDS, *_TAGS, "bloodied")])
def _lacking(matcher: Matcher, place: int) -> Readings:
    """As in "nondeafened" and "nonminion"."""
    return [(matcher.words[place].removeprefix("non"), place + 1, 0)]


def quality(kind: str, pattern: str, test: Quality) -> None:
    means(kind, pattern, test)


def plight(kind: str, pattern: str, name: str, by: Role | None = None) -> None:
    quality(kind, pattern, lambda who: c.Has(who, name, by))


def _either(who: Role, first: Quality, others: Quality | None = None) -> c.Test:
    return any_of(first(who), others(who)) if others else first(who)


def any_in(kind: str, item: str) -> None:
    """Qualities joined by "or", as one."""
    more = f"([,] or [otherwise] {{others:{kind}}}|, {{others:several {kind}}})"
    phrase(kind, f"[either] {{first:{item}}} [{more}]")(_either)
    phrase(f"several {kind}", f"{{first:{item}}} {more}")(_either)


# An attribute stands before a noun, or after "is".
phrase("attribute", "{condition}")(lambda who, condition: c.Has(who, condition))
phrase("a tag", "{tag}", "{tag:kin}")(lambda who, tag: c.Is(who, tag))
same_as("attribute", "{a tag}", "{size}")
phrase("attribute", "non {attribute}")(lambda who, attribute: c.Not(attribute(who)))
phrase("attribute", "{word:lacking}")(
    lambda who, word: c.Not(c.Is(who, word) if word in _TAGS else c.Has(who, word))
)
plight("attribute", "bloodied", "bloodied")
plight("attribute", "cursed", "curse")
plight("attribute", "claimed", "dark claim", "user")
plight("attribute", "raging", "raging")
plight("attribute", "mounted", "mounted")
plight("attribute", "unhurt|undamaged", "at full hit points")
quality("attribute", "unbloodied|un bloodied", lambda who: c.Not(c.Has(who, "bloodied")))
quality("attribute", "unmarked", lambda who: c.Not(c.Has(who, "marked")))
quality("attribute", "conscious", lambda who: c.Not(c.Has(who, "unconscious")))
quality(
    "attribute", "living", lambda who: c.Not(any_of(c.Is(who, "undead"), c.Is(who, "construct")))
)
any_in("attributes", "attribute")
any_in("tags", "a tag")
same_as("adjective", "{attributes}")
quality("adjective", "adjacent", lambda who: c.Within(who, 1))
quality("adjective", "nonadjacent|non adjacent", lambda who: c.Not(c.Within(who, 1)))
quality("adjective", "hit", lambda _: HIT)
quality("adjective", "missed", lambda _: MISSED)
list_of("adjectives", "adjective", "[and]")


@phrase("size", "[size] {size:size word} [size|sized] or <way:smaller|larger> [size]")
def _size(who: Role, size: Size, way: str) -> c.Test | None:
    if way == "smaller":
        return c.SizeAtMost(who, size)
    place = SIZES.index(size)
    return c.Not(c.SizeAtMost(who, SIZES[place - 1])) if place else None


phrase("size", "(no more than|at most) {number} size [category] larger than {oneself}")(
    lambda who, number: c.SizeAtMost(who, number)
)
quality("size", "smaller than {oneself}", lambda who: c.SizeAtMost(who, -1))
quality("size", "(larger|bigger) than {oneself}", lambda who: c.Not(c.SizeAtMost(who, 0)))
quality("size", "{its} [own] size or larger", lambda who: c.Not(c.SizeAtMost(who, -1)))
quality(
    "size", "no larger than {oneself}|{its} [own] size or smaller", lambda who: c.SizeAtMost(who, 0)
)
quality(
    "size",
    "your size , smaller than you , or one size [category] larger",
    lambda who: c.SizeAtMost(who, 1),
)

# What it has, after "has" or "with"

phrase("possession", "the {tag} (tag|keyword|type|origin|ancestry)")(
    lambda who, tag: c.Is(who, tag)
)
phrase("possession", "ongoing [{types}] damage")(lambda who, types=(): c.TakesOngoing(who, types))
plight("possession", "[any] temporary hp", "shielded by temporary hit points")
plight("possession", "{zero}", "at 0 hit points")
quality("possession", "at least 1 hp", lambda who: c.Not(c.Has(who, "at 0 hit points")))
quality("possession", "(a|one) hand free|a free hand", c.HandFree)
quality("possession", "a hand to spare", lambda who: c.HandFree(who, spare=True))
quality("possession", "a shield [equipped]", lambda who: c.Wields(who, ("shield",)))
means("stock", "surge", "healing surge")
same_as("stock", "{counter}")
phrase("possession", "[a|any|[at least] {number}] {stock} [left|remaining|to (lose|spend)]")(
    lambda who, stock, number=1: at_least(number, stock, who)
)
phrase("possession", "no {possession}")(lambda who, possession: c.Not(possession(who)))
phrase("possession", "the {name:feature name} [class] (feature|feat|trait)")(
    lambda who, name: c.HasCard(who, name)
)
same_as("qualifier", "with {possession}")
phrase("qualifier", "without {possession}")(lambda who, possession: c.Not(possession(who)))


@scanner("feature name")
def _feature_name(matcher: Matcher, place: int) -> Readings:
    named, words = matcher.names.features, matcher.words
    return [(x, place + len(w), 0) for w, x in named if words[place : place + len(w)] == w]


# Weapons

same_as("weapon", f"[a] <word:{'|'.join(WEAPON_GROUPS)}>", "a {item}")
means("weapon", "an unarmed (strike|attack)", "unarmed")
means("weapon", "two [melee] weapons|a [melee] weapon in each hand", "two melee weapons")
means("weapon", "chain", "flail")
phrase(
    "weapon",
    "a (<word:melee|ranged|reach|thrown|one handed|two handed>|{word:weapon property}) weapon",
)(lambda word: f"{word} weapon")
list_of("weapons", "weapon", "(,|[,] or)")


@scanner("item")
def _item(matcher: Matcher, place: int) -> Readings:
    """The rest of the entry, if it is one or two plain words."""
    words = matcher.words[place:-1]
    if not (0 < len(words) < 3 and all(x.isalpha() and x not in _NOT_ITEMS for x in words)):
        return []
    return [(folded(matcher.printed(place, place + len(words))), place + len(words), 1)]
