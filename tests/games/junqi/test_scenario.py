"""Scenarios as people write them, and saves that no game could have made."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from instantwar.core.definition import GameSetup
from instantwar.core.errors import BadFile, Refusal
from instantwar.core.fields import Fields
from instantwar.games.junqi import GAME
from instantwar.games.junqi.state import Ending, Fight, State
from tests.games.junqi.positions import Play, new_game, position, read, text_of, wander

PLAIN = text_of("CP a6, lt a7")


@pytest.mark.parametrize(
    "written",
    [PLAIN.replace("\n", " \r\n\n\t"), PLAIN.replace(" ", "\t "), PLAIN.replace(" ", "")],
)
def test_a_position_forgives_its_spacing(written):
    untidy = Play({"Mode": "Open", "POSITION": written, "to_act": "Blue"})
    assert untidy.state == Play({"mode": "open", "position": PLAIN, "to_act": "blue"}).state


@pytest.mark.parametrize(
    ("document", "words"),
    [
        ({"mode": "drak"}, "Did you mean dark"),
        ({"to_act": "red"}, "needs a position"),
        ({"position": 7}, "lines of text"),
        ({"position": PLAIN + "\n.. .. .. .. .."}, "not 13"),
        ({"position": PLAIN.replace("CP", "CP ..")}, "6 points"),
        ({"position": PLAIN.replace("CP", "Cp")}, '"Cp" is not a piece'),
        ({"position": PLAIN.replace("CP", "XX")}, '"XX" is not a piece'),
        ({"position": PLAIN.replace("CP", "?..")}, "not a piece"),
        ({"position": PLAIN.replace("CP", "?CP")}, "flip mode"),
        ({"position": PLAIN.replace("CP", "FL")}, "an army has 1"),
        ({"position": PLAIN.replace("fl", "..")}, "Blue has no flag"),
        ({"options": {"quiet_limit": 19}}, "20 to 200"),
        ({"options": {"max_plies": 5001}}, "200 to 5000"),
        ({"options": {"hq_lok": "on"}}, "Did you mean hq_lock"),
    ],
)
def test_a_faulty_scenario_is_explained(document, words):
    with pytest.raises(BadFile, match=words):
        read(document)


@pytest.mark.parametrize(
    "option",
    [
        "bomb_vs_flag=barred",
        "flag_needs_mines=on",
        "flag_taker=smallest",
        "losing_attacks=off",
        "hq_safe=on",
    ],
)
def test_j40_dark_mode_fixes_what_would_give_a_piece_away(option):
    options = dict([option.split("=")])
    read({"mode": "open", "options": options})
    with pytest.raises(BadFile, match="J40"):
        read({"mode": "dark", "options": options})


@pytest.mark.parametrize(
    ("mode", "defaults"),
    [
        ("dark", "stays trades on on human 70 1000 on on"),
        ("open", "stays trades wins off any on on off human 70 1000 on on"),
        ("flip", "stays trades barred on smallest off off off first_flip human 70 1000 on on"),
    ],
)
def test_j40_the_options_on_offer_and_their_defaults(mode, defaults):
    GAME.read(fields := Fields.of({"mode": mode}), GameSetup())
    offered = {
        option: value for option, value in fields.findings.options.items() if not option.advanced
    }
    assert " ".join(offered.values()) == defaults
    assert max(len(option.help) for option in offered) <= 70


def test_j40_an_option_of_another_mode_draws_a_warning():
    GAME.read(fields := Fields.of({"mode": "open", "options": {"flag_reveal": "off"}}), GameSetup())
    assert "dark mode only" in fields.findings.warnings[0]


def changed(values, index, value):
    return (*values[:index], value, *values[index + 1 :])


@pytest.mark.parametrize(
    "damage",
    [
        lambda s: {"board": s.board[1:]},
        lambda s: {"board": changed(s.board, 11, 0)},
        lambda s: {"board": changed(s.board, 0, -1)},
        lambda s: {"board": changed(s.board, 0, 60)},
        lambda s: {"pieces": changed(s.pieces, 0, "FM")},
        lambda s: {"pieces": changed(s.pieces, 0, "XX")},
        lambda s: {"pieces": s.pieces[::-1]},
        lambda s: {"player": 2},
        lambda s: {"red_player": 1},
        lambda s: {"red_player": None},
        lambda s: {"setups_due": 1},
        lambda s: {"face_down": (0,)},
        lambda s: {"plies": -1},
        lambda s: {"plies": 1000},
        lambda s: {"last": (0, 99)},
        lambda s: {"quiet": ((0, 1),)},
        lambda s: {"moved": ()},
        lambda s: {"moved": (*s.moved, s.pieces.index("FL"))},
        lambda s: {"turned": (s.pieces.index("FM"),)},
        lambda s: {"fights": s.fights[1:]},
        lambda s: {"fights": (*s.fights, Fight(-5, 70, "WIN"))},
        lambda s: {"fights": (replace(s.fights[0], flags=(0,)), *s.fights[1:])},
        lambda s: {"ending": Ending("flag", 0)},
        lambda s: {"ending": Ending("repetition", 7)},
    ],
)
def test_an_impossible_save_is_refused(damage):
    *_, game = wander(new_game(), 60)
    game.rules.check(game.state)
    with pytest.raises(Refusal, match="impossible"):
        game.rules.check(replace(game.state, **damage(game.state)))


def mutate(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.2:
            del value[key]
        else:
            value[key] = mutate(value[key], rng)
        return value
    return rng.choice([-1, 0, 1, 2, 11, 30, 59, 60, 10**12, None, [], "..", "??", "fl", "WIN"])


@pytest.mark.parametrize("mode", ["dark", "open", "flip", "given"])
def test_whatever_passes_the_check_can_be_shown_and_played(mode):
    game = position("FM a6, bm a7, EN a2, cp c9", "dark") if mode == "given" else new_game(mode)
    states = [game.state, *(game.state for _ in wander(game, 80))][::8]
    rng, refused = Random(0), 0
    for _ in range(400):
        data = mutate(msgspec.json.decode(msgspec.json.encode(rng.choice(states))), rng)
        try:
            game.state = msgspec.convert(data, State)
            game.rules.check(game.state)
        except (Refusal, msgspec.ValidationError):
            refused += 1
            continue
        if seat := game.status.seat:
            game.scene(seat, cursor="a7")
            game.apply(game.plan("recruit").actions[0])
            game.rules.check(game.state)
    assert 200 < refused < 400
