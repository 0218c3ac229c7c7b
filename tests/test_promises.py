"""Files and answers of each released format, kept for good. A sample is never edited."""

import json
import shutil

import pytest

from instantwar.games.registry import GAMES
from instantwar.storage.save_format import FORMAT
from tests.helpers import ROOT, Sitting, run

RELEASES = sorted((ROOT / "tests/fixtures").glob("format-*"))


def samples(pattern):
    found = [path for release in RELEASES for path in sorted(release.glob(pattern))]
    return pytest.mark.parametrize("sample", found, ids=lambda path: "/".join(path.parts[-3:]))


def still_holds(old, new):
    """Whether all that an answer once had is there, and the same. More may have been added."""
    if isinstance(old, dict):
        return all(key in new and still_holds(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(still_holds, old, new))
    return old == new


def header(path):
    return json.loads(path.read_bytes().partition(b"\n")[0])


@pytest.fixture
def home(sample, tmp_path):
    release = next(folder for folder in sample.parents if folder in RELEASES)
    return shutil.copytree(release / "home", tmp_path / "home")


def test_each_release_has_a_save_of_every_game():
    assert [release.name for release in RELEASES] == [f"format-{n + 1}" for n in range(FORMAT)]
    for number, release in enumerate(RELEASES, 1):
        headers = [header(path) for path in release.glob("home/*.save")]
        assert {(each["format"], each["game"]) for each in headers} == {(number, g) for g in GAMES}


@samples("home/*.save")
def test_an_old_save_opens_whole_plays_on_and_is_not_rewritten(sample, home):
    sitting = Sitting("", home, load=sample.stem)
    stored = json.loads((sample.parent.parent / "positions.json").read_text())[sample.stem]
    assert still_holds(stored, sitting.last)
    first = 0 if "campaign" in stored else 1  # which begins between battles
    assert sitting.do("rewind start")["turn"] == first
    played = len(sitting.game.timeline)
    sitting.do("rewind stop", "auto")
    assert len(sitting.game.timeline) > played
    assert (home / sample.name).read_bytes() == sample.read_bytes()


@samples("home/games/*")
def test_an_old_autosave_is_continued_under_a_header_of_the_present_format(sample, home):
    sitting = Sitting("", home, resume=True)
    assert "T1 moves" in sitting.last["text"]
    sitting.do("next")
    assert [header(path)["format"] for path in home.glob("games/*/*/game.save")] == [FORMAT]


@samples("home/preferences.jsonl")
def test_old_preferences_records_and_favourites_are_read(sample, home):
    sitting = Sitting("junqi", home)
    assert {
        "pace": "fast",
        "colours": "16",
        "pieces": "chinese",
    }.items() <= sitting.console.preferences.items()
    assert "victory (+1) v recruit [dice]" in run("list", folder=home).stdout
    assert "fortress" in sitting.do("deploy")["text"]


@samples("transcripts/*.jsonl")
def test_an_old_scenario_and_script_get_the_same_answers(sample, tmp_path):
    start, *steps = map(json.loads, sample.read_text().splitlines())
    lines = [step["line"] for step in steps]
    done = run(sample.with_suffix(".toml"), "--json", *start["flags"], folder=tmp_path, lines=lines)
    for step, line in zip([start, *steps], done.stdout.splitlines(), strict=True):
        answer = json.loads(line)
        assert set(step["answer"].pop("legal")) <= set(answer["legal"])
        assert still_holds(step["answer"], answer), step.get("line")
