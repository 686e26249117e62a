"""How often an ability with a limit may be activated (CR 602.5b, 606.3)."""

from castable.board.board import Board
from castable.board.context import Attempt, Undecided
from castable.board.mana import may_be_used_anew
from castable.board.reasons import Reason
from castable.casting.judging import applies, doubt, is_used
from castable_models.vocabulary.casting import Activated, MoreUses

LOYALTY_SPENT = Reason(
    "timing", "606.3", "One of its loyalty abilities has been activated this turn."
)


def spent(board: Board, ability: Activated, attempt: Attempt) -> tuple[Reason, ...]:
    """What the source's `used` holds against it. A list names an ability once for each use."""
    source, loyalty = attempt.subject, ability.keyword == "loyalty"
    labels = (ability.keyword, ability.text.lower(), "ability")
    if not (ability.limit or loyalty) or not is_used(source, *labels):
        return ()
    if may_be_used_anew(board, attempt):
        return ()
    allowed, used = _allowed(board, ability, attempt), source.entry.used
    instances = 1 if loyalty else max(1, source.traits.abilities.count(ability))  # CR 602.5c
    if isinstance(used, tuple) and sum(label in labels for label in used) < allowed * instances:
        return ()
    if used is True and allowed > ability.times:
        return (doubt(Undecided("hidden", source.name, "how often it was `used`")),)
    message = f"It has been activated as often as it may be this {ability.limit}."
    return (LOYALTY_SPENT if loyalty else Reason("prohibited", "602.5b", message),)


def _allowed(board: Board, ability: Activated, attempt: Attempt) -> int:
    rules = [
        rule.adds_up
        for source, rule in board.statics(MoreUses)
        if not rule.anew and applies(board, source, rule.plays, rule.condition, attempt) is True
    ]
    return max(ability.times, 1 + (False in rules)) + sum(rules)
