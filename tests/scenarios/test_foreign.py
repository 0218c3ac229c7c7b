"""Other programs' files are named for what they are."""

import pytest

from instantwar.core.errors import Refusal
from instantwar.scenarios.library import open_scenario

FILES = {
    "QQ game record": b"QQGame JQS File\0\x57\x04\0\0\xb2\xe2",
    "QQ set-up": b"QQGame JQL File\0\x57\x04\0\0",
    "TripleA game": b'<?xml version="1.0"?>\n<!DOCTYPE game SYSTEM "game.dtd">\n<game>\n<info/>',
    "Tiled map": b'<?xml version="1.0"?>\r\n<map version="1.10" orientation="hexagonal">',
    "Wesnoth map": b"Gg, Gs^Fp, Ww  , Gg\r\nGg, 1 Kh, Ww^Bw|, Rr\r\n",
}


@pytest.mark.parametrize("suffix", [".toml", ".xml", ".map"])
@pytest.mark.parametrize("kind", FILES)
def test_it_is_named(tmp_path, kind, suffix):
    (path := tmp_path / f"file{suffix}").write_bytes(FILES[kind])
    with pytest.raises(Refusal, match=f"This is a {kind}"):
        open_scenario(path, path.name)


def test_a_scenario_that_speaks_of_one_is_still_a_scenario(tmp_path):
    (path := tmp_path / "mine.toml").write_text('game = "hq"\ntitle = "<game> over"\n')
    assert open_scenario(path, path.name).title == "<game> over"
