"""Instructions that move cards: putting, drawing, discarding and milling."""

from collections.abc import Sequence
from itertools import permutations

from castable.board.context import Undecided
from castable.board.evaluate import this_turn
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.game.events import Event
from castable.game.replacements import destination
from castable.game.scripts import scripts
from castable.game.watchers import may_watch
from castable.resolving.entering import Arrival, enter
from castable.resolving.game import Game, Gap
from castable.resolving.replacing import how_many, replaces_draw
from castable.resolving.run import Run, handles
from castable.resolving.triggers import count_rules, happen
from castable.resolving.zones import send, shuffle, top_of
from castable_models.cards import catalog
from castable_models.cards.card import DOUBLE_FACED
from castable_models.oracle.facts import returns_exiled_to
from castable_models.oracle.resolution import facts_of
from castable_models.position.state import YOU, Entry, Id, Tally
from castable_models.vocabulary import effects
from castable_models.vocabulary.effects import Place, Reach
from castable_models.vocabulary.terms import Zone

LISTED_IN_EVERY_ORDER = 5
"""Cards that are put back in every order. With more, the outcome says that it kept theirs."""
_ON_DRAWS = ("draws", "one draw", "one extra draw", "extra draw")
DRAW_STEP = "the draw step"
"""The text of the run that makes the turn's own draw (CR 504.1)."""
_NEAR_THE_BOTTOM = 10
"""In a library with more cards than this above them, the bottom cards keep their order."""


def put(
    run: Run,
    objects: Sequence[GameObject],
    to: Place,
    yours: bool = True,
    face: int = 0,
    counters: Tally = (),
    host: Id | None = None,
    type_line: str | None = None,
) -> None:
    """The effect then speaks of them in their new zone."""
    game, memory = run.game, run.memory
    if to in ("battlefield", "tapped"):
        permanents = [obj for obj in objects if _may_enter(obj, face)]
        tapped, arrivals = to == "tapped", []
        for obj in permanents:
            player = run.controller if yours else obj.entry.owner
            arrivals.append(Arrival(obj, player, face, tapped, counters, host, type_line=type_line))
        kept_out = enter(game, arrivals)
        objects = [obj for obj in objects if obj not in kept_out]
    else:
        owners = (
            dict.fromkeys(obj.entry.owner for obj in objects) if to in ("top", "bottom") else ()
        )
        piles = [_ordered(run, [o for o in objects if o.entry.owner == n], to) for n in owners]
        send(game, [obj for pile in piles for obj in pile] or objects, to)
    run.follow_to_new_zone(objects)
    memory.take(objects)
    if to in ("battlefield", "tapped"):
        memory.note("to battlefield", [obj for obj in run.that if obj.zone is Zone.BATTLEFIELD])
    elif to == "graveyard":
        note_put_into_graveyard(run, objects)
    elif to in ("exile", "hand"):
        memory.note("exiled" if to == "exile" else "to hand", objects)
    if to in ("hand", "battlefield", "tapped"):
        memory.note("returned", objects)
    if to == "exile" and counters:
        for card in run.that:
            game.change_entry(card, counters=counters)


def _may_enter(obj: GameObject, face: int) -> bool:
    """CR 400.4a: an instant or sorcery card stays where it is."""
    return bool(face) or obj.traits.types.isdisjoint(("instant", "sorcery"))


def note_put_into_graveyard(run: Run, objects: Sequence[GameObject]) -> None:
    """Remember those that have reached a graveyard, and were not sent elsewhere instead."""
    state = run.game.state
    there = {entry.id for player in state.players for entry in player.graveyard}
    buried = [obj for obj in objects if obj.id in there]
    for token in [obj for obj in objects if obj.entry.token]:
        buried += [token] * (destination(run.game.start, token, Zone.GRAVEYARD) is Zone.GRAVEYARD)
    run.memory.note("to graveyard", buried)
    run.memory.note("died", [obj for obj in buried if obj.zone is Zone.BATTLEFIELD])


def _ordered(run: Run, objects: Sequence[GameObject], to: Place) -> Sequence[GameObject]:
    """CR 401.4."""
    owner = objects[0].entry.owner
    player = run.game.player(owner)
    shallow = player.library_size == len(player.library) <= _NEAR_THE_BOTTOM
    if len(objects) < 2 or not (to == "top" or (to == "bottom" and shallow and len(objects) < 4)):
        return objects
    if len(objects) > LISTED_IN_EVERY_ORDER:
        text = "the order of the cards put back"
        run.game.gaps.append(Gap(run.source.name, text, Reach.CARDS, optional=True, limit=True))
        return objects
    orders = {
        tuple(obj.name for obj in order): order for order in reversed([*permutations(objects)])
    }
    chosen = run.game.choose(list(orders.values())[::-1], owner)
    run.decide("order", chosen, to)
    return chosen


