"""Several units firing on one: who stands where, who fires first, and the chance of a kill."""

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.rules.combat import Odds
from instantwar.games.tank.state import Piece


class Shot(Struct, frozen=True):
    piece: Piece
    origin: str
    odds: Odds
    finish: float  # its chance of a kill once the target is dispersed


def worth(odds: Odds) -> float:
    """One face more that kills outweighs all that disperse."""
    return odds.kill + odds.disperse / 10


def volley(
    rules: TankRules, target: Piece, stands: Mapping[Piece, Mapping[str, Odds]]
) -> list[Shot]:
    """The shots of units that may each fire from some hexes, in their best order."""
    reeling, shots = replace(target, dispersed=True), []
    for origin, piece in _share_hexes(stands).items():
        after = rules.odds(piece.unit, origin, reeling)
        shots.append(Shot(piece, origin, stands[piece][origin], after.kill if after else 0.0))
    return sorted(shots, key=_turn_to_fire)


def kill_chance(shots: Sequence[Shot]) -> float:
    whole, dispersed = 1.0, 0.0
    for shot in shots:
        dispersed = dispersed * (1 - shot.finish) + whole * shot.odds.disperse
        whole *= 1 - shot.odds.kill - shot.odds.disperse
    return max(0.0, 1 - whole - dispersed)


def percent(chance: float) -> str:
    """Never 0% of what may happen, nor 100% of what may not."""
    chance = round(chance, 9)
    return f"{min(0.99, max(0.01, chance)) if 0 < chance < 1 else chance:.0%}"


def _turn_to_fire(shot: Shot) -> tuple[float, int]:
    """Swapping two shots helps just when these angles are out of order, so sorting is exact."""
    spared = shot.odds.kill + shot.odds.disperse - shot.finish
    return math.atan2(shot.odds.disperse, spared), shot.piece.unit


def _share_hexes(stands: Mapping[Piece, Mapping[str, Odds]]) -> dict[str, Piece]:
    """A hex holds one unit. The best shots choose first, and make room where it costs nothing."""
    ranked = {
        piece: sorted(((worth(odds), cell) for cell, odds in found.items()), key=lambda s: -s[0])
        for piece, found in stands.items()
        if found
    }
    taken: dict[str, Piece] = {}

    def place(piece: Piece, least: float, tried: set[str]) -> bool:
        for value, cell in ranked[piece]:
            if value >= least and cell not in tried:
                tried.add(cell)
                other = taken.get(cell)
                if other is None or place(other, worth(stands[other][cell]), tried):
                    taken[cell] = piece
                    return True
        return False

    for piece in sorted(ranked, key=lambda piece: -ranked[piece][0][0]):
        place(piece, 0.0, set())
    return taken
