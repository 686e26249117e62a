"""Chooses targets for all instances of "target" together (CR 601.2c, 115.3)."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations

from castable.board.context import Undecided
from castable.board.evaluate.traits import check_stated, colors_of, mana_value_of
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.budget import spend
from castable.casting.targets import Aim, Candidate
from castable.structs import MutableStruct
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.type_words import (
    CARD_TYPES,
    CREATURE_TYPES,
    NOT_CREATURE_TYPES,
    PERMANENT_TYPES,
)

FEW = 8
"""A cost only rises or falls with each target, so past a few more only the most are tried."""
_TOTAL = re.compile(r"total_(mana_value|power)<=(x|[0-9]+)")
_WITH_PREVIOUS = "share_with_previous:"
_DIFFERENT = {"different_controllers", "different_names", "different_mana_values"}
_KNOWN = _DIFFERENT | {
    *("same_controller", "controlled_by_previous", "other_controller_than_previous"),
    *("share_creature_type", "no_shared_creature_type", "share_card_type"),
    "attached_to_previous",
    *("of_one_creature_type", "same_toughness", "one_of_each_color", "share_permanent_type"),
}

Choice = tuple[Candidate, ...]


class Slot(MutableStruct):
    """An instance of "target" with its numbers worked out."""

    target: Target
    least: int
    most: int | None
    doubt: Reason | None = None
    """Why it may ask for more than `least`, or for something that is not tested."""
    pool: list[Candidate] = []  # noqa: RUF012
    helps: bool = False
    """The effect seems good for its target."""


def is_known(relation: str) -> bool:
    return (
        relation in _KNOWN
        or relation.startswith(_WITH_PREVIOUS)
        or bool(_TOTAL.fullmatch(relation))
    )


def player_of(aim: Aim) -> int:
    return aim if isinstance(aim, int) else aim.controller


def _creature_types(obj: GameObject) -> frozenset[str] | None:
    """Those that are newer than the lists of CR 205.3m too. None for a changeling: it has all."""
    if "changeling" in obj.traits.keywords:
        return None
    check_stated(obj, "creature_type")
    return obj.traits.types - NOT_CREATURE_TYPES


def _aspect(relation: str, aim: Aim) -> Hashable:
    """All that the relation looks at. Raises Undecided if an unstated choice decides that."""
    if "controll" in relation or isinstance(aim, int):
        return player_of(aim)
    if relation == "attached_to_previous":
        return aim
    if "creature_type" in relation:
        return _creature_types(aim)
    if relation == "share_card_type":
        return aim.traits.types & CARD_TYPES
    if relation == "share_permanent_type":
        return aim.traits.types & PERMANENT_TYPES
    if relation.startswith(_WITH_PREVIOUS):
        return aim.traits.types.intersection(relation.removeprefix(_WITH_PREVIOUS).split(","))
    if relation == "one_of_each_color":
        return colors_of(aim)
    if relation == "same_toughness":
        return aim.traits.toughness
    if relation == "different_names":
        return aim.traits.names or aim
    return (aim.traits.power or 0) if "power" in relation else mana_value_of(aim)


def is_settled(aim: Aim, slots: list[Slot]) -> bool:
    """Whether the position tells all that the slots' relations ask of it."""
    try:
        for slot in slots:
            if slot.target.relation:
                _aspect(slot.target.relation, aim)
    except Undecided:
        return False
    return True


def related(relation: str | None, group: Sequence[Aim], previous: Sequence[Aim], x: int) -> bool:
    """Whether these may be chosen together. If they may, so may any part of them."""
    if relation is None or not group:
        return True
    aspects = [_aspect(relation, aim) for aim in group]
    if relation in _DIFFERENT:
        return len(set(aspects)) == len(aspects)
    if relation in ("same_controller", "same_toughness"):
        return len(set(aspects)) == 1
    if relation == "controlled_by_previous":
        return set(aspects) <= set(map(player_of, previous))
    if relation == "other_controller_than_previous":
        return set(aspects).isdisjoint(map(player_of, previous))
    if relation == "attached_to_previous":
        hosts = {aim.id for aim in previous if not isinstance(aim, int)}
        return all(not isinstance(a, int) and a.entry.attached_to in hosts for a in group)
    if total := _TOTAL.fullmatch(relation):
        most = x if total[2] == "x" else int(total[2])
        return sum(n for n in aspects if isinstance(n, int)) <= most
    sets = [aspect for aspect in aspects if isinstance(aspect, frozenset)]
    if None in aspects:
        sets += [CREATURE_TYPES.union(*sets)] * aspects.count(None)
    if relation.startswith(_WITH_PREVIOUS):
        earlier = [_aspect(relation, aim) for aim in previous]
        return all(isinstance(one, frozenset) and one & each for one in earlier for each in sets)
    if relation == "one_of_each_color":  # Hall's condition.
        parts = [part for size in range(len(sets)) for part in combinations(sets, size + 1)]
        return all(len(frozenset().union(*part)) >= len(part) for part in parts)
    if relation not in _KNOWN or (len(sets) < 2 and relation != "of_one_creature_type"):
        return True
    if relation == "no_shared_creature_type":
        return sum(map(len, sets)) == len(frozenset().union(*sets))
    return bool(frozenset.intersection(*sets))


