import json
import re
from pathlib import Path

import pytest

from instantwar.core.dice import FixedDice
from instantwar.core.errors import BadFile, Refusal
from instantwar.games.tank import GAME
from instantwar.games.tank.rules.combat import STANDARD_TABLE
from tests.games.tank.battles import read

ORIGINALS = Path(__file__).resolve().parents[4] / "shared" / "data" / "original-2014"
needs_originals = pytest.mark.skipif(
    not ORIGINALS.is_dir(), reason="the files of the 2014 game are not in ../shared"
)


def tags(**children):
    return "".join(f"<{tag}>{text}</{tag}>" for tag, text in children.items())


def tile(code, kind, picture="hex.png"):
    return tags(tile=tags(code=code, type=kind, file=f"tiles/{picture}"))


def counter(name, side, x, y, **more):
    return tags(counter=tags(name=name, side=side, startx=x, starty=y, **more)) + "\n"


def char(name, kind, costs, **factors):
    terrain = "".join(tags(terrain=tags(type=each, cost=cost)) for each, cost in costs.items())
    return tags(char=tags(name=name, type=kind, **factors) + terrain)


# Three rows of four hexes, so the turned map gains a closed first column.
SC = "xml/map.xml\nxml/battle.xml\nxml/units.xml"
FILES = {
    "xml/map.xml": f"""<?xml version="1.0" encoding="UTF-8"?>
<map><rows>
<row>gdwb</row>
<row>gggT</row>
<row>gg&amp;=</row>
</rows><tiles>
{tile("g", "grass")}{tile("d", "grass", "hex_dirt1.png")}{tile("w", "river")}{tile("T", "town")}
{tile("b", "road", "hex_bridgeew.png")}{tile("&amp;", "dirtroad")}{tile("=", "edge")}
</tiles><captions><caption><label>Alcal\xe1</label><x>170</x><y>40</y></caption></captions>
<levelrows><row>.*#.</row><row>....</row><row>*...</row></levelrows></map>""",
    "xml/battle.xml": f"""<scenario><name>Ford</name><turns>5</turns><music>none</music>
<crt><odds>0.333</odds><odds>1.5</odds><startdie>0</startdie><row>dx</row><row>-D</row></crt>
<counters>
{counter("duck", "a", 0, 0)}{counter("foot", "e", 1, 2, ai="patrol", range=2)}</counters>
</scenario>""",
    "xml/units.xml": "<sprites><chars>"
    + char("duck", "land", {"grass": 12, "river": 7}, attack=9, defence=5, movement=25, range=3)
    + char("foot", "infantry", {"town": -1}, attack=3, defence=1, movement=10, range=1)
    + "</chars></sprites>",
}


def load(old="", new="", sc=SC, encode=str.encode):
    assert any(old in text for text in FILES.values())

    def open_beside(path):
        if path not in FILES:
            raise Refusal(f"There is no {path}.")
        return encode(FILES[path].replace(old, new, 1))

    return GAME.importers[".sc"]("ford.sc", sc, open_beside)


def load_original(name):
    text = (ORIGINALS / "scs" / f"{name}.sc").read_text()
    return GAME.importers[".sc"](name, text, lambda path: (ORIGINALS / path).read_bytes())


def test_t28_t29_the_map_is_turned_a_quarter_turn():
    document, warnings = load()
    assert document["map"]["terrain"].splitlines() == ["_ . . .", "_ . . ,", "_ : . ~", "_ _ # b"]
    assert document["map"]["altitude"].splitlines() == ["1 2 1 1", "1 1 1 2", "1 1 1 3", "1 1 1 1"]
    assert document["towns"] == [{"name": "Alcal\xe1", "at": "0304"}]
    assert not warnings


def test_t30_turns_table_counters_and_orders():
    document, _ = load()
    rules = read(document)
    assert (document["title"], rules.scenario.turns) == ("Ford", 5)
    assert rules.scenario.table.headings == ("1:3", "3:2")
    assert rules.scenario.table.rows == {0: ("D", "X"), 1: ("-", "DD")}
    assert [(unit.side, unit.start, unit.order, unit.radius) for unit in rules.units] == [
        ("commons", "0401", "march", 0),
        ("liberation", "0202", "patrol", 2),
    ]


def test_t31_a_files_own_factors_and_costs_win():
    duck, foot = (unit.kind for unit in read(load()[0]).units)
    assert (duck.id, duck.attack, duck.defence, duck.move, duck.range) == ("amphibian", 9, 5, 25, 3)
    assert {("field", 12), ("brown_field", 12), ("river", 7), ("forest", 20)} <= set(duck.costs)
    assert (duck.infantry, foot.infantry, "town" in dict(foot.costs)) == (False, True, False)


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("</tiles>", tile("g", "swamp") + "</tiles>", 'line 9: The tile code "g" is defined twice'),
        ("<row>.*#.", "<row> *#.", 'line 10: The altitude " " is not'),
        ("<row>....", "<row>..?.", 'The altitude "?" is not'),
        ("gg&amp;=", "gg&amp;", "line 5: This row has 3 hexes of 4"),
    ],
)
def test_t32_an_untidy_map_gets_a_warning_and_is_the_same(old, new, warning):
    document, (found,) = load(old, new)
    assert warning in found
    assert document == load()[0]


def test_t31_a_misspelt_infantry_does_not_pass_in_silence():
    _, (warning,) = load("<type>infantry", "<type>infantery")
    assert "Did you mean infantry?" in warning


