"""Adds up the worth terms of a payment that a test spells out."""

from collections import Counter
from itertools import permutations

from castable.board.board import Board
from castable.board.mana import yields
from castable.casting import propose
from castable.worth import Worth
from castable_models.position.parse import parse_position
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.type_words import CARD_TYPES

VERBS = {
    "tap": (Verb.TAP, Zone.BATTLEFIELD),
    "mana": (Verb.TAP, Zone.BATTLEFIELD),
    "sacrifice": (Verb.SACRIFICE, Zone.BATTLEFIELD),
    "return": (Verb.RETURN, Zone.BATTLEFIELD),
    "discard": (Verb.DISCARD, Zone.HAND),
    "pitch": (Verb.EXILE, Zone.HAND),
    "exile": (Verb.EXILE, Zone.GRAVEYARD),
}


class Choice:
    """One play. A payment is written "mana 2 Swamp, Cavern of Souls; exile 3 Opt"."""

    def __init__(self, position, card, via=None, action="cast"):
        self.board = Board(parse_position(position))
        self.worth = Worth(self.board)
        self.proposal = next(
            p
            for p in propose(self.board, everything=True)
            if p.object.name == card and p.attempt.action == action and via in (None, p.via)
        )
        self.terms = self.worth.for_play(self.proposal)

    def total(self, payment):
        return sum(loss.amount for loss in self.losses(payment))

    def losses(self, payment):
        used, spent, losses = [], [], []
        if self.proposal.attempt.action == "cast":
            used.append(self.proposal.object)
        for step in payment.split("; "):
            word, _, names = step.partition(" ")
            verb, zone = VERBS[word]
            for obj in self._objects(names, zone, used):
                losses.append(self.terms.uses.get((obj.id, verb)) or self.worth.of_use(obj, verb))
                if word == "mana":
                    ability = obj.traits.of(ManaAbility)[-1]
                    losses.append(self.worth.of_activation(obj, ability))
                    spent += [(obj, types) for types in self._mana(obj)]
        losses += [b.loss for b in self.terms.bonuses if not _is_earned(b, spent)]
        return losses + [r.loss for r in self.terms.reserves if not self._holds(r, used)]

    def _objects(self, names, zone, used):
        for name in names.split(", "):
            count, name = (int(name[0]), name[2:]) if name[0].isdigit() else (1, name)
            for _ in range(count):
                objects = self.board.zone(0, zone)
                used.append(next(o for o in objects if o.name.startswith(name) and o not in used))
                yield used[-1]

    def _mana(self, obj):
        abilities = obj.traits.of(ManaAbility)
        made = [y.mana for a in abilities for y in yields(self.board, obj, a)]
        return ["".join(m.types for each in made for m in each)] * max(map(len, made), default=0)

    def _holds(self, reserve, used):
        left = [o for o in map(self.board.by_id, reserve.objects) if o not in used]
        types = {word for obj in left for word in obj.traits.types & CARD_TYPES}
        if len(types if reserve.by_card_types else left) < reserve.count:
            return False
        permanents = self.board.zone(0, Zone.BATTLEFIELD)
        mana = [
            t for o in permanents if o not in used and not o.entry.tapped for t in self._mana(o)
        ]
        symbols = reserve.mana.symbols
        return len(mana) >= reserve.mana.mana_value() and any(
            all(symbol in types for symbol, types in zip(symbols, order, strict=True))
            for order in permutations(mana, len(symbols))
        )


def _is_earned(bonus, spent):
    fits = Counter(
        bool(set(types) & set(bonus.types))
        and (bonus.makers is None or obj.id in bonus.makers)
        and (not bonus.snow or "snow" in obj.traits.types)
        for obj, types in spent
    )
    return fits[True] >= bonus.at_least
