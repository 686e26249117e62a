"""A `GameState` as plain data that `parse_position` reads back to an equal state."""

from typing import Any

from castable_models.cards.card import Card, Face
from castable_models.cards.names import TOKEN_LAYOUTS
from castable_models.mana import braced
from castable_models.position.entries import FLAGS, printed_loyalty, side_up
from castable_models.position.naming import Names
from castable_models.position.parse import FORMAT, ZONES
from castable_models.position.state import (
    YOU,
    Effect,
    Entry,
    FloatingMana,
    GameState,
    Player,
    StackEntry,
)

Data = dict[str, Any]


def to_dict(state: GameState) -> Data:
    """Every object is written with its id; other keys only where they are not the default."""
    return _Writer(state).position()


def _given(**values: Any) -> Data:
    """The values that are not empty, with tuples as lists."""
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in values.items()
        if value
    }


def _stated(**values: Any) -> Data:
    """The values that are not None, for keys where 0 or an empty text says something."""
    return {key: value for key, value in values.items() if value is not None}


class _Writer:
    def __init__(self, state: GameState) -> None:
        self.state = state
        self.names = Names(lang=state.lang)
        self.custom: dict[str, Card] = {}
        self.clock = 0

    def position(self) -> Data:
        state = self.state
        you, *opponents = (self.player(number) for number in range(len(state.players)))
        data: Data = {"format": FORMAT, **_stated(name=state.name)}
        data |= _given(warnings=state.warnings)
        if state.lang != "en":
            data["lang"] = state.lang
        data |= {"active": state.players[state.active].id, "step": state.step}
        data |= _stated(turn=state.turn) | _given(stack=list(map(self.stack_entry, state.stack)))
        data["you"] = you
        data |= {"opponent": opponents[0]} if len(opponents) == 1 else {"opponents": opponents}
        return data | _given(cards=list(map(_scryfall, self.custom.values())))

    def name(self, card: Card | None, face: int = 0) -> str:
        """A name that finds this card again, defining the card if the catalog's would differ."""
        if card is None:
            return "unknown"
        if self.names.find(card.name) != (card, 0):
            self.custom[card.name] = card
        if face and self.names.find(card.faces[face].name) != (card, face):
            # Several cards can share a face's name; a position's own cards come first.
            self.custom[card.name] = card
        return card.faces[face].name if face else card.name

    def player(self, number: int) -> Data:
        player = self.state.players[number]
        data: Data = {} if number == YOU or player.id == "opponent" else {"id": player.id}
        data["life"] = player.life
        data |= _given(
            lands_played=player.lands_played,
            mana_pool=self.mana_pool(player.mana_pool),
            counters=dict(player.counters),
            cast_this_turn=[self.name(spell.card, spell.face) for spell in player.cast_this_turn],
            this_turn=dict(player.this_turn),
            effects=list(map(self.effect, player.effects)),
        )
        for zone in ZONES:
            data |= _given(**{zone: [self.entry(e, zone, number) for e in getattr(player, zone)]})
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
        data = _stated(card=card, text=effect.text, target=effect.target)
        return data | _given(chosen=effect.chosen, used=effect.used)

    def stack_entry(self, item: StackEntry) -> Data:
        data = self.entry(item.entry, "stack", item.controller)
        if item.ability:
            data = {"ability": data.pop("card" if "card" in data else "token"), **data}
        data["controller"] = self.state.players[item.controller].id
        data |= _given(targets=item.targets, x=item.x, modes=item.modes, copy=item.copy)
        data |= _stated(text=item.text, source=item.source, cause=item.cause, goes_to=item.goes_to)
        return data | _given(enters_with=dict(item.enters_with))

    def entry(self, entry: Entry, zone: str, controller: int) -> Data:
        self.clock += 1
        data = self.identity(entry, zone) | {"id": entry.id}
        data |= {flag: True for flag in FLAGS if getattr(entry, flag)}
        data |= _given(
            counters=_counters(entry, zone),
            used=entry.used,
            chosen=entry.chosen,
            unlocked=entry.unlocked,
            gains=entry.gains,
            casts=entry.casts,
            damage=entry.damage,
            cast_from=entry.cast_from,
            cast_with=entry.cast_with,
        )
        data |= _stated(
            attached_to=entry.attached_to,
            imprinted=entry.imprinted,
            type_line=entry.type_line,
            colors=None if entry.colors is None else list(entry.colors),
            power=entry.power,
            toughness=entry.toughness,
            exiled_by=entry.exiled_by,
            level=None if entry.level == 1 else entry.level,
            owner=None if entry.owner == controller else self.state.players[entry.owner].id,
            timestamp=None if entry.timestamp == self.clock else entry.timestamp,
        )
        if entry.face or (entry.card and zone == "battlefield" and side_up(entry.card, 0)):
            data["face"] = entry.face
        if zone == "command" and not entry.commander:
            data["commander"] = False
        return data

    def identity(self, entry: Entry, zone: str) -> Data:
        card = entry.card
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
        data = {"token": face.name, "type_line": face.type_line, "oracle_text": face.oracle_text}
        sizes = _stated(power=_whole(face.power), toughness=_whole(face.toughness))
        return data | _given(colors=list(face.colors)) | sizes


def _whole(size: str | None) -> int | None:
    return int(size) if size and size.removeprefix("-").isdecimal() else None


def _library_size(player: Player) -> Data:
    known = len(player.library) + len(player.shuffled)
    if known and player.library_size == known:
        return {}
    if player.shuffled:
        return {"library_size": player.library_size}
    return _stated(library_size=player.library_size)


def _counters(entry: Entry, zone: str) -> Data:
    if entry.card and zone == "battlefield" and printed_loyalty(entry.card, entry.face):
        return {"loyalty": 0, **dict(entry.counters)}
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
