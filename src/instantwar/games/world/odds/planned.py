"""The odds of a battle in a game, with the losses that the rules will suggest in it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from instantwar.games.world.odds.forces import (
    FLAK,
    Counts,
    Force,
    Group,
    Matchup,
    binomial,
    group_of,
    spare_hits,
)
from instantwar.games.world.odds.summary import Odds, endings_of, odds_of
from instantwar.games.world.rules import assault, forces
from instantwar.games.world.rules.combat import Attack
from instantwar.games.world.state import LOSS_STAGES, Stack, State
from instantwar.games.world.units import (
    AIRCRAFT,
    ARMOUR,
    BATTLESHIP,
    BOMBER,
    INFANTRY,
    KINDS,
    LOSS_ORDER,
    TRANSPORT,
    TROOPS,
    defence_of,
)
from instantwar.games.world.war import War

_ASHORE = (*TROOPS, *AIRCRAFT)
# The chance of each number of those kinds.
_Spread = dict[Counts, float]

_remembered = lru_cache(maxsize=256)(odds_of)


def attack_odds(war: War, state: State, attack: Attack) -> Odds:
    """For one of `combat.planned_attacks`, counting what may be lost on the way to it."""
    if war.board.areas[attack.area].is_sea:
        return _remembered(_sea_battle(war, state, attack.area), at_sea=True)
    arrivals: _Spread = {_tally(attack.attackers): 1.0}
    exact = True
    for zone in attack.zones:
        if forces.is_hostile(state, zone, state.power):
            sunk, solved = _sunk(war, state, zone, attack.area)
            arrivals, exact = _less(arrivals, sunk), exact and solved
    for shot in _shot_down(state, attack):
        arrivals = _less(arrivals, shot)
    matchup = _land_battle(war, state, attack.attackers, attack.defenders, arrivals)
    bombard = ((KINDS[BATTLESHIP].attack, attack.bombarding),) if attack.bombarding else ()
    odds = _remembered(matchup._replace(flak=attack.gun, bombard=bombard), at_sea=False)
    return odds if exact else replace(odds, exact=False)


def battle_odds(war: War, state: State) -> Odds | None:
    """For the battle in progress, from here on. None while casualties are being picked."""
    if state.battle is None or state.battle.stage in LOSS_STAGES:
        return None
    area = state.battle.area
    if war.board.areas[area].is_sea:
        return _remembered(_sea_battle(war, state, area), at_sea=True)
    ours, theirs = forces.attackers(state, area), forces.defenders(state, area)
    return _remembered(_land_battle(war, state, ours, theirs, {_tally(ours): 1.0}), at_sea=False)


def _ranked(state: State, stacks: Iterable[Stack]) -> list[Stack]:
    """W41. Among equals, empty ships and the weaker defenders go first."""
    return sorted(
        stacks,
        key=lambda stack: (
            LOSS_ORDER.index(stack.kind),
            forces.value(stack.cargo),
            bool(stack.moved),
            defence_of(stack.kind, state.technologies[stack.power]),
        ),
    )


def _force(war: War, state: State, stacks: Sequence[Stack]) -> Force:
    groups: list[Group] = []
    if war.options.two_hit_battleships:
        groups.append(
            spare_hits(sum(s.count for s in stacks if s.kind == BATTLESHIP and not s.damaged))
        )
    for stack in _ranked(state, stacks):
        technologies, attacking = state.technologies[stack.power], stack.power == state.power
        group = group_of(stack.kind, stack.count, technologies, attacking)
        group = group._replace(cost=group.cost + forces.value(stack.cargo))
        if groups and groups[-1]._replace(number=group.number) == group:
            group = group._replace(number=group.number + groups.pop().number)
        groups.append(group)
    return Force(tuple(group for group in groups if group.number))


def _sea_battle(war: War, state: State, zone: str) -> Matchup:
    ours = forces.attackers(state, zone)
    force = _force(war, state, ours)
    arrivals = {_tally(ours): 1.0}
    for stack in ours:
        if stack.flak:
            arrivals = _less(arrivals, _hit(stack.kind, stack.count, len(stack.flak)))
    starts = tuple(
        (
            tuple(
                left[_ASHORE.index(group.kind)] if group.kind in AIRCRAFT else group.number
                for group in force.groups
            ),
            chance,
        )
        for left, chance in arrivals.items()
    )
    return Matchup(force, _force(war, state, forces.defenders(state, zone)), arrivals=starts)


def _land_battle(
    war: War, state: State, ours: Iterable[Stack], theirs: Sequence[Stack], arrivals: _Spread
) -> Matchup:
    """The attacker's groups are one of each kind, and then one for each that may be kept."""
    technologies = state.technologies[state.power]

    def lined_up(counts: Counts) -> Counts:
        infantry, armour, *aircraft = counts
        kept = (int(infantry > 0 and not armour), int(armour > 0)) if state.keep_land else (0, 0)
        return (infantry - kept[0], armour - kept[1], *aircraft, *kept)

    whole = zip((*_ASHORE, INFANTRY, ARMOUR), lined_up(_tally(ours)), strict=True)
    force = Force(tuple(group_of(kind, number, technologies, True) for kind, number in whole))
    starts = tuple((lined_up(counts), chance) for counts, chance in arrivals.items())
    return Matchup(force, _force(war, state, theirs), arrivals=starts)


def _tally(stacks: Iterable[Stack]) -> Counts:
    counts = dict.fromkeys(KINDS, 0)
    for stack in stacks:
        counts[stack.kind] += stack.count
    return tuple(counts[kind] for kind in _ASHORE)


def _less(arrivals: _Spread, losses: _Spread) -> _Spread:
    left: _Spread = defaultdict(float)
    for counts, chance in arrivals.items():
        for lost, likelihood in losses.items():
            if chance * likelihood > 1e-14:
                left[tuple(map(int.__sub__, counts, lost))] += chance * likelihood
    return left


def _hit(kind: str, number: int, guns: int) -> _Spread:
    chances = binomial(number, 1 - (1 - FLAK) ** guns)
    return {_tally([Stack("", kind, lost)]): chance for lost, chance in enumerate(chances)}


def _shot_down(state: State, attack: Attack) -> list[_Spread]:
    """Aircraft that pass over guns (W46), and paratroopers who share a bomber's fate (W90)."""
    shots = [_hit(s.kind, s.count, len(s.flak)) for s in attack.attackers if s.flak]
    for bomber in forces.own(state, attack.area, BOMBER):
        if bomber.cargo:
            shots.append(_hit(INFANTRY, bomber.count, len(bomber.flak) + attack.gun))
    return shots


def _sunk(war: War, state: State, zone: str, shore: str) -> tuple[_Spread, bool]:
    """The troops that a sea battle keeps from landing (W54), and whether that is exact."""
    matchup = _sea_battle(war, state, zone)
    ships = [s for s in _ranked(state, forces.attackers(state, zone)) if s.kind == TRANSPORT]
    loads = [assault.troops(ship, shore) for ship in ships]
    endings, exact = _endings(matchup)
    lost: dict[int, float] = defaultdict(float)
    for (ours, theirs), chance in endings.items():
        groups = zip(matchup.attacker.groups, ours, strict=True)
        afloat = 0 if any(theirs) else sum(n for group, n in groups if group.kind == TRANSPORT)
        lost[len(ships) - afloat] += chance
    sunk: _Spread = defaultdict(float)
    for number, chance in lost.items():
        sunk[_tally(unit for load in loads[:number] for unit in load)] += chance
    return sunk, exact


_endings = lru_cache(maxsize=16)(endings_of)
