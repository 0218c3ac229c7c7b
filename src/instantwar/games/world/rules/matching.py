"""Sharing places that several groups want: decks among fighters, industries among new units."""

from collections.abc import Mapping, Sequence

# So many units, each of which needs one of these places. It prefers the first.
Demand = tuple[int, Sequence[str]]


class Matching:
    """As many of the units as can be given a place, by augmenting paths."""

    def __init__(self, demands: Sequence[Demand], room: Mapping[str, int]) -> None:
        self._demands = demands
        self._room = dict(room)
        self.given: list[dict[str, int]] = [{} for _ in demands]  # for each group, by place
        self.unplaced = 0
        self.wanted: list[str] = []  # more room in one of these would place another unit
        for group, (count, _) in enumerate(demands):
            seen: list[str] = []
            while count and (placed := self._place(group, count, seen := [])):
                count -= placed
            if count:
                self.unplaced += count
                self.wanted = self.wanted or seen

    def _place(self, group: int, most: int, seen: list[str]) -> int:
        places = [place for place in self._demands[group][1] if place not in seen]
        seen += places
        for place in places:
            if (placed := min(most, self._room.get(place, 0))) > 0:
                self._room[place] -= placed
                return self._give(group, place, placed)
        for place in places:
            for other, given in enumerate(self.given):
                held = given.get(place, 0)
                if held and (shifted := self._place(other, min(most, held), seen)):
                    given[place] -= shifted
                    return self._give(group, place, shifted)
        return 0

    def _give(self, group: int, place: str, count: int) -> int:
        self.given[group][place] = self.given[group].get(place, 0) + count
        return count
