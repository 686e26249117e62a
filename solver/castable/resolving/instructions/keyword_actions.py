"""Keyword actions (CR 701)."""

from castable.board.context import Undecided
from castable.board.evaluate.facts import designation
from castable.board.objects import GameObject
from castable.board.printed import FACE_DOWN
from castable.game.edits import added
from castable.game.events import Event
from castable.game.replacements import counters_put
from castable.resolving.attachments import hand_over
from castable.resolving.defaults import best_to_have
from castable.resolving.designations import strip, true_counters
from castable.resolving.entering import Arrival, enter
from castable.resolving.game import Game
from castable.resolving.instructions.cards import put
from castable.resolving.run import Run, handles
from castable.resolving.triggers import carry_out, count_rules, happen
from castable.resolving.zones import send
from castable.structs import replace
from castable.worth.permanents import is_unwanted
from castable_models.position.state import YOU, Effect, Tally
from castable_models.vocabulary.effects import (
    Blight,
    Designate,
    Exchange,
    ExtraTurn,
    Happens,
    Manifest,
    PhaseOut,
    Proliferate,
    SetAside,
    Some,
)
from castable_models.vocabulary.markers import (
    AIRBENT,
    EXTRA_TURN,
    LOANS,
    UNTIL_MONARCH,
)
from castable_models.vocabulary.terms import (
    YOUR_CREATURES,
    Zone,
)

_BAD_FOR_A_PLAYER = frozenset({"poison", "rad"})
_HAPPENINGS = {"goaded": "goad"}


@handles(Happens)
def _happens(run: Run, happens: Happens) -> None:
    objects = [None] if happens.what is None else run.objects(happens.what)
    happen(run.game, [Event(happens.deed, obj, run.controller) for obj in objects])


def _kinds(counters: Tally) -> list[str]:
    return [kind for kind, _ in true_counters(counters)]


@handles(Proliferate)
def _proliferate(run: Run, _: Proliferate) -> None:
    """CR 701.34a. Each effect that has you proliferate twice doubles it (CR 614.5)."""
    for _time in range(run.count(2 ** count_rules(run.game, "proliferations", run.controller))):
        _proliferate_once(run)


def _proliferate_once(run: Run) -> None:
    """By default, what helps your side and what hurts the others'."""
    game, you = run.game, run.controller
    objects = [obj for obj in game.board.objects(Zone.BATTLEFIELD) if _kinds(obj.entry.counters)]
    usual = [
        obj
        for obj in objects
        if all(is_unwanted(kind) == (obj.controller != you) for kind in _kinds(obj.entry.counters))
    ]
    chosen, seats = game.choose_some(objects, 0, None, you, usual), []
    for number, seat in enumerate(game.state.players):
        if kinds := _kinds(seat.counters):
            helps = _BAD_FOR_A_PLAYER.isdisjoint(kinds) == (number == you)
            seats += [number] * game.choose((helps, not helps), you)
    run.decide("proliferate", [*chosen, *seats])
    now = game.now
    for obj in chosen:
        for kind in _kinds(obj.entry.counters):
            now = now.with_counters(now.board.by_id(obj.id) or obj, kind, 1, you)
    for number in seats:
        for kind in _kinds(game.player(number).counters):
            now = now.with_player_counters(
                number, kind, counters_put(now.rules, number, kind, 1, you)
            )
            now = now.noting(Event("counters", None, number))
    carry_out(game, now.noting(Event("proliferate", None, you)))
    run.speak_of(chosen)
    run.memory.pile = None


@handles(Designate)
def _designate(run: Run, designate: Designate) -> None:
    game, kind = run.game, designate.kind
    for aim in run.aims(designate.what, "designate"):
        if isinstance(aim, int):
            _designate_player(game, aim, kind)
        elif (obj := run.current(aim)) and obj.zone is Zone.BATTLEFIELD:
            if kind in dict(obj.entry.counters):
                continue
            for other in (
                game.board.zone(run.controller, Zone.BATTLEFIELD) if designate.alone else ()
            ):
                if kind in dict(other.entry.counters):
                    strip(game, other, kind)
            game.change_entry(obj, counters=added(obj.entry.counters, kind, 1))
            event = Event(_HAPPENINGS.get(kind, kind), run.current(obj), run.controller, run.x)
            happen(game, [event])


