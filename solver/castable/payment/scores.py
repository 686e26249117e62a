"""An objective's levels as one integer, so that comparing payments is comparing numbers."""

from castable.payment.problem import Level, Move, Problem, Source

LEVEL_BITS = 48


class Scale:
    def __init__(self, problem: Problem) -> None:
        self.levels = problem.levels
        self.worth = problem.worth
        weights = {
            level: 1 << (LEVEL_BITS * rank) for rank, level in enumerate(reversed(self.levels))
        }
        self.dying = weights.get(Level.DYING, 0)
        self.given_up = weights.get(Level.GIVEN_UP, 0)
        self.life = weights.get(Level.LIFE, 0)
        self.stranded = weights.get(Level.STRANDED, 0)
        self.useful = weights.get(Level.USEFUL, 0)
        self.floating = weights.get(Level.FLOATING, 0)
        self.step = weights.get(Level.STEPS, 0)
        self.per_worth = weights.get(Level.WORTH, 0)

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
