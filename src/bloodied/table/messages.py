"""Everything that a page can say over its WebSocket. Squares go by name, as in "c2"."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from bloodied.model.errors import BadInput
from bloodied.model.words import Action, Defense
from bloodied.play.habits import Policy

MAX_MESSAGE_BYTES = 64 * 1024
MAX_CHAT = 400  # characters

Name = Annotated[str, Field(min_length=1, max_length=200)]
Names = Annotated[list[Name], Field(max_length=200)]
Words = Annotated[str, Field(max_length=1000)]
StatBlock = Annotated[str, Field(max_length=30_000)]
Small = Annotated[int, Field(ge=-99, le=99)]
Number = Annotated[int, Field(ge=-99_999, le=99_999)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Message(Strict):
    id: Annotated[int, Field(ge=0, lt=2**53)] = 0  # the reply repeats it
    # Sent again with the same key, as after a lost connection, it only gets its reply again.
    once: Annotated[str, Field(max_length=64)] = ""


class Play(Message):
    """It changes the fight, and is rejected unless that still stands as the sender saw it."""

    fight: int
    revision: int


class Ruling(Play):
    """The GM's alone."""


class Aim(Strict):
    """A use of a power, as far as it has been chosen."""

    who: Name
    power: Name
    option: Name | None = None
    targets: Names = []
    at: Name | None = None
    item: Name | None = None
    subject: Name | None = None  # the power to ready or recharge
    trigger: Words = ""
    to: Name | None = None  # where its user moves
    ticks: Annotated[list[Words], Field(max_length=100)] = []  # conditional bonuses that hold
    attack: Small = 0  # any other bonuses
    damage: Small = 0
    knock_out: bool = False
    overruled: bool = False
    words: Words = ""  # what is said


class UsePower(Play):
    do: Literal["use"]
    use: Aim


class Improvise(Play):
    do: Literal["improvise"]
    who: Name
    action: Action
    targets: Names = []
    reach: Literal["melee", "ranged", "close", "area"] = "melee"
    defense: Defense | None = None
    bonus: Small | None = None
    happened: Words = ""


class Plain(Play):
    do: Literal["end turn", "resume", "sustain"]
    who: Name
    power: Name | None = None


class Decline(Play):
    do: Literal["pass"]


class GoTo(Play):
    do: Literal["go"]
    to: Name | None = None  # None stays


class Choice(Play):
    do: Literal["choose"]
    choices: Names


class Dice(Play):
    """With neither faces nor a total, the referee rolls."""

    do: Literal["roll"]
    faces: Annotated[list[Number], Field(max_length=200)] = []
    total: Number | None = None


class Amend(Play):
    """Take an offer or a bonus that was passed over."""

    do: Literal["amend"]
    move: int
    label: Words


class AddBonus(Play):
    do: Literal["add bonus"]
    attack: Small = 0
    damage: Small = 0


class Undo(Play):
    do: Literal["undo"]


class Command(Ruling):
    do: Literal["redo", "bot", "end fight"]


class Hurt(Ruling):
    do: Literal["damage", "heal"]
    who: Names
    amount: Name
    type: Words = ""


class Track(Ruling):
    """Damage, healing or an effect as it is jotted down: "5 fire", "+7", "dazed (save ends)"."""

    do: Literal["track"]
    who: Names
    text: Words


class RunGroup(Ruling):
    """Bots play the turns of all in `ask.group` now, at that target where they can reach it."""

    do: Literal["group"]
    target: Name | None = None


class Affect(Ruling):
    do: Literal["affect"]
    who: Names
    words: Words
    source: Name | None = None


class SetNumber(Ruling):
    do: Literal["hit points", "initiative"]
    who: Name
    number: Number


class Put(Ruling):
    """`what` is the square to place it at, or what is lifted or restored."""

    do: Literal["place", "lift", "restore", "remove"]
    who: Name
    what: Words = ""
    which: Number | None = None  # to lift only one of its `effects` of that name, from 0


class SkillCheck(Ruling):
    do: Literal["check"]
    who: Name
    skill: Name
    dc: Small


