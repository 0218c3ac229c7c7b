"""The order of phases and turns (W1, W7), and whose decision it is."""

from msgspec.structs import replace

from instantwar.core.dice import FixedDice
from instantwar.core.rules import SETUP, EventKind
from instantwar.games.world.powers import ENEMIES, FRIENDS, POWERS, SIDE
from instantwar.games.world.rules import (
    bids,
    chronicle,
    combat,
    forces,
    homing,
    landing,
    moves,
    placement,
    purchase,
    requests,
    retreat,
    victory,
)
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import (
    COMBAT,
    COMBAT_MOVE,
    DEFENDER_LOSSES,
    DEFENDER_SUBS,
    NON_COMBAT_MOVE,
    PLACE,
    PROPOSED,
    PURCHASE,
    READY,
    SUBMERGED,
    SURPRISE,
    Stack,
    State,
)
from instantwar.games.world.units import CARRIER, DECK, FIGHTER, SUBMARINE
from instantwar.games.world.war import War

# What there can be to decide, beside a phase as a whole and a stage of a battle.
OVER = "over"
SURRENDER = "surrender"
SCORCH = "scorch"
ROCKET = "rocket"
BATTLES = "battles"
DIVERT = "divert"


def decision(war: War, state: State) -> str:
    if state.outcome:
        return OVER
    if state.surrender:
        return SURRENDER
    if state.phase != COMBAT:
        return state.phase
    if state.battle:
        return state.battle.stage
    if state.falling:
        return SCORCH
    if state.rocket:
        return ROCKET
    return BATTLES if state.battles else DIVERT


def deciders(war: War, state: State) -> tuple[str, ...]:
    """The powers that share the decision (W44). The first takes it, unless another is human."""
    what, power = decision(war, state), state.power
    if what == SURRENDER:
        side = (power, *FRIENDS[power]) if state.surrender == PROPOSED else ENEMIES[power]
        return tuple(other for other in dict.fromkeys(side) if other in war.powers)
    if what == SETUP:
        return war.members(SIDE[power])
    if what == SCORCH:
        return (state.owners[state.falling[0]],)
    if what == DIVERT and (found := homing.stranded(war, state)):
        stacks = found[1]
    elif what == DEFENDER_SUBS:
        stacks = retreat.submarines(state, what)
    elif what in (SURPRISE, DEFENDER_LOSSES) and state.battle:
        stacks = forces.defenders(state, state.battle.area)
    else:
        return (power,)
    return tuple(dict.fromkeys(stack.power for stack in sorted(stacks, key=lambda s: -s.count)))


def end_phase(play: Play) -> None:
    """Close this phase, and any after it that has nothing to decide."""
    turns = 0
    while True:
        turns += play.state.phase == PLACE
        _CLOSINGS[play.state.phase](play)
        # Where no power has anything left to decide, each round still stops once.
        if play.state.outcome or turns > len(POWERS) or _awaits_orders(play):
            return


def run_on(play: Play) -> None:
    """After an order in phase 3: fight on to the next decision, in this phase or a later one."""
    if play.state.phase == COMBAT and combat.proceed(play):
        end_phase(play)


def open_game(play: Play) -> None:
    chronicle.close_round(play, play.state.round - 1)
    _begin_war(play)


def end_bid(play: Play) -> None:
    bids.close(play)
    _begin_war(play)


def _begin_war(play: Play) -> None:
    if bids.open_next(play):
        return
    _begin_turn(play)
    if not _awaits_orders(play):
        end_phase(play)


def _awaits_orders(play: Play) -> bool:
    war, state = play.war, play.state
    if state.phase == PURCHASE:
        return any(purchase.offers(war, state))
    if state.phase == COMBAT:
        return not combat.proceed(play)
    if state.phase == PLACE:
        return bool(state.bought)
    return any(moves.offers(war, state)) or (
        state.phase == NON_COMBAT_MOVE and bool(landing.astray(war, state))
    )


def is_restricted(war: War, state: State) -> bool:
    return war.options.ussr_restricted and (state.round, state.power) == (1, "ussr")


def _close_purchase(play: Play) -> None:
    restricted = is_restricted(play.war, play.state)
    play.set(phase=NON_COMBAT_MOVE if restricted else COMBAT_MOVE)
    if restricted:
        play.say("USSR may not attack in round 1.")


