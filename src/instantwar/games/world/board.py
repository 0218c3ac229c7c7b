"""The 127 areas and their borders (W2), the canals (W23), and the two options that redraw them."""

import re
import tomllib
from collections.abc import Collection, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from instantwar.games.world.powers import POWERS


class Area(Struct, frozen=True):
    id: str
    name: str
    is_sea: bool
    land: tuple[str, ...]  # the territories that it borders
    sea: tuple[str, ...]  # the zones that it borders, across a canal too
    region: str
    lon: int
    lat: int
    aliases: tuple[str, ...] = ()
    owner: str | None = None  # the original owner; None for a neutral or a zone
    income: int = 0

    @property
    def neighbours(self) -> tuple[str, ...]:
        return self.land + self.sea


class Canal(Struct, frozen=True):
    name: str
    between: tuple[str, str]
    banks: tuple[str, ...]


SUEZ: Final = Canal("Suez Canal", ("zeme", "zarb"), ("egy", "syr"))
PANAMA: Final = Canal("Panama Canal", ("zcrb", "zpan"), ("pan",))


class WorldBoard:
    """There is one of each variant, so a board can be the key of a cache."""

    def __init__(self, areas: Mapping[str, Area], canals: tuple[Canal, ...]) -> None:
        self.areas = areas
        self.territories = tuple(area.id for area in areas.values() if not area.is_sea)
        self.zones = tuple(area.id for area in areas.values() if area.is_sea)
        self.neutrals = tuple(code for code in self.territories if areas[code].owner is None)
        self.canals = {way: c for c in canals for way in (c.between, c.between[::-1])}
        # Every code, name and alias, as `squeezed` spells it.
        self.names = {
            squeezed(name): area.id
            for area in areas.values()
            for name in (area.id, area.name, abridged(area.name), *area.aliases)
        }


def abridged(name: str) -> str:
    """With its compass point as a letter, as in E. Europe."""
    return re.sub(r"^([NSEW])(?:orth|outh|ast|est)(?:ern)? ", r"\1. ", name)


def squeezed(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("board.toml").read_text("ascii"))


def starting_units() -> list[tuple[str, str, str, int]]:
    """The standard set-up, as (area, power, kind, count)."""
    return [
        (area, power, kind, count)
        for power, areas in _data()["setup"].items()
        for area, units in areas.items()
        for kind, count in units.items()
    ]


def world_board(east_west_canada: bool = False, one_panama_zone: bool = False) -> WorldBoard:
    return _variant(east_west_canada, one_panama_zone)


@cache
def _variant(east_west_canada: bool, one_panama_zone: bool) -> WorldBoard:
    areas = {}
    for part in ("land", "sea"):
        for code, entry in _data()[part].items():
            fields: dict[str, Any] = {
                key: tuple(value) if isinstance(value, list) else value
                for key, value in entry.items()
            }
            areas[code] = Area(id=code, is_sea=part == "sea", **fields)
    if east_west_canada:  # W76
        areas["wca"] = replace(areas["wca"], sea=(*areas["wca"].sea, "zlab"))
        areas["zlab"] = replace(areas["zlab"], land=(*areas["zlab"].land, "wca"))
    if one_panama_zone:  # W85
        return WorldBoard(_joined(areas, *PANAMA.between), (SUEZ,))
    return WorldBoard(areas, (SUEZ, PANAMA))


def narrowed(board: WorldBoard, kept: Collection[str], powers: Collection[str]) -> WorldBoard:
    """A part of the world (W99). The rest has no borders or income, and only capitals an owner."""
    capitals = {POWERS[power].capital for power in powers}

    def cut(area: Area) -> Area:
        owner = area.owner if area.owner in powers else None
        if area.id not in kept:
            owner = owner if area.id in capitals else None
            return replace(area, land=(), sea=(), owner=owner, income=0)
        land, sea = (tuple(a for a in links if a in kept) for links in (area.land, area.sea))
        return replace(area, land=land, sea=sea, owner=owner)

    canals = (c for c in board.canals.values() if all(zone in kept for zone in c.between))
    areas = {code: cut(area) for code, area in board.areas.items()}
    return WorldBoard(areas, tuple(dict.fromkeys(canals)))


def _joined(areas: dict[str, Area], kept: str, gone: str) -> dict[str, Area]:
    """The areas with two zones made one, which answers to the names of both."""
    one, other = areas[kept], areas.pop(gone)
    areas[kept] = replace(
        one,
        land=tuple(sorted({*one.land, *other.land})),
        sea=one.sea + other.sea,
        aliases=(*one.aliases, gone, other.name, *other.aliases),
    )
    return {
        code: replace(
            area, sea=tuple(sorted({kept if z == gone else z for z in area.sea} - {code}))
        )
        for code, area in areas.items()
    }
