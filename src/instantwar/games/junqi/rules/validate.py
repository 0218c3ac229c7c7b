"""Whether a state read from a save is one that a game could have reached."""

from msgspec.structs import replace

from instantwar.core.errors import require
from instantwar.games.junqi.board import CAMPS, POINTS
from instantwar.games.junqi.options import FLIP, Settings
from instantwar.games.junqi.pieces import (
    BLUE,
    BOTH_ARMIES,
    COLOUR,
    ENGINEER,
    FLAG,
    KIND,
    MOVERS,
    NO_PIECE,
    RED,
)
from instantwar.games.junqi.rules.adjudication import judge
from instantwar.games.junqi.rules.moves import fight_of
from instantwar.games.junqi.rules.repetition import movers
from instantwar.games.junqi.rules.setups import home, is_legal, setup_of
from instantwar.games.junqi.state import EMPTY, State, laid_out

_MOST_PLIES = 10**9


def check(state: State, settings: Settings, position: State | None) -> None:
    """`position` is the scenario's own, if it gives one. Each step relies on those before it."""
    _numbers(state)
    _armies(state, settings, position)
    _record(state, settings)
    _turn(state, settings, position)


def _numbers(state: State) -> None:
    require(len(state.board) == len(POINTS) <= len(state.pieces), "the board is the wrong size")
    require(state.player in (0, 1) and state.red_player in (0, 1, None), "no such player")
    require(state.setups_due in (0, 1, 2), "too many set-ups are due")
    require(0 <= state.plies < _MOST_PLIES, "the count of plies is out of range")
    points = [point for move in (*state.quiet, state.last or ()) for point in move]
    require(all(point in POINTS for point in points), "a move leaves the board")
    pieces = [piece for piece in state.board if piece != EMPTY]
    pieces += [*state.face_down, *state.moved, *state.turned]
    pieces += [n for fight in state.fights for n in (fight.attacker, fight.defender, *fight.flags)]
    require(all(n in POINTS and state.pieces[n] != NO_PIECE for n in pieces), "no such piece")


def _armies(state: State, settings: Settings, position: State | None) -> None:
    labels = [label for label in state.pieces if label != NO_PIECE]
    require(sorted(labels) == sorted(BOTH_ARMIES), "the armies are not those of J9")
    if position:
        require(state.pieces == position.pieces, "the pieces are not the scenario's")
    else:
        vacant = [point for point, label in enumerate(state.pieces) if label == NO_PIECE]
        require(sum(1 << point for point in vacant) == CAMPS, "a piece began in a camp")
        for colour in (RED, BLUE) if settings.mode != FLIP else ():
            require(state.army(colour) == sorted(home(colour)), "an army began in the wrong half")
            require(is_legal(setup_of(state, colour)), "a set-up breaks J12 or J13")
    found = [piece for piece in state.board if piece != EMPTY] + state.removed()
    everyone = state.army(RED) + state.army(BLUE)
    require(sorted(found) == sorted(everyone), "a piece is missing, or is in two places")


def _record(state: State, settings: Settings) -> None:
    kinds, moved = [KIND[label] for label in state.pieces], set(state.moved)
    require(all(kinds[piece] in MOVERS for piece in moved), "a mine or a flag has moved")
    require(all(kinds[n] == ENGINEER and n in moved for n in state.turned), "a corner was turned")
    strays = {piece for point, piece in enumerate(state.board) if piece not in (EMPTY, point)}
    require(strays <= moved, "a piece has left its point without moving")
    down = set(state.face_down)
    require(len(down) == len(state.face_down), "a piece is face down twice")
    require(not down & moved and down <= set(state.board), "a face-down piece has been played")
    fallen: set[int] = set()
    for fight in state.fights:
        one, other = fight.attacker, fight.defender
        require(FLAG not in [kinds[piece] for piece in fallen], "play went on with a flag taken")
        require(one in moved and not {one, other} & (fallen | down), "a fight had no fighter")
        require(COLOUR[state.pieces[one]] != COLOUR[state.pieces[other]], "friends have fought")
        require(fight == fight_of(state, one, other, settings), "a fight has the wrong result")
        fallen.update(fight.fallen)
    walkers = movers(state.board, state.quiet)
    require(walkers is not None and moved >= set(walkers), "the last moves cannot have been made")


def _turn(state: State, settings: Settings, position: State | None) -> None:
    dealt = settings.mode == FLIP and not position
    may_be_down = position.face_down if position else POINTS if dealt else ()
    require(all(piece in may_be_down for piece in state.face_down), "a piece is face down")
    require(dealt or state.red_player == RED, "the players have changed colours")
    if state.red_player is None:
        up = [KIND[label] for point, label in state.standing() if point not in state.face_down]
        settling = up if settings.colour_by == "first_flip" else ENGINEER in up
        require(not settling and not state.moved, "the colours should have been settled")
    require(state.plies >= len(state.quiet) + len(state.fights), "there are more moves than plies")
    require((state.last is None) == (state.plies == 0), "the last move is missing")
    if state.last and state.last[0] != state.last[1]:
        require(state.quiet or state.fights, "the last move left no trace")
    if state.setups_due:
        fresh = replace(laid_out(state.pieces), player=state.player, setups_due=state.setups_due)
        require(not position and not dealt and state == fresh, "a set-up is due in mid-game")
        return
    repeated = state.ending is not None and state.ending.reason == "repetition"
    require(state.ending == judge(state, settings, repeated), "the result does not fit the board")
