"""Using powers, taking actions and turns, and making others do so."""

from dataclasses import replace
from typing import Any, NamedTuple

from bloodied.cards.lexicon.frames.asking import choose
from bloodied.cards.lexicon.frames.waiting import as_an_action
from bloodied.cards.lexicon.nouns.boons import Boons
from bloodied.cards.lexicon.verbs.harming import Harm
from bloodied.cards.meaning.clauses import Rest, done_by
from bloodied.cards.meaning.occasions import Occasion
from bloodied.cards.meaning.outline import Call, Spot, Until
from bloodied.cards.meaning.parties import Blows, Party, filter_of, for_each
from bloodied.cards.meaning.revising import revise, with_rule
from bloodied.cards.meaning.roles import Quality, narrowed, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THIS_USE
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import Unclear, filler, list_of, means, one_of, phrase, same_as
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb, can_be_subject
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import SPEED, Amount
from bloodied.model.bans import NAMED
from bloodied.model.moments import ACTION_KINDS
from bloodied.model.words import Action, Role

_MOST_REPEATS = 5
ANYONE = c.Creatures(count=1)


class Use(NamedTuple):
    power: str
    times: int = 1


class Aim(NamedTuple):
    party: Party | None = None
    spread: Any = "any"
    directed: bool = False


ANY_AIM = Aim()

same_as("times", "[up to] {number} [more]")
means("times", "a [immediate|regular|free|extra|second|single]|another|any", 1)
means("kind of power", "at will power", "at-will power")
means("kind of power", "at will attack [power]", "at-will attack power")
one_of("kind of power", ("encounter power", "encounter attack power", "attack power"))
filler(
    "known", "[that] {bearer} knows [that {bearer} has not [yet] (expended|used)]|of {its} choice"
)
phrase(
    "a use",
    "{times} {power:basic}|{times} {power:power name} [attack]|{times} [of {its}]"
    " {power:kind of power} [{known}]",
    "[{its}] {power:power name} [power|attack] [{times:repeats}|again]",
)(lambda power, times=1: Use(power, times) if times else None)
means("a use", "[{its}|a] second wind", Use("second wind"))
means("a use", "the total defense action", Use("total defense"))
means("a use", "a charge [attack]", Use("charge"))
means("a use", "a melee attack", Use("melee basic attack"))
phrase("uses", "{first:a use} [[,] <joint:and|and then|or> [use|make] {others:uses}]")(
    lambda first, joint="", others=((), ""): (
        None if others[1] not in ("", joint) else ((first, *others[0]), joint)
    )
)
phrase("aim", "(against|on) {party}", doubt=1)(lambda party: Aim(party))
means("aim", "(against|on) (a single|one|a) (target|creature)", Aim(None, "same"))
means(
    "aim",
    "[,] against the same (target|creature) or [against] (different (targets|creatures|enemies)|a"
    " different"
    " (one|target|creature))|[,] (divided|split) (as you (like|wish|choose|see fit)|among any"
    " targets)"
    "|against (a (creature|target)|an enemy) of its choice",
    ANY_AIM,
)
means(
    "aim",
    "[,] [making] each [attack] against a different (target|creature)|against [two|three|four]"
    " different (targets|creatures|enemies)",
    Aim(None, "different"),
)
means(
    "aim",
    "against ((a|the) (creature|target)|one of its allies|an ally) of {ours} choice",
    Aim(directed=True),
)


def _use(scene: Scene, doer: Role, use: Use, aim: Aim) -> tuple[()]:
    effect = e.UsePower(
        doer,
        use.power,
        None,
        use.times,
        spread=aim.spread if use.times > 1 else "any",
        directed=aim.directed,
    )
    scene.talk.striker, last = doer, next(iter(scene.outline.latest()), None)
    is_closing = last and last.effect == e.Move(doer, "walk", SPEED, c.Place("nearer", squares=0))
    if last and is_closing and use == Use("melee basic attack") and aim.party == Party("target"):
        scene.outline.change(last, effect=e.Charge(adjacent=True))  # that is what a charge is
    elif aim.party is None or aim.party.some == ANYONE:
        scene.add(effect)
    else:
        for_each(scene, aim.party, lambda whom: scene.add(replace(effect, against=whom)), doer)
    return ()