@handles(effects.Put)
def _put(run: Run, instruction: effects.Put) -> None:
    to = instruction.to
    verb = {
        "exile": "exile",
        "tapped": "put onto the battlefield",
        "battlefield": "put onto the battlefield",
    }
    what, seats = instruction.what, run.seats(instruction.who)
    hosts = run.objects(instruction.host) if instruction.host else []
    picked = {seat: run.objects(what, verb.get(to, f"put: {to}"), seat) for seat in seats}
    objects = list({obj.id: obj for each in picked.values() for obj in each}.values())
    run.memory.able = {seat for seat in seats if picked[seat]}
    if what in (effects.IT, effects.THAT) and not objects:
        objects = run.memory.taken_away(run.aims(what), run.game.board)
    if instruction.origin:
        objects = [obj for obj in objects if obj.zone is instruction.origin]
    elif what == effects.SOURCE and run.is_resolving:
        objects, run.is_resolving = [run.source], False
        item = run.source.on_stack
        if item and item.goes_to == "exile" and item.entry.cast_from == "graveyard":  # CR 702.34a
            to = "exile"
    found = [obj.id for obj in run.that]
    if instruction.until_it_leaves:
        _exile_until_it_leaves(run, objects)
        return
    if instruction.transformed:  # CR 712.11a
        objects = [o for o in objects if o.entry.card and o.entry.card.layout in DOUBLE_FACED]
    host = next((obj.id for obj in hosts if obj.zone is Zone.BATTLEFIELD), None)
    if instruction.host and host is None:  # CR 303.4i, 301.5e
        objects = [obj for obj in objects if "aura" not in obj.traits.types]
    run.done = bool(objects)
    _list_cards_above(run, objects, instruction)
    face, counters = int(instruction.transformed), instruction.counters
    put(run, objects, to, instruction.yours, face, counters, host, instruction.type_line)
    for card in run.that if instruction.face_down else ():
        if card.zone is Zone.EXILE:
            run.game.change_entry(card, face_down=True)
    _settle_in_library(run, objects, instruction, seats)
    if isinstance(what, effects.Top):
        run.memory.pile = run.that
        if what.until is not None:
            run.speak_of([obj for obj in run.that if obj.id in found])
            run.memory.take(run.that)
    source = run.current(run.source)
    linked = facts_of(run.source.entry.card).refers_to_exiled
    if to == "exile" and linked and source and source.zone is Zone.BATTLEFIELD and run.that:
        _link(run, source)


def _link(run: Run, source: GameObject) -> None:
    """CR 607.2a. A source holds one card that it has just exiled. The others point back to it."""
    game, earlier, cards = run.game, source.entry.imprinted, list(run.that)
    if len(cards) == 1:
        game.change_entry(source, imprinted=cards.pop().id)
        if earlier is not None and earlier != run.that[0].id:
            cards += filter(None, [game.board.by_id(earlier)])
    for card in cards:
        if card.zone is Zone.EXILE:
            game.change_entry(card, imprinted=source.id)


def _list_cards_above(run: Run, objects: list[GameObject], instruction: effects.Put) -> None:
    """The cards that will lie above them must be listed, if only as unknown."""
    for owner in {obj.entry.owner for obj in objects} if instruction.depth else ():
        top_of(run.game, owner, instruction.depth)


def _settle_in_library(
    run: Run, objects: list[GameObject], instruction: effects.Put, seats: list[int]
) -> None:
    """CR 701.24c-d: a library is shuffled even if nothing was put into it."""
    game = run.game
    if instruction.shuffles:
        owners = {obj.entry.owner for obj in objects}
        is_named = instruction.who != effects.CONTROLLER
        if is_named or not (objects or isinstance(instruction.what, effects.Targeted)):
            owners.update(seats)
        for owner in sorted(owners):
            shuffle(game, owner)
    for obj in objects if instruction.depth else ():
        cards = list(game.player(obj.entry.owner).library)
        if cards and cards[0].id == obj.id:  # CR 401.7
            cards.insert(instruction.depth, cards.pop(0))
            game.change(obj.entry.owner, library=tuple(cards))


def _exile_until_it_leaves(run: Run, objects: list[GameObject]) -> None:
    """Exile them until the source leaves. If it has left, they stay (CR 610.3a-b)."""
    source = run.current(run.source)
    if source is None or source.zone is not Zone.BATTLEFIELD:
        objects = []
    elif any(obj.zone is not returns_exiled_to(source.entry.card) for obj in objects):
        raise Undecided("unread")
    run.done = bool(objects)
    put(run, objects, "exile")
    for card in run.that:
        if source and (holder := run.current(source)) and holder.entry.imprinted is None:
            run.game.change_entry(holder, imprinted=card.id)
        elif source:
            run.game.change_entry(card, imprinted=source.id)


