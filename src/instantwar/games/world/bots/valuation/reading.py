"""Reading one snapshot with one set of forces after another."""

from typing import NamedTuple

import numpy as np

from instantwar.games.world.bots.valuation.areas import Areas, Row
from instantwar.games.world.bots.valuation.network import Inputs, Matrix, place_of
from instantwar.games.world.bots.valuation.overview import overview
from instantwar.games.world.bots.valuation.snapshot import Forces, Snapshot
from instantwar.games.world.bots.valuation.survey import Survey
from instantwar.games.world.powers import ALLIES, AXIS


class Reading(NamedTuple):
    rows: list[Row]
    inputs: dict[str, Inputs]


class Reader:
    """A territory is read again only if something in it, or in reach of it, has changed."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._areas = snapshot, Areas(snapshot)
        self._last: Survey | None = None
        self._rows: dict[str, Row] = {}
        self._ground: Inputs | None = None
        self._allied = np.array([[side == ALLIES] for side in snapshot.sides.values()])

    def read(self, forces: Forces) -> Reading:
        snapshot = self._snapshot
        survey = self._last = Survey(snapshot, forces, self._last)
        changed = [self._areas.territory(survey, a) for a in snapshot.sides if a in survey.changed]
        self._rows.update((row.area, row) for row in changed)
        ground = self._ground = self._ground or _inputs(changed)
        if changed:
            lines, fresh = [snapshot.index[row.area] for row in changed], _inputs(changed)
            ground.numbers[lines], ground.sizes[lines] = fresh.numbers, fresh.sizes
        numbers = np.hstack([ground.numbers, self._surroundings(survey)])
        whole = overview(snapshot, survey, self._rows.values())
        inputs = {
            "territories": Inputs(numbers, ground.places, ground.sizes.copy()),
            "overview": Inputs(np.array([whole]), np.array([0]), np.ones((1, 1))),
        }
        if fleets := list(self._areas.fleets(survey)):
            inputs["fleets"] = _inputs(fleets)
        return Reading([*self._rows.values(), *fleets], inputs)

    def _surroundings(self, survey: Survey) -> Matrix:
        """For each territory, what its holder's side has round it, and then the other side."""
        allies, axis = (
            np.hstack([0.7 * np.log1p(survey.strengths[side]), np.log1p(survey.lift(side))]) / 2
            for side in (ALLIES, AXIS)
        )
        return np.where(self._allied, np.hstack([allies, axis]), np.hstack([axis, allies]))


def _inputs(rows: list[Row]) -> Inputs:
    signs = np.array([[1.0 if row.side == ALLIES else -1.0] for row in rows])
    return Inputs(
        np.array([row.numbers for row in rows], dtype=np.float64),
        np.array([place_of(row.area, row.side) for row in rows]),
        np.array([row.sizes for row in rows], dtype=np.float64) * signs,
    )
