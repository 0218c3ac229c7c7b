"""Other plans for `hint`, and the mistakes of a turn for `review`."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from instantwar.core.advice import Decision, Mistake
from instantwar.core.bots import Budget, Plan
from instantwar.core.rules import NEXT, Action
from instantwar.games.tank.bots import explain
from instantwar.games.tank.bots.choices import NO_TARGET, Choice, attacks, gain, orders, stands
from instantwar.games.tank.bots.evaluate import Forecast
from instantwar.games.tank.bots.front import Front
from instantwar.games.tank.bots.platoons import Platoon
from instantwar.games.tank.bots.sector import Sector, sectors
from instantwar.games.tank.bots.weights import weights_of
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import State

_CLEAR = 0.1  # of a platoon; a smaller difference may be the judge's own error


class _Deed(NamedTuple):
    """What the player did with one unit in a turn."""

    first: int  # the place of its first order in the turn
    actions: tuple[Action, ...]
    cell: str  # where it was sent
    target: str = ""


class Adviser:
    def __init__(self, rules: TankRules) -> None:
        self._rules, self._weights = rules, weights_of("general", None)

    def plans(self, view: State, seat: str, rng: Random, budget: Budget) -> Iterator[Plan]:
        """The best use of each unit, by what it gains over leaving that unit as it is."""
        for sector in self._sectors(view, seat, rng):
            found = []
            for platoon in sector.ready:
                budget.spend(0)
                choices = _choices(sector, platoon)
                best = max(choices, key=lambda choice: _alone(sector, choice))
                if (margin := _alone(sector, best) - choices[0].value) > 0:
                    found.append((margin, _plan(sector, platoon, best)))
            yield from (plan for _, plan in sorted(found, key=lambda pair: -pair[0]))

    def mistakes(
        self, turn: Sequence[Decision[State]], seat: str, rng: Random, budget: Budget
    ) -> Iterator[Mistake]:
        """Each unit's deed against its other choices, given what the player did with the rest."""
        if turn[-1].action != NEXT:
            return
        deeds, last = _deeds(turn), len(turn) - 1
        starts = {deed.first for deed in deeds.values()}
        for index in (*sorted(starts), last):
            for sector in self._sectors(turn[index].view, seat, rng):
                for number, platoon in enumerate(sector.ready):
                    deed = deeds.get(platoon.piece.unit, _Deed(last, (NEXT,), platoon.at))
                    budget.spend(0)
                    if deed.first == index and deed.actions[-1][0] != "withdraw":
                        yield from _regret(sector, number, deed, deeds)

    def _sectors(self, view: State, seat: str, rng: Random) -> Iterator[Sector]:
        if any(self._rules.side(piece) == seat for piece in view.pieces):
            yield from sectors(Front(self._rules, view, seat, self._weights, rng))


def _deeds(turn: Sequence[Decision[State]]) -> dict[int, _Deed]:
    deeds: dict[int, _Deed] = {}
    for index, decision in enumerate(turn[:-1]):
        verb, origin, *rest = decision.action
        unit = decision.view.by_hex()[origin].unit
        deed = deeds.get(unit, _Deed(index, (), origin))
        deed = deed._replace(actions=(*deed.actions, decision.action))
        if verb == "move":
            deed = deed._replace(cell=rest[0])
        deeds[unit] = deed._replace(target=rest[0]) if verb == "attack" else deed
    return deeds


def _choices(sector: Sector, platoon: Platoon) -> list[Choice]:
    """The first is to do nothing."""
    occupied = sector.front.occupied
    places = stands(sector, platoon, occupied, occupied)
    shots = attacks(sector, platoon, places, occupied)
    return [*places.values(), *(way for ways in shots for way in ways)]


def _alone(sector: Sector, choice: Choice) -> float:
    return choice.value + (gain(sector, choice) if choice.target != NO_TARGET else 0.0)


def _plan(sector: Sector, platoon: Platoon, choice: Choice) -> Plan:
    if actions := orders(sector, platoon, choice):
        return Plan(tuple(actions), explain.reason(sector, platoon, choice))
    label = sector.front.rules.units[platoon.piece.unit].label
    return Plan((("hold", platoon.at),), f"{label} does more good where it stands.")


def _as_played(sector: Sector, platoon: Platoon, deed: _Deed | None) -> Choice:
    """A deed as a choice. A shot at what was not yet in sight counts as none."""
    places = stands(sector, platoon, frozenset(), frozenset())
    place = places.get(deed.cell if deed else platoon.at, places[platoon.at])
    for ways in attacks(
        sector, platoon, {place.cell: place, platoon.at: places[platoon.at]}, frozenset()
    ):
        for way in ways:
            if deed and (way.cell, sector.foes[way.target].at) == (deed.cell, deed.target):
                return way
    return place


def _regret(
    sector: Sector, number: int, deed: _Deed, deeds: Mapping[int, _Deed]
) -> Iterator[Mistake]:
    platoon = sector.ready[number]
    played = [_as_played(sector, each, deeds.get(each.piece.unit)) for each in sector.ready]
    if len({choice.cell for choice in played}) < len(played):  # fog stopped one of them short
        return
    forecast = Forecast(sector, played)
    actual, taken = forecast.worth(), forecast.taken - {played[number].cell}

    def worth(choice: Choice) -> float:
        forecast.choose(number, choice)
        return forecast.worth()

    free = (choice for choice in _choices(sector, platoon) if choice.cell not in taken)
    best = max(free, key=worth, default=played[number])
    cost = (worth(best) - actual) / max(0.01, fmean(each.worth for each in sector.front.friends))
    if cost >= _CLEAR:
        measure = f"{cost:.1f} of a platoon" if cost < 0.95 else f"{cost:.1f} platoons"
        better, told = _plan(sector, platoon, best), _in_words(sector, platoon, deed)
        yield Mistake(deed.first, deed.actions, better, cost, measure, told)


def _in_words(sector: Sector, platoon: Platoon, deed: _Deed) -> str:
    units = sector.front.rules.units
    label = units[platoon.piece.unit].label
    if not deed.target:
        idle = deed.cell == platoon.at
        return f"left {label} idle on {deed.cell}" if idle else f"sent {label} to {deed.cell}"
    seen = sector.front.view.by_hex().get(deed.target)
    return f"had {label} fire from {deed.cell} on {units[seen.unit].label if seen else deed.target}"
