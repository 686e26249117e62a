"""The referee's public face."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import takewhile
from operator import itemgetter

from castable.board.board import Board
from castable.board.context import Attempt
from castable.board.pain import Pain
from castable.board.pool import Mana
from castable.game.edits import announced
from castable.game.events import Event
from castable.game.snapshot import Snapshot
from castable.game.state_based import is_poisoned, state_based, survives
from castable.referee.activation import activated, activations
from castable.referee.pool import spelled
from castable.referee.priority import beforehand
from castable.referee.progress import settled
from castable.referee.replay import StepRefusal, follow
from castable.referee.state import PaymentState
from castable.referee.steps import Receipt, Refusal, Step, TotalCost, face_cast
from castable.referee.symmetry import ZoneBags, replay_key, singled_out, state_key
from castable.referee.ways import ways
from castable.structs import replace
from castable_models.errors import IllegalPlayError
from castable_models.position.state import GameState, Id
from castable_models.vocabulary.terms import Zone


class Referee:
    """A position in which a play is being paid for. Immutable: each step gives a new referee.

    A step that the rules do not allow raises IllegalPlayError. One that a hidden card or unread
    text decides raises Undecided. All work is charged to the current budget.
    """

    __slots__ = ("_announced", "_bags", "_now", "_special", "_with_trigger")

    def __init__(self, state: GameState | Board | PaymentState, pinned: Iterable[Id] = ()) -> None:
        """No copy stands in for a `pinned` object, such as the play's own source or targets."""
        if isinstance(state, PaymentState):  # A later step, whose objects are singled out already.
            self._now, self._special = state, frozenset(pinned)
        else:
            self._now = PaymentState.of(state if isinstance(state, Board) else Board(state))
            self._special = singled_out(self._now.state, pinned)
        self._announced: Board | None = None
        self._bags: ZoneBags = {}
        self._with_trigger: Board | None = None

    def _with(self, now: PaymentState, announced: Board | None) -> "Referee":
        referee = Referee(now, self._special)
        referee._announced, referee._bags = announced, self._bags
        return referee

    @property
    def state(self) -> GameState:
        return self._now.state

    @property
    def board(self) -> Board:
        return self._now.board

    @property
    def pool(self) -> tuple[Mana, ...]:
        """Your unspent mana, each of one type."""
        return tuple(each.mana for each in self._now.pool)

    @property
    def makers(self) -> tuple[Id | None, ...]:
        """The object that made each mana of `pool`; None for what the position has floating."""
        return tuple(each.made_by for each in self._now.pool)

    @property
    def triggered(self) -> bool:
        """A step taken beforehand has, or may have, put a triggered ability on the stack."""
        return self._now.triggered

    @property
    def trigger_doubt(self) -> tuple[str, str] | None:
        """The card and its words, when `triggered` rests on a trigger that only might apply."""
        return self._now.trigger_doubt

    @property
    def trigger_sources(self) -> frozenset[Id]:
        """The objects whose abilities the steps taken beforehand set off."""
        from castable.referee.triggers import sources_of  # It loads the reader of triggers.

        return sources_of(self._now.stops)

    @property
    def board_with_trigger(self) -> Board:
        """The board with the abilities on the stack that the steps taken beforehand set off."""
        from castable.referee.triggers import waiting  # It loads the reader of triggers.

        if self._with_trigger is None:
            stack = self.state.stack + waiting(self._now.stops, self.board)
            self._with_trigger = self._now.with_state(replace(self.state, stack=stack)).board
        return self._with_trigger

    @property
    def owed(self) -> tuple[Pain, ...]:
        """What triggers of the mana abilities so far have still to do to you."""
        return self._now.owed

    @property
    def history(self) -> tuple[Event, ...]:
        """All that the steps so far have made happen, for abilities to trigger on."""
        return self._now.earlier + self._now.events

    @property
    def snapshot(self) -> Snapshot:
        """The game now, with the `history` as its events."""
        return Snapshot(self._now.state, [self._now.latest[0]], self.history)

    @property
    def receipt(self) -> Receipt:
        """All that the steps so far have taken, counting the damage that triggers will deal."""
        now = self._now.with_nothing_owed()
        lethal = now.receipt.life > 0 and now.you.life <= 0 and not survives(now.board)
        if now.poisoned and is_poisoned(now.you):
            lethal = not survives(now.board, "anything")
        floating = spelled([each.mana.types for each in now.pool])
        return replace(now.receipt, lethal=lethal, floating=floating)

    def key(self) -> Hashable:
        """Equal for referees from which the same things can be done. Their receipts may differ."""
        return state_key(self._now, self._special, self._bags), self._announced is None

    def _replay_key(self) -> Hashable:
        return replay_key(self._now)

    def with_a_view_to(self, attempt: Attempt) -> "Referee":
        """The same, where a commander to be played from the command zone is let go there."""
        if attempt.zone is not Zone.COMMAND:
            return self
        return self._with(replace(self._now, homing=attempt.subject.id), self._announced)

    def announce(self, obj_id: Id, face: int = 0) -> "Referee":
        """Begin to cast the card: it moves to the stack (CR 601.2a). A permanent stays put."""
        obj = self.board.by_id(obj_id)
        if obj is None or obj.zone is Zone.STACK or self._announced:
            raise IllegalPlayError(f"{obj_id!r} is not there to be announced (CR 601.2a)")
        if obj.zone is Zone.BATTLEFIELD:
            return self._with(self._now, self.board)
        return self._with(self._now.with_state(announced(self.state, obj, face)), self.board)

    def activate(self, step: Step) -> "Referee":
        """Activate one mana ability. If it is `before` the play, you then get priority again."""
        try:
            return next(follow(self, (step,), Referee._activated, Referee._replay_key))
        except StepRefusal as refused:
            raise IllegalPlayError(str(refused)) from None

    def _activated(self, step: Step) -> Iterator["Referee"]:
        if step.before and (self._announced or self._now.events):
            raise Refusal("the play has already begun", "601.2")
        for now in activated(self._now, step, self._special):
            now = beforehand(self._now, now) if step.before else now
            yield self._with(now, self._announced)

    def moves(
        self, before: bool, only: frozenset[Id] | None = None, keeps_mana: bool = True
    ) -> Iterator[tuple[Step, "Referee"]]:
        """Every legal single activation, up to symmetry, with the referee that it leads to.

        Unless it `keeps_mana`, the pool is then empty, so one choice of the mana stands for all.
        """
        if before and (self._announced or self._now.events):
            return
        last: object = None
        for step, now in activations(self._now, before, self._special, only):
            if not keeps_mana:
                apart_from_mana = replace(step, mana=None), now.you.life, now.owed
                if apart_from_mana == last:
                    continue
                last = apart_from_mana
            try:
                after = beforehand(self._now, now) if before else now
            except Refusal:
                continue
            yield step, self._with(after if keeps_mana else after.with_pool(()), self._announced)

    def mana_steps(self, before: bool) -> Iterator[Step]:
        """Every legal single activation, up to symmetry."""
        return iter(dict.fromkeys([step for step, _ in self.moves(before)]))

    def cost_steps(self, total: TotalCost) -> Iterator[tuple[Step, ...]]:
        """Every way, up to symmetry, to pay the cost from here with no more mana abilities."""
        return map(itemgetter(0), ways(self._begun(total)._now, total, self._special))

    def pay(self, total: TotalCost, steps: Sequence[Step]) -> "Referee":
        """Take the steps, mana abilities first, which must pay the cost exactly (CR 601.2g-h).

        A spell is announced after the steps that come `before`, unless it has been already.
        Afterwards state-based actions are done and the damage from triggers is dealt.
        """
        count = len(list(takewhile(lambda step: step.do == "mana", steps)))

        def take(referee: Referee, step: Step) -> Iterator[Referee]:
            if not (step.before or total.has_mana):
                raise Refusal("a cost with no mana leaves no time for mana abilities", "601.2g")
            yield from (referee if step.before else referee._begun(total))._activated(step)

        objection: Exception | None = None
        start = self.with_a_view_to(total.attempt)
        try:
            for referee in follow(start, steps[:count], take, Referee._replay_key):
                try:
                    return referee._begun(total)._settled(total, steps[count:], count)
                except (Refusal, StepRefusal) as refused:
                    objection = objection or refused
        except StepRefusal as refused:
            objection = refused
        raise IllegalPlayError(str(objection))

    def _begun(self, total: TotalCost) -> "Referee":
        if self._announced:
            return self
        attempt = total.attempt
        if attempt.action != "cast":
            return self._with(self._now, self.board)
        return self.announce(attempt.subject.id, face_cast(attempt))

    def _settled(self, total: TotalCost, steps: Sequence[Step], first: int) -> "Referee":
        assert self._announced is not None
        now = next(settled(self._now, total, steps, first)).now
        now.charge(60)
        now = state_based(self._announced, now)
        return self._with(now.with_nothing_owed().at_priority(), None)
