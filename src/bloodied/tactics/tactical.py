"""The `tactical` bot: it weighs every power by its effects, and plans a move around the best."""

from typing import Final

from bloodied.grid.board import Square, has
from bloodied.grid.paths import Reach
from bloodied.grid.spaces import distance
from bloodied.referee import Referee
from bloodied.referee.answers import Answer, EndTurn, Go, Use
from bloodied.referee.decisions import Pick
from bloodied.referee.queries import budget
from bloodied.referee.queries.legality import Offer
from bloodied.referee.queries.routes import Route
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.tactics import chores, reacting, steering
from bloodied.tactics.approach import advance
from bloodied.tactics.arsenal import Arsenal, Tactic
from bloodied.tactics.ground import NO_SQUARE, Ground
from bloodied.tactics.kit import legal
from bloodied.tactics.knowledge import Memory, View
from bloodied.tactics.planner import Planner, can_move_first
from bloodied.tactics.plans import Plan
from bloodied.tactics.simple import Simple

_MOST_ACTIONS: Final = 16  # in one turn
_A_WALK: Final = 8  # squares that an enemy is taken to walk and reach
_A_TRIFLE: Final = 0.01  # rounds of usefulness that are enough for a spare action
_WORTH_A_POINT: Final = 0.5  # rounds of usefulness that an action point must buy


