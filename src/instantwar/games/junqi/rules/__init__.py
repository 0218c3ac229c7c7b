"""Military chess from the set-up to the end, and what each player may see of it."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from msgspec.structs import replace

from instantwar.core.dice import Dice, roll_off, shuffled
from instantwar.core.rules import (
    DRAW,
    NEXT,
    SETUP,
    Action,
    Event,
    Outcome,
    Rules,
    Seat,
    Status,
    Step,
)
from instantwar.games.junqi.board import CAMPS, NAMES, POINT, POINTS
from instantwar.games.junqi.options import DARK, FLIP, OPEN, Settings
from instantwar.games.junqi.pieces import (
    BLUE,
    BOTH_ARMIES,
    COLOUR,
    COLOURS,
    FACE_DOWN,
    KIND,
    KINDS,
    LABELS,
    NO_PIECE,
    RED,
    UNKNOWN,
)
from instantwar.games.junqi.rules import adjudication, refusals, validate
from instantwar.games.junqi.rules.moves import as_action, as_move, legal_moves, play
from instantwar.games.junqi.rules.repetition import is_drawn
from instantwar.games.junqi.rules.setups import breach, good_setup, home
from instantwar.games.junqi.state import EMPTY, State, laid_out

PLAY = "play"

_SEATS = (Seat("red", "Red", "red"), Seat("blue", "Blue", "blue"))
# After a deal a seat's id is only a way to choose it: its colour comes with a flip (J35).
_DEALT_SEATS = (Seat("red", "Player 1", "red"), Seat("blue", "Player 2", "blue"))

# What each label looks like in the dark, to either colour and to an onlooker.
_MASKS = {
    seer: {x: x if COLOUR[x] == seer else LABELS[COLOUR[x]][UNKNOWN] for x in BOTH_ARMIES}
    for seer in (RED, BLUE, None)
}
_PERMITTED = tuple(frozenset(kind for kind in KINDS if not breach(kind, at)) for at in POINTS)


class JunqiRules(Rules[State]):
    state_type = State
    turn_cap = 2501  # beyond the greatest `max_plies`

    def __init__(self, settings: Settings, first: int | None, position: State | None) -> None:
        """`first` is the player who begins, or None to roll for it."""
        self.settings = settings
        self.given = position is not None  # if so, J11-J13 say nothing of where a piece began
        self.seats = _DEALT_SEATS if settings.mode == FLIP and not self.given else _SEATS
        self._first = first
        self._position = position

    def public(self) -> Self:
        position = self._position and self.observe(self._position, None)
        return type(self)(self.settings, self._first, position)

    def colour(self, view: State, seat: str | None) -> int | None:
        """None for an onlooker, and until the colours are settled."""
        return view.colour_of(COLOURS.index(seat)) if seat in COLOURS else None

    def known_as(self, view: State, seat: str) -> str:
        colour = self.colour(view, seat)
        return seat if colour is None else COLOURS[colour]

    def start(self, dice: Dice) -> Step[State]:
        first, events = self._first, []
        if first is None:
            one, other = self.seats
            winner, *faces = roll_off(dice, one.id, other.id)
            first = int(winner == other.id)
            rolls = f"{one.name} rolls {faces[0]} and {other.name} {faces[1]}"
            events.append(Event(f"{rolls}: {self.seats[first].name} moves first."))
        lay_out = _deal if self.settings.mode == FLIP else _draw_up
        state = replace(self._position or lay_out(dice), player=first)
        return Step(self._judged(state), tuple(events))

    def apply(self, state: State, action: Action, dice: Dice) -> Step[State]:
        if action == NEXT:
            return self._fix_setup(state)
        if action[0] == "swap":
            return self._swap(state, action)
        move = as_move(action)
        repeated = action[0] == "move" and is_drawn(state, move, self.settings)
        after = self._judged(play(state, move, self.settings), repeated)
        events = tuple(adjudication.announce(state, move, after, self.seats, self.settings))
        return Step(after, events, reveals=action[0] != "move")

    def status(self, view: State) -> Status:
        seat, ending = self.seats[view.player].id, view.ending
        if ending is None:
            return Status(seat, view.plies // 2 + 1, seat, SETUP if view.setups_due else PLAY)
        winner = DRAW
        if ending.winner is not None:
            winner = self.seats[adjudication.player_of(view, ending.winner)].team
        outcome = Outcome(winner, adjudication.verdict(view, ending, self.seats, self.settings))
        return Status(None, max(1, (view.plies + 1) // 2), seat, PLAY, outcome)

    def actions(self, view: State, prefix: Action = ()) -> Iterator[Action]:
        if view.setups_due:
            yield NEXT
            yield from _swaps(view, prefix[1:2])
        elif view.ending is None:
            for move in legal_moves(view, self.settings):
                yield as_action(view, move)

    def default(self, view: State) -> Action:
        return min(self.actions(view, NEXT), key=lambda a: (a != NEXT, a[0] == "attack"))

    def why_not(self, view: State, action: Action) -> str:
        return refusals.why_not(view, action, self.settings)

    def check(self, state: State) -> None:
        validate.check(state, self.settings, self._position)

    def observe(self, state: State, seat: str | None) -> State:
        if not self.has_secrets(state) and (state.ending or not state.face_down):
            return state
        if self.settings.mode == FLIP:
            pieces = list(state.pieces)
            for piece in state.face_down:
                pieces[piece] = FACE_DOWN
            return replace(state, pieces=tuple(pieces))
        mask = _MASKS[self.colour(state, seat)]
        pieces = [mask.get(label, label) for label in state.pieces]
        for fight in state.fights:
            for flag in fight.flags:
                pieces[flag] = state.pieces[flag]
        return replace(state, pieces=tuple(pieces))

    def has_secrets(self, state: State) -> bool:
        return state.ending is None and (self.settings.mode == DARK or state.setups_due > 0)

    def _judged(self, state: State, repeated: bool = False) -> State:
        ending = None if state.setups_due else adjudication.judge(state, self.settings, repeated)
        return replace(state, ending=ending) if ending else state

    def _swap(self, state: State, action: Action) -> Step[State]:
        one, other = as_move(action)
        pieces, seat = list(state.pieces), self.seats[state.player]
        pieces[one], pieces[other] = pieces[other], pieces[one]
        text = f"{seat.name} swaps {pieces[other]} {NAMES[one]} and {pieces[one]} {NAMES[other]}."
        event = Event(text, action[1:], audience=(seat.id,), seat=seat.id)
        return Step(replace(state, pieces=tuple(pieces)), (event,))

    def _fix_setup(self, state: State) -> Step[State]:
        """The first mover sets up first, so that the players alternate from the start."""
        after = replace(state, player=1 - state.player, setups_due=state.setups_due - 1)
        seat = self.seats[state.player]
        events = [Event(f"{seat.name}'s army is set up.", seat=seat.id)]
        shown = self.settings.mode == OPEN and not after.setups_due
        if shown:
            events.append(Event("Both armies are shown."))
        return Step(self._judged(after), tuple(events), reveals=shown)


def _swaps(view: State, only: Action) -> Iterator[Action]:
    """J13: both pieces must end on points that are permitted to them."""
    kinds = {point: KIND[view.pieces[point]] for point in home(view.player)}
    for one in [POINT.get(only[0], EMPTY)] if only else kinds:
        for other, kind in kinds.items() if one in kinds else ():
            if one != other and kind in _PERMITTED[one] and kinds[one] in _PERMITTED[other]:
                yield ("swap", NAMES[one], NAMES[other])


def _draw_up(dice: Dice) -> State:
    labels = [NO_PIECE for _ in POINTS]
    for colour, seat in enumerate(_SEATS):
        setup = good_setup(partial(dice.secret, f"{seat.id}/setup"))
        for point, kind in zip(home(colour), setup, strict=True):
            labels[point] = LABELS[colour][kind]
    return replace(laid_out(labels), setups_due=len(_SEATS))


def _deal(dice: Dice) -> State:
    """J33"""
    points = tuple(point for point in POINTS if not CAMPS >> point & 1)
    labels = [NO_PIECE for _ in POINTS]
    for point, drawn in zip(points, shuffled(dice, "deal", len(points)), strict=True):
        labels[point] = BOTH_ARMIES[drawn]
    return replace(laid_out(labels), face_down=points, red_player=None)
