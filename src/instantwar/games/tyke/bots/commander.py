"""The three levels. They share one way of thinking, and differ in what they see and how far."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from instantwar.core.bots import Budget, Plan
from instantwar.games.tyke.bots import gunnery
from instantwar.games.tyke.bots.evaluate import WIN, Judge, Weights
from instantwar.games.tyke.bots.explain import Turn
from instantwar.games.tyke.bots.search import Posting, Search, fresh_movers
from instantwar.games.tyke.bots.setups import set_up
from instantwar.games.tyke.rules import TykesWar
from instantwar.games.tyke.state import ENEMY, State

_RESOLVE = 8  # turns in which, once its patience is gone, it comes to be as bold as it can be
_DEPTH = 3  # turns that are played out: theirs, ours, and theirs again
_SITTING = 3  # quiet turns after which a lead on the tie-break is worth keeping the count for


class Level(NamedTuple):
    weights: Weights
    rounds: int  # of improving each stack's hex in turn
    patience: int  # quiet turns for which it waits to shoot first
    foresight: int = 0  # at full effort, the postings from which it plays the next turns out


LEVELS = {
    "recruit": Level(Weights(caution=0, runners=0), rounds=1, patience=0),
    "veteran": Level(Weights(), rounds=1, patience=4),
    "general": Level(Weights(), rounds=2, patience=20, foresight=30),
}


class Commander:
    def __init__(self, rules: TykesWar, level: str) -> None:
        self._rules, self._level = rules, LEVELS[level]

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        if view.in_setup:
            return set_up(self._rules, view, rng)
        leader, _ = self._rules.tie_break(view)
        turn = Turn(self._rules, view, self._weights(view, leader))
        posting = self._posting(turn, rng, budget)
        if view.spill:
            return gunnery.spill(turn, view.spill, posting)
        sitting = leader == view.to_act and view.quiet > 2 * _SITTING
        return turn.orders(posting, partial(gunnery.aim, turn, posting), breaks_walls=not sitting)

    def _weights(self, view: State, leader: str) -> Weights:
        """In a stand-off it grows bolder, unless Y18 would give it all that it can hope for."""
        weights, side, enemy = self._level.weights, view.to_act, ENEMY[view.to_act]
        outnumbered = 3 * view.pieces(side) < 2 * view.pieces(enemy)
        if leader == side or (leader != enemy and outnumbered):
            return weights
        patience = min(self._level.patience, self._rules.quiet_limit // 2)
        boldness = min(1, max(0, view.quiet // 2 - patience) / _RESOLVE)
        return weights._replace(
            caution=weights.caution * (1 - 0.7 * boldness),
            advance=weights.advance * (1 + 4 * boldness),
        )

    def _posting(self, turn: Turn, rng: Random, budget: Budget) -> Posting:
        search, level = turn.search, self._level
        if search.worth(dash := search.towards(search.forwards)) == WIN:
            return dash
        starts = [search.towards(search.into_range)]
        starts += [search.towards(search.away)] if level.weights.caution else []
        starts += [search.still, dash] if level.foresight else []
        improved = [search.improve(start, level.rounds) for start in starts]
        improved.sort(key=search.worth, reverse=True)
        if not level.foresight:
            return improved[0]
        # The best postings differ little, so a spread of good ones is played out.
        allowed = budget.grant(level.foresight)
        others = sorted(search.worths, key=search.worth, reverse=True)[: 4 * allowed]
        rng.shuffle(others)
        tried = list(dict.fromkeys([*improved, *others]))[:allowed]
        return max(tried, key=lambda p: search.worth(p) + sum(self._play_out(turn, p, budget)))

    def _play_out(self, turn: Turn, posting: Posting, budget: Budget) -> Iterator[float]:
        """Our chance of winning after each of the turns that are likely to follow a posting."""
        budget.spend()
        moved, moving, eventful = turn.search.outcome(posting)
        us = side = turn.search.judge.side
        for played in range(_DEPTH):
            side, lateness = 1 - side, 0 if eventful else turn.lateness
            judge = Judge(turn.theatre, side, self._level.weights, lateness)
            movers = fresh_movers(turn.theatre, side, moving, moved)
            search = Search(judge, movers, moving.entered, moved, eventful=False)
            moved, moving, stirred = search.outcome(
                search.improve(search.towards(search.into_range), 1)
            )
            eventful |= stirred
            if not moved.units:  # Y16
                yield from [float(side == us)] * (_DEPTH - played)
                return
            chance = judge.chance(moved, moving, eventful)
            yield chance if side == us else 1 - chance
