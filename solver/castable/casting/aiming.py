"""The allowed choices of targets for one list of instances (CR 601.2c)."""

from collections.abc import Hashable, Iterable, Sequence

from castable.board.context import Context, Undecided
from castable.board.evaluate import matches, value
from castable.board.reasons import Reason
from castable.budget import WORK, OutOfWorkError, Share
from castable.casting.choosing import (
    Choice,
    Slot,
    TargetSearch,
    as_given,
    is_known,
    is_settled,
    player_of,
)
from castable.casting.judging import applies, doubt, unread
from castable.casting.targets import (
    SHIELD_RULES,
    Aim,
    fitting,
    is_lure,
    legal_targets,
    lures,
    shield_of,
)
from castable.structs import replace
from castable_models.mana import COLOR_WORDS
from castable_models.position.state import YOU
from castable_models.vocabulary.continuous import Lure, Shield
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import Filter, HasColor

TargetTests = Sequence[tuple[Filter | None, Context]]
"""What cost modifiers test on targets. None stands for how many there are."""
Aimed = tuple[tuple[Aim, ...], tuple[Reason, ...]]
"""Targets, and why they may not be allowed after all."""

Helps = bool | tuple[bool, ...]
"""Whether the effect seems good for its targets: for all of them, or for each instance."""

_CUT_SHORT = Reason("limit", None, "There are too many ways to choose its targets to try them all.")
_NO_FIT = Reason("targets", "601.2c", "No choice of targets meets all that it asks of them.")
_LURED = Reason("targets", "601.2c", "An effect requires another target, which could be chosen.")
_NOT_THESE = Reason("targets", "601.2c", "These are not legal targets for it.")


def slots_for(targets: Iterable[Target], context: Context, kind: Helps = False) -> list[Slot]:
    """Those that this play asks for."""
    slots = []
    for index, target in enumerate(targets):
        slot = Slot(target, 0, 0)
        slot.helps = kind if isinstance(kind, bool) else kind[index]
        asked = applies(context.board, context.source, None, target.condition, context.attempt)
        if not asked:
            continue
        least, most = target.least, target.most
        try:
            slot.least = least if isinstance(least, int) else max(0, value(least, context))
            slot.most = most if most is None or isinstance(most, int) else value(most, context)
        except Undecided as undecided:
            slot.doubt, slot.most = doubt(undecided), None
        if asked is not True:
            slot.least, slot.doubt = 0, asked
        if target.relation and slot.least and not is_known(target.relation):
            slot.doubt = unread(context.source.name, target.relation)
        slots.append(slot)
    return slots


def aim(
    targets: Sequence[Target],
    context: Context,
    kind: Helps,
    target_tests: TargetTests = (),
    given: Sequence[Aim] | None = None,
) -> list[Aimed] | Reason:
    """One allowed choice for each way in which `target_tests` comes out, or why there is none."""
    if context.board.statics(Lure) and targets and (wanted := lures(context)):
        return _lured(targets, context, kind, (*target_tests, *wanted, (None, context)), given)
    return _aim(targets, context, kind, target_tests, given)


def can_aim(targets: Sequence[Target], context: Context) -> bool | None:
    """Whether there are legal targets enough, without choosing them.

    None if that is in doubt, or rests on a condition or on how the targets go together.
    """
    for target in targets:
        least = target.least
        if target.condition or target.another or target.relation or not isinstance(least, int):
            return None
        if not (target.most is None or isinstance(target.most, int)):
            return None
    found: bool | None = True
    for target in targets:
        missing, perhaps = target.least if isinstance(target.least, int) else 0, 0
        for _, unsure in legal_targets(target, context) if missing > 0 else ():
            if unsure:
                perhaps += 1
            elif (missing := missing - 1) == 0:
                break
        if missing > perhaps:
            return False
        found = None if missing > 0 else found
    return found


def _lured(
    targets: Sequence[Target],
    context: Context,
    kind: Helps,
    target_tests: TargetTests,
    given: Sequence[Aim] | None,
) -> list[Aimed] | Reason:
    """CR 601.2c: once the number of targets is set, one must be a lure if one can."""
    every = _aim(targets, context, kind, target_tests, None)
    found = every if given is None else _aim(targets, context, kind, target_tests, given)
    if isinstance(every, Reason) or isinstance(found, Reason):
        return found

    def obeys(aims: tuple[Aim, ...]) -> bool:
        return any(is_lure(each, context) for each in aims)

    able = {len(aims) for aims, unsure in every if obeys(aims) and not unsure}
    return [each for each in found if obeys(each[0]) or len(each[0]) not in able] or _LURED


