"""People at one lobby, each with a console and a folder of their own."""

from tests.console.battles import DUEL
from tests.helpers import Sitting


def person(folder, name, scenario=DUEL, **launch):
    return Sitting(scenario, folder / name, lobby=folder / "lobby", name=name, **launch)


def seated(folder, scenario=DUEL, host="host duel", **launch):
    """The host and a guest, at the table `duel`."""
    north, south = person(folder, "north", scenario, **launch), person(folder, "south")
    north.do(host)
    south.do("join duel")
    north.do("")
    return north, south
