"""The parts of a card that can be played, and what each says about casting it."""

from typing import Literal

from castable.board.objects import Characteristics
from castable.board.printed import BOTH_HALVES, at_rest, of_face
from castable.board.reasons import Reason
from castable.casting.judging import mentions
from castable.structs import FrozenStruct, replace
from castable_models.caching import cached
from castable_models.cards.card import Card, Face
from castable_models.vocabulary.casting import (
    AdditionalCost,
    AlternativeCost,
    AsThoughFlash,
    CastOnly,
    CostModifier,
    OptionalCost,
    Permission,
    SpellAbility,
    XRule,
)
from castable_models.vocabulary.costs import Costs, OneOf, PayMana, PayManaCost
from castable_models.vocabulary.targets import NO_TARGETS, Targeting
from castable_models.vocabulary.terms import Extreme, X
from castable_models.vocabulary.type_words import PERMANENT_TYPES

NO_MANA_COST = Reason("unpayable", "118.6", "It has no mana cost, and such a cost cannot be paid.")

PartKind = Literal[
    "whole", "adventure", "omen", "transformed", "fused", "aftermath", "prepared", "face_down"
]


class CardPart(FrozenStruct):
    """A face, a half or both halves: what a player chooses before CR 601.2a."""

    index: int
    name: str
    faces: tuple[Face, ...]
    traits: Characteristics
    kind: PartKind
    is_land: bool


@cached(16384)
def parts_of(card: Card) -> tuple[CardPart, ...]:
    """CR 709.3, 710.2, 712.8-9, 716.3, 721.3, 723.3."""
    shown = 1 if card.layout in ("flip", "meld") else len(card.faces)
    parts = []
    for index, face in enumerate(card.faces[:shown]):
        traits = of_face(card, index)
        kind = _kind(card, index, traits)
        parts.append(CardPart(index, face.name, (face,), traits, kind, "land" in traits.types))
    front = parts[0]
    if front.is_land and any(c.becomes == "face_down" for c in front.traits.of(AlternativeCost)):
        parts.append(replace(front, kind="face_down", is_land=False))  # CR 702.37c, 702.168b
    if card.layout == "split" and "fuse" in at_rest(card).keywords:
        parts.append(CardPart(BOTH_HALVES, card.name, card.faces, at_rest(card), "fused", False))
    return tuple(parts)


def _kind(card: Card, index: int, traits: Characteristics) -> PartKind:
    if "aftermath" in traits.keywords:
        return "aftermath"
    if not index or card.layout in ("split", "modal_dfc", "reversible_card"):
        return "whole"
    if card.layout in ("adventure", "omen"):
        return "omen" if "omen" in traits.types else "adventure"
    return "prepared" if card.layout == "prepare" else "transformed"


class Recipe(FrozenStruct):
    """A spell's own abilities, sorted for casting it."""

    mana: Costs | None
    """Its mana cost as a cost."""
    fast: bool
    """It is an instant or has flash."""
    may_be_fast: bool
    permanent: bool
    alternatives: tuple[AlternativeCost, ...]
    additional: tuple[AdditionalCost, ...]
    options: tuple[OptionalCost, ...]
    flashes: tuple[AsThoughFlash, ...]
    only: tuple[CastOnly, ...]
    modifiers: tuple[CostModifier, ...]
    x_rule: XRule | None
    targeting: Targeting
    gated: bool
    """Some of its targets or limits on X hold only on a condition."""
    targets_x: bool


def recipe_of(traits: Characteristics) -> Recipe:
    found: Recipe | None = traits.memo.get(Recipe)
    if found is None:
        found = traits.memo[Recipe] = _recipe(traits)
    return found


def _recipe(traits: Characteristics) -> Recipe:
    alternatives = tuple(a for a in traits.of(AlternativeCost) if a.plays is None)
    options = tuple(a for a in traits.of(OptionalCost) if a.plays is None)
    flashes = tuple(a for a in traits.of(AsThoughFlash) if a.plays is None)
    fast = "instant" in traits.types or "flash" in traits.keywords
    timed: tuple[AlternativeCost | OptionalCost | Permission, ...]
    timed = (*alternatives, *options, *traits.of(Permission))
    targeting = joined(*[a.targeting for a in traits.of(SpellAbility)])
    return Recipe(
        None if traits.mana_cost is None else (PayMana(traits.mana_cost),),
        fast,
        fast or bool(flashes) or any(a.timing == "instant" for a in timed),
        not PERMANENT_TYPES.isdisjoint(traits.types),
        alternatives,
        tuple(a for a in traits.of(AdditionalCost) if a.plays is None),
        options,
        flashes,
        traits.of(CastOnly),
        tuple(a for a in traits.of(CostModifier) if a.plays is None),
        merged(traits.of(XRule)),
        targeting,
        any(a.condition for a in (*traits.of(SpellAbility), *traits.of(XRule))),
        mentions(targeting, X),
    )


def with_mana_cost(costs: Costs, mana: Costs | None) -> Costs | None:
    """With the mana cost in place of PayManaCost; None if that is needed and there is none."""
    parts: Costs = ()
    for part in costs:
        if isinstance(part, PayManaCost):
            if mana is None:
                return None
            parts += mana
        elif isinstance(part, OneOf) and mentions(part, PayManaCost):
            choices = [with_mana_cost(choice, mana) for choice in part.choices]
            parts += (OneOf(tuple(choice for choice in choices if choice is not None)),)
        else:
            parts += (part,)
    return parts


def joined(*targetings: Targeting) -> Targeting:
    """All their targets, in order. A spell has at most one set of modes."""
    targets = tuple(target for targeting in targetings for target in targeting.targets)
    modes = next((t.modes for t in targetings if t.modes), None)
    return Targeting(targets, modes) if targets or modes else NO_TARGETS


def merged(rules: tuple[XRule, ...]) -> XRule | None:
    """One rule that says all that these do."""
    if len(rules) < 2:
        return rules[0] if rules else None
    mosts = tuple(rule.most for rule in rules if rule.most is not None)
    return XRule(
        Extreme("greatest", tuple(rule.least for rule in rules)),
        Extreme("least", mosts) if mosts else None,
        next((rule.equals for rule in rules if rule.equals is not None), None),
        next((rule.spend_only for rule in rules if rule.spend_only), ""),
    )


@cached(4096)
def option_sets(options: tuple[OptionalCost, ...]) -> tuple[tuple[OptionalCost, ...], ...]:
    """Each different set of these yes-or-no choices, the empty one first."""
    counts = [(option, options.count(option)) for option in dict.fromkeys(options)]
    sets: list[tuple[OptionalCost, ...]] = [()]
    for option, count in counts:
        sets = [chosen + (option,) * n for n in range(count + 1) for chosen in sets]
    return tuple(sorted(sets, key=len))
