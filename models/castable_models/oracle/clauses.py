"""Cutting a static sentence into its subject and the things that it says of the subject."""

import re
from collections.abc import Iterator

from castable_models.oracle.text import unquoted

_VERB = (
    r"(?:gets?|has|have|gains?|is|are|isn't|aren't|becomes?|loses?|can't|can|must"
    r"|attacks?|blocks?(?!, or)"
    r"|doesn't|don't|enters?|assigns?|untaps?|(?<!mounts and )crews?|saddles?|stations)\b"
)
_FIRST_VERB = re.compile(rf" (?:each |also |both )?(?={_VERB})")
_NEXT_VERB = re.compile(
    rf'(?:,? and |, |(?<=_") )(?:(?:it |they |also )?(?={_VERB})|(?=(?:its|their) activated ))'
)
_ITEM = re.compile(r',? and |, |(?<=_") (?=")')


def subject_cuts(sentence: str) -> Iterator[tuple[str, str]]:
    """Each way to cut before a verb, the shortest subject first."""
    for verb in _FIRST_VERB.finditer(unquoted(sentence)):
        yield sentence[: verb.start()], sentence[verb.end() :]


def predicates(text: str) -> list[str]:
    """ "gets +1/+1, has flying and haste, and can't block" as three."""
    return _split(text, _NEXT_VERB)


def items(text: str) -> list[str]:
    """The members of a list, of which a quotation is one."""
    return _split(text, _ITEM)


def cuts(text: str, separator: str) -> Iterator[tuple[str, str]]:
    """What stands before and after each match of the separator that is not in a quotation."""
    for found in re.finditer(separator, unquoted(text)):
        yield text[: found.start()], text[found.end() :]


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    parts, start = [], 0
    for found in separator.finditer(unquoted(text)):
        parts.append(text[start : found.start()])
        start = found.end()
    return [*parts, text[start:]]
