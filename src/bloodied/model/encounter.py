"""An encounter: who stands where, under which rules, and what a script has them do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from bloodied.grid.board import Board, Square, Squares
from bloodied.model.creature import Creature, Item
from bloodied.model.criteria import Trigger
from bloodied.model.node import Node
from bloodied.model.power import Power
from bloodied.model.ruleset import Ruleset
from bloodied.model.states import Clue


@dataclass(frozen=True, slots=True)
class Entrant(Node):
    """A creature as it enters a fight. It goes by `creature.name`, which is unique there."""

    creature: Creature
    side: str
    at: Square | None = None  # None exactly when there is no map
    initiative: int | None = None
    current_hp: int | None = None
    temp_hp: int = 0
    conditions: tuple[str, ...] = ()
    hidden: int | None = None  # its Stealth result
    owner: str | None = None  # it is that creature's companion, and has no turn of its own
    # What it brings from earlier in the day. None leaves the number to the creature's sheet.
    current_surges: int | None = None
    current_action_points: int | None = None
    current_counters: Mapping[str, int] = field(default_factory=dict)
    spent: Mapping[str, int] = field(default_factory=dict)  # uses, by the power's printed name
    failed_death_saves: int = 0
    arrives: int = 0  # a reinforcement is off the field until this round begins


Light = Literal["bright", "dim", "dark"]
ThingKind = Literal["object", "trap", "zone"]
# The keywords of a trap's cards that tell of it, and of those that a creature uses against it.
NOTE, COUNTERMEASURE = "trap note", "countermeasure"
IN_PARTS = "in parts"  # the tag of a trap whose hit points are those of one part, such as a blade


@dataclass(frozen=True, slots=True)
class Thing(Node):
    """Card text that belongs to some squares. Its name is unique among things and combatants."""

    sheet: Creature  # its name, level, cards and remarks
    kind: ThingKind
    squares: Squares
    hidden: bool = False
    notice_dc: int | None = None  # the Perception that finds it; with none, it has to go off
    side: str | None = None  # who knows of it, and whose enemies its cards mean; None: the foes
    initiative: int | None = None  # a fixed result, for one that takes turns

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def powers(self) -> tuple[Power, ...]:
        return self.sheet.powers

    @property
    def offers(self) -> list[Power]:
        """The actions that a creature beside it can take."""
        is_object = self.kind == "object"
        return [x for x in self.powers if x.action and (is_object or COUNTERMEASURE in x.keywords)]

    @property
    def is_breakable(self) -> bool:
        return self.sheet.hp > 0 and bool(self.sheet.defenses)


def clues_to(trap: Creature) -> list[Clue]:
    return [state for power in trap.powers for state in power.states if isinstance(state, Clue)]


@dataclass(frozen=True, slots=True)
class Order(Node):
    """A whole action as a script or a typed command gives it, with the choices it will meet.

    Names and squares are as typed. The referee looks them up, and refuses what it cannot find.
    """

    who: str
    use: str
    targets: tuple[str, ...] = ()
    at: str | None = None
    move: tuple[str, ...] | str | None = None  # every square entered, or only the last
    force: Mapping[str, str] = field(default_factory=dict)
    item: str | None = None
    power: str | None = None
    option: str | None = None
    trigger: str = ""  # a readied action's, in card words
    compiled_trigger: tuple[Trigger, ...] = ()  # empty if those words did not compile
    knock_out: bool = False
    # With no map: what applies to its attacks ("flanking", "cover"), and who it provokes.
    applies: tuple[str, ...] = ()
    provokes: tuple[str, ...] | None = None
    improvised: Power | None = None  # an action that is on no card of the creature's
    overruled: bool = False  # the GM allows it, whatever it costs and whomever it targets


@dataclass(frozen=True, slots=True)
class Decline(Node):
    """A script step that passes up the next offer of one power."""

    who: str
    power: str


Step = Order | Decline | Literal["show"]

# The moments at which a lesson can be shown. `narration.lessons` recognises each.
Cue = Literal[
    "start",
    "turn",
    "trade down",
    "provokes",
    "opportunity",
    "interrupt",
    "reaction",
    "sustain",
    "action point",
    "bloodied",
    "dying",
    "save",
]


@dataclass(frozen=True, slots=True)
class Lesson(Node):
    """Advice for a new player, to be shown the first time that its cue holds."""

    cue: Cue
    text: str


@dataclass(frozen=True, slots=True)
class Encounter(Node):
    name: str
    rules: Ruleset
    entrants: tuple[Entrant, ...]
    board: Board | None = None
    seed: int | None = None
    floor: Mapping[Square, tuple[Item, ...]] = field(default_factory=dict)
    # Scripted rolls: by creature name, then by the die's number of sides.
    dice: Mapping[str, Mapping[int, tuple[int, ...]]] = field(default_factory=dict)
    script: tuple[Step, ...] = ()
    light: Light = "bright"  # where the map is not obscured; "dark" is for a map that is `unlit`
    about: str = ""  # a sentence or two, for a list of fights and for the top of this one
    lessons: tuple[Lesson, ...] = ()
    odds: str = ""  # the difficulty, as its author measured it
    picture: bytes = field(default=b"", repr=False)  # an image that covers the whole board
    things: tuple[Thing, ...] = ()
