"""Which hexes a road or a river is drawn to join. A map says only that a hex has one in it."""

from collections.abc import Callable, Iterator
from itertools import product

from instantwar.core.hexes import NORTH, SOUTH, WAYS, Place, beyond

ROADS = frozenset({"road", "dirt_road", "bridge"})
_WATERS = frozenset({"river", "bridge"})


class Roads:
    """`terrain` gives None for a place off the map."""

    def __init__(self, terrain: Callable[[Place], str | None]) -> None:
        self._terrain = terrain
        self._chosen: dict[Place, list[int]] = {}
        self._links: dict[Place, dict[int, str]] = {}

    def links(self, place: Place) -> dict[int, str]:
        """The ways by which something leaves a hex, and whether it is road, dirt_road or river."""
        if place not in self._links:
            self._links[place] = dict(self._find_links(place))
        return self._links[place]

    def forget(self, place: Place) -> None:
        """Its terrain has changed, which bears on its neighbours' choices, and so on theirs."""
        for near in product(*(range(at - 2, at + 3) for at in place)):
            self._chosen.pop((near[0], near[1]), None)
            self._links.pop((near[0], near[1]), None)

    def _find_links(self, place: Place) -> Iterator[tuple[int, str]]:
        here = self._terrain(place)
        for way in WAYS if here in ROADS or here in ("town", "river", None) else ():
            other = beyond(place, way)
            pair = {here, self._terrain(other)}
            if way in self._choice(place) or (way + 3) % 6 in self._choice(other):
                yield way, "dirt_road" if "dirt_road" in pair else "road"
            elif pair <= _WATERS:
                yield way, "river"

    def _choice(self, place: Place) -> list[int]:
        if self._terrain(place) not in ROADS:
            return []
        if place not in self._chosen:
            self._chosen[place] = self._choose(place)
        return self._chosen[place]

    def _choose(self, place: Place) -> list[int]:
        here = self._terrain(place)
        around = [self._terrain(beyond(place, way)) for way in WAYS]
        alike = [
            there in ROADS and (there == here or "bridge" in (here, there)) for there in around
        ]
        # Three hexes that all touch would make a ring, so its upright side is left out.
        ways = [
            way
            for way in WAYS
            if alike[way] and not (way in (NORTH, SOUTH) and (alike[way - 1] or alike[way + 1]))
        ]
        # A loose end runs on to a town, to a road of the other kind or off the map.
        for wanted in ("town", "road", "dirt_road", None):
            ends = [way for way in WAYS if around[way] == wanted and not alike[way]]
            for way in sorted(ends, key=lambda way: -_turn(way, ways)):
                if len(ways) < 2 and _turn(way, ways) > 1:
                    ways.append(way)
        return ways


def _turn(way: int, others: list[int]) -> int:
    """The least angle between a way and some others, in sixths of a circle."""
    return min((min((way - other) % 6, (other - way) % 6) for other in others), default=3)
