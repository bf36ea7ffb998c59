"""The Action, Recharge, Cost, Trigger and Requirement entries."""

from dataclasses import replace
from typing import Any, NamedTuple

from bloodied.cards.lexicon.frames.circumstances import with_tests
from bloodied.cards.meaning.facts import as_a_test, is_a_hindrance
from bloodied.cards.meaning.occasions import Occasion
from bloodied.cards.meaning.parties import Party, any_one
from bloodied.cards.meaning.roles import all_of, has, negated, only, roles_in
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import Readings, filler, list_of, means, phrase, same_as, scanner
from bloodied.model import criteria as c
from bloodied.model.power import Usage
from bloodied.model.words import WEAPON_GROUPS, Action, folded


class Cost(NamedTuple):
    action: Action
    interrupts: bool = False
    also: Action | None = None


phrase("action line", "<action:standard|move|minor|free> [action]")(Cost)
means("action line", "no [action]|none", Cost("no action"))
means("action line", "opportunity [action|attack]", Cost("opportunity", interrupts=True))
means("action line", "free interrupt [action]", Cost("free", interrupts=True))
means("action line", "free reaction [action]", Cost("free"))
means(
    "action line",
    "(standard [action] and move|move [action] and standard) [action]",
    Cost("standard", also="move"),
)
means(
    "action line",
    r"[immediate] [\(] interrupt [\)] [action]",
    Cost("immediate interrupt", interrupts=True),
)
means("action line", r"[immediate] [\(] reaction [\)] [action]", Cost("immediate reaction"))
same_as(
    "new action",
    "([you can] use [{this power}|it]|{this power} can be used) as a {slot} action"
    " [instead [of a {_:slot} action]]",
    "{this power} (is|becomes|takes) [now] a {slot} action",
)
means("cost line", "(a|1|one) action point", True)

# Usage


@scanner("regained")
def _regained(matcher: Matcher, place: int) -> Readings:
    return [(True, place, 0)] if matcher.names.regained else []


means("period", "encounter|short rest", "encounter")
means("period", "day|daily|(long|extended) rest", "day")
same_as("period", "<word:round|turn>")
means("usage", "at will|atwill|none", Usage())
means("usage", "consumable", Usage("day"))
means("usage", "recharge special {_:regained}", Usage("encounter"))
phrase("usage", "[({uses:repeats}|{uses:number}) (/|per|a)] {period}")(
    lambda period, uses=1: Usage(period, uses) if uses else None
)
same_as("face", "{number}")
phrase("face", "<die:⚀|⚁|⚂|⚃|⚄|⚅>")(lambda die: ord(die) - ord("⚀") + 1)
list_of("faces", "face", "[,|or|, or]")
phrase("faces", "{least:face} ((-|to) {most:face}|+|or (more|higher))")(
    lambda least, most=6: tuple(range(least, min(most, 7) + 1))
)
filler("recharges", "[recharge [:]] [recharge]")


@phrase("usage", "[recharge] [on [a]] {faces}")
def _on_a_roll(faces: tuple[int, ...]) -> Usage | None:
    if len(faces) == 1 and faces[0] > 6:  # "456", from die faces pasted together
        faces = tuple(map(int, str(faces[0])))
    if not faces or faces[0] < 1 or faces != tuple(range(faces[0], 7)):
        return None
    return Usage("encounter", recharge_on=faces[0])


phrase("usage", "{recharges} (when|if|after) {occasion}")(
    lambda occasion: Usage("encounter", recharge_when=occasion.triggers)
)
means(
    "usage",
    "{recharges} ((when|if) (({this power}|the attack|it|{_:user}) (misses|does not hit)"
    " [(every|all"
    "|any) targets|with (the attack|{this power})]|neither attack hits|(both|all) attacks miss)"
    "|(on|after) a miss)",
    Usage("encounter", reliable=True),
    doubt=-9,
)


@phrase(
    "usage",
    "{recharges} [at the start of <whose:any|its|your> turn] (when|if|while) {claim}",
    "{recharges} (when|if) {claim} at the start of (<whose:its|your>|{_:user} <whose:'s>) turn",
    doubt=1,
)
def _on_a_state(claim: c.Test, whose: str = "") -> Usage | None:
    """Such as having no creature grabbed. It is asked as turns start."""
    trigger = c.Trigger("starts turn", None if whose == "any" else only("user"), None, (claim,))
    is_a_state = has(claim, c.Exists, c.HasCard) or claim == c.Has("user", "at full hit points")
    return Usage("encounter", recharge_when=(trigger,)) if whose or is_a_state else None


