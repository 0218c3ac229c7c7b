"""Sharing units among the places that they can go, so that risk is least and progress most."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.forecast import NOBODY, Army, with_more

CLAIM = 0.06
WEIGHTS = (1.0, 1.0, 0.7, 1.0, 1.7, 0.5, 1.3, 1.7)  # in defence, by kind

Risk = Callable[[str, Army], float]


class Body(NamedTuple):
    """Units to be posted, with what each gains in every area open to it."""

    kind: int
    size: int
    gains: Mapping[str, float]
    quota: str = ""  # bodies with the same quota share its room in an area


class Allocation:
    def __init__(
        self,
        bodies: list[Body],
        fixed: Mapping[str, Army],
        risk: Risk,
        room: Mapping[tuple[str, str], int],
    ) -> None:
        """`room` limits the units of a quota in an area; any other pair has no limit."""
        self._bodies, self._risk, self._room = bodies, risk, dict(room)
        self.armies = dict(fixed)
        self.posts: list[dict[str, int]] = [{} for _ in bodies]
        self._left = [body.size for body in bodies]
        self._open: dict[str, list[int]] = {}
        for index, body in enumerate(bodies):
            for area in body.gains:
                self._open.setdefault(area, []).append(index)
        self._fallbacks: list[float] = []
        self._claims = [0.0] * len(bodies)

    def settle(self, contested: list[str], doctrine: Doctrine) -> None:
        """Hold the contested areas in order with the least force, then advance with the rest."""
        self._fallbacks = [self._fallback(body) for body in self._bodies]
        contested = [area for area in contested if area in self._open]
        needs = {area: self._risk(area, self.armies.get(area, NOBODY)) for area in contested}
        for area, need in needs.items():
            self._claim(area, need)
        for area, need in needs.items():
            self._claim(area, -need)
            if need > doctrine.tie:
                self._commit(area, self._gather(area, doctrine.tie)[1])
        self._claims = [0.0] * len(self._bodies)
        while contested:
            offers = [(self._gather(area, None), area) for area in contested]
            offers = [offer for offer in offers if offer[0][0] > 0.01]
            if not offers:
                break
            (_, picks), best = max(offers, key=lambda offer: offer[0][0])
            self._commit(best, picks)
            contested = [area for _, area in offers if area != best]
        for index in sorted(range(len(self._bodies)), key=lambda i: len(self._bodies[i].gains)):
            while self._left[index] and self._place(index):
                pass
        for _ in range(doctrine.polish):
            if not self._polish():
                break

    def _claim(self, area: str, need: float) -> None:
        """Units that another defence may want are the last to be taken."""
        for index in self._open[area]:
            self._claims[index] += CLAIM * max(-10.0, min(10.0, need))

    def gain(self) -> float:
        return sum(
            body.gains[area] * count
            for body, posts in zip(self._bodies, self.posts, strict=True)
            for area, count in posts.items()
        )

    def _fallback(self, body: Body) -> float:
        """What each unit gains in the best place that the body could go to by itself."""
        best = -1000.0
        for area, gain in sorted(body.gains.items(), key=lambda item: -item[1]):
            if gain <= best:
                break
            best = max(best, gain - max(0.0, self._change(area, body.kind, body.size)) / body.size)
        return best

    def _change(self, area: str, kind: int, count: int) -> float:
        """How much the risk grows if units come to an area."""
        army = self.armies.get(area, NOBODY)
        return self._risk(area, with_more(army, kind, count)) - self._risk(area, army)

    def _space(self, index: int, area: str) -> int:
        return self._room.get((self._bodies[index].quota, area), self._bodies[index].size)

    def _gather(self, area: str, least: float | None) -> tuple[float, list[tuple[int, int]]]:
        """The best force to send to an area, taking first the units that lose least by it."""
        ranked = []
        for index in self._open[area]:
            if self._left[index]:
                body = self._bodies[index]
                loss = self._fallbacks[index] - body.gains[area]
                ranked.append(((loss + self._claims[index]) / WEIGHTS[body.kind], index, loss))
        if not ranked or (least is None and min(ranked)[0] >= 0):
            return 0.0, []
        army = self.armies.get(area, NOBODY)
        before = self._risk(area, army)
        best, chosen, spent, sent = 0.0, 0, 0.0, 0
        picks: list[tuple[int, int]] = []
        used: dict[str, int] = {}
        for _, index, loss in sorted(ranked):
            body, each = self._bodies[index], loss if least is None else max(least, loss)
            left = self._left[index]
            if (body.quota, area) in self._room:
                left = min(left, self._room[body.quota, area] - used.get(body.quota, 0))
                used[body.quota] = used.get(body.quota, 0) + left
            while left > 0 and (each < 0 or before - spent - each > best):
                count = left if each < 0 else min(left, 1 + sent // 5)
                left, sent, spent = left - count, sent + count, spent + each * count
                army = with_more(army, body.kind, count)
                picks.append((index, count))
                if (value := before - self._risk(area, army) - spent) > best:
                    best, chosen = value, len(picks)
        return best, picks[:chosen]

    def _commit(self, area: str, picks: list[tuple[int, int]]) -> None:
        for index, count in picks:
            body, posts = self._bodies[index], self.posts[index]
            self._left[index] -= count
            posts[area] = posts.get(area, 0) + count
            if not posts[area]:
                del posts[area]
            self.armies[area] = with_more(self.armies.get(area, NOBODY), body.kind, count)
            if (body.quota, area) in self._room:
                self._room[body.quota, area] -= count

    def _best_place(self, index: int, count: int, but: str = "") -> tuple[float, str, int] | None:
        body, best = self._bodies[index], None
        for area, gain in body.gains.items():
            if area != but and (number := min(count, self._space(index, area))) > 0:
                value = gain - self._change(area, body.kind, number) / number
                if best is None or value > best[0] + 1e-6:
                    best = (value, area, number)
        return best

    def _place(self, index: int) -> bool:
        if best := self._best_place(index, self._left[index]):
            self._commit(best[1], [(index, best[2])])
        return best is not None

    def _polish(self) -> bool:
        """Move one unit, or all of a body's in an area, wherever that is better."""
        improved = False
        for index, body in enumerate(self._bodies):
            for area in list(self.posts[index]) if len(body.gains) > 1 else ():
                for count in dict.fromkeys((self.posts[index].get(area, 0), 1)):
                    if not 0 < count <= self.posts[index].get(area, 0):
                        continue
                    here = body.gains[area] + self._change(area, body.kind, -count) / count
                    best = self._best_place(index, count, but=area)
                    if best and best[2] == count and best[0] > here + 0.02:
                        self._commit(area, [(index, -count)])
                        self._commit(best[1], [(index, count)])
                        improved = True
        return improved
