import pytest

from instantwar.core.board import PANEL_WIDTH
from instantwar.core.dice import FixedDice
from instantwar.core.errors import Refusal
from instantwar.core.text import PAGE_WIDTH, plain
from instantwar.core.tones import Tone
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.ui.pages import chart, grade
from tests.games.tank.battles import Battle, text_of, unit


@pytest.fixture
def battle():
    return Battle("T0303", "I0304", "t0305", unit("i0404", dispersed=True), "a0909")


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("move t1 406", "move 0303 0406"),
        ("move t1 to 04 , 06", "move 0303 0406"),
        ("attack t1 t1", "attack 0303 0305"),
        ("attack i1 i1", "attack 0304 0404"),
        ("t1 a1", "0303 0909"),
        ("0303 , 0305", "0303 0305"),
        ("move a1", "move 0909"),
    ],
)
def test_a_label_names_first_an_own_unit_and_then_an_enemy(battle, typed, spelled):
    assert battle.presenter.spell(battle.state, typed.split()) == tuple(spelled.split())


def test_labels_follow_the_side_to_act(battle):
    battle.play("next")
    assert battle.presenter.spell(battle.state, ["t1", "t1"]) == ("0305", "0303")


def test_the_label_of_a_dead_enemy_does_not_fall_back_to_a_friend(battle):
    battle.play("attack 0303 0404", 1)
    with pytest.raises(Refusal, match="i1 was killed in turn 1"):
        battle.presenter.spell(battle.state, ["attack", "i1", "i1"])


def test_the_report_is_that_of_json_mode():
    battle = Battle("T0305", "t0909")
    report = battle.presenter.report(battle.state, battle.viewer())
    counter = {"attack": 12, "defence": 8, "move": 3, "range": 2, "dispersed": False}
    assert (
        report["pieces"][0]
        == {"side": "commons", "kind": "tank", "at": "0305", "count": 1} | counter
    )
    assert report["score"] == 0


def test_t17_marks_and_tones_follow_each_unit_and_the_corner_counts_those_that_can_act():
    battle = Battle("T0101", "T0105", "T0901", unit("A0505", dispersed=True), "t0107")
    assert battle.scene().corner == "3 can act"
    battle.play("move 0105 0106")
    battle.play("move 0901 0902")
    scene = battle.scene()
    assert [(c.label, c.mark, c.tone) for c in scene.counters] == [
        ("T1", "", Tone.TAN),
        ("T2", "f", Tone.TAN),
        ("T3", "x", Tone.TAN_DONE),
        ("A1", "D", Tone.TAN_GHOST),
        ("t1", "", Tone.BLUE),
    ]
    assert scene.corner == "2 can act"


def test_t23_a_chosen_units_targets_carry_their_odds_and_rank_by_them(battle):
    assert battle.scene(picks=("0303",)).badges == {"0305": "1:1", "0404": "4:1"}
    weak, strong = (("attack", "0303", cell) for cell in ("0305", "0404"))
    rank = battle.presenter.rank_target
    assert rank(battle.state, strong) > rank(battle.state, weak)


def test_tab_offers_first_the_move_with_the_best_shot():
    battle = Battle("T0101", "t0106", terrain="./././././.")
    moves = [("move", "0101", cell) for cell in ("0102", "0103", "0104")]
    ranks = [battle.presenter.rank_target(battle.state, move) for move in moves]
    assert ranks == sorted(set(ranks))


def test_odds_from_an_empty_hex_list_each_kind_that_can_fire_from_it():
    battle = Battle("T0101", "T0201", "A0301", "I0909", "a0104")
    page = text_of(battle.ask("odds 0103 a1").page.body)
    assert [row[:2] for row in page.splitlines() if " from " in row] == ["T1", "A1"]


