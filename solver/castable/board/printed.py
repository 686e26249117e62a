"""An object's characteristics before the continuous effects of other objects (CR 613.1)."""

import re
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any

from castable.board.objects import Characteristics, Notes
from castable.structs import replace
from castable_models.caching import cached
from castable_models.cards.card import Card, Face
from castable_models.mana import BASIC_LAND_MANA, ManaCost, parse_mana_cost
from castable_models.oracle.reader import read_face, read_granted
from castable_models.position.state import Entry, Id, Tally
from castable_models.vocabulary.abilities import OWN, Ability, Keyword, Touches, Unread
from castable_models.vocabulary.casting import (
    Activated,
    AlternativeCost,
    EntersWith,
    OptionalCost,
    Permission,
    Prototype,
)
from castable_models.vocabulary.costs import TapSymbol
from castable_models.vocabulary.demands import Ward
from castable_models.vocabulary.mana_abilities import Adds, ManaAbility, SharesMana
from castable_models.vocabulary.terms import Chose, Zone
from castable_models.vocabulary.type_words import COMMAND_TYPES

BOTH_HALVES = -1
"""In place of a face's index: a fused split spell (CR 702.102b)."""
KEYWORD_COUNTERS = frozenset(
    {"flying", "first strike", "double strike", "deathtouch", "decayed", "exalted", "haste"}
    | {"hexproof", "indestructible", "lifelink", "menace", "reach", "shadow", "trample"}
    | {"vigilance"}
)
"""CR 122.1b."""

_UNEARTHED = ["haste", "if ~ would leave the battlefield, exile it instead"]  # CR 702.84a
_HASTY = frozenset({"dash", "blitz", "suspend"})
"""CR 702.109a, 702.152a, 702.62a."""
MELDED_VALUE = "the mana value of a melded permanent"
_CACHED = 16384
_PLAY_GIVING = frozenset({Activated, Permission, Unread})
_NO_STATICS: dict[Zone, tuple[Ability, ...]] = {}
"""Most cards share it, so that asking them reads no memory of their own."""
_SIZE_COUNTER = re.compile(r"([+-][0-9]{1,6})/([+-][0-9]{1,6})")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_LAND_ABILITIES = {
    word: ManaAbility(f"{{T}}: Add {{{mana}}}.", (TapSymbol(),), (Adds((mana,)),))
    for word, mana in BASIC_LAND_MANA.items()
}
_FIELDS = (
    *("names", "types", "colors", "mana_cost", "mana_value", "power", "toughness"),
    *("abilities", "hidden", "text_of"),
)
_values = attrgetter(*_FIELDS)


def characteristics(
    names: tuple[str, ...] = (),
    types: frozenset[str] = frozenset(),
    colors: frozenset[str] = frozenset(),
    mana_cost: ManaCost | None = None,
    mana_value: int = 0,
    power: int | None = None,
    toughness: int | None = None,
    abilities: tuple[Ability, ...] = (),
    granted_by: dict[Ability, tuple[Id, ...]] | None = None,
    hidden: bool = False,
    text_of: Card | None = None,
) -> Characteristics:
    """Characteristics with their indexes. It adds no ability: see `land_abilities`."""
    keywords, by_kind, standing = _indexes(abilities)
    return Characteristics(
        names, types, colors, mana_cost, mana_value, power, toughness, keywords,
        abilities, by_kind, granted_by or {}, Notes(), hidden, standing, {}, text_of,
        "room" in types or not _PLAY_GIVING.isdisjoint(by_kind),
    )  # fmt: skip


def changed(traits: Characteristics, **changes: Any) -> Characteristics:
    """The same but for these arguments of `characteristics`. Equal results are one object."""
    granted_by = changes.pop("granted_by", traits.granted_by)
    fields = dict(zip(_FIELDS, _values(traits), strict=True)) | changes
    return _interned(tuple(granted_by.items()), *fields.values())


@lru_cache(maxsize=_CACHED)
def _interned(
    granted_by: tuple[tuple[Ability, tuple[Id, ...]], ...], *values: Any
) -> Characteristics:
    return characteristics(granted_by=dict(granted_by), **dict(zip(_FIELDS, values, strict=True)))


def is_indexed(kind: type[Ability]) -> bool:
    """False for the kinds that are so common that they are looked up on their objects."""
    return not (kind is Keyword or kind is ManaAbility or kind is Activated)


