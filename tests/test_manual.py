"""The manual's examples run, and its links lead somewhere."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from instantwar.console import manual
from instantwar.core.text import PAGE_WIDTH, Prose, plain
from instantwar.games.registry import GAMES
from tests.helpers import ROOT, Sitting, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    for page in PAGES:
        fenced = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
        for number, (found, text) in enumerate(fenced):
            if found == language:
                yield f"{page.stem}-{number}", text


def cases(pairs):
    return [pytest.param(text, id=name) for name, text in pairs]


SCENARIOS = [(name, text) for name, text in blocks("toml") if re.search("^game =", text, re.M)]
SHELL_LINES = [
    (name, line.partition("  ")[0])
    for language in ("", "sh")
    for name, text in blocks(language)
    for line in text.splitlines()
    if line.startswith("instantwar")
    and not re.search(r"[A-Z]{4}|\[|\bN\b|exec:|\.toml|\.sc|>", line.partition("  ")[0])
]


def test_every_game_has_an_example_scenario():
    assert {re.search(r'game = "(\w+)"', text)[1] for _, text in SCENARIOS} == set(GAMES)


@pytest.mark.parametrize("text", cases(SCENARIOS))
def test_an_example_scenario_plays(tmp_path, text):
    (tmp_path / "example.toml").write_text(text, "utf-8")
    sitting = Sitting(tmp_path / "example.toml", tmp_path, ai="recruit")
    assert not sitting.game.scenario.warnings
    sitting.do("auto")
    assert sitting.game.orders


@pytest.mark.parametrize("line", cases(SHELL_LINES))
def test_an_example_command_runs(tmp_path, line):
    done = run(*shlex.split(line)[1:], folder=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_example_of_the_form_starts_a_game(tmp_path):
    (lines,) = [text.splitlines() for _, text in blocks("") if text.startswith("setup ")]
    sitting = Sitting("sc1", tmp_path)
    assert sitting.do(*lines[:-1])["game"] == "tank"
    sitting.console.send(lines[-1])
    assert list(sitting.game.info.players.values()).count("general") == 2
    assert sitting.game.humans == ["uk", "usa"]


@pytest.mark.parametrize(
    "text", cases(pair for pair in blocks("python") if "subprocess" in pair[1])
)
def test_an_example_program_plays_to_the_end(tmp_path, text):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "INSTANTWAR_SAVES": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", text], capture_output=True, text=True, env=environment
    )
    assert re.fullmatch(r"winner: (commons|liberation|draw) score: -?\d+\n", done.stdout), (
        done.stderr
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_make_targets_exist(page):
    text = re.sub(
        r"```.*?```|`[^`\n]*`",
        lambda code: code[0].replace("](", ""),
        page.read_text("utf-8"),
        flags=re.S,
    )
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^) ]+)\)", text)):
        if not target.startswith("http"):
            linked = page.parent / target if target else page
            assert linked.exists(), target
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8") if anchor else "", re.M)
            assert not anchor or anchor in [
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            ]
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.M)
    assert set(re.findall(r"(?:`|^)make ([a-z-]+)(?=[`\n]| [A-Z ])", text, re.M)) <= set(targets)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_s_rules_fit_the_narrowest_window(game):
    body = manual.game_rules(game).body
    lines = [plain(block) for block in body if not isinstance(block, Prose)]
    assert max(map(len, lines)) <= PAGE_WIDTH
    assert not any(
        "**" in block.text or "`" in block.text for block in body if isinstance(block, Prose)
    )


@pytest.mark.parametrize("name", ["sc1", "hq", "tyke", "junqi", "world"])
def test_every_topic_that_help_offers_opens(tmp_path, name):
    sitting = Sitting(name, tmp_path, ai="random")
    topics = " ".join(sitting.do("help")["text"].partition("help TOPIC:")[2].split()).split(", ")
    assert len(topics) > 5
    sitting.do(*(f"help {topic}" for topic in topics))
