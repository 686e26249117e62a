"""What your mana abilities could change, and which changes your plays could gain by.

It all comes from footprints kept for each card, so that most boards are soon seen to have no play
for which the order of mana abilities matters.
"""

from castable.board.board import Board
from castable.board.graveyard import has_use
from castable.board.mana import taps
from castable.board.objects import GameObject
from castable.casting.parts import parts_of
from castable.casting.proposal import Proposal
from castable.payment.encode.influence import influence_on, rules_of
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import OWN
from castable_models.vocabulary.footprint import (
    EXILE,
    GRAVEYARD,
    HAND,
    LIFE,
    MANA_RULES,
    PERMANENTS,
    PLAY_RULES,
    POOL,
    TRAITS,
    footprint,
)
from castable_models.vocabulary.mana_abilities import ManaAbility, TapTrigger
from castable_models.vocabulary.terms import Zone

RULES = MANA_RULES | PLAY_RULES
CARDS = GRAVEYARD | HAND | EXILE
"""A card changes zones, and may be playable from the new one."""
_PILES = (Zone.GRAVEYARD, Zone.EXILE)
_ZONES = (Zone.BATTLEFIELD, Zone.HAND, Zone.COMMAND, *_PILES)


def order_may_help(board: Board) -> bool:
    """False only if no mana ability can make a play possible or cheaper, or a source better."""
    changes = asked = 0
    for zone in _ZONES:
        for obj in board.zone(YOU, zone):
            known: tuple[int, int, int] = obj.traits.memo.get(zone) or _summary(obj)
            if known[0] and (zone not in _PILES or obj.entry.exiled_by or has_use(board, obj)):
                asked |= known[0]
            if known[1]:
                flags = known[2] if obj.entry.tapped else known[1]
                changes |= flags & ~CARDS if obj.entry.token and not flags & RULES else flags
    if any([trigger.damage for _, trigger in board.statics(TapTrigger)]):
        changes |= LIFE
    return bool(changes & (with_statics(board, asked) | RULES | CARDS) & ~POOL)


def with_statics(board: Board, asked: int) -> int:
    """These flags, with all that the static abilities depend on which may bear on them."""
    influence = influence_on(board)
    asked |= influence.on_plays | influence.on_paying
    return asked | influence.on_traits if asked & TRAITS else asked


def asked_by(obj: GameObject) -> int:
    """The changes that a play of the object, or one of its mana abilities, could gain by."""
    known: tuple[int, int, int] = obj.traits.memo.get(obj.zone) or _summary(obj)
    return known[0]


def asked_for(board: Board, proposal: Proposal) -> int:
    """The changes that could let this play begin, or make it cheaper."""
    own = footprint((*proposal.costs, *proposal.modifiers, proposal.targeting)).helped_by
    return with_statics(board, own | asked_by(proposal.object)) | RULES


def _summary(obj: GameObject) -> tuple[int, int, int]:
    """What it asks about here; what its mana abilities change; and what they do if it is tapped."""
    zone, card = obj.zone, obj.entry.card
    abilities = [each for each in obj.traits.abilities if zone in each.zones or each.zones == OWN]
    if zone is Zone.BATTLEFIELD:
        abilities = [each for each in abilities if zone in each.zones]
    elif card is not None and len(card.faces) > 1:
        abilities += [a for part in parts_of(card) for a in part.traits.abilities if a.zones == OWN]
    asked = changes = when_tapped = 0
    for ability in abilities:
        known = footprint(ability)
        if ability not in obj.traits.standing.get(zone, ()):
            asked |= known.helped_by
        if isinstance(ability, ManaAbility):
            flags = known.changes
            if flags & (PERMANENTS | CARDS):
                flags |= RULES | TRAITS if known.takes_others else rules_of(obj)
            changes |= flags
            when_tapped |= 0 if taps(ability) else flags
    found = obj.traits.memo[zone] = asked, changes, when_tapped
    return found
