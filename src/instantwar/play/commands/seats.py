"""Commands that take or leave a seat."""

from functools import partial

from instantwar.core.errors import Refusal
from instantwar.core.words import fold, listing, resolve
from instantwar.play.aftermath import settle
from instantwar.play.commands.command import Command
from instantwar.play.reply import Reply, say
from instantwar.play.room import Room
from instantwar.play.seating import HUMAN, NONE, PLAYERS, led_seats, side_names
from instantwar.play.typed import Typed


def _seat(room: Room, line: Typed) -> Reply:
    game, side = room.game, partial(room.game.rules.known_as, room.view)
    if len(line.arguments) < 2:
        now = (f"{side(seat)} {player}" for seat, player in game.standing.players.items())
        usage = f"Type seat SIDE and then {listing(PLAYERS, 'or')}."
        return Reply(ok=not line.arguments, messages=say(f"Seats: {', '.join(now)}. {usage}"))
    room.require_ownership()
    if game.status.outcome:
        raise Refusal("The game is over.")
    player = resolve(fold(line.arguments[-1]), PLAYERS, "player")
    seats = [side(seat) for seat in led_seats(game.rules.seats, " ".join(line.arguments[:-1]))]
    if not seats:
        raise Refusal("Name a side, or all.")
    game.reseat(dict.fromkeys(seats, player))
    room.errand, room.browsing, room.attended = None, None, game.status.turn
    who = "you" if player == HUMAN else f"the computer ({player})"
    return settle(room, note=f"{listing(map(game.seat_name, seats))}: now led by {who}.")


def _seat_choices(room: Room) -> list[str]:
    sides = [side for side in side_names(room.game.rules.seats) if side != NONE]
    return [f"{side} {player}" for side in sides for player in PLAYERS]


def _resign(room: Room, line: Typed) -> Reply:
    room.require_turn()
    team = room.game.team_of(room.viewer)

    def resign() -> Reply:
        room.require_turn()
        room.game.resign(team)
        return settle(room)

    return room.ask(f"Resign the game for {room.game.seat_name(team)}?", resign)


def _quit(room: Room, line: Typed) -> Reply:
    if room.autosave.trouble:
        room.keep()
    if room.autosave.trouble and not room.autosave.taken_over():
        question = f"This game is NOT autosaved: {room.autosave.trouble}. Quit and lose it?"
    elif room.autosave.name and not room.game.status.outcome:
        question = "Quit? The game is kept: continue brings it back."
    else:
        question = "Quit?"
    return room.ask(question, lambda: Reply(messages=say("Goodbye."), quit=True))


COMMANDS = (
    Command("seat [SIDE PLAYER]", _seat, _seat_choices),
    Command("resign", _resign),
    Command("quit", _quit, prompt=True, blind=True),
)
