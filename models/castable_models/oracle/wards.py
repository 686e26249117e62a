"""Ward (CR 702.21), and the older triggers that do its job."""

import re

from castable_models.mana import ManaCost
from castable_models.oracle.costs import read_cost
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_amount, read_objects, resolve_it
from castable_models.oracle.written_costs import as_written
from castable_models.vocabulary.abilities import Ability, Keyword
from castable_models.vocabulary.costs import PayMana
from castable_models.vocabulary.demands import Toll, Ward
from castable_models.vocabulary.terms import ANYTHING, THIS, Filter, Non

_WARD = lazy(r"ward(?: (?=[{\d])| ?[—-] ?)([^.]+)")
_MANA_ONLY = lazy(r"(?:\{[^{}]+\})+(?:, where x is .+)?|\d+")
_TARGETED = lazy(
    r"whenever (?P<who>.+?) becomes? the target of a spell(?P<abilities> or ability)?"
    r"(?: an opponent controls, counter (?:that spell(?: or ability)?|it) "
    r"unless (?:its controller|that player) (?P<deed>[^.]+)"
    r"| for the first time each turn, counter that spell or ability)"
)
_THIRD_PERSON = lazy(r"^(pay|discard|sacrifice|exile|return|tap)s\b")


def read_toll(words: str) -> Toll:
    """What a player is asked to do: "pays {X}, where X is its mana value", "discard a card"."""
    words = _THIRD_PERSON.sub(r"\1", words).replace(" of their choice", "")
    cost, _, defined = words.partition(", where x is ")
    if not defined:
        return Toll(as_written(words), None if "{x}" in words else read_cost(words))
    amount = read_amount(resolve_it(defined.replace("that creature", "it"), "subject"))
    if amount is None or cost.removeprefix("pay ") != "{x}":
        return Toll(as_written(words), None)
    return Toll(as_written(words), (PayMana(ManaCost(1), amount),))


def read_ward(line: str) -> tuple[Ability, ...] | None:
    """The keyword with its cost. A cost that cannot be read changes no verdict, so it is kept."""
    found = _WARD.fullmatch(line)
    if found is None or (line[4] == " " and "—" not in line and not _MANA_ONLY.fullmatch(found[1])):
        return None  # In "ward {2}, flying" the comma begins another keyword.
    return Keyword("ward"), Ward(read_toll(re.sub(r"^\d+$", r"{\g<0>}", found[1])))


def read_ward_trigger(line: str) -> tuple[Ward, ...]:
    """ "Whenever this becomes the target of a spell, counter that spell unless...", or nothing."""
    found = _TARGETED.fullmatch(line)
    if found is None:
        return ()
    whom = found["who"]
    guards = Non(ANYTHING) if whom == "you" else _permanents(whom.removeprefix("you or "))
    if guards is None:
        return ()
    toll = read_toll(found["deed"]) if found["deed"] else None
    guards_player = whom == "you" or whom.startswith("you or ")
    return (Ward(toll, guards, guards_player, not found["abilities"], is_keyword=False),)


def _permanents(words: str) -> Filter | None:
    if words == "~":
        return THIS
    objects = read_objects(re.sub(r"^an? ", "", words))
    return objects.filter if objects else None