@cached(_CACHED)
def _indexes(
    abilities: tuple[Ability, ...],
) -> tuple[frozenset[str], dict[type[Ability], tuple[Any, ...]], dict[Zone, tuple[Ability, ...]]]:
    by_kind: dict[type[Ability], tuple[Any, ...]] = {}
    standing: dict[Zone, tuple[Ability, ...]] = {}
    for ability in abilities:
        kind = type(ability)
        by_kind[kind] = (*by_kind.get(kind, ()), ability)
        wanted = is_indexed(kind) or (kind is Keyword and ability.condition is not None)
        if isinstance(ability, ManaAbility) and ability.for_anyone:
            standing[Zone.BATTLEFIELD] = (*standing.get(Zone.BATTLEFIELD, ()), SharesMana())
        if wanted and ability.zones != OWN:
            for zone in ability.zones:
                standing[zone] = (*standing.get(zone, ()), ability)
    return frozenset(filter(None, map(keyword_of, abilities))), by_kind, standing or _NO_STATICS


def keyword_of(ability: Ability) -> str | None:
    """The keyword that an object has by having this ability: "a card with flashback"."""
    match ability:
        case Keyword(name=name, condition=None):
            return name
        case Permission(via=via, plays=None) | AlternativeCost(via=via, plays=None):
            return None if via in ("normal", "alternative") else via
        case OptionalCost(option=option, plays=None):
            return option
        case Ward(is_keyword=True):
            return "ward"
        case Activated(keyword=keyword) if keyword != "loyalty":
            return keyword
    return None


UNKNOWN = Characteristics(
    (), frozenset(), frozenset(), None, 0, None, None, frozenset(), (), {}, {}, Notes(), True,
    {Zone.BATTLEFIELD: (Unread("", frozenset(Touches) - {Touches.OWN_ABILITY}),)},
)  # fmt: skip
"""As a permanent, an unknown card could have any ability."""
BLANK = characteristics()
"""A card that is face down in exile (CR 406.3a)."""
FACE_DOWN = characteristics(types=frozenset({"creature"}), power=2, toughness=2)
"""CR 708.2a."""


def land_abilities(types: frozenset[str]) -> tuple[Ability, ...]:
    """The mana abilities that basic land types give a land (CR 305.6)."""
    if "land" not in types:
        return ()
    return tuple(ability for word, ability in _LAND_ABILITIES.items() if word in types)


@cached(4096)
def type_words(type_line: str) -> frozenset[str]:
    """The supertypes, card types and subtypes of a type line."""
    line = type_line.lower().replace("\u2019", "'").replace("\u2014", " ")
    words = set(line.replace("time lord", "").split()) - {"-", "--", "\u2013", "//", "token"}
    if "time lord" in line:
        words.add("time lord")
    return frozenset("kindred" if word == "tribal" else word for word in words)


def is_room(card: Card) -> bool:
    """CR 709.5."""
    return card.layout == "split" and "room" in type_words(card.faces[0].type_line)


def printed(
    card: Card | None, face: int = 0, zone: Zone = Zone.BATTLEFIELD, unlocked: tuple[int, ...] = ()
) -> Characteristics:
    """What the card is in this zone, with this face up or these doors unlocked."""
    if card is None:
        return UNKNOWN
    if zone is Zone.STACK:
        return at_rest(card) if face == BOTH_HALVES else of_face(card, face)
    if zone is not Zone.BATTLEFIELD:
        return at_rest(card)
    if card.layout == "split":
        return _halves(card, unlocked) if is_room(card) else at_rest(card)
    inset = card.layout in ("adventure", "omen", "prepare")  # CR 716.4, 721.4, 723.4
    return of_face(card, 0 if inset else face)


@cached(_CACHED)
def at_rest(card: Card | None) -> Characteristics:
    """The card off the battlefield and the stack (CR 709.4, 710.2, 712.6a, 716.4)."""
    if card is None:
        return UNKNOWN
    if card.layout == "split":
        return _halves(card, tuple(range(len(card.faces))))
    return of_face(card, 0)


