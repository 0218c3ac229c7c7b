"""One step of a tutorial, as a scenario writes it."""

from collections.abc import Mapping

from msgspec import Struct

from instantwar.core.fields import Fields

Words = tuple[str, ...]
PieceFacts = Mapping[str, str]  # some of the fields that JSON mode gives a piece


class Lesson(Struct, frozen=True):
    say: str
    awaited: tuple[Words, ...] | None  # how each line that completes it starts; None for `order`
    cells: tuple[str, ...]
    reply: tuple[Words, ...] = ()  # what the computer plays once it is done
    # The conditions. It is passed over while one of them fails.
    order: Words = ()  # as typed; it must be legal, or begin an order that is
    phase: str = ""
    present: tuple[PieceFacts, ...] = ()
    absent: tuple[PieceFacts, ...] = ()

    @property
    def is_conditional(self) -> bool:
        return bool(self.order or self.phase or self.present or self.absent)


def read_lesson(fields: Fields) -> Lesson:
    return Lesson(
        " ".join(fields.text("say", longest=400).split()),
        _lines(fields, "await") if "await" in fields else None,
        tuple(fields.text("cells", "").lower().split()),
        _lines(fields, "reply"),
        tuple(fields.text("order", "", longest=200).lower().replace(",", " , ").split()),
        fields.text("phase", "").lower(),
        _pieces(fields, "with"),
        _pieces(fields, "without"),
    )


def _lines(fields: Fields, key: str) -> tuple[Words, ...]:
    lines = fields.text(key, "").lower().split("|")
    return tuple(tuple(line.split()) for line in lines if line.strip())


def _pieces(fields: Fields, key: str) -> tuple[PieceFacts, ...]:
    tables = fields.tables(key, 20)
    return tuple({name: table.text(name).lower() for name in table} for table in tables)
