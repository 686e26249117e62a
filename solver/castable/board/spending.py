"""What a mana may be spent on (CR 106.6), and what it may be spent as (CR 609.4b)."""

from typing import TYPE_CHECKING

from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import covers, holds, matches, players
from castable.board.pool import Mana
from castable.board.production import in_order
from castable_models.mana import ManaCost
from castable_models.vocabulary.mana_abilities import (
    PayWithLife,
    Restriction,
    SpendAsThough,
    SpendOnly,
)

if TYPE_CHECKING:
    from castable.board.board import Board


def may_spend(board: "Board", mana: Mana, attempt: Attempt, cost: ManaCost) -> bool:
    """Whether the mana may go toward this cost, in which `xs` says that it had an X.

    A mana whose type is still open passes if one of its types does: see `spendable_types`.
    """
    if attempt.action == "cast":
        for rule in attempt.subject.traits.of(SpendOnly):
            if not _is_wanted(board, mana, rule, attempt):
                return False
    elif attempt.only_mana and not any(letter in attempt.only_mana for letter in mana.types):
        return False
    return mana.restriction is None or _allows(board, mana, mana.restriction, attempt, cost)


def spendable_types(attempt: Attempt) -> str | None:
    """The only mana types that may pay for this play, if its text names some."""
    if attempt.action != "cast":
        return attempt.only_mana or None
    return next((r.types for r in attempt.subject.traits.of(SpendOnly) if r.types), None)


def _is_wanted(board: "Board", mana: Mana, rule: SpendOnly, attempt: Attempt) -> bool:
    context = Context(board, attempt.subject, attempt)
    if not holds(rule.condition, context):
        return True
    if rule.source is None:
        return any(letter in rule.types for letter in mana.types)
    return mana.source is not None and matches(rule.source, mana.source, context)


def _allows(
    board: "Board", mana: Mana, restriction: Restriction, attempt: Attempt, cost: ManaCost
) -> bool:
    assert mana.source is not None
    if restriction.unread:
        raise Undecided("unread", mana.source.name, restriction.unread)
    context = Context(board, mana.source, attempt)
    if any(covers(plays, attempt, context) for plays in restriction.never):
        return False
    needed = restriction.needs_symbol
    if needed and (cost.xs if needed == "X" else any(needed in s for s in cost.symbols)):
        return True
    if restriction.only is None:
        return not needed
    return any(covers(plays, attempt, context) for plays in restriction.only)


def as_though(board: "Board", attempt: Attempt) -> dict[str, str]:
    """For each mana type, the further types that it may be spent as on this play."""
    effects = [(source, e) for source, e in board.statics(SpendAsThough) if e.plays is not None]
    if attempt.action == "cast":
        own = attempt.subject.traits.of(SpendAsThough)
        effects += [(attempt.subject, effect) for effect in own if effect.plays is None]
    further: dict[str, str] = {}
    for source, effect in effects:
        context = Context(board, source, attempt)
        applies = effect.plays is None or covers(effect.plays, attempt, context)
        if applies and holds(effect.condition, context):
            for letter in effect.these:
                further[letter] = in_order(further.get(letter, "") + effect.as_types)
    return further


def only_colorless(board: "Board", attempt: Attempt) -> str:
    """The mana types that can be spent on this play only as though they were colourless."""
    found = ""
    for source, effect in board.statics(SpendAsThough):
        context = Context(board, source, attempt)
        if effect.only and effect.plays and covers(effect.plays, attempt, context):
            found += effect.these if holds(effect.condition, context) else ""
    return found


def life_for_symbols(board: "Board", player: int) -> dict[str, int]:
    """The colours whose symbols this player may pay with life, and how much life each takes."""
    prices: dict[str, int] = {}
    for source, effect in board.statics(PayWithLife):
        context = Context(board, source)
        if player in players(effect.who, context) and holds(effect.condition, context):
            prices[effect.color] = min(effect.life, prices.get(effect.color, effect.life))
    return prices
