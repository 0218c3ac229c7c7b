import json
import os
import subprocess
import sys

import pytest

from instantwar.engine.match import Result, Share, tally
from tests.helpers import SHIPPED, run


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["sc77"], 1, "no scenario"),
        (["missing/file.toml"], 1, "no such file"),
        (["hq.toml"], 1, "no such file"),
        (["--load", "nothing"], 1, "no save"),
        (["--continue"], 1, "no unfinished game"),
        (["--side", "martians"], 1, "no side"),
        (["--dice", "1,x"], 1, "3,1,6"),
        (["hq", "--option", "quiet_limt=5"], 1, "Did you mean quiet_limit"),
        (["hq", "--option", "quiet_limit"], 2, "NAME=VALUE"),
        (["--ai", "genius"], 2, "veteran"),
        (["match", "sc1", "--players", "veteran,genius"], 1, "no player"),
        (["odds", "3 dragons", "1 infantry"], 1, "dragons"),
    ],
    ids=lambda value: "".join(value) if isinstance(value, list) else "",
)
def test_a_wrong_command_line_gets_a_sentence(tmp_path, arguments, status, words):
    done = run(*arguments, folder=tmp_path)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr and "Traceback" not in done.stderr


def test_list_names_every_scenario_in_the_campaign_s_order(tmp_path):
    names = [line.split()[0] for line in run("list", folder=tmp_path).stdout.splitlines()[1:]]
    battles = [name for name in names if name.startswith("sc")]
    assert battles == [f"sc{number}" for number in range(1, 11)]
    assert sorted(names) == SHIPPED


def test_check_passes_a_generated_battle_and_fails_a_broken_one(tmp_path):
    text = run("generate", "--seed", 3, folder=tmp_path).stdout
    (tmp_path / "good.toml").write_text(text)
    (tmp_path / "bad.toml").write_text(text.replace("turns", "truns"))
    assert run("check", "good.toml", folder=tmp_path).stdout == "good.toml: ok\n"
    both = run("check", "bad.toml", "good.toml", folder=tmp_path)
    assert both.returncode == 1
    assert "Did you mean turns" in both.stdout and "good.toml: ok" in both.stdout


def test_a_match_is_the_same_on_any_number_of_cores(tmp_path):
    def play(jobs):
        arguments = "sc1", "sc2", "--players", "recruit,random", "--games", 6, "--json"
        result = json.loads(run("match", *arguments, "--jobs", jobs, folder=tmp_path).stdout)
        assert [set(side.pop("turn_seconds")) for side in result["players"]] == [
            {"p50", "p95", "max"}
        ] * 2
        return result

    result = play(1)
    one, other = result["players"]
    assert result == play(2)
    assert one["wins"] + one["draws"] + one["losses"] == result["games"] == 6
    assert (one["wins"], one["pairs_won"]) == (other["losses"], other["pairs_lost"])


def test_a_pair_goes_to_the_better_summed_score():
    split = [Result(1, 1, ([], [])), Result(0, -3, ([], []))]
    one, other = tally(["a", "b"], split)
    assert (one.wins, one.losses, one.pairs_won, other.pairs_won) == (1, 1, 0, 1)


def test_the_interval_is_wilson_s():
    # Newcombe (1998), Statistics in Medicine 17: 81 of 263 gives 0.2553 to 0.3662.
    share = Share.of(81, 182, 263)
    assert (round(share.low, 4), round(share.high, 4)) == (0.2553, 0.3662)


def test_odds_as_json(tmp_path):
    # 1 in 6 against 2 in 6: of the 16 parts in 36 that end it, 4 win, 2 draw and 10 lose.
    chances = json.loads(run("odds", "1 infantry", "1 infantry", "--json", folder=tmp_path).stdout)
    assert chances == pytest.approx({"win": 0.25, "draw": 0.125, "loss": 0.625, "capture": 0.25})


def test_where_things_are_written_without_saves(tmp_path):
    (tmp_path / "here" / "saves").mkdir(parents=True)
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path / "data"), "INSTANTWAR_SAVES": ""}

    def play(folder, lines, *arguments):
        command = [sys.executable, "-m", "instantwar", *arguments]
        return subprocess.run(
            command, input=lines, text=True, capture_output=True, cwd=folder, env=environment
        )

    play(tmp_path / "here", "move t1 0504\nsave a\n")
    assert "T1 moves 0505 to 0504" in play(tmp_path, "save b\n", "--continue").stdout
    assert [path.name for path in tmp_path.glob("here/saves/*")] == ["a.save"]
    assert [path.name for path in tmp_path.glob("data/instantwar/saves/*")] == ["b.save"]


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("instantwar junqi-f", "junqi-flip"),
        ("instantwar --load b", "bridge"),
        ("instantwar --load m", "'my game'"),
        ("instantwar match tyke-", "tyke-tutorial"),
    ],
)
def test_the_shell_completes_names(tmp_path, words, offered):
    (tmp_path / "bridge.save").touch()
    (tmp_path / "my game.save").touch()
    environment = os.environ | {
        "_INSTANTWAR_COMPLETE": "bash_complete",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
        "INSTANTWAR_SAVES": str(tmp_path),
    }
    assert run(folder=tmp_path, env=environment).stdout == f"plain,{offered}\n"


def test_line_modes_do_not_load_textual(tmp_path):
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    imported = run("--json", folder=tmp_path, env=environment).stderr
    assert "instantwar.console.console" in imported and "textual" not in imported
    assert "charset_normalizer" not in imported
