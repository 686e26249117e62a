"""The game at one moment of a payment, and the single changes that can be made to it."""

from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from castable.board.board import Board
from castable.board.context import Context
from castable.board.evaluate import holds, matches, this_turn
from castable.board.floating import floating, restriction_on
from castable.board.mana import tap_damage
from castable.board.objects import GameObject
from castable.board.pool import Mana
from castable_models.position.state import (
    YOU,
    Entry,
    FloatingMana,
    GameState,
    Id,
    Player,
    StackEntry,
    Tally,
)
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.type_words import PERMANENT_TYPES

Happening = Literal[
    "tap", "untap", "sacrifice", "discard", "leave", "graveyard", "exile",
    "mana", "lose_life", "gain_life", "counters", "trigger",
]  # fmt: skip
Event = tuple[Happening, GameObject | None]
"""Something that an ability could trigger on, and the object as it was just before."""


class Receipt(msgspec.Struct, frozen=True):
    """What a payment has taken so far: card names, by what happened to them."""

    tapped: tuple[str, ...] = ()
    sacrificed: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    exiled: tuple[str, ...] = ()
    returned: tuple[str, ...] = ()
    life: int = 0
    """Paid, lost or owed to a trigger."""
    lethal: bool = False
    floating: str = ""


class Held(msgspec.Struct, frozen=True, eq=False):
    """One mana in the pool."""

    mana: Mana
    made_by: Id | None
    """None if the position began with it."""
    stated: FloatingMana


def held(mana: Mana) -> Held:
    """Mana just made. A position names its source only if that implies the right restriction."""
    source = mana.source
    assert source is not None
    plain = mana.restriction is None and restriction_on(mana.types, source) is not None
    return Held(mana, source.id, FloatingMana(mana.types, None if plain else source.entry.card))


