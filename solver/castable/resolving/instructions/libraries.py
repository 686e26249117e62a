"""Instructions that look at, search and shuffle a library."""

from collections.abc import Sequence

from castable.board.context import Undecided
from castable.board.evaluate import matches
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.budget import spend
from castable.game.events import Event
from castable.resolving.defaults import best_to_find, best_to_have, in_order_for, not_worth_drawing
from castable.resolving.game import WORK_PER_OBJECT
from castable.resolving.instructions.cards import put
from castable.resolving.instructions.offers import offer_in_search
from castable.resolving.run import Run, handles
from castable.resolving.ties import choose_tied
from castable.resolving.triggers import count_rules, happen
from castable.resolving.zones import known_in_library, send, shuffle, top_of
from castable_models.oracle.resolution import facts_of
from castable_models.position.state import YOU, Entry
from castable_models.vocabulary import effects
from castable_models.vocabulary.effects import Reach
from castable_models.vocabulary.terms import ANYTHING, Filter, Zone


def _fitting(run: Run, cards: Sequence[GameObject], such: Filter) -> list[GameObject]:
    if such == ANYTHING:
        return list(cards)
    context = run.context_for(such)
    return [card for card in cards if card.entry.card and matches(such, card, context)]


@handles(effects.Look)
def _look(run: Run, look: effects.Look) -> None:
    game, count = run.game, run.number(look.count)
    seats = run.seats(look.who)
    if not seats:
        return
    if seats != [YOU]:
        run.gap("an opponent looks at their library", Reach.NOTHING, hidden=True)
        return
    earlier = run.it, run.that, run.as_it_was, run.has_spoken, run.lost_track, run.many
    cards = top_of(game, YOU, count)
    unknown = any(card.entry.card is None for card in cards)
    game.unseen |= unknown
    if unknown and look.filter != ANYTHING and (look.least or look.all_that_fit):
        raise Undecided("hidden")
    fitting = _fitting(run, cards, look.filter)
    usual = not_worth_drawing(game.board, fitting) if look.keyword else None
    if look.to == "hand" and len(fitting) > 1:
        fitting = best_to_have(game.board, fitting)
    least = len(fitting) if look.all_that_fit else look.least
    chosen = game.choose_some(fitting, least, look.most, usual=usual)
    if cards and look.most != 0:
        run.decide(look.keyword or "look", chosen, look.to)
    rest = [card for card in cards if card not in chosen]
    put(run, chosen, look.to)
    spoken = run.that
    if look.second:
        if second := game.choose_some(rest, 1, 1):
            run.decide("look", second, look.second)
        rest = [card for card in rest if card not in second]
        put(run, second, look.second)
    if rest and not (look.rest == "top" and len(rest) == 1):
        put(run, rest, look.rest)
    if look.second:
        spoken = run.that if rest else []
    run.speak_of(spoken)
    run.memory.pile = None
    if look.keyword:  # Later words are never about these cards.
        run.it, run.that, run.as_it_was, run.has_spoken, run.lost_track, run.many = earlier
    if look.keyword and count:  # CR 701.22b, 701.25c
        game.count({"scry": "scried", "surveil": "surveilled"}[look.keyword])
        happen(game, [Event(look.keyword)])