class Tactical:
    def __init__(self, seed: int = 0) -> None:
        self.planner = Planner()
        self._without_map = Simple(seed)
        self._memory: Memory | None = None
        self._fight: Fight | None = None
        self._turn = -1
        self._actions = 0
        self._plan: Plan | None = None  # the one that it has moved for, or is carrying out
        self._pending = False
        self._bound_for: Square = NO_SQUARE
        self._flood: Reach | None = None
        self._advancing = False
        self._view: View | None = None  # that of the last action chosen

    def view(self, fight: Fight, who: Combatant) -> View:
        return View(self._memory_of(fight), who)

    def _memory_of(self, fight: Fight) -> Memory:
        if self._memory is None or self._memory.fight is not fight:
            self._memory = Memory(fight)
        return self._memory

    def answer(self, referee: Referee) -> Answer:
        fight, decision = referee.fight, referee.decision
        if fight.layout is None:
            return self._without_map.answer(referee)
        if isinstance(decision, Turn):
            return self._act(fight, decision) or EndTurn(decision.who.name)
        if decision.who.thing is not None:  # a trap has no cunning
            return decision.default()
        if isinstance(decision, Route):
            return _if_allowed(decision, self._route(fight, decision))
        if isinstance(decision, Offer):
            return reacting.answer_offer(decision, self.view(fight, decision.who))
        if isinstance(decision, Pick):
            aimed_at = self._plan.targets if self._plan else []
            return reacting.answer_pick(decision, self.view(fight, decision.who), aimed_at)
        return decision.default()

    def _act(self, fight: Fight, turn: Turn) -> Answer | None:
        who = turn.who
        if self._turn != fight.turn or self._fight is not fight:
            self._fight, self._turn, self._actions, self._pending = fight, fight.turn, 0, False
            self.planner.ruled_out.clear()
        self._actions += 1
        self._bound_for, self._advancing = NO_SQUARE, False
        if not who.can_act or self._actions > _MOST_ACTIONS:
            return None
        if self._pending and self._plan is not None:
            self._pending = False
            use = self._plan.use(who)
            if who.space.square == self._plan.square and turn.allows(use):
                return use
        self._plan = None
        arms = self._memory_of(fight).figure(who).arsenal(fight.rules)
        has_standard = budget.can_pay(fight, who, "standard")
        if not (has_standard or self._has_more(fight, who, arms)):
            return None
        view = self._view = self.view(fight, who)
        if has_standard:
            return self._main(turn, view, arms)
        return self._afterwards(turn, view, arms)

    def _has_more(self, fight: Fight, who: Combatant, arms: Arsenal) -> bool:
        """A first glance at whether anything could follow its standard action."""
        may_surge = who.action_points > 0 and arms.action_point is not None
        if may_surge and (not who.action_point_rounds or who.creature.rank == "solo"):
            return True
        if who.unspent & codes.MOVE and (
            arms.move_extras or arms.shoots or not self._was_engaged()
        ):
            return True
        return not all(x.is_spent(who) for x in arms.extras)

    def _was_engaged(self) -> bool:
        view = self._view
        return view is not None and any(x.away <= 1 and x.who.hp > 0 for x in view.foes)

    def _main(self, turn: Turn, view: View, arms: Arsenal) -> Answer | None:
        may_move = can_move_first(view)
        single = not may_move and view.who.unspent & codes.MOVE > 0  # it has one action in all
        early = chores.before_acting(turn, view, arms, may_move)
        if early is None and not single:
            early = chores.sustain(turn, view, False) or self._extra(turn, view, arms.extras)
        if early is not None:
            return early
        for _ in range(len(arms.attacks) + len(arms.supports) + len(arms.charges) + 1):
            plan, ground = self.planner.main(view, may_move)
            if order := self._command(turn, view, plan):
                return order
            if plan is None:
                break
            if answer := self._begin(turn, plan, ground, arms):
                return answer
            self.planner.ruled_out.append(plan.tactic)
        return chores.sustain(turn, view, True) or self._close_in(turn, view, arms)

    def _command(self, turn: Turn, view: View, own: Plan | None) -> Use | None:
        """An order to a companion, if that is worth more than anything that it can do itself."""
        for companion in view.who.companions:
            if companion.present and companion.hp > 0:
                theirs = self.view(view.fight, companion)
                plan, ground = self.planner.main(theirs, can_move_first(theirs))
                if plan is not None and (own is None or plan.value > own.value):
                    arms = theirs.arms
                    self._view = theirs
                    use = self._begin(turn, plan, ground, arms)
                    self._pending = False
                    return use
        return None

    def _begin(self, turn: Turn, plan: Plan, ground: Ground, arms: Arsenal) -> Use | None:
        who = ground.view.who
        self._plan = plan
        if plan.square == who.space.square:
            return legal(turn, plan.tactic.way, plan.use(who))
        shifts = has(ground.shifts, plan.square)
        self._bound_for, self._flood = plan.square, None if shifts else ground.flood
        use = legal(turn, arms.shift if shifts else arms.kit.walk)
        # Beside an ally, a lesser action may do what it came for.
        self._pending = use is not None and not plan.tactic.friendly
        return use

    def _extra(self, turn: Turn, view: View, tactics: list[Tactic]) -> Use | None:
        """The best of some lesser actions from where it stands. Each is tried once a turn."""
        if not tactics:
            return None
        who = view.who
        tactics = [x for x in tactics if x.slot & who.unspent == x.slot and not x.is_spent(who)]
        while tactics and (plan := self.planner.best(Ground(view), tactics, None, _A_TRIFLE)):
            self.planner.ruled_out.append(plan.tactic)
            if use := legal(turn, plan.tactic.way, plan.use(who)):
                self._plan = plan
                return use
        return None

    def _close_in(self, turn: Turn, view: View, arms: Arsenal) -> Use | None:
        if idle := chores.when_idle(turn, view, arms):
            return idle
        if not view.foes:
            return chores.search(turn, view, arms)
        who = view.who
        has_walked = not who.unspent & codes.MOVE and who.moved_turn == view.fight.turn
        self._advancing = not (has_walked and _would_go_alone(view))
        if self._advancing and (walk := legal(turn, arms.kit.walk)):
            return walk
        guard = self.planner.best(Ground(view), arms.supports + arms.fillers, None)
        return legal(turn, guard.tactic.way, guard.use(who)) if guard else None

    def _afterwards(self, turn: Turn, view: View, arms: Arsenal) -> Answer | None:
        who = view.who
        if who.action_points and arms.action_point is not None:
            plan, _ = self.planner.main(view, can_move_first(view))
            if _is_worth_a_point(view, arms, plan) and (use := legal(turn, arms.action_point)):
                return use
        extra = self._extra(turn, view, arms.lesser)
        if extra is not None or not who.unspent & codes.MOVE or not view.foes:
            return extra or (chores.search(turn, view, arms) if who.unspent & codes.MINOR else None)
        if arms.shoots:
            return legal(turn, arms.shift) if view.engaged else None
        if any(foe.away <= arms.reach for foe in view.foes) or _would_go_alone(view):
            return None
        self._advancing = True
        return legal(turn, arms.kit.walk)

    def _route(self, fight: Fight, route: Route) -> Answer:
        view = self._view
        if view is not None and route.who is view.who and route.mover == _legs(view.who).name:
            if self._bound_for != NO_SQUARE:
                return steering.way_to(route, view, self._flood, self._bound_for)
            if self._advancing:
                reach = view.arms.reach
                # With no attack to follow, a better place is not worth a blow on the way.
                halts = 0 if view.who.unspent & codes.STANDARD else view.threatened()
                return Go(tuple(advance(fight, route, reach, view.enemies(), halts)))
        view = self.view(fight, route.who)
        arms, plan = view.arms, self._plan
        lunges = plan is not None and plan.tactic.lunge > 0 and route.who is fight.active
        if plan is not None and lunges and plan.targets[0] in view.foes:
            return steering.steer(route, view, arms, plan.targets[0], plan.tactic.reach)
        return steering.steer(route, view, arms, None, arms.reach)


def _if_allowed(route: Route, go: Answer) -> Answer:
    """A plan may be out of date, if a person has answered or ruled since it was made."""
    is_checked = route.allowed is not None and route.allowed[0] is go
    return go if is_checked or route.allows(go) else route.default()


def _is_worth_a_point(view: View, arms: Arsenal, plan: Plan | None) -> bool:
    """It is kept for the creature's best work, on more than one minion."""
    if plan is None or plan.value < _WORTH_A_POINT * view.me.par:
        return False
    if plan.tactic.friendly or not plan.targets:
        return not plan.tactic.spends
    is_slight = len(plan.targets) == 1 and plan.targets[0].hp <= 1
    return not is_slight and plan.tactic.punch * len(plan.targets) >= 0.8 * arms.punch


def _would_go_alone(view: View) -> bool:
    """Whether a spare move would take it within a walk of enemies that no ally has met."""
    speed = view.who.creature.speed
    foe = view.foes[0]
    for other in view.foes:
        foe = other if other.away < foe.away else foe
    met = any(distance(x.who.space, foe.who.space) <= 2 for x in view.friends if x.who.hp > 0)
    return not met and foe.away <= speed + _A_WALK


def _legs(who: Combatant) -> Combatant:
    return who.mount or who
