"""Boards as they might be after some mana abilities, made without asking if those can be paid."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.copies import copies_among
from castable.board.mana import activation_mana, can_activate, has_x, reads_payment, yields
from castable.board.objects import GameObject
from castable.board.pain import life_change
from castable.board.pool import Yield
from castable.board.printed import stated
from castable.board.reasons import DOUBTS
from castable.budget import spend
from castable.casting import propose
from castable.casting.keys import key_of
from castable.casting.proposal import Proposal
from castable.game.events import moved_ids
from castable.game.state_based import state_based
from castable.legality.at_risk import DYING, auras_on, frail_creatures, may_kill
from castable.legality.side_effects import Abilities, Moved, SideEffect, freed
from castable.payment.encode.influence import influence_on, may_meddle, rules_of
from castable.referee.debts import do_to
from castable.referee.state import PaymentState
from castable.structs import replace
from castable_models.position.state import TRIGGERED, YOU, Entry, Id, StackEntry
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    COUNTERS,
    MANA_RULES,
    NEW_USES,
    POOL,
    TRAITS,
    footprint,
)
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone

Outputs = dict[ManaAbility, frozenset[tuple[str, int, tuple[tuple[str, int], ...]]]]
"""For each ability that can be activated, each outcome: its mana cost, its damage and its lots."""
Altered = tuple[GameObject | None, GameObject]
"""An object as it is now, unless it is new, and as it is on a what-if board."""


class WhatIfBoard:
    """The board after some side effects. It is worked out only if it is asked for."""

    def __init__(self, root: Board, effects: Iterable[SideEffect], in_a_play: bool = False) -> None:
        """`in_a_play` is for mana abilities that no state-based action follows (CR 704.3)."""
        self._root, self.effects = root, list(effects)
        self.moved: dict[Id, Moved] = {}
        self.changes = 0
        for effect in self.effects:
            self.changes |= effect.changes
            for obj, verb in effect.moved:
                if obj.id not in self.moved or self.moved[obj.id][1] is Verb.TAP:
                    self.moved[obj.id] = obj, verb
        self.causes = frozenset([cause for effect in self.effects for cause in effect.causes])
        self.gives_up = all([effect.gives_up for effect in self.effects])
        """Whether no part of it can be had without giving something up."""
        self._proposals: dict[Id | None, list[Proposal]] = {}
        self._outputs: dict[Id, Outputs] = {}
        self._now: PaymentState | None = None
        self._triggers: bool | None = None
        self._with_trigger: Board | None = None
        self._altered: list[Altered] | None = None
        self._if_spared: list[Altered] | None = None
        self._frees: dict[int, Abilities] = {}
        self._keeps_rules: bool | None = None
        self._may_kill = not in_a_play and puts_at_risk(
            root, self.effects, list(self.moved.values())
        )
        self.dying = self._dying() if self._may_kill else []
        """The permanents that state-based actions then take."""
        for obj in self.dying:
            self.moved[obj.id] = obj, Verb.SACRIFICE
            self.changes |= DYING | rules_of(obj)
        ids = [id for effect in self.effects for id in effect.ids]
        self.ids = frozenset(ids + [obj.id for obj in self.dying])
        self.is_indirect = bool(self.dying) or any(
            [not (effect.causes or effect.doubt) for effect in self.effects]
        )
        """Whether part of it is no move of the problem, so that only a search can find it."""

    def _dying(self) -> list[GameObject]:
        gone = moved_ids(self._state().events)
        gone -= {id for id, (_, verb) in self.moved.items() if verb is not Verb.TAP}
        return [obj for obj in self._root.objects(Zone.BATTLEFIELD) if obj.id in gone]

    @property
    def board(self) -> Board:
        return self._state().board

    def _state(self) -> PaymentState:
        if self._now is None:
            self._now = self._after_effects()
        return self._now

    def _after_effects(self) -> PaymentState:
        now, rules = PaymentState.of(self._root), self._root
        stat_changes = [each.stat_change for each in self.effects if each.stat_change]
        for change in stat_changes:
            now = change(now)
        # What would exile the others may go first, and they then reach the graveyard.
        for obj, verb in sorted(self.moved.values(), key=lambda pair: not _exiles_others(pair[0])):
            try:
                now = do_to(now, verb, obj, rules)
            except Undecided:  # Hope for the best. An order that relies on it meets the same doubt.
                now = _hoped(now, obj, verb)
            if _exiles_others(obj):
                rules = now.board
        if self._may_kill:
            with suppress(Undecided):  # An order that relies on it meets the same doubt.
                return state_based(self._root, now)
        return now

    def always_triggers(self, movable: Collection[Id]) -> bool:
        """Whether it puts an ability on the stack, whichever of the `movable` objects are left."""
        if self._triggers is None:
            from castable.referee.triggers import always_stacked  # It loads the reader of triggers.

            self._triggers = False
            with suppress(Undecided):
                self._triggers = always_stacked(self._root, self._state(), movable)
        return bool(self._triggers)

    def needs_empty_stack(self, proposal: Proposal) -> bool:
        """Whether one of its plays could not begin with a trigger on the stack (CR 117.1)."""
        if self._with_trigger is None:
            state, trigger = self.board.state, StackEntry(Entry(TRIGGERED, None), YOU, True)
            self._with_trigger = self.board.after(replace(state, stack=(*state.stack, trigger)))
        board, key = self._with_trigger, key_of(proposal)
        return all([key_of(p) != key for p in propose(board, board.by_id(proposal.object.id))])

    def proposals(self, id: Id | None = None) -> list[Proposal]:
        """The plays that can begin there: of this object, or of all."""
        if id not in self._proposals:
            obj = None if id is None else self.board.by_id(id)
            found = propose(self.board, obj) if obj or id is None else []
            for card, _ in self.moved.values():
                if card.entry.commander and id in (None, card.id):
                    found = found + self._from_command_zone(card.id)
            self._proposals[id] = [p for p in found if all(r.code in DOUBTS for r in p.reasons)]
        return self._proposals[id]

    def proposals_of(self, objects: list[GameObject]) -> list[Proposal]:
        """The plays that can begin there of these objects, with one for all that are then alike."""
        ids = dict.fromkeys([obj.id for obj in objects])
        there = [obj for obj in [self.board.by_id(id) for id in ids] if obj]
        return [
            replace(proposal, same_as=tuple([obj.id for obj in copies[1:]]))
            for copies in (copies_among(self.board, there) if there else ())
            for proposal in self.proposals(copies[0].id)
        ]

    def with_new_abilities(self) -> list[GameObject]:
        """The objects that may have other abilities there than they do now."""
        pairs = self.altered() + [(None, obj) for obj, _ in self.moved.values()]
        return [
            o for was, o in pairs if was is None or was.traits.abilities is not o.traits.abilities
        ]

    def altered(self) -> list[Altered]:
        """The objects that stay in their zone with other characteristics, and new permanents."""
        if self._altered is None:
            self._altered = []
            for obj in self.board.seen:
                was = self._root.by_id(obj.entry.id)
                if was is not None and was.zone is obj.zone:
                    if was.traits is not obj.traits:
                        self._altered.append((was, obj))
                elif obj.zone is Zone.BATTLEFIELD:
                    self._altered.append((None, obj))
        return self._altered

    def if_spared(self) -> list[Altered]:
        """Each permanent that it takes with others, if it would be altered had it been spared."""
        if self._if_spared is None:
            self._if_spared = []
            for obj, verb in self.moved.values() if len(self.moved) > 1 else ():
                if obj.zone is Zone.BATTLEFIELD and verb is not Verb.TAP:
                    spared = self.board.showing(obj, stated(obj.entry, obj.zone))
                    if spared.traits is not obj.traits:
                        self._if_spared.append((obj, spared))
        return self._if_spared

    def frees(self, changes: int) -> Abilities:
        """The mana abilities that make one of these changes, and can be used only there."""
        if changes not in self._frees:
            may_free = self.changes & _conditions_of(self._root, changes) & ~POOL
            self._frees[changes] = freed(self._root, self.board, changes) if may_free else []
        return self._frees[changes]

    def leaves_alone(self, source: GameObject) -> bool:
        """True only if the object is as it was, under the same rules for mana abilities."""
        there = self.board.by_id(source.entry.id)
        if there is None or there.traits is not source.traits or there.entry is not source.entry:
            return False
        if self._keeps_rules is None:
            changed = [obj for obj, _ in self.moved.values()]
            changed += [obj for pair in self.altered() for obj in pair if obj]
            is_steady = not influence_on(self._root).on_meddling
            self._keeps_rules = is_steady and not any([may_meddle(obj) for obj in changed])
        return self._keeps_rules

    def _from_command_zone(self, id: Id) -> list[Proposal]:
        """The plays of a commander that has been moved, if you let it go there (CR 903.9)."""
        card = self.board.by_id(id)
        if card is None or card.zone is Zone.BATTLEFIELD or card.entry.owner != YOU:
            return []
        board = PaymentState.of(self.board).arriving(card, Zone.COMMAND).board
        return propose(board, board.by_id(id))

    def outputs(self, id: Id) -> Outputs:
        """What the object's mana abilities would do there."""
        if id not in self._outputs:
            obj = self.board.by_id(id)
            self._outputs[id] = outputs_of(self.board, obj) if obj else {}
        return self._outputs[id]

    def twin_of(self, proposal: Proposal) -> Proposal | None:
        """The same play as it is there, if it can begin."""
        key = key_of(proposal)
        return next((p for p in self.proposals(proposal.object.id) if key_of(p) == key), None)


