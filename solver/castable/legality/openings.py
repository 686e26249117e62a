"""What a static ability can gain you by beginning to apply, or by ceasing to.

The answers are flags beyond those of a footprint. A kind of ability that is not named here may
gain you anything, which is slow but safe.
"""

from castable.board.objects import GameObject
from castable.casting.parts import parts_of
from castable_models.caching import cached
from castable_models.cards.card import Card
from castable_models.vocabulary import casting, continuous, life, mana_abilities
from castable_models.vocabulary.abilities import Ability, Keyword, Unread
from castable_models.vocabulary.demands import Ward
from castable_models.vocabulary.footprint import MANA_RULES, TRAITS, footprint
from castable_models.vocabulary.terms import THIS, Zone

NEW_PLAY = 1 << 24
"""A play can begin that could not."""
MORE_MANA = 1 << 25
"""You may have more mana, or need less, than the abilities now on the board allow at their best."""
_ANYTHING = NEW_PLAY | MORE_MANA | TRAITS
PILES = (Zone.GRAVEYARD, Zone.EXILE)

_OWN_WAYS = (
    casting.Permission, casting.AlternativeCost, casting.OptionalCost, casting.AsThoughFlash,
)  # fmt: skip
"""With no `plays`, each of these bears only on its own card."""
_ALLOWING = (*_OWN_WAYS, casting.ExtraLands, casting.MoreUses, casting.Activated)
_ACTIVATIONS = (casting.Activated, mana_abilities.ManaAbility)
_IDLE = (
    *(continuous.Shield, continuous.Lure, continuous.IgnorePlayerHexproof, continuous.Crews),
    *(life.ChangesDamage, life.ChangesLife, continuous.ExileInstead, Ward),
)
_COUNTED = (casting.CostModifier, mana_abilities.SpendAsThough, mana_abilities.PayWithLife)
"""The quick check takes these at their best, whatever their conditions."""
_SIZES = (continuous.Boost, continuous.BasePower, continuous.SwitchPower)
_CASTING_KEYWORDS = ("flash", "haste", "convoke", "improvise", "delve", "changeling", "fuse")


@cached(8192)
def by_beginning(ability: Ability) -> int:
    """If an object comes to have it, or comes to where it works."""
    if isinstance(ability, continuous.Continuous):
        return _through(ability, True)
    if isinstance(ability, Keyword):
        return _ANYTHING if ability.name in _CASTING_KEYWORDS else TRAITS
    if isinstance(ability, _ALLOWING):
        return NEW_PLAY
    return 0 if isinstance(ability, _IDLE) else _ANYTHING


@cached(8192)
def by_ending(ability: Ability) -> int:
    """If its object leaves, or loses it."""
    if isinstance(ability, continuous.Continuous):
        return _through(ability, False)
    if isinstance(ability, Keyword):
        return _ANYTHING if ability.name in ("changeling", "split second") else TRAITS
    if isinstance(ability, casting.Prohibition):
        return NEW_PLAY | (MORE_MANA if footprint(ability).changes & MANA_RULES else 0)
    helps = isinstance(ability, mana_abilities.ManaAbility | mana_abilities.TapTrigger)
    return 0 if helps or isinstance(ability, (*_ALLOWING, *_IDLE, *_COUNTED)) else _ANYTHING


def by_switching(obj: GameObject, ability: Ability) -> int:
    """If it stays on this object, but something that it reads changes."""
    if isinstance(ability, _COUNTED):
        return 0
    if not obj.entry.summoning_sick and obj.zone is Zone.BATTLEFIELD and _only_hastens(ability):
        return TRAITS  # CR 302.6 does not hold it back anyway.
    return by_beginning(ability) | by_ending(ability)


@cached(4096)
def zones_opened_by(ability: Ability) -> tuple[Zone, ...] | None:
    """The zones whose cards it could give a play, besides its own object. None if any object."""
    if isinstance(ability, _OWN_WAYS) and ability.plays is None:
        return ()
    if isinstance(ability, casting.Permission) and ability.plays:
        return ability.plays.from_zones or (Zone.HAND,)
    return None


@cached(4096)
def only_grants_activations(ability: Ability) -> bool:
    """Whether all the plays that it can allow are those of abilities that it gives to objects."""
    if not isinstance(ability, continuous.Continuous) or Zone.LIBRARY in ability.affects.zones:
        return False
    for change in ability.changes:
        if isinstance(change, continuous.AddAbilities):
            others = [each for each in change.abilities if not isinstance(each, _ACTIVATIONS)]
            if any([(by_beginning(each) | by_ending(each)) & NEW_PLAY for each in others]):
                return False
        elif isinstance(change, continuous.BorrowAbilities):
            if change.keywords:
                return False
        elif not isinstance(change, _SIZES):
            return False
    return True


@cached(4096)
def _only_hastens(ability: Ability) -> bool:
    """Whether all that it can gain you, beyond size and other keywords, is its object's haste."""
    if not isinstance(ability, continuous.Continuous) or ability.affects.filter != THIS:
        return False
    for change in ability.changes:
        if isinstance(change, continuous.AddAbilities):
            others = [each for each in change.abilities if each != Keyword("haste")]
            if any([(by_beginning(each) | by_ending(each)) & ~TRAITS for each in others]):
                return False
        elif not isinstance(change, _SIZES):
            return False
    return True


def _through(effect: continuous.Continuous, begins: bool) -> int:
    found = TRAITS
    for change in effect.changes:
        if isinstance(change, continuous.AddAbilities):
            for granted in change.abilities:
                found |= by_beginning(granted) if begins else by_ending(granted)
        elif not isinstance(change, _SIZES):
            return _ANYTHING
    return found


@cached(16384)
def by_arriving(card: Card | None) -> int:
    """If the card is put into a graveyard or exile."""
    if card is None:
        return _ANYTHING
    found = 0
    for part in parts_of(card):
        found |= NEW_PLAY if part.kind == "aftermath" else 0
        for ability in part.traits.abilities:
            if isinstance(ability, Unread):
                found |= NEW_PLAY
            if any([zone in ability.zones for zone in PILES]) and not _is_everywhere(ability):
                of_others = getattr(ability, "plays", None) is not None
                found |= _ANYTHING if of_others else by_beginning(ability)
    return found


def _is_everywhere(ability: Ability) -> bool:
    """Whether it works wherever its card was before, as a card's own size does (CR 604.3)."""
    return {Zone.BATTLEFIELD, Zone.HAND, *PILES} <= set(ability.zones) and not isinstance(
        ability, (*_ALLOWING, Unread)
    )
