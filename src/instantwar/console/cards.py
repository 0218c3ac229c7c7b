"""The scenario card and the score card: a game's own part, and what is common to all."""

from collections import defaultdict
from collections.abc import Iterator

from instantwar.console.narration import events_of
from instantwar.console.session import Session
from instantwar.core.text import Block, Page, Prose, line, table
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural, printable
from instantwar.engine.game import GameFacts
from instantwar.storage.records import lone_team

_MARKS = {"auto": "The computer played for you (auto).", "seat": "A seat changed hands."}


def scenario_card(session: Session) -> Page:
    scenario = session.game.scenario
    body: list[Block] = [Prose(scenario.place, Tone.HEADING)] if scenario.place else []
    for paragraph in filter(str.strip, scenario.briefing.split("\n\n")):
        body += [Prose(" ".join(paragraph.split())), ()]
    body += [
        *session.presenter.card(session.view, session.viewer()),
        (),
        Prose(_players(session)),
    ]
    options = scenario.options.items()
    shown = [f"{o.name}={value}" for o, value in options if not o.advanced or value != o.default]
    if shown:
        body.append(Prose(", ".join(shown), Tone.QUIET, lead="Options: "))
    return Page(f"{scenario.name}: {scenario.title}", tuple(body))


def score_card(session: Session) -> Page:
    game, outcome = session.game, session.game.status.outcome
    body: list[Block] = []
    if final := outcome and session.browsing is None:
        team = lone_team(game)
        tone = Tone.GOOD if outcome.winner == team else Tone.HEADING
        body += [Prose(outcome.reason, tone), Prose(_ways_on(session), Tone.QUIET), ()]
    body += [*session.presenter.score(session.view, session.viewer()), *_dice(session), ()]
    body += [Prose(text, Tone.QUIET) for text in (_players(session), *_helps(game))]
    return Page(f"{'Final score' if final else 'Score'}: {game.scenario.title}", tuple(body))


def _ways_on(session: Session) -> str:
    played = session.game.orders and session.game.scenario.definition.adviser
    return session.way_on() + (" Type review for your costliest decisions." if played else "")


def _players(session: Session) -> str:
    game, names = session.game, defaultdict(list)
    for seat in game.info.players:
        names[printable(session.referee.player_name(seat))].append(game.seat_name(seat))
    return " ".join(f"{listing(seats)}: {player}." for player, seats in names.items())


def _helps(game: GameFacts) -> Iterator[str]:
    info = game.info
    if info.script:
        yield f"{plural(len(info.script), 'die', 'dice')} given beforehand (--dice)."
    if info.rewinds:
        yield f"Played on after {plural(info.rewinds, 'rewind')}."
    if game.scenario.altered:
        yield "The scenario's options were changed."
    yield from (_MARKS[mark] for mark in info.marks if mark in _MARKS)


def _dice(session: Session) -> list[Block]:
    """The faces that each seat rolled, and what they were expected to destroy, and did."""
    rolled = session.referee.faces_rolled(session.browsing)
    if not rolled:
        return []
    events = events_of(session.referee.log(session.seat, until=session.browsing))
    luck = [event.luck for event in events if event.luck]
    faces = sorted({*range(1, 7), *(face for counts in rolled.values() for face in counts)})[:12]
    losses = session.presenter.losses
    totalled = [f"expected {losses}", "actual"] if luck else []
    rows: list[list[object]] = [["face", *faces, *totalled]]
    for seat in session.game.rules.seats:
        own = [each for each in luck if each.seat == seat.id]
        totals = [f"{sum(each.expected for each in own):.1f}", sum(each.actual for each in own)]
        rows.append(
            [seat.name, *(rolled[seat.id][face] for face in faces), *(totals if luck else ())]
        )
    return [(), line("Dice", Tone.HEADING), *table(rows, "<" + ">" * 14)]
