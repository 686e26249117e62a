"""What the words of an unread line give away about its reach.

Oracle text always uses certain words for certain effects, so their absence rules an effect out.
"""

import re
from functools import lru_cache

from castable.board.objects import GameObject
from castable_models.cards.card import Card
from castable_models.oracle.mentions import may_exile_anothers, speaks_of_others
from castable_models.oracle.text import normalise
from castable_models.vocabulary.abilities import Unread
from castable_models.vocabulary.terms import Zone

HASTENS = re.compile(r"\bflash\b|any time|on any player's turn|(?:cast|play|activate) [^.]*during")
PRICES = re.compile(r"\bcosts?\b|\bpay|\bspend|\bmana\b(?! value)")
OWN_PRICE = re.compile(r"airbend|plotted|foretold")
"""It lets a card be cast from exile for another cost, without saying so."""
MORE_USES = re.compile(r"\badditional land|number of lands|\bactivat|\btwice\b")
TAKES_AWAY = re.compile(
    r"\blose|\bcopy\b|isn't|aren't|\b(?:is|are|becomes?)\b(?!.* in addition to| all creature types)"
)
"""It may leave an object without something that it had."""
GIVES_A_KIND = re.compile(r"\b(?:is|are|becomes?|types?|colors?)\b")
"""It may give an object a type or a colour."""

_ZONE_WORDS = {
    Zone.GRAVEYARD: r"graveyard|flashback|escape|retrace|jump-start|harmonize|mayhem|disturb",
    Zone.EXILE: r"exile|airbend|plotted|foretold",
    Zone.LIBRARY: r"librar",
    Zone.COMMAND: r"command zone",
    Zone.HAND: r"\bhand\b",
}
ANY_ZONE = frozenset(_ZONE_WORDS)
_KEYWORD = re.compile(r"[\w'!-]+(?: [\w'!-]+){0,2}(?: ?[{\u2014].*)?")
_ONLY_A_COST = re.compile(r"(?:multi)?kicker|buyback|entwine|evoke|affinity")
_ACTIONS = {
    "cast": re.compile(
        r"\bcast|\bspells?\b|\bplay (?!(?:an? |additional )*lands?)|airbend|plotted|foretold"
    ),
    "land": re.compile(r"\bplay\b|\bplayed\b"),
    "activate": re.compile(
        r"\bactivat|\babilit|\bequip\b|\bcycl|\bcrew|\bboast|\bexhaust|\bdetain"
    ),
    "special": re.compile(r"face up|\bforetell|\bplot|\bsuspend|\bunlock|\bmorph"),
}
_OF_A_KEYWORD = re.compile(
    r"\b(loyalty|equip|cycling|exhaust|crew|boast|ninjutsu|buyback) (?:abilit|costs?\b)"
)
_LEAVE = re.compile(r"(\w+) (?:may|can) (?:look at and )?((?:cast|play) [^.]*)")
_WITH_COUNTER = re.compile(r"\bcards? [^.]*\b(?:with|have) (?:an? )?(\w+) counters? on (?:it|them)")
_CLAUSE = re.compile(r"(?:^|(?<=\. ))(?:as long as|if) [^,]*, | (?:as long as|for each) [^.,]*")


def words_of(source: GameObject, line: Unread) -> str:
    """The line as the reader saw it: lower case, no reminder text, `~` for its own object."""
    return _normalised(line.text, source.entry.card)


@lru_cache(maxsize=4096)
def _normalised(text: str, card: Card | None) -> str:
    if card is None or not text:
        return text.lower()
    return normalise(text, next((f for f in card.faces if text in f.oracle_text), card.faces[0]))


def main_clause(words: str) -> str:
    """Without the conditions and counts, which change nothing."""
    return _CLAUSE.sub("", words)


def is_keyword(words: str) -> bool:
    return bool(_KEYWORD.fullmatch(words))


def may_do_anything(words: str) -> bool:
    """It is a keyword that could mean any way to play its card."""
    return is_keyword(words) and not _ONLY_A_COST.match(words)


@lru_cache(maxsize=4096)
def zones_named(words: str) -> frozenset[Zone]:
    """The zones from which it could let a card be played."""
    named = frozenset(zone for zone, cue in _ZONE_WORDS.items() if re.search(cue, words))
    return ANY_ZONE if not words or (may_do_anything(words) and not named) else named


@lru_cache(maxsize=4096)
def others_zones(words: str, yours: bool) -> frozenset[Zone]:
    """The opponents' zones from which a line, yours or not, could let you play a card."""
    zones: set[Zone] = set()
    for leave in _LEAVE.finditer(words):
        if leave[1] == "owner" or (leave[1] == "you" and not yours):
            continue
        named = zones_named(leave[2])
        exiled = Zone.EXILE in named or (not named and "exile" in words)
        if exiled and may_exile_anothers(words):
            zones.add(Zone.EXILE)
        if speaks_of_others(leave[2]):
            zones |= named
        if not (named or exiled) and speaks_of_others(words):
            zones |= zones_named(words)
    return frozenset(zones)


@lru_cache(maxsize=4096)
def actions_named(words: str) -> frozenset[str]:
    """The kinds of play that it speaks of. Naming none, it may mean any that has a cost."""
    named = frozenset(action for action, cue in _ACTIONS.items() if cue.search(words))
    return named or frozenset(_ACTIONS) - {"land"}


@lru_cache(maxsize=4096)
def keywords_named(words: str) -> frozenset[str]:
    """The keywords to whose costs or abilities it confines itself, if it does."""
    if "spells" in words:
        return frozenset()
    return frozenset(_OF_A_KEYWORD.findall(words))


@lru_cache(maxsize=4096)
def counter_needed(words: str) -> str | None:
    """The kind of counter that a card must have for a permission to reach it."""
    found = _WITH_COUNTER.search(words)
    return found[1] if found else None
