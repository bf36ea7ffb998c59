"""Saving throws and skill checks."""

from typing import Any, NamedTuple

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.attaching import harden
from bloodied.cards.meaning.clauses import done_by
from bloodied.cards.meaning.outline import Spot
from bloodied.cards.meaning.roles import only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import ANY_SKILL
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import filler, list_of, means, phrase, same_as
from bloodied.cards.syntax.verbs import Verb, can_be_subject
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, at_least
from bloodied.model.words import Role, standard_words

Words = tuple[str, ...]
NOTHING = Amount()


class Against(NamedTuple):
    """The effects that a saving throw is for, as in `effects.Save`."""

    which: Any = "one"
    names: Words = ()
    any_duration: bool | None = None  # None where the card says neither


ONE = Against()

filler("borne", "(on|affecting) {oneself}|[that] {bearer} (takes|is (suffering|taking)) [from]")
filler(
    "endable",
    "[and] [that] a save (can|could|would) end|that (ends|can be ended) (with|on|by) a save",
)
filler(
    "savable thing",
    "[ongoing damage (or|and) [a|any]] ([ongoing] (effect|condition) [(and|or)"
    " (ongoing damage [effect]|effect|condition)] [of {its} choice]"
    " [{borne}] ({endable} [{borne}]|with [a] save ends durations)"
    "|save ends (effect|condition) [{borne}])",
)
filler(
    "any ailment", "{savable thing}|(effect|condition) [(and|or) ongoing damage [effect]] [{borne}]"
)
filler(
    "no save",
    "(does not|would not|do not|cannot) [normally] (allow (one|a save)|end (on|with) a save|be"
    " ended by a save)|is not [normally] ended by a save",
)
filler(
    "even so",
    "[,] (even if (it|the effect|a save) ({no save}|(cannot|would not) end it)"
    "|(including|even) [a|any] (one|those|effect|condition) [that]"
    " ({no save}|a save (cannot|would not) end))",
)
same_as("ill", "[the] {bane} [effect]", "{affliction} {oneself}")
phrase("ill", "ongoing {type} damage [effect]", doubt=-1)(lambda type: f"ongoing {type}")
phrase(
    "ill",
    "[{_:owner}|the] {name:power name} [power]",
    "[the] ongoing damage from {name:power name}",
    doubt=1,
)(lambda name: standard_words(name))
phrase("ill", "this power ['s effect]|{_:card name}", doubt=1)(
    lambda scene: standard_words(scene.power.name)
)
list_of("ills", "ill", "(,|[,] (and|or)|and / or) [against] [a|any]")
same_as(
    "such effects",
    "{ills}",
    "(effect|condition) [{borne}] that [includes|imposes|deals|causes] {ills}",
    "(effect|condition) [{borne}] that a save can end and that {ills}",
    "(effect|power) with the {ills} keyword",
)
means("how many effects", "a|one|any one|a single|any single", "one")
means("how many effects", "each|every|all|any", "each")


@phrase(
    "ailings",
    "[{which:how many effects}] {names:such effects} [{borne}] [{savable:endable word}] [{borne}]"
    " [{even:even so word}]",
)
def _ailings(names: Words, which: str = "each", savable: str = "", even: str = "") -> Against:
    return Against(which, names, bool(even) if savable or even else None)


means("endable word", "{endable}", "savable")
means("even so word", "{even so}", "even so")
filler("to end", "against|to (end|negate|avoid|remove)")
same_as("savable", "(against|to end) {ailings}")
means(
    "savable",
    "{to end} ({savable thing}|(one|a|any one|a single|any single) {any ailment}"
    " [of {its} choice])",
    ONE,
)
means("savable", "{to end} (each|every|all|any) [of the] {any ailment}", Against("each"))
means("savable", "{to end} the triggering (effect|condition) [{even so}]", Against("trigger"))
means(
    "savable",
    "to (avoid (falling|being knocked) prone|(stay|remain) (standing|on {its} feet))",
    Against("trigger", ("prone",)),
)


@phrase(
    "savable",
    "{to end} (<word:this|the|that> (effect|condition)|<word:this> ongoing damage|it) [{even so}]",
)
def _the_effect(scene: Scene, word: str = "") -> Against:
    """That which the card has put on the creature, or else that which has set the power off."""
    is_own = scene.watch_at(scene.spot) and timing.last_lasting(scene, savable=True)
    return Against("this" if is_own or word == "this" else "trigger")


