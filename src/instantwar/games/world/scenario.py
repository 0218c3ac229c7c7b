"""Reading a scenario: the options, and any changes to the standard position."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from instantwar.core.definition import GameSetup
from instantwar.core.dice import FixedDice
from instantwar.core.errors import Refusal
from instantwar.core.fields import Fields
from instantwar.core.maps import MAX_TURNS
from instantwar.core.words import fold, quoted, suggestion
from instantwar.games.world.board import starting_units, world_board
from instantwar.games.world.names import read_area, read_kind, read_power
from instantwar.games.world.options import read_options
from instantwar.games.world.powers import FRIENDS, MEMBERS, POWERS
from instantwar.games.world.rules import WorldRules, forces, transports
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import PURCHASE, Stack, State
from instantwar.games.world.theatre import read_theatre, require_at_war, require_in_play
from instantwar.games.world.units import (
    AIRCRAFT,
    BOMBER,
    FIGHTER,
    INDUSTRY,
    INSTALLATIONS,
    JET_POWER,
    KINDS,
    MAX_UNITS,
    SHIPS,
    SUPER_SUBMARINES,
    TECHNOLOGIES,
    TRANSPORT,
)
from instantwar.games.world.war import War

_Entry = tuple[Fields, str, Stack]  # a table of units, their area, and the units

_MOST_MONEY = 99_999
_AXIS_ADVANTAGE: dict[str, tuple[str, ...]] = {
    "germany": (JET_POWER,),
    "japan": (SUPER_SUBMARINES,),
}


def read(fields: Fields, setup: GameSetup) -> WorldRules:
    options = read_options(fields)
    world = War(world_board(options.east_west_canada, options.one_panama_zone), options)
    war = read_theatre(world, fields)
    opening = State(
        round=fields.number("round", 1, war.goal.last_round if war.goal else MAX_TURNS, 1),
        power=_read_to_act(war, fields),
        phase=PURCHASE,
        owners=_read_owners(war, fields.table("owners")),
        units={},
        treasury=_read_treasury(war, fields.table("treasury")),
        technologies=_read_technologies(war, fields.table("technologies")),
        losses=dict.fromkeys(POWERS, 0),
        home_industries=(),
        changed_hands=(),
        bids={side: bid for side, bid in options.bids.items() if bid},
    )
    play = Play(war, opening, FixedDice())
    if "units" not in fields:
        _set_up(play)
    _add_units(play, fields)
    homes = [area for area, _, kind, _ in starting_units() if kind == INDUSTRY]
    play.set(home_industries=tuple(a for a in homes if forces.holds(play.state, a, INDUSTRY)))
    return WorldRules(war, play.state)


def _read_to_act(war: War, fields: Fields) -> str:
    word = fields.text("to_act", war.powers[0])
    try:
        return war.members(fold(word))[0] if fold(word) in MEMBERS else _power_at_war(war, word)
    except Refusal as refusal:
        fields.fault("to_act", str(refusal))
        return war.powers[0]


def _power_at_war(war: War, word: str) -> str:
    return require_at_war(war, read_power(word))


def _read_owners(war: War, table: Fields) -> dict[str, str]:
    owners = {area.id: area.owner for area in war.board.areas.values() if area.owner}
    named = set()
    for key in table:
        try:
            area, word = read_area(war, [key]), table.text(key)
            if war.board.areas[area].is_sea:
                raise Refusal(f"Nobody owns a zone, and {war.name(area)} is one.")
            require_in_play(war, area)
            if area in named:
                raise Refusal(f"{war.name(area)} is given twice, by two names.")
            named.add(area)
            if fold(word) != "neutral" or area in owners:
                owners[area] = _power_at_war(war, word)
        except Refusal as refusal:
            table.fault(key, str(refusal))
    return owners


def _powers_in(table: Fields) -> Iterator[tuple[str, str]]:
    """Each key of a table by power, with the power that it names."""
    named = set()
    for key in table:
        try:
            if (power := read_power(key)) in named:
                raise Refusal(f"{POWERS[power].name} is given twice, by two names.")
        except Refusal as refusal:
            table.fault(key, str(refusal))
        else:
            named.add(power)
            yield key, power


def _read_treasury(war: War, table: Fields) -> dict[str, int]:
    given = {power: table.number(key, 0, _MOST_MONEY) for key, power in _powers_in(table)}
    return {
        power.id: power.treasury * (power.id in war.powers) for power in POWERS.values()
    } | given


def _read_technologies(war: War, table: Fields) -> dict[str, tuple[str, ...]]:
    known = {p: _AXIS_ADVANTAGE.get(p, ()) if war.options.axis_advantage else () for p in POWERS}
    for key, power in _powers_in(table):
        for word in filter(None, map(fold, table.texts(key))):
            if word not in TECHNOLOGIES:
                advice = suggestion(word, TECHNOLOGIES)
                table.fault(key, f"There is no technology {quoted(word)}.{advice}")
            elif word not in known[power]:
                known[power] += (word,)
    return known


def _set_up(play: Play) -> None:
    """The standard units. A territory given to the other side is as if it had been captured."""
    for area, power, kind, count in starting_units():
        owner = play.state.owners.get(area, power)
        if power not in play.war.powers or not play.war.board.areas[area].neighbours:
            continue
        if kind in INSTALLATIONS:
            play.create(area, owner, kind, count)
        elif owner in FRIENDS[power]:
            play.create(area, power, kind, count)


def _add_units(play: Play, fields: Fields) -> None:
    tables = fields.tables("units", MAX_UNITS) + fields.tables("add_units", MAX_UNITS)
    entries = _summed(entry for table in tables if (entry := _read_unit(play.war, table)))
    standing = forces.total(stack for stacks in play.state.units.values() for stack in stacks)
    if (number := standing + forces.total(stack for _, _, stack in entries)) > MAX_UNITS:
        key = "units" if "units" in fields else "add_units"
        fields.fault(key, f"There are {number:,} units, and the limit is {MAX_UNITS:,}.")
        fields.check()
    # Ships come before what they carry, and the bulkiest cargo is stowed first.
    entries.sort(key=lambda entry: (entry[2].kind not in SHIPS, -KINDS[entry[2].kind].load))
    for table, area, stack in entries:
        try:
            _put(play, area, stack)
        except Refusal as refusal:
            table.fault("at", str(refusal))


def _summed(entries: Iterable[_Entry]) -> list[_Entry]:
    """One entry for like units in one area, so that thousands of tables load as quickly as few."""
    found: dict[tuple[str, str, str], _Entry] = {}
    for table, area, stack in entries:
        key = area, stack.power, stack.kind
        earlier = found[key][2].count if key in found else 0
        found[key] = table, area, replace(stack, count=earlier + stack.count)
    return list(found.values())


def _read_unit(war: War, table: Fields) -> _Entry | None:
    found = {}
    for key, meaning in (("side", read_power), ("kind", read_kind), ("at", None)):
        word = table.text(key)
        try:
            if not table.failed(key):
                found[key] = meaning(word) if meaning else read_area(war, [word])
        except Refusal as refusal:
            table.fault(key, str(refusal))
    count = table.number("count", 1, MAX_UNITS, 1)
    if len(found) < 3:
        return None
    return table, found["at"], Stack(found["side"], found["kind"], count)


def _put(play: Play, area: str, stack: Stack) -> None:
    state, name, owner = play.state, play.war.name(area), POWERS[stack.power].name
    require_in_play(play.war, area)
    require_at_war(play.war, stack.power)
    if play.war.board.areas[area].is_sea:
        if stack.kind in (BOMBER, INDUSTRY):
            raise Refusal(f"{name} is a zone, and {KINDS[stack.kind].plural} need land.")
        if stack.kind == FIGHTER and forces.deck_space(state, area, stack.power) < stack.count:
            raise Refusal(f"There is no room on a friendly carrier in {name}.")
        if stack.kind not in SHIPS + AIRCRAFT:
            _stow(play, area, stack)
            return
    elif stack.kind in SHIPS:
        raise Refusal(f"{name} is land, and ships need a zone.")
    elif not forces.is_friendly(state, area, stack.power):
        raise Refusal(f"{name} is not held by the side of {owner}. Give it to them in [owners].")
    elif stack.kind == INDUSTRY:
        if stack.count > 1 or forces.holds(state, area, INDUSTRY):
            raise Refusal(f"{name} can hold only one industry.")
        if state.owners[area] != stack.power:
            raise Refusal(
                f"An industry belongs to whoever holds its territory, and {owner} does not."
            )
    play.create(area, stack.power, stack.kind, stack.count)


def _stow(play: Play, zone: str, stack: Stack) -> None:
    """Land units in a zone are aboard transports: their own power's first, then an ally's."""
    here = play.state.units.get(zone, ())
    ships = [s for s in here if s.kind == TRANSPORT and s.power in FRIENDS[stack.power]]
    left, laden = stack.count, []
    ships.sort(key=lambda ship: ship.power != stack.power)
    for ship in ships:
        if number := min(left, transports.room(ship) // KINDS[stack.kind].load):
            ship = replace(ship, cargo=forces.merged((*ship.cargo, replace(stack, count=number))))
        laden.append(ship)
        left -= number
    if left:
        raise Refusal(f"There is no room on a friendly transport in {play.war.name(zone)}.")
    play.swap(zone, ships, laden)
