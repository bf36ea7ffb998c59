"""A seat's message as answers to the referee."""

from bloodied.cards.compiler import compile_trigger
from bloodied.formats.improvising import improvised_power
from bloodied.model.errors import BadInput, Refused
from bloodied.play import amending
from bloodied.play.habits import Regret
from bloodied.referee import answers as a
from bloodied.referee.decisions import Roll
from bloodied.referee.preview import prospects
from bloodied.referee.queries.legality import Offer
from bloodied.referee.queries.routes import Route
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state.scope import Act
from bloodied.table import messages as m
from bloodied.table import rulings, wayfinding
from bloodied.table.sight import Sight


def play(sight: Sight, said: m.Play) -> None:
    game = sight.game
    match said:
        case m.Ruling():
            sight.require_host()
            rulings.rule(game, said)
        case m.UsePower():
            _use(sight, said.use)
        case m.Improvise():
            _improvise(sight, said)
        case m.Plain():
            who = _actor(sight, said.who)
            plain = {"end turn": a.EndTurn(who), "resume": a.Resume(who)}
            game.choose(plain.get(said.do) or a.Sustain(who, said.power))
        case m.Undo():
            amending.undo(game, sight.seat)
        case m.Amend():
            amending.take_after_all(game, _regret(sight, said))
        case m.AddBonus():
            amending.add_bonus(game, sight.seat, said.attack, said.damage)
        case _:
            sight.require_asked()
            _reply(sight, said)


def _regret(sight: Sight, said: m.Amend) -> Regret:
    for regret in amending.regrets_of(sight.game, sight.seat):
        if (sight.number(regret.move), sight.words(regret.label)) == (said.move, said.label):
            return regret
    raise Refused("undo", "It is too late for that.")


def _reply(sight: Sight, said: m.Play) -> None:
    game = sight.game
    match said:
        case m.GoTo(to=str(to)):
            wayfinding.go(sight, sight.square(to), chosen=True)
        case m.GoTo():
            game.choose(a.Go())
        case m.Choice():
            game.choose(a.Choose(tuple(sight.names(said.choices))))
        case m.Dice():
            _roll(sight, said)
        case _:
            game.choose(a.Pass())


def _actor(sight: Sight, name: str) -> str:
    """Between actions anyone may try one. In the middle of one, only whoever is asked."""
    who = sight.own(name)
    if not isinstance(sight.game.decision, Turn):
        sight.require_asked()
    return who.name


def use_of(sight: Sight, aim: m.Aim) -> a.Use:
    who = _actor(sight, aim.who)
    if aim.overruled:
        sight.require_gm()
    return a.Use(
        who,
        aim.power,
        tuple(sight.named(name).name for name in aim.targets),
        sight.square(aim.at) if aim.at else None,
        aim.option,
        aim.item,
        aim.subject,
        aim.trigger,
        compile_trigger(aim.trigger, who) if aim.trigger else (),
        aim.knock_out,
        overruled=aim.overruled,
        unseen=sight.in_fog if sight.game.seat_of(sight.fight[who]).role == "player" else (),
    )


def prepared(sight: Sight, decision: Turn | Offer, use: a.Use) -> Act:
    """What a use would be as far as the seat knows, so that its refusal gives nothing away."""
    with sight.looking():
        act = prospects.prepared(sight.fight, decision, use)
    if use.at is not None and not is_close_blast(act):
        sight.require_charted(use.at)
    return act


def is_close_blast(act: Act) -> bool:
    """Its square only says which way it points."""
    return (act.power.range.origin, act.power.range.shape) == ("close", "blast")


def _use(sight: Sight, aim: m.Aim) -> None:
    game, use = sight.game, use_of(sight, aim)
    if isinstance(game.decision, Turn | Offer) and not sight.is_gm:
        prepared(sight, game.decision, use)
    boost = [a.Boost(use.who, aim.attack, aim.damage)] if aim.attack or aim.damage else []
    game.choose(*boost, use)
    if aim.ticks:  # with none, a reroll or a granted attack keeps those of its action
        game.habits.ticks[use.who] = aim.ticks
    if aim.words:
        is_heard = game.fight[use.who].name not in game.chronicle.outlook.unseen
        said = f'{use.who}: "{aim.words}"'
        game.chronicle.remark(said, said if is_heard else f'A voice: "{aim.words}"', "note")
    if aim.to:
        if not isinstance(game.decision, Route):
            game.run_on()
        route = game.decision
        if isinstance(route, Route) and route.use is use:
            wayfinding.go(Sight(game, sight.seat), sight.square(aim.to), chosen=False)


def _improvise(sight: Sight, said: m.Improvise) -> None:
    who = sight.named(_actor(sight, said.who))
    if not who.creature.paper:
        sight.require_gm()
    targets = tuple(sight.named(name).name for name in said.targets)
    attack = len(targets), said.reach, said.defense, said.bonus
    in_force = {effect.name for effect in sight.fight.effects}
    power = improvised_power(who.creature, said.action, said.happened, *attack, in_force)
    sight.game.choose(a.Use(who.name, power.name, targets, improvised=power))


def _roll(sight: Sight, said: m.Dice) -> None:
    game, roll = sight.game, sight.game.decision
    if not isinstance(roll, Roll):
        raise Refused("waiting", "No roll is being asked for.")
    faces: list[int | None] = [*said.faces]
    if said.total is not None:
        faces = [*roll.faces_for(said.total)] if roll.dice else [said.total]
    wanted = max(len(roll.dice), 1)
    if len(faces) > wanted:
        raise BadInput(
            f"That roll has {wanted} {'dice' if wanted > 1 else 'die'}, not {len(faces)}."
        )
    first, *others = faces or [None] * wanted
    game.choose(a.Rolled(first))
    for face in others:
        if isinstance(game.decision, Roll) and game.decision.who is roll.who:
            game.chronicle.answer(a.Rolled(face))
