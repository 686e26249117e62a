"""Static abilities (CR 604): continuous effects, permissions, prohibitions and shields."""

import re

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.oracle.harmless import is_sequel
from castable_models.oracle.statics.conditions import referent
from castable_models.oracle.statics.damage import with_sequel
from castable_models.oracle.statics.permissions import WHO_EXILED_IT
from castable_models.oracle.statics.rewording import spelled_out
from castable_models.oracle.statics.sentences import read_sentence
from castable_models.oracle.statics.table import RIDERS, Abilities
from castable_models.oracle.templates import MAX_TEXT
from castable_models.oracle.text import unquoted
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.terms import (
    THIS,
    Compare,
    Filter,
    Meets,
    Non,
    Objects,
    OwnedBy,
    PlayersWho,
    Who,
    Zone,
    all_of,
    any_of,
    substituted,
    walk,
)
from castable_models.vocabulary.type_words import CARD_TYPES

__all__ = ["read_statements", "read_static"]

_MOST_JOINTS = 24
"""More commas and conjunctions than any printed line has. It bounds the search for a reading."""


def read_static(line: str, face: Face) -> Abilities | None:
    """The abilities of a static line. None unless all of it is read and some of it matters."""
    found = read_statements(line)
    if found and "they exiled with" in line:
        found = substituted(found, WHO_EXILED_IT, _exiled_by_that_player(face))
    return tuple(_defining(ability, line) for ability in found) if found else None


def _exiled_by_that_player(face: Face) -> Filter:
    """Players exile cards from their own libraries, or from their opponents'."""
    theirs = OwnedBy(Who.THAT)
    if "would draw a card, that player exiles that card" in face.oracle_text:
        return theirs
    if "that player exiles the top card of one of their opponents' libraries" in face.oracle_text:
        two_players = Meets(Compare(PlayersWho(Who.OPPONENT), "==", 1))
        return all_of(Non(theirs), any_of(two_players, WHO_EXILED_IT))
    return WHO_EXILED_IT


def read_statements(text: str) -> Abilities | None:
    """Sentences that each stand alone, or qualify the one before. Empty if all are harmless."""
    if (
        len(text) > MAX_TEXT
        or len(re.findall(r",| and | if | as long", unquoted(text))) > _MOST_JOINTS
    ):
        return None
    done: Abilities = ()
    last: Abilities = ()
    before, it = "", None
    for sentence in spelled_out(text):
        rider = RIDERS.read(sentence) if last else None
        if rider and (amended := rider(last)):
            last = amended
            continue
        found = read_sentence(sentence, it)
        if found is None and not (before and is_sequel(sentence)):
            return None
        if found is None and last:
            if not (amended := with_sequel(last, sentence)):
                return None
            last = amended
            continue
        done, last = done + last, found or ()
        before, it = sentence, _topic(sentence) or it
    return done + last


def _topic(sentence: str) -> str | None:
    return referent(re.sub(r"^(?:as long as|if) ", "", sentence)) or referent(
        sentence.rpartition(", ")[2]
    )


def _defining(ability: Ability, line: str) -> Ability:
    """CR 604.3a: it sets its own colours, subtypes, power or toughness, with no condition."""
    if (
        not isinstance(ability, c.Continuous)
        or ability.condition
        or ability.affects != Objects(THIS)
    ):
        return ability
    kinds = (c.BasePower, c.SetColors, c.EveryCreatureType, c.AddTypes)
    chosen = any(getattr(term, "chosen", False) for term in walk(ability))
    if (
        chosen
        or line.startswith("as long")
        or not all(isinstance(x, kinds) for x in ability.changes)
    ):
        return ability
    if any(CARD_TYPES.intersection(getattr(change, "words", ())) for change in ability.changes):
        return ability
    return replace(ability, affects=Objects(THIS, tuple(Zone)), zones=tuple(Zone), defining=True)
