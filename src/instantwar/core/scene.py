"""What changes on the screen, as plain data: counters, lights, the panel and menus."""

from collections.abc import Mapping

from msgspec import Struct

from instantwar.core.text import Line, Page
from instantwar.core.tones import Tone


class Counter(Struct, frozen=True):
    """A piece on a `HexBoard`."""

    cell: str
    label: str  # two characters
    tone: Tone
    mark: str = ""  # one character of state: f, x, D
    symbol: str = ""  # five characters, in the large zoom
    factors: str = ""  # below the symbol; five characters fit the counter, seven the hex
    rank: str = ""  # one character, shown wherever the hex has room


class Flag(Struct, frozen=True):
    """What marks a hex of a `HexBoard` whatever stands on it: an objective, an exit."""

    letter: str  # one character, or none
    tone: Tone
    braced: bool = False  # the hex is drawn between { and }


class Stamp(Struct, frozen=True):
    """Text laid on a `Drawing`: a piece, a name, a count. Wide characters take two columns."""

    x: int
    y: int
    text: Line


class Choice(Struct, frozen=True):
    """A row of a menu. Choosing it sends `line` to the console, as if it had been typed.

    In line mode alone, a row without a line is a heading.

    With `values` the row is a stepper: the left and right arrows run through them, starting at
    `value`, and the one shown stands for `{}` in `label` and `line`.
    """

    label: str
    line: str
    note: str = ""  # a line of explanation, shown while the row is lit
    values: tuple[str, ...] = ()
    value: str = ""
    live: bool = False  # each step is sent at once, as in a form
    enter: str = ""  # the value that Enter sends, if not the one shown


class Menu(Struct, frozen=True):
    title: str
    choices: tuple[Choice, ...]
    on_map: bool = False  # it is about a cell, so Tab closes it and goes on to the next


class Scene(Struct, frozen=True):
    headline: tuple[str, ...]  # title bar, after the scenario: "Turn 3/12", "Commons to move"
    prompt: str  # what can be done now, in at most 78 characters
    corner: str = ""  # title bar, above the panel: "5 can act"
    title: str = ""  # in place of the scenario's: a campaign's battle
    counters: tuple[Counter, ...] = ()
    stamps: tuple[Stamp, ...] = ()
    flags: Mapping[str, Flag] = {}
    in_sight: frozenset[str] | None = None  # with fog of war, the hexes that are clear of it
    grounds: Mapping[str, Tone] = {}  # a cell's ground, where it changes: an area's owner
    lights: Mapping[str, Tone] = {}  # the console adds the selection, its reach and its targets
    signs: Mapping[str, str] = {}  # one character in place of a lit hex's mark: a grade, a path
    badges: Mapping[str, str] = {}  # five characters at the foot of a large hex: the odds
    panel: tuple[Line, ...] = ()  # 18 lines are sure to show, so the most needed come first
    home: str | None = None  # the cursor goes here whenever this changes: a capital, a battle
    front: tuple[str, ...] = ()  # what a turn opens with in view, if not the army
    sheet: Page | None = None  # covers the map: a battle board, a purchase table
    menu: Menu | None = None  # for a decision that is not made by pointing at cells
