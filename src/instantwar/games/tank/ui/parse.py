"""The words that name a hex or a unit, as a player types them."""

import re
from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.hexes import distance, read_hex
from instantwar.core.words import (
    fold,
    listing,
    quoted,
    split_at_dashes,
    suggestion,
    without_fillers,
)
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.rules.refusals import off_the_map
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.units import COMMONS, enemy_of

ALL, OFF, EXIT = "all", "off", "exit"


def places(words: Sequence[str]) -> list[str]:
    return without_fillers(split_at_dashes(words), may_be_labels=True)


def spell(rules: TankRules, state: State, verb: str, words: Sequence[str]) -> list[str]:
    """The hexes that follow a verb, or follow none. A label is one of our own until the target."""
    side = state.to_act or COMMONS
    if verb not in ("goto", "hold"):
        named = enumerate(places(words))
        return [locate(rules, state, word, enemy_of(side) if n else side) for n, word in named]
    group, goal = _split_goal(rules, words) if verb == "goto" else (places(words), "")
    keywords = (ALL, OFF) if verb == "hold" else (ALL,)
    cells = [word if word in keywords else locate(rules, state, word, side) for word in group]
    if goal == ALL or not goal:
        return cells + [goal] * bool(goal)
    return [*cells, locate(rules, state, goal, enemy_of(side) if group else side)]


def _split_goal(rules: TankRules, words: Sequence[str]) -> tuple[list[str], str]:
    """The last place, which may be a name of several words, and those before it."""
    named = places(words)
    starts = (n for n in range(len(words)) if _places_called(rules, " ".join(words[n:])))
    if (start := next(starts, None)) is not None:
        return places([*words[:start], "0101"])[:-1], " ".join(words[start:])
    return named[:-1], "".join(named[-1:])


def labelled(rules: TankRules, state: State, word: str, side: str) -> list[str]:
    """The hexes of the units with this label, in either case. That of `side` comes first."""
    found = {
        rules.side(piece): piece.at
        for piece in state.pieces
        if rules.units[piece.unit].label.lower() == word
    }
    return [found[each] for each in (side, enemy_of(side)) if each in found]


def locate(rules: TankRules, state: State, word: str, side: str) -> str:
    """The hex that a number, a label or a town's name means. A label is first one of `side`."""
    if cell := read_hex(word):
        if cell not in rules.ground.terrain:
            raise Refusal(off_the_map(rules.scenario, cell))
        return cell
    cells = labelled(rules, state, word, side)
    for number, unit in enumerate(rules.units):
        # One that is not on the map must not be mistaken for the other side's of that label.
        meant = unit.label.lower() == word and (unit.side == side or not cells)
        if meant and (reason := _absence(rules, state, number)):
            raise Refusal(f"{unit.label} {reason}.")
    named = _named_places(rules)
    if not cells and (called := _places_called(rules, word)):
        if len(called) > 1:
            raise Refusal(f"{quoted(word)} could be {listing(list(called)[:8], 'or')}.")
        return next(iter(called.values()))
    if not cells and fold(word) == EXIT:
        return _nearest_exit(rules, state)
    if not cells:
        if re.fullmatch("[a-z][0-9]", word):
            raise Refusal(f"No unit has the label {quoted(word)}. Type units for the list.")
        if advice := suggestion(word.title(), dict.fromkeys(name for _, name in named)):
            raise Refusal(f"There is no town {quoted(word)}.{advice}")
        example = next(iter(state.pieces), Piece(0, "0101"))
        place = f", nor a place (as in {named[0][1]})" if named else ""
        raise Refusal(
            f"{quoted(word)} is neither a hex (column then row, as in {example.at}) "
            f"nor a unit's label (as in {rules.units[example.unit].label}){place}."
        )
    return cells[0]


def _absence(rules: TankRules, state: State, unit: int) -> str:
    if any(piece.unit == unit for piece in state.pieces):
        return ""
    fates = {loss.unit: f"was killed in turn {loss.turn}" for loss in state.losses}
    fates |= {gone.unit: f"withdrew in turn {gone.turn}" for gone in state.withdrawn}
    return fates.get(unit, "has yet to arrive" if unit in state.waiting else "is not in sight")


def _places_called(rules: TankRules, words: str) -> dict[str, str]:
    """The hexes, by name, of the place that is called so; else of those whose names begin so."""
    wanted, found = fold(words), dict[str, str]()
    for cell, name in _named_places(rules):
        if fold(name) == wanted:
            return {name: cell}
        # Two letters may be a label.
        if len(wanted) > 2 and wanted != ALL and fold(name).startswith(f"{wanted}_"):
            found.setdefault(name, cell)
    return found


def _nearest_exit(rules: TankRules, state: State) -> str:
    """Of the side to act: the one that is nearest to a unit that may use it."""
    own = (piece for piece in state.pieces if rules.side(piece) == (state.to_act or COMMONS))
    ways = [(distance(piece.at, cell), cell) for piece in own for cell in rules.exits[piece.unit]]
    if not ways:
        raise Refusal("None of your units has an exit in this battle.")
    return min(ways)[1]


def _named_places(rules: TankRules) -> list[tuple[str, str]]:
    objectives = [(objective.at, objective.name) for objective in rules.scenario.objectives]
    return [*objectives, *rules.ground.names.items()]