@Verb("make|use|take|gain", "{uses}", "{aim}", "(in (either|any) order)").does
def _uses(
    scene: Scene, doer: Role, uses: tuple[tuple[Use, ...], str], aim: Aim = ANY_AIM
) -> object:
    each, joint = uses
    if joint != "or":
        for use in each:
            _use(scene, doer, use, aim)
        return ()
    choice = scene.add(e.Choice(tuple((use.power.lower(), ()) for use in each), doer))
    for number, use in enumerate(each):
        scene.spot = Spot(choice.number, str(number))
        _use(scene, doer, use, aim)
    return ()


for _first in ("{whom:party} {use:a use}", "{use:a use} to {whom:party}"):
    Verb("grant|give", _first, "{aim}").does(
        lambda scene, whom, use, aim=ANY_AIM: _use(scene, whom, use, aim)
    )
Verb(
    "make",
    "a {power:basic} against [up to] {times:number} (different|separate)"
    " (targets|creatures|enemies)",
).does(lambda doer, power, times: e.UsePower(doer, power, times=times, spread="different"))
Verb("use", "{its} second wind for healing alone").does(
    lambda doer: e.UsePower(doer, "second wind", action="no action", heals_only=True)
)
Verb("make", "an opportunity attack against {whom:party}").does(
    lambda doer, whom: e.UsePower(doer, "melee basic attack", whom, action="opportunity")
)
same_as("a basic action", "[{its}|a] <word:second wind>", "the <word:total defense> action")
Verb("use|take", "{name:a basic action}").happens(
    lambda doer, name: c.Trigger("uses", doer, details=(name,))
)
runs = Verb("run", "[{its} speed]")
runs.does(lambda doer: e.UsePower(doer, "run"))
runs.happens(lambda doer: c.Trigger("uses", doer, details=("run",)))


@Verb("charge", "[{aim:quarry}]").does
def _charges(scene: Scene, doer: Role, aim: Aim = ANY_AIM) -> object:
    return _use(scene, doer, Use("charge"), aim)


phrase("quarry", "{party}", doubt=1)(lambda party: Aim(party))
means("quarry", "a creature of {ours} choice", Aim(directed=True))
Verb("charge", "{far:distance} toward the target [, covering at least {length}]").does(
    lambda far, length=0: e.Charge(length) if far == SPEED else None
)
filler("the charge", "the (charge 's|charge) attack")
Verb("gain|have", "a {signed} bonus", subject="the charge").does(
    lambda scene, signed: revise(scene, e.Charge, lambda x: replace(x, bonus=signed))
)


@Verb(
    "charge",
    "[,] (and (make|use)|making|using) ((the following|this) attack|[a] {power:power name}"
    " [attack]) (in place of|instead of) (a|the) [melee] basic attack",
).does
def _charges_with(scene: Scene, power: str = "") -> object:
    scene.enter(e.Charge(), "attack")
    return e.UsePower("user", power, "target") if power else Call("own")


# What is said of that use


def _a_change(boon: object) -> s.Modifier:
    if not isinstance(boon, s.Modifier):
        raise Unclear
    return boon


