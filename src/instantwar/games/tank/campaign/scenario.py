"""Reading a campaign file. Each of its `[[battles]]` is a scenario, with a few more keys."""

import re
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from instantwar.core import hexes
from instantwar.core.fields import Fields
from instantwar.core.maps import MAX_BATTLES, MAX_TURNS
from instantwar.core.options import SWITCH, Option
from instantwar.core.rules import DRAW
from instantwar.core.text import PAGE_WIDTH
from instantwar.core.words import fold, quoted, suggestion
from instantwar.games.tank.campaign.rules import army
from instantwar.games.tank.campaign.state import Platoon
from instantwar.games.tank.campaign.story import (
    GRADES,
    Campaign,
    Condition,
    Consequence,
    Ending,
    Mission,
)
from instantwar.games.tank.scenario import Scenario, read_kinds, read_scenario
from instantwar.games.tank.units import COMMONS, LIBERATION, Kind

MAX_NAME = 20
MAX_SUPPLY = 999
MAX_ENTRIES = 200  # results of one battle, endings, or names in a list
MAX_FRONT_ROWS = 30

AS_WRITTEN = "mission"
OPTIONS = tuple(
    Option(name, AS_WRITTEN, f"{what}: as each mission has it, or in all", (AS_WRITTEN, *SWITCH))
    for name, what in (("zones", "Zones of control"), ("cover", "Cover"), ("fog", "Fog of war"))
)

_PRICES = {"tank": 6, "truck": 3, "amphibian": 3, "infantry": 2}
_EARNINGS = dict(zip(GRADES, (6, 7, 9, 10, 12), strict=True))
_LEAST_STRENGTH = 70
_WINNERS = {"victory": COMMONS, "draw": DRAW, "defeat": LIBERATION}
# What a scenario may say of itself as a whole game, which means nothing within a campaign.
_IGNORED = ("format", "side", "ai", "dice", "next", "lessons")


def read_campaign(fields: Fields) -> Campaign:
    kinds = {name: sides[COMMONS] for name, sides in read_kinds(fields.table("kinds")).items()}
    tables = fields.tables("battles", MAX_BATTLES)
    if not tables:
        fields.fault("battles", "A campaign needs a battle: a table headed [[battles]].")
        fields.check()
    missions = [_mission(table) for table in tables]
    fields.findings.options.clear()  # the missions' own are not the player's to set one by one
    chosen = {n: v == "on" for n, v in fields.options(OPTIONS).items() if v != AS_WRITTEN}
    for number, (table, mission) in enumerate(zip(tables, missions, strict=True)):
        results = table.tables("results", MAX_ENTRIES)
        following = missions[number + 1 : number + 2]
        missions[number] = replace(
            mission,
            scenario=replace(mission.scenario, **chosen),
            consequences=tuple(_consequence(each, mission, following) for each in results),
        )
    supply, names = fields.table("supply"), _names(fields)
    campaign = Campaign(
        prologue=fields.text("prologue", ""),
        missions=tuple(missions),
        endings=_endings(fields, missions),
        army=_army(fields, kinds, names, missions[0]),
        names=names,
        kinds=kinds,
        prices=_prices(fields, kinds),
        supply=supply.number("start", 0, MAX_SUPPLY, 0),
        earnings={g: supply.number(g, 0, MAX_SUPPLY, usual) for g, usual in _EARNINGS.items()},
        least_strength=supply.number("least_strength", 0, 100, _LEAST_STRENGTH),
        front=_front(fields),
    )
    if not fields.failed():
        for table, mission in zip(tables, missions, strict=True):
            _check_room(table, campaign, mission)
    return campaign


def _mission(fields: Fields) -> Mission:
    fields.choice("game", ("tank",), "tank")
    for key in _IGNORED:
        _ = key in fields
    scenario = read_scenario(fields)
    places = [u for u in scenario.units if u.side == COMMONS and not (u.name or u.is_reinforcement)]
    others = tuple(unit for unit in scenario.units if unit not in places)
    if not places and not fields.failed():
        fields.fault("units", "The army needs a place: a Commons unit without a name or arrives.")
    starts = [place.start for place in places if place.start]
    area = _area(fields, scenario) if "deploy" in fields else scenario.ground.spread(starts, 1)
    return Mission(
        title=" ".join(fields.text("title", longest=200).split()),
        place=" ".join(fields.text("place", "", longest=200).split()),
        briefing=fields.text("briefing", ""),
        scenario=replace(scenario, units=others),
        places=tuple(places),
        area=frozenset(
            {*area, *starts} - {unit.start for unit in others if not unit.is_reinforcement}
        ),
        consequences=(),
    )


def _area(fields: Fields, scenario: Scenario) -> set[str]:
    area: set[str] = set()
    for written in fields.texts("deploy", MAX_ENTRIES):
        corners = [hexes.read_hex(part.strip()) or "" for part in written.split("-")]
        if len(corners) > 2 or not all(corner in scenario.ground.terrain for corner in corners):
            wanted = 'a hex of the map, or two corners as in "0203-0508"'
            fields.fault("deploy", f"Expected {wanted}, not {quoted(written)}.")
            continue
        columns, rows = zip(*map(hexes.column_row, corners), strict=True)
        area |= {
            hexes.hex_id(column, row)
            for column in range(min(columns), max(columns) + 1)
            for row in range(min(rows), max(rows) + 1)
        }
    return area


