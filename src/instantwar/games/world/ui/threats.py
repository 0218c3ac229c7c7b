"""The question `danger`, and the reminder of a capital left open."""

from collections.abc import Sequence
from itertools import islice

from instantwar.core.presenter import Answer, Viewer
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural
from instantwar.games.world.advice.danger import Blow, Danger, Dangers
from instantwar.games.world.advice.placing import LIKELY
from instantwar.games.world.names import read_area
from instantwar.games.world.powers import CAPITALS, FRIENDS, POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.state import NON_COMBAT_MOVE, PLACE, Stack, State
from instantwar.games.world.ui.insignia import named
from instantwar.games.world.war import War

_WORST = 5  # areas that `danger` names
_WEIGHED = 8  # and that it looks at, to find them
_NOTABLE = 0.01


def danger(war: War, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
    power = viewer.seat or state.power
    return _at(war, state, power, read_area(war, words)) if words else _survey(war, state, power)


def _at(war: War, state: State, power: str, area: str) -> Answer:
    """An enemy's territory is judged as its holder would judge it."""
    holder = state.owners[area] if forces.is_enemy(state, area, power) else power
    found, name = Dangers(war, state, holder).at(area), war.name(area)
    whose = "your" if holder == power else f"{named(holder)}'s"
    if found.blows:
        first, *later = found.blows
        attacks = [
            f"{POWERS[first.power].name} can attack {name} {_force(first)}",
            *(f"then {POWERS[blow.power].name} {_force(blow)}" for blow in later),
        ]
        text = f"{in_words(war, found)} before {whose} next turn{_counting(found)}."
        text += f" {'; '.join(attacks)}."
    elif holder == power:
        text = f"The enemy can take or destroy nothing of yours in {name}."
    else:
        text = f"Your side cannot attack {name} before {whose} next turn."
    figures = {"capture": round(found.capture, 4), "by": [blow.power for blow in found.blows]}
    lights = {origin: Tone.DANGER for blow in found.blows for origin in blow.origins}
    return Answer(text, lights=lights, cursor=area, report={"danger": figures})


def in_words(war: War, found: Danger) -> str:
    name = war.name(found.area)
    if war.board.areas[found.area].is_sea:
        return f"A fleet in {name} is sunk {found.chance} of the time"
    return f"{name} falls {found.chance} of the time"


def _force(blow: Blow) -> str:
    origins = listing(map(str.upper, blow.origins))
    return f"from {origins} with {plural(forces.total(blow.force), 'unit')}"


def _counting(found: Danger) -> str:
    number = forces.total(found.reserves)
    return f", counting {plural(number, 'new unit')} placed there" if number else ""


def _survey(war: War, state: State, power: str) -> Answer:
    dangers = Dangers(war, state, power)
    if not dangers.areas:
        return Answer("The enemy can attack nothing before your next turn.")

    def stake(code: str) -> int:
        income = war.board.areas[code].income
        return forces.value(state.units.get(code, ())) + 3 * income + 1000 * (code in CAPITALS)

    weighed = map(dangers.at, sorted(dangers.areas, key=stake, reverse=True)[:_WEIGHED])
    capital = POWERS[power].capital
    notable = (found for found in weighed if found.capture >= _NOTABLE or found.area == capital)
    worst = list(islice(notable, _WORST))
    figures = ", ".join(f"{found.area.upper()} {found.chance}" for found in worst)
    text = "The enemy can attack each *. Its odds where most is at stake"
    text += f": {figures}." if worst else " are under 1%."
    if helped := [found for found in worst if found.reserves]:
        new = plural(max(forces.total(found.reserves) for found in helped), "new unit")
        where = listing((found.area.upper() for found in helped), "or")
        text += f" That counts the {new} in hand, if placed in {where}."
    return Answer(text, lights=dict.fromkeys(dangers.areas, Tone.DANGER))


def capital_reminder(war: War, state: State) -> str:
    """For `next`, at each last chance to help: by moving, and by placing."""
    if state.phase not in (NON_COMBAT_MOVE, PLACE):
        return ""
    # Nobody can place units in an ally's capital.
    powers = (state.power, *FRIENDS[state.power] * (state.phase == NON_COMBAT_MOVE))
    for power in (power for power in dict.fromkeys(powers) if forces.has_capital(state, power)):
        unplaced: list[Stack] | None = [] if state.phase == PLACE else None  # lost, if it ends now
        found = Dangers(war, state, power).at(POWERS[power].capital, reserves=unplaced)
        if found.capture >= LIKELY:
            by = listing(named(blow.power) for blow in found.blows)
            return f"{in_words(war, found)} to {by}{_counting(found)}. Go on?"
    return ""
