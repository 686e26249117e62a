"""The targets of an effect: how many of what, and when they are needed (CR 601.2c)."""

import re
from typing import Any

import msgspec
from msgspec.structs import replace

from castable_models.oracle.mentions import COUNT, own_sentences, target_words
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_amount, read_condition
from castable_models.oracle.target_phrases import read_any, read_phrase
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
    TimesPaid,
    X,
    both,
    walk,
)


class EffectSource(msgspec.Struct, frozen=True):
    """The spell or ability whose effect is being read."""

    spell: bool
    has_x: bool = False
    """Its controller announces an X (CR 107.3a)."""


Bounds = tuple[Amount, Amount | None]

_RANGES: dict[str, Bounds] = {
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
_FOR_EACH_KICK = lazy(r"(.* another target(?: \w+)?) for each time ~ was kicked")
_FOR_EACH_PAYMENT = lazy(r"for each additional (\S+) you paid, (.* another target .*)")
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
_KEEPS_EARLIER = lazy(r"\bthat (?:creature|permanent|player|card|spell) and\b")
_PART_OF_A_NUMBER = lazy(r"\b(?:or|minus|plus|least|most|than|twice|times|half) $")
_PLURAL = lazy(
    r" (?:(?!with|that|target|and|or|to|deals)[\w-]+ ){0,3}?(?:creature|card|permanent|player"
    r"|opponent|land|artifact|enchantment|spell)(s?)\b"
)
_COUNTS_FOR_A_TARGET = lazy(r"^([^.]*up to x target [^.]*, where x is [^.]*)target opponent")
_WHERE_X = lazy(r"(?:^|\. |, where )x is (.+?)(?: as you (?:cast|activate) [^.,]*)?(?:[.,]|$)")


def read_targets(effect: str, source: EffectSource) -> tuple[Target, ...] | None:
    """The targets of an effect, in order. None unless every one is read exactly."""
    found: list[Target] = []
    effect = _COUNTS_FOR_A_TARGET.sub(r"choose target opponent. \1the targeted opponent", effect)
    for sentence in own_sentences(effect):
        sentence, repeats = _by_repeats(sentence)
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
        if repeats:
            found[-1] = replace(found[-1], least=repeats, most=repeats)
        opens_line = effect.startswith(sentence[:20])
        if not _apply_condition(sentence, instances, found, earlier, opens_line):
            return None
    return tuple(found)


def _by_repeats(sentence: str) -> tuple[str, Amount | None]:
    """Where its last target is asked for each time that a cost was paid: without those words."""
    if kicked := _FOR_EACH_KICK.fullmatch(sentence):
        return kicked[1], TimesPaid("multikicker")
    if paid := _FOR_EACH_PAYMENT.fullmatch(sentence):
        return paid[2], TimesPaid(f"additional {paid[1].upper()}")
    return sentence, None


def _target(
    sentence: str, word: re.Match[str], end: int, earlier: list[Target], source: EffectSource
) -> Target | None:
    """The target that one instance of the word asks for. The next instance starts at `end`."""
    before, after = sentence[: word.start()], sentence[word.end() :]
    counted = COUNT.search(before, max(0, len(before) - 32))
    if counted is None or not _count_is_whole(counted, word[0], after):
        return None
    count, other = counted[1] or "", counted[2]
    each = _FOR_EACH.search(before) if _THAT_PLAYER.search(after) else None
    bounds = _bounds(count)
    if bounds and each:
        bounds = _per_player(bounds, each)
    elif bounds and bounds[1] is None and (divided := _DIVIDED.search(sentence)):
        most = read_amount(next(filter(None, divided.groups())))  # CR 601.2d
        bounds = None if most is None else (bounds[0], most)
    if bounds is None or (not each and _repeats(sentence, before)):
        return None
    target = read_phrase(before, after, end - word.end(), each[1] if each else None)
    if target is None and (count or other):
        target = read_any(before, after)
    if target is None or (target.relation in _NEEDS_EARLIER and not earlier):
        return None
    target = replace(target, least=bounds[0], most=bounds[1])
    if other or count in ("a second", "a third"):
        return _another(target, before, earlier, source)
    return target


def _count_is_whole(counted: re.Match[str], word: str, after: str) -> bool:
    """False if words further left must belong to the number: "x minus one target creatures"."""
    if counted[1]:
        joined = counted[1].startswith(("up to", "any"))
        return joined or not _PART_OF_A_NUMBER.search(counted.string, 0, counted.start())
    noun = _PLURAL.match(after)
    return word == "target" and not (noun and noun[1])


def _per_player(bounds: Bounds, each: re.Match[str]) -> Bounds | None:
    players = read_amount(_HOW_MANY[each[1]])
    if players is None or bounds[1] != 1:
        return None
    return (0 if "any number" in each[0] or not bounds[0] else players), players


def _repeats(sentence: str, before: str) -> bool:
    """One word "target" that stands for as many as there are of something."""
    return bool(_ONE_FOR_EACH.search(before) or _AND_FOR_EACH.search(sentence))


def _bounds(count: str) -> Bounds | None:
    if count in _RANGES:
        return _RANGES[count]
    amount = read_amount(count.removeprefix("up to ")) if "that many" not in count else None
    if amount is None:
        return None
    return (0 if count.startswith("up to ") else amount), amount


def _another(target: Target, before: str, earlier: list[Target], source: EffectSource) -> Target:
    """ "Another" is other than the earlier targets or, with none, than the object spoken of."""
    if source.spell or any(t.objects or target.players for t in earlier):
        return replace(target, another=True)
    spoken_of = HOST if re.search(r"\b(?:enchanted|equipped) \w+", before) else THIS
    others = (Objects(AllOf((o.filter, Non(spoken_of))), o.zones) for o in target.objects)
    return replace(target, objects=tuple(others))


def _with_x(target: Target, effect: str, source: EffectSource) -> Target | None:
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
    words = (clause[1] or clause[2]) if clause else ""
    # "Counter target spell if it was kicked" speaks of another spell's costs.
    if not clause or not _ANNOUNCED.search(words) or words.startswith(("it ", "that ")):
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


def _require(found: list[Target], which: range, condition: Condition) -> None:
    for index in which:
        found[index] = replace(found[index], condition=both(found[index].condition, condition))
