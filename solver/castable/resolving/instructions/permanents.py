"""Instructions that act on permanents and spells."""

from collections.abc import Callable

from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.board.pain import of_tapping
from castable.board.printed import at_rest
from castable.game.events import Event
from castable.game.replacements import counter_spent_instead, counters_put
from castable.game.scripts import scripts
from castable.resolving.attachments import attach, hand_over, is_holding
from castable.resolving.countering import resists
from castable.resolving.defaults import in_order_for
from castable.resolving.entering import Arrival, enter, replacing
from castable.resolving.instructions.cards import draw, make_discard, note_put_into_graveyard, put
from castable.resolving.replacing import token_card, tokens_instead
from castable.resolving.run import Run, handles
from castable.resolving.triggers import carry_out, happen
from castable.resolving.zones import send, top_of
from castable.structs import replace
from castable_models.cards.card import DOUBLE_FACED, Card
from castable_models.position.state import YOU, Effect, Entry, Id
from castable_models.vocabulary import effects
from castable_models.vocabulary.effects import Reach
from castable_models.vocabulary.markers import HELD, KEPT, LOANS
from castable_models.vocabulary.terms import Zone

_ATTACHABLE = ("aura", "equipment", "fortification")


def add_counters(run: Run, obj: GameObject, kind: str, count: int) -> None:
    now = run.current(obj)
    if now and count and now.zone is Zone.STACK:
        run.gap(run.text)
    elif now and count:
        carry_out(run.game, run.game.now.with_counters(now, kind, count, run.controller))
        if kind == "lore" and "saga" in now.traits.types:
            run.gap(f"whether {now.name} reaches a chapter")


@handles(effects.AddCounters)
def _add_counters(run: Run, add: effects.AddCounters) -> None:
    count = run.number(add.count)
    for aim in run.aims(add.what, "put counters on"):
        if isinstance(aim, int):
            got = counters_put(run.game.now.rules, aim, add.kind, count, run.controller)
            now = run.game.now.with_player_counters(aim, add.kind, got)
            carry_out(run.game, now.noting(Event("counters", None, aim)))
        else:
            add_counters(run, aim, add.kind, count)


@handles(effects.Create)
def _create(run: Run, create: effects.Create) -> None:
    """CR 111.2."""
    stated = run.number(create.count)
    each = dict(run.many_each) if create.count == effects.ThatMany() else {}
    card = token_card(create)
    if create.size is not None:
        size = str(run.number(create.size))
        card = replace(card, faces=(replace(card.faces[0], power=size, toughness=size),))
    hosts = [None] if create.host is None else [obj.id for obj in run.objects(create.host)]
    for player in run.seats(create.who):
        for host in hosts:
            count = each.get(player, stated)
            run.follow_to_new_zone(create_tokens(run, card, 0, count, player, create.tapped, host))


def create_tokens(
    run: Run, card: Card, face: int, stated: int, player: int, tapped: bool, host: Id | None = None
) -> list[GameObject]:
    game = run.game
    arrivals = []
    for made, count in tokens_instead(game, card, stated, player):
        for _ in range(run.count(count)):
            entry = Entry(game.new_id("token"), made, player, token=True)
            token = GameObject(entry, Zone.OUTSIDE, player, at_rest(made))
            is_own = made is card
            arrivals.append(
                Arrival(token, player, face * is_own, tapped, (), host if is_own else None)
            )
    if arrivals:
        game.count("tokens_created", player, len(arrivals))
        enter(game, arrivals)
    return [each.obj for each in arrivals]


@handles(effects.TakeCounters)
def _remove_counters(run: Run, remove: effects.TakeCounters) -> None:
    count, objects = run.number(remove.count), run.objects(remove.what, "remove counters from")
    run.done = bool(objects)
    for obj in objects:
        there = min(count, dict(obj.entry.counters).get(remove.kind, 0))
        run.done &= there == count
        if there:
            carry_out(run.game, run.game.now.with_counters(obj, remove.kind, -there))


@handles(effects.GainControl)
def _gain_control(run: Run, gain: effects.GainControl) -> None:
    """CR 613.1b. A position does not hold who had a permanent before, unless that is its owner."""
    game, seats = run.game, [] if gain.who is None else run.seats(gain.who)
    objects = run.objects(gain.what, "gain control of") if seats or gain.who is None else []
    holder: tuple[Id, ...] = ()
    if gain.marker in (HELD, KEPT):  # CR 611.2b: it does nothing if that time is over already.
        holder = (run.source.id,)
        is_there = run.current(run.source) and is_holding(game, gain.marker, holder, run.controller)
        objects = objects if is_there else []
    run.done = bool(objects)
    for obj in objects:
        if obj.zone is not Zone.BATTLEFIELD or game.is_marked(obj.id, *LOANS):
            raise Undecided("unread")
        player = seats[0] if seats else obj.entry.owner
        if obj.controller == player:
            continue
        if gain.marker and obj.controller != obj.entry.owner:
            raise Undecided("unread")
        hand_over(game, obj, player)
        if gain.marker:
            loan = Effect(text=gain.marker, target=obj.id, chosen=holder)
            game.add_effects(player, loan)
    run.follow_to_new_zone(objects)


