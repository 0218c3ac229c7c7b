"""Where troops wait for ships, where they are wanted, and what a voyage between is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.forecast import ACC, ARM, FTR, INF, NOBODY, TRN, Army, with_more
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import TROOPS, Position, Squad
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.powers import POWERS
from instantwar.games.world.units import ARMOUR, DECK, HOLD, INFANTRY

BULK = (1.0, 1.5)  # of infantry and armour, as a multiple of a territory's draw
AFLOAT = 1.0  # what a unit loses by ending the turn aboard
ABOARD = -4.0  # the draw from which troops that begin the turn at sea are measured
OVERWHELMING = 2  # troops for each defender
EMPTY_TURN = 1.3  # what a transport loses by a turn in which it can land nothing


class Voyage(NamedTuple):
    """A transport's turn. Without a `source` it carries what is aboard already."""

    course: atlas.Course
    source: str = ""
    kind: int = INF
    troops: int = 0
    shore: str = ""


def full_load(troops: list[int] | None, room: int) -> tuple[int, int] | None:
    """The kind and number that fill a transport best."""
    if troops and room == HOLD and troops[ARM] and troops[INF] < HOLD:
        return ARM, 1
    return (INF, min(room, troops[INF])) if troops and room and troops[INF] else None


class Shipping:
    def __init__(self, position: Position, goals: Goals, threats: Threats) -> None:
        self._position, self._goals, self._threats = position, goals, threats
        self._areas = position.board.areas
        self._doctrine = position.doctrine
        self.standing = position.standing()
        self.yards = [area for area in position.state.industries if goals.is_stranded(area)]
        if goals.theatre:
            self.yards = list(filter(goals.is_in_theatre, self.yards)) or self.yards
        self.spare = self._spare_troops()
        self._beaches = self._find_beaches()
        self._depots = self._find_depots()
        self._afloat: dict[str, float] = {}
        self._landings: dict[str, float] = {}
        self._returns: dict[str, float] = {}
        self._ferries: dict[str, float] = {}
        self._covers: dict[str, int] = {}
        self.station = self._find_station()

    def distance(self, place: str, zone: str) -> int:
        position = self._position
        return atlas.by_sea(position.board, position.our_canals, place).get(zone, 20)

    def _spare_troops(self) -> dict[str, list[int]]:
        """The infantry and armour that need ships, less what their own defence needs."""
        position = self._position
        spare: dict[str, list[int]] = {}
        for squad in position.squads:
            if squad.kind in TROOPS and squad.size and self._goals.is_stranded(squad.area):
                spare.setdefault(squad.area, [0, 0])[squad.kind] += squad.size
            elif (
                squad.kind == INF and squad.size and not self.yards and self._areas[squad.area].sea
            ):
                spare[squad.area] = [min(HOLD, squad.size), 0]  # for a front overseas
        for area, troops in spare.items():
            threat = self._threats.against(area) if area in position.industries else None
            if threat and threat.invades:
                garrison = with_more(self.standing[area], INF, -troops[INF])
                garrison = with_more(garrison, ARM, -troops[ARM])
                if area in position.state.industries:
                    bought = position.state.bought
                    recruits = bought.get(INFANTRY, 0) + bought.get(ARMOUR, 0)
                    garrison = with_more(garrison, INF, recruits)
                while sum(troops) and self._threats.risk(area, garrison) > self._doctrine.home_risk:
                    kind = INF if troops[INF] else ARM
                    troops[kind] -= 1
                    garrison = with_more(garrison, kind, 1)
        return spare

    def _find_depots(self) -> dict[str, tuple[float, float]]:
        """The coasts with troops to load next turn: their stock, and the cost of a long trip."""
        stock = dict.fromkeys(self.yards, 6)
        for area, troops in self.spare.items():
            if not self._goals.is_stranded(area):
                continue
            for port in (area, *self._areas[area].land):
                if self._areas[port].sea and self._position.is_friendly(port):
                    stock[port] = stock.get(port, 0) + sum(troops)
        if springboard := self._springboard(stock):
            stock = {springboard: stock[springboard]}
        return {
            port: (min(1.5, troops / 3), 0.2 if self._bridges(port) else EMPTY_TURN)
            for port, troops in stock.items()
        }

    def _springboard(self, stock: dict[str, int]) -> str:
        """With no front left but an island capital, the nearest port whose troops could take it."""
        objective = self._goals.objective
        if not self._doctrine.wary or len(self._beaches) > 1:
            return ""
        needed = OVERWHELMING * (1 + sum(self._position.defenders(objective)))
        crossings = {
            port: min(self.distance(objective, zone) for zone in self._areas[port].sea)
            for port, troops in stock.items()
            if troops >= needed and self._areas[port].sea
        }
        return min(crossings, key=crossings.__getitem__, default="")

    def _bridges(self, port: str) -> bool:
        """Whether troops can be landed at a front from the very zone in which they board (W27)."""
        shores = (shore for zone in self._areas[port].sea for shore in self._areas[zone].land)
        neutrals = self._position.neutrals
        return any(shore not in neutrals and not self._goals.is_stranded(shore) for shore in shores)

    def _find_beaches(self) -> list[tuple[str, float]]:
        """The coasts that are worth sailing for, the best first."""
        position, goals = self._position, self._goals
        home = POWERS[position.me].capital
        steps = atlas.by_sea(position.board, position.our_canals, (self.yards or [home])[0])
        ranked: list[tuple[float, str, float]] = []
        for area, owner in position.owners.items():
            away = min([steps.get(zone, 20) for zone in self._areas[area].sea], default=20)
            if area == goals.objective == goals.favoured and self._areas[area].sea:
                ranked.append((atlas.FAR, area, goals.draw(area) + 1))
            elif area == goals.objective:
                ranked.append((-self._doctrine.per_zone * away - 1, area, -1.0))
            elif (
                self._areas[area].sea and not goals.is_stranded(area) and goals.is_in_theatre(area)
            ):
                worth = goals.draw(area)
                if owner in position.enemies:
                    worth -= min(1.5, 0.15 * sum(position.defenders(area)))
                ranked.append((worth - self._doctrine.per_zone * away, area, worth))
        return [(area, worth) for _, area, worth in sorted(ranked, reverse=True)]

    def _find_station(self) -> str:
        """The zone that warships make for: where the convoys land, or else where an ally's are."""
        coasts = [area for area, _ in self._beaches if self._areas[area].sea]
        if self.yards and coasts:
            return min(self._areas[coasts[0]].sea, key=lambda z: self.distance(self.yards[0], z))
        convoys = [(army[TRN], zone) for zone, army in self.standing.items() if army[TRN]]
        return max(convoys)[1] if convoys else ""

    def on_station(self, zone: str) -> float:
        away = self.distance(self.station, zone) if self.station else 0
        return -self._doctrine.on_station * away

    def cover(self, zone: str, fleet: Army) -> Army:
        """A fleet with the fighters that could fill its decks."""
        if DECK * fleet[ACC] <= fleet[FTR]:
            return fleet
        if zone not in self._covers:
            position = self._position
            self._covers[zone] = sum(
                squad.size if squad.kind == FTR else squad.cargo[1]
                for squad in position.squads
                if (squad.kind == ACC and self.distance(squad.area, zone) <= 2)
                or (
                    squad.kind == FTR
                    and zone in position.flights(squad.area, squad.steps, wary=False)
                )
            )
        return with_more(fleet, FTR, min(DECK * fleet[ACC] - fleet[FTR], self._covers[zone]))

    def risk(self, zone: str, fleet: Army) -> float:
        return self._threats.risk(zone, self.cover(zone, fleet))

    def landing(self, shore: str) -> float:
        """What one unit is worth on a friendly shore, where it may help a defence or be lost."""
        if shore not in self._landings:
            garrison, risk = self.standing.get(shore, NOBODY), self._threats.risk
            relief = (risk(shore, garrison) - risk(shore, with_more(garrison, INF, 6))) / 6
            self._landings[shore] = self._goals.draw(shore) + max(-2.0, min(3.0, relief))
        return self._landings[shore]

    def ferried(self, start: str) -> float:
        """The best that a unit could do by a peaceful crossing, on a transport now at `start`."""
        if start not in self._ferries:
            self._ferries[start] = max(
                (
                    self.landing(beach) - 0.15
                    for beach, _ in self._beaches[:5]
                    if self._position.is_friendly(beach) and self.distance(beach, start) <= 2
                ),
                default=-atlas.FAR,
            )
        return self._ferries[start]

    def afloat(self, zone: str) -> float:
        """What one unit is worth aboard a ship in a zone."""
        if zone not in self._afloat:
            ends = (
                worth - self._doctrine.per_zone * self.distance(beach, zone)
                for beach, worth in self._beaches
            )
            self._afloat[zone] = max(ends, default=-5.0) - AFLOAT
        return self._afloat[zone]

    def homeward(self, zone: str) -> float:
        """What it is worth to a transport to be in reach of its next load."""
        if zone not in self._returns:
            trips = ((*depot, self.distance(port, zone)) for port, depot in self._depots.items())
            self._returns[zone] = max(
                (
                    stock - self._doctrine.homing * away + 0.3 * (away > 0) - idle * (away > 1)
                    for stock, idle, away in trips
                ),
                default=0.0,
            )
        return self._returns[zone]

    def worth(self, voyage: Voyage) -> float:
        zone = voyage.course[-1]
        if not voyage.troops:
            return self.homeward(zone)
        load = voyage.troops * BULK[voyage.kind]
        left = self._goals.draw(voyage.source) if voyage.source else ABOARD
        if voyage.shore:
            return load * (self.landing(voyage.shore) - left) + max(-0.5, self.homeward(zone))
        return load * (self.afloat(zone) - left) + 0.5

    def deliveries(
        self, course: atlas.Course, source: str, kind: int, troops: int
    ) -> Iterator[Voyage]:
        """The ways to end a course with a load: aboard, or on any friendly shore."""
        yield Voyage(course, source, kind, troops)
        for shore in self._areas[course[-1]].land:
            if shore != source and self._position.is_friendly(shore):
                yield Voyage(course, source, kind, troops, shore)

    def passages(self, ship: Squad) -> Iterator[Voyage]:
        """The ways for a transport to end its turn without loading."""
        hostile = self._position.hostile
        calm = [c for c in self._position.courses(ship) if c[-1] not in hostile or len(c) == 1]
        for course in {course[-1]: course for course in reversed(calm)}.values():
            if ship.cargo[1]:
                yield from self.deliveries(course, "", *ship.cargo)
            else:
                yield Voyage(course)

    def relief(self, territory: str) -> Army:
        """The mover's units that could end the turn in a friendly territory, overland or by sea."""
        position, force = self._position, list(NOBODY)
        spare = {area: list(troops) for area, troops in self.spare.items()}
        coast = set(self._areas[territory].sea) - position.hostile
        for squad in position.squads:
            if squad.kind == FTR:
                near = position.flights(squad.area, squad.steps, wary=False)
                force[FTR] += squad.size * (territory in near)
            elif position.can_join(squad, territory):
                force[squad.kind] += squad.size
                spare.pop(squad.area, None)
        for ship in (squad for squad in position.squads if squad.kind == TRN):
            if not any(course[-1] in coast for course in position.courses(ship)):
                continue
            load = ship.cargo
            for source, courses in self.calls(ship).items() if not load[1] else ():
                if coast & courses.keys() and (found := full_load(spare.get(source), ship.room)):
                    load = found
                    spare[source][load[0]] -= load[1]
                    break
            force[load[0]] += load[1]
        return tuple(force)

    def calls(self, ship: Squad) -> dict[str, dict[str, atlas.Course]]:
        """For each territory where a transport could load, a course to each zone it can reach."""
        found: dict[str, dict[str, atlas.Course]] = {}
        for course in self._position.courses(ship):
            for port in course:
                if port not in self._position.hostile:
                    for source in self._areas[port].land:
                        if source in self.standing:
                            found.setdefault(source, {}).setdefault(course[-1], course)
        return found
