"""Gaining and granting bonuses, changing numbers, and changing the rules of a roll."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from bloodied.cards.lexicon.nouns.boons import (
    ANY_D20,
    ANY_TIME,
    Boons,
    Numbers,
    Scope,
    against,
    bonus,
    luck,
    modifiers,
)
from bloodied.cards.lexicon.nouns.numbers import Tiers, amounts_in, is_rolled
from bloodied.cards.lexicon.verbs.harming import Harm, dealing
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.deeds import bestow
from bloodied.cards.meaning.parties import Blows, Party, any_one, leave_unsaid
from bloodied.cards.meaning.revising import (
    add_damage,
    conditions,
    find,
    from_level,
    level_in,
    revise,
)
from bloodied.cards.meaning.roles import all_of, has, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL, CRITS, HITS, MISSES, incoming, plus
from bloodied.cards.syntax.phrases import Unclear, filler, means, phrase, same_as
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb, can_be_subject
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, Scaled, for_each, is_negative, minus, stat
from bloodied.model.node import Node, rewrite
from bloodied.model.power import UNLIMITED
from bloodied.model.words import Role

_OPENINGS = (s.floor("combat advantage"), s.floor("edge"))  # to grant those is another thing

gain = Verb("gain|have|take|keep|retain|enjoy", "{boons}", voice="either", unsaid=True)


@gain.does
def _gains(scene: Scene, doer: Role, boons: Boons, said: Predicate) -> object:
    """With no subject, a bonus is the user's and a weakness the target's. A penalty is unclear."""
    if said.shape != "unsaid" or scene.talk.subject or scene.replacing is not None:
        return boons
    changes = [x for x in boons if isinstance(x, s.Modifier)]
    if any("vulnerability" in x.applies_to for x in changes) and not scene.standing:
        return bestow(scene, scene.talk.target, boons)
    return None if any(is_negative(x.amount) for x in changes) else boons


Verb("benefit|count", "(from|as having) {boons}", voice="either").does(lambda boons: boons)
Verb(
    "be",
    "({boons:guard state}|{boons:immunity}|(treated as having|considered (having|to have)) {boons}"
    "|made with"
    " {boons})",
    voice="either",
).does(lambda boons: boons)
for _first in ("{whom:party} {boons}", "{boons} to {whom:party}"):
    Verb("grant|give", _first).does(
        lambda scene, whom, boons: None if boons[0] in _OPENINGS else bestow(scene, whom, boons)
    )


@Verb(
    "add|apply|use",
    "([+] {size:amount} [as a [{kind:bonus type}] bonus]|a + {size:amount} [{kind:bonus type}]"
    " bonus)"
    " (to|on) {numbers}",
    "{scope}",
).does
def _adds(
    scene: Scene, size: Amount, numbers: Numbers, kind: str = "", scope: Scope = ANY_TIME
) -> object:
    is_extra_damage = numbers[:3] == Numbers(("damage",))[:3] and not kind
    return None if is_extra_damage else bonus(scene, size, numbers, kind=kind, scope=scope)


@Verb("subtract", "{amount:fixed amount} from the [triggering] attack roll").does
def _subtracts(amount: Amount) -> e.Effect:
    return e.Impose("attacker", (s.Modifier(("attack",), minus(amount)),), s.Duration("trigger"))


# Combat advantage

grants = Verb("grant", "[{whom:party}] {opening}", "to {whom:party}", voice="fate")
grants.holds(lambda doer, opening, whom="user": c.HasAdvantage(whom, doer))
offers = Verb(
    "grant",
    "[{to:creatures}] {opening}",
    "to {to:creatures}",
    "(to|for|on|against) {blows}",
    "to {blows:next attacker}",
    "(for|from|by|when|while) [being] <flanked:flanked>",
    voice="fate",
)
phrase("next attacker", "the next creature (that|to) attacks (it|he|her) [{until:before}]")(
    lambda until=None: Blows(once=True, until=until)
)
offers.bans(
    lambda opening, to=None, flanked="": (
        None if to and to.only else s.immune_to("flanking" if flanked else "combat advantage")
    )
)


@offers.does
def _grants_advantage(
    scene: Scene, doer: Role, opening: str, to: c.Creatures | None = None, blows: Any = None
) -> object:
    when = c.Matches("opponent", to) if to and to != c.Creatures() else None
    scope = Scope(when)
    if blows is not None:
        by = blows.by and against(scene, blows.by)
        scope = Scope(all_of(*blows.tests, by), blows.once, blows.until)
    is_own = blows is None or not (blows.the or (blows.on and blows.on.who not in (None, doer)))
    return modifiers(Numbers((f"incoming {opening}",)), scope, s.floor(opening)) if is_own else None


@Verb(
    "gain|have|benefit",
    "[from] {_:opening}",
    "(against|over) {whom:party}",
    "(by|from|when) <flanks:flanking> {whom:party}",
).bans
def _has_no_advantage(
    scene: Scene, doer: Role, whom: Role | None = None, flanks: str = ""
) -> object:
    if not (flanks and whom):
        return s.cannot("gains advantage", whom=whom)
    leave_unsaid(scene, doer)
    is_anyone = any(x.spare for x in scene.outline.around(scene.spot))
    return bestow(scene, whom, (s.immune_to("flanking"),)) if is_anyone else None


# Other numbers: "your speed increases by 2", "the ongoing damage increases to 10"

same_as("step", "[+] {amount}")
phrase("step", "[+] {length}")(lambda length: Amount(length))
phrase("step", "- {number}")(lambda number: Amount(-number))
phrase("statistic of", "[all [of]] {whose:possessor} {rolls}", "the {rolls} of {whose:role}")(
    lambda whose, rolls: (whose, rolls)
)
can_be_subject("statistic of", "printed number")


def _changes(
    scene: Scene,
    statistic_of: tuple[Role, tuple[str, ...]],
    verb: str,
    by: Amount | None = None,
    to: Amount | None = None,
) -> object:
    who, names = statistic_of
    ops: dict[str, s.Op] = {"halve": "half", "double": "double"}
    if verb in ops or to is not None:
        is_plain = (
            by is None and len(names) == 1 and "attack" not in names and "damage" not in names
        )
        return (
            bestow(scene, who, (s.Modifier(names, to or Amount(), ops.get(verb, "set")),))
            if is_plain
            else None
        )
    amount = minus(sure(by)) if verb in ("decrease", "reduce", "lower", "drop") else sure(by)
    return bestow(scene, who, sure(modifiers(Numbers(names), ANY_TIME, s.Modifier((), amount))))


_CHANGES = "increase|improve|rise|raise|decrease|reduce|lower|drop|halve|double"
Verb(_CHANGES, "{statistic of}", "by {by:step}", "to {to:step}", either_way=True).does(_changes)


@Verb("be", "[<most:at most>] {number}", subject="statistic of").does
def _is_set(
    scene: Scene, doer: tuple[Role, tuple[str, ...]], number: int, most: str = ""
) -> object:
    return bestow(
        scene, doer[0], (s.Modifier(doer[1], Amount(number), "at most" if most else "set"),)
    )


def _kind_of(kind: Any, test: Callable[[Any], object] = bool) -> Callable[[Node], bool]:
    return lambda node: isinstance(node, kind) and bool(test(node))


_is_a_bonus = _kind_of(s.Modifier, lambda x: x.op == "add" and not is_negative(x.amount))
_is_a_penalty = _kind_of(s.Modifier, lambda x: x.op == "add" and is_negative(x.amount))


@phrase("printed number", "[the|this|that] [{_:bonus type}] <sign:bonus|penalty> (to|on) {numbers}")
def _that_one(sign: str, numbers: Numbers) -> Callable[[Node], bool]:
    is_such = _is_a_bonus if sign == "bonus" else _is_a_penalty
    return _kind_of(s.Modifier, lambda x: is_such(x) and {*x.applies_to} <= {*numbers.names})


for _pattern, _test in {
    "[extra] damage": _kind_of(e.Damage),
    "ongoing [{_:types}] damage": _kind_of(s.Ongoing),
    "[{_:bonus type}] bonus": _is_a_bonus,
    "penalty": _is_a_penalty,
    "resistance": _kind_of(s.Modifier, lambda x: "resistance" in x.applies_to),
    "vulnerability": _kind_of(s.Modifier, lambda x: "vulnerability" in x.applies_to),
    "regeneration": _kind_of(s.Regeneration),
    "[number of] temporary hp [gained]": _kind_of(e.Heal, lambda x: x.how == "temporary"),
    "(healing|(hp|amount) (regained|healed|[that] {bearer} regains))": _kind_of(
        e.Heal, lambda x: x.how != "temporary"
    ),
    "distance": _kind_of(e.Move | e.Force),
    "[distance of the] (push|pull|slide|forced movement)": _kind_of(e.Force),
    "[distance of the] shift": _kind_of(e.Move),
}.items():
    means("printed number", f"[the|this|that] {_pattern}", _test)


def _signed_as(old: Amount, new: Amount) -> Amount:
    """A penalty that "equals 2" is -2, and one that "increases by 2" gets worse."""
    return minus(new) if is_negative(old) and not is_negative(new) and not is_rolled(new) else new


def renumber(
    scene: Scene, fits: Callable[[Node], bool], new: Callable[[Amount], Amount]
) -> tuple[()] | None:
    """Give the last such thing another number: always, in some case, or from some level on."""

    def parts(effect: e.Effect) -> list[Node]:
        own = effect.states if isinstance(effect, e.Impose) else (effect,)
        return [x for x in own if fits(x) and len(set(amounts_in(x))) == 1]

    acts = find(scene, e.Effect, parts)
    fellows = (x for x in scene.outline if acts and x.sentence == acts[0].sentence)
    if (
        len(
            {
                getattr(x.effect, "who", "")
                for x in fellows
                if isinstance(x.effect, e.Effect) and parts(x.effect)
            }
        )
        > 1
    ):
        raise Unclear  # several creatures were given it, and only the last would be changed
    level = level_in(conditions(scene, scene.spot, acts[0])) if acts else None

    def changed(effect: e.Effect) -> e.Effect | None:
        olds = {id(amount) for part in parts(effect) for amount in amounts_in(part)}

        def other(node: Node) -> Node:
            if id(node) not in olds or not isinstance(node, Amount):
                return node
            amount = _signed_as(node, new(replace(node, by_level=())))
            if is_negative(amount) != is_negative(node) or is_rolled(amount) > has(
                effect, e.Heal, e.Damage
            ):
                raise Unclear
            return from_level(node, level, amount) if level else amount

        return rewrite(effect, other) if olds else None

    if not level:
        return revise(scene, e.Effect, changed)
    for act in acts:
        scene.outline.change(act, effect=changed(cast(e.Effect, act.effect)))
    return ()


def _is_not_damage(node: Node) -> bool:
    return not isinstance(node, e.Damage)


def _renumbered(
    scene: Scene,
    fits: Callable[[Node], bool],
    to: Amount | Harm | None = None,
    by: Amount | None = None,
) -> object:
    harm = to if isinstance(to, Harm) else Harm(sure(to or by))
    if fits(e.Damage("target", Amount())):
        last = scene.last(e.Damage)
        who = getattr(last and last.effect, "who", scene.talk.target)
        if add_damage(
            scene, scene.spot, who, e.AddedDamage(harm.amount, None, harm.types, instead=by is None)
        ):
            return ()
        if by is not None:
            return dealing(harm)
        fits = _kind_of(s.Modifier, lambda x: "extra damage" in x.applies_to)
    if by is None:
        return renumber(scene, fits, lambda _: harm.amount)
    return renumber(scene, fits, lambda old: plus(old, _signed_as(old, by))) or _more_healing(
        scene, fits, by
    )


def _more_healing(scene: Scene, fits: Callable[[Node], bool], more: Amount) -> tuple[()] | None:
    return revise(
        scene,
        e.Heal,
        lambda x: replace(x, amount=more) if fits(x) and x.amount == Amount() else None,
    )


same_as("new total", "{step}", "{harm}")
Verb(
    "increase|raise|worsen|improve",
    "{fits:printed number}",
    "to {to:new total} [{_:bonus type}] [bonus]",
    "by {by:step}",
    either_way=True,
).does(_renumbered)
Verb("be|equal", "[equal to] {to:new total}", subject="printed number").does(
    lambda scene, doer, to: _renumbered(scene, doer, to)
)
Verb("increase", "to {to:harm}").does(lambda scene, to: _renumbered(scene, _kind_of(e.Damage), to))
Verb("add", "{by:amount} to {fits:printed number}", doubt=1).does(_renumbered)


@Verb("be", "{to:step} [square|hp|temporary hp|[{_:bonus type}] bonus]", unsaid=True, doubt=2).does
def _another_number(scene: Scene, to: Amount, said: Predicate) -> object:
    """ "Pushed 2 squares, or 4 if it is prone", and a Level line that gives only a number."""
    last = next(
        (
            x
            for x in scene.outline.latest()
            if amounts_in(x.effect) and not isinstance(x.effect, e.If)
        ),
        None,
    )
    if scene.replacing is None or said.shape != "unsaid" or last is None or is_rolled(to):
        return None
    return _renumbered(
        scene, _kind_of(e.Damage) if isinstance(last.effect, e.Damage) else _is_not_damage, to
    )


@phrase("tail", "{tiers:by level}", doubt=1)
def _by_level(scene: Scene, rest: Rest, tiers: Tiers) -> None:
    _change_its_number(scene, rest, lambda old: replace(old, by_level=tiers))


@phrase("tail", "{each:for each} [{most:maximum}]", doubt=1)
@phrase("opener", "{each:for each} ,")
def _for_each(scene: Scene, rest: Rest, each: Party, most: int = 0) -> None:
    some = any_one(scene, each)
    _change_its_number(scene, rest, lambda old: for_each(old, some, most))


def _change_its_number(scene: Scene, rest: Rest, new: Callable[[Amount], Amount]) -> None:
    acts = [act for act in scene.made_by(rest) if not isinstance(act.effect, e.May)]
    amounts = amounts_in(tuple(act.effect for act in acts))
    if (
        len(acts) != 1
        or len(amounts) != 1
        or not isinstance(acts[0].effect, e.Heal | e.Impose | e.Force | e.Move)
    ):
        raise Unclear
    effect = rewrite(acts[0].effect, lambda x: new(amounts[0]) if x is amounts[0] else x)
    scene.outline.change(acts[0], effect=effect)


# The rules of a roll

means(
    "better die",
    "[,] and (take|use|keep|choose|pick) (the (better|higher|highest|best) [of the two]"
    " [result [value]|roll]"
    "|whichever [result|roll] is (higher|better)|the (option|result|roll|one) {bearer} prefers"
    "|either [result|roll])",
    "higher",
)
means(
    "better die",
    "[,] and (take|use|keep|choose) the (worse|lower|lowest|worst) [of the two] [result|roll]",
    "lower",
)
Verb(
    "roll|make",
    "(twice [(for|on|when making) ({numbers}|this attack)]|({numbers}|the attack) twice) [{scope}]"
    " {op:better die}",
).does(
    lambda scene, op, numbers=None, scope=ANY_TIME: luck(
        op,
        numbers or Numbers(ANY_D20 if scene.answers("rolls d20", "saves") else ("attack",)),
        scope,
    )
)


@phrase("opener", "on {whose:possessor} next (attack|attack roll) ,")
def _on_the_next_attack(scene: Scene, rest: Rest, whose: Role) -> None:
    for act in scene.made_by(rest):
        states = getattr(act.effect, "states", ())
        changes = [x for x in states if isinstance(x, s.Modifier) and x.rolls == ("attack",)]
        if not changes or len(changes) < len(states) or getattr(act.effect, "who", "") != whose:
            raise Unclear
        scene.outline.edit(act, states=tuple(replace(x, limit="once") for x in changes))


Verb("be", "rolled twice {op:better die}").does(lambda op: luck(op))


@phrase(
    "naturals",
    "{number} [(-|to) 20|<others:or 20|, 19 or 20|, 19 , or 20>|as well as [on] [a] 20|or higher]",
)
def _naturals(number: int, others: str = "") -> int | None:
    is_unbroken = not others or number == (18 if "19" in others else 19)
    return number if 2 <= number <= 19 and is_unbroken else None


same_as(
    "on naturals", "(on|with) [a] [natural] [[attack] (roll|result) of] [a] [natural] {naturals}"
)
critical = Verb(
    "score|be|count",
    "[as|treated as|considered] [automatically] [a] critical [hit|strike]",
    "{least:on naturals}",
    "{scope}",
    "with {this blow}",
    "if it hits",
)
scores = Verb("score", "[a] critical hit", "(on|against) {whom:party}", "with {this blow}")
scores.happens(lambda doer, whom=None: c.Trigger("hits", doer, whom, (CRITICAL,)))
scores.holds(
    lambda scene, whom=None: CRITICAL if scene.has_attacked and not scene.standing else None
)
Verb("take", "a critical hit", voice="fate").happens(
    lambda doer: c.Trigger("hits", None, doer, (CRITICAL,))
)


@critical.does
def _is_critical(
    scene: Scene, verb: str, least: int = 0, scope: Scope = ANY_TIME, automatically: bool = False
) -> object:
    blows = scene.talk.blows
    if not least and blows and blows.the == "triggering":
        return CRITS
    if not least and not blows:  # "you automatically score a critical hit"
        return with_the_use(scene, s.floor("outcome", s.CRITICAL))
    change = s.ceiling("critical on", least or 1)
    is_of_a_use = blows and not (blows.the or blows.by or scene.standing) and scene.last(e.UsePower)
    return (
        with_the_use(scene, change)
        if is_of_a_use
        else modifiers(Numbers(change.applies_to), scope, change)
    )


def with_the_use(scene: Scene, rule: s.Modifier) -> tuple[()] | None:
    return revise(scene, e.UsePower, lambda x: replace(x, rules=(*x.rules, rule)))


same_as("critical range", "{possessor} critical [hit] range")
Verb("be|increase", "[to] {naturals}", subject="critical range").does(
    lambda scene, doer, naturals: bestow(scene, doer, (s.ceiling("critical on", naturals),))
)


@Verb(
    "hit|miss",
    "[{whom:creatures}]",
    "<sure:automatically>",
    "{scope}",
    "(with|on) a natural <twenty:20>",
).does
def _surely(
    scene: Scene,
    verb: str,
    whom: c.Creatures | None = None,
    scope: Scope = ANY_TIME,
    automatically: bool = False,
    sure: str = "",
    only: bool = False,
    twenty: str = "",
) -> object:
    blows, when = scene.talk.blows, c.Matches("opponent", whom) if whom else None
    if only and twenty and verb == "hit":
        return s.floor("hits on", 20, when=when)
    if (
        scene.triggered
        and not scene.standing
        and (not blows or blows.the == "triggering")
        and not (twenty or only)
    ):
        is_the_same = whom is None or (verb == "miss" and whom.only == "user")
        return (HITS if verb == "hit" else MISSES) if is_the_same and scope == ANY_TIME else None
    if not (automatically or sure) or twenty or only or verb == "miss":
        return None
    return modifiers(Numbers(("outcome",), when), scope, s.floor("outcome", s.HIT))


@Verb(
    "target|attack|be|make", "[[this attack] [made] against] {defense} instead [of {usual:defense}]"
).does
def _other_defense(defense: str, usual: str = "") -> object:
    return s.Modifier(
        ("defense attacked",),
        op="set",
        words=(defense,),
        when=c.AttackIs((usual,)) if usual else None,
    )


Verb("ignore", "{ignorables}", "{scope}").does(
    lambda ignorables, scope=ANY_TIME: tuple(replace(x, when=scope.when) for x in ignorables)
)
Verb("bypass|pierce", "{ignorables}").does(lambda ignorables: ignorables)
Verb("take", "no penalty [to attack [roll]] (for|from) {ignorables}", voice="either").does(
    lambda ignorables: ignorables
)
Verb("take", "(a|any|the) penalty [to attack [roll]] (for|from) {ignorables}", voice="either").bans(
    lambda ignorables: ignorables
)


def _unsheltered(ignorables: tuple[s.Modifier, ...]) -> object:
    is_shelter = all(change.rolls == ("attack",) for change in ignorables)
    return tuple(map(incoming, ignorables)) if is_shelter else None


Verb("benefit|gain", "[from] {ignorables}", voice="fate").bans(_unsheltered)
Verb("gain|lose", "(no benefit from|the benefit of) {ignorables}", voice="fate").does(_unsheltered)
Verb("see", "invisible (creatures|enemies) [and (things|objects)]").means(
    s.floor("truesight", UNLIMITED)
)
Verb("reroll", "weapon dice that show {number} or less", "{scope}").does(
    lambda number, scope=ANY_TIME: s.Modifier(
        ("weapon dice",), Amount(number), "reroll", when=scope.when
    )
)
Verb(
    "reroll",
    "(damage dice that show {number} or less|damage rolls of {number}|[all|any] (1 s|ones) (on|for)"
    " [any|all|the|your]"
    " damage (dice|die|rolls)) [for this (attack|power)] [until the result is (anything but|not) a"
    " 1]",
).does(lambda number=1: s.Modifier(("damage dice",), Amount(number), "reroll"))


phrase("opener", "(execution|brutal) 1 (-|:)")(lambda rest: rest())  # its gloss follows


@Verb("add", "{dice} [<per_tier:per tier>] to critical hits", "{scope}").does
def _on_critical_hits(dice: Amount, per_tier: str = "", scope: Scope = ANY_TIME) -> object:
    amount = Amount(terms=(Scaled(dice, stat("tier")),)) if per_tier else dice
    return s.Modifier(("critical dice",), amount, when=scope.when)


Verb("be", "weakened for {attacks}", voice="fate").does(
    lambda attacks: s.Modifier(("damage",), op="half", when=all_of(*attacks))
)
filler(
    "one handed",
    "(a|any) one handed weapon in {its} off hand [as (if|though) it (is|was) an off hand weapon]",
)
Verb("wield|use", "{one handed}").means(s.Token(s.EITHER_HAND))
