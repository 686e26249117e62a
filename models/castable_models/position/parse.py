"""Plain data to a `GameState`. docs/positions.md describes the format."""

import re
from collections.abc import Mapping
from typing import Any

from castable_models.mana import MANA_TYPES
from castable_models.position import fields, limits, tallies
from castable_models.position.entries import ENTRY_KEYS, ZONE_NAMES, Objects, without_zeros
from castable_models.position.fields import FieldError, Place
from castable_models.position.naming import Names
from castable_models.position.state import (
    STEPS,
    YOU,
    CastSpell,
    Effect,
    Entry,
    FloatingMana,
    GameState,
    Id,
    Player,
    Spelling,
    StackEntry,
)

FORMAT = 1
ZONES = ("battlefield", "hand", "graveyard", "exile", "command", "library", "shuffled")
"""In the order of their default timestamps."""
CASE_KEYS = frozenset({"expect", "note", "source", "tags", "cast", "found", "exhaustive", "xfail"})
POSITION_KEYS = CASE_KEYS | {
    *("format", "name", "lang", "active", "step", "turn", "stack"),
    *("you", "opponent", "opponents", "cards", "warnings"),
}
PLAYER_KEYS = frozenset(ZONES) | {
    *("life", "lands_played", "mana_pool", "counters", "cast_this_turn", "this_turn"),
    *("effects", "companion", "library_size"),
}
OPPONENT_KEYS = PLAYER_KEYS | {"id"}
STACK_KEYS = ENTRY_KEYS | {
    *("ability", "controller", "targets", "x", "modes", "text", "source", "cause"),
    *("goes_to", "enters_with", "copy"),
}
EFFECT_KEYS = frozenset({"card", "text", "target", "chosen", "used"})
MANA_KEYS = frozenset({"mana", "from"})

Seat = tuple[Place, dict[str, Any]]


def parse_position(data: object, lang: str = "en") -> GameState:
    """The position that `data` describes. Raises PositionError, naming the place and the cause.

    `lang` is the language of a position that does not give its own.
    """
    if not isinstance(data, Mapping):
        raise FieldError((), f"a position is a mapping of keys to values, got {fields.shown(data)}")
    # Before the keys: a later format may have new ones.
    _check_format(data.get("format"))
    top = fields.mapping(data, (), POSITION_KEYS)
    _check_format(top.get("format"))
    seats = _seats(top)
    names = Names(top.get("cards"), lang if top.get("lang") is None else _language(top["lang"]))
    objects = Objects(names, _player_ids(seats), None)
    state = _read(top, seats, objects)
    if objects.needs_second_reading():
        state = _read(top, seats, Objects(objects.names, objects.players, objects.given))
    return state


def _check_format(value: object) -> None:
    if value is not None and (version := fields.number(value, ("format",))) != FORMAT:
        advice = "; upgrade castable" if version > FORMAT else ""
        raise FieldError(("format",), f"this version reads format {FORMAT}, not {version}{advice}")


def _seats(top: dict[str, Any]) -> list[Seat]:
    you: Seat = ("you",), fields.mapping(top.get("you"), ("you",), PLAYER_KEYS)
    if top.get("opponents") is None:
        place = ("opponent",)
        return [you, (place, fields.mapping(top.get("opponent"), place, OPPONENT_KEYS))]
    if top.get("opponent") is not None:
        raise FieldError(("opponents",), "give `opponent` or `opponents`, not both")
    opponents = fields.listed(top["opponents"], ("opponents",))
    if not opponents:
        raise FieldError(("opponents",), "a game has at least one opponent")
    if len(opponents) > limits.MAX_OPPONENTS:
        raise FieldError(("opponents",), f"past the limit of {limits.MAX_OPPONENTS} opponents")
    return [you] + [
        (("opponents", index), fields.mapping(seat, ("opponents", index), OPPONENT_KEYS))
        for index, seat in enumerate(opponents)
    ]


def _default_id(number: int) -> str:
    return ("you", "opponent")[number] if number < 2 else f"opponent{number}"


def _player_ids(seats: list[Seat]) -> list[Id]:
    given: dict[int, Id] = {}
    taken = {"you"}
    for number, (place, seat) in enumerate(seats):
        if seat.get("id") is not None:
            given[number] = label = fields.label(seat["id"], (*place, "id"))
            if str(label) in taken:
                raise FieldError((*place, "id"), f"the id {fields.shown(label)} is used twice")
            taken.add(str(label))
    ids: list[Id] = ["you"]
    for number in range(1, len(seats)):
        default = _default_id(number)
        while default in taken:
            default += "'"
        ids.append(given.get(number, default))
    return ids


