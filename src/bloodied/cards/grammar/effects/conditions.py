"""Conditions and named tokens: putting them on, and taking them off."""

from bloodied.cards.grammar.drafts import (
    EACH,
    IT,
    SUBJECT,
    UNSAID,
    Capacity,
    Party,
    Revise,
    Spared,
    Until,
    being,
    having,
)
from bloodied.cards.grammar.facts.attributes import CONDITION_WORDS
from bloodied.cards.grammar.matcher import (
    Matcher,
    Readings,
    list_of,
    means,
    phrase,
    same_as,
    scanner,
)
from bloodied.cards.grammar.predicates import (
    Meaning,
    act,
    act_means,
    bare,
    fate,
    fate_means,
    passive,
    statement,
    statement_means,
)
from bloodied.model import effects as e
from bloodied.model.states import REUSE, Condition, Duration, Sized, State, Token, exposed_to
from bloodied.model.words import Role

Words = tuple[str, ...]


def is_printed_condition(state: State) -> bool:
    return isinstance(state, Condition) and state.name in CONDITION_WORDS


@passive("{condition} [{escape}]")
def _condition(name: str, dc: int | None) -> Meaning:
    if name in ("dying", "hidden", "surprised") or (dc and name not in ("grabbed", "swallowed")):
        return None  # these three come with rules of their own, which no card has set going
    return having(Condition(name, dc))


phrase("escape", "\\( [until] escape [,] dc [:] {number} \\)")(lambda dc: dc)
passive("knocked <prone|unconscious>")(being)
fate("(fall|drop|land) <prone|unconscious>", "turn <invisible|insubstantial>")(being)
fate_means("fall asleep", *being("unconscious"))
passive("claimed [by you]")(lambda: _tokened(SUBJECT, "dark claim"))
passive("cursed [by you]")(lambda: _tokened(SUBJECT, "curse"))
fate_means(
    "(automatically escape|escape automatically|break free) [[from] (a|the|any) grab]",
    e.Cure(SUBJECT, ("grabbed",)),
)


@fate("be still {condition} {until}")
def _still(name: str, until: Until) -> Meaning:
    is_plain = until == Until(until.duration) and _condition(name, None)
    return e.Impose(SUBJECT, (Condition(name),), until.duration) if is_plain else None


passive("removed from play")(lambda: being("removed from play"))
passive("<heavily obscured|concealed>")(being)
fate("remain {condition}")(lambda name: _condition(name, None))
passive("<marked|grabbed> by (you|{user})")(lambda name, user: being(name))
fate_means("be helpless against (your|{user} 's) attack", *being("helpless against a foe"))
bare("helpless against (your|{user} 's) attack")(lambda _: being("helpless against a foe"))
fate_means("(remain|stay) hidden [after (the|this|that) attack]", *being("staying hidden"))
fate("(become|grow to|shrink to) [a] {size word} [creature|size]")(lambda size: having(Sized(size)))
statement("{owner} size (become|increase to|decrease to) {size word}")(
    lambda who, size: having(Sized(size), who=who)
)


@passive("marked by {party}")
def _marked_by_another(by: Party) -> Meaning:
    is_one = by.who not in (None, "user", IT) or (by.creatures and by.creatures.count == 1)
    return by.each(e.Impose(SUBJECT, (Condition("marked"),), UNSAID, by=EACH)) if is_one else None


_INFLICTED = {
    "blind": "blinded",
    "daze": "dazed",
    "deafen": "deafened",
    "dominate": "dominated",
    "immobilize": "immobilized",
    "petrify": "petrified",
    "rattle": "rattled",
    "restrain": "restrained",
    "slow": "slowed",
    "stun": "stunned",
    "weaken": "weakened",
}
for _verb, _name in _INFLICTED.items():
    _gerund = _name.removesuffix("ed").replace("ifi", "ify") + "ing"
    means("infliction", f"{_verb}|{_gerund}", (_name,))
list_of("inflictions", "infliction", "(,|[,] and)")
list_of("any inflictions", "infliction", "(,|[,] or)")


@act("{inflictions} {object}")
def _inflicts(names: Words, whom: Party) -> Meaning:
    return whom.each(*having(*map(Condition, names), who=EACH))


act("(leave|leaving|render) {object} {a condition}")(lambda whom, names: _inflicts(names, whom))
fate("be (both|left|rendered|now) {condition}", "gain the {condition} condition")(
    lambda name: _condition(name, None)
)
fate_means(
    "disappear|be (banished|transported|sent) to (a|another|the) [{thing}] (plane|dimension|space)",
    *being("removed from play"),
)
act("(banish {object}|remove {object} from play)")(
    lambda one, other: (one or other).each(*being("removed from play", EACH))
)
statement_means(
    "when (the|this) effect end , (it|the target) (reappear|return) (in|to) (the|its)"
    " [last|original]"
    " (space|square) [it (left|[last] occupied)] [,] or [in] the nearest unoccupied (space|square)",
    Revise(e.Impose),
)


@act("(knock|knocking) [{object}] <prone|unconscious>")
def _knocks(whom: Party | None, condition: str) -> Meaning:
    return (whom or Party("target")).each(*being(condition, EACH))


@act("<mark|grab|swallow> {object} [{escape}]")
def _takes_hold(verb: str, whom: Party, dc: int | None) -> Meaning:
    if verb != "mark" and whom.creatures and whom.creatures.count > 1:
        return None  # that is how many it can hold
    name = {"mark": "marked", "grab": "grabbed", "swallow": "swallowed"}[verb]
    return whom.each(*having(Condition(name, dc), who=EACH))


