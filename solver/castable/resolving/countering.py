"""Whether a spell can be countered (CR 101.2, 701.6a)."""

from castable.board.board import Board
from castable.board.context import Attempt, Undecided
from castable.board.objects import GameObject
from castable.casting.countering import faces_of, guards_of
from castable.casting.judging import applies
from castable.casting.tolls import texts_in_force
from castable_models.oracle.countering import unread_guard
from castable_models.vocabulary.terms import Zone


def resists(board: Board, spell: GameObject) -> bool:
    """Whether the spell on the stack can't be countered. Raises Undecided if that is not known."""
    item, origin = spell.on_stack, Zone(spell.entry.cast_from or "hand")
    attempt = Attempt("cast", spell, origin, x=item.x if item else 0, player=spell.controller)
    verdicts = [
        applies(board, source, rule.plays, rule.condition, attempt)
        for source, rule in guards_of(board, spell)
        if not rule.only_the_next  # That spell gained the words as it was cast.
    ]
    if True in verdicts:
        return True
    texts = [(face, is_effect) for _, face, is_effect in texts_in_force(board)]
    texts += [(face, False) for face in faces_of(spell)]
    if any(verdicts) or any(unread_guard(*text) for text in texts):
        raise Undecided("unread")
    return False


def guards_the_next(board: Board, effect: GameObject, attempt: Attempt) -> bool:
    """Whether this is the next spell of which the resolved effect says it can't be countered."""
    return any(
        source is effect and applies(board, source, rule.plays, rule.condition, attempt) is True
        for source, rule in guards_of(board, attempt.subject)
        if rule.only_the_next
    )
