"""The cards whose text can come to matter in a line."""

from collections.abc import Iterator

from castable.board.board import distant_exilers
from castable.planning.profile import profile_of, terms_of_text
from castable_models.cards.card import Card
from castable_models.position.state import YOU, GameState
from castable_models.vocabulary import casting, continuous, effects, terms
from castable_models.vocabulary.abilities import Ability, Unread
from castable_models.vocabulary.effects import (
    BecomeCopy,
    CreateCopy,
    EnterAsCopy,
    Hideaway,
    Manifest,
)
from castable_models.vocabulary.terms import Term, Zone

_TAKING = (
    effects.Draw,
    effects.Search,
    effects.Put,
    effects.Cast,
    effects.Cascade,
    Unread,
    Manifest,
    Hideaway,
    EnterAsCopy,
    BecomeCopy,
    CreateCopy,
)


def involved(state: GameState, wanted: frozenset[Card]) -> set[Card]:
    """If nothing draws or regrows them, most library and graveyard cards are never played."""
    you = state.players[YOU]
    piled = {entry.card for entry in (*you.library, *you.shuffled) if entry.card}
    piled |= {entry.card for entry in you.graveyard if entry.card}
    cards = {*_at_hand(state), *wanted}
    cards |= {card for card in piled if profile_of(card).is_land or _works_in_a_graveyard(card)}
    found = [profile_of(card).terms for card in cards] + [terms_of_text(t) for t in texts(state)]
    return cards | piled if any(_opens_up(term) for each in found for term in each) else cards


def _works_in_a_graveyard(card: Card) -> bool:
    return (
        any(
            (
                isinstance(term, Ability)
                and not {Zone.GRAVEYARD, Zone.LIBRARY}.isdisjoint(term.zones)
            )
            or (isinstance(term, effects.Trigger) and _watches_from_graveyard(term))
            for term in profile_of(card).terms
        )
        or len(card.faces) > 1
    )


def _watches_from_graveyard(trigger: effects.Trigger) -> bool:
    return trigger.zone is Zone.GRAVEYARD or bool(trigger.happenings & {"graveyard", "mill"})


def _opens_up(term: Term) -> bool:
    """Whether it might let you play any card of the library or the graveyard."""
    match term:
        case effects.Look():
            return not {term.to, term.rest} <= {"top", "bottom", "shuffled", "graveyard"}
        case effects.Search():
            return terms.HasType("land") not in getattr(term.filter, "parts", ())
        case effects.NotModelled():
            return term.reach is effects.Reach.CARDS
        case effects.Act():
            return term.verb == "connive"
        case casting.Permission():
            return term.plays is not None
        case continuous.Continuous():
            return term.affects.zones != (Zone.BATTLEFIELD,) and term.affects.filter != terms.THIS
    return isinstance(term, (*_TAKING, continuous.BorrowAbilities))


def _at_hand(state: GameState) -> Iterator[Card]:
    you = state.players[YOU]
    entries = [item.entry for item in state.stack]
    entries += [obj.entry for obj in distant_exilers(state)]
    entries += (*you.hand, *you.exile, *you.command, *filter(None, [you.companion]))
    for player in state.players:
        entries += (*player.battlefield, *(() if player is you else player.graveyard))
        linked = {entry.imprinted for each in state.players for entry in each.battlefield}
        entries += [e for e in player.exile if e.id in linked or e.imprinted is not None]
        yield from (effect.card for effect in player.effects if effect.card)
    yield from (entry.card for entry in entries if entry.card)


def texts(state: GameState) -> Iterator[str]:
    """The rules lines that the position itself states."""
    for player in state.players:
        yield from (effect.text for effect in player.effects if effect.text)
        yield from (line for entry in player.battlefield for line in entry.gains)
