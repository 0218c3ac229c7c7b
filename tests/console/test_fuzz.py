"""Seeded damage to all that a player can hand the program. Only a refusal may come of it."""

import json
import re
from random import Random

import pytest

from instantwar.console.commands import first_words
from instantwar.console.manual import page_names
from instantwar.storage.save_format import encode_game
from instantwar.system.paths import shipped
from tests.console.battles import FIVE, some_orders
from tests.helpers import Sitting, position

ROUNDS = [pytest.param(1, id="quick"), pytest.param(25, id="long", marks=pytest.mark.slow)]
ODD_WORDS = [
    "",
    ",",
    "-",
    "0",
    "-1",
    "9" * 30,
    "\u0663",
    "\u00b2",
    "[/x]",
    "{}",
    "\x1b[2J",
    "\udc80",
    "~",
    "~x",
    "all",
    "\u53f8\u4ee4",
    "a" * 300,
]
ODD_VALUES = [None, True, -1, 0, 1, 2, 10**9, 0.5, "", "zz", "\x1b[2J", [], {}, [[]], "0101", "a1"]
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def send(sitting, line):
    before = position(sitting.last)
    answer = sitting.send(line)
    assert not CONTROL.search(answer["text"]), line
    if not answer["ok"]:
        assert answer["text"], line
        assert position(answer) | {"confirm": 0} == before | {"confirm": 0}, line
    return answer


def exercise(sitting, rng):
    """What was let in must be playable."""
    for line in (
        "board",
        "card",
        "score",
        "log",
        "danger",
        "replay",
        "rewind",
        "rewind stop",
        "undo",
    ):
        send(sitting, line)
    sitting.console.screen(rng.choice(list(sitting.console.screen().board.cells)))
    some_orders(sitting, 2, rng)


@pytest.mark.parametrize("rounds", ROUNDS)
@pytest.mark.parametrize("name", FIVE)
def test_console_lines(tmp_path, name, rounds):
    sitting, rng = Sitting(name, tmp_path, ai="random", kiosk=True), Random(name)
    slow = {"scenario", "setup", "seat", "auto", "hint"}
    starts = [word for word in first_words(sitting.console._session) if word not in slow]
    cells = list(sitting.console.screen().board.cells)
    for _ in range(150 * rounds):
        known = rng.choice(sitting.last["legal"] or ["new"]).split()
        pools = [known, known, cells, ODD_WORDS, starts]
        words = [rng.choice(rng.choice(pools)) for _ in range(rng.randrange(5))]
        line = " ".join([rng.choice([*known[:1] * 12, *starts, *known[1:] * 4]), *words])
        sitting.console.screen(rng.choice(cells), typed=line)
        sitting.console.complete(line)
        if not set(line.split()[:1]) & slow:
            send(sitting, rng.choice([line, line, line, " ".join(known), "y"]))


def damaged_text(text, rng):
    lines = text.split("\n")
    at = rng.randrange(len(lines))
    key, equals, _ = lines[at].partition(" = ")
    cut = rng.randrange(len(lines[at]) + 1)
    lines[at] = rng.choice(
        [
            "",
            rng.choice(lines),
            lines[at][:cut] + rng.choice([*ODD_WORDS[:11], *'"[]=#.']) + lines[at][cut + 1 :],
            *[f"{key} = {json.dumps(rng.choice(ODD_VALUES))}"] * 3 * bool(equals),
        ]
    )
    return "\n".join(lines)


def examples():
    """Each game's own sample position, from the manual."""
    pages = ((shipped("docs") / f"{name}.md").read_text("utf-8") for name in page_names())
    blocks = (block for page in pages for block in re.findall(r"```toml\n(.*?)```", page, re.S))
    return [block for block in blocks if re.search("^game =", block, re.M)]


@pytest.mark.parametrize("rounds", ROUNDS)
def test_scenario_files(tmp_path, rounds):
    sitting, rng, path = Sitting("sc1", tmp_path, ai="random"), Random(1), tmp_path / "fuzz.toml"
    answers = set()
    for text in examples() * 15 * rounds:
        path.write_text(damaged_text(text, rng), "utf-8")
        answers.add(opened := send(sitting, f"scenario {path}")["ok"])
        if opened:
            exercise(sitting, rng)
    assert answers == {True, False}


def damage_record(record, rng):
    keys = list(record) if isinstance(record, dict) else range(len(record))
    key = rng.choice(keys)
    inner = record[key]
    if isinstance(inner, dict | list) and inner and rng.random() < 0.85:
        damage_record(inner, rng)
    elif rng.random() < 0.2:
        del record[key]
    else:
        alike = [value for value in ODD_VALUES if type(value) is type(inner)]
        record[key] = rng.choice([*ODD_VALUES, *alike * 6, *[record[rng.choice(keys)]] * 4])


@pytest.mark.parametrize("rounds", ROUNDS)
@pytest.mark.parametrize("name", FIVE)
def test_saves(tmp_path, name, rounds):
    sitting, rng = Sitting(name, tmp_path, ai="random"), Random(name)
    sitting.do("auto")
    some_orders(sitting, 3, rng)
    lines, answers = encode_game(sitting.game).splitlines(), set()
    for _ in range(40 * rounds):
        at = rng.choice([0, rng.randrange(len(lines)), -1, -1, -1, -1])
        record = json.loads(lines[at])
        damage_record(record["current"] if at == -1 and rng.random() < 0.8 else record, rng)
        damaged = list(lines)
        damaged[at] = json.dumps(record).encode()
        (tmp_path / "fuzz.save").write_bytes(b"\n".join(damaged))
        answers.add(opened := send(sitting, "load fuzz")["ok"])
        if opened:
            exercise(sitting, rng)
    assert answers == {True, False}
