"""What a line is after, and how promising a position looks."""

from collections import Counter

import msgspec

from castable.board.board import Board
from castable.casting.proposal import Proposal
from castable.planning.moves import Edge
from castable.planning.profile import ENDLESS, engine_parts, profile_of
from castable.planning.survey import LineSurvey
from castable_models.cards.card import Card
from castable_models.position.state import YOU, Player
from castable_models.vocabulary.effects import Storm
from castable_models.vocabulary.mana_abilities import ManaAbility

Wanted = tuple[Card, str | None]
"""A card to cast, and the face that it must be cast as."""


class Goal(msgspec.Struct, frozen=True):
    casts: tuple[Wanted, ...] = ()
    maximize: str | None = None
    """mana, spells or values. With None, the shortest line that makes the casts."""
    values: dict[Card, int] = {}

    def cards(self) -> frozenset[Card]:
        return frozenset([*(card for card, _ in self.casts), *self.values])

    def earned(self, edge: Edge) -> int:
        if edge.move is None or self.maximize is None:
            return 0
        proposal = edge.move.proposal
        if self.maximize == "mana":
            return edge.spent
        if self.maximize == "spells":
            return int(proposal.attempt.action == "cast")
        card = proposal.object.entry.card
        return self.values.get(card, 0) if card and proposal.ability is None else 0


def still_wanted(left: tuple[Wanted, ...], proposal: Proposal) -> tuple[Wanted, ...]:
    if proposal.attempt.action == "cast":
        card = proposal.object.entry.card
        for wanted in ((card, proposal.face), (card, None)):
            if wanted in left:
                at = left.index(wanted)
                return left[:at] + left[at + 1 :]
    return left


def promise(board: Board, survey: LineSurvey, left: tuple[Wanted, ...], mana: int) -> int:
    """A guess, in which a mana is worth 3. It only orders the search for a first line."""
    you = board.state.players[YOU]
    total = 3 * min(mana, 12) + 2 * len(you.hand) - 40 * len(left)
    if survey.minds_graveyard:
        total += min(len(you.graveyard), 60)
    if any(entry.card == card for card, _ in left for entry in you.graveyard):
        total += 3 * min(len(you.graveyard), 9)
    if survey.has(Storm):
        total += 3 * len(you.cast_this_turn)
    total += 12 * len(
        {
            e.card
            for e in you.battlefield
            if e.card and not profile_of(e.card).is_bounded and not _is_source(e.card)
        }
    )
    total += 12 * len({effect.text for effect in you.effects})
    at_hand = {e.card for zone in (you.hand, you.graveyard, you.battlefield) for e in zone}
    for card in at_hand:
        if card and not profile_of(card).is_land:
            total += 8 * engine_parts(card)
    return total - sum(_distance(you, card) for card in Counter(card for card, _ in left))


def _is_source(card: Card) -> bool:
    return any(isinstance(term, ManaAbility) for term in profile_of(card).terms)


def _distance(you: Player, card: Card) -> int:
    playable = (*you.hand, *you.command, *(entry for entry in you.exile if entry.exiled_by))
    if any(entry.card == card for entry in playable):
        return 0
    if any(entry.card == card for entry in (*you.graveyard, *you.battlefield)):
        return 2
    depths = [depth for depth, entry in enumerate(you.library) if entry.card == card]
    if depths or any(entry.card == card for entry in you.shuffled):
        return 6 + (depths[0] if depths else len(you.shuffled))
    return ENDLESS
