"""The units of a view as a planner sees them, with the enemies that it remembers or expects."""

from collections.abc import Sequence
from statistics import fmean

from instantwar.core.hexes import column_row, distance, hex_id
from instantwar.games.tank.bots.arms import OPEN, SHELTERS, Arm, Shelter, arms_of
from instantwar.games.tank.bots.stance import Stance, in_play
from instantwar.games.tank.bots.weights import Weights
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.rules.fog import Watch
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.units import enemy_of

_TANK_STRIDE = 30
_MOVED_ON = 0.4  # what is left of a memory when the hex is seen to be empty
_FORGOTTEN = 0.12
_MOST_IMAGINED = 12  # of the enemies of which it has no news


class Platoon:
    __slots__ = ("arm", "at", "certainty", "piece", "pinned", "seen", "shelter", "stuck", "worth")

    def __init__(
        self, rules: TankRules, piece: Piece, arm: Arm, stance: Stance, weights: Weights
    ) -> None:
        self.piece = piece
        self.at = piece.at
        self.arm = arm
        self.shelter = shelter_of(rules, piece)
        self.seen = True
        self.certainty = 1.0  # that it is where it was seen
        might = arm.might + weights.matchups * (arm.edge - arm.might)
        fire = arm.might + weights.matchups * (arm.fire - arm.might)
        self.worth = stance.point * arm.kind.value + stance.strength * might
        self.pinned = stance.pin * fire  # to its enemy, of dispersing it
        self.stuck = stance.stuck * fire  # to its own side, of that


def shelter_of(rules: TankRules, piece: Piece) -> Shelter:
    shelter = SHELTERS.get(rules.ground.terrain[piece.at], OPEN)
    return shelter._replace(dug_in=True) if piece.dug_in else shelter


def muster(
    rules: TankRules, view: State, seat: str, stance: Stance, weights: Weights
) -> tuple[list[Platoon], list[Platoon]]:
    """Friends, and foes. A foe that is out of sight fades, the sooner the faster it is."""
    arms = arms_of(rules)
    friends: list[Platoon] = []
    foes: list[Platoon] = []
    for piece in view.pieces:
        side = friends if rules.side(piece) == seat else foes
        side.append(Platoon(rules, piece, arms[piece.unit], stance, weights))
    if not rules.scenario.fog:
        return friends, foes
    watch = Watch(rules.scenario, view.pieces, seat)

    def imagine(unit: int, at: str, certainty: float) -> None:
        ghost = Platoon(rules, Piece(unit, at), arms[unit], stance, weights)
        ghost.seen, ghost.certainty = False, min(1.0, certainty)
        if certainty > _FORGOTTEN:
            foes.append(ghost)

    for mark in view.sightings:
        age = (view.turn - mark.turn) * max(arms[mark.unit].lunge, 10) / _TANK_STRIDE
        imagine(mark.unit, mark.at, weights.memory**age * (_MOVED_ON if mark.at in watch else 1))
    known = {each.piece.unit for each in friends + foes}
    unknown = [n for n in in_play(rules, view) if n not in known and rules.units[n].kind.attack]
    if unknown and friends and weights.mission:
        places = _lairs(rules, view, enemy_of(seat), watch, centre(friends))
        for unit, at in zip(unknown[:_MOST_IMAGINED], places, strict=False):
            imagine(unit, at, weights.dread)
    return friends, foes


def _lairs(rules: TankRules, view: State, side: str, watch: Watch, home: str) -> list[str]:
    """Where a side's unseen units are likeliest: out of sight, behind the objectives it holds."""
    holders = zip(rules.scenario.objectives, view.holders, strict=True)
    held = sorted((o for o, by in holders if by == side), key=lambda o: -o.points - o.per_turn)
    seen, found = view.by_hex(), []
    for rank, objective in enumerate(held[:_MOST_IMAGINED], 1):
        near = [
            cell
            for cell in rules.ground.within(objective.at, 3)
            if distance(cell, home) >= distance(objective.at, home)
            and cell not in watch
            and cell not in seen
        ]
        near.sort(key=lambda cell: distance(cell, objective.at))
        found += [(rank * place, cell) for place, cell in enumerate(near, 1)]
    return [cell for _, cell in sorted(found)]


def centre(platoons: Sequence[Platoon]) -> str:
    """The hex in the middle of their strength."""
    weights = [0.01 + each.arm.might**2 for each in platoons]
    columns, rows = zip(*(column_row(each.at) for each in platoons), strict=True)
    return hex_id(round(fmean(columns, weights)), round(fmean(rows, weights)))
