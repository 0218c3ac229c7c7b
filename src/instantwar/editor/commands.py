"""The editor's table of commands, and those of them that change nothing on the map."""

from functools import partial
from pathlib import Path

from instantwar.console import manual
from instantwar.console.reply import Reply, say
from instantwar.console.tokens import Tokens
from instantwar.console.zoom import zooms_of
from instantwar.core.bots import DEFAULT_LEVEL, LEVELS
from instantwar.core.errors import Refusal
from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone
from instantwar.core.words import plural, resolve, whole_number
from instantwar.editor import edits, keys, screen
from instantwar.editor.balance import Balance
from instantwar.editor.command import Command, Run, hexes
from instantwar.editor.session import EditSession
from instantwar.editor.tasks import Check
from instantwar.games.tank.units import SIDES
from instantwar.storage.preferences import AUTO, BEST

_BATTLES, _MOST_BATTLES, _MOST_FOR_A_GUEST = 40, 1000, 100


def table(try_out: Run) -> dict[str, Command]:
    commands = (
        *edits.COMMANDS,
        *keys.COMMANDS,
        Command("brush", "Lists the brushes.", _brushes),
        Command("pen", "Lowers or lifts the pen, with which the arrows paint.", _pen),
        Command(
            "undo [N]", "Takes back edits; undo all takes back every one.", partial(_undo, True)
        ),
        Command("redo [N]", "Gives them back.", partial(_undo, False)),
        Command("look HEX", "Describes a hex, and all that is on it.", _look),
        Command("board", "Prints the map, in the line modes.", lambda *_: Reply(show_board=True)),
        Command("zoom [SIZE]", "Changes the map: standard, large or overview.", _zoom),
        Command("check", "Lists the faults and warnings.", _check),
        Command("try [SIDE]", "Plays the battle; edit comes back.", try_out, lambda session: SIDES),
        Command(
            "balance [N] [LEVEL]",
            "Has the computer play it 40 times, or N.",
            _balance,
            lambda session: LEVELS,
        ),
        Command("save [NAME]", "Writes the file, or another.", _save),
        Command(
            "help",
            "Shows the editor's page of the manual.",
            lambda *_: Reply(page=manual.manual_page("editor")),
        ),
        Command("quit", "Leaves the editor.", _quit),
    )
    return {command.name: command for command in commands}


def _brushes(session: EditSession, line: Tokens) -> Reply:
    rows = [Choice(f"{key} {label}", brush) for key, (label, brush) in screen.BRUSHES.items()]
    for side in SIDES:
        things = [*(f"put {side} {kind}" for kind in edits.kinds(session)), f"exit {side}"]
        rows += (Choice(screen.brush_name(brush), brush) for brush in things)
    rows += Choice("Bridge", "paint bridge"), Choice("Edge of map", "paint edge")
    return Reply(menu=Menu("Brushes", tuple(rows)))


def _pen(session: EditSession, line: Tokens) -> Reply:
    if not session.brush:
        raise Refusal("The pen needs a brush. On the screen, press a digit, or Tab for the list.")
    session.pen_down = not session.pen_down
    return Reply()


def _undo(back: bool, session: EditSession, line: Tokens) -> Reply:
    origin, end = (session.done, session.undone) if back else (session.undone, session.done)
    word = "".join(line.arguments) or "1"
    count = len(origin) if word == "all" else whole_number(word) or 0
    if not origin:
        raise Refusal(f"There is no edit to {'take' if back else 'give'} back.")
    if count < 1:
        raise Refusal("Give a number of edits, or all.")
    lines = session.step(origin, end, count)
    what = lines[0] if len(lines) == 1 else plural(len(lines), "edit")
    return Reply(messages=say(f"{'Undone' if back else 'Redone'}: {what}."))


def _look(session: EditSession, line: Tokens) -> Reply:
    cells = hexes(session, line.arguments) or [session.cursor or ""]
    if len(cells) > 1 or not cells[0]:
        raise Refusal("Name one hex, as in: look 0305")
    return Reply(messages=say(screen.describe(session, cells[0])), cursor=cells[0])


def _zoom(session: EditSession, line: Tokens) -> Reply:
    zooms = zooms_of(session.live.board)
    following = zooms[(zooms.index(session.zoom) + 1) % len(zooms)]
    session.zoom_chosen = resolve(
        " ".join(line.arguments) or following, [*zooms, AUTO, BEST], "zoom"
    )
    return Reply(messages=say(f"Zoom: {session.zoom}.", Tone.QUIET), show_board=True)


def _check(session: EditSession, line: Tokens) -> Reply:
    if faults := session.draft.faults:
        return Reply(ok=False, messages=say("\n".join(faults), Tone.BAD))
    session.task = Check(session.draft, session.services.paths)
    return Reply()


def _balance(session: EditSession, line: Tokens) -> Reply:
    words = [word for word in line.arguments if word not in (",", "v")]
    count = whole_number(words[0]) if words else None
    levels = [resolve(word, LEVELS, "level") for word in words[count is not None :]]
    most = _MOST_FOR_A_GUEST if session.services.paths.kiosk else _MOST_BATTLES
    if len(levels) > 2 or not (count is None or 1 <= count <= most):
        raise Refusal(
            f"Give up to {most:,} battles, and a level or two: balance 100 general veteran"
        )
    levels = levels or [DEFAULT_LEVEL]
    session.task = session.balance = Balance(
        session.draft, count or _BATTLES, (levels[0], levels[-1])
    )
    session.pen_down = False
    return Reply()


def _save(session: EditSession, line: Tokens) -> Reply:
    source = session.source
    path = source.target(line.rest) if line.rest else source.path
    if doubt := source.doubt(path):
        return session.ask(doubt, lambda: _write(session, path))
    return _write(session, path)


def _write(session: EditSession, path: Path) -> Reply:
    session.source.save(session.draft.document, path)
    messages = say(f"Saved {session.source.shown}.", Tone.GOOD)
    if faults := session.draft.faults:
        count = plural(len(faults), "fault")
        messages += say(f"It has {count}, so it cannot be played yet. Type check.", Tone.BAD)
    return Reply(messages=messages)


def _quit(session: EditSession, line: Tokens) -> Reply:
    goodbye = Reply(messages=say("Goodbye."), quit=True)
    if not session.unsaved:
        return goodbye
    fate = "will be lost" if session.trouble else "are kept for next time"
    return session.ask(f"Quit without saving? The edits {fate}.", lambda: goodbye)
