"""From a typed line or a picked cell to its reply. A refusal leaves the room as it was."""

from collections.abc import Callable

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.tones import Tone
from instantwar.core.words import quoted, suggestion
from instantwar.play import orders
from instantwar.play.aftermath import lift_curtain
from instantwar.play.commands import COMMANDS, first_word, first_words, past
from instantwar.play.lessons import heed_command
from instantwar.play.reply import Reply, say
from instantwar.play.room import Room
from instantwar.play.typed import QUOTES, Typed

_YES, _NO = ("y", "yes"), ("n", "no")


def answer(room: Room, text: str, cursor: str | None) -> Reply:
    question, lights, curtain = room.question, room.lights, room.curtain
    word = text.lower().strip(QUOTES + " \t\r\ufeff")
    if question and word in _YES + _NO:
        room.question = None
        return _worded(question.if_yes) if word in _YES else Reply(messages=say("Not done."))
    reply = _worded(lambda: _read(room, Typed.read(text), cursor))
    if not reply.ok:
        room.question, room.lights, room.curtain = question, lights, curtain
    return reply


def point(room: Room, cell: str) -> Reply:
    if room.question:
        return Reply(ok=False, messages=say(room.question.text, Tone.HEADING))
    return lift_curtain(room) if room.curtain else _worded(lambda: orders.pick(room, cell))


def _worded(act: Callable[[], Reply]) -> Reply:
    try:
        return act()
    except Refusal as refusal:
        return Reply(ok=False, messages=say(str(refusal), Tone.BAD))


def _read(room: Room, line: Typed, cursor: str | None) -> Reply:
    if not line.words:
        if room.question:
            return Reply(messages=say(room.question.text, Tone.HEADING))
        return lift_curtain(room) if room.curtain else Reply()
    if line.words[0] in _YES + _NO:
        raise Refusal("Answer y or n alone." if room.question else "Nothing has been asked.")
    # Any other line that can be carried out takes the place of an answer.
    room.question, room.lights = None, {}
    if room.browsing is not None and line.words[0] in past.WAYS:
        line = replace(line, words=("rewind", *line.words))
    name = first_word(room, line.words)
    if not room.curtain or (name in COMMANDS and COMMANDS[name].blind):
        return _carry_out(room, name, line, cursor)
    recap = lift_curtain(room).messages
    reply = _carry_out(room, name, line, cursor)
    if reply.fresh or not reply.ok:
        return reply
    return replace(reply, messages=recap + reply.messages, fresh=True)


def _carry_out(room: Room, name: str | None, line: Typed, cursor: str | None) -> Reply:
    if name is None:
        return _bare_order(room, line)
    if name in room.presenter.queries:
        reply = orders.consult(room, room.presenter.queries[name], line.arguments, cursor)
    elif name in COMMANDS:
        if line.arguments and COMMANDS[name].usage == name:
            raise Refusal(f"Type {name} alone, without {quoted(line.rest)}.")
        reply = COMMANDS[name].run(room, line)
    else:
        return orders.order(room, (name, *line.arguments))
    if name != "next" and not reply.fresh and heed_command(room.game, (name, *line.arguments)):
        return replace(reply, messages=reply.messages + room.keep())
    return reply


def _bare_order(room: Room, line: Typed) -> Reply:
    """A line with no command: cells alone, or a slip."""
    word = line.words[0]
    try:
        spelled = room.presenter.spell(room.view, line.words)
    except Refusal:
        if any(char.isdigit() for char in word) or word in room.board.cells:
            raise
        spelled = ()
    if spelled and (spelled[0] in room.board.cells or spelled[0] in room.presenter.verbs):
        return orders.order(room, line.words)
    advice = suggestion(word, first_words(room)) or " Type help for the list."
    raise Refusal(f"There is no command {quoted(word)}.{advice}")
