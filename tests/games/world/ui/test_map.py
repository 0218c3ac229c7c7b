"""The drawing of the world, held to the board's data (W2)."""

from itertools import product

import pytest

from instantwar.core.board import LARGE, OVERVIEW, STANDARD, THEATRE, ZOOMS
from instantwar.games.world.board import world_board
from instantwar.games.world.ui.atlas import CANALS, drawn_board

VARIANTS = pytest.mark.parametrize(
    "board",
    [world_board(*switches) for switches in product((False, True), repeat=2)],
    ids=["standard", "one_panama_zone", "east_west_canada", "both"],
)


def around(drawing, x, y):
    """The cells on the four sides of a character. The map wraps east to west."""
    owners, width = drawing.owners, len(drawing.rows[0])
    places = ((x - 1) % width, y), ((x + 1) % width, y), (x, y - 1), (x, y + 1)
    return {owners[row][column] for column, row in places if 0 <= row < len(owners)} - {None}


def touching(drawing):
    return {
        frozenset((cell, other))
        for y, row in enumerate(drawing.owners)
        for x, cell in enumerate(row)
        for other in around(drawing, x, y)
        if cell and other != cell
    }


@VARIANTS
@pytest.mark.parametrize("zoom", [STANDARD, THEATRE])
def test_w2_areas_touch_or_have_a_canal_exactly_where_they_border(board, zoom):
    drawing = drawn_board(board).drawings[zoom]
    borders = {frozenset((a.id, other)) for a in board.areas.values() for other in a.neighbours}
    canals = {frozenset(way) for way in board.canals}
    assert touching(drawing) == borders - canals


@pytest.mark.parametrize("between", CANALS)
def test_w23_a_canal_is_drawn_from_the_water_of_one_zone_to_the_other(between):
    drawing = drawn_board(world_board()).drawings[STANDARD]
    assert {drawing.rows[y][x] for x, y in CANALS[between]} == {"H"}
    assert set(between) <= set().union(*(around(drawing, x, y) for x, y in CANALS[between]))


@VARIANTS
@pytest.mark.parametrize("zoom", [*ZOOMS, THEATRE])
def test_every_area_has_a_slot_of_its_own_that_a_click_finds(board, zoom):
    drawing = drawn_board(board).drawings[zoom]
    assert drawing.slots.keys() == board.areas.keys()
    for area, slot in drawing.slots.items():
        assert drawing.owners[slot.y][slot.x : slot.x + slot.width] == (area,) * slot.width


def test_only_the_scenery_belongs_to_no_area():
    owners = drawn_board(world_board()).drawings[STANDARD].owners
    caspian = range(22, 30)
    assert all(None not in row for y, row in enumerate(owners) if y > 6 and y not in caspian)


@pytest.mark.parametrize(("zoom", "columns", "rows"), [(OVERVIEW, 80, 24), (LARGE, 160, 48)])
def test_the_whole_world_fits_the_window(zoom, columns, rows):
    drawing = drawn_board(world_board()).drawings[zoom]
    assert len(drawing.rows) <= rows - 5
    assert all(len(row) + drawing.panel_width + 2 <= columns for row in drawing.rows)
    assert "".join(drawing.rows).isascii()
