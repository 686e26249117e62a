"""The game at one moment, and the one way to make each change to it."""

from typing import Any, Final, Literal, Self

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.budget import spend
from castable.game import edits, replacements
from castable.game.events import Event
from castable.structs import FrozenStruct, replace
from castable_models.position.state import YOU, Entry, GameState, Player
from castable_models.vocabulary.effects import Place
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.type_words import PERMANENT_TYPES

KeywordAction = Literal["discard", "sacrifice", "mill", "draw"]
"""A move that has a name of its own, by which it is counted and sets abilities off."""

_COUNTED_AS = {"discard": "cards_discarded", "mill": "cards_milled", "draw": "cards_drawn"}
_DAMAGE_COUNTS: Final = ("damage_taken", "noncombat_damage_taken")
_BATTLEFIELD: Final = Zone.BATTLEFIELD
_GRAVEYARD: Final = Zone.GRAVEYARD


class Snapshot(FrozenStruct):
    """A state, and the events that led to it. Each change gives a new snapshot.

    Replacement effects are applied, `this_turn` is counted and events are recorded here.
    """

    state: GameState
    latest: list[Board]
    """One board: this state's once it has been asked for, and until then an earlier state's."""
    events: tuple[Event, ...] = ()

    @property
    def board(self) -> Board:
        board = self.latest[0]
        if board.state is not self.state:
            spend(10 + len(board.seen) // 4)
            board = self.latest[0] = board.after(self.state)
        return board

    @property
    def known_board(self) -> Board | None:
        """The board, if it has been worked out already."""
        return self.latest[0] if self.latest[0].state is self.state else None

    @property
    def rules(self) -> Board:
        """A board with today's permanents and effects, though other cards may have moved since."""
        if self.latest[0].state is self.state:
            return self.latest[0]
        earlier = self.latest[0].state.players
        for number, now in enumerate(self.state.players):
            was = earlier[number]
            if now.battlefield is not was.battlefield or now.effects is not was.effects:
                return self.board
        return self.latest[0]

    @property
    def you(self) -> Player:
        return self.state.players[YOU]

    def with_state(self, state: GameState, *events: Event) -> Self:
        if state is self.state and not events:
            return self
        return replace(self, state=state, latest=[self.latest[0]], events=self.events + events)

    def with_player(self, number: int, **changes: Any) -> Self:
        return self.with_state(edits.with_player(self.state, number, **changes))

    def with_entry(self, obj: GameObject, **changes: Any) -> Self:
        """With these fields of the object's entry changed."""
        return self.with_state(edits.with_entry(self.state, obj, **changes))

    def noting(self, *events: Event) -> Self:
        return replace(self, events=self.events + events)

    def losing(self, life: int, player: int = YOU) -> Self:
        """The player loses life, by paying it or by damage too (CR 119.3, 119.4, 120.3a)."""
        return self._with_life(player, -life, "life_lost", "lose_life")

    def gaining(self, life: int, player: int = YOU) -> Self:
        """The player gains life (CR 119.3)."""
        life = life and replacements.life_gain(self.rules, player, life)
        return self._with_life(player, life, "life_gained", "gain_life")

    def _with_life(self, player: int, change: int, key: str, event: str) -> Self:
        if not change:
            return self
        life = self.state.players[player].life + change
        state = edits.with_player(self.state, player, life=life)
        return self.with_state(
            edits.counted(state, (key,), player, abs(change)), Event(event, None, player)
        )

    def damaging(self, victim: GameObject | int, amount: int, dealer: GameObject | None) -> Self:
        """A permanent or a player is dealt damage (CR 120.3). A `damage` event says that it was."""
        if not amount:
            return self
        if isinstance(victim, int):
            now = self.losing(amount, victim)
            state = edits.counted(now.state, _DAMAGE_COUNTS, victim, amount)
            return now.with_state(state, Event("damage", None, victim, dealer=dealer))
        if kind := replacements.counter_spent_instead(victim, "damage"):
            return self.with_counters(victim, kind, -1)
        now = self
        if "planeswalker" in victim.traits.types:
            now = now.with_counters(victim, "loyalty", -amount)
        if "battle" in victim.traits.types:  # CR 310.6
            now = now.with_counters(victim, "defense", -amount)
        if "creature" in victim.traits.types:
            now = now.with_entry(victim, damage=victim.entry.damage + amount)
        return now.noting(Event("damage", victim, victim.controller, dealer=dealer))

    def tapping(self, obj: GameObject) -> Self:
        state = edits.with_entry(self.state, obj, tapped=True)
        return self.with_state(state, Event("tap", obj, obj.controller))

    def tapping_for_mana(self, sources: list[GameObject]) -> Self:
        """Your permanents are tapped for mana, one after another. The pool is left as it is."""
        if not sources:
            return self
        events = []
        for source in sources:
            events.append(Event("tap", source))
            events.append(Event("mana", source))
        ids = {source.entry.id for source in sources}
        battlefield = [replace(e, tapped=True) if e.id in ids else e for e in self.you.battlefield]
        state = edits.with_player(self.state, YOU, battlefield=tuple(battlefield))
        return self.with_state(state, *events)

    def untapping(self, obj: GameObject) -> Self:
        if kind := replacements.counter_spent_instead(obj, "untap"):
            return self.with_counters(obj, kind, -1)
        state = edits.with_entry(self.state, obj, tapped=False)
        return self.with_state(state, Event("untap", obj, obj.controller))

    def with_counters(self, obj: GameObject, kind: str, amount: int, by: int = YOU) -> Self:
        """A player puts counters on the object or, if `amount` is negative, removes some."""
        counters = edits.added(obj.entry.counters, kind, amount)
        state = edits.with_entry(self.state, obj, counters=counters)
        if amount > 0 and kind == "+1/+1" and "creature" in obj.traits.types:
            state = edits.counted(state, ("counters_put",), by, amount)
        return self.with_state(
            state, Event("counters" if amount > 0 else "counters removed", obj, by)
        )

    def with_player_counters(self, player: int, kind: str, amount: int) -> Self:
        counters = edits.added(self.state.players[player].counters, kind, amount)
        return self.with_player(player, counters=counters)

    def moving(
        self,
        obj: GameObject,
        zone: Zone,
        board: Board,
        how: KeywordAction | None = None,
        place: Place | None = None,
    ) -> Self:
        """The object goes to its owner's zone, or where an effect sends it instead (CR 400.3).

        `board` is the one just before, whose replacement effects apply (CR 614.4). `place` is
        where in a library. Links to the object stay until `edits.unlinked` is called.
        """
        return self.arriving(obj, replacements.destination(board, obj, zone), how, place)

    def arriving(
        self,
        obj: GameObject,
        zone: Zone,
        how: KeywordAction | None = None,
        place: Place | None = None,
    ) -> Self:
        """The same as `moving`, once replacement effects have settled the zone."""
        state, item, owner = edits.without(self.state, obj), obj.on_stack, obj.entry.owner
        if item and (item.copy or item.ability):  # CR 704.5e, 701.6a
            return self.with_state(state)
        state = edits.counted(state, _counted_as(obj, zone, how), obj.controller)
        if not obj.entry.token:  # CR 111.7-8: a token can pay for nothing more, and soon is gone.
            if zone is _GRAVEYARD:
                keys = ["cards_to_graveyard"]
                if not obj.traits.types.isdisjoint(PERMANENT_TYPES):  # CR 700.11
                    keys.append("descended")
                state = edits.counted(state, keys, owner)
            entry = edits.as_new(obj.entry)
            if how == "discard":
                entry = replace(entry, discarded_this_turn=True)
            state = edits.with_card(state, entry, zone, place)
        return self.with_state(state, *_events_of(obj, zone, how))

    def entering(self, obj: GameObject, entry: Entry, player: int, types: frozenset[str]) -> Self:
        """The object becomes this permanent of the player's, which has these types."""
        state = edits.without(self.state, obj)
        state = edits.counted(state, _counted_as(obj, _BATTLEFIELD, None), obj.controller)
        keys = ["permanents_entered"]
        keys.append("lands_entered" if "land" in types else "nonland_permanents_entered")
        if "creature" in types:
            keys.append("creatures_entered")
        if "artifact" in types:
            keys.append("artifacts_entered")
        state = edits.counted(state, keys, player)
        battlefield = (*state.players[player].battlefield, entry)
        state = edits.with_player(state, player, battlefield=battlefield)
        return self.with_state(state, *_events_of(obj, _BATTLEFIELD, None))

    def leaving(self, obj: GameObject, to: Zone) -> Self:
        """With the counts and the events of the object's move. The object itself is not moved."""
        state = edits.counted(self.state, _counted_as(obj, to, None), obj.controller)
        return self.with_state(state, *_events_of(obj, to, None))


_LEAVING = {Zone.BATTLEFIELD: "leaves", Zone.GRAVEYARD: "leaves graveyard"}
_ARRIVING = {Zone.GRAVEYARD: "graveyard", Zone.EXILE: "exile"}


def _events_of(obj: GameObject, to: Zone, how: KeywordAction | None) -> list[Event]:
    """One event for each name that this move goes by."""
    dies, events = obj.zone is _BATTLEFIELD and to is _GRAVEYARD, []
    for name in (how, "moved", _LEAVING.get(obj.zone), _ARRIVING.get(to), "dies" if dies else None):
        if name:
            events.append(Event(name, obj, obj.controller, 0, dies))
    return events


def _counted_as(obj: GameObject, to: Zone, how: KeywordAction | None) -> list[str]:
    """The `this_turn` counts that this move adds to."""
    keys, types = [], obj.traits.types
    if obj.zone is _BATTLEFIELD:
        keys.append("permanents_left")
        if "land" not in types:
            keys.append("nonland_permanents_left")
        if "creature" in types:
            keys.append("creatures_left")
        if to is _GRAVEYARD and "creature" in types:  # CR 700.4
            keys.append("creatures_died")
    elif obj.zone is _GRAVEYARD:
        keys.append("cards_left_graveyard")
    if how == "sacrifice":
        kinds = [word for word in ("artifact", "creature", "food", "clue") if word in types]
        keys += [f"{word}s_sacrificed" for word in ("permanent", *kinds)]
    elif how:
        keys.append(_COUNTED_AS[how])
    return keys
