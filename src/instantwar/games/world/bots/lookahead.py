"""Choosing among whole turns by the enemy's reply to each.

A purchase is judged with the attacks, moves and placing that would follow it; a set of attacks
with its moves and placing (`Campaign`); and a deployment is made again to meet the reply to it.
"""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from instantwar.core.bots import Budget
from instantwar.games.world.bots.aftermath import aftermath
from instantwar.games.world.bots.attacks import Offensive
from instantwar.games.world.bots.deployment import Deployment
from instantwar.games.world.bots.forecast import NOBODY
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import Position
from instantwar.games.world.bots.purchase import Quartermaster
from instantwar.games.world.bots.reply import Reply
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.units import SHIPS

CALMEST, LOUDEST = 0.4, 3.0  # the bounds of an alarm
NOISE = 0.5  # in IPC; a smaller difference means nothing
ESCORTS = (-3.0, -15.0)  # what an attack on the fleet is to gain the enemy, in heavier purchases


def verdict(deployment: Deployment, goals: Goals) -> float:
    """A deployment's score, with the reply in place of a part of the risks that it counted."""
    if not (foresight := deployment.position.doctrine.foresight):
        return deployment.score
    reply = Reply(deployment.position, goals)
    return deployment.score + foresight * (deployment.risk - reply.total)


def best_deployment(position: Position, goals: Goals, budget: Budget) -> Deployment:
    """Each rethink fears more where the last reply struck hard, and less where it stayed away."""
    doctrine = position.doctrine
    deployment = Deployment(position, goals, doctrine)
    if not doctrine.looks_ahead:
        return deployment
    alarmed, tried = position.copy(), []
    alarms: dict[str, float] = {}
    while True:
        left = deployment.position
        left.alarms = {}
        reply, threats = Reply(left, goals), Threats(left, goals)
        risks = {area: threats.risk(area, left.fixed.get(area, NOBODY)) for area in left.exposed()}
        feared = {
            area: risk + doctrine.foresight * (reply.losses.get(area, 0.0) - risk)
            for area, risk in risks.items()
        }
        tried.append((deployment.score + deployment.risk - sum(feared.values()), deployment))
        if len(tried) > doctrine.rethinks or not budget.spend():
            return max(tried, key=lambda trial: trial[0])[1]
        for area, risk in risks.items():
            due = (feared[area] + NOISE) / (risk + NOISE)
            alarms[area] = max(CALMEST, min(LOUDEST, alarms.get(area, 1.0) * due))
        alarmed.alarms = alarms
        deployment = Deployment(alarmed, goals, doctrine)


def best_purchase(
    usual: Quartermaster, position: Position, goals: Goals, budget: Budget
) -> Quartermaster:
    """The usual purchase, unless it would feed the enemy ships that another would save."""
    if not position.doctrine.looks_ahead or usual.basket.keys().isdisjoint(SHIPS):
        return usual
    best, least = usual, _sunk(position, goals, usual.basket) - position.doctrine.conviction
    tried = [usual.basket]
    for other in _other_purchases(position, goals, usual.fees):
        if least <= 0 or not budget.spend():
            break
        if other.basket not in tried:
            tried.append(other.basket)
            if (sunk := _sunk(position, goals, other.basket)) < least - NOISE:
                best, least = other, sunk
    return best


def _other_purchases(position: Position, goals: Goals, fees: int) -> Iterator[Quartermaster]:
    for exposure in (*ESCORTS, None):
        quartermaster = Quartermaster(position, goals, fees)
        quartermaster.shop(exposure)
        yield quartermaster


def _sunk(position: Position, goals: Goals, basket: Mapping[str, int]) -> float:
    """What the reply gains at sea, after the whole turn that follows a purchase."""
    stocked, bought = position.copy(), position.state.bought
    more = {kind: bought.get(kind, 0) + count for kind, count in basket.items()}
    stocked.state = replace(position.state, bought={**bought, **more})
    attacks = Offensive(stocked, goals, position.doctrine).choose()
    hasty = position.doctrine._replace(polish=1, stands=0)
    reply = Reply(Deployment(aftermath(stocked, attacks), goals, hasty).position, goals)
    return sum(
        loss * (position.doctrine.burnt if area in position.graveyards else 1.0)
        for area, loss in reply.losses.items()
        if position.board.areas[area].is_sea
    )
