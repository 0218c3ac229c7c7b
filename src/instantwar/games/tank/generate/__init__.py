"""Random battles and missions.

Only whole numbers and `Random.random` are used, as they are alike on every machine and Python.
"""

from random import Random

from instantwar.core.definition import Document
from instantwar.core.errors import Refusal
from instantwar.games.tank.generate import missions
from instantwar.games.tank.generate.country import COLUMNS, ROWS, Country, Rivers
from instantwar.games.tank.options import ANY, NO_MISSION, USUAL_SIZE
from instantwar.games.tank.units import COMMONS, LIBERATION

_STEMS = ("Alba", "Bel", "Campo", "Fuente", "Hondo", "Mira", "Monte", "Pozo", "Torre", "Valde")
_ENDINGS = ("lara", "luna", "mar", "nueva", "real", "rosa", "seca", "sol", "verde", "viento")
_HEXES_PER_UNIT = 8  # of one side; any fewer, and its half of the map is a queue


def generate(
    seed: int, mission: str = NO_MISSION, size: str = USUAL_SIZE, units: str = ANY
) -> Document:
    """The choices are values of `GENERATOR_OPTIONS`."""
    columns, rows = map(int, size.split("x"))
    count, most = None if units == ANY else int(units), columns * rows // _HEXES_PER_UNIT
    if count and count > most:
        raise Refusal(f"A map of {size} has room for {most} units a side, not {count}.")
    plan = missions.KINDS.get(mission)
    rng, rivers = Random(f"tank battle {seed}"), plan.rivers if plan else Rivers.EITHER
    country = Country(rng, columns, rows, rivers)
    while not country.is_connected():
        country = Country(rng, columns, rows, rivers)
    sites = [site for town in country.towns for site in (town, country.opposite(town))]
    stems, endings = country.shuffled(_STEMS), country.shuffled(_ENDINGS)
    names = dict(zip(sites, map(str.__add__, stems, endings), strict=False))
    battle = plan.write(country, names, count) if plan else _plain(country, names, count)
    return {
        "game": "tank",
        "title": battle.pop("title"),
        "place": f"Uncharted country, sheet {seed}",
        "briefing": battle.pop("briefing"),
        "turns": battle.pop("turns"),
        "map": country.picture(),
        "towns": [{"name": name, "at": site} for site, name in names.items()],
        **battle,
    }


def _plain(country: Country, names: dict[str, str], count: int | None) -> Document:
    """Equal forces, and kills alone count."""
    home, theirs, village, other = names.values()
    if count:
        kinds = missions.mixed(count, missions.BALANCED, country)[::-1]
    else:
        kinds = ["infantry"] * country.between(2, 3) + ["amphibian"] * country.between(1, 2)
        kinds += ["truck"] * country.between(2, 3) + ["tank"] * country.between(3, 5)
    force = country.deploy(kinds)
    return {
        "title": f"The Road to {theirs}",
        "briefing": (
            f"The Commons have mustered at {home} and the Liberation at {theirs}. The forces "
            f"are matched, and so is the ground. {village} and {other} lie between them: "
            "whoever is first on the heights will choose where the battle is fought."
        ),
        "turns": 6 + max(6 * country.columns // COLUMNS, 6 * country.rows // ROWS),
        "units": [
            {"side": side, "kind": kind, "at": cell if side == COMMONS else country.opposite(cell)}
            for side in (COMMONS, LIBERATION)
            for kind, cell in force
        ],
    }
