"""Lasting states in words, each as what its bearer is, has or does."""

from dataclasses import replace

from bloodied.cards.reading.criteria import (
    attack_words,
    banes_words,
    creatures_words,
    each_of,
    test_words,
    token_words,
)
from bloodied.cards.reading.terms import (
    Voice,
    amount_words,
    bonus_words,
    higher_words,
    listed,
    numbers_named,
    quantity,
    typed,
)
from bloodied.model import criteria as c
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.bans import name_of
from bloodied.model.conditions import CONDITIONS
from bloodied.model.criteria import Test
from bloodied.model.english import titled, with_article
from bloodied.model.moments import MOMENTS
from bloodied.model.power import UNLIMITED
from bloodied.model.words import DAMAGE_TYPES, DEFENSES

Said = tuple[str, str]  # a verb, and the words that follow it

_DEFENSIVE = frozenset((*DEFENSES, "incoming"))
_CONDITIONS = {
    "phasing": ("have", "phasing"),
    "threatening reach": ("have", "threatening reach"),
    "concealed": ("have", "concealment"),
    "totally concealed": ("have", "total concealment"),
    "sure-footed": ("be", "able to ignore difficult terrain"),
    "elusive": ("be", "able to move without provoking"),
    "shooting safely": ("be", "able to use ranged and area powers without provoking"),
    "sharing space": ("be", "able to share a space with other creatures"),
    "passing through enemies": ("be", "able to move through enemies' spaces"),
    "shifting freely": ("be", "able to make every move as a shift"),
    "staying hidden": ("be", "not given away by the attack"),
    "standing still": ("be", "unable to move"),
    "unable to resist": ("have", "no resistances or immunities"),
    "unable to react": ("be", "unable to take immediate or opportunity actions"),
    "unable to single out a foe": ("be", "unable to attack a foe alone"),
}

_TOKENS = {"darkvision": ("have", "darkvision")}
_PLAIN: dict[tuple[str, str], Said] = {
    ("healing", "half"): ("regain", "only half as many hit points"),
    ("temporary hit points", "at most"): ("gain", "no temporary hit points"),
    ("squeezing speed", "double"): ("move", "at full speed while squeezing"),
    ("regeneration", "at most"): ("have", "no regeneration"),
    ("cover to hide", "at most"): ("be", "able to hide with any cover or concealment"),
    ("noise", "at most"): ("take", "no penalty to Stealth for moving"),
    ("squeezing width", "at most"): ("be", "able to squeeze into one square"),
}


def state_said(state: s.State, voice: Voice) -> Said:
    """Any state that holds no effects and speaks of no other creatures."""
    match state:
        case s.Condition(name, dc):
            verb, words = _named(name, voice)
            return verb, words + f" (escape DC {dc})" * bool(dc)
        case s.Token(name):
            if name.endswith(" lapsed"):
                return "have", "this trait switched off"
            is_worded = state.disease or name in (s.DRAGGING, s.HELD_FAST)
            return _TOKENS.get(name, ("be", name if is_worded else token_words(name)))
        case s.Turns(counts, checks):
            at = (
                f"counts {listed(map(str, counts))}"
                if counts
                else f"checks, of which {checks} are made"
            )
            return "have", f"a turn on each of the initiative {at}"
        case s.Sized(size):
            return "be", size.title()
        case s.Ongoing(amount, types):
            return "take", f"ongoing {quantity(amount, typed(types))}"
        case s.Regeneration(amount, when):
            return "have", f"regeneration {_figure(amount)}{_scope(when, False, voice)}"
        case s.Modifier(("condition",), words=(name,)):
            return "have", f"the {name} condition in place of its own"
        case s.Modifier(guards=True):
            return _resistance(state, voice)
        case s.Forbid():
            return _ban(state, voice)
        case s.Modifier():
            return _modifier(state, voice)
        case s.RiderStrikes(power):
            return "allow", f"a rider to make one of the melee basic attacks of {power}"
        case s.Aura(squares):
            return "have", f"an aura of {voice.length(squares)}"
    raise TypeError(f"no words for {state!r}")


def _named(name: str, voice: Voice) -> Said:
    verb, words = _CONDITIONS.get(name, ("be", name))
    return verb, words.replace("a foe", voice.whom("user"))


