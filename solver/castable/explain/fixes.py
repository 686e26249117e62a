"""The least that a position would need for a play to be legal.

The numbers suggest it, and the amended position decides: an addition can change the cost itself,
or start a source that was idle.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from castable.board.board import Board
from castable.board.evaluate import partition
from castable.board.reasons import Fix, Reason
from castable.casting import propose
from castable.casting.doubts import weigh
from castable.casting.keys import key_of
from castable.casting.uses import LOYALTY_SPENT
from castable.explain import words
from castable.explain.additions import ANY_COUNTER, Addition, amended, specimen
from castable.explain.costs import amounts
from castable.explain.mana import type_words, types_for
from castable.explain.obstacles import Remedy, is_obstacle, remedied, remedies
from castable.explain.parts import GENERIC, CostParts, nearest_first
from castable.legality.analysis import Analysis, Choice
from castable.legality.candidate import LEGAL, Candidate
from castable.legality.verdict import find
from castable.payment.conflicts import Part
from castable.payment.encode.mana_kinds import substitutes_for
from castable.payment.solve import Payer
from castable.structs import replace
from castable_models.mana import MANA_TYPES
from castable_models.position.state import PLAYER_ZONES, YOU, GameState
from castable_models.vocabulary.costs import (
    FromLibrary,
    PayLife,
    PayPlayerCounters,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    Total,
    UntapSymbol,
    Use,
    Verb,
    is_own,
)
from castable_models.vocabulary.mana_abilities import SpendOnly
from castable_models.vocabulary.terms import (
    THIS,
    YOURS,
    Filter,
    HasColor,
    HasType,
    Non,
    Objects,
    Zone,
    all_of,
)

Additions = Counter[Addition]
Needs = Iterator[tuple[Addition, int]]

_ROUNDS = 3
_MOST_OBSTACLES = 6
_MOST_ADDED = 100
"""Of mana and objects. Beyond this a fix tells nobody anything."""
_USUAL_TYPES = ("artifact", "creature", "enchantment", "instant", "land", "sorcery", "battle")


def fixes_for(
    candidate: Candidate, choice: Choice, payer: Payer, reasons: Sequence[Reason]
) -> tuple[list[Remedy], list[Fix]]:
    """What would lift its timing and bans, and then pay for it. Nothing, unless that is enough."""
    chosen: list[Remedy] = []
    current = candidate
    for _ in range(_MOST_OBSTACLES):
        obstacle = next((reason for reason in reasons if is_obstacle(reason)), None)
        if obstacle is None:
            break
        found = _lifting(candidate, choice, payer, chosen, remedies(current, obstacle))
        if found is None:
            return [], []
        remedy, current, reasons = found
        chosen.append(remedy)
    board, proposal = current.analysis.board, current.proposal
    if proposal.reasons or weigh(board, proposal, ()):
        return [], []
    if chosen and find(current, choice) is LEGAL:
        return chosen, []
    additions = _smallest_fix(current, choice, payer)
    return (chosen, additions) if additions else ([], [])


def _lifting(
    candidate: Candidate,
    choice: Choice,
    payer: Payer,
    chosen: list[Remedy],
    tries: Iterator[Remedy],
) -> tuple[Remedy, Candidate, tuple[Reason, ...]] | None:
    """The first that works, with the play and the reasons left once it joins those chosen."""
    earlier = [fix for remedy in chosen for fix in remedy.fixes]
    for remedy in tries:
        state = remedied(candidate.analysis.board, [*earlier, *remedy.fixes])
        after = _in(state, candidate, payer, same_costs=False)
        if after is None:
            continue
        left = find(after, choice).reasons
        lifted = {_gist(each.reason) for each in (*chosen, remedy)}
        if lifted.isdisjoint(map(_gist, left)):
            return remedy, after, left
    return None


def _gist(reason: Reason) -> object:
    """What stays the same of a reason whose wording follows the position."""
    return reason.code, reason.rule, reason.card, reason is LOYALTY_SPENT


def _smallest_fix(candidate: Candidate, choice: Choice, payer: Payer) -> list[Fix]:
    """Additions with which the cost can be paid, and with any one fewer cannot; or none."""
    added: Additions = Counter()
    current: Candidate | None = candidate
    for _ in range(_ROUNDS):
        itemised_costs = nearest_first(current, choice, payer, hopeful=False) if current else []
        more = next(filter(None, map(_suggested, itemised_costs)), None)
        if not more:
            return []
        added += more
        if (
            sum(n for each, n in added.items() if each.fix.kind in ("mana", "objects"))
            > _MOST_ADDED
        ):
            return []
        if _works(candidate, choice, payer, added):
            least = _pared(candidate, choice, payer, added)
            return [addition.times(amount) for addition, amount in least.items()]
        current = _with(candidate, payer, added)
    return []


def _with(candidate: Candidate, payer: Payer, added: Additions, pick: int = 0) -> Candidate | None:
    return _in(amended(candidate.analysis.board.state, added, pick), candidate, payer)


def _in(
    state: GameState, candidate: Candidate, payer: Payer, same_costs: bool = True
) -> Candidate | None:
    """The same play in another position."""
    board, old = Board(state), candidate.proposal
    obj = board.by_id(old.object.id)
    twins = propose(board, obj, everything=True) if obj else []
    for proposal in sorted(twins, key=lambda twin: twin.costs != old.costs):
        if key_of(proposal) == key_of(old) and (proposal.costs == old.costs or not same_costs):
            return Candidate(Analysis(board, payer), proposal)
    return None


def _works(candidate: Candidate, choice: Choice, payer: Payer, added: Additions) -> bool:
    picks = (0, -1) if any(len(each.types) > 1 for each in added) else (0,)
    tried = (_with(candidate, payer, added, pick) for pick in picks)
    return all(each is not None and find(each, choice) is LEGAL for each in tried)


def _pared(candidate: Candidate, choice: Choice, payer: Payer, added: Additions) -> Additions:
    for addition in reversed(list(added)):
        step = 1
        while step and added[addition]:
            fewer = added - Counter({addition: step})
            if fewer and _works(candidate, choice, payer, fewer):
                added, step = fewer, step * 2
            else:
                step //= 2
    return added


def _suggested(itemised: CostParts) -> Additions | None:
    """None if something is missing that no addition gives."""
    found: Additions = Counter()
    for part, short in itemised.missing.items():
        needs = list(
            _mana(itemised, part, short) if part.is_mana else _other(itemised, part, short)
        )
        if not needs:
            return None
        for addition, amount in needs:
            found[addition] += amount
    return found


def _mana(itemised: CostParts, part: Part, short: int) -> Needs:
    attempt, types = itemised.price.total.attempt, types_for(itemised, part)
    rules = attempt.subject.traits.of(SpendOnly) if attempt.action == "cast" else ()
    if any(rule.source is None and not rule.types for rule in rules):
        yield from _aid(itemised, part, short)
        return
    source: Filter | None = next((rule.source for rule in rules if rule.source), None)
    symbol = GENERIC if types == MANA_TYPES else "/".join(types)
    one, many = f"{type_words(types)} source", f"{type_words(types)} sources"
    if types == MANA_TYPES:
        one = many = "mana of any type"
    made_by = ""
    if itemised.symbols[part] == "S" and source is None:
        symbol, source, one, many = "S", HasType("snow"), "snow source", "snow sources"
    elif source:
        source = all_of(HasType("snow"), source) if itemised.symbols[part] == "S" else source
        kind = "mana" if types == MANA_TYPES else f"{type_words(types)} mana"
        one = many = f"{kind} from {words.noun(Objects(source), many=True)}"
        made_by = f" from {words.noun(Objects(source))}"
    fix = Fix("mana", 1, one, f"{{{symbol}}}{made_by}")
    yield Addition(fix, many, types, specimen(source) if source else None), short


def _aid(itemised: CostParts, part: Part, short: int) -> Needs:
    """For a spell on which no mana may be spent."""
    aids, symbol = substitutes_for(itemised.price.total), itemised.symbols[part]
    if "delve" in aids and symbol == GENERIC:
        yield _objects(Objects(YOURS, (Zone.GRAVEYARD,))), short
    elif "convoke" in aids:
        color = () if symbol == GENERIC else (HasColor(symbol[0]),)
        yield _objects(Objects(all_of(*color, HasType("creature"), YOURS))), short


def _other(itemised: CostParts, part: Part, short: int) -> Needs:
    cost, own = itemised.cost_of(part), itemised.candidate.proposal.object
    match cost:
        case PayLife():
            yield Addition(Fix("life", 1, "life")), short + max(0, -itemised.trial.supply.life)
        case TapSymbol() if own.entry.tapped:
            yield Addition(Fix("untap", 1, f"{own.name} untapped", id=own.id)), 1
        case UntapSymbol() if not own.entry.tapped:
            yield Addition(Fix("tap", 1, f"{own.name} tapped", id=own.id)), 1
        case PayPlayerCounters(kind):
            fix = Fix(
                "counters",
                1,
                words.counters(kind, 1),
                kind,
                id=itemised.board.state.players[YOU].id,
            )
            yield Addition(fix, words.counters(kind, 2)), short
        case RemoveCounters():
            yield from _counters(itemised, cost, part, short)
        case PutCounters(_, _, on) if on is not None:
            yield _objects(Objects(on)), 1
        case FromLibrary():
            need, have = amounts(itemised, part, 0)
            yield _objects(Objects(YOURS, (Zone.LIBRARY,))), need - have
        case Use() if not is_own(cost) and cost.objects.zones[0] in PLAYER_ZONES:
            yield from _used(itemised, cost, short)


def _counters(itemised: CostParts, cost: RemoveCounters, part: Part, short: int) -> Needs:
    bearers = [itemised.candidate.proposal.object]
    if cost.among is not None:
        context = itemised.candidate.analysis.context(itemised.candidate.proposal)
        bearers = (
            itemised.objects(itemised.trial.groups(part))
            or partition(Objects(cost.among, cost.zones), context)[0]
        )
    if not bearers and cost.among is not None:
        such = f" with {short} {words.counters(cost.kind, short)}"
        new = _objects(Objects(cost.among), such)
        assert new.entry is not None
        held = ((cost.kind or ANY_COUNTER, short),)
        yield replace(new, entry=replace(new.entry, counters=held)), 1
    for obj in bearers[:1]:
        one, many = (f"{words.counters(cost.kind, n)} on {obj.name}" for n in (1, 2))
        yield Addition(Fix("counters", 1, one, cost.kind, id=obj.id), many), short


def _used(itemised: CostParts, cost: Use, short: int) -> Needs:
    objects, total = cost.objects, cost.count
    if not isinstance(total, Total):
        yield _objects(objects), short
    elif total.of == "card_types":
        context = itemised.candidate.analysis.context(itemised.candidate.proposal)
        there = {word for obj in partition(objects, context)[0] for word in obj.traits.types}
        for word in [word for word in _USUAL_TYPES if word not in there][:short]:
            yield _objects(Objects(all_of(HasType(word), objects.filter), objects.zones)), 1
    elif total.of == "mana_value":
        yield _objects(objects, f" with mana value {short} or more", mana_value=short), 1
    elif cost.verb is Verb.TAP or total.of == "power":
        yield _objects(objects, f" with power {short} or more", power=short), 1


def _objects(objects: Objects, such: str = "", power: int = 0, mana_value: int = 0) -> Addition:
    tests = [test for test in words.conjuncts(objects.filter) if test != Non(THIS)]
    objects = Objects(all_of(*tests), objects.zones[:1])
    one, many = (words.noun(objects, many) + such for many in (False, True))
    where = words.whereabouts(objects)
    fix = Fix("objects", 1, one + where, one, objects.zones[0].value)
    return Addition(fix, many + where, entry=specimen(objects.filter, power, mana_value))
