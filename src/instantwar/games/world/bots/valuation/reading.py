"""Reading one snapshot with one set of forces after another."""

import numpy as np

from instantwar.games.world.bots.valuation.areas import Areas, Row
from instantwar.games.world.bots.valuation.danger import Numbers
from instantwar.games.world.bots.valuation.network import Inputs, Matrix, place_of
from instantwar.games.world.bots.valuation.overview import context, overview
from instantwar.games.world.bots.valuation.snapshot import Forces, Snapshot
from instantwar.games.world.bots.valuation.survey import RINGS, Survey
from instantwar.games.world.powers import ALLIES, AXIS

_SCALES = np.array([0.35] * len(RINGS) + [0.5] * 3)


class Reader:
    """A territory is read again only if something in it, or in reach of it, has changed."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._areas = snapshot, Areas(snapshot)
        self._last: Survey | None = None
        self._rows: dict[str, Row] = {}
        self._ground: Inputs | None = None
        self._allied = np.array([[side == ALLIES] for side in snapshot.sides.values()])
        self._stranded = np.array([not snapshot.to_enemy[area] for area in snapshot.sides])

    def read(self, forces: Forces) -> dict[str, Inputs]:
        snapshot = self._snapshot
        survey = self._last = Survey(snapshot, forces, self._last)
        changed = [self._areas.territory(survey, a) for a in snapshot.sides if a in survey.changed]
        self._rows.update((row.area, row) for row in changed)
        ground = self._ground = self._ground or _inputs(changed)
        if changed:
            lines, fresh = [snapshot.index[row.area] for row in changed], _inputs(changed)
            ground.numbers[lines], ground.sizes[lines] = fresh.numbers, fresh.sizes
        whole, stage = overview(snapshot, survey, self._rows), context(snapshot, survey)
        numbers = _beside(np.hstack([ground.numbers, self._surroundings(survey)]), stage)
        inputs = {
            "territories": Inputs(numbers, ground.places, ground.sizes.copy()),
            "overview": Inputs(np.array([whole]), np.array([0]), np.ones((1, 1))),
        }
        if rows := list(self._areas.fleets(survey)):
            fleets = _inputs(rows)
            inputs["fleets"] = fleets._replace(numbers=_beside(fleets.numbers, stage))
        return inputs

    def _surroundings(self, survey: Survey) -> Matrix:
        """For each territory, what its holder's side has round it, and then the other side.

        Last come the troops there that ships can fetch, and those that will be left stranded.
        """
        allies, axis = (
            np.log1p(np.hstack([survey.strengths[side], survey.shipping(side)])) * _SCALES
            for side in (ALLIES, AXIS)
        )
        own, other = np.where(self._allied, allies, axis), np.where(self._allied, axis, allies)
        own[:, -1] *= self._stranded
        return np.hstack([own[:, :-2], other[:, :-2], own[:, -2:]])


def _beside(numbers: Matrix, same: Numbers) -> Matrix:
    return np.hstack([numbers, np.tile(same, (len(numbers), 1))])


def _inputs(rows: list[Row]) -> Inputs:
    signs = np.array([[1.0 if row.side == ALLIES else -1.0] for row in rows])
    return Inputs(
        np.array([row.numbers for row in rows], dtype=np.float64),
        np.array([place_of(row.area, row.side) for row in rows]),
        np.array([row.sizes for row in rows], dtype=np.float64) * signs,
    )
