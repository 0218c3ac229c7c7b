"""The board, the panel, the questions and the spelling of orders."""

from contextlib import suppress
from random import Random
from unicodedata import east_asian_width

import pytest

from instantwar.core.board import ZOOMS
from instantwar.core.errors import Refusal
from instantwar.core.text import Prose, plain
from instantwar.core.tones import Tone
from instantwar.render.plain import board_text
from tests.games.junqi.positions import POINTS, new_game, position, random_options, wander


def width(text):
    return sum(2 if east_asian_width(char) == "W" else 1 for char in text)


def picture(game, seat="red", zoom="standard", **more):
    scene = game.scene(seat, zoom=zoom, **more)
    return board_text(game.presenter.board(seat), zoom, scene)


def test_j7_the_board_on_its_side():
    game = position("CP a6, mi a7, BM b3", "dark")
    assert [row.rstrip() for row in picture(game)[:6]] == [
        "   1    2    3    4    5    6    7    8    9   10   11   12",
        "a ..---..===..===..===..===CP===??===..===..===..===..---..",
        r"   |    # \  |   /| \  |   /#    # \  |   /| \  |   /#    |",
        r"   |    #  \ |  / |  \ |  / #    #  \ |  / |  \ |  / #    |",
        r"   |    #   \| /  |   \| /  # ^  #   \| /  |   \| /  #    |",
        "b{FL}--..--(BM)--..--(  )--.. ^ ..--(  )--..--(  )--..--{??}",
    ]


def test_j1_the_board_is_drawn_from_the_players_end():
    for seat, home in (("red", "b1"), ("blue", "b12")):
        drawings = new_game().presenter.board(seat).drawings
        assert drawings["standard"].slots[home].x == 1
        assert drawings["large"].slots[home].y == len(drawings["large"].rows) - 1


def test_each_drawing_fits_its_window_and_owns_its_slots():
    for zoom, drawing in new_game().presenter.board("red").drawings.items():
        columns, rows = 80, {"standard": 24, "overview": 30, "large": 41}[zoom]
        assert len(drawing.rows) + 1 <= rows - 5
        assert len(drawing.rows[0]) + len(drawing.row_ruler[0]) <= columns - 2 - drawing.panel_width
        assert [drawing.owners[y][x] for x, y, _ in drawing.slots.values()] == POINTS


@pytest.mark.parametrize("zoom", ZOOMS)
def test_chinese_names_keep_the_columns_in_line(zoom):
    game = new_game("open").do("next, next")
    letters, chinese = (picture(game, zoom=zoom, pieces=names) for names in ("letters", "chinese"))
    rows = len(game.presenter.board("red").drawings[zoom].rows) + 1
    assert [width(row.rstrip("~ ")) for row in chinese[2:rows:12]] == [
        width(row.rstrip()) for row in letters[2:rows:12]
    ]
    assert "".join(chinese[:rows]).count("司") == 2
    assert "".join(chinese[:rows]).count("~") == 25
    assert "司令" in "".join(map(plain, game.scene(pieces="chinese").panel))


@pytest.mark.parametrize("mode", ["dark", "open", "flip"])
def test_all_text_fits_and_is_ascii(mode):
    for game in wander(new_game(mode), 400):
        if game.state.plies % 40:
            continue
        seat, view = game.status.seat, game.view()
        for point in POINTS:
            scene = game.scene(seat, cursor=point, picks=game.legal()[0][1:2])
            lines = [plain(line) for line in scene.panel]
            assert max(map(len, [*lines, scene.corner])) <= 17
            assert lines[17].startswith("  FL Flag")
            assert 0 < len(scene.prompt) <= 78
            assert "".join([*lines, game.ask(f"look {point}", seat).text]).isascii()
        assert len(game.scene(seat).prompt) <= 78
        blocks = [
            *game.presenter.card(view, game.viewer(seat)),
            *game.presenter.score(view, game.viewer(seat)),
        ]
        blocks += game.ask("notebook", seat).page.body if mode == "dark" else ()
        assert max(len(plain(block)) for block in blocks if not isinstance(block, Prose)) <= 76


