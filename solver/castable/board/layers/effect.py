"""One continuous effect on its way through the layers."""

from typing import TYPE_CHECKING

from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, partition
from castable.board.layers.binding import fixed
from castable.board.layers.changes import after, stated_of
from castable.board.layers.doubt import in_doubt
from castable.board.layers.plan import Layer, granted_by_changes, plan_of
from castable.board.objects import GameObject
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.continuous import Change, Continuous
from castable_models.vocabulary.terms import Zone

if TYPE_CHECKING:
    from castable.board.board import Board

Reach = tuple[list[GameObject], list[GameObject]]
"""The objects that an effect applies to, and those that it may."""
Grants = list[tuple[GameObject, tuple[Ability, ...]]]


class Effect:
    __slots__ = ("ability", "context", "in_force", "order", "plan", "reach", "source")

    def __init__(self, board: "Board", source: GameObject, ability: Continuous) -> None:
        self.source = source
        self.ability = ability
        self.plan = plan_of(ability)
        self.context = Context(board, source)
        self.order = (not ability.defining, source.entry.timestamp)  # CR 613.3, 613.7
        self.in_force: bool | None = False
        """None is undecided."""
        self.reach: Reach | None = None
        """Settled in the first layer in which it applies (CR 613.6)."""

    def survey(self) -> Reach:
        """What it would apply to if it began now."""
        self.in_force = self.holds()
        if self.in_force is False:
            return [], []
        self.context.subject = None
        sure, maybe = partition(self.ability.affects, self.context)
        if self.ability.locked:
            sure, maybe = self._there_in_time(sure, maybe)
        if self.in_force is None:
            sure, maybe = [], sure + maybe
        if maybe and self.ability.affects.zones == (Zone.STACK,) and Layer.ABILITY in self.plan:
            maybe = []  # It helps to cast spells, and those on the stack are cast already.
        return sure, maybe

    def holds(self) -> bool | None:
        ability = self.ability
        if ability not in self.source.traits.by_kind.get(Continuous, ()):
            return False
        try:
            return ability.condition is None or holds(ability.condition, self.context)
        except Undecided:
            return None

    def _there_in_time(self, sure: list[GameObject], maybe: list[GameObject]) -> Reach:
        """CR 611.2c: a resolved effect misses what came later, as its own card did."""
        card, player = self.source.entry.card, self.source.controller
        own = [
            obj
            for obj in sure
            if obj.entry.card == card and obj.zone is Zone.GRAVEYARD and obj.controller == player
        ][-1:]
        late = [o for o in sure if o.entry.entered_this_turn or o.entry.discarded_this_turn]
        return [o for o in sure if o not in own and o not in late], maybe + late

    def changes_to(self, obj: GameObject, layer: Layer) -> tuple[Change, ...]:
        step = self.plan[layer]
        if step.fixed:
            return step.changes
        return fixed(step.changes, self.context, obj, self._text())

    def apply(self, layer: Layer, reach: Reach) -> Grants:
        """Make its changes in this layer, and say which objects got which abilities."""
        step, grants = self.plan[layer], []
        for objects, sure in zip(reach, (True, False), strict=True):
            for obj in objects:
                if obj.traits.hidden:
                    continue
                changes, given = step.changes, step.grants
                if not (step.fixed and sure):
                    changes = self.changes_to(obj, layer)
                    changes = changes if sure else in_doubt(changes, self._text(), obj.zone)
                    given = granted_by_changes(changes)
                obj.traits = after(obj.traits, changes, stated_of(obj.entry))
                if given:
                    grants.append((obj, given))
        return grants

    def _text(self) -> str:
        return f"{self.source.name}: {self.ability.text or 'its effect'}"
