"""Reading the keys of a short war: its powers, its part of the map and its goal (W99)."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.fields import Fields
from instantwar.core.maps import MAX_TURNS
from instantwar.core.words import fold
from instantwar.games.world.board import narrowed
from instantwar.games.world.names import read_area, read_power
from instantwar.games.world.powers import POWERS, SIDE_NAMES
from instantwar.games.world.war import Goal, War


def read_theatre(world: War, fields: Fields) -> War:
    """The whole world's war, cut down as the scenario asks."""
    war = replace(world, powers=_read_powers(fields))
    if "areas" in fields or war.powers != world.powers:
        named = _each(fields, "areas", lambda word: _areas_meant(world, word))
        war = replace(war, board=narrowed(world.board, named or world.board.areas, war.powers))
        if "goal" not in fields:
            fields.fault("goal", "A war with fewer powers or areas needs a [goal], to be won by.")
    return replace(war, goal=_read_goal(war, fields)) if "goal" in fields else war


def require_in_play(war: War, area: str) -> None:
    if not war.board.areas[area].neighbours:
        raise Refusal(f"{war.name(area)} is not among this war's areas, or borders none of them.")


def require_at_war(war: War, power: str) -> str:
    if power not in war.powers:
        raise Refusal(f"{POWERS[power].name} is not among this war's powers.")
    return power


def _each(fields: Fields, key: str, meaning: Callable[[str], Collection[str]]) -> tuple[str, ...]:
    found: list[str] = []
    for word in fields.texts(key, 1000):
        try:
            found += meaning(word)
        except Refusal as refusal:
            fields.fault(key, str(refusal))
    return tuple(dict.fromkeys(found))


def _read_powers(fields: Fields) -> tuple[str, ...]:
    named = _each(fields, "powers", lambda word: [read_power(word)])
    if named and len({POWERS[power].side for power in named}) < len(SIDE_NAMES):
        fields.fault("powers", "Each side needs a power.")
        named = ()
    return tuple(power for power in POWERS if power in named or not named)


def _areas_meant(world: War, word: str) -> list[str]:
    region = [area.id for area in world.board.areas.values() if area.region == fold(word)]
    return region or [read_area(world, [word])]


def _read_goal(war: War, fields: Fields) -> Goal:
    def territory(word: str) -> list[str]:
        require_in_play(war, area := read_area(war, [word]))
        if war.board.areas[area].is_sea:
            raise Refusal(f"Nobody holds a zone, and {war.name(area)} is one.")
        return [area]

    table = fields.table("goal")
    side, areas = table.choice("side", SIDE_NAMES), _each(table, "hold", territory)
    if not areas and not table.failed("hold"):
        table.fault("hold", 'Name the territories to be held, as in: hold = ["Russia"]')
    needed = table.number("needed", 1, max(1, len(areas)), max(1, len(areas)))
    return Goal(side, areas, needed, table.number("last_round", 1, MAX_TURNS))
