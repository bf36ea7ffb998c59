"""Using powers, and making others do so."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from bloodied.cards.lexicon.frames.asking import choose
from bloodied.cards.lexicon.frames.waiting import as_an_action
from bloodied.cards.lexicon.nouns.boons import Boons
from bloodied.cards.lexicon.verbs.harming import Harm
from bloodied.cards.meaning.clauses import Rest, done_by
from bloodied.cards.meaning.deeds import with_each
from bloodied.cards.meaning.outline import Call, Spot
from bloodied.cards.meaning.parties import Blows, Party
from bloodied.cards.meaning.revising import revise, with_rule
from bloodied.cards.meaning.roles import only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THIS_USE
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import (
    Readings,
    Unclear,
    filler,
    means,
    one_of,
    phrase,
    same_as,
    scanner,
)
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import SPEED, Amount
from bloodied.model.words import DAMAGE_TYPES, Action, Role

NOT_A_NAME = frozenset(
    """a against and as attack basic charge each extra following in it of on opportunity or other
    random second secondary tertiary the to two with""".split()
)
ANYONE = c.Creatures(count=1)


class Use(NamedTuple):
    power: str
    times: int = 1


Run = tuple[Use, ...]  # uses that follow one another


class Aim(NamedTuple):
    party: Party | None = None
    spread: Any = "any"
    directed: bool = False
    among: Any = ""
    times: int = 1  # "against two different targets" is one use on each


ANY_AIM = Aim()

same_as("times", "[up to] {number} [more|extra]")
means("times", "a [immediate|regular|free|extra|second|single]|another|any", 1)
means("kind of power", "at will power", "at-will power")
means("kind of power", "at will attack [power]", "at-will attack power")
one_of("kind of power", ("encounter power", "encounter attack power", "attack power"))
means("kind of power", "melee attack", "melee basic attack")
means("kind of power", "ranged attack", "ranged basic attack")
means(
    "basic",
    "melee or a ranged basic attack|ranged or [a] melee basic attack|melee basic or [a] ranged"
    " basic"
    " attack",
    "basic attack",
)
filler(
    "known", "[that] {bearer} knows [that {bearer} has not [yet] (expended|used)]|of {its} choice"
)
phrase(
    "a use",
    "{times} {power:basic}|{times} {power:power name} [[melee|ranged] attack]|{times} [of {its}]"
    " {power:kind of power} [{known}]",
    "[{its}] {power:power name} [power|attack] [[up to|once or] {times:repeats}|again|a second"
    " time]",
    "({times} attack|[{times}] melee attack) with [{its}] {power:power name}",
)(lambda power, times=1: Use(power, times) if times else None)
means("a use", "[{its}|a] second wind", Use("second wind"))
means("a use", "the total defense action", Use("total defense"))
means("a use", "a charge [attack]", Use("charge"))


@phrase("a use", "it|that power")
def _the_recharged(scene: Scene) -> Use | None:
    last = next(iter(scene.outline.latest()), None)
    name = last.effect.power if last and isinstance(last.effect, e.Recharge) else None
    return Use(name) if name else None


@scanner("short name")
def _short_name(matcher: Matcher, place: int) -> Readings:
    """A word that is in the name of just one other power: "claw", for Silver Claw."""
    word = matcher.words[place]
    names = [name for words, name in matcher.names.powers if word in words]
    is_free = word in matcher.names.card or word in NOT_A_NAME or word in DAMAGE_TYPES
    return [(names[0], place + 1, 2)] if len(names) == 1 and not is_free else []


phrase("a use", "{times} {power:short name} attack")(
    lambda scene, power, times: None if scene.attacks else Use(power, times)
)
phrase(
    "run of uses",
    "{first:a use} [[,] (and [then]|then|followed by) [use|make] {others:run of uses}]",
)(lambda first, others=(): (first, *others))
phrase("run of uses", "{first:a use} , {others:run of uses}")(
    lambda first, others: (first, *others) if others[1:] else None
)
phrase("uses", "{run:run of uses}")(lambda run: (run,))


@phrase(
    "uses",
    "[either] {first:run of uses} [,] <joint:or> [use|make] {others:uses}",
    "[either] {first:run of uses} , {others:uses}",
)
def _either_run(first: Run, others: tuple[Run, ...], joint: str = "") -> tuple[Run, ...] | None:
    """In "A and B or C", with no numbers, nobody can say where the brackets go."""
    runs = (first, *others)
    is_clear = all(len(x) == 1 for x in runs) or all(sum(x.times for x in run) > 1 for run in runs)
    return runs if is_clear and (joint or others[1:]) else None


phrase("uses", "{one:a use} , {other:a use} , or each [power|one] once")(
    lambda one, other: ((one,), (other,), (Use(one.power), Use(other.power)))
)
phrase("uses", "{run:run of uses} [,] or [use] either [one|power] twice")(
    lambda run: (run, *((Use(x.power, 2),) for x in run))
)


filler("victims", "(target|creature|enemy) [(in|within) [{its}] (reach|range)]")
phrase("aim", "(against|on|at) {party}", doubt=1)(lambda party: Aim(party))
means(
    "aim",
    "[[,] both|[,] all] (against|on) (a single|one|a) (target|creature)",
    Aim(None, "same"),
)
means(
    "aim",
    "[,] against the same (target|creature) or [against] (different {victims}|a different"
    " (one|{victims}))|[,] (divided|split) (as you (like|wish|choose|see fit)|among any targets)"
    "|against (a (creature|target)|an enemy) of its choice|[,] in any combination"
    "|against (one or two|the same or different) {victims}",
    ANY_AIM,
)
means(
    "aim",
    "[,] [making] each [attack|time] (against|on|at|targeting) [a] (different|separate) {victims}"
    "|against (different|separate) {victims}",
    Aim(None, "different"),
)
phrase("aim", "(against|on) [each of] [up to] {number} (different|separate) {victims}")(
    lambda number: Aim(None, "different", times=number)
)


@phrase(
    "aim",
    "(against|on) (a different|another|a second|a new) <noun:target|creature|enemy>",
    doubt=-1,
)
def _on_another(scene: Scene, noun: str) -> Aim | None:
    """Other than the card's own target or, with none, than those whom it has attacked."""
    if not scene.rolls:
        return Aim(None, "different") if scene.last(e.UsePower) else None
    other = c.Not(c.Matches("candidate", only(scene.talk.target)))
    return Aim(Party(some=c.Creatures("enemy" if noun == "enemy" else "any", (other,), 1)))


