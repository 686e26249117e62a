"""Kinds of play: "creature spells you cast", "activated abilities of artifacts you control"."""

import re
from functools import lru_cache

from msgspec.structs import replace

from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_filter, read_objects
from castable_models.oracle.templates import Rules, slot
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.terms import (
    ANYTHING,
    CARD_ZONES,
    THIS,
    AllOf,
    Filter,
    Is,
    Non,
    Objects,
    OwnedBy,
    Who,
    Zone,
    all_of,
    any_of,
)

_KINDS: Rules[Plays] = Rules()
_PLAYERS = {
    "you": Who.YOU,
    "your opponents": Who.OPPONENT,
    "an opponent": Who.OPPONENT,
    "each opponent": Who.OPPONENT,
    "a player": Who.ANYONE,
    "each player": Who.ANYONE,
    "players": Who.ANYONE,
    "enchanted player": Who.ENCHANTED,
}
_PLAYER = "|".join(_PLAYERS)
_CASTER = lazy(rf" (?:that )?({_PLAYER}) casts?\b")
_ACTIVATOR = lazy(rf" (?:that )?({_PLAYER}) activates?\b")
_ORDINALS = {"first": 1, "second": 2, "third": 3}
_ZONES = {
    "hand": Zone.HAND,
    "graveyard": Zone.GRAVEYARD,
    "exile": Zone.EXILE,
    "library": Zone.LIBRARY,
    "libraries": Zone.LIBRARY,
    "command zone": Zone.COMMAND,
}
_ZONE = rf"(?:the top of )?(?:your |their |a |the )?({'|'.join(_ZONES)})s?"
_FROM = lazy(rf" from (anywhere other than )?{_ZONE}(?: (?:or|and) (?:from )?{_ZONE})?")
_ACTIVATED = {
    "cycling", "equip", "loyalty", "ninjutsu", "boast", "exhaust", "power-up", "crew", "saddle",
    "channel", "unearth", "embalm", "eternalize", "level up", "reconfigure", "station", "forecast",
}  # fmt: skip
_COSTS_OF = {
    **{name: Plays(("activate",), keywords=(name,)) for name in _ACTIVATED},
    **{name: Plays(keywords=(name,)) for name in ("flashback", "dash", "blitz", "escape", "warp")},
    "morph": Plays(("special",), keywords=("morph", "megamorph")),
    "unlock": Plays(("special",), keywords=("unlock",)),
}


@lru_cache(maxsize=2048)
def read_plays(text: str) -> Plays | None:
    """The plays that a noun phrase speaks of, singular or plural."""
    return _KINDS.read(text)


slot("plays", read_plays)


def _taken(pattern: re.Pattern[str], text: str) -> tuple[Who, str]:
    """Who makes the play, which may be said anywhere in the phrase, and the rest of the phrase."""
    found = pattern.search(text)
    if not found:
        return Who.ANYONE, text
    return _PLAYERS[found[1]], text[: found.start()] + text[found.end() :]


@_KINDS.on(r"the (first|second|third) (.+) each turn")
def _nth(ordinal: str, words: str) -> Plays | None:
    plays, nth = read_plays(words), _ORDINALS[ordinal]
    return replace(plays, nth=(nth, nth)) if plays else None


@_KINDS.on(r"(?:each|an?|all) (.+)")
def _each(words: str) -> Plays | None:
    return read_plays(words)


@_KINDS.on(rf"([a-z -]+?) costs(?: ({_PLAYER}) pays?)?")
def _keyword_costs(keyword: str, payer: str | None) -> Plays | None:
    plays = _COSTS_OF.get(keyword)
    return replace(plays, by=_PLAYERS[payer] if payer else Who.ANYONE) if plays else None


@_KINDS.on(r"(foretell|plot)t?ing cards from your hand")
def _special_action(keyword: str) -> Plays:
    return Plays(("special",), Who.YOU, from_zones=(Zone.HAND,), keywords=(keyword,))


@_KINDS.on(r"your commander")
def _commander() -> Plays:
    return Plays(filter=all_of(Is("commander"), OwnedBy(Who.YOU)))


@_KINDS.on(
    r"(.+) (?:that aren't mana abilities|that isn't a mana ability|other than mana abilities)"
)
def _not_mana(words: str) -> Plays | None:
    plays = read_plays(words)
    return replace(plays, mana_abilities="not") if plays else None


@_KINDS.on(r"(.+ that aren't mana abilities) or (loyalty) abilities")
def _nor_keyword(words: str, keyword: str) -> Plays | None:
    plays = read_plays(words)
    return replace(plays, but_keywords=(keyword,)) if plays else None


@_KINDS.on(r"(.+?)'s? ((?:\S+ )?abilit(?:y|ies))")
def _possessive(source: str, abilities: str) -> Plays | None:
    return _abilities(f"{abilities} of {source}")


@_KINDS.on(r"((?:\S+ )?abilit(?:y|ies)(?: .+)?)")
def _abilities(words: str) -> Plays | None:
    by, words = _taken(_ACTIVATOR, words)
    parts = re.fullmatch(r"(?:(\S+) )?abilit(?:y|ies)(?: of (?:an? )?(.+))?", words)
    if not parts or parts[1] not in (None, "activated", "mana", *_ACTIVATED):
        return None
    plays = Plays(("activate",), by, keywords=(parts[1],) if parts[1] in _ACTIVATED else ())
    if parts[1] == "mana":
        plays = replace(plays, mana_abilities="only")
    if not parts[2]:
        return plays
    if parts[2] == "~":
        return replace(plays, filter=THIS)
    sources = read_objects(parts[2])
    if sources is None:
        return None
    anywhere = re.search(r"\bsources?\b", parts[2])
    return replace(plays, filter=sources.filter, from_zones=None if anywhere else sources.zones)


@_KINDS.on(r"(.*\bspells?\b.*)")
def _spells(words: str) -> Plays | None:
    by, words = _taken(_CASTER, words)
    zones = None
    if place := _FROM.search(words):
        zones = tuple(_ZONES[zone] for zone in place.groups()[1:] if zone)
        if place[1]:
            zones = tuple(zone for zone in CARD_ZONES if zone not in zones)
        words = words[: place.start()] + words[place.end() :]
    kind = _spell_filter(words)
    return Plays(by=by, filter=kind, from_zones=zones) if kind else None


def _spell_filter(words: str) -> Filter | None:
    if words.endswith(" but don't own"):
        kind = _spell_filter(words.removesuffix(" but don't own"))
        return all_of(kind, Non(OwnedBy(Who.YOU))) if kind else None
    kinds = [_one_kind(part) for part in re.split(r"(?<=spells) and (?=.*spells$)", words)]
    if None not in kinds:
        return any_of(*(kind for kind in kinds if kind))
    # "Each spell that's a Demon, Horror, or Nightmare"
    said = re.fullmatch(r"spells? that(?:'s| are) (?:an? )?(.+)", words)
    return read_filter(said[1]) if said else None


def _one_kind(words: str) -> Filter | None:
    match read_objects(words):
        case Objects(filter=kind, zones=(Zone.STACK,)):
            # Whatever is cast is a spell, and a card that is only being considered is not one yet.
            parts = kind.parts if isinstance(kind, AllOf) else (kind,)
            return all_of(ANYTHING, *(part for part in parts if part != Is("spell")))
    return None
