import pytest

from instantwar.core.tones import Tone
from tests.console.battles import DUEL, FIVE, where
from tests.helpers import Sitting, position, scenario_of


@pytest.fixture
def duel(tmp_path):
    return Sitting(DUEL, tmp_path)


@pytest.mark.parametrize(
    "line",
    [
        'scenario "sc2"',
        "Scenario SC2",
        "scenario 2",
        "  scen  'sc2' ",
        "scenario \u201csc2\u201d",
        'scenario"sc2"',
        "load sc2",
    ],
)
def test_case_spaces_quotes_and_prefixes_do_not_matter(duel, line):
    assert duel.do(line)["scenario"] == "sc2"


@pytest.mark.parametrize(
    "line",
    [
        "move 0102 0201",
        "0102 0201",
        "0102-0201",
        "\uff4d\uff4f\uff56\uff45\u3000t1 0201",
        "MOVE T1 201",
        "m t1 0201",
    ],
)
def test_an_order_has_many_spellings(duel, line):
    assert where(duel.do(line)) == ["0104", "0201"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("scoer", "Did you mean score?"),
        ("s", "could be"),
        ("zzzz", "Type help"),
        ("next please", "Type next alone"),
        ("y", "Nothing has been asked"),
        ("move 0102", "can come"),
        ("0102 0804", "range"),
        ("scenario nowhere", "no scenario"),
        ("help zzzz", "no help on"),
        ("set pace warp", "instant, fast, normal or slow"),
        ("seat martians human", "no side"),
        ("x" * 1001, "1,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refused_line_says_why_and_changes_nothing(duel, line, words):
    before = position(duel.last)
    answer = duel.send(line)
    assert not answer["ok"]
    assert words in answer["text"]
    assert position(answer) == before


@pytest.mark.parametrize("text", ["[/", "[b", "[i2]", "[/x]"])
def test_markup_is_only_text(tmp_path, text):
    sitting = Sitting(DUEL | {"briefing": f"See {text} here"}, tmp_path)
    assert f"See {text} here" in sitting.do("card")["text"]
    assert text in sitting.send(text)["text"]
    assert text in sitting.send(f"save {text}")["text"]


def test_control_characters_are_never_echoed(duel):
    assert "\x1b" not in duel.send("save \x1b[2J\x07")["text"] + duel.send("\x1b]0;x")["text"]


@pytest.mark.parametrize("command", ["new", "quit", "resign"])
def test_a_grave_command_asks_first(duel, command):
    before = position(duel.do("move t1 0201"))
    assert duel.do(command)["confirm"]
    assert duel.send("zzzz")["confirm"]
    assert position(duel.do("n")) == before


def test_another_command_takes_the_place_of_an_answer(duel):
    answer = duel.do("resign", "move t1 0201")
    assert not answer["confirm"] and not answer["over"]


def test_new_restarts_and_keeps_the_old_game(duel):
    assert where(duel.do("move t1 0201", "new", "y")) == ["0102", "0104"]
    assert where(duel.do("continue")) == ["0104", "0201"]


def test_resigning_ends_the_game(duel):
    answer = duel.do("resign", "y")
    assert (answer["over"], answer["winner"], answer["legal"]) == (True, "liberation", [])
    assert "over" in duel.send("next")["text"]


def test_a_seat_can_change_hands_and_the_score_card_says_so(duel):
    assert duel.do("seat liberation human", "next")["to_act"] == "liberation"
    assert duel.do("seat liberation recruit")["to_act"] == "commons"
    assert "seat changed hands" in duel.do("score")["text"]


def test_the_computer_moves_first_for_a_player_of_the_second_side(tmp_path):
    assert Sitting(DUEL, tmp_path, side="liberation").last["to_act"] == "liberation"


def test_watching_plays_the_game_out(tmp_path):
    assert Sitting(DUEL, tmp_path, side="none").last["over"]


def test_a_watched_game_with_no_end_rests(tmp_path, monkeypatch):
    monkeypatch.setattr("instantwar.core.rules.Rules.turn_cap", 2)
    sitting = Sitting(DUEL, tmp_path, side="none", dice="6,6,6,6,6,6,6,6,6")
    turn = sitting.last["turn"]
    assert "next to watch more" in sitting.last["text"]
    assert sitting.do("next")["turn"] == turn + 2


def test_the_level_is_the_enemy_s_and_never_an_ally_s(tmp_path):
    players = Sitting("world", tmp_path, side="ussr", ai="random").game.info.players
    assert [players[power] for power in ("ussr", "uk", "germany")] == ["human", "veteran", "random"]


def test_the_form_chooses_side_level_and_options(duel):
    assert "setup hq" in duel.do("scenario")["text"]
    duel.do("setup hq", "setup side north", "setup ai random", "setup quiet_limit 7", "setup start")
    assert duel.game.info.players == {"south": "random", "north": "human"}
    assert "quiet_limit=7" in duel.last["text"]


@pytest.mark.parametrize("name", FIVE)
def test_a_hint_is_legal_and_changes_nothing(tmp_path, name):
    sitting = Sitting(name, tmp_path, ai="random")
    before = position(sitting.last)
    answer = sitting.do("hint")
    assert position(answer) == before
    assert sitting.do(answer["text"].removeprefix("Hint: ").split(".")[0])


def test_auto_plays_one_turn_and_is_marked(duel):
    assert duel.do("auto")["turn"] == 2
    assert "(auto)" in duel.do("score")["text"]


def test_an_opponent_that_fails_is_reported_and_play_goes_on(duel, monkeypatch):
    monkeypatch.setattr(
        duel.game.scenario.definition.bots["recruit"](duel.game.rules).__class__, "plan", None
    )
    answer = duel.do("next")
    assert (answer["turn"], answer["to_act"]) == (2, "commons")
    assert "TypeError" in next((duel.home.data / "reports").iterdir()).read_text()


def test_a_hint_that_fails_is_reported_and_not_passed_off_as_advice(duel, monkeypatch):
    monkeypatch.setattr(
        duel.game.scenario.definition.bots["veteran"](duel.game.rules).__class__, "plan", None
    )
    before = position(duel.last)
    answer = duel.send("hint")
    assert not answer["ok"] and "A report is in" in answer["text"]
    assert position(answer) == before
    assert "TypeError" in next((duel.home.data / "reports").iterdir()).read_text()


def test_a_plan_for_a_position_that_has_gone_is_dropped(duel):
    console = duel.console
    console.send("next")
    job = console.job()
    assert console.job() is job
    console.send("seat liberation human")
    job.run()
    assert not console.deliver(job).frames
    assert duel.do("")["to_act"] == "liberation"


def test_t23_picking_lights_reach_and_targets_and_any_other_hex_cancels(duel):
    duel.pick("0102")
    lights = duel.console.screen().scene.lights
    assert [lights[cell] for cell in ("0102", "0201", "0302")] == [
        Tone.SELECTED,
        Tone.REACH,
        Tone.TARGET,
    ]
    duel.pick("0801")
    assert not duel.console.screen().scene.lights


def test_the_map_follows_an_order_as_it_is_typed(duel):
    assert duel.console.screen(typed="move t1").scene.lights["0201"] is Tone.REACH
    assert duel.console.screen(typed="move t1 0").scene.lights["0201"] is Tone.REACH
    assert not duel.console.screen(typed="save t1").scene.lights


def test_t24_the_computer_s_attacks_stay_until_the_player_acts(tmp_path):
    sitting = Sitting(DUEL, tmp_path, dice="6")
    sitting.do("next", "look 0302")
    assert [note.cells for note in sitting.console.screen().notes] == [("0302", "0102")]
    sitting.do("move t1 0201")
    assert not sitting.console.screen().notes


def test_tab_visits_just_the_units_that_can_act(tmp_path):
    sitting = Sitting(DUEL, tmp_path, dice="6")
    cycle = sitting.console.cycle
    sitting.do("move t1 0202")
    assert [cycle(None, 1), cycle("0104", 1), cycle("0202", 1)] == ["0104", "0202", "0104"]
    sitting.do("attack 0202 0302")
    assert [cycle("0104", 1), cycle("0104", -1)] == ["0104", "0104"]


def test_one_pick_never_ends_a_turn(tmp_path):
    sitting = Sitting("junqi-flip", tmp_path, side="all")
    played = len(sitting.game.timeline)
    sitting.pick("c6")
    assert len(sitting.game.timeline) == played
    sitting.pick("c6")
    assert sitting.game.timeline.entries[played].do == ("flip", "c6")


@pytest.mark.parametrize(
    ("begun", "whole"),
    [
        ("sco", ["score"]),
        ("set pace f", ["set pace fast"]),
        ("attack 0102 03", ["attack 0102 0302"]),
    ],
)
def test_completion(duel, begun, whole):
    assert duel.console.complete(begun) == whole


def test_hot_seat_blanks_a_dark_game_between_turns(tmp_path):
    sitting = Sitting("junqi", tmp_path, side="all")
    sitting.do("next")
    screen = sitting.console.screen()
    assert screen.curtain and sitting.reply.fresh
    assert not (screen.scene.stamps or screen.scene.panel or screen.notes)
    sitting.do("")
    assert sitting.console.screen().scene.stamps


def test_the_player_who_leaves_the_keyboard_lifts_no_curtain(tmp_path):
    sitting = Sitting("junqi", tmp_path, side="all")
    sitting.do("next")
    for line in "save a", "help", "quit", "n", "zzzz", "move a1":
        sitting.send(line)
        assert sitting.console.screen().curtain, line


def test_half_an_order_leaves_nothing_behind_in_line_mode(duel):
    before = position(duel.do("new"))
    assert position(duel.send("move 0102")) == before
    assert where(duel.do("0201")) == ["0102", "0104"]


def test_preferences_are_kept_and_two_logins_keep_each_other_s(tmp_path):
    one, other = Sitting(DUEL, tmp_path), Sitting(DUEL, tmp_path)
    one.do("set pace fast")
    other.do("set colors 16")
    kept = Sitting(DUEL, tmp_path).console.preferences
    assert (kept["pace"], kept["colours"], kept["zoom"]) == ("fast", "16", "best")


def test_a_lesson_waits_for_its_order_and_undo_brings_it_back(tmp_path):
    lessons = [{"say": "Move.", "await": "move 0102"}, {"say": "Look.", "await": "look"}]
    sitting = Sitting(DUEL | {"lessons": lessons}, tmp_path)
    assert sitting.do("look 0102")["lesson"] == "Move."
    assert sitting.do("move t1 0201")["lesson"] == "Look."
    assert sitting.do("undo")["lesson"] == "Move."
    assert "lesson" not in sitting.do("move t1 0201", "look 0102")


def test_tab_visits_every_target_that_the_scene_marks(tmp_path):
    sitting = Sitting("world-tutorial", tmp_path)
    sitting.do("buy 5 infantry", "next")
    sitting.pick("gbr")
    visited = [None]
    for _ in range(20):
        visited.append(sitting.console.cycle(visited[-1], 1))
    assert {"fin", "ger"} <= set(visited)


def test_a_next_that_ends_nothing_skips_no_lesson(tmp_path):
    lessons = [{"say": "Land.", "await": "land"}, {"say": "End.", "await": "next"}]
    document = scenario_of("world").document | {"lessons": lessons}
    sitting = Sitting(document, tmp_path, dice="6,6,6,1,6,6,6,6")
    for line in "next", "move kar fin 2 infantry", "move kar fin 1 armour", "next", "fight fin":
        sitting.game.play(tuple(line.split()))
    assert sitting.do("next")["lesson"] == "Land."


def test_the_menu_offers_each_order_without_a_cell_whatever_else_its_verb_does(tmp_path):
    sitting = Sitting("world", tmp_path)
    sitting.do("next", "move kar fin 1 infantry", "move cau ukr 1 infantry", "next")
    assert "storm all" in [choice.line for choice in sitting.console.command_menu().choices]
