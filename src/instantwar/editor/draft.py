"""A scenario as it stands in the editor, which need not yet be one that can be played."""

from collections.abc import Iterator, Mapping
from copy import copy
from functools import cached_property

from msgspec.structs import replace

from instantwar.core.board import Cell, HexBoard
from instantwar.core.definition import Document
from instantwar.core.errors import BadFile, Refusal
from instantwar.core.fields import Fields, Findings, Path
from instantwar.core.hexes import hex_id
from instantwar.core.words import fold
from instantwar.games.registry import GAMES
from instantwar.games.tank import scenario as tank
from instantwar.games.tank.board import TERRAINS, TOWN, Ground
from instantwar.games.tank.review import review
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.ui.drawing import board_cell
from instantwar.scenarios.scenario import Scenario, read_scenario

_QUICK = 20_000  # hexes times units
_LISTS = ("units", "objectives", "exits", "towns", "events")


class Draft:
    """Raises `Refusal` only if the map cannot be drawn. The game's own reader finds the faults."""

    def __init__(self, document: Document, name: str, findings: Findings | None = None) -> None:
        self.document, self._name = document, name
        self.faults: tuple[str, ...] = ()
        if fold(str(document.get("game"))) in GAMES.keys() - {"tank"}:
            raise Refusal("The editor is for Tank Battles, and this scenario is of another game.")
        if "battles" in document:
            raise Refusal("This is a campaign. The editor opens its missions, one at a time.")
        findings = findings or Findings("", {})
        try:
            rules = read_scenario(document, name, findings=findings).rules
        except BadFile as bad:
            self.faults = bad.problems
            self.battle = _in_spite_of_faults(document, bad, findings.faulty)
        else:
            assert isinstance(rules, TankRules)
            self.battle = rules.scenario
        self.warnings = tuple(findings.warnings)

    @property
    def ground(self) -> Ground:
        return self.battle.ground

    @cached_property
    def doubts(self) -> tuple[str, ...]:
        """The warnings that can be found as fast as the author works."""
        size = len(self.ground.terrain) * len(self.battle.units)
        is_quick = not self.faults and size <= _QUICK
        return (*self.warnings, *(review(TankRules(self.battle)) if is_quick else ()))

    def items(self, key: str) -> list[Document]:
        return list(self.document.get(key, []))

    def playable(self) -> Scenario:
        if self.faults:
            raise BadFile(["The battle cannot be played yet.", *self.faults])
        return read_scenario(self.document, self._name)

    def edited(self, document: Document) -> "Draft":
        """A stroke of the brush cannot wait for a large scenario to be read again, nor need it."""
        ground = self._repainted(document)
        if ground is None:
            return Draft(document, self._name)
        draft = copy(self)
        vars(draft).pop("doubts", None)
        draft.document, draft.battle = document, replace(self.battle, ground=ground)
        return draft

    def _repainted(self, document: Document) -> Ground | None:
        """The new ground, if nothing else differs and the difference bears on nothing else."""
        if document | {"map": None} != self.document | {"map": None}:
            return None
        old, new, ground = self.document["map"], document["map"], self.ground
        level = f"{'1' * ground.columns}\n" * ground.rows
        terrain = _differences(old["terrain"], new["terrain"])
        heights = _differences(old.get("altitude") or level, new.get("altitude") or level)
        if terrain is None or heights is None:
            return None
        painted = {cell: TERRAINS[character.lower()] for cell, character in terrain.items()}
        if any(self._matters(cell, name) for cell, name in painted.items()):
            return None
        altitude = {**ground.altitude, **{cell: int(n) for cell, n in heights.items()}}
        return Ground({**ground.terrain, **painted}, altitude, ground.names)

    def _matters(self, cell: str, terrain: str) -> bool:
        """Whether new terrain could bring or mend a fault, or carry a town's name elsewhere."""
        battle, pair = self.battle, {terrain, self.ground.terrain[cell]}
        if TOWN in pair and any(
            it in self.ground.names for it in (cell, *self.ground.neighbours(cell))
        ):
            return True
        if any(cell == it.at for it in battle.objectives) or any(
            cell in it.at for it in battle.exits
        ):
            return True
        return any(
            unit.start == cell and pair - dict(unit.kind.costs).keys() for unit in battle.units
        )


class LiveBoard(Mapping[str, Cell]):
    """The cells of one board, whose ground changes in place so that little is drawn again."""

    def __init__(self, ground: Ground) -> None:
        self.board = HexBoard(ground.columns, ground.rows, self)
        self.repainted: tuple[str, ...] = ()
        self._ground = ground

    def showing(self, ground: Ground) -> "LiveBoard":
        old = self._ground
        if (ground.columns, ground.rows) != (old.columns, old.rows):
            return LiveBoard(ground)
        if ground is not old:
            pairs = (old.terrain, ground.terrain), (old.altitude, ground.altitude)
            self.repainted += tuple(
                cell for was, now in pairs if was != now for cell in now if was[cell] != now[cell]
            )
            self._ground = ground
        return self

    def __getitem__(self, cell: str) -> Cell:
        return board_cell(self._ground, cell)

    def __contains__(self, cell: object) -> bool:
        return cell in self._ground.terrain

    def __iter__(self) -> Iterator[str]:
        return iter(self._ground.terrain)

    def __len__(self) -> int:
        return len(self._ground.terrain)


def _differences(old: str, new: str) -> dict[str, str] | None:
    """The new character of each hex that differs in two maps, or None if their shapes do."""
    before, after = ([row for row in text.split("\n") if row.strip()] for text in (old, new))
    if (len(before), len(_characters(before[0]))) != (len(after), len(_characters(after[0]))):
        return None
    return {
        hex_id(column, number): now
        for number, rows in enumerate(zip(before, after, strict=True), 1)
        if rows[0] != rows[1]
        for column, (was, now) in enumerate(zip(*map(_characters, rows), strict=True), 1)
        if was != now
    }


def _characters(row: str) -> str:
    return "".join(row.split())


def _in_spite_of_faults(document: Document, bad: BadFile, faulty: set[Path]) -> tank.Scenario:
    """The reader gives a stand-in for each wrong value, so it can still be drawn and mended."""
    lists = (document.get(key, []) for key in _LISTS)
    shaped = all(isinstance(it, list) and all(isinstance(t, dict) for t in it) for it in lists)
    if not shaped or faulty & {("map",), ("game",), ("format",)}:
        raise bad
    try:
        return tank.read_scenario(Fields.of(document))
    except BadFile:
        raise bad from None
