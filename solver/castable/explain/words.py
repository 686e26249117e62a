"""Numbers, objects and costs in English."""

from collections import Counter
from collections.abc import Iterable, Sequence

from castable.board.board import Board
from castable_models.mana import COLOR_WORDS
from castable_models.vocabulary.costs import (
    Cost,
    FromLibrary,
    Gesture,
    PayLife,
    PayPlayerCounters,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    Total,
    UntapSymbol,
    Use,
    Verb,
)
from castable_models.vocabulary.terms import (
    THIS,
    YOURS,
    AllOf,
    AnyOf,
    Filter,
    HasColor,
    HasKeyword,
    HasType,
    InZone,
    Is,
    Named,
    Non,
    Objects,
    OwnedBy,
    StatIs,
    Topmost,
    Who,
    WithId,
    Zone,
)
from castable_models.vocabulary.type_words import CARD_TYPES, SUPERTYPES

MANA_WORDS = {letter: word for word, letter in COLOR_WORDS.items()} | {"C": "colorless"}
MEASURES = {"mana_value": "total mana value", "card_types": "card types"}
_NUMBERS = (
    *("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve"),
)
_HEADS = ("card", "permanent", "token", "spell")
_STATES = ("tapped", "untapped", "attacking", "blocking", "unblocked", "colorless", "historic")
_BOUNDS = {">=": " or more", "<=": " or less", "==": ""}
_PLACES = {
    Zone.HAND: "your hand", Zone.GRAVEYARD: "your graveyard", Zone.LIBRARY: "your library",
    Zone.BATTLEFIELD: "the battlefield", Zone.EXILE: "exile", Zone.COMMAND: "the command zone",
    Zone.STACK: "the stack", Zone.OUTSIDE: "outside the game",
}  # fmt: skip
_DEEDS = {
    Verb.RETURN: "return {} to hand",
    Verb.TO_LIBRARY: "put {} into the library",
    Verb.TO_GRAVEYARD: "put {} into the graveyard",
}
_IRREGULAR = {"Elf": "Elves", "Dwarf": "Dwarves", "Wolf": "Wolves", "Merfolk": "Merfolk"}


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def listed(words: Sequence[str], joint: str = "and") -> str:
    comma = "; " if any("," in word for word in words) else ", "
    return f" {joint} ".join(filter(None, (comma.join(words[:-1]), *words[-1:])))


def tallied(names: Iterable[str], most: int = 5) -> str:
    """`2 Forest and Island`, cut short after `most` different names."""
    counts = list(Counter(name.split(" // ")[0] for name in names).items())
    shown = counts if len(counts) <= most + 1 else counts[:most]
    words = [f"{count} {name}" if count > 1 else name for name, count in shown]
    rest = sum(count for _, count in counts[len(shown) :])
    return listed([*words, f"{rest} more"] if rest else words)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural(word: str) -> str:
    if word in _IRREGULAR or word.endswith("s"):
        return _IRREGULAR.get(word, word)
    return f"{word[:-1]}ies" if word.endswith(("ry", "ly", "cy", "my")) else f"{word}s"


def counted(count: int, noun: str) -> str:
    """`a card`, `another card`, `three other cards`; the noun is in the right number already."""
    if count != 1:
        return f"{number(count) if count else 'no'} {noun}"
    if noun.startswith("other "):
        return f"an{noun}"
    return f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}"


def conjuncts(test: Filter) -> list[Filter]:
    if isinstance(test, Topmost):
        return conjuncts(test.filter)
    return [p for part in test.parts for p in conjuncts(part)] if type(test) is AllOf else [test]


def noun(objects: Objects, many: bool = False) -> str:
    """`other blue cards`: what they are, without whose or where."""
    before, heads, after = [], [], []
    for test in conjuncts(objects.filter):
        if test in (YOURS, OwnedBy(Who.YOU)) or isinstance(test, InZone):
            continue
        if word := _adjective(test):
            before.append(word)
        elif word := _head(test):
            heads.append(word)
        else:
            after.append(_qualifier(test))
    before.sort(key=lambda word: word != "other")
    if Zone.BATTLEFIELD not in objects.zones and not {"card", "spell"} & set(heads):
        heads.append("card")
    heads.sort(key=lambda word: (word in _HEADS, word.islower()))
    *kinds, last = heads or ["permanent"]
    if many:
        last = " or ".join(map(plural, last.split(" or ")))
    return " ".join([*before, *kinds, last, *dict.fromkeys(after)])


