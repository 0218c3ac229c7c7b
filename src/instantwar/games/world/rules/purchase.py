"""Phase 1: research and purchase (W9 to W12)."""

from collections.abc import Iterator

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action, EventKind, Units
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.play import Play, as_count, as_kind, faces, numbers, words_of
from instantwar.games.world.state import State
from instantwar.games.world.units import (
    INDUSTRIAL_TECHNOLOGY,
    INDUSTRY,
    KINDS,
    MAX_UNITS,
    TECHNOLOGIES,
    counted,
)
from instantwar.games.world.war import War

RESEARCH_COST = 5
MOST_RESEARCH_DICE = 6


def price(war: War, state: State, power: str, kind: str) -> int:
    discount = INDUSTRIAL_TECHNOLOGY in state.technologies[power]
    return max(1, war.options.prices[power][kind] - discount)


def offers(war: War, state: State) -> Iterator[Action]:
    if not forces.has_capital(state, state.power):
        return
    money = state.treasury[state.power]
    if not research_bar(war, state):
        yield from (
            ("research", n) for n in numbers(min(MOST_RESEARCH_DICE, money // RESEARCH_COST))
        )
    room = room_on_board(state)
    for kind in KINDS:
        if kind != INDUSTRY or not war.options.no_new_industry:
            most = min(room, money // price(war, state, state.power, kind))
            yield from (("buy", n, kind) for n in numbers(most))
    for kind in KINDS:
        yield from (("refund", n, kind) for n in numbers(state.bought.get(kind, 0)))


def research_bar(war: War, state: State) -> str:
    """Why the moving power may buy no research dice, money aside; empty if it may."""
    if war.options.no_research:
        return "There is no research in this game (the option no_research)."
    if state.researched:
        return "Research dice are rolled only once a turn (W9)."
    if len(state.technologies[state.power]) == len(TECHNOLOGIES):
        return f"{POWERS[state.power].name} has all six technologies."
    if state.bought:
        return "Research comes before buying units (W9): undo or refund them first."
    return ""


def research(play: Play, action: Action) -> None:
    power = play.state.power
    if action[1:] == ("0",):
        raise Refusal("To do without research, go straight on to buy, or say next.")
    count = as_count(*words_of(action, "research N"))
    if bar := research_bar(play.war, play.state):
        raise Refusal(bar)
    if count > MOST_RESEARCH_DICE:
        raise Refusal(f"At most {MOST_RESEARCH_DICE} research dice can be bought (W9).")
    _charge(play, count * RESEARCH_COST, "That research")
    play.set(researched=True)
    dice = play.roll(power, "research", count)
    cost = count * RESEARCH_COST
    failure = "" if 6 in dice else ": no 6, so no breakthrough"
    play.say(f"{play.mover} spends {cost} IPC on research and rolls {faces(dice)}{failure}.")
    for _ in range(dice.count(6)):
        _break_through(play)


def _break_through(play: Play) -> None:
    power = play.state.power
    known = play.state.technologies[power]
    if len(known) == len(TECHNOLOGIES):
        return
    table = list(TECHNOLOGIES)
    dice = play.roll(power, "technology", 1)
    while table[dice[-1] - 1] in known:
        dice += play.roll(power, "technology", 1)
    found = table[dice[-1] - 1]
    play.set(technologies={**play.state.technologies, power: (*known, found)})
    name, effect = TECHNOLOGIES[found]
    play.say(
        f"Breakthrough! {play.mover} rolls {faces(dice)} and gains {name}: {effect}.",
        brief=f"{play.mover} has {name}",
    )
    play.report("breakthrough", "", detail=found)


def buy(play: Play, action: Action) -> None:
    war, state = play.war, play.state
    number, kind = words_of(action, "buy N KIND")
    count, kind = as_count(number), as_kind(kind)
    if kind == INDUSTRY and war.options.no_new_industry:
        raise Refusal("Industries cannot be bought in this game (the option no_new_industry).")
    cost = count * price(war, state, state.power, kind)
    _charge(play, cost, counted(count, kind))
    if count > room_on_board(state):
        raise Refusal(f"That would pass the limit of {MAX_UNITS:,} units in a game.")
    _order(play, kind, count)
    left = play.state.treasury[state.power]
    deed = f"buys {counted(count, kind)} for {cost} IPC, and has {left} left"
    _say_bought(play, deed, kind, count)


def refund(play: Play, action: Action) -> None:
    state = play.state
    number, kind = words_of(action, "refund N KIND")
    count, kind = as_count(number), as_kind(kind)
    if count > state.bought.get(kind, 0):
        raise Refusal(f"{play.mover} has bought {counted(state.bought.get(kind, 0), kind)}.")
    play.pay(state.power, -count * price(play.war, state, state.power, kind))
    _order(play, kind, -count)
    left = play.state.treasury[state.power]
    _say_bought(play, f"puts back {counted(count, kind)}, and has {left} IPC", kind, -count)


def _say_bought(play: Play, deed: str, kind: str, count: int) -> None:
    bought = (Units(play.state.power, KINDS[kind].name, count),)
    play.say(f"{play.mover} {deed}.", kind=EventKind.PURCHASE, bought=bought)


def _charge(play: Play, cost: int, what: str) -> None:
    power = play.state.power
    if not forces.has_capital(play.state, power):
        raise Refusal(f"{play.mover} can buy nothing while its capital is in enemy hands (W65).")
    if cost > (money := play.state.treasury[power]):
        raise Refusal(f"{what} would cost {cost} IPC, and {play.mover} has {money}.")
    play.pay(power, cost)


def _order(play: Play, kind: str, count: int) -> None:
    bought = {**play.state.bought, kind: play.state.bought.get(kind, 0) + count}
    play.set(bought={kind: count for kind, count in bought.items() if count})


def room_on_board(state: State) -> int:
    units = sum(state.bought.values())
    for stacks in state.units.values():
        for stack in stacks:
            units += stack.count + forces.total(stack.cargo) if stack.cargo else stack.count
    return MAX_UNITS - units
