"""Two tables that differ only in one side's secrets look the same to everybody else."""

from tests.console.battles import DUEL
from tests.tables.people import person, seated

QUESTIONS = ["", "board", "score", "card", "log", "report", "replay", "danger", "hint", "undo"]
QUESTIONS += ["rewind start", "rewind forward order", "rewind stop", "save copy", "seat", "tables"]


def all_shown(sitting, questions):
    return [(sitting.send(line), sitting.console.screen()) for line in [*QUESTIONS, *questions]]


def assert_twins(folder, scenario, secrets, public, questions):
    """The host gives one of `secrets` at each table. Then both give the `public` orders."""
    shown, truths = [], []
    for number, secret in enumerate(secrets):
        host, guest = seated(folder / str(number), scenario)
        spectator = person(folder / str(number), "third")
        spectator.do("watch duel")
        host.do(*secret)
        seen = [all_shown(guest, questions), all_shown(spectator, questions)]
        for by_host, line in public:
            (host if by_host else guest).do(line)
            seen += all_shown(guest, questions), all_shown(spectator, questions)
        shown.append(seen)
        truths.append(host.game.snapshot())
    assert truths[0] != truths[1]
    assert shown[0] == shown[1]


def test_dark_chess(tmp_path):
    public = [(True, "next"), (False, "next"), (True, "move a6 b5"), (False, "move a7 b8")]
    assert_twins(
        tmp_path, "junqi", [["swap a6 e5"], ["swap c6 e5"]], public, ["look e5", "notebook"]
    )


def test_fog(tmp_path):
    units = [
        {"side": "commons", "kind": "tank", "at": "0102"},
        {"side": "liberation", "kind": "tank", "at": "1202"},
    ]
    scenario = DUEL | {"map": {"terrain": "............\n" * 4}, "units": units}
    secrets = [["move 0102 0201"], ["move 0102 0104", "undo", "move 0102 0303"]]
    public = [(True, "next"), (False, "move 1202 1103"), (False, "next")]
    questions = ["look 0201", "look 0303", "units", "odds 1202 0201", "attack 1202 0201"]
    assert_twins(tmp_path, scenario | {"options": {"fog": "on"}}, secrets, public, questions)
