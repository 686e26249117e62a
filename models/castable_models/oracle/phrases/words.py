"""Single words and closed classes: numbers, colours, players, zones, pronouns."""

import re
from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import TypeVar

from castable_models.mana import COLOR_WORDS, ManaCost, parse_mana_cost
from castable_models.oracle.patterns import lazy
from castable_models.vocabulary.terms import Aspect, Stat, Who, Zone
from castable_models.vocabulary.type_words import CREATURE_TYPES

T = TypeVar("T")

THAT_PLAYER = "§"
"""Stands for the player that "an opponent" or "each player" is ranging over."""
THE_SUBJECT = "¤"
"""Stands for the object that an ability is being applied to."""
NOT_THE_HOST, NOT_THE_SUBJECT = "¬host", "¬subject"
REFERENTS = {"this": "~", "host": "enchanted permanent", "subject": THE_SUBJECT}

MAX_WORDS = 48
"""More than any printed phrase has. It bounds the recursion."""

COUNTER = r"([+-]\d/[+-]\d|[a-z]+(?: strike)?)"
STAT = r"(power|toughness|mana value)s?"
STATS: dict[str, Stat] = {"power": "power", "toughness": "toughness", "mana value": "mana_value"}
ASPECTS: dict[str, Aspect] = {
    "name": "name",
    "color": "color",
    "card type": "card_type",
    "permanent type": "permanent_type",
    "creature type": "creature_type",
    "land type": "land_type",
    "basic land type": "basic_land_type",
    "mana value": "mana_value",
    "power": "power",
    "toughness": "toughness",
}
ASPECT = f"({'|'.join(ASPECTS)})s?"

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split())} | {"a": 1, "an": 1}
_NUMBERS |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
_NUMBERS |= {"one hundred": 100, "a single": 1}
ORDINALS = {
    word: n for n, word in enumerate(("first", "second", "third", "fourth", "fifth"), start=1)
}

_PLAYERS = {
    Who.YOU: ("you", "~'s controller"),
    Who.OPPONENT: (
        "an opponent",
        "each opponent",
        "your opponents",
        "opponents",
        "any opponent",
        "one of your opponents",
    ),
    Who.ANYONE: ("a player", "each player", "any player", "players", "all players"),
    Who.ACTIVE: ("the active player",),
    Who.ENCHANTED: (
        *("enchanted player", "enchanted opponent"),
        *(f"enchanted {kind}'s controller" for kind in ("creature", "land", "permanent")),
    ),
    Who.DEFENDING: ("defending player", "the defending player"),
    Who.SUBJECT: (f"{THE_SUBJECT}'s controller",),
    Who.CHOSEN: ("the chosen player", "the last chosen player"),
    Who.THAT: (THAT_PLAYER,),
}
_WHO = {words: who for who, spellings in _PLAYERS.items() for words in spellings}
_WHOSE = {words + ("'" if words.endswith("s") else "'s"): who for words, who in _WHO.items()}
_WHOSE |= {"your": Who.YOU, "each of your": Who.YOU, "each of your opponents'": Who.OPPONENT}

ZONES = {
    "graveyard": Zone.GRAVEYARD,
    "graveyards": Zone.GRAVEYARD,
    "hand": Zone.HAND,
    "hands": Zone.HAND,
    "library": Zone.LIBRARY,
    "libraries": Zone.LIBRARY,
    "exile": Zone.EXILE,
    "the command zone": Zone.COMMAND,
    "the battlefield": Zone.BATTLEFIELD,
    "the stack": Zone.STACK,
}
LIST_SEPARATOR = lazy(r",? (?:and/or|or|and) |, ")

# After these words "it" and "its" are the thing just described, or the turn, and stay.
_IT = lazy(
    r"\b(?:it's (?:not )?(?:your|an opponent's|their|day|night|the \w+ step)\b"
    r"|it isn't (?:your|an opponent's)\b|it targets\b"
    r"|(?:with|without|has|have) (?:[\w+/{}-]+ ){1,7}?"
    r"(?:on it|on him|in it|to it|(?:than|in|to) its)\b"
    r"|(it's|its|it|he's|she's|he|she|him|his)\b)"
)


_OTHER = lazy(
    r"\b(another|no other|other)"
    r"(?= (?:legendary |attacking |nontoken )?([a-z]+?)s?\b(?! card| spell))"
)


def phrase(reader: Callable[[str], T | None]) -> Callable[[str], T | None]:
    """Cache a reader. Each stretch of text is then read once, however many templates try it."""

    @lru_cache(maxsize=16384)
    @wraps(reader)
    def cached(text: str) -> T | None:
        return reader(text) if text and text.count(" ") < MAX_WORDS else None

    return cached


def read_number(text: str) -> int | None:
    if text in _NUMBERS:
        return _NUMBERS[text]
    if text.isascii() and text.isdigit() and len(text) < 8:
        return int(text)
    tens, _, ones = text.partition("-")
    if _NUMBERS.get(tens, 0) >= 20 and ones in _SMALL.split()[1:10]:
        return _NUMBERS[tens] + _NUMBERS[ones]
    return None


def read_color(text: str) -> str | None:
    return COLOR_WORDS.get(text)


def read_mana(text: str) -> ManaCost | None:
    return parse_mana_cost(text) if text[:1] == "{" and text[-1] == "}" else None


def read_who(text: str) -> Who | None:
    return _WHO.get(text)


def read_whose(text: str) -> Who | None:
    return _WHOSE.get(text)


def resolve_it(text: str, referent: str) -> str:
    """`text` with "it" spelt out as "this", "host" or "subject"."""
    name = REFERENTS[referent]

    def spell_out(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        if text.startswith(" been ", found.end()):
            return f"{name} has"
        return name + ("'s" if found[1] in ("its", "his") else " is" if "'" in found[1] else "")

    if referent == "subject":
        text = re.sub(r"(counters?) on them$", r"\1 on it", text)
        text = text.replace("that player", f"{name}'s controller")
        text = re.sub(r"(?<= as )that creature$", name, text)
    if referent != "this" and "other " in text:
        text = _OTHER.sub(partial(_other_than, referent), text)
    return _IT.sub(spell_out, text)


def _other_than(referent: str, found: re.Match[str]) -> str:
    """ "Enchanted creature gets +1/+1 for each other creature" leaves out that creature."""
    word, noun = found[1], found[2]
    if noun != "creature" and noun not in CREATURE_TYPES:
        return found[0]
    if referent == "host":
        return f"{word} {NOT_THE_HOST}"
    return NOT_THE_SUBJECT if word == "other" else word
