"""An editor that answers as JSON mode does."""

import json

from instantwar.editor.console import Editor
from instantwar.engine.launch import Launch
from instantwar.frontends.line import json_answer, with_turns
from instantwar.system.paths import Paths
from tests.helpers import Sitting

DUEL = "put commons tank 0203", "put liberation truck 0603"


class Editing(Sitting):
    def __init__(self, file, folder, kiosk=False):
        self.editor = Editor(Paths.find(folder / "data", kiosk), str(file), Launch(seed=1))
        self.last = self._answer(self.editor.open())

    @property
    def console(self):
        return self.editor.current

    def cells(self, field):
        return {cell["id"]: cell[field] for cell in self.do("board")["cells"]}

    def _answer(self, reply):
        return json.loads(json_answer(self.console, with_turns(self.console, reply)))
