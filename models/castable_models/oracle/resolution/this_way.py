"""Phrases about what the effect has itself done: "each creature destroyed this way"."""

import re

from castable_models.oracle import phrases
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.existence import so_many
from castable_models.oracle.phrases.words import STAT, STATS, THAT_PLAYER
from castable_models.vocabulary import effects, terms
from castable_models.vocabulary.effects import (
    DamageDealt,
    Deed,
    Instructions,
    OfThose,
    ThatMany,
    ThisWay,
)
from castable_models.vocabulary.terms import ANYTHING, Amount, Condition, Who, walk

_DEEDS: dict[str, Deed] = {
    "destroyed": "destroyed",
    "died|dies": "died",
    "exiled": "exiled",
    "discarded": "discarded",
    "milled": "milled",
    "sacrificed": "sacrificed",
    "drawn": "drawn",
    "revealed": "revealed",
    "countered": "countered",
    "tapped": "tapped",
    "dealt damage": "damaged",
    "returned": "returned",
    "(?:returned to|put into) (?:your|its owner's) hand": "to hand",
    "(?:returned to|put onto) the battlefield": "to battlefield",
    "put into (?:a |your )?graveyards?": "to graveyard",
}
_DONE = f"({'|'.join(_DEEDS)})"
_THOSE = lazy(rf"(.+?)(?: (you|{THAT_PLAYER})| that (?:was|were)| that)? {_DONE} this way")
_PASSIVE = lazy(rf"(.+?) (?:(?:was|were|is|are) |(?=die[sd] )){_DONE} this way")
_ACTIVE = lazy(rf"(you|{THAT_PLAYER}) (didn't )?(\w+) (.+?)( (?:in|on)?to [\w' ]+)? this way")
_IF_DONE = lazy(rf"(?:then )?if an? (?!player|opponent)[\w ,-]+? (?:is|was) {_DONE} this way, ")
_PARTICIPLES = {
    **{verb: f"{verb}d" for verb in ("exile", "sacrifice")},
    **{verb: f"{verb}ed" for verb in ("discard", "mill", "reveal", "return")},
    **dict.fromkeys(("draw", "drew"), "drawn"),
}
_AMONG_THOSE = lazy(rf"the (total|greatest) {STAT} (?:of|among) (?:the |all )?(.+)")
_THE_ONE = lazy(r"it|(?:that|the) (?:creature|permanent|artifact|land|spell|card)")
_OF_ONES_OWN = ("discarded", "milled", "sacrificed", "drawn")
_PLAYERS = {"you": Who.YOU, THAT_PLAYER: Who.THAT}


def read_those(words: str) -> ThisWay | None:
    found = _THOSE.fullmatch(words)
    if found is None:
        return None
    noun = re.sub(r" (?:you controlled)$", " you control", found[1])
    noun = noun.replace(f"{THAT_PLAYER} controlled", f"{THAT_PLAYER} controls")
    such = phrases.read_filter(noun)
    deed = _deed(found[3])
    if such is None or any(isinstance(term, terms.InZone) for term in walk(such)):
        return None
    if found[2] and deed in _OF_ONES_OWN:
        such = terms.all_of(such, terms.ControlledBy(_PLAYERS[found[2]]))
    elif found[2] == THAT_PLAYER or " your " in found[3]:
        such = terms.all_of(such, terms.OwnedBy(_PLAYERS[found[2] or "you"]))
    return ThisWay(deed, such)


def read_each(words: str) -> Amount | None:
    """What follows "for each" or "the number of"."""
    if re.fullmatch(r"(?:\S+ )?counters? removed this way", words):
        return ThatMany()
    if those := read_those(words.removeprefix("card type among ")):
        return OfThose(those, "card types" if words.startswith("card type among ") else "count")
    return None if "this way" in words else phrases.read_each(words)


