"""A game's own commands: the file that one may name, and the question that it may ask first."""

import os

from msgspec.structs import replace

from instantwar.console import orders
from instantwar.console.reply import Reply
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.errors import Refusal
from instantwar.core.presenter import NamedFile, Query
from instantwar.core.words import quoted
from instantwar.system.files import cause, path_of, read_file, replace_file

_MEGABYTES = 1


def consult(session: Session, query: Query[object], line: Tokens, cursor: str | None) -> Reply:
    viewer = session.viewer(cursor, for_query=True)
    if query.suffix and line.rest.lower().endswith(query.suffix):
        viewer = replace(viewer, file=_named_file(session, line.rest))
    answer = query.answer(session.view, line.arguments, viewer)

    def act() -> Reply:
        if answer.file is not None:
            _write(session, line.rest, answer.file)
        return orders.act_on(session, answer)

    if not answer.question:
        return act()
    if session.services.window:
        return session.ask(answer.question, act)
    # A script would take a question for the answer to its line, so there the line is given twice.
    asked: set[Tokens] = session.cached("asked", set)
    if line in asked:
        return act()
    asked.add(line)
    raise Refusal(f"{answer.question} If so, give the same line again.")


def _named_file(session: Session, written: str) -> NamedFile:
    def read() -> bytes:
        _require_paths(session)
        return read_file(path_of(written), written, _MEGABYTES)

    exists = not session.services.paths.kiosk and os.path.lexists(path_of(written))
    return NamedFile(written, exists, read)


def _write(session: Session, written: str, data: bytes) -> None:
    _require_paths(session)
    try:
        replace_file(path_of(written), data)
    except OSError as error:
        raise Refusal(f"{quoted(written)} was not written: {cause(error)}.") from None


def _require_paths(session: Session) -> None:
    if session.services.paths.kiosk:
        raise Refusal("Here no file can be read or written. Use a plain name.")
