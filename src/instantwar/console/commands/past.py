"""Commands that go back: `undo`, `redo`, `rewind` and `replay`."""

import sys

from msgspec.structs import replace

from instantwar.console.after_action import settle
from instantwar.console.commands.command import Command
from instantwar.console.commands.review import verdict
from instantwar.console.narration import Narrator, events_of, places_of, told
from instantwar.console.reply import Reply, say
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.console.turn_report import others_turns
from instantwar.core.errors import Refusal
from instantwar.core.presenter import Rank
from instantwar.core.rules import SETUP
from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone
from instantwar.core.words import plural, quoted, resolve, whole_number
from instantwar.engine.undo import MENDED

# How much of the clock must change between two stops.
_STRIDES = {"order": 0, "phase": 3, "turn": 2, "round": 1}
WAYS = ("back", "forward", "start", "end", "play", "stop")
_MISTAKE = "mistake"

PROMPT = "The past: back or forward (arrows), play from here (Enter), stop (Backspace)."
KEYS = {
    "left": "rewind back order",
    "right": "rewind forward order",
    "shift+left": "rewind back phase",
    "shift+right": "rewind forward phase",
    "up": "rewind back turn",
    "down": "rewind forward turn",
    "shift+up": "rewind back round",
    "shift+down": "rewind forward round",
    "home": "rewind start",
    "end": "rewind end",
    "enter": "rewind play",
    "backspace": "rewind stop",
    "escape": "rewind stop",
}
MENU = Menu(
    "Rewind",
    (
        Choice("Back one {}", "rewind back {}", values=tuple(_STRIDES), value="turn"),
        Choice("Forward one {}", "rewind forward {}", values=tuple(_STRIDES), value="turn"),
        Choice("Play from here", "rewind play"),
        Choice("Return to the present", "rewind stop"),
    ),
)


def _undo(session: Session, line: Tokens) -> Reply:
    session.require_turn()
    word = " ".join(line.arguments) or "1"
    wanted = sys.maxsize if word == "all" else whole_number(word) or 0
    if wanted < 1:
        raise Refusal(f"Type undo alone, or undo 3, or undo all; not undo {quoted(word)}.")
    orders = session.referee.undo(wanted)
    first, *others = orders[0] or [()]
    what = " ".join(first) or "the change of plan"
    if len(orders) > 1:
        what = f"{len(orders)} orders, from {what} on"
    elif others:
        what += f", and {plural(len(others), 'more step')}"
    session.read_log()  # what an undone revision brings back has been told before
    short = " No earlier order can be." if len(orders) < wanted < sys.maxsize else ""
    reply = settle(session, f"Taken back: {what}.{short}")
    return replace(reply, cursor=next(iter(session.picker.places(first)), None))


def _redo(session: Session, line: Tokens) -> Reply:
    session.require_turn()
    played = session.referee.position
    session.referee.redo()
    events = events_of(session.referee.log(session.seat, played))
    reply = settle(session, "" if events else "Given again.", paced=False)
    return replace(reply, cursor=next(reversed(places_of(session, events)), None))


def _rewind(session: Session, line: Tokens) -> Reply:
    words, now = line.arguments or ("back",), session.referee.position
    if now == 1:
        raise Refusal("Nothing has happened yet.")
    here = now if session.browsing is None else session.browsing
    if words[0] == _MISTAKE:
        return _show_mistake(session, whole_number(words[-1]) or 1)
    if (turn := whole_number(words[-1])) is not None:
        wanted = session.referee.clock_at(here)._replace(turn=turn)
        played = range(_start_of_play(session), now + 1)
        starts = (n for n in played if session.referee.clock_at(n).same_round(wanted))
        if (start := next(starts, None)) is None:
            raise Refusal(f"There has been no turn {turn}.")
        return _show(session, start, -1)
    way = resolve(words[0], WAYS, "way to rewind")
    if way == "play" and here < now:
        later = session.referee.log(session.seat, here)
        if session.referee.has_secrets():  # even the number of unseen orders is one
            later = [entry for entry in later if entry.events or entry.seat == session.seat]
        dropped = plural(len(later), "later order")
        return session.ask(
            f"Play from here, and drop {dropped}?", lambda: _play_from(session, here)
        )
    if way in ("play", "stop"):
        session.browse(None)
        return Reply(messages=say("Back in the present."), show_board=True)
    if way in ("start", "end"):
        return _show(session, _start_of_play(session) if way == "start" else now, -1)
    stride = _STRIDES[resolve(" ".join(words[1:]) or "turn", _STRIDES, "step")]
    step = -1 if way == "back" else 1
    if not 1 <= here + step <= now:
        raise Refusal("This is the start of the game." if step < 0 else "This is the present.")
    position = here + step
    while 1 < position < now and not _is_stop(session, position, stride):
        position += step
    return _show(session, position, step)


