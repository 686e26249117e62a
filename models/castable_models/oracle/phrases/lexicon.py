"""The words that can stand before and as the head of a noun phrase."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from castable_models.mana import COLOR_WORDS
from castable_models.oracle.phrases.words import NOT_THE_HOST, NOT_THE_SUBJECT
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import Filter, HasColor, HasType, Is, Non, Unstated
from castable_models.vocabulary.type_words import CARD_TYPES, OUTLAWS, SUBTYPES, SUPERTYPES

NEW_SUBTYPE = "†"
"""Put before a word that its capital letter showed to be a subtype that CR 205.3 does not list."""


class Rank(IntEnum):
    """Words come in this order: "another legendary Elf creature card"."""

    OTHER = 0
    ADJECTIVE = 1
    SUBTYPE = 2
    TYPE = 3
    NOUN = 4


class Word(NamedTuple):
    text: str
    """In the singular."""
    filter: Filter
    rank: Rank
    group: str = ""
    """Adjectives of one group can be alternatives: "red or green", "attacking or blocking"."""
    plural: bool = False


SPELL, ABILITY, CARD, PERMANENT = Is("spell"), Is("ability"), Is("card"), Is("permanent")
ENCHANTED, EQUIPPED = terms.Bears(HasType("aura")), terms.Bears(HasType("equipment"))

_STATES: dict[str, Filter] = {
    **{word: Is(word) for word in ("tapped", "untapped", "attacking", "blocking", "blocked")},
    **{word: Is(word) for word in ("unblocked", "modified", "transformed", "activated")},
    **{word: Is(word) for word in ("triggered", "foretold", "plotted", "warped")},
    "face-down": Is("face_down"),
    "face-up": Non(Is("face_down")),
    "double-faced": Is("double_faced"),
    "enchanted": ENCHANTED,
    "equipped": EQUIPPED,
    "kicked": terms.CastWith("kicker"),
    "bargained": terms.CastWith("bargain"),
    "suspended": terms.all_of(  # CR 702.62b
        terms.InZone((terms.Zone.EXILE,)), terms.HasKeyword("suspend"), terms.HasCounters("time")
    ),
    "exiled": terms.InZone((terms.Zone.EXILE,)),
    **{word: terms.HasCounters(word) for word in terms.DESIGNATIONS if word != "ring-bearer"},
    "prepared": Is("prepared"),
    "paired": Unstated("whether it is paired"),
}
_QUALITIES: dict[str, Filter] = {
    **{word: HasType(word) for word in SUPERTYPES},
    "historic": Is("historic"),
    "worthy": terms.all_of(  # CR 700.16
        HasType("legendary"), Non(HasType("villain")), terms.any_of(HasColor("R"), HasColor("W"))
    ),
}
_COLORS: dict[str, Filter] = {
    **{word: HasColor(letter) for word, letter in COLOR_WORDS.items()},
    **{word: Is(word) for word in ("colorless", "monocolored", "multicolored")},
}
_KINDS: dict[str, Filter] = {
    "commander": Is("commander"),
    "ring-bearer": terms.HasCounters("ring-bearer"),
    "outlaw": terms.any_of(*map(HasType, OUTLAWS)),
}
_NOUNS: dict[str, Filter] = {
    "card": CARD,
    "spell": SPELL,
    "ability": ABILITY,
    "permanent": PERMANENT,
    "token": Is("token"),
    "source": terms.ANYTHING,
}
_OTHER_THAN = {
    "other": terms.THIS,
    "another": terms.THIS,
    NOT_THE_HOST: terms.HOST,
    NOT_THE_SUBJECT: terms.SUBJECT,
}
_IRREGULAR = {
    "mice": "mouse",
    "oxen": "ox",
    "children": "child",
    "cybermen": "cyberman",
    "cyclopes": "cyclops",
    "fungi": "fungus",
    "homunculi": "homunculus",
    "octopi": "octopus",
    "pegasi": "pegasus",
    "loci": "locus",
}


def singulars(word: str) -> list[str]:
    """What the word may be the plural of."""
    if word in _IRREGULAR:
        return [_IRREGULAR[word]]
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"))
    return [word[: -len(end)] + stem for end, stem in endings if word.endswith(end)]


def _head_word(text: str) -> Word | None:
    if text in _NOUNS:
        return Word(text, _NOUNS[text], Rank.NOUN)
    if text in CARD_TYPES:
        return Word(text, HasType(text), Rank.TYPE)
    if text in _KINDS:
        return Word(text, _KINDS[text], Rank.SUBTYPE)
    spaced = text.replace("_", " ")
    return Word(spaced, HasType(spaced), Rank.SUBTYPE) if spaced in SUBTYPES else None


@lru_cache(maxsize=4096)
def look_up(text: str) -> Word | None:
    if text in _OTHER_THAN:
        return Word(text, Non(_OTHER_THAN[text]), Rank.OTHER)
    for group, table in (("state", _STATES), ("quality", _QUALITIES), ("color", _COLORS)):
        if text in table:
            return Word(text, table[text], Rank.ADJECTIVE, group)
    if word := _head_word(text):
        return word
    for singular in singulars(text):
        if word := _head_word(singular):
            return word._replace(plural=True)
    if size := re.fullmatch(r"([0-9]{1,3})/([0-9]{1,3})", text):
        power = terms.StatIs("power", "==", int(size[1]))
        toughness = terms.StatIs("toughness", "==", int(size[2]))
        return Word(text, terms.all_of(power, toughness), Rank.ADJECTIVE, "quality")
    if text.startswith(NEW_SUBTYPE):
        forms = (text[1:], *singulars(text[1:]))
        return Word(text, terms.any_of(*map(HasType, forms)), Rank.SUBTYPE)
    if text.startswith("non") and not text.startswith("non", 3):
        word = look_up(text[3:].removeprefix("-"))
        if word and word.rank is not Rank.OTHER and not word.plural and word.group != "non":
            negated = Is("permanent_type") if word.text == "permanent" else word.filter
            return Word(text, Non(negated), Rank.ADJECTIVE, "non")
    return None


KEYWORDS = frozenset({
    "flying", "reach", "defender", "haste", "flash", "trample", "vigilance", "deathtouch",
    "lifelink", "menace", "shadow", "first strike", "double strike", "hexproof", "shroud",
    "indestructible", "infect", "wither", "toxic", "fear", "intimidate", "horsemanship",
    "flanking", "banding", "phasing", "changeling", "devoid", "prowess", "decayed", "plainswalk",
    "islandwalk", "swampwalk", "mountainwalk", "forestwalk", "ward", "convoke", "delve",
    "improvise", "cascade", "flashback", "madness", "cycling", "morph", "disguise", "kicker",
    "suspend", "foretell", "mutate", "escape", "disturb", "unearth", "embalm", "eternalize",
    "awaken", "blitz", "dash", "ninjutsu", "persist", "undying", "modular", "soulbond",
    "level up", "cumulative upkeep", "fading", "vanishing", "echo", "exalted", "mentor",
    "bushido", "skulk", "warp", "freerunning", "evoke", "buyback", "emerge", "bestow", "storm",
    "myriad", "partner", "doctor's companion", "exhaust",
})  # fmt: skip
"""Those that text asks about and that an object's `keywords` show."""
