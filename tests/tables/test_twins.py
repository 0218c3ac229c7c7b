"""Two tables that differ only in one side's secrets look the same to everybody else."""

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
