"""Who leads each seat: a person, or the computer at some level."""

from collections.abc import Mapping, Sequence

from instantwar.core.bots import DEFAULT_LEVEL, LEVELS
from instantwar.core.rules import Seat
from instantwar.core.words import fold, resolve

HUMAN = "human"
PLAYERS = (HUMAN, *LEVELS)
ALL, NONE = "all", "none"


def teams(seats: Sequence[Seat]) -> list[str]:
    return list(dict.fromkeys(seat.team for seat in seats))


def team_name(seats: Sequence[Seat], team: str) -> str:
    return next((seat.name for seat in seats if seat.id == team), team.capitalize())


def side_names(seats: Sequence[Seat]) -> list[str]:
    """Each word that `--side` takes."""
    return list(dict.fromkeys([*teams(seats), *(seat.id for seat in seats), ALL, NONE]))


def led_seats(seats: Sequence[Seat], sides: str) -> list[str]:
    """The seats meant by a list of sides, powers, `all` or `none`. Empty means the first team."""
    ids = {fold(seat.name): seat.id for seat in seats}
    words = [fold(word) for word in sides.split(",") if word.strip()] or [seats[0].team]
    named = {resolve(ids.get(word, word), side_names(seats), "side") for word in words}
    return [seat.id for seat in seats if named & {seat.id, seat.team, ALL}]


def seat_players(seats: Sequence[Seat], sides: str, level: str) -> dict[str, str]:
    """Each seat's player. `level` is the enemy's: a person's ally keeps the default."""
    led = led_seats(seats, sides)
    players = {seat.id: HUMAN if seat.id in led else DEFAULT_LEVEL for seat in seats}
    return players | dict.fromkeys(enemies(seats, players), level)


def enemies(seats: Sequence[Seat], players: Mapping[str, str]) -> list[str]:
    """The seats on whose team no person plays."""
    friendly = {seat.team for seat in seats if players[seat.id] == HUMAN}
    return [seat.id for seat in seats if seat.team not in friendly]


def reseated(
    seats: Sequence[Seat], players: Mapping[str, str], sides: str = "", level: str = ""
) -> dict[str, str]:
    """The players once a person changes side, or the enemy its level, or both."""
    former = next((players[seat] for seat in enemies(seats, players)), DEFAULT_LEVEL)
    if sides:
        return seat_players(seats, sides, level or former)
    return {**players, **dict.fromkeys(enemies(seats, players) if level else (), level)}
