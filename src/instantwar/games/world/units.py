"""The ten kinds of unit (W6), and what technology does to them (W11)."""

from collections.abc import Container, Iterable
from typing import Final

from msgspec import Struct

from instantwar.core.words import plural

LAND: Final = "land"
AIR: Final = "air"
SEA: Final = "sea"

INFANTRY: Final = "infantry"
ARMOUR: Final = "armour"
FIGHTER: Final = "fighter"
BOMBER: Final = "bomber"
BATTLESHIP: Final = "battleship"
CARRIER: Final = "carrier"
TRANSPORT: Final = "transport"
SUBMARINE: Final = "submarine"
AA_GUN: Final = "aa_gun"
INDUSTRY: Final = "industry"

HOLD: Final = 2  # a transport's space
DECK: Final = 2  # fighters on a carrier
MAX_UNITS: Final = 5000


class Kind(Struct, frozen=True):
    id: str
    name: str
    plural: str
    code: str
    domain: str
    cost: int
    move: int
    attack: int
    defence: int
    load: int = 0  # the space that it takes in a transport


KINDS: Final = {
    kind.id: kind
    for kind in (
        Kind(INFANTRY, "infantry", "infantry", "inf", LAND, 3, 1, 1, 2, load=1),
        Kind(ARMOUR, "armour", "armour", "arm", LAND, 5, 2, 3, 2, load=2),
        Kind(FIGHTER, "fighter", "fighters", "ftr", AIR, 12, 4, 3, 4),
        Kind(BOMBER, "bomber", "bombers", "bmb", AIR, 15, 6, 4, 1),
        Kind(BATTLESHIP, "battleship", "battleships", "bat", SEA, 24, 2, 4, 4),
        Kind(CARRIER, "carrier", "carriers", "acc", SEA, 18, 2, 1, 3),
        Kind(TRANSPORT, "transport", "transports", "trn", SEA, 8, 2, 0, 1),
        Kind(SUBMARINE, "submarine", "submarines", "sub", SEA, 8, 2, 2, 2),
        Kind(AA_GUN, "AA gun", "AA guns", "aag", LAND, 5, 1, 0, 0, load=2),
        Kind(INDUSTRY, "industry", "industries", "fac", LAND, 15, 0, 0, 0),
    )
}
TROOPS: Final = (INFANTRY, ARMOUR)  # what takes a territory
AIRCRAFT: Final = (FIGHTER, BOMBER)
SHIPS: Final = (BATTLESHIP, CARRIER, TRANSPORT, SUBMARINE)
INSTALLATIONS: Final = (AA_GUN, INDUSTRY)
LOSS_ORDER: Final = (INFANTRY, ARMOUR, TRANSPORT, SUBMARINE, FIGHTER, BOMBER, CARRIER, BATTLESHIP)

JET_POWER: Final = "jet_power"
ROCKETS: Final = "rockets"
SUPER_SUBMARINES: Final = "super_submarines"
LONG_RANGE_AIRCRAFT: Final = "long_range_aircraft"
INDUSTRIAL_TECHNOLOGY: Final = "industrial_technology"
HEAVY_BOMBERS: Final = "heavy_bombers"

# In the order of the die that picks one: its name, and what it does.
TECHNOLOGIES: Final = {
    JET_POWER: ("Jet Power", "fighters defend at 5"),
    ROCKETS: ("Rockets", "an AA gun may strike an industry each turn"),
    SUPER_SUBMARINES: ("Super Submarines", "submarines attack at 3"),
    LONG_RANGE_AIRCRAFT: ("Long Range Aircraft", "fighters move 6, bombers 8"),
    INDUSTRIAL_TECHNOLOGY: ("Industrial Technology", "every unit costs 1 less"),
    HEAVY_BOMBERS: ("Heavy Bombers", "bombers attack and raid with 3 dice"),
}

_NICKNAMES: Final = {
    ARMOUR: ("tank", "tanks", "armor", "armours"),
    FIGHTER: ("fig",),
    BOMBER: ("bom",),
    BATTLESHIP: ("bb",),
    CARRIER: ("car", "cv", "aircraft_carrier"),
    SUBMARINE: ("subs",),
    AA_GUN: ("aa", "gun", "guns", "aagun", "aa_guns", "flak"),
    INDUSTRY: ("factory", "factories", "ic"),
}
# Every word that names a kind, as `fold` spells it.
KIND_WORDS: Final = {
    word: kind.id
    for kind in KINDS.values()
    for word in (kind.id, kind.code, *_NICKNAMES.get(kind.id, (f"{kind.code}s",)))
} | {kind.plural: kind.id for kind in KINDS.values() if kind.plural.islower()}


def attack_of(kind: str, technologies: Container[str]) -> int:
    return 3 if kind == SUBMARINE and SUPER_SUBMARINES in technologies else KINDS[kind].attack


def defence_of(kind: str, technologies: Container[str]) -> int:
    return 5 if kind == FIGHTER and JET_POWER in technologies else KINDS[kind].defence


def move_of(kind: str, technologies: Container[str]) -> int:
    return KINDS[kind].move + (2 if kind in AIRCRAFT and LONG_RANGE_AIRCRAFT in technologies else 0)


def dice_of(kind: str, technologies: Container[str]) -> int:
    """How many dice one unit rolls when it attacks or raids."""
    if kind == BOMBER and HEAVY_BOMBERS in technologies:
        return 3
    return 1 if KINDS[kind].attack else 0


def counted(count: int, kind: str) -> str:
    """As in "2 fighters"."""
    return plural(count, KINDS[kind].name, KINDS[kind].plural)


def described(units: Iterable[tuple[str, int]]) -> str:
    """Kinds and their counts, summed, as in "3 infantry, 2 fighters"."""
    totals = dict.fromkeys(KINDS, 0)
    for kind, count in units:
        totals[kind] += count
    return ", ".join(counted(count, kind) for kind, count in totals.items() if count) or "nothing"
