"""The parts of a scenario that several games write alike: a map in characters, and a hex."""

from collections.abc import Container, Mapping
from typing import TypeVar

from instantwar.core.fields import Fields
from instantwar.core.hexes import MAX_SIDE, read_hex
from instantwar.core.words import quoted

T = TypeVar("T")

MAX_COUNTERS = 500
MAX_TURNS = 999
MAX_BATTLES = 50  # in a campaign


def read_grid(
    fields: Fields, key: str, legend: Mapping[str, T], required: bool = True
) -> list[list[T]]:
    """A rectangle with one character for each cell, top row first. Spaces and case are ignored.

    Faults are recorded, and what comes back is still a rectangle, though perhaps an empty one.
    """
    rows = fields.rows(key, required)
    meanings = {char.lower(): meaning for char, meaning in legend.items()}
    stand_in = next(iter(legend.values()))
    lines = [row.text.replace(" ", "") for row in rows]
    if not lines:
        if required:
            fields.fault(key, "The map has no rows.")
        return []
    lengths = [len(line) for line in lines]
    if max(len(lines), *lengths) > MAX_SIDE:
        size = f"{max(lengths):,} by {len(lines):,}"
        fields.fault(key, f"The map is {size}, and the limit is {MAX_SIDE} by {MAX_SIDE}.")
        fields.check()
    width = max(lengths, key=lengths.count)
    grid = []
    for row, line in zip(rows, lines, strict=True):
        if len(line) != width:
            fields.fault(key, f"This row is {len(line)} wide, and the others are {width}.", row)
        for column, char in enumerate(line, 1):
            if char.lower() not in meanings:
                fault = f"{quoted(char)} in column {column} is not one of {' '.join(legend)}"
                fields.fault(key, fault, row)
                break
        cells = [meanings.get(char.lower(), stand_in) for char in line[:width]]
        grid.append(cells + [stand_in] * (width - len(cells)))
    return grid


def read_hex_field(fields: Fields, key: str, cells: Container[str]) -> str | None:
    """The hex that a key names, or None after recording why it is not one of `cells`."""
    written = fields.text(key)
    cell = read_hex(written)
    if cell is not None and cell in cells:
        return cell
    if cell is not None:
        fields.fault(key, f"Hex {cell} is off the map.")
    elif not fields.failed(key):
        fields.fault(key, f'Expected a hex, column then row as in "0305", not {quoted(written)}.')
    return None
