"""The key under which positions with the same future are merged."""

from collections.abc import Hashable

from castable.planning.survey import LineSurvey
from castable.structs import replace
from castable_models.oracle.facts import follows_its_mana
from castable_models.position.state import YOU, Entry, FloatingMana, GameState, Id, Player

Zoned = tuple[Entry, ...]


class Keys:
    """Most zones are shared between positions, so each is summed up once."""

    def __init__(self, survey: LineSurvey) -> None:
        self.survey = survey
        self._codes: dict[Hashable, int] = {}
        self._entries: dict[int, tuple[Entry, int]] = {}
        self._zones: dict[int, tuple[Zoned, Hashable]] = {}

    def of(self, state: GameState) -> Hashable:
        """Life totals are left out unless a card reads them: more life is then never worse."""
        survey = self.survey
        stack = tuple(
            [
                (
                    *(self._code(i.entry), i.x, i.modes, i.text, i.goes_to, i.enters_with, i.copy),
                    *[self._link(state, id) for id in (i.source, i.cause, *i.targets)],
                )
                for i in state.stack
            ]
        )
        you = state.players[YOU]
        spells = tuple(sorted([s.card.name if s.card else "" for s in you.cast_this_turn]))
        return (
            stack,
            self._zone(you.hand),
            self._graveyard(you.graveyard),
            self._library(you.library),
            self._zone(you.shuffled),
            self._zone(you.command),
            self._zone(you.exile) if survey.minds_exile else self._playable(you.exile),
            (you.library_size, you.lands_played, you.companion is None),
            tuple(sorted(map(self._mana, you.mana_pool))),
            spells if survey.minds_spells else len(spells),
            *[self._player(state, player) for player in state.players],
            *[
                self._zone(player.graveyard)
                for player in state.players[1:]
                if survey.minds_graveyard
            ],
        )

    def _player(self, state: GameState, player: Player) -> Hashable:
        survey = self.survey
        links = [
            (self._code(e), self._link(state, e.attached_to), self._link(state, e.imprinted))
            for e in player.battlefield
            if e.attached_to is not None or e.imprinted is not None
        ]
        effects = [(replace(e, target=None), self._link(state, e.target)) for e in player.effects]
        return (
            self._zone(player.battlefield),
            frozenset(links) if links else None,
            tuple(sorted(self._codes.setdefault(e, len(self._codes)) for e in effects)),
            player.counters,
            player.life if survey.minds_life else None,
            player.this_turn if survey.tallies or survey.counts_plays else None,
        )

    def _link(self, state: GameState, id: Id | None) -> Hashable:
        """An object that something points to keeps its id, with the state that it is in."""
        if id is None:
            return None
        for player in state.players:
            for entry in player.battlefield:
                if entry.id == id:
                    return id, self._code(entry)
        return id

    def _code(self, entry: Entry) -> int:
        known = self._entries.get(id(entry))
        if known is None:
            plain = replace(entry, id="", timestamp=0)
            if plain.counters and not self.survey.minds_counters:
                plain = replace(plain, counters=tuple(c for c in plain.counters if c[0] != "+1/+1"))
            known = self._entries[id(entry)] = (
                entry,
                self._codes.setdefault(plain, len(self._codes)),
            )
        return known[1]

    def _zone(self, entries: Zoned) -> Hashable:
        known = self._zones.get(id(entries))
        if known is None:
            known = self._zones[id(entries)] = entries, tuple(sorted(map(self._code, entries)))
        return known[1]

    def _library(self, entries: Zoned) -> Hashable:
        return tuple(map(self._code, entries))

    def _graveyard(self, entries: Zoned) -> Hashable:
        is_blank = self.survey.is_blank
        return tuple(sorted([-1 if is_blank(e.card) else self._code(e) for e in entries]))

    def _playable(self, entries: Zoned) -> Hashable:
        return tuple(sorted([self._code(entry) for entry in entries if entry.exiled_by]))

    def _mana(self, mana: FloatingMana) -> tuple[str, str]:
        source, colors = mana.source, self.survey.colors
        if source and ("S" in colors or self.survey.sources_differ or follows_its_mana(source)):
            return mana.type, source.name
        return mana.type if mana.type in colors else "", ""
