"""Scenario files as people really save them."""

import re
import tomllib

import pytest
from msgspec.structs import replace

from instantwar.console.commands import setup
from instantwar.core.encoding import decode
from instantwar.core.errors import BadFile
from instantwar.scenarios import toml_text
from instantwar.scenarios.library import find_scenario, open_scenario
from instantwar.storage.catalogue import catalogue
from instantwar.system.paths import Paths, shipped
from tests.helpers import SHIPPED, Sitting, position, scenario_of

MILL = '''game = "tank"
title = "Ca\u00f1ada Mill"
turns = 12

[map]
terrain = """
. . f ~ . ,
= = = b = #
. s s ~ : .
"""

[[units]]
side = "commons"
kind = "tank"
at = "0102"
defence = 5

[[units]]
side = "liberation"
kind = "infantry"
at = "0602"
dispersed = true
'''

SAME = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "indented": lambda text: text.replace("\n", "\n\t").encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
}
SAME_MILL = SAME | {
    "windows-1252": lambda text: text.encode("cp1252"),
    "capitals": lambda text: text.upper().replace("CA\u00d1ADA MILL", "Ca\u00f1ada Mill").encode(),
    "mixed headers": lambda text: text.replace("[[units]]", "[[Units]]", 1).encode(),
    "american": lambda text: text.replace("defence", "defense").encode(),
    "short hex": lambda text: text.replace('"0102"', "102").encode(),
    "bare hex": lambda text: text.replace('"0102"', "0102 # west").encode(),
    "hex with a comma": lambda text: text.replace('"0102"', '"01,02"').encode(),
    "number in quotes": lambda text: text.replace("12", '"12"').encode(),
    "no-break spaces": lambda text: text.replace(" = ", "\u00a0= ").encode(),
    "pasted": lambda text: text.replace("Mill", "Mi\u00adl\u200bl").encode(),
    "tabs": lambda text: text.replace(" =", "\t=").encode(),
}


def played(folder, data, name="my b\u00e1ttle.toml"):
    (folder / name).write_bytes(data)
    sitting = Sitting(folder / name, folder, ai="random")
    return position(sitting.last), sitting.do("card")["text"], sitting.do("board")["cells"]


@pytest.mark.parametrize("form", SAME_MILL)
def test_every_way_of_saving_gives_the_same_game(tmp_path, form):
    assert played(tmp_path, SAME_MILL[form](MILL)) == played(tmp_path, MILL.encode())


@pytest.mark.parametrize("name", SHIPPED)
def test_each_shipped_scenario_survives_windows(tmp_path, name):
    text = (shipped("scenarios") / f"{name}.toml").read_text("utf-8")
    copy = "\ufeff" + text.replace("\n", "  \r\n").rstrip()
    assert played(tmp_path, copy.encode()) == played(tmp_path, text.encode())


def problems(folder, data):
    (folder / "bad.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    with pytest.raises(BadFile) as caught:
        open_scenario(folder / "bad.toml", "bad.toml")
    assert all(problem.startswith("bad.toml") for problem in caught.value.problems)
    return str(caught.value)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"tank"\ntitle', '"tnak"\ntitle', "line 1, game: .*Did you mean tank"),
        ('"commons"', "\u201ccommons\u201d", r"line 13, column \d+: .*curly quotes"),
        ('"commons"', "commons", r"line 13, column \d+: .*without quotes"),
        ('"commons"', '"commons', r"line 13, column \d+: .*no closing quotes"),
        ("defence", "defnce", r"line 16, units\[1\].defnce: .*Did you mean defence"),
        ("defence = 5", "defence = 5\ndefense = 6", "line 16.*twice"),
        ("turns = 12", "turns = 12\nturns = 9", "line 4.*twice"),
        ("turns = 12", "turns = 1000", "line 3.*999"),
        ("turns = 12", "turns = 12\nformat = 2", "format 2.*reads 1"),
        ("= = = b", "= = x b", "line 8, map.terrain: .*column 3"),
        ('"0602"', '"0902"', r"line 21, units\[2\].at: .*off the map"),
        ("Mill", r"\u001b[2J", "line 2.*control character"),
        ("Mill", "Mi\u202ell", 'line 2.*U.202E, after "Ca\u00f1ada Mi"'),
        ("Mill", "\x1b[2J", "line 2.*control character"),
        ("turns = 12", "turns = 1979-05-27", "line 3.*whole number"),
        ("turns = 12", "turns = 0x" + "f" * 9000, "line 3.*whole number"),
        ("turns = 12", "turns = " + "9" * 9000, "too many digits"),
        ("turns = 12", "turns = " + "[" * 9000, "nested"),
        ("turns = 12", "a." * 90_000 + "a = 1", "nested"),
        ("[map]", "[" + "a." * 90_000 + "a]", "nested"),
        ("[map]", "[" + '"a".' * 90_000 + "a]", "nested"),
        ("turns = 12", "a=" + '"\\' * 400_000, "Unescaped"),
        ("turns = 12", "".join(f"[t{n}]\n" for n in range(50_000)), "limit of 40,000"),
        (': .\n"""', ": .\n\u201d\u201d\u201d", "line 10: .*curly quotes"),
        ("game =", "gmae =", 'Is it "gmae"'),
        ("turns = 12", "#" + "x" * 1024 * 1024, "limit of 1 MB"),
        (". s s ~ : .\n", ". s s ~ : .\n" * 98, "99 by 99"),
        ("[[units]]", "[[units]]\n" * 251, "limit is 500"),
    ],
    ids=lambda value: value[:16],
)
def test_a_fault_is_named_with_its_place(tmp_path, old, new, message):
    found = problems(tmp_path, MILL.replace(old, new))
    assert re.search(message, found), found
    assert "\x1b" not in found


