"""The effects that hold no others, each as one clause."""

from collections.abc import Callable
from typing import Any

from bloodied.cards.meaning.stock import CRITS, HALVED, HARMLESS, HITS, MERELY_HITS, MISSES
from bloodied.cards.reading.criteria import creatures_words, each_of, test_words
from bloodied.cards.reading.states import state_said
from bloodied.cards.reading.terms import (
    Voice,
    action_words,
    amount_words,
    bonus_words,
    higher_words,
    listed,
    quantity,
    times,
    typed,
)
from bloodied.model import bans
from bloodied.model import effects as e
from bloodied.model.amounts import Amount, is_negative, minus
from bloodied.model.criteria import Place
from bloodied.model.english import counted, with_article
from bloodied.model.states import Forbid, Modifier

_DEEDS = {
    "stand": "you stand up, shifting first if you share a square",
    "mount": "you get on the target",
    "dismount": "you dismount",
    "hide": "you make a Stealth check to hide",
    "detect": "you make a Perception check to find a hidden enemy",
    "stabilize": "the target stops making death saves",
    "halt": "the creature stops moving, if its move provoked the attack",
    "release": "you end your grab",
    "door": "you open or close an adjacent door",
    "drink": "you drink a potion that you hold",
    "drop weapons": "you drop the weapons and shields that you hold, but for implements",
    "drop item": "you drop an item",
    "pick up": "you pick up an item within reach",
    "retrieve": "you take a carried item in hand",
    "retrieve or stow": "you take a carried item in hand, or put one away",
    "ready": "you ready an action for a trigger",
    "delay": "you delay your turn",
    "end actions": "you have only free actions left this turn",
    "speak": "you speak",
    "flee": "you leave the fight",
    "surrender": "you surrender",
    "go off": "the trap goes off",
    "activate": "the trap rolls initiative, and takes turns from then on",
}
_ALTERED = {
    MISSES: "the triggering attack misses",
    HITS: "the triggering attack hits",
    HALVED: "the triggering damage is halved",
    HARMLESS: "the triggering attack deals no damage",
    MERELY_HITS: "the triggering critical hit is a normal hit",
    CRITS: "the triggering attack is a critical hit",
    e.CANCEL: "the triggering action is lost",
}
_MANNERS = {
    bans.UNBLOCKED: "through the spaces of enemies",
    bans.UNBLOCKED_BY_THE_SMALLER: "through the spaces of smaller enemies",
    bans.UNPROVOKING: "without provoking",
    bans.SPARING_THE_HELD: "without provoking those in its grab",
    bans.SPARING_THE_TARGET: "without provoking the creature attacked",
}
_REROLLS = {"d20": "roll", "damage": "damage roll", "enemy attack": "enemy's attack roll"}
_SAVES = {
    "one": "",
    "each": " against each effect",
    "trigger": " against the triggering effect",
    "this": " against this effect",
}
_GRANTED = ("basic attack", "attack", "minor action", "move action", "standard action")


def _damage(effect: e.Damage, voice: Voice) -> str:
    amount, each = each_of(effect.amount, voice)
    words = "half of " * effect.half + quantity(amount, typed(effect.types)) + each
    for extra in effect.extras:
        amount, each = each_of(extra.amount, voice)
        more = quantity(amount, typed(extra.types)) + each
        when = f" if {test_words(extra.when, voice)}" if extra.when else ""
        words += f" ({more} instead{when})" if extra.instead else f" (plus {more}{when})"
    return voice.does(effect.who, f"take {words}") + " that nothing reduces" * effect.exact


def _heal(effect: e.Heal, voice: Voice) -> str:
    own = voice.own(effect.who)
    if effect.how == "surge":
        more = f", with {quantity(effect.amount, 'extra hit points', own)}"
        return voice.does(effect.who, "spend a healing surge") + more * (effect.amount != Amount())
    verb = {"set": "be left with", "temporary": "gain"}.get(effect.how, "regain")
    noun = "temporary " * (effect.how == "temporary") + "hit points"
    amount, each = each_of(effect.amount, voice)
    return voice.does(effect.who, f"{verb} {quantity(amount, noun, own)}{each}")


