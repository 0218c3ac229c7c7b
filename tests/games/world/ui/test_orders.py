"""Orders as people type them."""

from random import Random

import pytest

from instantwar.console.commands import COMMANDS
from instantwar.core.errors import Refusal
from instantwar.games.world.board import world_board
from instantwar.games.world.names import read_area
from instantwar.games.world.ui import parse
from instantwar.games.world.ui.verbs import VERBS
from tests.games.world.sandbox import Sandbox


def meaning(game, line):
    return "; ".join(" ".join(action) for action in game.actions_of(line))


@pytest.mark.parametrize(
    ("line", "actions"),
    [
        ("move kar fin 3 inf, 1 arm", "move kar fin 3 infantry; move kar fin 1 armour"),
        ("move kar fin 3inf 1 tank", "move kar fin 3 infantry; move kar fin 1 armour"),
        ("move kar fin 3i 1a", "move kar fin 3 infantry; move kar fin 1 armour"),
        ("kar fin 2 infantry and 1 armor", "move kar fin 2 infantry; move kar fin 1 armour"),
        ("attack from karelia to finland/norway with inf", "move kar fin 3 infantry"),
        ("move leningrad eastern europe fighters 1", "move kar eeu 1 fighter"),
        ("move karelia ssr east-europe 01 ftr", "move kar eeu 1 fighter"),
        ("move mosc ukra 2 arm via caucasus", "move rus ukr 2 armour via cau"),
        ("move rus ukr via kar 2 arm", "move rus ukr 2 armour via kar"),
        (
            "move rus ukr all via cau",
            "move rus ukr 2 armour via cau; move rus ukr 1 fighter via cau",
        ),
        ("move barents sea baltic sea t1", "move zbar zbal 1 transport t1"),
        ("move car zcar 1 car", "move car zcar 1 carrier"),
        ("move kar fin 1 aa gun", "move kar fin 1 aa_gun"),
        ("move e. med. sea n.e. atlantic 1 sub", "move zeme znea 1 submarine"),
        ("move kar fin 3", "move kar fin 3"),
        ("move rus fin all", "move rus fin 2 armour; move rus fin 1 fighter"),
        (
            "move kar fin all",
            "move kar fin 3 infantry; move kar fin 1 armour; move kar fin 1 fighter",
        ),
    ],
)
def test_a_move_can_be_spelled_in_many_ways(line, actions):
    assert meaning(Sandbox(), line) == actions


@pytest.mark.parametrize(
    ("line", "actions"),
    [
        ("buy 3 inf, 1 factory", "buy 3 infantry; buy 1 industry"),
        ("buy tank, all inf", "buy 1 armour; buy 6 infantry"),
        ("buy 1 car", "buy 1 carrier"),
        ("research 2 dice", "research 2"),
    ],
)
def test_purchases(line, actions):
    assert meaning(Sandbox(phase="purchase"), line) == actions


@pytest.mark.parametrize(
    ("line", "actions"),
    [
        ("place 2 inf kar, 1 arm in russia", "place 2 infantry kar; place 1 armour rus"),
        ("place 2 inf, 1 arm kar", "place 2 infantry kar; place 1 armour kar"),
        ("place kar 2 inf, arm", "place 2 infantry kar; place 1 armour kar"),
        ("place all karelia", "place 3 infantry kar; place 1 armour kar"),
        ("place kar", "place 3 infantry kar; place 1 armour kar"),
        ("place all inf rus", "place 3 infantry rus"),
        ("place all", "place 1 submarine zbal; place 1 armour rus; place 3 infantry rus"),
    ],
)
def test_placements(line, actions):
    game = Sandbox("kar ussr 1 industry; rus ussr 1 industry", "purchase")
    game.do("buy 3 inf, 1 arm, 1 sub").until("ussr", "place")
    assert meaning(game, line) == actions


def test_an_area_that_begins_like_a_unit_is_read_by_its_place_in_the_order():
    game = Sandbox("ind uk 1 infantry", "purchase").do("buy 1 ind").until("uk", "place")
    assert (
        meaning(game, "place 1 ind ind") == meaning(game, "place all ind") == "place 1 industry ind"
    )


def test_every_code_name_alias_and_completion_names_its_area():
    game = Sandbox()
    for area in world_board().areas.values():
        for name in (area.id, area.name, *area.aliases):
            words = ["move", *name.lower().split(), *name.lower().split(), "1", "inf"]
            assert parse.spell(game.war, game.state, words)[1:3] == (area.id, area.id)
    names = [w for w in parse.vocabulary(game.war, game.state) if "-" in w]
    assert {read_area(game.war, [name]) for name in names} > {"gbr", "zeme", "eve"}


