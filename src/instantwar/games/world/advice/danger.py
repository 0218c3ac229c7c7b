"""The chance of losing an area before one's next turn, as the enemy powers strike in order.

Each power throws in all that it can bring as the board stands, fights to the end, and keeps one
land unit until last. What one leaves of the garrison, or of a fleet that bars a landing, is what
the next one meets.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from instantwar.core.rules import SETUP
from instantwar.games.world.odds import approach, percent, planned
from instantwar.games.world.odds.forces import Cases, Counts, Endings, Force, Matchup
from instantwar.games.world.odds.reach import targets
from instantwar.games.world.odds.strike import Strike, strikes
from instantwar.games.world.odds.summary import Toll, remembered_endings, toll_of
from instantwar.games.world.powers import ENEMIES, FRIENDS
from instantwar.games.world.rules import forces, landing, placement, turn
from instantwar.games.world.rules.combat import Attack
from instantwar.games.world.state import COMBAT_MOVE, PURCHASE, Stack, State
from instantwar.games.world.units import BATTLESHIP, INSTALLATIONS, TROOPS
from instantwar.games.world.war import War

_SLIGHT = 1e-6
_UNLIKELY = 0.002  # a result at sea that is not worth following up


class Blow(NamedTuple):
    power: str
    origins: tuple[str, ...]
    force: tuple[Stack, ...]


class Danger(Struct, frozen=True):
    area: str
    capture: float  # that a territory is taken, or that a fleet is wiped out
    blows: tuple[Blow, ...]  # in the order of play
    garrison: Toll
    reserves: tuple[Stack, ...]  # the units in hand that were counted as placed there
    exact: bool

    @property
    def chance(self) -> str:
        """The solver drops the slightest chances, so only a battle without dice is certain."""
        fought = self.blows and (self.garrison.cost or self.garrison.left)
        shown = min(max(self.capture, _SLIGHT), 1 - _SLIGHT) if fought else self.capture
        return "~" * (not self.exact and 0.005 <= shown <= 0.995) + percent(shown)


class Dangers:
    """To one power's side, until that power's next turn."""

    def __init__(self, war: War, state: State, power: str) -> None:
        self._war, self._state, self._power = war, state, power
        self._turns = _turns_to_come(war, state, power)

    @cached_property
    def areas(self) -> list[str]:
        """All that some enemy can attack."""
        return sorted({a for found in self._turns for a in targets(self._war, found)})

    def reserves(self, area: str) -> list[Stack]:
        """The side's units in hand that could be placed in an area, the best defenders first."""
        if self._state.power not in FRIENDS[self._power]:
            return []
        return placement.could_place(self._war, self._state, area)

    def at(
        self, area: str, joined: Iterable[Stack] = (), reserves: Sequence[Stack] | None = None
    ) -> Danger:
        """With more units `joined` to it, and with these `reserves` in place of all that fit."""
        reserves = self.reserves(area) if reserves is None else reserves
        more = [(area, stack) for stack in (*joined, *reserves)]
        turns = [_with(found, more) for found in self._turns]
        return replace(_Siege(self._war, area).weigh(turns), reserves=tuple(reserves))


def counter_attack(war: War, state: State, attack: Attack, after: State) -> Danger | None:
    """If a planned attack on land takes its territory: the danger to the troops that are left.

    `after` is the rest of the board, as the turn's battles are expected to leave it.
    """
    if war.board.areas[attack.area].is_sea:
        return None
    matchup, exact = planned.land_battle(war, state, attack)
    endings, solved = remembered_endings(matchup._replace(rough=True))
    survivors: dict[int, float] = defaultdict(float)
    for (ours, theirs), chance in endings.items():
        if not any(theirs) and (number := matchup.attacker.land_units(ours)):
            survivors[number] += chance
    if not survivors:
        return None
    troops = [Stack(s.power, s.kind, s.count) for s in attack.attackers if s.kind in TROOPS]
    captured = (s for s in state.units.get(attack.area, ()) if s.kind in INSTALLATIONS)
    held = forces.merged((*troops, *(replace(stack, power=state.power) for stack in captured)))
    won = replace(
        after,
        owners={**after.owners, attack.area: state.power},
        units={**after.units, attack.area: held},
    )
    danger = _Siege(war, attack.area).weigh(_turns_to_come(war, won, state.power), survivors)
    return replace(danger, exact=danger.exact and exact and solved)


def _turns_to_come(war: War, state: State, power: str) -> list[State]:
    """The board as each enemy would find it, of those that move before `power` does again."""
    if state.phase == SETUP:
        state = replace(state, power=state.opener, phase=PURCHASE)
    order = war.powers
    now = order.index(state.power)
    coming = order[now + 1 :] + order[: now + 1]
    coming = coming[: coming.index(power)]
    if state.phase in (PURCHASE, COMBAT_MOVE) and not turn.is_restricted(war, state):
        coming = (state.power, *coming)
    # Aircraft cannot stay where they fought, so they guard nothing there.
    grounded = _without(state, landing.astray(war, state) if state.power in FRIENDS[power] else ())
    enemies = (other for other in coming if other in ENEMIES[power])
    return [replace(turn.as_found_by(war, grounded, enemy), keep_land=True) for enemy in enemies]


def _with(state: State, located: Iterable[landing.Located]) -> State:
    units = dict(state.units)
    for area, stack in located:
        units[area] = forces.merged((*units.get(area, ()), stack))
    return replace(state, units=units)


def _without(state: State, located: Iterable[landing.Located]) -> State:
    units = dict(state.units)
    for area, stack in located:
        units[area] = tuple(forces.without(units[area], [stack]))
    return replace(state, units={area: stacks for area, stacks in units.items() if stacks})


