"""The reader's front door. Each line is enforced, irrelevant by a named rule, or unread."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from castable_models.cards.card import Card, Face
from castable_models.oracle.lasting import read_lasting_lines, read_stated_effect
from castable_models.oracle.layout import read_text_box
from castable_models.oracle.phrases.qualifiers import NAMESAKE
from castable_models.oracle.unread import anything
from castable_models.oracle.verdicts import as_printed, unread
from castable_models.vocabulary.abilities import Line, Reading
from castable_models.vocabulary.terms import Named, Zone, substituted
from castable_models.vocabulary.type_words import stays_in_command_zone

# Several times the longest printed text box. They bound the work that a custom card can cause.
_MOST_LETTERS = 6000
_MOST_PARAGRAPHS = 60


@lru_cache(maxsize=8192)
def read_face(card: Card, index: int = 0) -> Reading:
    """The abilities of one face of a card."""
    face = card.faces[index]
    is_command = stays_in_command_zone(face.type_line)
    return _reading(_from_command_zone if is_command else read_text_box, face)


def _from_command_zone(face: Face) -> Iterator[Line]:
    """CR 113.6p: what would work on the battlefield works in the command zone."""
    for line in read_text_box(face):
        abilities = tuple(
            replace(each, zones=(Zone.COMMAND,)) if each.zones == (Zone.BATTLEFIELD,) else each
            for each in line.abilities
        )
        yield replace(line, abilities=abilities)


@lru_cache(maxsize=2048)
def read_granted(text: str) -> Reading:
    """An ability that an object is given, printed or normalised. `~` is that object."""
    return _reading(read_text_box, Face(name="", oracle_text=text))


@lru_cache(maxsize=1024)
def read_effect(card: Card, index: int = 0) -> Reading:
    """What goes on applying once this face, or an ability of it, has resolved (CR 611.2)."""
    from castable_models.oracle.effects import leaves_something  # It imports this module.

    face = card.faces[index]
    if not index and len(card.faces) > 1 and not leaves_something(face):
        face = next(filter(leaves_something, card.faces), face)  # The full name was given.
    return _reading(read_lasting_lines, face)


@lru_cache(maxsize=1024)
def read_effect_text(text: str) -> Reading:
    """A resolved effect or an emblem that a position gives as rules text."""
    return _reading(read_stated_effect, Face(name="", oracle_text=text))


def _reading(read: Callable[[Face], Iterable[Line]], face: Face) -> Reading:
    text = face.oracle_text
    if len(text) > _MOST_LETTERS or len(text.splitlines()) > _MOST_PARAGRAPHS:
        lines: tuple[Line, ...] = (as_printed(unread(anything(text)), text),)
    else:
        lines = tuple(read(face))
        if face.name and f"named {face.name}" in text:
            lines = _with_printed_name(lines, face.name)
    return Reading(lines, tuple(ability for line in lines for ability in line.abilities))


def _with_printed_name(lines: tuple[Line, ...], name: str) -> tuple[Line, ...]:
    """ "Named" gives a name and no object, so it stays when another gains the text (CR 201.5b)."""
    return substituted(lines, NAMESAKE, Named(name))