def _read(top: dict[str, Any], seats: list[Seat], objects: Objects) -> GameState:
    state: dict[str, Any] = {
        "players": tuple([_player(seat, number, objects) for number, seat in enumerate(seats)])
    }
    for key, value in top.items():
        if value is None:
            continue
        if key == "name":
            state[key] = name_of(value)
        elif key == "active":
            state[key] = objects.player(value, (key,))
        elif key == "step":
            state[key] = fields.choice(value, (key,), STEPS)
        elif key == "turn":
            state[key] = fields.count(value, (key,))
        elif key == "stack":
            state[key] = _stack(value, objects)
        elif key == "warnings":
            state[key] = tuple(fields.text(item, (key,)) for item in fields.listed(value, (key,)))
    if objects.warnings:
        state["warnings"] = tuple(dict.fromkeys((*state.get("warnings", ()), *objects.warnings)))
    if objects.names.read_as:
        state["spelling"] = Spelling(tuple(objects.names.read_as.values()))
    return GameState(lang=objects.names.lang, **state)


def name_of(value: object) -> str:
    """A position's name is any text, even text that YAML takes for a number."""
    if isinstance(value, int | float):
        return fields.shown(value)
    return fields.text(value, ("name",))


def _language(value: object) -> str:
    code = fields.name(value, ("lang",)).lower()
    if not re.fullmatch(r"[a-z]{2,3}", code):
        raise FieldError(("lang",), f"expected a code such as en or fr, got {fields.shown(value)}")
    return code


def _player(seat: Seat, number: int, objects: Objects) -> Player:
    place, data = seat
    prefix = "" if number == YOU else f"{_default_id(number)}-"
    state: dict[str, Any] = {}
    for zone in ZONES:
        if (value := data.get(zone)) is not None:
            state[zone] = objects.zone(value, (*place, zone), number, prefix + zone)
    for key, value in data.items():
        if value is None or key in state:
            continue
        here = (*place, key)
        if key == "life":
            state[key] = fields.number(value, here)
        elif key in ("lands_played", "library_size"):
            state[key] = fields.count(value, here)
        elif key in ("counters", "this_turn"):
            read = tallies.counters if key == "counters" else tallies.turn_facts
            state[key] = without_zeros(read(value, here))
        elif key == "mana_pool":
            state[key] = _mana_pool(value, here, objects)
        elif key == "cast_this_turn":
            state[key] = _spells_cast(value, here, objects)
        elif key == "effects":
            state[key] = _effects(value, here, objects)
        elif key == "companion":
            state[key] = _companion(objects.zone(value, here, number, prefix + key), here)
    if "library" in state or "shuffled" in state:
        known = len(state.get("library", ())) + len(state.get("shuffled", ()))
        if "library_size" not in data or not state.get("shuffled"):
            state.setdefault("library_size", known)
        if state.get("library_size", known) < known:
            cause = f"{state['library_size']} is fewer than the {known} cards listed in `library`"
            raise FieldError((*place, "library_size"), cause)
    return Player(objects.players[number], **state)


def _companion(entries: tuple[Entry, ...], place: Place) -> Entry | None:
    if len(entries) > 1:
        raise FieldError(place, "a player has at most one companion (CR 103.2b)")
    return entries[0] if entries else None


def _mana_pool(value: object, place: Place, objects: Objects) -> tuple[FloatingMana, ...]:
    pool: list[FloatingMana] = []
    for index, item in enumerate(fields.listed(value, place)):
        here = (*place, index) if isinstance(value, list | tuple) else place
        source = None
        if isinstance(fields.unbraced(item), Mapping):
            item = fields.mapping(item, here, MANA_KEYS)
            if item.get("from") is not None:
                source, _ = objects.names.one(item["from"], (*here, "from"))
            item, here = item.get("mana"), (*here, "mana")
        types = _mana_types(item, here)
        objects.count_others(len(types), here)
        pool += [FloatingMana(letter, source) for letter in types]
    return tuple(pool)


def _mana_types(value: object, place: Place) -> str:
    written = fields.text(fields.unbraced(value), place, 4 * limits.MAX_OBJECTS)
    letters = re.sub(r"[{}\s,]", "", written).upper()
    if letters.strip(MANA_TYPES):
        cause = "mana in a pool is W, U, B, R, G or C, one symbol each, as {B}{C}{C}"
        raise FieldError(place, f"{cause}; got {fields.shown(written)}")
    return letters