def _change_counter(effect: e.ChangeCounter, voice: Voice) -> str:
    if effect.change is None:
        return voice.does(effect.who, "lose " + counted(0, effect.name).replace("0", "all", 1))
    verb = "gain" if effect.change >= 0 else "lose"
    return voice.does(effect.who, f"{verb} {counted(abs(effect.change), effect.name)}")


def _cure(effect: e.Cure, voice: Voice) -> str:
    names = [f"in {x}" if x.endswith(" form") else x for x in effect.conditions]
    ended = f"be no longer {listed(names, 'or')}"
    return voice.does(effect.who, "stand up" if effect.conditions == ("prone",) else ended)


def _alter(effect: e.Alter, voice: Voice) -> str:
    rule = effect.rule
    if effect in _ALTERED or isinstance(rule, Forbid):
        return _ALTERED.get(effect, _ALTERED[e.CANCEL])
    if rule.guards and is_negative(rule.amount):
        less = minus(rule.amount)
        return f"the triggering damage is reduced by {amount_words(less)}{higher_words(less)}"
    return f"the trigger has {state_said(rule, voice)[1]}"


def _force(effect: e.Force, voice: Voice) -> str:
    by = "the middle of the burst" if effect.from_middle else voice.whom(effect.by)
    way = {"push": f" away from {by}", "pull": f" toward {by}"}.get(effect.mode, "") * (by != "you")
    moved = f"you {effect.mode} {voice.whom(effect.who)}"
    if effect.to and effect.to.how == "outside":
        return f"{moved}{way} {_place(effect.to, voice)}"
    return f"{moved} {voice.distance(effect.squares)}" + (
        f" {_place(effect.to, voice)}" if effect.to else way
    )


def _place(place: Place, voice: Voice) -> str:
    of = creatures_words(place.among, voice, "any") if place.among else voice.whom(place.of)
    near = "adjacent to" if place.squares == 1 else f"within {voice.length(place.squares)} of"
    area = "the area" if place.of == "user" else "the triggering attack's area"
    return {
        "vacated": f"into the space that {of} left",
        "within": f"to a square {near} {of}",
        "outside": f"to the nearest square outside {area}",
        "beyond": f"to a square that is not {near} {of}",
        "inside": f"to a square in {'or adjacent to ' * place.squares}the area",
        "nearer": f"toward {of}",
        "farther": f"away from {of}",
    }[place.how]


def _recharge(effect: e.Recharge, voice: Voice) -> str:
    power = effect.power or f"{'every' if effect.every else 'one'} spent encounter power"
    return voice.does(effect.who, f"regain the use of {power}")


def save_words(effect: e.Save, voice: Voice) -> str:
    against = _SAVES[effect.against_what]
    if effect.names:
        names = [f"{x} damage" if x.startswith("ongoing") else x for x in effect.names]
        against = f"{against or ' against one effect'} that is {listed(names, 'or')}"
    against += " (even if no save can end it)" * effect.any_duration
    save = f"make a saving throw{against}"
    if effect.automatic:
        save = f"succeed on a saving throw{against}, with no roll"
    return voice.does(effect.who, save) + f" with {bonus_words(effect.bonus)}" * (
        effect.bonus != Amount()
    )


def move_words(effect: e.Move, voice: Voice) -> str:
    verb = "can " * effect.optional + ("move" if effect.mode == "walk" else effect.mode)
    manners = [_place(effect.to, voice)] if effect.to else []
    manners += [words for rule, words in _MANNERS.items() if rule in effect.rules]
    manners += ["with the target in tow"] * effect.drags
    far = voice.distance(effect.squares, voice.own(effect.who))
    return " ".join([voice.does(effect.who, verb), far, *manners])


