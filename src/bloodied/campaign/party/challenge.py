"""A skill challenge: a race between successes and failures."""

from dataclasses import dataclass
from typing import Literal

from bloodied.campaign.forms import BadField, Form, read_form
from bloodied.formats.document import Value
from bloodied.formats.document.values import Reader, between
from bloodied.model.experience import HIGHEST_LEVEL, MAX_XP, xp_at

MAX_CHECKS = 100

_READERS: dict[str, Reader] = {
    "name": Value.name,
    "level": between(1, HIGHEST_LEVEL),
    "successes_needed": between(1, MAX_CHECKS),
    "failures_allowed": between(1, MAX_CHECKS),
    "xp": between(0, MAX_XP),
}


@dataclass
class Challenge:
    name: str
    level: int
    successes_needed: int
    failures_allowed: int  # it is lost at this many
    xp: int  # for the whole party, won or lost
    successes: int = 0
    failures: int = 0

    @staticmethod
    def of(form: Form, party_level: int) -> "Challenge":
        """Four successes are worth one monster of its level, and every two more another."""
        fields = read_form(form, _READERS, "The challenge")
        if "name" not in fields:
            raise BadField("name", "The challenge needs a name.")
        usual = {"level": party_level, "successes_needed": 4, "failures_allowed": 3}
        fields = usual | fields
        worth = max(fields["successes_needed"] // 2 - 1, 1) * xp_at(fields["level"])
        fields.setdefault("xp", worth)
        return Challenge(**fields)

    @property
    def standing(self) -> Literal["under way", "won", "lost"]:
        if self.successes >= self.successes_needed:
            return "won"
        return "lost" if self.failures >= self.failures_allowed else "under way"

    def __str__(self) -> str:
        return (
            f"{self.name} is {self.standing}: successes {self.successes} of"
            f" {self.successes_needed}, failures {self.failures} of {self.failures_allowed}."
        )
