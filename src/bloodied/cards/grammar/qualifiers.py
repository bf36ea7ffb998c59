"""What narrows a noun: "adjacent", "that you can see", "other than the target"."""

from bloodied.cards.grammar.drafts import IT, SUBJECT
from bloodied.cards.grammar.matcher import means, phrase, same_as
from bloodied.cards.grammar.parties import other_than
from bloodied.model import criteria as c
from bloodied.model.words import Role

Tests = tuple[c.Test, ...]


@phrase("qualifiers", "{qualifier} [[and] {qualifiers}]")
def _qualifiers(first: c.Test, rest: Tests | None) -> Tests:
    return (first, *(rest or ()))


@phrase("adjectives", "{adjective} [{adjectives}]")
def _adjectives(first: c.Test, rest: Tests | None) -> Tests:
    return (first, *(rest or ()))


same_as("adjective", "{attributes}")
means("adjective", "adjacent", c.Within(SUBJECT, 1))
phrase("adjective", "{kin}")(lambda kin: None if kin[1] else kin[0])
phrase("status", "{kin}")(lambda kin: kin[0] if kin[1] else None)
same_as("qualifier", "{position}", "{participle}", "{near some}", "that {fact}")
means(
    "qualifier",
    "[that] you (be flanking|flank) [with a ally]",
    c.HasAdvantage("user", SUBJECT, flanking=True),
)
means("qualifier", "[that] you be adjacent to", c.Within(SUBJECT, 1))
means(
    "qualifier",
    "[that] you be hidden from|from that you be hidden",
    c.AllOf((c.Has("user", "hidden"), c.Not(c.Sees(SUBJECT, "user")))),
)
means("qualifier", "[that] (you|it|{user}) can see", c.Sees("user", SUBJECT))
phrase("qualifier", "[,] (other than|except [for]|besides|apart from|excluding) {role} [,]")(
    other_than
)
phrase("qualifier", "\\( (other than|except [for]|excluding|not including) {role} \\)")(other_than)
same_as("qualifier", "[of] {size}")
phrase("qualifier", "with the {tag} (tag|keyword|ancestry)")(lambda tag: c.Is(SUBJECT, tag))
phrase("qualifier", "without the {tag} (tag|keyword)")(lambda tag: c.Not(c.Is(SUBJECT, tag)))


@phrase("qualifier", "[that] {role} have <marked|grabbed>", "[that] {role} be <grabbing>")
def _held_by(holder: Role, word: str) -> c.Test:
    return c.Has(SUBJECT, word.replace("ing", "ed"), "user" if holder == IT else holder)


@phrase(
    "qualifier",
    "[that] {role} have (combat advantage|edge) (against|over)",
    "(against|over) (that|whom) {role} have (combat advantage|edge)",
)
def _exposed_to(attacker: Role) -> c.Test:
    return c.HasAdvantage("user" if attacker == IT else attacker, SUBJECT)
