"""The same play on boards where a choice that the position leaves out has been filled in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.casting import propose
from castable.casting.doubts import bearing
from castable.casting.judging import doubt, doubt_of
from castable.casting.keys import key_of
from castable.casting.proposal import Announcement, Proposal
from castable.casting.total_cost import Pricer
from castable.game.edits import with_entry
from castable.legality.analysis import Analysis
from castable.legality.candidate import Candidate
from castable.legality.order_analysis import has_fixed_price
from castable_models.oracle.choices import Options, options_of
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Touches
from castable_models.vocabulary.casting import CostModifier
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone

MOST_CASES = 36
"""How many combinations of choices are tried for one verdict: two colours or land types."""


def open_choice(board: Board, doubts: Sequence[Reason]) -> tuple[GameObject, Options] | None:
    """A permanent that these doubts name, whose choice is unstated and has few options."""
    named = {doubt.card for doubt in doubts if doubt.code == "hidden"}
    for obj in board.objects(Zone.BATTLEFIELD) if named else ():
        if obj.name in named and (options := _options(board, obj)):
            return obj, options
    return None


def open_figures(board: Board, proposal: Proposal) -> tuple[Reason, ...]:
    """The unstated colours and types that could change a legal play's price or range."""
    lines = [line for line in bearing(board) if line[1].aspect]
    if not lines or proposal.attempt.action == "land":
        return ()
    if proposal.has_x or proposal.repeatable:
        for source, line in lines:
            if Touches.MORE_MANA in line.touches:
                return (doubt_of(source, line),)
    if has_fixed_price(board, proposal):
        return ()
    pricer = Pricer(board, lambda obj: obj)
    with suppress(Undecided):
        pricer.prices(proposal, Announcement(proposal.attempt))
    found = pricer.doubt
    is_theirs = found and any([line.lacks == (found.card, found.text) for _, line in lines])
    return (doubt(found),) if found and is_theirs else ()


def _options(board: Board, obj: GameObject) -> Options:
    entry = obj.entry
    if entry.card is None or entry.chosen or entry.face_down:
        return ()
    key = _options, entry.card, entry.face, obj.controller
    found: Options | None = board.memo.get(key)
    if found is None:
        ids = [str(player.id) for player in board.state.players]
        you = ids.pop(obj.controller)
        found = options_of(entry.card.faces[entry.face], you, tuple(ids), board.state)
        board.memo[key] = found
    return found


def first_case(candidate: Candidate, doubts: Sequence[Reason]) -> Candidate | None:
    """The play as every copy of a permanent that the doubts name takes its first option."""
    board = candidate.analysis.board
    found = open_choice(board, doubts)
    if found is None:
        return None
    chooser, options = found
    named = [obj for obj in board.objects(Zone.BATTLEFIELD) if obj.entry.card is chooser.entry.card]
    choosers = tuple([obj for obj in named if _options(board, obj) == options])
    return next(supposing(candidate, choosers, options))


def supposing(
    candidate: Candidate, choosers: tuple[GameObject, ...], options: Options
) -> Iterator[Candidate | None]:
    """The play as they all take each option in turn; None where it is not the same play."""
    analysis, proposal = candidate.analysis, candidate.proposal
    key = key_of(proposal)
    for chosen in options:
        case = analysis.memo.get((choosers, chosen))
        if not isinstance(case, Analysis):
            state = analysis.board.state
            for chooser in choosers:
                state = with_entry(state, chooser, chosen=chosen)
            board = analysis.board.after(state)
            case = analysis.memo[choosers, chosen] = Analysis(
                board, analysis.payer, analysis.time_limit, None, analysis.apart, analysis.marked
            )
        if not candidate.native:
            yield Candidate(case, proposal, native=False)
            continue
        obj = case.board.by_id(proposal.object.id)
        twins = propose(case.board, obj, everything=True) if obj else []
        yield next((Candidate(case, twin) for twin in twins if key_of(twin) == key), None)


def pays_alike(candidate: Candidate, case: Candidate) -> bool:
    """Whether a payment that rests on no choice is still one in this case, at the same price."""
    proposal, board, supposed = candidate.proposal, candidate.analysis.board, case.analysis.board
    if proposal.has_x or proposal.repeatable or proposal.costs != case.proposal.costs:
        return False
    if proposal.modifiers or supposed.statics(CostModifier):
        return False
    alike = case.analysis.memo.get((pays_alike, board))
    if not isinstance(alike, bool):
        alike = case.analysis.memo[pays_alike, board] = _keeps_its_sources(board, supposed)
    return alike


def _keeps_its_sources(board: Board, supposed: Board) -> bool:
    pairs = zip(
        board.zone(YOU, Zone.BATTLEFIELD), supposed.zone(YOU, Zone.BATTLEFIELD), strict=True
    )
    return all(
        old.traits.colors == new.traits.colors
        and old.traits.types <= new.traits.types
        and set(old.traits.of(ManaAbility)) <= set(new.traits.of(ManaAbility))
        for old, new in pairs
        if old.traits is not new.traits
    )


def supposed_in(case: Candidate, candidate: Candidate) -> str:
    """The choices that the case fills in: "white for Thriving Isle"."""
    boards = candidate.analysis.board, case.analysis.board
    before, after = [board.objects(Zone.BATTLEFIELD) for board in boards]
    return " and ".join(
        f"{' and '.join(map(str, new.entry.chosen))} for {new.name}"
        for old, new in zip(before, after, strict=True)
        if old.entry.chosen != new.entry.chosen
    )