def _rule_of_use(rule: Modifier) -> str:
    return {
        "attack": f"with {bonus_words(rule.amount)}",
        "extra damage": f"for {quantity(rule.amount, 'extra damage')}",
        "critical on": "(any hit is critical)",
        "outcome": "(a critical hit, with no roll)",
    }[rule.applies_to[0]]


def use_words(effect: e.UsePower, voice: Voice) -> str:
    use = {"charge": "charge"}.get(effect.power, f"use {effect.power}")
    if effect.power.islower() and effect.power.endswith(_GRANTED):
        use = (
            f"{'take' if effect.power.endswith('action') else 'make'} {with_article(effect.power)}"
        )
    if effect.power in e.KINDS_OF_POWER:
        use = f"use {with_article(effect.power)}"
    offered = effect.who != "user" and not effect.directed
    spread = {"same": "the same target", "pairs": "any targets, at most twice each"}.get(
        effect.spread, "different targets" if effect.times > 1 else "a target not yet attacked"
    )
    details = {
        times(effect.times): effect.times != 1,
        f"against {voice.whom(effect.against or 'target')}": effect.against is not None,
        "against a creature of your choice": effect.directed and not effect.among,
        f"against one of {effect.among}": bool(effect.among),
        f"against {spread}": effect.spread != "any",
        "(a different one each time)": effect.pick == "different",
        "(at random)": effect.pick == "random",
        f"as {action_words(effect.action)}": effect.who != "user",
        **dict.fromkeys(map(_rule_of_use, effect.rules), True),
        "(for its healing only)": effect.heals_only,
        "(which is not expended)": effect.keeps_use,
    }
    return " ".join(
        [voice.does(effect.who, "can " * offered + use), *(x for x in details if details[x])]
    )


CLAUSES: dict[type[e.Effect], Callable[[Any, Voice], str]] = {
    e.Damage: _damage,
    e.Heal: _heal,
    e.ChangeCounter: _change_counter,
    e.Alter: _alter,
    e.Force: _force,
    e.Recharge: _recharge,
    e.Manual: lambda x, _: (
        "the GM is asked about " + (f"the {x.label} entry" if x.label else "a passage")
    ),
    e.Aim: lambda *_: "you then choose the targets",
    e.Reroll: lambda x, _: (
        f"the triggering {_REROLLS[x.roll]} is made again, and the new one stands"
    ),
    e.Redirect: lambda x, v: f"the triggering attack is made on {v.whom(x.who)} instead",
    e.LoseSurges: lambda x, v: v.does(x.who, f"lose {counted(x.count, 'healing surge')}"),
    e.Slay: lambda x, v: v.does(x.who, "die" if x.outright else "drop to 0 hit points"),
    e.Cure: _cure,
    e.RaiseOngoing: lambda x, v: (
        ("this" if x.own else v.whose(x.who))
        + f" ongoing {typed(x.types, 'or')} rises"
        + f" by {x.amount}" * (x.amount != x.most)
        + f" {'up ' * (x.amount != x.most)}to {x.most}" * bool(x.most)
    ),
    e.Dispel: lambda x, _: (
        "this can no longer be sustained"
        if x.sustaining
        else "this effect ends" + " on every target" * x.whole
    ),
    e.MoveConjuration: lambda x, v: f"you can move the {x.name} {v.distance(x.squares)}",
    e.Swap: lambda x, v: v.does(x.who, f"swap places with {v.whom(x.other)}"),
    e.ExtraAction: lambda x, v: v.does(x.who, f"gain an extra {x.action} action this turn"),
    e.RaiseInitiative: lambda x, v: v.does(x.who, f"gain {bonus_words(x.amount, to='initiative')}"),
    e.Door: lambda x, _: f"the door at {x.square} {x.does}",
    e.Deed: lambda x, _: _DEEDS[x.kind],
}
