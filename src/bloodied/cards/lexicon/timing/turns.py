"""A creature's turns, and the actions that it has in them."""

from dataclasses import replace

from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.occasions import Occasion
from bloodied.cards.meaning.outline import Until
from bloodied.cards.meaning.parties import filter_of
from bloodied.cards.meaning.roles import Quality, any_of, narrowed, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, list_of, means, one_of, phrase, same_as
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import CREATURE, Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.bans import NAMED
from bloodied.model.moments import ACTION_KINDS
from bloodied.model.node import walk
from bloodied.model.words import Role

# Actions

phrase("more actions", "(<count:a|one|two|2>|another) [extra] {slot} actions [this turn]")(
    lambda slot, count="a": (slot,) * (1 + (count in ("two", "2")))
)
Verb(
    "gain",
    "{slots:more actions}",
    "(and takes it|[[,] that] ({bearer} must (use|take)|must be (used|taken))"
    " [before the end of {its} turn])",
    voice="either",
).does(lambda doer, slots: tuple(e.ExtraAction(slot, doer) for slot in slots))
Verb(
    "take",
    "((a|one) extra|another) {slot} action [this turn|before the end of {its} turn]",
    voice="either",
    unsaid=True,
).does(lambda doer, slot: e.ExtraAction(slot, doer))
Verb("grant|give", "{whom:party} {slots:more actions}").does(
    lambda whom, slots: tuple(e.ExtraAction(x, whom) for x in slots)
)
Verb("take", "(a|one|<two:two|2>) [immediate] <slot:standard|move> actions").does(
    lambda doer, slot, two="": e.UsePower(doer, f"{slot} action", times=2 if two else 1)
)
Verb(
    "take|gain",
    "(a|one) extra {slot} action ((each|every|per) (round|turn)|(on|during) (each [of {its}]|{its})"
    " turn)",
).does(
    lambda doer, slot: s.React(
        (c.Trigger("starts turn", only(doer)),), (e.ExtraAction(slot, doer),)
    )
)
Verb("take", "a {one:slot} [action] or a {other:slot} action").does(
    lambda doer, one, other: e.Choice(
        tuple((x, (e.UsePower(doer, f"{x} action"),)) for x in (one, other)), doer
    )
)
one_of("action kind", ACTION_KINDS)
means("action kind", "[immediate] (interrupts|reactions)", "immediate")
list_of("action kinds", "action kind", "[actions|attacks] (,|[,] and|[,] or) [take|use|make]")
acts = Verb(
    "take|use|make|act",
    "[[a|any] [{kinds:action kinds}] (actions|attacks|<reacts:reactions>)]",
    "against <foe:you>",
    voice="fate",
)


@acts.bans
def _cannot_act(verb: str, kinds: tuple[str, ...] = (), foe: str = "", reacts: str = "") -> object:
    if foe:
        return (
            NAMED["unable to make opportunity attacks on a foe"]
            if kinds == ("opportunity",)
            else None
        )
    if verb == "make" and not kinds:
        return None
    return s.cannot("acts", *(x for x in ACTION_KINDS if x in kinds or not kinds))


Verb("take|use", "[immediate] interrupts or [immediate] reactions").bans(
    lambda: s.cannot("acts", "immediate")
)
Verb("take|make", "opportunity (actions|attacks)").holds(
    lambda doer, said: (
        c.Has(doer, "able to take opportunity actions") if said.modal == "can" else None
    )
)
Verb("take", "no actions", voice="fate").means(NAMED["unable to act"])
Verb("take", "more than one action (a|per|each) turn").bans(lambda: s.cannot("acts", "second"))
Verb("use", "no action powers").bans(lambda: s.cannot("acts", "no action"))
filler("limited", "encounter|daily|recharge")
Verb("use", "{limited} [, {limited}] [,] (or|and) {limited} powers").bans(
    lambda: s.cannot("acts", "limited")
)

# Turns

