"""Healing, surges, temporary hit points and counters."""

from dataclasses import replace

from bloodied.cards.lexicon.nouns.numbers import SURGE_VALUE, is_rolled, multiplied
from bloodied.cards.meaning.clauses import Rest, done_by
from bloodied.cards.meaning.revising import find, revise
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import plus
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import Unclear, filler, means, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, Stat, asks, at_least, stat
from bloodied.model.words import Role

SURGE = "healing surge"


def beyond_a_surge(healed: Amount) -> Amount | None:
    """What is left of an amount that counts the surge's own value."""
    terms = list(healed.terms)
    value = next((x for x in terms if isinstance(x, Stat) and x.name == "surge value"), None)
    if value is None:
        return None
    terms.remove(value)
    return replace(healed, terms=tuple(terms))


same_as(
    "plain healing",
    "{amount} ([in] hp|[points of] damage)",
    "([a number of] hp|damage) equal to {amount}",
)
phrase("plain healing", "[up to|equal to] {amount}")(
    lambda amount: amount if beyond_a_surge(amount) or asks(amount, "damage dealt") else None
)
phrase("plain healing", "[hp|damage] as (if|though) {bearer} [had|have] spent (a|{number}) surge")(
    lambda number=1: multiplied(number, SURGE_VALUE)
)
same_as(
    "more healing",
    "([a number of] extra|an extra number of) hp equal to {amount}",
    "[a] (extra [+] {amount}|{amount} (extra|more)) (hp|damage)",
)
phrase("healing", "{first:plain healing} [[,] (plus|+) ({more:amount} [hp]|{more:more healing})]")(
    lambda first, more=None: plus(first, more) if more else first
)
filler("for nothing", "[,] (without spending|but (do not|does not) spend) (a surge|one)")


def _add_to_the_surge(scene: Scene, who: Role, more: Amount) -> tuple[()] | None:
    """A surge heals its value once, even where a card goes on to say so."""
    last = next(iter(scene.outline.latest()), None)
    if last is None or last.effect != e.Heal(who, how="surge") or scene.replacing is not None:
        return None
    scene.outline.edit(last, amount=more)
    return ()


regain = Verb(
    "regain|heal|recover|regenerate", "[for|by] {healing}", "{for nothing}", voice="either"
)


@regain.does
def _regains(scene: Scene, doer: Role, healing: Amount) -> object:
    last = next(iter(scene.outline.latest()), None)
    more = beyond_a_surge(healing)
    if more is not None and _add_to_the_surge(scene, doer, more) is not None:
        return ()
    if last and last.effect == e.Heal(doer, how="surge") and last.sentence == scene.sentence:
        scene.outline.change(last, effect=e.LoseSurges(doer))  # it pays for this healing
    return e.Heal(doer, healing)


@Verb("regain|heal|recover|gain", "{more:more healing}", voice="either", unsaid=True).does
def _regains_more(scene: Scene, doer: Role, more: Amount) -> object:
    heals = find(scene, e.Heal, lambda x: x.how in ("surge", "hit points"))
    if scene.replacing is not None and heals and isinstance(old := heals[0].effect, e.Heal):
        return e.Heal(old.who, plus(replace(old.amount, dice=(), by_level=()), more), old.how)
    done = _add_to_the_surge(scene, doer, more)
    return e.Heal(doer, more) if done is None else done


heal = Verb("heal|restore", "{whom:party}", "[for|by|of] {healing}")
heal.does(lambda whom, healing: e.Heal(whom, healing))
heal.happens(lambda doer, whom: c.Trigger("heals", doer, whom))
Verb("restore", "{healing} to {whom:party}").does(lambda whom, healing: e.Heal(whom, healing))
recovers = Verb(
    "regain|heal|recover|gain|benefit",
    "[[any] (hp|damage) [as normal]|[from] healing]",
    voice="fate",
)
recovers.happens(lambda doer, verb: c.Trigger("heals", None, doer))


