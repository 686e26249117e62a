"""A play that a line is to make."""

import msgspec

from castable.casting.proposal import Proposal
from castable.resolving import PaidPlay
from castable_models.cards.card import Card


class Wanted(msgspec.Struct, frozen=True):
    """A card to cast or to play as a land, and how. None leaves the choice open."""

    card: Card
    face: str | None = None
    action: str = "cast"
    via: str | None = None
    options: frozenset[str] | None = None
    x: int | None = None

    def fits(self, proposal: Proposal) -> bool:
        """But for X and repeatable costs, which are chosen later."""
        repeatable = {each.option for each in proposal.repeatable}
        return (
            proposal.attempt.action == self.action
            and proposal.object.entry.card == self.card
            and self.face in (None, proposal.face)
            and self.via in (None, proposal.via)
            and (self.options is None or self.options - repeatable == set(proposal.options))
            and (self.x is None or proposal.has_x or proposal.x_rule is not None)
        )

    def is_met_by(self, move: PaidPlay) -> bool:
        paid = {*move.proposal.options, *(name for name, times in move.repeats if times)}
        return (
            self.fits(move.proposal)
            and self.x in (None, move.total.attempt.x)
            and (self.options is None or self.options == paid)
        )
