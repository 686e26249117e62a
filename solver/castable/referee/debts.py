"""The parts of a cost other than mana, and what one step pays of one of them (CR 118)."""

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import covers, holds, matches, value
from castable.board.evaluate.doubt import unknown_size
from castable.board.evaluate.traits import mana_value_of, values_of
from castable.board.layers.crews import crew_power
from castable.board.mana import as_banned, summoning_sick
from castable.board.objects import GameObject
from castable.board.pain import of_tapping
from castable.game.holding import released
from castable.game.snapshot import KeywordAction
from castable.referee.state import PaymentState
from castable.referee.steps import Refusal, Step
from castable.structs import FrozenStruct, replace
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import CostProhibition
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    FromLibrary,
    Gesture,
    PayLife,
    PayPlayerCounters,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    Tie,
    Total,
    UntapSymbol,
    Use,
    Verb,
    is_exact,
)
from castable_models.vocabulary.terms import THIS, Filter, Objects, Zone
from castable_models.vocabulary.type_words import CARD_TYPES

_MOVES: dict[Verb, tuple[Zone, KeywordAction | None, str | None]] = {
    Verb.SACRIFICE: (Zone.GRAVEYARD, "sacrifice", "sacrificed"),
    Verb.DISCARD: (Zone.GRAVEYARD, "discard", "discarded"),
    Verb.EXILE: (Zone.EXILE, None, "exiled"),
    Verb.RETURN: (Zone.HAND, None, "returned"),
    Verb.TO_LIBRARY: (Zone.LIBRARY, None, None),
    Verb.TO_GRAVEYARD: (Zone.GRAVEYARD, None, None),
}
"""Where each verb sends an object, what the move is called, and its heading on the receipt."""


class Debt(FrozenStruct):
    """One part of a cost, and how far it is paid."""

    cost: Cost
    do: str
    """The `do` of the steps that pay it."""
    need: int | None
    """None is "all", until the first step settles how many that is."""
    paid: int = 0
    used: tuple[GameObject, ...] = ()
    """As each was just before."""

    @property
    def is_last(self) -> bool:
        """CR 601.2h: it involves chance or the library, so it comes after the other costs."""
        return isinstance(self.cost, FromLibrary) or getattr(self.cost, "at_random", False)


def debts_of(costs: Costs, board: Board, attempt: Attempt) -> tuple[Debt, ...]:
    """The costs as debts. Payments of life, or of one kind of counter, are taken together."""
    context = Context(board, attempt.subject, attempt)
    debts: dict[object, Debt] = {}
    for index, cost in enumerate(costs):
        if isinstance(cost, Gesture):
            continue
        debt = _debt(cost, context)
        summed = isinstance(cost, PayLife | PayPlayerCounters)
        key = (debt.do, getattr(cost, "kind", None)) if summed else index
        if key in debts:
            debt = replace(debt, need=(debt.need or 0) + (debts[key].need or 0))
        debts[key] = debt
    return tuple(debts.values())


def _debt(cost: Cost, context: Context) -> Debt:
    match cost:
        case TapSymbol() | UntapSymbol():
            source = context.board.by_id(context.source.id)
            if source and summoning_sick(context.board, source):
                raise Refusal(f"{source.name} is summoning sick", "302.6")
            verb = Verb.TAP if isinstance(cost, TapSymbol) else Verb.UNTAP
            return Debt(Use(verb, Objects(THIS)), verb.value, 1)
        case Use(verb=verb, count=count):
            do, amount = verb.value, count.at_least if isinstance(count, Total) else count
        case PayLife(amount=life):
            do, amount = "life", life
        case PayPlayerCounters():
            do, amount = "player_counters", cost.amount
        case RemoveCounters():
            do, amount = "remove_counters", cost.amount
        case PutCounters():
            do, amount = "put_counters", cost.amount
        case FromLibrary():
            do, amount = "mill" if cost.verb == "mill" else "exile_top", cost.amount
        case _:
            raise Refusal(f"the cost {type(cost).__name__} was not locked in", "601.2f")
    return Debt(cost, do, None if isinstance(amount, str) else max(0, value(amount, context)))


def shortfall(debt: Debt, context: Context) -> int:
    """How much of it is still to pay."""
    need = _everything(debt, context) if debt.need is None else debt.need
    return max(0, need - debt.paid, int(is_exact(debt.cost) and not debt.used))


def _everything(debt: Debt, context: Context) -> int:
    objects = candidates(debt, context)
    if isinstance(debt.cost, RemoveCounters):
        return sum(counters_on(obj, debt.cost.kind) for obj in objects)
    if debt.do == "sacrifice":  # CR 614.17b: those that cannot be sacrificed are owed too.
        wanted = _wanted(debt, context)[0]
        yours = context.board.zone(YOU, Zone.BATTLEFIELD)
        return len([obj for obj in yours if matches(wanted, obj, context)])
    return len(objects)


