"""The mana that a position states as floating, with the restrictions of its sources."""

from typing import TYPE_CHECKING

from castable.board.objects import GameObject
from castable.board.pool import Mana
from castable.board.printed import printed
from castable_models.cards.card import Card
from castable_models.oracle.facts import has_rider, other_restriction
from castable_models.position.state import YOU, Entry
from castable_models.vocabulary.mana_abilities import (
    Adds,
    ManaAbility,
    Production,
    Restriction,
)
from castable_models.vocabulary.terms import Zone, walk

if TYPE_CHECKING:
    from castable.board.board import Board

_RIDERS = "mana abilities with a rider"


def floating(board: "Board") -> list[Mana]:
    """Your mana pool. Mana `from` a card has the restriction that the card puts on that type."""
    pool = []
    sources: dict[Card, GameObject] = {}
    for mana in board.state.players[YOU].mana_pool:
        if mana.source is None:
            pool.append(Mana(mana.type))
            continue
        if mana.source not in sources:
            sources[mana.source] = _maker(board, mana.source)
        source = sources[mana.source]
        pool.append(Mana(mana.type, source, restriction_on(mana.type, source)))
    return pool


def _maker(board: "Board", card: Card) -> GameObject:
    """Your permanent of that name, for what was chosen for it; a tapped one is the likelier."""
    named = [obj for obj in board.zone(YOU, Zone.BATTLEFIELD) if obj.name == card.name]
    if named:
        return max(named, key=lambda obj: obj.entry.tapped)
    entry = Entry(f"mana from {card.name}", card)
    abilities = printed(card, 0, Zone.BATTLEFIELD).of(ManaAbility)
    # A card that makes mana from the hand is no creature.
    zone = abilities[0].zones[0] if abilities else Zone.BATTLEFIELD
    return GameObject(entry, zone, YOU, printed(card, 0, zone))


def restriction_on(letter: str, source: GameObject) -> Restriction | None:
    """The restriction on mana of this type, when all that is known is its source."""
    for ability in source.traits.of(ManaAbility):
        if ability.restriction and any(_may_make(letter, p) for p in ability.adds):
            return ability.restriction
    card = source.entry.card
    return other_restriction(card, source.traits.abilities) if card else None


def _may_make(letter: str, production: Production) -> bool:
    plain = [term for term in walk(production) if isinstance(term, Adds)]
    return any(letter in "".join(term.choices) for term in plain) if plain else letter != "C"


def with_riders(source: GameObject) -> list[ManaAbility]:
    """Its mana abilities whose mana does something as it is spent (CR 106.6)."""
    found: list[ManaAbility] | None = source.traits.memo.get(_RIDERS)
    if found is None:
        found = [each for each in source.traits.of(ManaAbility) if has_rider(each.text)]
        source.traits.memo[_RIDERS] = found
    return found


def carries_rider(letter: str, source: GameObject) -> bool:
    """Whether mana of this type does something as it is spent, when only its source is known."""
    return any(_may_make(letter, made) for each in with_riders(source) for made in each.adds)
