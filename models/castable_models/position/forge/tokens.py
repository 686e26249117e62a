"""Forge's two ways to write a token: by the name of its script, or described in the line."""

import re

from castable_models.cards.card import Face
from castable_models.cards.catalog import Catalog
from castable_models.position import limits
from castable_models.position.converted import (
    Data,
    Warnings,
    described_token,
    quoted,
    tokens_like,
    type_line_of,
)
from castable_models.position.forge.text import Setting
from castable_models.vocabulary.type_words import SUBTYPES

_SCRIPT = re.compile(r"(?:(c|[wubrg]{1,5}|all)_)?(?:([0-9]{1,3}|x)_([0-9]{1,3}|x)_)?(.*)", re.S)
_TYPE_LETTERS = {"a": "Artifact", "e": "Enchantment", "l": "Land"}
_COLOR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
_KEYWORDS = {
    word.replace(" ", "").lower(): word
    for word in (
        *("Changeling", "Deathtouch", "Decayed", "Defender", "Double strike", "First strike"),
        *("Flying", "Haste", "Hexproof", "Indestructible", "Infect", "Lifelink", "Menace"),
        *("Prowess", "Reach", "Trample", "Vigilance"),
    )
}


def _colors(key: str) -> str:
    """The letters that start a script's or an image's name, as in `wu_2_2_detective`."""
    match = _SCRIPT.fullmatch(key.lower())
    letters = "wubrg" if match and match[1] == "all" else (match and match[1]) or ""
    return "".join(letter for letter in "WUBRG" if letter.lower() in letters)


def scripted(script: str, catalog: Catalog, warnings: Warnings) -> Data:
    """The token that a script's name describes: its colours, size, types and keywords."""
    match = _SCRIPT.fullmatch(script.lower()[: limits.MAX_NAME // 2])
    _, power, toughness, tail = match.groups() if match else ("",) * 4
    words = [word for word in tail.split("_") if word]
    types = [_TYPE_LETTERS[word] for word in words if word in _TYPE_LETTERS]
    subtypes = [word.title() for word in words if word in SUBTYPES]
    keywords = [_KEYWORDS[word] for word in words if word in _KEYWORDS]
    rest = [w for w in words if not (w in _TYPE_LETTERS or w in SUBTYPES or w in _KEYWORDS)]
    name = " ".join(subtypes or map(str.title, rest))
    if "role" in words:
        name = " ".join(word.title() for word in words if word != "role")
    if not power and (predefined := catalog.find_token(name)):
        return {"token": predefined.name}
    line = type_line_of([*types, *["Creature"] * bool(power), *subtypes])
    face = Face(name, "", line, "\n".join(keywords), _colors(script), power, toughness)
    if subtypes and line != name and not rest and "x" not in (power, toughness):
        return described_token(face)
    known = {like for like in tokens_like(catalog, face) if like.oracle_text or not subtypes}
    if len(known) == 1 and "x" not in (power, toughness):
        return described_token(known.pop())
    warnings.add(f"the token {quoted(script)}: its script is not at hand, so it may lack abilities")
    return described_token(face) if name and (types or power) else {"token": "unknown"}


def inline(text: str, setting: Setting, catalog: Catalog, warnings: Warnings) -> Data:
    """`Myr,P:1,T:1,Cost:no cost,Types:Artifact-Creature-Myr,Keywords:Flying,Image:c_1_1_myr`."""
    name, *parts = map(str.strip, text.split(","))
    values = {key.lower(): value.strip() for key, _, value in (p.partition(":") for p in parts)}
    line = type_line_of(filter(None, map(str.strip, values.get("types", "").split("-"))))
    if not name or not line or max(len(name), len(line)) > limits.MAX_NAME:
        raise setting.error(f"a token needs a name and its `Types:`, got {quoted(text)}")
    sizes = [str(setting.number(values.get(key) or "0", -(10**9))) for key in "pt"]
    power, toughness = sizes if "creature" in line.lower() else (None, None)
    keywords = "\n".join(filter(None, map(str.strip, values.get("keywords", "").split("-"))))
    colors = _stated_colors(values.get("color")) or _colors(values.get("image", ""))
    face = Face(name, "", line, keywords, colors, power, toughness)
    if power is None and not keywords and catalog.find_token(name):
        return {"token": name}
    for key, value in values.items():
        stated = key not in ("p", "t", "types", "keywords", "image", "color") and value
        if stated and not (key == "cost" and value.lower().startswith("no")):
            warnings.add(f"{name} token: {quoted(f'{key}:{value}')} is not carried over")
    return described_token(face)


def _stated_colors(text: str | None) -> str:
    words = re.findall("[a-z]+", (text or "").lower())
    letters = "".join(
        _COLOR_WORDS.get(w) or (w.upper() if set(w) <= set("wubrg") else "") for w in words
    )
    return "".join(letter for letter in "WUBRG" if letter in letters)
