"""The non-combat move and the placing of new units, planned as one: fleets first, then the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from instantwar.games.world.bots.allocation import Allocation, Body
from instantwar.games.world.bots.bases import has_heavy_bombers, income_in_range
from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.forecast import ACC, ARM, BMB, FTR, INDEX, INF, NOBODY, TRN
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import SHIPS, TROOPS, Position, Squad
from instantwar.games.world.bots.shipping import BULK, Shipping, Voyage, full_load
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.powers import CAPITALS
from instantwar.games.world.rules import air, placement
from instantwar.games.world.units import DECK, LOSS_ORDER

STAY = 0.05  # so that ships do not sail for nothing
DITCHED = 14.0
SIDE_WORK = 0.3  # what battles count for in the choice of a heavy bomber's base
NEW, DECKS = "new", "decks"  # quotas


class Posting(NamedTuple):
    squad: Squad  # of new units, its area is empty
    number: int
    area: str
    voyage: Voyage | None = None


class Deployment:
    """`score` is the progress that it makes, less all that it leaves at risk.

    `position` ends as it leaves things, with every unit fixed.
    """

    def __init__(self, position: Position, goals: Goals, doctrine: Doctrine) -> None:
        self._position, self._goals = position.copy(), goals
        self._doctrine = doctrine
        self._areas = position.board.areas
        self._decks: dict[str, int] = {}
        self.postings: list[Posting] = []
        self.contested: list[str] = []
        self.score = 0.0
        self.ditched = 0  # the aircraft that it finds no place for
        self.bought = [
            Squad("", INDEX[kind], position.state.bought[kind], 0)
            for kind in reversed(LOSS_ORDER)  # the dearest get the room that is nearest the front
            if kind in position.state.bought
        ]
        self._post_fleets()
        if doctrine.wary:
            self._post_pickets()
        self._post_armies()
        self.position = self._position

    def _post_fleets(self) -> None:
        position = self._position
        ships = [s for s in position.squads if s.kind in SHIPS and s.size]
        ships += [squad for squad in self.bought if squad.kind in SHIPS]
        for zone, fleet in position.fixed.items():
            self._decks[zone] = DECK * fleet[ACC] - fleet[FTR]
        if not ships:
            return
        threats = Threats(position, self._goals)
        shipping = Shipping(position, self._goals, threats)
        voyages = self._voyages(shipping, [ship for ship in ships if ship.kind == TRN])
        ends = {
            ship: {
                zone: worth + (ship.riders and ship.riders * shipping.afloat(zone))
                for zone, (worth, _) in uses.items()
            }
            for ship, uses in voyages.items()
        }
        bodies = [
            Body(
                ship.kind, ship.size, ends[ship] if ship in ends else self.stations(shipping, ship)
            )
            for ship in ships
        ]
        zones = dict.fromkeys(zone for body in bodies for zone in body.gains)
        allocation = Allocation(bodies, position.fixed, shipping.risk, {})
        allocation.settle([zone for zone in zones if threats.against(zone)], self._doctrine)
        self.score += allocation.gain()
        position.squads = [squad for squad in position.squads if squad.kind not in SHIPS]
        for ship, posts in zip(ships, allocation.posts, strict=True):
            for zone, count in posts.items():
                voyage = voyages[ship][zone][1] if ship in voyages else None
                self.postings.append(Posting(ship, count, zone, voyage))
                position.post(zone, ship.kind, count)
                if ship.kind == ACC and ship.area:
                    position.post(zone, FTR, ship.cargo[1])
                    self._decks[zone] = self._decks.get(zone, 0) + DECK - ship.cargo[1]
                if voyage and voyage.troops:
                    self._carry(voyage)

    def _carry(self, voyage: Voyage) -> None:
        position = self._position
        if voyage.shore:
            position.post(voyage.shore, voyage.kind, voyage.troops)
        else:
            position.embark(voyage.course[-1], voyage.kind, voyage.troops)
        for index, squad in enumerate(position.squads if voyage.source else ()):
            if (squad.area, squad.kind) == (voyage.source, voyage.kind):
                position.spend(index, min(squad.size, voyage.troops))
                self.score += voyage.troops * BULK[voyage.kind] * self._goals.draw(voyage.source)
                break

    def _voyages(
        self, shipping: Shipping, ships: list[Squad]
    ) -> dict[Squad, dict[str, tuple[float, Voyage]]]:
        """Each transport's best use of each zone. Troops go to the first that asks for them."""
        found = {}
        spare = {area: list(troops) for area, troops in shipping.spare.items()}
        known: dict[object, dict[str, tuple[float, Voyage]]] = {}
        for ship in (ship for ship in ships if ship.area):
            loads = tuple(
                (source, *load)
                for source, troops in spare.items()
                if (load := full_load(troops, ship.room))
                and shipping.distance(source, ship.area) <= 2
            )
            like = (ship._replace(name=""), loads)
            if like not in known:
                known[like] = self._uses(shipping, ship, loads)
            found[ship] = known[like]
            taken = next((voyage for _, voyage in found[ship].values() if voyage.source), None)
            if taken:
                spare[taken.source][taken.kind] -= taken.troops
        return found

    def _uses(
        self, shipping: Shipping, ship: Squad, loads: tuple[tuple[str, int, int], ...]
    ) -> dict[str, tuple[float, Voyage]]:
        position = self._position
        calls = shipping.calls(ship) if loads else {}
        laden = [
            [
                (shipping.worth(voyage), voyage)
                for zone, course in calls[source].items()
                if zone not in position.hostile
                for voyage in shipping.deliveries(course, source, kind, troops)
            ]
            for source, kind, troops in loads
            if source in calls
        ]
        rated = [(shipping.worth(voyage), voyage) for voyage in shipping.passages(ship)]
        best: dict[str, tuple[float, Voyage]] = {}
        for worth, voyage in rated + max(filter(None, laden), key=max, default=[]):
            if voyage.course[-1] not in best or worth > best[voyage.course[-1]][0]:
                best[voyage.course[-1]] = (worth, voyage)
        return best

    def stations(self, shipping: Shipping, ship: Squad) -> dict[str, float]:
        """What a warship, or a new transport, gains in each zone open to it."""
        position = self._position
        if ship.area:
            ends = [course[-1] for course in position.courses(ship)]
            zones = [ship.area, *(zone for zone in ends if zone not in position.hostile)]
        else:
            zones = list(placement.sites(position.war, position.state, LOSS_ORDER[ship.kind]))
        loading = ship.kind == TRN
        return {
            zone: shipping.on_station(zone)
            + loading * shipping.homeward(zone)
            + STAY * (zone == ship.area)
            for zone in zones
        }

    def _post_pickets(self) -> None:
        """One infantry stops a blitz (W18), where there is something behind it to shield."""
        position = self._position
        infantry = {s.area: i for i, s in enumerate(position.squads) if s.kind == INF and s.size}
        for area in position.board.territories:
            if not position.is_friendly(area) or any(position.fixed.get(area, NOBODY)):
                continue
            near = self._areas[area].land
            armour = sum(position.defenders(a)[ARM] for a in near if a in position.foes)
            if armour < 2 or area in position.guns or area in position.industries:
                continue
            behind = [other for other in near if position.is_friendly(other)]
            if not any(self._goals.stake(other) >= 4 for other in behind):
                continue
            donors = [
                (source == area, position.squads[infantry[source]].size, infantry[source])
                for source in (area, *behind)
                if source in infantry
            ]
            present, size, index = max(donors, default=(False, 0, 0))
            if size >= (1 if present else 4):
                self.postings.append(Posting(position.squads[index], 1, area))
                position.spend(index, 1)
                position.post(area, INF, 1)
                self.score += self._goals.draw(area)

    def _post_armies(self) -> None:
        position, goals = self._position, self._goals
        threats = Threats(position, goals)
        held = [area for area in position.board.territories if position.is_friendly(area)]
        fleets = [zone for zone in position.board.zones if zone in position.fixed]
        contested = [area for area in held if (threat := threats.against(area)) and threat.invades]
        contested.sort(key=lambda area: -goals.stake(area))
        contested += [zone for zone in fleets if threats.against(zone)]
        self.contested = contested
        squads = [squad for squad in position.squads if squad.size and squad.kind not in SHIPS]
        squads += [squad for squad in self.bought if squad.kind not in SHIPS]
        bodies = [Body(s.kind, s.size, self.places(s), _quota(s)) for s in squads]
        room = {(DECKS, zone): self._decks.get(zone, 0) for zone in fleets}
        for area in position.state.industries:
            room[NEW, area] = placement.room(position.war, position.state, area)
        tried = []
        for order in self._priorities(contested):
            allocation = Allocation(bodies, position.fixed, threats.risk, room)
            allocation.settle(order, self._doctrine)
            areas = dict.fromkeys([*contested, *allocation.armies])
            risks = [
                threats.risk(area, allocation.armies.get(area, NOBODY))
                for area in areas
                if not position.is_enemy(area)
            ]
            tried.append((allocation.gain() - sum(risks), allocation))
        score, allocation = max(tried, key=lambda trial: trial[0])
        self.score += score
        position.squads, position.fixed = [], allocation.armies
        for squad, posts in zip(squads, allocation.posts, strict=True):
            self.postings += [Posting(squad, count, area) for area, count in posts.items()]
            unposted = squad.size - sum(posts.values())
            self.score -= DITCHED * unposted
            self.ditched += unposted * bool(squad.area)

    def _priorities(self, contested: list[str]) -> Iterator[list[str]]:
        """The dearest first; and then, capitals aside, each stand that the main army might make."""
        yield contested
        spearhead = self._goals.spearhead
        near = [area for area in contested if area in (spearhead, *self._areas[spearhead].land)]
        stands = sorted((a for a in near if a not in CAPITALS), key=self._goals.draw, reverse=True)
        for stand in stands[: self._doctrine.stands]:
            order = sorted(contested, key=lambda area: (area not in CAPITALS, area != stand))
            if order != contested:
                yield order

    def places(self, squad: Squad) -> dict[str, float]:
        """What one of a squad of troops or aircraft gains in each area that is worth a thought."""
        position, goals = self._position, self._goals
        if squad.kind in TROOPS:
            areas = position.marches(squad) if squad.area else list(position.state.industries)
            return {area: BULK[squad.kind] * goals.draw(area) for area in areas}
        places = self._airfields(squad) if squad.area else list(position.state.industries)
        away = {area: self._from_work(area) for area in places}
        if squad.kind == BMB and self._doctrine.basing and has_heavy_bombers(position):
            pull = self._doctrine.basing / self._doctrine.in_range
            away = {
                a: SIDE_WORK * far - pull * income_in_range(position, a) for a, far in away.items()
            }
        places.sort(key=away.__getitem__)
        usual = (*self.contested, squad.area, *position.industries)
        return {
            area: -self._doctrine.in_range * away[area]
            for rank, area in enumerate(places)
            if rank < 5 or area in usual
        }

    def basing(self, airfield: str) -> float:
        return -self._doctrine.in_range * self._from_work(airfield)

    def _from_work(self, airfield: str) -> float:
        """How far aircraft there are from the main army, the objective and the enemy's convoy."""
        position, goals, doctrine = self._position, self._goals, self._doctrine
        steps = air.spread(position.board, position.neutrals, (airfield,))
        return (
            max(1, steps.get(goals.spearhead, 20))
            + max(2, steps.get(goals.objective, 20)) * doctrine.air_front
            + max(2, steps.get(goals.quarry, 20)) * doctrine.air_hunt * bool(goals.quarry)
        )

    def _airfields(self, squad: Squad) -> list[str]:
        position = self._position
        for wary in (position.war.options.always_active_aa, False):
            places = [
                area
                for area in position.flights(squad.area, squad.steps, wary=wary)
                if position.is_airfield(area)
                or (squad.kind == FTR and area in position.fixed and self._decks.get(area, 0) > 0)
            ]
            if places:
                break
        return places


def _quota(squad: Squad) -> str:
    return NEW if not squad.area else "" if squad.kind in TROOPS else DECKS
