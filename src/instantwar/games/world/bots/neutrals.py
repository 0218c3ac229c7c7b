"""Entering a neutral, where it brings troops nearer the front than any free way would (W19)."""

from collections.abc import Iterator

from instantwar.games.world.bots.attacks import Offensive
from instantwar.games.world.bots.forecast import NOBODY, UNOPPOSED, with_more
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.muster import Pick
from instantwar.games.world.bots.position import TROOPS, Position
from instantwar.games.world.bots.shipping import BULK
from instantwar.games.world.bots.sizing import Attack
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.rules.land import NEUTRAL_FEE

MARGIN = 3.0  # by which an entry must pay, since it opens the way to the enemy too


def best_entry(offensive: Offensive, position: Position, goals: Goals) -> Attack | None:
    """With the units that `offensive` has left, if any entry is worth its fee."""
    entries = (
        _entry(offensive, position, goals, neutral, zone, picks)
        for neutral in sorted(position.neutrals)
        if not goals.is_stranded(neutral) and goals.is_in_theatre(neutral)
        for zone, picks in _ways_in(offensive, goals, neutral)
    )
    return max(filter(None, entries), key=lambda entry: entry.value, default=None)


def _ways_in(offensive: Offensive, goals: Goals, neutral: str) -> Iterator[tuple[str, list[Pick]]]:
    """Overland, and from each zone. A pick costs what its units could gain without the entry."""
    position, muster = offensive.position, offensive.muster
    yield (
        "",
        [
            Pick(index, squad.kind, squad.size, squad.size * BULK[squad.kind] * best)
            for index, squad in enumerate(position.squads)
            if squad.kind in TROOPS
            and squad.size
            and squad.area in position.board.areas[neutral].land
            for best in [max(map(goals.draw, position.marches(squad)))]
        ],
    )
    for zone in muster.beaches(neutral):
        if zone not in position.hostile:
            infantry, armour, _ = muster.by_land(neutral, zone)
            eagerness = min(0.0, position.doctrine.embarking)  # is for landing on the enemy
            yield zone, [pick._replace(cost=pick.cost - eagerness) for pick in infantry + armour]


def _entry(
    offensive: Offensive,
    position: Position,
    goals: Goals,
    neutral: str,
    zone: str,
    picks: list[Pick],
) -> Attack | None:
    army, value, chosen = NOBODY, -float(NEUTRAL_FEE), []
    for pick in picks:
        if (gain := pick.number * BULK[pick.kind] * goals.draw(neutral) - pick.cost) > 0:
            army, value = with_more(army, pick.kind, pick.number), value + gain
            chosen.append(pick)
    if value <= MARGIN:
        return None
    entered = position.copy()
    entered.capture(neutral)
    value -= Threats(entered, goals).risk(neutral, army)
    value -= offensive.muster.peril(zone, chosen) if zone else 0.0
    entry = Attack(neutral, tuple(chosen), army, UNOPPOSED, value, -NEUTRAL_FEE)
    return entry if value > MARGIN else None
