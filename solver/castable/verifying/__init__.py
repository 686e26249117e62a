"""The answer to `verify`: whether another engine's payment is legal, and how good it is."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypedDict

import msgspec

from castable.api.answers import base_reply
from castable.api.asking import ways_of
from castable.api.inquiry import inquire
from castable.api.payment import Payment, PaymentReply, reply_of
from castable.api.play import Play
from castable.api.position import Position
from castable.api.replies import Answer, BaseReply, PlayIdentityReply, as_json
from castable.api.roster import has_words
from castable.api.wishes import wishes_of
from castable.board.context import Undecided
from castable.board.reasons import DOUBTS, Reason
from castable.budget import OutOfWorkError
from castable.casting.judging import doubt
from castable.legality import paying
from castable.legality.analysis import Choice
from castable.legality.candidate import LIMIT, Candidate, Verdict
from castable.legality.measure import Scores, scores_of
from castable.legality.objectives import LEVEL_NAMES, Wishes
from castable.legality.terms import Terms
from castable.payment.objective import PLAIN_LEVELS, Level
from castable.referee.steps import Receipt, Step
from castable.verifying.claims import ClaimedPayment, read_claim
from castable.verifying.replay import PaymentReplay, Replayed, furthest, with_ids
from castable.verifying.step_search import StepSearch
from castable_models.errors import ChoiceError, UnsureError
from castable_models.position.state import Id


class LevelReply(TypedDict):
    """How the payment and the best one score on one level of the objective. Less is better."""

    level: str
    payment: int
    best: int


class ComparisonReply(TypedDict):
    payment: Receipt | None
    best: PaymentReply | None
    optimal: bool | None
    levels: list[LevelReply]


class JudgementReply(BaseReply, ComparisonReply):
    """The answer to `verify`. `step` is the one that was refused, counted from 1."""

    play: PlayIdentityReply
    verdict: Verdict
    step: int | None
    reasons: tuple[Reason, ...]
    total_cost: str | None
    steps: tuple[Step, ...]


def verify_answer(
    position: Position,
    card: Id,
    payment: object,
    via: str | None = None,
    objective: str | None = None,
) -> Answer:
    """Judges a payment: steps, or a mapping of steps or lists of cards (docs/checking.md)."""
    analysis = inquire(position._state)
    claim = read_claim(payment, analysis.board)
    if via:
        claim = msgspec.structs.replace(claim, selectors=claim.selectors | {"via": via})
    plays = _plays(ways_of(analysis, card), claim, card)
    replays = [(play, _judge(play, claim, card)) for play in plays]
    play, replayed = max(replays, key=lambda pair: pair[1].progress())
    doubted = any(reason.code in DOUBTS for reason in replayed.reasons)
    verdict: Verdict = "unsure" if doubted else "legal" if replayed.after else "illegal"
    reply: JudgementReply = {
        **base_reply(analysis.board),
        "play": play._identity(),
        "verdict": verdict,
        "step": replayed.step if verdict == "illegal" else None,
        "reasons": replayed.reasons,
        "total_cost": str(replayed.price.shown)
        if replayed.price and play.action != "land"
        else None,
        "steps": replayed.steps,
        **_comparison(play, claim.choice, replayed, objective),
    }
    return as_json(reply)


def _plays(ways: list[Play], claim: ClaimedPayment, card: Id) -> list[Play]:
    """The ways that the payment may be for, those that are legal first."""
    plays = [p for p in ways if all(_has(p, key, v) for key, v in claim.selectors.items())]
    if not plays:
        known = " | ".join(dict.fromkeys(play.key for play in ways)) or "none"
        raise ChoiceError(f"the payment fits no way to play {card!r}; there are: {known}")
    for name, count in claim.choice.repeats:
        plays = [
            p for p in plays if not count or name in {r.option for r in p._proposal.repeatable}
        ]
        if not plays:
            raise ChoiceError(f"payment.repeats: {card!r} has no repeatable cost {name!r}")
    fitting = [
        p
        for p in plays
        if (not claim.choice.x or _has_x(p)) and (claim.says_x or not p._proposal.has_x)
    ]
    if (
        not any(play.verdict != "illegal" for play in fitting)
        and any(play.verdict != "illegal" for play in plays)
    ) or not fitting:
        cause = "has no X" if claim.says_x else "has an X: give its value"
        raise ChoiceError(f"payment.x: {plays[0].card} {cause}")
    return sorted(fitting, key=lambda play: (play.verdict == "illegal", len(play.options)))


def _has_x(play: Play) -> bool:
    return play._proposal.has_x or play._proposal.x_rule is not None


def _has(play: Play, key: str, value: Any) -> bool:
    if key == "options":
        return bool(sorted(play.options) == value)
    if key == "text":
        return has_words(play.text, value)
    return str(getattr(play, key)).casefold() == str(value).casefold()


def _judge(play: Play, claim: ClaimedPayment, card: Id) -> Replayed:
    try:
        with play._ruling.candidate.analysis.question():
            replayed = furthest(_readings(play, claim, card))
        assert replayed is not None
    except OutOfWorkError:
        replayed = Replayed(claim.steps or (), reasons=(LIMIT,))
    except Undecided as undecided:
        replayed = Replayed(claim.steps or (), reasons=(doubt(undecided),))
    if play.verdict == "illegal" and replayed.progress()[1]:  # no payment at all is legal
        return Replayed(replayed.steps, reasons=play.reasons)
    return replayed


def _readings(play: Play, claim: ClaimedPayment, card: Id) -> Iterator[Replayed]:
    for subject in _subjects(play, claim, card):
        replay = PaymentReplay(play._ruling.candidate, subject, claim.choice)
        if claim.steps is None:
            yield _from_lists(play, StepSearch(replay, claim))
            continue
        replayed = replay.replay(with_ids(claim.steps, replay.board, subject))
        if replayed.step and replayed.step > len(claim.steps):
            replayed = msgspec.structs.replace(replayed, steps=replayed.steps[:-1], step=None)
        if replayed.after and (fault := claim.contradiction(replayed.after.receipt)):
            reason = Reason("cost", None, f"Its steps are legal, but {fault}.")
            replayed = Replayed(replayed.steps, None, replayed.price, (reason,))
        yield replayed


def _from_lists(play: Play, search: StepSearch) -> Replayed:
    """Finds steps for the claim's lists, trying the solver's own payments before a search."""
    for spare in ([], search.unlisted()):
        payment = next(_payments(play, search.claim.choice, spare), None)
        if payment and (replayed := search.fitting(payment.steps)):
            return replayed
    return search.search()


def _subjects(play: Play, claim: ClaimedPayment, card: Id) -> list[Id]:
    """The copies to try as the play: each that the payment mentions, and one that it does not."""
    copies = [play.id, *play.same_as]
    if card in copies:
        return [card]
    mentioned = {part.id for step in claim.steps or () for part in (step, *step.costs)}
    mentioned.update(id for listed in claim.lists.values() for id in listed.ids)
    return [id for id in copies if id not in mentioned][:1] + [i for i in copies if i in mentioned]


def _comparison(
    play: Play, choice: Choice, replayed: Replayed, objective: str | None
) -> ComparisonReply:
    """The payment beside the best one for the same choices.

    With no objective named, one that is best under `plain` is optimal too.
    """
    candidate = play._ruling.candidate
    wishes = wishes_of(candidate.analysis, objective, (), (), ())
    best = next(_payments(play, choice, [], objective), None)
    found: ComparisonReply = {
        "payment": None,
        "best": reply_of(best),
        "optimal": None,
        "levels": [],
    }
    if replayed.after is None:
        return found
    found["payment"] = replayed.after.receipt
    if best is None:
        return found
    same = Choice(choice.x, choice.repeats, best.modes or None, best.targets or None, best.spliced)
    with suppress(OutOfWorkError, Undecided), candidate.analysis.question():
        terms = Terms(candidate, wishes, choice.targets or ())
        ours = _scores(terms, PaymentReplay(candidate, play.id, same).replay(best.steps))
        theirs = _scores(terms, replayed)
        if not (ours and theirs):
            return found
        ranked = [level for rank in terms.ranks for level, _ in rank]
        found["levels"] = [
            {"level": LEVEL_NAMES[level], "payment": theirs[level], "best": ours[level]}
            for level in (ranked if objective else (*PLAIN_LEVELS, Level.WORTH))
        ]
        behind = terms.objective.of_scores(theirs) - terms.objective.of_scores(ours)
        optimal = False if behind > 0 else (best.optimal and not behind) or None
        if not (optimal or objective) and _is_best_under_plain(candidate, same, theirs):
            optimal = True
        found["optimal"] = optimal
    return found


def _is_best_under_plain(candidate: Candidate, choice: Choice, scores: Scores) -> bool:
    wishes = Wishes("plain")
    best = paying.best(candidate, choice, wishes)
    cost = Terms(candidate, wishes).objective.of_scores(scores)
    return bool(best and best.optimal and best.cost == cost)


def _payments(
    play: Play, choice: Choice, spare: list[Id], objective: str | None = None
) -> Iterator[Payment]:
    if play.verdict == "illegal":
        return
    with suppress(UnsureError):
        yield from play.payments(
            x=choice.x if play._proposal.has_x else None,
            repeats={name: count for name, count in choice.repeats if count},
            modes=choice.modes,
            targets=choice.targets,
            splice=choice.spliced,
            spare=spare,
            objective=objective,
        )


def _scores(terms: Terms, replayed: Replayed) -> Scores | None:
    """Both payments are measured here, from their steps alone."""
    return scores_of(terms, replayed.steps, replayed.after)[0] if replayed.after else None
