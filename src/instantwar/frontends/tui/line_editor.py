"""The console line: editing, history and completion."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from instantwar.core.words import printable

# Longer than the console accepts, so that a line too long is refused and not cut to a legal one.
_LONGEST = 2000
_REMEMBERED = 200  # lines


class LineEditor:
    def __init__(self) -> None:
        self.text = ""
        self.caret = 0
        self.offers: Sequence[str] = ()  # the completions that Tab is running through
        self._histories: dict[str, list[str]] = {"": []}
        self._history = self._histories[""]
        self._back = 0  # lines into the history
        self._draft = ""

    def use_history(self, owner: str) -> None:
        history = self._histories.setdefault(owner, [])
        if history is not self._history:
            self._history, self._back = history, 0

    def insert(self, text: str) -> None:
        text = printable(text)[: _LONGEST - len(self.text)]
        self._splice(self.caret, self.caret, text if self.text else text.lstrip())

    def edit(self, key: str) -> None:
        caret, end = self.caret, len(self.text)
        word = self.text[:caret].rstrip().rfind(" ") + 1
        moves = {"left": caret - 1, "right": caret + 1, "ctrl+left": word}
        moves |= {"home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        cuts = {"backspace": (max(0, caret - 1), caret), "delete": (caret, caret + 1)}
        cuts |= {"ctrl+w": (word, caret), "ctrl+k": (caret, end)}
        cuts |= {"escape": (0, end), "ctrl+u": (0, end)}
        if key in moves:
            self.caret = max(0, min(end, moves[key]))
        elif key in cuts:
            self._splice(*cuts[key], "")

    def take(self) -> str:
        """The line, which goes into the history."""
        line = self.text
        if line and self._history[-1:] != [line]:
            self._history[:] = [*self._history[-_REMEMBERED:], line]
        self._back = 0
        self._replace("")
        return line

    def recall(self, steps: int) -> None:
        """Go back through the history, or forward to the line that was being typed."""
        if self._back == 0:
            self._draft = self.text
        self._back = max(0, min(len(self._history), self._back + steps))
        self._replace(self._history[-self._back] if self._back else self._draft)

    def complete(self, completions: Callable[[str], Sequence[str]], step: int) -> None:
        """Add what all completions share. Once there is no more, offer each in turn."""
        offers = self.offers or completions(self.text)
        if not offers:
            return
        agreed = takewhile(lambda chars: len(set(chars)) == 1, zip(*offers, strict=False))
        shared = "".join(chars[0] for chars in agreed)
        if len(offers) == 1:
            self._replace(offers[0].rstrip() + " ")
            return
        if self.text in offers and self.offers:
            self._replace(offers[(offers.index(self.text) + step) % len(offers)])
        elif self.offers:
            self._replace(offers[0 if step > 0 else -1])
        elif len(shared) > len(self.text):
            self._replace(shared)
        self.offers = offers

    def _replace(self, text: str) -> None:
        self._splice(0, len(self.text), text)

    def _splice(self, start: int, stop: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[stop:]
        self.caret = start + len(text)
        self.offers = ()
