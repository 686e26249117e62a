"""Instructions that look at or search a library."""

import re

from msgspec.structs import replace

from castable_models.oracle.phrases import read_described
from castable_models.oracle.phrases.words import THE_SUBJECT
from castable_models.oracle.resolution.picks import read_count, read_place, read_players, read_tie
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.effects import (
    CONTROLLER,
    Instructions,
    Known,
    Look,
    May,
    OneWay,
    Place,
    Search,
    Shuffle,
)
from castable_models.vocabulary.terms import ANYTHING, Amount, Filter, any_of

LIBRARY: Rules[Instructions] = Rules()

_LOOK = r"(?:look at|reveal) the top (?:(\w+) cards|card) of your library(?:\. |, then |, | and )"
_AND = r"(?:\. (?:then )?put |,? and (?:put )?|, then put )"
_REST = r"(?:the rest|the other|the rest of the revealed cards|all other cards revealed this way)"
_FOUND = r"(?:it|them|that card|those cards|the card|the revealed cards)"
_SHOWN = rf"(?:,| and)(?: reveal {_FOUND}(?:,| and|, and))?"
_SHUFFLE = r"(?:, then|\. then|, and|\.) shuffle"


def _how_many(words: str) -> tuple[int, int | None] | None:
    if words == "any number of":
        return 0, None
    count = read_count(words.removeprefix("up to "))
    if not isinstance(count, int):
        return None
    return (0 if words.startswith("up to ") else count), count


def _cards(words: str) -> Filter | None:
    """ "A and/or B" is read as either only where several of each may be taken."""
    parts = [read_described(part) for part in re.split(r",? or an? |, an? ", words)]
    return None if None in parts else any_of(*(part.filter for part in parts if part))


@LIBRARY.on(r"(?:you )?(scry|surveil) <count>")
def _scry(keyword: str, count: Amount) -> Instructions:
    if keyword == "scry":  # CR 701.22a
        return (Look(count, "bottom", "top", keyword="scry"),)
    return (Look(count, "graveyard", "top", keyword="surveil"),)  # CR 701.25a


@LIBRARY.on(r"(target#\d+ player) scries <count>")
def _scry_by(player: str, count: Amount) -> Instructions | None:
    who = read_players(player)
    return (Look(count, "bottom", "top", keyword="scry", who=who),) if who else None


@LIBRARY.on(r"choose (\w+) or (\w+)\. (.+ all )cards of the chosen type( revealed this way .+)")
def _take_either(one: str, other: str, before: str, after: str) -> Instructions | None:
    first, second = (LIBRARY.read(f"{before}{kind} cards{after}") for kind in (one, other))
    return (OneWay(((one, first), (other, second))),) if first and second else None


@LIBRARY.on(_LOOK + r"put them back in any order")
def _reorder(seen: str) -> Instructions | None:
    count = read_count(seen or "a")
    return None if count is None else (Look(count, "top", "top", 0, 0),)


@LIBRARY.on(
    _LOOK + r"(you may )?put ((?:up to )?\w+|any number) of (?:them|those cards) <place>"
    rf"{_AND}{_REST} <place>"
)
def _take_some(seen: str, may: str, taken: str, to: Place, rest: Place) -> Instructions | None:
    count, bounds = read_count(seen or "a"), _how_many(taken.replace("number", "number of"))
    if count is None or bounds is None:
        return None
    return (Look(count, to, rest, 0 if may else bounds[0], bounds[1]),)


@LIBRARY.on(
    _LOOK + r"(you may )?(?:put|reveal) (up to \w+|any number of|all|\w+) ([^.]+?) "
    rf"(?:from among them|revealed this way)(?: and put {_FOUND})? <place>{_AND}{_REST} <place>"
)
def _take_such(
    seen: str, may: str, taken: str, words: str, to: Place, rest: Place
) -> Instructions | None:
    count, such = read_count(seen or "a"), _cards(words)
    bounds = (0, None) if taken == "all" else _how_many(taken)
    if count is None or bounds is None or such is None or ("and/or" in words and bounds[1] == 1):
        return None
    least = 0 if may else bounds[0]
    return (Look(count, to, rest, least, bounds[1], such, all_that_fit=taken == "all"),)


