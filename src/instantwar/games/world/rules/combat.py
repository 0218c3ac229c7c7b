"""Phase 3, from the end of phase 2 to the last battle, in the order of W37."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action
from instantwar.core.words import listing
from instantwar.games.world.rules import (
    assault,
    battle,
    capture,
    flak,
    fleets,
    forces,
    homing,
    land,
    raids,
)
from instantwar.games.world.rules.play import Play, as_area, words_of
from instantwar.games.world.state import CARRY, COMBAT, DONE, READY, Stack, State
from instantwar.games.world.units import AA_GUN, AIRCRAFT, BOMBER, TROOPS
from instantwar.games.world.war import War


class Attack(Struct, frozen=True):
    area: str
    attackers: tuple[Stack, ...]  # all that would fight, `landing` and paratroopers among them
    defenders: tuple[Stack, ...]
    landing: tuple[Stack, ...]  # troops that are still aboard
    zones: tuple[str, ...]  # where those wait
    bombarding: int
    gun: bool
    raiders: int


def planned_attacks(war: War, state: State) -> list[Attack]:
    """The battles and raids still to come, as phase 2 or 3 stands. Those at sea are first."""
    return [_attack_on(war, state, area) for area in _to_come(war, state)]


def planned_attack(war: War, state: State, area: str) -> Attack | None:
    return _attack_on(war, state, area) if area in _to_come(war, state) else None


def _to_come(war: War, state: State) -> Sequence[str]:
    return state.battles if state.phase == COMBAT else _targets(war, state)


def _attack_on(war: War, state: State, area: str) -> Attack:
    convoys = assault.convoys(war, state, area)
    landing = forces.merged(unit for _, ship in convoys for unit in assault.troops(ship, area))
    zones = tuple(dict.fromkeys(zone for zone, _ in convoys))
    dropped = [unit for stack in paratroop_bombers(state, area) for unit in stack.cargo]
    return Attack(
        area,
        forces.merged([*forces.attackers(state, area), *landing, *dropped]),
        tuple(forces.defenders(state, area)),
        landing,
        zones,
        sum(forces.total(assault.support(war, state, zone, area)) for zone in zones),
        forces.is_enemy(state, area, state.power) and forces.holds(state, area, AA_GUN),
        forces.total(raids.raiders(state, area)),
    )


def paratroop_bombers(state: State, area: str) -> list[Stack]:
    return [stack for stack in forces.own(state, area, BOMBER) if stack.task == CARRY]


def _targets(war: War, state: State) -> list[str]:
    power = state.power
    at_sea: set[str] = set()
    on_land: set[str] = set()
    for area, stacks in state.units.items():
        if war.board.areas[area].is_sea:
            on_land.update(shore for stack in stacks for shore in stack.unloaded)
            if forces.attacks_at_sea(state, area):
                at_sea.add(area)
        elif not forces.is_friendly(state, area, power) and any(s.power == power for s in stacks):
            on_land.add(area)
    return sorted(at_sea) + sorted(on_land)


def commit(play: Play) -> None:
    """End phase 2 (W15): guns fire on overflights, and what nobody defends begins to fall."""
    fleets.recall(play)
    targets = _targets(play.war, play.state)
    play.set(phase=COMBAT, rocket=True)
    for area in targets:
        flak.overflight(play, area)
    state = play.state
    entered = [area for area in targets if _is_walked_into(state, area)]
    falling = tuple(dict.fromkeys((*state.blitzed, *entered)))
    play.set(falling=falling, battles=tuple(targets))


def _is_walked_into(state: State, area: str) -> bool:
    kinds = {stack.kind for stack in state.units.get(area, ()) if stack.power == state.power}
    return bool(kinds.intersection(TROOPS)) and not (
        kinds.intersection(AIRCRAFT) or forces.defenders(state, area)
    )


def ready_battles(war: War, state: State) -> list[str]:
    """The battles that wait for no sea battle (W54)."""
    return [area for area in state.battles if not _waits_for(war, state, area)]


def _waits_for(war: War, state: State, area: str) -> list[str]:
    return [zone for zone, _ in assault.convoys(war, state, area) if zone in state.battles]


def _needs_dice(war: War, state: State, area: str) -> bool:
    if battle.flak_targets(state, area):
        return True
    return bool(forces.defenders(state, area)) and bool(
        forces.attackers(state, area)
        or paratroop_bombers(state, area)
        or any(assault.can_land_from(state, zone) for zone, _ in assault.convoys(war, state, area))
    )


def proceed(play: Play) -> bool:
    """Run on until somebody must decide, or the phase is over. True in the second case."""
    war = play.war
    while True:
        state = play.state
        if state.battle:
            if not battle.proceed(play):
                return False
        elif state.falling:
            if capture.may_scorch(war, state):
                return False
            capture.take(play)
        elif state.rocket:
            if raids.rocket_shots(war, state):
                return False
            raids.fly_raids(play)
        elif state.battles:
            ready = ready_battles(war, state)
            quiet = next((area for area in ready if not _needs_dice(war, state, area)), None)
            if not quiet and not state.storm:
                return False
            battle.begin(play, quiet or ready[0], state.storm)
        else:
            return homing.settle(play)


def offers(war: War, state: State) -> Iterator[Action]:
    areas = [state.battle.area] if state.battle else ready_battles(war, state)
    yield from (("fight", area) for area in areas)
    yield from (("storm", area) for area in (*areas, "all"))


def fight(play: Play, action: Action) -> None:
    """`fight` for one round, or `storm` to the end."""
    war, state, storm = play.war, play.state, action[0] == "storm"
    (area,) = words_of(action, f"{action[0]} AREA")
    if storm and area == "all":
        play.set(storm=True)
        area = state.battle.area if state.battle else ready_battles(war, state)[0]
    name = war.name(as_area(war, area))
    if state.battle:
        if area != state.battle.area:
            raise Refusal(f"The battle for {war.name(state.battle.area)} must end first (W37).")
        battle.go_on(play, storm)
    elif area not in state.battles:
        left = listing(map(war.name, state.battles))
        raise Refusal(f"There is no battle to fight in {name}. Still to be fought: {left}.")
    elif zones := _waits_for(war, state, area):
        raise Refusal(f"The sea battle in {war.name(zones[0])} comes before this landing (W54).")
    else:
        battle.begin(play, area, storm)


def keep_land(play: Play, action: Action) -> None:
    words_of(action, "keep")
    if play.state.keep_land:
        raise Refusal("One land unit is being kept until last already.")
    play.set(keep_land=True)
    play.say(f"{play.mover} will keep one land unit until last in this turn's battles.")


def close(play: Play) -> None:
    """Return unused fees (W19), and leave phase 4 to aircraft and to what has not moved (W13)."""
    for neutral in play.state.fees:
        if neutral not in play.state.owners:
            play.pay(play.state.power, -land.NEUTRAL_FEE)
            play.say(f"No unit reached {play.war.name(neutral)}, so the fee is returned.", neutral)
    for area, stacks in play.state.units.items():
        if any(s.moved or s.task or s.target or s.unloaded or s.status for s in stacks):
            play.put(area, map(_after_combat, stacks))
    play.set(fees=(), blitzed=(), storm=False)


def _after_combat(stack: Stack) -> Stack:
    if stack.kind in AIRCRAFT:
        return replace(stack, status=READY, task="")
    done = stack.unloaded or (stack.moved and stack.status == READY)
    return replace(stack, status=DONE, moved=0, route=()) if done else replace(stack, target="")
