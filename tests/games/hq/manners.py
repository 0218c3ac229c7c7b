"""What both dice games owe a player at every decision."""

from instantwar.core.dice import SampledDice
from instantwar.core.presenter import Viewer
from instantwar.core.text import plain


def assert_well_spoken(play, presenter, rng, words, width):
    """Over a stretch of random play, mangled orders are explained and no text is too wide."""
    rules, state, cells = play.rules, play.state, list(play.rules.board.terrain)
    for _ in range(200):
        if not (legal := list(rules.actions(state))):
            break
        order = rng.choice(legal)
        for _ in range(10):
            mangled = [rng.choice([order[0], *presenter.verbs]), *order[1:], ""]
            mangled[rng.randrange(1, len(mangled))] = rng.choice(rng.choice([cells, words]))
            action = tuple(filter(None, mangled))
            assert action in legal or rules.why_not(state, action).endswith("."), action
        picks = tuple(word for word in order if word in cells)
        viewer = Viewer(state.to_act, True, cursor=rng.choice(picks or cells), picks=picks[:1])
        scene = presenter.scene(state, viewer)
        assert 0 < len(scene.prompt) <= 78 and len(scene.panel) <= 18
        assert all(len(plain(line)) <= width for line in scene.panel)
        state = rules.apply(state, order, SampledDice(rng)).state