def puts_at_risk(board: Board, effects: list[SideEffect], moved: list[Moved]) -> bool:
    """False only if no state-based action takes a permanent after these effects' moves."""
    changes = 0
    for effect in effects:
        changes |= effect.changes
    if changes & COUNTERS and changes & NEW_USES:
        return True
    if any([verb is not Verb.TAP and auras_on(board, obj) for obj, verb in moved]):
        return True
    if any([effect.stat_change for effect in effects]):
        return bool(frail_creatures(board, changes))
    return may_kill(board, changes, [obj for obj, _ in moved])


def _conditions_of(board: Board, changes: int) -> int:
    """What decides whether you can use a mana ability that makes one of these changes."""
    found: int | None = board.memo.get((_conditions_of, changes))
    if found is None:
        influence, found = influence_on(board), MANA_RULES
        for obj in board.zone(YOU, Zone.BATTLEFIELD):
            known = footprint(obj.traits.of(ManaAbility))
            found |= known.reads & CHANGEABLE if known.changes & changes else 0
        found |= influence.on_paying | (influence.on_traits if found & TRAITS else 0)
        board.memo[_conditions_of, changes] = found
    return found


def _exiles_others(obj: GameObject) -> bool:
    return obj.zone is Zone.BATTLEFIELD and ExileInstead in obj.traits.by_kind


