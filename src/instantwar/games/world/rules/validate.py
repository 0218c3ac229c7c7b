"""Refusing a saved position that no game could have reached."""

from collections import Counter
from collections.abc import Iterable

from instantwar.core.dice import D6
from instantwar.core.errors import require
from instantwar.core.rules import SETUP
from instantwar.games.world import state as marks
from instantwar.games.world.powers import ENEMIES, FRIENDS, POWERS, SIDE, SIDE_NAMES
from instantwar.games.world.rules import (
    capture,
    casualties,
    forces,
    homing,
    raids,
    requests,
    retreat,
    turn,
)
from instantwar.games.world.state import Battle, Headline, Stack, State
from instantwar.games.world.units import (
    AA_GUN,
    AIRCRAFT,
    BATTLESHIP,
    BOMBER,
    CARRIER,
    DECK,
    FIGHTER,
    HOLD,
    INDUSTRY,
    INFANTRY,
    INSTALLATIONS,
    KINDS,
    MAX_UNITS,
    SHIPS,
    TECHNOLOGIES,
    TRANSPORT,
    TROOPS,
    move_of,
)
from instantwar.games.world.war import War

_HUGE = 10**9
_STATUSES = (marks.READY, marks.HIT, marks.FOUGHT, marks.SUBMERGED, marks.DONE)
_CARGO = {TRANSPORT: (*TROOPS, AA_GUN), CARRIER: (FIGHTER,), BOMBER: (INFANTRY,)}
_HEADLINES = ("capital", "capture", "liberation", "battle", "raid", "rocket", "breakthrough")


def check(war: War, state: State) -> None:
    _check_powers(state)
    _check_places(war, state)
    _check_records(war, state)
    for area, stacks in state.units.items():
        for stack in stacks:
            _check_stack(war, state, area, stack)
    _check_forces(war, state)
    _check_turn(state)
    _check_bids(war, state)
    if state.phase == marks.COMBAT and not state.outcome:
        _check_combat(war, state)


def _within(numbers: Iterable[int], low: int = 0, high: int = _HUGE) -> bool:
    return all(low <= number <= high for number in numbers)


def _check_powers(state: State) -> None:
    require(state.power in POWERS and state.phase in marks.PHASES, "an unknown power or phase")
    require(_within([state.round], 1) and _within([state.surrender_round]), "no such round")
    for table in (state.treasury, state.losses, state.technologies):
        require(set(table) == set(POWERS), "a power is missing or unknown")
    require(_within(state.treasury.values()), "a treasury is out of range")
    require(set(state.turn_losses) <= set(POWERS), "a power is unknown")
    require(_within([*state.losses.values(), *state.turn_losses.values()]), "losses out of range")
    for known in state.technologies.values():
        require(len(known) == len(set(known) & set(TECHNOLOGIES)), "an unknown technology")
    require(state.surrender in ("", marks.PROPOSED, marks.OFFERED), "an unknown surrender")
    if state.outcome:
        require(state.outcome.winner in SIDE_NAMES, "an unknown winner")
        require(state.outcome.reason.isprintable(), "an outcome that cannot be printed")


def _check_places(war: War, state: State) -> None:
    board = war.board
    areas, territories = set(board.areas), set(board.territories)
    require(set(state.owners) <= territories, "an owner of what is no territory")
    require(territories - set(state.owners) <= set(board.neutrals), "a territory has no owner")
    require(set(state.owners.values()) <= set(POWERS), "an unknown owner")
    lists = (state.home_industries, state.fees, state.blitzed, state.falling, state.taken)
    for named in (*lists, state.industries, state.changed_hands or ()):
        require(len(named) == len(territories.intersection(named)), "an unknown territory")
    for places in (state.battles, state.fought, state.placed, state.units):
        require(len(places) == len(areas.intersection(places)), "an unknown area")
    asked = (p in POWERS and requests.is_valid(war, r) for p, r in state.requests.items())
    require(all(asked), "an unknown request")
    counts = [*state.bought.values(), *state.placed.values(), *state.industries.values()]
    require(set(state.bought) <= set(KINDS) and _within(counts, 1, MAX_UNITS), "a bad purchase")
    mine = all(forces.is_friendly(state, a, state.power) for a in (*state.taken, *state.industries))
    require(mine or state.outcome, "the moving side has lost a territory in its own turn")
    lost = any(forces.is_friendly(state, area, state.power) for area in state.falling)
    require(not lost, "a territory is falling to its own side")


def _check_records(war: War, state: State) -> None:
    require(state.history, "there is no history")
    for record in state.history:
        require(set(record.powers) == set(war.powers), "the history lacks a power")
        figures = [
            (s.income, s.treasury, s.territories, s.army, s.losses) for s in record.powers.values()
        ]
        require(all(map(_within, [*figures, [record.round]])), "the history is out of range")
    for headline in (*state.news, *state.front_page):
        require(_is_news(war, headline), "an unknown headline")
    for battle in (state.battle, state.last_battle):
        require(not battle or _is_battle(war, battle), "a battle's record is broken")
    require(not state.last_battle or state.last_battle.result, "a past battle has no result")


