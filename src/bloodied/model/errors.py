"""The two ways in which a request fails."""


class BadInput(ValueError):
    """A file or a typed value is malformed. The message says where, what, and what would work."""


class Refused(Exception):
    """The rules forbid an answer. Nothing has changed.

    `rule` names the rule, as a key of `bloodied.narration.rulebook.RULES`.
    """

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return self.reason
