"""The cards of a thing on the map. Whom they speak of depends on what kind of thing it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bloodied.cards.compiler import compile_cards, compile_named
from bloodied.cards.countermeasures import compile_countermeasure
from bloodied.cards.naming import names_for_thing, nouns_in, says_you
from bloodied.cards.syntax.tokens import sentences_of, words_of
from bloodied.cards.trap_notes import compile_note, is_note
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.creature import Creature
from bloodied.model.encounter import ThingKind
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import Card, Line, Power, Usage
from bloodied.model.words import Name

_SPRINGS = (
    r"(?:(?:each square of )?(?:the|this) [\w' ]+?|it) (?:(?:activates|is triggered) and )?"
    r"(?:attacks(?: that creature)?|triggers|activates|is (?:triggered|activated)|goes off|begins"
    r"|becomes active|rolls (?:for )?initiative|makes (?:the following|an|its) attack)"
    r"(?: immediately| and attacks)?"
)
# The words before a trigger that say only that the trap goes off, and a main clause after it.
_BEFORE = re.compile(rf"^{_SPRINGS} (?=when|if |each time|as soon as)", re.I)
_OPENS = re.compile(r"^(?:as soon as|once) ", re.I)
_AFTER = re.compile(r", ([^;:(),\d]+)$", re.I)
_SAYS_MORE = re.compile(
    r"\b(?:or|if|when\w*|unless|until|only|instead|but|except|random\w*|damage|terrain|cover"
    r"|moves?|doors?|rounds?|next|later|any(?:one)?|all|every|each|limited|push\w*|falls?)\b",
    re.I,
)
_AT_ONCE_TOO = re.compile(r"\b(?:immediate\w*|opportunity|instantly)\b", re.I)
_OF_TURNS = re.compile(r"initiative|(?:each|every|subsequent) (?:round|turn)|on its turn", re.I)
# A sentence in these words and the trap's name says only that it takes turns.
_TURN_WORDS = frozenset(
    words_of(
        """a according action acts activates after and as attack attacks attacking continues count
        destroyed disabled each every following for hazard henceforth in initiative is it its makes
        on once or roll rolls round standard subsequent that the then thereafter they this to trap's
        triggered turn until when"""
    )
)
_AT_ONCE = re.compile(
    r"(?:the [\w' ]+ rolls initiative|roll initiative for the [\w ]+) at the (?:start|beginning) of"
    r" (?:the encounter|combat)\.?"
    r"|at the start of the encounter, roll initiative(?: for the (?:trap|hazard))?\.?",
    re.I,
)
_ONCE = re.compile(r"th(?:e|is) trap (?:can be triggered only once|is disarmed)\.?", re.I)
# Any trap that goes off is in the open, and a close burst starts from the square that was sprung.
_GOES_WITHOUT_SAYING = re.compile(
    r"(?:(?:after|once) the trap (?:has|is) triggered, )?the \w+ is no longer hidden\.?|none\.?"
    r"|,? ?centered on the (?:trigger(?:ing|ed)?|disturbed) square(?: or squares)?\.?",
    re.I,
)
_RESET = re.compile(r"it must be (?:manually )?reset before it (?:triggers|attacks) again\.?", re.I)
_HEADINGS = ("Action", "Recharge", "Trigger")
_STANDING = (s.React, s.Radiate, s.Terrain)


def compile_thing(cards: Sequence[Card], name: str, kind: ThingKind) -> tuple[Power, ...]:
    """An object's actions are used by a creature. Any other card is used by the thing itself."""
    rules = [card for card in cards if not is_note(card)]

    def compiled(card: Card) -> Power:
        if card.has("Activation") and len(card.lines) == 1:
            return _activation(card, name, rules)
        if is_note(card):
            return compile_countermeasure(card, name, rules) or compile_note(card, rules)
        if kind == "object" and card.has("Action", "Trigger"):
            return _for_a_creature(card, name, rules)
        return _for_itself(card, name, kind, rules)

    return tuple(map(compiled, cards))


def kind_of_thing(sheet: Creature) -> ThingKind:
    """What an entry of the kind "trap" is on a map, unless the encounter says otherwise."""
    if "terrain power" in sheet.tags:
        return "object"
    return "zone" if "fantastic terrain" in sheet.tags else "trap"


def as_combatant(trap: Creature) -> Creature:
    """A trap that moves about plays as a monster does, and its notes are the GM's."""
    cards = [power.card for power in trap.powers]
    notes = [card for card in cards if is_note(card)]
    remarks = [f"{line.label}: {line.text}" for card in notes for line in card.lines]
    powers = compile_cards([card for card in cards if card not in notes], trap.name)
    return replace(trap, powers=powers, remarks=(*trap.remarks, *remarks))