phrase("save bonus", "[,] (with|at) [a] {signed} [power] [bonus|penalty] [to the (roll|save)]")(
    lambda signed: Amount(signed)
)
same_as(
    "save bonus", "[,] (with a [power] bonus [to the (roll|save)] equal to|adding) {fixed amount}"
)
means("saves", "[a|one|another] [immediate|extra|free|new] save", 1)
means("saves", "(two|2) saves", 2)
filler(
    "dislike",
    "[,] (and|but) [you] (do not like|dislike|are (unhappy|not happy) with) the (result|roll)",
)

filler("turn start", "[at] [both] the start [of [each of] {its} turns]")
means(
    "twice a turn",
    "{turn start} (as well as|and|in addition to) [at] [the] end [of [each of] {its} turns]",
    True,
)

save = Verb(
    "make|roll|attempt|gain",
    "{saves}",
    "{savable}",
    "{bonus:save bonus}",
    "{twice:twice a turn}",
    voice="either",
)
save.happens(lambda doer, saves: c.Trigger("saves", doer))


def save_by(
    who: Role, against: Against, bonus: Amount = NOTHING, automatic: bool = False
) -> e.Save:
    names = () if against.which == "trigger" else against.names
    return e.Save(who, bonus, (), against.which, automatic, (), names, bool(against.any_duration))


@save.does
def _saves(
    scene: Scene,
    doer: Role,
    saves: int = 1,
    savable: Against = ONE,
    bonus: Amount = NOTHING,
    automatically: bool = False,
    twice: bool = False,
) -> object:
    if twice:
        early = save_by(doer, savable._replace(which="each"), bonus)
        is_plain = savable.which in ("one", "each") and not savable.any_duration
        return s.React((c.Trigger("starts turn", only(doer)),), (early,)) if is_plain else None
    roll = save_by(doer, savable, bonus, automatically)
    if not scene.standing:
        return (roll,) * saves
    if savable.which == "trigger" and savable.names:
        felled = c.Trigger("afflicts", None, only(doer), details=savable.names)
        return s.React((felled,), (roll,), timing="before")
    if automatically and savable.names and not savable.any_duration:
        saving = c.Trigger("saves", only(doer), None, (c.SavingAgainst(savable.names),))
        return s.React((saving,), (e.Save(doer, automatic=True),), timing="before")
    return (roll,) * saves


def _cannot_save(scene: Scene, savable: Against = ONE, saves: int = 1) -> object:
    names = savable.names if savable.which in ("one", "each") else _own_name(scene)
    return s.cannot("saves", when=c.SavingAgainst(names) if names else None)


def _own_name(scene: Scene) -> Words:
    """By which a saving throw against the card's own effect is known."""
    sure(timing.last_lasting(scene, savable=True))
    return (standard_words(scene.power.name),)


save.bans(_cannot_save)
for _first in ("{whom:party} {saves}", "{saves} to {whom:party}"):
    Verb("grant|give", _first, "{savable}", "{bonus:save bonus}").does(
        lambda whom, saves, savable=ONE, bonus=NOTHING: (save_by(whom, savable, bonus),) * saves
    )
shake = Verb(
    "save|succeed|pass",
    "[[on|at] [a|one|the [triggering]|that] [death] save]",
    "{savable}",
    voice="either",
)
shake.does(
    lambda scene, doer, savable=ONE, automatically=True: _saves(
        scene, doer, 1, savable, automatically=True
    )
)
shake.bans(_cannot_save)
means("death", "death", ("death",))


def _save_turns_out(
    doer: c.Creatures, verb: str, banes: Words = (), savable: Against = ONE
) -> c.Trigger | None:
    names = banes + savable.names
    tests = (c.SavingAgainst(names),) * bool(names)
    moment = "fails save" if verb == "fail" else "passes save"
    return c.Trigger(moment, doer, None, tests) if savable.which == "one" or names else None


Verb("fail|succeed|pass", "[on|at] [a|{its}|any] [{banes:death}] save", "{savable}").happens(
    _save_turns_out
)
Verb("save|make", "(a successful save|{savable})", "{savable}").happens(_save_turns_out)
Verb("make|roll", "a {banes:death} save").happens(
    lambda doer, banes: c.Trigger("saves", doer, None, (c.SavingAgainst(banes),))
)


