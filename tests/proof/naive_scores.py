"""The objectives and the level `worth`, worked out from a payment's steps one object at a time.

It asks `castable.worth` what each object is worth, and shares nothing with the solver's scoring.
"""

from collections import Counter
from functools import cache
from itertools import permutations, product
from math import ceil
from typing import NamedTuple

from castable.structs import replace
from castable.worth import Worth
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone

_VERBS = {verb.value: verb for verb in Verb}
_VERBS |= {"delve": Verb.EXILE} | dict.fromkeys(("convoke", "improvise", "waterbend"), Verb.TAP)
_GOES_TO = dict.fromkeys(("sacrifice", "discard", "to_graveyard"), Zone.GRAVEYARD)
_GOES_TO["return"] = Zone.HAND


class Score(NamedTuple):
    """What a payment has of each level."""

    dying: int = 0
    given_up: int = 0
    life: int = 0
    plays_lost: int = 0
    useful_exiled: int = 0
    floating: int = 0
    worth: int = 0
    steps: int = 0
    values: int = 0
    colors_missed: int = 0


_SENSIBLE = Score._fields[:8]
_ORDERS = {
    "sensible": _SENSIBLE,
    "plain": (*_SENSIBLE[:6], "steps"),
    "life": ("dying", "life", "given_up", *_SENSIBLE[3:]),
    "sources": ("dying", "values", *_SENSIBLE[1:]),
    "flexible": (*_SENSIBLE[:3], "values", *_SENSIBLE[3:]),
    "colors": ("dying", "colors_missed", *_SENSIBLE[1:]),
}


class Wish(NamedTuple):
    """What is asked of a payment, as `Play.pay` takes it."""

    objective: str = "sensible"
    weights: dict | None = None
    values: dict | None = None
    keep: tuple = ()
    spare: tuple = ()

    def rank(self, score, life):
        """The less, the better the payment, for a player with this much life."""
        if self.objective != "value":
            order = _ORDERS["sources" if self.values else self.objective]
            return tuple(getattr(score, level) for level in order)
        defaults = 20, ceil(200 / life), 40, 20, 10, 1, 1
        weights = dict(zip(_SENSIBLE[1:], defaults, strict=True)) | (self.weights or {})
        total = sum(getattr(score, level) * weight for level, weight in weights.items())
        return score.dying, total, *(getattr(score, k) for k, n in weights.items() if not n)


def parts_of(steps):
    return [part for step in steps for part in (*step.costs, step)]


def mana_spent(steps):
    """Each mana spent on the play itself: its type, and the id of its maker if that is told."""
    pays = [step for step in steps if step.do == "pay"]
    lots = [(s.mana, s.id) for step in pays for s in step.spent or [replace(step, id=None)]]
    return [(letter, id) for mana, id in lots for letter in mana or "" if letter.isalpha()]


def thrown_away(steps):
    """The mana paid for abilities that add none. To be rid of it that way is no less a waste."""
    return sum(len(mana_spent(step.costs)) for step in steps if not step.mana)


class NaiveWorth:
    """The level `worth` for one play, or with no proposal, what is the same for every play."""

    def __init__(self, board, proposal=None):
        self.board, self.worth = board, Worth(board)
        self.of_play = proposal and self.worth.for_play(proposal)
        self._loss = cache(self._loss)

    def of_steps(self, steps):
        total, done = 0, {}
        for part in parts_of(steps):
            if part.id is not None:
                earlier = done.get(part.id, ())
                total += self._loss(part.id, part.do, part.ability, part.counter, earlier) * (
                    part.amount if part.counter else 1
                )
                done[part.id] = (*earlier, part.do)
        return total

    def _loss(self, id, do, text, counter, earlier):
        obj = self.board.by_id(id)
        if do == "mana":
            ability = self._ability(obj, text)
            return self.worth.of_activation(obj, ability).amount if ability else 0
        if counter:
            return self.worth.of_counter(obj, counter, do == "put_counters").amount
        for each in earlier:
            if each in _GOES_TO:
                obj = self.board.moved(obj, _GOES_TO[each])
            elif _VERBS.get(each) in (Verb.TAP, Verb.UNTAP):
                obj = replace(obj, entry=replace(obj.entry, tapped=each != "untap"))
        spent = "mana" in earlier and any(a.then_sacrifice for a in obj.traits.of(ManaAbility))
        if spent and do in ("exile", "delve"):  # Its own effect has sacrificed it.
            return self.of_self_sacrifice(id) + self._loss(id, do, None, None, ("sacrifice",))
        special = self.of_play and self.of_play.uses.get((id, _VERBS[do]))
        return (special or self.worth.of_use(obj, _VERBS[do])).amount

    @staticmethod
    def _ability(obj, text):
        return next((each for each in obj.traits.of(ManaAbility) if each.text == text), None)

    def of_self_sacrifice(self, id):
        """A source that was tapped, and that its own effect then sacrificed."""
        return self._loss(id, "sacrifice", None, None, ("tap",))

    def of_bonuses_missed(self, steps):
        texts = {step.id: step.ability for step in steps if step.do == "mana"}
        total = 0
        for bonus in self.of_play.bonuses:
            earning = [
                letter
                for letter, id in mana_spent(steps)
                if letter in bonus.types
                and (not bonus.snow or (id and "snow" in self.board.by_id(id).traits.types))
                and (bonus.makers is None or id in bonus.makers)
                and (bonus.ability is None or texts.get(id) == bonus.ability.text)
            ]
            total += bonus.loss.amount * (len(earning) < bonus.at_least)
        return total

    def of_reserves_lost(self, later):
        """`later` gives each referee that mana abilities can lead to after the payment."""
        return sum(
            reserve.loss.amount
            for reserve in self.of_play.reserves
            if not any(
                self._is_kept(reserve, each) for each in later(bool(reserve.mana.mana_value()))
            )
        )

    def _is_kept(self, reserve, referee):
        now = [(referee.board.by_id(id), self.board.by_id(id)) for id in reserve.objects]
        staying = [first for obj, first in now if obj and obj.zone is first.zone]
        have = len(staying)
        if reserve.by_card_types:
            have = len({kind for obj in staying for kind in obj.traits.types} & _CARD_TYPES)
        return have >= reserve.count and _pays(referee, reserve.mana)


_CARD_TYPES = {"artifact", "creature", "enchantment", "instant", "land", "sorcery", "planeswalker"}


def _pays(referee, cost):
    """Whether the mana in the pool that has no restriction pays the cost."""
    pool = [
        mana.types + "S" * bool(mana.source and "snow" in mana.source.traits.types)
        for mana in referee.pool
        if mana.restriction is None
    ]
    for halves in product(*(symbol.split("/") for symbol in cost.symbols)):
        count, symbols = Counter(halves), [half for half in halves if half not in "2P"]
        if (
            len(pool) >= cost.generic + 2 * count["2"] + len(symbols)
            and 2 * count["P"] <= referee.state.players[0].life
            and any(
                all(map(str.__contains__, p, symbols)) for p in permutations(pool, len(symbols))
            )
        ):
            return True
    return False