def _spells_cast(value: object, place: Place, objects: Objects) -> tuple[CastSpell, ...]:
    spells: list[CastSpell] = []
    for here, item in objects.names.items(value, place, frozenset({"card", "count"})):
        if isinstance(item, dict):
            count = fields.count(item.get("count", 1), (*here, "count"))
            item = (count, *objects.names.one(item.get("card"), (*here, "card")))
        count, card, face = item
        objects.count_others(count, here)
        spells += [CastSpell(card, face)] * count
    return tuple(spells)


def _effects(value: object, place: Place, objects: Objects) -> tuple[Effect, ...]:
    effects: list[Effect] = []
    for here, item in objects.names.items(value, place, EFFECT_KEYS):
        if isinstance(item, dict):
            count, effect = 1, _effect(item, here, objects)
        else:
            count, effect = item[0], Effect(item[1], item[2])
        if effect.card is None and effect.text is None:
            raise FieldError(here, "an effect needs a known `card` or a `text`")
        objects.count_others(count, here)
        effects += [effect] * count
    return tuple(effects)


def _effect(item: dict[str, Any], place: Place, objects: Objects) -> Effect:
    state: dict[str, Any] = {}
    for key, value in item.items():
        here = (*place, key)
        if value is None:
            continue
        if key == "card":
            state["card"], state["face"] = objects.names.one(value, here)
        elif key == "text":
            state[key] = fields.text(value, here).strip() or None
        elif key == "target":
            state[key] = objects.reference(value, here)
        elif key == "chosen":
            state[key] = fields.chosen(value, here)
        else:
            state[key] = fields.used(value, here)
    if "chosen" in state:
        state["chosen"] = objects.chosen(state["chosen"], state.get("card"), state.get("text", ""))
    objects.check_words(state, state.get("card"), place)
    return Effect(**state)


def _stack(value: object, objects: Objects) -> tuple[StackEntry, ...]:
    stack: list[StackEntry] = []
    for place, item in objects.names.items(value, ("stack",), STACK_KEYS):
        state: dict[str, Any] = {"controller": 1}
        if isinstance(item, dict):
            item = _stack_keys(dict(item), place, objects, state)
        entries = objects.entries(item, place, "stack", state["controller"], "stack", len(stack))
        stack += [StackEntry(entry, **state) for entry in entries]
    return tuple(stack)


def _stack_keys(
    item: dict[str, Any], place: Place, objects: Objects, state: dict[str, Any]
) -> dict[str, Any]:
    """Reads the keys that only the stack has into `state`, and gives back the others."""
    if (controller := item.pop("controller", None)) is not None:
        state["controller"] = objects.player(controller, (*place, "controller"))
    if (x := item.pop("x", None)) is not None:
        state["x"] = fields.count(x, (*place, "x"))
    here = (*place, "targets")
    targets = fields.listed(item.pop("targets", None), here)
    state["targets"] = tuple(objects.reference(target, here) for target in targets)
    _resolution_keys(item, place, objects, state)
    if (source := item.pop("ability", None)) is not None:
        if item.get("card") is not None or item.get("token") is not None:
            raise FieldError(place, "`ability` names its source; leave out `card` and `token`")
        state["ability"] = True
        name = fields.name(source, (*place, "ability"))
        is_card = item.get("type_line") is None and objects.names.find_counted(name)
        item["card" if is_card else "token"] = name
    return item


def _resolution_keys(
    item: dict[str, Any], place: Place, objects: Objects, state: dict[str, Any]
) -> None:
    """The keys that matter only as the entry resolves."""
    for key in ("modes", "text", "source", "cause", "goes_to", "enters_with", "copy"):
        value, here = item.pop(key, None), (*place, key)
        if value is None:
            continue
        if key == "modes":
            state[key] = tuple(fields.count(mode, here) for mode in fields.listed(value, here))
        elif key == "text":
            state[key] = fields.text(value, here).strip() or None
        elif key == "goes_to":
            state[key] = fields.choice(value, here, ZONE_NAMES)
        elif key == "enters_with":
            state[key] = without_zeros(fields.tally(value, here))
        elif key == "copy":
            state[key] = fields.flag(value, here)
        else:
            state[key] = objects.reference(value, here, players=False)
