"""The card, the score, and how near each side is to winning (W72 to W74)."""

from instantwar.core.text import Block, Line, Prose, Span, line, table
from instantwar.core.tones import Tone
from instantwar.core.words import listing
from instantwar.games.world.options import CAPITALS_VICTORY, DOMINATION, TOTAL_VICTORY
from instantwar.games.world.powers import ALLIES, AXIS, POWERS, SIDE_NAMES
from instantwar.games.world.rules import chronicle, forces, purchase, victory
from instantwar.games.world.state import State
from instantwar.games.world.ui.insignia import INSIGNIA, LETTERS, badge, named
from instantwar.games.world.units import (
    INSTALLATIONS,
    KINDS,
    TECHNOLOGIES,
    attack_of,
    defence_of,
    move_of,
)
from instantwar.games.world.war import Goal, War

NOTES = dict(
    zip(
        KINDS,
        (
            "Cheap, and holds ground. Two fill a transport",
            "Blitzes through an empty enemy territory",
            "The best defender. Two fit on a carrier",
            "Attacks, or raids an industry for money",
            "Bombards the shore in support of a landing",
            "A deck for two fighters",
            "Carries 2 infantry, 1 armour or 1 AA gun",
            "Strikes first in attack. Cannot hit aircraft",
            "Shoots down attacking aircraft on a 1",
            "New units appear here, from your next turn",
        ),
        strict=True,
    )
)

_CAPITALS = {
    ALLIES: "hold Germany and Japan",
    AXIS: "hold two of Russia, the United Kingdom and Eastern USA",
}
_BAR = 30


def factors(kind: str, technologies: tuple[str, ...]) -> tuple[str, str, str]:
    """Attack, defence and move."""
    fights = kind not in INSTALLATIONS
    figures = attack_of(kind, technologies), defence_of(kind, technologies)
    attack, defence = (str(figure) if fights and figure else "-" for figure in figures)
    return attack, defence, str(move_of(kind, technologies) or "-")


def card(war: War, state: State, power: str) -> list[Block]:
    """How to win, the powers, and the units as `power` has them."""
    technologies = state.technologies.get(power, ())
    sides = sorted(SIDE_NAMES, key=lambda side: bool(war.goal and war.goal.side != side))
    units = [
        (
            f"{LETTERS[kind.id]} {kind.name}",
            purchase.price(war, state, power, kind.id),
            *factors(kind.id, technologies),
            NOTES[kind.id].partition(". ")[0],
        )
        for kind in KINDS.values()
    ]
    return [
        *(Prose(_goal(war, side)) for side in sides),
        Prose(f"Victory is judged at the end of each round, after {named(war.powers[-1])}'s turn."),
        (),
        *_powers(war, state),
        (),
        *table([("Unit", "IPC", "Att", "Def", "Mov", ""), *units], "<>>>>"),
    ]


def score(war: War, state: State) -> list[Block]:
    discoveries = [
        Prose(listing(TECHNOLOGIES[name][0] for name in found), lead=f"{POWERS[power].name}: ")
        for power, found in state.technologies.items()
        if found
    ]
    return [*_powers(war, state), (), *progress(war, state), *discoveries]


def progress(war: War, state: State) -> list[Line]:
    """Each side's income against its target, and the warning of W74."""
    lines = _objectives(war, state, war.goal) if war.goal else []
    for side, name in () if war.goal else SIDE_NAMES.items():
        income, target = victory.side_income(war, state, side), war.options.income_target[side]
        text = f"{name:<6} income {income:>3}"
        if target:
            filled = min(_BAR, income * _BAR // target)
            text += f" of {target:<3} to win  [{'#' * filled:.<{_BAR}}]"
        lines.append(line(text))
    if state.outcome is None and (outcome := victory.would_win(war, state)):
        warning = f"As things stand, the {SIDE_NAMES[outcome.winner]} win at the end of this round."
        lines.append(line(warning, Tone.BAD))
    return lines


def _objectives(war: War, state: State, goal: Goal) -> list[Line]:
    held, name = victory.objectives_held(state, goal), SIDE_NAMES[goal.side]
    need = f"The {name} hold {len(held)} of the {goal.needed} that they need"
    holders = [
        (war.name(area), INSIGNIA[o].name if (o := state.owners.get(area)) else "neutral")
        for area in goal.areas
    ]
    return [
        line(f"{need} by the end of round {goal.last_round}."),
        *table([("Objective", "Held by"), *holders], "<<"),
    ]


def race(war: War, state: State) -> str:
    """The same in a few words, for the title bar."""
    if state.outcome is None and (outcome := victory.would_win(war, state)):
        return f"{SIDE_NAMES[outcome.winner].upper()} ABOUT TO WIN"
    if goal := war.goal:
        held = len(victory.objectives_held(state, goal))
        return f"{SIDE_NAMES[goal.side]} {held}/{goal.needed} by round {goal.last_round}"
    targets = war.options.income_target
    return " ".join(
        f"{name} {victory.side_income(war, state, side)}"
        + f"/{targets[side]}" * bool(targets[side])
        for side, name in SIDE_NAMES.items()
    )


def _goal(war: War, side: str) -> str:
    ways = {
        CAPITALS_VICTORY: [_CAPITALS[side]],
        TOTAL_VICTORY: [f"{_CAPITALS[side]}, and all their own capitals"],
        DOMINATION: ["hold every territory that did not start neutral"],
    }.get(war.options.victory[side], [])
    if target := war.options.income_target[side]:
        ways.append(f"reach an income of {target}")
    if (goal := war.goal) and goal.side == side:
        some = f"{goal.needed} of " * (goal.needed < len(goal.areas))
        ways.append(f"hold {some}{listing(map(war.name, goal.areas))} as a round ends")
    elif goal:
        ways.append(f"prevent that until round {goal.last_round} is over")
    who = f"The {SIDE_NAMES[side]} ({', '.join(POWERS[power].name for power in war.members(side))})"
    return f"{who} win if they {', or '.join(ways)}." if ways else f"{who} win only by a surrender."


def _powers(war: War, state: State) -> list[Line]:
    rows: list[tuple[object, ...]] = [
        ("Power", "Income", "Treasury", "Territories", "Army", "Losses", "Capital")
    ]
    for power in (POWERS[name] for name in war.powers):
        now = chronicle.standing(war, state, power.id)
        capital = war.name(power.capital) + (
            "" if forces.has_capital(state, power.id) else ": LOST"
        )
        figures = now.income, now.treasury, now.territories, now.army, now.losses
        rows.append((INSIGNIA[power.id].name, *figures, capital))
    badges = [Span("  "), *map(badge, war.powers)]
    return [(tag, Span(" "), *row) for tag, row in zip(badges, table(rows, "<>>>>>"), strict=True)]
