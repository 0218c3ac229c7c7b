"""The world war on a real terminal of 80x24: by typing, by keys alone and by mouse alone."""

from tests.frontends.tui.player import Player


def seated(tmp_path, *arguments):
    player = Player(*arguments, "--seed", "1", "--ai", "recruit", home=tmp_path)
    player.say("set pace instant")
    return player


def enter_until(player, title):
    """Take the suggestions, and close the pages, until the title bar shows a phase."""
    for _ in range(100):
        if title in player.lines[0] and "Enter closes" not in player.lines[-1]:
            return player.text
        player.hit("enter")
    raise AssertionError(f"{title} never came:\n{player.text}")


def quiet_turn(player, power):
    enter_until(player, f"{power}: Purchase")
    player.say("buy 2 infantry", "next", "next", "next", "place all", "next")


def fight_out(player, following):
    """Finish the battle in hand, and begin another."""
    if "Enter closes" not in player.lines[-1]:
        player.say("storm")
    player.say(f"fight {following}")


def finish_turn(player, power):
    enter_until(player, f"{power}: Non-combat Move")
    player.say("next", "place all", "next")


def test_a_round_as_the_allies_with_a_sea_battle_and_a_landing(tmp_path):
    with seated(tmp_path, "world") as player:
        assert "RU[RUS]" in player.text
        player.say("buy 8 inf", "next", "move kar fin 2 inf via znor", "move rus fin 2 arm")
        player.say("move zbar zbal 1 sub", "next", "fight fin")
        assert "Landing in Finland/Norway, round 1" in player.text
        fight_out(player, "zbal")
        assert "Battle of the Baltic Sea, round 1" in player.text
        finish_turn(player, "USSR")
        quiet_turn(player, "UK")
        quiet_turn(player, "USA")
        assert "The War Correspondent, round 1" in player.text
        assert "Round 2" in enter_until(player, "USSR: Purchase")
        assert player.quit() == 0


def test_a_round_as_the_axis_with_a_sea_battle_and_a_landing(tmp_path):
    with seated(tmp_path, "world", "--side", "axis") as player:
        quiet_turn(player, "Germany")
        assert "JP[JAP]" in enter_until(player, "Japan: Purchase")
        player.say("buy 1 sub", "next", "move jap mid 2 inf")
        player.say("move zsol zcpa 1 sub", "move zcar zcpa 1 bat", "next", "fight mid")
        assert "Landing in Midway Island, round 1" in player.text
        fight_out(player, "zcpa")
        assert "Battle of the Central Pacific, round 1" in player.text
        finish_turn(player, "Japan")
        assert "Round 2" in enter_until(player, "Germany: Purchase")
        assert player.quit() == 0


def test_the_soviet_opening_takes_under_four_dozen_keys(tmp_path):
    with seated(tmp_path, "world", "--dice", "1,1,1,1,1,1,1,1,6,6,6,6,6") as player:
        pressed = []

        def hit(*keys):
            pressed.extend(keys)
            player.hit(*keys)

        def choose(code):
            while f"[{code}]" not in player.text:
                assert len(pressed) < 60
                hit("tab")
            hit("enter")

        hit(*["right"] * 8, "up", "enter")
        choose("FIN")
        hit("down", "enter")
        assert "Planned: FIN 92%" in player.text
        hit(*"next", "enter", "enter")
        assert "The USSR takes Finland/Norway." in player.text
        hit("enter", *"land", "enter", *"next", "enter", "enter")
        assert "All are placed" in player.text
        assert len(pressed) + len("next\r") < 48


def test_a_turn_opens_on_all_europe_with_north_africa(tmp_path):
    with seated(tmp_path, "world") as player:
        player.say("next")
        for area in [
            "GBR",
            "FIN",
            "KAR",
            "RUS",
            "CAU",
            "UKR",
            "EEU",
            "GER",
            "WEU",
            "SEU",
            "ALG",
            "LIB",
            "EGY",
        ]:
            assert area in player.text, area
        assert "3i 2a 1f" in player.text  # in Ukraine


def test_the_overview_is_coloured_land_and_has_letters_only_without_colour(tmp_path):
    for colours, lettered in ("256", False), ("none", True):
        with seated(tmp_path / colours, "world", "--colors", colours) as player:
            player.say("next", "zoom overview")
            assert ("rrrr" in player.text) == lettered


def test_the_tutorial_can_be_played_with_the_mouse(tmp_path):
    with seated(tmp_path, "world-tutorial") as player:

        def row(label):
            """The last match is the menu's: a lesson may name the same row."""
            y = max(y for y, text in enumerate(player.lines[:-2]) if label in text)
            player.tap((player.lines[y].rindex(label) + 2, y))

        def command(name):
            player.tap("F5 menu")
            x, y = player.find("Orders and commands")
            y += next(
                n for n, text in enumerate(player.lines[y:]) if text[x + 1 :].startswith(name)
            )
            player.tap((x + 2, y))

        x, y = player.find("<  0 >")
        player.tap((x + 5, y))
        player.tap((x + 5, y))
        row("  Done")
        player.tap("UK[GBR]")
        player.tap("GE FIN")
        row("  Infantry and armour")
        row("> All")
        command("keep")
        command("next")
        row("> Fight FIN")
        row("  Fight to the end")
        assert "The UK takes Finland/Norway." in player.text
        player.tap("ATTACK")
        command("land")
        command("next")
        row("> GBR  inf")
        assert "places 2 infantry" in player.text
        assert "That is a whole turn" in player.text
