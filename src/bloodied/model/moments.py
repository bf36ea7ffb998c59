"""The events of a fight that a card can await or forbid, each declared once."""

from bloodied.model.node import Node, immutable

Moment = str  # a key of `MOMENTS`


@immutable
class MomentKind(Node):
    words: str = ""  # as in "unable to ...", if it can be forbidden
    details: tuple[str, ...] = ()  # its kinds, which can be forbidden apart
    suffered: bool = False  # it is told of its subject, as in "an ally takes damage"
    unwelcome: bool = False  # to forbid it is a help
    deed: str = ""  # what its actor does, in a reading; to its subject, if there is a gap for one
    fate: str = ""  # what befalls its subject, in a reading
    told: tuple[str, str] = ("", "")  # in an offer: as it is about to happen, and as it has


ACTION_KINDS = ("standard", "move", "minor", "free", "immediate", "opportunity")

AWAITED: dict[Moment, MomentKind] = {
    # The actor moves out of a square; its position is that square.
    "leaves": MomentKind(
        deed="leave a square",
        told=("{actor} is about to leave {square}", "{actor} has left {square}"),
    ),
    # The actor moves into a square; its position is that square.
    "enters": MomentKind(
        deed="enter a square",
        told=("{actor} is about to enter {square}", "{actor} has entered {square}"),
    ),
    # The actor has finished moving willingly.
    "ends move": MomentKind(
        deed="end a move", told=("{actor} is ending its move", "{actor} has ended its move")
    ),
    # The actor moves from outside this aura or zone to inside.
    "enters area": MomentKind(
        told=("{actor} is about to enter the area", "{actor} has entered the area")
    ),
    "leaves area": MomentKind(
        told=("{actor} is about to leave the area", "{actor} has left the area")
    ),
    # The actor uses a ranged or area power that is not (safe).
    "shoots": MomentKind(
        deed="use a ranged or area power",
        told=("{actor} is about to use {power}", "{actor} has used {power}"),
    ),
    # The actor declares an attack on the subject.
    "attacks": MomentKind(
        "attack",
        deed="attack {}",
        fate="be attacked",
        told=(
            "{actor} is about to attack {subject} with {power}",
            "{actor} has attacked {subject} with {power}",
        ),
    ),
    "hits": MomentKind(
        deed="hit {}",
        fate="be hit",
        told=(
            "{actor} is hitting {subject} with {power}",
            "{actor} has hit {subject} with {power}",
        ),
    ),
    "misses": MomentKind(
        deed="miss {}",
        fate="be missed",
        told=(
            "{actor} is missing {subject} with {power}",
            "{actor} has missed {subject} with {power}",
        ),
    ),
    # The subject takes damage, from the actor if there is one.
    "damages": MomentKind(
        deed="damage {}",
        fate="take damage",
        told=("{subject} is about to take damage", "{subject} has taken damage"),
        suffered=True,
    ),
    "bloodies": MomentKind(
        deed="bloody {}",
        fate="become bloodied",
        told=("{subject} is about to be bloodied", "{subject} has been bloodied"),
        suffered=True,
    ),
    # The subject falls to 0 hit points.
    "drops": MomentKind(
        deed="drop {} to 0 hit points",
        fate="drop to 0 hit points",
        told=(
            "{subject} is about to drop to 0 hit points",
            "{subject} has dropped to 0 hit points",
        ),
        suffered=True,
    ),
    # The subject, a hero, has died. Any other creature dies as it drops.
    "dies": MomentKind(
        deed="kill {}",
        fate="die",
        told=("{subject} is about to die", "{subject} has died"),
        suffered=True,
    ),
    # The subject gains the condition in `details`, or any effect that is "save ends".
    "afflicts": MomentKind(
        fate="gain a condition",
        told=("{subject} is about to be {detail}", "{subject} is now {detail}"),
        suffered=True,
    ),
    "heals": MomentKind(
        "heal",
        fate="regain hit points",
        told=("{subject} is about to regain hit points", "{subject} has regained hit points"),
        suffered=True,
    ),
    "forces": MomentKind(
        "be pushed, pulled or slid",
        fate="be pushed, pulled or slid",
        told=("{actor} is about to {detail} {subject}", "{actor} has moved {subject}"),
        suffered=True,
        unwelcome=True,
    ),
    # The actor has rolled initiative, and no turn has begun.
    "starts fight": MomentKind(
        deed="roll initiative", told=("The fight is beginning", "The fight is beginning")
    ),
    # The actor has used the power named in `details`, in standard words.
    "uses": MomentKind(told=("{actor} is about to use {detail}", "{actor} has used {detail}")),
    "starts turn": MomentKind(
        deed="start its turn", told=("{actor} is starting its turn", "{actor} has started its turn")
    ),
    "ends turn": MomentKind(
        deed="end its turn", told=("{actor} is ending its turn", "{actor} has ended its turn")
    ),
    # The order reaches the actor's initiative plus the number in `details`. This is no turn.
    "has count": MomentKind(
        told=("{actor}'s extra initiative count has come", "{actor}'s extra count has passed")
    ),
    "stands": MomentKind(
        "stand", deed="stand up", told=("{actor} is about to stand up", "{actor} has stood up")
    ),
    # The actor has rolled to escape the subject's grab; details: success, failure.
    "escapes": MomentKind(
        "escape",
        deed="try to escape {}",
        told=("{actor} is struggling against {subject}", "{actor} has struggled against {subject}"),
    ),
    # The actor is about to roll a saving throw.
    "saves": MomentKind(
        "make saving throws",
        deed="be about to make a saving throw",
        told=("{actor} is about to make a saving throw", "{actor} has made a saving throw"),
    ),
    "passes save": MomentKind(
        deed="succeed on a saving throw",
        told=("{actor} is passing a saving throw", "{actor} has passed a saving throw"),
    ),
    "fails save": MomentKind(
        deed="fail a saving throw",
        told=("{actor} is failing a saving throw", "{actor} has failed a saving throw"),
    ),
    "spends action point": MomentKind(
        "spend action points",
        deed="spend an action point",
        told=("{actor} has spent an action point", "{actor} has spent an action point"),
    ),
    "spends surge": MomentKind(
        "spend surges",
        deed="spend a healing surge",
        told=("{actor} is spending a healing surge", "{actor} has spent a healing surge"),
    ),
    # The roll is seen and has not taken effect; details: attack, save, check.
    "rolls d20": MomentKind(
        deed="roll a d20",
        told=("{actor}'s {detail} roll is about to count", "{actor}'s {detail} roll has counted"),
    ),
    "rolls damage": MomentKind(
        deed="roll damage",
        told=("{actor}'s damage roll is about to count", "{actor}'s damage roll has counted"),
    ),
}
MOMENTS = AWAITED | {
    # "Limited" is any power but an at-will one, and action points.
    "acts": MomentKind("act", (*ACTION_KINDS, "no action", "second", "limited")),
    "moves": MomentKind("move", ("walk", "crawl", "shift", "charge", "teleport")),
    "provokes": MomentKind("provoke", ("moving", "shooting"), unwelcome=True),
    "approaches": MomentKind("move nearer"),  # to whoever forbids it
    "sees": MomentKind("see"),
    "recharges": MomentKind("recharge powers"),
    "waits": MomentKind("delay or ready an action"),
    "gains advantage": MomentKind("gain combat advantage"),
    "resists": MomentKind("resist"),  # by resistance or by immunity
    "blocks": MomentKind("block the way"),
    "is blocked": MomentKind("be blocked by enemies", unwelcome=True),
    "is hindered": MomentKind("be slowed by difficult terrain", ("walk", "shift"), unwelcome=True),
    "is revealed": MomentKind("be given away by its attack", unwelcome=True),
    # By what `details` names: a damage type, a keyword, a condition, "all damage", "flanking",
    # "forced movement" or "combat advantage".
    "affects": MomentKind("be affected", suffered=True, unwelcome=True),
}
SUFFERED = frozenset(moment for moment, kind in MOMENTS.items() if kind.suffered)
