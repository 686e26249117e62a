"""Mana abilities on a board: whether one may be activated, and what it makes (CR 106, 605)."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from castable.board import pain
from castable.board.barring import changes_counters, may_pay
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import covers, holds, matches, value
from castable.board.evaluate.traits import check_stated
from castable.board.objects import Characteristics, GameObject
from castable.board.pool import Mana, Yield
from castable.board.production import in_order, outcomes, types_of
from castable.board.tapping import applying, replaced, taps
from castable.structs import replace
from castable_models.caching import cached
from castable_models.mana import ManaCost
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Unread
from castable_models.vocabulary.casting import (
    BORROWED,
    WITH_TAP,
    CostModifier,
    MoreUses,
    Prohibition,
)
from castable_models.vocabulary.continuous import AsThoughHaste, Cannot
from castable_models.vocabulary.costs import PayMana, TapSymbol, UntapSymbol
from castable_models.vocabulary.footprint import COUNTERS, X_VALUE, footprint
from castable_models.vocabulary.mana_abilities import (
    AddsProduced,
    DoublesPool,
    ManaAbility,
    ManaReplacement,
    Palette,
    SharesMana,
    TapTrigger,
)
from castable_models.vocabulary.terms import StatOf, Zone, walk

if TYPE_CHECKING:
    from castable.board.board import Board

__all__ = [
    "activation", "activation_mana", "as_banned", "can_activate", "has_x",
    "is_used", "prohibited", "reads_payment",
    "summoning_sick", "taps", "uses_left", "yields",
]  # fmt: skip

Made = tuple[tuple[Mana, int], ...]
_BORROWED = frozenset([BORROWED])
_NO_KEYWORDS: frozenset[str] = frozenset()


@cached(4096)
def reads_payment(ability: ManaAbility) -> bool:
    """What it makes depends on the object that paid its cost."""
    return any(
        (isinstance(term, StatOf) and term.of == "subject")
        or (isinstance(term, Palette) and term.of == "paid")
        for production in ability.adds
        for term in walk(production)
    )


@cached(4096)
def has_x(ability: ManaAbility) -> bool:
    """Its controller chooses an X on each activation (CR 107.3a)."""
    return bool(footprint(ability.cost).reads & X_VALUE) or any(
        isinstance(term, PayMana) and term.mana.xs > 0 for term in walk(ability.cost)
    )


def activation(obj: GameObject, x: int = 0, ability: ManaAbility | None = None) -> Attempt:
    """The activation of one of the object's mana abilities, as other abilities see it.

    Which `ability` it is matters only to the mana that is spent on it.
    """
    keywords = _BORROWED if ability is not None and ability.borrowed else _NO_KEYWORDS
    return Attempt("activate", obj, obj.zone, keywords, x=x, mana_ability=True)


def as_banned(board: "Board", attempt: Attempt) -> Attempt:
    """CR 116.2c: making mana with a resolved effect is a special action, and no activation."""
    if attempt.mana_ability and board.effects and attempt.subject in board.effects:
        return replace(attempt, action="special")
    return attempt


def is_yours_to_use(obj: GameObject, ability: ManaAbility) -> bool:
    """Whether it works where it is, and you are a player who may activate it (CR 602.2)."""
    return obj.zone in ability.zones and (obj.controller == YOU or ability.for_anyone)


def shared_sources(board: "Board") -> list[GameObject]:
    """Your opponents' permanents with a mana ability that you may activate."""
    return [obj for obj, _ in board.statics(SharesMana) if obj.controller != YOU]


def can_activate(board: "Board", obj: GameObject, ability: ManaAbility) -> bool:
    """Whether you may begin to activate it now (CR 602.5). Its cost may still be beyond you."""
    if not is_yours_to_use(obj, ability):
        return False
    if ability.limit and is_used(obj, ability):
        exhaust = replace(activation(obj), keywords=frozenset({"exhaust"}))
        if ability.limit == "game" and may_be_used_anew(board, exhaust):
            raise Undecided("unread", obj.name, "a second use of an exhaust mana ability")
        return False
    if ability.only_beforehand and not board.state.has_priority:  # CR 304.5
        return False
    if ability.sorcery_timing and not _sorcery_timing(board):
        return False
    if (
        obj.entry.summoning_sick
        and any([isinstance(part, TapSymbol | UntapSymbol) for part in ability.cost])
        and summoning_sick(board, obj)
    ):
        return False
    if prohibited(board, obj, ability):
        return False
    if board.statics(Cannot) and not may_pay(board, obj, ability.cost):
        return False
    return ability.condition is None or holds(
        ability.condition, Context(board, obj, activation(obj))
    )


