"""Changing the trigger: rerolls, turned attacks and blows that do not land."""

from bloodied.cards.lexicon.frames.waiting import FREE
from bloodied.cards.lexicon.nouns.boons import ANY_D20
from bloodied.cards.lexicon.verbs.usage import setting
from bloodied.cards.meaning.roles import only
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import (
    CRITS,
    FOR_THE_TRIGGER,
    HALVED,
    HARMLESS,
    HITS,
    MERELY_HITS,
    MISSES,
    lessened,
)
from bloodied.cards.syntax.phrases import filler, means
from bloodied.cards.syntax.verbs import Verb, can_be_subject
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.words import Role

filler(
    "the new roll",
    "the ((new|second) (result|roll)|result of the reroll) [instead]"
    " [[,] even if it ('s|is) (lower|worse) [than the (first|original) [result|roll]]]",
)
filler("stands", "[,] ((and|but) [must] (take|use|keep)|taking|using|keeping) {the new roll}")
means(
    "better die",
    "[,] (taking|using|keeping|and you can use) (the (better|higher) [of the two] [result|roll]"
    "|either result)",
    "higher",
)
filler("die roll", "[missed] attack [roll]|d20 [roll]|roll|die|[failed] save|[skill|ability] check")
means(
    "own roll",
    "(a|one [of {its}]) attack roll",
    c.Trigger("rolls d20", only("user"), details=("attack",)),
)
filler(
    "that roll",
    "(the [triggering]|that|{its}|a) {die roll} [, {die roll}] [(,|or) {die roll}]"
    " [[,] or {die roll}]"
    " [[that] {bearer} just (made|failed)]",
)
can_be_subject("that roll", "that damage")


_OF_A_D20 = ("attacks", "hits", "misses", "rolls d20", "saves", "fails save", "passes save")


def _rerolls(
    scene: Scene, doer: Role, bonus: Amount | None = None, op: s.Op | None = None
) -> object:
    """To keep the better of the two is a second die, as with advantage."""
    has_a_roll = (
        scene.answers(*_OF_A_D20) if scene.triggers else scene.triggered or not scene.attacks
    )
    if (op and bonus) or not has_a_roll:
        return None
    if op is not None:
        return e.Impose(doer, (s.Modifier(ANY_D20, op=op),), FOR_THE_TRIGGER)
    helped = (e.Impose(doer, (s.Modifier(ANY_D20, bonus),), FOR_THE_TRIGGER),) if bonus else ()
    return (*helped, e.Reroll("d20"))


for _verb, _first in (
    ("reroll", "[{that roll}]"),
    ("reroll", "it"),
    ("roll|make", "[{that roll}] again"),
    ("roll|make", "a (new|second) attack roll"),
):
    Verb(_verb, _first, "{bonus:save bonus}", "{stands}", "{op:better die}", voice="either").does(
        _rerolls
    )


@Verb("reroll", "{trigger:own roll}", "{stands}", doubt=-1).does
def _rerolls_any(scene: Scene, doer: Role, trigger: c.Trigger) -> object:
    """With no Trigger line, the roll that is named is the trigger."""
    if doer != "user" or scene.triggered or scene.attacks or scene.power.action not in FREE:
        return None
    setting(scene, triggers=(trigger,))
    return e.Reroll("d20")


Verb("take|use|keep|accept", "{the new roll}", voice="either").does(
    lambda scene: () if scene.last(e.Reroll) else None
)
Verb("reroll", "(the [triggering]|that|{its}) damage [roll|dice]", "{stands}").means(
    e.Reroll("damage")
)
Verb("reroll", r"any roll \( d20 or damage \)").means(
    e.Choice((("", (e.Reroll("d20"),)), ("", (e.Reroll("damage"),))))
)
Verb("force", "an enemy (attack to reroll|to reroll (a|its) attack [roll])").means(
    e.Reroll("enemy attack")
)

# Turning an attack on someone else

