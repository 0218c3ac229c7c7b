import signal

from tests.editor.editing import Editing
from tests.frontends.tui.player import Player
from tests.helpers import Sitting, run


def spot(player, cell):
    """Where a hex is, by the rulers."""
    column = player.lines[1].index(cell[:2])
    row = next(y for y, line in enumerate(player.lines[2:], 2) if line.lstrip()[:2] == cell[2:])
    return column, row + (int(cell[:2]) % 2 == 0)


def drag(player, *cells):
    first, *others = (f"{x + 1};{y + 1}" for x, y in (spot(player, cell) for cell in cells))
    moves = "".join(f"\x1b[<32;{place}M" for place in others)
    player.send(f"\x1b[<0;{first}M{moves}\x1b[<0;{others[-1]}m")
    player.settle()


def test_a_mission_is_built_with_keys_and_mouse_then_saved_checked_and_played(tmp_path):
    with Player("edit", "bridge.toml", home=tmp_path) as player:
        assert 1002 in player.modes
        player.hit(*["right"] * 6)
        player.send("5 ")  # the river, and the pen down
        player.hit(*["down"] * 8, "backspace")
        player.send("6")
        drag(player, "0105", "0505", "1405")
        player.send("3")
        drag(player, "0202", "0302", "0402")
        player.hit("f4", "tab")
        player.tap("Commons tank")
        player.tap(spot(player, "0605"))
        assert "The Liberation need a unit" in player.text
        player.hit("tab")
        player.tap("Liberation truck")
        player.tap(spot(player, "1205"))
        player.say("objective 0705 The Bridge 3 commons", "turns 8", "balance 3")
        assert "3 battles, veteran v veteran" in player.text
        player.say("try", "move t1 0705")
        assert "T1 moves 0605 to 0705." in player.text
        player.say("edit", "save", "briefing Hold it.")
        player.hangup()
        assert player.wait_exit() in (128 + signal.SIGHUP, -signal.SIGHUP)
    file = tmp_path / "bridge.toml"
    assert "edits are back" in run("edit", file, folder=tmp_path / "saves", lines=["save"]).stdout
    assert run("check", file, folder=tmp_path).stdout == f"{file}: ok\n"
    terrain = Editing(file, tmp_path).cells("terrain")
    expected = {f"07{row:02}": "river" for row in range(1, 10)}
    expected |= {f"{column:02}05": "road" for column in range(1, 15)} | {"0705": "bridge"}
    assert {cell: name for cell, name in terrain.items() if name != "field"} == expected
    sitting = Sitting(file, tmp_path)
    assert "Hold it." in sitting.do("card")["text"]
    while not sitting.last["over"]:
        sitting.do("auto")
    assert sitting.last["objectives"][0]["name"] == "The Bridge"
