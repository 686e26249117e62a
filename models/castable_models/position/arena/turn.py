"""What has happened this turn, counted from Arena's events. docs/turn-facts.md has the keys."""

from collections import Counter
from typing import NamedTuple

from castable_models.position.arena import numbers
from castable_models.position.arena.messages import Note, Thing

UNCOUNTED = frozenset(
    {"crimes", "cards_cycled", "energy_spent", "dice_rolled", "library_searches", "surveilled"}
    | {"spells_warped", "attacked_last_turn", "equip_activated", "exhaust_activated"}
)
"""Facts that cards ask about and the events do not plainly show."""

_COUNTED_AS = {"Draw": "cards_drawn", "Mill": "cards_milled", "Discard": "cards_discarded"}
_PERMANENT_TYPES = ("Artifact", "Battle", "Creature", "Enchantment", "Land", "Planeswalker")


class ZoneChange(NamedTuple):
    """A change of zones, with the object as it was and as it became."""

    why: str
    origin: str
    to: str
    old: Thing
    new: Thing

    @property
    def card(self) -> tuple[int, int]:
        return self.old.owner_seat_id, self.old.grp_id


class Turn:
    def __init__(self, first_state: int = 0) -> None:
        self.first_state = first_state
        self.is_whole = True
        """False if the log joins the game during this turn."""
        self.casts: dict[int, ZoneChange] = {}
        self.plays: dict[int, ZoneChange] = {}
        """The lands played."""
        self.attackers: dict[int, int] = {}
        self.discarded: set[int] = set()
        self.resolved: set[int] = set()
        self._counts: Counter[tuple[int, str]] = Counter()

    def size(self) -> int:
        moves = len(self.casts) + len(self.plays) + len(self.discarded)
        return moves + len(self.attackers) + len(self.resolved) + len(self._counts)

    def facts(self, seat: int) -> dict[str, int]:
        found = {key: n for (who, key), n in self._counts.items() if who == seat}
        found["attackers"] = sum(who == seat for who in self.attackers.values())
        return {key: found[key] for key in sorted(found) if found[key] > 0}

    def _count(self, seat: int, *keys: str, by: int = 1) -> None:
        for key in keys:
            self._counts[seat, key] += by

    def moved(self, id: int, move: ZoneChange) -> None:
        owner, was = move.new.owner_seat_id, move.old
        if move.why == "CastSpell":
            self.casts[id] = move
        elif move.why == "PlayLand":
            self.plays[id] = move
        elif move.why in _COUNTED_AS:
            self._count(owner, _COUNTED_AS[move.why])
        if move.why == "Discard":
            self.discarded.add(id)
        if move.to == "Battlefield":
            self._entered(move.new)
        if move.origin == "Battlefield":
            self._left(was, move)
        if move.origin == "Graveyard" and was.kind != "Token":
            self._count(owner, "cards_left_graveyard")
        if move.to == "Graveyard" and was.kind != "Token" and not was.is_copy:
            self._count(owner, "cards_to_graveyard")
            self._count(owner, "descended", by=any(map(move.new.has_type, _PERMANENT_TYPES)))

    def _entered(self, thing: Thing) -> None:
        kinds = _kinds(thing, "Land", "Creature", "Artifact")
        self._count(thing.controller_seat_id, *(f"{kind}_entered" for kind in kinds))

    def _left(self, thing: Thing, move: ZoneChange) -> None:
        seat = thing.controller_seat_id
        self._count(seat, *(f"{kind}_left" for kind in _kinds(thing, "Creature")))
        if move.to == "Graveyard" and thing.has_type("Creature"):
            self._count(seat, "creatures_died")  # CR 700.4
        if move.why == "Sacrifice":
            kinds = _kinds(thing, "Creature", "Artifact", "Food", "Clue")
            self._count(seat, *(f"{k}_sacrificed" for k in kinds if k != "nonland_permanents"))

    def witness(self, note: Note, things: dict[int, Thing]) -> None:
        """Counts any event but a change of zones."""
        source = things.get(note.affector_id, Thing())
        if note.is_a("ResolutionStart"):
            self.resolved.add(note.affector_id)
        elif note.is_a("Scry"):
            self._count(source.controller_seat_id or note.affector_id, "scried")
        for id in note.affected_ids:
            thing = things.get(id)
            if thing is None:
                self._befell_player(note, id)
            elif note.is_a("TokenCreated"):
                self._count(thing.controller_seat_id, "tokens_created")
                self._entered(thing)
            elif note.is_a("CounterAdded") and thing.has_type("Creature"):
                if numbers.COUNTERS.get(note.number("counter_type")) == "+1/+1":
                    seat = source.controller_seat_id or thing.controller_seat_id
                    self._count(seat, "counters_put", by=note.number("transaction_amount"))
            elif note.is_a("UserActionTaken") and note.number("actionType") == numbers.ACTIVATE:
                self._count(note.affector_id, "abilities_activated")
                loyal = things.get(thing.parent_id, thing).has_type("Planeswalker")
                self._count(note.affector_id, "loyalty_activated", by=loyal)

    def _befell_player(self, note: Note, seat: int) -> None:
        if note.is_a("ModifiedLife"):
            change = note.number("life")
            self._count(seat, "life_gained" if change > 0 else "life_lost", by=abs(change))
        elif note.is_a("DamageDealt"):
            kind = "combat" if note.number("type") == numbers.COMBAT_DAMAGE else "noncombat"
            self._count(seat, "damage_taken", f"{kind}_damage_taken", by=note.number("damage"))


def _kinds(thing: Thing, *words: str) -> list[str]:
    """The plurals by which `this_turn` counts a permanent, of those for these types."""
    had = [w for w in words if thing.has_type(w) or f"SubType_{w}" in thing.subtypes]
    nonland = [] if thing.has_type("Land") else ["nonland_permanents"]
    return ["permanents", *nonland, *(f"{word.lower()}s" for word in had)]
