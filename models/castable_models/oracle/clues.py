"""What the words of an unread line give away about its reach.

Oracle text always uses certain words for certain effects, so their absence rules an effect out.
"""

import re
from functools import lru_cache

from castable_models.cards.card import Card
from castable_models.oracle.costs import read_cost
from castable_models.oracle.mentions import may_exile_anothers, speaks_of_others
from castable_models.oracle.patterns import lazy
from castable_models.oracle.text import normalise
from castable_models.vocabulary.abilities import Touches, Unread
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.clues import ANY_ZONE, Clue, Clues
from castable_models.vocabulary.terms import Zone

_IN_THE_LINE = {
    Clue.BLANK: r"^$",
    Clue.PLAYS: r"\b(?:cast|play)\b",
    Clue.HASTENS: r"\bflash\b|any time|on any player's turn|(?:cast|play|activate) [^.]*during",
    Clue.FLASH: r"flash",
    Clue.HASTE: r"haste",
    Clue.MORE_USES: r"\badditional land|number of lands|\bactivat|\btwice\b",
    Clue.OTHERS_ACTIVATE: r"any player may|opponents? may",
    Clue.PRICES: r"\bcosts?\b|\bpay|\bspend|\bmana\b(?! value)",
    Clue.FREES: r"without paying|rather than",
    Clue.PRICE_FROM_EXILE: r"airbend|plotted|foretold",
    Clue.SPENDS_AS_THOUGH: r"spend mana|can be spent",
    Clue.TAP_IN_COST: r"^[^:]*\{t\}",
    Clue.ON_OWN_EVENT: r"^(?:when(?:ever)? ~ |whenever you tap ~)",
    Clue.CANNOT: r"can't",
    Clue.OF_MANA_ABILITIES: r"mana abilit",
    Clue.SPLIT_SECOND: r"split second",
    Clue.REPLACES: (
        r"^if [^,]* would (?:(?:pay|lose) life|die|be put into)\b[^.]*$"
        r'|^[\w ]+ ha(?:s|ve) "if [^,]* would (?:die|be put into)\b[^."]*\.?"$'
    ),
    Clue.REPLACES_LIFE_LOSS: r"^if [^,]* would (?:pay|lose) life\b[^.]*$",
    Clue.REPLACES_FOR_CONTROLLER: r'^[^"]*into your graveyard|^if you would',
    Clue.CHANGES_COUNTERS: r"would (?:be )?put [^.]*counters[^.]* instead|counters can't be put on",
    Clue.TARGETS: r"target",
    Clue.OF_TARGETED_PLAYS: r"that target",
    Clue.LOSES: r"lose",
    Clue.ANY_KEYWORD: r"^$|abilit|keyword|its effect|the same|\bcounters?\b|\bcopy\b",
}
_IN_THE_MAIN_CLAUSE = {
    Clue.GRANTS_TO_CARDS: r"cards? .*\b(?:has|have|gains?)",
    Clue.OF_MANA: (
        r"\blands?\b|\bmana\b(?! value)|\badd\b|plains|island|swamp|mountain|forest|abilities|haste"
        r"|convoke|improvise|delve|affinity|treasure|\bcopy\b|\bspells?\b"
    ),
    Clue.SHIELDS_ITSELF: r"^(?:~|protection|hexproof)",
    Clue.OF_A_COST: r" cost",
    Clue.TAKES_AWAY: (
        r"\blose|\bcopy\b|isn't|aren't"
        r"|\b(?:is|are|becomes?)\b(?!.* in addition to| all creature types)"
    ),
    Clue.GIVES_A_KIND: r"\b(?:is|are|becomes?|types?|colors?)\b",
    Clue.OF_CREATURES: r"creature",
    Clue.OF_CARDS: r"\bcards?\b|\bspells?\b",
    Clue.OF_HOST: r"^(?:enchanted|equipped) ",
    Clue.OF_CONTROLLERS_OBJECTS: r"^(?!.*opponent)(?:~|.*you control)",
}
_ZONE_WORDS = {
    Zone.GRAVEYARD: r"graveyard|flashback|escape|retrace|jump-start|harmonize|mayhem|disturb"
    r"|beam me up",
    Zone.EXILE: r"exile|airbend|plotted|foretold",
    Zone.LIBRARY: r"librar",
    Zone.COMMAND: r"command zone",
    Zone.HAND: r"\bhand\b",
}
_KEYWORD = lazy(r"[\w'!-]+(?: [\w'!-]+){0,2}(?:(?: [\w'!-]+){0,2} ?[{\u2014].*)?")
_ONLY_A_COST = lazy(r"(?:multi)?kicker|buyback|entwine|evoke|affinity")
_ACTIONS = {
    "cast": lazy(
        r"\bcast|\bspells?\b|\bplay (?!(?:an? |additional )*lands?)|airbend|plotted|foretold"
    ),
    "land": lazy(r"\bplay\b|\bplayed\b"),
    "activate": lazy(r"\bactivat|\babilit|\bequip\b|\bcycl|\bcrew|\bboast|\bexhaust|\bdetain"),
    "special": lazy(r"face up|\bforetell|\bplot|\bsuspend|\bunlock|\bmorph"),
}
_OF_A_KEYWORD = lazy(
    r"\b(loyalty|equip|cycling|exhaust|crew|boast|ninjutsu|buyback) (?:abilit|costs?\b)"
)
_TYPE = r"(?:[\w-]+ )?(artifact|creature|enchantment|land|planeswalker)s"
_NO_LIST = r"(?:(?! and | or |[.,]).)*"
_BAN_ON_A_TYPE = lazy(
    rf"(?:{_TYPE}\b{_NO_LIST} can't (?:attack or )?block,? and their activated abilities"
    rf"|activated abilities of {_TYPE})\b{_NO_LIST} can't be activated\b{_NO_LIST}"
)
_ON_TAPPING = lazy(
    r"whenever (an?|enchanted) (artifact|creature|land) becomes tapped"
    r"(?: or (?:a player|an opponent) activates an? \2's ability [^,]*)?, [^.]*"
)
_PERMISSION = lazy(r"(\w+) (?:may|can) (?:look at and )?((?:cast|play) [^.]*)")
_WITH_COUNTER = lazy(r"\bcards? [^.]*\b(?:with|have) (?:an? )?(\w+) counters? on (?:it|them)")
_CLAUSE = lazy(r"(?:^|(?<=\. ))(?:as long as|if) [^,]*, | (?:as long as|for each) [^.,]*")