@phrase("usage", "{recharges} (when|if|after) {name:lasting power} ends")
def _once_it_ends(name: str) -> Usage | None:
    return _on_a_state(c.Not(c.HasCard("user", name, active=True)))


same_as("lasting power", "{a power} ['s (effect|zone)]")
phrase("lasting power", "(the|its|this) (effect|zone)")(lambda scene: scene.power.name)


@phrase("usage line", r"{first:usage} [[,|;|/|\(] [or|and] [again] {second:usage line} [\)]]")
def _usage(first: Usage, second: Usage | None = None) -> Usage | None:
    """Each part of "1/round, recharge 5 or when first bloodied" says something of its own."""
    if second is None or second in (Usage(), first):
        return first
    if first == Usage():
        return second
    if first.per in ("turn", "round"):
        first, second = second, first
    if first.per not in ("encounter", "day"):
        return None
    if second.per == "turn" or second.per == "round":
        return replace(first, once_per=second.per) if second.uses == 1 else None
    if second.per != first.per or second.uses > 1 or (first.recharge_on and second.recharge_on):
        return None
    return replace(
        first,
        once_per=first.once_per or second.once_per,
        recharge_on=first.recharge_on or second.recharge_on,
        recharge_when=first.recharge_when + second.recharge_when,
        reliable=first.reliable or second.reliable,
    )


# Trigger

same_as(
    "trigger line",
    "[[triggered|usable|trigger] when|if|use [this power] (when|after)|after|on] {occasion}",
    "{turning}",
)
phrase("trigger line", "the <edge:start|end> of your turn")(
    lambda edge: Occasion((c.Trigger(f"{edge}s turn", only("user")),), "user")
)
means(
    "trigger line",
    "[at] the start of (a|the) (encounter|fight|battle)",
    Occasion((c.Trigger("starts fight", only("user")),), "user"),
)
phrase("trigger line", "[when] the first time [that] {occasion}")(
    lambda occasion: occasion._replace(limit="once")
)


@phrase(
    "trigger line",
    "{claim} ([,] and|<when:when>) {occasion}",
    "{claim} {occasion:turning}",
    "while {claim:any claim} , {occasion}",
    doubt=3,
)
def _in_that_state(claim: c.Test, occasion: Occasion, when: str = "") -> Occasion | None:
    """After "an enemy is adjacent when ...", the referee would not know it as the trigger."""
    return None if when and has(claim, c.Exists) else with_tests(occasion, claim)


phrase("trigger line", "(during|on) your turn , {occasion}")(
    lambda occasion: with_tests(occasion, c.OwnTurn())
)


@phrase(
    "done this turn",
    "(when|if) {bearer} <verb:hits|misses> with [a|{its}] {name:power name} [attack]",
)
def _follows_up(verb: Any, name: str) -> c.Test:
    """An action that takes a slot cannot answer a trigger, so it may follow one."""
    return c.Did(verb, "user", None, "turn", name)


# Requirement

filler("to use it", "[in order] [for you] to use ({this power}|this attack)")
filler(
    "usable",
    "[only] usable [only]|{bearer} can (only use {itself}|use {itself} only)|[{itself}] can"
    " (only be"
    " used|be used only)|only",
)


@phrase(
    "need", "({bearer} can use {itself}|[{itself}] can be used) (while|when|if) {test:any claim}"
)
def _can_be_used(scene: Scene, test: c.Test) -> c.Test | None:
    """Anywhere else, "you can use this power while dazed" allows more, and requires nothing."""
    return test if scene.label == "Requirement" else None


@phrase("need", "{steps:fact} [{to use it}|only]", "{steps:own fact} [{to use it}|only]")
def _must(scene: Scene, steps: Steps) -> c.Test | None:
    is_a_need = scene.label == "Requirement" or steps[0].predicate.modal == "must"
    return as_a_test(scene, steps) if is_a_need else None


