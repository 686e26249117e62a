"""The targets of an effect: how many of what, and when they are needed (CR 601.2c)."""

import re
from typing import Any

import msgspec
from msgspec.structs import replace

from castable_models.oracle.mentions import COUNT, own_sentences, target_words
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_amount, read_condition
from castable_models.oracle.target_phrases import read_any, read_noun, read_phrase
from castable_models.oracle.text import unquoted
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import (
    HOST,
    THIS,
    AllOf,
    Amount,
    Chose,
    Condition,
    Non,
    Not,
    Objects,
    X,
    both,
    walk,
)


class Source(msgspec.Struct, frozen=True):
    """The spell or ability whose effect is being read."""

    spell: bool
    has_x: bool = False
    """Its controller announces an X (CR 107.3a)."""


_RANGES: dict[str, tuple[int, int | None]] = {
    "": (1, 1),
    "any": (1, 1),
    "a second": (1, 1),
    "a third": (1, 1),
    "any number of": (0, None),  # CR 107.1c
    "one or more": (1, None),
    "one or two": (1, 2),
    "one, two, or three": (1, 3),
}
_DIVIDED = lazy(
    r"deals? (.+?) damage divided as you choose|distributes? (.+?) \S+ counters among"
    r"|prevent the next (\w+) damage .*divided as you choose"
)
_FOR_EACH = lazy(r"\bfor (?:each|any number of) (opponent|player|other player)s?, ")
_THAT_PLAYER = lazy(r"\bthat (?:player|opponent)|\bthey control|their graveyard")
_ONE_FOR_EACH = lazy(
    r"(?:^|then )for each (?:colou?r|\w+ type|opponent|player|mode|additional|time|other)"
)
_AND_FOR_EACH = lazy(r"\bchoose [^,]*target [^,]*for each |another target [^,]*for each time")
_HOW_MANY = {
    "opponent": "the number of opponents you have",
    "other player": "the number of opponents you have",
    "player": "one plus the number of opponents you have",
}
_NEEDS_EARLIER = (
    "controlled_by_previous",
    "other_controller_than_previous",
    "attached_to_previous",
)
_IF = lazy(r"(?:^|, |\bthen )if ([^,]+), |\b(?:instead )?if ([^,]+)$")
_ANNOUNCED = lazy(r"kicked|bargained|promised|cost was|cost wasn't|teamwork|beh[eo]ld|evidence was")
_WHERE_X = lazy(r"(?:^|\. |, where )x is (.+?)(?: as you (?:cast|activate) [^.,]*)?(?:[.,]|$)")


def read_enchanted(words: str) -> Target | None:
    """What follows "enchant" (CR 702.5a)."""
    return read_noun(words)


def read_targets(effect: str, source: Source) -> tuple[Target, ...] | None:
    """The targets of an effect, in order. None unless every one is read exactly."""
    found: list[Target] = []
    for sentence in own_sentences(effect):
        instances = list(target_words(sentence))
        if not instances:
            continue
        earlier = len(found)
        for index, word in enumerate(instances):
            end = instances[index + 1].start() if index + 1 < len(instances) else len(sentence)
            target = _target(sentence, word, end, found, source)
            target = target and _with_x(target, effect, source)
            if target is None:
                return None
            found.append(target)
        opens_line = effect.startswith(sentence[:20])
        if not _apply_condition(sentence, instances, found, earlier, opens_line):
            return None
    return tuple(found)


