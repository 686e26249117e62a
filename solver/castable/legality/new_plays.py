"""The plays that cannot begin now, but can after a mana ability that is used beforehand."""

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.budget import OutOfWorkError, Stopwatch, spend
from castable.casting import propose
from castable.casting.context import may_hasten
from castable.casting.keys import key_of
from castable.casting.proposal import Proposal
from castable.legality.changes import (
    RULES,
    asked_by,
    asked_to_begin_by,
    by_effects_ending,
    mana_changes,
    reading,
    with_statics,
)
from castable.legality.openings import (
    MORE_MANA,
    NEW_PLAY,
    by_arriving,
    only_grants_activations,
    zones_opened_by,
)
from castable.legality.order_analysis import OrderAnalysis
from castable.legality.what_if import WhatIfBoard
from castable.payment.encode.influence import influence_on
from castable_models.vocabulary.casting import AsThoughFlash
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.footprint import LIBRARY, POOL, TRAITS
from castable_models.vocabulary.terms import Zone

_Mark = tuple[object, str]


class NewPlays:
    """Looks for them on the what-if boards of one position."""

    def __init__(self, orders: OrderAnalysis) -> None:
        self.board, self.moves_of = orders.board, orders.moves_of
        self.singles, self.combined = orders.singles, orders.combined
        self._is_slow: dict[object, bool] = {}

    def find(self, known: list[Proposal], waiting: list[GameObject]) -> list[Proposal]:
        """Plays that cannot begin on this board, but can after a side effect.

        `waiting` are the objects whose own conditions may bar one.
        """
        seen = {mark for each in known for mark in _marks(each)}
        with Stopwatch(None):  # Without these, a play would be missing instead of unsure.
            tried = [p for each in self._widest() for p in self._proposals_on(each, waiting, seen)]
        singly = []
        try:
            for what_if in self.singles:
                spend(50)
                singly += self._proposals_on(what_if, waiting, seen)
        except OutOfWorkError:
            with Stopwatch(None):
                tried += self._barred_for_now()
        found: list[Proposal] = []
        for proposal in singly + tried:
            if _mark(proposal) not in seen:
                seen.update(_marks(proposal))
                found.append(proposal)
        return found

    def _widest(self) -> list[WhatIfBoard]:
        """A few boards among which each object goes wherever a side effect can send it."""
        found = list(self.combined)
        moves = {(id, verb) for each in found for id, (_, verb) in each.moved.items()}
        for each in self.singles:
            own = {(id, verb) for id, (_, verb) in each.moved.items() if verb is not Verb.TAP}
            if not (self.combined and own <= moves):
                found.append(each)
                moves |= own
        return found

    def _barred_for_now(self) -> list[Proposal]:
        """Every play that a side effect might allow, for when there is no work left to tell."""
        changes = 0
        for each in self.singles:
            changes |= each.changes & ~POOL
        any_play = changes & (with_statics(self.board, 0) | RULES)
        proposals = propose(self.board, everything=True)
        return [each for each in proposals if any_play or changes & self._asks(each.object)]

    def _proposals_on(
        self, what_if: WhatIfBoard, waiting: list[GameObject], known: set[_Mark]
    ) -> list[Proposal]:
        """Those of the objects whose plays its side effects could bear on."""
        objects = may_begin_after(self.board, what_if, waiting)
        found = what_if.proposals() if objects is None else what_if.proposals_of(objects)
        return [p for p in found if _mark(p) not in known and not self._is_held_up(p, what_if)]

    def _is_held_up(self, proposal: Proposal, what_if: WhatIfBoard) -> bool:
        """Whether it needs an empty stack, but its card cannot get there without a trigger."""
        zone = proposal.object.zone
        if zone is Zone.COMMAND or may_hasten(self.board, proposal.attempt):
            return False
        for id in (proposal.object.id, *proposal.same_as):
            moves = self.moves_of.get(id)
            if not moves or any([obj.zone is zone for obj, _ in moves[0].moved.values()]):
                return False
            if not all(each.always_triggers(self.moves_of) for each in moves):
                return False
        spell = proposal.attempt.subject.traits
        key = proposal.object.traits, spell, key_of(proposal)
        if key not in self._is_slow:
            is_own = AsThoughFlash in spell.by_kind  # That may differ from board to board.
            self._is_slow[key] = not is_own and what_if.needs_empty_stack(proposal)
        return self._is_slow[key]

    def _asks(self, obj: GameObject) -> int:
        asked = asked_by(obj)
        return asked | influence_on(self.board).on_traits if asked & TRAITS else asked


def may_begin_after(
    board: Board, what_if: WhatIfBoard, waiting: list[GameObject]
) -> list[GameObject] | None:
    """The objects that may have a new play on the what-if board; None if any may.

    `waiting` are those whose own conditions may bar one.
    """
    found, changes, cards, grants = mana_changes(board), what_if.changes, [], False
    if changes & LIBRARY:
        return None
    for opening in found.openings:
        if not changes & opening.felt & ~POOL:
            continue
        zones = zones_opened_by(opening.ability)
        if zones is not None:
            cards.append(opening.source)
            cards += [obj for zone in zones for obj in _within_reach(board, zone)]
        elif only_grants_activations(opening.ability):
            grants = True
        else:
            return None
    for obj, verb in what_if.moved.values():
        if verb is Verb.TAP:
            continue
        ending = by_effects_ending(obj)
        arriving = 0 if obj.entry.token else by_arriving(obj.entry.card)
        if ending & NEW_PLAY or arriving & MORE_MANA:
            return None
        changes |= (ending | arriving) & TRAITS
        if arriving & NEW_PLAY or found.opens_piles or obj.entry.commander or verb is Verb.RETURN:
            cards.append(obj)
    asking = [obj for obj in waiting if changes & ~POOL & reading(board, asked_to_begin_by(obj))]
    return asking + cards + (what_if.with_new_abilities() if grants else [])


def _within_reach(board: Board, zone: Zone) -> list[GameObject]:
    """The cards there that a permission could speak of: of a library, only the top one."""
    if zone is not Zone.LIBRARY:
        return board.objects(zone)
    players = range(len(board.state.players))
    return [obj for player in players for obj in board.zone(player, zone)[:1]]


def _mark(proposal: Proposal) -> _Mark:
    """Equal for the same play of a permanent, or of any copy of a card elsewhere."""
    return proposal.object.zone is Zone.BATTLEFIELD and proposal.object.id, key_of(proposal)


def _marks(proposal: Proposal) -> list[_Mark]:
    """Its own, and those of the copies that it stands for."""
    id, key = _mark(proposal)
    return [(id, key), *[(each, key) for each in proposal.same_as if id is not False]]
