"""Numbers that text describes: "the number of Elves you control", "for each card in your hand"."""

import re
from typing import Literal

from castable_models.mana import COLOR_WORDS
from castable_models.oracle.phrases.events import read_event_count
from castable_models.oracle.phrases.nouns import read_described, read_objects, read_some
from castable_models.oracle.phrases.qualifiers import Bound
from castable_models.oracle.phrases.words import (
    ASPECT,
    ASPECTS,
    STAT,
    STATS,
    THAT_PLAYER,
    phrase,
    read_number,
)
from castable_models.oracle.templates import Rules
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import Amount, Comparison, Objects, Who

_AFTER: dict[str, Comparison] = {"more": ">=", "greater": ">=", "less": "<=", "fewer": "<="}
_BEFORE: dict[str, Comparison] = {
    "less than or equal to ": "<=",
    "equal to or less than ": "<=",
    "greater than or equal to ": ">=",
    "equal to or greater than ": ">=",
    "less than ": "<",
    "fewer than ": "<",
    "greater than ": ">",
    "more than ": ">",
    "no more than ": "<=",
    "at least ": ">=",
    "at most ": "<=",
    "equal to ": "==",
    "exactly ": "==",
}
_ONE: dict[terms.Filter, Literal["this", "host", "subject"]] = {
    terms.THIS: "this",
    terms.HOST: "host",
    terms.SUBJECT: "subject",
}
_NOTED = terms.UnstatedNumber("the numbers that were noted for it")
_FIXED: dict[str, Amount] = {
    "x": terms.X(),
    "the chosen number": terms.ChosenNumber(),
    "the last chosen number": terms.ChosenNumber(),
    # A position gives these as `chosen`.
    "the highest number you noted for cards named ~": terms.ChosenNumber(),
    **{f"the life paid as {it} entered": terms.ChosenNumber() for it in "~¤"},
    "the greatest number noted for ¤ this turn": _NOTED,
    "the greatest number of stored results on ¤ of the same value": _NOTED,
    "the greatest amount of damage dealt by a source to a permanent or player this turn": (
        terms.UnstatedNumber("the most damage that a source dealt this turn", "action")
    ),
    "the amount of mana spent to cast ~": terms.ManaSpent(),
    "the lesser of ~'s power and toughness": terms.Extreme(
        "least", (terms.StatOf("power"), terms.StatOf("toughness"))
    ),
    "your speed": terms.PlayerCounters("speed"),
    "the amount of unspent mana you have": terms.UnspentMana(),
    "the amount of {e} you have": terms.PlayerCounters("energy"),
    "your devotion to the chosen color": terms.Devotion(""),
}

_LARGEST_STAT = 30
"""More than any mana value, and than any cost that a power reduces."""

_amounts: Rules[Amount] = Rules()
COUNTS: Rules[Amount] = Rules()
"""What can follow "for each", other than objects and events. `counts.py` fills it."""


@phrase
def read_amount(text: str) -> Amount | None:
    number = read_number(text)
    return _FIXED.get(text) or _amounts.read(text) if number is None else number


@phrase
def read_each(text: str) -> Amount | None:
    """What follows "for each" or "the number of"."""
    if events := read_event_count(text):
        return events
    objects = read_described(text)
    return terms.Count(objects) if objects and is_placed(objects) else COUNTS.read(text)


def is_placed(objects: Objects) -> bool:
    """Cards cannot be counted unless the words say where they are."""
    return objects.zones != terms.CARD_ZONES


def read_bound(text: str) -> Bound | None:
    """A bound on a value: "3 or less", "greater than ~'s power", "4"."""
    return _bound(text, "==")


def read_many(text: str) -> Bound | None:
    """A bound on a count: "a", "no", "three or more", "exactly two"."""
    if text == "no":
        return "==", 0
    return (">=", 1) if text == "any" else _bound(text, ">=")


def _bound(text: str, bare: Comparison) -> Bound | None:
    words, _, last = text.rpartition(" or ")
    if last in _AFTER:
        amount = read_amount(words)
        return None if amount is None else (_AFTER[last], amount)
    for start, comparison in _BEFORE.items():
        if text.startswith(start):
            amount = read_amount(text[len(start) :])
            return None if amount is None else (comparison, amount)
    number = read_amount(text) if re.fullmatch(r"x(?: plus \w+)?", text) else read_number(text)
    return None if number is None else (bare, number)


def read_group(text: str) -> Objects | None:
    objects = read_objects(text.removeprefix("all ")) or read_some(text)
    return objects if objects and is_placed(objects) else None


@_amounts.on(r"(.+ the exiled cards) used to craft [~¤]")
def _of_materials(text: str) -> Amount | None:
    """It had materials (CR 702.167a), so a position that links none has left them out."""
    amount, linked = read_amount(text), read_each("cards exiled with ~")
    if amount is None or linked is None:
        return None
    unknown = terms.UnstatedNumber("the cards used to craft it (link them with `imprinted`)")
    return terms.IfElse(terms.Compare(linked, ">=", 1), amount, unknown)


@_amounts.on(r"the number of (.+) the targeted opponent controls")
def _of_the_targeted(things: str) -> Amount | None:
    alone = terms.Compare(terms.PlayersWho(Who.OPPONENT), "==", 1)
    count = read_each(f"{things} an opponent controls")
    unknown = terms.UnstatedNumber("which opponent is targeted")
    return None if count is None else terms.IfElse(alone, count, unknown)


