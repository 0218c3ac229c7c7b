"""Ways to sit at a game from a test."""

import json
import subprocess
import sys
from pathlib import Path

from instantwar.console.console import Console
from instantwar.engine.launch import Launch
from instantwar.frontends.line import json_answer, with_turns
from instantwar.scenarios.library import open_scenario
from instantwar.scenarios.scenario import read_faces, read_scenario
from instantwar.system.paths import Paths, shipped

ROOT = Path(__file__).parent.parent
PROGRAM = [sys.executable, "-m", "instantwar"]
SHIPPED = sorted(path.stem for path in shipped("scenarios").glob("*.toml"))


def scenario_of(source, **options):
    """A scenario, from a shipped one's name or from a document."""
    if isinstance(source, str):
        scenario = open_scenario(shipped("scenarios") / f"{source}.toml", source)
    else:
        scenario = read_scenario(source, "test")
    return scenario.with_options({name: str(value) for name, value in options.items()})


def rules_of(source, **options):
    return scenario_of(source, **options).rules


class Sitting:
    """A console that answers as JSON mode does. `scenario` is a name, a path or a document."""

    def __init__(self, scenario, folder, *, seed=1, dice="", kiosk=False, **launch):
        if isinstance(scenario, dict):
            from instantwar.scenarios.toml_text import write

            Path(folder).mkdir(parents=True, exist_ok=True)
            document, scenario = scenario, Path(folder) / "test.toml"
            scenario.write_text(write(document))
        faces = read_faces(dice) if isinstance(dice, str) else tuple(dice)
        self.home = Paths.find(Path(folder), kiosk)
        self.console = Console(
            self.home,
            Launch(scenario=str(scenario), seed=seed, dice=faces, **{"program": True, **launch}),
        )
        self.last = self._answer(self.console.open())

    @property
    def game(self):
        return self.console._session.game

    def send(self, *lines):
        """The answer to the last of the lines."""
        for line in lines:
            self.last = self._answer(self.console.send(line))
        return self.last

    def do(self, *lines):
        """Like `send`, but each line must be accepted."""
        for line in lines:
            assert self.send(line)["ok"], f"{line}: {self.last['text']}"
        return self.last

    def pick(self, *cells):
        for cell in cells:
            self.last = self._answer(self.console.pick(cell))
        return self.last

    def _answer(self, reply):
        self.reply = reply
        return json.loads(json_answer(self.console, with_turns(self.console, reply)))


def position(answer):
    """An answer without its words."""
    return {key: value for key, value in answer.items() if key not in ("ok", "text", "cells")}


def run(*arguments, folder, lines=b"", **extra):
    """Run the real program in `folder`, with its saves there too."""
    data = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines).encode()
    command = [*PROGRAM, *map(str, arguments), "--saves", str(folder)]
    done = subprocess.run(command, input=data, capture_output=True, cwd=folder, **extra)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done
