"""Errors whose message is written for the player."""

from collections.abc import Iterable


class Refusal(Exception):
    """Something cannot be done, and nothing was changed. The message says why."""


class BadFile(Refusal):
    """A file cannot be used. Each problem names the file, and the line or field."""

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(self.problems))


def require(holds: object, fault: str) -> None:
    """One invariant of a saved position, for `Rules.check`."""
    if not holds:
        raise Refusal(f"The position is impossible: {fault}.")
