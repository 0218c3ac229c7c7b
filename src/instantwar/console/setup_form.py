"""A game that is being set up."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from instantwar.core.bots import LEVELS
from instantwar.core.errors import Refusal
from instantwar.core.words import fold, resolve
from instantwar.scenarios.generated import Recipe
from instantwar.scenarios.scenario import Scenario
from instantwar.scenarios.seating import PLAYERS, enemies, led_seats, reseated, side_names

SIDE, LEVEL = "side", "ai"


class SetupForm(Struct, frozen=True):
    scenario: Scenario  # as its file has it
    players: Mapping[str, str]
    options: Mapping[str, str] = {}

    @property
    def level(self) -> str:
        """The enemy's."""
        opposed = enemies(self.scenario.rules.seats, self.players)
        return self.players[opposed[0]] if opposed else self.scenario.ai

    @property
    def recipe(self) -> Recipe | None:
        """What made the scenario, if it is a random one."""
        try:
            return Recipe.named(self.scenario.name)
        except Refusal:  # a file with such a name
            return None

    def changed(self, name: str, value: str) -> "SetupForm":
        """With another side, level, player of one seat, or option of the rules or the generator."""
        seats = self.scenario.rules.seats
        if name == SIDE:
            return replace(self, players=reseated(seats, self.players, sides=value))
        if name == LEVEL:
            level = resolve(fold(value), LEVELS, "level")
            return replace(self, players=reseated(seats, self.players, level=level))
        if name in side_names(seats):
            seated = dict.fromkeys(led_seats(seats, name), resolve(fold(value), PLAYERS, "player"))
            return replace(self, players={**self.players, **seated})
        if (recipe := self.recipe) and name in (option.name for option in recipe.options):
            return replace(self, scenario=recipe.changed(name, value).scenario())
        if not self.scenario.options:
            raise Refusal(f"This game has only {SIDE} and {LEVEL} to set up.")
        option = self.scenario.option(name)
        return replace(self, options={**self.options, option.name: option.read(value)})
