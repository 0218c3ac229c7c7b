"""A campaign's fixed facts: its missions, what follows from each result, and its endings."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from instantwar.games.tank.campaign.state import Platoon, Result
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.units import Kind, Unit

GRADES = ("defeat", "draw", "marginal", "clear", "decisive")


class Condition(Struct, frozen=True):
    """What must be true of the latest battle. A field that is empty asks nothing."""

    won: bool | None = None
    held: str = ""  # an objective
    lost: str = ""
    killed: str = ""  # a named unit
    survived: str = ""
    victories: int = 0  # at least so many, in the whole campaign

    def holds(self, results: Sequence[Result]) -> bool:
        last = results[-1]
        return (
            self.won in (None, last.score > 0)
            and self.held in ("", *last.held)
            and self.lost not in last.held
            and self.killed in ("", *last.killed)
            and self.survived not in last.killed
            and sum(result.score > 0 for result in results) >= self.victories
        )


class Consequence(Struct, frozen=True):
    """What follows from a result (M19). All but `say` and `supply` fall on the next mission."""

    condition: Condition
    say: str  # in the debrief
    supply: int
    news: str  # in the briefing
    remove: tuple[str, ...]  # named units
    turns: int
    score: int


class Mission(Struct, frozen=True):
    title: str
    place: str
    briefing: str
    scenario: Scenario  # without the units whose places the army takes
    places: tuple[Unit, ...]  # those units: as many platoons may fight
    area: frozenset[str]  # where they may be put
    consequences: tuple[Consequence, ...]

    @property
    def alone(self) -> Scenario:
        """As it is written, with its own force."""
        return replace(self.scenario, units=(*self.places, *self.scenario.units))

    def grade(self, score: int) -> str:
        floors = 0, 1, self.scenario.clear, self.scenario.decisive
        return GRADES[sum(score >= floor for floor in floors)]


class Ending(Struct, frozen=True):
    condition: Condition
    title: str
    say: str
    winner: str  # a side, or DRAW


class Campaign(Struct, frozen=True):
    prologue: str
    missions: tuple[Mission, ...]
    endings: tuple[Ending, ...]  # the first that holds is told; the last always holds
    army: tuple[Platoon, ...]  # at the start
    names: tuple[str, ...]  # for new platoons
    kinds: Mapping[str, Kind]
    prices: Mapping[str, int]
    supply: int  # at the start
    earnings: Mapping[str, int]  # by grade
    least_strength: int  # to which the army is made up, as a percentage of a mission's own force
    front: tuple[str, ...]  # the rows of its map

    def consequences(self, results: Sequence[Result]) -> list[Consequence]:
        """Those of the last of these results."""
        possible = self.missions[len(results) - 1].consequences if results else ()
        return [each for each in possible if each.condition.holds(results)]

    def ending(self, results: Sequence[Result]) -> Ending:
        return next(ending for ending in self.endings if ending.condition.holds(results))

    def on_sale(self, battle: int) -> dict[str, int]:
        """Prices before the mission of this index. A kind waits for the one that brings it in."""
        known, later = (
            {place.kind.id for mission in missions for place in mission.places}
            for missions in (self.missions[: battle + 1], self.missions[battle + 1 :])
        )
        return {kind: price for kind, price in self.prices.items() if kind not in later - known}
