"""A part of the battle that is small enough to plan as one: in most battles, all of it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from instantwar.core.hexes import distance
from instantwar.games.tank.bots.arms import OPEN, SHELTERS, Arm, Shelter
from instantwar.games.tank.bots.front import DISPERSAL, Front
from instantwar.games.tank.bots.goals import Stake
from instantwar.games.tank.bots.movement import Reach
from instantwar.games.tank.bots.platoons import Platoon, shelter_of

MOST_UNITS = 32  # of each side in a sector
SECTOR_RADIUS = 7
_FEWEST_UNITS = 4  # that are planned together, however far the guns carry
_USUAL_SPAN = 7  # hexes of move and range. With more, each unit bears on more others
_MOST_POSTS_TO_BAR = 5
_REINFORCING = 2  # hexes beyond its zone, from which a foe could soon join a fight

# An enemy's shot in the reply: its place among the foes, then `Shot`, then the promise of firing
# on a unit in good order and on a dispersed one.
Threat = tuple[int, tuple[float, float, float, float, float]]
Exposure = tuple[int, Shelter, Stake | None]  # first three bits for each foe
_FIRES, _FROM_ABOVE, _MUST_MOVE = 1, 2, 4


class Danger(NamedTuple):
    """What the enemy could do to a unit on one hex."""

    cost: float  # its share of the reply, supposing that its friends stay where they are
    threats: tuple[Threat, ...]
    killed: float  # what each fate would cost there
    dispersed: float


def sectors(front: Front) -> Iterator["Sector"]:
    """Sectors that between them command every unit that can still act."""
    friends, foes = front.friends, front.foes
    waiting = [each for each in friends if each.piece.may_fire]
    arms = {each.arm for each in friends + foes}
    span = max(_USUAL_SPAN, *(arm.lunge // 10 + arm.kind.range for arm in arms))
    size = max(_FEWEST_UNITS, MOST_UNITS * _USUAL_SPAN**2 // span**2)
    if waiting and len(friends) <= size and len(foes) <= MOST_UNITS:
        yield Sector(front, waiting, friends, foes)
        return
    targets = front.masks.of(each.at for each in foes)
    waiting = [
        each for each in waiting if each.piece.may_move or each.arm.movement.ring(each.at) & targets
    ]
    while waiting:
        centre = waiting[0].at
        near = _nearest(waiting, centre, SECTOR_RADIUS, size)
        others = _nearest(friends, centre, 2 * SECTOR_RADIUS, min(2 * size, MOST_UNITS))
        enemies = _nearest(foes, centre, 5 * SECTOR_RADIUS, min(4 * size, MOST_UNITS))
        yield Sector(front, near, others, enemies)
        waiting = [each for each in waiting if each not in near]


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
        self.targets = front.masks.of(each.at for each in foes if each.seen)
        self._reaches: dict[int, Reach] = {}  # of the foes who can reply
        self._shares: dict[int, float] = {}
        self._guns: list[
            tuple[int, int, int, int, Arm]
        ] = []  # each one's shift, zone, posts and hex
        self._exposure: dict[str, Exposure] = {}
        self._dangers: dict[tuple[Arm, float, Exposure], Danger] = {}
        self._supports: dict[str, float] = {}
        self._prey: dict[Arm, list[tuple[float, int, bool]]] = {}
        if self.stance.caution:
            self._map_reply(front.masks.of(each.at for each in ready + self.onlookers))
        self.shields = self._shields()

    def reach(self, platoon: Platoon, occupied: frozenset[str]) -> Reach:
        if platoon.piece.may_move:
            return platoon.arm.movement.reach(platoon.at, occupied, self.front.stops)
        return platoon.arm.movement.standing(platoon.at)

    def danger(self, platoon: Platoon, cell: str) -> Danger:
        exposure, rules = self._exposure.get(cell) or self._expose(cell), self.front.rules
        if cell == platoon.at and rules.scenario.cover:  # it may be dug in by then
            exposure = (
                exposure[0],
                shelter_of(rules, rules.rested(platoon.piece, cell)),
                exposure[2],
            )
        case = platoon.arm, platoon.stuck, exposure
        danger = self._dangers.get(case)
        if danger is None:
            danger = self._dangers[case] = self._weigh(platoon, *exposure)
        return danger

    def support(self, cell: str) -> float:
        """From -1 to 1: which side could bring more to a fight for this hex."""
        if cell not in self._supports:
            here = self.front.masks.bit(cell)
            own, other = (sum(m for m, zone in side if zone & here) for side in self._influence)
            self._supports[cell] = (own - other) / (own + other + 1)
        return self._supports[cell]

    def prospect(self, arm: Arm, cell: str) -> float:
        """The promise of the best shot from this hex next turn, if the foes stay where they are."""
        if arm not in self._prey:
            self._prey[arm] = self._rank_prey(arm)
        reach = arm.movement.open_reach(cell)
        if reach.zone & self.targets:
            for promise, foes, higher in self._prey[arm]:
                if foes & (reach.overlooked if higher else reach.zone):
                    return promise
        return 0.0

    @cached_property
    def _influence(self) -> list[list[tuple[float, int]]]:
        spread = self.front.masks.spread
        return [
            [
                (each.arm.might, spread(each.arm.movement.open_reach(each.at).zone, more))
                for each in side
            ]
            for side, more in ((self.ready + self.onlookers, 0), (self.foes, _REINFORCING))
        ]

    def _rank_prey(self, arm: Arm) -> list[tuple[float, int, bool]]:
        groups: dict[tuple[float, bool], int] = {}
        for foe in self.foes:
            for higher in False, True:
                if shot := arm.shot(foe.arm, higher, foe.shelter):
                    case = (shot.kill + DISPERSAL * shot.disperse) * foe.worth, higher
                    groups[case] = groups.get(case, 0) | self.front.masks.bit(foe.at)
        return sorted(((p, foes, higher) for (p, higher), foes in groups.items()), reverse=True)

    def _reply_reach(self, foe: Platoon, *bars: str) -> Reach:
        return foe.arm.movement.reach(foe.at, self.front.planted.union(bars), self.front.held_up)

    def _map_reply(self, friends: int) -> None:
        for number, foe in enumerate(self.foes):
            if foe.piece.dispersed or not foe.arm.kind.attack:  # T17: it recovers too late to reply
                continue
            reach = self._reaches[number] = self._reply_reach(foe)
            others = max(0, (reach.zone & friends).bit_count() - 1)
            self._shares[number] = foe.certainty / (1 + others / 2)
            self._guns.append(
                (3 * number, reach.zone, reach.posts, self.front.masks.bit(foe.at), foe.arm)
            )
        self._guns.sort(key=lambda gun: (-gun[4].might, gun[2].bit_count()))

    def _expose(self, cell: str) -> Exposure:
        masks = self.front.masks
        guns, here, above = 0, masks.bit(cell), masks.above(cell)
        free, sits = ~here, self.stance.sally < 0.5
        for shift, zone, posts, home, arm in self._guns:
            if zone & here and (posts := posts & arm.movement.ring(cell) & free):
                flags = _FIRES if posts & home else _FIRES | _MUST_MOVE
                posts = (sits and posts & home) or posts
                guns |= (flags | _FROM_ABOVE if posts & above else flags) << shift
                # A hex holds one unit, so it uses one up: high, and on its own side of the target.
                posts = posts & above or posts
                free ^= posts & -posts if home < here else 1 << posts.bit_length() - 1
        shelter = SHELTERS.get(self.ground.terrain[cell], OPEN)
        found = self._exposure[cell] = guns, shelter, self.front.mission.stakes.get(cell)
        return found

    def _weigh(self, platoon: Platoon, guns: int, shelter: Shelter, stake: Stake | None) -> Danger:
        threats = []
        fresh, shaken = 1.0, 0.0
        while guns:
            number = (guns.bit_length() - 1) // 3
            flags, guns = divmod(guns, 1 << 3 * number)
            if shot := self.foes[number].arm.shot(platoon.arm, bool(flags & _FROM_ABOVE), shelter):
                sally = self.stance.sally if flags & _MUST_MOVE else 1.0
                kill, disperse, finish = (
                    sally * shot.kill,
                    sally * shot.disperse,
                    sally * shot.finish,
                )
                promise = kill + DISPERSAL * disperse, (1 - DISPERSAL) * finish
                threats.append((number, (kill, disperse, finish, *promise)))
                # Every gun that bears on a unit which is taking an objective will fire on it.
                share = self.foes[number].certainty if stake else self._shares[number]
                shaken += share * (fresh * disperse - shaken * finish)
                fresh -= share * fresh * (kill + disperse)
        killed, dispersed = platoon.worth, platoon.stuck
        if stake:
            at_risk = stake.worth / max(1.0, self.stance.caution)  # no more can be lost than is won
            killed, dispersed = killed + at_risk, dispersed + at_risk * stake.shaken
        loss = (1 - fresh - shaken) * killed + shaken * dispersed
        return Danger(self.stance.caution * loss, tuple(threats), killed, dispersed)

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
        foe, reach, bit = self.foes[number], self._reaches[number], self.front.masks.bit
        ring = foe.arm.movement.ring(target)
        if not 0 < (ring & reach.posts).bit_count() <= _MOST_POSTS_TO_BAR or ring & bit(foe.at):
            return []
        # A hex that cuts every way to these posts lies on the cheapest way to each.
        first, *others = (
            foe.arm.movement.route(reach, cell) for cell in reach.costs if ring & bit(cell)
        )
        return [
            cell
            for cell in first
            if all(cell in way for way in others) and not self._reply_reach(foe, cell).posts & ring
        ]
