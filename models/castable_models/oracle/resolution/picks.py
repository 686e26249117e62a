"""The slots for what an instruction acts on. Each "target" comes numbered, as `target#0`."""

import re
from functools import lru_cache

from msgspec.structs import replace

from castable_models.oracle import phrases
from castable_models.oracle.patterns import lazy
from castable_models.oracle.target_phrases import read_noun
from castable_models.oracle.templates import slot
from castable_models.vocabulary import terms
from castable_models.vocabulary.effects import (
    CONTROLLER,
    IT,
    SOURCE,
    THAT,
    Every,
    Known,
    Pick,
    Place,
    Seats,
    Some,
    Targeted,
    ThatMany,
    Top,
)
from castable_models.vocabulary.terms import Amount, Condition, Objects, Who, Zone

_TARGET = lazy(
    r"(?:each of )?(?:up to \w+ |any number of |one or two |two |three |x )?(?:another |other )?"
    r"target#(\d+) (.+)|any (?:other )?target#(\d+)"
)
_THAT = lazy(r"(?:that|those|each of those|the exiled|the chosen) (?!player|many)\w+|the tokens?")
_TOP = lazy(r"the top (?:(\w+) cards|card) of your library")
_SOME = lazy(r"(up to \w+|any number of|that many|another|\w+) (.+)")
_PLAYERS: dict[str, Pick] = {
    "you": CONTROLLER,
    "each player": Seats(Who.ANYONE),
    "each opponent": Seats(Who.OPPONENT),
    "each other player": Seats(Who.OPPONENT),
    "that player": Known("that player"),
    "its controller": Known("its controller"),
}
_PLACES: tuple[tuple[re.Pattern[str], Place], ...] = (
    (lazy(r"(?:in)?to (?:your|its owner's|their owners?'s?|their) hands?"), "hand"),
    (lazy(r"(?:on)?to the battlefield"), "battlefield"),
    (lazy(r"(?:on)?to the battlefield tapped"), "tapped"),
    (lazy(r"into (?:your|its owner's|their) graveyard"), "graveyard"),
    (lazy(r"on the bottom(?: of (?:your|its owner's) library)? in a random order"), "shuffled"),
    (lazy(r"on the bottom(?: of (?:your|its owner's) library)?(?: in any order)?"), "bottom"),
    (
        lazy(r"(?:back|(?:back )?on top(?: of (?:your|its owner's) library)?)( in any order)?"),
        "top",
    ),
)
_HOW_CAST = lazy(
    r"(?:~|it) (?:(escape)d|was cast (?:with|using) (\w+))|(?:~'s|its) (\w+) cost was paid"
)
_BOUNDS: dict[str, terms.Comparison] = {"at most": "<=", "at least": ">=", "more than": ">"}
_CAST = lazy(r"you cast (?:~|it)( from your hand)?|(?:~|it) was cast")


def read_count(text: str) -> Amount | None:
    if text in ("that many", "that much"):
        return ThatMany()
    if text == "the-greatest-number":
        return ThatMany(greatest=True)
    return 1 if text in ("a", "an") else phrases.read_amount(text)


def read_players(text: str) -> Pick | None:
    aimed = re.fullmatch(r"target#(\d+) (?:player|opponent)", text)
    return Targeted(int(aimed[1])) if aimed else _PLAYERS.get(text)


@lru_cache(maxsize=4096)
def read_pick(text: str) -> Pick | None:
    if text == "~":
        return SOURCE
    if text in ("it", "him", "her"):
        return IT
    if text == "the linked card":
        return Known("linked")
    if text in ("them", "they", "each of them") or _THAT.fullmatch(text):
        return THAT
    if re.fullmatch(r"(?:enchanted|equipped) (?!player)\w+", text):
        return Known("host")
    if aimed := _TARGET.fullmatch(text):
        if aimed[3]:
            return Targeted(int(aimed[3]))
        return Targeted(int(aimed[1])) if "#" not in aimed[2] and read_noun(aimed[2]) else None
    if top := _TOP.fullmatch(text):
        count = read_count(top[1] or "a")
        return None if count is None else Top(count)
    return _several(text)


def _several(text: str) -> Pick | None:
    word, _, rest = text.partition(" ")
    if word in ("all", "each"):
        objects = phrases.read_objects(rest)
        return Every(objects) if objects else None
    some = _SOME.fullmatch(text)
    if some and some[1] == "another":
        objects = phrases.read_some(text)
        return Some(objects) if objects else None
    objects = phrases.read_described(some[2]) if some else None
    if some is None or objects is None:
        return None
    if some[1] == "any number of":
        return Some(objects, 0, None)
    count = read_count(some[1].removeprefix("up to "))
    if count is None:
        return None
    return Some(objects, 0 if some[1].startswith("up to ") else count, count)


def read_place(text: str) -> Place | None:
    return next((place for words, place in _PLACES if words.fullmatch(text)), None)


@lru_cache(maxsize=2048)
def read_test(text: str) -> Condition | None:
    """A condition, in which "it" is the subject. It may ask how the source was cast."""
    if how := _HOW_CAST.fullmatch(text):
        return terms.Chose(next(filter(None, how.groups())))
    if cast := _CAST.fullmatch(text):
        return terms.ThisIs(terms.CastFrom((Zone.HAND,) if cast[1] else terms.CARD_ZONES))
    if text == "you cast it from anywhere other than your hand":
        return terms.ThisIs(terms.CastFrom(terms.CARD_ZONES[1:]))
    if bound := re.fullmatch(r"x is (at most|at least|more than) (.+)", text):
        amount = phrases.read_amount(bound[2])
        return None if amount is None else terms.Compare(terms.X(), _BOUNDS[bound[1]], amount)
    if re.fullmatch(r"you controlled that (?:permanent|creature)", text):
        return phrases.read_condition(phrases.resolve_it("you control it", "subject"))
    text = re.sub(r"^it was (?=an? [\w ]+ card$)", "it is ", text)  # A card keeps its types.
    return phrases.read_condition(text) or phrases.read_condition(
        phrases.resolve_it(text, "subject")
    )


def yours(pick: Pick, zone: Zone) -> Pick:
    """The pick, kept to what its player has in this zone (CR 701.9a, 701.21a)."""
    if isinstance(pick, Some | Every):
        mine = terms.all_of(pick.objects.filter, terms.YOURS)
        return replace(pick, objects=Objects(mine, (zone,)))
    return pick


def is_placed(pick: Pick) -> bool:
    """False for "a card" whose zone the words leave open."""
    return not isinstance(pick, Some | Every) or Zone.LIBRARY not in pick.objects.zones


slot("count", read_count)
slot("pick", read_pick)
slot("players", read_players)
slot("place", read_place)
slot("test", read_test)