def test_the_panel_fits_whatever_is_chosen_and_wherever_the_cursor_is():
    giant = unit("T0202", attack=999, defence=999, move=98.5, range=20)
    others = [unit(f"i{cell}", dispersed=True) for cell in ("0101", "0102", "0103", "0301", "0302")]
    battle = Battle(
        giant,
        "I0201",
        unit("t0303", defence=999, attack=999, dispersed=True),
        *others,
        terrain="#.../#.../..#~",
        altitude="1211/1311/1111",
        towns=[{"name": "Villanueva de los Infantes", "at": "0101"}],
    )
    for picks in (), ("0202",), ("0201",):
        for cursor in battle.rules.ground.terrain:
            scene = battle.scene(picks=picks, cursor=cursor)
            lines = [plain(line) for line in scene.panel]
            assert max(map(len, lines)) <= PANEL_WIDTH, lines
            assert not "".join(lines[17 : lines.index("COMMONS       2")]), lines
            assert len(scene.prompt) <= 78


def test_the_roster_leaves_out_factors_that_it_would_have_to_cut_short():
    battle = Battle(unit("T0101", defence=10, move=10), "t0909")
    assert "T1        0101 " in text_of(battle.scene().panel).splitlines()


def test_the_panel_shows_the_shots_from_a_hex_before_the_move(battle):
    panel = text_of(battle.scene(picks=("0303",), cursor="0403").panel)
    assert "Cost     1 of 3" in panel
    assert "i1    100%   0%" in panel


def test_look_finds_a_town_by_its_name():
    battle = Battle("T0101", "t0103", terrain="./#/.", towns=[{"name": "San Roque", "at": "0102"}])
    assert battle.ask("look san roque").text == "0102: town (San Roque), level 1."
    with pytest.raises(Refusal, match="Did you mean San Roque"):
        battle.ask("look san rock")


def test_look_describes_both_units_of_one_label(battle):
    assert battle.ask("look t1").text.splitlines() == [
        "0303: green field, level 1. T1, Commons tank 12-8-3, range 2, ready.",
        "0305: green field, level 1. t1, Liberation tank 11-9-3, range 2, ready.",
    ]


@pytest.mark.parametrize("line", ["odds t1 0102 a1", "odds 0102 a1", "odds 0102 0104"])
def test_odds_from_a_hex_that_the_unit_has_yet_to_move_to(line):
    battle = Battle("T0101", "a0104", terrain="./././#", altitude="1/2/1/1")
    assert battle.ask(line).text.splitlines() == [
        "T1 from 0102 on a1: 12 v 6 = 2:1, higher: die halved, town +2.",
        "Die 1-6: D D D D D D (kill 0%, disperse 100%, no effect 0%).",
    ]


@pytest.mark.parametrize(
    ("line", "caveat"),
    [("odds t1 a1", "Out of range."), ("odds t1 0908 a1", "Not this turn.")],
)
def test_odds_of_an_attack_that_cannot_be_made_yet_say_so(battle, line, caveat):
    assert caveat in battle.ask(line).text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("look", "Name a hex"),
        ("look t9", "No unit has the label"),
        ("look 1010", "off the map"),
        ("look [/x]", "neither a hex"),
        ("odds 0303", "Name a unit and its target"),
        ("odds t1 0101", "no unit on 0101"),
        ("odds t1 0304", "not an enemy"),
        ("odds 0908 a1", "No unit of the Commons can move to 0908"),
        ("odds 0101 0102 a1", "no unit on 0101"),
        ("odds t1 0909 a1", "Name the hex to fire from"),
    ],
)
def test_a_query_that_makes_no_sense_is_refused(battle, line, reason):
    with pytest.raises(Refusal, match=reason):
        battle.ask(line)


def can_be_attacked(battle, cell):
    """Whether any order of the Liberation's moves lets it fire on the Commons' unit at `cell`."""
    rules = battle.rules
    start = State(1, "liberation", (Piece(0, cell), *battle.state.pieces[1:]))
    waiting, seen = [start], {start}
    while waiting:
        state = waiting.pop()
        for action in rules.actions(state):
            if action[0] == "attack" and action[2] == cell:
                return True
            if (
                action[0] == "move"
                and (after := rules.apply(state, action, FixedDice()).state) not in seen
            ):
                seen.add(after)
                waiting.append(after)
    return False


