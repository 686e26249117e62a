"""The slots for what an instruction acts on. Each "target" comes numbered, as `target#0`."""

import re
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from castable_models.oracle import phrases
from castable_models.oracle.clauses import cuts
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.players import read_player_predicate
from castable_models.oracle.phrases.words import THAT_PLAYER, THE_SUBJECT
from castable_models.oracle.resolution.this_way import read_deed_test, read_those
from castable_models.oracle.target_phrases import read_noun
from castable_models.oracle.templates import slot
from castable_models.vocabulary import terms
from castable_models.vocabulary.effects import (
    ALL,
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
    ThisWay,
    Tie,
    Together,
    Top,
)
from castable_models.vocabulary.terms import Amount, Condition, Objects, Who, Zone

_TARGET = lazy(
    r"(?:each of )?(?:up to \w+ |any number of |one or two |one, two, or three |x "
    r"|(?:two|three|four|five|six) )?(?:another |other |a second |a third )?"
    r"(?:target#(\d+) (.+)|(?:any (?:other )?)?targets?#(\d+))"
)
_THAT = lazy(
    r"(?:that|those|each of those|the exiled|the chosen) (?!player|many|opponent)\w+"
    r"|(?:that|those) (?!many)\w+ cards?|the (?:tokens?|creature|card|revealed card)"
)
_REST = lazy(
    r"the other|the rest(?: of (?:the|those) (?:revealed |exiled )?cards)?"
    r"|all other (?:revealed cards|cards revealed this way)"
)
_TOP = lazy(r"the top (?:(\w+) cards|card) of (your|§'s) library")
_PART = lazy(
    r"(?:the top half|all but the bottom (\w+) cards) of (your|§'s) library(?:, rounded (up|down))?"
)
_UNTIL = lazy(
    r"cards from the top of (your|§'s) library until (?:you|§) (?:reveal|exile)s? (\w+) (.+)"
)
_ZONE_OF = lazy(r"(your|§'s) (hand|graveyard)(?: and (graveyard|hand))?")
_PILE = (
    r"(?:them|those cards|the (?:revealed|milled|exiled) cards"
    r"|(?:the )?cards (?:milled|revealed|exiled) this way)"
)
_AMONG = lazy(rf"(.+?) (?:from among {_PILE}|from it|of (?:them|those cards))")
_SOME = lazy(r"(up to \w+|any number of|one or more|that many|another|\w+) (.+)")
_TIE = lazy(
    r" (?:with|that each have) (different names)| that (share a land type)"
    r"| with (total mana value) (\w+) or less"
)
_AIMED_PLAYERS = lazy(r"(?:up to one |any number of )?target#(\d+) (?:player|opponent)s?")
_SUCH_PLAYERS = lazy(r"(each (?:player|opponent)) who (.+)")
_OWN_PHRASE = lazy(r"all |each |(?:up to \w+ )?(?:another |other )?target#|~")
_THAT_THING = lazy(r"\bthat (creature|permanent|land|artifact|enchantment|token|card|spell)\b")
_AS_IT_WAS = lazy(r"^((?:it|that \w+)(?= was an? )|(?:its|that \w+'s) mana value) was ")
"""The subject of a test is as it last was, if the effect has taken it away (CR 608.2h)."""
_DID = {"can't": False, "doesn't": False, "didn't": False, "does": True}
THAT_ONE = Known("that player")
_PLAYERS: dict[str, Pick] = {
    "you": CONTROLLER,
    "each player": Seats(Who.ANYONE),
    "each opponent": Seats(Who.OPPONENT),
    "each other player": Seats(Who.OPPONENT),
    "that player": THAT_ONE,
    THAT_PLAYER: THAT_ONE,
    "its owner": Known("its owner"),
    "an opponent": Seats(Who.OPPONENT, one=True),
    "its controller": Known("its controller"),
}
_WHOSE = r"(?:your|its owner's|their owners?'s?|their|§'s)"
_OF_A_LIBRARY = rf"(?: of {_WHOSE} librar(?:y|ies))?"
_PLACES: tuple[tuple[re.Pattern[str], Place], ...] = (
    (lazy(rf"(?:in)?to {_WHOSE} hands?"), "hand"),
    (lazy(r"(?:on)?to the battlefield"), "battlefield"),
    (lazy(r"(?:on)?to the battlefield tapped"), "tapped"),
    (lazy(rf"into {_WHOSE} graveyards?"), "graveyard"),
    (lazy(rf"on the bottom{_OF_A_LIBRARY} in a random order"), "shuffled"),
    (lazy(rf"on the bottom{_OF_A_LIBRARY}(?: in any order)?"), "bottom"),
    (lazy(rf"(?:back|(?:back )?on top{_OF_A_LIBRARY})( in any order)?"), "top"),
)
_HOW_CAST = lazy(
    r"(?:~|it) (?:(escape)d|was cast (?:with|using) (\w+))|(?:~'s|its) (\w+) cost was paid"
)
_BOUNDS: dict[str, terms.Comparison] = {
    "at most": "<=",
    "at least": ">=",
    "more than": ">",
    "exactly": "==",
}
_CAST = lazy(r"you cast (?:~|it)( from your hand)?|(?:~|it) was cast")


