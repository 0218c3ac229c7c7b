"""A save, as JSON lines: a header, the past, and last the current position.

The position is the truth; loading runs neither moves nor opponents. Later lines may be appended,
and an entry whose number was used before replaces that one and all that followed it.
"""

import codecs
from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from instantwar import __version__
from instantwar.core.bots import DEFAULT_LEVEL
from instantwar.core.definition import Document, GameSetup
from instantwar.core.encoding import decode
from instantwar.core.errors import BadFile, Refusal
from instantwar.core.fields import Findings
from instantwar.core.words import printable
from instantwar.engine.game import Game, GameInfo, Keys
from instantwar.engine.timeline import Entry, Timeline
from instantwar.games import registry
from instantwar.scenarios.scenario import Scenario, read_scenario
from instantwar.scenarios.seating import PLAYERS, teams
from instantwar.scenarios.toml_text import plain_data

FORMAT = 2  # a new field anywhere in a save needs a new number, and `make samples`
MEGABYTES = 64

# A real save reaches neither within its 64 MB.
_LONGEST_HEADER = 1 << 22
_MOST_LINES = 600_000
_PROGRAM = "instantwar"
_UNREADABLE = (msgspec.MsgspecError, RecursionError, UnicodeError)
_CUT_OFF = "This save is cut off before its end."


class _Version(Struct):
    """What every format keeps at the start."""

    program: str
    format: int
    app: str = "unknown"


class Header(Struct, forbid_unknown_fields=True):
    program: str
    format: int
    app: str
    game: str
    schema: int
    identity: str
    name: str
    title: str
    table: GameSetup
    keys: Keys
    scenario: Document
    own_options: dict[str, str] = {}


class _Line(Struct, omit_defaults=True, forbid_unknown_fields=True):
    at: int  # the position that this line leads to, or shows
    entry: Entry | None = None
    checkpoint: Raw = Raw()
    standing: GameInfo | None = None
    current: Raw = Raw()
    # Last, so that a list of games need read only the end of each file.
    orders: int = -1
    turn: int = -1
    battle: int = 0


def encode_game(game: Game) -> bytes:
    scenario = game.scenario
    header = Header(
        _PROGRAM,
        FORMAT,
        __version__,
        scenario.game,
        len(scenario.definition.migrations) + 1,
        game.identity,
        scenario.name,
        scenario.title,
        scenario.setup,
        game.keys,
        scenario.resolved(),
        scenario.own_options,
    )
    return msgspec.json.encode(header) + b"\n" + encode_changes(game, 0)


def encode_changes(game: Game, since: int) -> bytes:
    """The lines that bring a save at position `since` up to date."""
    timeline = game.timeline

    def lines() -> Iterator[_Line]:
        for position, entry in enumerate(timeline.entries[since:], since + 1):
            yield _Line(position, entry)
            if position in timeline.checkpoints:
                yield _Line(position, checkpoint=Raw(timeline.checkpoints[position]))
        yield _Line(
            len(timeline),
            standing=game.info,
            current=Raw(msgspec.json.encode(game.snapshot())),
            orders=game.orders,
            turn=game.status.turn,
            battle=game.status.battle,
        )

    return msgspec.json.Encoder().encode_lines(lines())


def decode_game(name: str, data: bytes, torn: bool = False) -> Game:
    """Read a save. With `torn`, an autosave: what follows its last whole position is dropped."""
    try:
        data = data.removeprefix(codecs.BOM_UTF8) if torn else _utf8(data)
        first, _, rest = data.partition(b"\n")
        header = _read_header(first)
        if not torn and rest.count(b"\n") > _MOST_LINES:
            raise Refusal(f"This save has more lines than the limit of {_MOST_LINES:,}.")
        return _assemble(header, _drop_torn_end(rest) if torn else rest)
    except Refusal as refusal:
        problems = refusal.problems[:3] if isinstance(refusal, BadFile) else [str(refusal)]
        raise BadFile(printable(f"{name}: {problem[:400]}") for problem in problems) from None


def decode_header(file: BinaryIO) -> Header:
    """Read no more of a save than its header needs."""
    start = file.readline(_LONGEST_HEADER)
    if b"\0" in start:  # UTF-16, which cannot be cut at any byte
        start += file.read(_LONGEST_HEADER - len(start))
    return _read_header(_utf8(start).partition(b"\n")[0])


def _read_header(line: bytes) -> Header:
    if not line.strip():
        raise Refusal("This save is empty.")
    try:
        version = msgspec.json.decode(line, type=_Version)
    except _UNREADABLE:
        version = _Version("", 0)
        if (
            _PROGRAM.encode() in line[:40] and line[:1] == b"{"
        ) or b'{"program":"instantwar"'.startswith(line):
            raise Refusal("This save is cut off or damaged in its first line.") from None
    if version.program != _PROGRAM:
        raise Refusal("This is not an instantwar save.")
    if version.format > FORMAT:
        raise Refusal(_too_new(version.app, "save format", version.format, FORMAT))
    if len(line) > _LONGEST_HEADER or line.count(b"{") + line.count(b"[") > _MOST_LINES // 10:
        raise Refusal("This save is damaged at line 1: its scenario is past the limit of 1 MB.")
    try:
        header = msgspec.json.decode(line, type=Header)
        header.scenario = plain_data(header.scenario)
    except _UNREADABLE as error:
        raise Refusal(_damaged(1, error)) from None
    if header.format < 1 or header.schema < 1:
        raise Refusal("This save is damaged at line 1: its format has no such number.")
    return header


def _utf8(data: bytes) -> bytes:
    """A save as it was before Windows copied it."""
    if data.isascii() and b"\n" in data and b"\0" not in data[:2]:
        return data.lstrip()
    try:
        return decode(data).encode().lstrip()
    except Refusal:
        # Read as it is, so that the message names the damaged line.
        return data.removeprefix(codecs.BOM_UTF8)