phrase("need", "{claim}", doubt=2)(
    lambda scene, claim: claim if scene.label == "Requirement" else None
)
same_as("need", "[{usable}] (while|when|if) {any claim}", "{usable} {own claim}")
phrase(
    "need",
    "([{itself}] cannot be used|{bearer} cannot use {itself}|not (active|usable)) (if|while|when)"
    " {test:any claim}",
)(lambda test: all_of(*map(negated, test.tests if isinstance(test, c.AnyOf) else [test])))
phrase(
    "need", "(make the attack|the attack must be made|{bearer} must use {itself}) with {weapons}"
)(lambda weapons: c.Wields("user", weapons))
phrase("need", "requires {first:requisite} [and {second:requisite}]")(
    lambda first, second=None: all_of(first, second)
)
phrase("requisite", "{item}", doubt=1)(lambda item: c.Wields("user", (item,)))
phrase("requisite", "{weapons}")(lambda weapons: c.Wields("user", weapons))
means(
    "requisite",
    "combat advantage [(against|over) (the|each|its) target]",
    c.HasAdvantage("user", "target"),
)
means(
    "requisite",
    "a grabbed creature",
    c.Exists(c.Creatures(tests=(c.Has("candidate", "grabbed", "user"),))),
    doubt=-1,
)
means("requisite", "a grabbed target", c.Has("target", "grabbed", "user"), doubt=-1)
phrase("weapon", "[a] {name:named weapon}", doubt=2)(lambda name: name)


@scanner("named weapon")
def _named_weapon(matcher: Matcher, place: int) -> Readings:
    """A few words that end in a kind of weapon: "bastard sword", "executioner's axe"."""
    words = matcher.words
    if words[place] in ("a", "the", "two", "its", "your"):
        return []
    for end, word in enumerate(words[place : place + 4], place + 1):
        if word in ("", ",", "and", "or", "with", "a"):
            break
        if word in _WEAPONS and words[end] not in _WEAPONS:
            return [(folded(matcher.printed(place, end)), end, 0)]
    return []


_WEAPONS = {*WEAPON_GROUPS, *(x for names in WEAPON_GROUPS.values() for x in names)}
means("need", "{usable} (on|during) {its} [own] turn", c.OwnTurn())
phrase("need", "{bearer} cannot be {test:own claim}")(negated)
means("need", "(make the attack|the attack must be made) unarmed", c.Wields("user", ("unarmed",)))
means(
    "need",
    "(must be used|{usable}) (on|during) your first turn [of (the|a) encounter]",
    c.Has("user", "on its first turn"),
)
phrase(
    "need",
    "[the|your] [power] {name:any power} [power] must be (active|activated) [{to use it}]",
    "you must have the {name:any power} power (active|activated) [{to use it}]",
)(lambda name: c.HasCard("user", name, active=True))
same_as("any power", "{power name}")
same_as("any power", "{title}", doubt=2)


@scanner("title")
def _title(matcher: Matcher, place: int) -> Readings:
    """The name of a power that is not at hand, as it is printed."""
    words = matcher.words
    stops = (n for n in range(place, len(words)) if words[n] in ("", "power", "must"))
    end = next(stops)
    is_marked = "power" in (words[place - 1], words[end]) and words[place] != "the"
    title = matcher.printed(place, end) if is_marked and end > place else ""
    return [(title, end, 0)] if title[:1].isupper() else []


phrase(
    "need", "you must be (wielding|using) a <grip:one handed|two handed> <sort:reach|melee> weapon"
)(lambda grip, sort: all_of(*(c.Wields("user", (f"{x} weapon",)) for x in (grip, sort))))
means("possession", "at least one (hand free|free hand)", c.HandFree)
phrase("need", "minimum (ranged|range) {length}")(
    lambda length: c.Not(c.Within("target", length - 1))
)


@phrase(
    "need",
    "([{usable}] against|{usable} on|requires|targets|<no:cannot> target) {party:group}"
    "|{party:group}"
    " [only]",
    doubt=1,
)
def _only_on(scene: Scene, party: Party, no: str = "") -> c.Test | None:
    some = any_one(scene, party)
    test = c.Matches("target", some)
    return (
        c.Not(test)
        if no
        else test
        if some.tests or (scene.label == "Requirement" and some.side != "any")
        else None
    )


@phrase("requirement line", "{need} [(;|[,] and) {others:requirement line}]")
def _needs(scene: Scene, need: c.Test, others: c.Test | None = None) -> c.Test | None:
    is_leave = scene.label == "Special" and is_a_hindrance(need)
    return None if is_leave or "opponent" in roles_in(need) else all_of(need, others)
