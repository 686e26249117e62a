"""MTGJSON's AtomicCards: under each name, a list of faces."""

import re

import msgspec

from castable_models.cards.records import CardRecord, Skipped
from castable_models.cards.scryfall import LAYOUTS, ONE_SIDED, RawCard, RawFace, build_record
from castable_models.errors import CardDataError

_LANGUAGES = {
    "Chinese Simplified": "zhs",
    "Chinese Traditional": "zht",
    "French": "fr",
    "German": "de",
    "Italian": "it",
    "Japanese": "ja",
    "Korean": "ko",
    "Portuguese (Brazil)": "pt",
    "Russian": "ru",
    "Spanish": "es",
}
# MTGJSON writes "[+1]:" where Oracle text has "+1:".
_LOYALTY_COST = re.compile(r"\[([+−-]?(?:[0-9]+|X))\](?=:)")


class _ForeignData(msgspec.Struct, rename="camel"):
    language: str = ""
    name: str | None = None
    face_name: str | None = None


class _Identifiers(msgspec.Struct, rename="camel"):
    scryfall_oracle_id: str | None = None


class _Atom(msgspec.Struct, rename="camel"):
    name: str
    type: str
    layout: str = "normal"
    face_name: str | None = None
    side: str | None = None
    mana_cost: str | None = None
    text: str | None = None
    colors: list[str] | None = None
    color_indicator: list[str] | None = None
    color_identity: list[str] | None = None
    power: str | int | None = None
    toughness: str | int | None = None
    loyalty: str | int | None = None
    defense: str | int | None = None
    legalities: dict[str, str] | None = None
    identifiers: _Identifiers | None = None
    foreign_data: list[_ForeignData] | None = None


def records_from_mtgjson(records: object) -> list[CardRecord | Skipped]:
    """The cards listed under one name. Raises CardDataError if they are malformed."""
    try:
        atoms = msgspec.convert(records, list[_Atom])
    except (msgspec.ValidationError, UnicodeError) as error:
        raise CardDataError(f"not a card of MTGJSON's AtomicCards: {error}") from None
    # Cards that share a name share a list. Each meld card is whole by itself (CR 713.1).
    cards: dict[object, dict[str, _Atom]] = {}
    for index, atom in enumerate(atoms):
        alone = atom.side is None or atom.layout in ("meld", "reversible_card")
        card = index if alone else (atom.layout, _oracle_id(atom))
        cards.setdefault(card, {}).setdefault(atom.side or "", atom)
    return [_entry([sides[side] for side in sorted(sides)]) for sides in cards.values()]


def _entry(atoms: list[_Atom]) -> CardRecord | Skipped:
    front = atoms[0]
    layout = "split" if front.layout == "aftermath" else front.layout
    if layout not in LAYOUTS:
        return Skipped(layout=layout[:40])
    raw = RawCard(
        name=front.name,
        layout=layout,
        oracle_id=_oracle_id(front),
        card_faces=[_face(atom, layout) for atom in atoms],
        color_identity=front.color_identity,
        legalities=front.legalities,
    )
    translations = tuple(name for atom in atoms for name in _translations(atom, len(atoms)))
    return msgspec.structs.replace(build_record(raw), translations=translations)


def _oracle_id(atom: _Atom) -> str | None:
    return atom.identifiers.scryfall_oracle_id if atom.identifiers else None


def _face(atom: _Atom, layout: str) -> RawFace:
    return RawFace(
        name=atom.face_name or atom.name,
        mana_cost=atom.mana_cost,
        type_line=atom.type,
        oracle_text=_LOYALTY_COST.sub(r"\1", atom.text or ""),
        colors=None if layout in ONE_SIDED else atom.colors,
        color_indicator=atom.color_indicator,
        power=atom.power,
        toughness=atom.toughness,
        loyalty=atom.loyalty,
        defense=atom.defense,
    )


def _translations(atom: _Atom, faces: int) -> list[tuple[str, str, str]]:
    found = []
    for foreign in atom.foreign_data or ():
        if lang := _LANGUAGES.get(foreign.language):
            if foreign.name and (faces > 1 or not atom.face_name):
                found.append((lang, foreign.name, atom.name))
            if foreign.face_name and atom.face_name:
                found.append((lang, foreign.face_name, atom.face_name))
    return found
