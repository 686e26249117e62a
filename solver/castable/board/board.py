"""The objects of one position, as they are now."""

from collections.abc import Iterator, Sequence
from threading import RLock
from typing import Any

from castable.board.context import Attempt, Context, Undecided
from castable.board.difference import Basis, Difference
from castable.board.entries import (
    LATEST,
    effect_object,
    objects_of,
    on_stack,
    prompt_object,
    with_x,
)
from castable.board.evaluate import covers, holds
from castable.board.layers.applying import Layers, apply_layers
from castable.board.layers.inputs import EVERYTHING, Inputs
from castable.board.objects import A, Characteristics, GameObject
from castable.board.printed import (
    FACE_DOWN,
    changed,
    gaining,
    is_indexed,
    printed,
)
from castable.structs import replace
from castable_models.caching import cached
from castable_models.position.state import YOU, Entry, GameState, Id, Player
from castable_models.vocabulary.abilities import Ability, Keyword, Touches, Unread
from castable_models.vocabulary.casting import AdditionalCost, Permission
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import THIS, Zone, walk

_BATTLEFIELD, _STACK, _HAND = Zone.BATTLEFIELD, Zone.STACK, Zone.HAND
_GRAVEYARD, _EXILE, _COMMAND = Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND
_BUILDING = RLock()
_HIDDEN = "hidden zones"
_HOSTS = "attachments by host"
_UNSEEN = "unseen objects by id"

Zones = dict[Zone, list[GameObject]]
Statics = dict[type[Ability], list[tuple[GameObject, Any]]]


