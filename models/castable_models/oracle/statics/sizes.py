"""Power and toughness (CR 613.4). In an amount, "it" is the affected object."""

from castable_models.oracle.statics.grants import read_abilities
from castable_models.oracle.statics.table import SENTENCES, Abilities, read_slot
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.continuous import (
    AddAbilities,
    BasePower,
    Boost,
    BorrowTypes,
    Change,
    MoreDevotion,
)
from castable_models.vocabulary.terms import (
    Aggregate,
    Amount,
    Compare,
    Count,
    Meets,
    Scaled,
    Sum,
    Unstated,
    X,
    any_of,
    narrowed,
)

Changes = tuple[Change, ...]

SIZES: Rules[Changes] = Rules()
"""What may follow a subject."""
DEFINITIONS: Rules[Changes] = Rules()
"""What may follow a subject's "'s"."""

_GETS = r"gets? (?:an additional )?([+-](?:\d{1,4}|x))/([+-](?:\d{1,4}|x))"
_BOTH = "(?:base )?power and (?:base )?toughness"


def _signed(text: str) -> Amount:
    if text.endswith("x"):
        return Scaled(X(), -1) if text[0] == "-" else X()
    return int(text)


def _times(each: Amount, count: Amount) -> Amount:
    return 0 if each == 0 else count if each == 1 else Scaled(count, each)


@SIZES.on(_GETS)
def _gets(power: str, toughness: str) -> Changes:
    return (Boost(_signed(power), _signed(toughness)),)


@SIZES.on(r"gets \+x/\+y, where x is <amount_subject>,? and y is <amount_subject>")
def _gets_each(power: Amount, toughness: Amount) -> Changes:
    return (Boost(power, toughness),)


@SIZES.on(r"has the power, toughness, and creature types of the last (creature card exiled with ~)")
def _like_the_last(words: str) -> Changes:
    cards = read_slot("described", words)
    last = any_of(Meets(Compare(Count(cards), "==", 1)), Unstated("which card was exiled last"))
    one = narrowed(cards, last)
    return BorrowTypes(one), BasePower(
        Aggregate("total", "power", one), Aggregate("total", "toughness", one)
    )


@SIZES.on(rf"{_GETS} for each <each_subject>")
def _gets_for_each(power: str, toughness: str, count: Amount) -> Changes:
    return (Boost(_times(_signed(power), count), _times(_signed(toughness), count)),)


@SIZES.on(r"(gets? \S+ for each \S+ counter on) them")
def _gets_for_each_on_them(gets: str) -> Changes | None:
    return SIZES.read(f"{gets} it")


@SIZES.on(r"(gets? .+) and ([+-]\d+/[+-]\d+ for each .+)")
def _gets_twice(first: str, second: str) -> Changes | None:
    one, two = SIZES.read(first), SIZES.read(f"gets {second}")
    return one and two and one + two


@SIZES.on(r"(gets? \S+ for each) (.+) and (?:for )?each (.+)")
def _gets_for_both(gets: str, first: str, second: str) -> Changes | None:
    return _gets_twice(f"{gets} {first}", f"{gets.split(' ', 1)[1]} {second}")


@SIZES.on(rf"(?:has|have) {_BOTH} (\d{{1,4}}|x)/(\d{{1,4}}|x)")
def _base(power: str, toughness: str) -> Changes:
    return (BasePower(_signed(power), _signed(toughness)),)


@SIZES.on(rf"((?:has|have) {_BOTH} \d+/\d+)(?:,| and) (.+)")
def _base_and_more(size: str, listed: str) -> Changes | None:
    base, abilities = SIZES.read(size), read_abilities(listed)
    return (*base, AddAbilities(abilities)) if base and abilities else None


@SIZES.on(r"(?:has|have) base (power|toughness) (\d{1,4})")
def _one_base(stat: str, number: str) -> Changes:
    return (BasePower(int(number), None) if stat == "power" else BasePower(None, int(number)),)


@SIZES.on(rf"(?:has|have) {_BOTH} each equal to <amount_subject>")
@DEFINITIONS.on(rf"{_BOTH} are each (?:equal to )?<amount_subject>")
def _both(amount: Amount) -> Changes:
    return (BasePower(amount, amount),)


@DEFINITIONS.on(r"(?:base )?(power|toughness) is equal to <amount_subject>")
def _one(stat: str, amount: Amount) -> Changes:
    return (BasePower(amount, None) if stat == "power" else BasePower(None, amount),)


@DEFINITIONS.on(r"power is equal to <amount_subject>,? and its toughness is equal to (.+)")
def _each(power: Amount, words: str) -> Changes | None:
    if words.startswith("that number plus "):
        more = read_slot("number", words.removeprefix("that number plus "))
        return None if more is None else (BasePower(power, Sum((power, more))),)
    toughness = read_slot("amount_subject", words)
    return None if toughness is None else (BasePower(power, toughness),)


@SENTENCES.on(r"your devotion to each color and each combination of colors is increased by one")
def _more_devotion() -> Abilities:
    return (MoreDevotion(),)
