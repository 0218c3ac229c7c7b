"""A small position on the world map, played by typed orders with chosen dice."""

import pytest

from instantwar.core.definition import GameSetup
from instantwar.core.dice import FixedDice
from instantwar.core.errors import Refusal
from instantwar.core.fields import Fields
from instantwar.games.world.rules import forces, turn
from instantwar.games.world.scenario import read
from instantwar.games.world.ui import expansion, parse, warnings


def world_rules(document=None, **options):
    fields = Fields.of({**(document or {}), "options": options})
    rules = read(fields, GameSetup())
    fields.finish()
    return rules


def unit_tables(text):
    """`kar ussr 3 infantry 1 armour; fin germany 1 infantry`, as a scenario's tables."""
    tables = []
    for part in filter(str.strip, text.split(";")):
        area, power, *words = part.split()
        for count, kind in zip(words[::2], words[1::2], strict=True):
            tables.append({"side": power, "kind": kind, "at": area, "count": int(count)})
    return tables


class Sandbox:
    """The first power named is to act, and starts in `phase`. With no units, the standard game."""

    def __init__(self, units=None, phase="combat_move", *, to_act=None, round=1, **more):
        tables = {
            key: more.pop(key) for key in ("owners", "treasury", "technologies") if key in more
        }
        document = {
            "to_act": to_act or (units.split()[1] if units else "ussr"),
            "round": round,
            **tables,
        }
        if units is not None:
            # An idle submarine keeps phase 4 from passing by itself.
            document["units"] = unit_tables(f"{units}; zsci {document['to_act']} 1 submarine")
        self.rules = world_rules(document, **more)
        self.war = self.rules.war
        self.state = self.rules.start(FixedDice()).state
        self.events = []
        while self.state.phase not in (phase, "non_combat_move", "place"):
            self.do("next")

    def actions_of(self, line):
        words = line.replace(",", " , ").split()
        return expansion.expand(self.war, self.state, parse.spell(self.war, self.state, words))

    def do(self, *lines, dice=()):
        """Give orders that must be legal, and that must roll exactly these dice."""
        faces, self.events = FixedDice(dice), []
        for line in lines:
            for action in self.actions_of(line):
                assert self.rules.allows(self.state, action), self.rules.why_not(self.state, action)
                step = self.rules.apply(self.state, action, faces)
                self.state = step.state
                self.events += step.events
                self.rules.check(self.state)
        assert not faces.left, "some dice were not rolled"
        return self

    def refuses(self, line, reason):
        with pytest.raises(Refusal) as refusal:
            (action,) = self.actions_of(line)
            assert action not in self.rules.actions(self.state)
            assert not self.rules.allows(self.state, action), f"{action} is allowed"
            raise Refusal(self.rules.why_not(self.state, action))
        assert reason in str(refusal.value)
        return self

    def until(self, power, phase="purchase"):
        """Pass until a power's next phase of that name, or the end of the war."""
        self.do("next")
        while (self.state.power, self.state.phase) != (power, phase) and not self.state.outcome:
            self.do("next")
        return self

    def at(self, area, power=None):
        """The units in an area, cargo included, by kind."""
        found = {}
        for stack in forces.everyone(self.state, area):
            if power in (None, stack.power):
                found[stack.kind] = found.get(stack.kind, 0) + stack.count
        return found

    def legal(self, *prefix):
        return [" ".join(action) for action in self.rules.actions(self.state, prefix)]

    def warning(self, line):
        return warnings.warning(self.war, self.state, *self.actions_of(line))

    def owner(self, area):
        return self.state.owners.get(area)

    def money(self, power):
        return self.state.treasury[power]

    @property
    def decision(self):
        return turn.decision(self.war, self.state)

    @property
    def status(self):
        return self.rules.status(self.state)

    @property
    def log(self):
        return "\n".join(event.text for event in self.events)
