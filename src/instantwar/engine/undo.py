"""Taking orders back, giving them again, and putting others in their place."""

from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.rules import Order
from instantwar.engine.game import Game
from instantwar.engine.lessons import heed_order

MENDED = "The rules have been mended since, so that position cannot be rebuilt."


def go_back(game: Game, position: int) -> None:
    if not position or not game.go_back(position):
        raise Refusal(MENDED)


class UndoHistory:
    """Only a referee calls this, and saves the game afterwards."""

    def __init__(self, game: Game) -> None:
        self._game = game
        # For `redo`: a position, and the orders to give from there.
        self._undone: list[tuple[int, list[Order]]] = []
        # For `undo`: where each revision ended and began, and the orders that it replaced.
        self._revisions: list[tuple[int, int, list[Order]]] = []

    @property
    def _position(self) -> int:
        return len(self._game.timeline)

    def forget_redo(self) -> None:
        self._undone = []

    def forget(self) -> None:
        self._undone, self._revisions = [], []

    def open_orders(self) -> list[Order]:
        """The orders of this phase that can still be taken back, the earliest first."""
        position, entries = self._position, self._game.timeline.entries
        while not self._why_final(position) and entries[position - 1].clock == self._game.clock:
            position -= 1
        return self._orders_since(position)

    def revise(self, orders: Sequence[Order]) -> None:
        start = self._position - sum(map(len, self.open_orders()))
        former = self._rewrite(start, orders)
        self._undone = []
        self._revisions.append((self._position, start, former))

    def undo(self, most: int) -> list[Order]:
        taken: list[Order] = []
        while len(taken) < most and (step := self._last_step()):
            start, former = step
            revised = self._just_revised()
            given = self._rewrite(start, former)
            if revised:
                self._revisions.pop()
            self._undone.append((start, given))
            taken.insert(0, () if revised else given[0])
        if not taken:
            raise Refusal(self._why_final(self._position))
        return taken

    def redo(self) -> None:
        if not self._undone:
            raise Refusal("There is no order to give back. Redo follows an undo.")
        start, orders = self._undone[-1]
        if former := self._rewrite(start, orders):
            self._revisions.append((self._position, start, former))
        self._undone.pop()

    def _just_revised(self) -> bool:
        return bool(self._revisions) and self._revisions[-1][0] == self._position

    def _last_step(self) -> tuple[int, list[Order]] | None:
        """Where the last order or revision began, and the orders that stood there before it."""
        if self._just_revised():
            return self._revisions[-1][1:]
        if self._why_final(self._position):
            return None
        entries, start = self._game.timeline.entries, self._position - 1
        while start > 1 and entries[start].joined and not entries[start - 1].final:
            start -= 1
        return start, []

    def _orders_since(self, position: int) -> list[Order]:
        orders: list[Order] = []
        for entry in self._game.timeline.entries[position:]:
            orders.append((*(orders.pop() if entry.joined and orders else ()), entry.do))
        return orders

    def _rewrite(self, start: int, orders: Sequence[Order]) -> list[Order]:
        """Replace the orders since a position, none of which rolled, and return them."""
        game, former = self._game, self._orders_since(start)
        go_back(game, start)
        for order in orders:
            for number, action in enumerate(order):
                if not game.allows(action):
                    why = game.rules.why_not(game.view(game.status.seat), action)
                    self._rewrite(start, former)
                    raise Refusal(f"The order {' '.join(action)} depends on it. {why}")
                heed_order(game, game.play(action, human=True, joined=number > 0))
        return former

    def _why_final(self, position: int) -> str:
        """Why the action that led to a position cannot be undone; empty if it can."""
        last, elsewhere = (
            self._game.timeline.entries[position - 1],
            "Type rewind to go further back.",
        )
        if not self._game.orders or position == 1:
            return "There is no order to take back yet."
        if not last.human or last.seat != self._game.status.seat:
            return f"The other side has acted since your last order. {elsewhere}"
        why = "rolled dice" if last.dice else "showed what was hidden"
        return f"That order {why}, so it cannot be undone. {elsewhere}" if last.final else ""
