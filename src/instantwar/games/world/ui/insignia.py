"""How each power and each kind of unit is marked, in letters and in tones."""

from collections.abc import Iterable
from typing import NamedTuple

from instantwar.core.text import Span
from instantwar.core.tones import Tone
from instantwar.games.world.powers import ALLIES, AXIS, POWERS
from instantwar.games.world.state import Stack
from instantwar.games.world.units import KINDS
from instantwar.games.world.war import War


class Insignia(NamedTuple):
    tag: str
    name: str  # to stand beside the tag
    initial: str  # in the overview
    tone: Tone
    land: Tone


INSIGNIA = {
    "ussr": Insignia("RU", "USSR", "r", Tone.RED, Tone.RED_LAND),
    "germany": Insignia("GE", "Germany", "g", Tone.GREY, Tone.GREY_LAND),
    "uk": Insignia("UK", "Britain", "b", Tone.BROWN, Tone.BROWN_LAND),
    "japan": Insignia("JP", "Japan", "j", Tone.YELLOW, Tone.YELLOW_LAND),
    "usa": Insignia("US", "USA", "a", Tone.GREEN, Tone.GREEN_LAND),
}

SIDE_TAGS = {ALLIES: "AL", AXIS: "AX"}  # for several powers together

# Ships have capitals, and installations signs.
LETTERS = dict(zip(KINDS, "iafbBCTS^#", strict=True))


def badge(power: str) -> Span:
    return Span(INSIGNIA[power].tag, INSIGNIA[power].tone)


def tally(stacks: Iterable[Stack]) -> dict[str, int]:
    """How many there are of each kind, in the order of W6."""
    counts = dict.fromkeys(KINDS, 0)
    for stack in stacks:
        counts[stack.kind] += stack.count
    return {kind: count for kind, count in counts.items() if count}


def by_power(stacks: Iterable[Stack], first: str | None = None) -> dict[str, list[Stack]]:
    """Each power's stacks: those of `first`, then the rest in the order of play."""
    groups: dict[str, list[Stack]] = {power: [] for power in (first, *INSIGNIA) if power}
    for stack in stacks:
        groups[stack.power].append(stack)
    return {power: group for power, group in groups.items() if group}


def named(power: str) -> str:
    """As a sentence names a power: "the USSR", "Japan"."""
    name = POWERS[power].name
    return f"the {name}" if name.isupper() else name


def place_name(war: War, area: str) -> str:
    """As a sentence names an area: "Karelia", "the North Sea"."""
    return f"the {war.name(area)}" if war.board.areas[area].is_sea else war.name(area)
