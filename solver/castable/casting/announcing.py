"""Modes, splices, X and targets: the rest of a proposal's announcement (CR 601.2b-e, 700.2)."""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import holds, value
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.board.reasons import Reason
from castable.budget import WORK, OutOfWorkError, Share, spend
from castable.casting.aiming import TargetTests, aim, slots_for, with_shields
from castable.casting.choosing import player_of
from castable.casting.judging import applies, doubt, mentions, unread
from castable.casting.parts import recipe_of
from castable.casting.proposal import Announcement, Proposal
from castable.casting.reports import Candidates, TargetWard
from castable.casting.targets import Aim, is_lure, legal_targets, lures
from castable.casting.tolls import wards_on
from castable.structs import replace
from castable_models.oracle.facts import helps_its_target
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.abilities import Plays, Touches, Unread
from castable_models.vocabulary.casting import Escalate, Splice
from castable_models.vocabulary.costs import Costs
from castable_models.vocabulary.demands import Ward
from castable_models.vocabulary.targets import Modes, Target, Targeting
from castable_models.vocabulary.terms import Aims, TargetCount, Targets, TimesPaid, Zone, walk

_TOO_MANY = Reason("limit", None, "There are too many ways to choose its modes to try them all.")
_NO_MODES = Reason("targets", "700.2", "It has no modes to choose.")
_NOT_THESE_MODES = Reason("targets", "700.2", "These modes cannot be chosen together.")
_NO_TARGETS = Reason("targets", "601.2c", "It takes no targets.")


def announce(
    board: Board,
    proposal: Proposal,
    x: int = 0,
    target_tests: TargetTests = (),
    modes: Sequence[int] | None = None,
    targets: Sequence[Id] | None = None,
    spliced: Sequence[Id] = (),
    repeats: tuple[tuple[str, int], ...] = (),
) -> list[Announcement] | Reason:
    """The allowed choices for this X, or why there is none.

    There is one for each distinct extra cost, and each way in which the `target_tests` come
    out. `modes`, `targets` and `spliced` are the caller's own choices.
    """
    attempt = attempt_with_x(board, proposal, x) if x else proposal.attempt
    targeting = proposal.targeting
    if repeats and mentions(targeting, TimesPaid):
        attempt = replace(attempt, repeats=repeats)
    if not (targeting.targets or targeting.modes or proposal.checks or spliced):
        return _NO_MODES if modes else _NO_TARGETS if targets else [Announcement(attempt)]
    context = Context(board, attempt.subject, attempt)
    if (
        not (targeting.modes or proposal.checks or target_tests or spliced or modes)
        and targets is None
    ):
        aimed = aim(
            targeting.targets, context, helps_its_target(proposal.ability or proposal.faces)
        )
        if isinstance(aimed, Reason):
            return aimed
        return [Announcement(replace(attempt, targets=aims), (), (), why) for aims, why in aimed]
    given = None if targets is None else _look_up(board, targets)
    if isinstance(given, Reason):
        return given
    added = _splice(board, proposal, spliced) if spliced else ((), (), ())
    if isinstance(added, Reason):
        return added
    if proposal.checks:
        target_tests = (*target_tests, *_tested(board, proposal, attempt))
    kind = helps_its_target(proposal.ability or proposal.faces)
    sets = _mode_sets(proposal, context, modes, bool(target_tests) or given is not None)
    if isinstance(sets, Reason):
        return sets
    found, failure = [], _NOT_THESE_MODES
    for numbers, asked, costs, doubts in sets:
        kinds = targets_helped(targeting, numbers, kind) + (kind,) * len(added[0])
        aimed = aim(targeting.targets + asked + added[0], context, kinds, target_tests, given)
        if isinstance(aimed, Reason):
            failure = aimed
            continue
        for aims, unsure in aimed:
            made = replace(attempt, targets=aims)
            checked = _checked(board, proposal, made) if proposal.checks else ()
            if isinstance(checked, Reason):
                failure = checked
                continue
            unsure += doubts + checked + added[2]
            found.append(Announcement(made, numbers, costs + added[1], unsure, tuple(spliced)))
    return found or failure


def targets_helped(targeting: Targeting, numbers: Sequence[int], kind: bool) -> tuple[bool, ...]:
    """For each instance of "target" with these modes, whether it seems good for its target."""
    kinds = [kind] * len(targeting.targets)
    if targeting.modes:
        for number in numbers:
            mode = targeting.modes.modes[number - 1]
            kinds += [helps_its_target(mode)] * len(mode.targets)
    return tuple(kinds)


def attempt_with_x(board: Board, proposal: Proposal, x: int) -> Attempt:
    """The proposal's attempt once this X is announced (CR 202.3e)."""
    old, shown = proposal.attempt, proposal.shown
    subject = old.subject
    if shown is not None and shown.mana_cost is not None and shown.mana_cost.xs:
        subject = board.as_spell(proposal.object, traits=shown, x=x)
    return Attempt(old.action, subject, old.zone, old.keywords, x)


