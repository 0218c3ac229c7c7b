"""The roles that a colour can play. Games name tones; the palettes choose the colours."""

from enum import StrEnum, auto


class Tone(StrEnum):
    # Text in panels, pages and the log. On a board these are not used.
    PLAIN = auto()
    QUIET = auto()
    HEADING = auto()
    GOOD = auto()
    BAD = auto()
    TITLE = auto()

    # Ink alone: on a board, the ground beneath shows through.
    INK = auto()
    BOLD_INK = auto()
    NUMBER = auto()
    GRID = auto()
    MONOCHROME = auto()  # stands in for a colour, so it is drawn only where there is none

    # Ground, with the ink that suits it.
    MARGIN = auto()
    FIELD = auto()
    BROWN_FIELD = auto()
    LEVEL_2 = auto()
    LEVEL_3 = auto()
    FOREST = auto()
    SWAMP = auto()
    RIVER = auto()
    ROAD = auto()
    DIRT_ROAD = auto()
    TOWN = auto()
    BRIDGE = auto()
    FOG = auto()
    FOG_HILL = auto()
    MOUNTAIN = auto()
    SEA = auto()
    SEA_2 = auto()
    SEA_3 = auto()
    NEUTRAL_LAND = auto()
    RED_LAND = auto()
    GREY_LAND = auto()
    BROWN_LAND = auto()
    YELLOW_LAND = auto()
    GREEN_LAND = auto()

    # Lights on a cell. Each comes with a mark, so that it reads without colour.
    REACH = auto()  # +
    TARGET = auto()  # !a1!
    SELECTED = auto()  # >T1<
    CURSOR = auto()  # [i2]
    DANGER = auto()  # *
    RISK = auto()  # * a slight danger
    DEADLY = auto()  # * a great one
    TRAIL = auto()  # ' where the last move began or ended
    LOSS = auto()  # x where a unit died
    LESSON = auto()  # ? what a tutorial points at

    # Counters: ready, finished for the turn, and ghosted.
    TAN = auto()
    TAN_DONE = auto()
    TAN_GHOST = auto()
    BLUE = auto()
    BLUE_DONE = auto()
    BLUE_GHOST = auto()
    LAST_SEEN = auto()
    UNHELD = auto()
    RED = auto()
    RED_DONE = auto()
    RED_GHOST = auto()
    GREY = auto()
    BROWN = auto()
    YELLOW = auto()
    GREEN = auto()
