"""Cards that never reach a graveyard (CR 614.1a), where they could have paid a cost."""

import re

from msgspec.structs import replace

from castable_models.oracle.statics.subjects import read_subject
from castable_models.oracle.statics.table import SENTENCES, Abilities, read_slot
from castable_models.vocabulary.abilities import OWN
from castable_models.vocabulary.casting import LeavesTo
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.terms import (
    ANYTHING,
    CARD_ZONES,
    THIS,
    Filter,
    Is,
    OwnedBy,
    Who,
    Zone,
    all_of,
)

_WHOSE = {"your": OwnedBy(Who.YOU), "an opponent's": OwnedBy(Who.OPPONENT)}
_EXILE = (
    r"(?:exile (?:it|that card|that creature)(?: with an? \w+ counter on it)? instead"
    r"|instead exile (?:it|that card|that creature)"
    r"(?: with \w+ \w+ counters? on it"
    r"| and (?:you gain \d+ life|(?:create|take an extra|put) [^.]*))?)"
)


def _kind(words: str) -> Filter | None:
    words = re.sub(r"^an? ", "", words)
    if words == "card or token":
        return ANYTHING
    if wide := re.fullmatch(r"(.+) permanent, spell, or card not on the battlefield", words):
        quality: Filter | None = read_slot("filter", wide[1])
        return quality
    subject = read_subject(re.sub(r"^another ", "other ", words))
    return subject and subject.objects.filter


def _exiled(kind: Filter, from_zones: tuple[Zone, ...] | None, how: str) -> Abilities:
    marked = re.search(r" with (an?|two|three) (\w+) counters? on it", how)
    marks = ((marked[2], {"two": 2, "three": 3}.get(marked[1], 1)),) if marked else ()
    if kind == THIS and from_zones is None:
        return (ExileInstead(kind, marks=marks, zones=tuple(Zone)),)  # CR 113.6
    return (ExileInstead(kind, from_zones, marks=marks),)


@SENTENCES.on(
    r"if (.+?) would be put into (a|your|an opponent's) graveyard"
    rf"(?: from (anywhere|the battlefield))?, ({_EXILE})"
)
def _in_place_of_a_graveyard(
    words: str, whose: str, origin: str | None, how: str
) -> Abilities | None:
    kind = _kind(words)
    if kind is None:
        return None
    in_play = origin == "the battlefield" or (
        not origin and "permanent" in words and "card" not in words
    )
    such = all_of(kind, _WHOSE.get(whose, ANYTHING))
    return _exiled(such, (Zone.BATTLEFIELD,) if in_play else None, how)


@SENTENCES.on(
    r"if ~ would be put into a graveyard from anywhere, (?:reveal ~ and )?shuffle it into its "
    r"owner's library instead"
)
def _shuffled_away() -> Abilities:
    return (
        ExileInstead(THIS, to=Zone.LIBRARY, zones=tuple(Zone)),
        LeavesTo(Zone.LIBRARY, zones=OWN),
    )


@SENTENCES.on(
    r"if ~ would die, put it on (?:top|the bottom) of its owner's library instead",
    r"if ~ would die, shuffle it into your library instead",
)
def _back_to_the_library() -> Abilities:
    return (ExileInstead(THIS, (Zone.BATTLEFIELD,), Zone.LIBRARY),)


@SENTENCES.on(rf"if (.+?) would die, ({_EXILE})")
def _in_place_of_dying(words: str, how: str = "") -> Abilities | None:
    kind = _kind(words)
    return _exiled(kind, (Zone.BATTLEFIELD,), how) if kind else None


@SENTENCES.on(
    r"if (.+?) would leave the battlefield, exile it instead(?: of putting it anywhere else)?"
)
def _in_place_of_leaving(words: str) -> Abilities | None:
    kind = _kind(words)
    return (ExileInstead(kind, (Zone.BATTLEFIELD,), wherever_to=True),) if kind else None


@SENTENCES.on(r"if (.+) would die or (.+) not on the battlefield( would be put into .+)")
def _dying_or_otherwise(dying: str, cards: str, rest: str) -> Abilities | None:
    first = _in_place_of_dying(dying)
    match SENTENCES.read(f"if {cards}{rest}"):
        case (ExileInstead() as second,) if first:
            return (*first, replace(second, from_zones=(*CARD_ZONES, Zone.STACK)))
    return None


@SENTENCES.on(
    r"if a card would be put into <whose> graveyard from anywhere, instead that card is revealed "
    r"and put on the bottom of that player's library"
)
def _under_the_library(whose: Who) -> Abilities:
    return (ExileInstead(all_of(Is("card"), OwnedBy(whose)), to=Zone.LIBRARY),)
