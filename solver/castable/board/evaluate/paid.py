"""What was paid to cast an object, as its `cast_with` records it."""

from castable.board.context import Context
from castable.board.evaluate.doubt import unstated
from castable.board.evaluate.facts import tallied
from castable_models.mana import MANA_TYPES, braced, spent_in
from castable_models.vocabulary.terms import ManaSpent, TimesPaid, Zone


def word_for_mana(letters: str) -> str:
    """The word of `cast_with` that says which mana was spent."""
    return braced(sorted(letters, key=MANA_TYPES.index)) or "{0}"


def is_mana(word: str) -> bool:
    return word.startswith("{")


def mana_spent(amount: ManaSpent, context: Context) -> int:
    """None was spent on a copy, or on a permanent that was not cast (CR 707.10)."""
    source = context.source
    words = [spent_in(word) for word in source.entry.cast_with if is_mana(word)]
    item = source.on_stack
    is_spell = source.zone is Zone.STACK and not (item and (item.copy or item.ability))
    if None in words or (not words and (is_spell or source.entry.cast_from)):
        raise unstated("the mana spent to cast it (add it to `cast_with`)", source, least=0)
    spent = "".join([letters or "" for letters in words])
    counts = [spent.count(letter) for letter in amount.types]
    return sum(map(bool, counts)) if amount.distinct else sum(counts)


def times_paid(amount: TimesPaid, context: Context) -> int:
    repeats = context.attempt.repeats if context.attempt else ()
    return tallied(repeats, amount.option) or context.source.entry.cast_with.count(amount.option)