class _Course(NamedTuple):
    """One way that the attacks so far may have gone, with the area still held."""

    chance: float
    garrison: Cases = ()  # empty while it is whole
    fleets: Mapping[str, Cases] = {}  # the zones fought for: what is left there, or () if cleared


class _Result(NamedTuple):
    fallen: float
    courses: list[_Course]
    exact: bool


class _Siege:
    def __init__(self, war: War, area: str) -> None:
        self._war, self._area = war, area

    def weigh(self, turns: Sequence[State], left: Mapping[int, float] | None = None) -> Danger:
        """`left` is the chance that so many of the garrison are there at all."""
        war, area = self._war, self._area
        defenders = forces.defenders(turns[0], area) if turns else []
        garrison = planned.force_of(war, turns[0], defenders) if turns else Force(())
        size = forces.total(defenders)
        cases = {garrison.after(garrison.whole, size - n): p for n, p in (left or {}).items()}
        courses, fallen, exact, blows = [_Course(1.0, _cases(cases))], 0.0, True, []
        for found in turns:
            onward: list[_Course] = []
            blow = None
            for course in sorted(courses, key=lambda course: -course.chance):
                ways = strikes(war, self._cleared(found, course), area)
                tried = [(self._strike(way, course), way) for way in ways if _is_threat(way)]
                if not tried:
                    onward.append(course)
                    continue
                result, way = max(tried, key=lambda pair: pair[0].fallen)
                blow = blow or Blow(found.power, way.origins, way.attack.attackers)
                fallen, exact = fallen + result.fallen, exact and result.exact
                onward += result.courses
            courses = onward
            blows += [blow] if blow else []
        remnants = [
            (counts, course.chance * share)
            for course in courses
            for counts, share in course.garrison or ((garrison.whole, 1.0),)
        ]
        return Danger(area, min(1.0, fallen), tuple(blows), toll_of(garrison, remnants), (), exact)

    def _cleared(self, state: State, course: _Course) -> State:
        sunk = (zone for zone, fleet in course.fleets.items() if not fleet)
        return _without(state, ((z, ship) for z in sunk for ship in forces.defenders(state, z)))

    def _strike(self, way: Strike, course: _Course) -> _Result:
        war, state, attack = self._war, way.state, way.attack
        if war.board.areas[self._area].is_sea:
            return _fight(planned.sea_battle(war, state, self._area), course, at_sea=True)
        zones = planned.blockades(state, attack)
        outcomes = [list(self._at_sea(state, zone, course)) for zone in zones]
        cases = [(prod(o.chance for o in case), case) for case in product(*outcomes)]
        cases = [(chance, case) for chance, case in cases if chance > _UNLIKELY]
        whole = sum(chance for chance, _ in cases)
        results = []
        for chance, case in cases:
            fleets = {**course.fleets, **{z: o.fleet for z, o in zip(zones, case, strict=True)}}
            battle = planned.land_battle_without(war, state, attack, (o.held_back for o in case))
            branch = _Course(course.chance * chance / whole, course.garrison, fleets)
            results.append(_fight(battle, branch, at_sea=False))
        return _Result(
            sum(result.fallen for result in results),
            [course for result in results for course in result.courses],
            all(result.exact for result in results) and all(o[0].exact for o in outcomes),
        )

    def _at_sea(self, state: State, zone: str, course: _Course) -> Iterator["_Passage"]:
        """A blockade is broken, or it holds."""
        battle = planned.sea_battle(self._war, state, zone)
        endings, exact = remembered_endings(
            battle._replace(garrisons=course.fleets.get(zone, ()), rough=True)
        )
        for holds in (False, True):
            some = {ending: p for ending, p in endings.items() if any(ending[1]) == holds}
            if chance := sum(some.values()):
                some = {ending: p / chance for ending, p in some.items()}
                held_back = approach.not_landed(state, zone, self._area, battle.attacker, some)
                fleet = _remnants(battle.defender, some) if holds else ()
                yield _Passage(chance, held_back, fleet, exact)


class _Passage(NamedTuple):
    chance: float
    held_back: approach.Spread
    fleet: Cases
    exact: bool


def _is_threat(way: Strike) -> bool:
    attack = way.attack
    return bool(attack.defenders) or any(stack.kind in TROOPS for stack in attack.attackers)


def _fight(battle: Matchup, course: _Course, at_sea: bool) -> _Result:
    endings, exact = remembered_endings(battle._replace(garrisons=course.garrison, rough=True))
    held = {
        (ours, theirs): chance
        for (ours, theirs), chance in endings.items()
        if any(theirs) or not (at_sea or battle.attacker.land_units(ours))
    }
    share = sum(held.values())
    onward = _Course(course.chance * share, _remnants(battle.defender, held), course.fleets)
    fallen = sum(chance for ending, chance in endings.items() if ending not in held)
    return _Result(course.chance * fallen, [onward] * (share > 0), exact)


def _remnants(defender: Force, endings: Endings) -> Cases:
    left: dict[Counts, float] = defaultdict(float)
    for (_, theirs), chance in endings.items():
        left[_repaired(defender, theirs)] += chance
    return _cases(left)


def _repaired(force: Force, counts: Counts) -> Counts:
    """A battleship's damage is gone when its battle ends (W89)."""
    groups = list(zip(force.groups, counts, strict=True))
    battleships = sum(number for group, number in groups if group.kind == BATTLESHIP)
    return tuple(number if group.kind else battleships for group, number in groups)


def _cases(chances: Mapping[Counts, float]) -> Cases:
    whole = sum(chances.values())
    return tuple((counts, chance / whole) for counts, chance in chances.items() if chance)
