"""The table of commands: its help, and the short forms of its words."""

import json
import re
from pathlib import Path

import pytest

from instantwar.console.commands import COMMANDS, first_word
from tests.helpers import ROOT, Sitting

# As the first release read them: "sa/ve" says that `sa` and `sav` meant `save`.
SHORT_FORMS = json.loads(Path(__file__).with_name("short-forms.json").read_text())


def test_the_manual_gives_each_command_as_the_table_has_it():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8").partition("Each game adds")[0]
    rows = re.findall(r"^\| `(.+?)` \| (.*) \|$", page, re.M)
    listed = {usage: text.replace("`", "") for usage, text in rows}
    for query in "look CELL", "odds FROM TO", "danger":
        del listed[query]
    assert listed == {command.usage: command.help for command in COMMANDS.values()}


@pytest.mark.parametrize("scenario", SHORT_FORMS)
def test_a_short_form_of_the_first_release_keeps_its_meaning(tmp_path, scenario):
    session = Sitting(scenario, tmp_path).console._session
    for form in SHORT_FORMS[scenario].split():
        name = form.replace("/", "")
        for length in range(form.index("/"), len(name) + 1):
            assert first_word(session, [name[:length]]) == name, f"{name[:length]}: set Rank.ADDED"


def test_sco_is_score_even_beside_scorch(tmp_path):
    sitting = Sitting("world", tmp_path)
    assert sitting.do("sco")["text"] == sitting.do("score")["text"]
