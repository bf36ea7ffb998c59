"""Saving throws, skill checks, and sentences that say when an effect ends."""

from typing import Any

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.attaching import harden, is_about_an_area, is_standing
from bloodied.cards.meaning.clauses import done_by
from bloodied.cards.meaning.outline import HELD, SUSTAIN, Act, Spot, Until
from bloodied.cards.meaning.roles import only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import ANY_SKILL, lapsed
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import filler, list_of, means, phrase, same_as
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb, can_be_subject
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, at_least
from bloodied.model.words import Role

Words = tuple[str, ...]
NOTHING = Amount()

filler("borne", "(on|affecting) {oneself}|[that] {bearer} (takes|is (suffering|taking)) [from]")
filler(
    "savable thing",
    "[ongoing damage (or|and) [a|any]] ((effect|condition) [(and|or)"
    " (ongoing damage [effect]|effect|condition)]"
    " [{borne}] ([that] a save (can|could|would) end [{borne}]|with [a] save ends durations)"
    "|save ends (effect|condition) [{borne}])",
)
filler(
    "any ailment", "{savable thing}|(effect|condition) [(and|or) ongoing damage [effect]] [{borne}]"
)
means(
    "savable",
    "against ({savable thing}|(one|a|any one|a single) {any ailment} [of {its} choice])",
    "one",
)
means("savable", "against (each|every|all|any) {any ailment}", "each")
means(
    "savable",
    "(against ((the triggering|the|that) (effect|condition)|it)"
    " [, even if it (does not|would not) normally (allow (one|a save)|end on a save)]"
    "|to (avoid (falling|being knocked) prone|(stay|remain) (standing|on {its} feet)))",
    "trigger",
)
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

save = Verb("make|roll|attempt|gain", "{saves}", "{savable}", "{bonus:save bonus}", voice="either")
save.bans(lambda saves: s.cannot("saves"))
save.happens(lambda doer, saves: c.Trigger("saves", doer))


@save.does
def _saves(
    doer: Role,
    saves: int = 1,
    savable: Any = "one",
    bonus: Amount = NOTHING,
    automatically: bool = False,
) -> object:
    return (e.Save(doer, bonus, against_what=savable, automatic=automatically),) * saves


for _first in ("{whom:party} {saves}", "{saves} to {whom:party}"):
    Verb("grant|give", _first, "{savable}", "{bonus:save bonus}").does(
        lambda whom, saves, savable="one", bonus=NOTHING: _saves(whom, saves, savable, bonus)
    )
shake = Verb(
    "save|succeed|pass",
    "[[on|at] (a|one|the [triggering]|that) save]",
    "{savable}",
    "against {banes}",
    voice="either",
)
shake.does(
    lambda doer, savable="one", automatically=True: _saves(doer, 1, savable, automatically=True)
)
shake.bans(lambda verb, banes=(): s.cannot("saves", when=c.SavingAgainst(banes) if banes else None))
means("death", "death", ("death",))


def _save_turns_out(
    doer: c.Creatures, verb: str, banes: Words = (), savable: str = "one"
) -> c.Trigger | None:
    tests = (c.SavingAgainst(banes),) * bool(banes)
    return (
        None
        if savable != "one"
        else c.Trigger("fails save" if verb == "fail" else "passes save", doer, None, tests)
    )


Verb("fail|succeed|pass", "[on|at] [a|{its}|any] [{banes:death}] save", "against {banes}").happens(
    _save_turns_out
)
Verb("save|make", "(a successful save|{savable})", "against {banes}").happens(_save_turns_out)


@Verb("pass|succeed", "[on|at] {its} next save", voice="either").does
def _passes_the_next(doer: Role, automatically: bool) -> object:
    return s.React(
        (c.Trigger("saves", only(doer)),), (e.Save(doer, automatic=True),), "once", "before"
    )


@Verb("save|succeed", "[on a save] or {deeds}", voice="fate").does
def _saves_or(scene: Scene, doer: Role, deeds: Steps) -> object:
    scene.enter(e.Save(doer), "failure")
    done_by(scene, doer, deeds)
    return ()


@Verb(
    "make|roll",
    "[a] saves at [both] the start (of {its} turn as well as [at] the end [of {its} turn]|and [the]"
    " end of [each of] {its} turns)",
    voice="either",
).does
def _saves_early(doer: Role) -> object:
    return s.React((c.Trigger("starts turn", only(doer)),), (e.Save(doer, against_what="each"),))


@Verb(
    "end|remove|recover",
    "[from] <count:one|a|all|any|each|every> ({savable thing}|(effect|condition) on {whom:party}"
    " [that] a save can end)",
    "(on|from) {whom:party}",
    voice="either",
).does
def _ends_one(doer: Role, count: str, whom: Role | None = None) -> object:
    return _saves(whom or doer, 1, "one" if count in ("one", "a") else "each", automatically=True)


filler("all savable", "all {savable thing}")
Verb("end", subject="all savable").does(lambda: _saves("user", 1, "each", automatically=True))


