"""Input is cut into the same keys however the link splits it."""

import pytest

from instantwar.frontends.tui.sequences import Splitter

SEQUENCES = (
    "\x1b[B \x1bOw \x1b[<35;21;9M \x1b[27;2;13~ \x1b[2;5~ \x1b[1;3P \x1b[[A \x1b[7$ \x1b[M#!!"
)


def after_lag(splitter, seconds):
    units = []
    while splitter.patience and splitter.patience <= seconds:
        seconds -= splitter.patience
        units += splitter.expire()
    return units


@pytest.mark.parametrize("sequence", SEQUENCES.split())
def test_a_sequence_split_anywhere_by_lag_is_one_unit(sequence):
    for cut in range(1, len(sequence)):
        splitter = Splitter()
        units = [*splitter.feed("a" + sequence[:cut]), *after_lag(splitter, 0.25)]
        units += splitter.feed(sequence[cut:] + "b")
        assert [unit for unit, _ in units] == ["a", sequence, "b"]


def test_a_paste_ends_though_lag_splits_its_end_marker():
    for cut in range(1, 6):
        splitter, end = Splitter(), "\x1b[201~"
        units = [*splitter.feed("\x1b[200~next" + end[:cut]), *after_lag(splitter, 0.35)]
        units += splitter.feed(end[cut:] + "\x03")
        assert units == [("next", True), ("\x03", False)]


def test_a_paste_whose_end_is_lost_ends_too():
    splitter = Splitter()
    units = [*splitter.feed("\x1b[200~next"), *after_lag(splitter, 3), *splitter.feed("\x03")]
    assert units == [("next", True), ("\x03", False)]


@pytest.mark.parametrize(("then", "unit"), [("Odds", "Odds"), ("[B", "\x1b[B")])
def test_a_lone_escape_is_a_key_and_a_very_late_tail_is_still_not_text(then, unit):
    splitter = Splitter()
    units = [*splitter.feed("\x1b"), *after_lag(splitter, 1), *splitter.feed(then)]
    assert units == [("\x1b", False), (unit, False)]
