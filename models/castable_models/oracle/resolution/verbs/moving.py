"""Clauses that move cards and permanents, or turn cards up, whoever does it."""

import re
from typing import Any

from msgspec.structs import replace

from castable_models.oracle.clauses import items
from castable_models.oracle.phrases import read_number, read_objects, read_some
from castable_models.oracle.phrases.words import COUNTER, ORDINALS
from castable_models.oracle.resolution.picks import is_placed, read_pick, read_players
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.effects import (
    CONTROLLER,
    IT,
    THAT,
    Act,
    ChooseWord,
    Extract,
    Instructions,
    KeepOnly,
    Known,
    OneWay,
    Pick,
    Place,
    Put,
    Seats,
    Shuffle,
    Some,
    Tie,
    Together,
    Top,
)
from castable_models.vocabulary.terms import YOURS, Is, Objects, Who, Zone, all_of, narrowed

MOVING: Rules[Instructions] = Rules()
"""As with `CLAUSES`, each names who does it."""

WITH_COUNTERS = rf"(?: with (\w+) (?:additional )?{COUNTER} counters? on (?:it|them|each of them))?"
_CONTROL = r"(?: under (your|its owner's|their owners?'s?) control)?"
_A_LIBRARY = r"(?:your|§'s|its owner's|their owners?'s?) librar(?:y|ies)"


def counters_of(number: str | None, kind: str | None) -> tuple[tuple[str, int], ...] | None:
    if number is None or kind is None:
        return ()
    count = read_number(number)
    return None if count is None else ((kind, count),)


@MOVING.on(rf"<players> exiles? <pick>{WITH_COUNTERS}")
def _exile(who: Pick, what: Pick, number: str | None, kind: str | None) -> Instructions | None:
    counters = counters_of(number, kind)
    if counters is None or not is_placed(what):
        return None
    return (Put(what, "exile", who=who, counters=counters),)


@MOVING.on(r"<players> exiles? <pick> face down")
def _exile_face_down(who: Pick, what: Pick) -> Instructions | None:
    return (Put(what, "exile", who=who, face_down=True),) if is_placed(what) else None


@MOVING.on(r"you exile <pick> until ~ leaves the battlefield")
def _exile_for_now(what: Pick) -> Instructions | None:
    return (Put(what, "exile", until_it_leaves=True),) if is_placed(what) else None


@MOVING.on(
    r"you exile (your|(?:any number of )?target#\d+ (?:player|opponent)s?'s?"
    r"|each (?:opponent|player)'s) graveyards?"
)
def _exile_graveyard(whose: str) -> Instructions | None:
    who = read_players("you" if whose == "your" else re.sub(r"'s?$", "", whose))
    return (Act("exile_graveyard", who),) if who else None


@MOVING.on(rf"<players> (?:return|put)s? <pick> <place>{_CONTROL}{WITH_COUNTERS}")
def _put(
    who: Pick, what: Pick, to: Place, control: str | None, number: str | None, kind: str | None
) -> Instructions | None:
    """CR 110.2a: it enters under the control of the player who puts it there."""
    counters = counters_of(number, kind)
    if counters is None or not is_placed(what):
        return None
    is_yours = control == "your" or (control is None and who == CONTROLLER)
    return (Put(what, to, is_yours, who=who, counters=counters),)


@MOVING.on(
    r"you (?:return|put) (?:it|him|her) (?:on)?to the battlefield (tapped and )?transformed"
    rf"(?: under (your|(?:its|his|her) owner's) control)?{WITH_COUNTERS}"
)
def _put_transformed(
    tapped: str | None, control: str | None, number: str | None, kind: str | None
) -> Instructions | None:
    to: Place = "tapped" if tapped else "battlefield"
    counters = counters_of(number, kind)
    if counters is None:
        return None
    return (Put(IT, to, control in (None, "your"), True, counters=counters),)


@MOVING.on(
    rf"you (?:return|put) (~|it|that card) from your (graveyard|hand) <place>{WITH_COUNTERS}"
)
def _put_from(
    words: str, origin: str, to: Place, number: str | None, kind: str | None
) -> Instructions | None:
    what, counters = read_pick(words), counters_of(number, kind)
    if what is None or counters is None:
        return None
    return (Put(what, to, counters=counters, origin=Zone(origin)),)


@MOVING.on(r"you exile (~|it|that card) from your graveyard")
def _exile_from(words: str) -> Instructions | None:
    return _put_from(words, "graveyard", "exile", None, None)


@MOVING.on(r"(you (?:return|put) .+ the battlefield) attached to (that creature|~|target#.+)")
def _put_attached(words: str, bearer: str) -> Instructions | None:
    do, host = MOVING.read(words), read_pick(bearer)
    return (replace(do[0], host=host),) if do and host and isinstance(do[0], Put) else None


@MOVING.on(r"(you return it to the battlefield under its owner's control) as an enchantment")
def _put_as_enchantment(words: str) -> Instructions | None:
    do = MOVING.read(words)
    return do and (replace(do[0], type_line="Enchantment"),)


@MOVING.on(
    r"<players> chooses? ([^.]+?) § controls(?:, then| and) sacrifices the rest",
)
def _keep_some(who: Pick, words: str) -> Instructions | None:
    kept = read_pick(words)
    return (KeepOnly(who, kept.objects, (kept,)),) if isinstance(kept, Some) else None


