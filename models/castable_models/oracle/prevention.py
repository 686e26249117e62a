"""Replacement effects that no template reads. Each is an unknown change to what it fits."""

from castable_models.oracle.patterns import lazy
from castable_models.oracle.text import unquoted
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.continuous import ChangesCounters

_COUNTERS = lazy(r"would (?:be )?put [^.]*counters[^.]* instead")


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
    return (ChangesCounters(),) if " instead" in line and _COUNTERS.search(line) else ()