def read_amount(words: str) -> Amount | None:
    """Any amount, in which "it" is the subject."""
    if re.fullmatch(r"the (?:amount of \{e\} paid|number of counters removed) this way", words):
        return ThatMany()
    if words == "the damage dealt this way":
        return DamageDealt()
    if either := re.fullmatch(r"(the .+) or (the .+), whichever is greater", words):
        one, other = read_amount(either[1]), read_amount(either[2])
        return None if one is None or other is None else terms.Extreme("greatest", (one, other))
    if "that player" in words:  # It is read once that is spelled out as `§`.
        return None
    if "this way" not in words:
        return phrases.read_amount(phrases.resolve_it(words, "subject"))
    if words.startswith("twice ") and (half := read_amount(words.removeprefix("twice "))):
        return terms.Scaled(half, 2)
    if words.startswith("the number of "):
        return read_each(words.removeprefix("the number of "))
    if (found := _AMONG_THOSE.fullmatch(words)) and (those := read_those(found[3])):
        return OfThose(those, "total" if found[1] == "total" else "greatest", STATS[found[2]])
    return None


def read_deed_test(words: str) -> Condition | None:
    """ "A creature card was exiled this way", "you sacrificed a permanent this way"."""
    if found := _PASSIVE.fullmatch(words):
        if not _THE_ONE.fullmatch(found[1]):
            return _so_many(found[1], found[2])
        deed = _deed(found[2])
        return terms.Compare(OfThose(ThisWay(deed, ANYTHING)), ">=", 1)
    if found := _ACTIVE.fullmatch(words):
        done = _PARTICIPLES.get(found[3], found[3]) + (found[5] or "")
        test = _so_many(found[4], f"{found[1]} {done}")
        if test:
            return terms.Not(test) if found[2] else test
    first, _, second = words.partition(" or ")
    one = phrases.read_condition(first) if first.startswith("you ") else None
    other = one and read_deed_test(f"you {second}")
    return terms.Either((one, other)) if one and other else None


def least_deed(sentence: str) -> Condition | None:
    """What must be so for a sentence that opens "if such a thing was done this way" to apply."""
    found = _IF_DONE.match(sentence)
    if found is None or "otherwise" in sentence:
        return None
    return terms.Compare(OfThose(ThisWay(_deed(found[1]))), ">=", 1)


def _deed(participle: str) -> Deed:
    return next(deed for said, deed in _DEEDS.items() if re.fullmatch(said, participle))


def _so_many(things: str, done: str) -> Condition | None:
    return so_many(things, lambda noun: read_each(f"{noun} {done} this way"))


def is_remembered(do: Instructions, before: Instructions) -> bool:
    """Whether each deed that `do` speaks of is one that these instructions would have noted.

    Otherwise the words are about a cost, or about another ability.
    """
    asked: set[str] = {term.deed for term in walk(do) if isinstance(term, ThisWay)}
    asked |= {"damaged"} if DamageDealt() in walk(do) else set()
    if not asked:
        return True
    every = list(walk(before + do))
    if any(isinstance(term, effects.NotModelled) for term in walk(before)):
        return False
    return asked <= {deed for term in every for deed in _noted_by(term)}


_TO_GRAVEYARD = ("died", "to graveyard")
_BY_VERB = {
    "destroy": ("destroyed", *_TO_GRAVEYARD),
    "sacrifice": ("sacrificed", *_TO_GRAVEYARD),
    "exile_graveyard": ("exiled",),
    "reveal": ("revealed",),
    "see_hand": ("revealed",),
    "counter": ("countered",),
    "tap": ("tapped",),
    "discard": ("discarded",),
}
_BY_PLACE = {
    "exile": ("exiled",),
    "hand": ("to hand", "returned"),
    "battlefield": ("to battlefield", "returned"),
    "tapped": ("to battlefield", "returned"),
    "graveyard": _TO_GRAVEYARD,
}
_BY_KIND: dict[type, tuple[str, ...]] = {
    effects.Draw: ("drawn",),
    effects.Discard: ("discarded",),
    effects.Mill: ("milled", "to graveyard"),
    effects.Damage: ("damaged",),
}


def _noted_by(term: object) -> tuple[str, ...]:
    match term:
        case effects.Act():
            return _BY_VERB.get(term.verb, ())
        case effects.Put() | effects.Look():
            return _BY_PLACE.get(term.to, ())
        case effects.Search():
            return tuple(deed for place in term.places for deed in _BY_PLACE.get(place, ()))
    return _BY_KIND.get(type(term), ())
