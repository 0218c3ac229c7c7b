"""The scenario card (T25), the score and the grades of victory."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

from instantwar.core.presenter import Verdict
from instantwar.core.text import PAGE_WIDTH, Block, Line, Prose, Span, line, table
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural
from instantwar.games.tank.board import TERRAIN_NAMES, points
from instantwar.games.tank.rules import TankRules, scoring, signed
from instantwar.games.tank.rules.combat import STANDARD_TABLE
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import State
from instantwar.games.tank.ui import briefing
from instantwar.games.tank.ui.panel import factors, fire_range
from instantwar.games.tank.units import COMMONS, KINDS, SIDES, Kind, Unit, enemy_of

_HOW_TO_TAKE = "To take one, stand on it and be undispersed when the enemy's turn ends."
_CHART_ROWS = 7
_CHART_WIDTH = PAGE_WIDTH - 8


def grade(scenario: Scenario, score: int, side: str) -> Verdict:
    """How well `side` does with this score. Within a grade, the wider margin ranks higher."""
    margin = score if side == COMMONS else -score
    if margin <= 0:
        name = "defeat" if margin else "draw"
    elif margin < scenario.clear:
        name = "marginal victory"
    else:
        name = "clear victory" if margin < scenario.decisive else "decisive victory"
    return Verdict(margin, f"{name} ({signed(margin)})")


def card(rules: TankRules, view: State, side: str) -> list[Block]:
    scenario = rules.scenario
    forces = [_force(scenario, each) for each in SIDES]
    depth = max(map(len, forces))
    left, right = (force + [("", "", "")] * (depth - len(force)) for force in forces)
    rows = [(*one, "  ", *other) for one, other in zip(left, right, strict=True)]
    blocks: list[Block] = [*table(rows, "<<><<<>")]
    if any(len(row[0].text) > PAGE_WIDTH for row in table(rows)):
        blocks = [*table(forces[0], "<<>"), (), *table(forces[1], "<<>")]
    goal = f"The {side.title()} win if it ends {'above' if side == COMMONS else 'below'} 0."
    if objectives := briefing.objectives(scenario, view):
        blocks = [*objectives, Prose(_HOW_TO_TAKE), (), *blocks]
    notes = [
        *briefing.exits(scenario),
        *briefing.reinforcements(rules, view),
        *briefing.special_rules(scenario),
    ]
    return [
        *blocks,
        (),
        Prose(f"{plural(scenario.turns, 'turn')}. {_scoring(scenario)} {goal}"),
        _grades(scenario, side),
        *([(), *notes] if notes else ()),
        *_house_rules(scenario),
    ]


def _scoring(scenario: Scenario) -> str:
    if not scenario.is_mission:
        return "The score is +1 for each Liberation unit killed and -1 for each Commons unit lost."
    start = f", from {signed(scenario.start_score)}" if scenario.start_score else ""
    usually = "" if all(unit.kind.value == 1 for unit in scenario.units) else "usually "
    return (
        f"The score is the Commons' points less the Liberation's{start}. "
        f"A kill is {usually}worth 1."
    )


def _force(scenario: Scenario, side: str) -> list[tuple[str, str, str]]:
    kinds = Counter(unit.kind for unit in scenario.units if unit.side == side)
    letter = str.upper if side == COMMONS else str.lower
    return [
        (side.title(), "Att-Def-Mov", "Rng"),
        *(
            (f"{count:2} {kind.name} ({letter(kind.letter)})", factors(kind), fire_range(kind))
            for kind, count in kinds.items()
        ),
    ]


def _grades(scenario: Scenario, side: str) -> Prose:
    sign = 1 if side == COMMONS else -1
    best = scenario.best_margin(side)
    floors = {1: "marginal", scenario.clear: "clear", scenario.decisive: "decisive"}
    wins = [f"{name} {signed(sign * floor)}" for floor, name in floors.items() if floor <= best]
    worse = "below" if side == COMMONS else "above"
    return Prose(f"Defeat {worse} 0, draw at 0. Victory: {', '.join(wins) or 'out of reach'}.")


def _house_rules(scenario: Scenario) -> list[Block]:
    """What this battle changes in T5 and T15, which the rules page cannot know."""
    owners: dict[tuple[str, str], dict[str, None]] = {}
    for unit in scenario.units:
        owners.setdefault((unit.kind.name, _own_costs(unit.kind)), {})[unit.side.title()] = None
    blocks: list[Block] = [
        Prose(f"Movement costs for {listing(sides)} {name}: {costs}.")
        for (name, costs), sides in owners.items()
        if costs
    ]
    own = scenario.table
    if (own.columns, own.rows) != (STANDARD_TABLE.columns, STANDARD_TABLE.rows):
        rows = [("Roll", *own.headings), *((roll, *row) for roll, row in own.rows.items())]
        blocks += [line("This battle has a combat table of its own:"), *table(rows, ">")]
    return [(), *blocks] if blocks else []


def _own_costs(kind: Kind) -> str:
    usual, costs = dict(KINDS[kind.id][COMMONS].costs) if kind.id in KINDS else {}, dict(kind.costs)
    changes = [
        f"{name} {points(costs[terrain]) if terrain in costs else 'closed'}"
        for terrain, name in TERRAIN_NAMES.items()
        if costs.get(terrain) != usual.get(terrain)
    ]
    return ", ".join(changes)


def score(rules: TankRules, state: State, side: str) -> list[Block]:
    total = rules.score(state)
    verdict = grade(rules.scenario, rules.projected(state), side).text
    if state.to_act is None:
        heading = f"For the {side.title()}: {verdict}."
    else:
        turn = f"turn {state.turn} of {rules.scenario.turns}"
        when = "if nothing changes hands" if rules.scenario.objectives else "so far"
        heading = f"Score {signed(total)} in {turn}. For the {side.title()} {when}: {verdict}."
    blocks: list[Block] = [Prose(heading, Tone.HEADING), _grades(rules.scenario, side), ()]
    if rules.scenario.is_mission:
        objectives = briefing.objectives(rules.scenario, state)
        blocks += *_points(rules.scenario, state), (), *([*objectives, ()] if objectives else ())
    for each in side, enemy_of(side):
        lost = [rules.units[loss.unit] for loss in state.losses]
        lost = [unit for unit in lost if unit.side == each]
        strength = sum(unit.side == each for unit in rules.units)
        out = sum(rules.units[gone.unit].side == each for gone in state.withdrawn)
        withdrew = f"withdrew {out}, and " if out else ""
        lead = f"{each.title():10} {withdrew}lost {len(lost)} of {strength}"
        blocks.append(Prose(_by_kind(lost), lead=lead + ": ") if lost else line(lead + "."))
    return [
        *blocks,
        (),
        line("Score by turn", Tone.QUIET),
        *chart(scoring.by_turn(rules.scenario, state)),
    ]


def _points(scenario: Scenario, state: State) -> list[Line]:
    """Where each side's points come from. Before the end, those to come are counted too."""
    shown = {
        "Kills": True,
        "Exits": bool(scenario.exits),
        "By the turn": any(each.per_turn for each in scenario.objectives),
        "At the end": any(each.points for each in scenario.objectives),
        "Start": bool(scenario.start_score),
        "Total": True,
    }
    to_come = state.to_act and scenario.objectives
    rows: list[list[object]] = [["Projected" if to_come else "Points", *filter(shown.get, shown)]]
    for side in SIDES:
        start = max(0, scenario.start_score * scoring.SIGNS[side])
        parts = (*scoring.final_points(scenario, state, side), start)
        rows.append([side.title(), *compress((*parts, sum(parts)), shown.values())])
    return table(rows, "<>>>>>>")


