"""Read-only views of cards, of a position's objects as they are now, and of its players."""

from collections.abc import Iterable
from typing import Any

import msgspec

from castable.board.board import Board
from castable.board.objects import Characteristics, GameObject
from castable.board.printed import at_rest, of_face, stated
from castable_models.cards import catalog
from castable_models.cards.card import Card
from castable_models.errors import ChoiceError
from castable_models.mana import braced
from castable_models.oracle.facts import text_to_show
from castable_models.position.fields import shown
from castable_models.position.state import PLAYER_ZONES, Entry, GameState, Id
from castable_models.vocabulary.terms import Zone

_AS_STATED = (
    *("id", "token", "tapped", "summoning_sick", "attacking", "blocking", "face_down"),
    *("phased_out", "damage", "attached_to"),
)


class CardView(msgspec.Struct, frozen=True, kw_only=True):
    """A card's characteristics (CR 109.3). docs/view.md describes each attribute."""

    card: str
    """The full name, as plays and payments give it; `unknown` for an unknown card."""
    name: str
    """The name of the face that is shown. It is empty if there is none, as when face down."""
    faces: tuple[str, ...]
    mana_cost: str
    mana_value: int
    colors: frozenset[str]
    types: frozenset[str]
    """Supertypes, card types and subtypes, in lower case."""
    power: int | None
    toughness: int | None
    keywords: frozenset[str]
    text: str

    def __repr__(self) -> str:
        return f"<CardView {self.name!r}>"


class ObjectView(CardView, frozen=True, kw_only=True):
    """An object as it is in its position, with continuous effects and counters applied."""

    id: Id
    zone: str
    controller: Id
    owner: Id
    token: bool
    tapped: bool
    summoning_sick: bool
    attacking: bool
    blocking: bool
    face_down: bool
    phased_out: bool
    damage: int
    attached_to: Id | None
    ability: bool = False
    """It is an ability on the stack. Its characteristics are then its source's."""
    targets: tuple[Id, ...] = ()
    _counters: tuple[tuple[str, int], ...] = ()

    @property
    def counters(self) -> dict[str, int]:
        return dict(self._counters)

    def __repr__(self) -> str:
        what = f"an ability of {self.card}" if self.ability else self.name or self.card
        size = f" {self.power}/{self.toughness}" if self.power is not None else ""
        return f"<ObjectView {self.id!r}: {what}{size}{', tapped' * self.tapped}>"


class PlayerView:
    """One player of a position. Each zone is worked out when it is read."""

    __slots__ = ("_board", "_number", "_player")

    def __init__(self, board: Board, number: int) -> None:
        """Internal: use `position.you` or `position.opponents`."""
        self._board, self._number, self._player = board, number, board.state.players[number]

    @property
    def id(self) -> Id:
        return self._player.id

    @property
    def life(self) -> int:
        return self._player.life

    @property
    def counters(self) -> dict[str, int]:
        return dict(self._player.counters)

    @property
    def mana_pool(self) -> str:
        return braced([mana.type for mana in self._player.mana_pool])

    @property
    def lands_played(self) -> int:
        return self._player.lands_played

    @property
    def hand(self) -> tuple[ObjectView, ...]:
        return self._zone(Zone.HAND, self._player.hand)

    @property
    def battlefield(self) -> tuple[ObjectView, ...]:
        return self._zone(Zone.BATTLEFIELD, self._player.battlefield)

    @property
    def graveyard(self) -> tuple[ObjectView, ...]:
        return self._zone(Zone.GRAVEYARD, self._player.graveyard)

    @property
    def exile(self) -> tuple[ObjectView, ...]:
        return self._zone(Zone.EXILE, self._player.exile)

    @property
    def command(self) -> tuple[ObjectView, ...]:
        return self._zone(Zone.COMMAND, self._player.command)

    @property
    def library(self) -> tuple[ObjectView, ...]:
        """The cards whose place is known, top first."""
        return self._zone(Zone.LIBRARY, self._player.library)

    @property
    def shuffled(self) -> tuple[ObjectView, ...]:
        """The other known cards of the library."""
        return self._zone(Zone.LIBRARY, self._player.shuffled)

    @property
    def library_size(self) -> int | None:
        return self._player.library_size

    @property
    def companion(self) -> ObjectView | None:
        entry = self._player.companion
        return self._zone(Zone.OUTSIDE, [entry])[0] if entry else None

    def _zone(self, zone: Zone, entries: Iterable[Entry]) -> tuple[ObjectView, ...]:
        """A board leaves out what is phased out or shuffled, so no effect changes those."""
        board, number = self._board, self._number
        now = {obj.id: obj for obj in board.zone(number, zone)}
        objects = (now.get(e.id) or GameObject(e, zone, number, stated(e, zone)) for e in entries)
        return tuple(view_of(board, obj) for obj in objects)

    def __reduce__(self) -> tuple[object, ...]:
        return _player_of, (self._board.state, self._number)

    def __repr__(self) -> str:
        player = self._player
        sizes = f"{len(player.hand)} in hand, {len(player.battlefield)} on the battlefield"
        return f"<PlayerView {player.id!r}: {player.life} life, {sizes}>"


def _player_of(state: GameState, number: int) -> PlayerView:
    return PlayerView(Board(state), number)


def card(name: str, lang: str = "en") -> CardView:
    """The card with this name, as printed. A face's name gives that face."""
    if not isinstance(name, str) or not isinstance(lang, str):
        raise ChoiceError(f"give a card's name and a language's code, not {shown([name, lang])}")
    found, face = catalog.find_card(name, lang)
    is_whole = not face and ("//" in name or found.layout != "split")
    return CardView(**_characteristics(found, at_rest(found) if is_whole else of_face(found, face)))


def object_with_id(board: Board, id: Id) -> ObjectView | None:
    """As in a position's file, `7` and `"7"` are one id."""
    for obj in board.stack:
        if str(obj.id) == str(id):
            return view_of(board, obj)
    for number, player in enumerate(board.state.players):
        zones = [(zone, getattr(player, zone)) for zone in PLAYER_ZONES]
        zones += [(Zone.LIBRARY, player.shuffled), (Zone.OUTSIDE, filter(None, [player.companion]))]
        for zone, entries in zones:
            if found := [entry for entry in entries if str(entry.id) == str(id)]:
                return PlayerView(board, number)._zone(zone, found)[0]
    return None


def view_of(board: Board, obj: GameObject) -> ObjectView:
    entry, item, players = obj.entry, obj.on_stack, board.state.players
    fields = _characteristics(entry.card, obj.traits)
    if item and item.ability and item.text:
        fields["text"] = item.text
    return ObjectView(
        **fields,
        **{flag: getattr(entry, flag) for flag in _AS_STATED},
        zone=obj.zone.value,
        controller=players[obj.controller].id,
        owner=players[entry.owner].id,
        ability=bool(item and item.ability),
        targets=item.targets if item else (),
        _counters=entry.counters,
    )


def _characteristics(printed: Card | None, traits: Characteristics) -> dict[str, Any]:
    faces = printed.faces if printed else ()
    with_text = traits.text_of.faces if traits.text_of else ()
    return {
        "card": printed.name if printed else "unknown",
        "name": " // ".join(traits.names),
        "faces": tuple(face.name for face in faces),
        "mana_cost": str(traits.mana_cost or ""),
        "mana_value": traits.mana_value,
        "colors": traits.colors,
        "types": traits.types,
        "power": traits.power,
        "toughness": traits.toughness,
        "keywords": traits.keywords,
        "text": "\n".join(text_to_show(face) for face in with_text if face.name in traits.names),
    }