def draw(run: Run, player: int, count: int) -> None:
    """CR 121.2: one at a time. CR 704.5b: drawing from an empty library loses the game."""
    game, drawn = run.game, list[GameObject]()
    has_effects = any(each.effects for each in game.state.players)
    is_watched = has_effects or bool(may_watch(game.state, game.start, _ON_DRAWS))
    applied: frozenset[object] = frozenset()
    if is_watched:
        count, applied = how_many(run, "draws", player, count)
    for _ in range(count):
        if count_rules(game, "no draw", player):  # CR 121.2b, 614.17c
            break
        is_extra = is_watched and bool(drawn or not _is_first_of_draw_step(run, player))
        if player == YOU and _dredged(game):
            continue
        if is_watched and replaces_draw(run, player, is_extra, applied):
            continue
        cards = top_of(game, player, 1)
        if not cards:
            game.beaten.add(player)
            break
        send(game, cards, "hand", "draw")
        if is_extra:
            happen(game, [Event("extra draw", cards[0], player)])
        drawn += cards
    run.many, run.many_each = len(drawn), {}
    run.memory.note("drawn", drawn)


def _is_first_of_draw_step(run: Run, player: int) -> bool:
    state = run.game.state
    if state.step != "draw" or state.active != player:
        return False
    return run.text == DRAW_STEP or not this_turn(state, player, "cards_drawn")


def _dredged(game: Game) -> bool:
    """Whether you replace a draw so. The library must have enough to mill (CR 702.52b)."""
    dredgers = game.watchers("dredge")
    if not dredgers:
        return False
    size = game.player(YOU).library_size
    ways = {
        each.entry.card: (each.entry, trigger)
        for each in dredgers
        if each.zone is Zone.GRAVEYARD and each.entry.owner == YOU
        for script in scripts(each.entry)
        for trigger in script.triggers
        if "dredge" in trigger.happenings
        and isinstance(mill := trigger.program.do[0], effects.Mill)
        and (size is None or (isinstance(mill.count, int) and mill.count <= size))
    }
    way = game.choose([None, *ways.values()])
    card = way and game.board.by_id(way[0].id)
    if way and card:
        game.decide(card.name, "dredge", [card])
        Run(game, card, text=way[1].text).follow(way[1].program.do)
    return way is not None


@handles(effects.Draw)
def _draw(run: Run, instruction: effects.Draw) -> None:
    counts = {seat: run.count(instruction.count, seat) for seat in run.seats(instruction.who)}
    for player, count in counts.items():
        draw(run, player, count)


@handles(effects.Discard)
def _discard(run: Run, discard: effects.Discard) -> None:
    counts, able, gone = dict.fromkeys(run.seats(discard.who), 0), set(), []
    for player in counts:
        cards = _to_discard(run, discard, player)
        if cards is None:
            continue
        if discard.namesakes:
            named = {card.name for card in cards}
            cards = [obj for obj in run.game.board.zone(player, Zone.HAND) if obj.name in named]
        make_discard(run, cards)
        run.done = run.done or isinstance(discard.cards, effects.Every)
        counts[player] = len(cards)
        able |= {player} if run.done else set()
        gone += cards
    run.follow_to_new_zone(gone)
    run.memory.note("discarded", gone)
    run.many_each, run.memory.able = counts, able


def make_discard(run: Run, cards: list[GameObject]) -> None:
    """CR 701.9a. Some abilities wait for a discard that an opponent's effect causes."""
    send(run.game, cards, "graveyard", "discard")
    if theirs := [card for card in cards if card.controller != run.controller]:
        happen(run.game, [Event("made to discard", card, card.controller) for card in theirs])


def _to_discard(run: Run, discard: effects.Discard, player: int) -> list[GameObject] | None:
    """None, with a gap, if chance or an opponent picks among cards that differ."""
    cards, chooser = discard.cards, run.controller if discard.you_choose else player
    if isinstance(cards, effects.Every):
        return run.objects(cards, "discard", player)
    try:
        if chooser != player and not all(e.card for e in run.game.player(player).hand):
            raise Undecided("hidden")
        return run.choose(cards, "discard", player, chooser)
    except Undecided as undecided:
        if undecided.code != "hidden" or (player == YOU and not cards.at_random):
            raise
    if player == YOU:
        run.gap("discard at random", Reach.CARDS, hidden=True)
    else:
        run.gap("an opponent discards", Reach.NOTHING, hidden=True)
    return None


@handles(effects.Mill)
def _mill(run: Run, mill: effects.Mill) -> None:
    """CR 701.17a."""
    counts = {seat: run.number(mill.count, seat) for seat in run.seats(mill.who)}
    milled = []
    for player, count in counts.items():
        cards = top_of(run.game, player, how_many(run, "mills", player, count)[0])
        send(run.game, cards, "graveyard", "mill")
        milled += cards
    run.speak_of([GameObject(c.entry, Zone.GRAVEYARD, c.controller, c.traits) for c in milled])
    run.memory.note("milled", milled)
    note_put_into_graveyard(run, milled)
    run.memory.pile = run.that


@handles(effects.Conjure)
def _conjure(run: Run, conjure: effects.Conjure) -> None:
    """The card comes from outside the game, and is no token."""
    found = catalog.lookup(conjure.name)
    if found is None:
        raise Undecided("unread")
    card = found[0]
    entry = Entry(run.game.new_id("conjured"), card, run.controller)
    made = GameObject(entry, Zone.OUTSIDE, run.controller, at_rest(card))
    put(run, [made], "hand" if conjure.zone is Zone.HAND else "graveyard")