def test_all_leaves_guns_behind_and_puts_nobody_to_sea_when_some_can_march():
    game = Sandbox("ger germany 2 infantry 1 armour 1 aa_gun; zbal germany 1 transport")
    assert meaning(game, "move ger kar all") == "move ger kar 1 armour"
    game.do("next")
    assert meaning(game, "move ger eeu all") == "move ger eeu 2 infantry; move ger eeu 1 armour"
    assert meaning(game, "move ger fin all") == "move ger fin 2 infantry"


def test_all_takes_fighters_along_with_their_carrier():
    game = Sandbox("zcar japan 1 carrier 2 fighter 1 battleship", "non_combat_move")
    assert game.do("move zcar zjap all").at("zcar") == {}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("move karelya fin 1 inf", "Did you mean karelia?"),
        ("move kar east 1 inf", "could be"),
        ("move kar fin 1 infantri", "Did you mean infantry?"),
        ("move kar fin 1 b", "bomber or battleship"),
        ("move kar fin 0 inf", "from 1 up"),
        ("move kar fin -2 inf", "from 1 up"),
        ("move kar kar 1 inf", "already"),
        ("move kaz per all", "nothing to move in Kazakh SSR"),
        ("move kar rus all", "W14"),
        ("move kar fin 1 inf t9", 'no transport "t9"'),
        ("move kar fin 1 inf via", "After via"),
        ("move kar fin 1 bomber", "no bombers"),
        ("move zbar zbal 1 transport t2", "no transport"),
        ("fight fin now", "one word too many"),
        ("via kar", "end of a move"),
        ("raid ger", "No bomber can raid Germany"),
        ("keep it", "written: keep"),
    ],
)
def test_a_wrong_order_is_told_why(line, reason):
    Sandbox().refuses(line, reason)


def test_no_verb_is_a_console_command():
    assert set(VERBS) & set(COMMANDS) <= {"next"}


def test_any_words_at_all_get_an_action_or_a_refusal():
    rng = Random(1)
    words = [
        "kar",
        "fin",
        "zbal",
        "zbar",
        "rus",
        "ger",
        "1",
        "2",
        "0",
        "99999999999999999999",
        "all",
        "via",
        ",",
        "inf",
        "arm",
        "ftr",
        "trn",
        "t1",
        "c1",
        "uk",
        "bat",
        "aa",
        "x",
        "-",
    ]
    battle = Sandbox().do("move kar fin all", "move zbar zbal all", "next")
    games = [
        Sandbox(phase="purchase"),
        Sandbox(paratroopers="on"),
        Sandbox(phase="non_combat_move"),
        Sandbox(phase="purchase").do("buy 2 inf").until("ussr", "place"),
        Sandbox().do("move kar fin all", "next", "fight fin", dice=[1, 6, 6, 6, 6]),
        Sandbox().do("move zbar zbal all", "next", "fight zbal", dice=[6, 6, 6]),
        battle,
    ]
    legal = 0
    for _ in range(2000):
        game = rng.choice(games)
        line = (rng.choice(list(VERBS)), *rng.choices(words, k=rng.randrange(7)))
        assert isinstance(game.rules.why_not(game.state, line), str)
        list(game.rules.actions(game.state, line[: rng.randrange(2, 8)]))
        try:
            actions = game.actions_of(" ".join(line))
        except Refusal:
            continue
        legal += sum(game.rules.allows(game.state, action) for action in actions)
    assert legal > 10


def test_an_escort_may_be_named_before_its_transport():
    game = Sandbox("zlab uk 1 battleship 1 transport 2 infantry")
    assert game.do("move zlab znor 1 bat, 1 trn").at("zlab") == {}


@pytest.mark.parametrize(
    "lines",
    [["raid"], ["raid gbr ger"], ["move gbr ger 2 bmb raid"], ["move gbr ger all", "raid"]],
)
def test_a_raid_needs_only_the_words_that_are_in_doubt(lines):
    game = Sandbox("gbr uk 2 bomber; ger germany 1 industry").do(*lines)
    assert game.do("next", dice=[1, 2]).money("germany") == 29


def test_bombers_sent_where_there_is_nothing_to_fight_are_told_of_the_raid():
    game = Sandbox("gbr uk 2 bomber; ger germany 1 industry")
    assert "it will be a raid" in game.do("move gbr ger all").log
    assert "finds nothing" in game.do("next").log
