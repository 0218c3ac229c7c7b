"""The board as the power to move sees it: what is fixed, what it can move, and the enemy."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import lru_cache
from operator import mul
from typing import NamedTuple, Self

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.forecast import (
    ACC,
    ARM,
    BAT,
    BMB,
    COSTS,
    FTR,
    INDEX,
    INF,
    NOBODY,
    SUB,
    TRN,
    Arms,
    Army,
    Worths,
    plus,
    with_more,
)
from instantwar.games.world.powers import ENEMIES, FRIENDS
from instantwar.games.world.rules import air, forces, transports
from instantwar.games.world.state import (
    ATTACK,
    CLEARED,
    COMBAT,
    COMBAT_MOVE,
    FOUGHT,
    READY,
    SUBMERGED,
    Stack,
    State,
)
from instantwar.games.world.units import (
    AA_GUN,
    INDUSTRY,
    LOSS_ORDER,
    attack_of,
    defence_of,
    dice_of,
    move_of,
)
from instantwar.games.world.war import War

TROOPS = (INF, ARM)
AIRCRAFT = (FTR, BMB)
SHIPS = (TRN, SUB, ACC, BAT)


class Squad(NamedTuple):
    """Like units of the mover that can still be given an order. A named ship is one alone."""

    area: str
    kind: int
    size: int
    steps: int
    name: str = ""
    cargo: tuple[int, int] = (INF, 0)  # kind and number: own troops, or an ally's fighters
    room: int = 0  # what a transport can still load
    riders: int = 0  # an ally's troops aboard a transport


@lru_cache(maxsize=256)
def arms_of(
    attacker: tuple[str, ...],
    defender: tuple[str, ...],
    two_hit: bool,
    attackers: Worths = COSTS,
    defenders: Worths = COSTS,
) -> Arms:
    return Arms(
        tuple(attack_of(kind, attacker) * dice_of(kind, attacker) for kind in LOSS_ORDER),
        tuple(defence_of(kind, defender) for kind in LOSS_ORDER),
        two_hit,
        attackers,
        defenders,
    )


def _worths(doctrine: Doctrine) -> tuple[Worths, Worths]:
    """What the mover takes its own units to be worth, and the enemy's."""
    air, ships = doctrine.own_aircraft, doctrine.own_warships
    own = (1.0, doctrine.own_armour, doctrine.own_transports, ships, air, air, ships, ships)
    troops, air, ships = doctrine.their_troops, doctrine.their_aircraft, doctrine.their_ships
    theirs = (troops, troops, ships, ships, air, air, ships, ships)
    return tuple(map(mul, COSTS, own)), tuple(map(mul, COSTS, theirs))


def army_of(stacks: Iterable[Stack]) -> Army:
    counts = [0] * len(NOBODY)
    for stack in stacks:
        counts[INDEX[stack.kind]] += stack.count
    return tuple(counts)


def has_ships(army: Army) -> bool:
    return bool(army[TRN] or army[SUB] or army[ACC] or army[BAT])


