"""Sentences that qualify the continuous effect before them."""

from msgspec.structs import replace

from castable_models.oracle.statics.subjects import read_subject, union
from castable_models.oracle.statics.table import RIDERS, Abilities, Rider
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary.terms import walk


@RIDERS.on(r"(?:it's|he's|she's|they're) still (?:an? )?([a-z]+)")
def _still(word: str) -> Rider:
    """CR 205.1b: it keeps all its types."""

    def kept(change: c.Change) -> c.Change:
        return c.AddTypes(change.words, change.chosen) if isinstance(change, c.SetTypes) else change

    def rider(abilities: Abilities) -> Abilities | None:
        if not any(isinstance(term, c.SetTypes) for term in walk(abilities)):
            return None
        return tuple(
            replace(a, changes=tuple(map(kept, a.changes))) if isinstance(a, c.Continuous) else a
            for a in abilities
        )

    return rider


@RIDERS.on(r"the same is true for (.*spells you control) and (.+)")
def _the_same(*others: str) -> Rider | None:
    more = [subject.objects for words in others if (subject := read_subject(words))]

    def rider(abilities: Abilities) -> Abilities | None:
        match abilities:
            case (c.Continuous() as effect,):
                return (replace(effect, affects=union([effect.affects, *more])),)
        return None

    return rider if len(more) == len(others) else None
