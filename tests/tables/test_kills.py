"""Two processes play a shared game in JSON mode, and are killed at random moments."""

import json
import re
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from instantwar.engine.dice import RecordedDice
from instantwar.tables.table import Table
from tests.console.battles import DUEL
from tests.helpers import PROGRAM
from tests.tables.people import seated


class Gone(Exception):
    """The process was killed."""


class Unlucky:
    """A person who gives the hinted orders, and logs in again after each kill."""

    def __init__(self, folder, name, seed, kills):
        self.command = [*PROGRAM, "--json", "--saves", folder / name, "--name", name]
        self.command += "--lobby", folder / "lobby"
        self.rng, self.kills = Random(seed), kills
        self.given = []  # each order, and whether it was acknowledged

    def play(self):
        while True:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
            with subprocess.Popen(self.command, **pipes) as self.process:
                timer = threading.Timer(self.rng.uniform(0, 0.25), self.process.kill)
                try:
                    self.process.stdout.readline()
                    if self.kills:
                        timer.start()
                    self.play_on()
                    return
                except (Gone, BrokenPipeError):
                    assert self.process.wait() == -signal.SIGKILL
                    self.kills -= 1
                finally:
                    timer.cancel()

    def play_on(self):
        assert self.send("join duel")["ok"]
        while not self.send("wait")["over"]:
            order = re.search(r"Hint: (.*?)\.( |$)", self.send("hint")["text"], re.M)[1]
            self.given.append([order, False])
            answer = self.send(order)
            answer = self.send("y") if answer["confirm"] else answer
            assert answer["ok"], answer["text"]
            self.given[-1][1] = True

    def send(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        if not (answer := self.process.stdout.readline()).endswith(b"\n"):
            raise Gone
        return json.loads(answer)


def explains(given, played):
    """Whether the log has each acknowledged order once, and each of the others once or never."""
    reached = {0}
    for order, acknowledged in given:
        onward = {n + 1 for n in reached if played[n : n + 1] == [order]}
        reached = onward if acknowledged else reached | onward
    return len(played) in reached


def play_through_kills(folder, scenario, seed, kills):
    """Returns how many kills there were before the game ended."""
    seated(folder, scenario, seed=seed, ai="recruit")
    names = "north", "south"
    people = [Unlucky(folder, name, f"{seed}{name}", (kills + 1) // 2) for name in names]
    with ThreadPoolExecutor() as pool:
        list(pool.map(Unlucky.play, people))
    table = Table(folder / "lobby" / "duel")
    game, owners = table.game, table.heading.owners
    assert game.status.outcome
    first, *entries = game.timeline.entries
    for name, player in zip(names, people, strict=True):
        own = [entry for entry in entries if entry.human and not entry.joined]
        team = table.heading.people[name].team
        played = [" ".join(entry.do) for entry in own if game.team_of(entry.seat) == team]
        assert played and explains(player.given, played), owners
    state = game.rules.start(RecordedDice(first.dice)).state
    for entry in entries:
        state = game.rules.apply(state, entry.do, RecordedDice(entry.dice)).state
    assert state == game.snapshot()
    return sum((kills + 1) // 2 - player.kills for player in people)


def test_the_check_sees_a_lost_or_doubled_order():
    given = [["a", True], ["b", False], ["b", True]]
    assert explains(given, ["a", "b"]) and explains(given, ["a", "b", "b"])
    assert not explains(given, ["b"]) and not explains(given, ["a", "a", "b"])


def test_a_short_battle_is_finished_through_a_few_kills(tmp_path):
    play_through_kills(tmp_path, DUEL, seed=1, kills=4)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["sc1", "hq", "tyke", "junqi", "world-tutorial"])
def test_games_are_finished_through_a_hundred_kills(tmp_path, scenario):
    kills, seed = 100, 0
    while kills > 0:
        seed += 1
        kills -= play_through_kills(tmp_path / str(seed), scenario, seed, kills)
