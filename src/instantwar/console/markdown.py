"""Markdown as the blocks of a page."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from instantwar.core.text import PAGE_WIDTH, Block, Prose, line, table

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

_NARROWEST_COLUMN = 24


class Section(NamedTuple):
    level: int
    title: str
    body: list[Block]


def read_sections(markdown: str) -> list[Section]:
    """Each heading, with what stands between it and the next. The text begins with one."""
    from markdown_it import MarkdownIt, tree  # slow to import, and most games never ask for help

    sections: list[Section] = []
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)
    for node in tree.SyntaxTreeNode(tokens).children:
        if node.type == "heading":
            sections.append(Section(int(node.tag[1]), _text(node), []))
        elif blocks := list(_blocks(node)):
            sections[-1].body.extend([*blocks, ()])
    return sections


def _text(node: "Node") -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " "
    if node.type in ("text", "code_inline"):
        return node.content
    return "" if node.type == "image" else "".join(map(_text, node.children))


def _blocks(node: "Node", lead: str = "") -> Iterator[Block]:
    if node.type in ("fence", "code_block"):
        yield from map(line, node.content.splitlines())
    elif node.type == "table":
        rows = [row for part in node.children for row in part.children]
        yield from _table([[_text(cell) for cell in row.children] for row in rows])
    elif node.type in ("bullet_list", "ordered_list"):
        for item in node.children:
            mark = f"{lead}{item.info}{item.markup} "
            for number, part in enumerate(item.children):
                yield from _blocks(part, " " * len(mark) if number else mark)
    elif text := _text(node):
        yield Prose(text, lead=lead)


def _table(rows: list[list[str]]) -> Iterator[Block]:
    widths = [max(1, *map(len, column)) for column in zip(*rows, strict=True)]
    while sum(widths) + 2 * (len(widths) - 1) > PAGE_WIDTH:
        last_can_give = widths[-1] > _NARROWEST_COLUMN
        widths[-1 if last_can_give else widths.index(max(widths))] -= 1
    wrapped = (zip_longest(*map(textwrap.wrap, row, widths), fillvalue="") for row in rows)
    yield from table(part for row in wrapped for part in row)
