"""Casting a spell while another spell or ability resolves (CR 608.2g)."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import count, islice, tee

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import matches
from castable.board.objects import GameObject
from castable.board.printed import printed
from castable.casting.announcing import id_of
from castable.casting.prompts import answers
from castable.game import edits
from castable.game.events import Event
from castable.game.snapshot import Snapshot
from castable.legality import paying, ranges
from castable.legality.analysis import Analysis, Choice
from castable.legality.candidate import Candidate
from castable.legality.ruling import Ruling
from castable.legality.scored import ScoredPayment
from castable.payment.solve import Payer
from castable.resolving.aiming import aimings
from castable.resolving.playing import PaidPlay, mana_spent, put_into_effect, refereed
from castable.resolving.run import Run, handles
from castable.resolving.tolls import best_first
from castable.resolving.triggers import happen
from castable.resolving.zones import send, top_of
from castable.structs import replace
from castable_models.oracle.wards import read_toll
from castable_models.position.state import YOU, Entry, Prompt
from castable_models.vocabulary import effects
from castable_models.vocabulary.demands import Toll
from castable_models.vocabulary.terms import ANYTHING, Filter, StatIs, Zone

CASTING = "cast"
"""The `choice` of the decision."""


def offer(
    run: Run, card: GameObject, cost: Toll | None, keyword: str = "", such: Filter = ANYTHING
) -> bool:
    """Whether you cast it, as `such` a spell."""
    board, ways = _ways(run, card, cost, such)
    way = run.game.choose(ways)
    _take(run, card, board, way, keyword)
    return way is not None


def _ways(
    run: Run, card: GameObject, cost: Toll | None, such: Filter
) -> tuple[Board, Iterator[ScoredPayment | None]]:
    """The board with the prompt, and each answer to it. None is declining."""
    game, source = run.game, run.source.entry
    if run.controller != YOU or card.entry.card is None:
        raise Undecided("hidden")
    words, costs = (cost.words, cost.costs) if cost else ("normal", None)
    prompt = Prompt(source.card, source.face, words, costs, card.id)
    key = (game.state, prompt, such, run.x)
    if key not in game.listed:
        board = game.board.after(replace(game.state, prompt=prompt))
        analysis, context = Analysis(board, Payer()), run.context()
        ruled = [
            (candidate := Candidate(analysis, each), Ruling(candidate).verdict)
            for each in answers(board, prompt)
            if matches(such, each.attempt.subject, context)
        ]
        legal = [candidate for candidate, verdict in ruled if verdict == "legal"]
        is_unsure = any(verdict == "unsure" for _, verdict in ruled)
        is_unsure |= any(each.proposal.repeatable for each in legal)  # Those are not listed.
        game.listed[key] = board, is_unsure, tee(best_first(_casts(run, board, legal)), 1)[0]
    board, is_unsure, ways = game.listed[key]
    if is_unsure:
        run.gap(f"every way to cast {card.name}", optional=True)
    return board, copy(ways)


def _take(
    run: Run, card: GameObject, board: Board, way: ScoredPayment | None, keyword: str
) -> None:
    aims = way.total.attempt.targets if way else ()
    run.decide(CASTING, [card, *aims], _in_words(way) if way else "no")
    if way is not None:
        _cast(run, board, way, keyword)


def _in_words(way: ScoredPayment) -> str:
    modes, tapped = way.price.announcement.modes, way.receipt.tapped
    parts = [f"{way.proposal.face} for {way.price.shown or '{0}'}"]
    parts += [f"modes {', '.join(map(str, modes))}"] if modes else []
    return "; ".join(parts + ([f"tap {', '.join(tapped)}"] if tapped else []))


def _casts(run: Run, board: Board, candidates: list[Candidate]) -> Iterator[ScoredPayment]:
    """Each way to cast it, with each X, modes, targets and payment."""
    for candidate in candidates:
        for x in _xs(candidate):
            found = False
            for choice in _choices(run, board, candidate, x):
                for payment in paying.every(candidate, choice):
                    found = True
                    yield payment
            if not found:
                break


def _xs(candidate: Candidate) -> Iterable[int]:
    if not candidate.proposal.has_x:
        return (0,)
    least, most = ranges.least_x(candidate), ranges.stated_most(candidate)
    return count(least) if most is None else range(least, most + 1)


def _choices(run: Run, board: Board, candidate: Candidate, x: int) -> Iterator[Choice]:
    """The usual modes and targets first."""
    yield Choice(x)
    targeting, attempt = candidate.proposal.targeting, replace(candidate.proposal.attempt, x=x)
    if targeting.targets or targeting.modes:
        context = Context(board, attempt.subject, attempt)
        for modes, aims in aimings(targeting, context, lambda _, each: run.game.groups(each)):
            yield Choice(x, (), modes or None, tuple(id_of(board, aim) for aim in aims))


def _cast(run: Run, board: Board, way: ScoredPayment, keyword: str) -> None:
    said, total = way.price.announcement, way.total
    play = PaidPlay(way.proposal, total, way.steps, said.modes, way.price.repeats, said.spliced)
    paid = refereed(board, play)
    if keyword:
        attempt = replace(total.attempt, keywords=total.attempt.keywords | {keyword})
        play = replace(play, total=replace(total, attempt=attempt))
    unprompted = Snapshot(replace(paid.state, prompt=None), [run.game.board], paid.events)
    put_into_effect(run.game, play, unprompted)
    run.game.offered.append((play, len(mana_spent(play))))


@handles(effects.Cast)
def _offer(run: Run, cast: effects.Cast) -> None:
    if isinstance(cast.what, effects.Some):
        _offer_some(run, cast, cast.what)
        return
    cards = [card for card in run.objects(cast.what) if card.zone is not Zone.BATTLEFIELD]
    if cast.copy:  # The effect may have moved the card since it spoke of it.
        named = run.last_known(cast.what)
        cards = [now for each in named if (now := run.game.board.by_id(each.id))]
    run.done = False
    for card in cards:
        if cast.copy:
            run.done |= _offer_copy(run, card, cast.cost)
        elif card.zone is not Zone.STACK:
            _note_land(run, cast, card)
            cost = _energy_for(card) if cast.for_energy else cast.cost
            if offer(run, card, cost, cast.keyword, cast.spell):
                _was_cast(run, cast, card)


def _offer_some(run: Run, cast: effects.Cast, pick: effects.Some) -> None:
    """One after another, in any order. By default, the dearest that can be cast goes first."""
    game, run.done = run.game, False
    for _ in count() if pick.most is None else range(run.number(pick.most)):
        cards = [group[0] for group in game.groups(run.candidates(pick, run.controller))]
        if any(card.entry.card is None for card in cards):
            run.gap("whether an unknown card can be cast", optional=True, hidden=True)
        options: list[GameObject | None] = []
        for card in sorted(cards, key=lambda card: -card.traits.mana_value):
            if card.entry.card and card.zone not in (Zone.STACK, Zone.BATTLEFIELD):
                _note_land(run, cast, card)
                options += [card] * any(islice(_ways(run, card, cast.cost, cast.spell)[1], 2))
        chosen = game.choose([*options[:1], None, *options[1:]])
        if chosen is None:
            run.decide(CASTING, answer="no")
            return
        board, ways = _ways(run, chosen, cast.cost, cast.spell)
        _take(run, chosen, board, game.choose(filter(None, ways)), cast.keyword)
        _was_cast(run, cast, chosen)


def _note_land(run: Run, cast: effects.Cast, card: GameObject) -> None:
    faces = range(len(card.entry.card.faces)) if card.entry.card and cast.or_land else ()
    if any("land" in printed(card.entry.card, face).types for face in faces):
        run.gap(f"playing {card.name} as a land", optional=True)


def _energy_for(card: GameObject) -> Toll:
    if card.entry.card is not None and len(card.entry.card.faces) > 1:
        raise Undecided("unread")  # Each of its spells has a mana value of its own.
    amount = card.traits.mana_value
    return read_toll("pay " + "{e}" * amount) if amount else effects.FREE


def _was_cast(run: Run, cast: effects.Cast, card: GameObject) -> None:
    game, run.done = run.game, True
    run.memory.take([card])
    if cast.then_exiled:
        *below, item = game.state.stack
        game.state = replace(game.state, stack=(*below, replace(item, goes_to="exile")))


def _offer_copy(run: Run, card: GameObject, cost: Toll | None) -> bool:
    """The copy is made in the card's zone, and ceases to exist unless it is cast (CR 707.12)."""
    game = run.game
    if card.zone in (Zone.STACK, Zone.BATTLEFIELD):
        raise Undecided("unread")
    entry = Entry(game.new_id("copy"), card.entry.card, run.controller)
    game.state = edits.with_card(game.state, entry, card.zone, None)
    made = game.board.by_id(entry.id)
    assert made is not None
    try:
        is_cast = offer(run, made, cost)
    finally:
        game.state = edits.without(game.state, made) if game.holds(made) else game.state
    stack = [replace(e, copy=True) if e.entry.id == entry.id else e for e in game.state.stack]
    game.state = replace(game.state, stack=tuple(stack))
    return is_cast