@handles(effects.BecomeLevel)
def _become_level(run: Run, become: effects.BecomeLevel) -> None:
    if now := run.current(run.source):
        run.game.change_entry(now, level=become.level)
        happen(run.game, [Event("level", now, run.controller)])


@handles(effects.Act)
def _act(run: Run, act: effects.Act) -> None:
    if act.verb in ("explore", "connive"):  # They happen even if the permanent has left.
        for obj in run.last_known(act.what):
            (explore if act.verb == "explore" else _connive)(run, obj)
    elif act.verb == "exile_graveyard":
        board = run.game.board
        cards = [c for seat in run.seats(act.what) for c in board.zone(seat, Zone.GRAVEYARD)]
        put(run, cards, "exile")
    elif act.verb == "see_hand":  # The position shows every card that is known.
        cards = [c for seat in run.seats(act.what) for c in run.game.board.zone(seat, Zone.HAND)]
        run.speak_of(cards)
        run.memory.pile = cards
        run.memory.note("revealed", cards)
        if any(card.entry.card is None for card in cards):
            run.gap("what is in that hand", Reach.NOTHING, hidden=True)
    elif act.verb == "attach":
        _attach(run, act)
    elif act.verb == "sacrifice":
        _sacrifice(run, act)
    else:
        seats = run.seats(act.who)
        objects = [obj for seat in seats for obj in run.objects(act.what, act.verb, seat)]
        run.done = bool(objects)
        if len(seats) != 1:
            run.speak_of(objects)
        if act.verb == "may_play":
            _may_play(run, objects, act)
        elif act.verb == "counter":
            _counter(run, objects, act.to)
        else:
            _VERBS[act.verb](run, objects)


def _sacrifice(run: Run, act: effects.Act) -> None:
    """CR 701.21a. All the players choose, and then all sacrifice at once (CR 101.4)."""
    gone, able, seats = [], set(), run.seats(act.who)
    for player in seats:
        if player != YOU and isinstance(act.what, effects.Some):
            options = run.candidates(act.what, player)
            has_choice = len(run.game.groups(options)) > 1
            if has_choice and len(options) > run.number(act.what.least):
                reach = Reach.ANYTHING if any(map(_could_matter, options)) else Reach.NOTHING
                run.gap("an opponent sacrifices a permanent of their choice", reach, hidden=True)
                continue
        run.done = True
        chosen = run.objects(act.what, "sacrifice", player)
        own = [obj for obj in chosen if obj.controller == player and obj.zone is Zone.BATTLEFIELD]
        able |= {player} if run.done and own else set()
        gone += own
    send(run.game, gone, "graveyard", "sacrifice")
    run.memory.note("sacrificed", gone)
    note_put_into_graveyard(run, gone)
    run.done, run.memory.able = bool(able), able


def _could_matter(obj: GameObject) -> bool:
    """Whether its being there, or its going, could change a play."""
    links = obj.entry.attached_to, obj.entry.imprinted
    watches = any(script.watches - {"enter"} for script in scripts(obj.entry))
    return bool(obj.traits.standing) or watches or links != (None, None)


def _destroy(run: Run, objects: list[GameObject]) -> None:
    """CR 701.8a, 702.12b."""
    destroyed = []
    for obj in (obj for obj in objects if "indestructible" not in obj.traits.keywords):
        if kind := counter_spent_instead(obj, "destroy"):
            carry_out(run.game, run.game.now.with_counters(obj, kind, -1))
        else:
            destroyed.append(obj)
    send(run.game, destroyed, "graveyard")
    run.memory.note("destroyed", destroyed)
    note_put_into_graveyard(run, destroyed)


def _tap(run: Run, objects: list[GameObject]) -> None:
    game = run.game
    for obj in objects:
        if not obj.entry.tapped:
            run.memory.note("tapped", [obj])
            pains = of_tapping(game.board, obj)
            carry_out(game, game.now.tapping(obj).suffering(pains, obj.controller))


def _untap(run: Run, objects: list[GameObject]) -> None:
    for obj in objects:
        if obj.entry.tapped:
            carry_out(run.game, run.game.now.untapping(obj))
        else:
            run.game.untapped.append(obj.id)


