"""The text of instants and sorceries, and what an Aura spell targets.

All of a spell's text is what it does on resolving (CR 113.3a), which cannot bear on casting it,
except for its targets and modes and the static abilities of CR 113.6.
"""

import re

from castable_models.cards.card import Face
from castable_models.oracle import families
from castable_models.oracle.modes import read_targeting
from castable_models.oracle.targets import Source, read_enchanted
from castable_models.oracle.text import sentences, unquoted
from castable_models.oracle.unread import sort_unread
from castable_models.oracle.verdicts import enforced, irrelevant, merged, unread
from castable_models.vocabulary.abilities import OWN, Line, Touches, Unread
from castable_models.vocabulary.casting import SpellAbility
from castable_models.vocabulary.targets import NO_TARGETS, Targeting

_LOOKS_BACK = re.compile(
    r"(?:spent|paid) (?:to cast|on) ~|(?:if|unless|when|and) you (?:didn't )?cast ~|as you cast ~"
    r"|~ (?:was|wasn't) cast|~'s [\w ]*cost (?:was|wasn't) paid|you(?:'ve)? cast (?:before )?~ this"
    r"|(?:before|other than|named) ~|, you may cast ~ from exile"
)
_STATIC = re.compile(
    r"\b(?:cast|play) ~|~ costs?\b|~ can't be (?:cast|played)|~'s (?:mana )?cost|^spend only"
    r"|\bx can't be|^as an additional cost|^(?:as long as|while|if) ~ is (?:in|on) |~ can't target"
    r"|(?:^|, )~ (?:has|is) (?!dealt)|~'s targets?\b|^you can't spend|^you may pay .* rather than"
    r"|^(?:the )?\w+ costs? (?:you pay|is|are)\b|^this (?:cost|effect) can't reduce"
    r"|^[\w' -]+(?: \{[^ ]*\}| \d+| x)?—|^[\w-]+(?: [\w-]+)? (?:\{[^ ]*\}|\d+)$"
)
_COST_HAS_X = re.compile(r"(?im)^(?:as an additional cost|kicker|multikicker|\w+ ?[{—]).*\bx\b")


def is_spell(face: Face) -> bool:
    return "Instant" in face.type_line or "Sorcery" in face.type_line


def bears_on_casting(sentence: str) -> bool:
    """Whether a sentence of a spell is a static ability (CR 113.6) and not part of its effect."""
    return _STATIC.search(_LOOKS_BACK.sub("...", unquoted(sentence))) is not None


def read_enchant(line: str) -> Line | None:
    """CR 303.4a: an Aura spell targets what it could enchant."""
    target = read_enchanted(line.removeprefix("enchant "))
    return target and enforced([SpellAbility(Targeting((target,)), zones=OWN)])


def read_spell_line(line: str, items: list[str], face: Face) -> Line | None:
    if not items and (whole := families.read_casting(line, face)) is not None:
        return enforced(whole)
    effect, parts = [], []
    for sentence in sentences(line):
        if not bears_on_casting(sentence):
            effect.append(sentence)
        elif static := _static(sentence, face):
            parts.append(static)
        else:
            return None
    if any(bears_on_casting(s) for item in items for s in sentences(item.rpartition(" — ")[2])):
        return None
    targeting = spell_targeting(". ".join(effect), items, face)
    if targeting is None:
        if parts:
            whole_line = " ".join([line, *items])
            return unread(sort_unread(whole_line, face))
        return unread([Unread(line, frozenset({Touches.OWN_TARGETS}), zones=OWN)])
    if targeting != NO_TARGETS:
        parts.append(enforced([SpellAbility(targeting, zones=OWN)]))
    elif effect:
        parts.append(irrelevant("spell_effect"))
    return merged(parts)


def spell_targeting(effect: str, items: list[str], face: Face) -> Targeting | None:
    """Words in square brackets count unless the cleave cost is paid (CR 702.148a)."""
    has_x = "{X}" in face.mana_cost.upper() or bool(_COST_HAS_X.search(face.oracle_text))
    return read_targeting(re.sub(r"[\[\]]", "", effect), items, Source(spell=True, has_x=has_x))


def _static(sentence: str, face: Face) -> Line | None:
    for read in (families.read_casting, families.read_mana, families.read_static):
        found = read(sentence, face)
        if found is not None:
            return enforced(found)
    rule = families.why_harmless(sentence, face)
    return irrelevant(rule) if rule else None
