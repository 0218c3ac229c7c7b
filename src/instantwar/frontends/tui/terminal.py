"""What a terminal can show, as far as its environment tells."""

import contextlib
import re
from collections.abc import Mapping


def lacks_screen(environment: Mapping[str, str]) -> str:
    """Why a terminal cannot have the full screen, or nothing if it can. Windows sets no TERM."""
    term = environment.get("TERM") or environment.get("WT_SESSION")
    return "TERM is not set" if not term else "TERM is dumb" if term == "dumb" else ""


def depth_of(environment: Mapping[str, str]) -> str:
    """The depth of colour that a terminal has."""
    term = environment.get("TERM", "")
    if environment.get("NO_COLOR") or re.search(r"^vt\d|-m$|-mono$", term):
        return "none"
    if client := _tmux_client(environment):
        return "true" if "RGB" in client else "256" if "256" in client else "8"
    # GNU screen inherits COLORTERM from the terminal outside, but garbles true colour.
    if "STY" not in environment and not term.startswith(("screen", "linux")):
        claimed = environment.get("COLORTERM") in ("truecolor", "24bit")
        known = term.endswith(("-direct", "kitty", "ghostty", "alacritty", "foot"))
        if claimed or known or "WT_SESSION" in environment:
            return "true"
    return "256" if "256" in term else "8" if term.startswith("linux") else "16"


def _tmux_client(environment: Mapping[str, str]) -> str:
    """The name and features of the terminal outside tmux, which cuts colours down to suit it."""
    if "TMUX" in environment:
        import subprocess

        ask = ("tmux", "display-message", "-p", "#{client_termname} #{client_termfeatures}")
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            answer = subprocess.run(ask, env=environment, capture_output=True, timeout=1)
            return answer.stdout.decode(errors="replace").strip()
    return ""
