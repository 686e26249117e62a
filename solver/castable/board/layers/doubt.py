"""What stands in for a change that the position does not decide."""

from functools import lru_cache

from castable.board.context import Undecided
from castable.board.evaluate.doubt import NO_CHOICE
from castable.board.layers.changes import UnknownSize
from castable.board.objects import Characteristics
from castable.board.printed import keyword_of
from castable.structs import replace
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary.abilities import Ability, Keyword, OpenAspect, Touches, Unread
from castable_models.vocabulary.terms import (
    THIS,
    Compare,
    HasType,
    UnstatedNumber,
    Who,
    Zone,
    both,
    walk,
)
from castable_models.vocabulary.type_words import BASIC_LAND_TYPES, SUPERTYPES

T = Touches
_OF_CASTING = frozenset({"flash", "convoke", "delve", "improvise", "assist", "rebound"})
_OF_MANA = frozenset({T.MORE_MANA, T.LESS_MANA})
_OF_ITSELF = frozenset({T.OWN_CHARACTERISTICS})
_BEYOND_COMBAT = frozenset({"haste", "changeling", "split second"})


Lack = tuple[str | None, str] | None
"""The card and the hidden fact that would decide a change; None if unread text would."""


def lack_of(undecided: Undecided) -> Lack:
    return (undecided.card, undecided.text) if undecided.code == "hidden" else None


def open_aspect(
    change: c.Change, effect: c.Continuous, traits: Characteristics
) -> OpenAspect | None:
    """All that the change leaves open about this object, while what was chosen is unknown."""
    if isinstance(change, c.SetColors):
        return "color"
    if not isinstance(change, c.AddTypes | c.SetTypes) or change.words:
        return None
    if effect.affects.filter != THIS:
        return "creature_type" if HasType("creature") in walk(effect.affects.filter) else None
    if "land" not in traits.types:  # CR 205.3d
        return "creature_type" if isinstance(change, c.AddTypes) else None
    # CR 305.7: any other land may lose types and abilities.
    is_bare = traits.types - SUPERTYPES == {"land"} and traits.abilities == (effect,)
    return "basic_land_type" if is_bare else None


@lru_cache(maxsize=1024)
def in_doubt(
    changes: tuple[c.Change, ...],
    effect: c.Continuous,
    text: str,
    zone: Zone,
    lack: Lack,
    aspect: OpenAspect | None = None,
) -> tuple[c.Change, ...]:
    """A size becomes unknown, an ability gets a condition that nothing decides, and any other
    change leaves an unread line on the object."""
    found: list[c.Change] = []
    touches: set[Touches] = set()
    for change in changes:
        match change:
            case c.BasePower(power, toughness):
                found.append(UnknownSize(power is not None, toughness is not None))
            case c.Boost(power, toughness):
                found.append(UnknownSize(power != 0, toughness != 0))
            case c.SwitchPower() | UnknownSize():
                found.append(UnknownSize())
            case c.AddAbilities(abilities):
                found.append(c.AddAbilities(_maybe(abilities, text, lack)))
                keywords = _bare_keywords(abilities)
                if lack and "haste" in keywords:
                    keywords.remove("haste")
                    haste = Unread(text, _OF_ITSELF, Who.ANYONE, lack, "haste", zones=(zone,))
                    found.append(c.AddAbilities((haste,)))
                touches.update(map(_touched_by, keywords))
            case c.AddRules(rules):
                found.append(c.AddAbilities(_maybe(rules, text, lack)))
            case _:
                touches |= _touches(change)
    if aspect == "creature_type":
        touches -= _OF_MANA
        if any([isinstance(each, c.SetTypes) for each in changes]):  # CR 205.1a
            found.append(c.RemoveTypes(subtypes_of=("creature",)))
    elif any([isinstance(each, c.SetColors) and not each.in_addition for each in changes]):
        found += [c.SetColors("")] if aspect else []
    # A land's types decide only its controller's mana, unless they take its own text away.
    keeps_text = effect.affects.filter == THIS or all(isinstance(e, c.AddTypes) for e in changes)
    only_types = all(isinstance(each, c.AddTypes | c.SetTypes) for each in changes)
    private = touches & _OF_MANA if keeps_text and only_types else set()
    lines = tuple(
        Unread(text, frozenset(part), helps, lack, aspect, zones=(zone,))
        for part, helps in ((touches - private, Who.ANYONE), (private, Who.YOU))
        if part
    )
    if lack and lack[1] == NO_CHOICE and any(isinstance(each, UnknownSize) for each in found):
        lines += (Unread(text, frozenset(), lacks=lack, zones=(zone,)),)  # It only says why.
    if not aspect and any([isinstance(e, c.AddTypes | c.SetTypes) and e.chosen for e in changes]):
        lines += (Unread(text, frozenset(), Who.ANYONE, lack, "basic_land_type", zones=(zone,)),)
    if lines:
        found.append(c.AddAbilities(lines))
    return tuple(found)


def _maybe(abilities: tuple[Ability, ...], text: str, lack: Lack) -> tuple[Ability, ...]:
    card, fact = lack if lack and lack[1] else (None, text)
    undecided = Compare(UnstatedNumber(fact, card=card), ">=", 1)
    return tuple(
        replace(ability, condition=both(ability.condition, undecided))
        for ability in abilities
        if not isinstance(ability, Keyword)
    )


def _bare_keywords(abilities: tuple[Ability, ...]) -> set[str]:
    """Those that no other of these abilities spells out."""
    spelled = {
        a.kind if isinstance(a, c.Shield) else keyword_of(a)
        for a in abilities
        if not isinstance(a, Keyword)
    }
    return {a.name for a in abilities if isinstance(a, Keyword) and a.name not in spelled}


def _touched_by(keyword: str) -> Touches:
    if keyword in _OF_CASTING:
        return T.OWN_CAST
    return T.OWN_CHARACTERISTICS if keyword in _BEYOND_COMBAT else T.SIZE


def _touches(change: c.Change) -> set[Touches]:
    match change:
        case c.IgnoreHexproof():
            return {T.TARGETING}
        case c.AddKeywordByCost():
            return {T.OWN_CAST, T.OWN_ABILITY}
        case c.BorrowAbilities(keywords=names) if names:
            return {T.TARGETING, *map(_touched_by, names)}
        case c.BorrowAbilities(which="triggered_too"):
            return {T.OWN_ABILITY, T.MORE_MANA, T.TARGETING, T.SIZE}
        case c.BorrowAbilities():
            return {T.OWN_ABILITY, T.MORE_MANA}
        case c.AddTypes(words, chosen) | c.SetTypes(words, chosen):
            if chosen or not BASIC_LAND_TYPES.isdisjoint(words):
                return {T.OWN_CHARACTERISTICS, T.MORE_MANA, T.LESS_MANA}
        case c.LoseAbilities(keywords=None):
            return {T.OWN_CHARACTERISTICS, T.LESS_MANA, T.FORBIDS, T.TARGETING}
        case c.LoseAbilities(keywords=names) if names:
            return {T.TARGETING if n in ("hexproof", "shroud") else _touched_by(n) for n in names}
    return {T.OWN_CHARACTERISTICS}
