"""Taking a change into the game, and holding what it sets off for the stack (CR 603.2-3)."""

from collections.abc import Sequence

from castable.board.board import Board
from castable.board.evaluate import holds
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.budget import spend
from castable.game.events import LOOKING_BACK, NOT_MODELLED, THEIR_ORDER, Event, moved_ids
from castable.game.snapshot import Snapshot
from castable.game.triggers import SetOff, dealer_of, has_triggered, set_off
from castable.game.watchers import event_rules
from castable.resolving.designations import follow_events
from castable.resolving.game import WORK_PER_OBJECT, Game, Gap, Pending
from castable.structs import replace
from castable_models.oracle.resolution.reach import for_an_opponent
from castable_models.oracle.resolution.triggers.delayed import delayed_trigger
from castable_models.oracle.resolution.unread_statics import may_end_a_loan
from castable_models.position.state import YOU, Effect, Id
from castable_models.vocabulary.effects import (
    IT,
    SOURCE,
    THAT,
    Create,
    Later,
    Look,
    Mill,
    NotModelled,
    Reach,
    Search,
    Targeted,
    Top,
    Trigger,
)
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.markers import BORROWED, HELD, KEPT
from castable_models.vocabulary.terms import SUBJECT, StatOf, Who, Zone, walk

_THEIR_ORDER = "the order in which a player applies it and other replacement effects"
_THEIR_COMMANDER = "whether it goes to the command zone"


def adopt(game: Game, after: Snapshot) -> tuple[Event, ...]:
    """Go on from this snapshot. Its events are returned, and have set nothing off yet."""
    game.now = Snapshot(after.state, after.latest)
    game.forget(moved_ids(after.events))
    return after.events


def carry_out(game: Game, after: Snapshot, before: Board | None = None) -> None:
    """Go on from this snapshot, whose events happen together."""
    happen(game, adopt(game, after), before)


def _may_be_taken_home(game: Game, moved: GameObject) -> bool:
    """Whether it is an opponent's commander that may now go to the command zone (CR 903.9)."""
    if not moved.entry.commander or moved.entry.owner == YOU:
        return False
    now = game.board.by_id(moved.id)
    return now is None or now.zone not in (Zone.BATTLEFIELD, Zone.STACK, Zone.COMMAND)


def happen(game: Game, events: Sequence[Event], before: Board | None = None) -> None:
    """Note what these events set off. `before` is the board on which their objects still were."""
    earlier = len(game.pending)
    for event in events:
        if event.name == NOT_MODELLED and event.obj:
            game.gaps.append(Gap(event.obj.name, "what it does in place of damage"))
        elif event.name == THEIR_ORDER and event.obj:
            game.gaps.append(Gap(event.obj.name, _THEIR_ORDER, optional=True, hidden=True))
        elif event.name == "moved" and event.obj and _may_be_taken_home(game, event.obj):
            game.gaps.append(
                Gap(event.obj.name, _THEIR_COMMANDER, Reach.NOTHING, optional=True, hidden=True)
            )
    for event in events:
        if event.name == "leaves" or event.name == "lose_life":
            follow_events(game, events, before)
            break
    for fired in set_off(game.now, events, before):
        _hold(game, fired)
    if len(game.pending) > earlier:
        tokens = moved_ids([e for e in events if e.obj and e.obj.entry.token])
        for pending in game.pending[earlier:]:  # CR 111.7: one that has left has ceased to exist.
            pending.forget({id for id in tokens if game.board.by_id(id) is None})


def _hold(game: Game, fired: SetOff) -> None:
    trigger, owner, event = fired.trigger, fired.owner, fired.event
    if fired.doubt:
        game.gaps.append(Gap(owner.name, trigger.text, hidden=fired.doubt.code == "hidden"))
        return
    if trigger.unread:
        if not (may_end_a_loan(trigger) and _loans_are_stated(game, owner.controller)):
            game.gaps.append(gap_of(owner, trigger.unread, trigger.text))
        return
    if trigger.static and "mana" in trigger.happenings:
        _follow_mana_ability(game, trigger, owner)
        return
    is_delayed = owner.zone is Zone.COMMAND and delayed_trigger(trigger.text) == trigger
    if is_delayed and not _is_due(game, trigger, owner):
        return
    if trigger.once and not use_up(game, owner):
        return
    if trigger.of_a_state and _is_under_way(game, trigger, owner):
        return
    if trigger.not_by_itself and _is_resolving(game, trigger, owner):
        return
    if fired.several and _speaks_of_them(trigger):  # An entry has only one `cause`.
        game.gaps.append(Gap(owner.name, trigger.text))
        return
    is_own = event.obj is not None and event.obj.id == owner.id
    other = None if is_own else event.obj
    if other and _needs_lost_size(trigger, other, event.name):
        game.gaps.append(Gap(owner.name, f"what it makes of the size that {other.name} had"))
    has_x = event.name in ("enter", "cast") and (is_own or trigger.takes_x)
    x = event.x if has_x and not trigger.counts else fired.x
    cause = other.id if other else None
    if trigger.cause == "dealer":
        dealer = dealer_of(game.board, event)
        cause = dealer.id if dealer else None
    elif trigger.cause == "player":
        dealer = event.dealer if trigger.who is Who.YOU else None  # "That player" is never you.
        cause = game.player(dealer.controller if dealer else event.player).id
    elif trigger.cause == "its target":
        cause = owner.entry.attached_to
    if is_delayed:
        owner = replace(owner, entry=replace(owner.entry, timestamp=0))
    spend(fired.times * WORK_PER_OBJECT)
    for _ in range(fired.times):
        game.pending.append(Pending(trigger, owner, None if is_delayed else owner.id, cause, x))
    happen(game, [Event(name, owner, owner.controller) for name in ("would trigger", "trigger")])


