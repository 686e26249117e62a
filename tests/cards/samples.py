"""Invented cards in the providers' shapes."""

import io
import json

from castable_models.cards.importer import import_cards


def card(name, **facts):
    return {"object": "card", "name": name, "layout": "normal", "type_line": "Sorcery"} | facts


def face(name, cost="", type_line="Sorcery", **facts):
    return {"name": name, "mana_cost": cost, "type_line": type_line} | facts


def faced(layout, *faces, **facts):
    name = " // ".join(face["name"] for face in faces)
    return {"object": "card", "name": name, "layout": layout, "card_faces": list(faces)} | facts


def token(name, **facts):
    return card(name, layout="token", type_line=f"Token Creature — {name}") | facts


def lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def load(data):
    """Imports bytes, a list of Scryfall objects, or a whole JSON document."""
    if not isinstance(data, bytes):
        data = lines(data) if isinstance(data, list) else json.dumps(data).encode()
    return import_cards(io.BytesIO(data), "cards.json")


def many(count):
    return [card(f"Spell {n}", oracle_text=f"You gain {n**5} life.") for n in range(count)]


def load_names(table, label="names-fr.tsv", lang=None):
    data = table if isinstance(table, bytes) else table.encode()
    return import_cards(io.BytesIO(data), label, lang=lang)


def stored(home):
    """The files beside the lock, which stays."""
    return sorted(path for path in home.iterdir() if path.name != "cards.lock")
