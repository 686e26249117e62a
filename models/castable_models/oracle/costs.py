"""Costs as cards word them (CR 118): before a colon, after a keyword, in a sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec.structs import replace

from castable_models.mana import ManaCost, parse_mana_cost
from castable_models.oracle.cost_objects import how_many_of, placed, plain_count, untied
from castable_models.oracle.patterns import Rewordings, lazy
from castable_models.oracle.phrases import read_number, read_objects
from castable_models.oracle.templates import MAX_TEXT, Rules, slot
from castable_models.vocabulary.costs import (
    Costs,
    FromLibrary,
    Gesture,
    OneOf,
    PayLife,
    PayMana,
    PayManaCost,
    PayPlayerCounters,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    Total,
    UntapSymbol,
    Use,
    Verb,
    Waterbend,
)
from castable_models.vocabulary.terms import (
    THIS,
    YOURS,
    Amount,
    Bears,
    Compare,
    Count,
    Divided,
    Extreme,
    HasType,
    Meets,
    Objects,
    OfPlayers,
    Scaled,
    ThisTurn,
    Topmost,
    Unstated,
    X,
    Zone,
    all_of,
)

_PARTS: Rules[Costs] = Rules()
_AT_LEAST_ONE = Extreme("greatest", (X(), 1))
_GERUNDS = {
    "paying": "pay", "discarding": "discard", "sacrificing": "sacrifice", "exiling": "exile",
    "removing": "remove", "returning": "return", "tapping": "tap", "revealing": "reveal",
    "foraging": "forage", "collecting": "collect", "waterbending": "waterbend",
    "blighting": "blight", "beholding": "behold", "putting": "put", "milling": "mill",
}  # fmt: skip
_GERUND = lazy(rf"(?:^|(?<=, )|(?<= and )|(?<= or ))(?:{'|'.join(_GERUNDS)})\b")
_PLAINER = Rewordings(
    (r"exile ~ and (\w+)s you control named ([\w ]+) and ([\w ]+)$",
     r"exile ~, exile an \1 you control named \2, exile an \1 you control named \3"),
)  # fmt: skip
_MOST_JOINTS = 12
"""More commas and conjunctions than any printed cost has. It bounds the search for a reading."""


@lru_cache(maxsize=8192)
def read_cost(text: str) -> Costs | None:
    """The parts of a whole cost, or None unless every word of it is read."""
    if len(text) > MAX_TEXT or len(re.findall(", | and | or ", text)) > _MOST_JOINTS:
        return None
    cost = _read(_PLAINER.apply(_GERUND.sub(lambda word: _GERUNDS[word[0]], text)))
    # "Any number" is read as X, which must not be taken for an X that the cost already has.
    if re.search(r"remove (?:any number of|one or more)", text) and re.search(r"\bx\b", text):
        return None
    return cost


slot("cost", read_cost)


def yours(word: str) -> Objects:
    """The permanents of a type that you control."""
    return Objects(all_of(HasType(word), YOURS))


def evidence(amount: Amount) -> Use:
    """CR 701.59a."""
    return Use(Verb.EXILE, Objects(YOURS, (Zone.GRAVEYARD,)), Total("mana_value", amount))


def use_this(verb: Verb, zone: Zone = Zone.BATTLEFIELD) -> Use:
    return Use(verb, Objects(THIS, (zone,)))


@lru_cache(maxsize=8192)
def _read(text: str) -> Costs | None:
    return _PARTS.read(text) or _listed_choices(text) or _joined(text)


def _listed_choices(text: str) -> Costs | None:
    """ "Sacrifice a creature, discard a card, or pay {4}"."""
    if ", or " not in text:
        return None
    choices = [_read(choice) for choice in re.split(r", or |, ", text)]
    return (OneOf(tuple(c for c in choices if c)),) if all(choices) else None


def _joined(text: str) -> Costs | None:
    """A comma binds loosest, then "or", then "and"."""
    for joint in (", and ", ", ", " or ", " and "):
        for left, right in _cuts(text, joint):
            first = _read(left)
            second = first and (_read(right) or _read(_with_verb_of(left, right)))
            if first and second:
                if joint == " or ":
                    return (OneOf((*_choices(first), *_choices(second))),)
                return _both(first, second, right)
    return None


def _cuts(text: str, joint: str) -> Iterator[tuple[str, str]]:
    for found in re.finditer(joint, text):
        yield text[: found.start()], text[found.end() :]


def _with_verb_of(left: str, right: str) -> str:
    """ "Sacrifice a Swamp and a Forest": the second part borrows the verb of the last before it."""
    verb = re.findall(r"(?:^|, | and )(sacrifice|discard|exile|tap|pay)\b", left)
    # A place named only at the end ("from your graveyard") may belong to both parts.
    if not verb or (" from " in right and " from " not in left):
        return ""
    return f"{verb[-1]} {right}"


def _choices(cost: Costs) -> tuple[Costs, ...]:
    return cost[0].choices if len(cost) == 1 and isinstance(cost[0], OneOf) else (cost,)


def _both(first: Costs, second: Costs, words: str) -> Costs | None:
    if words == "pay its mana cost" and isinstance(first[-1], Use):
        # "Its" is the object just used, not the card being played.
        return (
            (*first[:-1], replace(first[-1], pays_its_cost=True)) if first[-1].count == 1 else None
        )
    return first + second


@_PARTS.on(r"(\{\S+), \{t\} or (\{\S+), \{t\}")
def _either_and_tap(first: str, second: str) -> Costs | None:
    return _read(f"{first} or {second}, {{t}}")


@_PARTS.on(r"(?:pay )?((?:\{[^{}]+\})+)")
def _symbols(symbols: str) -> Costs | None:
    if symbols in ("{t}", "{q}"):
        return (TapSymbol() if symbols == "{t}" else UntapSymbol(),)
    if not symbols.replace("{e}", ""):
        return (PayPlayerCounters("energy", symbols.count("{e}")),)
    mana = parse_mana_cost(symbols)
    return None if mana is None else (PayMana(mana),)


@_PARTS.on(r"(?:pay )?<mana> for each <each_this>")
def _mana_for_each(mana: ManaCost, times: Amount) -> Costs:
    return (PayMana(mana, times),)


@_PARTS.on(r"(?:pay )?(?:its|~'s|(enchanted creature's)) mana cost")
def _mana_cost(host: str | None) -> Costs:
    return (PayManaCost(bool(host)),)


@_PARTS.on(r"pay <amount> \{e\}", r"pay an amount of \{e\} equal to <amount_subject>")
def _energy(amount: Amount) -> Costs:
    return (PayPlayerCounters("energy", amount),)


@_PARTS.on(r"pay one or more \{e\}")
def _some_energy() -> Costs:
    return (PayPlayerCounters("energy", _AT_LEAST_ONE),)


@_PARTS.on(r"pay <amount> life", r"pay life equal to <amount_subject>")
def _life(amount: Amount) -> Costs:
    return (PayLife(amount),)


@_PARTS.on(r"pay <number> life for each <each_this>")
def _life_for_each(life: int, times: Amount) -> Costs:
    return (PayLife(times if life == 1 else Scaled(times, life)),)


@_PARTS.on(r"pay half your life, rounded (up|down)")
def _half_life(way: str) -> Costs:
    return (PayLife(Divided(OfPlayers("life"), 2, way == "up")),)


@_PARTS.on(r"\[?([+-]?)(\d{1,3}|x)\]?")
def _loyalty(sign: str, digits: str) -> Costs | None:
    """CR 606.4."""
    amount: Amount = X() if digits == "x" else int(digits)
    if not sign and amount != 0:
        return None
    return (RemoveCounters("loyalty", amount) if sign == "-" else PutCounters("loyalty", amount),)


@_PARTS.on(r"waterbend \{(\d{1,3}|x)\}")
def _waterbend(digits: str) -> Costs:
    return (Waterbend(X() if digits == "x" else int(digits)),)


@_PARTS.on(r"collect evidence <amount>")
def _evidence(amount: Amount) -> Costs:
    return (evidence(amount),)


@_PARTS.on(r"forage")
def _forage() -> Costs:
    """CR 701.61a."""
    exile = Use(Verb.EXILE, Objects(YOURS, (Zone.GRAVEYARD,)), 3)
    return (OneOf(((exile,), (Use(Verb.SACRIFICE, yours("food")),))),)


@_PARTS.on(r"blight <amount>")
def _blight(amount: Amount) -> Costs:
    """CR 701.68a."""
    return (PutCounters("-1/-1", amount, yours("creature").filter),)


@_PARTS.on(r"behold <number> <objects>( and exile it)?")
def _behold(count: int, objects: Objects, exiled: str | None) -> Costs:
    """CR 701.4a."""
    held = Objects(all_of(objects.filter, YOURS), (Zone.BATTLEFIELD, Zone.HAND))
    return (Use(Verb.EXILE if exiled else Verb.CHOOSE, held, count),)


@_PARTS.on(r"choose a creature type and (behold \w+ creatures) of that type")
def _behold_alike(behold: str) -> Costs | None:
    match _read(behold):
        case (Use() as use,):
            return (replace(use, tie="creature_type"),)
    return None


@_PARTS.on(r"discard the last card you drew this turn")
def _last_drawn() -> Costs:
    drew = Meets(Compare(ThisTurn("cards_drawn"), ">=", 1))
    last = all_of(YOURS, drew, Unstated("whether it is the last card that you drew"))
    return (Use(Verb.DISCARD, Objects(last, (Zone.HAND,))),)


@_PARTS.on(r"(mill) <amount> cards?", r"(exile) the top <amount> cards of your library")
def _from_library(verb: Literal["mill", "exile"], amount: Amount) -> Costs:
    return (FromLibrary(verb, amount),)


@_PARTS.on(r"exile the top card of your library")
def _top_card() -> Costs:
    return (FromLibrary("exile", 1),)


@_PARTS.on(
    r"(exert ~|reveal your hand|reveal the (?:creature type|player) you chose|roll a d\d+"
    r"|flip a coin|choose (?:an opponent|a creature type|a color|a number(?: between \d+ and \d+)?)"
    r"|get \w+ poison counters?"
    r"|(?:have )?(?:an opponent|each other player) gains? \d+ life)"
)
def _gesture(text: str) -> Costs:
    return (Gesture(text),)


@_PARTS.on(r"(discard|exile) your (hand|graveyard)")
def _whole_zone(verb: str, zone: str) -> Costs:
    return (Use(Verb(verb), Objects(YOURS, (Zone(zone),)), "all"),)


@_PARTS.on(r"(exile|reveal) ~ (?:from|in) your (hand|graveyard)")
def _this_card(verb: str, zone: str) -> Costs:
    return (use_this(Verb(verb), Zone(zone)),)


@_PARTS.on(r"exile the top (?:(two|three|four) )?(.+) of your graveyard")
def _top_of_graveyard(number: str | None, words: str) -> Costs | None:
    count, cards = read_number(number or "one"), read_objects(words)
    if count is None or cards is None:
        return None
    top = all_of(Topmost(cards.filter, count), YOURS)
    return (Use(Verb.EXILE, Objects(top, (Zone.GRAVEYARD,)), count),)


@_PARTS.on(r"(exile .+) face up")
def _face_up(exile: str) -> Costs | None:
    return _read(exile)


@_PARTS.on(r"sacrifice half the <objects>, rounded (up|down)")
def _half(objects: Objects, way: str) -> Costs | None:
    own = placed(Verb.SACRIFICE, objects)
    return (Use(Verb.SACRIFICE, own, Divided(Count(own), 2, way == "up")),) if own else None


@_PARTS.on(r"(sacrifice|exile|discard|tap|untap) ~")
def _this(verb: str) -> Costs:
    return (use_this(Verb(verb), Zone.HAND if verb == "discard" else Zone.BATTLEFIELD),)


@_PARTS.on(r"exile ~ and (\S+ other .+ from your graveyard)")
def _this_and_others(others: str) -> Costs | None:
    rest = _read(f"exile {others}")
    return (use_this(Verb.EXILE, Zone.GRAVEYARD), *rest) if rest else None


@_PARTS.on(r"(remove .+ from ~) and (sacrifice|exile|return) it(.*)")
def _counters_and_this(removal: str, verb: str, rest: str) -> Costs | None:
    return _read(f"{removal}, {verb} ~{rest}")


@_PARTS.on(r"remove (.+?) (?:(\S+|\S+ strike) )?counters? from (among )?(.+)")
def _remove_counters(number: str, kind: str | None, among: str | None, place: str) -> Costs | None:
    if kind and f"{number} {kind}" in _OPEN_COUNTS:
        number, kind = f"{number} {kind}", None
    amount = _OPEN_COUNTS[number] if number in _OPEN_COUNTS else plain_count(number)
    if amount is None:
        return None
    if place == "~":
        return (RemoveCounters(kind, amount),)
    holders = read_objects(place if among else re.sub(r"^an? ", "", place))
    if holders is None or not {Zone.BATTLEFIELD, Zone.EXILE}.issuperset(holders.zones):
        return None
    return (RemoveCounters(kind, amount, holders.filter, not among, holders.zones),)


_OPEN_COUNTS: dict[str, Amount | Literal["all"]] = {
    "all": "all", "any number of": X(), "one or more": _AT_LEAST_ONE,
}  # fmt: skip


@_PARTS.on(r"remove (an? \S+ counter) or (an? \S+ counter)( from .+)")
def _remove_either(first: str, second: str, place: str) -> Costs | None:
    return _read(f"remove {first}{place} or remove {second}{place}")


@_PARTS.on(r"put (\S+) (\S+) counters? on (?:~|an? (.+))")
def _put_counters(number: str, kind: str, place: str | None) -> Costs | None:
    amount, holders = plain_count(number), read_objects(place) if place else None
    if amount is None or (place and (holders is None or holders.zones != (Zone.BATTLEFIELD,))):
        return None
    return (PutCounters(kind, amount, holders.filter if holders else None),)


@_PARTS.on(r"discard (.+) at random")
def _discard_at_random(words: str) -> Costs | None:
    match _use("discard", words):
        case (Use() as use,):
            return (msgspec.structs.replace(use, at_random=True),)
    return None


@_PARTS.on(r"return (.+) to (?:its|their) owners?'s? hands?")
def _return(words: str) -> Costs | None:
    return _use(Verb.RETURN, words)


@_PARTS.on(r"put (.+) on (?:top|the bottom) of (?:your|its owner's) library")
def _to_library(words: str) -> Costs | None:
    return _use(Verb.TO_LIBRARY, words)


@_PARTS.on(r"put (.+) into (?:its owner's|that player's|their owners') graveyards?")
def _to_graveyard(words: str) -> Costs | None:
    return _use(Verb.TO_GRAVEYARD, words)


@_PARTS.on(r"unattach an equipment from ~")
def _unattach() -> Costs | None:
    return _use(Verb.CHOOSE, "an equipment attached to ~")


@_PARTS.on(r"unattach (~|@)")
def _unattach_itself(name: str) -> Costs | None:
    """There must be a permanent for it to come off."""
    itself = read_objects(name)
    return (Use(Verb.CHOOSE, Objects(Bears(itself.filter))),) if itself else None


@_PARTS.on(r"(sacrifice|discard|exile|tap|untap|reveal|choose) (.+)")
def _use(verb: str, words: str) -> Costs | None:
    words, tie = untied(words)
    words, different = re.subn(r" with different names$", "", words)
    counted = how_many_of(words)
    # "An Island card and another card" is two costs, which the phrase readers would take for one.
    if counted is None or re.search(r" and (?:an?|another|~)(?: |$)|, an? (?!.*\bor\b)", words):
        return None
    count, phrase, optional = counted
    found = read_objects(phrase)
    objects = found and placed(Verb(verb), found)
    if objects is None or (different and not isinstance(count, int)):
        return None
    use = Use(Verb(verb), objects, count, tie=tie, different_names=bool(different))
    if count == 1 and re.match(r"any number of|one or more|up to (?!one )", words):
        use = replace(use, or_more=True)
    return (OneOf(((), (use,))) if optional else use,)
