"""Where the program keeps things, and where it looks for them."""

from pathlib import Path

from msgspec import Struct
from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str) -> Path:
    """`scenarios` or `docs`: inside an installed package, or else at the top of a checkout."""
    packed = _PACKAGE / f"_{folder}"
    return packed if packed.is_dir() else _PACKAGE.parent.parent / folder


class Paths(Struct, frozen=True):
    data: Path  # autosaves, preferences, records and error reports
    saves: Path  # named saves
    scenarios: tuple[Path, ...]  # in the order in which a name is looked up
    kiosk: bool = False

    @classmethod
    def find(cls, saves: Path | None = None, kiosk: bool = False) -> "Paths":
        user = user_data_path("instantwar", appauthor=False)
        data = (saves or user).absolute()
        if kiosk:
            return cls(
                data, saves or user / "saves", (data / "scenarios", shipped("scenarios")), True
            )
        here = Path("saves")
        named = saves or (here if here.is_dir() else user / "saves")
        places = Path("scenarios"), data / "scenarios", user / "scenarios", user
        return cls(data, named.absolute(), (*places, shipped("scenarios")))
