"""What a line is after, and how promising a position looks."""

from collections.abc import Callable

import msgspec

from castable.board.board import Board
from castable.board.reasons import Reason
from castable.casting.proposal import Announcement, Proposal
from castable.planning.moves import Edge
from castable.planning.profile import ENDLESS, engine_parts, profile_of
from castable.planning.spending import (
    Activation,
    counted_once,
    is_self_defeating,
    taps_what_it_animates,
)
from castable.planning.survey import LineSurvey
from castable.planning.wanted import Wanted
from castable.resolving import PaidPlay
from castable_models.cards.card import Card
from castable_models.position.state import YOU, GameState, Player
from castable_models.vocabulary.effects import Storm
from castable_models.vocabulary.mana_abilities import ManaAbility


class Goal(msgspec.Struct, frozen=True):
    casts: tuple[Wanted, ...] = ()
    maximize: str | None = None
    """mana, spells or values. With None, the shortest line that makes the casts."""
    values: dict[Card, int] = {}
    keeps: Callable[[GameState], bool | Reason] | None = None
    """Whether what is to be kept can be paid for at the end, or why that cannot be told."""
    kept: frozenset[Card] = frozenset()

    def cards(self) -> frozenset[Card]:
        return frozenset([*(each.card for each in self.casts), *self.values, *self.kept])

    def allows(self, board: Board, proposal: Proposal, announcement: Announcement) -> bool:
        """Mana is not spent against yourself, except on a card that was asked for."""
        return (
            self.maximize != "mana"
            or any(each.fits(proposal) for each in self.casts)
            or not is_self_defeating(board, proposal, announcement)
        )

    def earned(self, edge: Edge, used: frozenset[Activation]) -> int:
        """`used` are the abilities that count only once, and have."""
        if edge.move is None or self.maximize is None:
            return 0
        proposal = edge.move.proposal
        if self.maximize == "mana":
            idle = counted_once(proposal) in used or taps_what_it_animates(edge.move)
            return 0 if idle else edge.spent
        if self.maximize == "spells":
            return int(proposal.attempt.action == "cast")
        card = proposal.object.entry.card
        return self.values.get(card, 0) if card and proposal.ability is None else 0


def still_wanted(left: tuple[Wanted, ...], move: PaidPlay) -> list[tuple[Wanted, ...]]:
    """What is left for each of the wanted plays that it can stand for."""
    met = {each: at for at, each in enumerate(left) if each.is_met_by(move)}
    return [left[:at] + left[at + 1 :] for at in met.values()] or [left]


def promise(board: Board, survey: LineSurvey, left: tuple[Wanted, ...], mana: int) -> int:
    """A guess, in which a mana is worth 3. It only orders the search for a first line."""
    you = board.state.players[YOU]
    total = 3 * min(mana, 12) + 2 * len(you.hand) - 40 * len(left)
    if survey.minds_graveyard:
        total += min(len(you.graveyard), 60)
    if any(entry.card == each.card for each in left for entry in you.graveyard):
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
    return total - sum(_distance(you, card) for card in {each.card for each in left})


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
