"""How often a feature can be used, where that goes by level or by ability, and what it costs."""

from dataclasses import replace
from typing import Any

from bloodied.cards.lexicon.frames.waiting import as_an_action, limited
from bloodied.cards.lexicon.verbs.usage import setting
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.roles import only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import Unclear, list_of, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import at_least
from bloodied.model.power import Usage
from bloodied.model.words import SLOTS, Ability, Action, standard_words

_POINT = "power point"


@phrase("reminder", "at {level:a level} , you can use {itself} {limit} [{further:further limit}]")
def _more_uses(scene: Scene, level: int, limit: tuple[int, str], further: str = "") -> object:
    usage = scene.power.usage
    if limit[1] != usage.per or further not in ("", usage.once_per):
        return None
    return setting(scene, usage=replace(usage, by_level=(*usage.by_level, (level, limit[0]))))


@Verb(
    "use", "{number} {family:power name} powers per encounter [, but only one per <per:turn|round>]"
).does
def _shares_its_uses(scene: Scene, number: int, family: str, per: Any = "") -> object:
    usage = replace(scene.power.usage, per="encounter", uses=number, once_per=per)
    return setting(scene, usage=replace(usage, shared=standard_words(family)))


@phrase(
    "reminder",
    "at {level:a level} , you can use {number} {family:power name} powers per encounter"
    " [, but only one per <per:turn|round>]",
)
def _more_shared_uses(scene: Scene, level: int, number: int, family: str, per: str = "") -> object:
    is_its_own = standard_words(family) == scene.power.usage.shared
    return _more_uses(scene, level, (number, "encounter"), per) if is_its_own else None


@Verb("expend", "a infusion crafted with your {family:power name} class feature").does
def _is_one_of_those_uses(scene: Scene, family: str) -> tuple[()] | None:
    return () if standard_words(scene.power.name).startswith(standard_words(family)) else None


@Verb(
    "use",
    "{itself} a number of times per <per:encounter|day> equal to your {ability} modifier"
    r" [\( minimum [of] (1|once) \)] [{further:further limit}]",
).does
def _uses_by_ability(scene: Scene, per: Any, ability: Ability, further: Any = "") -> object:
    usage = replace(scene.power.usage, per=per, by_ability=ability, once_per=further)
    return setting(scene, usage=usage)


@Verb("have", "{possession} to use {itself}").does
def _needs(scene: Scene, doer: str, possession: Any) -> object:
    scene.require(possession(sure("user" if doer == "user" else None)))
    return ()


@phrase("opener", "instead ,", doubt=-1)
def _in_place_of_healing(scene: Scene, rest: Rest) -> None:
    """After a surge that heals nobody, "instead" takes nothing back."""
    last = sure(next(iter(scene.outline.latest()), None))
    sure(last if isinstance(last.effect, e.LoseSurges) else None)
    rest()


@phrase("opener", "once (during|on) (each of your turns|your turn) [,]")
def _on_each_turn(scene: Scene, rest: Rest) -> None:
    given = [x for x in scene.made_by(rest) if isinstance(x.effect, e.Impose)][:1]
    for act in given or sure(None):
        (state,) = (limited(x, "turn") for x in getattr(act.effect, "states", ())[:1])
        power = sure(state.power if isinstance(state, s.Grants) else None)
        scene.outline.edit(act, states=(s.Grants(replace(power, turn="own")),))


@phrase("opener", "{per} [,] as a {action} [,]")
def _its_own_action(scene: Scene, rest: Rest, per: Any, action: Action) -> None:
    sure(action if action == scene.power.action else None)
    scene.set(usage=replace(scene.power.usage, per=per))
    rest()


@phrase("opener", "once per encounter [,] as a {action} [,]")
def _once_an_encounter(scene: Scene, rest: Rest, action: Action) -> None:
    """A trait gives an action with a use of its own."""
    sure(action if scene.trait and action in (*SLOTS, "free") else None)
    (given, *_) = scene.made_by(lambda: as_an_action(scene, rest, action))
    match given.effect:
        case e.Impose(_, (s.Grants(power),)):
            scene.outline.edit(given, states=(s.Grants(replace(power, usage=Usage("encounter"))),))
        case _:
            raise Unclear


# Power points. A hero whose sheet or encounter gives it some has those.

same_as("nth level", "{number} [level]")
list_of("levels", "nth level", "(,|[,] and)")
phrase("more points", "{number} extra power points at {levels}")(
    lambda number, levels: tuple((level, number) for level in levels)
)
list_of("all points", "more points", "(,|[,] and)")


@Verb("start", "with {number} power points").does
def _starts_with(scene: Scene, number: int) -> tuple[()] | None:
    if not scene.trait:
        return None
    begins = c.Trigger("starts fight", only("user"), None, (c.Not(at_least(1, _POINT)),))
    scene.give("user", s.React((begins,), (e.ChangeCounter("user", _POINT, number),)))
    return ()


@Verb("gain", "{points:all points}").does
def _gains_points(scene: Scene, points: tuple[tuple[int, int], ...]) -> tuple[()] | None:
    more = (e.If(at_least(x, "level"), (e.ChangeCounter("user", _POINT, n),)) for x, n in points)
    for act in scene.outline.latest():
        match act.effect:
            case e.Impose(_, (s.React(_, (e.ChangeCounter(),)) as start,)):
                scene.outline.edit(act, states=(replace(start, effects=(*start.effects, *more)),))
                return ()
    return None


# In "you gain a bonus and can shift as a move action", the action is for the last deed alone.
phrase("tail", "as a {action:slot} action", doubt=2)(as_an_action)
