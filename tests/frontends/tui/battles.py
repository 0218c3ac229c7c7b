"""Small battles whose every move is known."""

from instantwar.scenarios.toml_text import write


def battle(*units, size=(12, 8), **keys):
    """Open fields. A unit is "side kind hex", and the Liberation's hold their ground."""
    listed = [dict(zip(("side", "kind", "at"), unit.split(), strict=True)) for unit in units]
    for unit in listed:
        if unit["side"] == "liberation":
            unit |= {"order": "patrol", "radius": 0}
    terrain = ("." * size[0] + "\n") * size[1]
    head = {"game": "tank", "title": "Drill", "turns": 99, "ai": "recruit"}
    return head | {"map": {"terrain": terrain}, "units": listed} | keys


SKIRMISH = battle(
    "commons tank 0203",
    "commons infantry 0106",
    "liberation infantry 0603",
    "liberation infantry 1208",
)


def written(folder, document=SKIRMISH):
    path = folder / "drill.toml"
    path.write_text(write(document), encoding="utf-8")
    return path