def _close_combat(play: Play) -> None:
    combat.close(play)
    play.set(phase=NON_COMBAT_MOVE)


def _close_non_combat_move(play: Play) -> None:
    homing.ditch(play)
    play.set(phase=PLACE)


def _close_turn(play: Play) -> None:
    placement.discard(play)
    war, power = play.war, play.state.power
    solvent = forces.held_all_turn(play.state, POWERS[power].capital, power)
    due = forces.income(war, play.state, power) + war.options.bonuses[SIDE[power]]
    income = due if solvent else None  # W71, W97
    play.pay(power, -(income or 0))
    requests.report(play)
    chronicle.sum_up(play, income)
    _stand_down(play)
    placement.settle_in(play)
    order = war.powers
    if power == order[-1]:
        chronicle.close_round(play, play.state.round)
        if outcome := victory.would_win(war, play.state):
            play.set(outcome=outcome)
            return
        play.set(round=play.state.round + 1)
    play.set(power=order[(order.index(power) + 1) % len(order)])
    _begin_turn(play)


_CLOSINGS = {
    PURCHASE: _close_purchase,
    COMBAT_MOVE: combat.commit,
    COMBAT: _close_combat,
    NON_COMBAT_MOVE: _close_non_combat_move,
    PLACE: _close_turn,
}


def as_found_by(war: War, state: State, power: str) -> State:
    """The position as `power` would find it in its combat move, with every unit where it stands."""
    play = Play(war, state, FixedDice())
    _stand_down(play)
    play.set(power=power, phase=COMBAT_MOVE, bought={}, fees=(), blitzed=(), falling=())
    play.set(rocket=False, storm=False, bids={}, battles=(), battle=None, surrender="")
    _ready_fleets(play)
    return play.state


def _stand_down(play: Play) -> None:
    """Wipe all that belongs to one turn. Submarines surface (W49), and riders are cargo no more."""
    stay_down = play.war.options.long_submerge
    for area, stacks in play.state.units.items():
        if any(s.moved or s.status or s.unloaded or s.cargo or s.task for s in stacks):
            riders = [rider for s in stacks if s.kind == CARRIER for rider in s.cargo]
            play.put(area, (_rested(stack, stay_down) for stack in (*stacks, *riders)))
    play.set(
        researched=False,
        placed={},
        taken=(),
        keep_land=False,
        fought=(),
        last_battle=None,
        turn_losses={},
    )


def _rested(stack: Stack, stay_down: bool = False) -> Stack:
    cargo = (
        forces.merged(map(_rested, stack.cargo)) if stack.cargo and stack.kind != CARRIER else ()
    )
    status = SUBMERGED if stay_down and stack.status == SUBMERGED else READY
    return Stack(stack.power, stack.kind, stack.count, stack.name, cargo, status=status)


def _begin_turn(play: Play) -> None:
    war, state = play.war, play.state
    play.set(phase=PURCHASE, industries=placement.usable_industries(war, state))
    _ready_fleets(play)
    text = (
        f"Round {state.round}: {play.mover} begins its turn with {state.treasury[state.power]} IPC."
    )
    play.say(text, kind=EventKind.TURN)


def _ready_fleets(play: Play) -> None:
    """The mover's submarines surface (W98), and its carriers take their riders."""
    state = play.state
    for zone in (zone for zone in play.war.board.zones if zone in state.units):
        down = [stack for stack in forces.own(state, zone, SUBMARINE) if stack.status == SUBMERGED]
        play.mark(zone, down, status=READY)
        if forces.own(state, zone, CARRIER):
            _seat_riders(play, zone)


def _seat_riders(play: Play, zone: str) -> None:
    """Allies' fighters for which no other deck has room ride on the mover's carriers (W35)."""
    state = play.state
    allied = [
        s for s in state.units[zone] if s.power in FRIENDS[state.power] and s.power != state.power
    ]
    fighters = [stack for stack in allied if stack.kind == FIGHTER]
    elsewhere = DECK * sum(stack.kind == CARRIER for stack in allied)
    guests = forces.guests_first(state, zone, fighters)
    riders, _ = forces.split(guests, forces.total(fighters) - elsewhere)
    for carrier in forces.own(state, zone, CARRIER)[: forces.total(riders)]:
        aboard, riders = forces.split(riders, DECK)
        play.swap(zone, [carrier, *aboard], [replace(carrier, cargo=forces.merged(aboard))])
