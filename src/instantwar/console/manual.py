"""The manual's pages as the game shows them, so that the two can never differ."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, groupby, takewhile

from instantwar.core.errors import Refusal
from instantwar.core.text import PAGE_WIDTH, Block, Page, Prose, line, table
from instantwar.core.tones import Tone
from instantwar.core.words import quoted, suggestion
from instantwar.system.files import files_in
from instantwar.system.paths import shipped

_HEADING = re.compile(r"(#+) (.*)")
_ITEM = re.compile(r"( *)(- |\d+\. )(.*)")
_NARROWEST_COLUMN = 24


def page_names() -> list[str]:
    return [path.stem for path in files_in(shipped("docs")) if path.suffix == ".md"]


def manual_page(name: str, heading: str = "") -> Page:
    """A whole page, or the section under one of its headings."""
    lines = _lines(name)
    headings = list(_headings(lines))
    start, level, title = next(found for found in headings if heading in ("", found[2]))
    end = next((at for at, depth, _ in headings if at > start and depth <= level), len(lines))
    return Page(title, tuple(_blocks(lines[start + 1 : end])))


def game_rules(game: str) -> Page:
    """A game's page, and its book of rules if that has a page of its own."""
    page = manual_page(game)
    if f"{game}-rules" not in page_names():
        return page
    book = manual_page(f"{game}-rules")
    return Page(page.title, (*page.body, line(book.title, Tone.HEADING), (), *book.body))


def commands() -> list[tuple[str, str]]:
    """Each console command's usage and meaning: the first table of the page on commands."""
    rows = dropwhile(lambda row: not row.startswith("|"), _lines("commands"))
    return [(usage, meaning) for usage, meaning in _cells(takewhile(bool, rows))[1:]]


def find_topic(words: Sequence[str], game: str, orders: Sequence[str]) -> Page:
    """The page or section that some words name, looking first in this game's pages."""
    names, wanted = page_names(), _words(" ".join(words))
    if "-".join(wanted) in names:
        return manual_page("-".join(wanted))
    names.sort(key=lambda name: not name.startswith(game))
    topics = [(name, title) for name in names for _, _, title in _headings(_lines(name))]
    exact = (topic for topic in topics if _words(topic[1]) == wanted and topic[0].startswith(game))
    near = (topic for topic in topics if wanted and _begins(wanted, _words(topic[1])))
    if found := next(exact, None) or next(near, None):
        return manual_page(*found)
    known = [
        *names,
        *orders,
        *(usage.split()[0] for usage, _ in commands()),
        *(" ".join(_words(title)) for _, title in topics),
    ]
    advice = suggestion(" ".join(wanted), known) or " Type help for the topics."
    raise Refusal(f"There is no help on {quoted(' '.join(words))}.{advice}")


def topics(game: str) -> list[str]:
    """The main headings of a game's page."""
    return [" ".join(_words(title)) for _, level, title in _headings(_lines(game)) if level == 2]


def _begins(parts: Sequence[str], words: Sequence[str]) -> bool:
    return all(any(word.startswith(part) for word in words) for part in parts)


def _lines(name: str) -> list[str]:
    return (shipped("docs") / f"{name}.md").read_text("utf-8").splitlines()


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())


def _headings(lines: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    fenced = False
    for number, text in enumerate(lines):
        fenced ^= text.startswith("```")
        if not fenced and (found := _HEADING.fullmatch(text)):
            yield number, len(found[1]), _plain(found[2])


def _plain(markdown: str) -> str:
    """Text without Markdown's marks; what stands between backticks is kept as it is."""
    linked = re.sub(r"!\[[^\]]*\]\([^)]*\)|\[([^\]]+)\]\([^) ]+\)", r"\1", markdown)
    return re.sub(r"`([^`]*)`|\*\*", r"\1", linked).replace("\\|", "|")


def _blocks(lines: Sequence[str]) -> Iterator[Block]:
    for number, part in enumerate(re.split(r"^```.*\n?", "\n".join(lines), flags=re.M)):
        if number % 2:
            yield from (line(text) for text in part.splitlines())
            yield ()
            continue
        for paragraph in filter(str.strip, re.split(r"\n\s*\n", part)):
            for is_table, rows in groupby(
                paragraph.strip("\n").split("\n"), lambda row: row[:1] == "|"
            ):
                yield from (_table if is_table else _prose)(list(rows))
            yield ()


def _prose(rows: Sequence[str]) -> Iterator[Block]:
    items: list[tuple[str, str, Tone]] = []
    for row in rows:
        if heading := _HEADING.fullmatch(row):
            items.append(("", heading[2], Tone.HEADING))
        elif item := _ITEM.fullmatch(row):
            items.append((item[1] + item[2], item[3], Tone.PLAIN))
        elif items and items[-1][2] is Tone.PLAIN:
            items[-1] = (items[-1][0], f"{items[-1][1]} {row.strip()}", Tone.PLAIN)
        else:
            items.append(("", row, Tone.PLAIN))
    return (Prose(_plain(text), tone, lead) for lead, text, tone in items if _plain(text))


def _cells(markdown: Iterable[str]) -> list[list[str]]:
    return [
        [_plain(cell.strip()) for cell in re.split(r"(?<!\\)\|", row.strip())[1:-1]]
        for row in markdown
        if not re.fullmatch(r"[|:\- ]+-{3}[|:\- ]+", row)
    ]


def _table(markdown: Sequence[str]) -> Iterator[Block]:
    rows = _cells(markdown)
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    while sum(widths) + 2 * (len(widths) - 1) > PAGE_WIDTH:
        last_can_give = widths[-1] > _NARROWEST_COLUMN
        widths[-1 if last_can_give else widths.index(max(widths))] -= 1
    wrapped = []
    for row in rows:
        cells = [
            textwrap.wrap(cell, max(1, width)) for cell, width in zip(row, widths, strict=False)
        ]
        for depth in range(max(1, *map(len, cells))):
            wrapped.append([cell[depth] if depth < len(cell) else "" for cell in cells])
    yield from table(wrapped)