def read_count(text: str) -> Amount | None:
    if text in ("that many", "that much"):
        return ThatMany()
    if text == "the-greatest-number":
        return ThatMany(greatest=True)
    return 1 if text in ("a", "an") else phrases.read_amount(text)


def read_players(text: str) -> Pick | None:
    if aimed := _AIMED_PLAYERS.fullmatch(text):
        return Targeted(int(aimed[1]))
    if such := _SUCH_PLAYERS.fullmatch(text):
        who = Who.ANYONE if such[1] == "each player" else Who.OPPONENT
        if such[2] in _DID:
            return Seats(who, did=_DID[such[2]])
        when = read_deed_test(f"{THAT_PLAYER} {such[2]}") or read_player_predicate(such[2])
        return Seats(who, when) if when else None
    return _PLAYERS.get(text)


@lru_cache(maxsize=4096)
def read_pick(text: str) -> Pick | None:
    if text == "~":
        return SOURCE
    if text in ("it", "him", "her"):
        return IT
    if text == "each creature that convoked ~":
        return Known("convokers")
    if text == "the linked card":
        return Known("linked")
    if text in ("them", "they", "each of them") or _THAT.fullmatch(text):
        return THAT
    if re.fullmatch(r"(?:enchanted|equipped) (?!player)\w+", text):
        return Known("host")
    if aimed := _TARGET.fullmatch(text):
        if aimed[3]:
            return Targeted(int(aimed[3]))
        if "#" not in aimed[2] and read_noun(aimed[2]):
            return Targeted(int(aimed[1]))
    return _in_a_library(text) or _turned_up(text) or _several(text) or _together(text)


def _in_a_library(text: str) -> Pick | None:
    if top := _TOP.fullmatch(text):
        count = read_count(top[1] or "a")
        return None if count is None else Top(count, top[2] != "your")
    if part := _PART.fullmatch(text):
        whose = terms.YOURS if part[2] == "your" else terms.ControlledBy(Who.THAT)
        size, kept = (
            terms.Count(Objects(whose, (Zone.LIBRARY,))),
            phrases.read_number(part[1] or ""),
        )
        if part[3] and not part[1]:
            return Top(terms.Divided(size, 2, part[3] == "up"), part[2] != "your")
        return Top(terms.Sum((size, -kept)), part[2] != "your") if kept and not part[3] else None
    if dig := _UNTIL.fullmatch(text):
        noun = dig[3].replace(
            "lesser mana value", f"mana value less than {THE_SUBJECT}'s mana value"
        )
        count, such = read_count(dig[2]), phrases.read_filter(noun)
        return None if count is None or such is None else Top(count, dig[1] != "your", such)
    return None