def _ruled(scene: Scene, rest: Rest, changes: Boons) -> None:
    """A change to the attack or the saving throw that has been printed."""
    outline = scene.outline
    made = [x for x in scene.made_by(rest) if isinstance(x.effect, e.UsePower | e.Save | Call)]
    for act in made or sure(None):
        for change in (
            replace(x, applies_to=(name,)) for x in map(_a_change, changes) for name in x.applies_to
        ):
            effect = outline[act.number].effect
            is_plain = change == s.Modifier(change.applies_to, change.amount)
            is_fixed = change.applies_to != ("attack",) or change.amount == Amount(
                change.amount.flat
            )
            if isinstance(effect, e.UsePower) and is_plain and is_fixed:
                names = ("extra damage",) if change.applies_to == ("damage",) else change.applies_to
                outline.change(act, effect=with_rule(effect, s.Modifier(names, change.amount)))
            elif getattr(effect, "times", 1) == 1:
                names = ("save",) if isinstance(effect, e.Save) else change.applies_to
                once = e.Impose(
                    getattr(effect, "who", "user"),
                    (replace(change, applies_to=names, limit="once"),),
                    FOR_THIS_USE,
                )
                outline.put_before(outline.add(once, act.spot, act.sentence), act)
            else:
                raise Unclear


@phrase("tail", "[,] [each] (with|at|gaining|taking|adding) {boons}", doubt=1, unread="boons")
def _with_a_bonus(scene: Scene, rest: Rest, boons: Any) -> None:
    with scene.for_now():
        scene.talk.blows = Blows(the="own")
        changes = scene.mean(boons)
    _ruled(scene, rest, changes)


@phrase(
    "tail",
    "[,] (dealing|doing|inflicting|that (deals|does)|with) {harm:extra harm}"
    " [on a hit|if {bearer} hits]",
)
def _with_extra_damage(scene: Scene, rest: Rest, harm: Harm) -> None:
    _ruled(scene, rest, (s.Modifier(("extra damage",), harm.amount, words=harm.types),))


filler("these attacks", "it|the attacks|these attacks|each (attack|power)")
Verb(
    "target",
    "(different (creatures|targets)|a different (creature|target))",
    subject="these attacks",
).does(lambda scene: revise(scene, e.UsePower, lambda x: replace(x, spread="different")))
Verb("target", "the same creature", subject="these attacks").bans(
    lambda scene: revise(scene, e.UsePower, lambda x: replace(x, spread="different"))
)
filler("that power", "(the chosen|that) power|this use of the power|doing so")
Verb("be|expend", "(expended|it)", subject="that power").bans(
    lambda scene: revise(scene, e.UsePower, lambda x: replace(x, keeps_use=True))
)
filler("a mortal blow", "damage of at least {_:owner} bloodied value")
Verb("kill", "{the bearer}", subject="a mortal blow").does(
    lambda scene: revise(scene, e.UsePower, lambda x: replace(x, after_each=(e.KILLING_BLOW,)))
)

# The card's own attack rolls

means("roll of the card", "(a|the [following]|this) (secondary|tertiary) attack", "further")
means("roll of the card", "(the following|this|the) attack", "own")
means("roll of the card", "(the|this) attack (again|a second time|once more)", "again")
same_as("at whom", "(against|on) {party}")
means(
    "at whom",
    "against the same [target|creature] or a different (target|creature|one)",
    Party(some=ANYONE),
)


@Verb("make", "{which:roll of the card}", "{whom:at whom}", ":").does
def _calls(scene: Scene, doer: Role, which: Any, whom: Role | None = None) -> object:
    """It is made on whoever is the target where it stands."""
    if doer != "user":
        return None
    talk = scene.talk
    if whom is None and scene.watch_at(scene.spot):
        whom = sure(talk.other)
    if whom not in (None, "target") and not any(
        x.variable == whom for x in scene.outline.around(scene.spot)[:1]
    ):
        scene.enter(e.Each(only(sure(whom)), ()), "effects")
    return Call(which, "same target" if whom == "target" else "")


