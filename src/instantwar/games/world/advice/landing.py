"""Where aircraft should come down: where they save the capital, and else where they will live."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from instantwar.core.dice import FixedDice
from instantwar.core.rules import Action
from instantwar.games.world.advice.danger import Danger, Dangers
from instantwar.games.world.advice.placing import LIKELY, SAFE, guards
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import air, forces, homing, landing, moves
from instantwar.games.world.rules.landing import Located
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import Stack, State
from instantwar.games.world.units import FIGHTER, MAX_UNITS
from instantwar.games.world.war import War

_WORTH_DEFENDING = 0.1  # what aircraft must take from the danger to the capital, to be sent there
_PLACES_WEIGHED = 12  # at a time, if none is safe


def landing_orders(war: War, state: State) -> list[Action]:
    """What `land` stands for. The rules' own `land` is left to find decks for what needs them."""
    play = Play(war, state, FixedDice([6] * MAX_UNITS * 8))
    orders: list[Action] = []
    airfields = _Airfields(war, state)
    while chosen := airfields.best(play.state):
        for origin, stack in chosen[1]:
            orders.append(("move", origin, chosen[0], str(stack.count), stack.kind))
            moves.order(play, orders[-1])
    if not orders or homing.can_land_some(war, play.state):
        orders.append(("land",))
    return orders


def chance_of_loss(danger: Danger, kind: str, number: int) -> float:
    """For one of the `number` aircraft of a kind that stand there."""
    return max(0.0, 1 - danger.garrison.survivors.get(kind, 0.0) / number) if danger.blows else 0.0


class _Airfields:
    def __init__(self, war: War, state: State) -> None:
        self._war, self._start = war, state
        self._capital = POWERS[state.power].capital

    def best(self, state: State) -> tuple[str, list[Located]] | None:
        """The next place, with all the aircraft that should go there."""
        flights = dict(self._flights(state))
        if not flights:
            return None
        dangers = Dangers(self._war, state, state.power)
        if self._capital in flights and self._saves_capital(dangers, flights[self._capital]):
            return self._capital, flights[self._capital]
        risks = {}
        for place in self._by_promise(state, dangers, flights)[:_PLACES_WEIGHED]:
            risks[place] = self._risk(state, dangers, place, flights[place])
            if risks[place] <= SAFE:
                break
        place = min(risks, key=risks.__getitem__)
        return place, flights[place]

    def _flights(self, state: State) -> Iterator[tuple[str, list[Located]]]:
        """Each landing place, with the aircraft that need one and could have that."""
        war, to_land = self._war, air.distances_to_land(self._war, state)
        astray = [
            (area, stack, air.distances(war, state, area), forces.steps_left(state, stack))
            for area, stack in landing.astray(war, state)
        ]
        # Decks are left to any fighter that can reach nothing else.
        decks = not landing.far_from_land(war, state)
        for place, room in landing.landing_places(war, state).items():
            flight = []
            for area, stack, steps, reach in astray:
                if max(steps.get(place, air.FAR), to_land.get(area, air.FAR)) > reach:
                    continue
                if room is None:
                    flight.append((area, stack))
                elif room and decks and stack.kind == FIGHTER:
                    flight += [(area, part) for part in forces.split([stack], room)[0]]
                    room -= flight[-1][1].count
            if flight:
                yield place, sorted(flight, key=lambda located: -located[1].moved)

    def _saves_capital(self, dangers: Dangers, flight: Sequence[Located]) -> bool:
        if (alone := dangers.at(self._capital).capture) < _WORTH_DEFENDING:
            return False
        helped = dangers.at(self._capital, _landed(flight)).capture
        return helped < LIKELY and alone - helped >= _WORTH_DEFENDING

    def _by_promise(
        self, state: State, dangers: Dangers, flights: dict[str, list[Located]]
    ) -> list[str]:
        """A deck that is as near as any land; and then the garrisons, by their lead and size."""

        def steps(place: str) -> int:
            return max(air.distances(self._war, state, area)[place] for area, _ in flights[place])

        nearest = min((steps(place) for place in flights if place in state.owners), default=0)

        def promise(place: str) -> tuple[bool, int, int, int]:
            lead, guard = homing.safety(
                self._war, state, place, state.power, dangers.reserves(place)
            )
            return place not in state.owners and steps(place) <= nearest, lead, guard, -steps(place)

        return sorted(flights, key=promise, reverse=True)

    @cached_property
    def _guards(self) -> dict[str, list[Stack]]:
        return guards(self._war, self._start)

    def _risk(self, state: State, dangers: Dangers, place: str, flight: list[Located]) -> float:
        """The share of the flight's worth that would be lost, on the way or on the ground."""
        reserves = dangers.reserves(place)
        if reserves and place != self._capital and place in state.owners:
            reserves = self._guards.get(place, [])
        danger = dangers.at(place, _landed(flight), reserves)
        there = [*state.units.get(place, ()), *reserves, *_landed(flight)]
        lost = 0.0
        for area, stack in flight:
            way = air.flights(self._war, state, (area, place), forces.steps_left(state, stack))[0]
            alike = forces.total(other for other in there if other.kind == stack.kind)
            lives = (5 / 6) ** len(way.guns) * (1 - chance_of_loss(danger, stack.kind, alike))
            lost += forces.value([stack]) * (1 - lives)
        return lost / forces.value(_landed(flight))


def _landed(flight: Sequence[Located]) -> list[Stack]:
    return [Stack(stack.power, stack.kind, stack.count) for _, stack in flight]
