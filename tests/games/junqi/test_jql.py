"""Set-ups in the files of QQ's game, and favourites that are replaced."""

import pytest

from tests.helpers import Sitting

HEADER = b"QQGame JQL File\x00\x57\x04\x00\x00"
ROWS = [
    [5, 6, 7, 7, 8],
    [8, 0, 9, 0, 9],
    [10, 10, 0, 11, 11],
    [4, 0, 4, 0, 11],
    [13, 3, 13, 13, 12],
    [3, 2, 3, 12, 12],
]
FILE = HEADER + bytes(code for row in ROWS for code in row)


def army(answer, side):
    return {piece["at"]: piece["kind"] for piece in answer["pieces"] if piece["side"] == side}


def changed(**codes):
    data = bytearray(FILE)
    for point, code in codes.items():
        data[20 + (6 - int(point[1])) * 5 + "abcde".index(point[0])] = code
    return bytes(data)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("side", "expected"),
    [
        ("red", {"a6": "fm", "b6": "gn", "e6": "bg", "a3": "bm", "a2": "en", "b1": "fl"}),
        ("blue", {"e7": "fm", "d7": "gn", "a7": "bg", "e10": "bm", "e11": "en", "d12": "fl"}),
    ],
)
def test_a_file_is_deployed_as_its_player_sees_it_and_written_back_the_same(
    tmp_path, side, expected
):
    (tmp_path / "My Wall.JQL").write_bytes(FILE)
    sitting = Sitting("junqi", tmp_path / "home", side=side)
    assert expected.items() <= army(sitting.do('deploy "My Wall.JQL"'), side).items()
    sitting.do("keep ./Copy.jql")
    assert (tmp_path / "Copy.jql").read_bytes() == FILE
    assert "No set-up is kept" in sitting.do("deploy")["text"]


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "not a QQ set-up"),
        (b"QQGame JQS" + bytes(200), "record of a QQ game"),
        (FILE[:-1], "this has 49"),
        (FILE + b"\r\n", "this has 52"),
        (changed(b5=12), "camp b5"),
        (changed(a6=1), "a6 needs a piece"),
        (changed(a6=6), "2 of the General"),
        (changed(a6=4, a3=5), "front row"),
        (changed(a1=2, b1=3), "headquarters"),
    ],
)
def test_a_bad_file_is_named_with_its_fault_and_changes_nothing(tmp_path, data, fault):
    (tmp_path / "bad.jql").write_bytes(data)
    sitting = Sitting("junqi", tmp_path / "home")
    before, answer = sitting.last["pieces"], sitting.send("deploy bad.jql")
    assert answer["text"].startswith("bad.jql: ")
    assert fault in answer["text"]
    assert (answer["ok"], answer["pieces"]) == (False, before)


@pytest.mark.parametrize("line", ["deploy none.jql", "keep no/folder.jql", "keep folder.jql"])
def test_a_path_that_will_not_serve_is_refused(tmp_path, line):
    (tmp_path / "folder.jql").mkdir()
    answer = Sitting("junqi", tmp_path / "home").send(line)
    assert not answer["ok"]
    assert line.split()[1] in answer["text"]


def test_a_guest_can_neither_read_nor_write_a_file(tmp_path):
    (tmp_path / "host.jql").write_bytes(FILE)
    sitting = Sitting("junqi", tmp_path / "home", kiosk=True)
    lines = ["deploy host.jql", "deploy none.jql", "keep host.jql", "keep new.jql"]
    answers = [sitting.send(line) for line in lines]
    assert {(answer["ok"], answer["text"]) for answer in answers} == {(False, answers[0]["text"])}
    assert [(path.name, path.read_bytes()) for path in tmp_path.glob("*.jql")] == [
        ("host.jql", FILE)
    ]


def test_a_favourite_with_the_name_of_a_file_is_still_deployed(tmp_path):
    sitting = Sitting("junqi", tmp_path / "home")
    kept, shelf = army(sitting.do("keep old"), "red"), sitting.console._session.shelf
    shelf.update({"setup ./mine.jql": shelf.values["setup old"]})
    assert army(sitting.do("shuffle", "deploy ./mine.jql"), "red") == kept


@pytest.mark.parametrize("name", ["wall", "wall.jql"])
def test_on_the_screen_keep_asks_before_it_replaces(tmp_path, name):
    sitting = Sitting("junqi", tmp_path / "home")
    sitting.console.resize(80, 24)
    first = army(sitting.do(f"keep {name}"), "red")
    assert not sitting.do(f"keep {name}")["confirm"]
    assert sitting.do("shuffle", f"keep {name}")["confirm"]
    assert army(sitting.do("n", f"deploy {name}"), "red") == first
    second = army(sitting.do("shuffle", f"keep {name}", "y"), "red")
    assert army(sitting.do("shuffle", f"deploy {name}"), "red") == second != first


def test_in_a_line_mode_keep_asks_nothing_and_replaces_when_given_twice(tmp_path):
    sitting = Sitting("junqi", tmp_path / "home")
    second = army(sitting.do("keep wall", "shuffle"), "red")
    refused = sitting.send("keep wall")
    assert (refused["ok"], refused["confirm"]) == (False, False)
    assert army(sitting.do("keep wall", "shuffle", "deploy wall"), "red") == second