def _start_of_play(session: Session) -> int:
    """Once it is over, the set-up is passed over: the armies were not yet those that played."""
    positions = range(1, session.referee.position + 1)
    return next((n for n in positions if session.referee.clock_at(n).phase != SETUP), 1)


def _is_stop(session: Session, position: int, stride: int) -> bool:
    before, after = session.referee.log(session.seat, position - 1, position + 1)
    if stride:
        same_battle = before.clock.battle == after.clock.battle
        return not same_battle or before.clock[:stride] != after.clock[:stride]
    # An opponent's plan is many orders; and what the viewer could not see is no step at all.
    return not (after.joined and after.human) and bool(before.events)


def _show(session: Session, wanted: int, step: int) -> Reply:
    referee = session.referee
    onward = range(wanted, 0 if step < 0 else referee.position + 1, step)
    position = next((n for n in onward if referee.view_at(n, session.seat) is not None), None)
    if position is None:
        raise Refusal(MENDED)
    session.browse(position)
    events = referee.entry(session.seat, position).events
    where = ", ".join(session.presenter.scene(session.view, session.viewer()).headline)
    notice = "" if position == wanted else MENDED
    cells = places_of(session, events)
    return Reply(
        messages=(*say(notice), *told(events), *say(f"Rewound to: {where}.", Tone.HEADING)),
        cursor=cells[-1] if cells else None,
        show_board=True,
    )


def _show_mistake(session: Session, number: int) -> Reply:
    if not session.findings:
        raise Refusal("Type review first, to find the decisions that cost most.")
    if number > len(session.findings):
        raise Refusal(f"The review found {plural(len(session.findings), 'mistake')}.")
    position, _, mistake = session.findings[number - 1]
    if position > session.referee.position:
        raise Refusal("That decision has since been taken back. Type review again.")
    reply, better = _show(session, position, -1), mistake.better.actions[0]
    places = [word for word in better if word in session.board.cells]
    session.light(dict.fromkeys(places[-1:], Tone.REACH))
    messages = reply.messages[-1:] + say("\n".join(verdict(mistake)))
    return replace(reply, messages=messages, cursor=next(iter(places), reply.cursor))


def _play_from(session: Session, position: int) -> Reply:
    session.referee.play_from(position)
    session.browse(None)
    session.keep_findings(())
    session.take_bulletin()
    session.attend()
    return settle(session, "Play goes on from here, with the same dice.")


def _replay(session: Session, line: Tokens) -> Reply:
    referee = session.referee
    start, end = others_turns(session)
    if start == end:
        raise Refusal("The other side has not had a turn yet.")
    entries = referee.log(session.seat, start, end)
    if any(referee.view_at(position, session.seat) is None for position in range(start, end + 1)):
        return Reply(messages=told(events_of(entries)))
    narrator = Narrator(session, say("Replay:", Tone.HEADING))
    narrator.tell(entries, paced=True, again=True)
    if not narrator.events:
        raise Refusal("The other side did nothing in its last turn.")
    return Reply(frames=tuple(narrator.frames), messages=narrator.messages)


def _rewind_choices(session: Session) -> list[str]:
    mistakes = (f"{_MISTAKE} {n + 1}" for n in range(len(session.findings)))
    return [*mistakes, *(f"{way} {stride}" for way in WAYS[:2] for stride in _STRIDES), *WAYS[2:]]


COMMANDS = (
    Command(
        "undo [N]",
        "Takes back an order, N of them, or all, back to the last roll or secret shown.",
        _undo,
        lambda session: ["all"],
    ),
    Command("redo", "Gives again the order that undo took back.", _redo, rank=Rank.ADDED),
    Command(
        "rewind [WHERE]", "Browses the past, and can play on from there.", _rewind, _rewind_choices
    ),
    Command("replay", "Shows the enemy's last turn again.", _replay),
)
