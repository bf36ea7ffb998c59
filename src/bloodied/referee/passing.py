"""What a mover does on its way: trampling, and attacking in passing."""

from bloodied.grid.spaces import distance
from bloodied.model import effects as e
from bloodied.model.node import walk
from bloodied.referee import aiming, criteria, granting, modifiers, routes, tree, using
from bloodied.referee.combatant import Combatant
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.fight import Fight
from bloodied.referee.scope import Act


class Passing:
    def __init__(self, fight: Fight, act: Act, mover: Combatant, node: e.Move) -> None:
        self._fight, self._act, self._mover, self._node = fight, act, mover, node
        self._trampled: list[Combatant] = []
        self.target: Combatant | None = None
        self._struck = False

    def _enemies(self) -> list[Combatant]:
        fight, act = self._fight, self._act
        side, wanted = act.user.commander.side, act.outline.targets
        return [
            who
            for who in fight.order
            if who.present
            and not who.apart
            and who.side != side
            and who is not self._mover
            and not (wanted and criteria.failed_test(fight, wanted, who, act))
        ]

    def begin(self) -> Resolution[None]:
        """Choose whom it attacks on the way, and do so now if that one is in reach already."""
        act, here = self._act, self._mover.space
        enemies = sorted(self._enemies(), key=lambda who: distance(here, who.space))
        if not (self._node.midway and enemies):
            return
        names = [who.name for who in enemies]
        question = f"Whom does {act.user.name} attack on the way?"
        (name,) = yield Pick(act.user, "target", question, names, use=act.root)
        self.target = self._fight[name]
        if self._fight.layout is not None:
            yield from self._attack_if_in_reach()

    def step(self) -> Resolution[None]:
        if self._node.tramples:
            yield from self._trample()
        yield from self._attack_if_in_reach()

    def end(self) -> None:
        if self.target is not None and not self._struck:
            self._fight.note(self._mover, "out of reach", self.target.name)

    def _trample(self) -> Resolution[None]:
        fight, act, mover = self._fight, self._act, self._mover
        fresh = [who for who in self._enemies() if who not in self._trampled]
        if fight.layout is not None:
            fresh = [who for who in fresh if who.space.squares & mover.space.squares]
        elif fresh:
            names, question = [who.name for who in fresh], f"Whose spaces does {mover.name} enter?"
            chosen = yield Pick(act.user, "target", question, names, 0, len(names), act.root)
            fresh = [fight[name] for name in chosen]
        self._trampled += fresh
        for who in fresh:
            yield from self._strike(who, self._node.tramples)

    def _reach(self) -> int:
        fight, act, user = self._fight, self._act, self._act.user
        used = [node for node in walk(self._node.midway) if isinstance(node, e.UsePower)]
        ways = [
            way for node in used[:1] for way in granting.candidates(user, node, act.use.subject)
        ]
        if ways:
            more = modifiers.change_to(fight, user, "reach")
            return max(aiming.reach_of(user, w) + more * (w.range.origin == "melee") for w in ways)
        if act.outline.origin in ("melee", "ranged"):
            return aiming.ranges(act)[1]
        return aiming.melee_reach(fight, user)

    def _attack_if_in_reach(self) -> Resolution[None]:
        fight, act, target, space = self._fight, self._act, self.target, self._mover.space
        if target is None or self._struck:
            return
        if fight.layout is not None and (
            distance(space, target.space) > self._reach()
            or not fight.positions.line_of_effect(space, target.space)
            or space.squares & routes.occupied(fight, self._mover) & ~target.space.squares
        ):
            return
        self._struck = True
        act.target, act.targets = target, [target]
        yield from using.let_fly(fight, act)
        yield from self._strike(target, self._node.midway)

    def _strike(self, who: Combatant, effects: e.Effects) -> Resolution[None]:
        act = self._act
        act.origin, act.focus = self._mover.space, who
        yield from tree.singly(self._fight, act, [who], effects)
        act.focus = None
        if who not in act.targets:
            act.targets = [*act.targets, who]
        act.target = act.target or who
