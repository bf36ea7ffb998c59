"""What a hero gives up for something else: accuracy, healing, a stance or a resource."""

from bloodied.cards.lexicon.frames.waiting import as_an_action
from bloodied.cards.lexicon.nouns.numbers import SURGE_VALUE
from bloodied.cards.lexicon.verbs.healing import SURGE
from bloodied.cards.meaning.clauses import Rest, done_by
from bloodied.cards.meaning.provisos import provided
from bloodied.cards.meaning.revising import revise
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THIS_USE
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import Unclear, filler, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, Compare, at_least
from bloodied.model.words import Action, Role


@Verb("spend|expend", "it to {deeds}").does
def _spends_it(scene: Scene, doer: Role, deeds: Steps) -> object:
    """ "If you have momentum, you can spend it to ..."."""
    tests = (getattr(x.effect, "test", None) for x in scene.outline.conditions(scene.spot))
    test = next((x for x in tests if isinstance(x, Compare)), None)
    name = sure(test.subject if test else None).name
    if test is None or test != at_least(1, name, doer) or name == SURGE:
        return None
    scene.enter(e.If(test, ()), "then")
    scene.add(e.ChangeCounter(doer, name, -1))
    done_by(scene, doer, deeds)
    return ()


@phrase("tail", "[,] if {bearer} (do not [already] have|have not) (it|any) [already]", doubt=-3)
def _if_it_is_lacking(scene: Scene, rest: Rest) -> None:
    trial = scene.copy()
    gained = [x.effect for x in scene.made_by(rest)]
    scene.restore(trial)
    match gained:
        case [e.ChangeCounter(who, name)]:
            provided(scene, c.Not(at_least(1, name, who)), rest)
        case _:
            raise Unclear


@Verb("end|leave", "(this|the) stance (as|with) a {action} to {deeds}", doubt=-1).does
def _ends_the_stance(scene: Scene, doer: Role, action: Action, deeds: Steps) -> object:
    def ending() -> None:
        scene.add(e.Dispel())
        done_by(scene, doer, deeds)

    if doer != "user" or "stance" not in scene.power.keywords:
        return None
    scene.spot = scene.outline.home(scene.spot) if _is_only_allowed(scene) else sure(None)
    as_an_action(scene, ending, action)
    return ()


def _is_only_allowed(scene: Scene) -> bool:
    holders = scene.outline.conditions(scene.spot)
    return len(holders) == 1 and isinstance(holders[0].effect, e.May)


@Verb(
    "take|accept",
    "a - {number} penalty (to|on) (the|this) attack [roll] [in order] to deal {harm:extra harm}",
    doubt=-2,
).does
def _swings_wildly(
    scene: Scene, doer: Role, number: int, harm: tuple[Amount, tuple[str, ...]]
) -> object:
    if doer != "user" or not scene.attacks or scene.label != "Special":
        return None
    penalty = s.Modifier(("attack",), Amount(-number))
    more = s.Modifier(("extra damage",), harm[0], words=harm[1])
    return tuple(e.Impose(doer, (x,), FOR_THIS_USE) for x in (penalty, more))


filler("next blow", "{its} next (damage roll|hit)|the damage roll (on|of) {its} next hit")


@phrase(
    "reminder",
    "(it|you) can either regain hp or (gain|use) {its} surge value as a"
    " ([{kind:bonus type}] bonus to|damage bonus (on|to)) {next blow}",
)
def _heals_or_strikes(scene: Scene, kind: str = "") -> object:
    """It says what the surge of the sentence before can buy."""

    def either(heal: e.Heal) -> e.Effect | None:
        who = heal.who
        bonus = s.Modifier(("damage",), SURGE_VALUE, type=kind, limit="once")
        spent = (e.LoseSurges(who), e.Impose(who, (bonus,)))
        branches = ("heal", (heal,)), ("damage", spent)
        offer = e.If(at_least(1, SURGE, who), (e.Choice(branches, who),))
        return offer if heal == e.Heal(who, how="surge") else None

    return revise(scene, e.Heal, either)
