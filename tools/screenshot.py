"""Play the real program through a pty and save its screen as a picture.

    tools/screenshot.py                      makes docs/screenshot.png and docs/campaign.png
    tools/screenshot.py sc3 --seed 1 --size 160x48 --do "move t1 0506" --do key:tab,enter -o a.png

Arguments that it does not know go to instantwar. Each --do is a console line, or one of
key:NAME[,NAME]  type:TEXT  click:X,Y  click:TEXT  wait:TEXT  size:COLUMNSxROWS  shot:FILE
"""

import argparse
import re
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.frontends.tui.player import Player  # noqa: E402

README_GAME = ["sc2", "--seed", "1", "--ai", "recruit"]
README_CAMPAIGN = ["campaign", "--seed", "1"]
CELL = (10, 20)
NAMES = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")
XTERM = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
XTERM_BRIGHT = "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
COLOURS = dict(zip(NAMES, XTERM.split(), strict=True))
COLOURS |= {f"bright{name}": rgb for name, rgb in zip(NAMES, XTERM_BRIGHT.split(), strict=True)}
COLOURS["bfightmagenta"] = COLOURS["brightmagenta"]  # as pyte spells that background


def picture(player):
    width, height = CELL
    columns, rows = player.size
    fonts = [ImageFont.truetype(f"DejaVuSansMono{cut}.ttf", 16) for cut in ("", "-Bold")]
    image = Image.new("RGB", (columns * width, rows * height))
    pen = ImageDraw.Draw(image)
    for y in range(rows):
        for x in range(columns):
            cell = player.cell(x, y)
            ink = "#" + {**COLOURS, "default": "d0d0d0"}.get(cell.fg, cell.fg)
            ground = "#" + {**COLOURS, "default": "121212"}.get(cell.bg, cell.bg)
            if cell.reverse:
                ink, ground = ground, ink
            left, top = x * width, y * height
            pen.rectangle((left, top, left + width - 1, top + height - 1), ground)
            if cell.underline or cell.char == "_":
                pen.line((left, top + height - 2, left + width - 1, top + height - 2), ink)
            if cell.char not in " _":
                pen.text((left, top), cell.char, ink, fonts[cell.bold])
    return image


def size_of(text):
    columns, rows = text.split("x")
    return int(columns), int(rows)


def perform(player, step):
    kind, _, rest = step.partition(":")
    if kind == "key":
        for key in rest.split(","):
            player.hit(key)
    elif kind == "type":
        player.send(rest)
    elif kind == "click":
        player.tap(tuple(map(int, rest.split(","))) if re.fullmatch(r"\d+,\d+", rest) else rest)
    elif kind == "wait":
        player.wait_for(rest)
    elif kind == "size":
        player.resize(*size_of(rest))
    elif kind == "shot":
        picture(player).save(rest, optimize=True)
    else:
        player.send(step + "\r")
    player.settle()


def find_a_fight(player):
    """Play on until a tank that can still move has a target, and aim at it."""
    player.say("set pace instant")
    while "Game over" not in player.text:
        for number in range(1, 4):
            player.say(f"t{number}")
            player.hit("tab")
            if all(sign in player.text for sign in (">T", "Enter: attack", "\\_+/")):
                return
            player.hit("backspace")
        player.say("auto")
    sys.exit("No tank ever had a target. Choose another README_GAME.")


def reach(player, headline):
    """Let the staff play, a step at a time, until the title bar has these words."""
    while not re.search(headline, player.lines[0]):
        if "Game over" in player.text:
            sys.exit(f"The campaign never came to {headline}. Choose another README_CAMPAIGN.")
        player.say("auto phase")


def side_by_side(left, right):
    both = Image.new("RGB", (left.width + CELL[0] + right.width, left.height), "white")
    both.paste(left)
    both.paste(right, (both.width - right.width, 0))
    return both


@contextmanager
def playing(game, colors="true", size=(80, 24), splash=False):
    words = [str(Path(word).resolve()) if Path(word).is_file() else word for word in game]
    with (
        tempfile.TemporaryDirectory() as home,
        Player(*words, "--colors", colors, home=Path(home), size=size, splash=splash) as player,
    ):
        yield player


def make_readme_pictures():
    with playing(README_GAME) as player:
        find_a_fight(player)
        picture(player).save(ROOT / "docs/screenshot.png", optimize=True)
    with playing(README_CAMPAIGN) as player:
        player.say("set pace instant")
        reach(player, "7/10 .* Front")
        front = picture(player)
        reach(player, "Turn 3/")
        side_by_side(front, picture(player)).save(ROOT / "docs/campaign.png", optimize=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--size", type=size_of, default=(80, 24))
    parser.add_argument("--colors", default="true", choices=("true", "256", "16", "none"))
    parser.add_argument("--do", action="append", default=[], metavar="STEP")
    parser.add_argument("--splash", action="store_true", help="leave the splash up")
    parser.add_argument("--text", action="store_true", help="print the screen after each step")
    parser.add_argument("-o", "--output", type=Path)
    options, game = parser.parse_known_args()
    if len(sys.argv) == 1:
        make_readme_pictures()
        return
    with playing(game, options.colors, options.size, options.splash) as player:
        for step in options.do:
            perform(player, step)
            if options.text:
                print(f"---- {step}\n{player.text}")
        if options.output:
            picture(player).save(options.output, optimize=True)
        elif not (options.text and options.do):
            print(player.text)


if __name__ == "__main__":
    main()