def counters_on(obj: GameObject, kind: str | None) -> int:
    return sum(count for name, count in obj.entry.counters if kind in (None, name))


def _wanted(debt: Debt, context: Context) -> tuple[Filter, tuple[Zone, ...]]:
    cost = debt.cost
    if isinstance(cost, Use):
        wanted, zones = cost.objects.filter, cost.objects.zones
    else:
        assert isinstance(cost, RemoveCounters | PutCounters)
        wanted = (cost.among if isinstance(cost, RemoveCounters) else cost.on) or THIS
        zones = cost.zones if isinstance(cost, RemoveCounters) else (Zone.BATTLEFIELD,)
    # CR 400.7: a source that has changed zones is no longer "this".
    return wanted, (context.source.zone,) if wanted == THIS else zones


def candidates(debt: Debt, context: Context) -> list[GameObject]:
    """The objects that could pay it now."""
    wanted, zones = _wanted(debt, context)
    if wanted == THIS:
        source = context.board.by_id(context.source.id)
        objects = [source] if source else []
    else:
        objects = [obj for zone in zones for obj in context.board.objects(zone)]
    return [obj for obj in objects if _objection(debt, obj, context) is None]


def _objection(debt: Debt, obj: GameObject, context: Context) -> Refusal | None:
    wanted, zones = _wanted(debt, context)
    if obj.zone not in zones:
        return Refusal(f"it is in the wrong zone, {obj.zone.value}", "118.3")
    if debt.do == "tap" and obj.entry.tapped:
        return Refusal("it is already tapped", "118.3")
    if debt.do == "untap" and not obj.entry.tapped:
        return Refusal("it is not tapped", "118.3")
    if debt.do == "sacrifice" and obj.controller != YOU:
        return Refusal("you do not control it", "701.21a")
    if debt.do == "discard" and (obj.controller != YOU or obj.zone is not Zone.HAND):
        return Refusal("it is not in your hand", "701.9a")
    if obj.id != context.source.id if wanted == THIS else not matches(wanted, obj, context):
        return Refusal("it is not what the cost asks for", "118.3")
    if debt.do == "sacrifice" and (ban := _banned(context, obj)):
        return Refusal(f"{ban.name} forbids sacrificing it", "101.2")
    return None


def _banned(context: Context, sacrificed: GameObject | None) -> GameObject | None:
    """What forbids this sacrifice or, given None, paying life."""
    assert context.attempt is not None
    attempt = as_banned(context.board, context.attempt)
    for source, ban in context.board.statics(CostProhibition):
        its = Context(context.board, source, attempt)
        if sacrificed is None:
            named = ban.life
        else:
            named = ban.sacrifice is not None and matches(ban.sacrifice, sacrificed, its)
        if named and covers(ban.plays, attempt, its) and holds(ban.condition, its):
            return source
    return None


def paying(
    now: PaymentState, debt: Debt, step: Step, context: Context
) -> tuple[PaymentState, Debt]:
    """Take the step toward this debt.

    For objects that are used together, `context` has the board from before the first of them.
    """
    if debt.need is None:
        debt = replace(debt, need=_everything(debt, context))
    if isinstance(debt.cost, Use):
        return _using(now, debt, debt.cost, step, context)
    left = shortfall(debt, context)
    amount = left if step.amount is None else step.amount
    if not 0 <= amount <= left:
        raise Refusal(f"the cost takes {left}, not {amount}", "601.2h")
    if isinstance(debt.cost, RemoveCounters | PutCounters):
        return _with_counters(now, debt, step, amount, context)
    if isinstance(debt.cost, PayPlayerCounters):
        now = _player_counters(now, debt.cost.kind, step, amount)
    elif isinstance(debt.cost, FromLibrary):
        now = _from_library(now, debt.cost, amount)
    else:
        now = _life(now, amount, context)
    return now, replace(debt, paid=debt.paid + amount)


def _life(now: PaymentState, amount: int, context: Context) -> PaymentState:
    if amount and amount > now.you.life:
        raise Refusal(f"you have only {now.you.life} life", "119.4")
    if amount and (ban := _banned(context, None)):
        raise Refusal(f"{ban.name} forbids paying life", "101.2")
    return now.paying_life(amount)


def _player_counters(now: PaymentState, kind: str, step: Step, amount: int) -> PaymentState:
    if step.counter not in (None, kind):
        raise Refusal(f"the cost takes {kind} counters", "118.3")
    have = dict(now.you.counters).get(kind, 0)
    if amount > have:
        raise Refusal(f"you have only {have} {kind} counters", "118.3")
    return now.with_player_counters(YOU, kind, -amount)


def _from_library(now: PaymentState, cost: FromLibrary, amount: int) -> PaymentState:
    size = now.you.library_size
    if size is not None and amount > size:
        raise Refusal(f"your library has only {size} cards", "118.3")
    return now.from_library(amount, Zone.GRAVEYARD if cost.verb == "mill" else Zone.EXILE)