def _loans_are_stated(game: Game, seat: int) -> bool:
    """Whether an effect says for how long the player has each permanent of another's."""
    player = game.player(seat)
    lent = {each.target for each in player.effects if each.text in (BORROWED, HELD, KEPT)}
    return all(entry.owner == seat or entry.id in lent for entry in player.battlefield)


def _follow_mana_ability(game: Game, rider: Trigger, maker: GameObject) -> None:
    """It sets up a delayed trigger. The event does not tell it from another mana ability."""
    (later,) = rider.program.do
    assert isinstance(later, Later)
    if len(maker.traits.of(ManaAbility)) > 1:
        game.gaps.append(Gap(maker.name, rider.text))
    else:
        set_up(game, maker, later.text)


def set_up(game: Game, source: GameObject, text: str, about: Id | None = None) -> None:
    """The source's controller gets a delayed trigger with this text (CR 603.7d-e)."""
    card = None if source.entry.token else source.entry.card
    made = Effect(card, source.entry.face if card else 0, text, about)
    game.add_effects(source.controller, made)


def _is_due(game: Game, trigger: Trigger, effect: GameObject) -> bool:
    """Whether a delayed trigger triggers. Unless it lasts, it is then used up (CR 603.7b)."""
    about, left = effect.entry.attached_to, list(game.player(effect.controller).effects)
    if "leaves" in trigger.happenings and about is not None:  # Only if it dies or is exiled.
        now = game.board.by_id(about)
        if now is None or now.zone not in (Zone.GRAVEYARD, Zone.EXILE):
            return False
    for each in [] if trigger.lasts else left:
        if each.text == trigger.text and each.target == about:
            left.remove(each)
            game.change(effect.controller, effects=tuple(left))
            break
    return True


def _is_resolving(game: Game, trigger: Trigger, owner: GameObject) -> bool:
    top = game.start.state.stack[-1:]
    is_its = any([item.source == owner.id and item.text == trigger.text for item in top])
    return is_its and top[0].entry.id not in [item.entry.id for item in game.state.stack]


def _speaks_of_them(trigger: Trigger) -> bool:
    """Whether its effect is about the objects of its event, before it names any others."""
    for each in walk((trigger.condition, trigger.program.do, trigger.program.modes)):
        if each in (IT, THAT) or getattr(each, "among", False) or each == SUBJECT:
            return True
        if isinstance(each, Targeted | Top | Create | Search | Look | Mill) or each == SOURCE:
            return False
    return False


def _is_under_way(game: Game, trigger: Trigger, owner: GameObject) -> bool:
    """Whether the ability is waiting, on the stack or resolving (CR 603.8)."""
    if any([each.source == owner.id and each.trigger == trigger for each in game.pending]):
        return True
    stack = game.start.state.stack + game.state.stack
    return any([item.source == owner.id and item.text == trigger.text for item in stack])


def count_rules(game: Game, of: str, player: int, yet: bool = False) -> int:
    """How many event rules apply now or, with `yet`, might come to. Mostly it needs no board."""
    if not game.watchers(of):
        return 0
    found = event_rules(game.board, of, player)
    return sum(yet or holds(rule.when, context) for rule, context in found)


def _needs_lost_size(trigger: Trigger, obj: GameObject, happening: str) -> bool:
    """CR 608.2h asks for it as it last was, and the stack holds only which card it is."""
    if happening not in LOOKING_BACK or obj.zone is not Zone.BATTLEFIELD:
        return False
    printed = at_rest(obj.entry.card)
    return any(
        StatOf(stat, "subject") in walk(trigger.program)
        and getattr(obj.traits, stat) != getattr(printed, stat)
        for stat in ("power", "toughness")
    )


def use_up(game: Game, owner: GameObject) -> bool:
    """Mark an ability that triggers only once each turn. False if it has already."""
    now = game.board.by_id(owner.id)
    if has_triggered(now or owner):
        return False
    if now and now.zone is owner.zone and now.entry.used is not True:
        game.change_entry(now, used=(*(now.entry.used or ()), "trigger"))
    return True


def gap_of(source: GameObject, unread: NotModelled, text: str | None = None) -> Gap:
    """The gap that these words of the source's leave."""
    if source.controller != YOU:
        unread = for_an_opponent(unread)
    return Gap(source.name, text or unread.text, unread.reach, unread.optional)
