"""The most that an effect which is kept as words could do to cards and to mana sources."""

import re
from functools import lru_cache

import msgspec

from castable_models.oracle.guesses import may_lead_to_mana
from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.reach import PLAIN_WORDS
from castable_models.vocabulary.effects import NotModelled, Reach
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.type_words import CREATURE_TYPES

_MORE = """when whenever do does so long while them targets among divided double doubles additional
    destroy destroyed sacrifice sacrifices sacrificed dies die died leave leaves enter enters
    entered deal tap tapped untap untaps untapped return returns returned exiled face battlefield
    onto phase phases out emblem hexproof shroud haste ward protection still becomes base
    create creates token tokens legendary nonlegendary nontoken nonbasic change single new fewer
    greater greatest lesser difference cause causes triggers trigger
    win game flip coin coins heads proliferate move
    third fourth time resolved they're isn't aren't wasn't kicked counters without but
    already connive connives convoked support adapt monstrosity bolster commander found
    eight nine ten total round remove removed fight fights types colors there repeats share shares
    own owns owner's owners' kind hasn't can anywhere else putting after before only pay evolve
    increment maximum size chooses play cast ends retarget aura auras equipment attached
    enchanted equipped card's creature's permanent's whether regenerates vow
    beginning skips turns"""
_KNOWN = PLAIN_WORDS | frozenset(_MORE.split()) | CREATURE_TYPES
_IDLE_PHRASES = lazy(
    r"mana (?:value|cost)s?|(?:spell or |an |this )ability|\bspell'?s?\b|^when(?:ever)? [^,]+, "
    r"|\{[^{}]*\}|^if the \S+ cost was paid, |\b(?:was|wasn't|were) cast\b"
)
_BOUNDLESS = lazy(
    r"\bmana\b|(?:gains?|gained|exchange) control|\b(?:land|basic) types?"
    r"|\bbecomes? (?!the monarch|an? [\dx]+/)|\bface up|\bis an? |\bare (?!milled|put|dealt)"
    r"|\bland (?:creature )?tokens?|additional land|time counter|\blands? in addition"
)
_TO = {
    Zone.HAND: r"\bhands?\b(?!,)|\bdraw|connive|\b(?:play|cast)\b",
    Zone.LIBRARY: r"\blibrar|\btop\b|\bbottom\b|shuffle",
    Zone.GRAVEYARD: r"discard|\bmill|surveil|connive|into [\w' ]*graveyard",
    Zone.EXILE: r"\bexile",
    Zone.BATTLEFIELD: r"(?:onto|to) the battlefield",
}
_FROM = {
    Zone.HAND: r"\bhands?\b(?!$)|discard|connive",
    Zone.LIBRARY: r"\blibrar|\bdraw|\bmill|surveil|connive|\breveal|\bsearch|\bcards?\b",
    Zone.GRAVEYARD: r"graveyard",
    Zone.EXILE: r"\bexiled|\bin exile|from exile",
}
_OF_A_PERMANENT = lazy(
    r"\breturn|\bowner|(?:puts?|shuffles?) (?:~|target|each|all|up to|another)"
    r"(?![\w ,]*\bcards?\b)|(?:puts?|shuffles?) ~"
)
_LOOKS_BACK = lazy(r"\b(?:it|them|that|those|rest|chosen|this way|one|other)\b")
_OF_OTHERS = lazy(r"player|opponent|controller|owner|their|\ba graveyard|graveyards|\bthey\b")
_OF_YOURS = lazy(r"\byour (?:library|graveyard|hand)|you control")
_REPEATS = lazy(r"repeat|\btriggers?\b|tokens? would|would create")
_OWN_COPIES = lazy(
    r"copy (?:(?:and retarget )?~|this spell|it for (?:replicate|casualty|conspire))"
    r"|new targets? for \w+ cop\w+"
)
_OF_A_PRICE = lazy(r"\{|(?:play|cast) ~|cost|pay|any time|spell")
_IN_COMBAT = lazy(r"whenever (?:you|~|an? [\w ]+) (?:attacks?|blocks?)(?: this turn)?, [^.]*")
_WORD = lazy(r"[a-z~']+")


class EffectScope(msgspec.Struct, frozen=True):
    """Besides all this, it adds no mana and lowers no cost."""

    origins: tuple[Zone, ...] = ()
    places: tuple[Zone, ...] = ()
    """Cards may go from any of the origins to any of these."""
    looks_back: bool = False
    """So may those that were spoken of before."""
    only_yours: bool = False
    untaps: bool = False
    hastens: bool = False
    animates: bool = False
    creates: bool = False
    """Tokens that make no mana."""
    adds_counters: bool = False
    """Of any kind."""
    repeats: bool = False
    """It may make other effects happen more often."""
    copies_itself: bool = False
    plays: bool = False
    """It lets you play cards, which counts as their going to your hand."""


@lru_cache(maxsize=4096)
def scope_of(unread: NotModelled) -> EffectScope | None:
    """None if it could do anything, as it could with any word that is not listed here."""
    if unread.reach is Reach.NOTHING or _IN_COMBAT.fullmatch(unread.text):
        return EffectScope()
    copies = _OWN_COPIES.search(unread.text.lower())
    text = _IDLE_PHRASES.sub("", _OWN_COPIES.sub("", unread.text.lower())).rstrip(".")
    words = set(_WORD.findall(text))
    is_known = all(word in _KNOWN or word.removesuffix("s") in CREATURE_TYPES for word in words)
    plays = not words.isdisjoint(("play", "cast"))
    is_known = is_known and not (plays and _OF_A_PRICE.search(unread.text))
    is_open = unread.reach is Reach.ANYTHING and (not is_known or _BOUNDLESS.search(text))
    if is_open and may_lead_to_mana(unread.text, unread.reach):
        return None
    origins = [zone for zone, pattern in _FROM.items() if re.search(pattern, text)]
    if _OF_A_PERMANENT.search(text):
        origins += [Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND]
    looks_back = _LOOKS_BACK.search(text) is not None
    places = tuple(zone for zone, pattern in _TO.items() if re.search(pattern, text))
    if places and looks_back and re.search(r"(?:puts?|shuffles?) it\b", text) and not origins:
        origins += [Zone.BATTLEFIELD, Zone.GRAVEYARD]
    return EffectScope(
        tuple(dict.fromkeys(origins)),
        places,
        looks_back,
        _OF_YOURS.search(text) is not None and _OF_OTHERS.search(text) is None,
        not words.isdisjoint(("untap", "untaps", "untapped")),
        "haste" in words,
        "becomes" in words,
        not words.isdisjoint(("create", "creates", "token", "tokens")),
        bool(
            words & {"proliferate", "kind", "move"} or ("double" in words and "counters" in words)
        ),
        _REPEATS.search(text) is not None,
        copies is not None,
        plays,
    )