@lru_cache(maxsize=_CACHED)
def of_face(card: Card, index: int) -> Characteristics:
    """One face, face up, with nothing of the others but what the rules lend it."""
    face, front = card.faces[index], card.faces[0]
    costed = front if card.layout == "flip" else face  # CR 710.1c
    cost = parse_mana_cost(costed.mana_cost)
    turned = index and card.layout in ("transform", "battle", "meld")
    valued = parse_mana_cost(front.mana_cost) if turned else cost  # CR 202.3b
    types = type_words(face.type_line)
    read = read_face(card, index).abilities
    abilities = (
        *land_abilities(types),
        *[a for a in read if not (isinstance(a, Activated) and a.face_down)],
        *_unknowns(card, costed, cost, types),
    )
    devoid = any(isinstance(a, Keyword) and a.name == "devoid" for a in read)  # CR 702.114a
    return characteristics(
        (face.name,), types, frozenset("" if devoid else costed.colors), cost,
        valued.mana_value() if valued else 0, _number(face.power), _number(face.toughness),
        abilities, text_of=card,
    )  # fmt: skip


def _unknowns(
    card: Card, face: Face, cost: ManaCost | None, types: frozenset[str]
) -> tuple[Unread, ...]:
    if face.mana_cost and cost is None:
        touches = frozenset({Touches.OWN_CAST, Touches.OWN_CHARACTERISTICS})
        return (Unread(f"mana cost {face.mana_cost}", touches, zones=tuple(Zone)),)
    if card.layout == "meld" and cost is None and "land" not in types:
        return (Unread(MELDED_VALUE, frozenset({Touches.OWN_CHARACTERISTICS})),)
    return ()


def _number(text: str | None) -> int | None:
    return int(text) if text and _NUMBER.fullmatch(text) else None


@lru_cache(maxsize=1024)
def _halves(card: Card, shown: tuple[int, ...]) -> Characteristics:
    """These halves of a split card together (CR 709.4); the others are locked (CR 709.5)."""
    every = [of_face(card, index) for index in range(len(card.faces))]
    halves = [half for index, half in enumerate(every) if index in shown]
    costs = [half.mana_cost for half in halves if half.mana_cost is not None]
    return characteristics(
        tuple(half.names[0] for half in halves),
        frozenset(word for half in every for word in half.types),
        frozenset(color for half in halves for color in _half_colors(half)),
        sum(costs, ManaCost()) if costs else None,
        sum(half.mana_value for half in halves),
        abilities=tuple(ability for half in halves for ability in half.abilities),
        text_of=card if halves else None,
    )


def _half_colors(half: Characteristics) -> Iterable[str]:
    return half.colors or (half.mana_cost.colors() if half.mana_cost else ())


@lru_cache(maxsize=1024)
def face_down(card: Card | None, cast_with: tuple[str, ...] = ()) -> Characteristics:
    """A face-down permanent, with the ways in which its card lets it be turned up."""
    read = read_face(card, 0).abilities if card else ()
    ways = tuple(a for a in read if isinstance(a, Activated) and a.face_down)
    how = {*(cast_with or [way.keyword for way in ways])}
    # CR 701.58a, 702.168a
    ward = read_granted("ward {2}").abilities if how & {"cloak", "disguise"} else ()
    if not (ways or ward):
        return FACE_DOWN
    bare = changed(FACE_DOWN, abilities=ways + ward)
    keywords = frozenset(["ward"] if ward else [])
    return replace(bare, keywords=keywords, memo={}, notes=Notes())


@lru_cache(maxsize=1024)
def prototyped(traits: Characteristics, prototype: Prototype) -> Characteristics:
    """CR 719.3b."""
    cost = prototype.mana_cost
    return changed(
        traits, mana_cost=cost, mana_value=cost.mana_value(), colors=cost.colors(),
        power=prototype.power, toughness=prototype.toughness,
    )  # fmt: skip


@cached(1024)
def bestowed(traits: Characteristics) -> Characteristics:
    """CR 702.103b: an Aura enchantment, and no creature."""
    kept = traits.types & {"legendary", "snow", "basic", "world"}
    return changed(traits, types=kept | {"enchantment", "aura"}, power=None, toughness=None)


@cached(1024)
def counter_boost(counters: Tally) -> tuple[int, int]:
    """What these counters add to power and toughness (CR 122.1a)."""
    power = toughness = 0
    for kind, count in counters:
        if size := _SIZE_COUNTER.fullmatch(kind):
            power += int(size[1]) * count
            toughness += int(size[2]) * count
    return power, toughness


