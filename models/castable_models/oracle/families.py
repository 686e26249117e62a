"""The families of templates that read static text.

Each is imported on first need. Most cards need few of them, and those that read quoted abilities
import the reader in their turn.
"""

from castable_models.cards.card import Face
from castable_models.oracle.prevention import changing_counters, unmodelled
from castable_models.oracle.verdicts import enforced
from castable_models.vocabulary.abilities import Ability, Line

Found = tuple[Ability, ...] | None


def read_static_text(text: str, face: Face) -> Line | None:
    """The verdict of the first family that reads all of `text`."""
    for read in (read_casting, read_mana, _read_static):
        found = read(text, face)
        if found is not None:
            return enforced(found)
    from castable_models.oracle.harmless import why_harmless

    rule = why_harmless(text, face)
    if rule is None:
        return None
    return enforced(unmodelled(text) + changing_counters(text), otherwise=rule)


def read_keyword(text: str, face: Face) -> Line | None:
    """A keyword with no bearing is still kept: other cards ask for "a creature with flying"."""
    from castable_models.oracle import keywords

    found = keywords.read_keyword(text, face)
    if found is None:
        return None
    rule = keywords.why_irrelevant(found)
    return Line("", "irrelevant", found, rule) if rule else enforced(found)


def read_casting(text: str, face: Face) -> Found:
    from castable_models.oracle import casting

    return casting.read_casting(text, face)


def read_mana(text: str, face: Face) -> Found:
    from castable_models.oracle import mana

    return mana.read_mana(text, face)


def read_lasting(text: str, face: Face) -> Found:
    from castable_models.oracle import effects

    return effects.read_lasting(text, face)


def _read_static(text: str, face: Face) -> Found:
    from castable_models.oracle import statics

    return statics.read_static(text, face)
