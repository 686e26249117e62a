"""One static sentence, with its conditions and conjunctions."""

import re
from functools import lru_cache

from castable_models.oracle.casting import read_casting
from castable_models.oracle.clauses import cuts, items, predicates, subject_cuts
from castable_models.oracle.harmless import harmless_sentence
from castable_models.oracle.patterns import lazy
from castable_models.oracle.prevention import unmodelled
from castable_models.oracle.statics import (  # noqa: F401
    damage,
    entering,
    keywords,
    life,
    losing,
    permissions,
    replacements,
    riders,
    timing,
)
from castable_models.oracle.statics.conditions import OPENERS, mentioned, read_gate, referent
from castable_models.oracle.statics.predicates import read_said_of_objects
from castable_models.oracle.statics.shields import with_you_apart
from castable_models.oracle.statics.table import SENTENCES, Abilities
from castable_models.oracle.text import NO_FACE, unquoted
from castable_models.vocabulary.abilities import OWN

_LEADING = lazy(rf"({OPENERS}) ")
_TRAILING = lazy(rf" ({OPENERS}) (?!able\b)")
_SHARED = lazy(r" as long as | if (?!able)| during (?:your turn|turns other)")
_PRONOUN = lazy(r"(?:it|he|she|that creature)(?= )|((?:it|he|she)'s)(?= )|(its|his|her)(?= )")


@lru_cache(maxsize=4096)
def read_sentence(text: str, it: str | None = None) -> Abilities | None:
    """Empty for a harmless sentence. `it` is the object that an opening pronoun means."""
    if (
        it
        and not text.startswith(("its controller", "that creature's"))
        and (pronoun := _PRONOUN.match(text))
    ):
        text = it + (" is" if pronoun[1] else "'s" if pronoun[2] else "") + text[pronoun.end() :]
    found = SENTENCES.read(text)
    for read in (_led, read_said_of_objects, _trailed, _each_on_its_terms, _joined):
        if found is None:
            found = read(text) if read is not _led else _led(text, it)
    if found is None and " cost " in text:
        found = _of_others_costs(text)
    return unmodelled(text) if found is None and harmless_sentence(text) else found


def _of_others_costs(text: str) -> Abilities | None:
    """A clause about costs may share a sentence with continuous effects."""
    found = read_casting(text, NO_FACE)
    return None if found is None or any(ability.zones == OWN for ability in found) else found


def _led(text: str, it: str | None = None) -> Abilities | None:
    opener = _LEADING.match(text)
    if not opener:
        return None
    for condition, rest in cuts(text[opener.end() :], ", "):
        about = referent(condition) or referent(rest) or it or mentioned(condition)
        gate = read_gate(opener[1], condition, about)
        found = gate and read_sentence(rest, about)
        if gate and found is not None:
            return gate(found)
    return None


def _trailed(text: str) -> Abilities | None:
    """A condition at the end governs the whole sentence, if it is the only one."""
    openers = list(_TRAILING.finditer(unquoted(text)))
    if not openers or _LEADING.match(text) or _has_several_conditions(text):
        return None
    for opener in openers:
        gate = read_gate(opener[1], text[opener.end() :], referent(text))
        found = gate and read_sentence(text[: opener.start()])
        if gate and found is not None:
            return gate(found)
    return None


def _has_several_conditions(text: str) -> bool:
    return len(re.findall(r" (?:as long as|if it's|if you control) ", unquoted(text))) > 1


def _each_on_its_terms(text: str) -> Abilities | None:
    """ "Has vigilance if it's white, lifelink if it's black, and gets +1/+1 as long as..."."""
    if not _has_several_conditions(text):
        return None
    for subject, said in subject_cuts(text):
        parts = predicates(said)
        if len(parts) == 1:
            verb, _, listed = said.partition(" ")
            parts = [f"{verb} {item}" for item in items(listed)]
        if len(parts) > 1 and all(_TRAILING.search(part) for part in parts):
            return _all([f"{subject} {part}" for part in parts], None)
    return None


def _joined(text: str) -> Abilities | None:
    """Two sentences in one, unless a condition at either end could be meant for both."""
    if apart := with_you_apart(text):
        return _all(list(apart), None)
    if _LEADING.match(text):
        return None
    for left, right in cuts(text, r",? and "):
        if _SHARED.search(unquoted(right)) and not _SHARED.search(unquoted(left)):
            continue
        it = referent(left)
        if it and _PRONOUN.match(right) and not _is_whole_subject(it, left):
            continue
        found = _all([left, right], it)
        if found is not None:
            return found
    return None


def _is_whole_subject(it: str, sentence: str) -> bool:
    """False for "enchanted creature with flying": a pronoun would lose the further words."""
    subject = next(subject_cuts(sentence), (it,))[0]
    return not subject.startswith(f"{it} ")


def _all(parts: list[str], it: str | None) -> Abilities | None:
    abilities: Abilities = ()
    for part in parts:
        found = read_sentence(part, it)
        if found is None:
            return None
        abilities += found
    return abilities
