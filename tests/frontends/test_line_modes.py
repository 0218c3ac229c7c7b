import json
import os

import pytest

from tests.console.battles import FIVE
from tests.helpers import run

FIELDS = {"ok", "text", "confirm", "game", "scenario", "turn", "phase", "to_act", "over", "winner"}


def answers(*arguments, **more):
    done = run(*arguments, "--json", **more)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", FIVE)
def test_json_answers_each_line_with_the_promised_fields(tmp_path, name):
    start, blank, wrong, board = answers(
        name, "--ai", "random", folder=tmp_path, lines=["", "zzzz", "board"]
    )
    assert set(start) >= FIELDS | {"pieces", "legal"}
    assert [answer["ok"] for answer in (start, blank, wrong, board)] == [True, True, False, True]
    assert all({"side", "kind", "at", "count"} <= set(piece) for piece in start["pieces"])
    assert "cells" not in start
    assert {"id", "terrain", "altitude", "neighbours"} <= set(board["cells"][0])


@pytest.mark.parametrize("name", FIVE)
def test_a_seed_gives_the_same_game_whatever_the_hash_seed(tmp_path, name):
    def play(hash_seed):
        (folder := tmp_path / hash_seed).mkdir()
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return answers(name, "--seed", 4, folder=folder, lines=["auto"] * 2, env=environment)

    assert play("1") == play("2")


def test_plain_and_json_answer_in_the_same_words(tmp_path):
    lines = ["move t1 0504", "move t1 0505", "next", "card", "scoer"]
    plain = run("--seed", 1, "--ai", "recruit", folder=tmp_path, lines=lines).stdout
    for answer in answers("--seed", 1, "--ai", "recruit", folder=tmp_path, lines=lines):
        assert answer["text"] in plain
    assert plain.isascii() and "\x1b" not in plain


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_lines_piped_from_notepad(tmp_path, encoding):
    text = "scenario \u201csc2\u201d\r\n\tsave Ca\u00f1ada \r\nscore"
    _, opened, saved, last = answers(folder=tmp_path, lines=text.encode(encoding))
    assert (opened["scenario"], saved["text"], last["ok"]) == (
        "sc2",
        'Saved as "ca\u00f1ada".',
        True,
    )


def test_an_endless_line_and_stray_bytes_are_one_refusal_each(tmp_path):
    replies = answers(
        folder=tmp_path, lines=b"card\n" + b"x" * 5_000_000 + b"\n\xe9\x81\x1b[2J\ncard\n"
    )
    assert [reply["ok"] for reply in replies] == [True, True, False, False, True]
    assert "1,000" in replies[2]["text"]


@pytest.mark.parametrize("junk", [b"\xff\xfe junk", b"\0", b"\0junk"])
def test_junk_at_the_start_is_not_taken_for_utf_16(tmp_path, junk):
    replies = answers(folder=tmp_path, lines=junk + b"\nscore\n")
    assert [reply["ok"] for reply in replies] == [True, False, True]


def test_a_name_that_the_locale_cannot_write_is_refused(tmp_path):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    lines = [f"{command} caf\u00e9" for command in ("save", "load", "scenario", "continue")]
    replies = answers(
        folder=tmp_path, lines=[*lines, "load caf\u00e9.save", "scenario ./\u00e9"], env=ascii_only
    )
    assert not any(reply["ok"] for reply in replies[1:])


def test_quit_stops_reading(tmp_path):
    replies = answers(folder=tmp_path, lines=["quit", "y", "next"])
    assert [reply["confirm"] for reply in replies] == [False, True, False]