@cached(1024)
def counter_lines(counters: Tally) -> tuple[str, ...]:
    """What these counters give their object, as rules lines (CR 122.1b, 122.1j)."""
    lines = [kind for kind, count in counters if count and kind in KEYWORD_COUNTERS]
    if hone := dict(counters).get("hone"):
        lines.append(f"As long as ~ is an Equipment, equipped creature gets +{hone}/+0.")
    return tuple(lines)


def is_face_down(entry: Entry, zone: Zone) -> bool:
    """A foretold card is, whether or not the position says so (CR 702.143a)."""
    return entry.face_down or (zone is Zone.EXILE and entry.exiled_by == "foretell")


def stated(entry: Entry, zone: Zone) -> Characteristics:
    """The entry's card with all that the position says of it, counters included.

    A power or toughness that the position states is final: counters are not added to it.
    """
    if not is_face_down(entry, zone):
        traits = printed(entry.card, entry.face, zone, entry.unlocked)
        if entry.cast_with and entry.card and zone in (Zone.STACK, Zone.BATTLEFIELD):
            traits = _as_cast(entry.card, traits, entry.cast_with, zone)
    elif zone is Zone.BATTLEFIELD:
        traits = face_down(entry.card, entry.cast_with)
    elif zone is Zone.STACK:
        traits = FACE_DOWN
    else:
        traits = at_rest(entry.card)
        if zone is Zone.EXILE or not COMMAND_TYPES.isdisjoint(traits.types):  # CR 315.5b
            traits = BLANK
    return _overridden(
        traits, entry.type_line, entry.colors, entry.power, entry.toughness, entry.gains,
        entry.counters,
    )  # fmt: skip


def _as_cast(
    card: Card, traits: Characteristics, cast_with: tuple[str, ...], zone: Zone
) -> Characteristics:
    """What the way it was cast made of it. A permanent is bestowed only while it is attached."""
    if "prototype" in cast_with and Prototype in traits.by_kind:
        traits = prototyped(traits, traits.of(Prototype)[0])
    if zone is not Zone.STACK:
        return gaining(traits, _entered_with(traits, cast_with))
    if "fuse" in cast_with and card.layout == "split":
        return at_rest(card)  # CR 709.4d
    if not {"morph", "megamorph", "disguise"}.isdisjoint(cast_with):
        return FACE_DOWN  # CR 702.37c, 702.168b
    return bestowed(traits) if "bestow" in cast_with else traits


def _entered_with(traits: Characteristics, cast_with: tuple[str, ...]) -> tuple[str, ...]:
    """The abilities that a permanent has for the way in which it was cast, as rules lines."""
    lines = [] if _HASTY.isdisjoint(cast_with) else ["haste"]
    lines += _UNEARTHED if "unearth" in cast_with else []
    options = {option.lower() for option in cast_with}
    for each in traits.of(EntersWith):
        if isinstance(each.condition, Chose) and each.condition.option.lower() in options:
            lines += each.gains
    return tuple(lines)


def gaining(traits: Characteristics, lines: tuple[str, ...]) -> Characteristics:
    """With these rules lines as well."""
    return _overridden(traits, None, None, None, None, lines, ())


@lru_cache(maxsize=4096)
def _overridden(
    traits: Characteristics,
    type_line: str | None,
    colors: str | None,
    power: int | None,
    toughness: int | None,
    gains: tuple[str, ...],
    counters: Tally,
) -> Characteristics:
    changes: dict[str, Any] = {}
    abilities = traits.abilities
    if type_line is not None:
        types = changes["types"] = type_words(type_line)
        old = land_abilities(traits.types)
        abilities = (*land_abilities(types), *[a for a in abilities if a not in old])
    for line in (*gains, *counter_lines(counters)):
        abilities += read_granted(line).abilities
    for kind, count in counters:
        if count and kind == "ring-bearer":  # CR 701.54c
            changes["types"] = changes.get("types", traits.types) | {"legendary"}
        elif count and kind == "suspected":  # CR 701.60c
            abilities += read_granted("menace").abilities
    if abilities is not traits.abilities:
        changes["abilities"] = abilities
    if colors is not None:
        changes["colors"] = frozenset(colors)
    sizes = zip(("power", "toughness"), (power, toughness), counter_boost(counters), strict=True)
    for stat, given, boost in sizes:
        if given is not None:
            changes[stat] = given
        elif boost and getattr(traits, stat) is not None:
            changes[stat] = getattr(traits, stat) + boost
    return changed(traits, **changes) if changes else traits
