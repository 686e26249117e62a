"""Scryfall's card objects, which are also how a position gives a custom card."""

import re
from collections.abc import Iterable, Mapping

import msgspec

from castable_models.cards.card import Card, Face
from castable_models.cards.names import TOKEN_LAYOUTS
from castable_models.cards.records import CardRecord, Skipped
from castable_models.errors import CardDataError
from castable_models.mana import BASIC_LAND_MANA, COLORS

ONE_SIDED = frozenset({"split", "flip", "adventure", "prepare"})
"""Several faces on one side of the card: providers give colours for the whole card only."""
SEVERAL_FACES = ONE_SIDED | {"transform", "modal_dfc", "double_faced_token"}
LAYOUTS = (
    SEVERAL_FACES
    | TOKEN_LAYOUTS
    | {"normal", "leveler", "class", "case", "saga", "meld", "mutate", "prototype", "battle"}
    | {"planar", "scheme", "vanguard", "host", "augment", "reversible_card"}
)

_COST = re.compile(r"(?:\{[^{}]+\})*")
_DEVOID = re.compile(r"^devoid\b", re.IGNORECASE | re.MULTILINE)
_REMINDER = re.compile(r"\([^()]*\)")
_SYMBOL = re.compile(r"\{[^{}]+\}")
_TYPED_DASH = re.compile(r" (?:--?|–) ")


class RawFace(msgspec.Struct, kw_only=True):
    name: str
    layout: str | None = None
    oracle_id: str | None = None
    printed_name: str | None = None
    mana_cost: str | None = None
    type_line: str | None = None
    oracle_text: str | None = None
    colors: list[str] | None = None
    color_indicator: list[str] | None = None
    power: str | int | None = None
    toughness: str | int | None = None
    loyalty: str | int | None = None
    defense: str | int | None = None


class RawCard(RawFace, kw_only=True):
    card_faces: list[RawFace] | None = None
    color_identity: list[str] | None = None
    legalities: dict[str, str] | None = None
    arena_id: int | None = None
    lang: str | None = None
    released_at: object = None


def card_from_scryfall(obj: object) -> Card:
    """The card that a Scryfall object describes. Only `name` and `type_line` are required."""
    raw = _convert(obj)
    if isinstance(obj, Mapping) and "scryfall_uri" not in obj:
        _refuse_misspelt_keys(obj)
    return build_card(raw)


def record_from_scryfall(obj: object) -> CardRecord | Skipped:
    """One record of a bulk file. Raises CardDataError if it is malformed."""
    layout = obj.get("layout") if isinstance(obj, dict) else None
    if isinstance(layout, str) and layout not in LAYOUTS:
        return Skipped(layout=layout[:40])
    return build_record(_convert(obj))


def build_record(raw: RawCard) -> CardRecord:
    faces = raw.card_faces or []
    translations: tuple[tuple[str, str, str], ...] = ()
    if raw.lang and raw.lang != "en":
        named = (part for part in (raw, *faces) if part.printed_name)
        translations = tuple((raw.lang, part.printed_name or "", part.name) for part in named)
    statuses = (raw.legalities or {}).items()
    return CardRecord(
        card=build_card(_as_token(raw)),
        oracle_id=raw.oracle_id or (faces[0].oracle_id if faces else None),
        legal_in=tuple(sorted(k for k, v in statuses if v.lower() in ("legal", "restricted"))),
        arena_id=raw.arena_id if raw.arena_id and 0 < raw.arena_id < 2**63 else None,
        translations=translations,
        released=str(raw.released_at or "")[:10],
        is_reversible=raw.layout == "reversible_card",
    )


def _as_token(raw: RawCard) -> RawCard:
    """Gives a token a token's layout. Two Roles share a card of the layout `flip`."""
    parts = list({part.name: part for part in raw.card_faces or [raw]}.values())
    is_token = all((part.type_line or "").startswith("Token ") for part in parts)
    if raw.layout in TOKEN_LAYOUTS or not is_token:
        return raw
    layout = "token" if len(parts) == 1 else "double_faced_token"
    return msgspec.structs.replace(raw, layout=layout, card_faces=parts)


def build_card(raw: RawCard) -> Card:
    parts: list[RawFace] = raw.card_faces or [raw]
    layout = raw.layout or "normal"
    if layout == "reversible_card":
        # One card printed on both sides; the faces say what layout it really has.
        parts = list({part.name: part for part in parts}.values())
        layout = parts[0].layout or "normal"
    _check_layout(raw.name, layout, len(parts))
    faces = tuple(_face(part, layout) for part in parts)
    if layout == "flip":  # CR 710.1c: flipping does not change the colour
        faces = tuple(msgspec.structs.replace(face, colors=faces[0].colors) for face in faces)
    identity = raw.color_identity
    return Card(
        name=" // ".join(face.name for face in faces),
        faces=faces,
        layout=layout,
        color_identity=color_identity(faces) if identity is None else _letters(identity, raw.name),
    )


