"""Finding what can be done next: Tab on the map, Tab in a line, and the menu of all else."""

import contextlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import islice

from instantwar.core.errors import Refusal
from instantwar.core.rules import NEXT
from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone
from instantwar.play import manual
from instantwar.play.commands import COMMANDS, first_word, first_words, past
from instantwar.play.picker import menu_of
from instantwar.play.room import Room
from instantwar.play.typed import Typed

_MOST_ORDERS = 2000
# `next` is never the first row, which a stray Enter would choose.
_MENU = (
    "hint next auto undo danger card score log rules help zoom replay rewind save load games "
    "scenario new set resign quit"
)


def cycle(room: Room, cursor: str | None, step: int) -> str | None:
    """The next cell that an order can start from; with one picked, the next that it can aim at."""
    if not room.active or room.curtain:
        return None
    onward = room.picker.onward(room.picks)
    if room.picks and onward:
        lights = room.picker.lights(room.picks, room.picker.fitting(room.picks))
        aimed = room.presenter.scene(room.view, room.desk()).lights
        targets = [cell for cell in onward if Tone.TARGET in (lights[cell], aimed.get(cell))]
        cells = targets or list(onward)
        cells.sort(key=lambda cell: -room.presenter.rank_target(room.view, onward[cell][0]))
        return cells[(cells.index(cursor) + step) % len(cells) if cursor in cells else min(0, step)]
    cells = sorted(room.picker.onward(()))
    if not cells:
        return None
    at = bisect_right(cells, cursor or "") if step > 0 else bisect_left(cells, cursor or "") - 1
    return cells[at % len(cells)]


def complete(room: Room, text: str) -> list[str]:
    """The lines that a half-typed one can become, one word further on."""
    with contextlib.suppress(Refusal):
        words = Typed.read(text).words
        done, begun = (words, "") if not words or text[-1] == " " else (words[:-1], words[-1])
        known = dict.fromkeys(_following(room, done))
        return [" ".join((*done, word)) for word in known if word.startswith(begun)]
    return []


def _following(room: Room, words: tuple[str, ...]) -> Iterable[str]:
    if not words:
        return first_words(room)
    name, given = first_word(room, words), words[1:]
    if name in COMMANDS:
        ways = (tuple(choice.split()) for choice in COMMANDS[name].choices(room))
        return (way[len(given)] for way in ways if way[: len(given)] == given and way != given)
    if room.curtain:
        return ()
    extras = [word.lower() for word in room.presenter.vocabulary(room.view)]
    if name is None or name not in room.presenter.verbs or not room.active:
        return (*extras, *room.board.cells)
    begun = room.presenter.spell(room.view, (name, *given))
    actions = room.picker.beginning(begun)
    onward = [action[len(begun)] for action in actions if action != begun]
    return (*onward, *extras) if onward else ()


def table_menu(room: Room) -> Menu:
    """Every order that names no cell, and the commands, for those who do not type."""
    if room.browsing is not None:
        return past.MENU
    choices: list[Choice] = []
    if room.active and not room.curtain:
        picker = room.picker
        for name in room.presenter.verbs:
            actions = islice(picker.beginning((name,)), _MOST_ORDERS)
            loose = [action for action in actions if action != NEXT and not picker.places(action)]
            choices += menu_of("", loose, ()).choices
    meanings = {usage.split()[0]: meaning for usage, meaning in manual.commands()}
    names = [name for name in _MENU.split() if (name,) != NEXT or room.game.allows(NEXT)]
    if room.game.status.outcome and (sequel := room.game.scenario.sequel):
        choices.append(Choice(f"Go on to {sequel}", f"scenario {sequel}"))
    choices += [Choice(name, name, meanings[name]) for name in names]
    return Menu("Orders and commands", tuple(choices))
