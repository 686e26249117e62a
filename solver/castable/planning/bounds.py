"""How much mana a position could yet make at the very most, and whether that can be enough."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

import msgspec

from castable.board.board import Board
from castable.payment.capacity import capacity
from castable.payment.encode.mana_kinds import every_label
from castable.payment.problem import ANY_KIND, Supply
from castable.planning.profile import CardProfile, profile_of
from castable.planning.survey import LineSurvey
from castable_models.cards.card import Card
from castable_models.position.state import Entry


class Prospects(msgspec.Struct, frozen=True):
    """The cards that a line could still use, all of which add mana only in plain ways."""

    cards: list[CardProfile]
    permanents: list[CardProfile]
    within_reach: set[Card | None]
    has_land_drop: bool

    def room(self, types: str | None) -> int:
        """What they could add to your sources: in all, or of these types."""
        lands = [each for each in self.cards if each.is_land]
        best_land = max((_gain(land, types) for land in lands), default=0)
        plays = self.has_land_drop + sum(each.fetches for each in self.permanents)
        return best_land * plays + sum(_gain(c, types) for c in self.cards if not c.is_land)


def _gain(profile: CardProfile, types: str | None) -> int:
    if types is None:
        return profile.gain
    return 0 if profile.types.isdisjoint(types) else profile.gross


def prospects(board: Board, survey: LineSurvey) -> Prospects | None:
    """None if some card or effect could add mana, or lower a cost, in a way that is not plain."""
    you, *opponents = board.state.players
    theirs = _profiles(entry for player in opponents for entry in player.battlefield)
    if any(not each.is_bounded or each.digs for each in theirs):
        return None
    if any(obj.traits.abilities and not survey.is_mere_size(obj) for obj in board.effects):
        return None
    held = [*you.hand, *you.command, *(e for e in you.exile if e.exiled_by or survey.minds_exile)]
    held += [entry for entry in you.graveyard if not survey.is_blank(entry.card)]
    held += filter(None, [you.companion])
    if any(entry.card is None or entry.gains for entry in (*held, *you.battlefield)):
        return None
    permanents = _profiles(you.battlefield)
    if any(profile.digs for profile in (*_profiles(held), *permanents)):
        library = [entry for entry in (*you.library, *you.shuffled) if entry.card]
        if you.library_size != len(library):
            return None
        held += [entry for entry in library if entry.card in survey.cards]
    cards = _profiles(held)
    if not all(each.is_bounded for each in (*cards, *permanents)):
        return None
    return Prospects(
        cards, permanents, {e.card for e in (*held, *you.battlefield)}, not you.lands_played
    )


def rules_out(future: Prospects, supply: Supply, casts: Sequence[Card], at_least: int) -> bool:
    """Hall's condition for all the casts together, for each set of colours and for all mana."""
    if not future.within_reach.issuperset(casts):
        return True
    wanted = [profile_of(card) for card in casts]
    have = capacity(supply)
    most = have.most(ANY_KIND) + future.room(None)
    # What a card that makes mana costs is taken off `room`, but is also spent and asked for.
    if most < sum(each.least - each.repaid for each in wanted):
        return True
    if most + sum(each.repaid for each in future.cards) < at_least:
        return True
    symbols = Counter("".join(each.symbols for each in wanted))
    return any(
        have.most(every_label(types)) + future.room(types) < sum(symbols[t] for t in types)
        for size in range(1, len(symbols) + 1)
        for types in map("".join, combinations(symbols, size))
    )


def most_mana(supply: Supply) -> int:
    return capacity(supply).most(ANY_KIND)


def _profiles(entries: Iterable[Entry]) -> list[CardProfile]:
    return [profile_of(entry.card) for entry in entries if entry.card]
