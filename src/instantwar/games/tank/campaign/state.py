"""All that changes in a campaign."""

from msgspec import Struct

from instantwar.core.rules import SETUP
from instantwar.core.words import fold
from instantwar.games.tank.state import State

# In the order in which they come round. Those from DEBRIEF to SETUP are the pause.
DEBRIEF, FRONT, BRIEFING, SUPPLY, ROSTER = "debrief", "front", "briefing", "supply", "roster"
BATTLE, END = "battle", "end"
PHASES = (DEBRIEF, FRONT, BRIEFING, SUPPLY, ROSTER, SETUP, BATTLE, END)


class Platoon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    kind: str
    kills: int = 0
    battles: int = 0  # that it has fought
    fell: int = 0  # the number of the battle; 0 while it lives

    @property
    def id(self) -> str:
        """Its name as one word of an order."""
        return fold(self.name)


class Post(Struct, frozen=True, forbid_unknown_fields=True):
    """A platoon as it goes into a battle, and where."""

    platoon: Platoon
    at: str


class Result(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A battle that has been fought."""

    score: int
    kills: int = 0
    held: tuple[str, ...] = ()  # the objectives that the Commons had at the end
    killed: tuple[str, ...] = ()  # the named units, of either side
    withdrawn: tuple[str, ...] = ()  # likewise
    retreated: bool = False
    supply: int = 0  # that it earned
    replacements: tuple[str, ...] = ()  # the green platoons that made the army up afterwards


class CampaignState(Struct, frozen=True, forbid_unknown_fields=True):
    phase: str
    supply: int
    army: tuple[Platoon, ...]  # living and dead, in the order in which they joined
    results: tuple[Result, ...]
    # One battle is always on the table: the last until its debrief is over, and then the next.
    line_up: tuple[Post, ...]  # they are its first units, in this order
    fight: State

    @property
    def fought(self) -> bool:
        """Whether the battle on the table is over."""
        return self.phase in (DEBRIEF, END)

    @property
    def earlier(self) -> tuple[Result, ...]:
        """The results of the battles before the one on the table."""
        return self.results[:-1] if self.fought else self.results

    @property
    def living(self) -> list[Platoon]:
        return [platoon for platoon in self.army if not platoon.fell]

    @property
    def total(self) -> int:
        return sum(result.score for result in self.results)

    @property
    def victories(self) -> int:
        return sum(result.score > 0 for result in self.results)
