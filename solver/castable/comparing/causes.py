"""What may be behind a disagreement, in words that are the same for every position that has it."""

from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec

from castable.api.available import total_mana
from castable.api.play import Play
from castable.board.reasons import Reason
from castable.comparing.child_engine import Fault
from castable.referee.steps import Step

Symptom = Literal["allows", "misses", "range", "payment", "worse payment"] | Fault

_HEADLINES: dict[Symptom, str] = {
    "allows": "allows an illegal play",
    "misses": "misses a legal play",
    "range": "has another largest X",
    "payment": "pays illegally",
    "worse payment": "pays worse than it could",
    "crash": "crashes",
    "hang": "hangs",
    "bad reply": "sends a bad reply",
    "error": "reports an error",
}
_COST_LINES = {
    "additional": "an additional cost",
    "increase": "a cost increase",
    "reduction": "a cost reduction",
    "minimum": "a minimum cost",
}


class DisagreementCause(msgspec.Struct, frozen=True):
    symptom: Symptom
    marks: tuple[str, ...] = ()
    """All that is special about the play. Shrinking takes away those that do not matter."""

    def explains(self, other: "DisagreementCause") -> bool:
        """Whether it is the other, with none or some of its marks gone."""
        return self.symptom == other.symptom and set(self.marks) <= set(other.marks)

    def __str__(self) -> str:
        return ": ".join(filter(None, [_HEADLINES[self.symptom], ", ".join(self.marks)]))


def cause(symptom: Symptom, *marks: str) -> DisagreementCause:
    return DisagreementCause(symptom, tuple(dict.fromkeys(marks)))


def marks_of_refusal(play: Play, reasons: Sequence[Reason]) -> Iterator[str]:
    """Why the play, or a payment for it, is illegal."""
    if play.action != "cast":
        yield play.action
    for reason in reasons:
        yield f"{reason.code} (CR {reason.rule})" if reason.rule else reason.code
        yield from (f"{each.cause.replace('_', ' ')} source" for each in reason.unusable)
        if reason.code in ("mana", "cost"):
            yield from _cost_marks(play, ("additional", "increase", "minimum"))
        if reason.code == "mana" and _lacks_only_colors(play):
            yield "the wrong colors"


def _lacks_only_colors(play: Play) -> bool:
    """Whether there is as much mana as this illegal play costs."""
    price = play._price(as_paid=False) if play.verdict == "illegal" else None
    if price is None:
        return False
    total = total_mana(play._board.state)
    return total is None or total >= price.shown.mana_value()


def marks_of_play(play: Play) -> Iterator[str]:
    """What an engine has to know in order to find this legal play."""
    state = play._board.state
    yield play.action
    if play.zone not in ("hand", "battlefield"):
        yield f"from {play.zone}"
    if play.via != "normal":
        yield f"via {play.via}"
    yield from (f"with {option}" for option in play.options)
    if play.granted_by:
        yield "granted by another card"
    if " // " in play.card and not play.card.startswith(play.face):
        yield "another face"
    if state.active or state.stack or not state.step.startswith("main"):
        yield "at instant speed"
    if play.action == "land" and state.players[0].lands_played:
        yield "an additional land"
    yield from _cost_marks(play, ("reduction",))
    if state.players[0].mana_pool:
        yield "floating mana"
    for step in play.payment.steps if play.payment else ():
        yield from _step_marks(play, step)


def _cost_marks(play: Play, kinds: tuple[str, ...]) -> list[str]:
    present = {line["kind"] for line in play.cost_breakdown}
    return [_COST_LINES[kind] for kind in kinds if kind in present]


def _step_marks(play: Play, step: Step) -> Iterator[str]:
    if step.do != "mana":
        if step.do != "pay" and step.id != play.id:
            yield f"paying by {step.do.replace('_', ' ')}"
        return
    source = None if step.id is None else play._board.by_id(step.id)
    if source and "land" not in source.traits.types:
        yield "mana from a nonland"
    elif (step.mana or "").count("{") > 1:
        yield "several mana from a land"
    elif any(cost.do != "tap" for cost in step.costs):
        yield "a land with a cost"