def _designate_player(game: Game, player: int, kind: str) -> None:
    """Only one player has it at a time (CR 726.3, 727.3)."""
    if kind == "monarch" and designation(game.board, player, kind):
        return
    for number, seat in enumerate(game.state.players):
        counters, facts = (
            tuple([each for each in tally if each[0] != kind])
            for tally in (seat.counters, seat.this_turn)
        )
        game.change(number, counters=added(counters, kind, number == player), this_turn=facts)
    happen(game, [Event(kind, None, player)])
    for number, seat in enumerate(game.state.players):
        if kind == "monarch" and number != player:  # CR 610.3
            ids = [
                e.target for e in seat.effects if e.text == UNTIL_MONARCH and e.target is not None
            ]
            if cards := [card for id in ids if (card := game.board.by_id(id))]:
                enter(game, [Arrival(card, card.entry.owner) for card in cards])


@handles(PhaseOut)
def _phase_out(run: Run, phase: PhaseOut) -> None:
    """What is attached to a permanent phases out with it (CR 702.26g), and all leave combat."""
    game = run.game
    going = [obj for obj in run.objects(phase.what, "phase out") if obj.zone is Zone.BATTLEFIELD]
    ids = {obj.id for obj in going}
    for obj in going:  # The list grows, so that attachments of attachments go too.
        for other in game.board.objects(Zone.BATTLEFIELD):
            if other.entry.attached_to == obj.id and other.id not in ids:
                ids.add(other.id)
                going.append(other)
    happen(game, [Event("phase out", obj, obj.controller) for obj in going])  # CR 603.10b
    for obj in going:
        game.change_entry(obj, phased_out=True, attacking=False, blocked=False, blocking=False)


@handles(Manifest)
def _manifest(run: Run, manifest: Manifest) -> None:
    """CR 701.40a, 701.58a, 701.62a."""
    game = run.game
    for player in run.seats(manifest.who):
        cards, rest = run.objects(manifest.what, "manifest", player), []
        if manifest.how == "dread":
            ranked = sorted(best_to_have(game.board, cards), key=_is_no_creature)
            chosen = game.choose_some(ranked, 1, 1, player)
            run.decide("manifest", chosen)
            cards, rest = chosen, [card for card in cards if card not in chosen]
        if any(card.zone in (Zone.BATTLEFIELD, Zone.STACK) for card in cards):
            raise Undecided("unread")
        word = "cloak" if manifest.how == "cloak" else "manifest"
        for card in cards:  # CR 701.40e: one at a time.
            game.unseen |= card.entry.card is None and player == YOU
            entry = replace(card.entry, face_down=True, cast_with=(word,))
            enter(game, [Arrival(replace(card, entry=entry, traits=FACE_DOWN), player)])
        send(game, rest, "graveyard")
        run.follow_to_new_zone(cards)
        if manifest.how == "dread":
            happen(game, [Event("manifest dread", None, player)])


def _is_no_creature(card: GameObject) -> bool:
    return "creature" not in card.traits.types


@handles(Blight)
def _blight(run: Run, blight: Blight) -> None:
    """CR 701.68a."""
    count, done = run.number(blight.count), False
    for player in run.seats(blight.who):
        for obj in run.objects(Some(YOUR_CREATURES), "blight", player):
            now = run.game.now.with_counters(obj, "-1/-1", count, player)
            carry_out(run.game, now.noting(Event("blight", obj, player)))
            done = True
    run.done = done


@handles(SetAside)
def _set_aside(run: Run, aside: SetAside) -> None:
    """CR 701.65a, 702.170c-d, 702.185a."""
    game, objects = run.game, run.objects(aside.what, "exile")
    if aside.how == "plot":
        cards = [obj for obj in objects if obj.zone is Zone.EXILE]
    else:
        put(run, objects, "exile")
        cards = [obj for obj in run.that if obj.zone is Zone.EXILE]
    for card in cards:
        if aside.how == "airbend":
            game.add_effects(card.entry.owner, Effect(text=AIRBENT, target=card.id))
        else:
            game.change_entry(card, exiled_by=aside.how, entered_this_turn=True)
            happen(game, [Event(aside.how, card, card.entry.owner)])


@handles(Exchange)
def _exchange(run: Run, exchange: Exchange) -> None:
    """Unless it can be done in full, none of it is (CR 701.12a)."""
    game, objects = run.game, run.objects(exchange.what)
    if any(obj.zone is Zone.STACK or game.is_marked(obj.id, *LOANS) for obj in objects):
        raise Undecided("unread")
    sides = [obj.controller for obj in objects if obj.zone is Zone.BATTLEFIELD]
    run.done = len(sides) == len(set(sides)) == 2
    if run.done:
        for obj, player in zip(objects, reversed(sides), strict=True):
            hand_over(game, obj, player)


@handles(ExtraTurn)
def _extra_turn(run: Run, extra: ExtraTurn) -> None:
    for player in run.seats(extra.who):
        run.game.add_effects(player, Effect(text=EXTRA_TURN))
