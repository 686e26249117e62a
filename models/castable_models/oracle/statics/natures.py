"""What an effect makes of an object: its types, colours and name (CR 205.1, 105.3, 612.8)."""

import re

from castable_models.mana import COLOR_WORDS, COLORS
from castable_models.oracle.clauses import cuts
from castable_models.oracle.patterns import lazy
from castable_models.oracle.statics.grants import Changes, read_abilities
from castable_models.oracle.statics.sizes import SIZES
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.continuous import (
    AddAbilities,
    AddTypes,
    BasePower,
    Change,
    EveryCreatureType,
    RemoveTypes,
    SetColors,
    SetName,
    SetTypes,
)
from castable_models.vocabulary.type_words import (
    BASIC_LAND_TYPES,
    CARD_TYPES,
    LAND_TYPES,
    SUBTYPES,
    SUPERTYPES,
)

NATURES: Rules[Changes] = Rules()

_IS = "(?:is|are|becomes?)"
_IN_ADDITION = lazy(
    r",? in addition to (?:its|their|his|her) other "
    r"(colors and types|colors|(?:creature |land |card )?types)"
)
_STILL = lazy(r" (?:that's|that are) still (?:an? )?(?:land|artifact|enchantment|planeswalker)s?")
_TYPES = SUPERTYPES | CARD_TYPES | SUBTYPES
_PLURALS = (("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("i", "us"), ("en", ""))
_EVERY = {
    "creature type": EveryCreatureType(),
    "basic land type": AddTypes(tuple(sorted(BASIC_LAND_TYPES))),
    "nonbasic land type": AddTypes(tuple(sorted(LAND_TYPES - BASIC_LAND_TYPES))),
    "land type": AddTypes(tuple(sorted(LAND_TYPES))),
}


def type_word(word: str) -> str | None:
    """The type that a word, singular or plural, names."""
    stems = (word.removesuffix(end) + stem for end, stem in _PLURALS if word.endswith(end))
    return next((stem for stem in stems if stem in _TYPES), None)


@NATURES.on(
    rf"(?:{_IS}|gains?) (?:every|all) ({'|'.join(_EVERY)})s?"
    r"(?: in addition to (?:its|their) other types)?"
)
def _every(kind: str) -> Changes:
    return (_EVERY[kind],)


@NATURES.on(r"has the chosen creature type in addition to its other types")
def _chosen_type() -> Changes:
    return (AddTypes((), chosen=True),)


@NATURES.on(rf"{_IS} the second chosen type")
def _second_chosen_type() -> Changes:
    return (SetTypes((), chosen=True, second=True),)


@NATURES.on(r"has the last chosen name and creature type")
def _chosen_identity() -> Changes:
    return SetName(""), SetTypes((), chosen=True, second=True)


@NATURES.on(rf"{_IS} all colors")
def _all_colors() -> Changes:
    return (SetColors(COLORS),)


@NATURES.on(r"(?:isn't|aren't|is not|are not|is no longer|are no longer) (?:an? )?([a-z]+)")
def _is_not(word: str) -> Changes | None:
    lost = type_word(word)
    return (RemoveTypes((lost,)),) if lost else None


@NATURES.on(rf"{_IS} (also )?(.+)")
def _is(also: str | None, text: str) -> Changes | None:
    added = _IN_ADDITION.search(text)
    text, still = _STILL.subn("", _IN_ADDITION.sub("", text))
    kept = added[1] if added else ""
    text, extras = next(cuts(text, " with "), (text, ""))
    text, _, name = text.partition(" named ")
    if not name and (named := re.fullmatch(r"(.*[\d\"]) named ([a-z ]+)", extras)):
        extras, name = named.groups()
    nature = _nature(text, bool(also or still) or "types" in kept, "colors" in kept)
    more = _with(extras) if extras else ()
    if nature is None or more is None or not re.fullmatch(r"[a-z ]*", name):
        return None
    return (*nature, *more, *((SetName(name.title()),) if name else ()))


def _nature(text: str, keeps_types: bool, keeps_colors: bool) -> Changes | None:
    if text == "the chosen color":
        return (SetColors("", keeps_colors, chosen=True),)
    if re.fullmatch(r"the chosen (?:creature |basic land |land )?type", text):
        return ((AddTypes if keeps_types else SetTypes)((), chosen=True),)
    changes: list[Change] = []
    colors: str | None = None
    types: list[str] = []
    for word in re.sub(r"^an? ", "", text).replace(",", "").split():
        if size := re.fullmatch(r"(\d{1,4})/(\d{1,4})", word):
            changes.append(BasePower(int(size[1]), int(size[2])))
        elif word in COLOR_WORDS or word == "colorless":
            colors = (colors or "") + COLOR_WORDS.get(word, "")
        elif found := type_word(word):
            types.append(found)
        elif word != "and":
            return None
    if colors is not None:
        changes.append(SetColors(colors, keeps_colors))
    if types:
        changes.append((AddTypes if keeps_types else SetTypes)(tuple(types)))
    return tuple(changes) or None


def _with(text: str) -> Changes | None:
    """ "With base power and toughness 4/4 and flying", in either order."""
    if text == "all creature types":
        return (EveryCreatureType(),)
    if size := SIZES.read(f"has {text}"):
        return size
    if abilities := read_abilities(text):
        return (AddAbilities(abilities),)
    for left, right in cuts(text, r",? and (?:with )?(?=(?:base )?power )|(?<=\d)(?:,? and |, )"):
        if (first := _with(left)) and (second := _with(right)):
            return first + second
    return None