def _counter(run: Run, spells: list[GameObject], to: effects.Place) -> None:
    """CR 701.6a. Flashback and its kin exile the spell however it leaves the stack."""
    for spell in spells:
        item = spell.on_stack
        if item and not item.ability and resists(run.game.board, spell):
            continue
        exiled = item and item.goes_to == "exile" and spell.entry.cast_from == "graveyard"
        send(run.game, [spell], "exile" if exiled else to)
        run.memory.note("countered", [spell])


def _discard(run: Run, cards: list[GameObject]) -> None:
    """Cards that have been picked already."""
    held = [card for card in cards if card.zone is Zone.HAND]
    make_discard(run, held)
    run.memory.note("discarded", held)
    run.follow_to_new_zone(held)


def _reveal(run: Run, cards: list[GameObject]) -> None:
    _look_at(run, cards)
    run.memory.note("revealed", cards)


def _look_at(run: Run, cards: list[GameObject]) -> None:
    run.game.unseen |= any(card.entry.card is None and card.controller == YOU for card in cards)


def _attach(run: Run, act: effects.Act) -> None:
    """CR 701.3a. "It" in either pick is what was spoken of before both."""
    spoken = run.it, run.that
    things = run.objects(act.attached, "attach")
    run.it, run.that = spoken
    hosts = run.objects(act.what, "attach")
    run.done = False
    for thing in things if hosts else ():
        if act.attached != effects.SOURCE and thing.traits.types.isdisjoint(_ATTACHABLE):
            raise Undecided("unread")  # The pronoun was about something else.
        run.done |= attach(run.game, thing, hosts[0], run.controller)


def _may_play(run: Run, cards: list[GameObject], act: effects.Act) -> None:
    game = run.game
    for card in cards:
        if card.zone is Zone.EXILE and card.controller == run.controller:
            game.change_entry(card, exiled_by="impulse", playable_until=act.until)
        elif card.zone in (Zone.EXILE, Zone.GRAVEYARD):
            leave = Effect(text=act.held_as, target=card.id)
            game.add_effects(run.controller, leave)
        else:
            raise Undecided("unread")


def _transform(run: Run, objects: list[GameObject]) -> None:
    """CR 701.27a."""
    for obj in objects:
        is_bound = not obj.traits.keywords.isdisjoint(("daybound", "nightbound"))  # CR 702.145b
        if obj.entry.card and obj.entry.card.layout in DOUBLE_FACED and not is_bound:
            run.game.change_entry(obj, face=1 - obj.entry.face)
            happen(run.game, [Event("transform", run.current(obj), obj.controller)])


_VERBS: dict[str, Callable[[Run, list[GameObject]], None]] = {
    "destroy": _destroy,
    "tap": _tap,
    "untap": _untap,
    "choose": lambda run, objects: None,
    "reveal": _reveal,
    "look": _look_at,
    "discard": _discard,
    "transform": _transform,
}


def explore(run: Run, obj: GameObject) -> None:
    """CR 701.44."""
    game, player = run.game, obj.controller
    now = run.current(obj)
    for source, instead in replacing(game.board, "explore", now or obj):
        if source.id not in run.replaced:  # CR 614.5
            inner = Run(game, source, text=instead.text)
            inner.speak_of([obj])
            inner.replaced = run.replaced | {source.id}
            inner.follow(instead.do)
            return
    top = top_of(game, player, 1)
    names = ["explore"]
    if top and (top[0].entry.card is None or player != YOU):
        game.unseen |= player == YOU
        run.gap(f"what {obj.name} finds as it explores", Reach.NOTHING, hidden=True)
    elif top and "land" in top[0].traits.types:
        names.append("explore land")
        run.decide("explore", top, "hand")
        send(game, top, "hand")
    else:
        add_counters(run, obj, "+1/+1", 1)
        if top:
            names.append("explore nonland")
            bin = game.choose((False, True))
            run.decide("explore", top, "graveyard" if bin else "top")
            send(game, top if bin else [], "graveyard")
    happen(game, [Event(name, run.current(obj) or obj, player) for name in names])


def _connive(run: Run, obj: GameObject) -> None:
    """CR 701.50a."""
    game = run.game
    draw(run, obj.controller, 1)
    hand = in_order_for(game.board, game.board.zone(obj.controller, Zone.HAND), "discard")
    cards = game.choose_some(hand, 1, 1, obj.controller)
    run.decide("discard", cards)
    send(game, cards, "graveyard", "discard")
    if cards and cards[0].entry.card is None:
        run.gap(f"whether {obj.name} gets a counter", Reach.NOTHING, hidden=True)
    elif cards and "land" not in cards[0].traits.types:
        add_counters(run, obj, "+1/+1", 1)
    happen(game, [Event("connive", run.current(obj) or obj, obj.controller)])
