"""The manual's pages as the game shows them, so that the two can never differ."""

import re
from collections.abc import Sequence
from functools import cache

from instantwar.console.markdown import Section, read_sections
from instantwar.core.errors import Refusal
from instantwar.core.text import Block, Page, line
from instantwar.core.tones import Tone
from instantwar.core.words import quoted, suggestion
from instantwar.system.files import files_in
from instantwar.system.paths import shipped

# These are for those who change the program, so no player's word finds a heading in them.
_DEVELOPERS = ("architecture", "figures")


def page_names() -> list[str]:
    return [path.stem for path in files_in(shipped("docs")) if path.suffix == ".md"]


def manual_page(name: str, number: int = 0) -> Page:
    """A whole page, or one of its sections with those under it."""
    first, *later = _sections(name)[number:]
    body: list[Block] = [*first.body]
    for section in later:
        if section.level <= first.level:
            break
        body += line(section.title, Tone.HEADING), (), *section.body
    return Page(first.title, tuple(body))


def game_rules(game: str) -> Page:
    """A game's page, and its book of rules if that has a page of its own."""
    page = manual_page(game)
    if f"{game}-rules" not in page_names():
        return page
    book = manual_page(f"{game}-rules")
    return Page(page.title, (*page.body, line(book.title, Tone.HEADING), (), *book.body))


def find_topic(words: Sequence[str], game: str, commands: Sequence[str]) -> Page:
    """The page or section that some words name, looking first in this game's pages."""
    names, wanted = page_names(), _words(" ".join(words))
    if "-".join(wanted) in names:
        return manual_page("-".join(wanted))
    own = [name for name in names if name.startswith(game)]
    titles = {
        (name, number): _words(section.title)
        for name in dict.fromkeys(own + names)
        if name not in _DEVELOPERS
        for number, section in enumerate(_sections(name))
    }
    exact = (place for place, title in titles.items() if title == wanted and place[0] in own)
    near = (place for place, title in titles.items() if wanted and _begins(wanted, title))
    if found := next(exact, None) or next(near, None):
        return manual_page(*found)
    known = [*names, *commands, *map(" ".join, titles.values())]
    advice = suggestion(" ".join(wanted), known) or " Type help for the topics."
    raise Refusal(f"There is no help on {quoted(' '.join(words))}.{advice}")


def topics(game: str) -> list[str]:
    """The main headings of a game's page."""
    return [" ".join(_words(section.title)) for section in _sections(game) if section.level == 2]


def _begins(parts: Sequence[str], words: Sequence[str]) -> bool:
    return all(any(word.startswith(part) for word in words) for part in parts)


@cache
def _sections(name: str) -> list[Section]:
    return read_sections((shipped("docs") / f"{name}.md").read_text("utf-8"))


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())
