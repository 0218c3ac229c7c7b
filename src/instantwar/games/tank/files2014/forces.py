"""The counters of the scenario file, with their factors from the unit file (T30-T32)."""

from collections.abc import Container

from instantwar.core.definition import Document
from instantwar.core.hexes import distance
from instantwar.core.maps import MAX_COUNTERS
from instantwar.core.words import fold, quoted, suggestion
from instantwar.games.tank.board import EDGE, Ground, points
from instantwar.games.tank.files2014.elements import Element
from instantwar.games.tank.files2014.maps import TYPES, OldMap
from instantwar.games.tank.scenario import MAX_FACTOR, MAX_RADIUS, MAX_RANGE, MAX_TENTHS
from instantwar.games.tank.units import CHASE, COMMONS, KINDS, LIBERATION, MARCH, ORDERS

_SIDES = {"a": COMMONS, "e": LIBERATION}
_CLOSED = -1


class _Model:
    """One entry of the unit file, as the nearest of our kinds with factors of its own (T31)."""

    def __init__(self, entry: Element) -> None:
        given: dict[str, int] = {}
        for terrain in entry.all("terrain"):
            cost = terrain.number("cost", _CLOSED, MAX_TENTHS)
            for name in TYPES.get(fold(terrain.word("type")).replace("_", ""), ()):
                given.setdefault(name, cost)
        self.kind = fold(entry.word("type", ""))
        if self.kind not in ("tank", "infantry"):
            if advice := suggestion(self.kind, ["infantry"]):
                entry.warn(f"The type {quoted(self.kind)} attacks towns as a vehicle.{advice}")
            self.kind = "truck" if given.get("river", _CLOSED) == _CLOSED else "amphibian"
        usual = dict(KINDS[self.kind][COMMONS].costs)
        given.pop(EDGE, None)
        self.open = {name for name, cost in (usual | given).items() if cost != _CLOSED}
        self.factors: Document = {
            "attack": entry.number("attack", 0, MAX_FACTOR),
            "defence": entry.number("defence", 1, MAX_FACTOR),
            "move": points(entry.number("movement", 0, MAX_TENTHS)),
            "range": entry.number("range", 1, MAX_RANGE, 1),
            "costs": {
                name: "closed" if cost == _CLOSED else points(cost)
                for name, cost in given.items()
                if cost != usual.get(name, _CLOSED)
            },
        }


def read_units(scenario: Element, catalogue: Element, old_map: OldMap) -> list[Document]:
    counters = scenario.listed("counters", "counter")
    if len(counters) > MAX_COUNTERS:
        scenario.fault(f"There are {len(counters):,} counters, and the limit is {MAX_COUNTERS}.")
        scenario.report.check()
    entries = {fold(entry.word("name")): entry for entry in [*catalogue.anywhere("char")][::-1]}
    if not entries:
        catalogue.fault("There is no <char>. A .sc file names the unit file on its third line.")
        catalogue.report.check()
    wanted = [old_map.hex(*_position(counter, old_map)) for counter in counters]
    faultless = not scenario.report.errors
    models: dict[str, _Model] = {}
    units: list[Document] = []
    held, spoken_for = set[str](), set(wanted)
    for counter, cell in zip(counters, wanted, strict=True):
        name, side = fold(counter.word("name")), counter.word("side").lower()
        if side not in _SIDES and counter.all("side"):
            counter.fault(f"Expected a or e in <side>, not {quoted(side)}.")
        if name not in entries:
            advice = suggestion(name, list(entries)[:100])
            counter.fault(f"{catalogue.file} has no unit named {quoted(name)}.{advice}")
            continue
        model = models[name] = models.get(name) or _Model(entries[name])
        if faultless and (cell in held or old_map.ground.terrain[cell] not in model.open):
            cell = _make_way(counter, old_map.ground, cell, model.open, spoken_for)
        held.add(cell)
        spoken_for.add(cell)
        place = {"side": _SIDES.get(side), "kind": model.kind, "at": cell}
        units.append(place | model.factors | _order(counter))
    for letter, side in _SIDES.items():
        if not scenario.report.errors and all(unit["side"] != side for unit in units):
            scenario.fault(f"The {side.title()} need a <counter>: one with the side {letter}.")
    return units


def _position(counter: Element, old_map: OldMap) -> tuple[int, int]:
    x = counter.number("startx", 0, old_map.width - 1)
    return x, counter.number("starty", 0, old_map.height - 1)


def _make_way(
    counter: Element, ground: Ground, cell: str, is_open: Container[str], taken: Container[str]
) -> str:
    """T32: the nearest free hex that is open to a counter, in place of one that it cannot have."""
    trouble = "holds another counter" if ground.terrain[cell] in is_open else "is closed to it"
    free = (each for each, name in ground.terrain.items() if name in is_open and each not in taken)
    nearest = min(free, key=lambda each: distance(cell, each), default=None)
    if nearest is None:
        counter.fault(f"This counter's hex, {cell}, {trouble}, and no other is free.")
        return cell
    counter.warn(f"This counter's hex, {cell}, {trouble}, so it starts on {nearest}.")
    return nearest


def _order(counter: Element) -> Document:
    order = fold(counter.word("ai", "")) or MARCH
    if order not in ORDERS:
        counter.warn(f"There is no order {quoted(order)}, so this counter will march.")
    if order == MARCH or order not in ORDERS:
        return {}
    radius = counter.number("range", 0, 10**9, MAX_RADIUS if order == CHASE else 0)
    return {"order": order, "radius": min(radius, MAX_RADIUS)}
