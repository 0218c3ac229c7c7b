"""Commands that take or leave a seat."""

from functools import partial

from instantwar.console.after_action import settle
from instantwar.console.commands.command import Command
from instantwar.console.reply import Reply, say
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.errors import Refusal
from instantwar.core.words import fold, listing, resolve
from instantwar.scenarios.seating import HUMAN, NONE, PLAYERS, led_seats, side_names


def _seat(session: Session, line: Tokens) -> Reply:
    game, side = session.game, partial(session.game.rules.known_as, session.view)
    if len(line.arguments) < 2:
        now = (f"{side(seat)} {player}" for seat, player in game.info.players.items())
        usage = f"Type seat SIDE and then {listing(PLAYERS, 'or')}."
        return Reply(ok=not line.arguments, messages=say(f"Seats: {', '.join(now)}. {usage}"))
    if game.status.outcome:
        raise Refusal("The game is over.")
    player = resolve(fold(line.arguments[-1]), PLAYERS, "player")
    seats = [side(seat) for seat in led_seats(game.rules.seats, " ".join(line.arguments[:-1]))]
    if not seats:
        raise Refusal("Name a side, or all.")
    session.referee.reseat(dict.fromkeys(seats, player))
    session.browse(None)
    session.attend()
    who = session.referee.player_name(seats[0]) if player == HUMAN else f"the computer ({player})"
    return settle(session, note=f"{listing(map(game.seat_name, seats))}: now led by {who}.")


def _seat_choices(session: Session) -> list[str]:
    sides = [side for side in side_names(session.game.rules.seats) if side != NONE]
    return [f"{side} {player}" for side in sides for player in PLAYERS]


def _resign(session: Session, line: Tokens) -> Reply:
    session.require_turn()
    team = session.game.team_of(session.seat)

    def resign() -> Reply:
        session.require_turn()
        session.referee.resign(team)
        return settle(session)

    return session.ask(f"Resign the game for {session.game.seat_name(team)}?", resign)


def _quit(session: Session, line: Tokens) -> Reply:
    referee = session.referee
    if referee.unsaved:
        referee.save()
    if referee.unsaved:
        question = f"This game is NOT autosaved: {referee.unsaved}. Quit and lose it?"
    elif referee.table_name and referee.local_seats and not session.game.status.outcome:
        question = f"Quit? Your seat is kept: join {referee.table_name} brings you back."
    elif referee.name and not session.game.status.outcome:
        question = "Quit? The game is kept: continue brings it back."
    else:
        question = "Quit?"
    return session.ask(question, lambda: Reply(messages=say("Goodbye."), quit=True))


COMMANDS = (
    Command(
        "seat [SIDE PLAYER]",
        "Hands a side to human, random, recruit, veteran or general; alone, lists the sides.",
        _seat,
        _seat_choices,
    ),
    Command("resign", "Gives up the game, after asking.", _resign),
    Command("quit", "Leaves, after asking. The game is kept.", _quit, immediate=True, blind=True),
)
