"""The five kinds of random mission. Each side has the same number of units, in a different mix.

A mission is laid out with its attacker in the west, and turned half round for a defence. The mixes
and the turns are what make it fair: `make generated` measures that.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from instantwar.core.definition import Document
from instantwar.core.hexes import column_row, distance, hex_id
from instantwar.core.words import plural
from instantwar.games.tank.generate.country import COLUMNS, ROWS, Country, Rivers
from instantwar.games.tank.units import CHASE, COMMONS, LIBERATION, PATROL, TAKE, enemy_of

Mix = Mapping[str, int]  # each kind's share of a force, in hundredths, from the front to the rear
Names = Mapping[str, str]  # of the towns, by hex

BALANCED: Mix = {"tank": 40, "truck": 25, "amphibian": 12, "infantry": 23}
_STORMING: Mix = {"tank": 55, "truck": 25, "infantry": 20}
_SWIMMING: Mix = {"tank": 55, "amphibian": 30, "infantry": 15}
_ESCORT: Mix = {"tank": 70, "truck": 30}
_LORRY = {"like": "truck", "letter": "L", "attack": 0, "defence": 4, "move": 3, "value": 2}
_DELIVERED = 3  # points for each lorry
_USUAL_UNITS = 10

# The defender's share of tanks, in hundredths.
_DEFENDING_TANKS = {"assault": 61, "defence": 55, "crossing": 56, "convoy": 38}


def mixed(count: int, mix: Mix, country: Country) -> list[str]:
    """A force in which each kind's number is its share, rounded up or down by chance."""
    shares = [kind for kind, share in mix.items() for _ in range(share)]
    offset = country.between(0, len(shares) - 1)
    return [shares[(number * len(shares) + offset) // count] for number in range(count)]


def _garrison(kind: str) -> Mix:
    tanks = _DEFENDING_TANKS[kind]
    return {"tank": tanks, "truck": 75 - tanks, "infantry": 25}


class _Layout:
    """A mission's units and objectives, as they are placed."""

    def __init__(self, country: Country, count: int | None, attacker: str = COMMONS) -> None:
        self.country, self.attacker = country, attacker
        self.count = count or _USUAL_UNITS
        self.turns = 4 + max(6 * country.columns // COLUMNS, 6 * country.rows // ROWS)
        self.relief = self.turns * 2 // 5
        self.objectives: list[Document] = []
        self._units: list[Document] = []
        self._taken: set[str] = set()

    def at(self, cell: str) -> str:
        return cell if self.attacker == COMMONS else self.country.opposite(cell)

    def objective(self, cell: str, name: str, holder: str = "", **worth: int) -> None:
        held = {"holder": holder} if holder else {}
        self.objectives.append({"at": self.at(cell), "name": name, **held, **worth})

    def add(self, side: str, kind: str, cell: str, target: str = "", **keys: object) -> None:
        self._taken.add(cell)
        order = {"order": TAKE, "target": self.at(target)} if target else {}
        self._units.append({"side": side, "kind": kind, "at": self.at(cell), **order, **keys})

    def near(self, cell: str) -> str:
        """The nearest free hex to one, and no further west."""
        free = (other for other in self.country.firm if other not in self._taken)
        return min(free, key=lambda other: (other[:2] < cell[:2], distance(other, cell)))

    def attack(self, kinds: Sequence[str], targets: Sequence[str]) -> None:
        for number, (kind, cell) in enumerate(self.country.deploy(kinds[::-1])):
            self.add(self.attacker, kind, cell, targets[number % len(targets)])

    def defend(self, mix: Mix, posts: Sequence[str]) -> None:
        """The weakest hold the posts, the next stand behind them, and a third come up later."""
        side, kinds = enemy_of(self.attacker), mixed(self.count, mix, self.country)[::-1]
        for number, kind in enumerate(kinds):
            post = posts[number % len(posts)]
            if number >= self.count - self.count // 3:
                gate = self.country.opposite(self.country.gate)
                self.add(side, kind, self.near(gate), post, arrives=self.relief)
            elif number < len(posts) or kind == "infantry":
                self.add(side, kind, self.near(post), order=PATROL)
            else:
                self.add(side, kind, self.near(post), order=CHASE, radius=4)

    def reserves(self, whose: str) -> str:
        late = plural(self.count // 3, "more platoon")
        return f" {whose} will bring up {late} in turn {self.relief}." if self.count >= 3 else ""

    def document(self, title: str, briefing: str, **keys: object) -> Document:
        units = sorted(self._units, key=lambda unit: unit["side"])
        objectives = {"objectives": self.objectives} if self.objectives else {}
        head = {"title": title, "briefing": briefing, "turns": self.turns}
        return {**head, **keys, **objectives, "units": units}


def _meeting(country: Country, names: Names, count: int | None) -> Document:
    layout = _Layout(country, count)
    _, _, west, east = names
    for cell in west, east:
        layout.objective(cell, names[cell], points=_stake(layout))
    force = country.deploy(mixed(layout.count, BALANCED, country)[::-1])
    for number, (kind, cell) in enumerate(force):
        target = east if number % 2 else west
        layout.add(COMMONS, kind, cell, target)
        layout.add(LIBERATION, kind, country.opposite(cell), country.opposite(target))
    return layout.document(
        f"The Race for {names[east]}",
        f"Two equal columns have met by chance. Nobody holds {names[west]} or {names[east]}, and "
        "the army will need both tomorrow. The nearer is yours for the taking; the battle is for "
        "the other.",
    )


def _stake(layout: _Layout) -> int:
    """An objective's points: enough that kills alone seldom outweigh it."""
    return 1 + layout.count // 4


def _siege(attacker: str, country: Country, names: Names, count: int | None) -> Document:
    layout = _Layout(country, count, attacker)
    _, town, _, village = names
    near, far = (names[layout.at(cell)] for cell in (village, town))
    for cell, name in (village, near), (town, far):
        layout.objective(cell, name, enemy_of(attacker), points=_stake(layout))
    layout.attack(mixed(layout.count, _STORMING, country), [village, town])
    layout.defend(_garrison("assault" if attacker == COMMONS else "defence"), [village, town])
    if attacker == COMMONS:
        briefing = (
            f"The Liberation hold {near}, and {far} behind it. Take them within {layout.turns} "
            "turns. A town shields its garrison from all but infantry, so bring yours up."
        )
        return layout.document(f"The Storming of {far}", briefing + layout.reserves("The enemy"))
    briefing = (
        f"A Liberation column is coming from the east. Hold {near} and {far} for {layout.turns} "
        "turns, or make it pay more than they are worth."
    )
    return layout.document(f"The Stand at {far}", briefing + layout.reserves("The brigade"))


def _crossing(country: Country, names: Names, count: int | None) -> Document:
    layout = _Layout(country, count)
    _, town, *_ = names
    bridges = sorted(country.all("bridge"), key=lambda cell: distance(cell, country.centre))[:2]
    bridges.sort(key=lambda cell: column_row(cell)[1])
    titles = ["High Bridge", "Low Bridge"] if bridges[1:] else ["Old Bridge"]
    for cell, name in zip((*bridges, town), (*titles, names[town]), strict=True):
        layout.objective(cell, name, LIBERATION, points=_stake(layout) - (cell != town))
    layout.attack(mixed(layout.count, _SWIMMING, country), [*bridges, town])
    layout.defend(_garrison("crossing"), [*bridges, town])
    return layout.document(
        f"The River before {names[town]}",
        f"The Liberation guard the river. Take {'both bridges' if bridges[1:] else 'the bridge'}, "
        f"and then {names[town]}. Amphibians can swim it anywhere, and come at the guards from "
        f"behind.{layout.reserves('The enemy')}",
    )


def _convoy(country: Country, names: Names, count: int | None) -> Document:
    layout = _Layout(country, count)
    home, town, _, village = names
    lorries, gate = max(1, layout.count * 3 // 10), country.opposite(country.gate)
    row = column_row(gate)[1]
    edge = (hex_id(country.columns, row + step) for step in range(-2, 3))
    way_out = [cell for cell in edge if country.terrain.get(cell, "river") != "river"]
    layout.attack(mixed(layout.count - lorries, _ESCORT, country) + ["lorry"] * lorries, [gate])
    layout.defend(_garrison("convoy"), [village, town])
    return layout.document(
        f"The {names[home]} Convoy",
        f"Bring {plural(lorries, 'lorry', 'lorries')} from {names[home]} to the exit on the east "
        f"edge, and withdraw there. A lorry cannot fire, and the road runs under the enemy's guns "
        f"at {names[town]}: clear it, or go round.{layout.reserves('The enemy')}",
        start_score=-(_DELIVERED * lorries // 2),
        kinds={"lorry": dict(_LORRY)},
        exits=[{"side": COMMONS, "kind": "lorry", "at": way_out, "points": _DELIVERED}],
    )


class Plan(NamedTuple):
    write: Callable[[Country, Names, int | None], Document]
    rivers: Rivers


KINDS = {
    "meeting": Plan(_meeting, Rivers.EITHER),
    "assault": Plan(partial(_siege, COMMONS), Rivers.FLANKS),
    "defence": Plan(partial(_siege, LIBERATION), Rivers.FLANKS),
    "crossing": Plan(_crossing, Rivers.MIDDLE),
    "convoy": Plan(_convoy, Rivers.FLANKS),
}
