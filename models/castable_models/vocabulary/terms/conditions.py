"""Tests of the game state."""

from castable_models.vocabulary.terms.base import Amount, Comparison, Condition, Filter, Who


class Compare(Condition, frozen=True):
    left: Amount
    comparison: Comparison
    right: Amount


class Both(Condition, frozen=True):
    parts: tuple[Condition, ...]


class Either(Condition, frozen=True):
    parts: tuple[Condition, ...]


class Not(Condition, frozen=True):
    part: Condition


class During(Condition, frozen=True):
    """It is this player's turn and, if any are given, one of these steps."""

    whose: Who = Who.ANYONE
    steps: tuple[str, ...] = ()


class ThisIs(Condition, frozen=True):
    """The source itself passes the filter."""

    filter: Filter


class Chose(Condition, frozen=True):
    """The play being made has this option or `via`: kicker, bargain, overload..."""

    option: str


class Targets(Condition, frozen=True):
    """The play being made has a target that passes the filter."""

    filter: Filter


class WasChosen(Condition, frozen=True):
    """This word was chosen as the source entered (CR 614.12c)."""

    word: str


def both(*conditions: Condition | None) -> Condition | None:
    """Their conjunction. None is no condition."""
    parts = tuple(c for c in conditions if c is not None)
    return Both(parts) if len(parts) > 1 else parts[0] if parts else None
