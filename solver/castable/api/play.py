"""A play, as callers see it. Its verdict is known at once, and the rest is worked out on demand."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from castable.api.caveats import (
    at_least_one,
    cost_in_doubt,
    particulars,
    range_in_doubt,
    under_a_choice,
)
from castable.api.default_targets import best_with_targets
from castable.api.each_payment import one_by_one
from castable.api.entering import (
    counters_as_changed,
    counters_when_paid,
    mana_may_add_counters,
    may_change_counters,
)
from castable.api.inquiry import certain, inquire, ruling_on
from castable.api.naming import name_or_id
from castable.api.owing import may_be_asked
from castable.api.payment import Payment, reply_of
from castable.api.receipts import payment_of
from castable.api.replies import (
    AfterReply,
    CostLineReply,
    PlayCostReply,
    PlayIdentityReply,
    PlayReply,
    as_json,
)
from castable.api.request import Request, in_range, understand
from castable.api.settings import QuestionSettings
from castable.api.wishes import (
    Kept,
    as_list,
)
from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.budget import GRACE, OutOfWorkError, TooLongError, current
from castable.casting import candidates, splices
from castable.casting.countering import cannot_be_countered, counterings, may_counter
from castable.casting.keys import key_of, uid_of
from castable.casting.reports import Candidates, Countering, Range
from castable.casting.total_cost import Price
from castable.collector import pause, resume
from castable.explain.breakdown import breakdown
from castable.legality import paying
from castable.legality.analysis import Analysis, Choice
from castable.legality.candidate import TOO_LONG, Candidate, Verdict
from castable.legality.extent import Extent, extent
from castable.legality.objectives import NO_WISHES, SCORED_LATER, Wishes
from castable.legality.ruling import Ruling, standing
from castable.legality.scored import ScoredPayment
from castable.payment.solve import ENGINE, Engine, Payer
from castable_models.position.state import GameState, Id
from castable_models.vocabulary.abilities import Action
from castable_models.vocabulary.terms import Zone

_NO_PAYMENT = Reason("limit", None, "The work limit ran out before its payment was worked out.")


class Play:
    """One way to play a card or use an ability. docs/python.md describes each attribute."""

    __slots__ = ("_best", "_example", "_extent", "_proposal", "_reasons", "_ruling", "_unpaid")

    def __init__(self, ruling: Ruling) -> None:
        self._ruling = ruling
        self._proposal = ruling.candidate.proposal
        self._example = Play(ruling.example) if ruling.example else None
        """The same play under one option of an unstated choice, which its figures are for."""
        self._extent: Extent | None = None
        self._best: list[ScoredPayment | None] = []
        self._reasons: tuple[Reason, ...] | None = None
        self._unpaid: tuple[Reason, ...] = ()
        """Why it is legal and yet has no payment, once one has been looked for."""

    @property
    def action(self) -> Action:
        return self._proposal.attempt.action

    @property
    def card(self) -> str:
        return self._proposal.object.name

    @property
    def face(self) -> str:
        return self._proposal.face

    @property
    def id(self) -> Id:
        return self._proposal.object.id

    @property
    def same_as(self) -> tuple[Id, ...]:
        return self._proposal.same_as

    @property
    def key(self) -> str:
        return key_of(self._proposal)

    @property
    def uid(self) -> str:
        """Unique among the plays of its position: the key, and the ids of the objects in it."""
        return uid_of(self._proposal)

    @property
    def zone(self) -> str:
        return self._proposal.attempt.zone.value

    @property
    def via(self) -> str:
        return self._proposal.via

    @property
    def granted_by(self) -> str | None:
        granter = self._proposal.granted_by
        return granter.name if granter else None

    @property
    def permission(self) -> str | None:
        return self._proposal.permission

    @property
    def alternative_cost(self) -> str | None:
        return self._proposal.alternative_cost

    @property
    def options(self) -> tuple[str, ...]:
        return self._proposal.options

    @property
    def text(self) -> str | None:
        ability = self._proposal.ability
        return ability.text if ability else None

    @property
    def verdict(self) -> Verdict:
        return self._ruling.verdict

    @property
    def reasons(self) -> tuple[Reason, ...]:
        if self._reasons is None and self._example:
            self._reasons = under_a_choice(
                self._ruling, self._example._ruling, self._example.reasons
            )
        if self._reasons is None:
            ranged = self._proposal.has_x or self._proposal.repeatable
            doubt = self._shown().doubt if ranged else None
            caveats = (range_in_doubt(doubt),) if doubt else ()
            self._reasons = particulars(self._ruling) + caveats + cost_in_doubt(self._ruling)
        return self._reasons

    @property
    def x(self) -> Range | None:
        return self._shown().x

    @property
    def repeats(self) -> dict[str, Range]:
        return dict(self._shown().repeats)

    @property
    def mana_value(self) -> int | None:
        return self._mana_value()

    @property
    def total_cost(self) -> str | None:
        price = self._price()
        return str(price.shown) if price else None

    @property
    def cost_breakdown(self) -> list[dict[str, str | None]]:
        """How the total cost adds up, in the order of CR 601.2f."""
        price = self._price()
        return breakdown(self._board, self._proposal, price) if price else []

    @property
    def after(self) -> AfterReply | None:
        return self._after(None)

    def _after(self, paid: ScoredPayment | None) -> AfterReply | None:
        """As it is with this payment, or else with the best."""
        goes_to = self._proposal.goes_to
        if goes_to is None:
            return None
        counters = dict(self._proposal.counters)
        if goes_to is Zone.BATTLEFIELD and (
            mana_may_add_counters(self._board) or may_change_counters(self._board, self._proposal)
        ):
            scored = paid or (self._best_payment() if self.verdict == "legal" else None)
            analysis = (self._example or self)._ruling.candidate.analysis
            try:
                with analysis.question(GRACE):
                    if scored:
                        counters = counters_when_paid(analysis.board, scored)
                    else:
                        counters = counters_as_changed(analysis.board, self._proposal, counters)
            except (OutOfWorkError, Undecided):
                return None
        return {"goes_to": goes_to.value, "counters": counters}

    @property
    def targets(self) -> list[Candidates]:
        candidate = self._ruling.candidate
        with candidate.analysis.lock:
            try:
                return candidates(candidate.analysis.board, self._proposal, self._shown().choice.x)
            except Undecided:
                return []

    @property
    def splice(self) -> tuple[Id, ...]:
        with self._ruling.candidate.analysis.lock:
            return tuple(card.id for card, _ in splices(self._board, self._proposal))

    @property
    def payment(self) -> Payment | None:
        """The best payment under the default objective; None if none is known."""
        was_on = pause()
        try:
            scored = self._best_payment()
            return self._payment_of(scored) if scored else None
        finally:
            resume(was_on)

    @property
    def countered_by(self) -> list[Countering]:
        """The triggers that would counter the spell, if it is cast with its best payment."""
        return self._countered_by(self._best_payment() if may_counter(self._board) else None)

    def pay(
        self,
        *,
        x: int | None = None,
        repeats: Mapping[str, int] | None = None,
        modes: Sequence[int] | None = None,
        targets: Sequence[Id] | None = None,
        splice: Sequence[Id] = (),
        keep: "Sequence[Id | Play]" = (),
        spare: Sequence[Id] = (),
        objective: str | None = None,
        values: Mapping[Id, int] | None = None,
        weights: Mapping[str, int] | None = None,
        engine: Engine = "auto",
        time_limit: float | None = None,
    ) -> Payment | None:
        """The best payment for these choices, or None if it is proved that there is none."""
        request = Request(
            x, repeats, modes, targets, splice, keep, spare, objective, values, weights
        )
        return next(self._payments(request, QuestionSettings(engine, time_limit)), None)

    def payments(
        self, *, engine: Engine = "auto", time_limit: float | None = None, **choices: Any
    ) -> Iterator[Payment]:
        """Every distinct minimal payment, best first. It takes the same choices as `pay`."""
        return self._payments(Request(**choices), QuestionSettings(engine, time_limit))

    def to_dict(self, payments: bool = True) -> dict[str, Any]:
        """The play as `castable legal --json` gives it."""
        return as_json(self._reply(payments))

    def _identity(self) -> PlayIdentityReply:
        return {
            "action": self.action,
            "card": self.card,
            "face": self.face,
            "id": self.id,
            "key": self.key,
            "zone": self.zone,
            "via": self.via,
            "granted_by": self.granted_by,
            "text": self.text,
            "options": self.options,
        }

    def _reply(self, payments: bool = True) -> PlayReply:
        x, payment = self.x, self.payment if payments else None
        return {
            **self._identity(),
            "uid": self.uid,
            "permission": self.permission,
            "alternative_cost": self.alternative_cost,
            "verdict": self.verdict,
            "mana_value": self.mana_value,
            "after": self.after,
            "same_as": self.same_as,
            "reasons": self.reasons + (self._unpaid if payments else ()),
            "x": x,
            "repeats": self.repeats,
            **self._costs(self._price(payments)),
            "targets": self.targets,
            "splice": self.splice,
            "payment": reply_of(payment),
            "countered_by": self.countered_by if payments else self._countered_by(None),
        }

    def __repr__(self) -> str:
        return f"<Play {self.key!r}: {self.verdict}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Play):
            return NotImplemented
        return (self.id, self.key) == (
            other.id,
            other.key,
        ) and self._board.state == other._board.state

    def __hash__(self) -> int:
        return hash((self.id, self.key))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (
            self._board.state,
            self._ruling.candidate.analysis.payer.engine,
            self.id,
            self.key,
        )

    @property
    def _board(self) -> Board:
        return self._ruling.candidate.analysis.board

    def _shown(self) -> Extent:
        if self._example:
            return self._example._shown()
        if self._extent is None:
            self._extent = extent(self._ruling)
        return self._extent

    def _mana_value(self, x: int | None = None) -> int | None:
        if self.action != "cast":
            return None
        traits = self._proposal.attempt.subject.traits
        if not (traits.mana_cost and traits.mana_cost.xs):
            return traits.mana_value
        return traits.mana_value + traits.mana_cost.xs * (
            self._shown().choice.x if x is None else x
        )

    def _best_payment(self) -> ScoredPayment | None:
        if self._example:
            return self._example._best_payment()
        if not self._best:
            candidate, scored = self._ruling.candidate, None
            choice = self._shown().choice
            try:
                if self.verdict != "illegal":
                    with candidate.analysis.question():
                        scored = best_with_targets(candidate, choice, SCORED_LATER)
            except (OutOfWorkError, Undecided) as error:
                with candidate.analysis.question(GRACE):
                    scored = paying.any_payment(candidate, choice)
                if not scored and self.verdict == "legal" and isinstance(error, OutOfWorkError):
                    self._unpaid = (TOO_LONG if isinstance(error, TooLongError) else _NO_PAYMENT,)
            self._best = [scored]
        return self._best[0]

    def _price(self, as_paid: bool = True) -> Price | None:
        """Without a payment to go by, the first that can be paid, or else the first."""
        if self._example:
            return self._example._price(as_paid)
        candidate = self._ruling.candidate
        if self.action == "land":
            return None
        if as_paid and (scored := self._best_payment()):
            return scored.price
        choice = self._shown().choice
        with candidate.analysis.question(GRACE):
            return paying.listed_price(candidate, choice)

    def _countered_by(self, scored: ScoredPayment | None) -> list[Countering]:
        if self.verdict == "illegal" or not may_counter(self._board):
            return []
        price = scored.price if scored else self._price(as_paid=False)
        attempt = price.announcement.attempt if price else self._proposal.attempt
        found = [
            each for each, _ in counterings(self._board, attempt, scored.steps if scored else None)
        ]
        is_safe = found and cannot_be_countered(
            self._board, attempt, scored.steps if scored else ()
        )
        return [] if is_safe else found

    def _costs(self, price: Price | None) -> PlayCostReply:
        lines = breakdown(self._board, self._proposal, price) if price else []
        return {
            "total_cost": str(price.shown) if price else None,
            "cost_breakdown": cast("list[CostLineReply]", lines),
        }

    def _under_settings(self) -> "Play":
        """This play, with the engine and time limit of the question in hand where it has any.

        It then starts afresh, and keeps nothing that an earlier limit may have cut short.
        """
        candidate = self._ruling.candidate
        old = candidate.analysis
        time_limit = current().time_limit or old.time_limit
        same_engine = old.payer.engine != "auto" or ENGINE.get() == "auto"
        if same_engine and time_limit is old.time_limit:
            return self
        payer = Payer(old.payer.engine)
        ruling = Ruling(candidate.on(Analysis(old.board, payer, time_limit)), like=self._ruling)
        if ruling.verdict == "unsure":
            return Play(Ruling(ruling.candidate, explain=True))
        play = Play(ruling)
        play._extent = None if self._extent is None or self._extent.doubt else self._extent
        return play

    def _payment_of(self, scored: ScoredPayment) -> Payment:
        analysis = (self._example or self)._ruling.candidate.analysis
        if not may_be_asked(analysis.board, scored):
            return payment_of(scored, analysis.board)
        with QuestionSettings(analysis.payer.engine, analysis.time_limit):  # For what it owes.
            return payment_of(scored, analysis.board)

    def _payments(self, request: Request, settings: QuestionSettings) -> Iterator[Payment]:
        with settings:
            play = self._under_settings()
        return map(play._payment_of, play._scored_payments(request))

    def _scored_payments(self, request: Request) -> Iterator[ScoredPayment]:
        if self._example and self.verdict == "legal":
            return at_least_one(self._example._scored_payments(request), self._ruling.settled[0])
        analysis = self._ruling.candidate.analysis
        self._shown()
        with analysis.question(GRACE), certain():
            candidate, choice, wishes = self._understand(request)
            wishes = SCORED_LATER if wishes is NO_WISHES else wishes
            scored_payments = (
                paying.every(candidate, choice, wishes) if in_range(candidate, choice) else iter(())
            )
        return one_by_one(analysis, candidate, choice, wishes, scored_payments)

    def _understand(self, request: Request) -> tuple[Candidate, Choice, Wishes]:
        keep = [kept(each) for each in as_list(request.keep)]
        return understand(self._ruling.candidate, self._shown(), request, keep)


def kept(item: Id | Play) -> Kept:
    return (item.id, item.key) if isinstance(item, Play) else name_or_id(item)


def plays_of(analysis: Analysis) -> list[Play]:
    return [Play(ruling) for ruling in standing(analysis)]


def _restore(state: GameState, engine: Engine, id: Id, key: str) -> Play:
    return Play(ruling_on(inquire(state, engine), id, key))
