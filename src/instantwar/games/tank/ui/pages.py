"""The scenario card (T25), the score and the grades of victory."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from instantwar.core.presenter import Verdict
from instantwar.core.text import PAGE_WIDTH, Block, Line, Prose, Span, line, table
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural
from instantwar.games.tank.board import TERRAIN_NAMES, points
from instantwar.games.tank.rules import TankRules, signed
from instantwar.games.tank.rules.combat import STANDARD_TABLE
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import State
from instantwar.games.tank.ui.panel import factors
from instantwar.games.tank.units import COMMONS, KINDS, LIBERATION, SIDES, Kind, Unit, enemy_of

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


def card(rules: TankRules, side: str) -> list[Block]:
    scenario = rules.scenario
    forces = [_force(scenario, each) for each in SIDES]
    depth = max(map(len, forces))
    left, right = (force + [("", "", "")] * (depth - len(force)) for force in forces)
    rows = [(*one, "  ", *other) for one, other in zip(left, right, strict=True)]
    blocks: list[Block] = [*table(rows, "<<><<<>")]
    if any(len(row[0].text) > PAGE_WIDTH for row in table(rows)):
        blocks = [*table(forces[0], "<<>"), (), *table(forces[1], "<<>")]
    goal = "above" if side == COMMONS else "below"
    return [
        *blocks,
        (),
        Prose(
            f"{plural(scenario.turns, 'turn')}. The score is +1 for each Liberation unit killed "
            f"and -1 for each Commons unit lost. The {side.title()} win if it ends {goal} 0."
        ),
        _grades(scenario, side),
        *_house_rules(scenario),
    ]


def _force(scenario: Scenario, side: str) -> list[tuple[str, str, str]]:
    kinds = Counter(unit.kind for unit in scenario.units if unit.side == side)
    letter = str.upper if side == COMMONS else str.lower
    return [
        (side.title(), "Att-Def-Mov", "Rng"),
        *(
            (f"{count:2} {kind.name} ({letter(kind.letter)})", factors(kind), str(kind.range))
            for kind, count in kinds.items()
        ),
    ]


def _grades(scenario: Scenario, side: str) -> Prose:
    sign = 1 if side == COMMONS else -1
    best = sum(unit.side != side for unit in scenario.units)
    floors = {1: "marginal", scenario.clear: "clear", scenario.decisive: "decisive"}
    wins = [f"{name} {signed(sign * floor)}" for floor, name in floors.items() if floor <= best]
    worse = "below" if side == COMMONS else "above"
    return Prose(f"Defeat {worse} 0, draw at 0. Victory: {', '.join(wins)}.")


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
    verdict = grade(rules.scenario, total, side).text
    if state.to_act is None:
        heading = f"For the {side.title()}: {verdict}."
    else:
        turn = f"turn {state.turn} of {rules.scenario.turns}"
        heading = f"Score {signed(total)} in {turn}. For the {side.title()} so far: {verdict}."
    blocks: list[Block] = [Prose(heading, Tone.HEADING), _grades(rules.scenario, side), ()]
    for each in side, enemy_of(side):
        lost = [rules.units[loss.unit] for loss in state.losses]
        lost = [unit for unit in lost if unit.side == each]
        strength = sum(unit.side == each for unit in rules.units)
        lead = f"{each.title():10} lost {len(lost)} of {strength}"
        blocks.append(Prose(_by_kind(lost), lead=lead + ": ") if lost else line(lead + "."))
    return [*blocks, (), line("Score by turn", Tone.QUIET), *chart(scores_by_turn(rules, state))]


def _by_kind(units: Sequence[Unit]) -> str:
    counts = Counter(unit.kind.name for unit in units)
    return (
        listing(plural(n, name, name if name == "infantry" else "") for name, n in counts.items())
        + "."
    )


def scores_by_turn(rules: TankRules, state: State) -> list[int]:
    """The score at the end of each turn so far."""
    changes = [0] * state.turn
    for loss in state.losses:
        changes[loss.turn - 1] += 1 if rules.units[loss.unit].side == LIBERATION else -1
    return list(accumulate(changes))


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
