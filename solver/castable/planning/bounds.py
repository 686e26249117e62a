"""How much mana a position could yet make at the very most, and whether that can be enough."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import msgspec
from msgspec.structs import replace

from castable.board.board import Board
from castable.payment.capacity import capacity
from castable.payment.encode.mana_kinds import every_label
from castable.payment.problem import ANY_KIND, Supply
from castable.planning import thresholds
from castable.planning.profile import ENDLESS, CardProfile, draws, if_allowed, profile_of
from castable.planning.survey import LineSurvey
from castable_models.cards.card import Card
from castable_models.position.state import YOU, Entry
from castable_models.vocabulary.casting import Activated, Permission
from castable_models.vocabulary.costs import TapSymbol


class Prospects(msgspec.Struct, frozen=True):
    """The cards that a line could still use."""

    cards: list[CardProfile]
    """Those that add mana only in plain ways."""
    within_reach: set[Card | None]
    new_lands: int
    """How many can yet be played or fetched."""
    others: list[CardProfile]
    """Spells that could do anything, once they are paid for."""
    threshold: int
    """The mana that the cheapest such ability takes."""

    def room(self, types: str | None) -> int:
        """What they could add to your sources: in all, or of these types."""
        lands = [each for each in self.cards if each.is_land]
        best = sorted([_gain(land, types) for land in lands], reverse=True)[: self.new_lands]
        return sum(best) + sum(_gain(c, types) for c in self.cards if not c.is_land)


def _gain(profile: CardProfile, types: str | None) -> int:
    if types is None:
        return profile.gain
    return 0 if profile.types.isdisjoint(types) else profile.gross


def prospects(board: Board, survey: LineSurvey, dug: bool = False) -> Prospects | None:
    """None if some card or effect could at once add mana, or lower a cost, in no plain way.

    With `dug`, any card that began in the library may now be in your hand.
    """
    you = board.state.players[YOU]
    if any(obj.traits.abilities and not survey.is_mere_size(obj) for obj in board.effects):
        return None
    if any(_may_yet_add(item.entry.card) for item in board.state.stack):
        return None
    if _may_play_linked(board):
        return None
    threshold = min(_thresholds(board), default=ENDLESS)
    held = [*you.hand, *you.command, *(e for e in you.exile if e.exiled_by or survey.minds_exile)]
    held += [entry for entry in you.graveyard if not survey.is_blank(entry.card)]
    held += filter(None, [you.companion, *(item.entry for item in board.state.stack)])
    if not threshold or any(e.gains or not (e.card or dug) for e in held):
        return None
    permanents = _profiles(you.battlefield)
    if dug or any(profile.digs for profile in (*_profiles(held), *permanents)):
        owner = survey.board.state.players[YOU] if dug else you
        library = [entry for entry in (*owner.library, *owner.shuffled) if entry.card]
        if owner.library_size != len(library):
            return None
        near = [e for e in library if not survey.is_blank(e.card) or _is_land(e)]
        if dug or any(e.card and draws(e.card) for e in (*held, *you.battlefield, *near)):
            near = library
        held += [entry for entry in near if dug or entry.card in survey.cards]
    new_lands = (not you.lands_played) + sum(map(_can_fetch, you.battlefield))
    untapped = [entry.card for entry in you.battlefield if entry.card and not entry.tapped]
    plain, others = list(filter(None, map(if_allowed, untapped))), []
    for card in [entry.card for entry in held if entry.card]:
        profile = profile_of(card)
        if profile.is_bounded:
            plain.append(profile)
        elif profile.is_land and new_lands:
            return None
        else:
            threshold = min(threshold, thresholds.without_playing(card))
            others += [profile] if len(card.faces) > 1 or not profile.is_land else []
    within_reach = {entry.card for entry in (*held, *you.battlefield)}
    return Prospects(plain, within_reach, new_lands, others, threshold)


def _may_play_linked(board: Board) -> bool:
    """Whether a card, wherever it now is, has left a permission to play what it exiled."""
    sources = [source.entry for source, rule in board.statics(Permission) if rule.resolved]
    return any(
        source.imprinted == entry.id or entry.imprinted == source.id
        for source in sources
        for player in board.state.players
        for entry in player.exile
    )


def _can_fetch(entry: Entry) -> bool:
    if entry.card is None or not (profile := profile_of(entry.card)).fetches:
        return False
    searching = [t for t in profile.terms if isinstance(t, Activated) and t.keyword != "cycling"]
    return not (entry.tapped and all(TapSymbol() in each.cost for each in searching))


def _is_land(entry: Entry) -> bool:
    return entry.card is not None and profile_of(entry.card).is_land


def _may_yet_add(card: Card | None) -> bool:
    if card is None:
        return True
    profile = profile_of(card)
    return not profile.is_bounded or profile.gross > 0 or profile.digs


def _thresholds(board: Board) -> Iterator[int]:
    any_exiled = any(player.exile for player in board.state.players)
    for seat, player in enumerate(board.state.players):
        for entry in player.battlefield:
            if entry.card is None or entry.gains:
                yield 0
            elif not (profile := profile_of(entry.card)).is_bounded or (seat and profile.digs):
                is_special = entry.imprinted is not None or entry.commander or entry.face_down
                is_plain = not (is_special or board.state.stack)
                yours, can_tap = seat == YOU, not entry.tapped
                yield (
                    thresholds.of_permanent(entry.card, yours, can_tap, any_exiled)
                    if is_plain
                    else 0
                )


def rules_out(future: Prospects, supply: Supply, casts: Sequence[Card], at_least: int) -> bool:
    """Whether the plain cards pay neither for these casts nor for any card that is not plain."""
    wanted, future = [profile_of(card) for card in casts], _affordable(future, supply)
    if future.within_reach.issuperset(casts) and _may_pay(future, supply, wanted, at_least):
        return False
    return most_mana(supply) + future.room(None) < future.threshold and not any(
        _may_pay(future, supply, [each], 0) for each in future.others
    )


def _affordable(future: Prospects, supply: Supply) -> Prospects:
    """Without the spells that add mana, but that nothing else pays for."""
    waiting = [each for each in future.cards if each.repaid]
    future = replace(future, cards=[each for each in future.cards if not each.repaid])
    while paid := [c for c in waiting if _may_pay(future, supply, [replace(c, repaid=0)], 0)]:
        waiting = [each for each in waiting if each not in paid]
        future = replace(future, cards=future.cards + paid)
    return future


def _may_pay(future: Prospects, supply: Supply, wanted: list[CardProfile], at_least: int) -> bool:
    """Hall's condition for all the casts together, for each set of colours and for all mana."""
    have = capacity(supply)
    most = have.most(ANY_KIND) + future.room(None)
    # What a card that makes mana costs is taken off `room`, but is also spent and asked for.
    if most < sum(each.least - each.repaid * (each in future.cards) for each in wanted):
        return False
    if most + sum(each.repaid for each in future.cards) < at_least:
        return False
    symbols = Counter("".join(each.symbols for each in wanted))
    return not any(
        have.most(every_label(types)) + future.room(types) < sum(symbols[t] for t in types)
        for size in range(1, len(symbols) + 1)
        for types in map("".join, combinations(symbols, size))
    )


def most_mana(supply: Supply) -> int:
    return capacity(supply).most(ANY_KIND)


def _profiles(entries: Iterable[Entry]) -> list[CardProfile]:
    return [profile_of(entry.card) for entry in entries if entry.card]


def mana_in_sight(board: Board, supply: Supply) -> int:
    """A guess at what can be spent, from your sources and the plain gains of your hand."""
    you = board.state.players[YOU]
    cards = _profiles(you.hand)
    drop = not you.lands_played and any(each.is_land for each in cards)
    gains = sum(min(each.gross, 3) for each in cards if not each.is_land)
    return most_mana(supply) + drop + gains
