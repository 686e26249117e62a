"""Instructions that go by a word: a chosen type or colour, or a card's name."""

from collections import Counter

from castable.resolving.defaults import best_to_have, types_in_order
from castable.resolving.instructions.cards import draw, put
from castable.resolving.run import Run, handles
from castable.resolving.zones import known_in_library, shuffle
from castable_models.mana import COLOR_WORDS
from castable_models.position.state import YOU
from castable_models.vocabulary.effects import ChooseWord, Extract, Reach
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.type_words import CREATURE_TYPES

_SEEN = (Zone.BATTLEFIELD, Zone.STACK, Zone.HAND, Zone.GRAVEYARD, Zone.LIBRARY)


@handles(ChooseWord)
def _choose_word(run: Run, choice: ChooseWord) -> None:
    """The default is your commonest creature type, or the commonest colour of your opponents'."""
    board = run.game.board
    seen = [obj for zone in _SEEN for obj in board.objects(zone)]
    if choice.kind == "color":
        theirs = [obj for obj in seen if obj.controller != run.controller]
        counts = Counter(color for obj in theirs for color in obj.traits.colors)
        options = sorted(COLOR_WORDS, key=lambda word: -counts[COLOR_WORDS[word]])
    elif choice.kind == "parity":
        options = ["even", "odd"]
    elif choice.kind == "card name":  # It is sought in your library, and any other name misses.
        cards = known_in_library(run.game, run.controller)
        options = [*dict.fromkeys(card.name for card in best_to_have(board, cards)), "none"]
    else:
        weights: Counter[str] = Counter()
        for obj in seen:
            weight = 100 if obj.zone is Zone.BATTLEFIELD else 1
            for kind in sorted(obj.traits.types & CREATURE_TYPES):
                weights[kind] += weight if obj.controller == run.controller else 0
        # The types that nothing has are all alike.
        unused = sorted(CREATURE_TYPES - set(weights))[:1]
        options = [kind.title() for kind in (*dict(weights.most_common()), *unused)]
        options = types_in_order(board, run.source, options)
    word = run.game.choose(options, run.controller)
    run.decide(choice.kind, answer=word)
    run.chosen = (word,)


@handles(Extract)
def _extract(run: Run, extract: Extract) -> None:
    """You may leave any of the cards (CR 107.1c)."""
    game, named = run.game, run.as_it_was or run.that
    names = {name for obj in named for name in obj.traits.names}
    for seat in run.seats(extract.whose) if named or run.lost_track else ():
        if run.controller != YOU or any(obj.entry.card is None for obj in named):
            run.gap("which cards an opponent finds", hidden=True)
            return
        player, library = game.player(seat), known_in_library(game, seat)
        if player.library_size != len(library) or not all(entry.card for entry in player.hand):
            reach = Reach.CARDS if seat == YOU else Reach.NOTHING
            run.gap("the unknown cards that are searched", reach, optional=True, hidden=True)
        cards = [*game.board.zone(seat, Zone.GRAVEYARD), *game.board.zone(seat, Zone.HAND)]
        cards += library
        alike = [card for card in cards if card.entry.card and names & set(card.traits.names)]
        found = game.choose_some(alike, 0, None)
        run.decide("search", found)
        put(run, found, "exile")
        shuffle(game, seat)
        draw(run, seat, sum(extract.draws and card.zone is Zone.HAND for card in found))
