"""The referee's public face."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from castable.board.board import Board
from castable.board.pool import Mana
from castable.referee.activation import activated, activations
from castable.referee.bill import settled
from castable.referee.pool import spelled
from castable.referee.priority import beforehand, state_based, survives
from castable.referee.replay import StepRefusal, follow
from castable.referee.state import Event, PaymentState, Receipt
from castable.referee.steps import Refusal, Step, TotalCost
from castable.referee.symmetry import replay_key, scene_key, singled_out
from castable.referee.ways import ways
from castable_models.errors import IllegalPlayError
from castable_models.position.state import GameState, Id
from castable_models.vocabulary.terms import Zone


class Referee:
    """A position in which a play is being paid for. Immutable: each step gives a new table.

    A step that the rules do not allow raises IllegalPlayError. One that a hidden card or unread
    text decides raises Undecided.
    """

    __slots__ = ("_announced", "_scene", "_special")

    def __init__(self, state: GameState | Board, pinned: Iterable[Id] = ()) -> None:
        """No copy stands in for a `pinned` object, such as the play's own source or targets."""
        board = state if isinstance(state, Board) else Board(state)
        self._scene = PaymentState.of(board)
        self._special = singled_out(board.state, pinned)
        self._announced: Board | None = None

    def _with(self, scene: PaymentState, announced: Board | None) -> "Referee":
        table = object.__new__(Referee)
        table._scene, table._special, table._announced = scene, self._special, announced
        return table

    @property
    def state(self) -> GameState:
        return self._scene.state

    @property
    def board(self) -> Board:
        return self._scene.board

    @property
    def pool(self) -> tuple[Mana, ...]:
        """Your unspent mana, each of one type."""
        return tuple(each.mana for each in self._scene.pool)

    @property
    def triggered(self) -> bool:
        """A step taken beforehand has, or may have, put a triggered ability on the stack."""
        return self._scene.triggered

    @property
    def trigger_doubt(self) -> tuple[str, str] | None:
        """The card and its words, when `triggered` rests on a trigger that only might apply."""
        return self._scene.trigger_doubt

    @property
    def owed(self) -> int:
        """Damage that triggers of the mana abilities so far have still to deal you."""
        return self._scene.owed

    @property
    def history(self) -> tuple[Event, ...]:
        """All that the steps so far have made happen, for abilities to trigger on."""
        return self._scene.history

    @property
    def receipt(self) -> Receipt:
        """All that the steps so far have taken, counting the damage that triggers will deal."""
        scene = self._scene
        life = scene.receipt.life + scene.owed
        lethal = life > 0 and scene.you.life - scene.owed <= 0 and not survives(scene.board)
        floating = spelled([each.mana.types for each in scene.pool])
        return replace(scene.receipt, life=life, lethal=lethal, floating=floating)

    def key(self) -> Hashable:
        """Equal for tables from which the same things can be done. Their receipts may differ."""
        return scene_key(self._scene, self._special), self._announced is None

    def _replay_key(self) -> Hashable:
        return replay_key(self._scene)

    def announce(self, obj_id: Id, face: int = 0) -> "Referee":
        """Begin to cast the card: it moves to the stack (CR 601.2a). A permanent stays put."""
        obj = self.board.by_id(obj_id)
        if obj is None or obj.zone is Zone.STACK or self._announced:
            raise IllegalPlayError(f"{obj_id!r} is not there to be announced (CR 601.2a)")
        if obj.zone is Zone.BATTLEFIELD:
            return self._with(self._scene, self.board)
        return self._with(self._scene.announcing(obj, face), self.board)

    def activate(self, step: Step) -> "Referee":
        """Activate one mana ability. If it is `before` the play, you then get priority again."""
        try:
            return next(follow(self, (step,), Referee._activated, Referee._replay_key))
        except StepRefusal as refused:
            raise IllegalPlayError(str(refused)) from None

    def _activated(self, step: Step) -> Iterator["Referee"]:
        if step.before and (self._announced or self._scene.events):
            raise Refusal("the play has already begun", "601.2")
        for scene in activated(self._scene, step, self._special):
            scene = beforehand(self._scene, scene) if step.before else scene
            yield self._with(scene, self._announced)

    def moves(
        self, before: bool, only: frozenset[Id] | None = None
    ) -> Iterator[tuple[Step, "Referee"]]:
        """Every legal single activation, up to symmetry, with the table that it leads to."""
        if before and (self._announced or self._scene.events):
            return
        for step, scene in activations(self._scene, before, self._special, only):
            try:
                after = beforehand(self._scene, scene) if before else scene
            except Refusal:
                continue
            yield step, self._with(after, self._announced)

    def mana_steps(self, before: bool) -> Iterator[Step]:
        """Every legal single activation, up to symmetry."""
        return iter(dict.fromkeys(step for step, _ in self.moves(before)))

    def cost_steps(self, total: TotalCost) -> Iterator[tuple[Step, ...]]:
        """Every way, up to symmetry, to pay the cost from here with no more mana abilities."""
        return (steps for steps, _ in ways(self._begun(total)._scene, total, self._special))

    def pay(self, total: TotalCost, steps: Sequence[Step]) -> "Referee":
        """Take the steps, mana abilities first, which must pay the cost exactly (CR 601.2g-h).

        A spell is announced after the steps that come `before`, unless it has been already.
        Afterwards state-based actions are done and the damage from triggers is dealt.
        """
        count = len(list(takewhile(lambda step: step.do == "mana", steps)))

        def take(table: Referee, step: Step) -> Iterator[Referee]:
            if not (step.before or total.has_mana):
                raise Refusal("a cost with no mana leaves no time for mana abilities", "601.2g")
            yield from (table if step.before else table._begun(total))._activated(step)

        objection: Exception | None = None
        try:
            for table in follow(self, steps[:count], take, Referee._replay_key):
                try:
                    return table._begun(total)._settled(total, steps[count:], count)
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
            return self._with(self._scene, self.board)
        card, names = attempt.subject.entry.card, attempt.subject.traits.names
        faces = [(face.name,) for face in card.faces] if card else []
        return self.announce(attempt.subject.id, faces.index(names) if names in faces else 0)

    def _settled(self, total: TotalCost, steps: Sequence[Step], first: int) -> "Referee":
        assert self._announced is not None
        scene = next(settled(self._scene, total, steps, first)).scene
        scene = state_based(self._announced, scene)
        return self._with(replace(scene.losing(scene.owed), owed=0, events=()), None)
