"""What mana may be spent on: "spend this mana only to..." (CR 106.6)."""

from functools import lru_cache

from msgspec.structs import replace

import castable_models.oracle.phrases  # noqa: F401  (registers the slots)
from castable_models.oracle.templates import Rules, slot
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.mana_abilities import Restriction
from castable_models.vocabulary.terms import (
    THIS,
    AllOf,
    Filter,
    HasChosen,
    HasType,
    Is,
    Non,
    Objects,
    OwnedBy,
    Who,
    Zone,
    all_of,
)

Purposes = tuple[Plays, ...]

_ON_BATTLEFIELD = (Zone.BATTLEFIELD,)
_ORIGINS = {
    "your graveyard": Zone.GRAVEYARD,
    "a graveyard": Zone.GRAVEYARD,
    "your hand": Zone.HAND,
    "exile": Zone.EXILE,
    "the command zone": Zone.COMMAND,
}
_ORIGIN = "|".join(_ORIGINS)
_OR = r"(?:,? or|,? and|,? and/or|,)"

RESTRICTIONS: Rules[Restriction] = Rules()
_PURPOSES: Rules[Purposes] = Rules()
_SPELLS: Rules[Purposes] = Rules()

slot("mana_purposes", lru_cache(maxsize=512)(_PURPOSES.read))
slot("mana_spells", lru_cache(maxsize=512)(_SPELLS.read))


@RESTRICTIONS.on(r"spend this mana only to <mana_purposes>(?:, and that spell can't be countered)?")
def _only(purposes: Purposes) -> Restriction:
    return Restriction(only=purposes)


@RESTRICTIONS.on(r"spend this mana only on costs that contain \{([xc])\}")
def _with_symbol(symbol: str) -> Restriction:
    return Restriction(needs_symbol=symbol.upper())


@RESTRICTIONS.on(r"spend this mana only to <mana_purposes>, or pay a cost that contains \{([xc])\}")
def _only_or_symbol(purposes: Purposes, symbol: str) -> Restriction:
    return Restriction(only=purposes, needs_symbol=symbol.upper())


@RESTRICTIONS.on(r"this mana can't be spent to pay generic mana costs")
def _not_generic() -> Restriction:
    return Restriction(not_generic=True)


@RESTRICTIONS.on(r"(?:this mana can't be spent|you can't spend this mana) to <mana_purposes>")
def _never(purposes: Purposes) -> Restriction:
    return Restriction(never=purposes)


@_PURPOSES.on(
    rf"<mana_purposes>{_OR} (?:to )?(?=cast|activate|pay|unlock|turn|foretell|gain)<mana_purposes>"
)
def _either_purpose(first: Purposes, second: Purposes) -> Purposes:
    return first + second


@_PURPOSES.on(r"cast <mana_spells>")
def _cast(spells: Purposes) -> Purposes:
    return spells


@_PURPOSES.on(r"activate (?:an ability|abilities)")
def _activate() -> Purposes:
    return (Plays(("activate",)),)


@_PURPOSES.on(r"activate (?:an? )?(equip|ninjutsu|loyalty|power-up|exhaust) abilit(?:y|ies)")
def _activate_keyword(keyword: str) -> Purposes:
    return (Plays(("activate",), keywords=(keyword,)),)


@_PURPOSES.on(r"(?:activate|pay the activation costs of) ~'s abilities")
def _activate_own() -> Purposes:
    return (Plays(("activate",), filter=THIS),)


@_PURPOSES.on(r"activate (?:an ability|abilities) of (?:an? )?<filter> sources?")
def _activate_source(source: Filter) -> Purposes:
    return (Plays(("activate",), filter=source),)


@_PURPOSES.on(r"activate (?:an ability|abilities) of (?:an? )?sources? of the chosen type")
def _activate_chosen() -> Purposes:
    return (Plays(("activate",), filter=HasChosen("type")),)


@_PURPOSES.on(r"activate (?:an ability|abilities) of (?:an? )?<filter> sources? of the chosen type")
def _activate_chosen_source(source: Filter) -> Purposes:
    return (Plays(("activate",), filter=all_of(source, HasChosen("type"))),)


@_PURPOSES.on(r"activate (?:an ability|abilities) of (?:an? )?<objects>")
def _activate_permanent(sources: Objects) -> Purposes:
    """CR 109.2: without the word "source", only permanents are meant."""
    return (Plays(("activate",), filter=sources.filter, from_zones=sources.zones),)


@_PURPOSES.on(r"pay cumulative upkeep costs")
def _upkeep() -> Purposes:
    return (Plays(("pay",), keywords=("cumulative upkeep",)),)


@_PURPOSES.on(r"pay an? (disturb|flashback|escape) cost")
def _pay_keyword(keyword: str) -> Purposes:
    return (Plays(keywords=(keyword,)),)


@_PURPOSES.on(r"pay a morph cost")
def _morph() -> Purposes:
    return (Plays(("special",), keywords=("morph", "megamorph")),)


@_PURPOSES.on(r"pay a mana cost to turn a manifested creature face up")
def _manifested() -> Purposes:
    """A cloaked permanent is turned up in the same way, but is not manifested (CR 701.58a)."""
    return (Plays(("special",), filter=Non(Is("cloaked")), keywords=("manifest",)),)


@_PURPOSES.on(r"foretell (?:a card from your hand|cards)")
def _foretell() -> Purposes:
    return (Plays(("special",), keywords=("foretell",)),)


@_PURPOSES.on(r"gain a class level")
def _level() -> Purposes:
    return (Plays(("activate",), keywords=("level",)),)


@_PURPOSES.on(r"unlock (?:a door|doors)")
def _unlock() -> Purposes:
    return (Plays(("special",), filter=HasType("room"), from_zones=_ON_BATTLEFIELD),)


@_PURPOSES.on(r"turn (?:an? )?<objects> face up")
def _turn_up(objects: Objects) -> Purposes:
    face_down = all_of(objects.filter, Is("face_down"))
    return (Plays(("special",), filter=face_down, from_zones=_ON_BATTLEFIELD),)


@_SPELLS.on(rf"<mana_spells>{_OR} (?=an? |[a-z ]*spells)<mana_spells>")
def _either_spell(first: Purposes, second: Purposes) -> Purposes:
    return first + second


@_SPELLS.on(rf"<mana_spells> from ({_ORIGIN})")
def _from_zone(spells: Purposes, origin: str) -> Purposes:
    owner = OwnedBy(Who.YOU) if origin.startswith("your") else AllOf(())
    zones = (_ORIGINS[origin],)
    return tuple(replace(p, filter=all_of(p.filter, owner), from_zones=zones) for p in spells)


@_SPELLS.on(r"<mana_spells> from anywhere other than your hand")
def _not_from_hand(spells: Purposes) -> Purposes:
    zones = tuple(zone for zone in Zone if zone is not Zone.HAND)
    return tuple(replace(plays, from_zones=zones) for plays in spells)


@_SPELLS.on(r"your commander")
def _commander() -> Purposes:
    return (Plays(filter=all_of(Is("commander"), OwnedBy(Who.YOU))),)


@_SPELLS.on(r"(?:an? )?<objects>")
def _spells(spells: Objects) -> Purposes | None:
    return (Plays(filter=spells.filter),) if spells.zones == (Zone.STACK,) else None
