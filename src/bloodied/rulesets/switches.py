"""The switches in a GM's words: what each is called, what it decides and how it can be set."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bloodied.model.errors import BadInput
from bloodied.model.ruleset import Switches
from bloodied.model.words import did_you_mean, folded

_NO_LIMIT = ("no limit", "unlimited", "any", "no cap")


@dataclass(frozen=True, slots=True)
class Switch:
    name: str
    decides: str
    also: tuple[str, ...] = ()  # other names for it
    # Each setting, and other ways to say it. A switch with none is a cap.
    settings: Mapping[str, tuple[str, ...]] | None = None

    @property
    def field(self) -> str:
        return self.name.replace(" ", "_")

    def read(self, typed: str) -> str | int | None:
        words = re.sub(r"^(?:an?|the) ", "", folded(typed))
        if self.settings:
            for setting, others in self.settings.items():
                if words == setting or words in others:
                    return setting
            hint = did_you_mean(typed, self.settings)
            raise BadInput(f'"{typed}" is not a setting of {self.name}.{hint}')
        if words in _NO_LIMIT:
            return None
        if not re.fullmatch("[0-9]{1,3}", typed):
            raise BadInput(f'{self.name} must be from 0 to 999, or "no limit", not "{typed}".')
        return int(typed)

    def setting(self, switches: Switches) -> str:
        setting = getattr(switches, self.field)
        return _NO_LIMIT[0] if setting is None else str(setting)


SWITCHES = {
    switch.name: switch
    for switch in (
        Switch(
            "distance",
            "how distances are shown",
            ("distances", "units"),
            {"squares": ("square", "sq"), "feet": ("foot", "ft")},
        ),
        Switch(
            "opportunity attack",
            "what one costs",
            ("opportunity attacks", "opportunity attack cost", "opportunity attack costs"),
            {"opportunity action": ("opportunity",), "immediate action": ("immediate",)},
        ),
        Switch(
            "free actions per turn",
            "the cap, for each creature",
            ("free actions", "free actions a turn"),
        ),
        Switch(
            "free attacks per turn",
            "the cap, for each creature",
            ("free attacks", "free attacks a turn"),
        ),
        Switch(
            "edge",
            "what Edge means",
            ("edge means",),
            {"combat advantage": ("+2",), "advantage": ("roll twice",)},
        ),
        Switch(
            "enemy reroll",
            "when one can be forced",
            ("enemy rerolls",),
            {"own turn": ("own", "your turn", "your own turn"), "any turn": ("any", "any time")},
        ),
        Switch(
            "readied action",
            "after its trigger, or before",
            ("readied actions", "ready"),
            {"reaction": ("immediate reaction",), "interrupt": ("immediate interrupt", "counter")},
        ),
        Switch(
            "mixed resistance",
            "which counts for mixed damage",
            ("mixed resistances",),
            {"lowest": ("lower",), "highest": ("higher",)},
        ),
        Switch(
            "action points per encounter",
            "how many a creature can spend",
            ("action points", "action points an encounter"),
        ),
    )
}
