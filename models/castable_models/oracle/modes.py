"""Modal spells and abilities (CR 700.2)."""

import re

from castable_models.oracle.costs import read_cost
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_amount, read_condition
from castable_models.oracle.targets import EffectSource, read_targets
from castable_models.oracle.text import sentences, without_label
from castable_models.vocabulary.targets import Mode, Modes, Targeting
from castable_models.vocabulary.terms import Amount

_MARK = lazy(r"• ?|\+ ((?:\{[^{}]+\})+) — |((?:\{p\})+) — ")
_TIER = lazy(r"(?:[^—]+ — )?((?:\{[^{}]+\})+) — ")
_CHOOSE = lazy(
    r"(?:choose|an opponent chooses) (one or both|one or more|any number|(?:up to )?\w+)"
    r"( \{p\} worth of modes)?(?: at random)?( that hasn't been chosen(?: this turn)?)?"
)
_INSTEAD = lazy(r"if (.+?)(?: as you cast ~)?, (you may )?choose (.+) instead")
_REPEAT = "you may choose the same mode more than once"  # CR 700.2d


def is_mode(line: str) -> bool:
    return _MARK.match(line) is not None


def read_targeting(effect: str, items: list[str], source: EffectSource) -> Targeting | None:
    """What must be chosen for an effect and the modes or die results listed under it."""
    if not items or not is_mode(items[0]):
        results = (item.partition(" | ")[2] or item for item in items)
        targets = read_targets(". ".join([effect, *results]), source)
        return None if targets is None else Targeting(targets)
    if "those cards from your graveyard" in effect:
        items = [f"{item} from your graveyard" for item in items]
    if effect.startswith("an opponent chooses"):
        items = [_of_the_chooser(item) for item in items]
    tiered = effect == "tiered" or all(item[0] == "•" and _TIER.match(item) for item in items)
    found = [_mode(item, tiered, source) for item in items]
    if None in found:
        return None
    modes = tuple(mode for mode in found if mode)
    if tiered and effect != "tiered":  # What all its tiers do stands before them.
        targets = read_targets(effect, source)
        return None if targets is None else Targeting(targets, Modes(modes))
    return _choice(effect, modes, source)


def _of_the_chooser(item: str) -> str:
    return re.sub(
        r"(target \w+s) that player controls", r"\1 controlled by the same opponent", item
    )


def _mode(item: str, tiered: bool, source: EffectSource) -> Mode | None:
    mark = _MARK.match(item)
    if not mark:
        return None
    text, price = item[mark.end() :], mark[1]
    if tiered:
        tier = _TIER.match(text)
        if not tier:
            return None
        text, price = text[tier.end() :], tier[1]
    text = without_label(text)
    cost = read_cost(price) if price else ()  # CR 700.2h
    targets = read_targets(text, source)
    if cost is None or targets is None:
        return None
    return Mode(text, targets, cost, weight=len(mark[2] or "{p}") // 3)  # CR 700.2i


def _choice(heading: str, modes: tuple[Mode, ...], source: EffectSource) -> Targeting | None:
    if heading in ("spree", "tiered"):  # CR 702.172a, 702.183a
        return Targeting(modes=Modes(modes, 1, len(modes) if heading == "spree" else 1))
    bounds, repeatable, once_each, instead, rest = None, False, False, [], []
    for sentence in sentences(heading.removesuffix("—").rstrip(" .")):
        if choose := _CHOOSE.fullmatch(sentence):
            bounds, once_each = _bounds(choose[1], len(modes)), bool(choose[3])
        elif sentence == _REPEAT:
            repeatable = True
        elif bounds and (other := _INSTEAD.fullmatch(sentence)):
            condition, more = read_condition(other[1]), _bounds(other[3], len(modes))
            if condition is None or more is None:
                return None
            least = bounds[0] if other[2] else more[0]
            instead.append((condition, least, more[1]))
        elif re.search(r"\bchoose|\bmodes?\b", sentence):
            return None
        else:
            rest.append(sentence)
    targets = read_targets(". ".join(rest), source)
    if bounds is None or targets is None:
        return None
    return Targeting(targets, Modes(modes, *bounds, repeatable, tuple(instead), once_each))


def _bounds(words: str, modes: int) -> tuple[Amount, Amount] | None:
    known = {"both": (2, 2), "one or both": (1, 2), "one or more": (1, modes)}
    if words in known:
        return known[words]
    if words == "any number":
        return 0, modes
    count = read_amount(words.removeprefix("up to "))
    if count is None:
        return None
    return (0 if words.startswith("up to ") else count), count
