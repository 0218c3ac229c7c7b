"""Where a tutorial stands, and what moves it on.

A game remembers how many lessons are behind it. The one on show is the first of the rest that fits
the position, so a pupil who strays is never asked for what cannot be done.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from instantwar.core.bots import Budget, Plan
from instantwar.core.dice import SampledDice
from instantwar.core.errors import Refusal
from instantwar.core.presenter import Presenter, Viewer
from instantwar.core.rules import NEXT, Action
from instantwar.engine.game import Game
from instantwar.engine.timeline import Entry
from instantwar.scenarios.lesson import Lesson, PieceFacts, Words

_MOST_COMPARED = 200  # of the orders that could finish a lesson's


class _Situation:
    """One position as the pupil sees it."""

    def __init__(self, game: Game, position: int) -> None:
        self._game, self._rules = game, game.rules
        self._status = game.rules.status(game.view_at(position, None))
        self._seat = next(iter(game.humans), None)
        if self._status.seat in game.humans:
            self._seat = self._status.seat
        self._view = game.view_at(position, self._seat)

    @cached_property
    def _presenter(self) -> Presenter[Any]:
        return self._game.scenario.definition.presenter(self._rules.public())

    @cached_property
    def _pieces(self) -> Any:
        return self._presenter.report(self._view, Viewer(self._seat))["pieces"]

    def fitted(self, lesson: Lesson) -> Lesson | None:
        """The lesson with its order written out, if its conditions hold."""
        if not lesson.is_conditional:
            return lesson
        status = self._status
        if not status.seat == status.owner == self._seat or lesson.phase not in ("", status.phase):
            return None
        if not all(map(self._has, lesson.present)) or any(map(self._has, lesson.absent)):
            return None
        if not lesson.order:
            return lesson
        if not (action := self._legal(lesson.order)):
            return None
        return replace(
            lesson,
            say=lesson.say.replace("{order}", " ".join(action)),
            awaited=(action,) if lesson.awaited is None else lesson.awaited,
            cells=lesson.cells or action[1:],
        )

    def _has(self, facts: PieceFacts) -> bool:
        return any(
            all(str(piece.get(name)).lower() == value for name, value in facts.items())
            for piece in self._pieces
        )

    def _legal(self, words: Words) -> Action | None:
        """The first action of an order; or, if it is only begun, the best way to finish it."""
        presenter, view = self._presenter, self._view
        if words[0] not in presenter.verbs:
            return None
        try:
            actions = presenter.expand(view, presenter.spell(view, words))
        except Refusal:
            return None
        if len(actions) != 1 or self._rules.allows(view, actions[0]):
            return actions[0] if actions and self._allows_all(actions) else None
        (begun,) = actions
        ways = (way for way in self._rules.actions(view, begun) if way[: len(begun)] == begun)
        return max(
            islice(ways, _MOST_COMPARED),
            key=lambda way: presenter.rank_target(view, way),
            default=None,
        )

    def _allows_all(self, actions: Sequence[Action]) -> bool:
        view, (*first, last) = self._view, actions
        for action in first:
            if not self._rules.allows(view, action):
                return False
            view = self._rules.apply(view, action, SampledDice(Random(0))).state
        return self._rules.allows(view, last)


def _fitting(game: Game, position: int) -> Iterator[tuple[int, Lesson]]:
    """The lessons to come that fit a position, each with the count of those that it puts behind."""
    first = game.info.lesson
    if lessons := game.scenario.lessons[first:]:
        situation = _Situation(game, position)
        for number, lesson in enumerate(lessons, first + 1):
            if fitted := situation.fitted(lesson):
                yield number, fitted


def current_lesson(game: Game) -> Lesson | None:
    if game.status.outcome:
        return None
    return next((lesson for _, lesson in _fitting(game, len(game.timeline))), None)


def heed_command(game: Game, words: Sequence[str]) -> bool:
    """Move on if the lesson waits for this line, and say whether it did."""
    return _advance(game, words, islice(_fitting(game, len(game.timeline)), 1))


def heed_order(game: Game, entry: Entry) -> None:
    """An order may also complete a later lesson, for a pupil who runs ahead."""
    # A `next` that only takes a suggestion is not the one that a later lesson means.
    look_ahead = entry.do != NEXT or game.clock != entry.clock
    lessons = _fitting(game, len(game.timeline) - 1)
    _advance(game, entry.do, lessons if look_ahead else islice(lessons, 1))


def _advance(game: Game, words: Sequence[str], lessons: Iterable[tuple[int, Lesson]]) -> bool:
    for number, lesson in lessons:
        if any(tuple(words[: len(start)]) == start for start in lesson.awaited or ()):
            game.info.lesson = number
            return True
    return False


class ScriptedBot(Struct, frozen=True):
    """The opponent in a tutorial, while a lesson says what it plays."""

    action: Action

    def plan(self, view: object, seat: str, rng: Random, budget: Budget) -> Plan:
        return Plan((self.action,))


def scripted_bot(game: Game) -> ScriptedBot | None:
    """What plays the next action in the reply of the lesson just completed, if any does."""
    lessons, done = game.scenario.lessons, game.info.lesson
    if not 0 < done <= len(lessons):
        return None
    entries, reply = game.timeline.entries, lessons[done - 1].reply
    played = [entry.do for entry in takewhile(lambda entry: not entry.human, reversed(entries))]
    due = reply[len(played) :]
    if not due or tuple(reversed(played)) != reply[: len(played)]:
        return None
    completed = entries[-1 - len(played)].lesson < done
    return ScriptedBot(due[0]) if completed and game.allows(due[0]) else None