def _adjective(test: Filter) -> str | None:
    match test:
        case Non(part) if part == THIS:
            return "other"
        case Non(part) if word := _adjective(part) or _head(part):
            return f"non{word}" if word.islower() else f"non-{word}"
        case HasColor(color):
            return MANA_WORDS[color]
        case HasType(word) if word in SUPERTYPES:
            return word
        case Is(state) if state in (*_STATES, "multicolored", "monocolored", "modified"):
            return state
        case AnyOf(parts) if all(words := [_adjective(part) or "" for part in parts]):
            return " or ".join(words)
    return None


def _head(test: Filter) -> str | None:
    match test:
        case HasType(word):
            return word if word in CARD_TYPES else word.title()
        case Is(state) if state in (*_HEADS, "commander"):
            return state
        case AnyOf(parts) if all(words := [_head(part) or "" for part in parts]):
            return " or ".join(words)
    return None


def _qualifier(test: Filter) -> str:
    match test:
        case StatIs(stat, comparison, int(amount)) if comparison in _BOUNDS:
            return f"with {stat.replace('_', ' ')} {amount}{_BOUNDS[comparison]}"
        case HasKeyword(keyword):
            return f"with {keyword}"
        case Named(name):
            return f"named {name.title()}"
    return "of the kind that it asks for"


def whereabouts(objects: Objects, preposition: str = "in") -> str:
    """` in your graveyard`; nothing for the battlefield alone."""
    if objects.zones == (Zone.BATTLEFIELD,):
        return ""
    tests = conjuncts(objects.filter)
    yours = YOURS in tests or OwnedBy(Who.YOU) in tests
    places = [
        f"{'on' if preposition == 'in' and zone in ('battlefield', 'stack') else preposition} "
        + (_PLACES[zone] if yours else _PLACES[zone].replace("your", "a"))
        for zone in objects.zones
    ]
    return " " + " or ".join(places)


def counters(kind: str | None, count: int) -> str:
    return f"{kind or ''} counter{'s' * (count != 1)}".lstrip()


def deed(cost: Cost, board: Board) -> str:
    """A cost that is not mana, its amounts settled, as an order: `sacrifice a creature`."""
    match cost:
        case TapSymbol():
            return "{T}"
        case UntapSymbol():
            return "{Q}"
        case PayLife(amount):
            return f"pay {amount} life"
        case PayPlayerCounters(kind, int(amount)):
            return f"pay {counted(amount, counters(kind, amount))}"
        case RemoveCounters(kind, amount, among, from_one):
            some = counted(amount, counters(kind, amount)) if isinstance(amount, int) else None
            bearer = _bearer(among)
            if among is not None and not from_one and amount != 1:
                bearer = f"among {noun(Objects(among), many=True)}"
            return f"remove {some or f'all {counters(kind, 0)}'} from {bearer}"
        case PutCounters(kind, int(amount), on):
            return f"put {counted(amount, counters(kind, amount))} on {_bearer(on)}"
        case FromLibrary(verb, int(amount)):
            cards = counted(amount, "card" if amount == 1 else "cards")
            return f"mill {cards}" if verb == "mill" else f"exile {cards} from your library's top"
        case Use(verb):
            words = _DEEDS.get(verb, f"{verb} {{}}").format(_used(cost, board))
            return words + " at random" * cost.at_random
        case Gesture(text):
            return text
    return "pay what its text asks"


def _bearer(test: Filter | None) -> str:
    return "it" if test is None or test == THIS else counted(1, noun(Objects(test)))


def _used(cost: Use, board: Board) -> str:
    objects, count = cost.objects, cost.count
    if THIS in conjuncts(objects.filter):
        return "it"
    if isinstance(objects.filter, WithId) and (pinned := board.by_id(objects.filter.id)):
        return pinned.name
    where = "" if cost.verb is Verb.DISCARD else whereabouts(objects, "from")
    if isinstance(count, int):
        return counted(count, noun(objects, count != 1)) + where + tied(cost)
    if not isinstance(count, Total):
        return f"all your {noun(objects, True)}{where}"
    return f"{noun(objects, True)}{where} with {measured(count)}"


def tied(cost: Use) -> str:
    """What its objects must share."""
    if cost.different_names:
        return " with different names"
    return f" with the same {cost.tie.replace('_', ' ')}" if cost.tie else ""


def measured(total: Total) -> str:
    if total.exactly:
        return f"{MEASURES[total.of]} exactly {total.at_least}"
    if total.of == "card_types":
        return f"{total.at_least} or more card types among them"
    return f"{MEASURES.get(total.of, 'total power')} {total.at_least} or more"
