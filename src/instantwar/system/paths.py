"""Where the program keeps things, and where it looks for them."""

from pathlib import Path

from msgspec import Struct
from platformdirs import user_data_path

from instantwar.core.errors import Refusal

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
        if kiosk:
            if saves is None:
                raise Refusal("--kiosk needs --saves DIR, with a folder for each guest alone.")
            return cls(saves, saves, (saves / "scenarios", shipped("scenarios")), True)
        try:
            user = user_data_path("instantwar", appauthor=False).expanduser()
        except RuntimeError:  # the account has no home
            user = saves or Path(".instantwar")
        data, here = (saves or user).absolute(), Path("saves")
        named = saves or (here if here.is_dir() else user / "saves")
        places = Path("scenarios"), data / "scenarios", user / "scenarios", user
        return cls(data, named.absolute(), (*places, shipped("scenarios")))
