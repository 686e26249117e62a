"""Where another engine's reply differs from what the solver is sure of."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec

from castable.api.play import Play
from castable.api.roster import Roster
from castable.board.reasons import DOUBTS
from castable.checking.cases import Case
from castable.checking.grading import Answers, described, focused_codes, reasons_of
from castable.checking.recording import selectors_of
from castable.checking.results import Data, Miss
from castable.checking.wording import flow
from castable.comparing.causes import (
    DisagreementCause,
    cause,
    marks_of_play,
    marks_of_refusal,
)
from castable.comparing.child_engine import EngineFaultError
from castable.comparing.listed import ListedPlay, listed_plays
from castable.verifying.claims import DERIVED, HEADINGS, read_claim
from castable.verifying.judging import JudgedPayment, judged
from castable.verifying.standing import standing_of
from castable_models.errors import ChoiceError, UnsureError
from castable_models.position.fields import FieldError
from castable_models.position.state import GameState

_PARTICULARS = re.compile(r"""0x[0-9a-f]+|[0-9]+|'[^']*'|"[^"]*\"""")


class Disagreement(Miss, frozen=True, kw_only=True):
    """`expected` is the solver's answer as an expectation, and `actual` what the engine does."""

    cause: DisagreementCause
    card: str | None = None
    mana_value: int = 0
    """A cheaper card shrinks to a smaller position."""


class Scope(msgspec.Struct, frozen=True):
    """What the engine is held to."""

    actions: tuple[str, ...] = ()
    """None named is all."""
    best: bool = False

    def covers(self, action: str) -> bool:
        return not self.actions or action in self.actions


def as_disagreement(error: EngineFaultError) -> Disagreement:
    """Faults are of one cause if their messages differ only in numbers and quoted names."""
    message = str(error)
    gist = "" if error.fault == "hang" else message.partition(", but: ")[0]
    gist = gist.removeprefix("sent a bad reply: ").removeprefix("replied: ")
    marks = [_PARTICULARS.sub("_", gist)[:120]] if gist else []
    return Disagreement("wrong", {}, f"the engine {message}", cause=cause(error.fault, *marks))