def test_t32_the_later_of_two_counters_goes_to_the_nearest_free_open_hex():
    more = counter("foot", "e", 3, 0) + counter("foot", "e", 3, 0) + counter("duck", "a", 2, 1)
    document, (warning,) = load("</counters>", more + "</counters>")
    # Beside 0404 are a river and a town, both closed to it, and 0303 is spoken for.
    first, second, third = (unit["at"] for unit in document["units"][2:])
    assert (first, third) == ("0404", "0303")
    assert second in ("0203", "0302", "0402")
    assert "line 7: This counter's hex, 0404, holds another counter" in warning


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_as_windows_saves_them(encoding):
    def encode(text):
        return ("\n" + text).replace("\n", " \r\n").replace("turns>", "Turns>").encode(encoding)

    sc = '"xml\\map.xml" \r\n\r\nxml\\battle.xml\r\nxml\\units.xml\r\n'
    assert load("defence>5</defence", "Defense> 5 </Defense", sc, encode) == load()


LAUGHS = '<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><scenario>&b;'


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("<scenario>", LAUGHS, "battle.xml, line 1: A DOCTYPE could define entities"),
        ("<scenario>", '<!DOCTYPE a SYSTEM "a.dtd"><scenario>', "A DOCTYPE"),
        ("Ford", "&ford;", "line 1, column 17: This is not sound XML: undefined entity"),
        ("</scenario>", "", "battle.xml, line 7"),
        ("Ford", "<a>" * 5000, "nested deeper than the limit of 20"),
        ("Ford", "<a/>" * 50_000, "more elements than the limit of 50,000"),
        ("Ford", "\0", "not a text file"),
        ("gdwb", "g" * 100, "the limit is 99 by 99"),
        ("gdwb", "gdw?", 'map.xml, line 3: No <tile> has the code "?"'),
        ("<type>river", "<type>lava", 'not "lava"'),
        ("<code>w", "<code>ww", "Expected one character in <code>"),
        ("<turns>5", "<turns>five", 'from 1 to 999 in <turns>, not "five"'),
        ("<turns>5</turns>", "", "This <scenario> has no <turns>"),
        ("<startx>0", "<startx>4", "line 4: Expected a whole number from 0 to 3 in <startx>"),
        ("<side>e", "<side>q", "Expected a or e in <side>"),
        ("<side>e", "<side>a", "The Liberation need a <counter>"),
        ("duck</name><side>", "dukc</name><side>", "Did you mean duck?"),
        ("</counters>", counter("duck", "a", 0, 0) * 499 + "</counters>", "the limit is 500"),
        ("</counters>", counter("duck", "a", 0, 0) * 10 + "</counters>", "no other is free"),
        ("<defence>5", "<defence>0", "units.xml, line 1: Expected a whole number from 1"),
        ("0.333", "1e999999999", "Expected odds such as"),
        ("0.333", "2", "must rise"),
        ("<row>dx", "<row>dq", "Expected 2 results"),
    ],
    ids=lambda text: text[:20].replace("\0", "NUL"),
)
def test_a_damaged_or_hostile_file_is_refused_with_its_cause(old, new, fault):
    with pytest.raises(BadFile) as bad:
        load(old, new)
    assert fault in bad.value.problems[0]


@pytest.mark.parametrize(
    ("sc", "fault"),
    [
        ("", "ford.sc: Expected three paths"),
        (SC.replace("battle", "lost"), "ford.sc, line 2: There is no xml/lost.xml."),
        ("xml/units.xml\nxml/battle.xml\nxml/map.xml", "names the map on its first line"),
        ("xml/map.xml\nxml/battle.xml\nxml/map.xml", "names the unit file on its third line"),
    ],
)
def test_t28_a_wrong_list_of_files(sc, fault):
    with pytest.raises(BadFile, match=fault):
        load(sc=sc)


def test_any_one_value_changed_gives_a_battle_or_a_fault_in_the_files_own_terms():
    values = ["", " ", "-1", "0", "0.01", "99.99", "1000", "e", "g", "edge", "\x85", "9" * 50]
    elements = sorted(
        {found for text in FILES.values() for found in re.findall(r"<\w+>[^<]*<", text)}
    )
    played = 0
    for element in elements:
        for value in values:
            try:
                document, _ = load(element, re.sub(">.*<", f">{value}<", element, flags=re.S))
            except BadFile as bad:
                assert all(re.match(r"xml/\w+\.xml, line \d", each) for each in bad.problems)
            else:
                played += bool(read(document))
    assert played > 100


@needs_originals
@pytest.mark.parametrize(("name", "untidy"), [("sc1", 0), ("sc2", 3), ("sc3", 2)])
def test_every_first_move_of_the_original_battles(name, untidy):
    document, warnings = load_original(name)
    rules = read(document)
    pieces = rules.start(FixedDice()).state.by_hex()
    for expected in json.loads((ORIGINALS / "reach.json").read_text())[name]:
        piece = pieces[expected["at"]]
        assert rules.side(piece) == {"a": "commons", "e": "liberation"}[expected["unit"][0]]
        assert sorted(rules.reach(piece.unit, piece.at, pieces)) == expected["moves"]
    assert len(warnings) == untidy
    assert rules.scenario.table.rows == STANDARD_TABLE.rows
    assert rules.scenario.table.columns == STANDARD_TABLE.columns
    assert all(rules.ground.terrain[town["at"]] == "town" for town in document["towns"])