def _turned_up(text: str) -> Pick | None:
    """Cards that the effect has looked at, revealed or moved."""
    if _REST.fullmatch(text):
        return Known("rest")
    if text == "one":
        return Some(Objects(), among=True)
    if text == "the revealed cards":
        return ThisWay("revealed")
    if those := re.fullmatch(r"(?:all|each|the) (.+ this way)", text):
        return read_those(those[1])
    if taken := re.fullmatch(r"(an?|up to (?:that many|\w+)) (.+ this way)", text):
        done, most = read_those(taken[2]), read_count(taken[1].removeprefix("up to "))
        if done and most is not None:
            return Some(Objects(), 0 if " " in taken[1] else most, most, among=True, of=done)
    among = _AMONG.fullmatch(text)
    if among is None:
        return None
    is_any = text[among.end(1) :].startswith(" of ")
    some = _several(f"{among[1]} of cards" if among[1] == "any number" else
                    f"{among[1]} cards" if is_any else among[1])  # fmt: skip
    if isinstance(some, Every):
        some = Some(some.objects, ALL, None)
    if not isinstance(some, Some) or ("and/or" in text and some.most == 1):
        return None
    is_plain = some.objects.filter == terms.Is("card") and some.tie is None
    return replace(some, objects=Objects() if is_plain else some.objects, among=True)


def read_tie(text: str) -> tuple[str, Tie | None]:
    """The noun phrase without the words that tie its objects together, and the tie."""
    found = _TIE.search(text)
    most = read_count(found[4] or "0") if found else None
    if found is None or most is None:
        return text, None
    how: Any = found[1] or found[2] or found[3]
    return text.replace(found[0], ""), Tie(how, most)


def _several(text: str) -> Pick | None:
    if zones := _ZONE_OF.fullmatch(text):
        whose = terms.YOURS if zones[1] == "your" else terms.ControlledBy(Who.THAT)
        return Every(Objects(whose, tuple(Zone(each) for each in zones.groups()[1:] if each)))
    if " as another " in text:  # It would be taken for other than the source.
        return None
    if " at random" in text:
        plain = _several(text.replace(" at random", "", 1))
        is_fixed = isinstance(plain, Some) and plain.least == plain.most and plain.tie is None
        return replace(plain, at_random=True) if plain and is_fixed else None
    if re.fullmatch(r"the top \w+ card of your graveyard", text):
        top = phrases.read_objects(text)
        return Some(top) if top else None
    if text.startswith("each of up to "):
        return _several(text.removeprefix("each of "))
    if re.match(r"all other cards [\w ]*exiled with ~", text):  # Other than which is not kept.
        return None
    word, _, rest = text.partition(" ")
    if word in ("all", "each") and not re.match(r"the (?:creature|permanent)\b", rest):
        objects = phrases.read_objects(rest.removeprefix("the ") if word == "all" else rest)
        return Every(objects) if objects else None
    text, tie = read_tie(text)
    some = _SOME.fullmatch(text)
    if some and some[1] == "another":
        objects = phrases.read_some(text)
        return Some(objects) if objects else None
    objects = phrases.read_described(some[2]) if some else None
    if some is None or objects is None:
        return None
    if some[1] in ("any number of", "one or more"):
        return Some(objects, int(some[1] == "one or more"), None, tie=tie)
    count = read_count(some[1].removeprefix("up to "))
    if count is None:
        return None
    return Some(objects, 0 if some[1].startswith("up to ") else count, count, tie=tie)


def _together(text: str) -> Pick | None:
    """ "Target artifact and target enchantment". Each part must begin as a phrase of its own."""
    for first, second in cuts(text.removeprefix("each of "), r",? and |, "):
        one = read_pick(first) if _OWN_PHRASE.match(second) else None
        other = one and (read_pick(second) or (_PLAYERS.get(second) if "each" in second else None))
        parts = (one, *other.picks) if isinstance(other, Together) else (one, other)
        if (
            one
            and other
            and all(isinstance(p, Targeted | Every | Seats) or p == SOURCE for p in parts)
        ):
            # In "all creatures and all lands you control", the end may or may not be for both.
            is_open = isinstance(one, Every) and "control" in second and "control" not in first
            return None if is_open else Together(tuple(part for part in parts if part))
    return None


def read_place(text: str) -> Place | None:
    return next((place for words, place in _PLACES if words.fullmatch(text)), None)