@LIBRARY.on(
    _LOOK + r"put one of (?:them|those cards) <place>, (?:put one of them|one) <place>, and "
    r"(?:exile one of them|one ([^,.]+))"
)
def _three_ways(seen: str, first: Place, second: Place, third: str | None) -> Instructions | None:
    rest = read_place(third) if third else "exile"
    return (Look(3, first, rest, 1, 1, second=second),) if seen == "three" and rest else None


@LIBRARY.on(_LOOK + r"you may put (?:it|that card) <place>")
def _may_move_top(seen: str | None, to: Place) -> Instructions | None:
    return None if seen else (Look(1, to, "top"),)


_SEARCH = (
    r"(?:you )?((?:its controller|that player) may )?search (?:your|their) library for "
    r"((?:up to )?that many|up to \w+|any number of|\w+) ([^.]*?cards?\b[^.]*?)"
)


def _search(
    other: str | None, taken: str, words: str, *places: Place | None
) -> Instructions | None:
    words, tie = read_tie(words)
    such = _cards(re.sub(r"(?<=the same name as )that \w+$", THE_SUBJECT, words))
    most = 99 if taken == "any number of" else read_count(taken.removeprefix("up to "))
    if such is None or most is None or None in places:
        return None
    # CR 701.23b, d: only a search for a stated quality may fail to find.
    must = words in ("card", "cards") and not taken.startswith(("up to", "any")) and not other
    who = Known("its controller") if other else CONTROLLER
    found = tuple(place for place in places if place)
    return (Search(ANYTHING if must else such, most, found, must, who, tie),)


@LIBRARY.on(rf"{_SEARCH}{_SHOWN} put {_FOUND} ([^,.]+){_SHUFFLE}")
def _search_to(other: str | None, taken: str, words: str, to: str) -> Instructions | None:
    return _search(other, taken, words, read_place(to))


@LIBRARY.on(rf"{_SEARCH}{_SHOWN} put one ([^,.]+) and the (?:other|rest) ([^,.]+){_SHUFFLE}")
def _search_apart(
    other: str | None, taken: str, words: str, first: str, rest: str
) -> Instructions | None:
    return _search(other, taken, words, read_place(first), read_place(rest))


@LIBRARY.on(
    rf"{_SEARCH}(?:, reveal {_FOUND})?, then shuffle and put {_FOUND} on top(?: in any order)?"
)
def _search_to_top(other: str | None, taken: str, words: str) -> Instructions | None:
    return _search(other, taken, words, "top")


@LIBRARY.on(
    r"(?:you )?search your library( and/or graveyard)? for "
    rf"(up to \w+|any number of|\w+) ([^.]*?cards?\b[^.]*?)(?:(?:,| and) reveal {_FOUND})?"
)
def _find(graveyard: str | None, taken: str, words: str) -> Instructions | None:
    """The words that follow say what becomes of the cards."""
    do = _search(None, taken, words)
    if do is None or (graveyard and taken not in ("a", "an")):
        return None
    return (replace(do[0], or_graveyard=bool(graveyard)),)


@LIBRARY.on(
    r"search your library and graveyard for <count> cards and exile the rest\. "
    r"put the chosen cards on top of your library in any order"
)
def _find_and_exile_the_rest(count: Amount) -> Instructions:
    return (Search(ANYTHING, count, ("top",), must_find=True, exiles_rest=True),)


@LIBRARY.on(r"search §'s library for (up to \w+|\w+) ([^.]*?cards?\b[^.]*?)")
def _find_in_theirs(taken: str, words: str) -> Instructions | None:
    do = _search(None, taken, words)
    return do and (replace(do[0], theirs=True),)


@LIBRARY.on(r"(you may )?shuffle(?: your library)?")
def _shuffle(may: str | None) -> Instructions:
    return (May((Shuffle(),)),) if may else (Shuffle(),)