def _check_room(fields: Fields, campaign: Campaign, mission: Mission) -> None:
    for kind in dict.fromkeys([*(platoon.kind for platoon in campaign.army), *campaign.prices]):
        if not army.free_hex(campaign, mission, kind, ()):
            fields.fault("deploy", f"No hex of this area is open to a {kind} platoon.")


def _unit_names(mission: Mission) -> list[str]:
    return [unit.name for unit in mission.scenario.units if unit.name]


def _known(fields: Fields, key: str, written: str, names: Collection[str], what: str) -> str:
    """A name as its mission spells it."""
    found = {fold(name): name for name in names}.get(fold(written), "")
    if written and not found:
        fields.fault(key, f"{what} {quoted(written)}.{suggestion(written, names)}")
    return found


def _condition(fields: Fields, mission: Mission) -> Condition:
    objectives = [objective.name for objective in mission.scenario.objectives]
    held, lost = (
        _known(fields, key, fields.text(key, ""), objectives, "The battle has no objective")
        for key in ("held", "lost")
    )
    killed, survived = (
        _known(fields, key, fields.text(key, ""), _unit_names(mission), "The battle has no unit")
        for key in ("killed", "survived")
    )
    won = fields.flag("won") if "won" in fields else None
    victories = fields.number("victories", 0, MAX_BATTLES, 0)
    return Condition(won, held, lost, killed, survived, victories)


def _consequence(fields: Fields, mission: Mission, following: Sequence[Mission]) -> Consequence:
    names = [name for later in following for name in _unit_names(later)]
    remove = [
        _known(fields, "remove", written, names, "The next battle has no unit")
        for written in fields.texts("remove", MAX_ENTRIES)
    ]
    return Consequence(
        condition=_condition(fields, mission),
        say=fields.text("say", ""),
        supply=fields.number("supply", -MAX_SUPPLY, MAX_SUPPLY, 0),
        news=fields.text("news", ""),
        remove=tuple(filter(None, remove)),
        turns=fields.number("turns", -MAX_TURNS, MAX_TURNS, 0),
        score=fields.number("score", -MAX_SUPPLY, MAX_SUPPLY, 0),
    )


def _endings(fields: Fields, missions: Sequence[Mission]) -> tuple[Ending, ...]:
    tables = fields.tables("endings", MAX_ENTRIES)
    endings = tuple(
        Ending(
            _condition(table, missions[-1]),
            " ".join(table.text("title", longest=60).split()),
            table.text("say", ""),
            _WINNERS[table.choice("result", _WINNERS)],
        )
        for table in tables
    )
    if endings and endings[-1].condition != Condition():
        tables[-1].fault("", "The last ending is told when no other is: give it no condition.")
    return endings or (
        Ending(Condition(victories=len(missions) // 2 + 1), "The war is won", "", COMMONS),
        Ending(Condition(), "The war is lost", "", LIBERATION),
    )


def _name(fields: Fields, key: str, written: str, taken: set[str]) -> str:
    name = " ".join(written.split())
    if not re.fullmatch(r"[\w.' -]*[^\W\d_][\w.' -]*", name) or "'" in (name[0], name[-1]):
        if not fields.failed(key):
            fields.fault(key, f"A platoon's name is words and numbers, not {quoted(name)}.")
    elif fold(name) in taken:
        fields.fault(key, f"The name {quoted(name)} is given twice.")
    taken.add(fold(name))
    return name


def _names(fields: Fields) -> tuple[str, ...]:
    taken: set[str] = set()
    written = fields.texts("names", MAX_ENTRIES, MAX_NAME)
    return tuple(_name(fields, "names", name, taken) for name in written)


def _army(
    fields: Fields, kinds: Mapping[str, Kind], names: Sequence[str], first: Mission
) -> tuple[Platoon, ...]:
    """By default, the first mission's own force."""
    taken: set[str] = set()
    platoons = [
        Platoon(
            _name(table, "name", table.text("name", longest=MAX_NAME), taken),
            table.choice("kind", kinds),
            table.number("kills", 0, MAX_SUPPLY, 0),
        )
        for table in fields.tables("army", army.MAX_ARMY)
    ]
    for place in () if platoons else first.places:
        if place.kind.id not in kinds:
            fields.fault("kinds", f"The army has a {place.kind.name}: define that kind here too.")
        platoons.append(army.recruit(names, platoons, place.kind.id))
    return tuple(platoons)


def _prices(fields: Fields, kinds: Collection[str]) -> dict[str, int]:
    table = fields.table("prices")
    given = {kind: table.number(kind, 1, MAX_SUPPLY) for kind in kinds if kind in table}
    return given or _PRICES


def _front(fields: Fields) -> tuple[str, ...]:
    rows = fields.picture("front")
    if len(rows) > MAX_FRONT_ROWS or any(len(row) > PAGE_WIDTH for row in rows):
        fields.fault("front", f"The limit is {MAX_FRONT_ROWS} rows of {PAGE_WIDTH} characters.")
    elif not all(row.isascii() and row.isprintable() for row in rows):
        fields.fault("front", "Draw this map in plain ASCII.")
    return tuple(rows)