@Verb(
    "repeat|make",
    "(the|this) attack",
    "({times:repeats} [more]|{times:number} more times)",
    "{whom:at whom}",
    "(against|on|in) the same <area:area>",
).does
def _repeats(
    scene: Scene, doer: Role, verb: str, times: int = 0, whom: Role | None = None, area: str = ""
) -> object:
    if (verb == "make" and not times) or times > _MOST_REPEATS:
        return None
    return (Call("again", "same area") if area else sure(_calls(scene, doer, "again", whom)),) * (
        times or 1
    )


@Verb("attack|make", "[an attack against] {whom:party}").does
def _attacks(scene: Scene, doer: Role, whom: Role) -> object:
    if scene.attacks and doer == "user" and not scene.rolls:  # it leads in to the Attack line
        return _calls(scene, doer, "own", whom)
    return e.UsePower(doer, "attack", whom) if whom == "target" else None


# Actions

phrase("more actions", "(<count:a|one|two|2>|another) [extra] {slot} actions [this turn]")(
    lambda slot, count="a": (slot,) * (1 + (count in ("two", "2")))
)
Verb(
    "gain",
    "{slots:more actions}",
    "(and takes it|[[,] that] {bearer} must (use|take))",
    voice="either",
).does(lambda doer, slots: tuple(e.ExtraAction(slot, doer) for slot in slots))
Verb("take", "((a|one) extra|another) {slot} action [this turn]", voice="either", unsaid=True).does(
    lambda doer, slot: e.ExtraAction(slot, doer)
)
Verb("grant|give", "{whom:party} {slots:more actions}").does(
    lambda whom, slots: tuple(e.ExtraAction(x, whom) for x in slots)
)
Verb("take", "(a|one|<two:two|2>) [immediate] <slot:standard|move> actions").does(
    lambda doer, slot, two="": e.UsePower(doer, f"{slot} action", times=2 if two else 1)
)
Verb("take", "(a|one) extra {slot} action (each|every) (round|turn)").does(
    lambda doer, slot: s.React(
        (c.Trigger("starts turn", only(doer)),), (e.ExtraAction(slot, doer),)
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


Verb("take", "no actions", voice="fate").means(NAMED["unable to act"])
Verb("take", "more than one action (a|per|each) turn").bans(lambda: s.cannot("acts", "second"))
Verb("use", "no action powers").bans(lambda: s.cannot("acts", "no action"))
filler("limited", "encounter|daily|recharge")
Verb("use", "{limited} [, {limited}] [,] (or|and) {limited} powers").bans(
    lambda: s.cannot("acts", "limited")
)

# Deeds that are done by way of others


@Verb("use|take|spend", "a {action} to {deeds}").does
def _with_an_action(
    scene: Scene, doer: Role, action: Action, deeds: Steps, said: Predicate
) -> object:
    holders = scene.outline.around(scene.spot)[:1]
    if said.modal == "can" and holders and action not in ("free", "no action"):
        scene.spot = holders[0].spot  # the action is what is optional
    as_an_action(scene, lambda: done_by(scene, doer, deeds), action)
    return ()


@Verb(
    "force|cause|command|order|direct|make|allow|enable|let", "{whom:party} [to] {deeds}", doubt=1
).does
def _makes_another(scene: Scene, verb: str, whom: Role, deeds: Steps) -> object:
    if verb in ("allow", "enable", "let"):
        scene.enter(e.May(whom, ()), "effects")
    done_by(scene, whom, deeds)
    return () if all(step.predicate.shape == "command" for step in deeds) else None


phrase("options", "[to] [either] {deeds}")(lambda deeds: deeds if deeds[-1].joint == "or" else None)


@Verb(
    "choose|do|perform",
    "([either|whether]|[to perform] [any] one [of the following] : [it can]) {options}",
).does
def _chooses_among(scene: Scene, doer: Role, options: Steps) -> object:
    first = options[0]._replace(predicate=options[0].predicate._replace(modal="must"))
    done_by(scene, doer, (first, *options[1:]))
    return ()


means("chooser", "your choice|you choose|your call|{_:user} 's choice", False)
means("chooser", "(its|the target 's) choice|it chooses", True)


@phrase("clause tail", r"\( {theirs:chooser} \)|, {theirs:chooser}")
def _chosen_by(scene: Scene, rest: Rest, theirs: bool) -> None:
    who = sure(scene.talk.its) if theirs else "user"
    choices = [x for x in scene.made_by(rest) if isinstance(x.effect, e.Choice)]
    scene.outline.edit(sure(next(iter(choices), None)), who=who)


phrase("the chosen", "{party:group}")(lambda party: (party,))
Verb("choose|select|pick|designate|target", "{chosen:the chosen}", doubt=1).does(
    lambda scene, doer, chosen: (
        choose(scene, lambda: None, chosen[0]) or () if doer == "user" else None
    )
)

# Regaining powers

same_as("a power", "[{its}] {power name} [power]", "[{its}] <word:second wind>")
phrase("a power", "{this power}")(lambda scene: scene.power.name)
can_be_subject("a power")
Verb(
    "recharge|regain|recover|retain|keep", "{name:a power}", "<used:and uses it>", either_way=True
).does(lambda name, used="": (e.Recharge(name), *(e.UsePower("user", name),) * bool(used)))
same_as("its use", "[the] use of {a power}")
Verb("regain|recover|retain|keep", "{name:its use}").does(lambda name: e.Recharge(name))
Verb("expend|lose", "{name:its use}").bans(lambda name: e.Recharge(name))
Verb("expend|lose|spend|use", "{name:a power}", "<up:up>", "when used").bans(
    lambda verb, said, name, up="": (
        e.Recharge(name) if (up or verb != "use") and not said.modal else None
    )
)
Verb("recharge", "[,] and {bearer} uses it", subject="a power").does(
    lambda doer: (e.Recharge(doer), e.UsePower("user", doer))
)
filler(
    "short rest powers",
    "[expended|spent|used] (encounter|short rest) powers [of {its} choice]"
    " [[that] {bearer} has [already] (used|expended|spent)]",
)
Verb(
    "regain|recover|recharge",
    "[the use of] (a|one|one of {its}|<every:all> [of] [{its}]) {short rest powers}",
    voice="either",
).does(lambda doer, every="": e.Recharge(None, doer, bool(every)))

# Turns

turn = Verb(
    "start|end",
    "({its}|a|any|each) [<first:first>] turn [of (the|a) encounter]",
    "without (having moved|moving) {least:at least}",
)


@turn.happens
def _turns(doer: c.Creatures, verb: str, first: str = "", least: int | None = None) -> c.Trigger:
    tests: tuple[c.Test, ...] = (c.Has("candidate", "on its first turn"),) * bool(first)
    tests += (c.Not(c.HasMoved("candidate", least)),) if least else ()
    return c.Trigger(f"{verb}s turn", replace(doer, tests=tests))


Verb("end", "{its} turn without (having moved|moving)").happens(
    lambda doer: c.Trigger("ends turn", replace(doer, tests=(c.Not(c.HasMoved("candidate")),)))
)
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

# A choice among the card's Option lines, which speak of whoever is named here

filler(
    "the following",
    "one [of (the following [effects|options|benefits]|these)] [effect] [to apply] [:]",
)
filler("by flux", "(based|depending) on your (flux|element) [energy]")
Verb("choose|pick|select", "{the following}").does(
    lambda scene, doer: _opens_options(scene, scene.talk.target)
)
Verb(
    "be|take|gain|deal",
    "[subject to] (one of the following [effects|benefits] [{by flux}]|[a] extra (effect|benefit)"
    " {by flux}) [:]",
    voice="fate",
).does(lambda scene, doer: _opens_options(scene, doer if doer != "user" else scene.talk.target))


def _opens_options(scene: Scene, who: Role) -> e.Effect:
    scene.talk.target = scene.talk.other = who
    return e.Choice(())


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
