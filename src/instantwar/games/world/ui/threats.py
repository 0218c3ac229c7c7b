"""What a power could attack if its combat move began now."""

from instantwar.games.world.odds import Odds, trial_odds
from instantwar.games.world.powers import ENEMIES
from instantwar.games.world.rules import forces, moves
from instantwar.games.world.state import COMBAT_MOVE, Stack, State
from instantwar.games.world.units import TROOPS
from instantwar.games.world.war import War


def on_the_move(state: State, power: str) -> State:
    """The position as `power` would find it, with every unit rested where it stands."""

    def rested(stack: Stack) -> Stack:
        return Stack(
            stack.power, stack.kind, stack.count, stack.name, tuple(map(rested, stack.cargo))
        )

    return State(
        state.round,
        power,
        COMBAT_MOVE,
        state.owners,
        {area: forces.merged(map(rested, stacks)) for area, stacks in state.units.items()},
        state.treasury,
        state.technologies,
        state.losses,
        state.home_industries,
    )


def openings(war: War, state: State) -> dict[str, list[str]]:
    """Each enemy area that the mover could take or fight in, with the areas it can strike from."""
    found: dict[str, list[str]] = {}
    for origin in sorted(state.units):
        for target, kinds in moves.reach(war, state, origin).items():
            invaded = forces.is_enemy(state, target, state.power) and any(
                k in TROOPS for k in kinds
            )
            if invaded or forces.defenders(state, target):
                found.setdefault(target, []).append(origin)
    return found


class Threats:
    """To one power's side, from each enemy power alone (W44)."""

    def __init__(self, war: War, state: State, power: str) -> None:
        self._war = war
        self._states = {enemy: on_the_move(state, enemy) for enemy in ENEMIES[power]}
        self._origins = {enemy: openings(war, turn) for enemy, turn in self._states.items()}
        self.areas = sorted(set().union(*self._origins.values()))

    def against(self, area: str) -> list[tuple[str, list[str], Odds]]:
        """Who can attack an area, from where, and their odds if they send everything."""
        return [
            (enemy, origins[area], odds)
            for enemy, origins in self._origins.items()
            if area in origins
            if (odds := trial_odds(self._war, self._states[enemy], origins[area], area))
        ]
