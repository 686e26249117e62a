"""Clauses whose number comes after them: "for each", "equal to", "where X is"."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from castable_models.oracle.clauses import cuts
from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.picks import is_placed, read_pick
from castable_models.oracle.resolution.pronouns import asks_about_it, subject_for
from castable_models.oracle.resolution.this_way import read_amount, read_each
from castable_models.oracle.text import unquoted
from castable_models.vocabulary import effects
from castable_models.vocabulary.effects import (
    IT,
    THAT,
    CreateCopy,
    Every,
    ForEach,
    Instruction,
    Instructions,
    Some,
    Top,
    WithX,
)
from castable_models.vocabulary.terms import Amount, Scaled, X, substituted, walk

Reader = Callable[[str], Instructions | None]

_HAS_X = lazy(r"\bx\b")
_AS_X = tuple(
    (lazy(words), plain)
    for words, plain in (
        (r"(.* pay) an amount of \{e\} equal to (?P<amount>.+)", r"\1 x of your {e}"),
        (r"(.*)\ba number of (\S+ counters) equal to (?P<amount>.+?) (on .+)", r"\1x \2 \4"),
        (r"(.*)\b(?:a number of|an amount of) (.+?) equal to (?P<amount>.+)", r"\1x \2"),
        (r"(.*\b(?:gain|lose)s?) life and (draws?) cards equal to (?P<amount>.+)",
         r"\1 x life and \2 x cards"),
        (r"(.*\b(?:draw|mill|discard)s?) cards equal to (?P<amount>.+)", r"\1 x cards"),
        (r"(.*\b(?:gain|lose)s?) life equal to (?P<amount>.+)", r"\1 x life"),
        (r"(.* deals) damage (to .+?) equal to (?P<amount>.+)", r"\1 x damage \2"),
        (r"(.* deals) damage equal to (?P<amount>.+?) (to .+|divided .+)", r"\1 x damage \3"),
        (r"(.* with mana value) less than or equal to (?P<amount>.+ this way)", r"\1 x or less"),
    )
)  # fmt: skip
_A_CLAUSE = lazy(
    r"(?:you|each (?:player|opponent) \w+s|that player|target#\d+|its?|~|§)(?!\w)"
    r"|(?:draw|put|gain|lose|create|discard|mill|return|exile|tap|untap|get|scry|add|sacrifice)s? "
    r"|(?:an?|two|three) "
)
_BOOST = lazy(r"(?<= )([+-])([01])/([+-])([01])(?= |$)")
_SPEAKS_OF_IT = lazy(r"\b(?:its?|that (?!player)\w+|them)\b")


def read_counted(text: str, read: Reader) -> Instructions | None:
    """`read` is given the clause without its number."""
    return _where_x(text, read) or _for_each(text, read) or _equal_to(text, read)


def _where_x(text: str, read: Reader) -> Instructions | None:
    for rest, words in cuts(text, ", where x is "):
        amount = read_amount(words)
        if amount is not None and (do := read(rest)):
            about = subject_for(amount, do)
            is_own = about == IT or rest.startswith(("~ ", "it "))
            return (WithX(amount, do, about=None if is_own else about),)
    return None


def _equal_to(text: str, read: Reader) -> Instructions | None:
    for words, plain in _AS_X if " equal to " in text else ():
        found = words.fullmatch(text)
        amount = read_amount(found["amount"]) if found else None
        if found and amount is not None:
            rest = found.expand(plain)
            if not _HAS_X.search(text.replace(found["amount"], "")) and _is_one_clause(rest, read):
                return _with_x(amount, read(rest))
    return None


def _is_one_clause(text: str, read: Reader) -> bool:
    """An earlier clause might change the number, so a sentence of several is cut up first."""
    if re.search(r"\. |\bthen\b|^if |^for each ", unquoted(text)):
        return False
    joints = cuts(text, r",? and (?<!life and )|, ")
    return not any(read(first) and _A_CLAUSE.match(second) for first, second in joints)


def _with_x(amount: Amount, do: Instructions | None) -> Instructions | None:
    """The number is found first, so its "it" cannot be something that the clause brings up."""
    is_early = asks_about_it(amount) and any(
        isinstance(term, effects.Targeted | Every | Some) for term in walk(do)
    )
    return None if do is None or is_early else (WithX(amount, do, briefly=True),)


def _for_each(text: str, read: Reader) -> Instructions | None:
    for words, rest in cuts(text[9:], ", ") if text.startswith("for each ") else ():
        found = _for_those(words, rest, read) if ". " not in rest else None
        if found:
            return found
    for rest, words in cuts(text, " for each "):
        times = read_each(words)
        if times is None:
            continue
        is_one = rest.startswith("until end of turn, ") or _is_one_clause(rest, read)
        if is_one and (found := _times(rest, times, read)):
            return found
    return None


def _for_those(words: str, rest: str, read: Reader) -> Instructions | None:
    if not _SPEAKS_OF_IT.search(unquoted(rest)):
        times = read_each(words)
        return None if times is None or "target" in rest else _times(rest, times, read)
    what, do = read_pick(f"each {words}"), read(rest)
    if what is None or do is None or "target" in rest or not is_placed(what):
        return None
    if len(do) == 1 and isinstance(do[0], CreateCopy) and do[0].what in (IT, THAT):
        return (replace(do[0], what=what),)  # The tokens enter together.
    return (ForEach(what, do),)


def _times(text: str, times: Amount, read: Reader) -> Instructions | None:
    """The clause is done once, with numbers that are so many times as large."""
    has_x = _HAS_X.search(text)
    if len(_BOOST.findall(text)) == 1 and not has_x and re.search(r"\bgets? [+-]", text):
        return _with_x(times, read(_BOOST.sub(lambda found: found[0].replace("1", "x"), text)))
    do = read(text)
    if do is None:
        return None
    if len(do) == 1 and (one := _scaled(do[0], times)):
        return (one,)
    each = [_scaled(instruction, X()) for instruction in do]
    return None if has_x or None in each else _with_x(times, tuple(filter(None, each)))


def _scaled(instruction: Instruction, times: Amount) -> Instruction | None:
    if isinstance(instruction, effects.AddMana):
        return WithX(times, (instruction,), repeat=True)
    if isinstance(instruction, WithX | effects.Look | effects.Enters):
        return None
    for field in ("count", "amount"):
        if hasattr(instruction, field):
            return replace(instruction, **{field: Scaled(times, getattr(instruction, field))})
    pick = getattr(instruction, "what", None) or getattr(instruction, "cards", None)
    if isinstance(pick, Some) and pick.least == pick.most == 1:
        return substituted(instruction, pick, replace(pick, least=times, most=times))
    if pick == Top():
        return substituted(instruction, pick, Top(times))
    return None