def _saves_badly(scene: Scene, signed: int) -> object:
    last = next(
        (
            x
            for x in scene.outline.latest()
            if isinstance(x.effect, e.Impose) and x.effect.until.save
        ),
        None,
    )
    harden(scene, sure(last), signed)
    return ()


filler("the save", "[the|its] saves {against this}")
Verb("take", "a {signed} penalty (to|on) {the save}", voice="fate").does(_saves_badly)
Verb("take|have|be", "[made (with|at)] a {signed} penalty", subject="the save").does(_saves_badly)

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


# When an effect ends. A thing that lasts means its name, or "" for whatever has been printed.

means(
    "this effect",
    "(this|the|these|both|that) ([{_:condition}] condition|[{_:word}] effect|bonus|penalty|stance"
    "|aura|benefit"
    "|resistance|vulnerability|duration|form|invisibility|concealment)|this [power]",
    "",
)
same_as("this effect", "(this|the|these|both) <word:mark|grab|zone|wall>", "<word:wall> [created]")
same_as("this effect", "the {conjured}")
can_be_subject("this effect")


def _ends(scene: Scene, name: str, said: Predicate) -> object:
    if name == "grab":  # whoever holds a grab can always let go
        return () if said.modal == "can" else e.Cure(scene.talk.target, ("grabbed",))
    return e.Dispel()


Verb("end|dismiss|leave|break", "{name:this effect}", "early", either_way=True).does(_ends)
Verb("come", "to an end", subject="this effect").does(
    lambda scene, doer, said: _ends(scene, doer, said)
)
Verb("recover", "from this effect", voice="fate").means(e.Dispel())


@Verb(
    "last|persist|remain|continue|be",
    "[in place|now]",
    "[for another round]",
    "({until}|<saves:save ends>)",
    subject="this effect",
).does
def _lasts(
    scene: Scene, doer: str, verb: str, until: Until | None = None, saves: str = ""
) -> object:
    until = Until(s.SAVE_ENDS) if saves else until
    if scene.outline.home(scene.spot) == SUSTAIN:
        scene.ends_when += until.duration.until if until else ()
        return () if until is None or "next" in until.duration.clock else None
    if until is None or (verb == "be") != bool(saves):
        return None
    return _give_a_duration(scene, doer, until)


def _give_a_duration(scene: Scene, name: str, until: Until) -> object:
    outline = scene.outline
    earlier = [act for act in outline if act.sentence < scene.sentence]
    if name in ("zone", "wall") and scene.area is None:  # nothing has said that it is made
        parts = [
            x
            for x in outline.at(scene.spot)
            if is_standing(scene, x) and is_about_an_area(scene, x)
        ]
        earlier = [scene.add(e.Create("zone", "area", (), s.Duration()), waits=True)]
        for act in parts:
            outline.move(act, Spot(earlier[0].number, HELD))
    waiting = [act for act in earlier if act.waits and _is_called(act, name)]
    if waiting:
        timing.time_last(
            scene,
            until,
            [x for x in earlier if not name or _is_called(x, name) or name in ("zone", "wall")],
        )
    elif scene.replacing is not None:
        timed = [x for x in earlier if x.bond and _ends_with_a_turn(x.effect)]
        for act in timed if len({x.bond for x in timed}) == 1 else sure(None):
            timing.time_act(scene, act, until, act.bond)
    elif not (scene.standing and until == Until()):
        return None
    return ()


def _is_called(act: Act, name: str) -> bool:
    effect = act.effect
    if name in ("mark", "grab"):
        return any(getattr(x, "name", "").startswith(name) for x in getattr(effect, "states", ()))
    return not name or getattr(effect, "name", "") == {"wall": "zone"}.get(name, name)


Verb("sustain", "(the|{its}|all {its}) (grab|effect|zone)").does(
    lambda scene: () if scene.outline.home(scene.spot) == SUSTAIN else None
)
Verb("expire", "at {deadline} if not [already] used", subject="this effect").does(
    lambda scene, deadline: _give_a_duration(scene, "", Until(deadline))
)

# Traits that stop for a while

filler(
    "this trait",
    "(this|the) (trait|aura|benefit|resistance)|[{its}] (regeneration|aura)|[{its}] {_:card name}"
    " [aura]",
)


def _lapses(scene: Scene) -> s.State | None:
    return lapsed(scene.power.name) if scene.trait and scene.watch_at(scene.spot) else None


@Verb("function|work", "[<next:on|during> {its} next turn]", subject="this trait").bans
def _does_not_function(scene: Scene, next: str = "") -> object:
    token = sure(_lapses(scene))
    return e.Impose("user", (token,), s.Duration("end of next turn")) if next else token


Verb("regenerate", "[<next:on|during> {its} next turn]").bans(_does_not_function)
Verb("be", "(negated|suppressed|deactivated|inactive)", subject="this trait").does(_lapses)
Verb("lose", "{this trait}", voice="either").does(_lapses)
Verb(
    "regain", "{number} hp when {bearer} starts {its} turn and has at least 1 hp", voice="either"
).does(lambda number: s.Regeneration(Amount(number)))


def _ends_with_a_turn(effect: object) -> bool:
    return isinstance(effect, e.Impose | e.Create) and "turn" in effect.until.clock
