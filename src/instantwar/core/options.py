"""Rule options and preferences as data, from which flags, menus and help are all made."""

from msgspec import Struct

from instantwar.core.errors import Refusal
from instantwar.core.words import fold, listing, quoted, suggestion, whole_number

SWITCH = ("on", "off")

_SWITCH_WORDS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


class Option(Struct, frozen=True):
    """A named choice. Its value is always a word: one of `words`, or a number in `numbers`."""

    name: str
    default: str
    help: str  # one line, of at most 70 characters
    words: tuple[str, ...] = SWITCH
    numbers: range = range(0)
    step: int = 1  # how far an arrow key moves a number
    advanced: bool = False  # left out of menus and lists while it has its default
    script: str = ""  # a character that the terminal must have, for any value but the default

    def writable(self, value: str, encoding: str) -> bool:
        return (
            value == self.default or not self.script or bool(self.script.encode(encoding, "ignore"))
        )

    def allowed(self) -> str:
        span = [f"{self.numbers[0]} to {self.numbers[-1]}"] if self.numbers else []
        return listing([*span, *self.words], "or")

    def read(self, written: str) -> str:
        """The value that somebody meant, or a refusal that lists the allowed ones."""
        number = whole_number(written.strip())
        if number is not None and number in self.numbers:
            return str(number)
        word = fold(written)
        word = word if word in self.words else _SWITCH_WORDS.get(word, word)
        if word in self.words:
            return word
        raise Refusal(
            f"{self.name} takes {self.allowed()}, not {quoted(written)}."
            + suggestion(word, self.words)
        )