def named(board: Board, step: Step) -> GameObject:
    """The object that the step is about."""
    obj = None if step.id is None else board.by_id(step.id)
    if obj is None:
        raise Refusal("there is no such object", "118.3")
    card = obj.entry.card
    if card and step.card not in [None, card.name] + [face.name for face in card.faces]:
        raise Refusal(f"that id belongs to {card.name}", "118.3")
    return obj


def _chosen(debt: Debt, step: Step, context: Context) -> GameObject:
    if step.id is None:
        used = {obj.id for obj in debt.used} if isinstance(debt.cost, Use) else set()
        objects = [o for o in candidates(debt, context) if o.id not in used]
        objects = [o for o in objects if step.card in (None, o.name)]
        if len(objects) == 1 or (objects and debt.is_last):
            return objects[0]
        raise Refusal("it does not say which object", "601.2h")
    obj = named(context.board, step)
    if objection := _objection(debt, obj, context):
        raise objection
    return obj


def _with_counters(
    now: PaymentState, debt: Debt, step: Step, amount: int, context: Context
) -> tuple[PaymentState, Debt]:
    cost = debt.cost
    assert isinstance(cost, RemoveCounters | PutCounters)
    obj = _chosen(debt, step, context)
    spread = isinstance(cost, RemoveCounters) and not cost.from_one
    if debt.used and debt.used[0].id != obj.id and not spread:
        raise Refusal("the counters must all concern one permanent", "118.3")
    kinds = [name for name, _ in obj.entry.counters]
    kind = step.counter or cost.kind or (kinds[0] if len(kinds) == 1 else None)
    if kind is None or cost.kind not in (None, kind):
        raise Refusal(f"the cost takes {cost.kind or 'a named kind of'} counters", "118.3")
    if isinstance(cost, RemoveCounters) and amount > counters_on(obj, kind):
        raise Refusal(f"it has only {counters_on(obj, kind)} {kind} counters", "118.3")
    now = now.with_counters(
        obj, kind, amount if isinstance(cost, PutCounters) else -amount, by_effect=False
    )
    return now, replace(debt, paid=debt.paid + amount, used=(*debt.used, obj))


def _using(
    now: PaymentState, debt: Debt, cost: Use, step: Step, context: Context
) -> tuple[PaymentState, Debt]:
    obj = _chosen(debt, step, context)
    if any(other.id == obj.id for other in debt.used):
        raise Refusal("it has already been used for this cost", "118.10")
    if not isinstance(cost.count, Total) and not shortfall(debt, context):
        if cost.or_more:
            raise Undecided("unread", context.source.name, "paying with more than the fewest")
        raise Refusal(f"the cost takes only {debt.need}", "601.2h")
    used = (*debt.used, obj)
    paid = reached(cost.count, used) if isinstance(cost.count, Total) else len(used)
    if is_exact(cost) and paid > (debt.need or 0):
        raise Refusal(f"they come to {paid}, not {debt.need}", "601.2h")
    if cost.tie and not frozenset.intersection(*[ties_of(cost.tie, o, context) for o in used]):
        raise Refusal(f"they do not share one {cost.tie.replace('_', ' ')}", "601.2h")
    return do_to(now, cost.verb, obj, context.board), replace(debt, paid=paid, used=used)


def ties_of(tie: Tie, obj: GameObject, context: Context) -> frozenset[str | int]:
    """What it can share with other objects. One with no name shares none (CR 201.2a)."""
    return frozenset((obj.entry.owner,)) if tie == "owner" else values_of(tie, obj, context)


def reached(total: Total, objects: tuple[GameObject, ...]) -> int:
    """What these objects come to together."""
    if hidden := next((obj for obj in objects if obj.traits.hidden), None):
        raise Undecided("hidden", hidden.name)
    if total.of == "card_types":
        return len({word for obj in objects for word in obj.traits.types if word in CARD_TYPES})
    if total.of == "mana_value":
        return sum(map(mana_value_of, objects))
    if total.of != "power":
        return sum(crew_power(obj, saddling=total.of != "crew_power") for obj in objects)
    if unknown := next((obj for obj in objects if obj.traits.power is None), None):
        raise unknown_size(unknown, "power")
    return sum(obj.traits.power or 0 for obj in objects)


def do_to(now: PaymentState, verb: Verb, obj: GameObject, board: Board) -> PaymentState:
    """Do it to an object that is known to be fit for it."""
    if verb is Verb.TAP:
        return now.tapping(obj).listing("tapped", obj).owing(of_tapping(board, obj))
    if verb is Verb.UNTAP:
        return now.untapping(obj)
    if verb not in _MOVES:
        return now
    zone, how, heading = _MOVES[verb]
    now = released(now.moving(obj, zone, board, how), obj)
    return now.listing(heading, obj) if heading else now
