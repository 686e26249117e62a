"""Finds the way to play that another engine's payment is for, and the referee's verdict on it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from castable.api.inquiry import ruling_on
from castable.api.payment import Payment
from castable.api.play import Play
from castable.api.roster import has_words
from castable.board.context import Undecided
from castable.board.reasons import DOUBTS, Reason
from castable.budget import OutOfWorkError
from castable.casting.announcing import id_of
from castable.casting.judging import doubt
from castable.legality.analysis import Choice
from castable.legality.candidate import LIMIT, Verdict
from castable.verifying.claims import ClaimedPayment, read_claim
from castable.verifying.replay import PaymentReplay, Replayed, furthest, with_ids
from castable.verifying.step_search import StepSearch
from castable_models.errors import ChoiceError, IllegalPlayError, UnsureError
from castable_models.position.state import Id


class JudgedPayment(msgspec.Struct, frozen=True, eq=False):
    play: Play
    choice: Choice
    replayed: Replayed

    @property
    def verdict(self) -> Verdict:
        if any(reason.code in DOUBTS for reason in self.replayed.reasons):
            return "unsure"
        return "legal" if self.replayed.after else "illegal"

    @property
    def step(self) -> int | None:
        """The one that is refused, from 1."""
        return self.replayed.step if self.verdict == "illegal" else None

    def payment(self) -> Payment | None:
        """As the referee took it, with the choices filled in; None if it was not taken."""
        after, price = self.replayed.after, self.replayed.price
        if after is None or price is None:
            return None
        said = price.announcement
        return Payment(
            **msgspec.structs.asdict(after.receipt),
            optimal=False,
            total_cost=str(price.shown),
            x=self.choice.x,
            repeats=dict(price.repeats),
            modes=said.modes,
            targets=tuple(id_of(self.play._board, aim) for aim in said.attempt.targets),
            spliced=said.spliced,
            steps=self.replayed.steps,
        )


def judged(ways: Sequence[Play], claim: ClaimedPayment, card: Id) -> JudgedPayment:
    """The payment as that of whichever way it fits best. `card` is what the caller named."""
    replays = [(play, _judge(play, claim, card)) for play in _plays(ways, claim, card)]
    play, replayed = max(replays, key=lambda pair: pair[1].progress())
    return JudgedPayment(play, claim.choice, replayed)


def accepted(
    ways: Sequence[Play], payment: object, card: Id, **stated: Any
) -> tuple[Play, Payment]:
    """The play and the payment to apply. Raises unless the referee can take all its steps."""
    found = judged(ways, read_claim(payment, ways[0]._board, **stated), card)
    play, replayed, paid = found.play, found.replayed, found.payment()
    if paid is None:
        where = f"Step {found.step}: " if found.step else ""
        why = " ".join(r.message + (f" (CR {r.rule})" if r.rule else "") for r in replayed.reasons)
        if found.verdict == "unsure":
            raise UnsureError(f"It is not known whether that pays for {play.key!r}. {why}")
        raise IllegalPlayError(f"That does not pay for {play.key!r}. {where}{why}")
    if replayed.subject not in (None, play.id):
        play = Play(ruling_on(play._ruling.candidate.analysis, replayed.subject, play.key))
    return play, paid


def _plays(ways: Sequence[Play], claim: ClaimedPayment, card: Id) -> list[Play]:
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
            replayed = furthest(
                msgspec.structs.replace(_reading(play, claim, subject), subject=subject)
                for subject in _subjects(play, claim, card)
            )
        assert replayed is not None
    except OutOfWorkError:
        replayed = Replayed(claim.steps or (), reasons=(LIMIT,))
    except Undecided as undecided:
        replayed = Replayed(claim.steps or (), reasons=(doubt(undecided),))
    if play.verdict == "illegal" and replayed.progress()[1]:  # no payment at all is legal
        return Replayed(replayed.steps, reasons=play.reasons)
    return replayed


def _reading(play: Play, claim: ClaimedPayment, subject: Id) -> Replayed:
    replay = PaymentReplay(play._ruling.candidate, subject, claim.choice)
    if claim.steps is None:
        return _from_lists(play, StepSearch(replay, claim))
    replayed = replay.replay(with_ids(claim.steps, replay.board, subject))
    if replayed.step and replayed.step > len(claim.steps):
        replayed = msgspec.structs.replace(replayed, steps=replayed.steps[:-1], step=None)
    if replayed.after and (fault := claim.contradiction(replayed.after.receipt)):
        reason = Reason("cost", None, f"Its steps are legal, but {fault}.")
        return Replayed(replayed.steps, None, replayed.price, (reason,))
    return replayed


def _from_lists(play: Play, search: StepSearch) -> Replayed:
    """Finds steps for the claim's lists, trying the solver's own payments before a search."""
    for spare in ([], search.unlisted()):
        payment = next(payments_for(play, search.claim.choice, spare), None)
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


def payments_for(
    play: Play, choice: Choice, spare: list[Id], objective: str | None = None
) -> Iterator[Payment]:
    """The solver's own payments for the same choices, best first."""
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