class Board:
    """A position's objects with continuous effects applied. Callers do not change its lists."""

    __slots__ = (
        *("_basis", "_by_id", "_everyones", "_inputs", "_keyworded", "_layers", "_pointed_at"),
        *("_statics", "_zones", "by_kind", "changes_cards", "effects", "lineage", "memo", "seen"),
        *("stack", "state"),
    )

    _layers: Layers | None
    _inputs: Inputs | None
    _basis: Basis | None

    def __init__(self, state: GameState, parent: "Board | None" = None) -> None:
        """With a `parent`, it is the same board, but made from that one's parts where it can be."""
        self.lineage: dict[object, Any] = {} if parent is None else parent.lineage
        """Shared by the boards derived from one another. Check that what it holds still applies."""
        if parent is None or not self._derive(state, parent):
            self._build(state)

    def _build(self, state: GameState) -> None:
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
        self.by_kind: dict[object, list[GameObject] | None] = {}
        """The objects found by type and colour. Whatever changes those of one must empty it."""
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
        self._pointed_at: set[Id] | None = None
        self._layers = None
        self._keyworded: Sequence[tuple[GameObject, Keyword]] = ()
        self._inputs = None
        self._basis = None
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
        return self if state is self.state else Board(state, self)

    def _derive(self, state: GameState, parent: "Board") -> bool:
        """Make this board from the parent's parts. False if the layers have to be run again."""
        basis = parent._basis or parent._find_basis()
        is_alike = basis.comparison.same_setting(parent.state, state)
        if not (is_alike or basis.firm.same_setting(parent.state, state)):
            return False
        difference, zones = Difference(basis), []
        for number, player in enumerate(state.players):
            zones.append(parent._zones_after(number, player, difference))
        stack = difference.stack(parent.stack, state.stack)
        if difference.needs_layers:
            return False
        self._lay_out(state, zones, stack, parent.effects)
        self._basis, self.changes_cards = basis, parent.changes_cards
        self._layers = parent._layers
        self._statics = parent._statics
        if parent._by_id is not None:
            self._by_id = difference.applied_to(parent._by_id)
        for obj in difference.arrived if self._layers is not None else ():
            difference.note_arrival(self._affected(obj))
        if difference.needs_layers:
            return False
        if difference.touches_statics():
            self._statics = self._index()
            self._statics.pop(Keyword, None)
        return (is_alike and not difference.is_read) or basis.holds_on(self, parent)

    def _find_basis(self) -> Basis:
        self._basis = Basis(self._layers, self._keyworded, self._inputs)
        return self._basis

    def _zones_after(self, number: int, player: Player, difference: Difference) -> Zones:
        was, old = self.state.players[number], self._zones[number]
        command = old[_COMMAND]
        if self.effects:
            command = [obj for obj in command if obj not in self.effects]
        zones = {
            _BATTLEFIELD: old[_BATTLEFIELD],
            _GRAVEYARD: old[_GRAVEYARD],
            _EXILE: old[_EXILE],
            _COMMAND: command,
        }
        if number == YOU:
            zones[_HAND] = old[_HAND]
        if player is not was:
            if player.battlefield is not was.battlefield:
                difference.update(zones, _BATTLEFIELD, player.battlefield, number)
            if player.graveyard is not was.graveyard:
                difference.update(zones, _GRAVEYARD, player.graveyard, number)
            if player.exile is not was.exile:
                difference.update(zones, _EXILE, player.exile, number)
            if player.command is not was.command:
                difference.update(zones, _COMMAND, player.command, number)
            if player.hand is not was.hand and number == YOU:
                difference.update(zones, _HAND, player.hand, number)
        return zones

    def _forget_hidden_zones(self, layers: Layers) -> None:
        """Drop the hidden zones that the layers only looked into, so that they are built whole."""
        for number, zone in self.memo.pop(_HIDDEN, ()):
            is_read = self._zones[number][zone] and Basis(layers, (), None).rests_on(zone)
            if layers.affects(zone) and (is_read or zone in layers.contested):
                self._inputs = EVERYTHING
            else:
                del self._zones[number][zone]
                self._everyones.pop(zone, None)
                self.memo.pop(_UNSEEN, None)

    def _index(self) -> Statics:
        index: Statics = {}
        for obj in self.seen:
            standing = obj.traits.standing
            if standing and obj.zone in standing:
                for ability in standing[obj.zone]:
                    index.setdefault(type(ability), []).append((obj, ability))
        for obj in self.effects:
            for ability in obj.traits.abilities:
                if is_indexed(type(ability)):
                    index.setdefault(type(ability), []).append((obj, ability))
        for obj in distant_exilers(self.state):
            # CR 611.2a: the effect lasts wherever its source goes, if it outlasts the permanent.
            for permission in obj.traits.of(Permission):
                if permission.resolved and _GRAVEYARD in permission.zones:
                    index.setdefault(Permission, []).append((obj, permission))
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
            self.by_kind.clear()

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
        if found is not None:
            return found
        unseen: dict[Id, GameObject] | None = self.memo.get(_UNSEEN)
        if unseen is None:
            unseen = self.memo[_UNSEEN] = {obj.entry.id: obj for obj in self._unseen()}
        return unseen.get(id)

    def pointed_at(self) -> set[Id]:
        """The ids that a permanent, an effect or a target refers to. No copy stands in for one."""
        if self._pointed_at is None:
            self._pointed_at = self._find_pointed_at()
        return self._pointed_at

    def _find_pointed_at(self) -> set[Id]:
        ids = {effect.effect_target for effect in self.effects}
        for obj in self.objects(Zone.BATTLEFIELD):
            entry = obj.entry
            if entry.attached_to is not None or entry.imprinted is not None:
                ids.update((entry.attached_to, entry.imprinted))
        for item in self.state.stack:
            ids.update(item.targets)
        return {id for id in ids if id is not None}

    def attached_to(self, id: Id) -> Sequence[GameObject]:
        """The permanents that are attached to this object or player."""
        hosts: dict[Id | None, list[GameObject]] | None = self.memo.get(_HOSTS)
        if hosts is None:
            hosts = {}
            for obj in self.objects(_BATTLEFIELD):
                hosts.setdefault(obj.entry.attached_to, []).append(obj)
            self.memo[_HOSTS] = hosts
        return hosts.get(id, ())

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
        if is_indexed(kind):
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
            if self._layers.affects(obj.zone) or Continuous in obj.traits.by_kind:
                self._layers.reach(self, obj)
        elif Continuous in obj.traits.by_kind and Continuous not in self._statics:
            Layers([]).reach(self, obj)  # Its own ability may work only where it now is.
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


@cached(4096)
def _reaches_cards(ability: Continuous) -> bool:
    return any(
        term.affects.zones != (_BATTLEFIELD,) and term.affects.filter != THIS
        for term in walk(ability)
        if isinstance(term, Continuous)
    )


def distant_exilers(state: GameState) -> list[GameObject]:
    """The cards with a link to exile that are in a library or an opponent's hand, or are spells."""
    found: list[GameObject] = []
    named: set[Id | None] = set()
    for player in state.players:
        for entry in player.exile:
            named.add(entry.imprinted)
    if not named:
        return found
    named.discard(None)
    for number, player in enumerate(state.players):
        library, hand = player.library + player.shuffled, () if number == YOU else player.hand
        for zone, entries in ((Zone.LIBRARY, library), (_HAND, hand)):
            for entry in entries:
                if entry.imprinted is not None or (named and entry.id in named):
                    found += objects_of((entry,), zone, number)
    for item in state.stack:
        if not item.ability and (item.entry.imprinted is not None or item.entry.id in named):
            found.append(on_stack(item))
    return found