def _is_news(war: War, headline: Headline) -> bool:
    if headline.kind not in _HEADLINES or headline.power not in POWERS:
        return False
    if headline.kind == "breakthrough":
        return headline.detail in TECHNOLOGIES and not headline.area + headline.other
    return (
        headline.area in war.board.areas
        and (headline.other in POWERS or (not headline.other and headline.kind == "capture"))
        and headline.detail in (marks.RESULTS if headline.kind == "battle" else ("",))
        and _within([headline.value])
    )


def _is_battle(war: War, battle: Battle) -> bool:
    return (
        battle.area in war.board.areas
        and battle.defender in POWERS
        and battle.stage in marks.STAGES
        and battle.result in ("", *marks.RESULTS)
        and _within([battle.round, battle.hits, battle.submarine_hits])
        and all(s == Stack(s.power, s.kind, s.count) and _is_unit(s) for s in battle.lost)
        and all(
            (v.power in POWERS and v.kind in KINDS and v.at in ("", *AIRCRAFT))
            and set(v.dice) | {v.needs} <= set(D6)
            and _within([v.sure])
            for v in battle.volleys
        )
    )


def _is_unit(stack: Stack) -> bool:
    return stack.power in POWERS and stack.kind in KINDS and 1 <= stack.count <= MAX_UNITS


def _check_stack(war: War, state: State, area: str, stack: Stack) -> None:
    where, areas = war.name(area), war.board.areas
    for unit in (stack, *stack.cargo):
        require(_is_unit(unit), f"an unknown unit in {where}")
        reach = move_of(unit.kind, state.technologies[unit.power])
        require(
            unit.status in _STATUSES
            and unit.task
            in (("", marks.ATTACK, marks.RAID, marks.CARRY) if unit.kind in AIRCRAFT else ("",))
            and 0 <= unit.moved <= reach
            and len(unit.route) <= 2
            and all(place in areas for place in (*unit.route, *unit.flak))
            and (not unit.target or unit.target in (area, *areas[area].land))
            and all(shore in areas[area].land for shore in unit.unloaded),
            f"a unit in {where} has impossible orders",
        )
        require(not unit.damaged or (unit.kind == BATTLESHIP and state.battle), "stray damage")
    at_sea = areas[area].is_sea
    require(stack.kind in AIRCRAFT or at_sea == (stack.kind in SHIPS), f"a stray unit in {where}")
    require(all(areas[a].is_sea == at_sea for a in stack.route), f"a stray route in {where}")
    letter = {TRANSPORT: "t", CARRIER: "c"}.get(stack.kind, "")
    number = stack.name[1:]
    named = stack.name[:1] == letter and number.isascii() and number.isdigit() and len(number) < 6
    require(named if letter else not stack.name, f"a ship in {where} is misnamed")
    require(stack.count == 1 or not (stack.name or stack.cargo), f"ships in {where} share a name")
    _check_cargo(war, state, where, stack)
    _check_orders(state, area, stack, f"a unit in {where} is out of step with the turn")


def _check_cargo(war: War, state: State, where: str, ship: Stack) -> None:
    for unit in ship.cargo:
        fits = unit.kind in _CARGO.get(ship.kind, ()) and unit.power in FRIENDS[ship.power]
        require(fits and not (unit.cargo or unit.name), f"impossible cargo in {where}")
        boarded = len(unit.route) == 1 and forces.is_friendly(state, unit.route[0], unit.power)
        require(boarded if unit.moved else not unit.route, f"cargo from nowhere in {where}")
        require(not unit.target or unit.target in ship.unloaded, f"a stray landing in {where}")
    room = {TRANSPORT: HOLD, CARRIER: DECK, BOMBER: 1}.get(ship.kind, 0)
    load = sum((KINDS[unit.kind].load or 1) * unit.count for unit in ship.cargo if not unit.target)
    bound = sum(KINDS[unit.kind].load * unit.count for unit in ship.cargo if unit.target)
    require(bound <= len(ship.unloaded) <= room - load, f"an overfull ship in {where}")
    require(not ship.unloaded or ship.kind == TRANSPORT, f"a stray landing in {where}")


def _check_orders(state: State, area: str, stack: Stack, fault: str) -> None:
    mine, attacking = stack.power == state.power, state.phase in (marks.COMBAT_MOVE, marks.COMBAT)
    require(mine or not (stack.moved or stack.task or stack.route or stack.target), fault)
    require(attacking or not (stack.task or any(s.target for s in (stack, *stack.cargo))), fault)
    if stack.flak:
        guns = all(forces.is_enemy(state, gun, stack.power) for gun in stack.flak)
        require(guns and stack.task and state.phase == marks.COMBAT_MOVE, fault)
    if stack.task == marks.RAID and stack.status == marks.READY:
        require(stack.kind == BOMBER and forces.is_enemy(state, area, stack.power), fault)
    if stack.cargo and stack.kind != TRANSPORT:
        require(mine and (stack.kind == CARRIER or stack.task == marks.CARRY), fault)
    if stack.status == marks.HIT:
        battle = state.battle
        require(battle and battle.area == area and battle.stage in marks.LOSS_STAGES, fault)