@recovers.bans
def _does_not_heal(scene: Scene, doer: Role) -> object:
    spent = revise(
        scene, e.Heal, lambda x: e.LoseSurges(doer) if x == e.Heal(doer, how="surge") else None
    )
    return s.cannot("heals") if spent is None else spent


Verb("regain|gain|heal", "no (hp|damage)", voice="either").does(_does_not_heal)
filler("of healing", "(from|of|granted by|with) [all|any] healing [effect|power]")
Verb(
    "regain|gain|heal",
    "[only] half ((the (normal|usual) [number of]|the number of|as many) hp [{of healing}]"
    "|[of] the [normal|usual] (benefit|value|amount) {of healing} [done to {bearer}])",
    voice="fate",
).means(s.Modifier(("healing",), op="half"))
Verb("regain", "{number} fewer hp [than (normal|usual)] [{of healing}]", voice="fate").does(
    lambda number: s.Modifier(("healing",), Amount(-number))
)
Verb("gain", "[any] temporary hp", voice="fate").bans(lambda: s.ceiling("temporary hit points"))
Verb("cost|use|require|expend", "[{the bearer}] a surge", subject="this healing").bans(
    lambda scene: () if scene.last(e.Heal) else None
)
filler("this healing", "this [healing]|doing so")


@Verb(
    "drop|fall|be|remain|stay",
    "[reduced|left] (to|at|on|with) {number} hp",
    voice="fate",
    unsaid=True,
).does
def _is_left_with(doer: Role, number: int) -> e.Effect | None:
    return e.Heal(doer, Amount(number), "set") if number else None


same_as("hit points", "{possessor} [current] hp [total]")
Verb("be", "[set to] {number}", subject="hit points").does(_is_left_with)


@phrase(
    "tail",
    "for (each|every) (creature|target|enemy) (damaged by|that takes damage from) {this blow}",
    doubt=-1,
)
def _for_each_damaged(scene: Scene, rest: Rest) -> None:
    """A Hit line is run for each of them already."""
    if not scene.within("hit"):
        raise Unclear
    scene.enter(e.If(at_least(1, "damage dealt"), ()), "then")
    effects = [act.effect for act in scene.made_by(rest)]
    if not all(isinstance(x, e.Heal) and x.how == "hit points" for x in effects):
        raise Unclear


Verb("restore|regain", "{more:more healing}", subject="healing powers").does(
    lambda more: s.Modifier(("healing given",), more) if not is_rolled(more) else None
)
filler(
    "healing powers",
    "your healing powers|when you restore hp with a healing power , the (recipient|target)",
)


# Surges

means("surges", "(a|any|[one of] (its|his|her)) surge", 1)
phrase("surges", "[one of] (your|{_:user} 's) surge")(
    lambda scene: 1 if scene.talk.its in (None, "user") else None  # nobody spends another's
)
same_as("surges", "{number} surges")
spend = Verb(
    "spend|use|expend",
    "{surges}",
    "[to|and] heal [as normal]",
    "<idle:without healing|without regaining hp|without regaining any hp>",
    voice="either",
)
spend.happens(lambda doer, surges: c.Trigger("spends surge", doer) if surges == 1 else None)


@spend.does
def _spends(doer: Role, surges: int, idle: str = "") -> object:
    return (
        e.LoseSurges(doer, surges)
        if idle
        else (e.Heal(doer, how="surge"),) * min(surges, 5) or None
    )


@Verb(
    "spend",
    "(up to|as many as) {number} surges [(to heal|, healing) {its} surge value"
    " (that many times|when|for each [one|surge] [spent])]",
    voice="either",
).does
def _spends_several(doer: Role, number: int) -> object:
    effects: e.Effects = (e.Heal(doer, how="surge"),)
    for _ in range(number - 1):
        effects = (effects[0], e.May(doer, effects))
    return effects if 1 < number < 5 else None


