"""Conditions, bans and named tokens: putting them on, saving against them, and ending them."""

from typing import Any

from bloodied.cards.grammar.drafts import (
    EACH,
    SUBJECT,
    Capacity,
    Lasts,
    Options,
    Party,
    Predicate,
    Revise,
    StillForced,
    Until,
    being,
    having,
)
from bloodied.cards.grammar.facts import CONDITION_WORDS
from bloodied.cards.grammar.matcher import Matcher, Readings, list_of, means, phrase, scanner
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
from bloodied.model.amounts import Amount
from bloodied.model.criteria import Trigger
from bloodied.model.states import Condition, Duration, State, Token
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
passive("removed from play")(lambda: being("removed from play"))
passive("<heavily obscured|concealed>")(being)
fate("remain {condition}")(being)


@act("knock [{object}] <prone|unconscious>")
def _knocks(whom: Party | None, condition: str) -> Meaning:
    return (whom or Party("target")).each(*being(condition, EACH))


@act("<mark|grab|swallow> {object} [{escape}]")
def _takes_hold(verb: str, whom: Party, dc: int | None) -> Meaning:
    if verb != "mark" and whom.creatures and whom.creatures.count > 1:
        return None  # that is how many it can hold
    name = {"mark": "marked", "grab": "grabbed", "swallow": "swallowed"}[verb]
    return whom.each(*having(Condition(name, dc), who=EACH))


phrase("boon", "<phasing|threatening reach>")(lambda name: (Condition(name),))
means("boon", "[partial] concealment", (Condition("concealed"),))
means("boon", "(total|full) concealment|invisibility", (Condition("invisible"),))
means("boon", "a fly speed equal to {whose} speed", (Condition("flying"),))
act_means("ignore difficult terrain", *being("sure-footed"))
statement_means("resist [:] insubstantial", *being("insubstantial", "user"))


@fate("be invisible to {object}")
def _unseen_by(viewer: Party) -> Meaning:
    return viewer.each(*being("unable to see a foe", EACH))


# Bans

means("ban", "shift", ("unable to shift",))
means("ban", "teleport|choose to teleport", ("unable to teleport",))
means("ban", "stand [up]", ("unable to stand",))
means("ban", "move [from (the|its) (square|space)]", ("immobilized",))
means(
    "ban",
    "make (a|any) attack that only (include|target) (you|{user})",
    ("unable to single out a foe",),
)
means(
    "ban",
    "(make|take) opportunity attack against (you|{user})",
    ("unable to make opportunity attacks on a foe",),
)
means("ban", "act|take [any] action", ("unable to act",))
means("ban", "attack|make [any] attack", ("unable to attack",))
means("ban", "heal [damage]|regain hp|be healed", ("unable to heal",))
means("ban", "(benefit from|gain) combat advantage", ("unable to gain combat advantage",))
means("ban", "(make|take) opportunity (attack|action)", ("unable to make opportunity attacks",))
means("ban", "attack (you|{user})|target (you|{user}) with attack", ("unable to attack a foe",))
means("ban", "see (you|{user})", ("unable to see a foe",))
means(
    "ban",
    "take (immediate [action] (or|and) opportunity|opportunity [action] (or|and) immediate) action",
    ("unable to react",),
)
means("ban", "charge", ("unable to charge",))
means("ban", "(spend|use) [a] surge", ("unable to spend surges",))
means("ban", "(take|use) [a] immediate action", ("unable to take immediate actions",))
fate_means(
    "can (make|use) only basic attack|can only (make|use) basic attack",
    *being("held to basic attacks"),
)
statement("the only attack {role} can make be basic attack")(
    lambda x: being("held to basic attacks", x)
)
means("limited", "encounter|daily|recharge", True)
means(
    "ban",
    "use {limited} [, {limited}] [,] (or|and) {limited} power",
    ("unable to use limited powers",),
)
list_of("bans", "ban", "(,|[,] or)")
fate("(cannot|be unable to) {bans}")(lambda names: having(*map(Condition, names)))


# Tokens

ONE_AT_A_TIME = ("quarry", "prey", "oath of enmity", "focus")


def _tokened(who: Role, name: str) -> e.Impose:
    return e.Impose(
        who, (Token(name),), Duration("reuse" if name in ONE_AT_A_TIME else "encounter")
    )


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


# Saves, and endings

means("savable", "against (one|a) (effect|condition) [on it] [[that] a save can end]", "one")
means(
    "savable", "against (each|every|all) (effect|condition) [on it] [[that] a save can end]", "each"
)
means(
    "savable",
    "against the triggering (effect|condition) [, even if it (do not|would not) normally allow (one|a save)]",
    "trigger",
)


@fate("(make|roll) [a] save [{savable}] [with a {signed} [power] bonus]")
def _saves(against: Any, bonus: int | None) -> Meaning:
    return e.Save(SUBJECT, Amount(bonus or 0), against_what=against or "one")