def _activation(card: Card, name: str, siblings: Sequence[Card]) -> Power:
    """Its first sentence is the trigger that starts a trap's turns. The GM is given any other."""
    first, *others = sentences_of(card.lines[0].text) or [""]
    event, outcome = _parted(first)
    lines = (Line("Trigger", event), Line("Effect", "The triggering creature takes 1 damage."))
    waiting = _for_itself(replace(card, lines=lines), name, "trap", siblings)
    unread = [text for text in others if not _takes_turns(text, name)]
    if _AT_ONCE_TOO.search(outcome) and not any(x.has("Trigger") for x in siblings):
        unread.insert(0, first)  # no card makes that first attack
    is_at_once = _AT_ONCE.fullmatch(first)
    trigger = "" if waiting.triggers or is_at_once else first
    return Power(
        card.name,
        card,
        "no action",
        usage=Usage("encounter"),
        triggers=(c.Trigger("starts turn"),) if is_at_once else waiting.triggers,
        manual_trigger=trigger,
        effects=(e.Deed("activate"), *(e.Manual(text) for text in unread)),
        manual_text=tuple(dict.fromkeys(filter(None, (trigger, *unread)))),
    )


def _takes_turns(text: str, name: str) -> bool:
    return bool(_OF_TURNS.search(text)) and set(words_of(text)) <= _TURN_WORDS | nouns_in(name)


def _parted(sentence: str) -> tuple[str, str]:
    """A trigger's event, and the clause that says no more than that the trap goes off."""
    event = _OPENS.sub("When ", _BEFORE.sub("", sentence))
    after = _AFTER.search(event)
    if not after or not event.lower().startswith(("when", "if ", "each time")):
        return event, ""
    says_more = _SAYS_MORE.search(re.sub(r"each round|on its turn", "", after[1]))
    return (event, "") if says_more else (event[: after.start()], after[1])


def _for_a_creature(card: Card, name: str, siblings: Sequence[Card]) -> Power:
    def named_in_full(node: Node) -> Node:
        if isinstance(node, c.Within) and node.of in names.conjured and node.of in nouns_in(name):
            return replace(node, of=Name(name))
        return node

    names = names_for_thing(card, name, siblings, is_used=True)
    return rewrite(compile_named(card, names, "", siblings), named_in_full)


def _for_itself(card: Card, name: str, kind: ThingKind, siblings: Sequence[Card]) -> Power:
    lines = [part for line in card.lines for part in _plainly(line)]
    if any(x.has("Activation") for x in siblings):
        lines = [x for x in lines if not (x.label == "Then" and _takes_turns(x.text, name))]
    if Line("Recharge", "Encounter") in lines:
        lines = [x for x in lines if x.label != "Recharge"] + [Line("Recharge", "Encounter")]
    if kind == "zone" and not card.has("Trigger", "Attack"):
        lines = [line for line in lines if line.label != "Action"]
    plain = replace(card, lines=tuple(lines))
    names = names_for_thing(plain, name, siblings, is_used=False)
    power = compile_named(plain, names, name, siblings)
    aura = next((x.squares for x in power.states if isinstance(x, s.Aura)), 0)

    def around(node: Node) -> Node:
        return c.Within(node.who, aura) if aura and isinstance(node, c.Inside) else node

    states = tuple(rewrite(x, around) for x in power.states if not isinstance(x, s.Aura))
    power = replace(power, card=card, states=states)
    return _left_to_the_gm(power, plain) if _needs_a_body(power, plain) else power


def _plainly(line: Line) -> Iterator[Line]:
    """A printed trap's trigger is a paragraph: when it goes off, and then how it goes on."""
    if line.label == "Target" and line.text.lower().rstrip(".") == "the creature":
        line = Line("Target", "The triggering creature")
    if line.label in ("Effect", "Special", "Miss") and _GOES_WITHOUT_SAYING.fullmatch(line.text):
        return
    if line.label in ("Effect", "Special") and _ONCE.fullmatch(line.text):
        line = Line("Recharge", "Encounter")
    if line.label != "Trigger" or not (sentences := sentences_of(line.text)):
        yield line
        return
    yield Line("Trigger", _parted(sentences[0])[0])
    for sentence in sentences[1:]:
        yield (
            Line("Recharge", "Encounter") if _RESET.fullmatch(sentence) else Line("Then", sentence)
        )


def _needs_a_body(power: Power, card: Card) -> bool:
    """Whether a card was read as something that only a creature could do or undergo."""
    if says_you(card):
        return True
    if not all(isinstance(state, _STANDING) for state in power.states):
        return True
    for node in walk((power.ways[0].effects, power.states, power.triggers)):
        if isinstance(node, c.Creatures) and node.only == "user":
            return True
        if isinstance(node, e.Deed | e.Charge | e.Escape | e.Check) or (
            isinstance(node, e.Create) and node.body != "area"
        ):
            return True
        if isinstance(node, e.Effect) and "user" in _parties(node):
            return True
    return False


def _parties(effect: e.Effect) -> tuple[object, ...]:
    if isinstance(effect, e.Choice | e.May):
        return ()
    return getattr(effect, "who", None), getattr(effect, "other", None)


def _left_to_the_gm(power: Power, card: Card) -> Power:
    passages = [e.Manual(x.text, x.label) for x in card.lines if x.label not in _HEADINGS]
    trigger = next((line.text for line in card.lines if line.label == "Trigger"), "")
    return Power(
        power.name,
        power.card,
        power.action,
        usage=power.usage,
        manual_trigger=trigger,
        effects=tuple(passages),
        manual_text=tuple(filter(None, (trigger, *(passage.text for passage in passages)))),
        owner=power.owner,
    )
