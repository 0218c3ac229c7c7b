"""What `set` keeps between runs."""

from collections.abc import Sequence

from instantwar.core.board import THEATRE, ZOOMS
from instantwar.core.errors import Refusal
from instantwar.core.options import Option
from instantwar.storage.key_values import Settings
from instantwar.system.paths import Paths

AUTO, BEST = "auto", "best"
COLOURS = (AUTO, "true", "256", "16", "8", "none")

COMMON = (
    Option(
        "zoom",
        BEST,
        "The map's size: best to play on, or auto to see it whole",
        (BEST, AUTO, *ZOOMS, THEATRE),
    ),
    Option("colours", AUTO, "How many colours to use; auto asks the terminal", COLOURS),
    Option(
        "pace",
        "normal",
        "How fast the computer's turn is shown",
        ("instant", "fast", "normal", "slow"),
    ),
    Option(
        "bell",
        "off",
        "Ring when a decision becomes yours; all rings for a kill too",
        ("off", "turn", "all"),
    ),
    Option(
        "scroll", AUTO, "Cells to a step of the wheel or a scrolling key", (AUTO,), range(1, 100)
    ),
)


class Preferences:
    def __init__(self, paths: Paths) -> None:
        self._stored = Settings(paths.data / "preferences.jsonl")

    def values(self, options: Sequence[Option]) -> dict[str, str]:
        return {option.name: self._value(option) for option in options}

    def set(self, option: Option, value: str) -> None:
        self._stored.update({option.name: value})

    def _value(self, option: Option) -> str:
        try:
            return option.read(self._stored.values.get(option.name, option.default))
        except Refusal:
            return option.default
