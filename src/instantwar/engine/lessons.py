"""Where a tutorial stands, and what moves it on."""

from collections.abc import Sequence

from instantwar.core.rules import NEXT
from instantwar.engine.game import Game, GameFacts
from instantwar.engine.timeline import Entry
from instantwar.scenarios.scenario import Lesson


def current_lesson(game: GameFacts) -> Lesson | None:
    lessons, number = game.scenario.lessons, game.info.lesson
    return lessons[number] if number < len(lessons) and not game.status.outcome else None


def heed_command(game: Game, words: Sequence[str]) -> bool:
    """Move on if the lesson waits for this line, and say whether it did."""
    return _advance(game, words, look_ahead=False)


def heed_order(game: Game, entry: Entry) -> None:
    """An order may also jump to a later lesson, so that a player who runs ahead is not stranded."""
    # A `next` that only takes a suggestion is not the one that a later lesson means.
    _advance(game, entry.do, look_ahead=entry.do != NEXT or game.clock != entry.clock)


def _advance(game: Game, words: Sequence[str], look_ahead: bool) -> bool:
    first = game.info.lesson
    lessons = game.scenario.lessons[first : None if look_ahead else first + 1]
    for number, lesson in enumerate(lessons, first + 1):
        if any(tuple(words[: len(start)]) == start for start in lesson.awaited):
            game.info.lesson = number
            return True
    return False