def _look_up(board: Board, ids: Sequence[Id]) -> list[Aim] | Reason:
    numbers = {player.id: number for number, player in enumerate(board.state.players)}
    numbers.setdefault("opponent", 1)
    aims: list[Aim] = []
    for id in ids:
        found = board.by_id(id) or numbers.get(id)
        if found is None:
            return Reason("targets", "601.2c", f"There is no object or player {id!r} to target.")
        aims.append(found)
    return aims


def _tested(board: Board, proposal: Proposal, attempt: Attempt) -> TargetTests:
    return [
        (term.filter, Context(board, source, attempt))
        for check in proposal.checks
        for source, plays, condition in check.ways
        for term in walk((plays, condition))
        if isinstance(term, Aims | Targets | TargetCount)
    ]


def _checked(board: Board, proposal: Proposal, attempt: Attempt) -> tuple[Reason, ...] | Reason:
    """CR 601.2e: the doubts that are left, or why the proposal turns out illegal."""
    doubts: tuple[Reason, ...] = ()
    for check in proposal.checks:
        verdicts = [
            applies(board, attempt.subject if source is proposal.attempt.subject else source,
                    plays, condition, attempt)
            for source, plays, condition in check.ways
        ]  # fmt: skip
        applied = any(verdict is True for verdict in verdicts)
        unsure = [verdict for verdict in verdicts if isinstance(verdict, Reason)]
        if unsure and not applied:
            doubts += (unsure[0],)
        elif applied != check.wanted:
            return check.reason
    return doubts


ModeSet = tuple[tuple[int, ...], tuple[Target, ...], Costs, tuple[Reason, ...]]
"""Modes by number, with their targets, their costs and the doubts about how many may be chosen."""


