"""Two blows at a capital: an attack that fails may leave it for an ally to take."""

from msgspec.structs import replace

from instantwar.games.world.bots.forecast import (
    ARM,
    INF,
    Army,
)
from instantwar.games.world.bots.position import Position
from instantwar.games.world.bots.reach import Reach, Wave, in_turn, turns_until
from instantwar.games.world.state import PURCHASE

SHARE = 0.5  # the part of a capital's prize that counts, since it may be won back


class Sequel:
    """The attacks that allies can make on an enemy's capital before its owner can add to it."""

    def __init__(self, position: Position, capital: str, prize: float) -> None:
        self._prize = SHARE * prize
        self._position, self._capital = position, capital
        owner = position.owners[capital]
        defending = replace(position.state, power=owner, phase=PURCHASE)
        self._defence = Position(position.war, defending, position.doctrine)
        self._defence.freeze(lambda squad: True)
        self.waves = [
            wave
            for wave in Reach(self._defence).waves(capital)
            if wave.army[INF] or wave.army[ARM]
            if 0 < turns_until(position.me, wave.power) < turns_until(position.me, owner)
        ]

    def gain(self, army: Army) -> float:
        """What the mover's attack, fought to the end, adds to what the allies could do alone."""
        first = Wave(self._position.me, army, 0)
        choices: tuple[list[Wave], ...] = (self.waves, self.waves[-1:], [])
        with_it = max(self._worth([first, *waves]) for waves in choices[:2])
        return with_it - max(map(self._worth, choices))

    def chance(self, army: Army) -> float:
        """That it falls to the mover's attack or to one more. A third would need two to dare."""
        strongest = max(self.waves, key=lambda wave: sum(wave.army))
        waves = [Wave(self._position.me, army, 0), strongest]
        attacks = in_turn(
            self._defence, self._capital, waves, self._position.defenders(self._capital)
        )
        return sum(chance * attack.take for chance, attack in attacks)

    def _worth(self, waves: list[Wave]) -> float:
        garrison = self._position.defenders(self._capital)
        return sum(
            chance * (self._prize * attack.take + attack.damage - attack.cost)
            for chance, attack in in_turn(self._defence, self._capital, waves, garrison)
        )
