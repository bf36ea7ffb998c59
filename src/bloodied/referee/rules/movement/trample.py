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

    def _others(self) -> list[Combatant]:
        fight, act = self._fight, self._act
        side, wanted, meets = act.user.commander.side, act.plan.targets, self._node.meets
        return [
            who
            for who in fight.order
            if who.present
            and not who.apart
            and (who.side != side or meets.side == "any")
            and who is not self._mover
            and who.mount is not self._mover
            and not (wanted and criteria.failed_test(fight, wanted.tests, who, act))
            and not criteria.failed_test(fight, meets.tests, who, act)
        ]

    def begin(self) -> Resolution[None]:
        """Choose whom it attacks on the way."""
        here = self._mover.space
        names = [x.name for x in sorted(self._others(), key=lambda x: distance(here, x.space))]
        chosen: list[str] = []
        for attacks in _apart(self._node.midway) * max(self._node.meets.count, 1):
            shares = Counter((yield from self._choose(attacks, names, chosen)))
            self._waiting += [
                (self._fight[name], _repeated(attacks, share) if len(shares) > 1 else attacks)
                for name, share in shares.items()
            ]
        self.targets = tuple([target for target, _ in self._waiting])

    def _choose(
        self, attacks: e.Effects, names: list[str], chosen: list[str]
    ) -> Resolution[list[str]]:
        """A name for each attack. Unless another is given, the last one serves again."""
        user, shared, start = self._act.user, _shared(attacks), len(chosen)
        differ = self._node.meets.count > 1 or (shared is not None and shared.spread == "different")
        for _ in range(shared.times if shared else 1):
            again = [] if differ else chosen[-1:]
            if not (left := again + [x for x in names if x not in (chosen if differ else again)]):
                break
            question = f"Whom does {user.name} attack {'next' if chosen else 'on the way'}?"
            (name,) = yield Pick(user, "target", question, left, use=self._act.root)
            chosen.append(name)
        return chosen[start:]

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
            without(
                layout.in_line(x.space, self._reach(attacks), width), layout.near(x.space, 0, width)
            )
            for x, attacks in self._waiting
        )

    def _trample(self) -> Resolution[None]:
        act, mover = self._act, self._mover
        near, most = self._node.passes, self._node.meets.count
        met = [who for who in self._others() if who not in self._trampled]
        if mover.space.squares:
            met = [who for who in met if distance(mover.space, who.space) <= near]
        else:
            asked = "Whom does {} pass?" if near else "Whose spaces does {} enter?"
            met = yield from which_of(act, act.user, "target", asked.format(mover.name), met)
        met = met[: most - len(self._trampled)] if most else met
        self._trampled += met
        for who in met:
            yield from self._strike(who, self._node.tramples)

    def _reach(self, attacks: e.Effects) -> int:
        fight, act, user = self._fight, self._act, self._act.user
        used = [node for node in walk(attacks) if isinstance(node, e.UsePower)]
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
            if self._can_strike(target, effects):
                act.target, act.targets = target, [target]
                yield from using.let_fly(fight, act)
                yield from self._strike(target, effects)
            else:
                self._waiting.append((target, effects))

    def _can_strike(self, target: Combatant, attacks: e.Effects) -> bool:
        fight, space = self._fight, self._mover.space
        others = without(occupancy.occupied(fight, self._mover), target.space.squares)
        return (
            distance(space, target.space) <= self._reach(attacks)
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


def _apart(effects: e.Effects) -> list[e.Effects]:
    """Each attack with what follows it, since it can have a target of its own."""
    parts: list[e.Effects] = []
    for effect in effects:
        if not parts or (isinstance(effect, (e.UsePower, e.Attack)) and _attacks(parts[-1])):
            parts.append(())
        parts[-1] = (*parts[-1], effect)
    return parts


def _attacks(effects: e.Effects) -> bool:
    return any(isinstance(node, (e.UsePower, e.Attack)) for node in walk(effects))


def _shared(effects: e.Effects) -> e.UsePower | None:
    """The attacks that there are to share out among targets."""
    uses = [node for node in walk(effects) if isinstance(node, e.UsePower)]
    return uses[0] if len(uses) == 1 and uses[0].spread != "same" else None


def _repeated(effects: e.Effects, times: int) -> e.Effects:
    return rewrite(effects, lambda x: replace(x, times=times) if isinstance(x, e.UsePower) else x)
