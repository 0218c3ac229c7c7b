"""What the enemy's next attack on each area may cost, with each area taken by itself."""

from math import hypot
from typing import NamedTuple

from instantwar.games.world.bots.forecast import (
    ARM,
    BMB,
    COSTS,
    FTR,
    INF,
    NOBODY,
    Arms,
    Army,
    at_cost,
    forecast,
    with_more,
)
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import AIRCRAFT, Position
from instantwar.games.world.bots.reach import Reach, Wave, in_turn, turns_until
from instantwar.games.world.powers import CAPITALS, POWERS

# The enemy cannot attack everywhere at once, and is surest to attack where it gains most.
SURE = 0.95
TEMPTING = 12.0  # the gain at which the likelihood is half way between
HOPELESS = 0.7  # attackers for each defender
VITAL = 5  # the income of a territory that is too good to trade


class Threat(NamedTuple):
    army: Army  # what is expected
    utmost: Army  # and all that could come
    arms: Arms
    shells: int
    stake: float
    lives: float  # what the difference in losses counts for
    relief: int  # infantry that will have joined the defence by then
    waves: tuple[Wave, ...]

    @property
    def invades(self) -> bool:
        return bool(self.army[INF] or self.army[ARM])


class Threats:
    def __init__(self, position: Position, goals: Goals, fear: float | None = None) -> None:
        self._position, self._goals = position, goals
        self._doctrine = position.doctrine
        self._fear = position.doctrine.fear if fear is None else fear
        self._areas = position.board.areas
        self._capital = POWERS[position.me].capital
        self._known: dict[str, Threat | None] = {}
        self.reach = Reach(position)
        self._risks: dict[tuple[str, Army, Army], float] = {}

    def against(self, area: str) -> Threat | None:
        """The enemy's units that are in the area itself are taken to be gone."""
        if area not in self._known:
            wanted = self._doctrine.wary or area in (self._capital, self._goals.favoured)
            self._known[area] = self._combined(area) if wanted else None
        return self._known[area]

    def _combined(self, area: str) -> Threat | None:
        position, doctrine = self._position, self._doctrine
        if not (waves := self.reach.waves(area)):
            return None
        ranked = (
            (bool(army[INF] or army[ARM]), sum(army), power, list(army), shells)
            for power, army, shells in waves
        )
        (invaded, size, power, counts, shells), *others = sorted(ranked, reverse=True)
        for invades, second, _, more, _ in others:
            # Powers attack apart (W44), so it is the squares of their numbers that add up.
            share = (hypot(size, second) - size) / second
            share *= 1.0 if invades or not invaded else 0.5
            share *= doctrine.capital_wave if self._is_dear(area) else doctrine.second_wave
            counts = [
                count + round(extra * share) for count, extra in zip(counts, more, strict=True)
            ]
        utmost = tuple(counts)
        if not self._is_dear(area):
            aloft = doctrine.air_muster
            if doctrine.looks_ahead and self._areas[area].is_sea:
                aloft = 1.0  # a fleet cannot count on the enemy's aircraft being busy elsewhere
            counts = [
                round(count * (aloft if kind in AIRCRAFT else doctrine.muster))
                for kind, count in enumerate(counts)
            ]
        arms = position.attacked_by[power]
        weights, relief = self._weights(area), self._relief(area, power)
        return Threat(tuple(counts), utmost, arms, shells, *weights, relief, waves)

    def _is_dear(self, area: str) -> bool:
        """Whether the enemy must be expected to bring everything."""
        return area in CAPITALS or area == self._goals.favoured

    def _weights(self, area: str) -> tuple[float, float]:
        position, stake = self._position, self._goals.stake(area)
        doctrine, fear = self._doctrine, self._fear
        if self._areas[area].is_sea:
            return 0.0, doctrine.sea_fear * (doctrine.burnt if area in position.graveyards else 1.0)
        if area in CAPITALS:
            if not position.is_friendly(area):
                return stake, 1.0
            return stake * (
                doctrine.home if CAPITALS[area] == position.me else doctrine.ally
            ), doctrine.last_stand
        if area == self._goals.favoured:
            # To have taken it meets the request, so only a garrison is worth the whole stake.
            return stake * (1.0 if position.is_friendly(area) else 0.1), fear
        stake *= 1 - doctrine.tenacity * self._goals.edge(area)
        vital = area in position.state.industries or self._areas[area].income >= VITAL
        remote = not any(position.is_enemy(other) for other in self._areas[area].land)
        if remote and area not in position.industries and not vital:
            return stake * doctrine.ground * doctrine.far_shore, fear * doctrine.far_shore
        return stake * (doctrine.vital if vital else doctrine.ground), fear

    def _relief(self, area: str, attacker: str) -> int:
        """The infantry that an ally can buy for its own capital, if its turn comes first."""
        position, owner = self._position, CAPITALS.get(area, attacker)
        if owner == position.me or owner not in position.friends or not position.is_friendly(area):
            return 0
        sooner = turns_until(position.me, owner) < turns_until(position.me, attacker)
        in_time = sooner and area in position.industries
        return position.state.treasury[owner] // COSTS[INF] if in_time else 0

    def fall(self, area: str, garrison: Army) -> float:
        """The chance that a territory is lost, if the enemy throws everything at it."""
        threat = self.against(area)
        if not (threat and threat.invades):
            return 0.0
        gun = area in self._position.guns
        at_once = forecast(threat.army, garrison, threat.arms, gun, threat.shells).win
        return max(at_once, self._by_blows(area, threat, garrison))

    def _by_blows(self, area: str, threat: Threat, garrison: Army) -> float:
        """The chance of losing a capital to several powers that strike one after another."""
        if not (self._doctrine.looks_ahead and len(threat.waves) > 1 and self._is_dear(area)):
            return 0.0
        if sum(sum(wave.army) for wave in threat.waves) < HOPELESS * sum(garrison):
            return 0.0
        attacks = in_turn(self._position, area, threat.waves, garrison)
        return sum(chance * attack.take for chance, attack in attacks)

    def plunder(self, zone: str, fleet: Army) -> float:
        """By how much the price of a fleet's losses would pass the enemy's, if it were attacked."""
        if not (threat := self.against(zone)):
            return 0.0
        attack = forecast(threat.army, fleet, at_cost(threat.arms))
        return attack.damage - attack.cost

    def risk(self, area: str, garrison: Army, without: Army = NOBODY) -> float:
        """What the enemy stands to gain by attacking, in IPC; perhaps `without` some troops."""
        key = (area, garrison, without)
        if (risk := self._risks.get(key)) is None:
            threat = self.against(area)
            risk = self._risks[key] = self._risk(area, threat, garrison, without) if threat else 0.0
        return risk

    def _risk(self, area: str, threat: Threat, garrison: Army, without: Army) -> float:
        army, stake = threat.army, threat.stake
        if without is not NOBODY:
            army = (max(0, army[INF] - without[INF]), max(0, army[ARM] - without[ARM]), *army[2:])
        if threat.relief:
            garrison = with_more(garrison, INF, threat.relief)
        invades = army[INF] or army[ARM]
        if not any(garrison):
            return self._feared(stake, stake) if invades else 0.0
        if stake and not (invades or garrison[FTR] or garrison[BMB]):
            return 0.0
        gun = area in self._position.guns
        attack = forecast(army, garrison, threat.arms, gun, threat.shells)
        # For a capital, the enemy will lose aircraft to keep a land unit alive (W41).
        lost = stake * (attack.win if invades and area == self._capital else attack.take)
        blows = stake * self._by_blows(area, threat, garrison) if without is NOBODY else 0.0
        lost = max(lost, blows)
        gain = lost + threat.lives * (attack.damage - attack.cost)
        if blows:
            gain = max(gain, blows)  # for a capital, allies may not count the cost
        if gun and invades and (army[FTR] or army[BMB]):
            troops = forecast(army[:2] + NOBODY[2:], garrison, threat.arms, False, threat.shells)
            gain = max(gain, stake * troops.take + threat.lives * (troops.damage - troops.cost))
        risk = self._feared(gain, lost or threat.lives * attack.win * attack.damage / 4)
        if stake and area not in CAPITALS and (garrison[FTR] or garrison[BMB]):
            raid = forecast(threat.utmost, garrison, at_cost(threat.arms), gun, threat.shells)
            aircraft = COSTS[FTR] * garrison[FTR] + COSTS[BMB] * garrison[BMB]
            risk += self._doctrine.parked * max(
                0.0, min(raid.damage - raid.cost, raid.win * aircraft)
            )
        return risk

    def _feared(self, gain: float, exposed: float) -> float:
        likely, margin = self._doctrine.likely, self._doctrine.margin * exposed
        if gain <= 0:
            return margin
        return gain * (likely + (SURE - likely) * gain / (gain + TEMPTING)) + margin
