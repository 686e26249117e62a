"""What the rules do as each step begins, with no use of the stack (CR 703)."""

from castable.board.context import Undecided
from castable.board.evaluate.facts import tallied
from castable.board.objects import GameObject
from castable.board.printed import printed
from castable.game.events import Event
from castable.game.sagas import final_chapter
from castable.resolving.expiring import end_untap_effects
from castable.resolving.game import Game, Gap
from castable.resolving.instructions.cards import draw
from castable.resolving.run import Run
from castable.resolving.triggers import carry_out, happen
from castable.resolving.turn_rules import applies, rules_in_force
from castable.resolving.zones import send
from castable.structs import replace
from castable_models.cards.card import Card, Face
from castable_models.position.state import YOU, Entry
from castable_models.vocabulary.effects import CONTROLLER, Discard, Some
from castable_models.vocabulary.terms import Objects, OwnedBy, Who, Zone

_HAND_SIZE = 7
_YOUR_HAND = Objects(OwnedBy(Who.YOU), (Zone.HAND,))


def _by_the_rules(game: Game, name: str) -> Run:
    """For following an instruction that no card gives. `name` stands where a card's would."""
    card, active = Card(name, (Face(name),), "emblem"), game.state.active
    source = GameObject(Entry(name, card, active), Zone.OUTSIDE, active, printed(card))
    return Run(game, source, text=name)


def untap_step(game: Game, spells_last_turn: int) -> None:
    """CR 502."""
    active = game.state.active
    _phase(game)
    _day_or_night(game, spells_last_turn)
    rules = rules_in_force(game, "stays tapped")
    permanents = game.now.rules.zone(active, Zone.BATTLEFIELD)
    tapped = [obj for obj in permanents if obj.entry.tapped]
    now = game.now
    for obj in tapped:
        if not (rules and applies(game, rules, obj)):
            now = now.untapping(obj)
    for obj in game.board.objects(Zone.BATTLEFIELD) if rules else ():
        if obj.controller != active and obj.entry.tapped:  # Unread text may untap it too.
            applies(game, [pair for pair in rules if pair[1].doubt == "unread"], obj)
    if now is not game.now:
        carry_out(game, now)
    end_untap_effects(game, [obj.id for obj in permanents])


def _phase(game: Game) -> None:
    """CR 502.1. What is attached to a permanent phases with it (CR 702.26g)."""
    state, active = game.state, game.state.active
    coming = {entry.id for entry in state.players[active].battlefield if entry.phased_out}
    mine = game.now.rules.zone(active, Zone.BATTLEFIELD)
    going = {obj.id for obj in mine if "phasing" in obj.traits.keywords}
    if not (coming or going):
        return
    if coming:
        applies(game, rules_in_force(game, "stays phased out"))
    away = {e.id for player in state.players for e in player.battlefield if e.phased_out}

    def phased(entry: Entry) -> Entry:
        if entry.id in going or entry.attached_to in going:
            return replace(entry, phased_out=True)
        by = entry.attached_to if entry.attached_to in away else entry.id
        return replace(entry, phased_out=False) if by in coming else entry

    for number, player in enumerate(state.players):
        game.change(number, battlefield=tuple(map(phased, player.battlefield)))


def _day_or_night(game: Game, spells_last_turn: int) -> None:
    """CR 502.2, 702.145c and 702.145f."""
    old, new = ("night", "day") if spells_last_turn else ("day", "night")
    seats = game.state.players
    if spells_last_turn == 1 or not any(tallied(s.counters + s.this_turn, old) for s in seats):
        return
    for number, seat in enumerate(seats):
        counters, facts = (
            tuple(c for c in t if c[0] != old) for t in (seat.counters, seat.this_turn)
        )
        game.change(number, counters=counters, this_turn=facts)
    game.now = game.now.with_player_counters(YOU, new, 1)
    turning = [
        o for o in game.board.objects(Zone.BATTLEFIELD) if f"{old}bound" in o.traits.keywords
    ]
    turning = [obj for obj in turning if obj.entry.card and len(obj.entry.card.faces) == 2]
    for obj in turning:
        game.change_entry(obj, face=1 - obj.entry.face)
    turned = [Event("transform", game.board.by_id(obj.id), obj.controller) for obj in turning]
    happen(game, [Event("day or night"), *turned])


def draw_card(game: Game, why: str) -> None:
    """The active player draws (CR 504.1)."""
    draw(_by_the_rules(game, why), game.state.active, 1)


def add_lore(game: Game) -> None:
    """CR 715.3c."""
    active, now = game.state.active, game.now
    for obj in now.rules.zone(active, Zone.BATTLEFIELD):
        try:
            if "saga" in obj.traits.types and final_chapter(game.board, obj):
                now = now.with_counters(obj, "lore", 1, active, by_effect=False)
        except Undecided as undecided:
            game.gaps.append(Gap(obj.name, "its next chapter", hidden=undecided.code == "hidden"))
    if now is not game.now:
        carry_out(game, now)


def discard_to_hand_size(game: Game) -> None:
    """CR 514.1."""
    active = game.state.active
    hand, size = game.player(active).hand, _hand_size(game)
    if size is None or len(hand) <= size:
        return
    surplus = len(hand) - size
    if active == YOU:
        discard = Discard(CONTROLLER, Some(_YOUR_HAND, surplus, surplus))
        _by_the_rules(game, "the cleanup step").follow((discard,))
        return
    if any(entry.card for entry in hand) and size:
        game.gaps.append(Gap("", "which cards an opponent discards down to hand size", hidden=True))
    send(game, game.board.zone(active, Zone.HAND)[size:], "graveyard", "discard")


def _hand_size(game: Game) -> int | None:
    """The active player's maximum, with effects in timestamp order (CR 402.2, 613.11)."""
    size: int | None = _HAND_SIZE
    for source, rule in rules_in_force(game, "hand size"):
        if game.player(game.state.active).hand and applies(game, [(source, rule)]):
            if not rule.adds:
                size = rule.size
            elif size is not None:
                size = max(0, size + (rule.size or 0))
    return size
