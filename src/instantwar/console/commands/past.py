"""Commands that go back: `undo`, `rewind` and `replay`."""

from collections.abc import Sequence

from msgspec.structs import replace

from instantwar.console.after_action import settle
from instantwar.console.commands.command import Command
from instantwar.console.narration import Narrator, places_of, told, witnessed
from instantwar.console.reply import Reply, say
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.errors import Refusal
from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone
from instantwar.core.words import plural, resolve, whole_number
from instantwar.engine.timeline import Clock

# How much of the clock must change between two stops.
_STRIDES = {"order": 0, "phase": 3, "turn": 2, "round": 1}
WAYS = ("back", "forward", "start", "end", "play", "stop")
_MENDED = "The rules have been mended since, so that position cannot be rebuilt."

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
    game, entries = session.game, session.game.timeline.entries
    last, elsewhere = entries[-1], "Type rewind to go further back."
    if not game.orders:
        raise Refusal("There is no order to take back yet.")
    if not last.human or last.seat != game.status.seat:
        raise Refusal(f"The other side has acted since your last order. {elsewhere}")
    if last.final:
        why = "rolled dice" if last.dice else "showed what was hidden"
        raise Refusal(f"That order {why}, so it cannot be undone. {elsewhere}")
    position = len(entries) - 1
    while position > 1 and entries[position].joined and not entries[position - 1].final:
        position -= 1
    first, more = entries[position], len(entries) - position - 1
    if not position or not game.go_back(position):
        raise Refusal(_MENDED)
    rest = f", and {plural(more, 'more step')}" if more else ""
    reply = settle(session, note=f"Taken back: {' '.join(first.do)}{rest}.")
    return replace(reply, cursor=next(iter(session.picker.places(first.do)), None))


def _rewind(session: Session, line: Tokens) -> Reply:
    words, now = line.arguments or ("back",), len(session.game.timeline)
    if now == 1:
        raise Refusal("Nothing has happened yet.")
    here = now if session.browsing is None else session.browsing
    if (turn := whole_number(words[-1])) is not None:
        starts = (n for n in range(1, now + 1) if _clock(session, n).turn == turn)
        if (start := next(starts, None)) is None:
            raise Refusal(f"There has been no turn {turn}.")
        return _show(session, start, -1)
    way = resolve(words[0], WAYS, "way to rewind")
    if way == "play" and here < now:
        dropped = plural(now - here, "later order")
        return session.ask(
            f"Play from here, and drop {dropped}?", lambda: _play_from(session, here)
        )
    if way in ("play", "stop"):
        session.browsing = None
        return Reply(messages=say("Back in the present."), show_board=True)
    if way in ("start", "end"):
        return _show(session, 1 if way == "start" else now, -1)
    stride = _STRIDES[resolve(" ".join(words[1:]) or "turn", _STRIDES, "step")]
    step = -1 if way == "back" else 1
    if not 1 <= here + step <= now:
        raise Refusal("This is the start of the game." if step < 0 else "This is the present.")
    position = here + step
    while 1 < position < now and not _is_stop(session, position, stride):
        position += step
    return _show(session, position, step)


def _clock(session: Session, position: int) -> Clock:
    entries = session.game.timeline.entries
    return entries[position].clock if position < len(entries) else session.game.clock


def _is_stop(session: Session, position: int, stride: int) -> bool:
    entries = session.game.timeline.entries
    if stride:
        return entries[position - 1].clock[:stride] != entries[position].clock[:stride]
    # An opponent's plan is many orders; and what the viewer could not see is no step at all.
    joined = entries[position].joined and entries[position].human
    return not joined and bool(witnessed([entries[position - 1]], session.seat))


def _show(session: Session, wanted: int, step: int) -> Reply:
    game, now = session.game, len(session.game.timeline)
    onward = range(wanted, 0 if step < 0 else now + 1, step)
    position = next((n for n in onward if game.timeline.state_at(n) is not None), None)
    if position is None:
        raise Refusal(_MENDED)
    session.browsing, session.picks, session.assist = position, (), None
    events = witnessed([game.timeline.entries[position - 1]], session.seat)
    where = ", ".join(session.presenter.scene(session.view, session.viewer()).headline)
    notice = "" if position == wanted else _MENDED
    cells = places_of(session, events)
    return Reply(
        messages=(*say(notice), *told(events), *say(f"Rewound to: {where}.", Tone.HEADING)),
        cursor=cells[-1] if cells else None,
        show_board=True,
    )


def _play_from(session: Session, position: int) -> Reply:
    session.require_ownership()
    if not session.game.go_back(position):
        raise Refusal(_MENDED)
    session.game.info.rewinds += 1
    session.browsing, session.bulletin, session.attended = None, None, session.game.status.turn
    return settle(session, note="Play goes on from here, with the same dice.")


def _replay(session: Session, line: Tokens) -> Reply:
    game, entries = session.game, session.game.timeline.entries
    ours = [seat for seat in game.humans if game.team_of(seat) == game.team_of(session.seat)]
    start, end = _last_turns_of_others([entry.clock for entry in entries], ours)
    if start == end:
        raise Refusal("The other side has not had a turn yet.")
    views = [game.view_at(position, session.seat) for position in range(start, end + 1)]
    if any(view is None for view in views):
        return Reply(messages=told(witnessed(entries[start:end], session.seat)))
    narrator = Narrator(session, views[0])
    narrator.messages = say("Replay:", Tone.HEADING)
    for entry, view in zip(entries[start:end], views[1:], strict=True):
        narrator.add(entry, paced=True, after=view)
    if not narrator.events:
        raise Refusal("The other side did nothing in its last turn.")
    return Reply(frames=tuple(narrator.frames), messages=narrator.messages)


def _last_turns_of_others(clocks: Sequence[Clock], ours: Sequence[str]) -> tuple[int, int]:
    end = len(clocks)
    while end > 1 and clocks[end - 1].owner in ours:
        end -= 1
    start = end
    while start > 1 and clocks[start - 1].owner not in ours:
        if not ours and clocks[start - 1][:2] != clocks[end - 1][:2]:
            break
        start -= 1
    return start, end


def _rewind_choices(session: Session) -> list[str]:
    return [*(f"{way} {stride}" for way in WAYS[:2] for stride in _STRIDES), *WAYS[2:]]


COMMANDS = (
    Command("undo", _undo),
    Command("rewind [WHERE]", _rewind, _rewind_choices),
    Command("replay", _replay),
)