fate("be grabbing {role}")(lambda whom: being("grabbed", whom) if whom == "target" else None)


statement(
    "{bearer} can (grab|hold|have) (up to|only|no more than) {number} (creature|creatures|target)"
    " [grabbed] [at a time|at once] [with {this power}]"
)(lambda bearer, most, power: Capacity(most))
phrase("boon", "<phasing|threatening reach>")(lambda name: (Condition(name),))
means("boon", "[partial] concealment", (Condition("concealed"),))
means("boon", "(total|full) concealment|invisibility", (Condition("invisible"),))
phrase("boon", "[partial|half] cover")(lambda: (Condition("in cover"),))
means("boon", "(superior|three quarters) cover", (Condition("in superior cover"),))
means("boon", "a fly speed equal to {whose} speed", (Condition("flying"),))
act_means(
    "ignore [all|any] difficult terrain [(when|while) (moving|(it|you) move)]"
    "|be (not (affected|hindered|slowed)|unaffected) by difficult terrain"
    "|treat difficult terrain as normal [terrain]",
    *being("sure-footed"),
)
statement_means("resist [:] insubstantial", *being("insubstantial", "user"))


@fate("(be|become) invisible to {object}", "gain invisibility against {object}")
def _unseen_by(viewer: Party) -> Meaning:
    return viewer.each(*being("unable to see a foe", EACH))


phrase("ailment", "[the|being] {condition} [condition]")(lambda name: (name,))
list_of("ailments", "ailment", "(,|[,] and)")


@act("(end|remove) [any|all] {ailments} [(on|from|affecting) {role}]")
def _removes(names: Words, who: Role | None) -> Meaning:
    return None if "dying" in names else e.Cure(who or SUBJECT, names)


@fate(
    "(lose|end|remove|recover from) <one|any one|any|all|each> of the following condition"
    " [{borne}] :"
    " {listed conditions}"
)
def _loses_listed(how_many: str, borne: object, names: Words) -> Meaning:
    if "one" not in how_many or "dying" in names:
        return _removes(names, None)
    return e.Choice(tuple((name, (e.Cure(SUBJECT, (name,)),)) for name in names), SUBJECT)


fate("(lose|recover from|be (cured|freed|rid) of) {ailments}")(lambda names: _removes(names, None))


@fate("(be no longer|stop being|cease to be) {conditions}")
@bare("[though] no longer {conditions}")
def _no_longer(names: Words) -> Meaning:
    return None if "dying" in names else e.Cure(SUBJECT, names)


fate("(be no longer|stop being) {condition} and {condition}")(lambda *names: _no_longer(names))
fate_means("wake up|wakes up|regain consciousness", e.Cure(SUBJECT, ("unconscious",)))
fate_means("become visible", e.Cure(SUBJECT, ("invisible",)))
statement_means("the grab [then] end", e.Cure("target", ("grabbed",)))


same_as("rider", "{force}", "{a condition}")
means("rider", "knocked prone", ("prone",))
means("rider", "teleported", ("teleport",))
means("rider", "moved", ("push", "pull", "slide"))
list_of("riders", "rider", "(,|[,] or)")
fate("be not {riders}")(lambda fates: Spared(SUBJECT, fates))
fate_means("do not fall prone", Spared(SUBJECT, ("prone",)))


@act(
    "do not ((push|pull|slide|mark|grab|{inflictions}) (the target|it)|knock (the target|it) prone)"
)
@fate("(do not take [any|the]|take no) (ongoing|extra) [{types}] damage [if it cannot be pushed]")
@fate("take no (extra|other|further) effect")
@bare("[with] no (ongoing [{types}] damage|push|pull|slide|[extra|other|further|healing] effect)")
def _spared(*_: object) -> Meaning:
    """A Miss line's reminder that it has none of the hit's riders."""
    return Revise(e.Damage, (("half", True),))


# Tokens

ONE_AT_A_TIME = ("quarry", "prey", "oath of enmity", "focus")


def _tokened(who: Role, name: str) -> e.Impose:
    return e.Impose(who, (Token(name),), REUSE if name in ONE_AT_A_TIME else Duration())


@fate(
    "(become|be) (your|{user} 's) {token}", "be (placed under|subject to) (your|{user} 's) {token}"
)
def _is_chosen(user: object, name: str) -> Meaning:
    return _tokened(SUBJECT, name)


@act("(designate|choose) {object} as (your|its) {token}", "place (your|its|a) {token} on {object}")
def _chooses(one: Party | str, other: Party | str) -> Meaning:
    whom, name = (one, other) if isinstance(one, Party) else (other, one)
    assert isinstance(whom, Party)
    return whom.each(_tokened(EACH, str(name)))


@act("have a {token} on {object}")
def _has_claim(name: str, whom: Party) -> Meaning:
    return _chooses(whom, name)


passive("[then] [placed] under {thing}")(
    lambda name: None if name in ("the", "a", "your", "its") else having(Token(name))
)


@scanner("affliction")
def _affliction(matcher: Matcher, place: int) -> Readings:
    """The rest of the sentence, if it is a name of up to three words."""
    words = matcher.words[place:-1]
    is_name = 0 < len(words) <= 3 and all(map(str.isalpha, words)) and "light" not in words
    return [(" ".join(words), place + len(words))] if is_name and words[0] != "the" else []


@fate("contract {affliction}")
@passive("exposed to [the] {affliction}")
def _is_exposed(name: str) -> Meaning:
    """What comes of it is settled after the fight, so the creature is marked with it till then."""
    return e.Impose(SUBJECT, (exposed_to(name),), Duration())
