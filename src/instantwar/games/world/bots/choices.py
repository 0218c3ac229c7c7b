"""Every way that each squad can end the turn, with what the planners take it to gain."""

from collections.abc import Iterator
from typing import NamedTuple

from instantwar.games.world.bots.deployment import Deployment
from instantwar.games.world.bots.forecast import ACC, ARM, FTR, TRN
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import SHIPS, TROOPS, Position, Squad
from instantwar.games.world.bots.shipping import Shipping, Voyage
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.units import HOLD


class Choice(NamedTuple):
    area: str
    voyage: Voyage | None = None  # of a transport

    @property
    def areas(self) -> tuple[str, ...]:
        """Those whose garrisons it changes."""
        voyage = self.voyage
        ends = (voyage.source, voyage.shore) if voyage and voyage.troops else ()
        return (self.area, *filter(None, ends))

    @property
    def load(self) -> tuple[str, int, int] | None:
        voyage = self.voyage
        return (voyage.source, voyage.kind, voyage.troops) if voyage and voyage.troops else None


class Choices:
    """`position` is as the phase found it, and `deployment` the planners' own answer to it."""

    def __init__(self, position: Position, goals: Goals, deployment: Deployment) -> None:
        self._position, self._deployment = position, deployment
        self._shipping = Shipping(position, goals, Threats(position, goals))

    def of(self, squad: Squad) -> dict[Choice, float]:
        deployment = self._deployment
        if squad.kind == TRN and squad.area:
            return {
                Choice(voyage.course[-1], voyage): self._shipping.worth(voyage)
                for voyage in self._voyages(squad)
            }
        if squad.kind in SHIPS:
            gains = deployment.stations(self._shipping, squad)
        else:
            gains = {**deployment.places(squad), **self._decks(squad)}
        return {Choice(area): gain for area, gain in gains.items()}

    def _decks(self, squad: Squad) -> dict[str, float]:
        """The zones in a fighter's range where a carrier is, or could be."""
        position = self._position
        if squad.kind != FTR or not squad.area:
            return {}
        zones = {zone for zone, fleet in position.fixed.items() if fleet[ACC]}
        for carrier in (other for other in position.squads if other.kind == ACC):
            zones.update(course[-1] for course in position.courses(carrier))
        wary = position.war.options.always_active_aa
        near = position.flights(squad.area, squad.steps, wary=wary)
        return {zone: self._deployment.basing(zone) for zone in near if zone in zones}

    def _voyages(self, ship: Squad) -> Iterator[Voyage]:
        """Empty, or with what it has; or with any of the mover's troops that it can fetch."""
        position, shipping = self._position, self._shipping
        yield from shipping.passages(ship)
        calls = shipping.calls(ship) if ship.room else {}
        for troops in position.squads:
            if troops.kind in TROOPS and troops.area in calls:
                number = min(troops.size, ship.room // HOLD if troops.kind == ARM else ship.room)
                for zone, course in calls[troops.area].items():
                    if number and zone not in position.hostile:
                        yield from shipping.deliveries(course, troops.area, troops.kind, number)
