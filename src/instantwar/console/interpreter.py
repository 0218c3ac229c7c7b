"""From a typed line or a picked cell to its reply. A refusal leaves the room as it was."""

from collections.abc import Callable

from msgspec.structs import replace

from instantwar.console import orders
from instantwar.console.after_action import lift_curtain
from instantwar.console.commands import COMMANDS, first_word, first_words, past
from instantwar.console.reply import Reply, say
from instantwar.console.session import Session
from instantwar.console.tokens import QUOTES, Tokens
from instantwar.core.errors import Refusal
from instantwar.core.tones import Tone
from instantwar.core.words import quoted, suggestion
from instantwar.engine.lessons import heed_command

_YES, _NO = ("y", "yes"), ("n", "no")


def answer(session: Session, text: str, cursor: str | None) -> Reply:
    question, lights, curtain = session.question, session.lights, session.curtain
    word = text.lower().strip(QUOTES + " \t\r\ufeff")
    if question and word in _YES + _NO:
        session.question = None
        return _worded(question.if_yes) if word in _YES else Reply(messages=say("Not done."))
    reply = _worded(lambda: _read(session, Tokens.read(text), cursor))
    if not reply.ok:
        session.question, session.lights, session.curtain = question, lights, curtain
    return reply


def point(session: Session, cell: str) -> Reply:
    if session.question:
        return Reply(ok=False, messages=say(session.question.text, Tone.HEADING))
    return lift_curtain(session) if session.curtain else _worded(lambda: orders.pick(session, cell))


def _worded(act: Callable[[], Reply]) -> Reply:
    try:
        return act()
    except Refusal as refusal:
        return Reply(ok=False, messages=say(str(refusal), Tone.BAD))


def _read(session: Session, line: Tokens, cursor: str | None) -> Reply:
    if not line.words:
        if session.question:
            return Reply(messages=say(session.question.text, Tone.HEADING))
        return lift_curtain(session) if session.curtain else Reply()
    if line.words[0] in _YES + _NO:
        raise Refusal("Answer y or n alone." if session.question else "Nothing has been asked.")
    # Any other line that can be carried out takes the place of an answer.
    session.question, session.lights = None, {}
    if session.browsing is not None and line.words[0] in past.WAYS:
        line = replace(line, words=("rewind", *line.words))
    name = first_word(session, line.words)
    if not session.curtain or (name in COMMANDS and COMMANDS[name].blind):
        return _carry_out(session, name, line, cursor)
    recap = lift_curtain(session).messages
    reply = _carry_out(session, name, line, cursor)
    if reply.fresh or not reply.ok:
        return reply
    return replace(reply, messages=recap + reply.messages, fresh=True)


def _carry_out(session: Session, name: str | None, line: Tokens, cursor: str | None) -> Reply:
    if name is None:
        return _bare_order(session, line)
    if name in session.presenter.queries:
        reply = orders.consult(session, session.presenter.queries[name], line.arguments, cursor)
    elif name in COMMANDS:
        if line.arguments and COMMANDS[name].usage == name:
            raise Refusal(f"Type {name} alone, without {quoted(line.rest)}.")
        reply = COMMANDS[name].run(session, line)
    else:
        return orders.order(session, (name, *line.arguments))
    if name != "next" and not reply.fresh and heed_command(session.game, (name, *line.arguments)):
        return replace(reply, messages=reply.messages + session.keep())
    return reply


def _bare_order(session: Session, line: Tokens) -> Reply:
    """A line with no command: cells alone, or a slip."""
    word = line.words[0]
    try:
        spelled = session.presenter.spell(session.view, line.words)
    except Refusal:
        if any(char.isdigit() for char in word) or word in session.board.cells:
            raise
        spelled = ()
    if spelled and (spelled[0] in session.board.cells or spelled[0] in session.presenter.verbs):
        return orders.order(session, line.words)
    advice = suggestion(word, first_words(session)) or " Type help for the list."
    raise Refusal(f"There is no command {quoted(word)}.{advice}")
