"""A session at a shared table: its commands, and what others do there."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from instantwar.console.after_action import settle
from instantwar.console.commands.switching import unless_unsaved, welcome
from instantwar.console.reply import Message, Reply, say
from instantwar.console.services import Services
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.errors import Refusal
from instantwar.core.scene import Choice, Menu, Scene
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural, printable, quoted
from instantwar.engine.game import Game
from instantwar.scenarios.seating import HUMAN
from instantwar.tables.lobby import Listed, Lobby
from instantwar.tables.referee import TableReferee
from instantwar.tables.table import Heading

_LONGEST_TIMER = 30 * 24 * 3600
_MOST_NAMED = 4  # tables, on the title


def lobby_of(services: Services) -> Lobby:
    return Lobby(services.launcher.launch, services.paths.kiosk)


def your_moves(services: Services) -> str:
    """A sentence on the tables where this person is awaited."""
    try:
        lobby = lobby_of(services)
    except Refusal:
        return ""
    names = [
        printable(table.name)
        for table in lobby.tables()
        if table.heading and _awaited(table.heading) == lobby.person
    ]
    more = [plural(len(names) - _MOST_NAMED, "other")] if len(names) > _MOST_NAMED else []
    where = listing(names[:_MOST_NAMED] + more)
    return f'It is your move at {where}. Type "join {names[0]}".' if names else ""


def news(session: Session) -> Reply:
    """What others have done and said since this was last asked."""
    referee = _table(session)
    before = referee.table.heading
    referee.refresh()
    reply = Reply(messages=_seat_changes(session, before, referee.table.heading))
    if (undone := session.retrace()) or session.is_behind():
        notice = "An order was taken back." if undone and not referee.has_secrets() else ""
        told = settle(session, notice)
        reply = replace(told, messages=reply.messages + told.messages)
    talk = tuple(Message(str(remark), Tone.HEADING) for remark in referee.chat.unread())
    return replace(reply, messages=reply.messages + talk)


def with_people(session: Session, scene: Scene) -> Scene:
    """The title bar's corner says who is awaited, for how long, and who is away."""
    referee = _table(session)
    away, awaited = referee.away(), _awaited(referee.table.heading)
    if session.game.status.outcome:
        return scene
    words = []
    if session.active:
        words.append("Your move")
    elif awaited:
        words.append(f"Awaiting {awaited}{' (away)' if awaited in away else ''}")
    elif session.game.human_to_act:
        words.append("Awaiting a player")
    if left := referee.time_left():
        words.append(left)
    if others := [person for person in away if person != awaited]:
        words.append(f"{others[0] if len(others) == 1 else len(others)} away")
    return replace(scene, corner=printable(", ".join(words)) or scene.corner)


def report(session: Session) -> dict[str, object]:
    """The field `table` of JSON mode."""
    referee = _table(session)
    heading, known_as = referee.table.heading, session.game.rules.known_as
    return {
        "name": referee.table.name,
        "seats": {known_as(session.view, seat): owner for seat, owner in heading.owners.items()},
        "awaited": _awaited(heading) or None,
        "away": referee.away(),
        "seconds_left": referee.seconds_left(),
    }


def _awaited(heading: Heading) -> str:
    return heading.owners.get(heading.deciding, "")


def _seat_changes(session: Session, old: Heading, new: Heading) -> tuple[Message, ...]:
    name = session.game.seat_name
    came = [f"{new.owners[s]} now leads {name(s)}." for s in new.owners if s not in old.owners]
    went = [f"{old.owners[s]} has left {name(s)}." for s in old.owners if s not in new.owners]
    return say("\n".join(came + went), Tone.HEADING)


def _table(session: Session) -> TableReferee:
    if not isinstance(session.referee, TableReferee):
        raise Refusal("You are not at a shared table. Type tables for the list, or host NAME.")
    return session.referee


def _host(session: Session, line: Tokens) -> Reply:
    services, referee, words = session.services, session.referee, line.arguments
    lobby = lobby_of(services)
    if isinstance(referee, TableReferee):
        raise Refusal(f"This game is shared already, as {referee.table.name}.")
    if len(words) not in (1, 3) or words[1:2] not in ((), ("timer",)):
        raise Refusal("Type host NAME, or host NAME timer 5 for five minutes a turn.")
    referee.require_ownership()
    if session.game.status.outcome or not session.seats or session.curtain:
        raise Refusal("Only a game that you are playing can be shared.")
    timer = _seconds(words[2]) if words[1:] else 0
    seeded = services.launcher.launch.seed is not None

    def share(game: Game) -> TableReferee:
        # With new dice, or a save from before would tell the host every roll to come.
        shared = game if seeded else game.fork(game.info.players, session.seats)
        return lobby.host(words[0], shared, session.seats, timer)

    table = referee.copy_to(share)
    if referee.name:
        services.games.discard(referee.name)
    session.open(table)
    table.share_preferences(session.game_preferences)
    name = table.table.name
    text = f"This game is now the table {name}. Others type join {name}."
    if bots := [seat for seat, player in table.game.info.players.items() if player != HUMAN]:
        text += f" Till then the computer plays on, unless you type seat {bots[0]} human."
    return Reply(messages=say(text, Tone.HEADING))


