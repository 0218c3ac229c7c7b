"""The worth of a whole turn: every unit's choice, the volleys they add up to, and the reply."""

from instantwar.games.tank.bots.arms import Shot
from instantwar.games.tank.bots.choices import NO_TARGET, Choice
from instantwar.games.tank.bots.sector import Danger, Sector


class Forecast:
    """A choice for each ready unit of a sector, to be changed one at a time and weighed."""

    def __init__(self, sector: Sector, choices: list[Choice]) -> None:
        self._sector = sector
        self._stance = sector.stance
        friends = sector.ready + sector.onlookers
        self._worths = [0.0] * len(friends)
        self._stuck = [0.0] * len(friends)
        self._volleys: list[dict[int, Shot]] = [{} for _ in sector.foes]
        self._gains = [0.0] * len(sector.foes)
        self._unhurt = [foe.certainty for foe in sector.foes]  # the chance that each can reply
        self._aims: list[dict[int, tuple[float, float, float, float, float]]] = [
            {} for _ in sector.foes
        ]
        self._merit = 0.0
        self.choices = list(choices)
        self.taken: set[str] = set()
        for friend, choice in enumerate(choices):
            self._add(friend, choice)
        for friend, platoon in enumerate(sector.onlookers, len(choices)):
            self._expose(friend, sector.danger(platoon, platoon.at))

    def choose(self, friend: int, choice: Choice) -> None:
        _, cell, merit, danger, target, _ = self.choices[friend]
        self.taken.remove(cell)
        self._merit -= merit
        for foe, _ in danger.threats:
            del self._aims[foe][friend]
        if target != NO_TARGET:
            del self._volleys[target][friend]
            self._resolve(target)
        self.choices[friend] = choice
        self._add(friend, choice)

    def earnings(self) -> float:
        """The worth of the turn if the enemy were not to reply."""
        return self._merit + sum(self._gains)

    def worth(self) -> float:
        return self.earnings() - self._stance.caution * self._reply()

    def _add(self, friend: int, choice: Choice) -> None:
        _, cell, merit, danger, target, shot = choice
        self.taken.add(cell)
        self._merit += merit
        self._expose(friend, danger)
        if target != NO_TARGET:
            self._volleys[target][friend] = shot
            self._resolve(target)

    def _expose(self, friend: int, danger: Danger) -> None:
        # No two are quite equal, so the enemy's pick does not depend on the order of changes.
        self._worths[friend] = danger.killed + 1e-6 * (1 + friend)
        self._stuck[friend] = danger.dispersed
        for foe, aim in danger.threats:
            self._aims[foe][friend] = aim

    def _resolve(self, target: int) -> None:
        foe = self._sector.foes[target]
        shaken = float(foe.piece.dispersed)
        fresh = 1 - shaken
        for kill, disperse, finish in sorted(self._volleys[target].values(), reverse=True):
            shaken += fresh * disperse - shaken * finish
            fresh -= fresh * (kill + disperse)
        pinned = 0.0 if foe.piece.dispersed else shaken * foe.pinned
        self._gains[target] = ((1 - fresh - shaken) * foe.worth + pinned) * self._stance.zeal
        self._unhurt[target] = fresh

    def _reply(self) -> float:
        """The expected loss, if each foe in turn fires where it adds the most."""
        worths, stuck = self._worths, self._stuck
        fresh, shaken = worths.copy(), [0.0] * len(worths)  # chances, times the unit's worth
        loss = 0.0
        for unhurt, aims in zip(self._unhurt, self._aims, strict=True):
            if not aims or unhurt < 1e-9:
                continue
            victim, most = 0, -1.0
            for friend, aim in aims.items():
                promise = fresh[friend] * aim[3] + shaken[friend] * aim[4]
                if promise > most:
                    victim, most = friend, promise
            kill, disperse, finish, _, _ = aims[victim]
            whole = unhurt * fresh[victim]
            finished = unhurt * shaken[victim] * finish
            dispersed = whole * disperse - finished
            fresh[victim] -= whole * (kill + disperse)
            shaken[victim] += dispersed
            loss += whole * kill + finished + dispersed * stuck[victim] / worths[victim]
        return loss