def is_used(obj: GameObject, ability: ManaAbility) -> bool:
    """Whether the position marks this limited ability as spent."""
    return bool(obj.entry.used) and not uses_left(obj, ability)


def uses_left(obj: GameObject, ability: ManaAbility) -> int:
    """Of a limited ability: one for each instance of it (CR 602.5c), less those in `used`."""
    used, instances = obj.entry.used, max(1, obj.traits.abilities.count(ability))
    if isinstance(used, bool):
        return 0 if used else instances
    labels = ("mana", ability.text.lower(), "exhaust" if ability.limit == "game" else "mana")
    return max(0, instances - len([label for label in used if label.lower() in labels]))


def may_be_used_anew(board: "Board", attempt: Attempt) -> bool:
    """Whether an effect lets it be activated as though it had not been."""
    for source, rule in board.statics(MoreUses):
        context = Context(board, source, attempt)
        if rule.anew and covers(rule.plays, attempt, context) and holds(rule.condition, context):
            return True
    return False


def _sorcery_timing(board: "Board") -> bool:
    """CR 307.1."""
    state = board.state
    is_main = state.active == YOU and state.step in ("main1", "main2")
    return is_main and not state.stack and state.has_priority


def may_have_haste(traits: Characteristics) -> bool:
    """Whether it has haste, or has it under some option of an unstated choice."""
    return "haste" in traits.keywords or any([each.aspect == "haste" for each in traits.of(Unread)])


def summoning_sick(board: "Board", obj: GameObject) -> bool:
    """Whether it is too new to pay {T} or {Q} (CR 302.6, 702.10c)."""
    if not obj.entry.summoning_sick:
        return False
    if "creature" not in obj.traits.types or "haste" in obj.traits.keywords:
        return False
    for source, leave in board.statics(AsThoughHaste):
        context = Context(board, source)
        if matches(leave.filter, obj, context) and holds(leave.condition, context):
            return False
    check_stated(obj, "haste")
    return True


def prohibited(board: "Board", obj: GameObject, ability: ManaAbility) -> bool:
    """Whether an effect forbids activating it (CR 602.5)."""
    if board.effects and obj in board.effects:
        return False  # CR 116.2c: it is a special action.
    for source, ban in board.statics(Prohibition):
        if "activate" not in ban.plays.actions or ban.plays.mana_abilities == "not":
            continue
        if ban.unless_sorcery_timing and _sorcery_timing(board):
            continue
        attempt = activation(obj)
        attempt.keywords = frozenset({WITH_TAP} if taps(ability) else ())
        context = Context(board, source, attempt)
        if covers(ban.plays, attempt, context) and holds(ban.condition, context):
            return True
    return False


def activation_mana(board: "Board", obj: GameObject, ability: ManaAbility, x: int = 0) -> ManaCost:
    """The mana in the ability's own cost, after increases and then reductions (CR 602.2b)."""
    attempt = activation(obj, x)
    total = ManaCost()
    for part in ability.cost:
        if isinstance(part, PayMana):
            total += part.mana * value(part.times, Context(board, obj, attempt))
    total = ManaCost(total.generic + total.xs * x, total.symbols)
    if board.effects and obj in board.effects:
        return total
    reductions = []
    for source, modifier in board.statics(CostModifier):
        if modifier.plays is None or "activate" not in modifier.plays.actions:
            continue
        context = Context(board, source, attempt)
        if covers(modifier.plays, attempt, context) and holds(modifier.condition, context):
            change = modifier.mana * max(0, value(modifier.times, context))
            if modifier.plays.nth and (total != ManaCost() or modifier.change == "more"):
                raise Undecided("unread", source.name, "which mana ability is the first this turn")
            if modifier.change == "more":
                total += change
            elif modifier.change == "less":
                reductions.append((modifier, change))
    # Those that stop at a floor go first, which leaves the least to pay.
    for modifier, change in sorted(reductions, key=lambda pair: -pair[0].floor):
        total = _reduced(total, change, modifier)
    return total


