"""M17 to M20, on a campaign of three small battles."""

from instantwar.core.text import plain
from instantwar.games.tank.campaign.state import Result
from instantwar.games.tank.campaign.ui.front import front_map
from instantwar.storage.records import Records
from tests.games.tank.campaign.wars import War, battle, unit, war


def ambush(title):
    """An enemy tank has the infantry in range, and another the tank, each at 4:1."""
    enemies = [unit("liberation", "tank", at, attack=40) for at in ("0301", "0302")]
    return battle(title, units=[*battle("")["units"][:2], *enemies])


def test_m17_survivors_go_on_with_their_kills(tmp_path):
    game = War(tmp_path)
    game.win()
    game.win()
    assert game.last["campaign"]["battle"] == 3
    assert {name: each["kills"] for name, each in game.roster.items()} == {"Ants": 2, "Old Bees": 0}


def test_m17_the_third_kill_seasons_a_platoon_and_the_seventh_makes_it_elite(tmp_path):
    for kills, rank, defence in (2, "seasoned", False), (6, "elite", True):
        game = War(tmp_path, war(army=[{"name": "Ants", "kind": "tank", "kills": kills}]))
        assert (
            f"Ants ({rank}, {kills + 1} kills)" in game.win()["text"] + game.do("debrief")["text"]
        )
        game.reach("orders")
        assert f"{rank} -1" in game.do("odds 0101 0301")["text"]
        assert ("+1" in game.do("next", "odds 0301 0101")["text"]) == defence


def test_m17_a_dead_platoon_is_gone_for_good_and_keeps_its_name(tmp_path):
    names = ["Old Bees", "Cats"]
    game = War(tmp_path, war(ambush("One"), battle("Two"), names=names, supply={"defeat": 2}))
    game.fight(reply=["attack 0302 0102"])
    game.reach("supply")
    assert list(game.do("buy infantry") and game.roster) == ["Ants", "Cats"]
    game.reach("setup")
    assert game.send("choose old bees")["text"] == "Old Bees fell in battle 1."
    assert "fell at One" in game.do("roster")["text"]


def test_m18_each_grade_earns_its_supply(tmp_path):
    well = "move 0102 0103"
    for orders, supply in ((), 2), (("attack t1 0301",), 6), (("attack t1 0301", well), 8):
        assert War(tmp_path).fight(*orders)["campaign"]["supply"] == supply


def test_m18_supply_buys_platoons_and_undo_takes_them_back(tmp_path):
    game = War(tmp_path)
    game.win()
    game.reach("supply")
    assert game.send("buy infantry 4")["text"] == "Those cost 8 supply, and you have 6."
    assert game.do("buy 2 trucks")["campaign"]["supply"] == 0
    assert list(game.roster) == ["Ants", "Old Bees", "Cats", "Dogs"]
    assert game.send("buy tank")["text"] == "That costs 6 supply, and you have 0."
    assert game.do("undo")["campaign"]["supply"] == 6


def test_m18_the_player_chooses_who_fights_and_places_them_in_the_area(tmp_path):
    game = War(tmp_path, war(battle("One"), battle("Two", deploy=["0101-0203"])))
    game.win()
    game.reach("supply")
    assert game.do("buy tank", "next")["phase"] == "roster"
    assert "Only 2 platoons can fight" in game.send("choose cats")["text"]
    game.do("choose old", "choose cats", "next")
    assert game.send("move t2 0302")["text"] == "0302 is outside the marked area."
    game.do("move t2 0203", "move t1 0203", "next")
    assert (game.last["phase"], game.own) == ("orders", {"Ants": "0203", "Cats": "0101"})


def test_m18_auto_goes_from_a_debrief_to_the_first_turn_and_fills_the_gaps(tmp_path):
    larger = battle("Two", units=[unit("commons", "tank", "0201"), *battle("")["units"]])
    game = War(tmp_path, war(battle("One"), larger, supply={"marginal": 6, "least_strength": 0}))
    game.win()
    after = game.do("auto")
    assert (after["phase"], after["turn"], after["to_act"]) == ("orders", 1, "commons")
    assert (game.roster["Cats"]["kind"], len(game.own)) == ("tank", 3)


def test_m18_no_platoon_starts_on_ground_that_is_closed_to_it(tmp_path):
    units = [unit("commons", "amphibian", "0101"), unit("liberation", "infantry", "0401")]
    wet = battle("Wet", map={"terrain": "~...\n....\n...."}, units=units)
    game = War(tmp_path, war(wet))
    game.reach("setup")
    assert game.own == {"Ants": "0102"}
    assert game.send("move t1 0101")["text"] == "0101 is river, which is closed to Ants."


def test_m19_a_shattered_army_is_made_up_with_green_platoons(tmp_path):
    game = War(tmp_path, war(ambush("One"), battle("Two")))
    game.reach("orders")
    after = game.do("next", "attack 0302 0102", "attack 0301 0101")
    assert (after["over"], after["phase"], after["campaign"]["results"]) == (False, "debrief", [-4])
    # The next force is worth 8, and a tank's 6 is past 70% of that.
    assert [(p["name"], p["kind"], p["kills"]) for p in game.roster.values()] == [
        ("Cats", "tank", 0)
    ]
    assert "Ants (tank), Old Bees (infantry)" in game.do("debrief")["text"]


def test_m19_savings_count_against_replacements(tmp_path):
    game = War(tmp_path, war(ambush("One"), battle("Two"), supply={"start": 4}))
    game.fight(reply=["attack 0301 0101"])
    assert list(game.roster) == ["Old Bees"]


