"""The board in characters: its drawings, and the counters and lines of fire laid on them."""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from instantwar.core.board import LARGE, OVERVIEW, STANDARD, Cell, Drawing, DrawnBoard, Slot
from instantwar.core.scene import Stamp
from instantwar.core.text import line
from instantwar.core.tones import Tone
from instantwar.games.hq.board import Board, column_name
from instantwar.games.hq.state import MOST_STEPS, Kind, Piece, State

PANEL_WIDTH: Final = 29

_LABELS: Mapping[Kind, str] = {"tank": "TK", "infantry": "IN", "artillery": "AR", "hq": "HQ"}
_SYMBOLS: Mapping[Kind, str] = {
    "tank": "(ooo)",
    "infantry": "|>X<|",
    "artillery": "o===-",
    "hq": "|=H=|",
}
_COUNTER_TONES = {"south": (Tone.TAN, Tone.TAN_DONE), "north": (Tone.BLUE, Tone.BLUE_DONE)}
_GROUNDS = {
    "building": Tone.TOWN,
    "forest": Tone.FOREST,
    "mountain": Tone.MOUNTAIN,
    "lake": Tone.RIVER,
}
_GLYPHS = {"open": "", "building": "###", "forest": "&&&", "mountain": "^^^", "lake": "~~~"}
_KEY = (
    "^^ mountain: tanks only   ## building",
    "&& forest, ~~ lake: infantry only",
)


class Zoom(NamedTuple):
    tiles: Mapping[str, tuple[str, ...]]  # the characters of a square, by terrain
    slot: Slot  # within a tile

    @property
    def size(self) -> tuple[int, int]:
        return len(self.tiles["open"][0]), len(self.tiles["open"])


def _ruled(upper: str, lower: str) -> tuple[str, ...]:
    return f"|{upper:^7}", f"|{lower:^7}", "|_______"


ZOOMS: Final = {
    STANDARD: Zoom(
        {terrain: (f" {glyphs[:2] or '.':2} ",) for terrain, glyphs in _GLYPHS.items()},
        Slot(1, 0, 2),
    ),
    OVERVIEW: Zoom(  # the whole board in a window of middling height
        {terrain: (f"| {glyphs:3} ", "|_____") for terrain, glyphs in _GLYPHS.items()},
        Slot(2, 0, 3),
    ),
    LARGE: Zoom(
        {
            "open": _ruled("", ""),
            "building": _ruled("## ##", "## ##"),
            "forest": _ruled("& & &", "& &"),
            "mountain": _ruled("^ ^", "^ ^ ^"),
            "lake": _ruled("~~ ~~", "~ ~ ~"),
        },
        Slot(2, 1, 5),
    ),
}


def label(side: str, kind: Kind) -> str:
    return _LABELS[kind] if side == "south" else _LABELS[kind].lower()


def counter_tone(side: str) -> Tone:
    return _COUNTER_TONES[side][0]


def draw(board: Board) -> DrawnBoard:
    cells = {
        square: Cell(square, terrain, neighbours=board.neighbours[square])
        for square, terrain in board.terrain.items()
    }
    return DrawnBoard(cells, {name: _drawing(board, zoom) for name, zoom in ZOOMS.items()})


def _drawing(board: Board, zoom: Zoom) -> Drawing:
    width, height = zoom.size
    rows: list[list[tuple[str, Tone, str | None]]] = []
    ruler = []
    for y in reversed(range(board.rows)):
        for part in range(height):
            rows.append([c for x in range(board.columns) for c in _strip(board, zoom, x, y, part)])
            if height > 1:
                rows[-1].append(("|", Tone.MARGIN, None))
            ruler.append(f"{y + 1:2}" if part == zoom.slot.y else "")
    across = len(rows[0])
    if height == 1 and across >= len(_KEY[0]):
        rows += [
            [(char, Tone.MARGIN, None) for char in text.center(across)] for text in ("", *_KEY)
        ]
    letters = (column_name(x).center(zoom.slot.width) for x in range(board.columns))
    return Drawing(
        rows=tuple("".join(char for char, _, _ in row) for row in rows),
        tones=tuple(tuple(tone for _, tone, _ in row) for row in rows),
        owners=tuple(tuple(owner for _, _, owner in row) for row in rows),
        slots={square: _slot(board, zoom, square) for square in board.terrain},
        column_ruler="".join((" " * zoom.slot.x + text).ljust(width) for text in letters),
        row_ruler=(*ruler, *[""] * (len(rows) - len(ruler))),
        panel_width=PANEL_WIDTH,
    )


def _strip(board: Board, zoom: Zoom, x: int, y: int, part: int) -> Iterator[tuple[str, Tone, str]]:
    """One line of a square, character by character."""
    square = board.names[x, y]
    terrain = board.terrain[square]
    ground = _GROUNDS.get(terrain, Tone.FIELD if (x + y) % 2 else Tone.BROWN_FIELD)
    for char in zoom.tiles[terrain][part]:
        yield char, Tone.GRID if char in ".|_" else ground, square


def _slot(board: Board, zoom: Zoom, square: str) -> Slot:
    (x, y), (width, height) = board.places[square], zoom.size
    return Slot(
        x * width + zoom.slot.x, (board.rows - 1 - y) * height + zoom.slot.y, zoom.slot.width
    )


def counter(board: Board, zoom: str, view: State, piece: Piece) -> Iterator[Stamp]:
    """A piece, between the signs of its ground. Once it has stepped, it shows its steps left."""
    x, y, width = _slot(board, ZOOMS[zoom], piece.at)
    if sign := _GLYPHS[terrain := board.terrain[piece.at]][:1]:
        yield from (Stamp(side, y, line(sign, _GROUNDS[terrain])) for side in (x - 1, x + width))
    name, left = label(piece.side, piece.kind), MOST_STEPS - piece.steps
    ready, done = _COUNTER_TONES[piece.side]
    tone = ready if left else done
    digit = str(view.steps_for(piece)) if piece.steps else ""
    if zoom == STANDARD:
        yield Stamp(x, y, line(name[0] + digit if digit else name, tone))
    elif zoom == OVERVIEW:
        yield Stamp(x, y, line(f"{name}{digit:1}", tone))
    else:
        yield Stamp(x, y - 1, line(f"{name}{digit:>3}", tone))
        yield Stamp(x, y, line(_SYMBOLS[piece.kind], tone))


def lines_of_fire(
    board: Board, zoom: str, origin: str, far: int, occupied: Mapping[str, Piece]
) -> Iterator[Stamp]:
    """Dashes and bars on the open squares that a shot from `origin` would cross."""
    for square in board.fire(origin, far, occupied):
        if square not in occupied and board.terrain[square] == "open":
            x, y, width = _slot(board, ZOOMS[zoom], square)
            if board.offset(origin, square)[0]:
                yield Stamp(x, y, line("-" * width, Tone.BOLD_INK))
            else:
                for row in (y - 1, y) if zoom == LARGE else (y,):
                    yield Stamp(x + (width - 1) // 2, row, line("|", Tone.BOLD_INK))
