"""Replacement effects that no template reads. Each is an unknown change to what it fits."""

from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_some
from castable_models.oracle.text import unquoted
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.continuous import ChangesCounters

_COUNTERS = lazy(r"would (?:be )?put [^.]*counters[^.]* instead")
_SO_MANY = lazy(
    r"if one or more (?:(?P<kind>\S+) )?counters would be put on (?P<on>.+), "
    r"(?:twice that many|that many (?P<more>plus one)|that many(?= \S+ counters (?P<fewer>minus)))"
    r" (?:\S+|of each of those kinds of) counters (?:minus one )?are put on (?:it|that \w+) instead"
)


def unmodelled(sentence: str) -> tuple[Ability, ...]:
    """What an otherwise harmless sentence does to damage, life or losing the game."""
    if "would" not in sentence and "prevent " not in sentence:
        return ()
    # Their templates import the reader in their turn.
    from castable_models.oracle.statics.damage import unmodelled_damage
    from castable_models.oracle.statics.life import unmodelled_life

    text = unquoted(sentence)
    return unmodelled_damage(text) or unmodelled_life(text)


def changing_counters(line: str) -> tuple[Ability, ...]:
    """What an otherwise harmless line does to the counters that are put on permanents."""
    if " instead" not in line or not _COUNTERS.search(line):
        return ()
    found = _SO_MANY.fullmatch(line)
    objects = read_some(found["on"]) if found else None
    if found is None or objects is None:
        return (ChangesCounters(),)
    plus = 1 if found["more"] else -1 if found["fewer"] else 0
    return (ChangesCounters(objects.filter, found["kind"], plus, 1 if plus else 2),)
