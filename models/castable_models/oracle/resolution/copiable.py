"""The card that holds a copy's copiable values (CR 707.2, 707.9)."""

import re
from functools import lru_cache

from msgspec.structs import replace

from castable_models.cards.card import COPY_LAYOUT, Card, Face
from castable_models.cards.names import TOKEN_LAYOUTS
from castable_models.oracle.text import without_name
from castable_models.vocabulary.effects import EXACTLY, Exceptions
from castable_models.vocabulary.type_words import CARD_TYPES, NOT_CREATURE_TYPES, SUPERTYPES

_NEED_EVERY_FACE = ("flip", "split", "prepare", "meld")


@lru_cache(maxsize=1024)
def copied_card(card: Card, index: int, but: Exceptions, own_name: str = "") -> Card | None:
    """A card of one face. None where one face cannot hold it, or its text would have to change."""
    if but == EXACTLY and len(card.faces) == 1 and card.layout not in TOKEN_LAYOUTS:
        return card
    old = card.faces[index]
    if card.layout in _NEED_EVERY_FACE or _defines_what_is_set(old, but):
        return None
    name = own_name if but.keeps_name else old.name
    face = replace(old, name=name, type_line=_type_line(old.type_line, but))
    lines = old.oracle_text.splitlines()
    if name != old.name or ("Legendary" in face.type_line) != ("Legendary" in old.type_line):
        lines = [without_name(line, old) for line in lines]  # CR 201.5b
    face = replace(face, oracle_text="\n".join([*lines, *but.lines]))
    if but.no_mana_cost:
        face = replace(face, mana_cost="")
    if but.colors is not None:
        face = replace(face, colors=but.colors)
    if but.size:
        face = replace(face, power=str(but.size[0]), toughness=str(but.size[1]))
    return Card(name, (face,), COPY_LAYOUT)


def _defines_what_is_set(face: Face, but: Exceptions) -> bool:
    """Whether it has an ability that CR 707.9d leaves out of the copy."""
    text = face.oracle_text.lower()
    return bool(
        (but.size and "*" in f"{face.power}{face.toughness}")
        or (but.colors is not None and re.search(r"\bdevoid\b|is all colors", text))
        or (but.creature_types is not None and re.search(r"\bchangeling\b|is also an? ", text))
    )


def _type_line(line: str, but: Exceptions) -> str:
    words = line.replace("—", " ").split()
    if but.not_legendary:
        words = [word for word in words if word != "Legendary"]
    if but.creature_types is not None:  # CR 205.1b
        words = [word for word in words if word.lower() in NOT_CREATURE_TYPES]
    added = [word.title() for word in (*(but.creature_types or ()), *but.adds)]
    words = [word for word in dict.fromkeys(words + added) if word != "Token"]
    types = [w for kinds in (SUPERTYPES, CARD_TYPES) for w in words if w.lower() in kinds]
    types.sort(key=lambda word: (word == "Creature", word == "Land"))
    subtypes = [word for word in words if word not in types]
    return " — ".join(filter(None, [" ".join(types), " ".join(subtypes)]))
