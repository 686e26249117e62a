"""The reader's front door. Every line comes back enforced, irrelevant by a named rule, or unread."""

from collections.abc import Iterable
from functools import lru_cache

from castable_models.cards.card import Card, Face
from castable_models.oracle.lasting import read_lasting_lines, read_stated_effect
from castable_models.oracle.layout import read_text_box
from castable_models.oracle.text import NO_FACE
from castable_models.vocabulary.abilities import Line, Reading


@lru_cache(maxsize=8192)
def read_face(card: Card, index: int = 0) -> Reading:
    """The abilities of one face of a card."""
    return _reading(read_text_box(card.faces[index]))


@lru_cache(maxsize=2048)
def read_granted(text: str) -> Reading:
    """An ability that an object is given, printed or normalised. `~` is that object."""
    return _reading(read_text_box(Face(name=NO_FACE.name, oracle_text=text)))


@lru_cache(maxsize=1024)
def read_effect(card: Card, index: int = 0) -> Reading:
    """What goes on applying once this face, or an ability of it, has resolved (CR 611.2)."""
    return _reading(read_lasting_lines(card.faces[index]))


@lru_cache(maxsize=1024)
def read_effect_text(text: str) -> Reading:
    """A resolved effect or an emblem that a position gives as rules text."""
    return _reading(read_stated_effect(text))


def _reading(lines: Iterable[Line]) -> Reading:
    read = tuple(lines)
    return Reading(read, tuple(ability for line in read for ability in line.abilities))
