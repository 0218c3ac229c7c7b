import errno
import json
import os
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from instantwar import __version__
from instantwar.games import tank
from instantwar.storage.saves import KIOSK_SAVES
from tests.console.battles import DUEL, FIVE, some_orders, where
from tests.helpers import Sitting, position


@pytest.fixture
def duel(tmp_path):
    sitting = Sitting(DUEL, tmp_path)
    sitting.do("move t1 0201", "save one")
    return sitting


def edited(data, number, change):
    lines = data.splitlines()
    record = json.loads(lines[number])
    change(record)
    lines[number] = json.dumps(record).encode()
    return b"\n".join(lines)


@pytest.mark.parametrize("name", FIVE)
def test_a_loaded_game_goes_on_as_the_saved_one_does(tmp_path, name):
    sitting = Sitting(name, tmp_path, ai="recruit")
    some_orders(sitting, 12, Random(1))
    sitting.do("save here")
    loaded = Sitting("", tmp_path, load="here", seed=99)
    assert position(loaded.last) == position(sitting.last)
    assert some_orders(loaded, 12, Random(2)) == some_orders(sitting, 12, Random(2))


def test_a_save_does_not_need_its_scenario_file(duel, tmp_path):
    (tmp_path / "test.toml").unlink()
    assert where(duel.do("scenario sc1", "load one")) == ["0104", "0201"]


def test_saving_asks_only_over_a_different_game(duel):
    assert not duel.do("next", "save ONE")["confirm"]
    assert duel.do("scenario sc1", "save one")["confirm"]
    assert duel.do("n", "load one")["scenario"] == "test"


def test_load_alone_lists_and_discard_deletes(duel):
    assert "load one  test Duel, turn 1" in duel.do("load")["text"]
    assert "no saves" in duel.do("discard one", "y", "load")["text"]


@pytest.mark.parametrize("name", ["../out", "/tmp/out", "a\\b", "..", ".hidden", "x" * 65])
def test_a_name_never_leaves_the_folder(duel, tmp_path, name):
    before = set(tmp_path.parent.glob("*.save")) | set(tmp_path.iterdir())
    assert not duel.send(f"save {name}")["ok"]
    assert set(tmp_path.parent.glob("*.save")) | set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("step", ["fdopen", "fsync", "replace"])
def test_a_failed_write_keeps_the_old_save(duel, tmp_path, monkeypatch, step):
    old = (tmp_path / "one.save").read_bytes()
    duel.do("next")

    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path if step == "replace" else os, step, full)
    answer = duel.send("save one")
    assert not answer["ok"] and "disk is full" in answer["text"]
    assert (tmp_path / "one.save").read_bytes() == old
    assert not list(tmp_path.glob(".*"))


DAMAGE = {
    "is empty": lambda data: b"",
    "cut off before": lambda data: data[:-20],
    "cut off before its": lambda data: b"".join(data.splitlines(keepends=True)[:-1]),
    "first line": lambda data: data[:50],
    "not an instantwar save": lambda data: b"\x89PNG\r\n\x1a\n\xff\x00",
    "not an instantwar": lambda data: b'{"format": 1}\n',
    f"instantwar 9.0, save format 7. This is instantwar {__version__}, which reads up to 2": (
        lambda data: edited(data, 0, lambda header: header.update(format=7, app="9.0"))
    ),
    "later version": lambda data: edited(data, 0, lambda header: header.update(schema=99)),
    "impossible position": lambda data: edited(
        data, -1, lambda line: line["current"].update(turn=-4)
    ),
    "damaged at line 2": lambda data: edited(data, 1, lambda line: line.update(at="one")),
    "line before it is missing": lambda data: edited(data, -1, lambda line: line.update(at=50)),
    "its scenario": lambda data: edited(data, 0, lambda header: header["scenario"].pop("map")),
    "its players": lambda data: edited(data, -1, lambda line: line["standing"].update(players={})),
    "nested too deeply": lambda data: data + b'{"at":2,"current":' + b"[" * 3_000_000 + b"\n{}\n",
}


@pytest.mark.parametrize("words", DAMAGE, ids=lambda words: words[:24])
def test_each_bad_save_has_its_message_and_harms_nothing(duel, tmp_path, words):
    bad = DAMAGE[words]((tmp_path / "one.save").read_bytes())
    (tmp_path / "bad.save").write_bytes(bad)
    before = position(duel.last)
    answer = duel.send("load bad")
    assert not answer["ok"]
    assert answer["text"].startswith("bad.save: ")
    assert words in answer["text"]
    assert position(answer) == before
    assert (tmp_path / "bad.save").read_bytes() == bad


