"""`review`: the decisions that cost most."""

from collections.abc import Callable, Sequence
from functools import partial

from instantwar.console.commands.command import Command
from instantwar.console.reply import Reply, say
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.advice import Mistake
from instantwar.core.bots import Budget
from instantwar.core.errors import Refusal
from instantwar.core.presenter import Rank
from instantwar.core.rules import NEXT, Action
from instantwar.core.text import Block, Page, Prose
from instantwar.core.tones import Tone
from instantwar.core.words import plural, when
from instantwar.engine.advice import Finding

_MOST_NAMED = 2  # orders on the page; `rewind mistake` shows them all


def verdict(mistake: Mistake, most: int | None = None) -> tuple[str, str]:
    """With a `most`, each list is cut short, and keeps the orders that the other lacks."""
    played, better = mistake.played, mistake.better.actions
    deed = mistake.deed or f"played {_orders(played, better, most)}"
    return (
        f"You {deed}. It cost about {mistake.measure}.",
        f"Better: {_orders(better, played, most)}. {mistake.better.reason}".rstrip(),
    )


def _orders(actions: Sequence[Action], others: Sequence[Action], most: int | None) -> str:
    deeds = [action for action in actions if action != NEXT] or [NEXT]
    shown = sorted(deeds, key=lambda action: action in others)[:most] if most else deeds
    named = ", ".join(" ".join(action) for action in deeds if action in shown)
    more = sum(action not in shown for action in deeds)
    return f"{named} and {plural(more, 'other order')}" if more else named


def _review(session: Session, line: Tokens) -> Reply:
    review = session.referee.review(session.seats)
    if not review.turns:
        raise Refusal("You have made no decision yet.")

    def think(budget: Budget) -> Callable[[], Reply]:
        return partial(_show, session, review.worst(budget), len(review.turns))

    session.begin_work(think)
    return Reply()


def _show(session: Session, findings: list[Finding], turns: int) -> Reply:
    session.keep_findings(findings)
    if not findings:
        return Reply(messages=say(f"In {plural(turns, 'turn')} your staff finds no clear mistake."))
    body: list[Block] = []
    for number, (_, clock, mistake) in enumerate(findings, 1):
        moment = f"{when(clock.turn, clock.battle).capitalize()}: "
        played, better = verdict(mistake, _MOST_NAMED)
        body += [
            Prose(moment + session.game.seat_name(clock.owner), Tone.HEADING, lead=f"{number}. "),
            Prose(played, lead="   "),
            Prose(better, Tone.GOOD, lead="   "),
            (),
        ]
    advice = "Judged on what you knew, not by the dice. Type rewind mistake 1 to go there."
    return Reply(page=Page("The decisions that cost most", (*body, Prose(advice, Tone.QUIET))))


COMMANDS = (
    Command("review", "Shows your three decisions that cost most.", _review, rank=Rank.ADDED),
)