def _drop_torn_end(body: bytes) -> bytes:
    end = len(body)
    while (mark := body.rfind(b',"standing":', 0, end)) >= 0:
        start, stop = body.rfind(b"\n", 0, mark) + 1, body.find(b"\n", mark)
        try:
            if stop >= 0 and msgspec.json.decode(body[start:stop], type=_Line).standing:
                return body[:stop]
        except _UNREADABLE:
            pass
        end = start
    return b""


def _read_lines(body: bytes) -> Iterator[tuple[int, _Line]]:
    decoder, start, number = msgspec.json.Decoder(_Line), 0, 1
    body = body.rstrip()
    while start < len(body):
        stop = body.find(b"\n", start) % (len(body) + 1)
        line, start, number = body[start:stop], stop + 1, number + 1
        try:
            if line.strip():
                yield number, decoder.decode(line)
        except _UNREADABLE as error:
            cut = stop == len(body) and not isinstance(error, msgspec.ValidationError)
            raise Refusal(_CUT_OFF if cut else _damaged(number, error)) from None


def decode_changes(game: Game, body: bytes) -> Game:
    """A later copy of a game, from what this same version's `encode_changes` wrote."""
    return Game(
        game.scenario,
        game.identity,
        game.keys,
        *_extend(game.scenario, game.timeline.copy(), body, bytes),
    )


def _assemble(header: Header, body: bytes) -> Game:
    scenario = _scenario_of(header)
    parts = _extend(scenario, Timeline(scenario.rules, [], {}), body, partial(_upgrade, header))
    return Game(scenario, header.identity, header.keys, *parts)


def _extend(
    scenario: Scenario, timeline: Timeline, body: bytes, upgrade: Callable[[bytes], bytes]
) -> tuple[GameInfo, Timeline, object]:
    """Add a save's lines to a timeline, and give the position at which they end."""
    seats = {seat.id for seat in scenario.rules.seats}
    entries, checkpoints = timeline.entries, timeline.checkpoints
    last = _Line(0)
    for number, last in _read_lines(body):
        kept = last.at - (last.entry is not None)
        if not 0 <= kept <= len(entries) or last.at < 1:
            raise Refusal(f"This save is damaged at line {number}: a line before it is missing.")
        if not (last.entry or last.checkpoint or last.current):
            raise Refusal(f"This save is damaged at line {number}: it holds nothing.")
        del entries[kept:]
        while checkpoints and next(reversed(checkpoints)) > kept:
            checkpoints.popitem()
        if last.entry:
            if kept and not (last.entry.seat in seats and last.entry.do):
                raise Refusal(f"This save is damaged at line {number}: nobody gave that order.")
            entries.append(last.entry)
        if last.checkpoint:
            checkpoints[last.at] = upgrade(bytes(last.checkpoint))
    if last.standing is None or not last.current:
        raise Refusal(_CUT_OFF)
    info = _checked_standing(scenario, last.standing)
    return info, timeline, _checked_state(scenario, upgrade(bytes(last.current)))


def _scenario_of(header: Header) -> Scenario:
    if header.game not in registry.GAMES:
        raise Refusal(f"This save, from instantwar {header.app}, is of an unknown game.")
    newest = len(registry.definition(header.game).migrations) + 1
    if header.schema > newest:
        raise Refusal(_too_new(header.app, f"{header.game} format", header.schema, newest))
    name = printable(header.name).replace("\n", " ")[:64]
    scenario = read_scenario(header.scenario, name, header.table, Findings("its scenario", {}))
    if scenario.game != header.game:
        raise Refusal("This save is damaged at line 1: it names two different games.")
    return replace(scenario, own_options=scenario.own_options | header.own_options)


def _upgrade(header: Header, state: bytes) -> bytes:
    for migrate in registry.definition(header.game).migrations[header.schema - 1 :]:
        try:
            state = msgspec.json.encode(migrate(msgspec.json.decode(state)))
        except (*_UNREADABLE, LookupError, TypeError):
            raise Refusal("This save's position is damaged, and cannot be upgraded.") from None
    return state


def _checked_standing(scenario: Scenario, standing: GameInfo) -> GameInfo:
    seats = scenario.rules.seats
    if set(standing.players) != {seat.id for seat in seats}:
        raise Refusal("This save is damaged: its players are not this game's sides.")
    if standing.resigned not in ("", *teams(seats)) or min(standing.lesson, standing.rewinds) < 0:
        raise Refusal("This save is damaged in its last line.")
    for seat, player in standing.players.items():
        if player not in PLAYERS:
            standing.players[seat] = DEFAULT_LEVEL
    return standing


def _checked_state(scenario: Scenario, encoded: bytes) -> object:
    rules, impossible = scenario.rules, "This save holds an impossible position"
    try:
        state = msgspec.json.decode(encoded, type=rules.state_type)
        rules.check(state)
        if seat := rules.status(state).seat:
            rules.default(rules.observe(state, seat))
    except (Refusal, *_UNREADABLE) as error:
        raise Refusal(f"{impossible}: {error}") from None
    except Exception:  # the rules take a sound position for granted, and may trip on any other
        raise Refusal(f"{impossible}.") from None
    return state


def _too_new(app: str, what: str, theirs: int, ours: int) -> str:
    return (
        f"This save is from a later version: instantwar {app[:20]}, {what} {theirs}. "
        f"This is instantwar {__version__}, which reads up to {ours}. Upgrade to open it."
    )


def _damaged(line: int, error: Exception) -> str:
    cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
    return f"This save is damaged at line {line}: {cause}."
