"""From a typed line or a picked cell to its reply. A refusal leaves the session as it was."""

from collections.abc import Callable

from msgspec.structs import replace

from instantwar.console import orders, queries
from instantwar.console.after_action import handover, lift_curtain
from instantwar.console.commands import COMMANDS, first_word, first_words, is_bare_order, past
from instantwar.console.reply import Reply, say
from instantwar.console.session import BaseSession, Session
from instantwar.console.tokens import Tokens
from instantwar.core.errors import Refusal
from instantwar.core.tones import Tone
from instantwar.core.words import QUOTES, quoted, suggestion

_YES, _NO = ("y", "yes"), ("n", "no")


class Refused(Refusal):
    """A refusal that is a whole reply, as when it offers a menu."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def answer(session: Session, text: str, cursor: str | None) -> Reply:
    return settled(session, text) or worded(lambda: _read(session, Tokens.read(text), cursor))


def settled(session: BaseSession, text: str) -> Reply | None:
    """What follows, if a line answers the open question."""
    question = session.question
    if not (question and is_answer(text)):
        return None
    session.drop_question()
    return worded(question.if_yes) if _bare(text) in _YES else Reply(messages=say("Not done."))


def is_answer(text: str) -> bool:
    return _bare(text) in _YES + _NO


def point(session: Session, cell: str) -> Reply:
    if session.question and session.question.reminder:
        session.drop_question()  # to go back to the map is to say no
    if session.question:
        return Reply(ok=False, messages=say(session.question.text, Tone.HEADING))
    return Reply() if session.curtain else worded(lambda: orders.pick(session, cell))


def worded(act: Callable[[], Reply]) -> Reply:
    """A refusal as a reply."""
    try:
        return act()
    except Refused as refused:
        return refused.reply
    except Refusal as refusal:
        return Reply(ok=False, messages=say(str(refusal), Tone.BAD))


def _bare(text: str) -> str:
    return text.lower().strip(QUOTES + " \t\r\ufeff")


def _read(session: Session, line: Tokens, cursor: str | None) -> Reply:
    if not line.words:
        if session.question:
            return Reply(messages=say(session.question.text, Tone.HEADING))
        return lift_curtain(session) if session.curtain else Reply()
    if line.words[0] in _YES + _NO:
        raise Refusal("Answer y or n alone." if session.question else "Nothing has been asked.")
    if session.browsing is not None and line.words[0] in past.WAYS:
        line = replace(line, words=("rewind", *line.words))
    with session.new_line():
        name = first_word(session, line.words)
        hidden = session.curtain and not (name in COMMANDS and COMMANDS[name].blind)
        reply = (_behind_curtain if hidden else _carry_out)(session, name, line, cursor)
        if not reply.ok:
            raise Refused(reply)
        return reply


def _behind_curtain(session: Session, name: str | None, line: Tokens, cursor: str | None) -> Reply:
    """A script's next order stands for Enter. A person must press it, and learns nothing else."""
    an_order = name in ("auto", *session.presenter.verbs) or (name is None and line.arguments)
    if session.services.launcher.launch.program or (an_order and not session.services.window):
        recap = lift_curtain(session).messages
        reply = worded(lambda: _carry_out(session, name, line, cursor))
        if reply.ok:
            return (
                reply
                if reply.fresh
                else replace(reply, messages=recap + reply.messages, fresh=True)
            )
        session.lower_curtain()
    raise Refusal(f"Nothing was done. {handover(session)}")


def _carry_out(session: Session, name: str | None, line: Tokens, cursor: str | None) -> Reply:
    if name is None:
        return _bare_order(session, line)
    query = session.presenter.queries.get(name)
    if query and (not query.claims or query.claims(session.view, line.arguments)):
        reply = queries.consult(session, query, line, cursor)
    elif name in COMMANDS:
        if line.arguments and COMMANDS[name].usage == name:
            raise Refusal(f"Type {name} alone, without {quoted(line.rest)}.")
        reply = COMMANDS[name].run(session, line)
    else:
        return orders.order(session, (name, *line.arguments))
    if name != "next" and not reply.fresh:
        session.referee.heed_command((name, *line.arguments))
    return replace(reply, messages=reply.messages + session.autosave_notice())


def _bare_order(session: Session, line: Tokens) -> Reply:
    """A line with no command: cells alone, or a slip."""
    word = line.words[0]
    like_a_cell = any(char.isdigit() for char in word) or word in session.board.cells
    if like_a_cell:
        session.presenter.spell(session.view, line.words)  # its refusal says more than ours
    if is_bare_order(session, line.words):
        return orders.order(session, line.words)
    advice = suggestion(word, first_words(session)) or " Type help for the list."
    raise Refusal(f"There is no command {quoted(word)}.{advice}")
