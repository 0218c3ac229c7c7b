from tests.frontends.tui.player import Player


def test_a_game_is_played_to_its_end_at_80x24_and_the_series_goes_on(tmp_path):
    with Player("tyke", "--seed", "1", "--ai", "random", "--dice", "6,1", home=tmp_path) as player:
        player.say("set pace instant", "place base 0209", "auto")
        player.tap("B9")
        assert "which pieces leave the Base" in player.text
        for _ in range(40):
            if "wins" in player.lines[0]:
                break
            player.say("auto")
        assert "West wins   Series W1 E0" in player.lines[0]
        player.say("new", "y")
        assert "Set-up   West to place   Series W1 E0" in player.lines[0]
        assert player.quit() == 0
