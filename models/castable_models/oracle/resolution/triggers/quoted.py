"""Triggered abilities that effects give to permanents in quotation marks (CR 113.10)."""

from castable_models.caching import cached
from castable_models.oracle.written_costs import as_written
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.effects import QuotedTrigger
from castable_models.vocabulary.terms import Zone, walk


def quoted_triggers(abilities: tuple[Ability, ...]) -> list[QuotedTrigger]:
    """Those that these abilities give to permanents. Other zones are not watched for them."""
    return [
        each
        for effect in abilities
        if isinstance(effect, Continuous) and Zone.BATTLEFIELD in effect.affects.zones
        for each in walk(effect.changes)
        if isinstance(each, QuotedTrigger)
    ]


@cached(1024)
def as_gained(quoted: QuotedTrigger) -> str:
    """Its words as an entry's `gains` holds them."""
    return as_sentences(quoted.text)


def as_sentences(words: str) -> str:
    """Normalised text with the capitals and the full stop that a card would give it."""
    text = ". ".join(each[:1].upper() + each[1:] for each in words.split(". "))
    return as_written(text if text.endswith('"') else f"{text}.")