@fate("[automatically] save {savable}")
def _shakes_off(against: Any) -> Meaning:
    return e.Save(SUBJECT, against_what=against, automatic=True)


fate_means("automatically succeed on (a|one) save", e.Save(SUBJECT, automatic=True))
passive("<marked|grabbed> by (you|{user})")(lambda name, user: being(name))


@fate("(make|roll) a save with a bonus equal to {amount}")
def _saves_with(bonus: Amount) -> Meaning:
    return e.Save(SUBJECT, bonus)


@fate("must (save|succeed on a save) or {predicate}")
def _saves_or(predicate: Predicate) -> Meaning:
    return e.Save(SUBJECT, failure=predicate.effects)


@fate("(be no longer|stop being) {conditions}")
@bare("[though] no longer {conditions}")
def _no_longer(names: Words) -> Meaning:
    return None if "dying" in names else e.Cure(SUBJECT, names)


fate_means("wake up|wakes up", e.Cure(SUBJECT, ("unconscious",)))
fate_means("become visible", e.Cure(SUBJECT, ("invisible",)))


@scanner("thing")
def _thing(matcher: Matcher, place: int) -> Readings:
    """Any one word, as the name of something conjured."""
    word = matcher.words[place]
    return [(word, place + 1)] if word.isalpha() else []


means("this effect", "(this|the) (effect|bonus|penalty|mark|grab|stance|aura|zone)|this", "")
phrase("this effect", "the {thing}")(lambda name: name)
means("this effect", "the ({condition} condition|{thing} effect)", "")
statement_means("(this|the) (effect|stance|power) end", e.Dispel())
act_means("(end|dismiss|leave) (this|the) (effect|stance|zone)", e.Dispel())
fate_means("recover from this effect", e.Dispel())


@statement("{this effect} (last|persist|remain|continue|continues) [{until}|for another round]")
def _lasts(name: str, until: Until | None) -> Meaning:
    if name in "effect bonus penalty mark grab stance aura zone target".split():
        name = ""
    return Lasts(until or Until(Duration("end of next turn")), name)


@statement("(this|the) effect end (when|if) {endings}")
def _ends_when(triggers: tuple[Trigger, ...]) -> Meaning:
    return Lasts(Until(or_until=triggers))


@fate("be not (knocked prone|pushed|pulled|slid|{condition})")
@bare("no (ongoing damage|[extra|other|healing] effect)")
@statement("{noun} be not {condition}")
def _spared(*_: object) -> Meaning:
    """A Miss line's reminder that it has none of the hit's riders."""
    return Revise(e.Damage, (("half", True),))


statement(
    "{bearer} can (grab|hold|have) (up to|only|no more than) {number} (creature|creatures|target) [grabbed] [at a time|at once] [with {this power}]"
)(lambda bearer, most, power: Capacity(most))
act_means("sustain (the|its|your) (grab|effect|zone)", Lasts(Until(Duration("end of next turn"))))
passive("[then] [placed] under {thing}")(
    lambda name: None if name in ("the", "a", "your", "its") else having(Token(name))
)


fate_means("lose all resistances and immunities", *being("unable to resist"))
phrase("boon", "[partial] cover")(lambda: (Condition("in cover"),))
means("boon", "superior cover", (Condition("in superior cover"),))


@fate(
    "cannot attack (you|{user}) {until} unless (that|the) attack (include|target) at least one other creature"
)
def _cannot_single_out(user: object, until: Until) -> Meaning:
    ban = (Condition("unable to single out a foe"),)
    return None if until != Until(until.duration) else e.Impose(SUBJECT, ban, until.duration)


@scanner("affliction")
def _affliction(matcher: Matcher, place: int) -> Readings:
    """The rest of the sentence, if it is a name of up to three words."""
    words = matcher.words[place:-1]
    is_name = 0 < len(words) <= 3 and all(map(str.isalpha, words)) and "light" not in words
    return [(" ".join(words), place + len(words))] if is_name and words[0] != "the" else []


@passive("exposed to [the] {affliction}")
def _is_exposed(name: str) -> Meaning:
    """What comes of it is settled after the fight, so the creature is marked with it till then."""
    return e.Impose(SUBJECT, (Token(f"exposed to {name}"),), Duration())


@statement(
    "if {one} do not use (this|the) (bonus|benefit) (by|before) {deadline} , (you|it) lose it",
    "[power] bonus (expire|expires) at {deadline} if not [already] used",
)
def _expires(*parts: Any) -> Meaning:
    return Lasts(Until(parts[-1]))


fate(
    "(be subject to|take|gain) one of the following [effect|benefit] [based on your flux [energy]]"
)(lambda: Options(SUBJECT))
act("choose one of the following [effect|benefit] to apply")(lambda: Options(SUBJECT))
fate_means("be still (pushed|pulled|slid)", StillForced())