def _hoped(now: PaymentState, obj: GameObject, verb: Verb) -> PaymentState:
    if verb is Verb.TAP:
        return now.with_entry(obj, tapped=True)
    return now.arriving(obj, Zone.GRAVEYARD, "discard" if verb is Verb.DISCARD else None)


def outputs_of(board: Board, obj: GameObject) -> Outputs:
    """What the object's mana abilities would do on this board."""
    found: Outputs = {}
    spend(25)
    for ability in obj.traits.of(ManaAbility):
        with suppress(Undecided):
            if can_activate(board, obj, ability):
                x, paid = int(has_x(ability)), obj if reads_payment(ability) else None
                cost = str(activation_mana(board, obj, ability, x))
                found[ability] = frozenset(
                    (
                        cost,
                        _life_lost(board, made),
                        tuple([(mana.types, n) for mana, n in made.lots]),
                    )
                    for made in yields(board, obj, ability, x, paid)
                )
    return found


def _life_lost(board: Board, made: Yield) -> int:
    now = life_change(board, made.pains, waiting=False)
    return now.loss - now.gain + life_change(board, made.pains, waiting=True).loss


def excess(before: Outputs, after: Outputs) -> list[tuple[ManaAbility, str, int]]:
    """The mana that each ability could make afterwards and not before: its types, and how much."""
    found = []
    for ability, outcomes in after.items():
        for cost, damage, lots in outcomes:
            types, amount = {t for each, _ in lots for t in each}, sum([n for _, n in lots])
            comparable = [
                sum([n for _, n in old])
                for old_cost, old_damage, old in before.get(ability, ())
                if old_cost == cost and old_damage <= damage
                if types <= {t for each, _ in old for t in each}
            ]
            if amount > max(comparable, default=0):
                found.append((ability, "".join(sorted(types)), amount - max(comparable, default=0)))
    return found
