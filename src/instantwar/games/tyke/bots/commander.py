"""The three levels. They share one way of thinking, and differ in what they see and how far."""

from functools import partial
from random import Random
from typing import NamedTuple

from instantwar.core.bots import Budget, Plan
from instantwar.core.rules import NEXT
from instantwar.games.tyke import combat
from instantwar.games.tyke.bots.judge import Judge, Weights
from instantwar.games.tyke.bots.orders import Turn
from instantwar.games.tyke.bots.search import Posting, Search, fresh_movers
from instantwar.games.tyke.bots.setups import set_up
from instantwar.games.tyke.bots.theatre import Army
from instantwar.games.tyke.rules import TykesWar
from instantwar.games.tyke.state import Spill, State


class Level(NamedTuple):
    weights: Weights
    rounds: int  # of improving each stack's hex in turn
    foresight: int = 0  # at full effort, the postings for which it works out the enemy's reply


RECRUIT = Level(Weights(caution=0, runners=0), rounds=1)
VETERAN = Level(Weights(), rounds=1)
GENERAL = Level(Weights(), rounds=2, foresight=60)


class Commander:
    def __init__(self, rules: TykesWar, level: Level) -> None:
        self._rules, self._level = rules, level

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        if view.in_setup:
            return set_up(self._rules, view, rng)
        turn = Turn(self._rules, view, self._level.weights)
        posting = self._posting(turn, rng, budget)
        if view.spill:
            return self._spill(turn, view.spill, posting)
        # A fallen wall restarts the count, which the side ahead on it has no wish to do (Y18).
        sitting = self._rules.tie_break(view)[0] == view.to_act and view.quiet > 6
        return turn.orders(posting, partial(_aim, turn, posting), breaks_walls=not sitting)

    def _posting(self, turn: Turn, rng: Random, budget: Budget) -> Posting:
        search, level = turn.search, self._level
        starts = [search.towards(search.into_range)]
        if level.weights.caution:
            starts += [search.towards(search.away)]
        if level.foresight:
            starts += [search.still, search.towards(search.forwards)]
        found = sorted(
            {search.improve(start, level.rounds) for start in starts},
            key=lambda p: (-search.worth(p), p),
        )
        if not level.foresight or search.worth(found[0]) > 1.5:
            return found[0]
        allowed = budget.grant(level.foresight)
        ranked = sorted(search.worths, key=search.worth, reverse=True)
        others = ranked[: 4 * allowed]
        rng.shuffle(others)
        tried = list(dict.fromkeys([*found, *others]))[:allowed]
        return max(tried, key=lambda p: search.worth(p) + self._after_reply(turn, p, budget))

    def _after_reply(self, turn: Turn, posting: Posting, budget: Budget) -> float:
        budget.spend()
        own, enemy, eventful = turn.search.outcome(posting)
        side = 1 - turn.search.judge.side
        judge = Judge(
            turn.theatre,
            side,
            self._level.weights._replace(advance=0),
            0 if eventful else turn.lateness,
        )
        reply = Search(
            judge, fresh_movers(turn.theatre, side, enemy, own), enemy.entered, own, False
        )
        return 1 - min(1, reply.worth(reply.improve(reply.towards(reply.into_range), 1)))

    def _spill(self, turn: Turn, spill: Spill, posting: Posting) -> Plan:
        view, cells = turn.view, combat.spill_targets(turn.view, spill)
        worths = {
            c: _worth_after(turn, posting, None, c, spill.hits)
            for c in cells
            if c not in view.walls
        }
        best = max(worths, key=worths.__getitem__, default=None)
        if best and worths[best] >= turn.search.worth(posting):
            return Plan(
                (("spill", best),),
                f"The hits do most harm to the {view.in_the_field()[best].kind} on {best}.",
            )
        if wall := turn.wall_in_the_way([cell for cell in cells if cell in view.walls]):
            return Plan((("spill", wall),), "That wall is in the way.")
        return Plan((NEXT,), "The hits would do the enemy more good than harm.")


def _aim(turn: Turn, posting: Posting, mover: int, cells: list[str]) -> str | None:
    """The target that is best however the dice fall, unless it is better not to fire."""
    chances = combat.hit_chances(turn.stacks[mover].dice)
    held = _worth_after(turn, posting, mover, cells[0], 0)
    gains = {}
    for cell in cells:
        target = turn.view.in_the_field()[cell]
        if not turn.view.hands_them_the_game(target, len(chances) - 1):
            gains[cell] = sum(
                chance * (_worth_after(turn, posting, mover, cell, hits) - held)
                for hits, chance in enumerate(chances)
                if hits
            ) + 0.01 * (len(cells) > 1) * max(0, len(chances) - 1 - target.count)
    best = max(gains, key=gains.__getitem__, default=None)
    return (
        best
        if best and (gains[best] >= 0 or (not turn.search.enemy.entered and gains[best] > -0.02))
        else None
    )


def _worth_after(turn: Turn, posting: Posting, mover: int | None, cell: str, hits: int) -> float:
    """The worth of a posting once a mover has spent its dice, and these hits have fallen."""
    search, at = turn.search, turn.theatre.number[cell]
    struck = (u._replace(pieces=u.pieces - hits) if u.at == at else u for u in search.enemy.units)
    enemy = Army([unit for unit in struck if unit.pieces > 0], search.enemy.entered)
    movers = [m._replace(dice=0) if n == mover else m for n, m in enumerate(search.movers)]
    return Search(search.judge, movers, search.entered, enemy, search.eventful or hits > 0).worth(
        posting
    )
