"""What each change makes of an object's characteristics. Results are shared between boards."""

from functools import lru_cache

from castable.board.layers.stated import Stated
from castable.board.objects import Characteristics
from castable.board.printed import (
    changed,
    keyword_of,
    land_abilities,
)
from castable_models.cards.card import Card
from castable_models.cards.subtypes import unlisted_in
from castable_models.oracle.reader import read_granted
from castable_models.position.state import Id
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary.abilities import Ability, Keyword, Touches, Unread
from castable_models.vocabulary.casting import Permission
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.type_words import (
    BASIC_LAND_TYPES,
    CARD_TYPES,
    NOT_CREATURE_TYPES,
    SUBTYPES_OF,
    SUPERTYPES,
)

_CHANGELING = Keyword("changeling", zones=tuple(Zone))
_EARLIER_LAYERS = frozenset({Touches.CHARACTERISTICS, Touches.OWN_CHARACTERISTICS})


class UnknownSize(c.Change, frozen=True):
    """Power or toughness that hidden cards or unread text decide."""

    power: bool = True
    toughness: bool = True


@lru_cache(maxsize=16384)
def after(
    traits: Characteristics, changes: tuple[c.Change, ...], stated: Stated
) -> Characteristics:
    """The changes must be fixed: plain numbers, and nothing left to look up."""
    for change in changes:
        traits = _after(traits, change, stated)
    return traits


def credited(traits: Characteristics, given: tuple[Ability, ...], granter: Id) -> Characteristics:
    """The same, noting that this object gave it these abilities."""
    granted_by = dict(traits.granted_by)
    for ability in given:
        granted_by[ability] = (*granted_by.get(ability, ()), granter)
    return changed(traits, granted_by=granted_by)


def _after(traits: Characteristics, change: c.Change, stated: Stated) -> Characteristics:
    match change:
        case c.AddAbilities(abilities):
            return _gaining(traits, abilities)
        case c.LoseAbilities():
            kept = tuple(a for a in traits.abilities if _survives(a, change, stated))
            text_of = None if change.keywords is None else traits.text_of
            return changed(traits, abilities=kept, text_of=text_of)
        case c.IgnoreHexproof():
            kept = tuple(a for a in traits.abilities if _own_shield(a) != "hexproof")
            return changed(traits, abilities=kept)
        case c.AddTypes(words):
            return _retyped(traits, traits.types | set(words))
        case c.SetTypes(words):
            return _set_types(traits, frozenset(words), stated)
        case c.RemoveTypes(words, subtypes_of):
            traits = _without_subtypes(traits, subtypes_of)
            return _retyped(traits, traits.types - set(words))
        case c.EveryCreatureType():
            return _gaining(traits, (_CHANGELING,))
        case c.SetColors(colors, in_addition):
            return changed(
                traits, colors=frozenset(colors).union(traits.colors if in_addition else ())
            )
        case c.SetName(name):
            return changed(traits, names=(name,))
    power, toughness = _size(traits, change, stated[1])
    return changed(
        traits,
        power=traits.power if stated[2] else power,
        toughness=traits.toughness if stated[3] else toughness,
    )


def _size(
    traits: Characteristics, change: c.Change, counted: tuple[int, int]
) -> tuple[int | None, int | None]:
    power, toughness = traits.power, traits.toughness
    match change:
        case c.Boost(int(more_power), int(more_toughness)):
            return _plus(power, more_power), _plus(toughness, more_toughness)
        case c.BasePower(int() | None as base_power, int() | None as base_toughness):
            return (
                power if base_power is None else base_power + counted[0],
                toughness if base_toughness is None else base_toughness + counted[1],
            )
        case c.SwitchPower():
            return toughness, power
        case UnknownSize():
            return None if change.power else power, None if change.toughness else toughness
    raise TypeError(f"not a fixed change: {change}")


def _plus(number: int | None, more: int) -> int | None:
    return None if number is None else number + more


