"""Reads the lists of a position other than its zones: mana, spells cast, effects, the stack."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from castable_models.cards import catalog
from castable_models.mana import MANA_TYPES
from castable_models.position import fields, limits
from castable_models.position.fields import FieldError, Place
from castable_models.position.kinds import KeyTable
from castable_models.position.state import CastSpell, Effect, FloatingMana, StackEntry
from castable_models.position.typos import missing_keys
from castable_models.vocabulary.markers import as_marker

if TYPE_CHECKING:
    from castable_models.position.entries import EntryReader


def mana_pool(
    keys: KeyTable, value: object, place: Place, reader: EntryReader
) -> tuple[FloatingMana, ...]:
    pool: list[FloatingMana] = []
    for index, item in enumerate(fields.listed(value, place)):
        here = (*place, index) if isinstance(value, list | tuple) else place
        source = None
        if isinstance(fields.unbraced(item), Mapping):
            item = fields.mapping(item, here, keys.names)
            if item.get("from") is not None:
                source, _ = reader.names.one(item["from"], (*here, "from"))
            item, here = item.get("mana"), (*here, "mana")
        types = _mana_types(item, here)
        reader.count_others(len(types), here)
        pool += [FloatingMana(letter, source) for letter in types]
    return tuple(pool)


def _mana_types(value: object, place: Place) -> str:
    written = fields.text(fields.unbraced(value), place, 4 * limits.MAX_OBJECTS)
    letters = re.sub(r"[{}\s,]", "", written).upper()
    if letters.strip(MANA_TYPES):
        cause = "mana in a pool is W, U, B, R, G or C, one symbol each, as {B}{C}{C}"
        raise FieldError(place, f"{cause}; got {fields.shown(written)}")
    return letters


def spells_cast(
    keys: KeyTable, value: object, place: Place, reader: EntryReader
) -> tuple[CastSpell, ...]:
    spells: list[CastSpell] = []
    for here, item in reader.names.items(value, place, keys.names):
        if isinstance(item, dict):
            count = fields.count(item.get("count", 1), (*here, "count"))
            item = (count, *reader.names.one(item.get("card"), (*here, "card")))
        count, card, face = item
        reader.count_others(count, here)
        spells += [CastSpell(card, face)] * count
    return tuple(spells)


def effects(keys: KeyTable, value: object, place: Place, reader: EntryReader) -> tuple[Effect, ...]:
    found: list[Effect] = []
    for here, item in reader.names.items(value, place, keys.names):
        if isinstance(item, dict):
            count, effect = 1, _effect(keys, item, here, reader)
        else:
            count, effect = item[0], Effect(item[1], item[2])
        if effect.card is None and effect.text is None:
            raise FieldError(here, "an effect needs a known `card` or a `text`")
        reader.count_others(count, here)
        found += [effect] * count
    return tuple(found)


def _effect(keys: KeyTable, item: dict[str, Any], place: Place, reader: EntryReader) -> Effect:
    state = keys.read(item, place, reader)
    if item.get("card") is not None:
        state["card"], state["face"] = reader.names.one(item["card"], (*place, "card"))
    if "chosen" in state:
        state["chosen"] = reader.chosen(state["chosen"], state.get("card"), state.get("text", ""))
    if state.get("text"):
        state["text"] = as_marker(state["text"])
        reader.warnings += missing_keys(state, place)
    reader.check_words(state, state.get("card"), place)
    return Effect(**state)


def stack(
    keys: KeyTable, allowed: frozenset[str], value: object, place: Place, reader: EntryReader
) -> tuple[StackEntry, ...]:
    """The stack. `keys` are those that only it has; `allowed` has those of any object too."""
    found: list[StackEntry] = []
    for here, item in reader.names.items(value, place, allowed):
        state: dict[str, Any] = {"controller": 1}
        if isinstance(item, dict):
            state |= keys.read(item, here, reader)
            if item.get("ability") is not None:
                state["ability"], item = True, _with_source(item, here, reader)
        entries = reader.entries(item, here, "stack", state["controller"], "stack", len(found))
        found += [StackEntry(entry, **state) for entry in entries]
    return tuple(found)


def _with_source(item: dict[str, Any], place: Place, reader: EntryReader) -> dict[str, Any]:
    """An ability's mapping, with its source named by `card` or `token`."""
    if item.get("card") is not None or item.get("token") is not None:
        raise FieldError(place, "`ability` names its source; leave out `card` and `token`")
    name = fields.name(item["ability"], (*place, "ability"))
    found = reader.names.find_counted(name) if item.get("type_line") is None else None
    # Blood is a token, and also a half of a split card.
    is_card = found and not (found[1] and found[1].layout == "split" and catalog.find_token(name))
    return item | {"card" if is_card else "token": name}
