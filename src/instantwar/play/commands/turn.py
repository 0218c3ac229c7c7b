"""Commands that end a turn, or have the computer help with it."""

from instantwar.core.rules import NEXT
from instantwar.core.words import resolve
from instantwar.play import computer, orders
from instantwar.play.commands.command import Command
from instantwar.play.reply import Reply
from instantwar.play.room import Errand, Room
from instantwar.play.typed import Typed


def _next(room: Room, line: Typed) -> Reply:
    if computer.paused(room):
        room.attended = room.game.status.turn
        return Reply()
    return orders.give(room, [NEXT])


def _hint(room: Room, line: Typed) -> Reply:
    room.require_turn()
    room.errand = Errand(room.viewer or "", room.game.clock, room.game.revision, hint=True)
    return Reply()


def _auto(room: Room, line: Typed) -> Reply:
    room.require_turn()
    span = resolve(" ".join(line.arguments) or "turn", ("turn", "phase"), "kind of auto")
    room.errand = Errand(
        room.viewer or "", room.game.clock, room.game.revision, one_phase=span == "phase"
    )
    room.picks, room.attended = (), room.game.status.turn
    return Reply()


COMMANDS = (
    Command("next", _next),
    Command("hint", _hint),
    Command("auto [phase]", _auto, lambda room: ["phase"]),
)
