"""An `exec:` player: a program that is shown its own view in JSON, and answers with a line."""

import json
import threading
from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import asdict

from instantwar.console.tokens import LONGEST_LINE, Tokens
from instantwar.core.bots import Budget, Cancelled, Forfeit, Plan
from instantwar.core.dice import SampledDice
from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Viewer
from instantwar.core.rules import Action
from instantwar.core.words import quoted
from instantwar.engine.report import position_report
from instantwar.render.plain import page_text
from instantwar.scenarios.scenario import Scenario
from instantwar.system.child import Child, Misbehaved

SECONDS = 10  # for each answer
MOST_QUESTIONS = 1000  # at one decision


class OutsideBot:
    def __init__(self, command: str, scenario: Scenario) -> None:
        self._command, self._scenario = command, scenario
        self._rules = scenario.rules.public()
        self._presenter = scenario.definition.presenter(self._rules)
        self._child: Child | None = None
        self._busy = threading.RLock()  # a cancelled job may not have noticed yet

    def plan(self, view: Any, seat: str, rng: Random, budget: Budget) -> Plan:
        with self._busy:
            try:
                return Plan(tuple(self._converse(view, seat, budget)))
            except Cancelled:
                self.close()  # or its late answer would be taken for the next
                raise
            except Misbehaved as fault:
                raise Forfeit(str(fault)) from None

    def close(self) -> None:
        with self._busy:
            if self._child:
                self._child.close()
            self._child = None

    def _converse(self, view: Any, seat: str, budget: Budget) -> Sequence[Action]:
        presenter = self._presenter
        defaults = {option.name: option.default for option in presenter.preferences}
        viewer = Viewer(seat, active=True, preferences=defaults)
        report = position_report(self._scenario, presenter, view, viewer, self._rules.status(view))
        fields = {"ok": True, "text": "Your decision.", "confirm": False, **report}
        more: dict[str, object] = {}
        self._child = child = self._child or Child(self._command)
        for _ in range(MOST_QUESTIONS):
            question = json.dumps(fields | more).encode()
            line = child.ask(question, SECONDS, LONGEST_LINE, lambda: budget.spend(0))
            text = line.decode(errors="replace").strip()
            try:
                words = Tokens.read(text).words
                if words == ("board",):
                    cells = (presenter.board_in(view) or presenter.board(seat)).cells.values()
                    more = {"cells": [asdict(cell) for cell in cells]}
                    continue
                answer = self._read(view, viewer, words)
            except Refusal as refusal:
                raise Forfeit(f"answered {quoted(text)}: {str(refusal).rstrip('.')}") from None
            if answer.actions:
                return answer.actions
            more = {
                "text": "\n".join([answer.text, *(page_text(answer.page) if answer.page else ())])
            }
        raise Forfeit(f"gave no order in {MOST_QUESTIONS:,} lines")

    def _read(self, view: Any, viewer: Viewer, words: Sequence[str]) -> Answer:
        presenter, name = self._presenter, words[0] if words else ""
        if name == "resign":
            raise Forfeit("resigned")
        query = presenter.queries.get(name)
        if query and (not query.claims or query.claims(view, words[1:])):
            answer = query.answer(view, words[1:], viewer)
            return answer.work(Budget()) if answer.work else answer
        if not words or (name not in presenter.verbs and len(words) < 2):
            raise Refusal("that is no order")
        spelled = presenter.spell(view, words)
        orders = (
            [spelled] if spelled[0] in presenter.verbs else [(v, *spelled) for v in presenter.verbs]
        )
        for order in orders:
            actions = self._scripted(view, viewer, order) or presenter.expand(view, order)
            if actions and self._rules.allows(view, actions[0]):
                return Answer(actions=tuple(actions))
        raise Refusal(self._rules.why_not(view, presenter.expand(view, orders[0])[0]))

    def _scripted(self, view: Any, viewer: Viewer, order: Action) -> list[Action]:
        """Rehearsed on the view. As with any plan, what follows a surprise is dropped."""
        actions: list[Action] = []
        if self._presenter.verbs[order[0]].scripted and (
            script := self._presenter.script(view, order, viewer)
        ):
            try:
                actions.append(next(script))
                while self._rules.allows(view, actions[-1]):
                    view = self._rules.apply(view, actions[-1], SampledDice(Random(0))).state
                    actions.append(script.send(view))
            except StopIteration as end:
                actions += end.value.actions
        return actions
