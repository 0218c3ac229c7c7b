"""Boards and pages as plain text, for line mode."""

from instantwar.core.board import Board
from instantwar.core.scene import Scene
from instantwar.core.text import Page
from instantwar.render.glyphs import line_row, text_of, toned
from instantwar.render.pages import block_rows
from instantwar.render.viewport import Viewport, picture_of


def board_text(board: Board, zoom: str, scene: Scene) -> list[str]:
    """The whole map with its rulers, then the scene's sheet and panel."""
    picture = picture_of(board, zoom)
    picture.show(scene)
    lines = [text_of(row) for row in Viewport(picture).rows()]
    if scene.sheet:
        lines += ["", *page_text(scene.sheet)]
    panel = "\n".join(text_of(line_row(line)) for line in scene.panel).strip("\n")
    return [*lines, "", *panel.split("\n")] if panel else lines


def page_text(page: Page, width: int = 78) -> list[str]:
    heading = [text_of(toned(page.title)), ""] if page.title else []
    return heading + [text_of(row) for row in block_rows(page.body, width)]