turn = Verb(
    "start|end",
    "({its}|a|any|each|(any|each|one) of {its}) [<first:first>] turn [of (the|a) encounter]",
    "without <idle:having moved|moving> [{least:at least}]",
    "without <idle:attacking|having attacked|making an attack|having made an attack> [{foe:role}]",
)


@turn.happens
def _turns(
    doer: c.Creatures,
    verb: str,
    first: str = "",
    idle: str = "",
    least: int = 0,
    foe: Role | None = None,
) -> c.Trigger | None:
    tests: tuple[c.Test, ...] = (c.Has("candidate", "on its first turn"),) * bool(first)
    if idle:
        attacked = c.Did("attacks", "candidate", foe, "turn")
        tests += (c.Not(attacked if "attack" in idle else c.HasMoved("candidate", least)),)
    if idle and verb == "start":
        return None
    return c.Trigger(f"{verb}s turn", replace(doer, tests=tests))


@Verb("move", "[{least:at least}] (on|during) {its} [<later:next>] turn").happens
@Verb("attack", "[{foe:role}] (on|during) {its} [<later:next>] turn").happens
def _lets_it_pass(
    doer: c.Creatures,
    verb: str,
    said: Predicate,
    later: str = "",
    least: int = 0,
    foe: Role | None = None,
) -> Occasion | None:
    """What someone does not do on a turn is known as that ends."""
    if not said.negated or said.past:
        return None
    trigger = sure(_turns(doer, "end", idle=verb, least=least, foe=foe))
    until = Until(s.Duration("end of next turn", sure(doer.only))) if later else None
    return Occasion((trigger,), doer.only, "once" if later else "", until)


phrase("a turn", "{party:maker} turn")(
    lambda scene, party: replace(filter_of(scene, party), count=0)
)
Verb("start|end", subject="a turn").happens(lambda doer, verb: c.Trigger(f"{verb}s turn", doer))
Verb("roll|make", "([for] initiative|an initiative check)").happens(
    lambda doer: c.Trigger("starts fight", doer)
)
filler("the fight", "combat|(the|a) (encounter|fight|battle)|initiative")
Verb("start|be", "[rolled]", subject="the fight").happens(
    lambda: c.Trigger("starts fight", only("user"))
)
Verb("start", "(each|a|the) (battle|encounter|fight) with ({temporary}|{boons})").does(
    lambda doer, temporary=None, boons=(): (
        boons
        or s.React(
            (c.Trigger("starts fight", only(doer)),), (e.Heal(doer, temporary, "temporary"),)
        )
    )
)


@Verb(
    "start|end", "{its} next turn", "{where:positions}", "(while|still) {where:attributes}"
).happens
def _next_turn(
    scene: Scene, doer: c.Creatures, verb: str, said: Predicate, where: Quality | None = None
) -> object:
    test = where and (lambda who: c.Not(where(who))) if said.negated else where
    if said.negated and where is None:
        return None
    until = Until(s.Duration("end of next turn", sure(doer.only)))
    return Occasion((c.Trigger(f"{verb}s turn", narrowed(doer, test)),), doer.only, "once", until)


# Several turns a round

list_of("counts", "a count", "(,|[,] and)")
same_as("a count", "[(on|at)] [initiative] [count] {number}")
filler("a round", "(in|during|per|each) [a] round")
filler(
    "each turn",
    "(on|at the start of|during) each [of (its|his|her|these|those|the)] (turn|initiative [count])",
)
filler("full turn", "(a|{its}) [full] turn")


def _turns_of(scene: Scene) -> s.Turns | None:
    states = (x for act in scene.outline for x in getattr(act.effect, "states", ()))
    return next((x for x in states if isinstance(x, s.Turns)), None)


@Verb(
    "act|take|gain|have",
    "[{times:repeats}|{times:number} [full] turn|{full turn}] [{a round}] [, once for each head]"
    " [,] ((on|at) initiative [count]|set initiative count of) {counts}",
).does
def _acts_on_counts(scene: Scene, counts: tuple[int, ...], times: int = 0) -> object:
    fits = scene.trait and len(counts) > 1 and times in (0, len(counts))
    return s.Turns(tuple(sorted(counts, reverse=True))) if fits else None


