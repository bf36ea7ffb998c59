"""What can be said to the referee. Creatures, powers and squares go by name, in any case."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields

from bloodied.model.errors import BadInput

Names = Sequence[str]


@dataclass(frozen=True)
class Answer:
    """A value that can be compared, hashed and kept. `str` gives it in a player's words."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type == Names and isinstance(value, str | list | tuple):
                names = (value,) if isinstance(value, str) else tuple(value)
                object.__setattr__(self, field.name, names)
                if all(isinstance(name, str) for name in names):
                    continue
            elif field.type != Names and isinstance(value, field.type):  # type: ignore[arg-type]
                continue
            raise BadInput(f"{value!r} cannot be the {field.name} of {type(self).__name__}.")


@dataclass(frozen=True)
class Use(Answer):
    """Take an action or an offer. Any movement or later choice is asked for when it comes."""

    who: str
    power: str
    targets: Names = ()
    _: KW_ONLY
    at: str | None = None  # an area burst's middle, a blast's top left square, or a door
    option: str | None = None  # which way, if the power has several
    item: str | None = None
    subject: str | None = None  # the power to ready or recharge, or to attack with
    trigger: str = ""  # a readied action's, in card words
    knock_out: bool = False
    overruled: bool = False  # the GM waives its cost, limits and range

    def __str__(self) -> str:
        parts = {
            "({})": self.option,
            "{}": self.subject,
            "with {}": self.item,
            "on {}": ", ".join(self.targets),
            "at {}": self.at,
            "when {}": self.trigger,
        }
        said = [form.format(part) for form, part in parts.items() if part]
        return " ".join([f"{self.who}: {self.power}", *said])


@dataclass(frozen=True)
class Sustain(Answer):
    """Keep up an effect. The power may be left out if there is only one."""

    who: str
    power: str | None = None

    def __str__(self) -> str:
        return f"{self.who}: sustain {self.power or ''}".strip()


@dataclass(frozen=True)
class EndTurn(Answer):
    """Give up whatever actions are left."""

    who: str

    def __str__(self) -> str:
        return f"{self.who}: end turn"


@dataclass(frozen=True)
class Resume(Answer):
    """Take a delayed turn."""

    who: str

    def __str__(self) -> str:
        return f"{self.who}: resume"


@dataclass(frozen=True)
class Pass(Answer):
    """Decline an offer, or only one power in it; or go on from a passage put to the GM."""

    power: str | None = None

    def __str__(self) -> str:
        return f"pass on {self.power}" if self.power else "pass"


@dataclass(frozen=True)
class Go(Answer):
    """Move to a square: by a cheapest way, or through each square of `via`. With none, stay."""

    to: str | None = None
    via: Names = ()

    def __str__(self) -> str:
        return f"go to {self.to}" if self.to else "stay"


@dataclass(frozen=True)
class Choose(Answer):
    """Pick some of the words that a decision offers."""

    choices: Names = ()

    def __str__(self) -> str:
        return ", ".join(self.choices) or "none"


@dataclass(frozen=True)
class Rolled(Answer):
    """What a real die shows, or a total from a sheet on paper. None lets the referee roll."""

    value: int | None = None

    def __str__(self) -> str:
        return "roll for me" if self.value is None else str(self.value)


@dataclass(frozen=True)
class Apply(Answer):
    """A ruling, in card words: "5 fire damage", "regains 7 hit points", "dazed (save ends)".

    "You" in the words is `source`, or else the creature whose turn it is.
    """

    who: str
    effect: str
    source: str | None = None


@dataclass(frozen=True)
class Lift(Answer):
    """A ruling that ends a condition, "ongoing" damage, or what a named power has done."""

    who: str
    what: str


@dataclass(frozen=True)
class Restore(Answer):
    """A ruling that gives back a slot, "immediate", "action point", "surge" or a power."""

    who: str
    what: str


@dataclass(frozen=True)
class Place(Answer):
    """A ruling that puts a creature on a square."""

    who: str
    at: str


@dataclass(frozen=True)
class EndFight(Answer):
    """A ruling that stops the fight for good."""
