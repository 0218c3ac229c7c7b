"""What the enemy powers can do to a finished turn, in their order, before the mover's next.

`Threats` counts each enemy unit against every area in its reach. Here each is used once: the
enemy takes its best strike first, and makes the next with what is left.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from instantwar.games.world.bots.forecast import (
    ARM,
    BAT,
    BMB,
    FTR,
    INF,
    NOBODY,
    SUB,
    Army,
    after_hits,
    with_more,
)
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import TROOPS, Position
from instantwar.games.world.bots.reach import Wave, in_turn
from instantwar.games.world.bots.threats import Threat, Threats
from instantwar.games.world.powers import CAPITALS

LIVES = 0.8  # what the difference in losses counts for, beside the ground
HIRE = 0.1  # what the enemy gives up by sending one more unit


class Strike(NamedTuple):
    gain: float
    waves: tuple[Wave, ...] = ()


class Reply:
    """`losses` is what the enemy gains in each area that it strikes, in IPC."""

    def __init__(self, position: Position, goals: Goals) -> None:
        self._position, self._doctrine = position, position.doctrine
        wary = position.copy()
        wary.doctrine = position.doctrine._replace(sea_muster=1.0)
        self._threats = Threats(wary, goals)
        self._used: Counter[tuple[str, str, int]] = Counter()  # by power, origin and kind
        self._shipped: Counter[str] = Counter()  # troops, by power
        offers = [
            (gain, area, threat)
            for area in position.exposed()
            if (threat := self._threats.against(area))
            if (gain := self._best(area, threat, threat.waves).gain) > 0
        ]
        self.losses: dict[str, float] = {}
        for _, area, threat in sorted(offers, reverse=True):
            strike = self._best(area, threat, tuple(self._left(area, w) for w in threat.waves))
            self.losses[area] = strike.gain
            for wave in strike.waves:
                self._use(area, wave)
        self.total = sum(self.losses.values())

    def _sources(self, area: str, wave: Wave) -> Iterator[tuple[tuple[str, str, int], int]]:
        """The units of each origin that a wave counts on."""
        wanted, foes = list(wave.army), self._position.foes
        for origin, kind in self._threats.reach.origins(area, wave.power):
            if wanted[kind] and origin in foes and wave.power in foes[origin]:
                yield (wave.power, origin, kind), foes[origin][wave.power][kind]

    def _left(self, area: str, wave: Wave) -> Wave:
        """A wave without the units that better strikes have taken."""
        free, by_sea = list(NOBODY), list(wave.army)
        for source, count in self._sources(area, wave):
            kind = source[2]
            free[kind] += min(by_sea[kind], count - self._used[source])
            by_sea[kind] = max(0, by_sea[kind] - count)
        landed = after_hits(tuple(by_sea), self._shipped[wave.power])
        for kind in TROOPS:
            free[kind] += landed[kind]
        return wave._replace(army=tuple(free))

    def _use(self, area: str, wave: Wave) -> None:
        sent = list(wave.army)
        for source, count in self._sources(area, wave):
            taken = min(sent[source[2]], count - self._used[source])
            self._used[source] += taken
            sent[source[2]] -= taken
        self._shipped[wave.power] += sent[INF] + sent[ARM]

    def _best(self, area: str, threat: Threat, waves: tuple[Wave, ...]) -> Strike:
        garrison = with_more(self._position.fixed.get(area, NOBODY), INF, threat.relief)
        best, best_net = Strike(0.0), 0.0
        for wave in waves:
            for army in self._sizes(area, wave.army, sum(garrison)):
                strike = self._weigh(area, threat, (wave._replace(army=army),), garrison)
                if (net := strike.gain - HIRE * sum(army)) > best_net:
                    best, best_net = strike, net
        if area in CAPITALS and len(waves) > 1:
            return max(best, self._weigh(area, threat, waves, garrison))
        return best

    def _sizes(self, area: str, army: Army, defenders: int) -> list[Army]:
        """Just enough; everything; and the troops alone, which no AA gun can hit."""
        lean, support = list(NOBODY), defenders
        support += (defenders + 1) * self._position.board.areas[area].is_sea
        for kinds, wanted in ((TROOPS, 2 * defenders + 1), ((SUB, FTR, BMB, BAT), support)):
            for kind in kinds:
                lean[kind] = min(army[kind], wanted)
                wanted -= lean[kind]
        return list(filter(any, dict.fromkeys((tuple(lean), army, army[:2] + NOBODY[2:]))))

    def _weigh(self, area: str, threat: Threat, waves: tuple[Wave, ...], garrison: Army) -> Strike:
        doctrine, total = self._doctrine, 0.0
        lives = doctrine.last_stand if area in CAPITALS else LIVES
        for chance, attack in in_turn(self._position, area, waves, garrison):
            ground = threat.stake * attack.take
            total += chance * (ground + lives * (attack.damage - attack.cost))
        return Strike(total, waves)
