"""A `GameState` as plain data that `parse_position` reads back to an equal state."""

from typing import Any

from msgspec.structs import replace

from castable_models.cards.card import COPY_LAYOUT, Card, Face
from castable_models.cards.names import TOKEN_LAYOUTS
from castable_models.mana import braced
from castable_models.position.entries import printed_counters, side_up
from castable_models.position.keys import (
    EFFECT,
    ENTRY,
    FORMAT,
    PLAYER,
    POSITION,
    STACK_ENTRY,
    ZONES,
)
from castable_models.position.naming import CardFinder
from castable_models.position.state import (
    YOU,
    Effect,
    Entry,
    FloatingMana,
    GameState,
    Player,
    Prompt,
    StackEntry,
)

Data = dict[str, Any]


def to_dict(state: GameState) -> Data:
    """The position as plain data: every object with its id, other keys unless at their default."""
    return PositionWriter(state).position()


def _stated(**values: Any) -> Data:
    """The values that are not None, for keys where 0 or an empty text says something."""
    return {key: value for key, value in values.items() if value is not None}


class PositionWriter:
    """Writes one position, numbering its objects as the reader would."""

    def __init__(self, state: GameState) -> None:
        self.state: GameState = state
        self.names = CardFinder(lang=state.lang)
        self.custom: dict[str, Card] = {}
        self.clock = 0

    def position(self) -> Data:
        state = self.state
        you, *opponents = (self.player(number) for number in range(len(state.players)))
        data = POSITION.write(state, self, format=FORMAT, you=you)
        data |= {"opponent": opponents[0]} if len(opponents) == 1 else {"opponents": opponents}
        return data | _stated(cards=list(map(_scryfall, self.custom.values())) or None)

    def name(self, card: Card | None, face: int = 0) -> str:
        """A name that finds this card again, defining the card if the catalog's would differ."""
        if card is None:
            return "unknown"
        if card.layout == COPY_LAYOUT:  # Defining it would change every card of that name.
            return card.name if self.names.find(card.name) else "unknown"
        if self.names.find(card.name) != (card, 0):
            self.custom[card.name] = card
        if face and self.names.find(card.faces[face].name) != (card, face):
            # Several cards can share a face's name; a position's own cards come first.
            self.custom[card.name] = card
        return card.faces[face].name if face else card.name

    def player(self, number: int) -> Data:
        player = self.state.players[number]
        data: Data = {} if number == YOU or player.id == "opponent" else {"id": player.id}
        data |= PLAYER.write(player, self)
        for zone in ZONES:
            if entries := getattr(player, zone):
                data[zone] = [self.entry(entry, zone, number) for entry in entries]
        if player.companion:
            data["companion"] = self.entry(player.companion, "companion", number)
        return data | _library_size(player)

    def mana_pool(self, pool: tuple[FloatingMana, ...]) -> str | list[Data]:
        if not any(mana.source for mana in pool):
            return braced([mana.type for mana in pool])
        return [
            {"mana": braced(mana.type)} | ({"from": self.name(mana.source)} if mana.source else {})
            for mana in pool
        ]

    def effect(self, effect: Effect) -> Data:
        card = self.name(effect.card, effect.face) if effect.card else None
        return EFFECT.write(effect, self, card=card)

    def prompt(self, prompt: Prompt) -> Data:
        source = self.name(prompt.source, prompt.face) if prompt.source else None
        if prompt.cast is None:
            return _stated(source=source, pay=prompt.text)
        return _stated(source=source, cast=prompt.cast, cost=prompt.text)

    def stack_entry(self, item: StackEntry) -> Data:
        data = self.entry(item.entry, "stack", item.controller)
        if item.ability:
            data = {"ability": data.pop("card" if "card" in data else "token"), **data}
        return data | STACK_ENTRY.write(item, self)

    def entry(self, entry: Entry, zone: str, controller: int) -> Data:
        self.clock += 1
        data = self.identity(entry, zone) | {"id": entry.id}
        data |= ENTRY.write(
            entry,
            self,
            counters=_counters(entry, zone) or None,
            owner=None if entry.owner == controller else self.state.players[entry.owner].id,
            timestamp=None if entry.timestamp == self.clock else entry.timestamp,
        )
        if entry.face or (entry.card and zone == "battlefield" and side_up(entry.card, 0)):
            data["face"] = entry.face
        if zone == "command" and not entry.commander:
            data["commander"] = False
        return data

    def identity(self, entry: Entry, zone: str) -> Data:
        """The keys that say which card or token an object is."""
        card = entry.card
        if card and (entry.original or card.layout == COPY_LAYOUT):
            own: Data = {"token": card.name}
            if entry.original:
                own = self.identity(replace(entry, card=entry.original, original=None), zone)
            if card.layout != COPY_LAYOUT:
                return own | {"copy_of": self.name(card)}
            return own | {"copy_of": _face(card.faces[0])}
        if not entry.token:
            return {"card": self.name(card)}
        if card is None:
            return {"token": "unknown"}
        # With `type_line`, `token` means a token that is described in full.
        if entry.type_line is None:
            predefined = self.names.catalog.find_token(card.name)
            if predefined == card:
                return {"token": card.name}
            if not predefined and self.names.find(card.name) == (card, 0):
                return {"token": card.name}
            if card.layout not in TOKEN_LAYOUTS or len(card.faces) > 1:
                self.custom[card.name] = card
                return {"token": card.name}
        elif zone == "battlefield" and card.layout not in TOKEN_LAYOUTS:
            return {"card": self.name(card), "token": True}
        face = card.faces[entry.face]
        data = {
            "token": face.name,
            "type_line": face.type_line or "Emblem",
            "oracle_text": face.oracle_text,
        }
        sizes = _stated(power=_whole(face.power), toughness=_whole(face.toughness))
        return data | _stated(colors=list(face.colors) or None) | sizes


def _whole(size: str | None) -> int | None:
    return int(size) if size and size.removeprefix("-").isdecimal() else None


def _library_size(player: Player) -> Data:
    known = len(player.library) + len(player.shuffled)
    if known and player.library_size == known:
        return {}
    if player.shuffled:
        return {"library_size": player.library_size}
    if player.library and player.library_size is None:
        # A `library` alone is read as all of it, so `shuffled` must be there too.
        return {"shuffled": [], "library_size": None}
    return _stated(library_size=player.library_size)


def _counters(entry: Entry, zone: str) -> Data:
    if entry.card and zone == "battlefield":
        return dict.fromkeys(printed_counters(entry.card, entry.face), 0) | dict(entry.counters)
    return dict(entry.counters)


def _scryfall(card: Card) -> Data:
    data = {"name": card.name, "layout": card.layout, "color_identity": list(card.color_identity)}
    if len(card.faces) == 1:
        return data | _face(card.faces[0])
    return data | {"card_faces": list(map(_face, card.faces))}


def _face(face: Face) -> Data:
    return _stated(
        name=face.name,
        mana_cost=face.mana_cost,
        type_line=face.type_line,
        oracle_text=face.oracle_text,
        colors=list(face.colors),
        power=face.power,
        toughness=face.toughness,
        loyalty=face.loyalty,
        defense=face.defense,
    )
