"""The token that an effect describes (CR 111.3)."""

import re

from castable_models.cards.card import Card, Face
from castable_models.oracle.clauses import items
from castable_models.oracle.keywords import read_keyword
from castable_models.oracle.patterns import lazy

_PREDEFINED = lazy(
    r"(treasure|food|gold|clue|blood|map|powerstone|shard|junk|lander|mutagen|vibranium|heartwood)"
    r" tokens?"
)
_COLORS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
_COLOR = rf"(?:{'|'.join(_COLORS)}|colorless)"
_DESCRIBED = lazy(
    rf"(?:(\d{{1,3}})/(\d{{1,3}}) )?({_COLOR}(?:(?:,? and|,) {_COLOR})*) ((?:[a-z'-]+ ){{0,4}}?)"
    r"((?:(?:artifact|enchantment|land|creature) )+)tokens?(?: with (.+))?"
)


def read_token(words: str) -> Card | str | None:
    """A predefined token's name, or the card for one that is spelled out."""
    if known := _PREDEFINED.fullmatch(words):
        return known[1].title()
    found = _DESCRIBED.fullmatch(words)
    rules = _rules(found[6]) if found and found[6] else ""
    if found is None or rules is None or "land" in found[5]:
        return None
    power, toughness, colors, subtypes, types = found.groups()[:5]
    name = subtypes.strip().title()
    face = Face(
        name or "Token",
        type_line=" — ".join(filter(None, [types.strip().title(), name])),
        oracle_text=rules,
        colors="".join(letter for word, letter in _COLORS.items() if word in colors),
        power=power,
        toughness=toughness,
    )
    return Card(face.name, (face,), "token")


def _rules(listed: str) -> str | None:
    lines = []
    for item in items(listed):
        if re.fullmatch(r'"[^"@]+"', item):
            item = item.strip('"').replace("~", "this token")
        elif not read_keyword(item, Face("")):
            return None
        lines.append(re.sub(r"^.|\{.*?\}", lambda part: part[0].upper(), item))
    return "\n".join(lines)
