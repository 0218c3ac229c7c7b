from tests.frontends.tui.player import Player


def test_a_game_is_played_to_its_end_at_80x24(tmp_path):
    with Player(
        "hq", "--seed", "1", "--ai", "random", "--dice", "6,1,5,6", home=tmp_path
    ) as player:
        player.say("set pace instant", "place tank c3", "auto")
        assert [line[:4].strip() for line in player.lines[2:16]] == [
            str(n) for n in range(14, 0, -1)
        ]
        player.tap("March:")
        assert "11 of 11" in player.text
        player.say("move c3 c4")
        assert "T2" in player.text
        for _ in range(40):
            if "wins" in player.lines[0]:
                break
            player.say("auto")
        assert "South wins" in player.text
        assert player.quit() == 0