@_amounts.on(
    r"the (power) of the creature (?:it|~) targets",
    r"the total (mana value) of the permanents ~ targets",
)
@COUNTS.on(r"point of ~'s target's (mana value)")
def _of_the_targets(stat: str) -> Amount:
    """As a count for each step of the number, since a cost tells targets apart only by tests."""
    steps = (terms.StatIs(STATS[stat], ">=", step) for step in range(1, _LARGEST_STAT + 1))
    return terms.Sum(tuple(map(terms.TargetCount, steps)))


@_amounts.on(r"~'s intensity")
def _intensity() -> Amount:
    """A position states it among the counters."""
    stated = terms.CountersOn("intensity", Objects(terms.THIS, tuple(terms.Zone)))
    unknown = terms.UnstatedNumber("its intensity (set `intensity` among its `counters`)")
    return terms.IfElse(terms.Compare(stated, ">=", 1), stated, unknown)


@_amounts.on(r"the (?:total )?number of <each>")
def _number_of(amount: Amount) -> Amount:
    return amount


@_amounts.on(rf"(.+)'s {STAT}", r"(~)'s (loyalty)")
def _stat_of(owner: str, stat: str) -> Amount | None:
    objects = read_some(owner)
    if objects is None or owner.startswith(("a ", "an", "one ")):
        return None
    if stat == "loyalty":
        return terms.CountersOn("loyalty", objects)
    if objects.filter in _ONE:
        return terms.StatOf(STATS[stat], _ONE[objects.filter])
    is_linked = objects.filter == terms.Is("imprinted")  # CR 607.3: several are added up.
    return terms.Aggregate("total" if is_linked else "greatest", STATS[stat], objects)


@_amounts.on(rf"the {STAT} of (.+)")
def _stat_of_the(stat: str, owner: str) -> Amount | None:
    return _stat_of(owner, stat)


@_amounts.on(rf"the (total|greatest|highest|least|lowest) {STAT} (?:of|among) (.+)")
def _aggregate(how: str, stat: str, text: str) -> Amount | None:
    objects = read_group(text)
    if objects is None:
        return None
    if how == "total":
        return terms.Aggregate("total", STATS[stat], objects)
    return terms.Aggregate("greatest" if how[0] in "gh" else "least", STATS[stat], objects)


@_amounts.on(r"your devotion to (\w+)(?: and (\w+))?")
def _devotion(*colors: str | None) -> Amount | None:
    letters = [COLOR_WORDS.get(color, "") for color in colors if color]
    return terms.Devotion("".join(letters)) if all(letters) else None


@_amounts.on(r"<whose> (starting )?life total")
def _life(who: Who, starting: str | None) -> Amount | None:
    if who in (Who.OPPONENT, Who.ANYONE):
        return None
    return terms.OfPlayers("starting_life" if starting else "life", who)


@_amounts.on(r"the (highest|lowest) life total among (?:all )?<who>")
def _extreme_life(which: str, who: Who) -> Amount:
    life = terms.OfPlayers("life", Who.THAT)
    return terms.AmongPlayers("greatest" if which == "highest" else "least", who, life)


@_amounts.on(r"the (?:total )?(?:amount of )?((?:life|(?:noncombat )?damage) .+ this turn)")
def _amount_of(text: str) -> Amount | None:
    return read_event_count(text)


@_amounts.on(r"the greatest number of (.+) an opponent (controls|has)")
def _most_of_an_opponent(things: str, verb: str) -> Amount | None:
    things, hand, _ = things.partition(" in hand")
    amount = read_each(f"{things} {THAT_PLAYER} {verb}{hand}")
    return terms.AmongPlayers("greatest", Who.OPPONENT, amount) if amount else None


@_amounts.on(rf"the greatest number of <described> that have an? {ASPECT} in common")
def _most_alike(objects: Objects, aspect: str) -> Amount:
    return terms.MostAlike(ASPECTS[aspect], objects)


@_amounts.on(r"<amount> (plus|minus) <amount>")
def _sum(left: Amount, sign: str, right: Amount) -> Amount:
    return terms.Sum((left, right if sign == "plus" else terms.Scaled(right, -1)))


@_amounts.on(r"(twice|three times) <amount>")
def _multiple(times: str, amount: Amount) -> Amount:
    return terms.Scaled(amount, 2 if times == "twice" else 3)


@_amounts.on(r"half (?:of )?<amount>,? rounded (up|down)")
def _half(amount: Amount, way: str) -> Amount:
    return terms.Divided(amount, 2, way == "up")


@_amounts.on(r"half <whose> starting life total")
def _half_starting_life(who: Who) -> Amount:
    return terms.Divided(terms.OfPlayers("starting_life"))


@_amounts.on(r"<number> (?:greater|more) than <amount>")
def _more_than(margin: int, amount: Amount) -> Amount:
    return terms.Sum((amount, margin))


@_amounts.on(r"the number of cards in the hand of the opponent with the most cards in hand")
def _largest_hand() -> Amount | None:
    return _most_of_an_opponent("cards in hand", "has")


@_amounts.on(r"<amount> as you (?:cast ~|activate this ability)")
def _when_announced(amount: Amount) -> Amount:
    return amount


@_amounts.on(r"the life total of an opponent with the most life")
def _most_life() -> Amount:
    return terms.AmongPlayers("greatest", Who.OPPONENT, terms.OfPlayers("life", Who.THAT))


@_amounts.on(r"half your life,? rounded (up|down)")
def _half_life(way: str) -> Amount:
    return terms.Divided(terms.OfPlayers("life"), 2, way == "up")
