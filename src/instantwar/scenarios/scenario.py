"""A scenario once it is read: the keys that all games share, and the rules built from the rest."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from instantwar.core.bots import DEFAULT_LEVEL, LEVELS
from instantwar.core.definition import Document, GameDefinition, GameSetup
from instantwar.core.errors import Refusal
from instantwar.core.fields import Fields, Findings
from instantwar.core.options import Option
from instantwar.core.rules import Rules
from instantwar.core.words import fold, quoted, resolve, whole_number
from instantwar.games import registry
from instantwar.scenarios.lesson import Lesson, read_lesson
from instantwar.scenarios.seating import led_seats

FORMAT = 1

_MOST_LESSONS = 200
_MOST_FACES = 10_000


class Scenario(Struct, frozen=True, kw_only=True):
    name: str
    document: Document
    setup: GameSetup
    game: str
    title: str
    place: str
    briefing: str
    rules: Rules[Any]
    options: Mapping[Option, str]
    own_options: dict[str, str]  # as its author set them, before the player chose any
    warnings: tuple[str, ...]
    dice: tuple[int, ...]
    ai: str
    side: str
    sequel: str
    lessons: tuple[Lesson, ...]

    @property
    def definition(self) -> GameDefinition[Any]:
        return registry.definition(self.game)

    @property
    def game_name(self) -> str:
        return registry.GAMES[self.game].name

    @property
    def altered(self) -> bool:
        return any(self.own_options.get(o.name, now) != now for o, now in self.options.items())

    def option(self, written: str) -> Option:
        options = {option.name: option for option in self.options}
        if not options:
            raise Refusal(f"{self.game_name} has no options, so {quoted(written)} cannot be set.")
        return options[resolve(fold(written), options, "option")]

    def with_options(self, chosen: Mapping[str, str]) -> "Scenario":
        if not chosen:
            return self
        options = {self.option(name): value for name, value in chosen.items()}
        values = {option.name: option.read(value) for option, value in options.items()}
        return self._reread(self._merged(values), self.setup)

    def with_setup(self, setup: GameSetup) -> "Scenario":
        return self if setup == self.setup else self._reread(self.document, setup)

    def resolved(self) -> Document:
        """The document with every option written out, so that no later default can alter it."""
        return self._merged({option.name: value for option, value in self.options.items()})

    def _reread(self, document: Document, setup: GameSetup) -> "Scenario":
        # The first warnings know the file's lines, and what an importer mended.
        scenario = read_scenario(document, self.name, setup)
        return replace(scenario, warnings=self.warnings, own_options=self.own_options)

    def _merged(self, options: Mapping[str, str]) -> Document:
        document = {fold(key): value for key, value in self.document.items()}
        given = {fold(key): value for key, value in document.get("options", {}).items()}
        return document | {"options": given | dict(options)}


def read_faces(text: str) -> tuple[int, ...]:
    """The faces in `3,1,6`."""
    faces = [whole_number(word) or 0 for word in text.replace(",", " ").split()]
    if len(faces) > _MOST_FACES or not all(1 <= face <= 9 for face in faces):
        raise Refusal(
            f"Dice are faces from 1 to 9 between commas, as in 3,1,6, not {quoted(text)}."
        )
    return tuple(faces)


def read_scenario(
    document: Document,
    name: str,
    setup: GameSetup | None = None,
    findings: Findings | None = None,
) -> Scenario:
    """Raises `BadFile` with every fault that can be found."""
    setup = setup or GameSetup()
    fields = Fields(document, findings or Findings(name, {}))
    game = fields.choice("game", tuple(registry.GAMES))
    version = fields.number("format", 1, 1_000_000, FORMAT)
    if version > FORMAT:
        fields.fault("format", f"This is format {version}, and this instantwar reads {FORMAT}.")
    if version > FORMAT or fold(fields.text("game")) != game:
        fields.check()  # nothing more can be read
    title = _one_line(fields.text("title", longest=200))
    if not title and not fields.findings.errors:
        fields.fault("title", "The title is empty.")
    place = _one_line(fields.text("place", "", longest=200))
    briefing = fields.text("briefing", "")
    ai = fields.choice("ai", LEVELS, DEFAULT_LEVEL)
    side, sequel = fields.text("side", ""), fields.text("next", "", longest=64)
    lessons = tuple(map(read_lesson, fields.tables("lessons", _MOST_LESSONS)))
    dice: tuple[int, ...] = ()
    try:
        dice = read_faces(fields.text("dice", ""))
    except Refusal as refusal:
        fields.fault("dice", str(refusal))
    fields.table("options")
    rules = registry.definition(game).read(fields, setup)
    try:
        led_seats(rules.seats, side)
    except Refusal as refusal:
        fields.fault("side", str(refusal))
    fields.finish()
    return Scenario(
        name=name,
        document=document,
        setup=setup,
        game=game,
        title=title,
        place=place,
        briefing=briefing,
        rules=rules,
        options=fields.findings.options,
        own_options={option.name: value for option, value in fields.findings.options.items()},
        warnings=tuple(fields.findings.warnings),
        dice=dice,
        ai=ai,
        side=side,
        sequel=sequel,
        lessons=lessons,
    )


def _one_line(text: str) -> str:
    return " ".join(text.split())
