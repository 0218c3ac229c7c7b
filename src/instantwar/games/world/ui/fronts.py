"""The question `fronts`: each contested area, with both sides' forces and the odds each way."""

from collections.abc import Iterable, Iterator, Sequence

from instantwar.core.bots import Budget
from instantwar.core.presenter import Answer, Query, Rank
from instantwar.core.text import Block, Page, Prose, line, table
from instantwar.core.tones import Tone
from instantwar.games.world.advice.danger import Dangers, counter_attack
from instantwar.games.world.odds.reach import targets
from instantwar.games.world.odds.strike import best_strike
from instantwar.games.world.rules import turn
from instantwar.games.world.state import COMBAT_MOVE, Stack, State
from instantwar.games.world.ui.insignia import INSIGNIA, LETTERS, by_power, tally
from instantwar.games.world.ui.position import chance, success
from instantwar.games.world.units import INSTALLATIONS
from instantwar.games.world.war import War

_Row = tuple[float, list[str]]  # with the chance that it is sorted by


def query(war: War) -> Query[State]:
    return Query(
        "fronts",
        "Each contested area: both sides' forces, and the odds each way",
        lambda view, words, viewer: Answer(
            work=lambda budget: Answer(page=_page(war, view, viewer.seat or view.power, budget))
        ),
        Rank.ADDED,
    )


def _page(war: War, state: State, power: str, budget: Budget) -> Page:
    planning = state.phase == COMBAT_MOVE and state.power == power
    ours, dangers = (
        state if planning else turn.as_found_by(war, state, power),
        Dangers(war, state, power),
    )
    theirs = sorted(targets(war, ours))
    budget.grant(len(theirs) + len(dangers.areas))
    body: list[Block] = [
        line("You can attack", Tone.HEADING),
        *_table(
            ["", "they have", "you can send", "you win", "they retake"],
            _attacks(war, ours, theirs, budget),
        ),
        line("The enemy can attack", Tone.HEADING),
        *_table(
            ["", "your side has", "they can send", "they win", ""],
            _threats(war, state, dangers, budget),
        ),
        Prose(
            "Each attack has all that can reach it, so not all can be made at once. To win is to"
            " take a territory, or to sink a fleet. Where aircraft alone can come, it is to destroy"
            " the garrison, and is marked *.",
            Tone.QUIET,
        ),
    ]
    return Page("Fronts", tuple(body))


def _attacks(war: War, state: State, areas: Sequence[str], budget: Budget) -> Iterator[_Row]:
    for area in areas:
        budget.spend()
        if best := best_strike(war, state, area):
            strike, odds = best
            back = counter_attack(war, strike.state, strike.attack, strike.state)
            by_air = not odds.at_sea and not odds.capture
            sides = _forces(strike.attack.defenders), _forces(strike.attack.attackers, tags=False)
            figures = chance(odds) + ("*" if by_air else ""), back.chance if back else ""
            yield success(odds) - by_air, [_name(war, area), *sides, *figures]


def _threats(war: War, state: State, dangers: Dangers, budget: Budget) -> Iterator[_Row]:
    for area in dangers.areas:
        budget.spend()
        if (danger := dangers.at(area)).blows:
            held = _forces((*state.units.get(area, ()), *danger.reserves))
            coming = _forces(stack for blow in danger.blows for stack in blow.force)
            yield danger.capture, [_name(war, area), held, coming, danger.chance, ""]


def _table(headings: list[str], rows: Iterable[_Row]) -> list[Block]:
    ranked = [row for _, row in sorted(rows, key=lambda row: -row[0])]
    return [*table([headings, *ranked], "<<<>>"), ()] if ranked else [line("Nothing."), ()]


def _name(war: War, area: str) -> str:
    name = war.name(area)
    return f"{area.upper():<4} {name if len(name) <= 14 else name[:13] + '.'}"


def _forces(stacks: Iterable[Stack], tags: bool = True) -> str:
    """As the map writes them, with a side's powers taken together."""
    fighting = [stack for stack in stacks if stack.kind not in INSTALLATIONS]
    whose = "+".join(INSIGNIA[power].tag for power in by_power(fighting)) if tags else ""
    kinds = "".join(f"{count}{LETTERS[kind]}" for kind, count in tally(fighting).items())
    return f"{whose if len(whose) < 6 else 'AL'} {kinds}".strip() or "-"
