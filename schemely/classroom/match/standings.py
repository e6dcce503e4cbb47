"""A tournament's results, player by player."""

import csv
import io
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean, stdev

from schemely.classroom.match.tournament import Result
from schemely.support.text import counted, spreadsheet_text

_COLUMNS = ("player", "wins", "draws", "losses", "forfeits", "points", "margin", "low", "high")
# Student's t for a 95% interval, from one degree of freedom up.
_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)
# Fewer pairs than this all fall the same way by chance more than 5% of the time.
_TELLING_RUN = 6


def half_width(samples: Sequence[float]) -> float:
    """Half of the 95% confidence interval for the mean of two or more samples."""
    freedom = len(samples) - 1
    t = _T[freedom - 1] if freedom <= len(_T) else 1.96 + 2.37 / freedom + 3.1 / freedom**2
    return t * stdev(samples) / math.sqrt(len(samples))


class Standing:
    """A forfeit counts as a loss, and has no margin."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.wins = self.draws = self.losses = 0
        self.forfeits: Counter[str] = Counter()
        self._leads: defaultdict[int, list[int]] = defaultdict(list)
        # Wins less losses, in each pair.
        self._net_wins: Counter[int] = Counter()

    def add(self, game: Result, colour: str) -> None:
        lead = game.lead if colour == "x" else -game.lead
        if game.forfeited is None:
            self._leads[game.pair].append(lead)
        elif game.forfeited == colour:
            self.forfeits[game.reason] += 1
            lead = -1
        else:
            lead = 1
        self.wins += lead > 0
        self.draws += lead == 0
        self.losses += lead < 0
        self._net_wins[game.pair] += (lead > 0) - (lead < 0)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        """The share of the points to be had, with half a point for a draw."""
        return (self.wins + self.draws / 2) / self.games if self.games else 0

    @property
    def margins(self) -> list[float]:
        """The mean lead in each whole pair. Its games share an opening, so they count as one."""
        return [fmean(leads) for _, leads in sorted(self._leads.items()) if len(leads) == 2]

    def interval(self, widest: int) -> tuple[float, float] | None:
        """The mean margin's 95% confidence interval, within the widest lead that a game allows."""
        margins = self.margins
        if len(margins) < 2:
            return None
        mean, reach = fmean(margins), half_width(margins)
        return max(mean - reach, -widest), min(mean + reach, widest)

    def is_better_than(self, rival: "Standing") -> bool:
        """Whether it is ahead of its only rival, by more than chance allows. Margins leave out
        forfeits, so after one, wins are counted in their place."""
        if self.share <= rival.share:
            return False
        if rival.forfeits.total() == rival.games:
            return True
        samples = list(self._net_wins.values()) if self.forfeits or rival.forfeits else self.margins
        if len(set(samples)) < 2:
            return len(samples) >= _TELLING_RUN and samples[0] > 0
        return fmean(samples) > half_width(samples)


def verdict(player: Standing, rival: Standing) -> str:
    """How a player compares with the only other, in a sentence."""
    if player.is_better_than(rival):
        return f"{player.name} is better than {rival.name}."
    if rival.is_better_than(player):
        return f"{player.name} is worse than {rival.name}."
    games = counted(player.games, "game")
    return f"{player.name} and {rival.name} are too close to tell at {games}. Try more --pairs."


def standings(names: Sequence[str], games: Sequence[Result]) -> list[Standing]:
    """The players, best first: by points, and then by margin."""
    table = {name: Standing(name) for name in names}
    for game in sorted(games, key=lambda game: (game.pair, game.x)):
        table[game.x].add(game, "x")
        table[game.o].add(game, "o")
    return sorted(table.values(), key=lambda each: (-each.share, -fmean(each.margins or [0])))


def csv_table(results: Sequence[Standing], widest: int) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for each in results:
        counts = each.wins, each.draws, each.losses, each.forfeits.total()
        margin = fmean(each.margins) if each.margins else None
        figures = each.share, margin, *(each.interval(widest) or (None, None))
        rounded = [figure and round(figure, 4) for figure in figures]
        writer.writerow([spreadsheet_text(each.name), *counts, *rounded])
    return text.getvalue()
