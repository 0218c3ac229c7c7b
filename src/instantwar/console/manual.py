"""The manual's pages as the game shows them, so that the two can never differ."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from instantwar.console.markdown import Section, read_sections
from instantwar.core.errors import Refusal
from instantwar.core.text import Block, Page, Prose, line, plain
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
    for chosen in (
        [place for place, title in titles.items() if title == wanted and place[0] in own],
        [place for place, title in titles.items() if _begins(wanted, title) and place[0] in own],
        [place for place, title in titles.items() if title == wanted],
    ):
        if wanted and chosen:
            return manual_page(*chosen[0])
    if len(wanted) == 1 and (rule := _numbered_rule(wanted[0], titles)):
        return rule
    mentions = {place: _mentions(wanted, place) for place in titles if place[0] in own}
    near = [place for place, title in titles.items() if _begins(wanted, title)]
    if wanted and (any(mentions.values()) or near):
        return manual_page(
            *(max(mentions, key=mentions.__getitem__) if any(mentions.values()) else near[0])
        )
    known = [*names, *commands, *map(" ".join, titles.values())]
    advice = suggestion(" ".join(wanted), known) or " Type help for the topics."
    raise Refusal(f"There is no help on {quoted(' '.join(words))}.{advice}")


def topics(game: str) -> list[str]:
    """The main headings of a game's page."""
    return [" ".join(_words(section.title)) for section in _sections(game) if section.level == 2]


def _numbered_rule(number: str, places: Iterable[tuple[str, int]]) -> Page | None:
    """The section that has a rule such as W11, from that rule on."""
    if re.fullmatch(r"[a-z]\d+", number):
        for name, index in places:
            section = _sections(name)[index]
            for at, block in enumerate(section.body):
                if isinstance(block, Prose) and _words(block.text)[:1] == [number]:
                    return Page(section.title, tuple(section.body[at:]))
    return None


def _mentions(words: Sequence[str], place: tuple[str, int]) -> int:
    """How often a section's words begin so. A section of numbered rules counts for most."""
    body = _sections(place[0])[place[1]].body
    texts = [block.text if isinstance(block, Prose) else plain(block) for block in body]
    stem = re.sub(r"(?<=\w{4})(ies|y|s)$", "", " ".join(words))
    count = sum(f" {' '.join(_words(text))}".count(f" {stem}") for text in texts)
    return count * (10 if any(re.match(r"[A-Z]\d+\b", text) for text in texts) else 1)


def _begins(parts: Sequence[str], words: Sequence[str]) -> bool:
    return all(any(word.startswith(part) for word in words) for part in parts)


@cache
def _sections(name: str) -> list[Section]:
    return read_sections((shipped("docs") / f"{name}.md").read_text("utf-8"))


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())
