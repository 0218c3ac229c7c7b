from instantwar.core.tones import Tone
from tests.games.tank.battles import document
from tests.games.tank.test_files2014 import FILES
from tests.helpers import Sitting


def test_t21_the_last_battle_is_open_from_the_start(tmp_path):
    assert Sitting("sc1", tmp_path).do("scenario sc10")["scenario"] == "sc10"


def test_t23_a_blue_hex_moves_a_red_one_attacks_and_any_other_cancels(tmp_path):
    battle = document("T0101", "a0103", "a0106", terrain="./././././.", game="tank", title="Lane")
    sitting = Sitting(battle, tmp_path, dice="1")
    before = sitting.pick("0101")["pieces"]
    lights = sitting.console.screen().scene.lights
    assert lights == {"0101": Tone.SELECTED, "0102": Tone.REACH, "0103": Tone.TARGET}
    assert sitting.pick("0105")["pieces"] == before
    assert Tone.SELECTED not in sitting.console.screen().scene.lights.values()
    assert sitting.pick("0101", "0102")["pieces"][0]["at"] == "0102"
    assert sitting.pick("0105", "0102", "0103")["score"] == 1


def test_t28_a_2014_battle_opens_from_disk_and_its_save_stands_alone(tmp_path):
    for folder in "scs", "xml":
        (tmp_path / folder).mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    battle = tmp_path / "scs" / "FORD.SC"
    battle.write_text("XML\\Map.xml\r\n..\\xml\\battle.xml\r\nxml/units.xml", "utf-16")
    moved = Sitting(battle, tmp_path / "saves").do("move m1 0402", "save ford")
    for name in FILES:
        (tmp_path / name).unlink()
    loaded = Sitting("sc1", tmp_path / "saves").do("load ford")
    assert (loaded["pieces"], loaded["legal"]) == (moved["pieces"], moved["legal"])
    assert (loaded["pieces"][0]["at"], loaded["pieces"][0]["move"]) == ("0402", 2.5)
