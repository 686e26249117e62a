"""The game at one moment, and the one way to make each change to it."""

from collections.abc import Sequence
from typing import Any, Final, Literal, Self

from castable.board import life
from castable.board.barring import is_barred
from castable.board.board import Board
from castable.board.objects import GameObject
from castable.board.pain import Pain
from castable.budget import spend
from castable.game import edits, replacements
from castable.game.events import NOT_MODELLED, THEIR_ORDER, Event
from castable.structs import FrozenStruct, replace
from castable_models.position.state import YOU, Entry, GameState, Player
from castable_models.vocabulary.effects import Place, losing_last, reaching_chapter
from castable_models.vocabulary.life import ChangesDamage, ChangesLife
from castable_models.vocabulary.terms import DESIGNATIONS, Zone
from castable_models.vocabulary.type_words import PERMANENT_TYPES

KeywordAction = Literal["discard", "sacrifice", "mill", "draw"]
"""A move that has a name of its own, by which it is counted and sets abilities off."""

_COUNTED_AS = {"discard": "cards_discarded", "mill": "cards_milled", "draw": "cards_drawn"}
_DAMAGE_COUNTS: Final = ("damage_taken", "noncombat_damage_taken")
MOST_CHAPTERS: Final = 10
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

    def losing(self, amount: int, player: int = YOU) -> Self:
        """The player loses life (CR 119.3)."""
        return (
            self.with_life(player, -life.lost(self._for_life, player, amount)) if amount else self
        )

    def gaining(self, amount: int, player: int = YOU, by: int = YOU) -> Self:
        """The player gains life (CR 119.3), by a spell or ability that `by` controls."""
        if not amount:
            return self
        change, ordered = life.gained(self._for_life, player, amount, by)
        now = self._ordered_by(player, ordered)
        return now.with_life(player, change) if change >= 0 else now.losing(-change, player)

    def _ordered_by(self, player: int, source: GameObject | None) -> Self:
        """Notes it if an opponent had the choice of an order for replacement effects (CR 616.1)."""
        if source is None or player == YOU:
            return self
        return self.noting(Event(THEIR_ORDER, source, player))

    def paying_life(self, amount: int, player: int = YOU) -> Self:
        """The player pays life that they have, or what replaces it (CR 119.4, 118.11)."""
        if amount and life.pays_in_cards(self._for_life, player, amount):
            return self.from_library(amount, Zone.EXILE, player)
        return self.losing(amount, player)

    @property
    def _for_life(self) -> Board:
        """A board that is right about damage and life. Their effects may read any of the state."""
        board = self.rules
        is_plain = not board.statics(ChangesLife) and not board.statics(ChangesDamage)
        return board if is_plain else self.board

    def with_life(self, player: int, change: int) -> Self:
        """The player's life changes by just this much, once replacement effects have settled it."""
        if not change:
            return self
        key, event = ("life_gained", "gain_life") if change > 0 else ("life_lost", "lose_life")
        state = edits.with_player(self.state, player, life=self.state.players[player].life + change)
        return self.with_state(
            edits.counted(state, (key,), player, abs(change)),
            Event(event, None, player, abs(change)),
        )

    def damaging(self, victim: GameObject | int, amount: int, dealer: GameObject) -> Self:
        """The dealer would deal damage to a permanent or a player (CR 120.3-4).

        A `damage` event says that some was dealt.
        """
        if not amount:
            return self
        board, now = self._for_life, self
        dealt = life.dealt(board, victim, amount, dealer)
        now = now._ordered_by(
            victim if isinstance(victim, int) else victim.controller, dealt.ordered
        )
        for source in dealt.does_more:
            now = now.noting(Event(NOT_MODELLED, source))
        for player, gain in dealt.gains:  # First, since a floor allows for it (CR 120.4c).
            now = now.gaining(gain, player, dealer.controller)
        if dealt.counters and not isinstance(victim, int):
            return now.with_counters(victim, "-1/-1", dealt.counters, dealer.controller)
        if isinstance(victim, int):
            return now._player_damaged(victim, dealt, dealer, board) if dealt.amount else now
        if dealt.spends_shield:
            now = now.with_counters(victim, "shield", -1)
        return now._permanent_damaged(victim, dealt, dealer) if dealt.amount else now

    def _player_damaged(
        self, player: int, dealt: life.Dealt, dealer: GameObject, board: Board
    ) -> Self:
        if dealt.as_counters:
            poison = replacements.counters_put(
                board, player, "poison", dealt.amount, dealer.controller
            )
            now, loss = self.with_player_counters(player, "poison", poison), 0
        else:
            have = self.state.players[player].life
            loss = life.lost(board, player, dealt.amount, by_damage=True)
            floor = life.floor(board, player, have)
            loss = loss if floor is None else min(loss, have - floor)
            now = self.with_life(player, -loss)
        state = edits.counted(now.state, _DAMAGE_COUNTS, player, dealt.amount)
        if loss < dealt.amount:
            state = edits.counted(state, ("damage_without_loss",), player, dealt.amount - loss)
        return now.with_state(state, Event("damage", None, player, dealt.amount, dealer=dealer))

    def _permanent_damaged(self, victim: GameObject, dealt: life.Dealt, dealer: GameObject) -> Self:
        now, types = self, victim.traits.types
        if "planeswalker" in types:
            now = now.with_counters(now._current(victim), "loyalty", -dealt.amount)
        if "battle" in types:  # CR 310.6
            now = now.with_counters(now._current(victim), "defense", -dealt.amount)
        if "creature" in types and dealt.as_counters:
            now = now.with_counters(now._current(victim), "-1/-1", dealt.amount, dealer.controller)
        elif "creature" in types:
            now = now.with_entry(victim, damage=victim.entry.damage + dealt.amount)
        return now.noting(Event("damage", victim, victim.controller, dealt.amount, dealer=dealer))

    def _current(self, obj: GameObject) -> GameObject:
        return self.board.by_id(obj.id) or obj

    def suffering(self, pains: Sequence[Pain], player: int = YOU) -> Self:
        """After what these mana abilities, or the triggers of a tap, do to the player."""
        now = self
        for pain in pains:
            now = now.losing(pain.loss, player).damaging(player, pain.damage, pain.dealer)
            now = now.gaining(pain.gain, player, player)
        return now

    def from_library(self, count: int, zone: Zone, player: int = YOU) -> Self:
        """The top cards are milled or exiled. Those that nobody knows become unknown cards."""
        now = self
        for _ in range(count):
            if not now.state.players[player].library:
                number = 1
                while now.board.by_id(f"unknown card {number}"):
                    number += 1
                unknown = Entry(f"unknown card {number}", None, player)
                left = edits.surely_left(now.state.players[player].shuffled, 1)
                now = now.with_player(player, library=(unknown,), shuffled=left)
            top = now.board.zone(player, Zone.LIBRARY)[0]
            now = now.moving(top, zone, now.board, "mill" if zone is _GRAVEYARD else None)
        return now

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

    def with_counters(
        self, obj: GameObject, kind: str, amount: int, by: int = YOU, by_effect: bool = True
    ) -> Self:
        """A player puts counters on the object or, if `amount` is negative, removes some."""
        if amount > 0 and obj.zone is _BATTLEFIELD and kind not in DESIGNATIONS:
            amount = replacements.counters_put(self.rules, obj, kind, amount, by, by_effect)
            if not amount:
                return self
        counters = edits.added(obj.entry.counters, kind, amount)
        state = edits.with_entry(self.state, obj, counters=counters)
        if amount > 0 and kind == "+1/+1" and "creature" in obj.traits.types:
            state = edits.counted(state, ("counters_put",), by, amount)
        name = "counters" if amount > 0 else "counters removed"
        events = [] if kind in DESIGNATIONS else [Event(name, obj, by, abs(amount), kind=kind)]
        if amount < 0 and kind == "time" and not dict(counters).get(kind):
            events.append(Event(losing_last(kind), obj, by))
        if kind == "lore":
            had = dict(obj.entry.counters).get(kind, 0)
            for number in range(had + 1, min(had + amount, MOST_CHAPTERS) + 1):
                events.append(Event(reaching_chapter(number), obj, by))
        return self.with_state(state, *events)

    def with_player_counters(self, player: int, kind: str, amount: int) -> Self:
        if amount > 0 and is_barred(self.rules, "player_counters", player, kind):
            return self
        counters = edits.added(self.state.players[player].counters, kind, amount)
        state = edits.with_player(self.state, player, counters=counters)
        if kind == "energy" and amount < 0:
            state = edits.counted(state, ("energy_spent",), player, -amount)
        elif kind == "energy" and amount:
            return self.with_state(state, Event("energy", None, player, amount))
        return self.with_state(state)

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
        to = replacements.destination(board, obj, zone, how == "discard")
        now = self.arriving(obj, to, how, place)
        if to is zone or to is not Zone.EXILE or obj.entry.token:
            return now
        marks, rival = replacements.counters_in_exile(board, obj, zone, how == "discard")
        if marks and (card := now.board.by_id(obj.entry.id)):
            now = now.with_entry(card, counters=marks)
        return now.noting(Event(THEIR_ORDER, rival, obj.controller)) if rival else now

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
            events.append(Event(name, obj, obj.controller, dies=dies, kind=to))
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