def _mode_sets(
    proposal: Proposal, context: Context, wanted: Sequence[int] | None, every: bool
) -> list[ModeSet] | Reason:
    """The sets of modes worth trying: `every` one, or one for each cost."""
    modes = proposal.targeting.modes
    if modes is None:
        return _NO_MODES if wanted else [((), (), (), ())]
    least, most, doubts = _how_many(modes, context)
    escalate = () if proposal.ability else context.source.traits.of(Escalate)
    spent, unsaid = _spent_modes(modes, context.source)
    doubts += unsaid
    if wanted is None:
        usable = [number for number in usable_modes(modes, context) if number not in spent]
        picks = _picks(modes, usable, least, most)
    elif _are_allowed(modes, wanted, least, most) and spent.isdisjoint(wanted):
        usable, picks = [], iter([tuple(sorted(wanted))])
    else:
        return _NOT_THESE_MODES
    priced = escalate or any(mode.cost for mode in modes.modes)
    every = every or any(t.another or t.relation for m in modes.modes for t in m.targets)
    sets: dict[object, ModeSet] = {}
    try:
        with Share(WORK // 15):
            for numbers in picks:
                chosen = [modes.modes[number - 1] for number in numbers]
                costs = tuple(part for mode in chosen for part in mode.cost)
                for ability in escalate:  # CR 702.120a
                    costs += ability.cost * max(0, len(chosen) - 1)
                asked = tuple(target for mode in chosen for target in mode.targets)
                sets.setdefault((costs, asked) if every else costs, (numbers, asked, costs, doubts))
                if not (every or priced):
                    break
                spend(200)  # Each is then aimed and priced.
    except OutOfWorkError:
        sets[OutOfWorkError] = ((), (), (), (*doubts, _TOO_MANY))
    if sets:
        return list(sets.values())
    message = f"It needs {least} of its modes, and {len(usable)} of them can have legal targets."
    reason = Reason("targets", "700.2a", message, need=least, have=len(usable))
    blocked = [mode for number, mode in enumerate(modes.modes, 1) if number not in usable]
    shielded = with_shields(reason, [t for mode in blocked for t in mode.targets], context)
    return replace(shielded, rule=reason.rule)


def _spent_modes(modes: Modes, source: GameObject) -> tuple[set[int], tuple[Reason, ...]]:
    """Those that `used` lists as chosen before, or the doubt if it does not say which."""
    used = source.entry.used
    if not modes.once_each or not used:
        return set(), ()
    numbers = range(1, len(modes.modes) + 1)
    spent = {n for n in numbers if used is not True and f"mode {n}" in used}
    return spent, () if spent else (doubt(Undecided("hidden", source.name, "the modes chosen")),)


def _how_many(modes: Modes, context: Context) -> tuple[int, int, tuple[Reason, ...]]:
    least, most, doubts = modes.least, modes.most, ()
    try:
        for condition, fewest, greatest in modes.instead:
            try:
                if holds(condition, context):
                    least, most = fewest, greatest
            except Undecided:
                if fewest != least:  # Permission to choose more never makes a play illegal.
                    raise
        return max(0, value(least, context)), value(most, context), doubts
    except Undecided as undecided:
        return 0, len(modes.modes), (doubt(undecided),)


def usable_modes(modes: Modes, context: Context) -> list[int]:
    """CR 700.2a: the modes that can have legal targets, the sure ones first.

    Of those, one that could only be aimed at the wrong player's side comes last.
    """
    usable: list[tuple[bool, bool, int]] = []
    for number, mode in enumerate(modes.modes, 1):
        kind = helps_its_target(mode)
        aimed = aim(mode.targets, context, kind) if mode.targets else [((), ())]
        if not isinstance(aimed, Reason):
            aims = aimed[0][0]
            astray = bool(aims) and (player_of(aims[-1]) == YOU) != kind
            usable.append((all([doubts for _, doubts in aimed]), astray, number))
    return [number for _, _, number in sorted(usable)]


def _picks(modes: Modes, usable: list[int], least: int, most: int) -> Iterator[tuple[int, ...]]:
    pick = combinations_with_replacement if modes.repeatable else combinations
    weighted = any(mode.weight != 1 for mode in modes.modes)
    longest = most if modes.repeatable else min(most, len(usable))
    for count in range(1 if weighted else max(1, least), (longest if usable else 0) + 1):
        spend(count)
        for numbers in pick(usable, count):
            spend(1 + count // 4)
            if least <= sum(modes.modes[number - 1].weight for number in numbers) <= most:
                yield tuple(sorted(numbers))
    if not least:
        yield ()


def _are_allowed(modes: Modes, numbers: Sequence[int], least: int, most: int) -> bool:
    if not all(1 <= number <= len(modes.modes) for number in numbers):
        return False
    if not modes.repeatable and len(set(numbers)) < len(numbers):  # CR 700.2d
        return False
    return least <= sum(modes.modes[number - 1].weight for number in numbers) <= most


def splices(board: Board, proposal: Proposal) -> list[tuple[GameObject, Splice]]:
    """The cards in your hand that may be spliced onto it (CR 702.47a)."""
    attempt = proposal.attempt
    if attempt.action != "cast":
        return []
    return [
        (card, splice)
        for card in board.zone(YOU, Zone.HAND)
        for splice in card.traits.of(Splice)
        if card is not proposal.object
        and applies(board, card, Plays(filter=splice.onto), splice.condition, attempt) is True
    ]


def _splice(
    board: Board, proposal: Proposal, ids: Sequence[Id]
) -> tuple[tuple[Target, ...], Costs, tuple[Reason, ...]] | Reason:
    """The targets, costs and doubts that splicing these cards adds."""
    offered = {card.id: (card, splice) for card, splice in splices(board, proposal)}
    targets: tuple[Target, ...] = ()
    costs: Costs = ()
    doubts: tuple[Reason, ...] = ()
    for id in ids:
        if id not in offered:
            return Reason("permission", "702.47b", f"{id!r} cannot be spliced onto it.")
        card, splice = offered.pop(id)
        targeting = recipe_of(at_rest(card.entry.card)).targeting
        targets, costs = targets + targeting.targets, costs + splice.cost
        lines = [u.text for u in card.traits.of(Unread) if Touches.OWN_TARGETS in u.touches]
        lines += ["the modes of a spliced card"] if targeting.modes else []
        doubts += tuple(unread(card.name, line) for line in lines)
    return targets, costs, doubts


def candidates(board: Board, proposal: Proposal, x: int = 0) -> list[Candidates]:
    """What each instance of "target" may be, taken alone: the play's own, then each mode's."""
    targeting = proposal.targeting
    if not (targeting.targets or targeting.modes):
        return []
    attempt = attempt_with_x(board, proposal, x) if x else proposal.attempt
    context = Context(board, attempt.subject, attempt)
    lists: list[tuple[int | None, tuple[Target, ...]]] = [(None, targeting.targets)]
    if targeting.modes:
        lists += [(number, mode.targets) for number, mode in enumerate(targeting.modes.modes, 1)]
    found = []
    for number, targets in lists:
        for slot in slots_for(targets, context):
            pool = list(legal_targets(slot.target, context, kind=True))
            if len(targets) == 1 == slot.most and targeting.modes is None and lures(context):
                pool = [each for each in pool if is_lure(each[0], context)] or pool
            sure = tuple(id_of(board, aim) for aim, unsure in pool if not unsure)
            perhaps = tuple(id_of(board, aim) for aim, unsure in pool if unsure)
            wards = tuple(
                TargetWard(id_of(board, aim), due.card, due.toll.words if due.toll else None)
                for aim, _ in (pool if board.statics(Ward) else ())
                for due in wards_on(board, aim, attempt)
            )
            found.append(Candidates(number, slot.least, slot.most, sure, perhaps, wards))
    return found


def id_of(board: Board, aim: Aim) -> Id:
    """The id by which a position knows this object or player."""
    return board.state.players[aim].id if isinstance(aim, int) else aim.entry.id
