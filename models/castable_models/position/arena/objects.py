"""An Arena object as an entry of a position."""

import re

from castable_models.cards.card import Face
from castable_models.position.arena import identity, numbers
from castable_models.position.arena.messages import Note, Thing
from castable_models.position.arena.numbers import Designation
from castable_models.position.arena.view import SeatView
from castable_models.position.converted import Data, described_token, given, words_of
from castable_models.position.typos import UNSEEN_NAME

_DOORS = {Designation.LEFT_DOOR: 0, Designation.RIGHT_DOOR: 1}
_FACE_DOWN = Face("", type_line="Creature", power="2", toughness="2")  # CR 708.2a
_GRANTED = re.compile(
    r'"([^"]+)"'
    r"|(?:gains?|and|has|have) "
    r"((?:protection|hexproof) from [\w ]+?(?= until|[.,])|ward \{\d\}|shroud)"
)
_IMPORT = "import Arena's id table, or newer cards, with `castable cards import`"


def entry(view: SeatView, thing: Thing, zone: str) -> Data:
    id = thing.instance_id
    data, face = named(view, thing, zone)
    data |= {"id": id} | given(
        face_down=thing.is_facedown and zone not in ("hand", "library"),
        counters=counters(view, id),
        gains=_gains(view, thing),
    )
    if zone == "battlefield":
        data |= _changes(view, thing, _FACE_DOWN if thing.is_facedown else face)
        data |= _status(view, thing) | _links(view, thing) | _choices(view, thing)
        if thing.has_type("Planeswalker"):
            data["counters"] = {"loyalty": 0} | data.get("counters", {})
    elif zone == "exile":
        data |= given(exiled_by=_exiled_by(view, thing), imprinted=_exiled_with(view, id))
    if zone in ("battlefield", "graveyard", "exile"):
        data |= given(
            entered_this_turn=bool(view.on(id, "EnteredZoneThisTurn")),
            discarded_this_turn=id in view.game.turn.discarded,
        )
    if zone in ("battlefield", "stack") and thing.owner_seat_id != thing.controller_seat_id:
        data["owner"] = view.players[thing.owner_seat_id]
    casts = view.game.commanders.get((thing.owner_seat_id, thing.grp_id))
    if casts is not None and thing.kind == "Card":
        data |= given(commander=True, casts=casts)
    return data


def named(view: SeatView, thing: Thing, zone: str) -> tuple[Data, Face | None]:
    """The keys that say what it is, and the face that they give it."""
    is_token = thing.kind == "Token"
    if found := view.cards.of(thing):
        card, index = found
        data: Data = {"token" if is_token else "card": card.name}
        if is_token and not _has_types(thing, card.faces[index]):
            return _changed_copy(view, card.faces[index])
        shown = index if zone in ("battlefield", "stack") and not thing.is_facedown else 0
        return data | given(face=shown), card.faces[shown]
    if is_token:
        return _token(view, thing)
    if not thing.is_facedown and thing.card_types:
        view.warnings.add(f"Arena's card {thing.grp_id} is not in the card store; {_IMPORT}")
    return {"card": "unknown"}, None


def _has_types(thing: Thing, face: Face) -> bool:
    return words_of(identity.type_line(thing)) == words_of(face.type_line)


def _changed_copy(view: SeatView, face: Face) -> tuple[Data, Face]:
    """A token copy described in full, which loses its mana cost."""
    if face.mana_cost:
        view.warnings.add(f"{face.name}: the mana cost of its token copy is not carried over")
    return described_token(face), face


def _token(view: SeatView, thing: Thing) -> tuple[Data, Face]:
    if card := view.cards.predefined(thing):
        face = card.faces[0]
        if _has_types(thing, face):
            return {"token": card.name}, face
        return described_token(face), face
    notes = view.on(thing.instance_id, "AddAbility")
    granted = {id for note in notes for id in note.numbers("UniqueAbilityId")}
    own = [ability.grp_id for ability in thing.unique_abilities if ability.id not in granted]
    face, is_whole = view.cards.token(thing, own)
    if not is_whole:
        view.warnings.add(f"{face.name} token: the log gives one of its abilities only as a number")
    return described_token(face), face


def counters(view: SeatView, id: int) -> dict[str, int]:
    """An object's or a player's counters, and the designations that are stated as counters."""
    found: dict[str, int] = {}
    for note in view.on(id, "Counter"):
        number = note.number("counter_type")
        kind = numbers.COUNTERS.get(number, f"arena {number}")
        if number not in numbers.COUNTERS:
            view.warnings.add(f"{view.name(id)}: the kind of counter numbered {number} is unknown")
        found[kind] = found.get(kind, 0) + note.number("count")
    for note in view.on(id, "Designation"):
        number = note.number("DesignationType")
        if number == Designation.SADDLED:
            found["saddled"] = 1
        elif number == Designation.SPEED:
            found["speed"] = note.number("value")
        elif number == Designation.INTENSITY:
            found["intensity"] = note.number("value")
        elif number not in list(Designation):
            view.warnings.add(f"{view.name(id)}: the designation numbered {number} is unknown")
    return {kind: count for kind, count in found.items() if count > 0}


def _designations(view: SeatView, id: int) -> set[int]:
    return {note.number("DesignationType") for note in view.on(id, "Designation")}


