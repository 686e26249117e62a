"""Objects used in place of mana: convoke, delve, improvise and waterbend."""

from collections.abc import Iterator, Sequence

from castable.board.objects import GameObject
from castable.referee.debts import do_to, named
from castable.referee.pool import FOR_X, GENERIC, Slots
from castable.referee.state import PaymentState
from castable.referee.steps import Refusal, Step, TotalCost
from castable_models.mana import COLORS
from castable_models.position.state import YOU
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.terms import Zone

RULES = {"convoke": "702.51a", "delve": "702.66a", "improvise": "702.126a", "waterbend": "701.67a"}
FOR_GENERIC: Slots = frozenset({GENERIC, FOR_X})
"""No mana is spent, so a limit on the mana spent on X does not apply."""

_TAPPED_TYPES = {
    "convoke": {"creature"},
    "improvise": {"artifact"},
    "waterbend": {"artifact", "creature"},
}


def is_offered(do: str, total: TotalCost) -> bool:
    if do == "waterbend":
        return total.waterbend > 0
    return total.attempt.action == "cast" and do in total.attempt.subject.traits.keywords


def can_stand_in(do: str, obj: GameObject) -> bool:
    if obj.controller != YOU:
        return False
    if do == "delve":
        return obj.zone is Zone.GRAVEYARD and not obj.entry.token
    untapped = obj.zone is Zone.BATTLEFIELD and not obj.entry.tapped
    return untapped and not _TAPPED_TYPES[do].isdisjoint(obj.traits.types)


def _colors(step: Step) -> set[str]:
    return set(step.mana or "") & set(COLORS)


def slots_of(step: Step, total: TotalCost, now: PaymentState) -> Slots:
    """The symbols that the step offers to pay."""
    colors, generic = _colors(step), step.mana in (None, "{1}")
    if step.do == "convoke" and step.id is not None and (obj := now.board.by_id(step.id)):
        colors = set(obj.traits.colors) if step.mana is None else colors & obj.traits.colors
    colored = frozenset(symbol for symbol in total.mana.symbols if not colors.isdisjoint(symbol))
    if step.do == "waterbend" and generic:  # CR 701.67b: it pays for no part of X.
        return frozenset({GENERIC})
    return colored | FOR_GENERIC if generic else colored


def check(steps: Sequence[Step], total: TotalCost) -> None:
    if sum(step.do == "waterbend" for step in steps) > total.waterbend > 0:
        raise Refusal(f"only {total.waterbend} of the cost can be waterbent", RULES["waterbend"])


def standing_in(now: PaymentState, step: Step, total: TotalCost) -> PaymentState:
    """Tap or exile the object."""
    rule = RULES[step.do]
    if not is_offered(step.do, total):
        raise Refusal(f"the cost cannot be paid by {step.do}", rule)
    obj = named(now.board, step)
    if not can_stand_in(step.do, obj):
        raise Refusal(f"it cannot be used for {step.do}", rule)
    colored = step.do == "convoke" and not _colors(step).isdisjoint(obj.traits.colors)
    if not colored and step.mana not in (None, "{1}"):
        raise Refusal(f"it cannot pay {step.mana}", rule)
    return do_to(now, Verb.EXILE if step.do == "delve" else Verb.TAP, obj, now.board)


def offers(obj: GameObject, total: TotalCost) -> Iterator[Step]:
    """Each step that taps this permanent for some symbol of the cost."""
    for do in _TAPPED_TYPES:
        if is_offered(do, total) and can_stand_in(do, obj):
            if total.mana.generic:
                yield Step(do, obj.id, obj.name, "{1}")
            for color in sorted(obj.traits.colors) if do == "convoke" else ():
                if any(color in symbol for symbol in total.mana.symbols):
                    yield Step(do, obj.id, obj.name, f"{{{color}}}")
