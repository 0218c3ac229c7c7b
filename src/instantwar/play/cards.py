"""The scenario card and the score card: a game's own part, and what is common to all."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from instantwar.core.text import Block, Page, Prose, line, table
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural
from instantwar.play.game import Game
from instantwar.play.narration import witnessed
from instantwar.play.records import lone_team
from instantwar.play.room import Room
from instantwar.play.seating import HUMAN

_MARKS = {"auto": "The computer played for you (auto).", "seat": "A seat changed hands."}


def scenario_card(room: Room) -> Page:
    scenario = room.game.scenario
    body: list[Block] = [Prose(scenario.place, Tone.HEADING)] if scenario.place else []
    for paragraph in filter(str.strip, scenario.briefing.split("\n\n")):
        body += [Prose(" ".join(paragraph.split())), ()]
    body += [*room.presenter.card(room.view, room.desk()), (), Prose(_players(room.game))]
    options = scenario.options.items()
    shown = [f"{o.name}={value}" for o, value in options if not o.advanced or value != o.default]
    if shown:
        body.append(Prose(", ".join(shown), Tone.QUIET, lead="Options: "))
    return Page(f"{scenario.name}: {scenario.title}", tuple(body))


def score_card(room: Room) -> Page:
    game, outcome = room.game, room.game.status.outcome
    body: list[Block] = []
    if final := outcome and room.browsing is None:
        team = lone_team(game)
        tone = Tone.GOOD if outcome.winner == team else Tone.HEADING
        body += [Prose(outcome.reason, tone), Prose(room.way_on(), Tone.QUIET), ()]
    body += [*room.presenter.score(room.view, room.desk()), *_dice(room), ()]
    body += [Prose(text, Tone.QUIET) for text in (_players(game), *_helps(game))]
    return Page(f"{'Final score' if final else 'Score'}: {game.scenario.title}", tuple(body))


def _players(game: Game) -> str:
    names = defaultdict(list)
    for seat, player in game.standing.players.items():
        names["you" if player == HUMAN else player].append(game.seat_name(seat))
    return " ".join(f"{listing(seats)}: {player}." for player, seats in names.items())


def _helps(game: Game) -> Iterator[str]:
    standing = game.standing
    if standing.script:
        yield f"{plural(len(standing.script), 'die', 'dice')} given beforehand (--dice)."
    if standing.rewinds:
        yield f"Played on after {plural(standing.rewinds, 'rewind')}."
    yield from (_MARKS[mark] for mark in standing.marks if mark in _MARKS)


def _dice(room: Room) -> list[Block]:
    """The faces that each seat rolled, and what they were expected to destroy, and did."""
    entries = room.game.timeline.entries[: room.browsing]
    rolled: dict[str, Counter[int]] = defaultdict(Counter)
    for roll in (roll for entry in entries for roll in entry.dice if roll.seat):
        rolled[roll.seat].update(roll.faces)
    if not rolled:
        return []
    luck = [event.luck for event in witnessed(entries, room.viewer) if event.luck]
    faces = sorted({*range(1, 7), *(face for counts in rolled.values() for face in counts)})[:12]
    losses = room.presenter.losses
    rows: list[list[object]] = [["face", *faces, *[f"expected {losses}", "actual"] * bool(luck)]]
    for seat in room.game.rules.seats:
        own = [each for each in luck if each.seat == seat.id]
        totals = [f"{sum(each.expected for each in own):.1f}", sum(each.actual for each in own)]
        rows.append([seat.name, *(rolled[seat.id][face] for face in faces), *totals * bool(luck)])
    return [(), line("Dice", Tone.HEADING), *table(rows, "<" + ">" * 14)]