@Verb("roll|make", "(initiative {times:repeats}|{times:number} initiative checks)").does
def _rolls_for_turns(scene: Scene, doer: Role, times: int) -> object:
    """Alone, that could be to keep the better result."""
    text = " ".join(line.text for line in scene.power.card.lines)
    is_for_turns = scene.trait and doer == "user" and " turn" in text and 1 < times < 6
    return s.Turns(checks=times) if is_for_turns and "higher" not in text else None


@phrase("opener", "at the start of (combat|(the|a|each) encounter) [,]", doubt=-1)
def _from_the_start(scene: Scene, rest: Rest) -> None:
    """It adds nothing to a count of turns, or to a rule for those who have had none."""
    rules = walk(tuple(act.effect for act in scene.made_by(rest)))
    if not any(getattr(x, "condition", "") == "yet to take a turn" for x in rules):
        sure(_turns_of(scene))


def _follows_from_its_turns(verbs: str, words: str, subject: str = CREATURE) -> None:
    """Each turn brings a turn's actions and the immediate action back, with no more said."""
    Verb(verbs, words, subject=subject).does(lambda scene: () if _turns_of(scene) else None)


_follows_from_its_turns(
    "take|gain|have",
    "({full turn} on (each|both) [initiative] (result|count)|{_:number} [full] turn {a round}"
    r"|a full set of actions [\( standard , move , minor \)] {each turn})",
)
_follows_from_its_turns(
    "take|use",
    "({_:number} immediate actions per round [,] but only one|one immediate action) between (one"
    " turn and the next|each [pair of] turn)",
)
_follows_from_its_turns("regain", "[the use of] {its} immediate action {each turn}")
_follows_from_its_turns("roll", "for recharge {each turn}")
filler("its reactions", "{its} ability to take [a] immediate actions")
_follows_from_its_turns("recharge", "{each turn}", "its reactions")
filler("each set", "each (check|set of actions)")
_follows_from_its_turns("correspond", "to (a different|one of {its}) {_:word}", "each set")
Verb("roll", "initiative").bans(
    lambda scene: () if scene.trait and "initiative counts" in str(scene.power.card) else None
)
Verb("delay", "or ready [a] actions").bans(lambda: s.cannot("waits"))


@Verb("have", "a standard action instead of ({its}|the) normal allotment of actions").does
def _has_one_action(scene: Scene) -> object:
    return s.cannot("acts", "second") if _turns_of(scene) else None


@phrase("opener", "on each turn ,")
def _on_each(scene: Scene, rest: Rest) -> None:
    sure(_turns_of(scene))
    rest()


# An extra initiative count

phrase("trigger line", "on an initiative of {number} + {its} initiative [check|result]")(
    lambda number: Occasion((c.Trigger("has count", only("user"), details=(str(number),)),), "user")
)
filler("to act", "to (make|take) (this|the) (attack|move)")
filler("of acting", "of {oneself} (making|taking) (the|this) (attack|move)")


@Verb(
    "be",
    "if {bearer} cannot use [a] free action [{to act}] {owing to} a {afflictions} effect , [then]"
    " (that|the) effect ends instead [{of acting}]",
    unsaid=True,
    doubt=-9,
).does
def _shakes_it_off(scene: Scene, afflictions: tuple[str, ...]) -> object:
    """It happens by itself, in place of the power, whenever the power's trigger comes."""
    held = any_of(*(c.Has("user", name) for name in afflictions))
    triggers = tuple(replace(x, tests=(*x.tests, held)) for x in scene.power.triggers)
    watch = s.React(triggers, (e.Cure("user", afflictions), e.CANCEL), timing="before")
    scene.power = replace(scene.power, states=(*scene.power.states, watch))
    return () if scene.answers("has count") else None