means(
    "aim",
    "against (a|the) (creature|target) {as directed}",
    Aim(directed=True),
)
filler("as directed", "of {ours} (choice|choosing)|[that] (you|{_:user}) choose")
means(
    "aim",
    "[,] [but|with] no more than (twice|two [of (these|the|it)] [attacks]) against (a single|any"
    " one|one|the same) (target|creature)",
    Aim(None, "pairs"),
)


@phrase(
    "aim",
    "against (one of (its|the target 's)|a|its|the target 's|the) [own] [<near:nearest|adjacent>]"
    " ally"
    " [within reach] [{as directed}]",
    doubt=-1,
)
def _on_its_own_side(scene: Scene, near: str = "") -> Aim | None:
    """An enemy is made to attack one of those who fight beside it."""
    targets = scene.power.targets
    is_a_foe = scene.within("hit") or (targets is not None and targets.side == "enemy")
    if not (is_a_foe and scene.talk.its == "target") and scene.talk.its != "triggering enemy":
        return None
    return Aim(directed=True, among="its nearest allies" if near else "its allies")


def _aimed_at(scene: Scene, use: e.UsePower, whom: Role) -> None:
    scene.add(replace(use, against=whom))


def _use(scene: Scene, doer: Role, use: Use, aim: Aim, is_alone: bool = True) -> tuple[()]:
    if aim.times > 1 and use.times not in (1, aim.times):
        raise Unclear
    times = max(use.times, aim.times)
    is_spread = times > 1 or not is_alone or aim.spread == "different"
    spread: Any = aim.spread if is_spread else "any"
    effect = e.UsePower(doer, use.power, None, times, spread=spread)
    effect = replace(effect, directed=aim.directed, among=aim.among)
    scene.talk.striker, last = doer, next(iter(scene.outline.latest()), None)
    is_closing = last and last.effect == e.Move(doer, "walk", SPEED, c.Place("nearer", squares=0))
    if last and is_closing and use == Use("melee basic attack") and aim.party == Party("target"):
        scene.outline.change(last, effect=e.Charge(adjacent=True))  # that is what a charge is
    elif aim.party is None or aim.party.some == ANYONE:
        scene.add(effect)
    else:
        has_targets = bool(scene.power.targets or scene.attacks)
        party = aim.party._replace(of_targets=aim.party.of_targets and has_targets)
        with_each(scene, party, partial(_aimed_at, scene, effect), doer)
    return ()


phrase(
    "other count",
    "[,] or {times:recount} (while|if|when) {test:any claim}",
    r"\( [or] {times:recount} (while|if|when) {test:any claim} \)",
)(lambda times, test: (times, test))
same_as("recount", "{repeats}", "{number} [{_:basic}|[{_:power name}] attacks]")