class Bring(Ruling):
    """A creature from the library by its name, or else from a pasted stat block."""

    do: Literal["join"]
    name: Words = ""
    text: StatBlock = ""
    side: Name
    at: Name | None = None
    hidden: Small | None = None


class SetFog(Ruling):
    """Turn the fog of war on or off for this fight."""

    do: Literal["fog"]
    on: bool


class Veil(Ruling):
    """Show an area to the players or keep it from them, whatever their heroes can see.

    "forget" ends either, and leaves it unexplored. An entry is a square, or a rectangle: "b2:d4".
    """

    do: Literal["reveal", "hide", "forget"]
    squares: Names


class Peek(Message):
    """The GM asks to be sent the players' map too, or no longer."""

    do: Literal["peek"]
    on: bool


class Ping(Message):
    """Point at a square, on every page."""

    do: Literal["ping"]
    at: Name


class Measure(Message):
    """Ask how far apart two squares are."""

    do: Literal["measure"]
    start: Name
    end: Name


class Box(Strict):
    """A part of the map, by its middle and its size in squares."""

    x: Annotated[float, Field(ge=-9999, le=9999)]
    y: Annotated[float, Field(ge=-9999, le=9999)]
    width: Annotated[float, Field(gt=0, le=9999)]
    height: Annotated[float, Field(gt=0, le=9999)]


class Gaze(Message):
    """The GM has the television show this. With none, it follows the action."""

    do: Literal["gaze"]
    box: Box | None = None


class Inspect(Message):
    """Ask whether a creature could be brought in, before choosing where."""

    do: Literal["inspect"]
    name: Words = ""
    text: StatBlock = ""


class SetPolicy(Message):
    do: Literal["policy"]
    who: Name
    power: Name
    policy: Policy


class Mute(Message):
    do: Literal["mute", "unmute"]
    passage: Annotated[str, Field(max_length=20_000)]


class Ruled(Message):
    """Take one of `passages` off the list."""

    do: Literal["ruled"]
    number: int


class PlayAlone(Message):
    """The GM's pages become those of a player, with every hero that nobody has claimed."""

    do: Literal["alone"]
    on: bool


class Chat(Message):
    """Text that begins with "/roll " or "/r " is a free roll."""

    do: Literal["chat"]
    text: Annotated[str, Field(max_length=MAX_CHAT)]


class FreeRoll(Message):
    do: Literal["free roll"]
    dice: Name
    secret: bool = False  # the GM's alone


class SetBots(Message):
    do: Literal["bots"]
    who: Names
    on: bool


class SetDice(Message):
    do: Literal["dice"]
    own: bool


class Claim(Message):
    do: Literal["claim", "release"]
    who: Name


class Watch(Message):
    """Choose whose cards the page shows. None follows the fight."""

    do: Literal["watch"]
    who: Name | None = None


class Look(Message):
    """Ask what a creature could do about a square, or about whoever is named."""

    do: Literal["look"]
    who: Name
    at: Name | None = None
    target: Name | None = None
    ticks: Annotated[list[Words], Field(max_length=100)] = []


class TakeAim(Message):
    do: Literal["aim"]
    use: Aim


class Ask(Message):
    do: Literal["hint", "log", "invitation", "new invitation", "alive"]


Said = Annotated[
    UsePower | Improvise | Plain | Decline | GoTo | Choice | Dice | Amend | AddBonus | Undo
    | Command | Hurt | Affect | SetNumber | Put | SkillCheck | Bring | SetFog | Veil | Peek
    | Track | RunGroup | Ruled | PlayAlone | Chat | FreeRoll | Ping | Measure | Gaze
    | SetPolicy | Mute | SetBots | SetDice | Claim | Watch | Look | TakeAim | Inspect | Ask,
    Field(discriminator="do"),
]  # fmt: skip
SAID: TypeAdapter[Message] = TypeAdapter(Said)


class Hello(Strict):
    """The first message. The token is not in the address, which may be logged."""

    token: Words


def fault_in(error: ValidationError) -> BadInput:
    first = error.errors()[0]
    return BadInput(f"{'.'.join(map(str, first['loc'][1:])) or 'The message'}: {first['msg']}.")