class Position:
    """Planners try things out on a `copy`."""

    def __init__(self, war: War, state: State, doctrine: Doctrine) -> None:
        self.war, self.state, self.board = war, state, war.board
        self.doctrine = doctrine
        self.me = state.power
        self.friends, self.enemies = FRIENDS[self.me], ENEMIES[self.me]
        self.neutrals = frozenset(war.board.neutrals).difference(state.owners)
        self.owners = dict(state.owners)
        self.taken = set(state.taken)
        self.squads: list[Squad] = []
        self.fixed: dict[str, Army] = {}  # friendly units that stay where they are
        self.engaged: dict[str, Army] = {}  # the mover's, already sent to attack
        self.foes: dict[str, dict[str, Army]] = {}  # by area and power
        self.laden: dict[str, Army] = {}  # the enemy's troops at sea
        self.aboard: dict[str, Army] = {}  # the troops on the mover's fixed transports
        self.guns: set[str] = set()
        self.industries: list[str] = []
        for area in sorted(state.units):
            for stack in state.units[area]:
                self._enlist(area, stack)
        self.hostile = {zone for zone in self.foes if has_ships(self.defenders(zone))}
        self.graveyards = {  # the zones where its side has lately lost a fleet
            news.area
            for news in (*state.front_page, *state.news)
            if news.detail == CLEARED
            and news.power in self.enemies
            and news.area in self.board.zones
        }
        self.enemy_guns = frozenset(area for area in self.guns if self.is_enemy(area))
        self.our_canals = atlas.shut_canals(self.board, air.airfields(war, state))
        known, two_hit = state.technologies, war.options.two_hit_battleships
        own, theirs = _worths(doctrine)
        self._attacking = {
            power: arms_of(known[self.me], known[power], two_hit, own, theirs)
            for power in self.enemies
        }
        self.attacked_by = {
            power: arms_of(known[power], known[self.me], two_hit, theirs, own)
            for power in self.enemies
        }

    def _enlist(self, area: str, stack: Stack) -> None:
        if stack.kind == AA_GUN:
            self.guns.add(area)
        elif stack.kind == INDUSTRY:
            self.industries.append(area)
        elif stack.power in self.enemies:
            if stack.status != SUBMERGED:
                add_stack(self.foes.setdefault(area, {}), stack.power, stack)
            for unit in stack.cargo:
                add_stack(self.laden, area, unit)
        elif stack.power == self.me and (squad := self._squad(area, stack)):
            self.squads.append(squad)
        else:
            attacking = stack.power == self.me and self.state.phase in (COMBAT_MOVE, COMBAT)
            contested = self.is_enemy(area) or forces.is_hostile(self.state, area, self.me)
            if not (attacking and contested):
                add_stack(self.fixed, area, stack)
            elif stack.task in ("", ATTACK):
                add_stack(self.engaged, area, stack)
            for unit in stack.cargo:
                if unit.target:
                    add_stack(self.engaged, unit.target, unit)
                elif INDEX.get(unit.kind) == FTR:
                    add_stack(self.fixed, area, unit)
                elif stack.power == self.me:
                    add_stack(self.aboard, area, unit)

    def _squad(self, area: str, stack: Stack) -> Squad | None:
        kind, state = INDEX[stack.kind], self.state
        steps = move_of(stack.kind, state.technologies[self.me]) - stack.moved
        if kind in AIRCRAFT:
            if state.phase == COMBAT_MOVE:
                free = not stack.task
            else:
                free = not stack.moved or not self.is_airfield(area)
            return Squad(area, kind, stack.count, steps) if free else None
        if stack.moved or stack.status != READY:
            steps = 0
        if kind != TRN:
            guests = (FTR, forces.total(stack.cargo))
            return Squad(area, kind, stack.count, steps, stack.name, guests) if steps else None
        troops = [u for u in stack.cargo if u.power == self.me and u.kind != AA_GUN]
        if stack.unloaded or stack.status not in (READY, FOUGHT) or not (steps or troops):
            return None
        cargo = (INDEX[troops[0].kind], forces.total(troops)) if troops else (INF, 0)
        room = 0 if troops or not steps else transports.room(stack)
        riders = forces.total(u for u in stack.cargo if u.power != self.me and u.kind != AA_GUN)
        return Squad(area, TRN, 1, steps, stack.name, cargo, room, riders)

    def copy(self) -> Self:
        other = copy(self)
        other.owners, other.taken = dict(self.owners), set(self.taken)
        other.squads, other.fixed = list(self.squads), dict(self.fixed)
        other.aboard = dict(self.aboard)
        other.foes, other.hostile = dict(self.foes), set(self.hostile)
        return other

    def exposed(self) -> list[str]:
        """The areas where the mover's side has something to lose, once every unit is fixed."""
        return [
            area
            for area in self.board.areas
            if self.is_friendly(area) or (area in self.fixed and not self.is_enemy(area))
        ]

    def is_enemy(self, area: str) -> bool:
        return self.owners.get(area) in self.enemies

    def is_friendly(self, area: str) -> bool:
        return self.owners.get(area) in self.friends

    def is_airfield(self, area: str) -> bool:
        return self.owners.get(area) in self.friends and area not in self.taken

    def defenders(self, area: str) -> Army:
        total = NOBODY
        for army in self.foes.get(area, {}).values():
            total = army if total is NOBODY else plus(total, army)
        return total

    def arms_against(self, area: str) -> Arms:
        return self._attacking[next(iter(self.foes.get(area) or self.enemies))]

    def post(self, area: str, kind: int, count: int) -> None:
        self.fixed[area] = with_more(self.fixed.get(area, NOBODY), kind, count)

    def embark(self, zone: str, kind: int, count: int) -> None:
        self.aboard[zone] = with_more(self.aboard.get(zone, NOBODY), kind, count)

    def spend(self, index: int, count: int) -> None:
        """Take units out of a squad. It keeps its index even when none is left."""
        self.squads[index] = self.squads[index]._replace(size=self.squads[index].size - count)

    def win(self, area: str, survivors: Army) -> None:
        """Clear the enemy from an area. Troops among the survivors take it."""
        self.foes.pop(area, None)
        self.hostile.discard(area)
        if survivors[INF] or survivors[ARM]:
            self.capture(area)
        self.fixed[area] = plus(self.fixed.get(area, NOBODY), survivors)

    def capture(self, territory: str) -> None:
        self.owners[territory] = self.me
        self.taken.add(territory)
        if territory in self.neutrals:
            self.neutrals -= {territory}

    def freeze(self, stays: Callable[[Squad], bool]) -> None:
        """Keep some squads where they are."""
        for squad in filter(stays, self.squads):
            self.post(squad.area, squad.kind, squad.size)
            if squad.kind == ACC:
                self.post(squad.area, FTR, squad.cargo[1])
            elif squad.kind == TRN:
                self.embark(squad.area, *squad.cargo)
        self.squads = [squad for squad in self.squads if not stays(squad)]

    def standing(self) -> dict[str, Army]:
        """Every friendly unit where it is now."""
        armies = dict(self.fixed)
        for squad in self.squads:
            armies[squad.area] = with_more(armies.get(squad.area, NOBODY), squad.kind, squad.size)
        return armies

    def best_garrison(self, territory: str) -> Army:
        """All that could end this turn in a territory: there now, able to come, or bought."""
        guard = list(self.fixed.get(territory, NOBODY))
        for kind in (INF, ARM, FTR) if territory in self.state.industries else ():
            room = self.state.industries[territory]
            guard[kind] += min(room, self.state.bought.get(LOSS_ORDER[kind], 0))
        for squad in self.squads:
            if self.can_join(squad, territory):
                guard[squad.kind] += squad.size
        return tuple(guard)

    def can_join(self, squad: Squad, territory: str) -> bool:
        if squad.kind in TROOPS:
            near = self.board.areas[territory].land
            return squad.area in near or territory in self.marches(squad)
        if squad.kind != FTR or not self.is_airfield(territory):
            return False
        return territory in self.flights(squad.area, min(2, squad.steps), wary=False)

    def flights(self, origin: str, steps: int, *, wary: bool) -> atlas.Steps:
        guns = self.enemy_guns if wary else frozenset()
        return atlas.by_air(self.board, self.neutrals, guns, origin, steps)

    def marches(self, squad: Squad) -> list[str]:
        """Where troops can end a non-combat move."""
        areas = self.board.areas
        near = [area for area in areas[squad.area].land if self.is_friendly(area)]
        if squad.steps > 1:
            near += [far for area in near for far in areas[area].land if self.is_friendly(far)]
        return list(dict.fromkeys([squad.area, *near]))

    def courses(self, squad: Squad) -> list[atlas.Course]:
        return atlas.courses(self.board, self.our_canals, self.hostile, squad.area, squad.steps)


def add_stack(armies: dict[str, Army], key: str, stack: Stack) -> None:
    if stack.kind in INDEX:
        armies[key] = with_more(armies.get(key, NOBODY), INDEX[stack.kind], stack.count)
