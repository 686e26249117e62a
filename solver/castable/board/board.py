"""The objects of one position, as they are now."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from threading import RLock
from typing import Any

from msgspec.structs import replace

from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import covers, holds
from castable.board.layers import Layers, apply_layers
from castable.board.objects import A, Characteristics, GameObject
from castable.board.printed import (
    FACE_DOWN,
    UNINDEXED,
    at_rest,
    changed,
    characteristics,
    gaining,
    printed,
    stated,
)
from castable_models.cards.card import Card, Face
from castable_models.oracle.reader import read_effect, read_effect_text
from castable_models.position.state import YOU, Effect, Entry, GameState, Id, StackEntry
from castable_models.vocabulary.abilities import Ability, Keyword, Touches, Unread
from castable_models.vocabulary.casting import AdditionalCost
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import THIS, Zone, walk

_BATTLEFIELD, _STACK, _HAND = Zone.BATTLEFIELD, Zone.STACK, Zone.HAND
_GRAVEYARD, _EXILE, _COMMAND = Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND
_LATEST = 10**9
"""The timestamp of the first resolved effect: later than any object's."""
_BUILDING = RLock()

Statics = dict[type[Ability], list[tuple[GameObject, Any]]]


class Board:
    """A position's objects with continuous effects applied. Callers do not change its lists."""

    __slots__ = (
        *("_by_id", "_everyones", "_layers", "_statics", "_zones"),
        *("changes_cards", "effects", "memo", "seen", "stack", "state"),
    )

    def __init__(self, state: GameState) -> None:
        self.state = state
        self.memo: dict[object, Any] = {}
        """What later parts have worked out from this board alone."""
        self.seen: list[GameObject] = []
        """The objects whose abilities may work: all but libraries and opponents' hands."""
        self.effects: list[GameObject] = []
        """Resolved effects and emblems. Only those that make mana are in a zone's list."""
        self.stack = [_on_stack(item) for item in state.stack]
        self._zones: list[dict[Zone, list[GameObject]]] = []
        self._everyones: dict[Zone, list[GameObject]] = {_STACK: self.stack}
        self._by_id: dict[Id, GameObject] | None = None
        self._layers: Layers | None = None
        self._build()
        self._statics = self._index()
        self.changes_cards = False
        """Whether an effect may change other spells, or cards in a hand, graveyard or the like."""
        if Continuous in self._statics:
            self.changes_cards = any(_reaches_cards(a) for _, a in self._statics[Continuous])
            self._layers = apply_layers(self)
            self._statics = self._index()
        if Keyword in self._statics:
            self._settle_keywords()
        for source, extra in self._statics.get(AdditionalCost, ()):
            if extra.plays and "activate" in extra.plays.actions:
                self._tax_mana_abilities(source, extra)

    def _build(self) -> None:
        seen = self.seen
        for number, player in enumerate(self.state.players):
            zones = {
                _BATTLEFIELD: _objects(player.battlefield, _BATTLEFIELD, number),
                _GRAVEYARD: _objects(player.graveyard, _GRAVEYARD, number),
                _EXILE: _objects(player.exile, _EXILE, number) if player.exile else [],
                _COMMAND: _objects(player.command, _COMMAND, number) if player.command else [],
            }
            if number == YOU:
                zones[_HAND] = _objects(player.hand, _HAND, number)
            for objects in zones.values():
                seen += objects
            self._zones.append(zones)
            for effect in player.effects:
                made = _effect(effect, number, len(self.effects))
                self.effects.append(made)
                if ManaAbility in made.traits.by_kind:  # Payments look for mana in the zones.
                    zones[_COMMAND].append(made)
        for obj in self.stack:
            if obj.on_stack and not obj.on_stack.ability:
                seen.append(obj)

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
        for obj, keyword in self._statics.pop(Keyword):
            gained: Ability = replace(keyword, condition=None)
            try:
                if not holds(keyword.condition, Context(self, obj)):
                    continue
            except Undecided:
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
            return _objects((player.companion,) if player.companion else (), zone, number)
        objects = _objects(player.hand if zone is _HAND else player.library, zone, number)
        # CR 604.3: a card's size may count the zone that it is in, which asks for it again.
        key = "being built", number, zone
        with _BUILDING:
            if key not in self.memo:
                self.memo[key] = objects
                for obj in objects:
                    self._affected(obj)
            built: list[GameObject] = self.memo[key]
        return built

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

    def _unseen(self) -> Iterator[GameObject]:
        for zone in (_HAND, Zone.LIBRARY, Zone.OUTSIDE):
            yield from self.objects(zone)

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
            old.id, old.card, old.owner, _LATEST, old.token,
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


@lru_cache(maxsize=4096)
def _reaches_cards(ability: Continuous) -> bool:
    return any(
        term.affects.zones != (_BATTLEFIELD,) and term.affects.filter != THIS
        for term in walk(ability)
        if isinstance(term, Continuous)
    )


def with_x(traits: Characteristics, x: int) -> Characteristics:
    """CR 202.3e: on the stack, X counts toward mana value."""
    cost = traits.mana_cost
    if cost is None or not cost.xs:
        return traits
    return replace(traits, mana_value=cost.mana_value(x), memo={})


def _objects(entries: tuple[Entry, ...], zone: Zone, player: int) -> list[GameObject]:
    objects = []
    for e in entries:
        if e.phased_out:
            continue
        traits = at_rest(e.card)
        if (
            e.counters or e.face or e.face_down or e.gains or "room" in traits.types
            or e.type_line is not None or e.colors is not None
            or e.power is not None or e.toughness is not None or e.cast_with
        ):  # fmt: skip
            traits = stated(e, zone)
        objects.append(GameObject(e, zone, player, traits))
    return objects


def _on_stack(item: StackEntry) -> GameObject:
    """An ability on the stack stands with its source's characteristics, for filters on those."""
    if item.ability:
        traits = stated(item.entry, _BATTLEFIELD)
    else:
        traits = with_x(stated(item.entry, _STACK), item.x)
    return GameObject(item.entry, _STACK, item.controller, traits, item)


def _effect(effect: Effect, player: int, number: int) -> GameObject:
    card, traits = _effect_traits(effect.card, effect.face, effect.text)
    entry = Entry(
        f"effect {number + 1}", card, player, _LATEST + number,
        used=effect.used, chosen=effect.chosen, attached_to=effect.target,
    )  # fmt: skip
    return GameObject(entry, Zone.COMMAND, player, traits, None, effect.target)


@lru_cache(maxsize=1024)
def _effect_traits(card: Card | None, face: int, text: str | None) -> tuple[Card, Characteristics]:
    if card is not None and text is None:
        if "epic" in printed(card, face, _STACK).keywords:  # CR 702.50a
            return card, characteristics(abilities=(Keyword("epic"),))
        return card, characteristics(abilities=read_effect(card, face).abilities)
    card = card or Card("an effect", (Face("an effect"),), "emblem")
    return card, characteristics(abilities=read_effect_text(text or "").abilities)
