"""`instantwar odds`: a battle given in words, with no game behind it."""

import re
from collections import Counter
from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.words import fold, quoted, resolve, whole_number
from instantwar.games.world.odds.forces import Group, Matchup, bombardment, group_of, line_up
from instantwar.games.world.odds.summary import Odds, odds_of
from instantwar.games.world.powers import ENEMIES
from instantwar.games.world.state import State
from instantwar.games.world.units import (
    AA_GUN,
    BATTLESHIP,
    INSTALLATIONS,
    KIND_WORDS,
    KINDS,
    LAND,
    LOSS_ORDER,
    MAX_UNITS,
    SEA,
    SHIPS,
    TECHNOLOGIES,
    TROOPS,
    described,
)
from instantwar.games.world.war import War

_EXAMPLE = '"3 infantry, 2 armour"'
# A comma, a plus or an "and" parts two kinds, and so does the count of the second.
_BETWEEN_KINDS = re.compile(r"[,+;]|\band\b|(?<=[a-z])\s+(?=\d)")


def calculate(
    attacker: str,
    defender: str,
    *,
    bombard: int = 0,
    keep_land: bool = False,
    two_hit: bool = False,
    low_luck: bool = False,
    attacker_tech: Sequence[str] = (),
    defender_tech: Sequence[str] = (),
) -> Odds:
    """The odds of forces such as "3 infantry, 2 armour". A battle with a ship in it is at sea."""
    ours, theirs = _read_force(attacker, "attacker"), _read_force(defender, "defender")
    at_sea = any(kind in SHIPS for kind in ours + theirs)
    if any(kind in INSTALLATIONS for kind in ours):
        raise Refusal("AA guns and industries do not attack.")
    if at_sea and any(kind in TROOPS + INSTALLATIONS for kind in ours + theirs):
        raise Refusal(
            "A battle with a ship in it is at sea, where land units do not fight."
            " For battleships that support a landing, use --bombard N."
        )
    if not 0 <= bombard <= MAX_UNITS:
        raise Refusal(f"From 0 to {MAX_UNITS:,} battleships may bombard, not {bombard}.")
    if bombard and not any(kind in TROOPS for kind in ours):
        raise Refusal("Battleships bombard only in support of infantry or armour that lands.")
    matchup = Matchup(
        line_up(
            _groups(ours, attacker_tech, True),
            keep_land=keep_land,
            two_hit=two_hit,
            low_luck=low_luck,
        ),
        line_up(_groups(theirs, defender_tech, False), two_hit=two_hit, low_luck=low_luck),
        flak=AA_GUN in theirs,
        bombard=bombardment(bombard, low_luck),
    )
    return odds_of(matchup, at_sea=at_sea)


def calculate_in(war: War, state: State, power: str, attacker: str, defender: str) -> Odds:
    """With a game's options: `power` attacks, and the defenders know all that its enemies do."""
    ours, theirs = _read_force(attacker, "attacker"), _read_force(defender, "defender")
    landing = any(kind in TROOPS for kind in ours)
    bombard = ours.pop(BATTLESHIP, 0) if landing else 0
    if {LAND, SEA} <= {KINDS[kind].domain for kind in ours + theirs}:
        raise Refusal("Ships and land units do not meet. Only battleships can support a landing.")
    return calculate(
        described(ours.items()),
        defender,
        bombard=bombard,
        keep_land=state.keep_land and power == state.power,
        two_hit=war.options.two_hit_battleships,
        low_luck=war.options.low_luck,
        attacker_tech=state.technologies[power],
        defender_tech=[name for enemy in ENEMIES[power] for name in state.technologies[enemy]],
    )


def _read_force(text: str, side: str) -> Counter[str]:
    force: Counter[str] = Counter()
    for part in _BETWEEN_KINDS.split(text.casefold()):
        if not part.strip():
            continue
        digits, name = re.findall(r"^([-+.\d]*)\s*(.*)", part.strip(), re.DOTALL)[0]
        count = whole_number(digits) if digits else 1
        if count is None or count < 0 or not name:
            raise Refusal(f"{quoted(part.strip())} needs a count and a unit, as in {_EXAMPLE}.")
        word = fold(name)
        force[KIND_WORDS.get(word) or resolve(word, KINDS, "unit")] += count
    if not force.total():
        raise Refusal(f"The {side} has no units. Name them as in {_EXAMPLE}.")
    if force.total() > MAX_UNITS:
        raise Refusal(f"The {side} has too many units: the limit is {MAX_UNITS:,}.")
    return +force


def _groups(force: Counter[str], written: Sequence[str], attacking: bool) -> list[Group]:
    words = [fold(word) for text in written for word in text.split(",") if word.strip()]
    technologies = [resolve(word, TECHNOLOGIES, "technology") for word in words]
    return [group_of(kind, force[kind], technologies, attacking) for kind in LOSS_ORDER]
