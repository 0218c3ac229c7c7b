"""A match's results by side."""

from instantwar.engine.match import Result, SideTally, by_side


def test_sides_are_counted_whoever_led_them():
    times, sides = ([], []), ("commons", "liberation")
    results = [
        Result(1.0, 3, times, sides, 3),
        Result(0.0, -1, times, sides[::-1], -1),
        Result(0.5, 0, times, sides, 0),
        Result(1.0, 2, times, sides[::-1], 2),
    ]
    assert by_side(results) == {
        "commons": SideTally(2, 1, 1, {"min": -2, "p25": -2, "p50": 0, "p75": 1, "max": 3}),
        "liberation": SideTally(1, 1, 2, {"min": -3, "p25": -3, "p50": -1, "p75": 0, "max": 2}),
    }
