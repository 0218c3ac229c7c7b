"""Every key that does not print: what it does, its hint, and its row in the manual."""

from enum import Flag, auto
from typing import Literal, NamedTuple


class Mode(Flag):
    """What the keys work on. Whatever prints goes to the console line in all of them."""

    TYPING = auto()
    MENU = auto()
    PAGE = auto()
    CURTAIN = auto()
    CHOOSING = auto()  # the map, with nothing selected
    SELECTED = auto()
    PARKED = auto()  # the map, while a game's menu is put aside
    WATCHING = auto()  # the map, while the decision is another's

    MAP = CHOOSING | SELECTED | PARKED | WATCHING
    ANY = TYPING | MENU | PAGE | CURTAIN | MAP


Action = Literal[
    "cursor", "pick", "cycle", "cancel", "scroll", "menu", "close", "lift", "submit", "complete",
    "edit", "recall", "command", "commands", "drop", "quit", "terminal", "next",
]  # fmt: skip


class Binding(NamedTuple):
    modes: Mode
    keys: str  # a click on a hint presses the first
    action: Action
    help: str
    hints: tuple[tuple[Mode, str], ...] = ()


_ARROWS, _TABS, _BACK = "left right up down", "tab shift+tab", "backspace escape"
_ORDERING = Mode.CHOOSING | Mode.SELECTED
_OPEN = Mode.ANY & ~Mode.CURTAIN

# The first binding that fits is taken. Hints show in this order, and the last stay longest.
BINDINGS = (
    Binding(Mode.TYPING, "enter", "submit", "send the line"),
    Binding(Mode.TYPING, _TABS, "complete", "complete the word; again, offer each that fits"),
    Binding(Mode.TYPING, "up down", "recall", "the lines you typed before"),
    Binding(Mode.TYPING, "left right ctrl+left", "edit", "move by a letter, or back by a word"),
    Binding(Mode.TYPING, "home end ctrl+a ctrl+e", "edit", "go to either end of the line"),
    Binding(Mode.TYPING, "backspace delete ctrl+w ctrl+k", "edit",
            "delete a letter, a word, or the rest of the line"),
    Binding(Mode.TYPING, "escape ctrl+u", "edit", "clear the line"),
    Binding(Mode.MAP, _ARROWS, "cursor", "move the cursor",
            ((_ORDERING, "arrows"), (Mode.PARKED | Mode.WATCHING, "arrows look"))),
    Binding(Mode.MAP, "enter", "pick", "pick: select a unit, move to a blue cell, attack a red one",
            ((_ORDERING, "Enter picks"),)),
    Binding(Mode.MAP, _TABS, "cycle",
            "the next unit that can act; with one selected, its next target, best odds first",
            ((Mode.CHOOSING, "Tab unit"), (Mode.SELECTED, "Tab target"))),
    Binding(Mode.MAP, _BACK, "cancel", "cancel the selection, or answer no",
            ((Mode.SELECTED, "Bksp back"), (Mode.PARKED, "Bksp leaves the map"))),
    Binding(Mode.MAP, "home end", "scroll", "scroll left and right"),
    Binding(Mode.MENU, f"down up {_TABS}", "menu", "choose a row", ((Mode.MENU, "up/down"),)),
    Binding(Mode.MENU, "right left", "menu", "change a value between `<` and `>`",
            ((Mode.MENU, "left/right change"),)),
    Binding(Mode.MENU, "enter", "menu", "send the row", ((Mode.MENU, "Enter chooses"),)),
    Binding(Mode.MENU | Mode.PAGE, _BACK, "cancel",
            "go back; a game's own menu is put aside, so that you can study the map",
            ((Mode.MENU, "Bksp back"),)),
    Binding(Mode.MENU | Mode.PAGE, "home end", "scroll", "go to the start or the end"),
    Binding(Mode.PAGE, "up down", "scroll", "scroll by a line"),
    Binding(_OPEN, "pageup", "scroll", "scroll up", ((Mode.PAGE, "PgUp back"),)),
    Binding(_OPEN, "pagedown", "scroll", "scroll down", ((Mode.PAGE, "PgDn more"),)),
    Binding(Mode.PAGE, "enter", "close", "close the page", ((Mode.PAGE, "Enter closes"),)),
    Binding(Mode.CURTAIN, "enter", "lift", "lift the curtain, after half a second with no key",
            ((Mode.CURTAIN, "Enter when ready"),)),
    Binding(Mode.ANY, "f5", "commands",
            "a menu of every command, and of the orders that need no cell", ((_OPEN, "F5 menu"),)),
    Binding(Mode.ANY, "f1 f2 f3 f4", "command", "`help`, `zoom`, `danger`, `undo`",
            ((_OPEN, "F1 help"),)),
    Binding(_OPEN, "f6", "next", "`next`; before it ends the turn it asks, and F6 says yes"),
    Binding(Mode.ANY, "ctrl+p ctrl+n", "recall", "the lines you typed before"),
    Binding(Mode.ANY, "ctrl+u", "drop", "drop the lines that are waiting to be sent"),
    Binding(Mode.ANY, "ctrl+l ctrl+z", "terminal", "redraw; suspend, if there is a shell"),
    Binding(Mode.ANY, "ctrl+c ctrl+q", "quit", "`quit`; a second time answers yes"),
    Binding(Mode.ANY & ~Mode.TYPING, "ctrl+d", "quit", "`quit`"),
)  # fmt: skip


def action_of(key: str, mode: Mode) -> Action | None:
    return next((it.action for it in BINDINGS if mode in it.modes and key in it.keys.split()), None)


def hints(mode: Mode) -> list[tuple[str, str]]:
    """The text of each hint, and its key."""
    return [
        (text, it.keys.split()[0]) for it in BINDINGS for modes, text in it.hints if mode in modes
    ]
