"""The list of scenarios, as `instantwar list` and the picker show it."""

from msgspec import Struct

from instantwar.core.errors import Refusal
from instantwar.core.fields import Fields
from instantwar.games import registry
from instantwar.scenarios.library import CAMPAIGN, TUTORIAL, read_document, scenario_files
from instantwar.storage.records import Record, Records
from instantwar.system.paths import Paths


class Listed(Struct, frozen=True):
    name: str
    game: str  # empty if the file cannot be read
    title: str
    records: list[Record]

    @property
    def is_tutorial(self) -> bool:
        return self.name.endswith(TUTORIAL)

    @property
    def won(self) -> bool:
        return any(record.rank > 0 for record in self.records)


def catalogue(paths: Paths) -> list[Listed]:
    """Game by game. No game's rules are loaded for it."""
    best, listed = Records(paths).best(), []
    for name, path in scenario_files(paths).items():
        try:
            fields = Fields(*read_document(path, path.name, paths))
            game, title = (
                fields.choice("game", tuple(registry.GAMES)),
                fields.text("title", longest=200),
            )
            fields.check()
        except Refusal:
            game, title = "", "(has errors)"
        title = " ".join(title.split())
        listed.append(Listed(name, game, title, best.get((name, title), [])))
    games = [*registry.GAMES, ""]
    return sorted(
        listed,
        key=lambda item: (games.index(item.game), item.name != CAMPAIGN, not item.is_tutorial),
    )