def _gaining(traits: Characteristics, abilities: tuple[Ability, ...]) -> Characteristics:
    """A second instance of a bare keyword adds nothing; one of affinity does (CR 702.41b)."""
    new = tuple(a for a in abilities if type(a) is not Keyword or a not in traits.abilities)
    return changed(traits, abilities=traits.abilities + new) if new else traits


def _own_shield(ability: Ability) -> str | None:
    """CR 702.11c: "You have hexproof" is an ability of the object, but the player's keyword."""
    return ability.kind if isinstance(ability, c.Shield) and ability.player is None else None


def _survives(ability: Ability, loss: c.LoseAbilities, stated: Stated) -> bool:
    if loss.keywords is not None:
        name = _own_shield(ability) or keyword_of(ability)
        return name not in loss.keywords or (not loss.for_good and _is_stated(ability, stated))
    if isinstance(ability, Unread):  # CR 613.6: it may have begun to apply in an earlier layer.
        mana = loss.except_mana and Touches.MORE_MANA in ability.touches
        return mana or bool(ability.touches & _EARLIER_LAYERS) or _is_stated(ability, stated)
    return (
        keyword_of(ability) == "changeling"  # It stands for the types that layer 4 gave.
        or (loss.except_mana and isinstance(ability, ManaAbility))
        or (isinstance(ability, Permission) and ability.resolved)
        or _is_stated(ability, stated)
    )


def _is_stated(ability: Ability, stated: Stated) -> bool:
    return any(ability in read_granted(line).abilities for line in stated[0])


def _set_types(traits: Characteristics, words: frozenset[str], stated: Stated) -> Characteristics:
    """CR 205.1a-b."""
    card_types = words & CARD_TYPES
    lost: frozenset[str] = frozenset()
    if card_types and card_types != {"artifact", "creature"}:
        lost = (traits.types & CARD_TYPES) - card_types - {"instant", "sorcery"}
    subtypes = words - CARD_TYPES - SUPERTYPES
    replaced = tuple(kind for kind in SUBTYPES_OF if _subtypes(subtypes, kind))
    traits = _without_subtypes(traits, replaced)
    if "land" in traits.types | words and not BASIC_LAND_TYPES.isdisjoint(words):  # CR 305.7
        kept = tuple(a for a in traits.abilities if a.gained or _is_stated(a, stated))
        traits = changed(traits, abilities=kept, text_of=None)
    return _retyped(traits, (traits.types - lost) | words)


def _subtypes(types: frozenset[str], card_type: str, card: Card | None = None) -> frozenset[str]:
    """A word that is in no list is a creature type, unless `card` has it under another type."""
    new = [pair for face in card.faces for pair in unlisted_in(face.type_line)] if card else []
    if card_type in ("creature", "kindred"):
        return types - NOT_CREATURE_TYPES - {word for word, kind in new if kind != "creature"}
    own = {word for word, kind in new if kind == card_type}
    return types & (SUBTYPES_OF.get(card_type, frozenset()) | own)


def _without_subtypes(traits: Characteristics, card_types: tuple[str, ...]) -> Characteristics:
    if "creature" in card_types and "changeling" in traits.keywords:
        kept = tuple(a for a in traits.abilities if keyword_of(a) != "changeling")
        traits = changed(traits, abilities=kept)
    return _retyped(
        traits,
        traits.types.difference(*(_subtypes(traits.types, t, traits.text_of) for t in card_types)),
    )


def _retyped(traits: Characteristics, types: frozenset[str]) -> Characteristics:
    """Subtypes go with their card type (CR 205.3d), and mana abilities with land types."""
    card_types = types & CARD_TYPES
    subtypes = [_subtypes(types, card_type, traits.text_of) for card_type in card_types]
    types = (types & SUPERTYPES).union(card_types, *subtypes)
    if types == traits.types:
        return traits
    abilities = list(traits.abilities)
    for old in land_abilities(traits.types):
        if old in abilities:
            abilities.remove(old)
    return changed(traits, types=types, abilities=(*land_abilities(types), *abilities))