def _ban(rule: s.Forbid, voice: Voice) -> Said:
    if name := name_of(rule):
        return _named(name, voice)
    match rule.on:
        case (c.Trigger("approaches"),):
            return "be", f"unable to move nearer to {voice.whom('user')}"
        case (c.Trigger("sees", None, None, (c.Not(c.Within(_, far, "bearer")),)),):
            return "be", f"unable to see farther than {voice.length(far)}"
        case (c.Trigger("acts", None, None, (), ("second",)),):
            return "be", "limited to one action a turn"
        case (c.Trigger("affects", None, None, tests, names),):
            scope = _scope(c.AllOf(tests), True, voice)
            if names == ("combat advantage",):
                return "grant", f"no combat advantage{scope}"
            return "have", f"immunity to {listed(map(_menace, names))}{scope}"
    return "be", f"unable to {listed((_banned(x, voice) for x in rule.on), 'or')}"


def _banned(event: c.Trigger, voice: Voice) -> str:
    other = event.actor or event.subject
    tests = event.tests + ((c.Matches("opponent", other),) if other else ())
    kinds = f" ({listed(event.details, 'or')})" * bool(event.details)
    return MOMENTS[event.moment].words + kinds + _scope(c.AllOf(tests), False, voice)


def _menace(name: str) -> str:
    if name in CONDITIONS:
        return f"being {'knocked ' * (name == 'prone')}{name}"
    others = {"push": "being pushed", "pull": "being pulled", "slide": "being slid"}
    return others.get(name, "granting " * (name == "combat advantage") + name)


def _figure(amount: Amount) -> str:
    is_plain = replace(amount, by_level=()) == Amount(amount.flat)
    return "equal to " * (not is_plain) + amount_words(amount) + higher_words(amount)


def _resistance(state: s.Modifier, voice: Voice) -> Said:
    covered = typed(state.words or ("all",))
    if s.UNTYPED in state.words[1:]:
        covered = f"all damage but {listed(x for x in DAMAGE_TYPES if x not in state.words)}"
    scope = _scope(state.when, True, voice)
    if state.op == "half":
        return "take", f"half of {covered}{scope.replace('against', 'from', 1)}"
    guard = state.applies_to[0]
    if guard == "own insubstantiality":
        return "gain", f"no benefit from being insubstantial{scope}"
    if state.op == "at most" and guard != "damage taken":
        return "have", f"no {guard} to {covered if state.words else 'any damage'}{scope}"
    if state.amount == Amount(state.amount.flat):
        return "have", f"{guard} {state.amount.flat} to {covered}{scope}"
    return "have", f"{guard} to {covered} {_figure(state.amount)}{scope}"


def _scope(when: Test | None, defends: bool, voice: Voice, foe: str = "against") -> str:
    """As in "with melee attacks against prone creatures while you are bloodied"."""
    voice = voice.calling(opponent="the attacker" if defends else "the creature attacked")
    tests = _parts(when)
    kinds = [test for test in tests if isinstance(test, c.AttackIs)]
    words = [f"{'against' if defends else 'with'} {with_article(attack_words(kinds))}"] * bool(
        kinds
    )
    others = []
    for test in tests:
        if isinstance(test, c.Matches) and test.who == "opponent":
            link = "from" if defends and kinds else foe
            words.append(f"{link} {creatures_words(test.creatures, voice, 'any')}")
        elif isinstance(test, c.SavingAgainst):
            words.append(f"against {banes_words(test)}")
        elif test not in kinds:
            others.append(test)
    if others:
        words.append(f"when {test_words(c.AllOf(tuple(others)), voice)}")
    return "".join(f" {part}" for part in words)


def _parts(test: Test | None) -> list[Test]:
    if isinstance(test, c.AllOf):
        return [part for inner in test.tests for part in _parts(inner)]
    return [] if test is None else [test]


def _modifier(modifier: s.Modifier, voice: Voice) -> Said:
    amount, each = each_of(modifier.amount, voice.calling(opponent="the creature attacked"))
    verb, words = _change(replace(modifier, amount=amount), voice)
    words += each
    defends = _DEFENSIVE.issuperset(modifier.rolls)
    to = verb == "grant" or modifier.applies_to == ("extra damage",)
    is_attacked = words.startswith("attacked")
    words += _scope(
        modifier.when, defends, voice, "to" if to else "by" if is_attacked else "against"
    )
    if modifier.limit == "once":
        return verb, words + " (the next time only)" * ("the next " not in words)
    return verb, words + f" (once a {modifier.limit})" * bool(modifier.limit)