@lru_cache(maxsize=2048)
def read_test(text: str) -> Condition | None:
    """A condition, in which "it" is the subject. It may ask how the source was cast."""
    if text.endswith(" this way"):
        return read_deed_test(text)
    if text == "its power is greater than each other creature's power":
        rival = terms.StatIs("power", ">=", terms.StatOf("power", "subject"))
        rivals = terms.all_of(terms.HasType("creature"), terms.Non(terms.SUBJECT), rival)
        return terms.Compare(terms.Count(Objects(rivals)), "==", 0)
    if how := _HOW_CAST.fullmatch(text):
        return terms.Chose(next(filter(None, how.groups())))
    if way := re.fullmatch(r"that creature was cast for its (\w+) cost", text):
        so_cast = Objects(terms.all_of(terms.SUBJECT, terms.CastWith(way[1])))
        return terms.Compare(terms.Count(so_cast), ">=", 1)
    if text == "there is no monarch":
        return terms.Compare(terms.PlayerCounters("monarch", Who.ANYONE), "==", 0)
    if cast := _CAST.fullmatch(text):
        return terms.ThisIs(terms.CastFrom((Zone.HAND,) if cast[1] else terms.CARD_ZONES))
    if text == "you cast it from anywhere other than your hand":
        return terms.ThisIs(terms.CastFrom(terms.CARD_ZONES[1:]))
    if bound := re.fullmatch(r"x is (at most|at least|more than|exactly) (.+)", text):
        amount = phrases.read_amount(bound[2])
        return None if amount is None else terms.Compare(terms.X(), _BOUNDS[bound[1]], amount)
    if most := re.fullmatch(
        r"its (power|toughness) is greater than each other creature's \1", text
    ):
        stat: terms.Stat = "power" if most[1] == "power" else "toughness"
        as_great = terms.StatIs(stat, ">=", terms.StatOf(stat, "subject"))
        rivals = terms.all_of(terms.HasType("creature"), terms.Non(terms.SUBJECT), as_great)
        return terms.Compare(terms.Count(Objects(rivals)), "==", 0)
    if text == "there is no monarch":
        return terms.Compare(terms.PlayerCounters("monarch", Who.ANYONE), "==", 0)
    if re.fullmatch(r"you controlled that (?:permanent|creature)", text):
        return phrases.read_condition(phrases.resolve_it("you control it", "subject"))
    text = re.sub(r"^it was (?=an? [\w ]+ card$)", "it is ", text)  # A card keeps its types.
    return phrases.read_condition(text) or phrases.read_condition(
        phrases.resolve_it(text, "subject")
    )


def read_test_about(text: str) -> tuple[Condition, Pick] | None:
    """A condition, and its subject: `IT`, or what "that creature" or "that spell" stands for."""
    if plain := read_test(text):
        return plain, IT
    text = _AS_IT_WAS.sub(r"\1 is ", text)
    if text.startswith(("it is ", "its mana value is ")) and (plain := read_test(text)):
        return plain, IT
    named = _THAT_THING.findall(text)
    if len(named) != 1 or re.search(
        r"\bits?\b", text.removesuffix(" on it").replace("for its", "")
    ):
        return None
    about = Known("spell") if named[0] == "spell" else THAT
    text = (
        _THAT_THING.sub("it", text).replace("it's ", "its ").replace("it had mana", "it has mana")
    )
    if how := re.fullmatch(r"it was cast for its (\w+) cost", text):
        such = terms.all_of(terms.SUBJECT, terms.CastWith(how[1]))
        return terms.Compare(terms.Count(Objects(such, tuple(Zone))), ">=", 1), about
    test = None if re.search(r"\b(?:was|had|cast)\b", text) else read_test(text)
    return (test, about) if test else None


def yours(pick: Pick, zone: Zone) -> Pick:
    """The pick, kept to what its player has in this zone (CR 701.9a, 701.21a)."""
    if isinstance(pick, Some | Every) and not getattr(pick, "among", False):
        mine = terms.all_of(pick.objects.filter, terms.YOURS)
        return replace(pick, objects=Objects(mine, (zone,)))
    return pick


def is_placed(pick: Pick) -> bool:
    """False for "a card" whose zone the words leave open."""
    if isinstance(pick, Together):
        return all(map(is_placed, pick.picks))
    if isinstance(pick, Some) and pick.among:
        return True
    return not isinstance(pick, Some | Every) or Zone.LIBRARY not in pick.objects.zones


slot("count", read_count)
slot("pick", read_pick)
slot("players", read_players)
slot("place", read_place)
slot("test", read_test)
