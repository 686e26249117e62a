"""Forge's two ways to write a token: by the name of its script, or described in the line."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.cards.catalog import Catalog
from castable_models.cards.names import fold
from castable_models.position import limits
from castable_models.position.converted import (
    Data,
    Warnings,
    described_token,
    quoted,
    tokens_like,
    type_line_of,
    words_of,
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
_SET_CODE = re.compile(r"(?!sac|tap)[a-z0-9]{3}|[0-9]+")
"""What may follow a script's name in the name of an image."""
_REMINDER = re.compile(r" ?\([^()]*\)")


class _ScriptName(NamedTuple):
    power: str | None
    toughness: str | None
    words: list[str]

    @property
    def keywords(self) -> list[str]:
        return [_KEYWORDS[word] for word in self.words if word in _KEYWORDS]

    @property
    def rest(self) -> list[str]:
        """The words that are no type or keyword: a name, or a hint of an ability."""
        return [
            w for w in self.words if not (w in _TYPE_LETTERS or w in SUBTYPES or w in _KEYWORDS)
        ]


def _script_name(script: str) -> _ScriptName:
    match = _SCRIPT.fullmatch(script.lower()[: limits.MAX_NAME // 2])
    _, power, toughness, tail = match.groups() if match else ("",) * 4
    return _ScriptName(power, toughness, [word for word in tail.split("_") if word])


def _abilities(face: Face) -> set[str]:
    """Its lines, with each keyword of a list apart."""
    found = set()
    for line in filter(None, _REMINDER.sub("", face.oracle_text).splitlines()):
        keywords = [_KEYWORDS.get(part.replace(" ", "").lower(), "") for part in line.split(",")]
        found.update(keywords if all(keywords) else [line])
    return found


def _versions(catalog: Catalog, face: Face) -> tuple[bool, set[Face]]:
    """Whether a known token is just this one, and those that have more than its keywords."""
    own, is_known, richer = _abilities(face), False, {}
    for known in tokens_like(catalog, face):
        further = _abilities(known) - own
        if words_of(face.type_line) <= words_of(known.type_line):
            is_known |= not further
            if further and further.isdisjoint(_KEYWORDS.values()):
                richer[frozenset(further)] = known
    return is_known, set(richer.values())


def _may_lack_abilities(script: str) -> str:
    return f"the token {quoted(script)}: its script is not at hand, so it may lack abilities"


def _colors(key: str) -> str:
    """The letters that start a script's or an image's name, as in `wu_2_2_detective`."""
    match = _SCRIPT.fullmatch(key.lower())
    letters = "wubrg" if match and match[1] == "all" else (match and match[1]) or ""
    return "".join(letter for letter in "WUBRG" if letter.lower() in letters)


def scripted(script: str, catalog: Catalog, warnings: Warnings) -> Data:
    """The token that a script's name describes: its colours, size, types and keywords."""
    power, toughness, words = parts = _script_name(script)
    types = [_TYPE_LETTERS[word] for word in words if word in _TYPE_LETTERS]
    subtypes = [word.title() for word in words if word in SUBTYPES]
    keywords, rest = parts.keywords, parts.rest
    name = " ".join(subtypes or map(str.title, rest))
    if "role" in words:
        name = " ".join(word.title() for word in words if word != "role")
    if not power and (predefined := catalog.find_token(name)):
        return {"token": predefined.name}
    line = type_line_of([*types, *["Creature"] * bool(power), *subtypes])
    face = Face(name, "", line, "\n".join(keywords), _colors(script), power, toughness)
    if subtypes and line != name and not rest and "x" not in (power, toughness):
        return described_token(face)
    known = _versions(catalog, face)[1] if subtypes else set(tokens_like(catalog, face))
    if len(known) == 1 and "x" not in (power, toughness):
        return described_token(known.pop())
    warnings.add(_may_lack_abilities(script))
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
    return described_token(_with_script(face, values.get("image", ""), catalog, warnings))


def _with_script(face: Face, image: str, catalog: Catalog, warnings: Warnings) -> Face:
    """Adds the abilities that a saved game leaves out. The image is named after the script."""
    script = unquote(image).partition("|")[0].lower()
    if not script:
        return face
    parts = _script_name(re.sub(r"(?<=[a-z]{3})[0-9]$", "", script))
    hints = [w for w in parts.rest if not (w == parts.words[-1] and _SET_CODE.fullmatch(w))]
    lines = dict.fromkeys([*face.oracle_text.splitlines(), *parts.keywords])
    face = replace(face, oracle_text="\n".join(lines))
    is_known, richer = _versions(catalog, replace(face, name=face.name.removesuffix(" Token")))
    said = fold(f"{face.name} {face.type_line} {face.oracle_text}").replace(" ", "")
    if all(word in said for word in hints) and (is_known or not richer):
        return face
    if len(richer) != 1:
        warnings.add(_may_lack_abilities(script))
        return face
    further = sorted(_abilities(richer.pop()) - _abilities(face))
    return replace(face, oracle_text="\n".join([*lines, *further]))


def _stated_colors(text: str | None) -> str:
    words = re.findall("[a-z]+", (text or "").lower())
    letters = "".join(
        _COLOR_WORDS.get(w) or (w.upper() if set(w) <= set("wubrg") else "") for w in words
    )
    return "".join(letter for letter in "WUBRG" if letter in letters)
