"""Plays that can target an ability which your own mana abilities set off (CR 117.5, 603.3)."""

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.copies import copies_among
from castable.board.evaluate import partition
from castable.board.layers.plan import may_strip
from castable.board.mana import taps
from castable.board.objects import GameObject
from castable.board.pool import Yield
from castable.budget import spend
from castable.casting.proposal import Proposal
from castable.game.events import Event
from castable.game.state_based import state_based
from castable.legality.analysis import Analysis
from castable.legality.changes import mana_changes, reading
from castable.legality.order_analysis import orders_of
from castable.legality.side_effects import SideEffect, side_effects
from castable.legality.what_if import puts_at_risk
from castable.referee.activation import with_side_effects
from castable.referee.debts import do_to
from castable.referee.priority import beforehand, with_triggers
from castable.referee.state import PaymentState
from castable.referee.steps import Refusal
from castable_models.caching import cached
from castable_models.oracle.triggers import has_reflexive_trigger
from castable_models.position.state import Id
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.costs import UntapSymbol, Use, Verb
from castable_models.vocabulary.footprint import LIFE, POOL, TAPS, TRAITS, aims_at_triggers
from castable_models.vocabulary.mana_abilities import ManaAbility, TapTrigger
from castable_models.vocabulary.terms import THIS, Term, Zone, walk


def giving_targets(analysis: Analysis, proposal: Proposal) -> frozenset[Id]:
    """The objects whose use for mana beforehand may give the play a triggered ability to target."""
    if not (aims_at_triggers(proposal.targeting) and analysis.board.state.has_priority):
        return frozenset()
    found = analysis.memo.get(giving_targets)
    if not isinstance(found, frozenset):
        found = analysis.memo[giving_targets] = _triggering(analysis)
    return found


def _triggering(analysis: Analysis) -> frozenset[Id]:
    start, ids = PaymentState.of(analysis.board), set[Id]()
    makers = mana_changes(analysis.board).makers
    is_watched = _by_mana(start, makers)
    for copies in copies_among(analysis.board, makers):
        obj = copies[0]
        is_reflexive = any(map(has_reflexive_trigger, obj.traits.of(ManaAbility)))
        if is_reflexive or (is_watched and _by_mana(start, [obj])):
            ids.update([each.id for each in copies])
    asked = LIFE | TAPS * _minds_taps(analysis.board)
    has_effects = mana_changes(analysis.board).changes & ~POOL & (asked | ~TAPS)
    effects = side_effects(analysis.resources, asked) if has_effects else []
    for effect in effects:
        if _adds_watchers(effect):  # Any other may then set one of them off.
            return frozenset([obj.id for obj in makers]).union(*[each.ids for each in effects])
        if not effect.ids <= ids and _by_side_effect(start, effect):
            ids |= effect.ids
    orders = orders_of(analysis)
    for each in orders.unlocked if orders else ():
        ids |= each.ids
    return frozenset(ids)


def _adds_watchers(effect: SideEffect) -> bool:
    """Whether it gives objects their abilities back, or buries a card that waits for events."""
    from castable.game.watchers import awaited  # It loads the reader of triggers.

    leaving = [obj for obj, verb in effect.moved if verb is not Verb.TAP]
    if any([awaited(obj.entry.card, Zone.GRAVEYARD).of_others for obj in leaving]):
        return True
    rules = [a for obj in leaving for a in obj.traits.of(Continuous) if obj.zone in a.zones]
    return any([may_strip(each) and each.affects.filter != THIS for each in rules])


def _minds_taps(board: Board) -> bool:
    """False only if tapping a permanent sets off nothing, and changes no object."""
    from castable.game.watchers import may_watch  # It loads the reader of triggers.

    if board.effects or board.statics(TapTrigger) or reading(board, TRAITS) & TAPS:
        return True
    return bool(may_watch(board.state, board, ("tap",)))


def _by_mana(start: PaymentState, sources: list[GameObject]) -> bool:
    from castable.referee.triggers import set_off_by_mana  # It loads the reader of triggers.

    spend(30)
    board = start.board
    tapped = [obj for obj in sources if any(map(taps, obj.traits.of(ManaAbility)))]
    events = [Event("tap", obj) for obj in tapped] + [Event("mana", obj) for obj in sources]
    try:
        if any(set_off_by_mana(board, event) for event in events):
            return True
        now = start.noting(*events)
        for obj in sources:
            for ability in obj.traits.of(ManaAbility):
                now = _with_other_events(now, obj, ability, board)
        return beforehand(start, now).triggered
    except (Refusal, Undecided):
        return True


def _with_other_events(
    now: PaymentState, source: GameObject, ability: ManaAbility, board: Board
) -> PaymentState:
    """After what the ability does that `side_effects` leaves out: untapping, and its own effect."""
    for cost in _untapping_in(ability):
        objects = [source]
        if isinstance(cost, Use):
            sure, maybe = partition(cost.objects, Context(board, source))
            objects = sure + maybe
        now = now.noting(*[Event("untap", obj, obj.controller) for obj in objects])
    if ability.opponents_gain or ability.marks:
        now = with_side_effects(now, source, ability, Yield(()), board, True)
    return now


@cached(4096)
def _untapping_in(ability: ManaAbility) -> tuple[Term, ...]:
    untaps = [t for t in walk(ability.cost) if isinstance(t, Use) and t.verb is Verb.UNTAP]
    return (*untaps, UntapSymbol()) if UntapSymbol() in ability.cost else tuple(untaps)


def _by_side_effect(start: PaymentState, effect: SideEffect) -> bool:
    spend(30)
    try:
        now = effect.stat_change(start) if effect.stat_change else start
        for obj, verb in effect.moved:
            now = do_to(now, verb, obj, start.board)
        if puts_at_risk(start.board, [effect], list(effect.moved)):
            now = state_based(start.board, now)
        return with_triggers(start, now).triggered
    except (Refusal, Undecided):
        return True
