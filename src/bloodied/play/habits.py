"""How people like one fight played: which questions they have answered once and for all."""

from dataclasses import dataclass, field
from typing import Literal

from bloodied.campaign.records import Record
from bloodied.model import effects as e
from bloodied.model.power import Power
from bloodied.model.words import CIRCUMSTANCES
from bloodied.narration.prompts import bygone, way_name
from bloodied.referee.answers import Answer, Choose, Pass, Use
from bloodied.referee.decisions import Decision, Passage, Pick
from bloodied.referee.preview import stakes
from bloodied.referee.queries.legality import Chance, Offer
from bloodied.referee.queries.routes import Route
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight

Policy = Literal["ask", "matters", "always", "never"]

YES, NO = Choose(("yes",)), Choose(("no",))


@dataclass
class Regret:
    """Something that was passed over without asking, and can still be taken."""

    who: str
    label: str
    reason: str = ""
    move: int = 0

    @staticmethod
    def read(record: Record) -> "Regret":
        return Regret(record["who"], record["label"], record["reason"], record["move"])

    @property
    def record(self) -> Record:
        return {"who": self.who, "label": self.label, "reason": self.reason, "move": self.move}


@dataclass(frozen=True)
class Aside:
    """A passage that play has gone on past, and that the GM has yet to apply."""

    number: int  # of the move that passed it
    who: str
    power: str
    text: str
    targets: list[str]
    parts: list[str]

    @staticmethod
    def read(record: Record) -> "Aside":
        return Aside(*record["passage"])

    @property
    def record(self) -> Record:
        return {"passage": [self.number, self.who, self.power, self.text, self.targets, self.parts]}


Unasked = tuple[Answer, list[Regret]]


@dataclass
class Habits:
    bots: list[str] = field(default_factory=list)
    policies: dict[str, dict[str, Policy]] = field(default_factory=dict)  # by creature and power
    muted: list[str] = field(default_factory=list)  # passages
    ticks: dict[str, list[str]] = field(default_factory=dict)  # in the latest action, by creature
    regrets: list[Regret] = field(default_factory=list)
    set_aside: list[Aside] = field(default_factory=list)
    alone: bool = False  # the GM plays the party, and sees what a player would. Bots play the rest
    # With no way to take a thing after all, only what a policy says "never" to is passed over.
    asks_all: bool = False

    @staticmethod
    def read(record: Record) -> "Habits":
        """From a saved fight's settings."""
        return Habits(
            record.get("bots", []),
            record.get("policies", {}),
            record.get("muted", []),
            record.get("ticks", {}),
            [Regret.read(regret) for regret in record.get("regrets", ())],
            [Aside.read(aside) for aside in record.get("set aside", ())],
            record.get("alone", False),
        )

    @property
    def record(self) -> Record:
        return {
            "bots": self.bots,
            "policies": self.policies,
            "muted": self.muted,
            "ticks": self.ticks,
            "regrets": [regret.record for regret in self.regrets],
            "set aside": [aside.record for aside in self.set_aside],
            "alone": self.alone,
        }

    def policy(self, who: Combatant, power: Power) -> Policy:
        usual: Policy = "never" if who.creature.paper else "matters"
        return self.policies.get(who.name, {}).get(power.name, usual)

    def answer(self, fight: Fight, decision: Decision) -> Unasked | None:
        """None if a person has to be asked."""
        match decision:
            case Offer() if decision.has_lapsed:
                return Pass(), []
            case Offer(own=False) if self.asks_all:
                return self._past_a_muted_power(decision)
            case Offer(own=False, within=None):
                return self._to_offer(fight, decision)
            case Pick() if not self.asks_all:
                return self._to_pick(decision)
            case Passage() if decision.only_watched_for or self.mutes(decision.parts):
                return Pass(), []
            case Route() if not decision.ends():
                return decision.default(), []
        return None

    def mutes(self, parts: list[str]) -> bool:
        """Muting a question mutes each of its passages, whichever others it later comes with."""
        return all(any(part in text for text in self.muted) for part in parts)

    def _past_a_muted_power(self, offer: Offer) -> Unasked | None:
        policies = self.policies.get(offer.who.name, {})
        muted = [x.power.name for x in offer.chances if policies.get(x.power.name) == "never"]
        return (Pass(muted[0]), []) if muted else None

    def _to_offer(self, fight: Fight, offer: Offer) -> Unasked | None:
        who, regrets = offer.who, []
        for chance in offer.chances:
            policy, matters = (
                self.policy(who, chance.power),
                stakes.could_matter(fight, who, chance),
            )
            use = Use(who.name, chance.power.name, option=chance.power.option)
            if policy == "always" and offer.allows(use):
                return use, []
            if policy in ("ask", "always") or (policy == "matters" and matters and _stops(chance)):
                return None
            if matters:
                regrets.append(Regret(who.name, way_name(chance), bygone(fight, chance)))
        return Pass(), regrets

    def _to_pick(self, pick: Pick) -> Unasked | None:
        who = pick.who.name
        ticks = self.ticks.get(who, [])
        if pick.topic == "switch":
            switch = pick.switch
            return (YES, []) if switch in ticks else (NO, [Regret(who, switch, pick.question)])
        if pick.topic == "applies":
            return Choose(tuple(tick for tick in ticks if tick in CIRCUMSTANCES)), []
        if pick.topic == "may" and pick.allowing and _only_moves(pick.allowing):
            return YES, []  # the question of where comes next, and staying is one answer
        policy = self.policies.get(who, {}).get(pick.power)
        if policy == "never":
            return NO, [Regret(who, pick.power)]
        return (YES, []) if policy == "always" else None


def _stops(chance: Chance) -> bool:
    """An action point can reroll any low damage, and to ask would stop every other hit."""
    return not (chance.power.action_point and e.Reroll("damage") in chance.power.effects)


def _only_moves(may: e.May) -> bool:
    return all(isinstance(effect, e.Move) and effect.optional for effect in may.effects)
