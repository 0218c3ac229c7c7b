"""Between the game and the bits: a view as a position, and a turn as orders with a reason."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from instantwar.core.bots import Plan
from instantwar.core.rules import NEXT
from instantwar.games.hq.bots.evaluate import capture_chance
from instantwar.games.hq.bots.field import KINDS, Bitboards, Field, survey
from instantwar.games.hq.bots.search import WIN, Turn
from instantwar.games.hq.rules import ASSAULT, MARCH, Headquarters
from instantwar.games.hq.rules.chances import ROLLS
from instantwar.games.hq.state import FIGHTERS, SIDES, State


class Situation(NamedTuple):
    field: Field
    side: int
    position: Bitboards
    used: Mapping[int, int]  # the steps already taken, by spot


def size_up(rules: Headquarters, view: State) -> Situation:
    field, side = survey(rules.board, view), SIDES.index(view.to_act)
    stepped = (piece for piece in view.pieces if piece.steps)
    used = {field.spot(side, FIGHTERS.index(p.kind), p.at): p.steps for p in stepped}
    return Situation(field, side, field.position(view), used)


def roll_chance(turns: Sequence[Turn]) -> float:
    """The chance that an assault's dice allow one of these turns."""
    return sum(
        share
        for (green, red), share in ROLLS.items()
        if any(turn.steps <= green and turn.range <= red for turn in turns)
    )


def choice(situation: Situation, start: Turn, assault: bool, turns: Sequence[Turn] = ()) -> Plan:
    kill = roll_chance([turn for turn in turns if turn.range])
    if assault:
        win = roll_chance([turn for turn in turns if turn.worth == WIN])
        aim = "wins the game" if win else "destroys a piece"
        return Plan((ASSAULT,), f"An assault {aim} {win or kill:.0%} of the time.")
    if _capture(situation, start.position, situation.side) == 1:
        reason = "Any march brings a piece onto the enemy headquarters."
    elif _capture(situation, start.position, 1 - situation.side):
        reason = "The headquarters is in danger, and a march has the steps to guard it."
    elif kill:
        reason = f"It gains better ground, and passes up a {kill:.0%} chance of a kill."
    else:
        reason = "No roll of an assault would bring a shot."
    return Plan((MARCH,), reason)


def orders(situation: Situation, start: Turn, turn: Turn) -> Plan:
    name = situation.field.name
    actions = tuple((verb, name(origin), name(target)) for verb, origin, target in turn.orders)
    if turn.worth == WIN:
        return Plan(actions, "It wins the game." if len(actions) == 1 else "It leads to a win now.")
    return Plan((*actions, NEXT), _reason(situation, start, turn))


def _capture(situation: Situation, position: Bitboards, side: int) -> float:
    field = situation.field
    reached = field.walk(position.pieces, field.ground & ~position.occupied)
    return capture_chance(field, position, side, reached)


def _reason(situation: Situation, start: Turn, turn: Turn) -> str:
    if not turn.orders:
        return "No step would better the position."
    field, enemy, first = situation.field, 1 - situation.side, turn.orders[0]
    if turn.range:
        victim = next(order.target for order in turn.orders if order.verb == "attack")
        prey = f"the {FIGHTERS[victim // field.span % KINDS]} on {field.name(victim)}"
        return (
            f"It destroys {prey}." if first.verb == "attack" else f"From there it can shoot {prey}."
        )
    if _capture(situation, turn.position, enemy) < _capture(situation, start.position, enemy):
        return "This turn must bar the enemy's way to the headquarters."
    if _exposed(field, start.position, first.origin) and not _exposed(
        field, turn.position, first.target
    ):
        return "It steps out of reach of the enemy's next assault."
    _, occupied, prey_squares = turn.position
    reach = field.walk(1 << first.target, field.ground & ~occupied)[-1]
    if reach & field.sights(prey_squares, occupied)[-1]:
        return "From there it threatens a shot next turn."
    nearer = field.to_goal[first.target] < field.to_goal[first.origin]
    return "It closes on the enemy headquarters." if nearer else "It falls in with the defence."


def _exposed(field: Field, position: Bitboards, spot: int) -> bool:
    reached = field.walk(position.pieces, field.ground & ~position.occupied)[-1]
    fire = field.sights(reached, position.occupied)[-1]
    return bool(field.hunted(fire, spot // field.span) >> spot & 1)
