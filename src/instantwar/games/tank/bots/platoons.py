"""The units of a view as a planner sees them, with the enemies that it only remembers."""

from instantwar.games.tank.bots.arms import OPEN, SHELTERS, Arm, Shelter, arms_of
from instantwar.games.tank.bots.stance import Stance
from instantwar.games.tank.bots.weights import Weights
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.rules.fog import Watch
from instantwar.games.tank.state import Piece, State

_TANK_STRIDE = 30
_MOVED_ON = 0.4  # what is left of a memory when the hex is seen to be empty
_FORGOTTEN = 0.12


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
    watch = Watch(rules.scenario, view.pieces if view.sightings else (), seat)
    for mark in view.sightings:
        ghost = Platoon(rules, Piece(mark.unit, mark.at), arms[mark.unit], stance, weights)
        ghost.seen = False
        age = (view.turn - mark.turn) * max(ghost.arm.lunge, 10) / _TANK_STRIDE
        ghost.certainty = min(1, weights.memory) ** age * (_MOVED_ON if mark.at in watch else 1)
        if ghost.certainty > _FORGOTTEN:
            foes.append(ghost)
    return friends, foes
