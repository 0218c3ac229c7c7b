"""Typing and pointing both narrow the legal actions, until one is left."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from instantwar.core.presenter import Presenter, Verb
from instantwar.core.rules import Action, Rules
from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone
from instantwar.core.words import whole_number

Picks = tuple[str, ...]


class Picker:
    """The legal actions of one decision, and the game's offers, by the cells that they name."""

    def __init__(
        self,
        rules: Rules[Any],
        view: object,
        verbs: Mapping[str, Verb],
        cells: Container[str],
        offers: Callable[[Any, Picks], Sequence[Action]] | None = None,
    ) -> None:
        self._rules = rules
        self._view = view
        self._verbs = verbs
        self._cells = cells
        self._offers = offers
        self._found: dict[Picks, list[Action]] = {}

    def places(self, action: Action) -> Picks:
        return tuple(word for word in action[1:] if word in self._cells)

    def beginning(self, words: Action) -> Iterator[Action]:
        """The actions that start with these words."""
        offered = self._rules.actions(self._view, words)
        return (action for action in offered if action[: len(words)] == words)

    def fitting(self, picks: Picks) -> list[Action]:
        """The actions whose cells start with these."""
        return [*self._legal(picks), *self.offered(picks)]

    def offered(self, picks: Picks) -> Sequence[Action]:
        return self._offers(self._view, picks) if self._offers and picks else ()

    def exact(self, picks: Picks) -> list[Action]:
        return [action for action in self.fitting(picks) if self.places(action) == picks]

    def onward(self, picks: Picks) -> dict[str, list[Action]]:
        """Each cell that can be picked next, with the actions that it leads to."""
        return self._by_cell(self.fitting(picks), len(picks))

    def lights(self, picks: Picks, actions: Sequence[Action]) -> dict[str, Tone]:
        """The picked cells, and where `actions` go on from them."""
        lit = {}
        for cell, leading in self._by_cell(actions, len(picks)).items():
            tones = [self._verbs[action[0]].light for action in leading]
            lit[cell] = Tone.TARGET if Tone.TARGET in tones else tones[0]
        return lit | dict.fromkeys(picks, Tone.SELECTED)

    def _legal(self, picks: Picks) -> list[Action]:
        if picks not in self._found:
            wider = self._legal(picks[:1]) if len(picks) > 1 else self._from(picks)
            self._found[picks] = [a for a in wider if self.places(a)[: len(picks)] == picks]
        return self._found[picks]

    def _by_cell(self, actions: Sequence[Action], depth: int) -> dict[str, list[Action]]:
        cells: dict[str, list[Action]] = {}
        for action in actions:
            for cell in self.places(action)[depth : depth + 1]:
                cells.setdefault(cell, []).append(action)
        return cells

    def _from(self, first: Picks) -> Iterator[Action]:
        for name, verb in self._verbs.items():
            yield from self.beginning((name, *first) if verb.from_cell else (name,))


def menu_of(
    title: str, actions: Sequence[Action], cells: Container[str], presenter: Presenter[Any]
) -> Menu:
    """A row for each action. Those that differ only in a number share a row, with a stepper."""
    numbers: dict[str, list[str]] = {}
    for action in actions:
        counts = (n for n, word in enumerate(action) if whole_number(word) is not None)
        at = next((n for n in counts if action[n] not in cells), None)
        pattern = " ".join("{}" if n == at else word for n, word in enumerate(action))
        numbers.setdefault(pattern, []).extend([] if at is None else [action[at]])
    choices = []
    for pattern, found in numbers.items():
        values = tuple(sorted(found, key=int))
        line = pattern if len(values) > 1 else pattern.replace("{}", "".join(values))
        words = tuple(line.split())
        choice = Choice(presenter.caption(words), line)
        if len(values) > 1:
            choice = replace(choice, values=values, value=values[-1])
        choices.append(choice)
    return Menu(title, tuple(choices))