def _seconds(word: str) -> int:
    found = re.fullmatch(r"([0-9]{1,7})([smhd]?)", word)
    seconds = int(found[1]) * {"s": 1, "h": 3600, "d": 86400}.get(found[2], 60) if found else 0
    if not 0 < seconds <= _LONGEST_TIMER:
        raise Refusal(f"A timer is from 1s to 30d, as in 90s, 5 or 24h; not {quoted(word)}.")
    return seconds


def _join(session: Session, line: Tokens) -> Reply:
    if not line.arguments:
        return _tables(session, line)
    name, *side = line.arguments
    lobby = lobby_of(session.services)
    return _sit(session, lambda: lobby.join(name, " ".join(side)), "Joined")


def _watch(session: Session, line: Tokens) -> Reply:
    if not line.arguments:
        return _tables(session, line)
    lobby = lobby_of(session.services)
    return _sit(session, lambda: lobby.watch(" ".join(line.arguments)), "Watching")


def _sit(session: Session, find: Callable[[], TableReferee], verb: str) -> Reply:
    def sit() -> Reply:
        session.open(referee := find())
        referee.share_preferences(session.game_preferences)
        reply = welcome(session, verb)
        led = listing(map(session.game.seat_name, referee.local_seats))
        return replace(
            reply, messages=reply.messages + say(led and f"You lead {led}.", Tone.HEADING)
        )

    return unless_unsaved(session, sit)


def _tables(session: Session, line: Tokens) -> Reply:
    lobby = lobby_of(session.services)
    if not (tables := lobby.tables()):
        return Reply(messages=say("There are no tables. Type host NAME to share this game."))
    tables.sort(key=lambda table: not table.heading or _awaited(table.heading) != lobby.person)
    width = min(16, max(len(table.name) for table in tables))
    return Reply(menu=Menu("Tables", tuple(_row(table, lobby.person, width) for table in tables)))


def _row(table: Listed, person: str, width: int) -> Choice:
    name, heading = printable(table.name), table.heading
    if heading is None:
        return Choice(f"{name:{width}}  (damaged)", f"join {name}")
    seats = {
        seat: "free" if player == HUMAN else player for seat, player in heading.players.items()
    }
    seats |= heading.owners
    mover = seats.get(heading.deciding, "")
    state = "your move" if _awaited(heading) == person else f"{mover} to move" if mover else "over"
    if mover and heading.players[heading.deciding] == HUMAN and not _awaited(heading):
        state = "needs a player"
    can_sit = person in heading.owners.values() or (mover and len(heading.owners) < len(seats))
    who = ", ".join(f"{seat} {player}" for seat, player in seats.items())
    label = f"{name:{width}}  {heading.title.partition(' ')[0]}, turn {heading.turn[0]}, {state}"
    text = printable(f"{label} ({who})").replace("\n", " ")
    return Choice(text, f"{'join' if can_sit else 'watch'} {name}", printable(who))


def _say(session: Session, line: Tokens) -> Reply:
    referee = _table(session)
    if not line.rest:
        raise Refusal("Type say, and then your words.")
    referee.chat.say(referee.person, line.rest)
    return news(session)


def _wait(session: Session, line: Tokens) -> Reply:
    if session.services.window and not session.active:
        return Reply(messages=say("The screen shows each order as it is given: no need to wait."))
    if session.browsing is not None:
        raise Refusal("This is the past. Type rewind stop first.")
    return Reply(wait=True)


def _close(session: Session, line: Tokens) -> Reply:
    lobby, name = lobby_of(session.services), " ".join(line.arguments)
    if isinstance(session.referee, TableReferee) and session.referee.table.name == name:
        raise Refusal("You are at that table. Open another game first.")

    def close() -> Reply:
        lobby.close(name)
        return Reply(messages=say(f"The table {name} is closed."))

    return session.ask(f"Close the table {quoted(name)} for good?", close)


ACTIONS = {
    "host": _host,
    "tables": _tables,
    "join": _join,
    "watch": _watch,
    "say": _say,
    "wait": _wait,
    "close": _close,
}
