import pytest

from instantwar.core.tones import Tone
from instantwar.render.glyphs import INK_TONES, Paint, solid
from instantwar.render.palettes import DEPTHS, Pen, pen

GROUNDS = [tone for tone in Tone if tone not in INK_TONES]
LANDS = [tone for tone in Tone if tone.name.endswith("_LAND")]


def rgb(colour):
    if isinstance(colour, str):
        return tuple(bytes.fromhex(colour[1:]))
    if colour >= 232:
        return (8 + 10 * (colour - 232),) * 3
    return tuple((0, 95, 135, 175, 215, 255)[(colour - 16) // 6**n % 6] for n in (2, 1, 0))


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = [part / 255 for part in rgb(colour)]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(look):
    dark, light = sorted((luminance(look.ink), luminance(look.ground)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize(("depth", "least"), [("true", 4.5), ("256", 4.0)])
def test_every_tone_and_the_ink_on_it_can_be_read(depth, least):
    board = GROUNDS[GROUNDS.index(Tone.MARGIN) : GROUNDS.index(Tone.TAN)]
    paints = [*map(solid, Tone), *(Paint(ink, g) for ink in (Tone.INK, Tone.NUMBER) for g in board)]
    assert [paint for paint in paints if contrast(pen(paint, depth)) < least] == []


def test_no_ink_vanishes_in_16_colours():
    paints = [*map(solid, Tone), *(Paint(ink, ground) for ink in INK_TONES for ground in GROUNDS)]
    assert [paint for paint in paints if pen(paint, "16").ink == pen(paint, "16").ground] == []


@pytest.mark.parametrize("depth", DEPTHS[:3])
def test_the_lands_the_sea_and_a_target_all_differ(depth):
    tones = [*LANDS, Tone.SEA, Tone.TARGET, Tone.REACH]
    assert len({pen(solid(tone), depth).ground for tone in tones}) == len(tones)


def test_an_edge_between_two_grounds():
    edge = Paint(Tone.GRID, Tone.FIELD, beside=Tone.RIVER)
    assert [pen(edge, depth).ground for depth in DEPTHS] == ["#84adaa", 24, 0, 0, None]
    assert pen(Paint(Tone.GRID, Tone.TARGET, beside=Tone.FIELD), "256").ground == 230


def test_without_colour_a_counter_is_reversed_unless_it_is_dispersed():
    assert pen(solid(Tone.BLUE), "none") == Pen(None, None, bold=True, reverse=True)
    assert pen(solid(Tone.BLUE_GHOST), "none") == Pen(None, None)


def test_8_colours_have_no_bright_codes_and_keep_the_powers_apart():
    paints = [*map(solid, Tone), *(Paint(ink, ground) for ink in INK_TONES for ground in GROUNDS)]
    looks = [pen(paint, "8") for paint in paints]
    assert max(max(look.ink, look.ground) for look in looks) == 7
    assert all(look.ink != look.ground or look.bold for look in looks)
    seas = {pen(solid(sea), "8").ground for sea in (Tone.SEA, Tone.SEA_2, Tone.SEA_3)}
    lands = {pen(solid(land), "8").ground for land in LANDS}
    assert len(lands) == len(LANDS)
    assert not lands & seas
