"""Commands that show something and change nothing."""

from instantwar.console.cards import scenario_card, score_card
from instantwar.console.commands.command import Command
from instantwar.console.reply import Reply
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.console.turn_report import TurnReport
from instantwar.core.errors import Refusal
from instantwar.core.presenter import Rank
from instantwar.core.text import Block, Page, Prose, line
from instantwar.core.tones import Tone
from instantwar.core.words import when

_LONGEST_LOG = 3000  # actions


def _log(session: Session, tokens: Tokens) -> Reply:
    last = session.browsing or session.referee.position
    body: list[Block] = []
    if last > _LONGEST_LOG:
        body.append(Prose("Type rewind for what came before this.", Tone.QUIET))
    heading = ""
    for entry in session.referee.log(session.seat, last - _LONGEST_LOG, last):
        for event in entry.events:
            moment = when(entry.clock.turn, entry.clock.battle).capitalize()
            title = f"{moment}: {session.game.seat_name(entry.clock.owner)}"
            if entry.seat and title != heading:
                body.append(line(heading := title, Tone.HEADING))
            body.append(Prose(event.text, lead="  "))
    return Reply(
        page=Page("Log", tuple(body or [line("Nothing has happened yet.")]), from_end=True)
    )


def _report(session: Session, tokens: Tokens) -> Reply:
    report = TurnReport(session)
    if not report.exists:
        raise Refusal("The other side has not had a turn yet.")
    return Reply(page=report.page())


COMMANDS = (
    Command(
        "report",
        "What was lost, destroyed, taken and bought since your last turn.",
        _report,
        rank=Rank.ADDED,
    ),
    Command(
        "card",
        "The briefing, the forces and how to win.",
        lambda session, tokens: Reply(page=scenario_card(session)),
    ),
    Command(
        "score",
        "The standing, and how the dice have fallen.",
        lambda session, tokens: Reply(page=score_card(session)),
    ),
    Command("log", "All that has happened.", _log),
    Command(
        "board",
        "Shows the map; in line mode, prints it.",
        lambda session, tokens: Reply(show_board=True),
    ),
)
