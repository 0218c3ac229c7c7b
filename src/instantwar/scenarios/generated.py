"""Random scenarios. A name such as `random-7-assault-24x16` holds all that makes one."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct

from instantwar.core.definition import Document, GameDefinition
from instantwar.core.errors import Refusal
from instantwar.core.options import Option
from instantwar.core.words import listing, quoted
from instantwar.games import registry
from instantwar.scenarios.scenario import Scenario, read_scenario

RANDOM = "random"

_NAME = re.compile(r"(?:random|generated)[ :-]([0-9]{1,18})((?:[ -]+[0-9a-z]+){0,9})")


def _generator() -> GameDefinition[Any]:
    """The first game that can make a scenario."""
    return next(game for game in map(registry.definition, registry.GAMES) if game.generate)


class Recipe(Struct, frozen=True):
    seed: int
    chosen: Mapping[str, str] = {}

    @classmethod
    def named(cls, name: str) -> "Recipe | None":
        """None for a name that is not a random scenario's. Its choices may be in any order."""
        found = _NAME.fullmatch(name)
        if found is None:
            return None
        recipe = cls(int(found[1]))
        for word in found[2].replace("-", " ").split():
            recipe = recipe._with_word(word)
        return recipe

    def _with_word(self, word: str) -> "Recipe":
        for option in self.options:
            with suppress(Refusal):
                return self.changed(option.name, word)
        wanted = listing((option.name for option in self.options), "or")
        raise Refusal(
            f"A random battle cannot have {quoted(word)} as its {wanted}. Try: setup random"
        )

    @property
    def options(self) -> dict[Option, str]:
        return {o: self.chosen.get(o.name, o.default) for o in _generator().generator_options}

    @property
    def name(self) -> str:
        unusual = (value for option, value in self.options.items() if value != option.default)
        return "-".join([RANDOM, str(self.seed), *unusual])

    def changed(self, name: str, value: str) -> "Recipe":
        option = next(option for option in self.options if option.name == name)
        return Recipe(self.seed, {**self.chosen, name: option.read(value)})

    def document(self) -> Document:
        generate = _generator().generate
        assert generate
        return generate(self.seed, **self.chosen)

    def scenario(self) -> Scenario:
        return read_scenario(self.document(), self.name)