def test_a_file_s_warnings_are_shown_as_its_game_opens(tmp_path, monkeypatch):
    scenario = replace(scenario_of("sc1"), warnings=("old.sc: Two counters share a hex.",))
    monkeypatch.setattr(setup, "find_scenario", lambda home, name: scenario)
    assert "Two counters share a hex" in Sitting("old.sc", tmp_path).last["text"]


def test_all_of_a_file_s_faults_come_at_once(tmp_path):
    text = MILL.replace("12", "0").replace('"infantry"', '"cavalry"').replace("defence", "speed")
    assert sorted(re.findall(r"line (\d+)", problems(tmp_path, text)), key=int) == ["3", "16", "20"]


@pytest.mark.parametrize(
    ("data", "words"), [(b"", "empty"), (b"\x89PNG\x00\x81", "not a text file")]
)
def test_what_is_no_scenario_at_all(tmp_path, data, words):
    assert words in problems(tmp_path, data)


def test_a_name_is_looked_up_here_then_in_the_data_folder_then_among_the_shipped(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert find_scenario(Paths.find(), "sc1").title != "Ca\u00f1ada Mill"
    for folder, title in ("data/instantwar/scenarios", "Data"), ("scenarios", "Here"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "SC1.toml").write_text(MILL.replace("Ca\u00f1ada Mill", title))
        assert find_scenario(Paths.find(), "sc1").title == title


@pytest.mark.parametrize("pad", ["", " "])
@pytest.mark.parametrize(
    "title",
    [
        "\u78e8\u574a\u6865".encode("gbk"),
        "\u041c\u043e\u0441\u0442".encode("cp1251"),
        "Ca\u00f1ada".encode() + b"\xe9",
        b"Mill\x81",
    ],
)
def test_another_encoding_or_a_stray_byte_is_named_with_its_line(tmp_path, title, pad):
    data = (MILL + pad).encode().replace("Ca\u00f1ada Mill".encode(), title)
    assert re.search("Line 2 .*save the file as UTF-8", problems(tmp_path, data))


@pytest.mark.parametrize(
    "words", ["a\u00e7\u00e3o", "\u201cCAF\u00c9\u201d", "\u00ab\u00a0\u00e9t\u00e9\u00a0\u00bb"]
)
def test_windows_1252_is_read_even_beside_a_large_map(words):
    text = f"# {words}\n" + (shipped("scenarios") / "sc10.toml").read_text("utf-8")
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("quotes", ['"""', "'''"])
def test_a_text_of_several_lines_in_an_inline_table_is_read_as_written(quotes):
    text = f"map = {{ a = {quotes}\n# .\n[x]\nb = 01\n{quotes}, c = {quotes}\n# =\n{quotes} }}\n"
    assert toml_text.parse("x", text)[0] == {"map": {"a": "# .\n[x]\nb = 01\n", "c": "# =\n"}}


def test_the_writer_keeps_a_unit_s_own_tables_under_it():
    units = [{"kind": "tank", "costs": {"forest": 3}}, {"costs": {"road": 1}}, {"kind": "gun"}]
    document = {"game": "tank", "map": {"terrain": "..\n..\n"}, "units": units, "tags": ["a"]}
    assert tomllib.loads(toml_text.write(document)) == document


@pytest.mark.parametrize("stem", ["Mill Bridge", "Mill  Bridge", "Cafe\u0301 Mill"])
def test_a_name_with_spaces_starts_from_the_menu(tmp_path, stem):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / f"scenarios/{stem}.toml").write_text(MILL, "utf-8")
    sitting = Sitting("sc1", tmp_path)
    (name,) = (item.name for item in catalogue(sitting.home) if "Ca\u00f1ada" in item.title)
    assert sitting.do(f"setup {name}", "setup start")["scenario"] == name
