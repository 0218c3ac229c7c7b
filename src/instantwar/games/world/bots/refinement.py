"""Improving a deployment a change at a time, for as long as the judge finds the turn better.

The planners' own gains and risks choose the changes that are worth judging, and count for a part.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from instantwar.core.bots import Budget
from instantwar.games.world.bots.choices import Choice, Choices
from instantwar.games.world.bots.deployment import Deployment, Posting
from instantwar.games.world.bots.forecast import ACC, FTR, NOBODY, TRN
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.judge import Judge
from instantwar.games.world.bots.position import AIRCRAFT, SHIPS, TROOPS, Position, Squad
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.rules import placement
from instantwar.games.world.units import DECK

PASSES = 2
JUDGED, JUDGED_AT_SEA = 8, 14  # of the changes to one posting, and to a transport's
HOPELESS = -33.0  # IPC, by the planners' reckoning
LEAST = 0.3  # IPC that a change must gain


class Shift(NamedTuple):
    squad: Squad
    before: Choice
    after: Choice
    number: int


Change = list[Shift]


class Refinement:
    """It changes `deployment` in place. `position` is as the phase found it."""

    def __init__(
        self, position: Position, goals: Goals, deployment: Deployment, judge: Judge, budget: Budget
    ) -> None:
        self._deployment, self._judge, self._budget = deployment, judge, budget
        self._left = deployment.position
        self._threats = Threats(self._left.copy(), goals)
        self._room = {
            area: placement.room(position.war, position.state, area)
            for area in position.state.industries
        }
        self._new_carriers: Counter[str] = Counter()  # no fighter can land on one yet (W31)
        choices = Choices(position, goals, deployment)
        self._gains: dict[Squad, dict[Choice, float]] = {}
        self._posts: dict[Squad, Counter[Choice]] = {}
        self._ashore: dict[tuple[str, int], Counter[Choice]] = {}  # the posts of troops, by origin
        for squad in (*position.squads, *deployment.bought):
            alike = squad._replace(size=0)
            self._gains[alike] = choices.of(squad)
            posts = self._posts.setdefault(alike, Counter())
            if squad.kind in TROOPS and squad.area:
                posts[Choice(squad.area)] += squad.size
                self._ashore[squad.area, squad.kind] = posts
        for squad, number, area, voyage in deployment.postings:
            alike, choice = squad._replace(size=0), Choice(area, voyage)
            self._gains[alike].setdefault(choice, max(self._gains[alike].values()))
            self._book(alike, choice, number)
            if squad.kind in TROOPS and squad.area:
                self._posts[alike][Choice(squad.area)] -= number
        self._worth = judge.worth(self._left.fixed, self._left.aboard)

    def improve(self) -> None:
        for _ in range(PASSES):
            if not sum([self._take_best(*trial) for trial in self._trials()]):
                break
        self._deployment.postings = [
            Posting(squad, number, *choice)
            for squad in sorted(self._posts, key=lambda squad: squad.kind not in SHIPS)
            for choice, number in (+self._posts[squad]).items()
        ]

    def _trials(self) -> Iterator[tuple[Iterable[Change], int]]:
        """All that ends in one area goes to another together; then each posting by itself."""
        for area in list(self._left.fixed):
            yield self._marches(area), JUDGED
        for squad, posts in self._posts.items():
            for choice in list(posts):
                yield self._shifts(squad, choice), JUDGED_AT_SEA if squad.kind == TRN else JUDGED

    def _marches(self, area: str) -> Iterator[Change]:
        here = [
            (squad, choice, number)
            for squad, posts in self._posts.items()
            for choice, number in posts.items()
            if choice.area == area and number > 0
        ]
        ends = (c.area for s, *_ in here if s.kind not in AIRCRAFT for c in self._gains[s])
        for end in dict.fromkeys(ends) if len(here) > 1 else ():
            change = [
                Shift(squad, choice, other, number)
                for squad, choice, number in here
                if end != area and (other := self._likest(squad, choice, end))
            ]
            if len(change) > 1:
                yield change

    def _likest(self, squad: Squad, choice: Choice, end: str) -> Choice | None:
        """A transport keeps its load if it can, and else goes empty."""
        gains = self._gains[squad]
        return max(
            (other for other in gains if other.area == end),
            key=lambda other: (other.load == choice.load, not other.load, gains[other]),
            default=None,
        )

    def _shifts(self, squad: Squad, choice: Choice) -> Iterator[Change]:
        size = self._posts[squad][choice]
        for number in dict.fromkeys((1, max(1, size // 2), size)) if size > 0 else ():
            for other in self._gains[squad]:
                if other != choice:
                    yield [Shift(squad, choice, other, number)]

    def _take_best(self, changes: Iterable[Change], most: int) -> bool:
        if not self._budget.spend(0):
            return False
        hopes = [(gain, each) for each in changes if (gain := self._hope(each)) > HOPELESS]
        best, chosen = LEAST, None
        for gain, change in sorted(hopes, key=lambda hope: -hope[0])[:most]:
            self._apply(change, 1)
            worth = self._judge.worth(self._left.fixed, self._left.aboard)
            self._apply(change, -1)
            if (better := worth - self._worth + self._left.doctrine.trust_moves * gain) > best:
                best, chosen = better, (worth, change)
            self._budget.spend()
        if chosen:
            self._worth = chosen[0]
            self._apply(chosen[1], 1)
        return bool(chosen)

    def _hope(self, change: Change) -> float:
        """What the planners take a change to gain. One against the rules is hopeless."""
        fixed, risk, gains = self._left.fixed, self._threats.risk, self._gains
        areas = (area for shift in change for area in (*shift.before.areas, *shift.after.areas))
        before = {area: fixed.get(area, NOBODY) for area in areas}
        self._apply(change, 1)
        gain = HOPELESS
        if all(map(self._is_allowed, change)):
            gain = sum(n * (gains[squad][new] - gains[squad][old]) for squad, old, new, n in change)
            gain += sum(risk(area, army) - risk(area, fixed[area]) for area, army in before.items())
        self._apply(change, -1)
        return gain

    def _is_allowed(self, shift: Shift) -> bool:
        squad, before, after, _ = shift
        if not squad.area and self._room.get(after.area, 0) < 0:
            return False
        for zone in (before.area, after.area) if squad.kind in (ACC, FTR) else ():
            fleet = self._left.fixed.get(zone, NOBODY)
            decks = DECK * (fleet[ACC] - self._new_carriers[zone])
            if self._left.board.areas[zone].is_sea and fleet[FTR] > decks:
                return False
        if after.load and after.load[0]:
            source, kind, _ = after.load
            return self._ashore[source, kind][Choice(source)] >= 0
        return True

    def _apply(self, change: Change, way: int) -> None:
        """Make a change, or with a `way` of -1 take it back."""
        for squad, before, after, number in change:
            self._post(squad, before, -way * number)
            self._post(squad, after, way * number)

    def _book(self, squad: Squad, choice: Choice, number: int) -> None:
        self._posts[squad][choice] += number
        if not squad.area and choice.area in self._room:
            self._room[choice.area] -= number
        if not squad.area and squad.kind == ACC:
            self._new_carriers[choice.area] += number
        if choice.load and choice.load[0]:
            source, kind, troops = choice.load
            self._ashore[source, kind][Choice(source)] -= number * troops

    def _post(self, squad: Squad, choice: Choice, number: int) -> None:
        self._book(squad, choice, number)
        left, (area, voyage) = self._left, choice
        left.post(area, squad.kind, number)
        if squad.kind == ACC:
            left.post(area, FTR, number * squad.cargo[1])
        if voyage and (troops := number * voyage.troops):
            if voyage.source:
                left.post(voyage.source, voyage.kind, -troops)
            if voyage.shore:
                left.post(voyage.shore, voyage.kind, troops)
            else:
                left.embark(area, voyage.kind, troops)