@pytest.mark.parametrize(
    ("enemies", "terrain"),
    [
        (["t0101"], "..f~...../.s.~...../===b===../...~....."),
        (["i0101", unit("t0501", dispersed=True)], "::::...../........./........./........."),
        # The truck gets out only if the infantry first steps off the bridge.
        (["a0101", "i0102"], ".~......./b~......./=......../=........"),
    ],
)
def test_danger_is_exactly_where_the_enemy_can_legally_attack(enemies, terrain):
    battle = Battle("M0904", *enemies, terrain=terrain)
    free = set(battle.rules.ground.terrain) - {piece.at for piece in battle.state.pieces[1:]}
    expected = {cell for cell in free if can_be_attacked(battle, cell)}
    assert set(battle.ask("danger").lights) == expected
    assert 0 < len(expected) < len(free)


def test_danger_errs_towards_caution_where_a_friend_cannot_get_clear_of_the_way():
    battle = Battle("M0904", "a0101", "i0102", terrain=".~......./b~......./........./.........")
    expected = {cell for cell in ("0103", "0203", "0303") if can_be_attacked(battle, cell)}
    assert expected == {"0103", "0203"}
    assert expected <= set(battle.ask("danger").lights)


def test_danger_names_who_is_exposed_and_to_whom():
    battle = Battle("T0101", unit("T0103", defence=17), "T0909", "i0102")
    assert "In danger: T1." in battle.ask("danger").text
    assert battle.ask("danger t1").text.startswith("i1 can fire on 0101 next turn.\n")
    assert battle.ask("danger t2").text.startswith("No enemy can fire on 0103 next turn.\n")


def test_t25_the_card_gives_forces_scoring_turns_and_grades():
    battle = Battle("T0101", "T0102", "i0901", "i0902", "a0903", "a0904", turns=7)
    card = " ".join(text_of(battle.presenter.card(battle.state, battle.viewer())).split())
    for part in "2 tank (T) 12-8-3 2", "2 infantry (i) 4-2-1 1", "2 truck (a) 8-6-4 1", "7 turns":
        assert part in card
    assert "+1 for each Liberation unit killed" in card
    assert "marginal +1, clear +2, decisive +3" in card


@pytest.mark.parametrize(
    ("score", "side", "text"),
    [
        (-1, "commons", "defeat (-1)"),
        (0, "commons", "draw (0)"),
        (2, "commons", "marginal victory (+2)"),
        (3, "commons", "clear victory (+3)"),
        (5, "commons", "decisive victory (+5)"),
        (-4, "liberation", "clear victory (+4)"),
    ],
)
def test_grades(score, side, text):
    battle = Battle("T0101", "t0909", grades={"clear": 3, "decisive": 5})
    assert grade(battle.rules.scenario, score, side).text == text


def test_the_score_page_has_losses_and_a_chart_by_turn():
    battle = Battle("T0101", "I0908", "i0102", "i0103", "t0909", turns=4)
    for order in "next", "attack 0909 0908", "next", "attack 0101 0102", "next", "next":
        battle.play(order, 1)
    battle.play("attack 0101 0103", 1)
    page = text_of(battle.presenter.score(battle.state, battle.viewer())).splitlines()
    assert "Liberation lost 2 of 3: 2 infantry." in page
    assert page[-4:] == ["  +1 |       ##", "   0 +---------", "  -1 | ##", "turn    1  2  3"]


@pytest.mark.parametrize("turns", [1, 22, 23, 99, 100, 999])
def test_the_chart_of_any_battle_fits_a_page(turns):
    lines = chart([(turn * 37) % 499 - 249 for turn in range(turns)])
    assert len(lines) <= 10
    assert max(len(plain(line)) for line in lines) <= PAGE_WIDTH
    assert plain(lines[-1]).endswith(f" {turns}")