def _aim(
    targets: Sequence[Target],
    context: Context,
    kind: Helps,
    target_tests: TargetTests,
    given: Sequence[Aim] | None,
) -> list[Aimed] | Reason:
    slots = slots_for(targets, context, kind)
    doubts = tuple([slot.doubt for slot in slots if slot.doubt])
    tied = any(slot.target.another or slot.target.relation for slot in slots)
    if not (tied or target_tests) and given is None:
        choice = _first(slots, context)
        return choice if isinstance(choice, Reason) else [_aimed(choice, doubts)]
    for slot in slots:
        slot.pool = sorted(
            legal_targets(slot.target, context, slot.helps), key=lambda c: bool(c[1])
        )
        if len(slot.pool) < slot.least:
            return _too_few(slot, len(slot.pool), context)
    x = context.attempt.x if context.attempt else 0
    if given is not None:
        dealt = as_given(slots, given, x)
        return _NOT_THESE if dealt is None else [_aimed(dealt, doubts)]
    try:
        return _searched(slots, x, target_tests, doubts) or _NO_FIT
    except Undecided:  # The objects of which enough is known may do.
        for slot in slots:
            slot.pool = [each for each in slot.pool if is_settled(each[0], slots)]
        if found := _searched(slots, x, target_tests, doubts):
            return found
        raise


def _aimed(choice: Choice, doubts: tuple[Reason, ...]) -> Aimed:
    return tuple([aim for aim, _ in choice]), doubts + tuple([d for _, d in choice if d])


def _first(slots: list[Slot], context: Context) -> Choice | Reason:
    """Where the instances do not bear on each other: few targets, and sure ones first."""
    choice: Choice = ()
    for slot in slots:
        if not slot.least:
            choice += _optional(slot, context)
            continue
        sure, unsure = [], []
        for candidate in legal_targets(slot.target, context, slot.helps):
            if candidate[1]:
                unsure.append(candidate)
                continue
            sure.append(candidate)
            if len(sure) == slot.least:
                break
        found = (*sure, *unsure)[: slot.least]
        if len(found) < slot.least:
            return _too_few(slot, len(found), context)
        choice += found
    return choice


def _optional(slot: Slot, context: Context) -> Choice:
    """For "up to": one target, if there is a sure one on the side that it is meant for."""
    if slot.doubt or (slot.most is not None and slot.most < 1):
        return ()
    for target, unsure in legal_targets(slot.target, context, slot.helps):
        if not unsure:
            return ((target, None),) if (player_of(target) == YOU) == slot.helps else ()
    return ()


def _searched(
    slots: list[Slot], x: int, target_tests: TargetTests, doubts: tuple[Reason, ...]
) -> list[Aimed]:
    told: dict[Aim, tuple[int, ...]] = {}

    def classify(aim: Aim) -> tuple[int, ...]:
        if aim not in told:
            tests = [_passes(test, aim, context) for test, context in target_tests]
            told[aim] = (*tests, aim + 1 if isinstance(aim, int) else 0)
        return told[aim]

    found: dict[Hashable, Aimed] = {}
    try:
        with Share(WORK // 15):
            for choice in TargetSearch(slots, x, classify if target_tests else None).choices():
                aims, unsure = _aimed(choice, ())
                outcome: Hashable = None
                if target_tests:
                    counted = len(aims) if any(test is None for test, _ in target_tests) else 0
                    outcome = (counted, *map(sum, zip(*map(classify, set(aims)), strict=True)))
                if outcome not in found or (found[outcome][1] != doubts and not unsure):
                    found[outcome] = (aims, doubts + unsure)
                if not target_tests and not unsure:
                    break
    except OutOfWorkError:
        found[OutOfWorkError] = ((), (_CUT_SHORT,))
    return list(found.values())


def _passes(test: Filter | None, aim: Aim, context: Context) -> int:
    if test is None or isinstance(aim, int):
        return int(test is None)
    try:
        return matches(test, aim, context)
    except Undecided:
        return 1 << 20  # Apart from both; pricing meets the same doubt and reports it.


def _too_few(slot: Slot, have: int, context: Context) -> Reason:
    need = slot.least
    message = f"It needs {need} legal targets, and there {'is' if have == 1 else 'are'} {have}."
    if need == 1:
        message = "It needs a target, and there is no legal one."
    reason = Reason("targets", "601.2c", message, need=need, have=have)
    return with_shields(reason, (slot.target,), context)


def with_shields(reason: Reason, targets: Iterable[Target], context: Context) -> Reason:
    """The reason, with the first few shields that keep something from being such a target."""
    found: dict[str, tuple[str, str]] = {}
    for target in targets:
        for fit, _ in fitting(target, context, False):
            if len(found) < 3 and isinstance(guard := shield_of(fit, target, context), tuple):
                bearer, shield = guard
                givers = context.board.granters(bearer.traits, shield)
                card = givers[0].name if givers else bearer.name
                who = "A player" if isinstance(fit, int) else bearer.name
                through = f", through {card}" if card != who else ""
                player = isinstance(fit, int) and shield.kind == "hexproof"
                rule = "702.11c" if player else SHIELD_RULES[shield.kind]
                found[f"{who} {_shield_in_words(shield)}{through}."] = rule, card
    if not found:
        return reason
    rule, card = next(iter(found.values()))
    return replace(reason, rule=rule, message=" ".join([reason.message, *found]), card=card)


def _shield_in_words(shield: Shield) -> str:
    if shield.kind == "untargetable":
        return "cannot be targeted"
    against = shield.against
    if isinstance(against, HasColor):
        color = next(word for word, letter in COLOR_WORDS.items() if letter == against.color)
        return f"has {shield.kind} from {color}"
    return f"has {shield.kind}"