@Verb("pass|succeed", "[on|at] {its} next save", voice="either").does
def _passes_the_next(doer: Role, automatically: bool) -> object:
    return s.React(
        (c.Trigger("saves", only(doer)),), (e.Save(doer, automatic=True),), "once", "before"
    )


@Verb("save|succeed|make", "[[on] a [successful] save] or {deeds}", voice="fate", doubt=-2).does
def _saves_or(scene: Scene, doer: Role, deeds: Steps) -> object:
    scene.enter(e.Save(doer), "failure")
    done_by(scene, doer, deeds)
    return ()


def _saves_badly(scene: Scene, signed: int) -> object:
    last = sure(timing.last_lasting(scene, savable=True))
    if scene.standing or scene.outline.conditions(scene.spot) or scene.watch_at(scene.spot):
        return s.Modifier(("save",), Amount(signed), when=c.SavingAgainst(_own_name(scene)))
    harden(scene, last, signed)
    return ()


filler("the save", "[all|the|its] saves {against this}")
can_be_subject("the save")
Verb("take|have", "a {signed} penalty (to|on) {the save}", voice="fate").does(_saves_badly)
Verb("take|have|be", "[made (with|at)] a {signed} penalty", subject="the save").does(_saves_badly)


@Verb(
    "take|have|gain",
    "a {signed} (penalty|bonus) (to|on) ({its}|the) (next|first) save [[that] {bearer} makes]"
    " [{own:own effect}]"
    " [before the end of the encounter]",
    voice="fate",
    doubt=1,
).does
def _on_the_next_save(scene: Scene, signed: int, own: bool = False) -> object:
    when = c.SavingAgainst(_own_name(scene)) if own else None
    return s.Modifier(("save",), Amount(signed), when=when, limit="once")


means("own effect", "{against this}", True)


# Rolls as events

means("d20 roll", "attack roll", "attack")
means("d20 roll", "save", "save")
means("d20 roll", "[skill|ability] check", "check")
same_as("d20 roll", "{skills} check", "{based skills} check")
list_of("d20 rolls", "d20 roll", "(,|[,] or) [a]")
Verb("make|roll", "(a|any) {kinds:d20 rolls}", "{dislike}", doubt=1).happens(
    lambda doer, kinds: c.Trigger("rolls d20", doer, details=kinds)
)
Verb("make|roll", "a d20 [roll]", "{dislike}").happens(lambda doer: c.Trigger("rolls d20", doer))
Verb("make|roll", "(a damage roll|[for] damage)", "{dislike}").happens(
    lambda doer: c.Trigger("rolls damage", doer)
)
Verb("make|roll", "{attacks} {dislike}").happens(
    lambda doer, attacks: c.Trigger("rolls d20", doer, None, attacks, ("attack",))
)


@Verb(
    "roll", "a [natural] {least:number} [(or|-) {most:number}] on (a|{its}) attack [roll]"
).happens
def _rolls_natural(doer: c.Creatures, least: int, most: int = 0) -> c.Trigger | None:
    shows = at_least(least, "natural roll", most=most or least)
    return (
        c.Trigger("rolls d20", doer, None, (shows,), ("attack",))
        if least <= (most or least) <= 20
        else None
    )


# Checks. With two skills, the card becomes one way for each.

Verb("choose|name", "a skill").means()
Verb("make", "a check with that skill against dc {amount}").does(
    lambda amount: e.Check(ANY_SKILL, amount)
)
Verb("make", r"a ({skill} check [\(] [against] dc {amount} [\)]|dc {amount} {skill} check)").does(
    lambda doer, skill, amount: e.Check(skill, amount) if doer == "user" else None
)


@Verb(
    "make",
    "a <one:athletics|acrobatics> [or <other:athletics|acrobatics>] check to escape [the grab]",
).does
def _escapes(scene: Scene, one: Any, other: Any = "") -> object:
    if not other:
        return e.Escape(one)
    choice = scene.add(e.Choice(((one, ()), (other, ()))))
    first = scene.outline.add(e.Escape(one), Spot(choice.number, "0"), scene.sentence)
    scene.outline.edit(scene.outline.clone(first, Spot(choice.number, "1")), skill=other)
    return ()
