"""What every game must do, tried by random play on every shipped scenario."""

from random import Random

import msgspec
import pytest

from instantwar.console.commands import COMMANDS
from instantwar.core.dice import SampledDice
from instantwar.core.text import plain
from instantwar.engine.timeline import Timeline
from instantwar.storage.save_format import decode_game, encode_game
from tests.helpers import SHIPPED, Sitting, scenario_of

QUICK = {"actions": 400, "every": 150, "tried": 6}
THOROUGH = {"actions": 1500, "every": 1, "tried": 25}


def any_action(actions, rng):
    """A verb first, so that a turn with hundreds of moves and one `next` still ends."""
    verb = rng.choice(sorted({action[0] for action in actions}))
    return rng.choice([action for action in actions if action[0] == verb])


def confirmed(sitting):
    return sitting.do("y") if sitting.last["confirm"] else sitting.last


def check_rules(game, actions, rng, tried):
    rules, state = game.rules, game.snapshot()
    view, encoded = game.view(game.status.seat), msgspec.json.encode(state)
    assert len(set(actions)) == len(actions)
    assert actions == list(rules.actions(view))
    assert rules.default(view) in actions
    assert rules.status(view) == rules.status(state)
    assert msgspec.json.decode(encoded, type=rules.state_type) == state
    for action in rng.sample(actions, min(tried, len(actions))):
        assert rules.allows(view, action)
        assert action in rules.actions(view, action[:2])
        rules.check(rules.apply(state, action, SampledDice(rng)).state)
    assert msgspec.json.encode(state) == encoded


def check_screen(sitting, rng):
    console = sitting.console
    cursor = rng.choice(list(console.screen().board.cells))
    scene = console.screen(cursor).scene
    assert scene.headline
    assert 0 < len(scene.prompt) <= 78
    assert "".join([*scene.headline, scene.prompt, *map(plain, scene.panel)]).isascii()
    for line in ("card", "score", f"look {cursor}"):
        assert sitting.do(line)["text"]


def click(sitting, action):
    """Give an action by pointing alone: at its cells, then at a row of whatever menu there is."""
    console, played = sitting.console, len(sitting.game.timeline)
    cells = [word for word in action[1:] if word in console.screen().board.cells]
    menus = [console.screen().scene.menu, console.command_menu()]
    for cell in cells + cells[-1:] * (len(cells) == 1):
        sitting.pick(cell)
        if len(sitting.game.timeline) > played or sitting.last["confirm"]:
            return
        menus += [sitting.reply.menu, console.screen(cell).scene.menu]
        if sitting.reply.menu:
            break
    choices = [choice for menu in menus if menu for choice in menu.choices]
    lines = [c.line.replace("{}", value) for c in choices for value in c.values or [""]]
    # What has been sent to one attack goes to another by being taken back in the planner.
    taken_back = f"plan {cells[0]} none" if action[0] == "move" else ""
    assert " ".join(action) in lines or taken_back in lines[-2:-1]
    sitting.do(" ".join(action))


def check_console(sitting, action):
    """Clicking, undoing, typing and resuming from a save all lead to the same place."""
    game = sitting.game
    before, position = game.snapshot(), len(game.timeline)
    twin = decode_game("twin", encode_game(game))
    # An order may stand for advice, as `land` does for the safest flights.
    meant = sitting.console._session.presenter.expand(game.view(game.status.seat), action)
    for each in meant:
        twin.play(each)

    click(sitting, action)
    confirmed(sitting)
    assert game.timeline.entries[position].do == meant[0]
    assert game.snapshot() == twin.snapshot()
    if game.timeline.entries[-1].final:
        return
    sitting.do("undo")
    assert msgspec.json.encode(game.snapshot()) == msgspec.json.encode(before)
    sitting.do(" ".join(action))
    confirmed(sitting)
    assert game.snapshot() == twin.snapshot()


def check_replay(game):
    timeline = game.timeline
    fresh = Timeline(game.rules, timeline.entries, timeline.checkpoints)
    fresh.remember(game.snapshot())
    assert all(fresh.state_at(position) is not None for position in range(1, len(timeline)))


@pytest.mark.parametrize(
    "depth",
    [pytest.param(QUICK, id="quick"), pytest.param(THOROUGH, id="all", marks=pytest.mark.slow)],
)
@pytest.mark.parametrize("name", SHIPPED)
def test_random_play(name, depth, tmp_path):
    sitting, rng = Sitting(name, tmp_path, side="all", seed=5), Random(name)
    game, kinds = sitting.game, set()
    for number in range(depth["actions"]):
        if not (seat := game.status.seat):
            break
        actions = list(game.rules.actions(game.view(seat)))
        action = any_action(actions, rng)
        kind = (game.status.phase, action[0], seat == game.status.owner)
        if kind in kinds and number % depth["every"]:
            game.play(action, human=True)
            continue
        kinds.add(kind)
        sitting.do("seat all human", "")  # the console catches up with the game
        check_rules(game, actions, rng, depth["tried"])
        check_screen(sitting, rng)
        check_console(sitting, action)
    assert game.status.outcome or game.status.turn > 1
    check_replay(game)


@pytest.mark.parametrize("name", SHIPPED)
def test_the_default_ends_every_turn(name, tmp_path):
    game = Sitting(name, tmp_path, side="all").game
    for _ in range(300):
        if game.status.turn > 2 or not game.status.seat:
            return
        game.play(game.rules.default(game.view(game.status.seat)))
    pytest.fail(f"stuck at {game.clock}")


@pytest.mark.parametrize("name", SHIPPED)
def test_a_game_adds_its_words_without_hiding_a_command(name):
    scenario = scenario_of(name)
    presenter = scenario.definition.presenter(scenario.rules.public())
    assert {"look", "odds", "danger"} <= set(presenter.queries)
    assert {*presenter.verbs, *presenter.queries} & set(COMMANDS) <= {"next"}
    assert not set(presenter.verbs) & {
        n for n, query in presenter.queries.items() if not query.claims
    }
    assert not scenario.warnings
