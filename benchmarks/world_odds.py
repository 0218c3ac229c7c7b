"""How long World War 1942's odds take, and how far an estimate strays from the exact figure.

Each time is CPU time with cold caches, the best of five, and is also given as a multiple of a
plain loop of a million additions.
"""

import time

from instantwar.games.world.odds import calculate, estimate, exact, forces

BATTLES = (
    ("18 v 16", 50, "10 inf, 5 arm, 3 ftr", "12 inf, 2 arm, 2 ftr"),
    ("22 v 22, AA gun", 300, "9 inf, 7 arm, 5 ftr, 1 bmb", "17 inf, 3 arm, 2 ftr, 1 aa"),
    ("44 v 42", 300, "30 inf, 10 arm, 4 ftr", "35 inf, 3 arm, 4 ftr"),
    ("50 v 50, AA gun", 300, "30 inf, 12 arm, 6 ftr, 2 bmb", "42 inf, 4 arm, 4 ftr, 1 aa"),
    ("fleets of 24", 300, "6 trn, 8 sub, 6 ftr, 2 acc, 2 bat", "6 trn, 8 sub, 6 ftr, 3 acc, 1 bat"),
    ("143 v 120, AA gun", 300, "100 inf, 30 arm, 10 ftr, 3 bmb", "110 inf, 10 ftr, 1 aa"),
    ("2,600 v 2,300, AA gun", 300, "2000 inf, 500 arm, 100 ftr", "2200 inf, 100 ftr, 1 aa"),
)


def best_time(job, *words):
    times = []
    for _ in range(5):
        for cache in (forces.binomial, forces.hit_chances, estimate.roller):
            cache.cache_clear()
        start = time.process_time()
        job(*words)
        times.append(time.process_time() - start)
    return min(times)


def baseline():
    total = 0
    for number in range(1_000_000):
        total += number


def worst_gap():
    """The largest error of the estimate, over close battles that can also be solved."""
    gaps = []
    limit = exact.WORK_LIMIT
    for defenders in range(36, 48):
        words = ("30 inf, 10 arm, 4 ftr", f"{defenders} inf, 2 ftr, 1 aa")
        exact.WORK_LIMIT = 10**9
        solved = calculate(*words)
        exact.WORK_LIMIT = 0
        guess = calculate(*words)
        gaps += [abs(solved.win - guess.win), abs(solved.capture - guess.capture)]
    exact.WORK_LIMIT = limit
    return max(gaps)


def main():
    unit = best_time(baseline)
    print("| battle | method | ms | target | baselines |\n|---|---|---|---|---|")
    for name, target, *words in BATTLES:
        seconds = best_time(calculate, *words)
        method = "exact" if calculate(*words).exact else "estimate"
        print(f"| {name} | {method} | {seconds * 1000:.0f} | {target} | {seconds / unit:.2f} |")
    print(f"\nBaseline: {unit * 1000:.0f} ms.")
    print(f"Largest error of an estimate in 12 close battles: {worst_gap() * 100:.1f} points.")


if __name__ == "__main__":
    main()
