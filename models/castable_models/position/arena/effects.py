"""Lasting effects. The log gives their sources and what they affect, but not what they do."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import astuple

from castable_models.cards.card import Card
from castable_models.oracle.reader import read_effect, read_face
from castable_models.position.arena import numbers
from castable_models.position.arena.identity import QUOTES, rules_text
from castable_models.position.arena.messages import Note
from castable_models.position.arena.objects import spelt_out
from castable_models.position.arena.turn import UNCOUNTED
from castable_models.position.arena.view import SeatView
from castable_models.position.converted import Data, given, lasts
from castable_models.vocabulary.abilities import Ability, Unread
from castable_models.vocabulary.casting import AlternativeCost, Permission
from castable_models.vocabulary.continuous import EFFECT_TARGET, Continuous, ExileInstead
from castable_models.vocabulary.effects import QuotedTrigger
from castable_models.vocabulary.markers import AIRBENT
from castable_models.vocabulary.terms import walk

_YOU_MAY_PLAY = re.compile(r"\b[Yy]ou may (?:play|cast)\b")
_PLAIN_LEAVE = re.compile(r"ou may (?:play|cast) (?:it|them|that card|those cards|the exiled card)")
_ON_TERMS = re.compile(
    r"without paying|rather than|mana of any|as though|costs? \{|this way|one of"
)
_HIDDEN_CHANGES = {
    **{"RemoveAbility": "abilities", "ModifiedCost": "cost"},
    **{"TextChange": "text", "ModifiedName": "name"},
}


class Effects:
    """Carries over the effects that can be told from their cards, and warns of the others."""

    def __init__(self, view: SeatView, entries: dict[int, Data]) -> None:
        self.view, self.entries = view, entries
        self.by_seat: dict[int, list[Data]] = {seat: [] for seat in view.players}
        self._noted: set[int] = set()
        for note in view.game.notes.values():
            if not view.is_static(note):
                self._lasting(note)
        self._emblems()
        self._unmarked()
        for id, entry in entries.items():
            self._unstated(id, entry)

    def _warn(self, source: int, text: str) -> None:
        self.view.warnings.add(f"{self.view.name(source)}: {text}")

    def _lasting(self, note: Note) -> None:
        for id in filter(self.view.label, note.affected_ids):
            kind = note.number("QualificationType")
            if kind == numbers.MAY_PLAY and id in self.entries:
                self._permission_to_play(note, id)
            elif note.is_a("Qualification") and kind not in numbers.COMBAT_QUALIFICATIONS:
                self._rule(note, id)
            elif self._could_matter(id):
                self._change(note, id)

    def _could_matter(self, id: int) -> bool:
        thing = self.view.game.things.get(id)
        public = self.view.zone_of.get(id) in ("battlefield", "stack")
        return thing is None or public or thing.owner_seat_id == self.view.you

    def _change(self, note: Note, id: int) -> None:
        """Warns of a change that the object's entry does not show."""
        name, source = self.view.name(id), note.affector_id
        if note.is_a("AddAbility") and (
            id not in self.entries or spelt_out(self.view, note) is None
        ):
            self._warn(source, f"it gave {name} an ability that the log does not spell out")
        changed = [what for kind, what in _HIDDEN_CHANGES.items() if note.is_a(kind)]
        if changed and not note.is_a("CopiedObject"):
            self._warn(source, f"the log does not show how it changed the {changed[0]} of {name}")

    def _permission_to_play(self, note: Note, id: int) -> None:
        """Carries over a permission to play a card, taking its terms from its source's text."""
        view = self.view
        source = view.game.origin_of(note.affector_id)
        text = rules_text(view.cards.of(source))
        player = view.game.things[id].owner_seat_id
        if source and _YOU_MAY_PLAY.search(text):
            player = source.controller_seat_id
        if self.entries[id].get("exiled_by") or (text and player != view.you):
            return
        if view.zone_of[id] != "exile":
            self._rule(note, id, Permission)
        elif _PLAIN_LEAVE.search(text) and not _ON_TERMS.search(text):
            self.entries[id]["exiled_by"] = "impulse"
        elif "airbend" in text.lower():
            self.by_seat[view.you].append({"text": AIRBENT, "target": id})
        else:
            self._rule(note, id, Permission)

    def _rule(self, note: Note, id: int, kind: type[Ability] = Ability) -> None:
        """A rule that a resolved effect laid on a player or an object."""
        view = self.view
        source = view.game.origin_of(note.affector_id)
        found = view.cards.of(source)
        if source and found and source.controller_seat_id in self.by_seat and lasts(*found, kind):
            face = found[0].faces[found[1]]
            aimed = id in self.entries or re.search(r"target (?:player|opponent)", face.oracle_text)
            effect = {"card": face.name} | given(target=aimed and view.label(id))
            self._noted.add(source.instance_id)
            if effect not in (effects := self.by_seat[source.controller_seat_id]):
                effects.append(effect)
        elif id in self.entries or id == view.you:
            self._warn(note.affector_id, f"its effect on {view.name(id)} is not carried over")

    def _emblems(self) -> None:
        view = self.view
        for thing in view.game.objects("Command"):
            if thing.kind not in ("Emblem", "Boon") or thing.owner_seat_id not in self.by_seat:
                continue
            maker = view.cards.by_id(thing.object_source_grp_id)
            quotes = re.findall(f"an emblem with {QUOTES}", rules_text(maker))
            if len(quotes) == 1 and thing.kind == "Emblem":
                lines = re.findall(r'"([^"]+)"', quotes[0])
                self.by_seat[thing.owner_seat_id] += [{"text": line} for line in lines]
            else:
                name = maker[0].name if maker else "an unknown card"
                view.warnings.add(f"{name}: its {thing.kind.lower()} is not carried over")

    def _unmarked(self) -> None:
        """Warns of effects that Arena does not mark: extra land plays, costs and timing."""
        view = self.view
        for id in sorted(view.game.turn.resolved):
            source = view.game.origin_of(id)
            found = view.cards.of(source)
            if not (source and found) or source.instance_id in self._noted:
                continue
            face = found[0].faces[found[1]]
            leaves = id != source.instance_id or re.search("Instant|Sorcery", face.type_line)
            if leaves and source.controller_seat_id == view.you and _changes_rules(*found):
                self._warn(id, "what it left in force as it resolved is not carried over")

    def _unstated(self, id: int, entry: Data) -> None:
        """Warns where a card's text turns on something that the log does not show."""
        view = self.view
        thing, zone = view.game.things[id], view.zone_of[id]
        found = view.cards.of(thing)
        if found is None or thing.is_facedown:
            return
        if zone == "battlefield" and "chosen" not in entry and _uses_a_choice(*found):
            self._warn(id, "what was chosen for it is not carried over")
        if thing.controller_seat_id != view.you:
            return
        for fact in uncounted_facts(*found):
            self._warn(id, f"it asks about `{fact}`, which is not counted from the log")
        turn = view.game.turn
        moves = (*turn.casts.values(), *turn.plays.values())
        unspent = zone == "battlefield" and "used" not in entry and _has_limited_leave(*found)
        if unspent and any(move.new.controller_seat_id == view.you for move in moves):
            self._warn(id, "the log does not show whether it was used this turn")


