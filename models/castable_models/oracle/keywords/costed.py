"""Keywords that are written with a cost, as tables of what each means."""

from collections.abc import Callable

from msgspec.structs import replace

from castable_models.mana import ManaCost
from castable_models.oracle.costs import use_this, yours
from castable_models.vocabulary.abilities import OWN, Ability, Keyword
from castable_models.vocabulary.casting import (
    Activated,
    AlternativeCost,
    Escalate,
    OptionalCost,
    Permission,
)
from castable_models.vocabulary.costs import Costs, OneOf, PayMana, TapSymbol, Use, Verb
from castable_models.vocabulary.targets import NO_TARGETS, Target, Targeting
from castable_models.vocabulary.terms import (
    THIS,
    YOURS,
    Amount,
    AttachedTo,
    Compare,
    Condition,
    During,
    Filter,
    HasKeyword,
    HasType,
    Is,
    Non,
    Objects,
    OwnedBy,
    SpellsCast,
    ThisIs,
    ThisTurn,
    UnstatedNumber,
    Who,
    Zone,
    all_of,
    any_of,
    narrowed,
)
from castable_models.vocabulary.type_words import BASIC_LAND_TYPES

Meaning = Callable[[str, Costs], tuple[Ability, ...]]
"""From a keyword's name and printed cost to the abilities that it stands for."""

HAND, GRAVEYARD, BATTLEFIELD = (Zone.HAND,), (Zone.GRAVEYARD,), (Zone.BATTLEFIELD,)
CREATURE = Objects(HasType("creature"))
YOUR_CREATURE = yours("creature")
DISCARDED = ThisIs(Is("discarded_this_turn"))
_DISCARD_THIS = use_this(Verb.DISCARD, Zone.HAND)
_EXILE_FROM_HAND = use_this(Verb.EXILE, Zone.HAND)
_EXILE_FROM_GRAVEYARD = use_this(Verb.EXILE, Zone.GRAVEYARD)
_RETURN_UNBLOCKED = Use(Verb.RETURN, narrowed(YOUR_CREATURE, Is("unblocked")))


def targeting(objects: Objects) -> Targeting:
    return Targeting((Target((objects,)),))


def _happened(amount: Amount) -> Condition:
    return Compare(amount, ">=", 1)


def _permission(row: Permission, more: Costs = ()) -> Meaning:
    return lambda name, cost: (replace(row, via=name, instead=cost + more),)


def _alternative(row: AlternativeCost) -> Meaning:
    return lambda name, cost: (replace(row, via=name, cost=cost + row.cost, zones=OWN),)


def _optional(row: OptionalCost) -> Meaning:
    return lambda name, cost: (replace(row, option=name, cost=cost, zones=OWN),)


def _activated(*rows: Activated) -> Meaning:
    return lambda name, cost: tuple(
        replace(row, text=row.text or name, keyword=row.keyword or name, cost=cost + row.cost)
        for row in rows
    )


def _sorcery(more: Costs, zones: tuple[Zone, ...], target: Objects | None = None) -> Meaning:
    aim = targeting(target) if target else NO_TARGETS
    return _activated(Activated("", more, aim, timing="sorcery", zones=zones))


def _face_down(name: str, cost: Costs) -> tuple[Ability, ...]:
    """CR 702.37a-e, 702.168a."""
    return (
        AlternativeCost((PayMana(ManaCost(3)),), name, becomes="face_down", zones=OWN),
        Activated(name, cost, keyword=name, special=True, face_down=True),
        *((Keyword("morph"),) if name == "megamorph" else ()),
    )


def _foretell(name: str, cost: Costs) -> tuple[Ability, ...]:
    """CR 702.143a."""
    price = (PayMana(ManaCost(2)), _EXILE_FROM_HAND)
    return (
        Activated(name, price, keyword=name, special=True, zones=HAND, condition=During(Who.YOU)),
        Permission(name, instead=cost, exiled_by=name, zones=(Zone.EXILE,)),
    )


def emerge(sacrificed: Filter) -> Meaning:
    """CR 702.119a-b."""
    use = Use(Verb.SACRIFICE, Objects(sacrificed), reduces_by="mana_value")
    return _alternative(AlternativeCost((use,)))


def equip(creature: Objects) -> Meaning:
    """CR 702.6a."""
    return _sorcery((), BATTLEFIELD, creature)


def _ninjutsu(zones: tuple[Zone, ...]) -> Meaning:
    """CR 702.49a, d."""
    reveal = Use(Verb.REVEAL, Objects(THIS, zones))
    return _activated(Activated("", (reveal, _RETURN_UNBLOCKED), keyword="ninjutsu", zones=zones))


def _after_combat_damage(source: str) -> Meaning:
    dealt = UnstatedNumber(f"combat damage dealt to a player this turn by {source}", "combat")
    return _alternative(AlternativeCost((), condition=_happened(dealt)))


_IN_PLACE_OF_MANA_COST = _alternative(AlternativeCost(()))
_ONCE = _optional(OptionalCost("", ()))
_ANY_NUMBER_OF_TIMES = _optional(OptionalCost("", (), repeatable=True))
_HARMONIZE = OneOf(((), (Use(Verb.TAP, YOUR_CREATURE, reduces_by="power"),)))
CANNOT_BE_BEAMED_UP = "can't be beamed up"
_BEAMED_UP = narrowed(YOUR_CREATURE, Non(HasKeyword(CANNOT_BE_BEAMED_UP)))  # CR 702.196b
_SPECIALIZES = all_of(any_of(Non(Is("colorless")), *map(HasType, sorted(BASIC_LAND_TYPES))), YOURS)
"""MTG Arena's keyword: the card discarded must have a colour or a basic land type."""
_MUTATES = Objects(all_of(HasType("creature"), Non(HasType("human")), OwnedBy(Who.YOU)))