def _reduced(cost: ManaCost, by: ManaCost, modifier: CostModifier) -> ManaCost:
    """CR 118.7a-c."""
    symbols, generic = list(cost.symbols), by.generic
    for symbol in by.symbols:
        if symbol in symbols:
            symbols.remove(symbol)
        elif not modifier.colored_only:
            generic += 1
    least = min(cost.generic, max(0, modifier.floor - len(symbols)))
    return ManaCost(max(least, cost.generic - generic), tuple(symbols))


def yields(
    board: "Board",
    obj: GameObject,
    ability: ManaAbility,
    x: int = 0,
    paid_with: GameObject | None = None,
) -> list[Yield]:
    """Each outcome of one activation; none if it makes no mana. `obj` may be as last known."""
    if (
        ability.marks
        and footprint(ability).reads & COUNTERS
        and (meddler := changes_counters(board))
    ):
        raise Undecided("unread", meddler.name, f"how many counters {obj.name} gets")
    context = Context(board, obj, activation(obj, x), paid_with)
    made = [outcome for outcome in outcomes(ability.adds, context) if outcome]
    doubles = isinstance(ability.adds[0], DoublesPool)
    on_battlefield = obj.zone is Zone.BATTLEFIELD
    if on_battlefield and board.statics(ManaReplacement) and taps(ability):
        effects = [effect for _, effect in applying(board, ManaReplacement, obj)]
        if effects and doubles:
            raise Undecided("unread", obj.name, "doubled mana that is then replaced")
        if effects:
            made = replaced(made, effects)
    results = [tuple([(Mana(t, obj, ability.restriction), n) for t, n in each]) for each in made]
    pains = pain.of_ability(obj, ability)
    if on_battlefield and board.statics(TapTrigger):
        for source, trigger in applying(board, TapTrigger, obj):
            if trigger.for_mana and (taps(ability) or not trigger.needs_tap):
                if doubles:
                    raise Undecided("unread", obj.name, "doubled mana that sets off a trigger")
                pains += pain.of_trigger(source, trigger, obj)
                results = _triggered(results, trigger, Context(board, source, subject=obj))
    if doubles:
        return [Yield((), pains, doubles_pool=True)]
    return [Yield(mana, pains) for mana in results]


def _triggered(results: list[Made], trigger: TapTrigger, context: Context) -> list[Made]:
    """CR 605.1b. The added mana is the trigger's own: it has no restriction of the permanent's."""
    for production in trigger.adds:
        if isinstance(production, AddsProduced):
            among = production.among
            types = among if isinstance(among, str) else types_of(among, context)
            for _ in range(value(production.times, context)):
                results = [more for made in results for more in _echoed(made, types, context)]
                results = list({_signature(made): made for made in results}.values())
        else:
            extras = [
                tuple([(Mana(t, context.source, trigger.restriction), n) for t, n in outcome])
                for outcome in outcomes((production,), context)
            ]
            results = [made + extra for made in results for extra in extras]
    if len(results) == 1:
        return results
    return list({_signature(made): made for made in results}.values())


def _signature(made: Made) -> frozenset[tuple[tuple[str, int], int]]:
    counts: dict[tuple[str, int], int] = {}
    for mana, count in made:
        key = mana.types, id(mana.source)
        counts[key] = counts.get(key, 0) + count
    return frozenset(counts.items())


def _echoed(made: Made, among: str, context: Context) -> Iterator[Made]:
    """One more mana of a type that the permanent made, which settles the type of one of them."""
    own = {i: mana for i, (mana, _) in enumerate(made) if mana.source is context.subject}
    for i in {mana.types: i for i, mana in own.items()}.values():
        mana, count = made[i]
        rest = (*made[:i], *([(mana, count - 1)] if count > 1 else []), *made[i + 1 :])
        for letter in mana.types:
            if letter in among:
                yield (*rest, (replace(mana, types=letter), 1), (Mana(letter, context.source), 1))
    others = {i: in_order(set(mana.types) - set(among)) for i, mana in own.items()}
    if all(others.values()):
        yield tuple(
            (replace(mana, types=others[i]) if i in own else mana, count)
            for i, (mana, count) in enumerate(made)
        )
