"""Whether a state read from a save could have come about."""

from instantwar.core.errors import Refusal
from instantwar.core.words import quoted
from instantwar.games.tank.rules.turns import fights_on
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.units import SIDES, enemy_of


def check(scenario: Scenario, state: State) -> None:
    if not 1 <= state.turn <= scenario.turns:
        raise Refusal(f"It is turn {state.turn} of a battle of {scenario.turns}.")
    if state.to_act not in (*SIDES, None):
        raise Refusal(f"There is no side {quoted(state.to_act)}.")
    living, everyone = [piece.unit for piece in state.pieces], list(range(len(scenario.units)))
    if sorted(living + state.off_the_map()) != everyone or living != sorted(living):
        raise Refusal("Its units are not those of the scenario, each once and in order.")
    for gone in state.losses, state.withdrawn:
        turns = [1, *(each.turn for each in gone), state.turn]
        if turns != sorted(turns):
            raise Refusal("A unit is lost in a turn that has not been played.")
    for piece in state.pieces:
        _check_piece(scenario, state, piece)
    if len(state.by_hex()) < len(living):
        raise Refusal("Two units stand on one hex.")
    _check_mission(scenario, state)
    sides = sum(fights_on(scenario, state, side) for side in SIDES)
    if (state.to_act and sides < 2) or not (living or state.withdrawn or state.waiting):
        raise Refusal("The battle has gone on after a side lost its last unit.")
    if state.to_act is None and sides == 2 and state.turn < scenario.turns:
        raise Refusal("The battle is over, though both sides have units and turns left.")


def _check_piece(scenario: Scenario, state: State, piece: Piece) -> None:
    unit = scenario.units[piece.unit]
    if piece.at not in scenario.ground.terrain:
        raise Refusal(f"{unit.label} is on {quoted(piece.at)}, which is not a hex of the map.")
    if not scenario.ground.steps(unit.kind.costs).is_open(piece.at):
        raise Refusal(f"{unit.label} is on {piece.at}, which is closed to it.")
    waiting = state.to_act == enemy_of(unit.side)
    if (piece.moved or piece.fired or piece.limbered) and (piece.dispersed or waiting):
        raise Refusal(f"{unit.label} has acted while dispersed, or out of its turn.")
    if (piece.dug_in and not scenario.cover) or (piece.exposed and not scenario.fog):
        raise Refusal(f"{unit.label} is marked by an option that is off.")


def _check_mission(scenario: Scenario, state: State) -> None:
    objectives, units = range(len(scenario.objectives)), range(len(scenario.units))
    if (
        len(state.holders) != len(objectives)
        or not set(state.holders) <= {*SIDES, ""}
        or not set(state.taken) <= set(objectives)
    ):
        raise Refusal("Its objectives are not those of the scenario.")
    played = state.turn - 1 if objectives else 0
    if not played <= len(state.earned) <= (played if state.to_act else scenario.turns):
        raise Refusal("Its objectives have not scored once in each turn.")
    if any(not scenario.units[number].is_reinforcement for number in state.waiting):
        raise Refusal("A unit that starts on the map is waiting to arrive.")
    if any(loss.by is not None and loss.by not in units for loss in state.losses):
        raise Refusal("A unit is killed by one that is not in the scenario.")
    if state.postings or any(
        each.unit not in units or each.at not in scenario.ground.terrain for each in state.sightings
    ):
        raise Refusal("It tells of a unit or a hex that is not in the scenario.")
