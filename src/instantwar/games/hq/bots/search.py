"""Ways to spend a turn: the shots that an assault might take, and marches built move by move."""

from collections.abc import Iterator, Mapping
from operator import attrgetter
from random import Random
from typing import NamedTuple

from instantwar.games.hq.bots.evaluate import Judge
from instantwar.games.hq.bots.field import Bitboards, each, lanes_of
from instantwar.games.hq.state import MOST_STEPS

WIN = 2.0  # above any chance, so that a win in hand beats the best of prospects
by_worth = attrgetter("worth")


class Order(NamedTuple):
    verb: str
    origin: int  # spots
    target: int


class Turn(NamedTuple):
    """Some orders, the dice that they need, and where they lead."""

    worth: float
    steps: int
    range: int  # 0 without a shot
    orders: tuple[Order, ...]
    position: Bitboards
    standing: float
    used: Mapping[int, int]  # the steps that each piece has taken, by its spot


class Temper(NamedTuple):
    """How the squares that a piece might go to are ranked, before the best few are judged."""

    fear: float  # of a square where it can be shot
    zeal: float  # for a square from which it could shoot
    noise: float = 0.0


class Planner:
    def __init__(self, judge: Judge, width: int, rng: Random) -> None:
        self.judge, self.field, self.side = judge, judge.field, judge.side
        self._width = width  # squares tried for each piece
        self._rng = rng

    def begin(self, position: Bitboards, used: Mapping[int, int]) -> Turn:
        standing = self.judge.standing(position)
        return Turn(self.judge.worth(position, standing), 0, 0, (), position, standing, used)

    def own(self, turn: Turn) -> Iterator[int]:
        return each(turn.position.pieces & self.field.sides[self.side])

    def reach(self, turn: Turn, spot: int, steps: int) -> list[int]:
        """Where a piece can be after each number of steps, if the whole turn may take `steps`."""
        most = min(steps - turn.steps, MOST_STEPS - turn.used.get(spot, 0))
        return self.field.walk(1 << spot, self.field.ground & ~turn.position.occupied, most)

    def moved(self, turn: Turn, spot: int, to: int, cost: int, judged: bool = True) -> Turn:
        position = self.field.toggle(self.field.toggle(turn.position, spot), to)
        standing = turn.standing + self.judge.posts[to] - self.judge.posts[spot]
        return Turn(
            self.judge.worth(position, standing) if judged else turn.worth,
            turn.steps + cost,
            turn.range,
            (*turn.orders, Order("move", spot, to)),
            position,
            standing,
            {**turn.used, to: turn.used.get(spot, 0) + cost, spot: 0},
        )

    def capture(self, turn: Turn, steps: int) -> Turn | None:
        """The turn carried on to the enemy headquarters by the shortest way, if there is one."""
        field, wins = self.field, []
        for spot in self.own(turn):
            if field.to_goal[spot] <= MOST_STEPS:
                for cost, squares in enumerate(self.reach(turn, spot, steps)[:-1], 1):
                    if goal := field.around(squares) & field.goals:
                        orders = (*turn.orders, Order("move", spot, goal.bit_length() - 1))
                        wins.append(
                            turn._replace(worth=WIN, steps=turn.steps + cost, orders=orders)
                        )
        return min(wins, key=attrgetter("steps"), default=None)

    def shots(self, start: Turn, steps: int, far: int) -> Iterator[Turn]:
        """Each way to walk into line and shoot, and each win that a shot opens."""
        field, position = self.field, start.position
        stands = field.sights(position.prey, position.occupied)[far - 1]
        reaches = {spot: self.reach(start, spot, steps) for spot in self.own(start)}
        reaches = {spot: reach for spot, reach in reaches.items() if reach[-1] & stands}
        for victim, target in field.victims(position, self.side, -1) if reaches else ():
            sights = field.sights(target, position.occupied)[:far]
            options = [
                (spot, to, _first(reach, to), _first(sights, to) + 1)
                for spot, reach in reaches.items()
                for to in each(reach[-1] & sights[-1])
            ]
            if not options:
                continue
            emptied = field.toggle(position, victim)
            after = start._replace(position=emptied, standing=self.judge.standing(emptied))
            for spot, to, cost, length in options:
                turn = self.moved(after, spot, to, cost, judged=False) if cost else after
                beaten = not emptied.pieces & field.sides[1 - self.side]  # H14
                worth = WIN if beaten else self.judge.worth(turn.position, turn.standing)
                orders = (*turn.orders, Order("attack", to, victim))
                yield (turn := turn._replace(worth=worth, range=length, orders=orders))
                if 1 << victim & field.porches[self.side] and (win := self.capture(turn, steps)):
                    yield win

    def prospects(self, turn: Turn, temper: Temper) -> "Prospects":
        return Prospects(self, turn.position, temper, self._rng)

    def moves(self, turn: Turn, spot: int, steps: int, prospects: "Prospects") -> list[Turn]:
        """The turn carried on by each of a piece's likeliest moves."""
        ranked = prospects.ranked(spot, self.reach(turn, spot, steps))
        tried = ranked[: self._width]
        tried += [move for move in ranked[self._width :] if prospects.urgent >> move[1] & 1]
        return [self.moved(turn, spot, to, cost) for _, to, cost in tried]

    def complete(self, turn: Turn, steps: int, prospects: "Prospects") -> list[Turn]:
        """Add the best move again and again, while it helps. Gives each stage, and the first tries.

        A piece's gain is judged anew only when it comes to the top, which saves most of the work.
        """
        found, queue = [turn], []
        for spot in self.own(turn) if turn.steps < steps else ():
            if moves := self.moves(turn, spot, steps, prospects):
                best = max(moves, key=by_worth)
                queue.append((best.worth - turn.worth, spot, best))
                found += moves if steps <= MOST_STEPS else ()
        while queue and turn.steps < steps:
            queue.sort(key=lambda entry: entry[:2])
            gain, spot, best = queue.pop()
            if len(best.orders) == len(turn.orders) + 1:
                if gain <= 0:
                    break
                found.append(turn := best)
            elif moves := self.moves(turn, spot, steps, prospects):
                best = max(moves, key=by_worth)
                queue.append((best.worth - turn.worth, spot, best))
        return found

    def dash(self, turn: Turn, steps: int, prospects: "Prospects") -> Turn:
        """Send several pieces at once by the look of the ground, where one alone would not dare."""
        firsts = [
            (ranked[0][0], spot)
            for spot in self.own(turn)
            if (ranked := prospects.ranked(spot, self.reach(turn, spot, steps)))
        ]
        for _, spot in sorted(firsts, reverse=True):
            ranked = prospects.ranked(spot, self.reach(turn, spot, steps))
            if ranked and ranked[0][0] > 0:
                turn = self.moved(turn, spot, *ranked[0][1:], judged=False)
        return turn._replace(worth=self.judge.worth(turn.position, turn.standing))


