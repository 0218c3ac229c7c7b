"""The words that name a hex or a unit, as a player types them."""

import re
from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.hexes import read_hex
from instantwar.core.words import fold, quoted, suggestion
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.rules.refusals import off_the_map
from instantwar.games.tank.state import State
from instantwar.games.tank.units import enemy_of

_LINKS = ("to", "at", "on", "from")


def places(words: Sequence[str]) -> list[str]:
    """The words that name something: `t1 to 03 , 05` gives `t1` and `03,05`."""
    found: list[str] = []
    rest = [part for word in words for part in word.split("-") if part]
    while rest:
        if len(rest) > 2 and rest[1] == "," and read_hex(joined := "".join(rest[:3])):
            found.append(joined)
            del rest[:3]
        # A link is also a label (the 24th tank is TO), but then nothing else follows it.
        elif (word := rest.pop(0)) != "," and not (word in _LINKS and found and rest):
            found.append(word)
    return found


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
    for loss in state.losses:
        unit = rules.units[loss.unit]
        if unit.label.lower() == word and (unit.side == side or not cells):
            raise Refusal(f"{unit.label} was killed in turn {loss.turn}.")
    cells += [cell for cell, name in rules.ground.names.items() if fold(name) == fold(word)]
    if not cells:
        if re.fullmatch("[a-z][0-9]", word):
            raise Refusal(f"No unit has the label {quoted(word)}. Type units for the list.")
        if advice := suggestion(word.title(), dict.fromkeys(rules.ground.names.values())):
            raise Refusal(f"There is no town {quoted(word)}.{advice}")
        example = rules.units[state.pieces[0].unit].label
        raise Refusal(
            f"{quoted(word)} is neither a hex (column then row, as in {state.pieces[0].at}) "
            f"nor a unit's label (as in {example})."
        )
    return cells[0]
