"""`balance`: the battle played many times, for who wins, by how much, and where units die."""

import statistics
from collections import Counter
from collections.abc import Callable, Sequence

from instantwar.console.reply import Reply, say
from instantwar.core.rules import DRAW
from instantwar.core.words import listing, plural
from instantwar.editor.draft import Draft
from instantwar.editor.tasks import EditorTask
from instantwar.engine.bot_jobs import Opponents
from instantwar.engine.match import Share, computer_game
from instantwar.games.tank.units import COMMONS, LIBERATION, SIDES

_FAIR = (0.4, 0.6)
_MOST_NAMED = 5


class Balance(EditorTask):
    """The same seeds are used each time, so that a difference is that of an edit."""

    label = "Battle 1"

    def __init__(self, draft: Draft, battles: int, levels: Sequence[str]) -> None:
        self.battles = battles
        self.levels = dict(zip(SIDES, levels, strict=True))
        self._scenario, self._turns = draft.playable(), draft.battle.turns
        # A battle is added whole, since the screen reads this while another thread plays.
        self._results: list[tuple[str, int, list[tuple[str, str]]]] = []

    def _work(self, pause: Callable[[], None]) -> None:
        for seed in range(1, self.battles + 1):
            self.label = f"Battle {seed} of {self.battles}"
            self._play(seed, pause)

    def _play(self, seed: int, pause: Callable[[], None]) -> None:
        game = computer_game(self._scenario, self.levels, seed)
        opponents = Opponents(game)
        while seat := game.status.seat:
            job = opponents.job(self.levels[seat])
            job.run(pause)
            pause()
            list(opponents.follow(job))
            self.progress = (self.played + (game.status.turn - 1) / self._turns) / self.battles
        assert game.status.outcome
        events = (event for entry in game.timeline.entries for event in entry.events)
        deaths = [(lost.seat, lost.cell) for event in events for lost in event.lost]
        if not self.stopped:
            self._results.append((game.status.outcome.winner, game.status.score or 0, deaths))

    @property
    def played(self) -> int:
        return len(self._results)

    def wins(self) -> dict[str, int]:
        winners = [winner for winner, _, _ in self._results]
        return {winner: winners.count(winner) for winner in (COMMONS, DRAW, LIBERATION)}

    def mean_score(self) -> float:
        return statistics.fmean(score for _, score, _ in self._results)

    def deaths(self, side: str | None = None) -> Counter[str]:
        """By hex, in all the battles."""
        all_lost = (lost for _, _, deaths in self._results for lost in deaths)
        return Counter(cell for seat, cell in all_lost if side in (None, seat))

    def reply(self) -> Reply:
        return Reply(messages=say(self._summary() if self.played else "No battle was finished."))

    def _summary(self) -> str:
        wins, scores = self.wins(), [score for _, score, _ in self._results]
        share = Share.of(wins[COMMONS], wins[LIBERATION], self.played)
        verdict = "Fair"
        if not _FAIR[0] <= share.estimate <= _FAIR[1]:
            favoured = (COMMONS if share.estimate > 0.5 else LIBERATION).title()
            is_sure = not share.low <= 0.5 <= share.high
            verdict = f"{'Favours' if is_sure else 'May favour'} the {favoured}"
        worst = (f"{cell} ({count})" for cell, count in self.deaths().most_common(_MOST_NAMED))
        return (
            f"{plural(self.played, 'battle')}, {' v '.join(self.levels.values())}: Commons "
            f"{wins[COMMONS]}, drawn {wins[DRAW]}, Liberation {wins[LIBERATION]}.\n"
            f"{verdict}: Commons {share}; score {self.mean_score():+.1f}, "
            f"{min(scores):+} to {max(scores):+}.\n"
            + (f"Most die on {listing(worst)}." if self.deaths() else "No unit died.")
        )

    def report(self) -> dict[str, object]:
        return {
            "battles": self.played,
            "wins": self.wins(),
            "scores": [score for _, score, _ in self._results],
            "deaths": dict(sorted(self.deaths().items())),
        }