def _target(
    sentence: str, word: re.Match[str], end: int, earlier: list[Target], source: Source
) -> Target | None:
    before = sentence[: word.start()]
    counted = COUNT.search(before, max(0, len(before) - 32))
    count, other = (counted[1] or "", counted[2]) if counted else ("", None)
    bounds = _bounds(count)
    each = _FOR_EACH.search(before) if _THAT_PLAYER.search(sentence, word.end()) else None
    if bounds is None or (not each and _repeats(sentence, before)):
        return None
    after = sentence[word.end() :]
    target = read_phrase(after, end - word.end(), each[1] if each else None)
    if target is None and (count or other):
        target = read_any(after)
    if target is None or (target.relation in _NEEDS_EARLIER and not earlier):
        return None
    least, most = bounds
    if each:
        players = read_amount(_HOW_MANY[each[1]])
        if players is None or most != 1:
            return None
        least, most = 0 if "any number" in each[0] or not least else players, players
    if most is None and (divided := _DIVIDED.search(sentence)):
        most = read_amount(next(filter(None, divided.groups())))  # CR 601.2d
        if most is None:
            return None
    target = replace(target, least=least, most=most)
    if other or count in ("a second", "a third"):
        return _another(target, before, earlier, source)
    return target


def _repeats(sentence: str, before: str) -> bool:
    """One word "target" that stands for as many as there are of something."""
    return bool(_ONE_FOR_EACH.search(before) or _AND_FOR_EACH.search(sentence))


def _bounds(count: str) -> tuple[Amount, Amount | None] | None:
    if count in _RANGES:
        return _RANGES[count]
    amount = read_amount(count.removeprefix("up to ")) if "that many" not in count else None
    if amount is None:
        return None
    return (0 if count.startswith("up to ") else amount), amount


def _another(target: Target, before: str, earlier: list[Target], source: Source) -> Target:
    """ "Another" is other than the earlier targets or, with none, than the object spoken of."""
    if source.spell or any(t.objects or target.players for t in earlier):
        return replace(target, another=True)
    spoken_of = HOST if re.search(r"\b(?:enchanted|equipped) \w+", before) else THIS
    others = (Objects(AllOf((o.filter, Non(spoken_of))), o.zones) for o in target.objects)
    return replace(target, objects=tuple(others))


def _with_x(target: Target, effect: str, source: Source) -> Target | None:
    """CR 107.3c: where the text defines X, a target that speaks of X means that value."""
    if X() not in walk(target):
        return target
    defined = _WHERE_X.search(unquoted(effect))
    if source.has_x and not (defined and source.spell):
        return target
    amount = read_amount(defined[1]) if defined else None
    return None if amount is None else _substituted(target, amount)


def _substituted(term: Any, amount: Amount) -> Any:
    if isinstance(term, X):
        return amount
    if isinstance(term, tuple):
        return tuple(_substituted(part, amount) for part in term)
    if isinstance(term, msgspec.Struct):
        parts = msgspec.structs.asdict(term)
        return replace(term, **{name: _substituted(part, amount) for name, part in parts.items()})
    return term


def _apply_condition(
    sentence: str,
    instances: list[re.Match[str]],
    found: list[Target],
    earlier: int,
    opens_line: bool,
) -> bool:
    """CR 601.2c: only a cost or a mode that was chosen can make a target needed, or not needed."""
    clause = _IF.search(sentence)
    words = clause and (clause[1] or clause[2])
    if (
        not clause
        or not words
        or not _ANNOUNCED.search(words)
        or words.startswith(("it ", "that "))
    ):
        return True
    condition = read_condition(words)
    if condition is None or not any(isinstance(term, Chose) for term in walk(condition)):
        return False
    first = earlier + sum(bool(clause[1]) and word.start() < clause.start() for word in instances)
    if first == len(found):
        return True
    _require(found, range(first, len(found)), condition)
    if "instead" in sentence and not found[first].another and not _KEEPS_EARLIER.search(sentence):
        _require(found, range(first), Not(condition))
        return first > 0 or not opens_line  # What it replaces would be on another line.
    return True


_KEEPS_EARLIER = lazy(r"\bthat (?:creature|permanent|player|card|spell) and\b")


def _require(found: list[Target], which: range, condition: Condition) -> None:
    for index in which:
        found[index] = replace(found[index], condition=both(found[index].condition, condition))
