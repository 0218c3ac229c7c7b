"""Standing requests to an ally. They bind nobody: the computer's players choose to heed them."""

from typing import Final

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action
from instantwar.core.words import listing
from instantwar.games.world.board import Area
from instantwar.games.world.powers import POWERS, SIDE
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.play import Play, as_area, words_of
from instantwar.games.world.state import Request
from instantwar.games.world.units import INSTALLATIONS
from instantwar.games.world.war import War

HOLD: Final = "hold"
TAKE: Final = "take"
EUROPE: Final = "europe"
PACIFIC: Final = "pacific"
NOTHING: Final = "nothing"
THEATRES: Final = {EUROPE: "Europe", PACIFIC: "the Pacific"}
AIMS: Final = (HOLD, TAKE, *THEATRES, NOTHING)

_EUROPEAN_LONGITUDES = range(-100, 63)  # from the Gulf of Mexico to Persia


def theatre_of(area: Area) -> str:
    """The war in Europe takes in Africa and the Atlantic, and that in the Pacific takes in Asia."""
    return EUROPE if area.lon in _EUROPEAN_LONGITUDES and area.region != PACIFIC else PACIFIC


def is_valid(war: War, request: Request) -> bool:
    if request.aim in THEATRES:
        return not request.area
    return request.aim in (HOLD, TAKE) and request.area in war.board.territories


def in_words(war: War, request: Request) -> str:
    """What follows "asked to"."""
    if request.aim in THEATRES:
        return f"fight in {THEATRES[request.aim]}"
    return f"{request.aim} {war.name(request.area)}"


def ask(play: Play, action: Action) -> None:
    war, state = play.war, play.state
    ally, aim, area = words_of(action, "ask POWER REQUEST", optional=1)
    allies = [power for power in war.members(SIDE[state.power]) if power != state.power]
    if ally not in allies:
        names = listing((POWERS[power].name for power in allies), "or")
        raise Refusal(f"{play.mover} can ask only an ally: {names}.")
    others = {power: asked for power, asked in state.requests.items() if power != ally}
    if (aim, area) == (NOTHING, ""):
        play.set(requests=others)
        play.say(f"{play.mover} asks nothing more of {POWERS[ally].name}.")
        return
    if area and war.board.areas[as_area(war, area)].is_sea:
        raise Refusal(f"{war.name(area)} is at sea, and only a territory is held or taken.")
    if not is_valid(war, request := Request(aim, area)):
        raise Refusal("A request is hold AREA, take AREA, europe, pacific or nothing.")
    if area and area not in state.owners:
        raise Refusal(f"{war.name(area)} is neutral, so there is nobody to fight for it.")
    play.set(requests={**others, ally: request})
    play.say(f"{play.mover} asks {POWERS[ally].name} to {in_words(war, request)}.")


def report(play: Play) -> None:
    """As a turn ends: how things stand in the territory that its power was asked about."""
    war, state = play.war, play.state
    request = state.requests.get(state.power)
    if not request or not (area := request.area):
        return
    if forces.is_enemy(state, area, state.power):
        result = "was beaten back" if area in state.fought else "found no attack worth the risk"
    else:
        stacks = state.units.get(area, ())
        own = [s for s in stacks if s.power == state.power and s.kind not in INSTALLATIONS]
        result = f"has {forces.in_words(own)} there" if own else "has no unit there"
        result = f"took it, and {result}" if area in state.taken else result
    play.say(f"{play.mover}, asked to {in_words(war, request)}, {result}.", area)