@lru_cache(maxsize=4096)
def clues_of(line: Unread, card: Card | None) -> Clues:
    """What an unread line gives away. `card` is that of the object which has the line."""
    words = _normalised(line.text, card)
    main = _CLAUSE.sub("", words)  # Conditions and counts change nothing.
    found = {clue for clue, cue in _IN_THE_LINE.items() if re.search(cue, words)}
    found |= {clue for clue, cue in _IN_THE_MAIN_CLAUSE.items() if re.search(cue, main)}
    if _KEYWORD.fullmatch(words):
        found |= {Clue.KEYWORD, Clue.SHIELDS_ITSELF}
    if _may_do_anything(words):
        found.add(Clue.ANY_WAY_TO_PLAY)
    cost, colon, effect = words.partition(": ")
    is_mana_ability = line.touches == {Touches.MORE_MANA} and colon and '"' not in cost
    counter = _WITH_COUNTER.search(words)
    tapping = _ON_TAPPING.fullmatch(words)
    if tapping and tapping[1] == "enchanted":
        found.add(Clue.ON_HOSTS_EVENT)
    return Clues(
        frozenset(found),
        actions=_actions_named(words),
        keywords=frozenset(() if "spells" in words else _OF_A_KEYWORD.findall(words)),
        words=words,
        banned_type=next(filter(None, ban.groups()))
        if (ban := _BAN_ON_A_TYPE.fullmatch(words))
        else None,
        tapped_type=tapping[2] if tapping else None,
        allowed=frozenset(re.findall(r"may (?=(\S+) )", words)),
        zones=_zones_named(words),
        others_zones=(_others_zones(words, yours=False), _others_zones(words, yours=True)),
        counter=counter[1] if counter else None,
        mana_cost=(read_cost(cost) if is_mana_ability else None) or (),
        adds_x=bool(re.match(r"add x mana [^.]*(?:\. you gain x life)?$", effect)),
    )


@lru_cache(maxsize=4096)
def legible_part(line: Unread, card: Card | None, is_paid: bool) -> Activated:
    """The cost and timing of an unread ability: enough, at times, to show it illegal.

    `is_paid` is for a resolved effect's line, whose cost was paid to make that effect.
    """
    words = "" if is_paid else _normalised(line.text, card)
    cost, colon, effect = words.partition(": ")
    plain = colon and "cost" not in effect and '"' not in cost and not re.search(r"\bx\b", cost)
    loyalty = bool(colon and re.fullmatch(r"[+-]?(?:[0-9]+|x)", cost))  # CR 606.2
    slow = loyalty or ("only as a sorcery" in effect and '"' not in effect)
    return Activated(
        line.text, (read_cost(cost) if plain else None) or (), special=not colon,
        timing="sorcery" if slow else "instant", condition=line.condition,
        keyword="loyalty" if loyalty else None,
    )  # fmt: skip


def _normalised(text: str, card: Card | None) -> str:
    """The line as the reader saw it: lower case, no reminder text, `~` for its own object."""
    if card is None or not text:
        return text.lower()
    return normalise(text, next((f for f in card.faces if text in f.oracle_text), card.faces[0]))


def _may_do_anything(words: str) -> bool:
    """It is a keyword that could mean any way to play its card."""
    return bool(_KEYWORD.fullmatch(words)) and not _ONLY_A_COST.match(words)


def _zones_named(words: str) -> frozenset[Zone]:
    """The zones from which it could let a card be played."""
    named = frozenset(zone for zone, cue in _ZONE_WORDS.items() if re.search(cue, words))
    return ANY_ZONE if not words or (_may_do_anything(words) and not named) else named


def _others_zones(words: str, yours: bool) -> frozenset[Zone]:
    """The opponents' zones from which a line, yours or not, could let you play a card."""
    zones: set[Zone] = set()
    for permission in _PERMISSION.finditer(words):
        if permission[1] == "owner" or (permission[1] == "you" and not yours):
            continue
        named = _zones_named(permission[2])
        exiled = Zone.EXILE in named or (not named and "exile" in words)
        if exiled and may_exile_anothers(words):
            zones.add(Zone.EXILE)
        if speaks_of_others(permission[2]):
            zones |= named
        if not (named or exiled) and speaks_of_others(words):
            zones |= _zones_named(words)
    return frozenset(zones)


def _actions_named(words: str) -> frozenset[str]:
    """The kinds of play that it speaks of. Naming none, it may mean any that has a cost."""
    named = frozenset(action for action, cue in _ACTIONS.items() if cue.search(words))
    return named or frozenset(_ACTIONS) - {"land"}