def _check_forces(war: War, state: State) -> None:
    stacks = [stack for stacks in state.units.values() for stack in stacks]
    units = forces.total(forces.with_cargo(stacks)) + sum(state.bought.values())
    require(units <= MAX_UNITS, f"more than {MAX_UNITS:,} units")
    names = Counter(stack.name for stack in stacks if stack.name)
    require(max(names.values(), default=1) == 1, "two ships have one name")
    for area, here in state.units.items():
        where = war.name(area)
        require(here and here == forces.merged(here), f"the units in {where} are out of order")
        require(
            forces.total(s for s in here if s.kind == INDUSTRY) < 2, f"two industries in {where}"
        )
        for stack in here:
            require(_may_stand(war, state, area, stack), f"a unit cannot be in {where} now")


def _may_stand(war: War, state: State, area: str, stack: Stack) -> bool:
    if stack.kind in SHIPS or forces.is_friendly(state, area, stack.power):
        return stack.kind != INDUSTRY or state.owners[area] == stack.power
    if stack.kind == FIGHTER and war.board.areas[area].is_sea:
        if forces.deck_space(state, area, stack.power) >= 0:
            return True
        if stack.power in ENEMIES[state.power]:
            return state.phase == marks.COMBAT and area in state.fought
        if stack.power != state.power:
            # The mover's own fighters crowd the decks; an ally's must fit without them.
            crowd = forces.total(forces.own(state, area, FIGHTER))
            return forces.deck_space(state, area, stack.power) + crowd >= 0
    if stack.power != state.power or stack.kind in INSTALLATIONS:
        return False
    if stack.kind in AIRCRAFT:
        flying = state.phase not in (SETUP, marks.PURCHASE, marks.PLACE)
        return flying and (area in state.owners or war.board.areas[area].is_sea)
    contested = (*state.battles, *state.falling, *([state.battle.area] if state.battle else []))
    return state.phase == marks.COMBAT_MOVE or area in contested


def _check_turn(state: State) -> None:
    fighting = state.battle or state.battles or state.falling or state.rocket or state.storm
    require(state.phase == marks.COMBAT or not fighting, "a battle outside the combat phase")
    if state.phase == marks.COMBAT_MOVE:
        blitzes = all(forces.is_enemy(state, area, state.power) for area in state.blitzed)
        empty = all(
            SIDE[s.power] == SIDE[state.power]
            for a in state.blitzed
            for s in state.units.get(a, ())
        )
        require(blitzes and empty, "an impossible blitz")
    elif state.phase != marks.COMBAT:
        require(not state.blitzed and not state.fees, "an attack outside the combat phases")
    if state.surrender:
        require(state.phase in (marks.PURCHASE, marks.COMBAT_MOVE), "an untimely surrender")


def _check_bids(war: War, state: State) -> None:
    require({state.power, *state.owners.values()} <= set(war.powers), "a power is not at war")
    require(set(state.changed_hands or ()) <= set(state.owners), "a neutral has changed hands")
    if state.phase != SETUP:
        require(not state.bids and not state.opener, "a bid after the war has begun")
        return
    require(state.opener in war.powers and SIDE[state.power] in state.bids, "a bid out of turn")
    sound = (0 <= bid <= war.options.bids.get(side, -1) for side, bid in state.bids.items())
    require(all(sound), "a bid is out of range")


def _check_combat(war: War, state: State) -> None:
    """The position must be waiting at a real decision."""
    decision, fault = turn.decision(war, state), "there is nothing to decide"
    for area in state.falling:
        require(not forces.defenders(state, area), "a defended territory is falling")
    if battle := state.battle:
        require(not (state.falling or state.rocket or battle.result), "a battle out of turn")
        require(battle.area in state.fought and battle.area not in state.battles, "a stray battle")
        sides = forces.attackers(state, battle.area), forces.defenders(state, battle.area)
        require(all(sides), "a battle lacks a side")
        waiting = decision == marks.DEFENDER_SUBS
        intents = (marks.FIGHT_ON, *retreat.retreats(war, state)) if waiting else ()
        require(battle.intent in ("", *intents), "an impossible retreat")
        hits = battle.hits + battle.submarine_hits
        require(bool(hits) == (decision in marks.LOSS_STAGES), "hits out of turn")
        require(not hits or casualties.candidates(war, state), fault)
        if decision in (marks.ATTACKER_SUBS, marks.DEFENDER_SUBS):
            require(retreat.can_break_off(war, state, decision), fault)
    elif decision == turn.SCORCH:
        require(state.falling[0] in state.owners and capture.may_scorch(war, state), fault)
    elif decision == turn.ROCKET:
        require(raids.rocket_shots(war, state), fault)
    elif decision == turn.DIVERT:
        require(homing.stranded(war, state), fault)
