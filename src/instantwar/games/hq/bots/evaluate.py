"""What a position is worth to the side that has just ended its turn."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from instantwar.games.hq.bots.field import CHANCE, KINDS, TOO_FAR, Bitboards, Field, each
from instantwar.games.hq.state import MOST_STEPS


class Weights(NamedTuple):
    """In pieces: what each thing is worth beside one piece more or less."""

    exposure: float = 0.75  # the enemy is sure of a shot
    threat: float = 0.35  # we are sure of one next turn
    covered: float = 0.06  # each further piece that has a likely shot
    advance: float = 0.012  # each step nearer to the enemy headquarters
    storm: float = 0.45  # each piece that is close to it
    siege: float = 0.22  # each piece that can come close in one turn
    guard: float = 0.2  # each piece that shuts a door of our own
    check: float = 0.6  # we take the headquarters next turn, unless they stop it
    cycle: float = 0.06  # each pair of a hunter and prey that cannot shoot back


_SPREAD = 5  # a lead of this many pieces is taken to win about seven games in eight
_FULL_ARMIES = 24
_MIDFIELD = 9  # steps from a headquarters


@cache
def _material(counts: tuple[int, ...], cycle: float) -> float:
    """South's lead. A kind is worth more for each enemy that it can shoot in safety (H11)."""
    south, north = counts[:KINDS], counts[KINDS:]
    edge = sum(south[k - 1] * north[k] - north[k - 1] * south[k] for k in range(KINDS))
    # A lead counts for more, the fewer pieces are left.
    scarcity = math.sqrt(_FULL_ARMIES / sum(counts))
    return (sum(south) - sum(north) + cycle * edge) * scarcity


def _fewest_steps(reached: list[int], stands: int) -> int:
    if not reached[-1] & stands:
        return TOO_FAR
    return 1 if reached[1] & stands else 2 if reached[2] & stands else 3


def shot_chance(reached: list[int], sights: tuple[int, int, int], lanes: int) -> float:
    """The chance that an assault brings a piece of these lanes to where it has a shot."""
    near, middle, far = sights
    if not reached[-1] & (far := far & lanes):
        return 0.0
    return CHANCE[
        _fewest_steps(reached, near & lanes),
        _fewest_steps(reached, middle & lanes),
        _fewest_steps(reached, far),
    ]


def capture_chance(field: Field, position: Bitboards, side: int, reached: list[int]) -> float:
    """The chance that `side` takes the headquarters in one turn, by a march or an assault (H13)."""
    pieces, occupied, _ = position
    own, doors = pieces & field.sides[side], field.doors & field.sides[side]
    if reached[MOST_STEPS - 1] & doors:
        return 1.0
    needs = [TOO_FAR] * 3
    for spot, target in field.victims(position, side, field.porches[side]):
        opened = occupied ^ field.every_lane << spot % field.span
        ways = field.walk(doors & ~opened, field.ground & ~opened, 1)
        for run, way in enumerate(ways, 2):
            if runners := field.around(way) & own:
                # A runner that can shoot the guard needs no other step: its way leads past it.
                alone = any(target & field.lanes[r // field.span] for r in each(runners))
                for red, stands in enumerate(field.sights(target, occupied)):
                    helper = 0 if alone or own & stands else _fewest_steps(reached, stands)
                    needs[red] = min(needs[red], run + helper)
    return CHANCE[tuple(needs)]


@lru_cache(maxsize=64)
def posts(field: Field, weights: Weights) -> list[float]:
    """What it is worth to stand on each spot, whatever the other pieces do."""
    return [
        weights.guard * (home == 1) - weights.advance * goal
        for goal, home in zip(field.to_goal, field.to_home, strict=True)
    ]


class Judge:
    def __init__(self, field: Field, side: int, weights: Weights) -> None:
        self.field, self.side, self.weights = field, side, weights
        self.posts = posts(field, weights)

    def standing(self, position: Bitboards) -> float:
        """The part of the worth that changes only where a piece is lost or moves its post."""
        field, pieces = self.field, position.pieces
        own, enemy = (each(pieces & field.sides[side]) for side in (self.side, 1 - self.side))
        placed = sum(self.posts[spot] for spot in own) - sum(self.posts[spot] for spot in enemy)
        counts = tuple((pieces & lane).bit_count() for lane in field.lanes)
        # Measured from the middle of the board, or a piece far from the goal were better dead.
        lead = sum(counts[:KINDS]) - sum(counts[KINDS:])
        material = _material(counts, self.weights.cycle) + lead * self.weights.advance * _MIDFIELD
        return placed + (-material if self.side else material)

    def worth(self, position: Bitboards, standing: float) -> float:
        """Roughly the chance of winning, with the enemy to move."""
        field, side, weights = self.field, self.side, self.weights
        pieces, occupied, prey = position
        own, enemy = field.sides[side], field.sides[1 - side]
        free = field.ground & ~occupied
        reached, sights = field.walk(pieces, free), field.sights(prey, occupied)
        score = standing
        if reached[-1] & sights[-1]:
            exposure = shot_chance(reached, sights, enemy)
            threat = shot_chance(reached, sights, own)
            stands = field.walk(sights[1] & free, free, 2)[-1]
            gunners = (field.around(stands) | sights[-1]) & pieces
            covered = min(4, (gunners & own).bit_count()) - min(4, (gunners & enemy).bit_count())
            score += (
                weights.threat * threat - weights.exposure * exposure + weights.covered * covered
            )
        survival = 1.0
        if pieces & field.outskirts:
            ways = field.walk(field.doors, free, 3)
            close, near = field.around(ways[1]) & pieces, field.around(ways[3]) & pieces
            score += weights.storm * (close & own).bit_count()
            score -= weights.storm * (close & enemy).bit_count()
            score += weights.siege * (near & own).bit_count()
            score -= weights.siege * (near & enemy).bit_count() ** 1.5
            if close & own:
                score += weights.check * capture_chance(field, position, side, reached)
            if close & enemy:
                survival -= 0.999 * capture_chance(field, position, 1 - side, reached)
        # Rounded, so that no machine's last digit can settle a tie.
        return round(survival * (1 + math.tanh(score / _SPREAD)) / 2, 9)
