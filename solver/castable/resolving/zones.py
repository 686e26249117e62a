"""Sending objects anywhere but onto the battlefield (CR 400), and the order of a library."""

from collections.abc import Sequence
from typing import Final

from castable.board.context import Context, Undecided
from castable.board.evaluate import matches
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.budget import spend
from castable.game.edits import surely_left
from castable.game.holding import held_by
from castable.game.snapshot import KeywordAction
from castable.resolving.game import WORK_PER_OBJECT, Game, Gap
from castable.resolving.triggers import carry_out
from castable_models.oracle.facts import returns_exiled_to
from castable_models.position.state import YOU, Entry, Player
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.effects import Place
from castable_models.vocabulary.terms import Filter, Zone

_BATTLEFIELD: Final = Zone.BATTLEFIELD
_LIBRARY: Final = Zone.LIBRARY
_ZONES: Final = {"hand": Zone.HAND, "graveyard": Zone.GRAVEYARD, "exile": Zone.EXILE}


def send(
    game: Game, objects: Sequence[GameObject], to: Place, how: KeywordAction | None = None
) -> None:
    """Move them all at once."""
    if not objects:
        return
    on_the_spot = False
    for obj in objects:
        on_the_spot |= obj.zone is _BATTLEFIELD or ExileInstead in obj.traits.by_kind
        game.unseen |= obj.zone is _LIBRARY and obj.entry.card is None and obj.controller == YOU
    before = game.board if on_the_spot else game.now.rules
    place = None if to in _ZONES else to
    if to == "shuffled" and len(objects) == 1:  # One card has no order to lose.
        place = "bottom"
    now = game.now
    held = [(obj, held_by(now.state, obj)) for obj in objects if obj.zone is _BATTLEFIELD]
    for obj in reversed(objects) if to == "top" else objects:
        goal = _ZONES.get(to, _LIBRARY)
        if obj.entry.commander and _goes_home(game, obj, goal):
            goal = Zone.COMMAND
        now = now.moving(obj, goal, before, how, place)
    carry_out(game, now, before)
    for holder, cards in held:
        if origin := returns_exiled_to(holder.entry.card):
            _release(game, holder, cards, origin)


def _goes_home(game: Game, commander: GameObject, to: Zone) -> bool:
    """Whether you put it into the command zone in place of your hand or library (CR 903.9b)."""
    if commander.entry.owner != YOU or to is commander.zone or to not in (Zone.HAND, _LIBRARY):
        return False
    if commander.zone is Zone.COMMAND:
        return False
    chosen = game.choose((to, Zone.COMMAND) if to is Zone.HAND else (Zone.COMMAND, to))
    game.decide(commander.name, "commander", [commander], chosen.value)
    return chosen is Zone.COMMAND


def _release(game: Game, holder: GameObject, cards: list[GameObject], zone: Zone) -> None:
    """What was exiled until it left returns, under its owner's control (CR 610.3)."""
    from castable.resolving.entering import Arrival, enter  # It imports this module.

    if not cards:
        if _may_hide_a_link(game, holder):
            game.gaps.append(Gap(holder.name, "which card is `imprinted` on it", hidden=True))
    elif zone is _BATTLEFIELD:
        enter(game, [Arrival(card, card.entry.owner) for card in cards])
    else:
        send(game, cards, "hand" if zone is Zone.HAND else "graveyard")


def _may_hide_a_link(game: Game, holder: GameObject) -> bool:
    """Whether an opponent of its controller has a card in exile that nothing accounts for."""
    if holder.entry.entered_this_turn:
        return False
    linked = game.start.pointed_at()
    return any(
        entry.id not in linked and entry.exiled_by is None and entry.imprinted is None
        for number, player in enumerate(game.start.state.players)
        if number != holder.controller
        for entry in player.exile
    )


def shuffle(game: Game, number: int) -> None:
    """What is in the library stays known, but not where (CR 701.24a)."""
    player = game.player(number)
    known = [entry for entry in (*player.library, *player.shuffled) if entry.card]
    if player.library_size == len(known) and len({entry.card for entry in known}) <= 1:
        game.change(number, library=tuple(known), shuffled=())
    else:
        game.change(number, library=(), shuffled=tuple(known))
    game.forget({entry.id for entry in player.library})


def top_of(game: Game, number: int, count: int) -> list[GameObject]:
    """So many cards, or all there are. Those that nobody knows become unknown cards."""
    player = game.player(number)
    size = player.library_size
    count = count if size is None else min(count, size)
    spend(count * WORK_PER_OBJECT)
    if count > len(player.library):
        _turn_up(game, number, player, count - len(player.library))
    entries = game.player(number).library[:count]
    return [GameObject(entry, Zone.LIBRARY, number, at_rest(entry.card)) for entry in entries]


def known_in_library(game: Game, number: int) -> list[GameObject]:
    """The cards that a search of this player's library is known to see."""
    player = game.player(number)
    return [
        GameObject(entry, Zone.LIBRARY, number, at_rest(entry.card))
        for entry in (*player.library, *player.shuffled)
        if entry.card
    ]


def dig(
    game: Game, number: int, count: int, such: Filter, context: Context
) -> tuple[list[GameObject], list[GameObject]]:
    """The top cards down to where so many fit, and those that fit.

    Raises Undecided at a card that nobody knows.
    """
    before, cards, found = game.now, list[GameObject](), list[GameObject]()
    while len(found) < count:
        deeper = top_of(game, number, len(cards) + 1)
        if len(deeper) == len(cards):
            break
        cards = deeper
        if cards[-1].entry.card is None:
            game.now, game.unseen = before, game.unseen or number == YOU
            raise Undecided("hidden")
        found += cards[-1:] if matches(such, cards[-1], context) else []
    return cards, found


def _turn_up(game: Game, number: int, player: Player, more: int) -> None:
    rest = player.shuffled
    complete = player.library_size == len(player.library) + len(rest)
    if complete and len({entry.card for entry in rest}) == 1:
        game.change(number, library=player.library + rest, shuffled=())
        return
    if complete and game.chance:
        dealt = game.chance.sample(rest, more)
        left = tuple([entry for entry in rest if entry not in dealt])
        game.change(number, library=(*player.library, *dealt), shuffled=left)
        return
    unknown = tuple(Entry(game.new_id("unknown"), None, number) for _ in range(more))
    game.change(number, library=player.library + unknown, shuffled=surely_left(rest, more))