def test_m19_a_result_changes_the_next_mission_and_both_pages_tell_of_it(tmp_path):
    results = [
        {
            "killed": "picket",
            "say": "Silence.",
            "news": "Surprise.",
            "remove": ["Cook"],
            "turns": 2,
        },
        {"survived": "Picket", "say": "Alarm.", "news": "They wait.", "score": -5},
        {"held": "Well", "supply": 10},
    ]
    document = war(battle("One", results=results), battle("Two"))
    quiet, loud = War(tmp_path, document), War(tmp_path, document)
    quiet.win()
    assert loud.fight("move 0102 0103")["campaign"]["supply"] == 6 + 10
    for game, said, unsaid in (quiet, "Silence.", "Alarm."), (loud, "Alarm.", "Silence."):
        assert said in (text := game.do("debrief")["text"]) and unsaid not in text
        game.reach("orders")
    assert "Surprise." in (card := quiet.do("card")["text"]) and "3 turns" in card
    assert [(len(g.last["pieces"]), g.last["score"]) for g in (quiet, loud)] == [(3, 0), (4, -5)]


def test_m19_the_debrief_counts_a_convoy_and_the_briefing_its_handicap(tmp_path):
    lorries = [
        unit("commons", "infantry", at, name=name)
        for name, at in (("Oil", "0201"), ("Tea", "0202"))
    ]
    exits = [{"side": "commons", "at": ["0201"], "points": 4}]
    units = [*ambush("")["units"], *lorries]
    game = War(
        tmp_path, war(battle("One", units=units, exits=exits, start_score=-2), battle("Two"))
    )
    assert "The score starts at -2." in " ".join(game.reach("briefing")["text"].split())
    words = " ".join(game.fight("withdraw 0201", reply=["attack 0302 0202"])["text"].split())
    assert "Marginal victory (+1)." in words
    assert "Got through Oil Fallen Nobody. Also lost Tea" in words


def test_m19_a_retreat_saves_the_army_and_loses_the_ground(tmp_path):
    game = War(tmp_path)
    game.reach("orders")
    assert game.do("attack t1 0301", "retreat")["confirm"]
    assert game.do("y")["campaign"]["results"] == [-3]
    assert game.roster["Ants"]["kills"] == 1
    assert not game.send("undo")["ok"]


def test_m19_the_first_ending_that_holds_is_told(tmp_path):
    endings = [
        {"victories": 2, "result": "victory", "title": "Triumph"},
        {"won": True, "result": "draw", "title": "Truce"},
        {"result": "defeat", "title": "Ruin"},
    ]
    cases = {"Triumph": (1, 1, "commons"), "Truce": (0, 1, "draw"), "Ruin": (1, 0, "liberation")}
    for title, (*wins, winner) in cases.items():
        game = War(tmp_path, war(battle("One"), battle("Two"), endings=endings))
        for won in wins:
            assert not game.last["over"]
            last = game.win() if won else game.fight()
        assert (last["over"], last["winner"]) == (True, winner)
        assert title in last["text"]


def test_m20_the_map_shows_the_front_and_each_result():
    rows = ["(1) (2) (3)   (4) (5)", "." * 21]
    shown = [plain(row) for row in front_map(rows, [Result(3), Result(0), Result(-1)], 5)]
    assert shown == ["[1] =2= x3x  }>4< (5)", "." * 13 + "}" + "." * 7]


def test_m20_the_ending_has_the_total_each_result_and_the_roll(tmp_path):
    game = War(tmp_path, war(battle("One"), ambush("Two")))
    game.win()
    words = " ".join(game.fight(reply=["attack 0302 0102"])["text"].split())
    assert "1 One won +1 2 Two lost -1" in words
    assert "total 0, 1 of 2 battles won" in words
    assert "Ants tank 2 1 green Old Bees infantry 2 0 green fell at Two" in words


def test_m20_the_best_campaign_against_each_level_is_a_record(tmp_path):
    for level, won in ("recruit", 0), ("recruit", 1), ("recruit", 0), ("veteran", 0):
        game = War(tmp_path, war(battle("One")), side="commons", ai=level)
        game.reach("orders")
        assert game.do(*(("attack t1 0301", "next") if won else ("retreat", "y")))["over"]
    assert [record.describe() for record in Records(game.home).best()["test", "A Small War"]] == [
        "defeat, 0 of 1 (-3) v veteran",
        "victory, 1 of 1 (+1) v recruit",
    ]


def test_each_battle_has_dice_of_its_own(tmp_path):
    game = War(tmp_path, war(*(battle(str(number)) for number in range(6))))
    for _ in range(6):
        game.win()
    rolls = [entry.dice[0] for entry in game.game.timeline.entries if entry.dice]
    assert {roll.label for roll in rolls} == {"T1/attack"}
    assert len({roll.faces for roll in rolls}) > 1


def test_in_fog_deployment_shows_neither_side_the_other(tmp_path):
    game = War(tmp_path, war(options={"fog": "on"}), side="commons")
    assert {piece["side"] for piece in game.reach("setup")["pieces"]} == {"commons"}
    theirs = game.game.view("liberation")
    game.do("move t1 0202")
    assert game.game.view("liberation") == theirs
    assert "0301" in {piece["at"] for piece in game.do("next")["pieces"]}
    assert not game.send("undo")["ok"]