_NO_RULES = (Continuous, ExileInstead, QuotedTrigger, Unread)


@lru_cache(maxsize=1024)
def _changes_rules(card: Card, face: int) -> bool:
    """Whether it leaves an effect that is on no object, so that no object's state shows it."""
    abilities = read_effect(card, face).abilities
    aimed = {type(ability) for ability in abilities if EFFECT_TARGET in walk(ability)}
    return any(type(a) not in {*_NO_RULES, *aimed} for a in abilities)


def _bearing_lines(card: Card, face: int) -> Iterator[str]:
    return (line.text for line in read_face(card, face).lines if line.status != "irrelevant")


@lru_cache(maxsize=1024)
def _uses_a_choice(card: Card, face: int) -> bool:
    chooses = re.search(r"\bAs [^.]* enters, [^.]*choose", card.faces[face].oracle_text)
    return bool(chooses) and any(
        "chosen" in line or line.startswith("•") for line in _bearing_lines(card, face)
    )


@lru_cache(maxsize=4096)
def uncounted_facts(card: Card, face: int) -> list[str]:
    terms = (term for ability in read_face(card, face).abilities for term in walk(ability))
    words = {field for term in terms for field in astuple(term) if isinstance(field, str)}
    return sorted(words & UNCOUNTED)


@lru_cache(maxsize=1024)
def _has_limited_leave(card: Card, face: int) -> bool:
    abilities = read_face(card, face).abilities
    return any(isinstance(a, Permission | AlternativeCost) and a.limit for a in abilities)