filler("in its stead", "instead [of {_:party}]|in ({its}|{_:owner}) place|in place of {_:party}")
Verb(
    "be|take|experience",
    "((the|a) [new] target of (the [triggering]|that|its own) attack [{in its stead}]"
    "|((hit by|targeted by|subject to) the [triggering] attack|the (hit|attack)|[all [of]] the"
    " (effects|consequences"
    "|damage and effects) of the (hit|attack)) [,] {in its stead})",
    voice="fate",
).does(lambda doer: e.Redirect(doer))
Verb("replace", "{_:one} as the target of the [triggering] attack").does(
    lambda doer: e.Redirect(doer)
)
Verb("take", "(the|that|the triggering) damage {in its stead}", voice="fate").does(
    lambda scene, doer: e.Redirect(doer) if scene.answers("damages") else None
)


@Verb(
    "target|hit|be",
    "[made against|(redirected|directed) (to|at|against)] {whom:party}",
    "{in its stead}",
    doubt=1,
).does
def _is_turned(scene: Scene, whom: Role, verb: str) -> object:
    """An attack that "hits" another instead does so whatever its roll."""
    blows = scene.talk.blows
    if not (blows and blows.the == "triggering") or (
        verb != "be" and scene.answers("attacks") and verb == "hit"
    ):
        return None
    return (
        (e.Redirect(whom), HITS) if verb == "hit" and scene.answers("misses") else e.Redirect(whom)
    )


Verb("redirect", "the [triggering] attack (to|at|against) {whom:party}", "{in its stead}").does(
    lambda whom: e.Redirect(whom)
)

# Less harm, or none

filler(
    "that damage",
    "(the [triggering]|that) damage [taken|dealt|(against|to) {oneself}|[that] {_:one} [would]"
    " take]"
    " [(from|of|by) ({that blow}|[a|one] attack)]"
    "|{that blow} 's damage",
)
Verb("reduce", "{that damage}", "by {amount}", "to <none:0>").does(
    lambda amount=None, none="": HARMLESS if none else amount and lessened(amount)
)
Verb("drop|fall", "to 0", subject="that damage").means(HARMLESS)
Verb("negate|ignore|prevent", "{that damage}").means(HARMLESS)
Verb(
    "prevent|negate|ignore", "{amount} (of {that damage}|[points of] damage [from {that blow}])"
).does(lambda amount: lessened(amount))
Verb("halve", "{that damage}").means(HALVED)
Verb("avoid|dodge|evade", "the [triggering] attack").means(MISSES)
Verb("treat|turn", "{that blow} (as|into) a critical hit").means(CRITS)
filler(
    "the trigger",
    "(the [triggering]|that) (attack|hit|[forced] movement|condition|push|pull|slide|action)|the"
    " triggering effect|the target 's action",
)
can_be_subject("the trigger")
Verb("negate|cancel|ignore|lose", "{the trigger}").means(e.CANCEL)
Verb("be", "(affected|moved) by {the trigger}", voice="fate").bans(lambda: e.CANCEL)
Verb("fail|have", "[no effect [on {oneself}]]", subject="the trigger").means(e.CANCEL)
means("outcome", "a miss", MISSES)
means("outcome", "a hit", HITS)
Verb("be", "[treated as|considered] {outcome}", subject="the trigger").does(lambda outcome: outcome)
filler("the critical hit", "the [triggering] critical hit")
Verb("be", "[treated as] a (normal|regular) hit", subject="the critical hit").does(
    lambda scene: MERELY_HITS if scene.answers("hits") else None
)
filler("the miss", "the miss")
Verb("be", "a hit", subject="the miss").means(HITS)
# This only restates the rule of interrupts.
Verb("make|continue|complete|finish", "(its|the) attack (if able [to do so]|as normal)").does(
    lambda scene: () if scene.power.interrupts else None
)
filler("that blow", "the triggering (enemy|creature) 's attack")
