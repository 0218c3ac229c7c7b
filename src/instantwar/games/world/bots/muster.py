"""Which units can reach each target in the combat move, in the order they are best spared."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.forecast import (
    ARM,
    BAT,
    FTR,
    INDEX,
    INF,
    NOBODY,
    SUB,
    TRN,
    Army,
    plus,
    with_more,
)
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import AIRCRAFT, SHIPS, TROOPS, Position, Squad
from instantwar.games.world.bots.shipping import BULK, Shipping, Voyage
from instantwar.games.world.rules import air
from instantwar.games.world.units import HOLD

RIVALRY = 0.2  # what it costs to take one of a few units that another attack might use


class Pick(NamedTuple):
    """One unit, or one transport's load, for an attack."""

    squad: int  # its index; -1 for troops that are aboard already
    kind: int
    number: int = 1
    cost: float = 0.0  # what it gives up by going
    way: str = ""  # what armour drives through, or the zone that a battleship bombards from
    steps: int = 0  # flown
    ship: int = -1
    voyage: Voyage | None = None


# On land: infantry, armour and aircraft. At sea: submarines, battleships and aircraft.
Wings = tuple[list[Pick], list[Pick], list[Pick]]
Sources = Container[tuple[str, int]]  # territories, each with a kind


class Muster:
    def __init__(self, position: Position, goals: Goals, shipping: Shipping) -> None:
        self._position, self._goals, self._shipping = position, goals, shipping
        self._areas = position.board.areas
        self._ground: dict[str, list[Pick]] = {}  # by target, one for each squad in reach
        self._air: dict[str, list[Pick]] = {}
        self._fleets: dict[str, list[int]] = {}  # by zone, the squads that can sail there
        self._calls: dict[int, dict[str, dict[str, atlas.Course]]] = {}
        self._troops: dict[tuple[str, int], int] = {}
        self._escorting: dict[int, str] = {}  # ships that a landing counts on
        fields = tuple(area for area in position.board.territories if position.is_airfield(area))
        self._to_land = air.spread(position.board, position.neutrals, fields)
        calls: dict[tuple[str, int], dict[str, dict[str, atlas.Course]]] = {}
        for index, squad in enumerate(position.squads):
            if squad.kind in TROOPS:
                self._troops[squad.area, squad.kind] = index
                self._survey_ground(index, squad)
            elif squad.kind in AIRCRAFT:
                self._survey_air(index, squad)
            else:
                for zone in dict.fromkeys(course[-1] for course in position.courses(squad)):
                    self._fleets.setdefault(zone, []).append(index)
            if squad.room:
                if (squad.area, squad.steps) not in calls:
                    calls[squad.area, squad.steps] = shipping.calls(squad)
                self._calls[index] = calls[squad.area, squad.steps]

    def _survey_ground(self, index: int, squad: Squad) -> None:
        position = self._position
        near = self._areas[squad.area].land
        ways = {area: "" for area in near if position.is_enemy(area)}
        for between in near if squad.steps > 1 else ():
            blitz = position.is_enemy(between) and between not in position.state.units
            if blitz or position.is_friendly(between):
                for area in self._areas[between].land:
                    if position.is_enemy(area) and (blitz or area not in ways):
                        ways[area] = between
        for target, way in ways.items():
            # It gains nothing by advancing now that it could not gain in the non-combat move.
            cost = BULK[squad.kind] * max(map(self._goals.draw, (squad.area, target)))
            cost += RIVALRY * (len(ways) > 1 and squad.size < 12)
            if position.is_enemy(way):
                cost -= 0.3 * self._areas[way].income
            self._ground.setdefault(target, []).append(Pick(index, squad.kind, 1, cost, way))

    def _survey_air(self, index: int, squad: Squad) -> None:
        position = self._position
        afloat = squad.kind == FTR and self._areas[squad.area].is_sea
        for target, steps in position.flights(squad.area, squad.steps, wary=True).items():
            if target in position.foes:
                back = min(self._to_land.get(target, atlas.FAR), steps if afloat else atlas.FAR)
                if steps + back <= squad.steps:
                    # With little range left it may have to land somewhere worse.
                    pick = Pick(index, squad.kind, 1, 0.05 * (steps + back), steps=steps)
                    self._air.setdefault(target, []).append(pick)

    def targets(self) -> list[str]:
        position = self._position
        shores = [
            shore
            for zone, ships in self._fleets.items()
            if any(position.squads[index].kind == TRN for index in ships)
            for shore in self._areas[zone].land
            if position.is_enemy(shore)
        ]
        zones = [zone for zone in self._fleets if zone in position.hostile]
        # Aircraft alone go after ships, and after aircraft that are left unguarded.
        prey = [area for area in self._air if any(position.defenders(area)[ARM + 1 :])]
        return list(dict.fromkeys([*self._ground, *shores, *zones, *prey]))

    def beaches(self, target: str) -> list[str]:
        squads = self._position.squads
        return [
            zone
            for zone in self._areas[target].sea
            if any(squads[i].kind == TRN and squads[i].size for i in self._fleets.get(zone, ()))
        ]

    def _units(self, picks: Iterable[Pick], busy: Counter[int] | None = None) -> list[Pick]:
        squads = self._position.squads
        return [
            unit
            for pick in picks
            for unit in [pick] * (squads[pick.squad].size - (busy[pick.squad] if busy else 0))
        ]

    def reserves(self, target: str) -> Army:
        """The troops that could be in a territory by the end of the turn, if it is taken."""
        army = NOBODY
        for pick in self._ground.get(target, ()):
            army = with_more(army, pick.kind, self._position.squads[pick.squad].size)
        return army

    def next_door(self, target: str, kind: int) -> list[Pick]:
        """One unit from each squad of a kind that borders a territory."""
        picks, squads = self._ground.get(target, ()), self._position.squads
        return [p for p in picks if p.kind == kind and not p.way and squads[p.squad].size]

    def by_air(self, target: str, busy: Counter[int] | None = None) -> list[Pick]:
        return self._units(sorted(self._air.get(target, ()), key=lambda p: (p.kind, p.cost)), busy)

    def by_sea(self, zone: str) -> Wings:
        squads = self._position.squads
        ships = [
            Pick(i, squads[i].kind) for i in self._fleets.get(zone, ()) if i not in self._escorting
        ]
        return (
            self._units(pick for pick in ships if pick.kind == SUB),
            self._units(pick for pick in ships if pick.kind == BAT),
            self.by_air(zone),
        )

    def by_land(
        self, target: str, zone: str = "", taken: Iterable[Pick] = (), only: Sources | None = None
    ) -> Wings:
        """With a `zone`, the troops that can land from it are counted too, or `only` some."""
        ground = self._ground.get(target, [])
        units = self._units(ground) + (self._loads(target, zone, ground, only) if zone else [])
        units.sort(key=lambda pick: pick.cost / pick.number)
        return (
            [pick for pick in units if pick.kind == INF],
            [pick for pick in units if pick.kind == ARM],
            self.by_air(target, Counter(pick.squad for pick in taken)),
        )

    def _loads(
        self, target: str, zone: str, marching: list[Pick], only: Sources | None
    ) -> list[Pick]:
        """A load for each transport that can reach the zone."""
        position, loads = self._position, []
        used = Counter({pick.squad: position.squads[pick.squad].size for pick in marching})
        for index in self._fleets[zone]:
            ship = position.squads[index]
            if (
                ship.kind != TRN
                or not ship.size
                or (zone == ship.area and zone in position.hostile)
            ):
                continue
            if ship.cargo[1]:
                course = next(c for c in position.courses(ship) if c[-1] == zone)
                voyages = [(-1, Voyage(course, "", *ship.cargo, target))]
            else:
                voyages = self._fillings(index, zone, target, used)
            offers = [
                Pick(squad, v.kind, v.troops, self._forgone(index, v), ship=index, voyage=v)
                for squad, v in voyages
                if only is None or (v.source, v.kind) in only
            ]
            if offers:
                loads.append(min(offers, key=lambda p: p.cost - 1.5 * p.number * BULK[p.kind]))
                used[loads[-1].squad] += loads[-1].number
        return loads

    def _fillings(
        self, index: int, zone: str, target: str, used: Counter[int]
    ) -> list[tuple[int, Voyage]]:
        squads, found = self._position.squads, []
        room = squads[index].room
        for source, courses in self._calls.get(index, {}).items():
            for kind in TROOPS if zone in courses else ():
                squad = self._troops.get((source, kind), -1)
                left = squads[squad].size - used[squad] if squad >= 0 else 0
                if troops := min(left, room if kind == INF else room // HOLD):
                    found.append((squad, Voyage(courses[zone], source, kind, troops, target)))
        return found

    def _forgone(self, index: int, voyage: Voyage) -> float:
        """What a transport and its load could be worth without the assault."""
        shipping, zone = self._shipping, voyage.course[-1]
        best = self._goals.draw(voyage.source) if voyage.source else shipping.afloat(zone)
        if not voyage.source or self._goals.is_stranded(voyage.source):
            best = max(best, shipping.ferried(self._position.squads[index].area))
        ship = self._position.doctrine.embarking + max(0.0, 1.3 - shipping.homeward(zone))
        return voyage.troops * BULK[voyage.kind] * best + ship

    def gunships(self, zone: str) -> tuple[Pick, ...]:
        """The battleships that can bombard from a zone (W56)."""
        position = self._position
        return tuple(
            Pick(index, BAT, squad.size, way=zone)
            for index in self._fleets.get(zone, ())
            if (squad := position.squads[index]).kind == BAT and squad.size
            if zone not in position.hostile and self._escorting.get(index, zone) == zone
        )

    def peril(self, zone: str, picks: Iterable[Pick], ships: Army = NOBODY) -> float:
        """The risk to ships that end the turn in a zone, with all the escort that can join them."""
        position, risk = self._position, self._shipping.risk
        sent = {pick.ship for pick in picks if pick.voyage}
        fixed = position.fixed.get(zone, NOBODY)
        alone = plus(fixed, with_more(ships, TRN, len(sent)))
        if not (exposed := risk(zone, alone)):
            return 0.0
        fleet = list(alone)
        for index in self._fleets.get(zone, ()):
            squad = position.squads[index]
            counted = index in sent or (ships[squad.kind] and squad.kind != TRN)
            if not counted and self._escorting.get(index, zone) == zone:
                fleet[squad.kind] += squad.size
        if any(zone in self._areas[yard].sea for yard in position.state.industries):
            for kind, count in position.state.bought.items():
                if INDEX.get(kind) in SHIPS:
                    fleet[INDEX[kind]] += count
        return max(0.0, min(exposed, risk(zone, tuple(fleet)) + 0.3) - risk(zone, fixed))

    def has(self, picks: Iterable[Pick]) -> bool:
        needed: Counter[int] = Counter()
        for pick in picks:
            needed[pick.squad] += pick.number
            needed[pick.ship] += 1
        return all(i < 0 or self._position.squads[i].size >= count for i, count in needed.items())

    def enlist(self, target: str, picks: Iterable[Pick]) -> None:
        position = self._position
        for pick in picks:
            if pick.squad >= 0:
                position.spend(pick.squad, pick.number)
            if pick.kind in SHIPS:
                position.post(pick.way or target, pick.kind, pick.number)
            if pick.voyage:
                zone = pick.voyage.course[-1]
                position.spend(pick.ship, 1)
                position.post(zone, TRN, 1)
                if self._shipping.risk(zone, position.fixed[zone]) > 1:
                    for index in self._fleets[zone]:
                        if position.squads[index].kind != TRN:
                            self._escorting.setdefault(index, zone)