class PaymentState(msgspec.Struct, frozen=True, eq=False):
    """Each change gives a new scene, whose board is worked out only if it is asked for."""

    state: GameState
    pool: tuple[Held, ...]
    boards: list[Board]
    receipt: Receipt = Receipt()
    owed: int = 0
    """Damage from triggers that have not resolved."""
    events: tuple[Event, ...] = ()
    """Since a player last had priority."""
    triggered: bool = False
    trigger_doubt: tuple[str, str] | None = None
    history: tuple[Event, ...] = ()
    """Since the first scene."""

    @classmethod
    def of(cls, board: Board) -> "PaymentState":
        stated = board.state.players[YOU].mana_pool
        pool = (Held(m, None, s) for m, s in zip(floating(board), stated, strict=True))
        return cls(board.state, tuple(pool), [board])

    @property
    def board(self) -> Board:
        if not self.boards:
            self.boards.append(Board(self.state))
        return self.boards[0]

    @property
    def you(self) -> Player:
        return self.state.players[YOU]

    def with_state(self, state: GameState) -> "PaymentState":
        return replace(self, state=state, boards=[])

    def with_player(self, number: int, **changes: Any) -> "PaymentState":
        players = list(self.state.players)
        players[number] = replace(players[number], **changes)
        return self.with_state(replace(self.state, players=tuple(players)))

    def with_pool(self, pool: tuple[Held, ...]) -> "PaymentState":
        stated = tuple([each.stated for each in pool])
        return replace(self.with_player(YOU, mana_pool=stated), pool=pool)

    def with_entry(self, obj: GameObject, **changes: Any) -> "PaymentState":
        """With these fields of the object's entry changed."""
        zone, id = obj.zone.value, obj.id
        entries = getattr(self.state.players[obj.controller], zone)
        changed = tuple([replace(e, **changes) if e.id == id else e for e in entries])
        return self.with_player(obj.controller, **{zone: changed})

    def noting(self, happening: Happening, obj: GameObject | None = None) -> "PaymentState":
        event = (happening, obj)
        return replace(self, events=(*self.events, event), history=(*self.history, event))

    def listing(self, heading: str, obj: GameObject) -> "PaymentState":
        """With the object's name under this heading of the receipt."""
        names = (*getattr(self.receipt, heading), obj.name)
        return replace(self, receipt=replace(self.receipt, **{heading: names}))

    def counting(self, key: str, amount: int = 1, player: int = YOU) -> "PaymentState":
        """With more of something in a player's `this_turn`."""
        tally = self.state.players[player].this_turn
        unstated = this_turn(self.state, player, key) - dict(tally).get(key, 0)
        tally = added(tally, key, unstated + amount)
        return self.with_player(player, this_turn=tally)

    def losing(self, life: int) -> "PaymentState":
        """CR 119.3, 119.4: paying life is losing it."""
        if not life:
            return self
        scene = self.with_player(YOU, life=self.you.life - life).counting("life_lost", life)
        receipt = replace(self.receipt, life=self.receipt.life + life)
        return replace(scene, receipt=receipt).noting("lose_life")

    def gaining(self, life: int) -> "PaymentState":
        if not life:
            return self
        scene = self.with_player(YOU, life=self.you.life + life)
        return scene.counting("life_gained", life).noting("gain_life")

    def owing(self, damage: int) -> "PaymentState":
        """With a trigger that will deal you this damage (CR 603.3)."""
        return replace(self, owed=self.owed + damage) if damage else self

    def tapping(self, obj: GameObject, board: Board) -> "PaymentState":
        scene = self.with_entry(obj, tapped=True).listing("tapped", obj).noting("tap", obj)
        return scene.owing(tap_damage(board, obj))

    def with_counters(self, obj: GameObject, kind: str, amount: int) -> "PaymentState":
        counters = added(obj.entry.counters, kind, amount)
        return self.with_entry(obj, counters=counters).noting("counters", obj)

    def without(self, obj: GameObject) -> "PaymentState":
        player = self.state.players[obj.controller]
        if obj.zone is Zone.OUTSIDE:
            return self.with_player(obj.controller, companion=None)
        if obj.zone is Zone.STACK:
            stack = tuple(item for item in self.state.stack if item is not obj.on_stack)
            return self.with_state(replace(self.state, stack=stack))
        zone = obj.zone.value
        changes: dict[str, Any] = {zone: tuple(e for e in getattr(player, zone) if e.id != obj.id)}
        if obj.zone is Zone.LIBRARY and player.library_size is not None:
            changes["library_size"] = player.library_size - 1
        return self.with_player(obj.controller, **changes)

    def announcing(self, obj: GameObject, face: int) -> "PaymentState":
        """CR 601.2a."""
        scene = self.without(obj)
        spell = StackEntry(replace(_as_new(obj.entry), face=face), YOU)
        return scene.with_state(replace(scene.state, stack=(*scene.state.stack, spell)))

    def moving(
        self, obj: GameObject, zone: Zone, board: Board, discarded: bool = False
    ) -> "PaymentState":
        """The object goes to its owner's zone as a new object (CR 400.3, 400.7).

        `board` is the one just before, whose replacement effects apply (CR 614.4).
        """
        if zone is Zone.GRAVEYARD:
            zone = _in_place_of_graveyard(board, obj)
        return self.arriving(obj, zone, discarded)

    def arriving(self, obj: GameObject, zone: Zone, discarded: bool) -> "PaymentState":
        """The same, once replacement effects have settled the zone."""
        scene = self.without(obj).noting("leave", obj)
        if zone is Zone.GRAVEYARD or zone is Zone.EXILE:
            scene = scene.noting("graveyard" if zone is Zone.GRAVEYARD else "exile", obj)
        for key in _tallies(obj, zone):
            scene = scene.counting(key, player=obj.controller)
        if obj.entry.token:  # CR 111.7-8: it can pay for nothing more, and soon ceases to exist.
            return scene
        if zone is Zone.GRAVEYARD:
            scene = scene.counting("cards_to_graveyard", player=obj.entry.owner)
            if not obj.traits.types.isdisjoint(PERMANENT_TYPES):  # CR 700.11
                scene = scene.counting("descended", player=obj.entry.owner)
        entry = replace(_as_new(obj.entry), discarded_this_turn=discarded)
        return scene.putting(entry, zone)

    def putting(self, entry: Entry, zone: Zone) -> "PaymentState":
        owner = self.state.players[entry.owner]
        if zone is not Zone.LIBRARY:
            entries = (*getattr(owner, zone.value), entry)
            return self.with_player(entry.owner, **{zone.value: entries})
        # Costs do not say where in the library it goes, so it joins the part that is unknown.
        size = owner.library_size
        return self.with_player(entry.owner, library_size=None if size is None else size + 1)


def added(tally: Tally, name: str, amount: int) -> Tally:
    counts = dict(tally)
    counts[name] = counts.get(name, 0) + amount
    return tuple(sorted((key, count) for key, count in counts.items() if count > 0))


def _as_new(old: Entry) -> Entry:
    return Entry(
        old.id, old.card, old.owner, old.timestamp, commander=old.commander, casts=old.casts
    )


def _in_place_of_graveyard(board: Board, obj: GameObject) -> Zone:
    """CR 614.1a, and 122.1h for a finality counter."""
    if obj.zone is Zone.BATTLEFIELD and dict(obj.entry.counters).get("finality"):
        return Zone.EXILE
    for source, effect in board.statics(ExileInstead):
        context = Context(board, source)
        reaches = effect.from_zones is None or obj.zone in effect.from_zones
        if reaches and matches(effect.filter, obj, context) and holds(effect.condition, context):
            return effect.to
    return Zone.GRAVEYARD


def _tallies(obj: GameObject, zone: Zone) -> list[str]:
    """The `this_turn` counts that this move adds to."""
    keys = []
    if obj.zone is Zone.BATTLEFIELD:
        keys.append("permanents_left")
        if "land" not in obj.traits.types:
            keys.append("nonland_permanents_left")
        if "creature" in obj.traits.types:
            keys.append("creatures_left")
        if zone is Zone.GRAVEYARD and "creature" in obj.traits.types:  # CR 700.4
            keys.append("creatures_died")
    elif obj.zone is Zone.GRAVEYARD:
        keys.append("cards_left_graveyard")
    return keys