@handles(effects.Search)
def _search(run: Run, search: effects.Search) -> None:
    game, most = run.game, run.number(search.most)
    if run.seats(search.who) != [YOU]:
        run.gap("an opponent searches their library", Reach.NOTHING, hidden=True)
        _find_nothing(run)
        return
    if search.theirs and run.players != [YOU]:
        _search_theirs(run, search, most)
        return
    if search.or_graveyard and _found_in_graveyard(run, search):
        return
    own = run.controller == YOU and count_rules(game, "no own search", YOU)
    if own or count_rules(game, "no search", YOU):
        if search.who == effects.CONTROLLER:  # CR 609.3: the shuffle can still be done.
            shuffle(game, YOU)
        _find_nothing(run)
        return
    if search.who != effects.CONTROLLER and not game.choose((True, False)):
        run.decide("may search", answer="no")
        return
    cards = known_in_library(game, YOU)
    known = len(cards)
    has_unknown = game.player(YOU).library_size != known
    game.unseen |= has_unknown
    for card in [each for each in cards if facts_of(each.entry.card).may_be_cast_in_a_search]:
        if offer_in_search(run, card):
            left = (*game.player(YOU).library, *game.player(YOU).shuffled)
            cards = [each for each in cards if each.entry in left]
    if search.exiles_rest:
        if has_unknown:
            raise Undecided("hidden")
        cards += game.board.zone(YOU, Zone.GRAVEYARD)
    options, least = _fitting(run, cards, search.filter), most * search.must_find
    if search.tie:
        found = choose_tied(game, options, 0, most, search.tie, run.number(search.tie.most), YOU)
    else:
        goal = search.places[0] if search.places else "hand"
        usual = None if game.grouping else best_to_find(game.board, options, goal, most)
        found = game.choose_some(options, least, most, usual=usual)
    if len(search.places) > 1 and len({card.name for card in found}) == 2 == len(found):
        found = game.choose((found, found[::-1]))
    blanks = _unknown_finds(run, search, most - len(options), known)
    found = [*found, *blanks]
    run.decide("search", found)
    game.count("library_searches")
    if search.exiles_rest:
        put(run, [card for card in cards if card not in found], "exile")
    shuffle(game, YOU)
    if blanks:
        game.change(YOU, shuffled=(*game.player(YOU).shuffled, *[obj.entry for obj in blanks]))
    if not search.places:
        _leave_on_top(run, found)
    else:
        first, last = search.places[0], search.places[-1]
        if first != last:
            put(run, found[1:], last)
        put(run, found if first == last else found[:1], first)
        if first != "top":  # What is left may now be all alike.
            shuffle(game, YOU)
    happen(game, [Event("search")])


def _unknown_finds(run: Run, search: effects.Search, short: int, known: int) -> list[GameObject]:
    """The unknown cards that a search takes when the known ones are `short` of what it allows.

    Only a search for any card is sure to find one, and it must (CR 701.23d).
    """
    size = run.game.player(YOU).library_size
    count = short if size is None else min(short, size - known)
    if count <= 0:
        return []
    if not search.must_find or search.filter != ANYTHING or search.tie:
        run.gap("which unknown cards are found", Reach.NOTHING, optional=True, hidden=True)
        return []
    spend(count * WORK_PER_OBJECT)
    entries = [Entry(run.game.new_id("unknown"), None, YOU) for _ in range(count)]
    return [GameObject(entry, Zone.LIBRARY, YOU, at_rest(None)) for entry in entries]


def _search_theirs(run: Run, search: effects.Search, most: int) -> None:
    """You search that player's library, which must be wholly known."""
    game, seat = run.game, run.players[0]
    cards = known_in_library(game, seat)
    if game.player(seat).library_size != len(cards):
        raise Undecided("hidden")
    options = [] if count_rules(game, "no search", YOU) else _fitting(run, cards, search.filter)
    options = in_order_for(game.board, options, "choose")
    found = game.choose_some(options, most * search.must_find, most)
    run.decide("search", found)
    shuffle(game, seat)
    _leave_on_top(run, found)


def _leave_on_top(run: Run, found: list[GameObject]) -> None:
    """The cards wait there for the next instructions to move them."""
    send(run.game, found, "top")
    run.follow_to_new_zone(found)
    run.memory.pile = run.that


def _find_nothing(run: Run) -> None:
    run.speak_of([])
    run.memory.pile = []


def _found_in_graveyard(run: Run, search: effects.Search) -> bool:
    """Whether you take the card from there, and leave the library alone."""
    game = run.game
    options = _fitting(run, game.board.zone(YOU, Zone.GRAVEYARD), search.filter)
    found = game.choose_some(options, 0, 1)
    if options:
        run.decide("search", found, "graveyard")
    run.speak_of(found)
    return bool(found)


@handles(effects.Shuffle)
def _shuffle(run: Run, instruction: effects.Shuffle) -> None:
    for player in run.seats(instruction.who):
        run.lost_track |= any(o.zone is Zone.LIBRARY and run.current(o) for o in run.that)
        shuffle(run.game, player)