class ReplyCheck:
    """Holds one reply against the solver. A play that either side doubts is left out."""

    def __init__(self, state: GameState, scope: Scope) -> None:
        self._answers, self._roster, self._scope = Answers(Case(state)), Roster(state), scope

    def disagreements(self, reply: Data) -> list[Disagreement]:
        try:
            theirs = listed_plays(reply, self._roster, self._answers.plays)
        except FieldError as error:
            return [as_disagreement(EngineFaultError("bad reply", f"sent a bad reply: {error}"))]
        found: list[Disagreement] = []
        unlisted = [p for p in self._answers.plays if p.verdict == "legal"]
        for listed in theirs:
            if listed.verdict == "illegal" or not self._scope.covers(listed.action):
                continue
            meant = self._meant(listed)
            open_ = [play for play in meant if play.verdict != "illegal"]
            unlisted = [play for play in unlisted if not any(play is each for each in open_)]
            if listed.verdict == "legal" and all(play.verdict == "legal" for play in open_):
                found += self._details(listed, open_) if open_ else self._allowed(listed, meant)
        if not reply.get("unread"):
            found += [self._missed(play) for play in unlisted if self._scope.covers(play.action)]
        return found

    def _meant(self, listed: ListedPlay) -> list[Play]:
        """The plays of ours that it stands for; the illegal ones only if no other fits as well."""
        meant = listed.among(self._answers.plays)
        if any(play.key == listed.key or listed.says(play) for play in meant):
            return meant
        if meant and listed.text is None and listed.key is None:
            return meant
        refused = [p for p in self._answers.ways(listed.selector) if p.verdict == "illegal"]
        return listed.among([*meant, *refused])

    def _about(
        self,
        play: Play,
        why: DisagreementCause,
        expected: Data,
        actual: str,
        reasons: tuple[Data, ...] = (),
    ) -> Disagreement:
        rivals = [p for p in self._answers.plays if (p.id, p.key) != (play.id, play.key)]
        return Disagreement(
            *("wrong", selectors_of(play, [play, *rivals], self._roster) | expected),
            *(f"the engine {actual}", reasons),
            cause=why,
            card=play.face,
            mana_value=play._mana_value(0) or 0,
        )

    def _allowed(self, listed: ListedPlay, refusals: Sequence[Play]) -> Iterator[Disagreement]:
        if self._answers.unread:  # It may allow a play of which the solver knows nothing.
            return
        if not refusals:
            named = listed.selector.written
            why = cause("allows", listed.action, "no such play")
            actual = f"the engine lists {flow(named)}, and the card has no such play"
            yield Disagreement("wrong", named | {"legal": False}, actual, cause=why)
            return
        play = min(refusals, key=lambda each: (len(each.reasons), len(each.options)))
        codes = focused_codes([play])
        expected = {"legal": False, "reason": codes[0]} if codes else {"legal": False}
        why = cause("allows", *marks_of_refusal(play, play.reasons))
        yield self._about(play, why, expected, f"allows: {play.key}", reasons_of([play]))

    def _missed(self, play: Play) -> Disagreement:
        actual = f"does not list: {described(play, play.payment)}"
        return self._about(play, cause("misses", *marks_of_play(play)), {"legal": True}, actual)

    def _details(self, listed: ListedPlay, plays: list[Play]) -> Iterator[Disagreement]:
        """Of a play that both find legal: its range of X, and the payment if it gives one."""
        ranged = [(play, play.x.max) for play in plays if play.x]
        if ranged and "max" in listed.x and all(most != listed.x["max"] for _, most in ranged):
            play, most = ranged[0]
            if not any(reason.code in DOUBTS for each in plays for reason in each.reasons):
                actual = f"has X up to {listed.x['max']}: {play.key}"
                why = cause("range", *marks_of_play(play))
                yield self._about(play, why, {"max_x": most}, actual)
        if listed.payment is None:
            return
        try:
            with suppress(UnsureError):
                yield from self._paid(listed, plays)
        except ChoiceError as error:
            fault = as_disagreement(EngineFaultError("bad reply", f"sent a bad reply: {error}"))
            yield msgspec.structs.replace(fault, card=plays[0].face)

    def _paid(self, listed: ListedPlay, plays: list[Play]) -> Iterator[Disagreement]:
        payment = {"steps": listed.payment} if isinstance(listed.payment, list) else listed.payment
        if isinstance(payment, dict) and payment.get("x") is None and "value" in listed.x:
            payment = payment | {"x": listed.x["value"]}
        found = judged(plays, read_claim(payment, plays[0]._board), listed.selector.subject)
        play, brief = found.play, _briefly(payment)
        if found.verdict == "illegal":
            reasons = found.replayed.reasons
            why = cause("payment", *marks_of_refusal(play, reasons))
            expected = {"payment": brief, "legal": False, "reason": reasons[0].code}
            actual = f"pays illegally for: {play.key}"
            yield self._about(play, why, expected, actual, tuple(msgspec.to_builtins(reasons)))
        elif found.verdict == "legal" and self._scope.best:
            yield from self._worse(found, brief)

    def _worse(self, found: JudgedPayment, theirs: object) -> Iterator[Disagreement]:
        standing = standing_of(found, None)
        if standing.optimal is False and standing.best and (level := standing.shortfall()):
            ours = {k: v for k, v in standing.best.to_dict().items() if k != "steps"}
            gap = f"{level['level']} {level['payment']} and not {level['best']}"
            actual = f"pays {flow(theirs)}, with {gap}: {found.play.key}"
            expected = {"payment": _briefly(ours), "best": True}
            yield self._about(found.play, cause("worse payment", level["level"]), expected, actual)


def _briefly(payment: object) -> object:
    """Without the choices that it does not make, or what the referee works out for itself."""
    if not isinstance(payment, dict):
        return payment
    stated = {k: v for k, v in payment.items() if k not in DERIVED and v is not None}
    # Beside steps an empty list is a claim, and may be the very fault.
    claims = (*HEADINGS, "steps") if "steps" in stated else ()
    return {k: v for k, v in stated.items() if v not in ([], {}) or k in claims}