@MOVING.on(
    r"<players> chooses (an? [^.]+?) from among the (nonland permanents) § controls, "
    r"then sacrifices the rest"
)
def _keep_one_of_each(who: Pick, kinds: str, noun: str) -> Instructions | None:
    among = read_objects(noun)
    if among is None:
        return None
    choices = [read_some(kind) for kind in items(kinds)]
    picks = tuple(Some(narrowed(among, each.filter)) for each in choices if each)
    return (KeepOnly(who, among, picks),) if len(picks) == len(choices) else None


@MOVING.on(
    r"for each player, you choose from among the permanents that player controls ([^.]+)\. "
    r"then each player sacrifices all other nonland permanents they control"
)
def _keep_your_choice(kinds: str) -> Instructions | None:
    choices, among = [read_some(kind) for kind in items(kinds)], read_objects("nonland permanents")
    picks = tuple(Some(each) for each in choices if each)
    if among is None or len(picks) != len(choices):
        return None
    return (KeepOnly(Seats(Who.ANYONE), among, picks, you_choose=True),)


@MOVING.on(r"<players> discards (?:that card|those cards)")
def _discard_those(who: Pick) -> Instructions:
    return (Act("discard", THAT, who),)


@MOVING.on(
    r"you may put (an? [\w -]+ card) and/or (an? [\w -]+ card) "
    r"(from among (?:them|the revealed cards|the milled cards)|from your hand) <place>"
)
def _put_either_or_both(one: str, other: str, origin: str, to: Place) -> Instructions | None:
    """The cards move together, and one that is both may stand for either."""
    picks = [read_pick(f"{kind} {origin}") for kind in (one, other)]
    options = tuple(replace(pick, least=0) for pick in picks if isinstance(pick, Some))
    return (Put(Together(options), to),) if len(options) == 2 else None


@MOVING.on(r"you put your commander into your hand from the command zone")
def _take_commander() -> Instructions:
    return (Put(Some(Objects(all_of(Is("commander"), YOURS), (Zone.COMMAND,))), "hand"),)


@MOVING.on(rf"you put <pick> into {_A_LIBRARY} (second|third|fourth|fifth) from the top")
def _put_deep(what: Pick, place: str) -> Instructions | None:
    return (Put(what, "top", depth=ORDINALS[place] - 1),) if is_placed(what) else None


@MOVING.on(r"its owner puts it on (?:their choice of )?the top or bottom of §'s library")
def _put_either_end() -> Instructions:
    ways = (("bottom", (Put(IT, "bottom"),)), ("top", (Put(IT, "top"),)))
    return (OneWay(ways, Known("its owner")),)


@MOVING.on(rf"<players> shuffles? <pick> into {_A_LIBRARY}")
def _shuffle_in(who: Pick, what: Pick) -> Instructions | None:
    return (Put(what, "shuffled", who=who, shuffles=True),) if is_placed(what) else None


@MOVING.on(r"<players> shuffles(?: §'s library)?")
def _shuffle(who: Pick) -> Instructions:
    return (Shuffle(who),)


@MOVING.on(r"<players> reveals §'s hand", r"you look at <players>'s hand")
def _see_hand(who: Pick) -> Instructions | None:
    return None if who == CONTROLLER else (Act("see_hand", who),)


@MOVING.on(r"<players> reveals? <pick>")
def _reveal(who: Pick, what: Pick) -> Instructions | None:
    return (Act("reveal", what, who),) if is_placed(what) else None


@MOVING.on(r"you look at <pick>")
def _look(what: Pick) -> Instructions | None:
    return (Act("look", what),) if isinstance(what, Top) else None


@MOVING.on(r"you choose (.+)")
def _choose(words: str) -> Instructions | None:
    """Later words say what becomes of them."""
    what = read_pick(words)
    is_whole = "target#" in words or (isinstance(what, Some) and what.among)
    return (Act("choose", what),) if what and is_whole else None


@MOVING.on(r"you pick an? (opponent|player|creature type|color|card name|parity)")
def _pick(what: Any) -> Instructions:
    """A choice that only this effect goes on to use."""
    if what in ("opponent", "player"):
        return (Act("choose", Seats(Who.OPPONENT if what == "opponent" else Who.ANYONE, one=True)),)
    return (ChooseWord(what),)


@MOVING.on(r"you pick <pick>")
def _pick_objects(what: Pick) -> Instructions | None:
    is_choice = isinstance(what, Some) or what == Known("linked")
    return (Act("choose", what),) if is_choice and is_placed(what) else None


@MOVING.on(
    r"you search (its owner|its controller)'s graveyard, hand, and library for "
    r"any number of cards with (?:that name|the same name as that \w+) and exile them\. "
    r"(?:then )?that player shuffles"
    r"(, then draws a card for each card exiled from their hand this way)?"
)
def _extract(whose: str, draws: str | None) -> Instructions | None:
    who = read_players(whose)
    return (Extract(who, bool(draws)),) if who else None


@MOVING.on(
    r"for each card type, you may put a card of that type "
    r"from among (?:them|the revealed cards) <place>"
)
def _one_of_each_type(to: Place) -> Instructions:
    return (Put(Some(Objects(), 0, None, True, Tie("one of each type")), to),)