def test_the_last_move_and_the_count_toward_a_draw_are_shown():
    game = position("CP a6, cp c10", quiet_limit=22).do("a6 a7")
    assert game.scene().lights == {"a6": Tone.TRAIL, "a7": Tone.TRAIL}
    assert game.scene().corner == "a6-a7 MOVE"
    assert game.do("c10 c9").scene().corner == "Draw in 20 moves"


def test_the_title_bar_names_the_winner_as_the_other_games_do():
    assert "Red wins" in position("FL b1, CP b11, fl b12, cp c8").do("b11 b12").scene().headline


def test_the_panel_counts_the_losses_that_are_known():
    game = new_game("open").do("next, next")
    assert "9 FM Marshal  . ." in map(plain, game.scene().panel)
    lines = list(map(plain, position("CP a6, cp a7", "dark").do("a6 a7").scene().panel))
    assert "3 CP Captain  3 ." in lines


@pytest.mark.parametrize(
    "order",
    [
        *("a6 a7", "a6-a7", "a6a7", "a6xa7", "attack a6 - a7", "attack a6 , a7", "a6 to a7"),
        *("attack mg a7", "major general a7", "attack major_general lieutenant"),
        *("division commander a7", "师长 排长", "shīzhǎng a7", "shi zhang a7"),
    ],
)
def test_j9_one_order_has_many_spellings(order):
    assert position("MG a6, MG c3, lt a7, lt c10").spell(order) == ("attack", "a6", "a7")


def test_a_shared_name_must_be_told_apart():
    game = position("MG a6, MG e6")
    with pytest.raises(Refusal, match="a6 or e6"):
        game.spell("move mg c6")
    with pytest.raises(Refusal, match="No Red Engineer"):
        game.spell("move sapper c6")


def test_odds_and_danger_in_the_open():
    game = position("CO a6, mg a8, LT c6, en e11, GN b5, MJ e2, lt d6")
    assert game.ask("odds a6 a8").text.endswith("LOSS, the attacker falls.")
    assert game.ask("odds b5 a8").text.endswith("out of reach now.")
    assert game.ask("danger").text == "Blue could attack e2, a6 and c6. a6 and c6 would fall."


@pytest.mark.parametrize("mode", ["open", "flip"])
def test_danger_is_exactly_what_the_enemy_can_attack(mode):
    for game in wander(new_game(mode), 200):
        if game.state.colour is not None:
            (waiting,) = {seat.id for seat in game.rules.seats} - {game.status.seat}
            targets = {action[2] for action in game.legal() if action[0] == "attack"}
            assert set(game.ask("danger", waiting).lights) == targets


def test_danger_in_the_dark_allows_for_an_engineer():
    text = position("CO a6, LT b6, mg a8", "dark").ask("danger").text
    assert text == "Blue could attack a6; with an engineer, b6 too."


@pytest.mark.parametrize("mode", ["dark", "open", "flip"])
def test_any_question_from_any_seat_is_answered_or_refused(mode):
    rng, answered = Random(0), 0
    words = [*POINTS, *POINTS, "flag", "fm", "工兵", "major general", "-", ",", "a0", "[/", "é"]
    for seed in range(4):
        game = new_game(mode, seed, **random_options(mode, Random(seed)))
        states = [game.state, *(game.state for _ in wander(game, 300))]
        for state in [*states[::60], game.state]:
            game.state = state
            for seat in (*(seat.id for seat in game.rules.seats), None):
                view, viewer = game.rules.observe(game.state, seat), game.viewer(seat, cursor="a7")
                game.presenter.scene(view, viewer)
                for query in [*game.presenter.queries.values()] * 3:
                    with suppress(Refusal):
                        query.answer(view, rng.sample(words, rng.randrange(4)), viewer)
                        answered += 1
    assert answered > 100


def test_odds_can_be_asked_of_an_army_that_is_not_yet_shown():
    game = new_game("open", losing_attacks="off")
    assert "about WIN" in game.ask("odds fm a7").text