def _first(layers: list[int] | tuple[int, ...], spot: int) -> int:
    return next(number for number, layer in enumerate(layers) if layer >> spot & 1)


class Prospects:
    """A first look at every spot, made once for a position."""

    def __init__(self, planner: Planner, position: Bitboards, temper: Temper, rng: Random) -> None:
        field, side = planner.field, planner.side
        pieces, occupied, prey = position
        own, enemy = field.sides[side], field.sides[1 - side]
        free = field.ground & ~occupied
        reached = field.walk(pieces & enemy, free)
        _, likely, slight = field.sights(reached[3], occupied)
        sure = field.sights(reached[2], occupied)[1]
        stands = field.walk(field.sights(prey & own, occupied)[1] & field.ground, free)
        self._layers = [
            *(
                (sum(field.hunted(squares, lane) for lane in lanes_of(side)), -temper.fear * share)
                for squares, share in ((slight, 0.17), (likely, 0.36), (sure, 0.4))
            ),
            (stands[3], temper.zeal * 0.55),
            (stands[2], temper.zeal * 0.35),
            (field.porches[side], planner.judge.weights.storm),
        ]
        self._posts, self._noise, self._rng = planner.judge.posts, temper.noise, rng
        self._scores: dict[int, float] = {}
        # With an enemy at the gate, every square that might bar its way is worth judging.
        self.urgent = field.porches[1 - side] if field.at_the_gate(position, 1 - side) else 0

    def _score(self, spot: int) -> float:
        score, bit = self._posts[spot], 1 << spot
        for squares, share in self._layers:
            if squares & bit:
                score += share
        self._scores[spot] = score = score + self._noise * self._rng.random()
        return score

    def ranked(self, spot: int, reach: list[int]) -> list[tuple[float, int, int]]:
        """The gain, the spot and the steps of each of a piece's moves, the best first."""
        known, moves = self._scores, []
        here = known.get(spot) or self._score(spot)
        for cost in range(1, len(reach)):
            for to in each(reach[cost] ^ reach[cost - 1]):
                moves.append(((known.get(to) or self._score(to)) - here, to, cost))
        return sorted(moves, reverse=True)