def test_a_save_past_the_limit_is_refused_unread(duel, tmp_path):
    with (tmp_path / "huge.save").open("wb") as file:
        file.truncate(64 * 1024 * 1024 + 1)
    assert "limit of 64 MB" in duel.send("load huge")["text"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_save_copied_through_windows_opens(tmp_path, encoding):
    sitting = Sitting(DUEL | {"title": "Ca\u00f1ada"}, tmp_path)
    saved = position(sitting.do("move t1 0201", "save one"))
    text = (tmp_path / "one.save").read_text("utf-8").replace("\n", " \r\n").rstrip()
    (tmp_path / "COPY.SAVE").write_bytes(text.encode(encoding))
    assert "Ca\u00f1ada" in sitting.do("load copy")["text"]
    assert position(sitting.last) == saved
    assert "load copy  test Ca\u00f1ada" in sitting.do("load")["text"]


def test_an_unknown_level_gets_the_default(duel, tmp_path):
    path = tmp_path / "one.save"
    path.write_bytes(
        path.read_bytes().replace(b'"liberation":"recruit"', b'"liberation":"marshal"')
    )
    duel.do("load one")
    assert duel.game.info.players["liberation"] == "veteran"


def test_an_older_state_is_migrated(duel, monkeypatch):
    monkeypatch.setattr(
        tank, "GAME", replace(tank.GAME, migrations=(lambda old: old | {"turn": 4},))
    )
    assert duel.do("load one")["turn"] == 4
    assert (
        json.loads(
            duel.do("save two") and (duel.home.saves / "two.save").read_text().split("\n")[0]
        )["schema"]
        == 2
    )


def test_a_guest_has_names_only_and_a_cap(duel, tmp_path):
    guest = Sitting("sc1", tmp_path / "guest", kiosk=True)
    for line in f"load {tmp_path}/one.save", f"scenario {tmp_path}/test.toml", "scenario ../test":
        assert not guest.send(line)["ok"]
    guest.do(*(f"save s{number}" for number in range(KIOSK_SAVES)))
    assert f"limit here is {KIOSK_SAVES}" in guest.send("save more")["text"]
    guest.do("save s1")


def listed(sitting):
    """The lines that the list of saves offers."""
    sitting.do("load")
    return [choice.line for choice in sitting.reply.menu.choices]


def test_a_save_is_written_through_a_link_and_keeps_its_mode(duel, tmp_path):
    target = (tmp_path / "one.save").rename(tmp_path / "elsewhere")
    target.chmod(0o600)
    (tmp_path / "one.save").symlink_to(target)
    old = target.read_bytes()
    duel.do("next", "save one")
    assert (tmp_path / "one.save").is_symlink() and target.read_bytes() != old
    assert target.stat().st_mode & 0o777 == 0o600


def test_two_saves_that_differ_in_case_are_both_there(duel, tmp_path):
    duel.do("scenario sc1", "save camp")
    (tmp_path / "one.save").rename(tmp_path / "Camp.save")
    assert sorted(listed(duel)) == ["load Camp", "load camp"]
    assert [duel.do(f"load {name}")["scenario"] for name in ("Camp", "camp")] == ["test", "sc1"]


def test_whatever_is_listed_loads(duel, tmp_path):
    stems = ["a  b", "a b", "cafe\u0301", "x" * 65, "'q'", "con", "what?", "d:x", "100%25", "a\\b"]
    for stem in stems:
        (tmp_path / f"{stem}.save").write_bytes((tmp_path / "one.save").read_bytes())
    lines = listed(duel)
    assert len(set(lines)) == len(stems) + 1
    for line in *lines, "load what?", "load con", "load d:x", "load 100%25":
        assert "Loaded" in duel.do(line)["text"]


@pytest.mark.parametrize(
    ("written", "name", "stem"),
    [
        ("a.save.save", "a.save", "a.save"),
        ("x{}y", "x{}y", "x{}y"),
        ("con", "con", "%63on"),
        ("what?", "what?", "what%3F"),
        ("d:x", "d:x", "d%3Ax"),
    ],
)
def test_whatever_is_saved_is_listed_loads_and_suits_windows(duel, tmp_path, written, name, stem):
    assert f"  load {name} " in duel.do(f"save {written}", "load")["text"]
    assert "Loaded" in duel.do(f"load {name}")["text"]
    assert (tmp_path / f"{stem}.save").exists()


@pytest.mark.parametrize("names", ["one two test-1", "one, two, test-1"])
def test_discard_takes_several_or_none_of_them(duel, tmp_path, names):
    duel.do("save two", "save two more", "scenario sc1")
    assert not duel.send("discard one three")["ok"]
    assert "no unfinished" in duel.do(f"discard {names}", "y", "games")["text"]
    assert listed(duel) == ["load two more"]


def test_each_new_name_is_synced_with_its_folder(tmp_path, monkeypatch):
    synced = set()
    monkeypatch.setattr(os, "fsync", lambda handle: synced.add(os.fstat(handle).st_ino))
    Sitting("sc1", tmp_path / "new").do("move t1 0504", "save one")
    folders = [tmp_path, *(path for path in tmp_path.rglob("*") if path.is_dir())]
    assert len(folders) == 5 and {folder.stat().st_ino for folder in folders} <= synced


def test_what_a_killed_save_left_is_swept_but_not_a_save_under_way(duel, tmp_path):
    owner = next(tmp_path.glob("games/*/*"))
    old, live = tmp_path / f".{'a' * 12}.tmp", tmp_path / f".{'b' * 12}.tmp"
    for draft in old, live, owner / old.name:
        draft.touch()
    os.utime(old, (0, 0))
    duel.do("save one", "continue")
    assert list(tmp_path.rglob("*.tmp")) == [live]


def test_a_later_format_s_unknown_field_is_not_called_damage(duel, tmp_path):
    path = tmp_path / "one.save"
    path.write_bytes(edited(path.read_bytes(), 0, lambda header: header.update(format=99, new=1)))
    assert "from a later version" in duel.send("load one")["text"]
