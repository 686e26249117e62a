"""Tests with three outcomes: true, false, or the doubt that leaves it open."""

from functools import lru_cache

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import covers, holds, players
from castable.board.evaluate.doubt import left_open
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable_models.caching import cached
from castable_models.vocabulary.abilities import Plays, Unread
from castable_models.vocabulary.costs import Costs, PayMana
from castable_models.vocabulary.terms import (
    Aims,
    Compares,
    Condition,
    HasChosen,
    HasColor,
    HasType,
    Is,
    Non,
    Parity,
    Shares,
    StatIs,
    StatOf,
    TargetCount,
    Targets,
    Term,
    Who,
    X,
    walk,
)

Verdict = bool | Reason
"""A Reason is truthy: it stands for "perhaps"."""


def doubt(undecided: Undecided) -> Reason:
    """The reason that an answer gives for what evaluation could not decide."""
    card, text = undecided.card, undecided.text
    if undecided.code == "hidden":
        message = "It depends on something that the position does not show"
        message += f" about {card}" if card else ""
        return Reason("hidden", None, f"{message}: {text}." if text else f"{message}.", card)
    return unread(card, text)


def unread(card: str | None, text: str) -> Reason:
    message = f"It depends on text of {card or 'a card'} that cannot be read."
    return Reason("unread", None, message, card, text=text)


def doubt_of(obj: GameObject, line: Unread) -> Reason:
    """The reason that an answer gives where this line of the object could change it."""
    return doubt(left_open(obj, line))


def applies(
    board: Board,
    source: GameObject,
    plays: Plays | None,
    condition: Condition | None,
    attempt: Attempt | None,
) -> Verdict:
    """Whether an ability of the source speaks of this attempt, and its condition holds."""
    if plays is None and condition is None:
        return True
    context = Context(board, source, attempt)
    verdict: Verdict = True
    if plays is not None and attempt is not None:
        try:
            if attempt.action not in plays.actions or not covers(plays, attempt, context):
                return False
        except Undecided as undecided:
            verdict = doubt(undecided)
    try:
        return verdict if condition is None or holds(condition, context) else False
    except Undecided as undecided:
        return doubt(undecided)


def is_among(player: int, who: Who, context: Context) -> Verdict:
    try:
        return player in players(who, context)
    except Undecided as undecided:
        return doubt(undecided)


def is_used(source: GameObject, *labels: str | None) -> bool:
    """Whether the position marks as spent the limited ability that goes by these labels."""
    used = source.entry.used
    if isinstance(used, bool):
        return used
    return any(label.lower() in map(str.lower, used) for label in labels if label)


@cached(8192)
def asks_for_x(costs: Costs) -> bool:
    """CR 107.3a."""
    return any(isinstance(t, X) or (isinstance(t, PayMana) and t.mana.xs) for t in walk(costs))


@lru_cache(maxsize=8192)
def mentions(term: Term | None, kind: type[Term]) -> bool:
    return any(isinstance(part, kind) for part in walk(term))


@cached(8192)
def reads_mana_value(term: Term | None) -> bool:
    """Whether it could come out differently for a spell with another X (CR 202.3e)."""
    for part in walk(term):
        match part:
            case StatIs(stat="mana_value") | StatOf(stat="mana_value") | X() | Parity():
                return True
            case HasChosen(what="mana_value" | "parity") | Shares(aspect="mana_value"):
                return True
            case Compares(left="mana_value") | Compares(right="mana_value"):
                return True
    return False


@cached(8192)
def reads_targets(term: Term | None) -> bool:
    return any(isinstance(part, Aims | Targets | TargetCount) for part in walk(term))


def must_wait(plays: Plays | None, condition: Condition | None, x_counts: bool) -> bool:
    """Whether choices still to be made decide it (CR 601.3a-b)."""
    if reads_targets(plays) or reads_targets(condition):
        return True
    return x_counts and (reads_mana_value(plays) or reads_mana_value(condition))


@cached(4096)
def excludes_a_kind(term: Term) -> bool:
    """Whether gaining a type or a colour could keep an object from fitting it: "nonartifact"."""
    return any(
        (isinstance(part, Non) and (mentions(part, HasType) or mentions(part, HasColor)))
        or part in (Is("colorless"), Is("monocolored"))
        for part in walk(term)
    )
