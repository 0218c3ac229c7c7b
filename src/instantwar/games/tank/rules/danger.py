"""Where a side could strike in its next half."""

from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import State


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
        moves = rules.reach(piece.unit, piece.at, blocked) if piece.may_move else {}
        for cell in rules.ground.spread([piece.at, *moves], kind.range):
            target = pieces.get(cell)
            if target is None or (
                rules.side(target) != side and rules.odds(piece.unit, piece.at, target)
            ):
                found.setdefault(cell, []).append(piece.unit)
    return dict(sorted(found.items()))


def in_the_way(rules: TankRules, state: State, side: str) -> set[str]:
    """The hexes that are closed to the moves of `side` in its next half.

    Units act in any order (T11), so one that can move is taken to step out of its friends' way.
    """
    own = [piece for piece in state.pieces if rules.side(piece) == side]
    blocked = set(state.by_hex())
    while leaving := [
        piece.at
        for piece in own
        if piece.may_move
        and piece.at in blocked
        and any(cell not in blocked for cell, _ in rules.steps[piece.unit][piece.at])
    ]:
        blocked.difference_update(leaving)
    return blocked
