"""A part of the battle that is small enough to plan as one: in most battles, all of it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from instantwar.core.hexes import column_row, distance, hex_id
from instantwar.games.tank.board import TOWN
from instantwar.games.tank.bots.arms import Arm, Reach, arms_of
from instantwar.games.tank.bots.stance import Doctrine, Stance, stance_of
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import Piece, State

MOST_UNITS = 32  # of each side in a sector
SECTOR_RADIUS = 7
_FEWEST_UNITS = 4  # that are planned together, however far the guns carry
_USUAL_SPAN = 7  # hexes of move and range. With more, each unit bears on more others
DISPERSAL = 0.35  # the share of a kill that dispersal is worth to whoever picks a target
_MOST_POSTS_TO_BAR = 5
_FOCUS = 1  # an army marches on the nearest enemy, and those so many hexes farther
_WORTH_A_MARCH = 0.1  # the least promise of a shot


class Platoon:
    """A unit on the map, as a planner sees it."""

    __slots__ = ("arm", "at", "piece", "worth")

    def __init__(self, piece: Piece, arm: Arm, stance: Stance) -> None:
        self.piece = piece
        self.at = piece.at
        self.arm = arm
        self.worth = 1.0 + stance.strength * arm.might


# An enemy's shot in the reply: its place among the foes, then `Shot`, then the promise of firing
# on a unit in good order and on a dispersed one.
Threat = tuple[int, tuple[float, float, float, float, float]]


class Danger(NamedTuple):
    """What the enemy could do to one kind of unit on one hex."""

    cost: float  # its share of the reply, supposing that its friends stay where they are
    threats: tuple[Threat, ...]


class Front:
    """All of the battle, at one decision."""

    def __init__(self, rules: TankRules, view: State, seat: str, doctrine: Doctrine) -> None:
        self.rules = rules
        self.stance = stance = stance_of(rules, view, seat, doctrine)
        arms = arms_of(rules)
        self.masks = arms[0].masks
        self.friends: list[Platoon] = []
        self.foes: list[Platoon] = []
        for piece in view.pieces:
            side = self.friends if rules.side(piece) == seat else self.foes
            side.append(Platoon(piece, arms[piece.unit], stance))
        self.occupied = frozenset(piece.at for piece in view.pieces)
        # In the reply, enemies can step out of each other's way, and so may friends yet to move.
        self.planted = frozenset(each.at for each in self.friends if not each.piece.may_move)
        self._centre = _centre(self.friends)
        self._approaches: dict[Arm, dict[str, int]] = {}

    @cached_property
    def readiness(self) -> float:
        """From 0 to 1. An army gathers out of reach before it attacks, unless time presses."""
        near = total = 0.01
        for each in self.friends:
            weight = each.arm.might**2
            total += weight
            near += weight * (self.approach(each.arm)[each.at] <= 2 * each.arm.stride)
        return max((near / total) ** 2, self.stance.impatience)

    def sectors(self) -> Iterator["Sector"]:
        """Sectors that between them command every unit that can still act."""
        waiting = [each for each in self.friends if each.piece.may_fire]
        arms = {each.arm for each in self.friends + self.foes}
        span = max(_USUAL_SPAN, *(arm.stride // 10 + arm.kind.range for arm in arms))
        size = max(_FEWEST_UNITS, MOST_UNITS * _USUAL_SPAN**2 // span**2)
        if waiting and len(self.friends) <= size and len(self.foes) <= MOST_UNITS:
            yield Sector(self, waiting, self.friends, self.foes)
            return
        foes = self.masks.of(each.at for each in self.foes)
        waiting = [
            each
            for each in waiting
            if each.piece.may_move or each.arm.standing(each.at).zone & foes
        ]
        while waiting:
            centre = waiting[0].at
            near = _nearest(waiting, centre, SECTOR_RADIUS, size)
            others = _nearest(self.friends, centre, 2 * SECTOR_RADIUS, min(2 * size, MOST_UNITS))
            enemies = _nearest(self.foes, centre, 5 * SECTOR_RADIUS, min(4 * size, MOST_UNITS))
            yield Sector(self, near, others, enemies)
            waiting = [each for each in waiting if each not in near]

    def approach(self, arm: Arm) -> dict[str, int]:
        """From every hex, the cost of coming within range of an enemy that suits this arm."""
        if arm not in self._approaches:
            terrain = self.rules.ground.terrain
            prey = [
                foe.at
                for foe in self.foes
                if (shot := arm.shot(foe.arm, False, terrain[foe.at] == TOWN))
                and shot.kill + DISPERSAL * shot.disperse >= _WORTH_A_MARCH
            ]
            garrisons = [at for at in prey if terrain[at] == TOWN] if arm.kind.infantry else []
            targets = garrisons or prey or [foe.at for foe in self.foes]
            away = [distance(self._centre, at) for at in targets]
            limit = min(away) + _FOCUS
            targets = [at for at, steps in zip(targets, away, strict=True) if steps <= limit]
            self._approaches[arm] = arm.approach(tuple(targets))
        return self._approaches[arm]


def _centre(platoons: Sequence[Platoon]) -> str:
    """The hex in the middle of their strength."""
    weights = [0.01 + each.arm.might**2 for each in platoons]
    columns, rows = zip(*(column_row(each.at) for each in platoons), strict=True)
    return hex_id(round(fmean(columns, weights)), round(fmean(rows, weights)))


def _nearest(platoons: Sequence[Platoon], centre: str, radius: int, most: int) -> list[Platoon]:
    away = sorted((distance(centre, each.at), n) for n, each in enumerate(platoons))
    return [platoons[n] for steps, n in away[:most] if steps <= radius]


class Sector:
    """Some units to command, the friends and foes around them, and the danger on every hex."""

    def __init__(
        self, front: Front, ready: list[Platoon], friends: list[Platoon], foes: list[Platoon]
    ) -> None:
        self.front = front
        self.stance = front.stance
        self.ground = front.rules.ground
        self.ready = ready
        self.onlookers = [each for each in friends if each not in ready]
        self.foes = foes
        self.targets = front.masks.of(each.at for each in foes)
        self._reaches: dict[int, Reach] = {}  # of the foes who can reply
        self._shares: dict[int, float] = {}
        self._guns: list[tuple[int, int, int]] = []  # a foe's bit, its zone, what it overlooks
        self._exposure: dict[str, tuple[int, bool]] = {}
        self._dangers: dict[tuple[Arm, tuple[int, bool]], Danger] = {}
        if self.stance.caution:
            self._map_reply(front.masks.of(each.at for each in ready + self.onlookers))
        self.shields = self._shields()

    def reach(self, platoon: Platoon, occupied: frozenset[str]) -> Reach:
        if platoon.piece.may_move:
            return platoon.arm.reach(platoon.at, occupied)
        return platoon.arm.standing(platoon.at)

    def danger(self, platoon: Platoon, cell: str) -> Danger:
        case = platoon.arm, self._exposure.get(cell) or self._expose(cell)
        danger = self._dangers.get(case)
        if danger is None:
            danger = self._dangers[case] = self._weigh(platoon, *case[1])
        return danger

    def _map_reply(self, friends: int) -> None:
        for number, foe in enumerate(self.foes):
            if foe.piece.dispersed:  # T17: it recovers too late to reply
                continue
            reach = self._reaches[number] = foe.arm.reach(foe.at, self.front.planted)
            others = max(0, (reach.zone & friends).bit_count() - 1)
            self._shares[number] = 1 / (1 + others / 2)
            self._guns.append((1 << 2 * number, reach.zone, reach.overlooked))

    def _expose(self, cell: str) -> tuple[int, bool]:
        """Two bits a foe (it can fire on this hex, and from above), and whether it is a town."""
        exposure, here = 0, self.front.masks.bit(cell)
        for bit, zone, overlooked in self._guns:
            if zone & here:
                exposure |= 3 * bit if overlooked & here else bit
        found = self._exposure[cell] = exposure, self.ground.terrain[cell] == TOWN
        return found

    def _weigh(self, platoon: Platoon, exposure: int, town: bool) -> Danger:
        threats = []
        fresh, shaken = 1.0, 0.0
        while exposure:
            number = (exposure.bit_length() - 1) // 2
            higher = exposure >> 2 * number > 1
            exposure &= (1 << 2 * number) - 1
            if shot := self.foes[number].arm.shot(platoon.arm, higher, town):
                kill, disperse, finish = shot
                promise = kill + DISPERSAL * disperse, (1 - DISPERSAL) * finish
                threats.append((number, (*shot, *promise)))
                share = self._shares[number]
                shaken += share * (fresh * disperse - shaken * finish)
                fresh -= share * fresh * (kill + disperse)
        stance = self.stance
        loss = (1 - fresh - shaken) * platoon.worth + shaken * stance.stuck * platoon.arm.might
        return Danger(stance.caution * loss, tuple(threats))

    def _shields(self) -> dict[str, tuple[float, Platoon]]:
        """The hexes that would bar an enemy's only way to a dispersed friend, with their worth."""
        shields: dict[str, tuple[float, Platoon]] = {}
        for friend in self.onlookers:
            if not friend.piece.dispersed:
                continue
            for number, (*_, promise, _) in self.danger(friend, friend.at).threats:
                saved = self.stance.caution * self._shares[number] * promise * friend.worth
                for cell in self._bars(number, friend.at):
                    shields[cell] = saved + (shields[cell][0] if cell in shields else 0), friend
        return shields

    def _bars(self, number: int, target: str) -> list[str]:
        foe, reach = self.foes[number], self._reaches[number]
        ring = foe.arm.standing(target).zone
        if not 0 < (ring & reach.posts).bit_count() <= _MOST_POSTS_TO_BAR:
            return []
        posts = sorted(cell for cell in reach.costs if ring & self.front.masks.bit(cell))
        if foe.at in posts:
            return []
        # A hex that cuts every way to these posts lies on the cheapest way to each.
        first, *others = (foe.arm.route(reach, post) for post in posts)
        return [
            cell
            for cell in first
            if all(cell in way for way in others)
            and not foe.arm.reach(foe.at, self.front.planted | {cell}).posts & ring
        ]
