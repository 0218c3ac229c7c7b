"""Choosing where every stack goes: one at a time, each given the others."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from instantwar.games.tyke.bots.evaluate import Judge, volley
from instantwar.games.tyke.bots.theatre import MOVES, Army, Theatre, Unit

# Where each mover ends the turn.
Posting = tuple[int, ...]


class Mover(NamedTuple):
    """A stack, with what it has left to do in this turn."""

    unit: Unit
    dice: float
    ends: Sequence[int]  # where it may end the turn; first of all, where it is


def fresh_movers(theatre: Theatre, side: int, army: Army, enemy: Army) -> list[Mover]:
    """An army at the start of an imagined turn, in which enemies bar only the hexes they hold."""
    held, goal = {unit.at for unit in enemy.units}, theatre.homes[1 - side]
    movers = []
    for unit in army.units:
        ends = [at for at in theatre.reach(unit.kind, unit.at) if at not in held and at != unit.at]
        ends += [goal] * (theatre.walking[side][unit.at] <= MOVES[unit.kind])
        movers.append(Mover(unit, unit.pieces, [unit.at, *ends]))
    return movers


class Search:
    """The rest of one side's turn."""

    def __init__(
        self, judge: Judge, movers: Sequence[Mover], entered: float, enemy: Army, eventful: bool
    ) -> None:
        self.judge, self.movers, self.entered, self.enemy = judge, movers, entered, enemy
        self.eventful = eventful
        self.worths: dict[Posting, float] = {}  # of each posting that has been judged
        self._theatre, self._side = judge.theatre, judge.side
        self._targets = sum({1 << unit.at for unit in enemy.units})
        self.still: Posting = tuple(mover.unit.at for mover in movers)

    def outcome(self, posting: Posting) -> tuple[Army, Army, bool]:
        """Both armies after the moves and their fire, and whether the turn is eventful."""
        theatre, goal = self._theatre, self._theatre.homes[1 - self._side]
        units, entered, fires = [], self.entered, []
        for ((kind, at, pieces), dice, _), end in zip(self.movers, posting, strict=True):
            if end == goal:
                entered += pieces
            else:
                units.append(Unit(kind, end, pieces))
            if dice and (
                covered := (theatre.within(kind, at) | theatre.within(kind, end)) & self._targets
            ):
                fires.append((covered, dice))
        enemy = volley(theatre, 1 - self._side, self.enemy, fires)[0] if fires else self.enemy
        return (
            Army(units, entered),
            enemy,
            self.eventful or entered > self.entered or enemy != self.enemy,
        )

    def worth(self, posting: Posting) -> float:
        if (worth := self.worths.get(posting)) is None:
            worth = self.worths[posting] = self.judge.worth(*self.outcome(posting))
        return worth

    def free_ends(self, posting: Posting, index: int) -> Iterable[int]:
        """Where one mover may end, given the others. Only one kind stands on a hex (Y9)."""
        kind, bases = self.movers[index].unit.kind, self._theatre.homes
        pairs = zip(self.movers, posting, strict=True)
        held = {end for mover, end in pairs if mover.unit.kind != kind and end not in bases}
        return (end for end in self.movers[index].ends if end not in held)

    def improve(self, posting: Posting, rounds: int) -> Posting:
        for _ in range(rounds):
            before = posting
            for n in range(len(posting)):
                tries = (
                    (*posting[:n], end, *posting[n + 1 :]) for end in self.free_ends(posting, n)
                )
                posting = max(tries, key=self.worth, default=posting)
            if posting == before:
                break
        return posting

    def towards(self, appeal: Callable[[Mover, int], float]) -> Posting:
        """Each stack on the hex that appeals most to it, whatever comes of that."""
        posting = list(self.still)
        for n, mover in enumerate(self.movers):
            ends = self.free_ends(tuple(posting), n)
            posting[n] = max(ends, key=partial(appeal, mover), default=posting[n])
        return tuple(posting)

    def forwards(self, mover: Mover, end: int) -> float:
        return -self._theatre.to_go(self._side, mover.unit._replace(at=end))

    def into_range(self, mover: Mover, end: int) -> float:
        """A shot if there is one, from as far off as may be; else forwards."""
        within, (kind, at, _) = self._theatre.within, mover.unit
        if mover.dice and (within(kind, at) | within(kind, end)) & self._targets:
            return self._clearance(end)
        return self.forwards(mover, end)

    def away(self, mover: Mover, end: int) -> float:
        """Out of the enemy's reach, and as far forward as that allows."""
        zones = (self._theatre.zone(kind, at) for kind, at, _ in self.enemy.units)
        return self.forwards(mover, end) - 100 * sum(zone >> end & 1 for zone in zones)

    def _clearance(self, end: int) -> int:
        return min(self._theatre.apart(end, unit.at) for unit in self.enemy.units)
