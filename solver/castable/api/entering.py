"""The counters that a permanent spell gets from how it is cast and paid for (CR 106.6, 122.6)."""

from collections import Counter

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.floating import floating, with_riders
from castable.casting.proposal import Proposal
from castable.legality.scored import ScoredPayment
from castable.structs import replace
from castable_models.position.state import YOU
from castable_models.vocabulary.continuous import ChangesCounters
from castable_models.vocabulary.terms import Zone


def mana_may_add_counters(board: Board) -> bool:
    sources = [obj for obj in board.zone(YOU, Zone.BATTLEFIELD) if with_riders(obj)]
    sources += [mana.source for mana in floating(board) if mana.source and with_riders(mana.source)]
    if not sources:
        return False
    from castable.resolving.riders import gives_counters  # Few boards need the resolver.

    return any(map(gives_counters, sources))


def counters_when_paid(board: Board, scored: ScoredPayment) -> dict[str, int]:
    """Those of its way of casting, and those that the riders of this payment's mana add."""
    from castable.resolving import PaidPlay, branches, make

    play = PaidPlay(scored.proposal, scored.total, scored.steps)
    game = next(branches(board, lambda game: make(game, play)))
    spells = [item for item in game.state.stack[len(board.state.stack) :] if not item.ability]
    found = Counter(dict(scored.proposal.counters))
    found |= Counter(dict(spells[0].enters_with if spells else ()))
    return counters_as_changed(game.board, scored.proposal, dict(found))


def may_change_counters(board: Board, proposal: Proposal) -> bool:
    return bool(proposal.counters and board.statics(ChangesCounters))


def counters_as_changed(board: Board, proposal: Proposal, found: dict[str, int]) -> dict[str, int]:
    """What these counters come to under effects that change their number (CR 614.16).

    Raises Undecided if that cannot be told.
    """
    if not (found and board.statics(ChangesCounters)):
        return found
    if any(" or " in kind for kind in found):  # The number depends on the choice.
        raise Undecided("hidden")
    from castable.resolving.entering import Arrival, counters_gained

    attempt = proposal.attempt
    entry = replace(
        attempt.subject.entry, cast_from=str(attempt.zone), cast_with=tuple(attempt.keywords)
    )
    spell = board.by_id(entry.id)
    if spell is None or spell.zone is not Zone.STACK:
        spell = replace(attempt.subject, entry=entry)
    arrival = Arrival(
        spell, YOU, spell.entry.face, counters=tuple(sorted(found.items())), x=attempt.x
    )
    return dict(counters_gained(board, arrival))
