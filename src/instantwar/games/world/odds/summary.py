"""What a player is told of a battle to come."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from msgspec import Struct

from instantwar.games.world.odds.estimate import estimate
from instantwar.games.world.odds.exact import solve
from instantwar.games.world.odds.forces import Counts, Endings, Force, Matchup
from instantwar.games.world.units import KINDS


class Toll(Struct, frozen=True):
    """How one side comes out of a battle, on average."""

    survivors: Mapping[str, float]  # by kind
    cost: float  # of its losses at standard prices, cargo included

    @property
    def left(self) -> float:
        return sum(self.survivors.values())

    def describe(self) -> str:
        kinds = [kind for kind in KINDS if self.survivors.get(kind, 0) >= 0.05]
        kept = ", ".join(f"{self.survivors[kind]:.1f} {KINDS[kind].plural}" for kind in kinds)
        return f"loses {self.cost:.1f} IPC, keeps {kept or 'nothing'}"


class Odds(Struct, frozen=True):
    """Of a battle fought to the end with the suggested losses (W41)."""

    win: float  # every defender is destroyed, and an attacker survives
    draw: float  # both sides are destroyed
    loss: float
    capture: float  # a win with a land unit left; 0 at sea
    attacker: Toll
    defender: Toll
    at_sea: bool
    exact: bool

    def brief(self) -> str:
        """As in "win 85%, capture 26%". An estimate has a `~` before each figure."""
        mark = "" if self.exact else "~"
        capture = "" if self.at_sea else f", capture {mark}{percent(self.capture)}"
        return f"win {mark}{percent(self.win)}{capture}"

    def chances(self) -> str:
        """As in "Win 85.2%, draw 3.1%, loss 11.7%, capture 26.0%", with a full stop."""
        places = 1 if self.exact else 0
        chances = {"Win": self.win, "draw": self.draw, "loss": self.loss}
        if not self.at_sea:
            chances["capture"] = self.capture
        return ", ".join(f"{name} {percent(p, places)}" for name, p in chances.items()) + "."

    def describe(self) -> list[str]:
        lines = [
            self.chances(),
            f"On average the attacker {self.attacker.describe()}.",
            f"On average the defender {self.defender.describe()}.",
        ]
        if not self.exact:
            lines.append("Too large to solve: estimated from trial battles, to 2 points.")
        return lines


def percent(chance: float, places: int = 0) -> str:
    """A chance in per cent, which never rounds to a certainty that is not one."""
    least = 10.0**-places
    if 1e-9 < chance < least / 200:
        return f"<{least:.{places}f}%"
    if 1e-9 < 1 - chance < least / 200:
        return f">{100 - least:.{places}f}%"
    return f"{abs(chance):.{places}%}"


def endings_of(matchup: Matchup) -> tuple[Endings, bool]:
    """How a battle may end, and whether the chances are exact."""
    solved = solve(matchup)
    return (estimate(matchup), False) if solved is None else (solved, True)


def odds_of(matchup: Matchup, *, at_sea: bool) -> Odds:
    endings, exact = endings_of(matchup)
    attacker = matchup.attacker
    win = draw = loss = capture = 0.0
    for (ours, theirs), chance in endings.items():
        # An attack that is all lost on the way to an undefended place has destroyed nobody.
        if any(theirs) or not (any(ours) or matchup.defender.groups):
            loss += chance
        elif any(ours):
            win += chance
            capture += chance * attacker.has_land_unit(ours)
        else:
            draw += chance
    return Odds(
        win,
        draw,
        loss,
        capture,
        toll_of(attacker, [(ours, chance) for (ours, _), chance in endings.items()]),
        toll_of(matchup.defender, [(theirs, chance) for (_, theirs), chance in endings.items()]),
        at_sea,
        exact,
    )


# The screen asks the same questions at every step of the cursor.
remembered_endings = lru_cache(maxsize=128)(endings_of)
remembered_odds = lru_cache(maxsize=256)(odds_of)


def toll_of(force: Force, remnants: Collection[tuple[Counts, float]]) -> Toll:
    survivors: dict[str, float] = {}
    cost = 0.0
    for index, group in enumerate(force.groups):
        if group.kind:
            left = sum(counts[index] * chance for counts, chance in remnants)
            survivors[group.kind] = survivors.get(group.kind, 0.0) + left
            cost += (group.number - left) * group.cost
    return Toll({kind: left for kind, left in survivors.items() if left}, max(0.0, cost))
