"""The library's questions."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from castable.api.inquiry import certain, every_way, inquire
from castable.api.naming import face_named, objects_named
from castable.api.payment import Payment
from castable.api.play import Play, kept, plays_of
from castable.api.position import Position, state_of
from castable.api.sequences import sequences
from castable.api.settings import QuestionSettings
from castable.api.wishes import as_list, cost_asked, cost_named, doubts_about, ways_to_play
from castable.board.context import Undecided
from castable.casting.doubts import unread_in
from castable.collector import pause, resume
from castable.legality.analysis import Analysis
from castable.legality.keeping import affordable_together
from castable.legality.objectives import Keep, Wishes
from castable.legality.paying import best
from castable.payment.solve import Engine
from castable.referee import Referee
from castable.structs import replace
from castable_models.errors import UnsureError
from castable_models.position.state import PROMPT_ID, GameState, Id, Prompt

_DISTURBED = "Paying changes what the mana sources can do, and no way was found or ruled out."


def legal_plays(
    position: Position, *, engine: Engine = "auto", time_limit: float | None = None
) -> list[Play]:
    """Every legal or unsure play. Payments are worked out when they are asked for."""
    was_on = pause()
    try:
        with QuestionSettings(engine, time_limit):
            return plays_of(inquire(state_of(position), near=position._near))
    finally:
        resume(was_on)


def why(
    position: Position, card: Id, *, engine: Engine = "auto", time_limit: float | None = None
) -> list[Play]:
    """Every way to play the card, illegal ones too, each with its verdict and reasons.

    If a face is named, its plays come first, and then those of the card's other parts.
    """
    with QuestionSettings(engine, time_limit):
        return all_ways_of(inquire(state_of(position)), card)


def all_ways_of(analysis: Analysis, card: Id) -> list[Play]:
    named, others = _ways_by_face(analysis, card, ())
    return named + others


def ways_of(analysis: Analysis, card: Id, spared: Collection[Id] = ()) -> list[Play]:
    """The ways to play the card or, if one of its faces is named and has any, that face."""
    named, others = _ways_by_face(analysis, card, spared)
    return named or others


def _ways_by_face(
    analysis: Analysis, card: Id, spared: Collection[Id]
) -> tuple[list[Play], list[Play]]:
    """The plays of what is named, and of the card's other parts.

    A spared copy is passed over, if the name fits another in its zone.
    """
    objects = objects_named(analysis.board, card)
    free = {(obj.zone, obj.controller) for obj in objects if obj.id not in spared}
    objects = [o for o in objects if o.id not in spared or (o.zone, o.controller) not in free]
    face = face_named(objects[0], card)
    plays = [Play(way) for way in every_way(analysis, [obj.id for obj in objects])]
    named = [play for play in plays if face in (None, play.face)]
    return named, [play for play in plays if face not in (None, play.face)]


def pay(
    position: Position,
    cost: str,
    *,
    x: int | None = None,
    keep: Sequence[Id | Play] = (),
    spare: Sequence[Id] = (),
    objective: str | None = None,
    values: Mapping[Id, int] | None = None,
    weights: Mapping[str, int] | None = None,
    engine: Engine = "auto",
    time_limit: float | None = None,
) -> Payment | None:
    """The best payment of a cost that belongs to no play; None if it is proved that none exists."""
    with QuestionSettings(engine, time_limit):
        play = play_of_cost(state_of(position), cost_asked(cost))
        return play.pay(
            x=x, keep=keep, spare=spare, objective=objective, values=values, weights=weights
        )


def play_of_cost(state: GameState, cost: Prompt) -> Play:
    """The play that pays this cost, in place of any prompt that the state has."""
    cost = replace(cost, priority=cost.priority and state.has_priority)
    return Play(every_way(inquire(replace(state, prompt=cost)), [PROMPT_ID])[0])


def can_pay(
    position: Position,
    plays: Iterable[Id | Play],
    *,
    in_sequence: bool = False,
    engine: Engine = "auto",
    time_limit: float | None = None,
) -> bool:
    """Whether these plays, cards or costs can all be paid, whatever their timing and targets.

    `in_sequence` judges each as it will be after those before it, in the order that works.
    """
    with QuestionSettings(engine, time_limit):
        return _can_pay(inquire(state_of(position)), as_list(plays), in_sequence)


def _can_pay(analysis: Analysis, items: list[Id | Play], in_sequence: bool) -> bool:
    with analysis.question(), certain():
        ways = tuple(ways_to_play(analysis, kept(item)) for item in items)
        proved = True
        try:
            orders = sequences(analysis, list(map(kept, items))) if in_sequence else [ways]
            answer = _in_some_order(analysis, orders, in_sequence) if ways else True
            paid, proved = bool(answer), answer is not None
            undecided = (
                None
                if paid
                else analysis.resources.take_doubt() or analysis.resources.sources.doubt
            )
        except Undecided as error:
            paid, undecided = False, error
        others = [] if paid else _beyond_reckoning(analysis, items, ways, not proved)
        if any(_is_paid_first(play, rest, in_sequence) for play, rest in others):
            return True
        if undecided:
            raise undecided
        doubts = [doubt for each in ways for doubt in doubts_about(analysis.board, each, paid)]
        doubts += [play.reasons[0] for play, _ in others if play.verdict == "unsure"]
    if doubts:
        raise UnsureError(doubts[0].message)
    if not proved:
        raise UnsureError(_DISTURBED)
    return paid


def _in_some_order(analysis: Analysis, orders: Iterable[Keep], in_sequence: bool) -> bool | None:
    answer: bool | None = False
    for order in orders:
        found = affordable_together(analysis, order, Referee(analysis.board), not in_sequence)
        if found:
            return True
        answer = None if found is None else answer
    return answer


def _beyond_reckoning(
    analysis: Analysis, items: list[Id | Play], ways: Keep, priced_too: bool
) -> list[tuple[Play, list[Id | Play]]]:
    """The plays of these cards that have no price on the board as it is, each with the other cards.

    A mana ability has to come first, as when it discards the card, or the play is in doubt. With
    `priced_too`, the plays that have a price are given as well.
    """
    found = []
    for at, (item, priced) in enumerate(zip(items, ways, strict=True)):
        keys = set() if priced_too else {way.key for way in priced}
        if isinstance(item, Play):
            plays = [
                play for play in map(Play, every_way(analysis, [item.id])) if play.key == item.key
            ]
        elif cost_named(analysis.board, item):
            continue
        else:
            plays = ways_of(analysis, item)
            casts = [play for play in plays if play.action == "cast"]
            plays = casts if any(way.proposal.attempt.action == "cast" for way in priced) else plays
        rest = items[:at] + items[at + 1 :]
        found += [(p, rest) for p in plays if p.key not in keys and p.verdict != "illegal"]
    return found


def _is_paid_first(play: Play, rest: list[Id | Play], in_sequence: bool) -> bool:
    if play.verdict != "legal":
        return False
    if in_sequence:
        return play.pay(keep=rest) is not None
    analysis = play._ruling.candidate.analysis
    wishes = Wishes(
        keep=tuple(ways_to_play(analysis, kept(i)) for i in rest), weigh_other_plays=False
    )
    return best(play._ruling.candidate, play._ruling.choice, wishes) is not None


def unread(position: Position) -> list[tuple[str, str]]:
    """Each card and line that could bear on the answer and cannot be read."""
    return unread_in(inquire(state_of(position)).board)
