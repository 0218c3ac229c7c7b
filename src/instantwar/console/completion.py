"""Finding what can be done next: Tab on the map, Tab in a line, and the menu of all else."""

import contextlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import partial
from itertools import islice

from msgspec.structs import replace

from instantwar.console.commands import COMMANDS, first_word, first_words, past
from instantwar.console.picker import menu_of
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.errors import Refusal
from instantwar.core.rules import NEXT
from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone

_MOST_ORDERS = 2000
# `next` is never the first row, which a stray Enter would choose.
_MENU = (
    "hint next auto undo redo report danger card score log rules help zoom replay rewind "
    "review save load games scenario tutorial new set resign quit"
)


def cycle(session: Session, cursor: str | None, step: int) -> str | None:
    """The next cell that an order can start from; with one picked, the next that it can aim at."""
    if not session.active or session.curtain:
        return None
    onward = session.picker.onward(session.picks)
    if session.picks and onward:
        lights = session.picker.lights(session.picks, session.picker.fitting(session.picks))
        aimed = session.presenter.scene(session.view, session.viewer()).lights
        targets = [cell for cell in onward if Tone.TARGET in (lights[cell], aimed.get(cell))]
        cells = targets or list(onward)
        cells.sort(key=lambda cell: -session.presenter.rank_target(session.view, onward[cell][0]))
        taught = session.picker.places(("", *session.lesson.cells)) if session.lesson else ()
        if taught[:-1] == session.picks and taught[-1] in onward:
            cells = list(dict.fromkeys([taught[-1], *cells]))
        return cells[(cells.index(cursor) + step) % len(cells) if cursor in cells else min(0, step)]
    if own := session.presenter.tab_stops(session.view):
        return own[(own.index(cursor) + step) % len(own) if cursor in own else min(0, step)]
    rank = partial(session.presenter.rank_start, session.view, session.viewer(cursor))
    stops = sorted(
        (-n, cell) for cell in session.picker.onward(()) if (n := rank(cell)) is not None
    )
    if not stops:
        return None
    here = (-(rank(cursor) or 0), cursor) if cursor else (stops[0][0], "")
    at = bisect_right(stops, here) if step > 0 else bisect_left(stops, here) - 1
    return stops[at % len(stops)][1]


def complete(session: Session, text: str) -> list[str]:
    """The lines that a half-typed one can become, one word further on."""
    with contextlib.suppress(Refusal):
        words = Tokens.read(text).words
        done, begun = (words, "") if not words or text[-1] == " " else (words[:-1], words[-1])
        known = dict.fromkeys(_following(session, done))
        return [" ".join((*done, word)) for word in known if word.startswith(begun)]
    return []


def _following(session: Session, words: tuple[str, ...]) -> Iterable[str]:
    if not words:
        return first_words(session)
    name, given = first_word(session, words), words[1:]
    if name in COMMANDS:
        ways = (tuple(choice.split()) for choice in COMMANDS[name].choices(session))
        return (way[len(given)] for way in ways if way[: len(given)] == given and way != given)
    if session.curtain:
        return ()
    extras = [word.lower() for word in session.presenter.vocabulary(session.view)]
    if name is None or name not in session.presenter.verbs or not session.active:
        return (*extras, *session.board.cells)
    begun = session.presenter.spell(session.view, (name, *given))
    if session.presenter.verbs[name].scripted:
        return (*extras, *session.board.cells)
    actions = session.picker.beginning(begun)
    onward = [action[len(begun)] for action in actions if action != begun]
    return (*onward, *extras) if onward else ()


def command_menu(session: Session, cursor: str | None) -> Menu:
    """Every order that names no cell, and the commands, for those who do not type."""
    if session.browsing is not None:
        return past.MENU
    choices: list[Choice] = []
    if session.active and not session.curtain:
        picker = session.picker
        choices += session.presenter.choices(session.view, session.viewer(cursor))
        for name, verb in session.presenter.verbs.items():
            actions = islice(picker.beginning((name,)), _MOST_ORDERS)
            loose = [action for action in actions if action != NEXT and not picker.places(action)]
            rows = menu_of("", loose, (), session.presenter).choices
            choices += [replace(row, note=verb.help) for row in rows]
    known = first_words(session) | COMMANDS
    names = [name for name in _MENU.split() if (name,) != NEXT or session.referee.allows(NEXT)]
    if session.game.status.outcome and (sequel := session.game.scenario.sequel):
        choices.append(Choice(f"Go on to {sequel}", f"scenario {sequel}"))
    choices += [Choice(name, name, known[name].help) for name in names]
    return Menu("Orders and commands", tuple(choices))