Verb("drain", "{surges}", "from {whom:party}").does(
    lambda scene, surges, whom=None: e.LoseSurges(whom or scene.talk.target, surges)
)
loses = Verb("lose|sacrifice", "{surges}", voice="fate")
loses.does(lambda doer, surges: e.LoseSurges(doer, surges))
loses.bans(lambda scene, surges: () if scene.within("miss") else None)  # as it would on a hit
Verb("regain|recover|gain", "(a|{number}) [spent|lost|extra] surge", voice="either").does(
    lambda doer, number=1: e.ChangeCounter(doer, SURGE, number)
)

# Temporary hit points

same_as(
    "temporary",
    "{amount} [in|as] temporary hp [apiece|each]",
    "[a number of] temporary hp equal [to] {amount}",
)
phrase("temporary", "{number} temporary hp per level")(
    lambda number: multiplied(number, stat("level"))
)
Verb("gain", "{temporary}", voice="either", unsaid=True).does(
    lambda doer, temporary: e.Heal(doer, temporary, "temporary")
)


@Verb(
    "gain",
    "(extra temporary hp equal to {more:amount}|[a] (extra {more:amount}|{more:amount} extra)"
    " temporary hp)",
    voice="either",
).does
def _gains_more(scene: Scene, doer: Role, more: Amount) -> object:
    """Temporary hit points do not add up, so these are a part of those that were printed."""

    def added(old: e.Heal) -> e.Effect | None:
        is_theirs = (old.who, old.how) == (doer, "temporary") and not old.amount.by_level
        return replace(old, amount=plus(old.amount, more)) if is_theirs else None

    return revise(scene, e.Heal, added)


for _first in ("{whom:party} {temporary}", "{temporary} to {whom:party}"):
    Verb("grant|give", _first).does(lambda whom, temporary: e.Heal(whom, temporary, "temporary"))

# Counters, and what can be bought

phrase("counted stock", "[a|{number}] [extra|spent] {counter}")(
    lambda counter, number=1: (counter, number)
)
phrase("counted stock", "(all|any|{its}|all {its}) {counter} [[that] {bearer} (has|had)]")(
    lambda counter: (counter, None)
)
Verb("gain|regain", "{stock:counted stock}", voice="either").does(
    lambda doer, stock: (stock[1] and e.ChangeCounter(doer, *stock)) or None
)
pay = Verb(
    "lose|spend|expend|use",
    "{stock:counted stock}",
    "to (take|gain) an extra action",
    voice="either",
)
pay.does(lambda doer, stock: e.ChangeCounter(doer, stock[0], stock[1] and -stock[1]))
pay.happens(
    lambda doer, stock: (
        c.Trigger("spends action point", doer) if stock == ("action point", 1) else None
    )
)
pay.bans(lambda verb, stock: () if verb == "lose" else None)  # nothing here would take it
Verb("recharge|regain|recover", "{its} psi focus").does(
    lambda doer: e.If(
        c.Not(at_least(1, "psi focus", doer)), (e.ChangeCounter(doer, "psi focus", 1),)
    )
)
Verb("change", "your (flux|element) [energy]").means()  # its type is asked each time


@Verb(
    "spend|lose|expend|sacrifice|use",
    "({surges}|{stock:counted stock}) (to|in order to|[,] but instead of healing [,] [{bearer}])"
    " {deeds}",
    doubt=1,
).does
def _buys(
    scene: Scene,
    doer: Role,
    deeds: Steps,
    surges: int = 0,
    stock: tuple[str, int | None] = (SURGE, 0),
) -> object:
    name, cost = stock[0], surges or stock[1] or 1
    if surges and deeds[0].predicate.lemma in ("heal", "regain", "recover"):
        scene.add(e.Heal(doer, how="surge"))
    else:
        scene.enter(e.If(at_least(cost, name, doer), ()), "then")
        scene.add(e.LoseSurges(doer, cost) if surges else e.ChangeCounter(doer, name, -cost))
    done_by(scene, doer, deeds)
    return ()