MEANINGS: dict[str, Meaning] = {
    # Permissions: CR 702.34, 702.138, 702.146, 702.180, 702.196, 702.187, 702.162.
    "flashback": _permission(Permission(zones=GRAVEYARD, goes_to=Zone.EXILE)),
    "escape": _permission(Permission(zones=GRAVEYARD)),
    "disturb": _permission(Permission(zones=GRAVEYARD, face="transformed")),
    "harmonize": _permission(Permission(zones=GRAVEYARD, goes_to=Zone.EXILE), (_HARMONIZE,)),
    "beam me up": _permission(
        Permission(zones=GRAVEYARD, goes_to=Zone.EXILE), (Use(Verb.RETURN, _BEAMED_UP),)
    ),
    "mayhem": _permission(Permission(zones=GRAVEYARD, condition=DISCARDED)),
    "more than meets the eye": _permission(
        Permission(zones=(Zone.HAND, Zone.COMMAND), face="transformed")
    ),
    "foretell": _foretell,
    # Alternative costs (CR 118.9).
    "evoke": _IN_PLACE_OF_MANA_COST,
    "dash": _IN_PLACE_OF_MANA_COST,
    "blitz": _IN_PLACE_OF_MANA_COST,
    "impending": _IN_PLACE_OF_MANA_COST,
    "cleave": _IN_PLACE_OF_MANA_COST,
    "warp": _alternative(AlternativeCost((), from_zones=HAND)),
    "overload": _alternative(AlternativeCost((), targeting=NO_TARGETS)),
    "bestow": _alternative(AlternativeCost((), becomes="aura", targeting=targeting(CREATURE))),
    "mutate": _alternative(AlternativeCost((), targeting=targeting(_MUTATES))),
    "awaken": _alternative(AlternativeCost((), more_targets=targeting(yours("land")))),
    "emerge": emerge(YOUR_CREATURE.filter),
    "surge": _alternative(AlternativeCost((), condition=_happened(SpellsCast()))),
    "spectacle": _alternative(
        AlternativeCost((), condition=_happened(ThisTurn("life_lost", Who.OPPONENT)))
    ),
    "prowl": _after_combat_damage("a source of yours with one of this spell's creature types"),
    "freerunning": _after_combat_damage("an Assassin or commander of yours"),
    "web-slinging": _alternative(
        AlternativeCost((Use(Verb.RETURN, narrowed(YOUR_CREATURE, Is("tapped"))),))
    ),
    "sneak": _alternative(
        AlternativeCost(
            (_RETURN_UNBLOCKED,), timing="instant", condition=During(Who.YOU, ("declare_blockers",))
        )
    ),
    "morph": _face_down,
    "megamorph": _face_down,
    "disguise": _face_down,
    # Additional costs (CR 118.8).
    "kicker": _ONCE,
    "offspring": _ONCE,
    "multikicker": _ANY_NUMBER_OF_TIMES,
    "replicate": _ANY_NUMBER_OF_TIMES,
    "squad": _ANY_NUMBER_OF_TIMES,
    "buyback": _optional(OptionalCost("", (), goes_to=Zone.HAND)),
    "entwine": _optional(OptionalCost("", (), all_modes=True)),
    "escalate": lambda _, cost: (Escalate(cost, zones=OWN),),
    # Activated abilities.
    "cycling": _activated(Activated("", (_DISCARD_THIS,), zones=HAND)),
    "reinforce": _activated(Activated("", (_DISCARD_THIS,), targeting(CREATURE), zones=HAND)),
    "transmute": _sorcery((_DISCARD_THIS,), HAND),
    "ninjutsu": _ninjutsu(HAND),
    "commander ninjutsu": _ninjutsu((Zone.HAND, Zone.COMMAND)),
    "unearth": _sorcery((), GRAVEYARD),
    "embalm": _sorcery((_EXILE_FROM_GRAVEYARD,), GRAVEYARD),
    "eternalize": _sorcery((_EXILE_FROM_GRAVEYARD,), GRAVEYARD),
    "encore": _sorcery((_EXILE_FROM_GRAVEYARD,), GRAVEYARD),
    "scavenge": _sorcery((_EXILE_FROM_GRAVEYARD,), GRAVEYARD, CREATURE),
    "equip": equip(YOUR_CREATURE),
    "fortify": equip(yours("land")),
    "reconfigure": _activated(
        Activated("", (), targeting(narrowed(YOUR_CREATURE, Non(THIS))), timing="sorcery"),
        Activated("Unattach", (), timing="sorcery", condition=ThisIs(AttachedTo(CREATURE.filter))),
    ),
    "level up": _sorcery((), BATTLEFIELD),
    "outlast": _sorcery((TapSymbol(),), BATTLEFIELD),
    "transfigure": _sorcery((use_this(Verb.SACRIFICE),), BATTLEFIELD),
    "craft": _sorcery((use_this(Verb.EXILE),), BATTLEFIELD),
    "specialize": _sorcery((Use(Verb.DISCARD, Objects(_SPECIALIZES, HAND)),), BATTLEFIELD),
    "aura swap": _activated(Activated("", ())),
    # Special actions (CR 116.2f, 116.2k).
    "plot": _activated(
        Activated("", (_EXILE_FROM_HAND,), special=True, timing="sorcery", zones=HAND)
    ),
    "suspend": _activated(
        Activated("", (_EXILE_FROM_HAND,), special=True, timing="as_cast", zones=HAND)
    ),
}
