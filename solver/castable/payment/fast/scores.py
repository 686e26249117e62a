"""An objective's levels as one integer, so that comparing payments is comparing numbers."""

from functools import lru_cache

from castable.payment.problem import DEFAULT_LEVELS, Level, Move, Problem, Source

LEVEL_BITS = 48


@lru_cache(maxsize=64)
def _weights(levels: tuple[Level, ...]) -> tuple[int, ...]:
    weights = {level: 1 << (LEVEL_BITS * rank) for rank, level in enumerate(reversed(levels))}
    return tuple([weights.get(level, 0) for level in (*DEFAULT_LEVELS, Level.WORTH)])


class Scale:
    def __init__(self, problem: Problem) -> None:
        self.levels = problem.levels
        self.worth = problem.worth
        (
            self.dying, self.given_up, self.life, self.stranded,
            self.useful, self.floating, self.step, self.per_worth,
        ) = _weights(self.levels)  # fmt: skip

    def of_move(self, move: Move) -> int:
        cost = move.given_up * self.given_up + move.useful * self.useful + move.damage * self.life
        if self.per_worth and move.to != move.place:
            cost += self.worth.get(move.place, 0) * self.per_worth
        return cost

    def of_pick(self, move: Move) -> int:
        """A move for the play's own cost, which is a step of its own."""
        return move.steps * self.step + self.of_move(move)

    def of_source(self, source: Source) -> int:
        return self.step + (source.life + source.damage) * self.life

    def split(self, cost: int) -> tuple[int, ...]:
        ranks = range(len(self.levels) - 1, -1, -1)
        return tuple([cost >> (LEVEL_BITS * rank) & ((1 << LEVEL_BITS) - 1) for rank in ranks])