def _gains(view: SeatView, thing: Thing) -> list[str]:
    """The abilities that resolved effects gave it, so far as their numbers are known."""
    notes = [n for n in view.on(thing.instance_id, "AddAbility") if not view.is_static(n)]
    has = {ability.grp_id for ability in thing.unique_abilities}
    gained = dict.fromkeys(id for note in notes for id in note.numbers("grpid") if id in has)
    lines = [numbers.ABILITIES[id] for id in gained if id in numbers.ABILITIES]
    for note in notes:
        if has.intersection(note.numbers("grpid")):
            lines += filter(None, [spelt_out(view, note)])
    if identity.EVERY_TYPE in thing.subtypes and view.on(thing.instance_id, "ModifiedType"):
        lines.append("Changeling")
    return lines


def spelt_out(view: SeatView, note: Note) -> str | None:
    """The one ability with an unknown number that an effect gave, if its source names just one.

    Empty if the effect gave none such.
    """
    opaque = set(note.numbers("grpid")) - set(numbers.ABILITIES)
    found = view.cards.of(view.game.origin_of(note.affector_id))
    if not opaque:
        return ""
    text = identity.rules_text(found)
    named = {quote or keyword for quote, keyword in _GRANTED.findall(text)}
    if len(opaque) != 1 or len(named) != 1 or "chosen" in (line := named.pop()) or "choice" in line:
        return None
    return str(line)


def _changes(view: SeatView, thing: Thing, face: Face | None) -> Data:
    """The characteristics that are not the printed ones."""
    data: Data = {}
    line, colors = identity.type_line(thing), identity.colors_of(thing)
    if line and (face is None or not _has_types(thing, face)):
        data["type_line"] = line
    if face is None or (colors != face.colors and "room" not in words_of(face.type_line)):
        data["colors"] = list(colors)
    if thing.has_type("Creature"):
        for key, size in (("power", thing.power), ("toughness", thing.toughness)):
            now = size.value if size else 0
            modified = view.on(thing.instance_id, f"Modified{key.title()}")
            if modified or face is None or getattr(face, key) != str(now):
                data[key] = now
    return data


def _status(view: SeatView, thing: Thing) -> Data:
    id = thing.instance_id
    designations = _designations(view, id)
    spent = any(not note.number("UsesRemaining") for note in view.on(id, "AbilityExhausted"))
    left = [
        note.number("ActivationsRemaining") for note in view.on(id, "LoyaltyActivationsRemaining")
    ]
    loyalty_spent = (
        not any(left) and thing.loyalty_used is not None and thing.loyalty_used.value > 0
    )
    levels = [
        note.number("Level") for note in view.on(id, "ClassLevel") + view.by(id, "ClassLevel")
    ]
    found = view.cards.of(thing)
    doors = [face for door, face in _DOORS.items() if door in designations]
    return given(
        tapped=thing.is_tapped,
        summoning_sick=thing.has_summoning_sickness,
        attacking=thing.attack_state == "AttackState_Attacking",
        blocked=thing.block_state == "BlockState_Blocked",
        blocking=thing.block_state == "BlockState_Blocking",
        damage=max(thing.damage, 0),
        used=spent or loyalty_spent,
        prepared=Designation.PREPARED in designations,
        unlocked=doors if found and len(found[0].faces) > 1 else None,
        level=max(levels, default=0),
    )


def _links(view: SeatView, thing: Thing) -> Data:
    id = thing.instance_id
    hosts = (host for note in view.by(id, "Attachment") for host in note.affected_ids if host != id)
    return given(attached_to=next(filter(None, map(view.label, hosts)), None))


def _exiled_with(view: SeatView, id: int) -> int | None:
    holders = (note.affector_id for note in view.on(id, "DisplayCardUnderCard"))
    return next((holder for holder in holders if view.zone_of.get(holder) == "battlefield"), None)


def _choices(view: SeatView, thing: Thing) -> Data:
    id = thing.instance_id
    chosen = [view.game.colors.get(id)]
    for note in view.by(id, "LinkInfo"):
        kind, value = note.word("ChooseLinkType"), (0, *note.affected_ids)[-1]
        if kind == "CardName":
            chosen.append(_card_name(view, value))
        elif kind == "Type" and value in numbers.CHOSEN_TYPES:
            chosen.append(numbers.CHOSEN_TYPES[value])
        elif kind and not chosen[0]:
            view.warnings.add(f"{view.name(id)}: what was chosen for it is not carried over")
    return given(chosen=list(dict.fromkeys(filter(None, chosen))))


def _card_name(view: SeatView, number: int) -> str:
    """The card name that a number stands for, found from the objects that bear it."""
    bearers = (view.cards.of(thing) for thing in view.game.ever.values() if thing.name == number)
    names = (card.faces[face].name for card, face in filter(None, bearers))
    return next(names, UNSEEN_NAME)


def _exiled_by(view: SeatView, thing: Thing) -> str | None:
    move = view.game.arrivals.get(thing.instance_id)
    if Designation.PLOTTED in _designations(view, thing.instance_id):
        return "plot"
    if move and move.why in ("Warp", "Foretell"):
        return move.why.lower()
    if move and move.why == "Resolve" and "SubType_Adventure" in move.old.subtypes:
        return "adventure"  # CR 716.3d
    return None
