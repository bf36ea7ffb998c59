"""What a mover does on its way: trampling, and attacking in passing."""

from collections import Counter
from dataclasses import replace

from bloodied.grid.board import Squares, without
from bloodied.grid.spaces import distance
from bloodied.model import effects as e
from bloodied.model.node import rewrite, walk
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.queries import criteria, modifiers, occupancy, targeting
from bloodied.referee.rules.powers import granted_powers, tree, using
from bloodied.referee.rules.questions import which_of
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act


class Passing:
    def __init__(self, fight: Fight, act: Act, mover: Combatant, node: e.Move) -> None:
        self._fight, self._act, self._mover, self._node = fight, act, mover, node
        self._trampled: list[Combatant] = []
        self.targets: tuple[Combatant, ...] = ()
        self._waiting: list[tuple[Combatant, e.Effects]] = []  # the attacks yet to be made

    def _enemies(self) -> list[Combatant]:
        fight, act = self._fight, self._act
        side, wanted = act.user.commander.side, act.plan.targets
        return [
            who
            for who in fight.order
            if who.present
            and not who.apart
            and who.side != side
            and who is not self._mover
            and not (wanted and criteria.failed_test(fight, wanted.tests, who, act))
        ]

    def begin(self) -> Resolution[None]:
        """Choose whom it attacks on the way."""
        here = self._mover.space
        enemies = sorted(self._enemies(), key=lambda who: distance(here, who.space))
        if not (self._node.midway and enemies):
            return
        midway = self._node.midway
        shares = Counter((yield from self._choose([who.name for who in enemies])))
        self._waiting = [
            (self._fight[name], _repeated(midway, share) if len(shares) > 1 else midway)
            for name, share in shares.items()
        ]
        self.targets = tuple([target for target, _ in self._waiting])

    def _choose(self, names: list[str]) -> Resolution[list[str]]:
        """A name for each attack. Unless another is given, the last one serves again."""
        user, shared = self._act.user, _shared(self._node.midway)
        chosen: list[str] = []
        while names and len(chosen) < (shared.times if shared else 1):
            question = f"Whom does {user.name} attack {'next' if chosen else 'on the way'}?"
            (name,) = yield Pick(user, "target", question, names, use=self._act.root)
            chosen.append(name)
            again = [] if shared and shared.spread == "different" else [name]
            names = again + [other for other in names if other != name]
        return chosen

    def step(self) -> Resolution[None]:
        if self._node.tramples:
            yield from self._trample()
        yield from self.attack_if_in_reach()

    def end(self) -> None:
        for target, _ in self._waiting:
            self._fight.note(self._mover, "out of reach", target.name)

    def striking_places(self) -> tuple[Squares, ...]:
        """For each target that it has yet to attack, where the mover could stand to do so."""
        layout, width = self._fight.map, self._mover.space.width
        return tuple(
            without(layout.in_line(x.space, self._reach(), width), layout.near(x.space, 0, width))
            for x, _ in self._waiting
        )

    def _trample(self) -> Resolution[None]:
        fight, act, mover = self._fight, self._act, self._mover
        fresh = [who for who in self._enemies() if who not in self._trampled]
        met = fight.positions.sharing(mover.space, fresh)
        if met is None:
            question = f"Whose spaces does {mover.name} enter?"
            met = yield from which_of(act, act.user, "target", question, fresh)
        self._trampled += met
        for who in met:
            yield from self._strike(who, self._node.tramples)

    def _reach(self) -> int:
        fight, act, user = self._fight, self._act, self._act.user
        used = [node for node in walk(self._node.midway) if isinstance(node, e.UsePower)]
        ways = [
            way
            for node in used[:1]
            for way in granted_powers.candidates(user, node, act.use.subject)
        ]
        if ways:
            more = modifiers.change_to(fight, user, "reach")
            return max(
                targeting.reach_of(user, w) + more * (w.range.origin == "melee") for w in ways
            )
        if act.plan.origin in ("melee", "ranged"):
            return act.ranges()[1]
        return targeting.melee_reach(fight, user)

    def attack_if_in_reach(self) -> Resolution[None]:
        fight, act, waiting = self._fight, self._act, self._waiting
        self._waiting = []
        for target, effects in waiting:
            if self._can_strike(target):
                act.target, act.targets = target, [target]
                yield from using.let_fly(fight, act)
                yield from self._strike(target, effects)
            else:
                self._waiting.append((target, effects))

    def _can_strike(self, target: Combatant) -> bool:
        fight, space = self._fight, self._mover.space
        others = without(occupancy.occupied(fight, self._mover), target.space.squares)
        return (
            distance(space, target.space) <= self._reach()
            and fight.positions.line_of_effect(space, target.space)
            and not space.squares & others
        )

    def _strike(self, who: Combatant, effects: e.Effects) -> Resolution[None]:
        act = self._act
        act.origin, act.focus = self._mover.space, who
        yield from tree.singly(self._fight, act, [who], effects)
        act.focus = None
        if who not in act.targets:
            act.targets = [*act.targets, who]
        act.target = act.target or who


def _shared(effects: e.Effects) -> e.UsePower | None:
    """The attacks that there are to share out among targets."""
    uses = [node for node in walk(effects) if isinstance(node, e.UsePower)]
    return uses[0] if len(uses) == 1 and uses[0].spread != "same" else None


def _repeated(effects: e.Effects, times: int) -> e.Effects:
    return rewrite(effects, lambda x: replace(x, times=times) if isinstance(x, e.UsePower) else x)