@Verb(
    "make|use|take|gain",
    "{uses}",
    "{aim}",
    "[,] in (either|any) order",
    "with (this|a|your) weapon",
    "{other count}",
).does
def _uses(
    scene: Scene,
    doer: Role,
    uses: tuple[Run, ...],
    aim: Aim = ANY_AIM,
    other_count: tuple[int, c.Test] | None = None,
) -> object:
    if sum(map(len, uses)) > 1 and (other_count or aim.times > 1):
        return None
    if other_count:
        branch = scene.enter(e.If(other_count[1], ()), "then")
        _use(scene, doer, uses[0][0]._replace(times=other_count[0]), aim)
        scene.spot = Spot(branch.number, "otherwise")
    labels = (" and ".join(use.power.lower() for use in run) for run in uses)
    choice = scene.add(e.Choice(tuple((x, ()) for x in labels), doer)) if uses[1:] else None
    for number, run in enumerate(uses):
        scene.spot = Spot(choice.number, str(number)) if choice else scene.spot
        for use in run:
            _use(scene, doer, use, aim, is_alone=len(run) == 1)
    return ()


Verb("attack", "[{whom:party}] with [{its}] {power:power name}", "{times:repeats}").does(
    lambda doer, power, whom=None, times=1: e.UsePower(doer, power, whom, times)
)
for _first in ("{whom:party} {use:a use}", "{use:a use} to {whom:party}"):
    Verb("grant|give", _first, "{aim}").does(
        lambda scene, whom, use, aim=ANY_AIM: _use(scene, whom, use, aim)
    )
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
Verb("second", "wind").does(lambda doer: e.UsePower(doer, "second wind"))  # Orcus's "rally"
Verb("take|gain", "a [free] shift [of {far:distance}]").does(
    lambda doer, far=None: e.Move(doer, "shift", far or Amount(1))
)
runs = Verb("run", "[{its} speed]")
runs.does(lambda doer: e.UsePower(doer, "run"))
runs.happens(lambda doer: c.Trigger("uses", doer, details=("run",)))


@Verb("charge", "[{aim:quarry}]").does
def _charges(scene: Scene, doer: Role, aim: Aim = ANY_AIM) -> object:
    return _use(scene, doer, Use("charge"), aim)


phrase("quarry", "{party}", doubt=1)(lambda party: Aim(party))
means("quarry", "a (creature|target) {as directed}", Aim(directed=True))
Verb("charge", "{far:distance} toward the target [, covering at least {length}]").does(
    lambda far, length=0: e.Charge(length) if far == SPEED else None
)
filler("the charge", "the (charge 's|charge) attack")
Verb("gain|have", "a {signed} bonus", subject="the charge", doubt=-3).does(
    lambda scene, signed: revise(scene, e.Charge, lambda x: replace(x, bonus=signed))
)


@Verb(
    "charge",
    "[,] (and (make|use)|making|using) ((the following|this) attack|this power|[a]"
    " {power:power name}"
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

# Deeds that are done by way of others


@Verb("use|take|spend", "a {action} to {deeds} [[,] or to {other:deeds}]").does
def _with_an_action(
    scene: Scene, doer: Role, action: Action, deeds: Steps, said: Predicate, other: Steps = ()
) -> object:
    holders = scene.outline.around(scene.spot)[:1]
    if said.modal == "can" and holders and action not in ("free", "no action"):
        scene.spot = holders[0].spot  # the action is what is optional

    def rest() -> None:
        if other:
            sure(_does_either(scene, doer, deeds, other))
        else:
            done_by(scene, doer, deeds)

    as_an_action(scene, rest, action)
    return ()


@Verb(
    "force|cause|command|order|direct|make|allow|enable|let", "{whom:party} [to] {deeds}", doubt=1
).does
def _makes_another(scene: Scene, verb: str, whom: Role, deeds: Steps) -> object:
    if verb in ("allow", "enable", "let"):
        scene.enter(e.May(whom, ()), "effects")
    done_by(scene, whom, deeds)
    return () if all(step.predicate.shape == "command" for step in deeds) else None


Verb("grant|give", "{whom:party} the ability to {deeds}").does(
    lambda scene, whom, deeds: _makes_another(scene, "allow", whom, deeds)
)
phrase("options", "[to] [either] {deeds}")(lambda deeds: deeds if deeds[-1].joint == "or" else None)


same_as("last option", "{deeds}")
phrase("last option", "{deeds}", doubt=-1)(lambda deeds: deeds if len(deeds) > 1 else None)


@Verb("choose", "[either|whether] to {one:deeds} [,] or to {other:last option}", doubt=-2).does
def _does_either(scene: Scene, doer: Role, one: Steps, other: Steps) -> object:
    """Each "to" opens a branch, which may have several deeds."""
    choice = scene.add(e.Choice((("", ()),) * 2, doer))
    for number, deeds in enumerate((one, other)):
        with scene.for_now(Spot(choice.number, str(number))):
            done_by(scene, doer, deeds)
    return () if all(step.predicate.shape != "unsaid" for step in one + other) else None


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
