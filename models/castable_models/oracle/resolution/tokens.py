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
    rf"(?P<legendary>legendary )?(?:(?P<power>\d{{1,3}}|x)/(?P<toughness>\d{{1,3}}|x) )?"
    rf"(?P<colors>{_COLOR}(?:(?:,? and|,) {_COLOR})*) (?P<subtypes>(?:[a-z'-]+ ){{0,4}}?)"
    r"(?P<types>(?:(?:artifact|enchantment|land|creature) )+)tokens?"
    r"(?: named (?P<name>[a-z' -]+?))?(?: with (?P<rules>.+?))?(?: named (?P<late>[a-z' -]+))?"
)
_NOT_A_NAME = lazy(r"\b(?:and|that|attached|for each|with|where|if|unless|equal)\b")
_SMALL_WORDS = ("of", "to", "the")


def read_token(words: str, name: str = "") -> Card | str | None:
    """A predefined token's name, or the card for one that is spelled out. Its size may be X/X."""
    if known := _PREDEFINED.fullmatch(words):
        return known[1].title()
    found = _DESCRIBED.fullmatch(words)
    rules = _rules(found["rules"]) if found and found["rules"] else ""
    if found is None or rules is None or (found["power"] == "x") != (found["toughness"] == "x"):
        return None
    name, subtypes = name or found["name"] or found["late"] or "", found["subtypes"].strip().title()
    # An Aura needs something to enchant, and "beau's power" is not read as the token's own.
    if "Aura" in subtypes or _NOT_A_NAME.search(name) or (name and name in rules.lower()):
        return None
    if re.search(r"\bx\b", rules.lower()) and "where x is" not in rules.lower():
        return None
    types = ((found["legendary"] or "") + found["types"]).strip().title()
    named = [word if word in _SMALL_WORDS else word.capitalize() for word in name.split()]
    face = Face(
        re.sub(r"^the", "The", " ".join(named)) or subtypes or "Token",
        type_line=" — ".join(filter(None, [types, subtypes])),
        oracle_text=rules,
        colors="".join(letter for word, letter in _COLORS.items() if word in found["colors"]),
        power=found["power"],
        toughness=found["toughness"],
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
