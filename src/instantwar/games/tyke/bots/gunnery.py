"""Choosing a target, over every way in which the dice can fall."""

from instantwar.core.bots import Plan
from instantwar.core.rules import NEXT
from instantwar.games.tyke.bots.explain import Turn
from instantwar.games.tyke.bots.search import Posting, Search
from instantwar.games.tyke.bots.theatre import Army
from instantwar.games.tyke.rules import combat
from instantwar.games.tyke.state import Spill

_SPARE_DIE = 0.01  # what a die is worth that may spill on another target
_SLACK = 0.02  # outside a race, a kill that seems to cost less than this is a kill all the same


def aim(turn: Turn, posting: Posting, mover: int, cells: list[str]) -> str | None:
    """The best of the enemy stacks on these hexes, unless it is better not to fire."""
    dice, gains = turn.stacks[mover].dice, {}
    held = _worth_after(turn, posting, mover, cells[0], 0)
    for cell in cells:
        target = turn.view.in_the_field()[cell]
        if not turn.view.hands_them_the_game(target, dice):
            gains[cell] = _SPARE_DIE * max(0, dice - target.count) * (len(cells) > 1) + sum(
                chance * (_worth_after(turn, posting, mover, cell, hits) - held)
                for hits, chance in enumerate(combat.hit_chances(dice)[1:], 1)
            )
    return _best(turn, gains)


def spill(turn: Turn, left: Spill, posting: Posting) -> Plan:
    view, cells = turn.view, combat.spill_targets(turn.view, left)
    held, stacks = turn.search.worth(posting), view.in_the_field()
    gains = {
        cell: _worth_after(turn, posting, None, cell, left.hits) - held
        for cell in cells
        if cell in stacks and not view.hands_them_the_game(stacks[cell], left.hits)
    }
    if best := _best(turn, gains):
        return Plan((("spill", best),), f"The hits do most harm to the {stacks[best].kind} there.")
    if wall := turn.wall_in_the_way([cell for cell in cells if cell in view.walls]):
        return Plan((("spill", wall),), "That wall is in the way.")
    return Plan((NEXT,), "The hits would do the enemy more good than harm.")


def _best(turn: Turn, gains: dict[str, float]) -> str | None:
    least = 0 if turn.search.enemy.entered else -_SLACK
    return max(
        (cell for cell in gains if gains[cell] >= least), key=gains.__getitem__, default=None
    )


def _worth_after(turn: Turn, posting: Posting, mover: int | None, cell: str, hits: int) -> float:
    """The worth of a posting once a mover has spent its dice, and these hits have fallen."""
    search, at = turn.search, turn.theatre.number[cell]
    struck = (u._replace(pieces=u.pieces - hits) if u.at == at else u for u in search.enemy.units)
    enemy = Army([unit for unit in struck if unit.pieces > 0], search.enemy.entered)
    movers = [m._replace(dice=0) if n == mover else m for n, m in enumerate(search.movers)]
    after = Search(search.judge, movers, search.entered, enemy, search.eventful or hits > 0)
    return after.worth(posting)
