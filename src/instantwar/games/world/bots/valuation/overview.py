"""The war as a whole in one row of numbers: each power's means, and how near a victory is."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import log, log1p
from operator import mul

from instantwar.games.world.bots.forecast import BMB, COSTS, NOBODY, price_of, ramp
from instantwar.games.world.bots.valuation.areas import Row
from instantwar.games.world.bots.valuation.danger import Numbers
from instantwar.games.world.bots.valuation.snapshot import Snapshot
from instantwar.games.world.bots.valuation.survey import RINGS, Survey
from instantwar.games.world.powers import ALLIES, AXIS, ENEMIES, MEMBERS, POWERS, SIDE
from instantwar.games.world.units import HEAVY_BOMBERS, INDUSTRIAL_TECHNOLOGY

_USUAL_TARGETS = {ALLIES: 110, AXIS: 84}  # where a side has none, income still wins wars
_TAKEN = 0.6  # of the income that a power could take in its turn, the part that it will
_ENOUGH_RAIDERS = 4


def context(snapshot: Snapshot, survey: Survey) -> Numbers:
    """How the war stands. It goes with every area, whose worth depends on it."""
    incomes, known = snapshot.incomes, snapshot.state.technologies
    allies, axis = (
        1 + sum(price_of(survey.waves[power].total) for power in powers)
        for powers in MEMBERS.values()
    )
    return (
        min(snapshot.state.round, 12) / 10,
        (incomes["germany"] + incomes["japan"] - 57) / 20,
        (incomes["germany"] - 24) / 15,
        (incomes["ussr"] - 20) / 10,
        *(HEAVY_BOMBERS in known[power] for power in ("japan", "usa")),
        2 * log(axis / allies) + 0.5,
        *(side in snapshot.generals for side in MEMBERS),
    )


def overview(snapshot: Snapshot, survey: Survey, territories: Mapping[str, Row]) -> Numbers:
    grabs = dict.fromkeys(POWERS, 0.0)  # the income that each power could take
    for row in territories.values():
        for power, chance in row.danger.captures:
            grabs[power] += chance * snapshot.board.areas[row.area].income
    means = (n for power in POWERS for n in _means(snapshot, survey, power, grabs[power]))
    return (
        1.0,
        min(snapshot.state.round, 12) / 10,
        snapshot.state.round == 1,
        *(side in snapshot.generals for side in MEMBERS),
        *means,
        *_targets(snapshot, grabs),
        *_capitals(snapshot, survey, territories),
    )


def _capitals(
    snapshot: Snapshot, survey: Survey, territories: Mapping[str, Row]
) -> Iterator[float]:
    """How each may fall, and the strengths round the two that armies can march between."""
    for power in POWERS.values():
        falls = territories[power.capital].danger.falls
        yield from (chance * (power.id in snapshot.solvent) for chance in falls)
    for power in (POWERS["ussr"], POWERS["germany"]):
        for side in MEMBERS:
            near = survey.strengths[side][snapshot.index[power.capital], RINGS.index(2)]
            yield 0.35 * log1p(near)


def _means(snapshot: Snapshot, survey: Survey, power: str, grab: float) -> Numbers:
    prices = [price / 100 for price in map(mul, survey.waves[power].total, COSTS)]
    known, income = set(snapshot.state.technologies[power]), snapshot.incomes[power]
    solvent, heavy = power in snapshot.solvent, HEAVY_BOMBERS in known
    return (
        *prices,
        snapshot.state.treasury[power] / 100,
        solvent * income / 20,
        grab / 15,
        power == snapshot.state.power,
        heavy,
        heavy * prices[BMB],
        (INDUSTRIAL_TECHNOLOGY in known) * income / 30,
        len(known - {HEAVY_BOMBERS, INDUSTRIAL_TECHNOLOGY}) / 3,
        not solvent,
        solvent * ramp(max(_raiders(snapshot, survey, power), default=0) / _ENOUGH_RAIDERS),
    )


def _raiders(snapshot: Snapshot, survey: Survey, power: str) -> Iterator[int]:
    """The heavy bombers in range of each of a power's industries."""
    for enemy in ENEMIES[power]:
        if HEAVY_BOMBERS in snapshot.state.technologies[enemy]:
            for area in snapshot.industries:
                if snapshot.state.owners[area] == power:
                    yield survey.waves[enemy].armies.get(area, NOBODY)[BMB]


def _targets(snapshot: Snapshot, grabs: dict[str, float]) -> Numbers:
    """Steps of nearness to each income target (W74): now, and as the round may end."""
    incomes: Counter[str] = Counter()
    for power, income in snapshot.incomes.items():
        incomes[SIDE[power]] += income
    targets = snapshot.war.options.income_target
    allies, axis = (incomes[side] - (targets[side] or _USUAL_TARGETS[side]) for side in MEMBERS)
    moved = list(POWERS).index(snapshot.state.power)
    swing = sum(
        _TAKEN * grabs[power] * (1 if SIDE[power] == AXIS else -1) for power in list(POWERS)[moved:]
    )
    axis_soon = [ramp((axis + swing + 12) / 3 - step) for step in range(5)]
    return (
        (axis + 22) / 10,
        *(ramp((axis + 22) / 5 - step) for step in range(5)),
        *axis_soon,
        *(near * moved / 4 for near in axis_soon),
        *(ramp((allies + 12) / 4 - step) for step in range(3)),
        *(ramp((allies - swing + 8) / 4 - step) for step in range(3)),
    )
