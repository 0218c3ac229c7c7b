"""The title, the menu of games, and finding help."""

import pytest

from instantwar.games.registry import GAMES
from tests.helpers import SHIPPED, Sitting


def title(folder):
    return " ".join(
        block.lead + block.text for block in Sitting("sc1", folder).console.splash().body if block
    )


def test_only_the_first_start_offers_the_tutorial_and_each_names_the_campaign(tmp_path):
    assert '"tutorial"' in title(tmp_path) and "campaign" in title(tmp_path)
    Sitting("sc1", tmp_path).do("next")
    assert '"tutorial"' not in title(tmp_path) and "campaign" in title(tmp_path)


@pytest.mark.parametrize(("name", "own"), [("sc1", "tutorial"), ("world", "world-tutorial")])
def test_tutorial_teaches_the_game_in_hand(tmp_path, name, own):
    assert Sitting(name, tmp_path).do("tutorial")["scenario"] == own


def test_line_mode_lists_unfinished_games_and_then_every_scenario_under_its_game(tmp_path):
    sitting = Sitting("sc2", tmp_path)
    rows = sitting.do("next", "scenario")["text"].splitlines()
    assert rows[1].startswith("  continue sc2-1")
    headings = [row for row in rows[2:] if not row.startswith(" ")]
    assert [row[:15].strip() for row in headings] == [about.name for about in GAMES.values()]
    assert {row.split()[1] for row in rows if row.startswith("  setup")} == {*SHIPPED, "random"}


def test_a_window_has_a_row_for_each_game_which_opens_its_scenarios(tmp_path):
    console = Sitting("sc1", tmp_path).console
    console.resize(80, 24)
    rows = console.send("scenario").menu.choices
    assert max(len(row.label) for row in rows) <= 74
    opened = [console.send(row.line).menu for row in rows if row.line.startswith("scenario")]
    lines = {row.line for menu in opened for row in menu.choices}
    assert lines == {"scenario", *(f"setup {name}" for name in (*SHIPPED, "random"))}


def test_a_win_counts_as_progress(tmp_path):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "walkover.toml").write_text(
        'game = "tank"\ntitle = "Walkover"\nturns = 1\nai = "recruit"\n'
        'units = [{side = "commons", kind = "tank", at = "0101"},'
        ' {side = "liberation", kind = "truck", at = "0201"}]\n[map]\nterrain = "..."\n'
    )
    sitting = Sitting("walkover", tmp_path, dice="1")
    assert " 0 of " in sitting.do("scenario")["text"].splitlines()[1]
    assert sitting.do("attack 0101 0201")["winner"] == "commons"
    assert " 1 of " in sitting.do("scenario")["text"].splitlines()[1]


@pytest.mark.parametrize(
    ("name", "topic", "words"),
    [
        ("world", "technology", "jet power"),
        ("world", "jet power", "jet power"),
        ("world", "blitz", "blitz"),
        ("world", "W11", "w11. a technology"),
        ("hq", "shoot", "tanks shoot infantry"),
        ("hq", "t14", "t14"),
        ("sc1", "dispersed", "dispersed"),
        ("junqi", "railway", "railway"),
        ("tyke", "y10", "y10 stacks that meet"),
    ],
)
def test_a_rule_s_word_or_number_finds_its_section(tmp_path, name, topic, words):
    text = Sitting(name, tmp_path).do(f"help {topic}")["text"]
    assert words in " ".join(text.lower().replace("_", " ").split())
