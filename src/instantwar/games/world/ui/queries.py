"""The questions that a player can ask: look, units, odds, danger, newspaper; and the basket."""

from collections.abc import Sequence
from functools import partial

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Query, Viewer
from instantwar.core.text import Page, Prose
from instantwar.core.words import listing, resolve, whole_number
from instantwar.games.world.names import read_area, read_kind, read_power
from instantwar.games.world.powers import CAPITALS, POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.state import PURCHASE, State
from instantwar.games.world.ui import forecasts, threats
from instantwar.games.world.ui.insignia import by_power, named
from instantwar.games.world.ui.newspaper import MEASURES, front_page
from instantwar.games.world.ui.panel import roster
from instantwar.games.world.units import TRANSPORT
from instantwar.games.world.war import War

_MOST_SHIPS = 12  # that `look` names; in a larger fleet the laden ones come first


class Queries:
    def __init__(self, war: War) -> None:
        self._war = war
        self.by_name: dict[str, Query[State]] = {
            "look": Query("look AREA", "An area's owner, forces and borders: look kar", self._look),
            "odds": Query(
                "odds [FROM...] [TO]",
                "The planned attacks, or a trial: odds kar fin, or odds 3 inf v 2 inf",
                partial(forecasts.odds, war),
            ),
            "danger": Query(
                "danger [AREA]",
                "Where the enemy can strike, or how hard: danger kar",
                partial(threats.danger, war),
            ),
            "units": Query("units [POWER]", "Where a power's units are: units uk", self._units),
            "newspaper": Query(
                "newspaper [CHART]", "The last round's front page: newspaper army", self._newspaper
            ),
            "basket": Query(
                "basket N KIND", "Buy or refund until there are N: basket 8 infantry", self._basket
            ),
        }

    def _look(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        war = self._war
        if not (code := read_area(war, words) if words else viewer.cursor):
            raise Refusal("Name an area, as in: look karelia")
        area, owner = war.board.areas[code], state.owners.get(code)
        if not area.neighbours:
            return Answer(f"{area.name} ({code.upper()}) is outside this war.", cursor=code)
        capital = f", capital of {named(CAPITALS[code])}" if code in CAPITALS else ""
        status = "sea" if area.is_sea else "neutral"
        status = f"held by {named(owner)}, income {area.income}{capital}" if owner else status
        stacks = state.units.get(code, ())
        ships = [s for s in stacks if s.kind == TRANSPORT or (s.name and s.cargo)]
        ships.sort(key=lambda ship: len(ships) > _MOST_SHIPS and not ship.cargo)
        parts = [
            f"{area.name} ({code.upper()}): {status}",
            *(
                f"{POWERS[p].name}: {', '.join(roster(s))}"
                for p, s in by_power(stacks, owner).items()
            ),
            *(
                f"{POWERS[ship.power].adjective} {ship.name} "
                + (f"carries {forces.in_words(ship.cargo)}" if ship.cargo else "is empty")
                for ship in ships[:_MOST_SHIPS]
            ),
            f"Next to {' '.join(other.upper() for other in area.neighbours)}",
            *(
                f"The {canal.name} needs {listing(map(war.name, canal.banks))}"
                for way, canal in war.board.canals.items()
                if way[0] == code
            ),
        ]
        return Answer(". ".join(parts) + ".", cursor=code)

    def _units(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        power = read_power("".join(words)) if words else viewer.seat or state.power
        body = []
        for code, area in self._war.board.areas.items():
            ours = [stack for stack in forces.everyone(state, code) if stack.power == power]
            if ours:
                lead = f"{code.upper():<5}{area.name:<25}"
                body.append(Prose(forces.in_words(ours), lead=lead))
        title = f"{POWERS[power].adjective} units"
        return Answer(page=Page(title, tuple(body) or (Prose("There are none."),)))

    def _newspaper(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        measure = resolve(" ".join(words), MEASURES, "chart") if words else MEASURES[0]
        return Answer(page=front_page(self._war, state, measure))

    def _basket(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        wanted = whole_number(words[0]) if len(words) > 1 else None
        if wanted is None or wanted < 0:
            raise Refusal("Give a number and a kind of unit, as in: basket 8 infantry")
        if state.phase != PURCHASE:
            raise Refusal("Units are bought in the purchase phase, as a turn begins.")
        kind = read_kind(" ".join(words[1:]))
        change = wanted - state.bought.get(kind, 0)
        if not change:
            return Answer("Right adds one, and Left takes one back. Choose Done to go on.")
        return Answer(actions=(("buy" if change > 0 else "refund", str(abs(change)), kind),))
