"""Ongoing damage that grows or sets things off, guards that are lost, and diseases."""

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.deeds import bestow
from bloodied.cards.meaning.outline import Act
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import Readings, Unclear, filler, means, phrase, same_as, scanner
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb, can_be_subject
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, is_negative
from bloodied.model.bans import NAMED
from bloodied.model.node import walk
from bloodied.model.words import Role

Types = tuple[str, ...]

# Ongoing damage

phrase("ongoing", "ongoing ({number} {types}|{types} {number})", doubt=1)(
    lambda number, types: s.Ongoing(Amount(number), types)
)


@Verb("take", "{boons}", voice="fate", unsaid=True, doubt=1).does
def _a_further_penalty(scene: Scene, boons: tuple[s.State, ...], said: Predicate) -> object:
    """In "ongoing 5 damage and a -2 penalty to AC", both are the target's."""
    last = next(iter(scene.outline.latest()), None)
    goes_on = last and last.sentence == scene.sentence and _ongoing_in(last)
    is_a_penalty = all(isinstance(x, s.Modifier) and is_negative(x.amount) for x in boons)
    if last and goes_on and is_a_penalty and said.shape == "unsaid" and not scene.talk.subject:
        return bestow(scene, getattr(last.effect, "who", "target"), boons)
    return None


def _ongoing_in(act: Act) -> s.Ongoing | None:
    return next((x for x in getattr(act.effect, "states", ()) if isinstance(x, s.Ongoing)), None)


def _last_ongoing(scene: Scene) -> tuple[Act, s.Ongoing]:
    return sure(next(((x, y) for x in scene.outline.latest() if (y := _ongoing_in(x))), None))


filler("that ongoing", "(the|this|that|{its}) ongoing [{_:types}] damage|(that|this) damage")
filler("that ongoing", "the amount [that] {bearer} (is taking|takes)")
can_be_subject("that ongoing")
same_as("at most", "[,] [up] to a maximum of [ongoing] {number} [[{_:types}] damage]")
same_as("new ongoing", "[ongoing] {number} [[{_:types}] damage] [instead of {_:number}]")


def _worsens(scene: Scene, by: int = 0, to: int = 0, most: int = 0) -> object:
    """That which the creature was taking already, or that which the card has put on it."""
    tests = walk(tuple(x.effect for x in scene.outline.conditions(scene.spot)))
    if by and not to and (asked := next((x for x in tests if isinstance(x, c.TakesOngoing)), None)):
        scene.replacing = () if any(map(_ongoing_in, scene.outline)) else None
        return e.RaiseOngoing(asked.who, by, asked.types, most)
    is_later = scene.watch_at(scene.spot) or scene.outline.home(scene.spot).slot.endswith("save")
    act, _ = _last_ongoing(scene)
    if not is_later or bool(by) == bool(to) or scene.watch_at(act.spot):
        return None
    return e.RaiseOngoing(getattr(act.effect, "who", "target"), by or to, (), most or to, own=True)


Verb(
    "increase|raise|rise|worsen",
    "{that ongoing}",
    "by {by:number}",
    "to {to:new ongoing}",
    "{most:at most}",
    either_way=True,
    doubt=-1,
).does(_worsens)
Verb("be", "{to:new ongoing}", subject="that ongoing").does(_worsens)


@Verb(
    "take",
    "((this|the|that) ongoing [{_:types}] damage [from (this power|this attack)]|ongoing"
    " [{_:types}] damage from (this power|this attack))",
    voice="fate",
).happens
def _takes_this_ongoing(scene: Scene, doer: c.Creatures) -> c.Trigger:
    """A creature keeps only one ongoing damage of each type, so the type says which it is."""
    kinds = _last_ongoing(scene)[1].types[:1] or (s.UNTYPED,)
    return c.Trigger("damages", None, doer, details=(f"ongoing {kinds[0]}",))


Verb("take", "ongoing [{types}] damage", voice="fate").happens(
    lambda doer, types=(): c.Trigger(
        "damages", None, doer, details=tuple(f"ongoing {x}" for x in types) or ("ongoing",)
    )
)

# Guards that are lost

means("defences", "resistance", ("resistance",))
means("defences", "immunity", ("immunity",))
means(
    "defences",
    "resistance (and|or) [any] immunity|immunity (and|or) [any] resistance",
    ("resistance", "immunity"),
)
can_be_subject("guards of")


@phrase(
    "lost guards",
    "[any|all] [[of] {its}] ({types} {names:defences}|{names:defences}"
    " [(to|against) ({types} [damage]|[all] damage)]) [[that] {bearer} has]",
)
def _lost_guards(names: Types, types: Types = ()) -> tuple[s.State, ...]:
    if len(names) > 1 and not types:
        return (NAMED["unable to resist"],)
    return tuple(s.Modifier((name,), op="at most", words=types) for name in names)


Verb("lose", "{lost:lost guards}", voice="fate").does(lambda lost: lost)
Verb("benefit|gain", "[the benefit of|from] {lost:lost guards}", voice="fate").bans(
    lambda lost: lost
)
phrase("guards of", "[all] {whose:possessor} {lost:lost guards}")(lambda whose, lost: (whose, lost))
Verb("be", "(negated|suppressed|reduced to 0)", subject="guards of").does(
    lambda scene, doer: None if doer[0] == "user" else bestow(scene, *doer)
)

# Diseases


@scanner("disease name")
def _disease_name(matcher: Matcher, place: int) -> Readings:
    """A name of up to five words, which ends its clause."""
    words, end = matcher.words, place
    while words[end].isalpha() or words[end] == "'s":
        end += 1
    if not 0 < end - place <= 5 or {"light", "sunlight", "the", "and", "a", "one", "it"} & set(
        words[place:end]
    ):
        return []
    return [(matcher.printed(place, end).lower().removesuffix(" disease"), end, 1)]


@phrase("disease", r"[the] [level {level:number}] {name:disease name} [\( stage {stage:number} \)]")
def _disease(name: str, level: int = 0, stage: int = 0) -> str:
    return f"level {level} " * bool(level) + name + f" (stage {stage})" * bool(stage)


Verb("be", "exposed to {disease}", voice="fate", unsaid=True).does(
    lambda doer, disease: e.Impose(doer, (s.exposed_to(disease),))
)
_AFTERWARD = s.Token("to save when the fight is over")


@phrase("opener", "at the end of the encounter ,")
def _afterward(scene: Scene, rest: Rest) -> None:
    """It is given no duration, so the sentence is the GM's unless a disease follows from it."""
    holder = scene.enter(e.Impose(scene.talk.target, (_AFTERWARD,)), "aftereffect", waits=True)
    rest()
    if [x.effect for x in scene.outline.children(holder)] != [
        e.Save(scene.talk.target)
    ] or scene.sustained:
        raise Unclear


@Verb("contract", "{disease}", voice="fate").does
def _contracts(scene: Scene, doer: Role, disease: str) -> object:
    """To contract it on a failed save after the fight is to be exposed to it now."""
    outline = scene.outline
    holder = next(
        (x for x in outline.around(scene.spot) if _AFTERWARD.name in timing.names_in(x)), None
    )
    if holder is None:
        return e.Impose(doer, (s.ill_with(disease),))
    if scene.spot.slot != "failure" or len(outline.under(holder)) > 2:
        return None
    outline.remove(outline[scene.spot.parent])
    outline.change(holder, effect=e.Impose(doer, (s.exposed_to(disease),)), waits=False)
    scene.spot = holder.spot
    return ()
