"""`book`: the manual's first turn, a phase at a time, for a player who has seen it before."""

import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Query, Rank, Viewer
from instantwar.core.rules import Order
from instantwar.core.words import listing
from instantwar.games.world.odds import attack_odds
from instantwar.games.world.rules import combat, landing
from instantwar.games.world.state import COMBAT_MOVE, NON_COMBAT_MOVE, PLACE, PURCHASE, State
from instantwar.games.world.ui.muster import SafeRehearsal
from instantwar.games.world.ui.position import PositionCache, chance, success
from instantwar.games.world.ui.rehearsal import Rehearsal
from instantwar.games.world.war import War

_LEAST_CHANCE = 0.3  # below it the position is not the one that the manual speaks of


@cache
def _book() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("book.toml").read_text("ascii"))


def covers(position: PositionCache) -> bool:
    phases = PURCHASE, COMBAT_MOVE, NON_COMBAT_MOVE, PLACE
    return position.state.round == 1 and not position.war.goal and position.decision in phases


def query(position_of: Callable[[State], PositionCache]) -> Query[State]:
    def answer(view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        position = position_of(view)
        if not covers(position):
            raise Refusal(
                "The book has only the whole war's first round, and no battles. Try hint."
            )
        if viewer.orders:
            raise Refusal("The book begins a phase. Type undo all first, or go on by yourself.")
        if position.decision == COMBAT_MOVE:
            return _attacks(position.war, view)
        if not (order := _as_far_as_possible(position.war, view)):
            raise Refusal("None of the book's orders for this phase can be given.")
        return Answer(actions=order)

    return Query("book", "Give the manual's orders for this phase of round 1", answer, Rank.ADDED)


def _attacks(war: War, state: State) -> Answer:
    order: Order = ()
    planned, left_out = [], []
    for target, lines in _book()[state.power]["attacks"].items():
        rehearsal = SafeRehearsal(war, state)
        whole = all(_add(rehearsal, line) for line in lines)
        attack = whole and combat.planned_attack(war, rehearsal.state, target)
        odds = attack_odds(war, rehearsal.state, attack) if attack else None
        if odds and success(odds) >= _LEAST_CHANCE:
            planned.append(f"{target.upper()} {chance(odds)}")
            state, order = rehearsal.state, (*order, *rehearsal.actions)
        else:
            left_out.append(war.name(target))
    if not order:
        raise Refusal("None of the book's attacks fits this position. Try hint.")
    unfit = f" Left out, as things stand: {listing(left_out)}." if left_out else ""
    return Answer(
        f"The book attacks {listing(planned)}. Choose one to change it.{unfit}", actions=order
    )


def _as_far_as_possible(war: War, state: State) -> Order:
    def tried(rehearsal: Rehearsal) -> Rehearsal:
        for line in _book()[state.power][state.phase]:
            _add(rehearsal, line)
        return rehearsal

    # A carrier and its fighters are parted for a moment, which the safe way would not allow.
    rehearsal = tried(Rehearsal(war, state))
    if state.phase == NON_COMBAT_MOVE and landing.astray(war, rehearsal.state):
        rehearsal = tried(SafeRehearsal(war, state))
    return tuple(rehearsal.actions)


def _add(rehearsal: Rehearsal, line: str) -> bool:
    """Add an order for as many of its units as can obey it. Returns whether all can."""
    words = tuple(line.split())
    at = next(n for n, word in enumerate(words) if word.isdecimal())
    return rehearsal.add_most(words[:at], words[at + 1 :], int(words[at])) == int(words[at])
