"""Spending a bid on units, before round 1 (W96)."""

from collections import Counter
from collections.abc import Iterator

from instantwar.core.errors import Refusal
from instantwar.core.rules import SETUP, Action, EventKind, Units
from instantwar.games.world.powers import FRIENDS, POWERS, SIDE, SIDE_NAMES
from instantwar.games.world.rules import forces, purchase
from instantwar.games.world.rules.play import Play, as_area, as_count, as_kind, numbers, words_of
from instantwar.games.world.state import State
from instantwar.games.world.units import (
    FIGHTER,
    INDUSTRY,
    INFANTRY,
    KINDS,
    SHIPS,
    TROOPS,
    counted,
)
from instantwar.games.world.war import War

_PARTS = 8  # a suggestion spends at most this part of a large bid in one place


def left(state: State) -> int:
    return state.bids.get(SIDE[state.power], 0)


def open_next(play: Play) -> bool:
    """Give the word to the next side that has a bid. False if none has."""
    state = play.state
    if not state.bids:
        play.set(power=state.opener or state.power, opener="")
        return False
    side = next(iter(state.bids))
    play.set(opener=state.opener or state.power, power=play.war.members(side)[0], phase=SETUP)
    play.say(f"The {SIDE_NAMES[side]} have a bid of {state.bids[side]} IPC to spend on units.")
    return True


def close(play: Play) -> None:
    state = play.state
    if change := left(state):
        play.pay(state.power, -change)
        play.say(f"{play.mover} keeps the {change} IPC left of the bid.")
    play.set(bids={side: bid for side, bid in state.bids.items() if side != SIDE[state.power]})


def _garrisons(state: State) -> dict[str, str]:
    """Where the bidding side has units, and which power has the most there."""
    found = {}
    for area, stacks in sorted(state.units.items()):
        sizes: Counter[str] = Counter()
        for stack in stacks:
            sizes[stack.power] += stack.count * (stack.power in FRIENDS[state.power])
        if sizes.total():
            found[area] = sizes.most_common(1)[0][0]
    return found


def _most(war: War, state: State, area: str, power: str, kind: str) -> int:
    """How many could go there, money aside."""
    at_sea = war.board.areas[area].is_sea
    if at_sea and kind == FIGHTER:
        return forces.deck_space(state, area, power)
    return purchase.room_on_board(state) * (kind != INDUSTRY and at_sea == (kind in SHIPS))


def offers(war: War, state: State, prefix: Action) -> Iterator[Action]:
    for area, power in _garrisons(state).items():
        for kind in KINDS:
            if affordable := left(state) // purchase.price(war, state, power, kind):
                most = min(affordable, _most(war, state, area, power, kind))
                yield from (("place", n, kind, area) for n in numbers(most))


def place(play: Play, action: Action) -> None:
    war, state = play.war, play.state
    word, kind, area = words_of(action, "place N KIND AREA")
    number, kind, area = as_count(word), as_kind(kind), as_area(war, area)
    name, side = war.name(area), SIDE[state.power]
    if not (power := _garrisons(state).get(area)):
        raise Refusal(f"A bid goes where the {SIDE_NAMES[side]} have units, and {name} has none.")
    if number > (most := _most(war, state, area, power, kind)):
        raise Refusal(
            f"There is room for {counted(most, kind)} in {name}. A bid buys ships at sea, fighters"
            " for free decks, and on land anything else but an industry (W96)."
        )
    if (cost := number * purchase.price(war, state, power, kind)) > left(state):
        raise Refusal(f"{counted(number, kind)} would cost {cost} IPC, and {left(state)} are left.")
    play.set(bids={**state.bids, side: left(state) - cost})
    play.create(area, power, kind, number)
    play.say(
        f"{POWERS[power].name} places {counted(number, kind)} in {name}."
        f" The bid has {left(play.state)} IPC left.",
        area,
        kind=EventKind.PURCHASE,
        by=power,
        bought=(Units(power, KINDS[kind].name, number, area),),
    )


def suggested(war: War, state: State) -> Action | None:
    """Infantry, for the front where most income is at stake for each unit that stands there."""
    areas = war.board.areas

    def need(area: str) -> float:
        facing = [other for other in areas[area].land if forces.is_enemy(state, other, state.power)]
        at_stake = sum(areas[other].income for other in (area, *facing))
        troops = forces.total(stack for stack in state.units[area] if stack.kind in TROOPS)
        return (at_stake if facing else 0.01 * at_stake) / (4 + troops)

    affordable = {
        area: min(purchase.room_on_board(state), number)
        for area, power in _garrisons(state).items()
        if not areas[area].is_sea
        if (number := left(state) // purchase.price(war, state, power, INFANTRY))
    }
    if not any(affordable.values()):
        return None
    area = max(affordable, key=need)
    return ("place", str(max(1, affordable[area] // _PARTS)), INFANTRY, area)


def suggestions(play: Play) -> Iterator[Action]:
    """The whole of the bid."""
    while order := suggested(play.war, play.state):
        place(play, order)
        yield order
