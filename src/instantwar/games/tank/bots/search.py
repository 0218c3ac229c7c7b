"""The search for the best whole turn, from a menu of choices for each unit."""

from collections.abc import Callable
from random import Random

from instantwar.core.bots import Budget
from instantwar.games.tank.bots.choices import NO_TARGET, Choice
from instantwar.games.tank.bots.evaluate import Forecast
from instantwar.games.tank.bots.sector import Sector

_EPSILON = 1e-6
_MASSED = 3  # guns put on one target, to leave a plan that no single change improves


class Search:
    """Hill climbing, one unit at a time, from a bold plan, a wary one and then massed attacks."""

    def __init__(self, sector: Sector, menus: list[list[Choice]], budget: Budget) -> None:
        self._menus = menus
        self._budget = budget
        self._forecast = Forecast(sector, [menu[0] for menu in menus])
        self._best = [menu[0] for menu in menus]
        self._best_worth = self._forecast.worth()

    def run(self, rng: Random) -> list[Choice]:
        forecast, menus = self._forecast, self._menus
        everyone = list(range(len(menus)))
        for friend, menu in enumerate(menus):
            quiet = [choice for choice in menu if choice.target == NO_TARGET]
            self._take_first(friend, sorted(quiet, reverse=True))
        wary = list(forecast.choices)
        self._keep(forecast.worth())
        self._sweep(everyone, forecast.earnings)
        self._climb(everyone)
        self._restore(wary)
        self._climb(everyone)
        targets = sorted({choice.target for menu in menus for choice in menu} - {NO_TARGET})
        rng.shuffle(targets)
        for target in targets:
            if not self._budget.spend():
                break
            self._restore(self._best)
            guns = [n for n in everyone if any(c.target == target for c in menus[n])]
            if len(guns) < 2:
                continue
            massed = rng.sample(guns, min(_MASSED, len(guns)))
            for friend in massed:
                self._take_first(friend, [c for c in menus[friend] if c.target == target])
            self._climb([n for n in everyone if n not in massed] + massed)
        return self._best

    def _take_first(self, friend: int, choices: list[Choice]) -> None:
        own, taken = self._forecast.choices[friend].cell, self._forecast.taken
        for choice in choices:
            if choice.cell == own or choice.cell not in taken:
                self._forecast.choose(friend, choice)
                return

    def _restore(self, choices: list[Choice]) -> None:
        changed = [n for n, choice in enumerate(choices) if choice is not self._forecast.choices[n]]
        for friend in changed:  # by way of its own hex, which no other unit can be on
            self._forecast.choose(friend, self._menus[friend][0])
        for friend in changed:
            self._forecast.choose(friend, choices[friend])

    def _keep(self, worth: float) -> None:
        if worth > self._best_worth + _EPSILON:
            self._best, self._best_worth = list(self._forecast.choices), worth

    def _climb(self, friends: list[int]) -> None:
        """One sweep is made whatever the budget, so that no effort is too low to find a shot."""
        while self._sweep(friends, self._forecast.worth) and self._budget.spend():
            pass
        self._keep(self._forecast.worth())

    def _sweep(self, friends: list[int], measure: Callable[[], float]) -> bool:
        """Give each unit in turn its best choice, and say whether any changed."""
        forecast, changed = self._forecast, False
        best_worth = measure()
        for friend in friends:
            held = best = forecast.choices[friend]
            taken = forecast.taken - {held.cell}
            # Choices with one danger and one shot differ only by the merit of their hexes.
            rest = {(id(held.danger), held.target, held.shot): best_worth - held.merit}
            for choice in self._menus[friend]:
                if choice is not held and choice.cell not in taken:
                    case = id(choice.danger), choice.target, choice.shot
                    if case not in rest:
                        forecast.choose(friend, choice)
                        rest[case] = measure() - choice.merit
                    if (worth := rest[case] + choice.merit) > best_worth + _EPSILON:
                        best, best_worth = choice, worth
            forecast.choose(friend, best)
            changed |= best is not held
            self._budget.spend(len(self._menus[friend]))
        return changed
