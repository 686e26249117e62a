"""What a payment minimises. All its levels are packed in one integer, the payment's cost."""

from collections.abc import Callable, Mapping
from enum import StrEnum

from castable.payment.problem import Bill, Move, Purpose, Source, Until

RANK_BITS = 80


class Level(StrEnum):
    """Something that a payment minimises."""

    DYING = "dying"
    GIVEN_UP = "given_up"
    LIFE = "life"
    STRANDED = "stranded"
    USEFUL = "useful"
    FLOATING = "floating"
    WORTH = "worth"
    STEPS = "steps"
    VALUES = "values"
    """The caller's own values of the objects used."""
    COLORS_MISSED = "colors_missed"


Rank = tuple[tuple[Level, int], ...]
"""Levels that are added up, each with its weight."""
Ranks = tuple[Rank, ...]
"""Most important first. No gain in one makes up for any loss in an earlier one."""


def in_order(*levels: Level) -> Ranks:
    return tuple([((level, 1),) for level in levels])


class Appraiser:
    """Says what is lost at the level `worth`."""

    def of_move(self, purpose: Purpose, move: Move) -> int:
        raise NotImplementedError

    def of_source(self, source: Source) -> int:
        raise NotImplementedError


class Ranking:
    """Ranks, with the weight that they give each level in a payment's cost."""

    def __init__(self, ranks: Ranks) -> None:
        weights = dict.fromkeys(Level, 0)
        for height, rank in enumerate(reversed(ranks)):
            for level, weight in rank:
                weights[level] = weight << (RANK_BITS * height)
        self.ranks, self.weights = ranks, tuple(weights.values())
        self.levels = frozenset([level for rank in ranks for level, _ in rank])


class Objective:
    """The cost of each thing that a payment can do."""

    def __init__(
        self,
        ranking: Ranking,
        appraiser: Appraiser | None = None,
        values: Callable[[int], int] | None = None,
    ) -> None:
        """`values` gives what it costs the caller to use an object from a place."""
        self.ranking, self.ranks = ranking, ranking.ranks
        self.appraiser, self.values = appraiser, values
        (
            self.dying, self.given_up, self.life, self.stranded, self.useful, self.floating,
            self.worth, self.step, self.value, self.color_missed,
        ) = ranking.weights  # fmt: skip

    def copy(self) -> "Objective":
        return Objective(self.ranking, self.appraiser, self.values)

    def of_move(self, purpose: Purpose, move: Move) -> int:
        cost = 0
        if move.given_up or move.useful or move.damage:
            cost = move.given_up * self.given_up + move.useful * self.useful
            cost += move.damage * self.life
        if purpose.verbs:
            if self.appraiser:
                cost += self.appraiser.of_move(purpose, move) * self.worth
            if self.values and move.to != move.place:
                cost += self.values(move.place) * self.value
        return cost

    def least_for(self, bill: Bill) -> int:
        """What every payment of the bill costs in life and in objects given up."""
        given_up = 0
        for demand in bill.demands:
            if demand.until is Until.COUNT and all([move.given_up for move in demand.moves]):
                given_up += demand.count
        return bill.life * self.life + given_up * self.given_up

    def of_pick(self, purpose: Purpose, move: Move) -> int:
        """A move for the play's own cost, which is a step of its own."""
        return move.steps * self.step + self.of_move(purpose, move)

    def of_source(self, source: Source) -> int:
        """One activation, without its moves."""
        cost = self.step + (source.life + source.damage) * self.life
        return cost + self.appraiser.of_source(source) * self.worth if self.appraiser else cost

    def of_scores(self, scores: Mapping[Level, int]) -> int:
        """The cost of a payment that has these amounts of each level."""
        weights = zip(Level, self.ranking.weights, strict=True)
        return sum([weight * scores.get(level, 0) for level, weight in weights])

    def split(self, cost: int) -> tuple[int, ...]:
        """One number for each rank."""
        heights = range(len(self.ranks) - 1, -1, -1)
        return tuple([cost >> (RANK_BITS * at) & ((1 << RANK_BITS) - 1) for at in heights])


PLAIN_LEVELS = (
    *(Level.DYING, Level.GIVEN_UP, Level.LIFE, Level.STRANDED, Level.USEFUL, Level.FLOATING),
    Level.STEPS,
)
PLAIN = Objective(Ranking(in_order(*PLAIN_LEVELS)))
NEVER = 1 << (RANK_BITS * (len(Level) + 1))
"""More than any payment costs."""
