"""Activating one mana ability (CR 605.3): its cost, then at once its effect."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, product

from castable.board import mana, pain
from castable.board.board import Board
from castable.board.objects import GameObject
from castable.board.pool import Mana, Yield
from castable.board.spending import life_for_symbols
from castable.budget import spend
from castable.game.events import Event
from castable.referee.debts import counters_on, do_to, named
from castable.referee.pool import letters, spelled
from castable.referee.progress import CostProgress, settled
from castable.referee.replay import StepRefusal
from castable.referee.state import PaymentState, held
from castable.referee.steps import Refusal, Step, TotalCost
from castable.referee.symmetry import alike, splits
from castable.referee.ways import ways
from castable.structs import replace
from castable_models.mana import ManaCost
from castable_models.oracle.triggers import has_reflexive_trigger
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.costs import Cost, Costs, OneOf, PayLife, PayMana, TapSymbol, Verb
from castable_models.vocabulary.footprint import footprint
from castable_models.vocabulary.mana_abilities import ManaAbility, ManaReplacement, TapTrigger
from castable_models.vocabulary.terms import Zone

_ONLY_TAP = (TapSymbol(),)


def activated(now: PaymentState, step: Step, special: frozenset[Id]) -> Iterator[PaymentState]:
    """Each state that the step can lead to; a refusal if there is none."""
    if step.do != "mana":
        raise Refusal("only a mana ability can come here", "605.3a")
    obj = named(now.board, step)
    abilities = dict.fromkeys(obj.traits.of(ManaAbility))
    objections: list[Exception] = []
    found = False
    for ability in abilities:
        if step.ability is None or _plain(step.ability) == _plain(ability.text):
            try:
                for after in _as_told(now, obj, ability, step, special):
                    found = True
                    yield after
            except (Refusal, StepRefusal) as refused:
                objections.append(refused)
    if not found and len(objections) > 1:
        raise Refusal("; ".join(dict.fromkeys(map(str, objections))), "605.3")
    if not found:
        raise objections[0] if objections else Refusal("it has no such mana ability", "605.1a")


def _plain(text: str) -> str:
    return text.lower().rstrip(". ")


def _objection(
    now: PaymentState, obj: GameObject, ability: ManaAbility, before: bool
) -> Refusal | None:
    if (before or ability.only_beforehand) and not now.state.has_priority:
        return Refusal("you do not have priority while something is resolving", "117.2e")
    if ability.only_beforehand and not before:
        return Refusal("it needs priority, so it must come before the play", "304.5")
    if ability.sorcery_timing and (now.triggered or not before):
        return Refusal("it needs an empty stack", "307.5")
    board = now.board
    if mana.can_activate(board, obj, ability):
        return None
    if not mana.is_yours_to_use(obj, ability):
        return Refusal("it is not yours to activate where it is", "602.2")
    if mana.prohibited(board, obj, ability):
        return Refusal("an effect forbids it", "602.5")
    if mana.taps(ability) and mana.summoning_sick(board, obj):
        return Refusal("it is summoning sick", "302.6")
    return Refusal("its own text does not let it be activated now", "602.5")


def _as_told(
    now: PaymentState, obj: GameObject, ability: ManaAbility, step: Step, special: frozenset[Id]
) -> Iterator[PaymentState]:
    if objection := _objection(now, obj, ability, step.before):
        raise objection
    if step.amount and (step.amount < 0 or not mana.has_x(ability)):
        raise Refusal(f"its X cannot be {step.amount}", "107.3a")
    wanted = None if step.mana is None else letters(step.mana)
    unsaid = step.amount is None and mana.has_x(ability)
    found = False
    refused: Exception | None = None
    for x in range((wanted.total() if wanted else 0) + 1) if unsaid else [step.amount or 0]:
        try:
            for progress in _paid(now, obj, ability, x, step, special):
                results = list(_resolved(progress, obj, ability, x, wanted))
                if wanted is None and len(results) > 1:
                    raise Refusal("it does not say which mana is made", "106.3")
                refused = Refusal(f"it does not make {step.mana or 'nothing'}", "106.3")
                for _, after in results:
                    found = True
                    yield after
        except (Refusal, StepRefusal) as error:
            refused = refused or error
    if not found:
        raise refused or Refusal("its cost cannot be paid", "118.3")


def _paid(
    now: PaymentState,
    obj: GameObject,
    ability: ManaAbility,
    x: int,
    step: Step,
    special: frozenset[Id],
) -> list[CostProgress]:
    """The ways in which the step pays the ability's cost."""
    totals = list(_totals(now.board, obj, ability, x))
    if not step.costs:
        found = [way for total in totals for way in ways(now, total, special)]
        if len({frozenset(s for s in steps if s.do != "pay") for steps, _ in found}) > 1:
            raise Refusal("it does not say how its cost is paid", "601.2h")
        if not found and mana.taps(ability) and obj.entry.tapped:
            raise Refusal("it is already tapped", "118.3")
        return [progress for _, progress in found]
    readings: list[CostProgress] = []
    objections = []
    for total in totals:
        try:
            readings += settled(now, total, step.costs)
        except (Refusal, StepRefusal) as refused:
            objections.append(refused)
    if not readings:
        raise objections[0]
    return readings