@handles(effects.Cascade)
def _cascade(run: Run, cascade: effects.Cascade) -> None:
    game = run.game
    if run.controller != YOU:
        raise Undecided("hidden")
    below = _mana_value(run) if cascade.discover is None else run.number(cascade.discover) + 1
    passed, hit = _dig(run, below)
    exiled = passed + hit
    send(game, exiled, "exile")
    for card in [now for each in hit if (now := game.board.by_id(each.id))]:
        if (
            not offer(run, card, effects.FREE, such=StatIs("mana_value", "<", below))
            and cascade.discover is not None
        ):
            send(game, [card], "hand")
    left = [now for each in exiled if (now := game.board.by_id(each.id))]
    send(game, [card for card in left if card.zone is Zone.EXILE], "shuffled")
    run.lost_track = True
    if cascade.discover is not None:
        happen(game, [Event("discover")])


def _mana_value(run: Run) -> int:
    """Of the spell that has cascade. Once it has left the stack, its X is not known."""
    spell = run.current(run.source)
    cost = run.source.traits.mana_cost
    if (spell is None or spell.zone is not Zone.STACK) and cost and cost.xs:
        raise Undecided("unread")
    return (spell or run.source).traits.mana_value


def _dig(run: Run, below: int) -> tuple[list[GameObject], list[GameObject]]:
    """The top cards before the first nonland card that is cheap enough, and that card if any."""
    game, before = run.game, run.game.now
    cards: list[GameObject] = []
    while len(more := top_of(game, YOU, len(cards) + 1)) > len(cards):
        cards, last = more, more[-1]
        if last.entry.card is None:
            game.now, game.unseen = before, True
            raise Undecided("hidden")
        if "land" not in last.traits.types and last.traits.mana_value < below:
            return cards[:-1], [last]
    return cards, []


def offer_in_search(run: Run, card: GameObject) -> bool:
    """A card that may be cast from the library while you search it."""
    game, you = run.game, run.game.player(YOU)
    if card.entry in you.shuffled:  # A board holds only the cards whose places are known.
        rest = tuple(entry for entry in you.shuffled if entry is not card.entry)
        game.change(YOU, library=(*you.library, card.entry), shuffled=rest)
    return offer(Run(game, card, text=run.text), card, None)
