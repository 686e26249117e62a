"""A game at one decision point, as one seat sees it."""

from collections import defaultdict

from castable_models.position.arena.game import LoggedGame
from castable_models.position.arena.identity import Cards, subtypes_of
from castable_models.position.arena.messages import Note, Thing
from castable_models.position.converted import Warnings


class SeatView:
    """The players, objects and annotations that go into the position of one seat."""

    def __init__(self, game: LoggedGame, you: int, cards: Cards) -> None:
        self.game, self.you, self.cards = game, you, cards
        self.warnings = Warnings()
        others = [seat for seat in sorted(game.seats) if seat != you]
        self.players = {you: "you"} | {
            seat: f"opponent{number}" if number > 1 else "opponent"
            for number, seat in enumerate(others, 1)
        }
        self.zone_of = {
            id: zone.lower()
            for zone in ("Battlefield", "Stack", "Hand", "Graveyard", "Exile", "Command")
            for id in game.ids(zone)
            if id in game.things and self._is_listed(game.things[id], zone)
        }
        """Where each object is that the position lists under its id."""
        for seat in self.players:
            self.zone_of |= dict.fromkeys(self.known_top(seat), "library")
        self._on: dict[int, list[Note]] = defaultdict(list)
        self._by: dict[int, list[Note]] = defaultdict(list)
        for note in game.notes.values():
            self._by[note.affector_id].append(note)
            for id in set(note.affected_ids):
                self._on[id].append(note)

    def _is_listed(self, thing: Thing, zone: str) -> bool:
        if thing.owner_seat_id not in self.players or thing.kind in ("Emblem", "TriggerHolder"):
            return False
        if zone in ("Battlefield", "Stack"):
            return thing.controller_seat_id in self.players
        # A prepared spell waits in exile as a copy; the position marks its permanent instead.
        return thing.kind not in ("Token", "Ability", "Boon") and not thing.is_copy

    def known_top(self, seat: int) -> list[int]:
        top = []
        for id in self.game.ids("Library", seat):
            if id not in self.game.things or not self._is_listed(self.game.things[id], "Library"):
                break
            top.append(id)
        return top

    def on(self, id: int, kind: str) -> list[Note]:
        """The lasting annotations of this kind that affect an object or a player."""
        return [note for note in self._on.get(id, ()) if note.is_a(kind)]

    def by(self, id: int, kind: str) -> list[Note]:
        return [note for note in self._by.get(id, ()) if note.is_a(kind)]

    def label(self, id: int) -> int | str | None:
        """The position's id for an object or a player, if it has them."""
        return self.players.get(id) or (id if id in self.zone_of else None)

    def name(self, id: int) -> str:
        """What to call an object, or the source of an ability, in a warning."""
        if id in self.players:
            return "you" if id == self.you else "an opponent"
        thing = self.game.origin_of(id)
        if found := self.cards.of(thing):
            return found[0].name
        if thing and thing.kind == "Token":
            return " ".join([*subtypes_of(thing), "token"])
        return "an unknown card"

    def is_static(self, note: Note) -> bool:
        """Whether it comes from a static ability, which the solver reads from the card itself."""
        source = self.game.things.get(note.affector_id)
        if source is None or source.kind == "Ability" or note.numbers("perpetualAffectedId"):
            return False
        ability = note.number("sourceAbilityGRPID")
        if note.is_a("Qualification"):
            ability = note.number("grpid")
        works = source.kind == "Emblem" or source.instance_id in self.zone_of
        return works and ability not in self.game.resolved
