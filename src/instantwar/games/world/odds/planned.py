"""The odds of a battle in a game, with the losses that the rules will suggest in it (E20)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from instantwar.games.world.odds import approach
from instantwar.games.world.odds.approach import ASHORE, Spread, tally
from instantwar.games.world.odds.forces import (
    Counts,
    Force,
    Group,
    Matchup,
    bombardment,
    group_of,
    spare_hits,
)
from instantwar.games.world.odds.summary import Odds, Toll, remembered_endings, remembered_odds
from instantwar.games.world.rules import casualties, forces
from instantwar.games.world.rules.combat import Attack, paratroop_bombers
from instantwar.games.world.state import LOSS_STAGES, Stack, State
from instantwar.games.world.units import AIRCRAFT, ARMOUR, BATTLESHIP, BOMBER, INFANTRY, KINDS
from instantwar.games.world.war import War


def attack_odds(war: War, state: State, attack: Attack) -> Odds:
    """For one of `combat.planned_attacks`, counting what may be lost on the way to it."""
    if war.board.areas[attack.area].is_sea:
        return remembered_odds(sea_battle(war, state, attack.area), at_sea=True)
    matchup, exact = land_battle(war, state, attack)
    odds = remembered_odds(matchup, at_sea=False)
    attacker = _with_bystanders(war, state, attack, odds.attacker)
    return replace(odds, attacker=attacker, exact=odds.exact and exact)


def battle_odds(war: War, state: State) -> Odds | None:
    """For the battle in progress, from here on. None while casualties are being picked."""
    if state.battle is None or state.battle.stage in LOSS_STAGES:
        return None
    area = state.battle.area
    if war.board.areas[area].is_sea:
        return remembered_odds(sea_battle(war, state, area), at_sea=True)
    ours, theirs = forces.attackers(state, area), forces.defenders(state, area)
    return remembered_odds(_line_up(war, state, ours, theirs, {tally(ours): 1.0}), at_sea=False)


def force_of(war: War, state: State, stacks: Sequence[Stack]) -> Force:
    """One side's units in the order of W41, each worth its cost and its cargo's."""
    groups: list[Group] = []
    if war.options.two_hit_battleships:
        groups.append(
            spare_hits(sum(s.count for s in stacks if s.kind == BATTLESHIP and not s.damaged))
        )
    for stack in casualties.in_order(state, stacks):
        technologies, attacking = state.technologies[stack.power], stack.power == state.power
        group = group_of(stack.kind, stack.count, technologies, attacking)
        group = group._replace(cost=group.cost + forces.value(stack.cargo))
        if groups and groups[-1]._replace(number=group.number) == group:
            group = group._replace(number=group.number + groups.pop().number)
        groups.append(group)
    return Force(tuple(group for group in groups if group.number), war.options.low_luck)


def sea_battle(war: War, state: State, zone: str) -> Matchup:
    ours = forces.attackers(state, zone)
    force = force_of(war, state, ours)
    arrivals = approach.less({tally(ours): 1.0}, *approach.shot_down(war, ours))
    starts = tuple(
        (
            tuple(
                left[ASHORE.index(group.kind)] if group.kind in AIRCRAFT else group.number
                for group in force.groups
            ),
            chance,
        )
        for left, chance in arrivals.items()
    )
    return Matchup(force, force_of(war, state, forces.defenders(state, zone)), arrivals=starts)


def blockades(state: State, attack: Attack) -> list[str]:
    """The zones that must be cleared before some of a landing can go ashore (W54)."""
    return [zone for zone in attack.zones if forces.is_hostile(state, zone, state.power)]


def land_battle(war: War, state: State, attack: Attack) -> tuple[Matchup, bool]:
    """The battle, and whether the odds of the sea battles before it are exact."""
    held_back, exact = [], True
    for zone in blockades(state, attack):
        fleets = sea_battle(war, state, zone)
        endings, solved = remembered_endings(fleets)
        held_back.append(approach.not_landed(state, zone, attack.area, fleets.attacker, endings))
        exact = exact and solved
    return land_battle_without(war, state, attack, held_back), exact


def land_battle_without(
    war: War, state: State, attack: Attack, held_back: Iterable[Spread]
) -> Matchup:
    """The battle, given the troops that each blockade keeps from landing."""
    arrivals = approach.less(
        {tally(attack.attackers): 1.0},
        *held_back,
        *approach.shot_down(war, attack.attackers),
        approach.paratroopers_lost(war, state, attack),
    )
    matchup = _line_up(war, state, attack.attackers, attack.defenders, arrivals)
    shells = bombardment(attack.bombarding, war.options.low_luck)
    return matchup._replace(flak=attack.gun, bombard=shells)


def _line_up(
    war: War, state: State, ours: Iterable[Stack], theirs: Sequence[Stack], arrivals: Spread
) -> Matchup:
    """The attacker's groups are one of each kind, and then one for each that may be kept."""
    technologies = state.technologies[state.power]

    def lined_up(counts: Counts) -> Counts:
        infantry, armour, *aircraft = counts
        kept = (int(infantry > 0 and not armour), int(armour > 0)) if state.keep_land else (0, 0)
        return (infantry - kept[0], armour - kept[1], *aircraft, *kept)

    whole = zip((*ASHORE, INFANTRY, ARMOUR), lined_up(tally(ours)), strict=True)
    groups = tuple(group_of(kind, number, technologies, True) for kind, number in whole)
    starts = tuple((lined_up(counts), chance) for counts, chance in arrivals.items())
    force = Force(groups, war.options.low_luck)
    return Matchup(force, force_of(war, state, theirs), arrivals=starts)


def _with_bystanders(war: War, state: State, attack: Attack, toll: Toll) -> Toll:
    """Count the paratroopers' bombers, and the troops that live on in an ally's transport."""
    survivors, cost = dict(toll.survivors), toll.cost
    spared: dict[str, float] = defaultdict(float)
    if carriers := forces.total(paratroop_bombers(state, attack.area)):
        losses = approach.paratroopers_lost(war, state, attack)
        cost += carriers * KINDS[BOMBER].cost
        spared[BOMBER] = carriers - sum(sum(lost) * chance for lost, chance in losses.items())
    for zone in blockades(state, attack):
        if riders := approach.riding_with_allies(state, zone, attack.area):
            held = remembered_odds(sea_battle(war, state, zone), at_sea=True).loss
            for unit in riders:
                spared[unit.kind] += unit.count * held
    for kind, number in spared.items():
        survivors[kind] = survivors.get(kind, 0.0) + number
        cost -= number * KINDS[kind].cost
    return Toll(survivors, max(0.0, cost))