class TargetSearch:
    """Goes through the choices, trying only one of those that nothing tells apart."""

    def __init__(
        self, slots: list[Slot], x: int, classify: Callable[[Aim], Hashable] | None = None
    ) -> None:
        """With `classify`, which sorts targets as cost modifiers do, further counts are tried."""
        self.slots, self.x, self.classify = slots, x, classify
        self.relations = sorted({s.target.relation for s in slots if s.target.relation})
        self.pools = [dict(slot.pool) for slot in slots]
        self.likeness: dict[Aim, Hashable] = {}

    def choices(self, index: int = 0, chosen: Choice = (), last: Choice = ()) -> Iterator[Choice]:
        if index == len(self.slots):
            yield chosen
            return
        slot, taken = self.slots[index], {aim for aim, _ in chosen}
        classes: dict[Hashable, list[Candidate]] = {}
        for candidate in slot.pool:
            aim = candidate[0]
            if not (slot.target.another and aim in taken):
                classes.setdefault((self._like(aim), aim in taken), []).append(candidate)
        piles, previous = list(classes.values()), [aim for aim, _ in last]
        most = sum(map(len, piles))
        most = most if slot.most is None else min(most, slot.most)
        # A later instance may need this one to have a target that it could do without.
        enough = slot.least + any(s.target.relation for s in self.slots[index + 1 :])
        counts = [*range(slot.least, min(most, slot.least + FEW if self.classify else enough) + 1)]
        if self.classify and counts and counts[-1] < most:
            counts.append(most)
        for count in counts:
            for group in self._groups(slot, piles, count, previous):
                yield from self.choices(index + 1, chosen + group, group)

    def _like(self, aim: Aim) -> Hashable:
        if aim not in self.likeness:
            self.likeness[aim] = (
                tuple((aim in pool, pool.get(aim) is None) for pool in self.pools),
                tuple(_aspect(relation, aim) for relation in self.relations),
                self.classify(aim) if self.classify else None,
            )
        return self.likeness[aim]

    def _groups(
        self, slot: Slot, piles: list[list[Candidate]], count: int, previous: list[Aim]
    ) -> Iterator[Choice]:
        """Each way to take `count` from the piles, as many as may be from the first ones."""
        left = [0] * (len(piles) + 1)
        for index in reversed(range(len(piles))):
            left[index] = left[index + 1] + len(piles[index])
        pending: list[tuple[int, Choice]] = [(0, ())]
        while pending:
            index, group = pending.pop()
            spend(5)
            need = count - len(group)
            if need > left[index]:
                continue
            if not related(slot.target.relation, [aim for aim, _ in group], previous, self.x):
                continue
            if not need:
                yield group
                continue
            pile = piles[index]
            counts = range(max(0, need - left[index + 1]), min(need, len(pile)) + 1)
            pending += [(index + 1, group + tuple(pile[:n])) for n in counts]


def as_given(slots: list[Slot], given: Sequence[Aim], x: int) -> Choice | None:
    """The caller's targets, if they can be assigned to the instances in order."""
    pools = [dict(slot.pool) for slot in slots]

    def assign(index: int, start: int, previous: Sequence[Aim]) -> Choice | None:
        if index == len(slots):
            return () if start == len(given) else None
        slot, pool = slots[index], pools[index]
        rest = len(given) - start
        for count in range(slot.least, (rest if slot.most is None else min(rest, slot.most)) + 1):
            group = given[start : start + count]
            if len(set(group)) < count or not all(aim in pool for aim in group):
                return None
            if slot.target.another and not set(group).isdisjoint(given[:start]):
                return None
            if not related(slot.target.relation, group, previous, x):
                return None
            if (later := assign(index + 1, start + count, group)) is not None:
                return (*[(aim, pool[aim]) for aim in group], *later)
        return None

    return assign(0, 0, ())
