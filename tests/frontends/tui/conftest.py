import contextlib

import pytest

from tests.frontends.tui.player import Player


@pytest.fixture
def start(tmp_path):
    """Start the program on a pty. Those of one test share a saves folder."""
    with contextlib.ExitStack() as running:
        yield lambda *arguments, **how: running.enter_context(
            Player(*map(str, arguments), **{"home": tmp_path, **how})
        )