def _totals(board: Board, obj: GameObject, ability: ManaAbility, x: int) -> Iterator[TotalCost]:
    """The ability's cost, locked in, for each choice that it leaves (CR 601.2b)."""
    attempt = mana.activation(obj, x, ability)
    for costs in _decided(ability.cost):
        chosen = ability if costs == ability.cost else replace(ability, cost=costs)
        cost = mana.activation_mana(board, obj, chosen, x)
        others = tuple(part for part in costs if not isinstance(part, PayMana))
        had_x = any(isinstance(part, PayMana) and part.mana.xs for part in costs)
        prices = life_for_symbols(board, YOU) if cost.symbols else {}
        for choice in product(*[_ways_to_pay(symbol, prices) for symbol in cost.symbols]):
            due = sum((part for part, _ in choice), ManaCost(cost.generic))
            life = sum(amount for _, amount in choice)
            yield TotalCost(attempt, due, (*others, PayLife(life)) if life else others, had_x=had_x)


def _decided(costs: Costs) -> list[Costs]:
    def choices(part: Cost) -> list[Costs]:
        if isinstance(part, OneOf):
            return [each for choice in part.choices for each in _decided(choice)]
        return [(part,)]

    return [sum(choice, ()) for choice in product(*map(choices, costs))]


def _ways_to_pay(symbol: str, prices: dict[str, int]) -> list[tuple[ManaCost, int]]:
    """The mana or the life that can pay one symbol (CR 107.4e-f)."""
    found = [(ManaCost(0, (symbol.removesuffix("/P").removeprefix("2/"),)), 0)]
    if symbol.startswith("2/"):
        found.append((ManaCost(2), 0))
    lives = {life for color, life in prices.items() if color in symbol}
    if symbol.endswith("/P"):
        lives.add(2)
    return found + [(ManaCost(), life) for life in sorted(lives)]


def _board_after(progress: CostProgress, ability: ManaAbility) -> Board:
    """The board on which the mana is made. A plain tap changes nothing that it is asked."""
    if progress.together and ability.cost == _ONLY_TAP and footprint(ability).is_fixed:
        board = progress.together[1]
        if not board.statics(TapTrigger) and not board.statics(ManaReplacement):
            return board
    return progress.now.board


def _resolved(
    progress: CostProgress,
    obj: GameObject,
    ability: ManaAbility,
    x: int,
    wanted: Counter[str] | None,
) -> Iterator[tuple[str, PaymentState]]:
    """Each mana that it can add, or each way to add the wanted mana, and the state afterwards."""
    now = progress.now
    board = _board_after(progress, ability)
    source = board.by_id(obj.id)
    is_there = source is not None and source.zone is obj.zone
    if source is None or not is_there:  # CR 608.2h
        source = progress.last_known(this=True) or obj
    paid_with = progress.last_known(this=False)
    outcomes = mana.yields(board, source, ability, x, paid_with)
    for outcome in outcomes or [Yield((), pain.of_ability(source, ability))]:
        made = outcome.mana
        if outcome.doubles_pool:
            made += tuple(Mana(each.mana.types, source) for each in now.pool)
        for chosen in _settled_types(made, wanted):
            now.charge(60 + 3 * len(chosen))
            after = now.with_pool(now.pool + tuple([held(each, ability.text) for each in chosen]))
            after = with_side_effects(after, source, ability, outcome, board, is_there)
            yield spelled([each.types for each in chosen]), after


