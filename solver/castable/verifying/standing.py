"""How a payment stands beside the best one."""

from contextlib import suppress
from typing import TypedDict

import msgspec

from castable.api.payment import Payment
from castable.api.wishes import wishes_of
from castable.board.context import Undecided
from castable.budget import OutOfWorkError
from castable.legality import paying
from castable.legality.analysis import Choice
from castable.legality.candidate import Candidate
from castable.legality.measure import Scores, scores_of
from castable.legality.objectives import LEVEL_NAMES, Wishes
from castable.legality.terms import Terms
from castable.payment.objective import PLAIN_LEVELS, Level
from castable.verifying.judging import JudgedPayment, payments_for
from castable.verifying.replay import PaymentReplay, Replayed


class LevelReply(TypedDict):
    """How the payment and the best one score on one level of the objective. Less is better."""

    level: str
    payment: int
    best: int


class PaymentStanding(msgspec.Struct):
    best: Payment | None
    optimal: bool | None = None
    levels: list[LevelReply] = []

    def shortfall(self) -> LevelReply | None:
        """The first level on which the payment is worse than the best."""
        return next((row for row in self.levels if row["payment"] > row["best"]), None)


def standing_of(judged: JudgedPayment, objective: str | None) -> PaymentStanding:
    """The payment beside the best one for the same choices.

    With no objective named, one that is best under `plain` is optimal too.
    """
    play, choice, replayed = judged.play, judged.choice, judged.replayed
    candidate = play._ruling.candidate
    wishes = wishes_of(candidate.analysis, objective, (), (), ())
    best = next(payments_for(play, choice, [], objective), None)
    found = PaymentStanding(best)
    if replayed.after is None or best is None:
        return found
    same = Choice(choice.x, choice.repeats, best.modes or None, best.targets or None, best.spliced)
    with suppress(OutOfWorkError, Undecided), candidate.analysis.question():
        terms = Terms(candidate, wishes, choice)
        ours = _scores(terms, PaymentReplay(candidate, play.id, same).replay(best.steps))
        theirs = _scores(terms, replayed)
        if not (ours and theirs):
            return found
        ranked = [level for rank in terms.ranks for level, _ in rank]
        found.levels = [
            {"level": LEVEL_NAMES[level], "payment": theirs[level], "best": ours[level]}
            for level in (ranked if objective else (*PLAIN_LEVELS, Level.WORTH))
        ]
        behind = terms.objective.of_scores(theirs) - terms.objective.of_scores(ours)
        optimal = False if behind > 0 else (best.optimal and not behind) or None
        if not (optimal or objective) and _is_best_under_plain(candidate, same, theirs):
            optimal = True
        found.optimal = optimal
    return found


def _is_best_under_plain(candidate: Candidate, choice: Choice, scores: Scores) -> bool:
    wishes = Wishes("plain")
    best = paying.best(candidate, choice, wishes)
    cost = Terms(candidate, wishes).objective.of_scores(scores)
    return bool(best and best.optimal and best.cost == cost)


def _scores(terms: Terms, replayed: Replayed) -> Scores | None:
    """Both payments are measured here, from their steps alone."""
    return scores_of(terms, replayed.steps, replayed.after)[0] if replayed.after else None
