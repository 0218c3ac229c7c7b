"""One battle, round by round, on land (W38) or at sea (W39), and how it ends (W42, W43)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from instantwar.core.rules import EventKind
from instantwar.core.words import plural
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import (
    assault,
    casualties,
    flak,
    flights,
    forces,
    retreat,
    volleys,
)
from instantwar.games.world.rules.casualties import current
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import (
    ATTACKER_LOSSES,
    ATTACKER_SUBS,
    BOTH_DESTROYED,
    CAPTURED,
    CLEARED,
    DEFENDER_LOSSES,
    DEFENDER_SUBS,
    FIGHT_ON,
    FOUGHT,
    LOSS_STAGES,
    RAID,
    READY,
    REPULSED,
    RETREAT,
    RETREATED,
    SURPRISE,
    Battle,
    Stack,
    State,
)
from instantwar.games.world.units import (
    AA_GUN,
    AIRCRAFT,
    SHIPS,
    SUBMARINE,
    TROOPS,
)

_RESULTS = {
    CAPTURED: "wins the battle for",
    CLEARED: "wins the battle for",
    REPULSED: "is beaten at",
    RETREATED: "gives up the attack on",
    BOTH_DESTROYED: "and the defenders wipe each other out at",
}


def flak_targets(state: State, territory: str) -> list[Stack]:
    """The aircraft that a territory's gun will fire on as its battle opens."""
    if not (
        forces.is_enemy(state, territory, state.power) and forces.holds(state, territory, AA_GUN)
    ):
        return []
    aircraft = (stack for kind in AIRCRAFT for stack in forces.own(state, territory, kind))
    return [stack for stack in aircraft if stack.task != RAID and stack.status == READY]


def begin(play: Play, area: str, storm: bool) -> None:
    state = play.state
    play.set(battles=tuple(other for other in state.battles if other != area))
    zones = assault.go_ashore(play, area)
    ships = forces.defenders(state, area)
    fleets = {power: forces.value(s for s in ships if s.power == power) for power in POWERS}
    defender = state.owners.get(area) or (max(fleets, key=fleets.__getitem__) if ships else "")
    play.set(battle=Battle(area, defender, amphibious=bool(zones), storm=storm))
    if targets := flak_targets(play.state, area):
        shots, victims = flak.fire(play, area, area, targets, "flak")
        _update(play, volleys=tuple(shots))
        casualties.record(play, victims)
    flights.drop_paratroopers(play, area, READY)
    attackers, defenders = forces.attackers(play.state, area), forces.defenders(play.state, area)
    if attackers and defenders:
        play.set(fought=(*state.fought, area))
        play.say(
            f"{play.mover} attacks {play.war.name(area)} with {forces.in_words(attackers)},"
            f" against {forces.in_words(defenders)}.",
            area,
            kind=EventKind.FIGHT,
        )
        next_round(play, zones)
    else:
        if attackers and all(stack.kind in AIRCRAFT for stack in attackers):
            where = play.war.name(area)
            play.say(f"{play.mover} finds nothing for its aircraft to fight in {where}.", area)
        _end(play)


def next_round(play: Play, landing_zones: Sequence[str] = ()) -> None:
    battle = current(play.state)
    _update(play, round=battle.round + 1, volleys=() if battle.round else battle.volleys)
    if play.war.board.areas[battle.area].is_sea:
        hits = volleys.fire(play, retreat.submarines(play.state, ATTACKER_SUBS), "attack")
        _update(play, stage=SURPRISE, submarine_hits=hits[SUBMARINE])
        return
    battleships = []
    for zone in landing_zones:
        battleships += (ships := assault.gunners(play.state, zone, battle.area))
        play.mark(zone, ships, status=FOUGHT, target="")
    _attack(play, volleys.fire(play, battleships, "bombard")[""])


def _attack(play: Play, hits: int = 0) -> None:
    area = current(play.state).area
    if forces.defenders(play.state, area):
        force = [stack for stack in forces.attackers(play.state, area) if stack.kind != SUBMARINE]
        hits += volleys.fire(play, force, "attack")[""]
    _update(play, stage=DEFENDER_LOSSES, hits=hits)