def with_side_effects(
    now: PaymentState,
    source: GameObject,
    ability: ManaAbility,
    outcome: Yield,
    board: Board,
    is_there: bool,
) -> PaymentState:
    """After all that the ability does but add mana. Its source may no longer be there."""
    now = now.noting(Event("mana", source))
    if outcome.pains:
        now = now.suffering([each for each in outcome.pains if not each.waits])
        now = now.owing(tuple([each for each in outcome.pains if each.waits]))
    if ability.opponents_gain:
        now = with_opponents_gaining(now, ability.opponents_gain)
    if has_reflexive_trigger(ability):
        now = now.noting(Event("reflexive", source))
    return _marked(now, source, ability, board) if is_there else now


def with_opponents_gaining(now: PaymentState, amount: int) -> PaymentState:
    """Each opponent gains life or, if `amount` is negative, loses some."""
    for player in range(len(now.state.players)):
        if player != YOU:
            now = now.gaining(amount, player) if amount > 0 else now.losing(-amount, player)
    return now


def _settled_types(made: tuple[Mana, ...], wanted: Counter[str] | None) -> Iterator[list[Mana]]:
    """Each way to pick the types that are open, so that they come to `wanted` if it is given."""
    if wanted is not None and wanted.total() != len(made):
        return
    if all(len(each.types) == 1 for each in made):
        if wanted is None or sorted(wanted.elements()) == sorted([each.types for each in made]):
            yield list(made)
        return
    first = made[0]
    rest = tuple(m for m in made if m.types != first.types or m.source is not first.source)
    number = len(made) - len(rest)
    limits = [number if wanted is None else wanted[letter] for letter in first.types]
    for split in splits(number, limits):
        counts = Counter(dict(zip(first.types, split, strict=True)))
        chosen = [Mana(letter, first.source, first.restriction) for letter in counts.elements()]
        for others in _settled_types(rest, None if wanted is None else wanted - counts):
            yield chosen + others


def _marked(
    now: PaymentState, source: GameObject, ability: ManaAbility, board: Board
) -> PaymentState:
    """What the activation does to its own source."""
    if source.zone is not Zone.BATTLEFIELD:
        return now
    used = source.entry.used
    if ability.limit and used is not True:
        limited = {each for each in source.traits.of(ManaAbility) if each.limit}
        label = ability.text.lower() if len(limited) > 1 else "mana"
        now = now.with_entry(source, used=(*(used or ()), label))
    if ability.marks:
        now = now.with_counters(source, *ability.marks)
    if ability.then_sacrifice == "when_empty":
        kinds = [getattr(part, "kind", "") for part in ability.cost]
        if any(counters_on(source, kind) for kind in kinds):
            return now
    return do_to(now, Verb.SACRIFICE, source, board) if ability.then_sacrifice else now


def activations(
    now: PaymentState, before: bool, special: frozenset[Id], only: frozenset[Id] | None = None
) -> Iterator[tuple[Step, PaymentState]]:
    """Every legal activation, up to symmetry, with what it leads to."""
    board = now.board
    spend(10 + 2 * len(board.seen))
    sources = [o for o in board.seen if o.controller == YOU and o.traits.of(ManaAbility)]
    sources += mana.shared_sources(board)
    sources = sources if only is None else [obj for obj in sources if obj.id in only]
    for obj, *_ in alike(sources, special):
        for ability in dict.fromkeys(obj.traits.of(ManaAbility)):
            if obj.zone not in ability.zones or (obj.entry.tapped and mana.taps(ability)):
                continue
            if _objection(now, obj, ability, before) is None:
                yield from _activations_of(now, obj, ability, before, special)


def _activations_of(
    now: PaymentState, obj: GameObject, ability: ManaAbility, before: bool, special: frozenset[Id]
) -> Iterator[tuple[Step, PaymentState]]:
    has_x = mana.has_x(ability)
    for x in count() if has_x else [0]:
        payable = False
        for total in _totals(now.board, obj, ability, x):
            for costs, progress in ways(now, total, special):
                payable = True
                for made, after in _resolved(progress, obj, ability, x, None):
                    step = Step("mana", obj.id, obj.name, made, ability.text, costs, before=before)
                    yield replace(step, amount=x) if has_x else step, after
        if not payable:
            return
