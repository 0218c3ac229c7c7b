"""What the environment says of a terminal."""

import os
import shutil
import subprocess

import pytest

from instantwar.frontends.tui.terminal import depth_of, lacks_screen
from tests.ptydrive import Terminal


@pytest.mark.parametrize(
    ("environment", "depth"),
    [
        ({"TERM": "xterm"}, "16"),
        ({"TERM": "linux"}, "8"),
        ({"TERM": "tmux-256color"}, "256"),
        ({"TERM": "vte-256color"}, "256"),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, "true"),
        ({"TERM": "screen", "COLORTERM": "truecolor"}, "16"),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "STY": "1.pts"}, "256"),
        ({"TERM": "vt100"}, "none"),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, "none"),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, "256"),
    ],
    ids=str,
)
def test_the_depth_of_colour(environment, depth):
    assert depth_of(environment) == depth


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
@pytest.mark.parametrize(("outside", "depth"), [("xterm", "8"), ("xterm-256color", "256")])
def test_tmux_is_asked_what_its_client_can_show(tmp_path_factory, outside, depth):
    socket = tmp_path_factory.mktemp("t") / "s"
    tmux = ["tmux", "-S", socket, "-f", os.devnull]
    with Terminal([*tmux, "new", "echo ready; cat"], env={"TERM": outside}) as client:
        try:
            client.wait_until(lambda: b"ready" in client.output, "tmux")
            inside = {"TERM": "tmux-256color", "TMUX": f"{socket},0,0", "PATH": os.environ["PATH"]}
            assert depth_of(inside) == depth
        finally:
            subprocess.run([*tmux, "kill-server"])


def test_windows_terminal_gets_the_screen_and_others_without_term_a_reason():
    assert not lacks_screen({"WT_SESSION": "8d3f"})
    assert lacks_screen({}) == "TERM is not set"
    assert lacks_screen({"TERM": "dumb"}) == "TERM is dumb"
