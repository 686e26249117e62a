"""The objects of one position, as they are now."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from threading import RLock
from typing import Any

from msgspec.structs import replace

from castable.board.context import Attempt, Context, Undecided
from castable.board.difference import Difference, common_start, same_setting
from castable.board.entries import (
    LATEST,
    effect_object,
    objects_of,
    on_stack,
    prompt_object,
    with_x,
)
from castable.board.evaluate import covers, holds
from castable.board.layers import Layers, apply_layers
from castable.board.layers.inputs import EVERYTHING, Inputs, apart_from_source, inputs_of
from castable.board.objects import A, Characteristics, GameObject
from castable.board.printed import (
    FACE_DOWN,
    UNINDEXED,
    changed,
    gaining,
    printed,
)
from castable_models.position.state import YOU, Entry, GameState, Id, Player
from castable_models.vocabulary.abilities import Ability, Keyword, Touches, Unread
from castable_models.vocabulary.casting import AdditionalCost
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import THIS, Zone, walk

_BATTLEFIELD, _STACK, _HAND = Zone.BATTLEFIELD, Zone.STACK, Zone.HAND
_GRAVEYARD, _EXILE, _COMMAND = Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND
_BUILDING = RLock()
_HIDDEN = "hidden zones"

Zones = dict[Zone, list[GameObject]]
Statics = dict[type[Ability], list[tuple[GameObject, Any]]]


class Board:
    """A position's objects with continuous effects applied. Callers do not change its lists."""

    __slots__ = (
        *("_by_id", "_everyones", "_inputs", "_keyworded", "_layers", "_statics"),
        *("_zones", "changes_cards", "effects", "memo", "seen", "stack", "state"),
    )

    _layers: Layers | None
    _inputs: Inputs | None

    def __init__(self, state: GameState) -> None:
        effects: list[GameObject] = []
        zones = []
        for number, player in enumerate(state.players):
            zones.append(
                {z: objects_of(e, z, number) if e else [] for z, e in _seen(player, number)}
            )
            for effect in player.effects:
                effects.append(effect_object(effect, number, len(effects)))
        self._lay_out(state, zones, [on_stack(item) for item in state.stack], effects)
        self._statics = self._index()
        if Continuous in self._statics:
            self.changes_cards = any(_reaches_cards(a) for _, a in self._statics[Continuous])
            self._layers = apply_layers(self)
            self._forget_hidden_zones(self._layers)
            self._statics = self._index()
        if Keyword in self._statics:
            self._settle_keywords()
        for source, extra in self._statics.get(AdditionalCost, ()):
            if extra.plays and "activate" in extra.plays.actions:
                self._inputs = EVERYTHING
                self._tax_mana_abilities(source, extra)

    def _lay_out(
        self,
        state: GameState,
        zones: list[Zones],
        stack: list[GameObject],
        effects: list[GameObject],
    ) -> None:
        self.state = state
        self.memo: dict[object, Any] = {}
        """What later parts have worked out from this board alone."""
        self.seen: list[GameObject] = []
        """The objects whose abilities may work: all but libraries and opponents' hands."""
        self.effects = effects
        """Resolved effects and emblems. Only those that make mana are in a zone's list."""
        self.stack = stack
        self.changes_cards = False
        """Whether an effect may change other spells, or cards in a hand, graveyard or the like."""
        self._zones = zones
        self._everyones: Zones = {_STACK: stack}
        self._by_id: dict[Id, GameObject] | None = None
        self._layers = None
        self._keyworded: Sequence[tuple[GameObject, Keyword]] = ()
        self._inputs = None
        for of_player in zones:
            for objects in of_player.values():
                self.seen += objects
        for obj in stack:
            if obj.on_stack and not obj.on_stack.ability:
                self.seen.append(obj)
        for obj in effects:
            if ManaAbility in obj.traits.by_kind:  # Payments look for mana in the zones.
                zones[obj.controller][_COMMAND] = [*zones[obj.controller][_COMMAND], obj]

    def after(self, state: GameState) -> "Board":
        """The board of a later position: equal to `Board(state)`, and cheaper if little changed.

        Unless something that a continuous effect reads has changed, the layers are not run again,
        and each entry that both positions hold keeps its object.
        """
        if state is self.state:
            return self
        inputs = self._read_by_effects()
        if not same_setting(self.state, state, inputs):
            return Board(state)
        difference = Difference(inputs)
        board = Board.__new__(Board)
        zones = [self._zones_after(n, player, difference) for n, player in enumerate(state.players)]
        board._lay_out(state, zones, self._stack_after(state, difference), self.effects)
        left, arrived, renewed = difference.left, difference.arrived, difference.renewed
        if (left or arrived) and not self._can_do_without_layers(left, arrived, inputs):
            return Board(state)
        for effect in self._layers.effects if renewed and self._layers else ():
            if effect.source in renewed and apart_from_source(effect.ability) != effect.ability:
                return Board(state)
        board._inputs, board.changes_cards = inputs, self.changes_cards
        board._keyworded = [(renewed.get(obj, obj), keyword) for obj, keyword in self._keyworded]
        if self._layers is not None:
            board._layers = self._layers.on(board, renewed)
            for obj in arrived:
                board._layers.reach(obj)
                if _changes_objects(obj):
                    return Board(state)
        board._statics = self._statics
        if any(obj.zone in obj.traits.standing for obj in (*left, *arrived, *renewed)):
            board._statics = board._index()
            board._statics.pop(Keyword, None)
        return board

    def _read_by_effects(self) -> Inputs:
        if self._inputs is None:
            effects = self._layers.effects if self._layers else ()
            abilities = [apart_from_source(effect.ability) for effect in effects]
            self._inputs = inputs_of((*abilities, *(keyword for _, keyword in self._keyworded)))
        return self._inputs

    def _zones_after(self, number: int, player: Player, difference: Difference) -> Zones:
        zones = {}
        before = _seen(self.state.players[number], number)
        for (zone, entries), (_, old) in zip(_seen(player, number), before, strict=True):
            objects = self._zones[number][zone]
            if zone is _COMMAND and self.effects:
                objects = [obj for obj in objects if obj not in self.effects]
            zones[zone] = (
                objects if entries is old else difference.zone(objects, entries, zone, number)
            )
        return zones

    def _stack_after(self, state: GameState, difference: Difference) -> list[GameObject]:
        kept = common_start(self.state.stack, state.stack)
        new = [on_stack(item) for item in state.stack[kept:]]
        difference.left += self.stack[kept:]
        difference.arrived += new
        return self.stack[:kept] + new

    def _can_do_without_layers(
        self, left: list[GameObject], arrived: list[GameObject], inputs: Inputs
    ) -> bool:
        """Whether these objects' going and coming leaves all the others as they are."""
        zones = {obj.zone for obj in (*left, *arrived)}
        sources = {obj for obj, _ in self._keyworded}
        if layers := self._layers:
            if zones & layers.contested or (_STACK in zones and layers.affects(_STACK)):
                return False
            sources.update(effect.source for effect in layers.effects)
        return (
            zones.isdisjoint(inputs.zones)
            and sources.isdisjoint(left)
            and not any(map(_changes_objects, arrived))
        )

    def _forget_hidden_zones(self, layers: Layers) -> None:
        """Drop the hidden zones that the layers only looked into, so that they are built whole."""
        for number, zone in self.memo.pop(_HIDDEN, ()):
            if layers.affects(zone):
                self._inputs = EVERYTHING
            else:
                del self._zones[number][zone]
                self._everyones.pop(zone, None)
                self._by_id = None
                self.memo.pop("all ids", None)

    def _index(self) -> Statics:
        index: Statics = {}
        for obj in self.seen:
            standing = obj.traits.standing
            if standing and obj.zone in standing:
                for ability in standing[obj.zone]:
                    index.setdefault(type(ability), []).append((obj, ability))
        for obj in self.effects:
            for ability in obj.traits.abilities:
                if type(ability) not in UNINDEXED:
                    index.setdefault(type(ability), []).append((obj, ability))
        return index

    def _settle_keywords(self) -> None:
        """Give objects the keywords that they have only on a condition, such as a level."""
        self._keyworded = self._statics.pop(Keyword)
        for obj, keyword in self._keyworded:
            gained: Ability = replace(keyword, condition=None)
            try:
                if not holds(keyword.condition, Context(self, obj)):
                    continue
            except Undecided:
                self._inputs = EVERYTHING
                gained = Unread(keyword.name, frozenset({Touches.OWN_CHARACTERISTICS}))
                self._statics.setdefault(Unread, []).append((obj, gained))
            obj.traits = changed(obj.traits, abilities=(*obj.traits.abilities, gained))

    def _tax_mana_abilities(self, source: GameObject, extra: AdditionalCost) -> None:
        """CR 602.2b. The additional cost is written into them, where every payment sees it."""
        for obj in self.seen:
            if ManaAbility not in obj.traits.by_kind or obj.controller != YOU or not extra.plays:
                continue
            attempt = Attempt("activate", obj, obj.zone, mana_ability=True)
            context = Context(self, source, attempt)
            try:
                if not (covers(extra.plays, attempt, context) and holds(extra.condition, context)):
                    continue
            except Undecided:
                doubt = Unread(f"what {source.name} adds to a cost", frozenset({Touches.LESS_MANA}))
                self._statics.setdefault(Unread, []).append((obj, doubt))
                continue
            abilities = tuple(
                replace(a, cost=a.cost + extra.cost) if isinstance(a, ManaAbility) else a
                for a in obj.traits.abilities
            )
            obj.traits = changed(obj.traits, abilities=abilities)

    def zone(self, player: int, zone: Zone) -> list[GameObject]:
        """One player's objects there: a library top first, and no phased-out permanents."""
        zones = self._zones[player]
        found = zones.get(zone)
        if found is None:
            found = zones.setdefault(zone, self._late(player, zone))
        return found

    def _late(self, number: int, zone: Zone) -> list[GameObject]:
        player = self.state.players[number]
        if zone is _STACK:
            return [obj for obj in self.stack if obj.controller == number]
        if zone is Zone.OUTSIDE:
            return objects_of((player.companion,) if player.companion else (), zone, number)
        objects = objects_of(player.hand if zone is _HAND else player.library, zone, number)
        # CR 604.3: a card's size may count the zone that it is in, which asks for it again.
        with _BUILDING:
            built: dict[tuple[int, Zone], list[GameObject]] = self.memo.setdefault(_HIDDEN, {})
            if (number, zone) not in built:
                built[number, zone] = objects
                for obj in objects:
                    self._affected(obj)
            return built[number, zone]

    def objects(self, zone: Zone) -> list[GameObject]:
        """All players' objects there, yours first; the stack bottom first."""
        found = self._everyones.get(zone)
        if found is None:
            found = []
            for player in range(len(self._zones)):
                found += self.zone(player, zone)
            self._everyones[zone] = found
        return found

    def by_id(self, id: Id) -> GameObject | None:
        """The object with this id, unless it is phased out (CR 702.26b)."""
        if self._by_id is None:
            self._by_id = {obj.entry.id: obj for obj in (*self.effects, *self.stack, *self.seen)}
        found = self._by_id.get(id)
        if found is None and not self.memo.get("all ids"):
            self._by_id = {obj.entry.id: obj for obj in self._unseen()} | self._by_id
            self.memo["all ids"] = True
        return found or self._by_id.get(id)

    def changes_cards_in(self, zone: Zone) -> bool:
        """Whether an effect in force may change the cards, or the spells, of this zone."""
        return self.changes_cards and self._layers is not None and self._layers.affects(zone)

    def granters(self, traits: Characteristics, ability: Ability) -> list[GameObject]:
        """The other objects whose effects gave this ability, once for each instance of it."""
        ids = traits.granted_by.get(ability, ()) if traits.granted_by else ()
        return [granter for granter in map(self.by_id, ids) if granter]

    def _unseen(self) -> Iterator[GameObject]:
        for zone in (_HAND, Zone.LIBRARY, Zone.OUTSIDE):
            yield from self.objects(zone)
        if self.state.prompt:
            yield prompt_object(self.state.prompt)

    def statics(self, kind: type[A]) -> Sequence[tuple[GameObject, A]]:
        """Each ability of this class that works where its object is (CR 113.6).

        Their conditions are not yet tested.
        """
        found = self._statics.get(kind)
        if found is not None:
            return found
        if kind not in UNINDEXED:
            return ()
        working = [(o, a) for o in self.seen for a in o.traits.of(kind) if o.zone in a.zones]
        return working + [(o, a) for o in self.effects for a in o.traits.of(kind)]

    def as_spell(
        self, obj: GameObject, face: int = 0, traits: Characteristics | None = None, x: int = 0
    ) -> GameObject:
        """What the card would be once you put it on the stack (CR 601.2a).

        `traits` stands in for the face's own: face down, prototyped, bestowed.
        """
        traits = traits or printed(obj.entry.card, face, _STACK)
        entry = obj.entry
        if entry.gains and obj.zone is not _BATTLEFIELD and traits is not FACE_DOWN:
            traits = gaining(traits, entry.gains)
        if entry.face_down != (traits is FACE_DOWN):
            entry = replace(entry, face_down=traits is FACE_DOWN)
        spell = GameObject(entry, _STACK, YOU, with_x(traits, x) if x else traits)
        return self._affected(spell)

    def showing(self, obj: GameObject, traits: Characteristics) -> GameObject:
        """The card where it is, with only these of its characteristics (CR 601.3e)."""
        return self._affected(GameObject(obj.entry, obj.zone, obj.controller, traits))

    def moved(self, obj: GameObject, zone: Zone, face: int = 0) -> GameObject:
        """What it would be there: a new object, with no memory of the old (CR 400.7)."""
        old = obj.entry
        entry = Entry(
            old.id, old.card, old.owner, LATEST, old.token,
            face=face, commander=old.commander, casts=old.casts,
        )  # fmt: skip
        controller = obj.controller if zone is _BATTLEFIELD or zone is _STACK else old.owner
        new = GameObject(entry, zone, controller, printed(old.card, face, zone))
        return self._affected(new)

    def _affected(self, obj: GameObject) -> GameObject:
        if self._layers is not None:
            self._layers.reach(obj)
        elif Continuous in obj.traits.by_kind and Continuous not in self._statics:
            Layers(self, []).reach(obj)  # Its own ability may work only where it now is.
        return obj


def _seen(player: Player, number: int) -> list[tuple[Zone, tuple[Entry, ...]]]:
    """A player's zones in which abilities may work, with their entries."""
    zones = [
        (_BATTLEFIELD, player.battlefield),
        (_GRAVEYARD, player.graveyard),
        (_EXILE, player.exile),
        (_COMMAND, player.command),
    ]
    if number == YOU:
        zones.append((_HAND, player.hand))
    return zones


def _changes_objects(obj: GameObject) -> bool:
    """Whether it has an ability, working where it is, that may change what some object is."""
    standing = obj.traits.standing.get(obj.zone, ())
    return any(isinstance(ability, Continuous | Keyword | AdditionalCost) for ability in standing)


@lru_cache(maxsize=4096)
def _reaches_cards(ability: Continuous) -> bool:
    return any(
        term.affects.zones != (_BATTLEFIELD,) and term.affects.filter != THIS
        for term in walk(ability)
        if isinstance(term, Continuous)
    )
