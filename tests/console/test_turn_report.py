"""The report of the enemy's turn, and its marks on the map."""

import pytest

from instantwar.core.tones import Tone
from tests.console.battles import DUEL, FIVE
from tests.helpers import ROOT, Sitting

# The gun destroys the truck on any roll, and the infantry marches one hex.
AMBUSH = DUEL | {
    "kinds": {"gun": {"attack": 60, "defence": 5, "move": 1, "range": 3}},
    "units": [
        {"side": "commons", "kind": "truck", "at": "0102"},
        {"side": "commons", "kind": "tank", "at": "0104"},
        {"side": "liberation", "kind": "gun", "at": "0301", "order": "patrol", "radius": 0},
        {"side": "liberation", "kind": "infantry", "at": "0804", "order": "march"},
    ],
}


def marks(sitting):
    lights = sitting.console.screen().scene.lights
    return {cell: tone for cell, tone in lights.items() if tone in (Tone.TRAIL, Tone.LOSS)}


def test_the_turn_opens_on_its_losses_and_they_stay_marked_until_the_first_order(tmp_path):
    sitting = Sitting(AMBUSH, tmp_path, dice="1")
    last = sitting.do("next")["text"].splitlines()[-1]
    assert last.startswith("Lost: ") and last.endswith(" at 0102.")
    sitting.do("look 0104", "score")
    assert marks(sitting) == {"0102": Tone.LOSS, "0804": Tone.TRAIL}
    sitting.do("move 0104 0103")
    assert marks(sitting) == {}
    assert "at 0102" in sitting.do("report")["text"]


def test_a_continued_game_opens_on_the_report_too(tmp_path):
    last = Sitting(AMBUSH, tmp_path, dice="1").do("next")["text"].splitlines()[-1]
    assert Sitting("", tmp_path, resume=True).last["text"].endswith(last)


def test_a_save_without_typed_events_claims_no_losses(tmp_path):
    sitting = Sitting("", tmp_path, load=str(ROOT / "tests/fixtures/format-1/home/tank.save"))
    assert "No losses" not in sitting.last["text"]
    assert "Nothing." not in sitting.do("report")["text"] and "moves" in sitting.last["text"]


def test_there_is_none_before_the_enemy_has_played(tmp_path):
    assert "not had a turn" in Sitting(DUEL, tmp_path).send("report")["text"]


@pytest.mark.parametrize("name", FIVE)
def test_every_game_reports_in_at_most_three_lines_that_fit(tmp_path, name):
    sitting, losses = Sitting(name, tmp_path, ai="recruit"), 0
    for _ in range(40):
        lines = sitting.do("auto")["text"].splitlines()
        first = [n for n, text in enumerate(lines) if text.startswith(("Lost: ", "No losses."))]
        if first:
            report = lines[first[-1] :]
            assert len(report) <= 3 and max(map(len, report)) <= 78
            losses += report[0].startswith("Lost: ")
        if losses or sitting.last["over"]:
            break
    assert losses


def test_the_world_war_reports_purchases_less_refunds(tmp_path):
    sitting = Sitting("world", tmp_path, side="all")
    sitting.do("buy 8 infantry", "refund 1 infantry", "buy 1 infantry", "next")
    sitting.do("auto")
    assert "The enemy bought\n  USSR: 8 infantry" in sitting.do("report")["text"]


@pytest.mark.parametrize(
    ("fog", "said"), [("off", "neither moved nor attacked."), ("on", "Nothing was seen to move.")]
)
def test_only_in_fog_may_a_quiet_enemy_have_moved_unseen(tmp_path, fog, said):
    units = [AMBUSH["units"][0], AMBUSH["units"][3] | {"order": "patrol", "radius": 0}]
    battle = DUEL | {"units": units, "options": {"fog": fog}}
    assert Sitting(battle, tmp_path, ai="recruit").do("next")["text"].endswith(said)