def _by_kind(units: Sequence[Unit]) -> str:
    counts = Counter(unit.kind.name for unit in units)
    return (
        listing(plural(n, name, name if name == "infantry" else "") for name, n in counts.items())
        + "."
    )


def chart(scores: Sequence[int]) -> list[Line]:
    """A bar for each turn, up or down from the line of 0. Long battles show every few turns."""
    width = 3 if len(scores) < 100 else 4
    stride = -(-len(scores) * width // _CHART_WIDTH)
    turns = range(len(scores), 0, -stride)[::-1]
    bars = [scores[turn - 1] for turn in turns]
    top, bottom = max(0, *bars), min(0, *bars)
    step = max(1, -(-(top - bottom) // (_CHART_ROWS - 1)))
    lines: list[Line] = []
    for level in range(-(-top // step), bottom // step - 1, -1):
        if level == 0:
            lines.append(line("   0 +" + "-" * width * len(bars), Tone.QUIET))
            continue
        sign = 1 if level > 0 else -1
        filled = (bar * sign > (abs(level) - 1) * step for bar in bars)
        row = "".join(("##" if is_filled else "").rjust(width) for is_filled in filled)
        tone = Tone.GOOD if level > 0 else Tone.BAD
        lines.append((Span(f"{level * step:+4} |", Tone.QUIET), Span(row.rstrip(), tone)))
    return [*lines, line("turn  " + "".join(f"{turn:{width}}" for turn in turns), Tone.QUIET)]