def printed_colors(mana_cost: str, oracle_text: str, indicator: str = "") -> str:
    """A face's colours (CR 202.2, 204.2 and 702.114a)."""
    if _DEVOID.search(oracle_text):
        return ""
    return "".join(color for color in COLORS if color in mana_cost or color in indicator)


def color_identity(faces: Iterable[Face]) -> str:
    """CR 903.4. Like the providers, this counts the colours of basic land types."""
    seen = ""
    for face in faces:
        symbols = _SYMBOL.findall(_REMINDER.sub("", face.oracle_text))
        seen += face.colors + face.mana_cost + "".join(symbols)
        seen += "".join(BASIC_LAND_MANA.get(word, "") for word in face.type_line.lower().split())
    return "".join(color for color in COLORS if color in seen)


def _convert(obj: object) -> RawCard:
    try:
        # Not strict: a table library writes the number 7 back as 7.0 or "7".
        return msgspec.convert(obj, RawCard, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        name = obj.get("name") if isinstance(obj, Mapping) else None
        subject = f"{name!r} is not" if isinstance(name, str) else "not"
        raise CardDataError(f"{subject} a Scryfall card object: {error}") from None


def _refuse_misspelt_keys(obj: Mapping[object, object]) -> None:
    """Raises for a key such as `oracle_txt`, which would otherwise be ignored."""
    from difflib import get_close_matches

    known = [*RawCard.__struct_fields__]
    aliases = {"text": "oracle_text", "cost": "mana_cost", "type": "type_line", "color": "colors"}
    aliases |= {"oracle": "oracle_text", "rules": "oracle_text", "faces": "card_faces"}
    faces = obj.get("card_faces")
    for part in (obj, *(faces if isinstance(faces, list | tuple) else ())):
        for key in (str(key) for key in part if key not in known):
            word = key.lower()[:40]
            meant = aliases.get(word) or next(iter(get_close_matches(word, known, 1, 0.8)), None)
            if meant:
                raise CardDataError(
                    f"{obj['name']!r}: unknown key {key!r}; did you mean {meant!r}?"
                )


def _check_layout(name: str, layout: str, faces: int) -> None:
    if layout not in LAYOUTS:
        raise CardDataError(f"{name!r} has the unknown layout {layout!r}")
    if layout in SEVERAL_FACES and faces < 2:
        raise CardDataError(f"{name!r} has the layout {layout!r} but not two `card_faces`")
    if faces > 1 and layout not in SEVERAL_FACES | TOKEN_LAYOUTS | {"battle"}:
        choices = ", ".join(sorted(SEVERAL_FACES - TOKEN_LAYOUTS))
        raise CardDataError(f"{name!r} has {faces} faces, so its `layout` must be one of {choices}")


def _face(raw: RawFace, layout: str) -> Face:
    name = " ".join(raw.name.split())
    if not name:
        raise CardDataError("a card has an empty `name`")
    if raw.type_line is None:
        raise CardDataError(f"{name!r} has no `type_line`")
    cost = "".join((raw.mana_cost or "").split()).upper()
    if not _COST.fullmatch(cost):
        raise CardDataError(
            f"{name!r} has the mana cost {raw.mana_cost!r}; write it like {{2}}{{B}}"
        )
    text = (raw.oracle_text or "").replace("\r\n", "\n").replace("\u00a0", " ").strip()
    if raw.colors is None:
        colors = printed_colors(cost, text, _letters(raw.color_indicator or (), name))
    else:
        colors = _letters(raw.colors, name)
    type_line = _TYPED_DASH.sub(" — ", " ".join(raw.type_line.split()))
    if layout in TOKEN_LAYOUTS:  # "Token" is printed on them, but is no type (CR 205.2a)
        type_line = type_line.removeprefix("Token ")
    sizes = (raw.power, raw.toughness, raw.loyalty, raw.defense)
    power, toughness, loyalty, defense = (None if size is None else str(size) for size in sizes)
    return Face(name, cost, type_line, text, colors, power, toughness, loyalty, defense)


def _letters(colors: Iterable[str], name: str) -> str:
    given = {color.upper() for color in colors} - {"C"}
    if strange := given.difference(COLORS):
        raise CardDataError(f"{name!r} has the colour {min(strange)!r}; use W, U, B, R or G")
    return "".join(color for color in COLORS if color in given)
