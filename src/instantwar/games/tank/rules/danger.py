"""Where a side could strike in its next half."""

from instantwar.core.hexes import distance
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import Piece, State


def threats(rules: TankRules, state: State, side: str) -> dict[str, list[int]]:
    """For each hex, the units of `side` that could fire on an enemy there."""
    if state.to_act is None:
        return {}
    pieces = state.by_hex()
    own = [piece for piece in state.pieces if rules.side(piece) == side]
    blocked = in_the_way(rules, state, side)
    found: dict[str, list[int]] = {}
    for piece in own:
        kind = rules.units[piece.unit].kind
        if not piece.may_fire or not kind.attack:
            continue
        free = piece.may_move and not kind.move_or_fire
        stands = [piece.at, *(rules.reach(piece.unit, piece.at, blocked) if free else ())]
        for cell in rules.ground.spread(stands, kind.range):
            if kind.min_range > 1 and not any(
                kind.min_range <= distance(stand, cell) <= kind.range for stand in stands
            ):
                continue
            target = pieces.get(cell)
            if target is None or (
                rules.side(target) != side and rules.odds(piece.unit, piece.at, target)
            ):
                found.setdefault(cell, []).append(piece.unit)
    return dict(sorted(found.items()))


def in_the_way(rules: TankRules, state: State, side: str) -> dict[str, Piece]:
    """The units that hinder the moves of `side` in its next half, as they will then be.

    Units act in any order (T11), so one that can move is taken to step out of its friends' way.
    """
    own = [piece for piece in state.pieces if rules.side(piece) == side]
    blocked = state.by_hex()
    if rules.scenario.zones and state.to_act != side:  # the dispersed will have their zones back
        blocked |= {p.at: rules.rested(p, p.at) for p in state.pieces if rules.side(p) != side}
    while leaving := [
        piece.at
        for piece in own
        if piece.may_move
        and piece.at in blocked
        and any(cell not in blocked for cell, _ in rules.steps[piece.unit][piece.at])
    ]:
        for cell in leaving:
            del blocked[cell]
    return blocked
