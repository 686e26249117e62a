"""The types of mana that permanents could produce (CR 106.7).

Lands such as Reflecting Pool ask this of one another. Every answer starts as "none" and grows until
a round changes nothing, so a circle of them makes only what some land outside it does.
"""

from collections.abc import Callable, Iterator
from itertools import product

from castable.board.context import Context, Undecided
from castable.board.evaluate import holds
from castable.board.evaluate.doubt import left_open
from castable.board.evaluate.selection import sift
from castable.board.objects import GameObject
from castable.board.tapping import Outcome, applying, replaced, taps
from castable_models.mana import COLORS, MANA_TYPES
from castable_models.vocabulary.abilities import Touches, Unread
from castable_models.vocabulary.footprint import footprint
from castable_models.vocabulary.mana_abilities import (
    Adds,
    AddsFrom,
    AddsIf,
    ManaAbility,
    ManaReplacement,
    Palette,
    Production,
)
from castable_models.vocabulary.terms import AllOf, ControlledBy, HasType, Who, X, Zone

Outcomes = Callable[[Production, Context], list[Outcome]]
Question = tuple[Palette, int | GameObject]
"""A palette and who asks: a player, if all that player's permanents would get one answer."""

_YOURS_OR_THEIRS = (ControlledBy(Who.YOU), ControlledBy(Who.OPPONENT))


def could_produce(palette: Palette, context: Context, outcomes: Outcomes) -> frozenset[str]:
    """`outcomes` says what a production makes that asks no such question."""
    question, memo = _question(palette, context), context.board.memo
    if question in memo:
        settled: frozenset[str] = memo[question]
        return settled
    types = _ProducibleTypes(outcomes).settled(palette, context)
    if isinstance(question[1], int):
        memo[question] = types
    return types


def known(obj: GameObject) -> GameObject:
    if obj.traits.hidden:
        raise Undecided("hidden", text="an unknown card decides which mana is made")
    return obj


def _question(palette: Palette, context: Context) -> Question:
    wanted = palette.objects.filter if palette.objects else None
    parts = wanted.parts if isinstance(wanted, AllOf) else (wanted,)
    alike = all(isinstance(part, HasType) or part in _YOURS_OR_THEIRS for part in parts)
    return palette, context.source.controller if alike else context.source


def _unlike(objects: list[GameObject], context: Context) -> list[GameObject]:
    """Without further copies of those whose mana nothing but their text decides."""
    if context.board.statics(ManaReplacement):
        return objects
    found: dict[object, GameObject] = {}
    for obj in objects:
        abilities = obj.traits.of(ManaAbility)
        is_fixed = Unread not in obj.traits.by_kind and not obj.traits.hidden
        found.setdefault(abilities if is_fixed and footprint(abilities).is_fixed else obj, obj)
    return list(found.values())


class _ProducibleTypes:
    def __init__(self, outcomes: Outcomes) -> None:
        self._outcomes = outcomes
        self._types: dict[Question, frozenset[str]] = {}
        self._doubts: dict[Question, Undecided] = {}
        self._asked: set[Question] = set()

    def settled(self, palette: Palette, context: Context) -> frozenset[str]:
        while True:
            types_before, doubts_before = dict(self._types), len(self._doubts)
            self._asked.clear()
            doubts: list[Undecided] = []
            types = self._ask(palette, context, doubts)
            if self._types != types_before:
                self._doubts.clear()  # An answer that has grown may leave no room for its doubt.
            elif len(self._doubts) == doubts_before:
                if doubts:
                    raise Undecided(doubts[0].code, doubts[0].card, doubts[0].text)
                return types

    def _ask(self, palette: Palette, context: Context, doubts: list[Undecided]) -> frozenset[str]:
        """The answer so far. Why it may be too small is added to `doubts`."""
        question = _question(palette, context)
        if question not in self._asked:
            self._asked.add(question)
            made = set(self._types.setdefault(question, frozenset()))
            objects, doubt = [context.subject] if context.subject else [], None
            if palette.objects:
                objects, _, doubt = sift(palette.objects, context)
            own = [doubt] if doubt else []
            for obj in _unlike(objects, context):
                try:
                    made.update(self._made_by(Context(context.board, obj), own))
                except Undecided as undecided:
                    own.append(undecided)
            wanted = frozenset(COLORS if palette.colors_only else MANA_TYPES)
            self._types[question] = wanted & made
            if own and not made >= wanted:
                self._doubts.setdefault(question, own[0])
        if question in self._doubts:
            doubts.append(self._doubts[question])
        return self._types[question]

    def _made_by(self, context: Context, doubts: list[Undecided]) -> Iterator[str]:
        """Costs and conditions of activation are ignored, replacement effects are not."""
        obj = known(context.source)
        for ability in obj.traits.of(ManaAbility):
            if Zone.BATTLEFIELD not in ability.zones:
                continue
            made = [each for each in self._together(ability.adds, context, doubts) if each]
            if taps(ability) and (effects := applying(context.board, ManaReplacement, obj)):
                made = replaced(made, [effect for _, effect in effects])
            yield from [letter for outcome in made for types, _ in outcome for letter in types]
        for line in obj.traits.of(Unread):
            if Touches.MORE_MANA in line.touches:
                raise left_open(obj, line)

    def _together(
        self, adds: tuple[Production, ...], context: Context, doubts: list[Undecided]
    ) -> list[Outcome]:
        parts = [self._possible(production, context, doubts) for production in adds]
        return [sum(choice, ()) for choice in product(*parts)]

    def _possible(
        self, adds: Production, context: Context, doubts: list[Undecided]
    ) -> list[Outcome]:
        """What it could make, with an X of one."""
        if isinstance(adds, AddsFrom) and adds.palette.of == "could_produce":
            types = self._ask(adds.palette, context, doubts)
            return [(("".join(sorted(types)), 1),) if types else ()]
        if isinstance(adds, AddsIf):
            chosen = adds.then if holds(adds.condition, context) else adds.otherwise
            return self._together(chosen, context, doubts)
        if isinstance(adds, Adds) and isinstance(adds.times, X):
            return [(("".join(adds.choices), 1),)]
        return self._outcomes(adds, context)
