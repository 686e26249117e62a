"""The cards that come built in: the starter pool and the predefined tokens.

Both are text files of paragraphs. A paragraph is a card: a heading, then its rules lines.

    Name | cost | type line | size | colours

The size is `2/2` or a planeswalker's loyalty; colours are given only where no cost shows them. A
card of several faces starts with `[layout]`, and each further face's heading with `// `.
"""

import zlib
from functools import cache

from castable_models.cards.card import Card, Face
from castable_models.cards.names import NameRank, fold, names_of
from castable_models.cards.pool import read_pool_file
from castable_models.cards.scryfall import color_identity, printed_colors
from castable_models.cards.store import Match

_POOL_FILES = ("escape.txt", "lands.txt", "mana.txt", "mechanics.txt", "staples.txt")
_TOKEN_FILE = "tokens.txt"


@cache
def starter_cards() -> tuple[Card, ...]:
    return tuple(card for name in _POOL_FILES for card in _cards(name, "normal"))


@cache
def predefined_tokens() -> dict[str, Match]:
    """The tokens of CR 111.10 by key. A Role goes by "Monster" and by "Monster Role"."""
    found: dict[str, Match] = {}
    for card in _cards(_TOKEN_FILE, "token"):
        for name, face, _ in names_of(card):
            role = card.faces[face].type_line.endswith(" Role")
            for alias in (name, f"{name} Role") if role else (name,):
                match = Match(alias, NameRank.PREDEFINED_TOKEN, card, face)
                found[fold(alias)] = found[fold(f"{alias} Token")] = match
    return found


@cache
def built_in_names() -> dict[str, list[Match]]:
    found = {key: [match] for key, match in predefined_tokens().items()}
    for card in starter_cards():
        for name, face, rank in names_of(card):
            # Last among equal claims, so that the store's wording is the one used.
            found.setdefault(fold(name), []).append(Match(name, rank + 2, card, face))
    return found


@cache
def starter_version() -> str:
    text = "".join(read_pool_file(name) for name in (*_POOL_FILES, _TOKEN_FILE))
    return f"starter-{zlib.crc32(text.encode()):08x}"


def _cards(file_name: str, layout: str) -> list[Card]:
    lines = (line for line in read_pool_file(file_name).splitlines() if not line.startswith("#"))
    paragraphs = (paragraph.strip() for paragraph in "\n".join(lines).split("\n\n"))
    return [_card(paragraph, layout) for paragraph in paragraphs if paragraph]


def _card(paragraph: str, layout: str) -> Card:
    if paragraph.startswith("["):
        layout, _, paragraph = paragraph[1:].partition("] ")
    faces = tuple(_face(part) for part in paragraph.split("\n// "))
    return Card(" // ".join(face.name for face in faces), faces, layout, color_identity(faces))


def _face(part: str) -> Face:
    heading, _, text = part.partition("\n")
    name, cost, type_line, size, indicator, *_ = (x.strip() for x in f"{heading}||".split("|"))
    colors = printed_colors(cost, text, indicator)
    if "/" in size:
        power, toughness = size.split("/")
        return Face(name, cost, type_line, text, colors, power, toughness)
    return Face(name, cost, type_line, text, colors, loyalty=size or None)
