"""The rules that any battle may add (M11-M13)."""

from instantwar.core.options import Option

OPTIONS = (
    Option("zones", "off", "A move ends next to an undispersed enemy"),
    Option("cover", "off", "Forest shields a unit, and infantry that stays put digs in"),
    Option("fog", "off", "Enemy units are hidden until one of yours sees them"),
)
