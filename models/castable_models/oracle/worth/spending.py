"""What a play makes of the mana and the objects that pay for it."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.mana import COLOR_WORDS, MANA_TYPES
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_filter
from castable_models.oracle.shapes import is_activated
from castable_models.oracle.text import NO_FACE, normalise, sentences
from castable_models.oracle.worth.scanning import last_phrase, lines_of, number
from castable_models.oracle.worth.sources import benefit_in
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.terms import ANYTHING, Filter, HasType, Non
from castable_models.vocabulary.worth import AbilityFacts, Benefit, PaidReward, SpentMana

_SPENT = r"(?:that )?(?:was |were |wasn't |is )?spent"
_COLORS = lazy(rf"colors? of mana {_SPENT}|^(?:modular—)?sunburst$")
_SYMBOLS = lazy(rf"(for each |amount of )?((?:\{{[wubrgcs]\}})+) (?:of [^,]*? )?{_SPENT}")
_AT_LEAST = lazy(rf"(?:at least (\w+)|(\w+) or more) (?:(\w+) )?mana (of the same color )?{_SPENT}")
_FROM = lazy(
    rf"(?:(for each|amount of) |(\w+) or more )?mana (?:from|produced by) (?:an? )?"
    rf"([a-z]+)(?: sources?)? {_SPENT}"
)
_WATCHES = lazy(
    r"whenever you cast (?:an? |your first )?(.*?spell)\b|(?:each|the first) (spell) you"
)
_ENTERING = lazy(r"(?:each |other )+creatures? you control enters?")

_VERBS = {
    "sacrificed": (Verb.SACRIFICE,),
    "discarded": (Verb.DISCARD,),
    "exiled": (Verb.EXILE,),
    "tapped": (Verb.TAP,),
    "revealed": (Verb.REVEAL,),
    "returned": (Verb.RETURN,),
}
_STATS: dict[str, Literal["power", "toughness", "mana_value"]] = {
    "power": "power",
    "toughness": "toughness",
    "mana value": "mana_value",
}
_PAID, _STAT = f"({'|'.join(_VERBS)})", f"({'|'.join(_STATS)})"
_PAID_STAT = lazy(rf"the {_PAID} \w+'s {_STAT}|{_STAT} of the {_PAID} ")
_PAID_WAS = lazy(rf"if the {_PAID} \w+ (was|wasn't|is|isn't) (?:an? )?([^,]+),")
_WAS_PAID = lazy(rf"if an? ([^,]+?) (?:was|is) {_PAID} this way")
_EXILED_WITH = lazy(
    r"(?:cards?|spell)(?: with \w+)? (?:was |from among cards )?exiled with (?:it|~)"
)
_ANIMATES = lazy(r"(?:~|it) becomes? (?:an? |a copy of )[^.]*\b(?:creature|card)\b")
_IMPROVES_ITSELF = lazy(r": .*(?:~ (?:gets|gains|becomes|can't)|counters? on ~|regenerate ~)")


@lru_cache(maxsize=4096)
def read_spent_mana(face: Face) -> tuple[SpentMana, ...]:
    """What the face's own spell, or the spells that it watches, gain from the mana spent."""
    if "spent" not in face.oracle_text and "unburst" not in face.oracle_text:
        return ()
    lines = (line.text for line in lines_of(face) if not is_activated(line.text))
    return tuple(spent for line in lines for spent in _spent_in(line))


def _spent_in(line: str) -> Iterator[SpentMana]:
    watched = _WATCHES.match(line)
    spells = read_filter(watched[1] or watched[2]) if watched else None
    if _ENTERING.match(line):
        spells = HasType("creature")
    if spells is None and (watched or re.match(r"whenever an? \w+ casts", line)):
        return
    for sentence in sentences(line):
        for spent in _conditions(sentence, benefit_in(sentence)):
            yield replace(spent, spells=spells)


def _conditions(sentence: str, benefit: Benefit) -> Iterator[SpentMana]:
    if _COLORS.search(sentence):
        yield SpentMana(benefit, each_color=True)
    for each, symbols in _SYMBOLS.findall(sentence):
        # Two colours that are needed together count as two benefits.
        for letter, count in Counter(symbols[1::3].upper()).items():
            types = MANA_TYPES if letter == "S" else letter
            yield SpentMana(benefit, types, count, bool(each), snow=letter == "S")
    for least, or_more, color, same in _AT_LEAST.findall(sentence):
        types = "C" if color == "colorless" else COLOR_WORDS.get(color, MANA_TYPES)
        yield SpentMana(benefit, types, number(least or or_more) or 1, each_color=bool(same))
    if "for each mana spent" in sentence:
        yield SpentMana(benefit, repeats=True)
    for each, least, noun in _FROM.findall(sentence):
        if source := read_filter(noun):
            yield SpentMana(benefit, MANA_TYPES, number(least) or 1, bool(each), source=source)


@lru_cache(maxsize=4096)
def read_paid_rewards(face: Face) -> tuple[PaidReward, ...]:
    """What the face's spell makes of the objects that pay for it."""
    lines = [line.text for line in lines_of(face) if not is_activated(line.text)]
    text = "\n".join(lines)
    found = list(_rewards(text)) if "additional cost" in text or "rather than" in text else []
    if any(line == "delve" or line.startswith("escape") for line in lines):
        for exiled in _EXILED_WITH.finditer(text):
            _, cards = last_phrase(text[: exiled.start()] + "card")
            found.append(PaidReward((Verb.EXILE,), cards or ANYTHING))
    return tuple(dict.fromkeys(found))


def _rewards(text: str) -> Iterator[PaidReward]:
    for paid, stat, other_stat, other_paid in _PAID_STAT.findall(text):
        yield PaidReward(_VERBS[paid or other_paid], stat=_STATS[stat or other_stat])
    which: Filter | None
    for paid, verb, words in _PAID_WAS.findall(text):
        if which := read_filter(words):
            yield PaidReward(_VERBS[paid], Non(which) if verb.endswith("n't") else which)
    for words, paid in _WAS_PAID.findall(text):
        if which := read_filter(words):
            yield PaidReward(_VERBS[paid], which)


@lru_cache(maxsize=4096)
def read_ability_facts(ability: Activated, face: Face = NO_FACE) -> AbilityFacts:
    """What an activated ability does with its source and with what pays for it."""
    text = normalise(ability.text, face)
    rewards = tuple(_rewards(text))
    if ability.keyword == "station":  # CR 702.184a
        rewards = (PaidReward((Verb.TAP,), stat="power"),)
    return AbilityFacts(
        animates=ability.keyword == "crew" or bool(_ANIMATES.search(text)),
        improves_itself=bool(_IMPROVES_ITSELF.search(text)),
        draws=ability.keyword == "cycling" or "draw " in text,
        spent=tuple(_spent_in(text)) if "spent" in text else (),
        rewards=rewards,
    )
