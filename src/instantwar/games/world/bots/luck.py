"""What the dice may do to an attack, which `aftermath` takes to go as planned."""

from instantwar.games.world.bots.forecast import (
    ARM,
    BAT,
    BMB,
    COSTS,
    FTR,
    INF,
    after_hits,
    at_cost,
    forecast,
    price_of,
)
from instantwar.games.world.bots.position import Position, has_ships
from instantwar.games.world.bots.sizing import Attack, survivors
from instantwar.games.world.powers import CAPITALS

CAPITAL = 150.0  # IPC that are lost if an attack fails to take one


def variance(position: Position, attack: Attack) -> float:
    """Of an attack's worth, roughly: whether it succeeds, and what it loses either way."""
    army, outlook = attack.army, attack.outlook
    if not outlook.damage:
        return 0.0
    chance = outlook.take if army[INF] or army[ARM] else outlook.win
    swing = 0.6 * price_of(position.defenders(attack.target)) + 0.4 * price_of(army)
    swing += 2 * position.board.areas[attack.target].income
    return chance * (1 - chance) * swing**2 + 6 * outlook.cost


def shortfall(position: Position, attack: Attack) -> float:
    """What an attack is expected to bring, less what `aftermath` takes it to."""
    target, army = attack.target, attack.army
    if attack.wears:
        return attack.gain + price_of(army)
    if target not in position.foes:
        return 0.0
    shells = sum(pick.number for pick in attack.picks if pick.kind == BAT and pick.way)
    defenders, arms = position.defenders(target), at_cost(position.arms_against(target))
    outlook = forecast(army, defenders, arms, target in position.guns, shells)
    left, garrison = after_hits(army, round(attack.outlook.hits)), survivors(army, attack.outlook)
    taken = attack.outlook.take >= 0.4 and bool(army[INF] or army[ARM])
    kept = COSTS[FTR] * left[FTR] + COSTS[BMB] * left[BMB]
    kept += price_of(garrison) if taken or has_ships(garrison) else 0
    expected = outlook.damage - outlook.cost - (price_of(defenders) - price_of(army) + kept)
    if not taken:
        return expected - position.doctrine.setback * (1 - outlook.win) * price_of(army) / 2
    ground = CAPITAL if target in CAPITALS else 0.6 + 0.9 * position.board.areas[target].income
    setback = position.doctrine.setback * price_of(army)
    return expected - (1 - attack.outlook.take) * (ground + setback)
