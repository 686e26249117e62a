"""What keyword abilities do that no plainer instruction spells out (CR 702)."""

from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.game.edits import added
from castable.game.events import Event
from castable.resolving.defaults import best_to_have, in_order_for
from castable.resolving.instructions.cards import put
from castable.resolving.run import Run, handles
from castable.resolving.triggers import happen
from castable.resolving.zones import send, top_of
from castable.structs import replace
from castable_models.position.state import YOU
from castable_models.vocabulary.effects import (
    Devour,
    Exploit,
    Gift,
    Hideaway,
    JoinAttack,
    PairUp,
    Some,
)
from castable_models.vocabulary.terms import YOUR_CREATURES, Zone


def _creatures(run: Run) -> list[GameObject]:
    return run.candidates(Some(YOUR_CREATURES), run.controller)


@handles(Exploit)
def _exploit(run: Run, _: Exploit) -> None:
    """CR 702.110b: it exploits only from the battlefield, though it may sacrifice itself."""
    game, source = run.game, run.current(run.source)
    options = in_order_for(game.board, _creatures(run), "sacrifice")
    chosen = game.choose_some(options, 0, 1, run.controller)
    run.decide("exploit", chosen)
    if chosen and source:
        happen(game, [Event("exploit", source, run.controller)])
    send(game, chosen, "graveyard", "sacrifice")


@handles(Devour)
def _devour(run: Run, devour: Devour) -> None:
    """CR 702.82a. By default it takes your tokens."""
    entry, options = run.arriving, _creatures(run)
    assert entry is not None
    tokens = [obj for obj in options if obj.entry.token]
    eaten = run.game.choose_some(options, 0, None, run.controller, tokens)
    run.decide("devour", eaten)
    send(run.game, eaten, "graveyard", "sacrifice")
    run.arriving = replace(entry, counters=added(entry.counters, "+1/+1", devour.each * len(eaten)))


@handles(Gift)
def _gift(run: Run, gift: Gift) -> None:
    """A position does not hold to whom it was promised, so that is chosen now."""
    game = run.game
    others = [seat for seat in range(len(game.state.players)) if seat != run.controller]
    inner = Run(game, run.source, text=run.text)
    inner.players = [game.choose(others, run.controller)]
    if len(others) > 1:
        run.decide("gift", inner.players)
    inner.follow(gift.do)
    happen(game, [Event("gift", None, run.controller)])


@handles(JoinAttack)
def _join_attack(run: Run, join: JoinAttack) -> None:
    for obj in run.objects(join.what):
        if obj.zone is Zone.BATTLEFIELD and "creature" in obj.traits.types:
            run.game.change_entry(obj, attacking=True)


@handles(PairUp)
def _pair(run: Run, pair: PairUp) -> None:
    """A creature with soulbond has its partner's id as `chosen`, or else `none`."""
    game, source, creatures = run.game, run.current(run.source), _creatures(run)
    if source is None or source not in creatures:
        return
    bonding = [obj for obj in creatures if "soulbond" in obj.traits.keywords]
    if any(not obj.entry.chosen for obj in bonding):
        raise Undecided("hidden")
    ids = {obj.id for obj in creatures}
    pairs = [(obj.id, obj.entry.chosen[0]) for obj in bonding if obj.entry.chosen[0] in ids]
    paired = {id for each in pairs for id in each}
    offered = creatures if pair.what is None else run.objects(pair.what)
    free = [obj for obj in offered if obj.id in ids - paired and obj is not source]
    if source.id in paired or not free:
        return
    chosen = game.choose_some(in_order_for(game.board, free, "pair"), 0, 1, run.controller)
    run.decide("pair", chosen)
    for partner in chosen:
        game.change_entry(source, chosen=(partner.id,))
        if partner in bonding:
            game.change_entry(partner, chosen=(source.id,))


@handles(Hideaway)
def _hideaway(run: Run, hideaway: Hideaway) -> None:
    """CR 702.75a. By default the card with the highest mana value is exiled."""
    game = run.game
    if run.controller != YOU:
        raise Undecided("hidden")
    cards = top_of(game, YOU, hideaway.count)
    dearest = sorted(best_to_have(game.board, cards), key=lambda card: -card.traits.mana_value)
    hidden = game.choose_some(dearest, 1, 1)
    run.decide("hideaway", hidden)
    put(run, hidden, "exile")
    for card in run.that:
        game.change_entry(card, face_down=True)
        if source := run.current(run.source):
            link = (card, source) if source.entry.imprinted else (source, card)  # CR 607.2a
            game.change_entry(link[0], imprinted=link[1].id)
    send(game, [card for card in cards if card not in hidden], "shuffled")
