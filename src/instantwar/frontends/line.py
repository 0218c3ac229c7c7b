"""The two line modes: plain text for people and screen readers, and JSON for programs."""

import codecs
import io
import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterator

from instantwar.console.base import BaseConsole
from instantwar.console.console import NEWS_EVERY
from instantwar.console.reply import Message, Reply
from instantwar.console.tokens import LONGEST_LINE
from instantwar.core.scene import Choice, Menu
from instantwar.core.words import printable
from instantwar.frontends.bell import Bell
from instantwar.render.plain import board_text, page_text

_CLEAR = "\x1b[H\x1b[2J\x1b[3J"
_MOST_VALUES = 8
# Lines are answered as they come, so UTF-16 must be known by the zeros in its first four bytes.
_WIDE = re.compile(rb"(\xff\xfe|[^\0]\0)([^\0]\0|\Z)|(\xfe\xff|\0[^\0])(\0[^\0]|\Z)")


def run_plain(console: BaseConsole, notice: str = "") -> None:
    """The notice follows the first board, which would otherwise scroll it away."""
    interactive, lesson = sys.stdin.isatty() and sys.stdout.isatty(), ""
    console.use_encoding(sys.stdout.encoding)

    bell = Bell(console)

    def answer(console: BaseConsole, replies: Iterator[Reply]) -> None:
        nonlocal lesson, notice
        board_shown = False
        for reply in replies:
            if reply.fresh and console.screen().curtain and sys.stdout.isatty():
                _write("\n" * 100 if os.environ.get("TERM", "dumb") == "dumb" else _CLEAR)
            _write("".join(f"{line}\n" for line in _words(console, reply)))
            bell.hear(_messages(reply))
            board_shown = reply.show_board and not reply.page
            if reply.quit:
                return
        screen = console.screen()
        lines = page_text(screen.scene.sheet) if screen.scene.sheet and not board_shown else []
        lines = [] if console.asking or screen.curtain or reply.page or not reply.ok else lines
        if screen.lesson and screen.lesson != lesson:
            lines.append(f"Lesson: {screen.lesson}")
        if console.asking and not reply.ok:
            lines.append(screen.scene.prompt)
        elif not console.asking and not screen.curtain:
            lines.append(f"[{', '.join(screen.scene.headline)}] {screen.scene.prompt}")
        lines[:0] = [notice] if notice else []
        lesson, notice = screen.lesson, ""
        _write(
            "".join(f"{printable(line)}\n" for line in lines)
            + (bell.sound(True) + "> ") * interactive
        )

    if offer := console.offer():
        _write(f"{offer}\n")
    _converse(console, answer)


def run_json(console: BaseConsole) -> None:
    _converse(console, lambda console, replies: _write(json_answer(console, replies) + "\n"))


def json_answer(console: BaseConsole, replies: Iterator[Reply]) -> str:
    ok, cells, shown, text = True, False, False, []
    figures: dict[str, object] = {}
    for reply in replies:
        figures |= reply.report
        shown = bool(reply.page) or (reply.show_board and not reply.fresh)
        ok, cells = ok and reply.ok, cells or (reply.show_board and not reply.fresh)
        text += _words(console, reply, board=not reply.fresh)
    report = console.report(cells)
    # In the pause between a campaign's battles, the sheet is the answer.
    if report.get("turn") == 0 and ok and not shown and (sheet := console.screen().scene.sheet):
        text += map(printable, page_text(sheet))
    text = text or [printable(console.screen().scene.prompt)]
    fields = {"ok": ok, "text": "\n".join(text), "confirm": console.asking}
    return json.dumps(fields | figures | report)


def _converse(console: BaseConsole, answer: Callable[[BaseConsole, Iterator[Reply]], None]) -> None:
    answer(console, with_turns(console, console.open()))
    for line in read_lines(io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))):
        reply = console.current.send(line)
        now = console.current
        answer(now, iter([reply]) if reply.quit else with_turns(now, reply))
        if reply.quit:
            return


def with_turns(console: BaseConsole, reply: Reply) -> Iterator[Reply]:
    """A reply, and then those of all that the computer does before a person can act."""
    yield reply
    waiting = reply.wait
    while True:
        if job := console.job():
            job.run()
            yield console.deliver(job)
        elif not (waiting and console.awaits_others):
            return
        elif console.has_news():
            yield (news := console.news())
            waiting = news.ok
        else:
            time.sleep(NEWS_EVERY)


def _messages(reply: Reply) -> list[Message]:
    return [*(message for frame in reply.frames for message in frame.messages), *reply.messages]


def _words(console: BaseConsole, reply: Reply, board: bool = True) -> list[str]:
    lines = [message.text for message in _messages(reply)]
    if reply.page:
        lines += page_text(reply.page)
    elif reply.show_board and board and not (screen := console.screen()).curtain:
        lines += board_text(screen.board, screen.zoom, screen.scene)
    if reply.menu:
        lines += _menu(reply.menu)
    return [printable(line) for line in lines]


def _menu(menu: Menu) -> list[str]:
    """Each row, with the line to type for it."""

    def row(choice: Choice) -> str:
        value = choice.value if choice.values else "{}"  # a save's name may hold braces
        typed, label = (text.replace("{}", value) for text in (choice.line, choice.label))
        if not typed:
            return label
        if len(choice.values) > _MOST_VALUES:
            return f"  {typed}  ({choice.values[0]} to {choice.values[-1]})  {choice.note}"
        if choice.values:
            return f"  {typed}  ({', '.join(choice.values)})  {choice.note}"
        command, _, name = typed.partition(" ")
        if label == typed or (name and label.startswith(name)):
            return f"  {command} {label}" if label != typed else f"  {typed}"
        return f"  {typed}  ({label})"

    return [f"{menu.title} (type one)", *(row(choice).rstrip() for choice in menu.choices)]


def read_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Lines as they come, in any encoding that Notepad writes. An endless one is cut short."""
    wide = json.detect_encoding(start) if _WIDE.match(start := stream.peek(4)) else None
    text = io.TextIOWrapper(stream, wide or "utf-8", "replace" if wide else "windows")
    while line := text.readline(LONGEST_LINE + 2):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(1 << 16)
        yield line.removesuffix("\n")


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows", _as_windows)


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
