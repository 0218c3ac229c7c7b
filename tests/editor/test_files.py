import codecs
import tomllib
from random import Random

import pytest

from instantwar.core.errors import Refusal
from instantwar.editor.rewrite import rewrite
from instantwar.system.paths import shipped
from tests.editor.editing import DUEL, Editing
from tests.games.tank.test_files2014 import FILES
from tests.helpers import Sitting, position

TANK = [
    path
    for path in sorted(shipped("scenarios").rglob("*.toml"))
    if '"tank"' in (text := path.read_text("utf-8")) and "[[battles]]" not in text
    if tomllib.loads(text).get("game", "tank") == "tank"
]

BY_HAND = '''# My first battle
game = "tank"
title = "Ford"   # a working title

# The river runs south.
[map]
terrain = """
  ..~..
  ..b..
"""

# Ours
[[units]]
side = "commons"
kind = "tank"
at = "0101"  # on the hill, one day

# Theirs
[[units]]
side = "liberation"
kind = "truck"
at = "0501"
[units.costs]
river = 2

# The end
'''
INLINE = """game = "tank"
title = "Ford"
grades.clear = 1
map = { terrain = ".....\\n....." }
units = [
  { side = "commons", kind = "tank", at = "0101" },  # ours
  { side = "liberation", kind = "truck", at = "0501" },
]
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "ford.toml").write_text(BY_HAND)
    return tmp_path / "ford.toml"


@pytest.mark.parametrize("path", TANK, ids=lambda path: path.stem)
def test_opening_and_saving_a_shipped_scenario_changes_no_byte(tmp_path, path):
    (copy := tmp_path / "copy.toml").write_bytes(data := path.read_bytes())
    editing = Editing(copy, tmp_path)
    assert editing.do("save")["faults"] == [] and copy.read_bytes() == data
    editing.do("set place Nowhere", "save")
    changed = set(copy.read_text("utf-8").splitlines()) ^ set(data.decode().splitlines())
    assert 'place = "Nowhere"' in changed and all(line.startswith("place = ") for line in changed)
    assert rewrite("copy", data.decode(), {}, {}) == data.decode()


def test_a_save_keeps_the_comments_the_order_and_the_layout(file, tmp_path):
    lines = "title The Ford", "turns 8", "paint forest 0202", "erase 0101", "set 0501 order patrol"
    Editing(file, tmp_path).do(*lines, "put commons infantry 0102", "set fog on", "save")
    expected = (
        BY_HAND.replace('"Ford"   # a working title', '"The Ford"   # a working title\nturns = 8')
        .replace("\n# The river", '\n[options]\nfog = "on"\n\n# The river')
        .replace("..b..", ".fb..")
        .replace(
            '[[units]]\nside = "commons"\nkind = "tank"\nat = "0101"  # on the hill, one day\n', ""
        )
        .replace('"0501"\n', '"0501"\norder = "patrol"\n')
        .replace("= 2\n", '= 2\n\n[[units]]\nside = "commons"\nkind = "infantry"\nat = "0102"\n')
    )
    assert file.read_text() == expected


@pytest.mark.parametrize("start", [BY_HAND, INLINE, 'base = "tutorial"\n# Mine\n', None])
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_whatever_is_edited_the_file_reads_back_the_same(tmp_path, start, seed):
    rng, file = Random(seed), tmp_path / "any.toml"
    if start:
        file.write_text(start)
    editing = Editing(file, tmp_path)
    lines = (
        "put commons tank H; put liberation truck H H; erase H H H; erase 0101-0502; move H H; "
        "set H costs.forest 3; set H costs none; set H attack 5; objective H Mill N; undo N; "
        "exit commons H N; town H Olmedo; paint forest H; raise H; size 6 N; y; set fog on; "
        'set fog none; set grades.clear N; set kinds.gun.commons.move 0.5; event N "Go" \\ now; '
        f"event N none; briefing + {'Hold the line, come what may. ' * 5}; save"
    )
    for _ in range(40):
        line = rng.choice(lines.split("; ")).replace(" N", f" {rng.randint(2, 4)}")
        editing.send(
            " ".join(
                f"0{rng.randint(1, 5)}0{rng.randint(1, 2)}" if word == "H" else word
                for word in line.split()
            )
        )
    editing.do("save")
    assert (
        Editing(file, tmp_path).editor._session.draft.document
        == editing.editor._session.draft.document
    )


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + BY_HAND.replace("\n", "\r\n").encode(),
        BY_HAND.encode("utf-16"),
        BY_HAND.replace("[[units]]", "[[Units]]").replace("title", "Title").encode(),
        BY_HAND.replace('"0101"', "0101").rstrip().encode(),
    ],
)
def test_a_file_as_people_save_it_is_edited_as_a_clean_one_is(file, tmp_path, data):
    (other := tmp_path / "other.TOML").write_bytes(data)
    assert Editing(other, tmp_path).do("save") and other.read_bytes() == data
    for path in file, other:
        Editing(path, tmp_path).do("title Weir", "move 0101 0102", "put commons tank 0201", "save")
    assert position(Editing(other, tmp_path).last) == position(Editing(file, tmp_path).last)
    saved = other.read_bytes()
    assert b"# Theirs" in saved and saved.count(b"\r\n") in (0, saved.count(b"\n"))
    assert (b"\r" in saved, saved[:3] == codecs.BOM_UTF8) == (b"\r" in data,) * 2


def test_save_asks_before_it_overwrites_what_changed_meanwhile(file, tmp_path):
    editing = Editing(file, tmp_path)
    assert not editing.do("turns 8", "save", "turns 9", "save")["confirm"]
    file.write_text(theirs := f"{BY_HAND}# by another hand\n")
    assert editing.do("save")["confirm"] and editing.do("n") and file.read_text() == theirs
    assert editing.do("save", "y")["saved"] and "turns = 9" in file.read_text()


def test_a_dropped_link_or_a_quit_loses_no_edit_and_undo_drops_them(file, tmp_path):
    left = position(Editing(file, tmp_path).do("put commons tank 0102"))
    again = Editing(file, tmp_path)
    assert position(again.last) == left and "unsaved edits are back" in again.last["text"]
    assert file.read_text() == BY_HAND
    assert again.do("quit")["confirm"] and again.do("y")
    assert len(Editing(file, tmp_path).do("look 0102")["pieces"]) == 3
    Editing(file, tmp_path).do("undo")
    assert len(Editing(file, tmp_path).last["pieces"]) == 2


def test_recovered_edits_do_not_overwrite_a_newer_file_unasked(file, tmp_path):
    Editing(file, tmp_path).do("turns 8")
    file.write_text(INLINE)
    again = Editing(file, tmp_path)
    assert not again.last["saved"] and again.do("save")["confirm"]
    assert again.do("y") and file.read_text() == BY_HAND.replace("title\n", "title\nturns = 8\n")


def test_a_save_that_fails_says_so_and_keeps_the_edits(tmp_path):
    (folder := tmp_path / "gone").mkdir()
    editing = Editing(folder / "new.toml", tmp_path)
    editing.do(*DUEL)
    folder.rmdir()
    assert editing.send("save")["text"].startswith("Not saved: there is no such file or folder.")
    assert editing.do(f"save {tmp_path / 'here'}")["saved"] and (tmp_path / "here.toml").exists()


def test_a_2014_battle_is_saved_as_toml_beside_it(tmp_path):
    (tmp_path / "xml").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    (old := tmp_path / "FORD.SC").write_text(listed := "xml/map.xml\nxml/battle.xml\nxml/units.xml")
    Editing(old, tmp_path).do("save")
    assert old.read_text() == listed
    assert position(Sitting(tmp_path / "FORD.toml", tmp_path).last) == position(
        Sitting(old, tmp_path).last
    )
    assert Editing(old, tmp_path).do("save")["confirm"]


def test_a_guest_edits_by_name_alone_and_a_shipped_battle_as_a_copy(file, tmp_path):
    for written in file, "../ford", "ford.toml", "..":
        with pytest.raises(Refusal, match="name"):
            Editing(written, tmp_path, kiosk=True)
    editing = Editing("sc1", tmp_path, kiosk=True)
    assert not editing.send(f"save {tmp_path}/out.toml")["ok"]
    assert editing.do("turns 3", "save")["text"] == "Saved my-sc1."
    assert [path.name for path in (tmp_path / "data" / "scenarios").iterdir()] == ["my-sc1.toml"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BY_HAND.replace("..b..", "..q.."), "line 9"),
        (BY_HAND.replace('"tank"\ntitle', '"hq"\ntitle'), "another game"),
        (BY_HAND + "[[battles]]\n", "a campaign"),
        ("title = Ford", "line 1"),
        (BY_HAND.replace('"tank"\ntitle', '"tnak"\ntitle'), "Did you mean tank"),
    ],
)
def test_a_file_that_cannot_be_drawn_is_refused_with_its_cause(file, tmp_path, text, reason):
    file.write_text(text)
    with pytest.raises(Refusal, match=reason):
        Editing(file, tmp_path)


def test_a_file_with_other_faults_opens_to_be_mended(file, tmp_path):
    file.write_text(BY_HAND.replace('"truck"', '"trukc"'))
    editing = Editing(file, tmp_path)
    assert len(editing.last["faults"]) == 1
    assert editing.do("set 0501 kind truck", "save")["faults"] == []
    assert file.read_text() == BY_HAND


def test_an_empty_file_is_begun_as_a_new_one_is(file, tmp_path):
    file.write_text("")
    assert not Editing(file, tmp_path).do(*DUEL, "save")["confirm"]
    assert len(Sitting(file, tmp_path).last["pieces"]) == 2
