"""A position as the fields of JSON mode. It is made from a view alone."""

from typing import Any

from instantwar.core.presenter import Presenter, Viewer
from instantwar.core.rules import Status
from instantwar.scenarios.scenario import Scenario


def position_report(
    scenario: Scenario, presenter: Presenter[Any], view: object, viewer: Viewer, status: Status
) -> dict[str, object]:
    rules = scenario.rules
    deciding = viewer.seat if viewer.active else status.seat
    return {
        "game": scenario.game,
        "scenario": scenario.name,
        "turn": status.turn,
        "phase": status.phase,
        "to_act": rules.known_as(view, deciding) if deciding else None,
        "over": status.outcome is not None,
        "winner": rules.known_as(view, status.outcome.winner) if status.outcome else None,
        "score": status.score,
        **presenter.report(view, viewer),
        "legal": [" ".join(action) for action in rules.actions(view)] if viewer.active else [],
    }
