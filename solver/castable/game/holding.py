"""Cards that are exiled until a permanent leaves the battlefield (CR 610.3)."""

from typing import TypeVar

from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.game.edits import as_new
from castable.game.events import Event
from castable.game.snapshot import Snapshot
from castable.structs import replace
from castable_models.oracle.facts import returns_exiled_to
from castable_models.position.entries import printed_counters
from castable_models.position.state import GameState
from castable_models.vocabulary.terms import Zone

S = TypeVar("S", bound=Snapshot)


def held_by(state: GameState, obj: GameObject) -> list[GameObject]:
    """The cards that come back as this permanent leaves, even if it has lost its abilities."""
    holder = obj.entry
    if obj.zone is not Zone.BATTLEFIELD or returns_exiled_to(holder.card) is None:
        return []
    return [
        GameObject(entry, Zone.EXILE, number, at_rest(entry.card))
        for number, player in enumerate(state.players)
        for entry in player.exile
        if holder.imprinted == entry.id or entry.imprinted == holder.id
    ]


def released(now: S, obj: GameObject) -> S:
    """The snapshot with what the permanent held back again, for a payment that has taken it away.

    Raises Undecided where a card's entering would take a choice or a replacement effect.
    """
    for card in held_by(now.state, obj):
        zone = returns_exiled_to(obj.entry.card)
        if zone is Zone.BATTLEFIELD:
            now = _entering_plainly(now, card)
        elif zone is not None:
            now = now.moving(card, zone, now.board)
    return now


def _entering_plainly(now: S, card: GameObject) -> S:
    # Imported here, so that other payments do not load the reader of triggers.
    from castable.game.scripts import scripts
    from castable.game.watchers import watchers

    old = card.entry
    if old.card is None:
        raise Undecided("hidden", None, "the card that returns from exile")
    is_changed = any(script.replacements for script in scripts(old)) or "aura" in card.traits.types
    if is_changed or watchers(now.state, now.latest[0], "would enter"):
        raise Undecided("unread", card.name, "how it enters as it returns from exile")
    clock = max([e.timestamp for p in now.state.players for e in p.battlefield], default=0)
    entry = replace(
        as_new(old),
        timestamp=clock + 1,
        summoning_sick=True,
        entered_this_turn=True,
        counters=tuple(printed_counters(old.card, 0).items()),
    )
    now = now.entering(card, entry, old.owner, card.traits.types)
    return now.noting(Event("enter", now.board.by_id(old.id), old.owner, kind=Zone.EXILE))
