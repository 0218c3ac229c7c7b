"""Finding the units for an attack or a reinforcement, from wherever is best."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from instantwar.core.bots import Budget
from instantwar.core.errors import Refusal
from instantwar.core.rules import Action, Order
from instantwar.games.world.odds import attack_odds
from instantwar.games.world.odds.strike import best_strike
from instantwar.games.world.powers import CAPITALS
from instantwar.games.world.rules import air, combat, forces, landing
from instantwar.games.world.state import COMBAT_MOVE, State
from instantwar.games.world.ui.position import PositionCache, success
from instantwar.games.world.ui.rehearsal import Rehearsal
from instantwar.games.world.units import (
    AIRCRAFT,
    KINDS,
    SHIPS,
    TRANSPORT,
    TROOPS,
    counted,
    move_of,
)

_LONGEST_CROSSING = 4  # steps: aboard, two zones, and ashore
_SEARCH_WORK = 120_000  # battles tried for the cheapest force, times their size squared
_MOST_TRIES = 150


class Source(NamedTuple):
    """Like units in one area, and where they go: to the target, or to the sea before its beach."""

    origin: str
    to: str
    kind: str

    @classmethod
    def of(cls, action: Action) -> "Source":
        return cls(action[1], action[2], action[4])


class SafeRehearsal(Rehearsal):
    """It takes an order that would leave an aircraft with no place to land for an illegal one."""

    def outcome(self, action: Action) -> State | None:
        after = super().outcome(action)
        harmless = after is None or action[4] in TROOPS
        return after if harmless or not self._strands(after or self.state) else None

    def _strands(self, after: State) -> bool:
        war, before = self.war, self.state
        if before.phase == COMBAT_MOVE:
            # Without kamikazes, the rules themselves see to it.
            return war.options.kamikazes and len(self._doomed(after)) > len(self._doomed(before))
        lost = (forces.total(s for _, s in landing.astray(war, state)) for state in (after, before))
        return next(lost) > next(lost)

    def _doomed(self, state: State) -> Sequence[object]:
        return (
            [] if landing.can_all_land(self.war, state) else landing.far_from_land(self.war, state)
        )


class Muster:
    def __init__(self, position: PositionCache, target: str) -> None:
        self._position, self._war, self._state = position, position.war, position.state
        self.target = target
        self.attacking = position.decision == COMBAT_MOVE

    @cached_property
    def _strike(self) -> Sequence[Action]:
        best = best_strike(self._war, self._state, self.target) if self.attacking else None
        return best[0].orders if best else ()

    @cached_property
    def available(self) -> Mapping[Source, int]:
        """The most that each source could add, the best sources first."""
        state, areas, found = self._state, self._war.board.areas, Counter[Source]()
        technologies = state.technologies[state.power]
        by_sea = areas[self.target].is_sea
        kinds = (*(SHIPS if by_sea else TROOPS), *AIRCRAFT)
        for origin, steps in air.distances(self._war, state, self.target).items():
            here = {s.kind for s in forces.everyone(state, origin) if s.power == state.power}
            if origin in self._position.attacks:
                here -= {*AIRCRAFT, *SHIPS}  # they have their task
            near = [
                kind
                for kind in here.intersection(kinds)
                if 0
                < steps
                <= (_LONGEST_CROSSING if kind in TROOPS else move_of(kind, technologies))
            ]
            able = self._position.reach(origin).get(self.target, {}) if near else {}
            found |= {Source(origin, self.target, k): able[k] for k in near if k in able}
        for action in self._strike:
            if action[4] != TRANSPORT or action[2] == self.target:
                found |= {Source.of(action): int(action[3])}
        return {source: found[source] for source in sorted(found, key=self._rank)}

    def _rank(self, source: Source) -> tuple[object, ...]:
        """By land before by sea; then from where the enemy is least near, and the capital last."""
        state, areas, origin = self._state, self._war.board.areas, source.origin
        steps = air.distances(self._war, state, source.to).get(origin, air.FAR)
        marches = self._position.marches(origin, source.to, source.kind)
        facing = sum(
            forces.value(forces.defenders(state, other))
            for other in areas[origin].land
            if other != self.target
        )
        pressure = steps if source.kind not in TROOPS else facing
        kind = list(KINDS).index(source.kind)
        return source.to != self.target, kind, not marches, pressure, origin in CAPITALS, origin

    def everything(self) -> Order:
        rehearsal = SafeRehearsal(self._war, self._state)
        for drop in (action for action in self._strike if action[0] == "drop"):
            rehearsal.add(drop)
        strike = [(Source.of(a), int(a[3])) for a in self._strike if a[0] == "move"]
        for source, most in strike if self.attacking else self.available.items():
            self._add(rehearsal, source, most)
        return tuple(rehearsal.actions)

    def one_source(self, source: Source, number: int) -> Order:
        rehearsal = SafeRehearsal(self._war, self._state)
        if (sent := self._add(rehearsal, source, number)) < number:
            raise self._too_few(sent, source.kind, f" from {self._war.name(source.origin)}")
        return tuple(rehearsal.actions)

    def these(self, wanted: Mapping[str, int | None]) -> Order:
        """So many of each kind; None for all of it."""
        rehearsal = SafeRehearsal(self._war, self._state)
        for kind in sorted(wanted, key=lambda kind: kind in AIRCRAFT):
            sent = self._gather(rehearsal, kind, wanted[kind])
            if sent < (wanted[kind] or 1):
                raise self._too_few(sent, kind, "")
        return tuple(rehearsal.actions)

    def cheapest(self, chance: float, budget: Budget) -> Order | None:
        """The least IPC of units that would bring the attack to a chance, if any would."""
        most = Counter[str]()
        for source, number in self.available.items():
            most[source.kind] += number if source.to == self.target else 0
        kinds = sorted(+most, key=lambda kind: -KINDS[kind].cost)
        size = sum(most.values()) + forces.total(forces.defenders(self._state, self.target))
        tries = min(_MOST_TRIES, _SEARCH_WORK // max(1, size) ** 2)
        budget.grant(tries + sum(number.bit_length() for number in most.values()))
        tried: dict[tuple[int, ...], tuple[Order, bool]] = {}

        def enough(*counts: int) -> bool:
            if counts not in tried:
                budget.spend()
                order, odds = self._trial(dict(zip(kinds, counts, strict=True)))
                tried[counts] = order, odds >= chance
            return tried[counts][1]

        def cost(counts: Sequence[int]) -> int:
            return sum(n * KINDS[kind].cost for n, kind in zip(counts, kinds, strict=False))

        def fewest(counts: Sequence[int], at: int) -> list[int]:
            def key(n: int) -> bool:
                return enough(*counts[:at], n, *counts[at + 1 :])

            return [*counts[:at], bisect_left(range(counts[at]), True, key=key), *counts[at + 1 :]]

        best = [most[kind] for kind in kinds]
        if not kinds or not enough(*best):
            everything = self.everything()
            return everything if self._chance(self._after(everything)) >= chance else None
        for at in range(len(kinds)):
            best = fewest(best, at)
        # Then each mix of the dearer kinds, filled up with as many of the cheapest as would pay.
        tries += len(tried)
        mixes = product(*(range(min(most[kind], _MOST_TRIES // 10) + 1) for kind in kinds[:-1]))
        for mix in sorted(mixes, key=cost):
            spare = min(most[kinds[-1]], (cost(best) - 1 - cost(mix)) // KINDS[kinds[-1]].cost)
            if spare < 0 or len(tried) >= tries:
                break
            if enough(*mix, spare):
                best = fewest([*mix, spare], len(mix))
        enough(*best)
        return tried[tuple(best)][0]

    def _trial(self, counts: Mapping[str, int]) -> tuple[Order, float]:
        """A force, with the ships and aircraft that clear the way if some of it lands."""
        rehearsal = SafeRehearsal(self._war, self._state)
        for kind in (*TROOPS, *SHIPS):
            if counts.get(kind):
                self._gather(rehearsal, kind, counts[kind])
        attack = combat.planned_attack(self._war, rehearsal.state, self.target)
        for source, most in self.available.items():
            if attack and source.to in attack.zones:
                self._add(rehearsal, source, most)
        for kind in AIRCRAFT:
            if counts.get(kind):
                self._gather(rehearsal, kind, counts[kind])
        return tuple(rehearsal.actions), self._chance(rehearsal.state)

    def _after(self, order: Order) -> State:
        rehearsal = Rehearsal(self._war, self._state)
        for action in order:
            rehearsal.add(action)
        return rehearsal.state

    def _chance(self, state: State) -> float:
        """On land, of a capture, unless no troops could come."""
        attack = combat.planned_attack(self._war, state, self.target)
        if not attack or not attack.attackers:
            return 0.0
        odds = attack_odds(self._war, state, attack)
        return odds.capture if any(s.kind in TROOPS for s in self.available) else success(odds)

    def _gather(self, rehearsal: Rehearsal, kind: str, wanted: int | None) -> int:
        sent = 0
        for source, most in self.available.items():
            if (source.to, source.kind) == (self.target, kind) and sent != wanted:
                sent += self._add(rehearsal, source, min(most, wanted - sent) if wanted else most)
        return sent

    def _add(self, rehearsal: Rehearsal, source: Source, most: int) -> int:
        head, tail = ("move", source.origin, source.to), (source.kind,)
        for action in self._voyages(source):
            if rehearsal.outcome((*head, str(most), *tail)) is None and rehearsal.outcome(action):
                rehearsal.add(action)
        return rehearsal.add_most(head, tail, most)

    def _voyages(self, source: Source) -> Iterator[Action]:
        """The moves that would bring laden transports to the sea from which troops are to land."""
        if source.kind in TROOPS:
            yield from (a for a in self._strike if (a[2], a[4]) == (source.origin, TRANSPORT))

    def _too_few(self, sent: int, kind: str, whence: str) -> Refusal:
        some = f"Only {counted(sent, kind)}" if sent else f"No more {KINDS[kind].plural}"
        back = ", and have a place to land" if kind in AIRCRAFT else ""
        return Refusal(f"{some}{whence} can reach {self._war.name(self.target)}{back}.")