def _defend(play: Play) -> None:
    hits = volleys.fire(play, forces.defenders(play.state, current(play.state).area), "defence")
    _update(play, stage=ATTACKER_LOSSES, hits=hits[""], submarine_hits=hits[SUBMARINE])


def proceed(play: Play) -> bool:
    """Fight on until somebody must decide, or the battle is over. True in the second case."""
    while battle := play.state.battle:
        if battle.stage in LOSS_STAGES:
            if not casualties.settle(play):
                return False
            _after_losses(play, battle.stage)
        elif not _both_remain(play.state, battle.area):
            _end(play)
        elif battle.stage == RETREAT:
            if not (battle.intent or battle.storm):
                return False
            _update(play, intent="")
            if battle.intent in ("", FIGHT_ON):
                next_round(play)
            else:
                retreat.fall_back(play, battle.intent)
        elif (battle.storm and battle.stage == ATTACKER_SUBS) or not retreat.can_break_off(
            play.war, play.state, battle.stage
        ):
            _update(play, stage=DEFENDER_SUBS if battle.stage == ATTACKER_SUBS else RETREAT)
        else:
            return False
    return True


def _both_remain(state: State, area: str) -> bool:
    return bool(forces.attackers(state, area) and forces.defenders(state, area))


def _after_losses(play: Play, stage: str) -> None:
    if stage == DEFENDER_LOSSES:
        _defend(play)
        return
    casualties.remove(play)
    area = current(play.state).area
    if stage == SURPRISE:
        _attack(play)
    elif _both_remain(play.state, area):
        _update(play, stage=ATTACKER_SUBS if play.war.board.areas[area].is_sea else RETREAT)
    else:
        _end(play)


def go_on(play: Play, storm: bool = False) -> None:
    """Take the suggestion at this stage: the usual losses, or to stay and fight."""
    stage = current(play.state).stage
    if storm:
        _update(play, storm=True)
    if stage in LOSS_STAGES:
        casualties.take_suggested(play)
    elif stage == DEFENDER_SUBS:
        _update(play, stage=RETREAT)
    else:
        retreat.resolve(play, FIGHT_ON)


def _result(state: State) -> str:
    battle = current(state)
    attackers = forces.attackers(state, battle.area)
    if not forces.defenders(state, battle.area):
        if attackers:
            return CAPTURED if any(stack.kind in TROOPS for stack in attackers) else CLEARED
        return BOTH_DESTROYED if battle.round else REPULSED
    return RETREATED if battle.round and battle.stage not in LOSS_STAGES else REPULSED


def _end(play: Play) -> None:
    state, battle = play.state, current(play.state)
    area, result = battle.area, _result(state)
    play.mark(area, forces.attackers(state, area), status=FOUGHT)
    stacks = play.state.units.get(area, ())
    play.mark(area, [stack for stack in stacks if stack.damaged], damaged=False)
    if result in (REPULSED, RETREATED):  # if both sides are sunk, an ally's transport can land
        ships = [stack for stack in play.state.units.get(area, ()) if stack.kind in SHIPS]
        play.swap(area, ships, map(retreat.stood_down, ships))
    if result == CAPTURED and not forces.is_friendly(state, area, state.power):
        play.set(falling=(*state.falling, area))
    play.set(battle=None)
    if battle.round or battle.volleys:
        play.set(last_battle=replace(battle, result=result))
    if battle.round:
        _report(play, battle, result)


def _report(play: Play, battle: Battle, result: str) -> None:
    area, deed = battle.area, _RESULTS[result]
    text = f"{play.mover} {deed} {play.war.name(area)} after {plural(battle.round, 'round')}."
    if result == CLEARED and area in play.state.owners:
        text += " Aircraft alone cannot take it."
    play.say(text, area)
    play.report("battle", area, battle.defender, forces.value(battle.lost), result)


def _update(play: Play, **changes: Any) -> None:
    play.set(battle=replace(current(play.state), **changes))