def _change(modifier: s.Modifier, voice: Voice) -> Said:
    if modifier.applies_to[0] in s.VALUES:
        return _value_said(modifier, voice)
    if said := _unrolled(modifier, voice):
        return said
    op, amount, names = modifier.op, modifier.amount, modifier.applies_to
    incoming = names == ("incoming",)
    numbers = "" if incoming else numbers_named(names)
    if (
        modifier.limit == "once"
        and numbers.endswith(("rolls", "throws", "checks"))
        and len(names) == 1
    ):
        numbers = f"the next {numbers.removesuffix('s')}"
    if op == "add":
        words = bonus_words(amount, modifier.type, numbers)
        if incoming:
            return "be", f"attacked with {words}"
        far = voice.length(abs(amount.flat))
        words += f" ({far})" * (names == ("speed",) and "square" not in far and bool(amount.flat))
        return "take" if "penalty" in words else "gain", words
    if op in ("higher", "lower"):
        luck = "advantage" if op == "higher" else "disadvantage"
        return ("be", f"attacked with {luck}") if incoming else ("have", f"{luck} on {numbers}")
    if op == "half" and names == ("damage",):
        return "deal", "only half damage"
    if op in ("half", "double"):
        return "have", f"{op} {numbers}"
    return "have", f"{numbers} {f'{op} ' * (op != 'set')}{amount_words(amount)}"


def _unrolled(modifier: s.Modifier, voice: Voice) -> Said | None:
    """The numbers that have words of their own."""
    op, amount, names = modifier.op, modifier.amount, modifier.applies_to
    if names == ("extra damage",) and amount == Amount():
        return "deal", f"{typed(modifier.words)} as well as any other type on a hit"
    if names == ("extra damage",):
        return "deal", quantity(amount, f"extra {typed(modifier.words)}", "its") + " on a hit"
    if names == ("forcing",):
        return "move", f"those whom it can {listed(modifier.words, 'or')} {amount.flat} farther"
    if names == ("forced movement",):
        return "have", f"forced movement shortened by {voice.length(-amount.flat)}"
    if "range" in names:
        return "have", "double long range" if "long range" in names else "double range"
    if names in (("fly speed",), ("climb speed",), ("swim speed",)):
        pace = f"of {voice.length(amount.flat)}" if amount.flat else "equal to land speed"
        return "have", f"a {names[0]} {pace}"
    if names == ("healing given",):
        return "restore", f"{quantity(amount, 'more hit points')} with healing powers"
    if names == ("healing",):
        more = "fewer" if amount.flat < 0 else "more"
        return "regain", f"{amount_words(replace(amount, flat=abs(amount.flat)))} {more} hit points"
    if names == ("shift",):
        return "shift", f"{voice.length(amount.flat)} farther"
    return _PLAIN.get((names[0], op))


def _value_said(modifier: s.Modifier, voice: Voice) -> Said:
    value, flat = modifier.applies_to[0].removeprefix("incoming "), modifier.amount.flat
    incoming, figure = modifier.rolls == ("incoming",), amount_words(modifier.amount)
    if value.removeprefix("partial ") in ("cover", "concealment") and modifier.op == "at most":
        return (
            ("gain", f"no benefit from {value}")
            if incoming
            else ("take", f"no penalty for {value}")
        )
    if value == "truesight" and incoming:
        return "gain", "no benefit from invisibility"
    if value == "concealment" and not incoming:
        return "treat", "every creature as having concealment"
    if modifier.op == "reroll":
        return "have", f"{value} of {figure} or less rerolled"
    critical = f"critical hits on a natural {figure} or more" if flat > 1 else "only critical hits"
    return {
        "combat advantage": ("grant" if incoming else "have", value),
        "edge": ("grant" if incoming else "have", "Edge"),
        "outcome": ("score", f"automatic {'critical ' * (flat == s.CRITICAL)}hits"),
        "hits on": ("score", f"hits only on a natural {figure}"),
        "critical on": ("score", critical),
        "defense attacked": ("be", f"able to attack {listed(map(titled, modifier.words))} instead"),
        "cover": ("have", "superior " * (flat > 1) + value),
        "concealment": ("have", "total " * (flat > 1) + value),
        "truesight": ("have", f"truesight to {voice.length(flat)}"),
        "piercing": ("deal", f"damage that ignores {flat % UNLIMITED or 'all'} resistance"),
        "insubstantial": ("deal", "full damage to insubstantial creatures"),
        "damage dice": ("deal", "maximum damage"),
        "critical dice": ("deal", f"{figure} extra damage on a critical hit"),
    }[value]
