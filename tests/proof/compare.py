"""Holds the solver's answers for one position against the brute force, the referee and CP-SAT."""

from collections import Counter

import castable
from castable_models.errors import IllegalPlayError
from tests.proof.brute_force import MOST_X, BruteForce, name_of, replay

_HEADINGS = ("tapped", "sacrificed", "discarded", "exiled", "returned")


def receipt_of(paid):
    names = [sorted(getattr(paid, heading)) for heading in _HEADINGS]
    return names, paid.life, paid.lethal, paid.floating


def range_of(play):
    return play.x or next(iter(play.repeats.values()), None)


def disagreements(data, engines=("auto",), tally=None):
    """A sentence for each thing that an engine has wrong. `tally` counts what was compared."""
    position = castable.Position.from_dict(data)
    brute = BruteForce(position._state)
    counts = {name: found for name in brute.beginnings if (found := brute.counts(name))}
    tally = Counter() if tally is None else tally
    found = []
    for engine in engines:
        plays = castable.legal_plays(position, engine=engine)
        listed = {name_of(play._proposal) for play in plays}
        found += [f"{engine}: {name[0]}: missed" for name in counts if name not in listed]
        tally[engine, "positions"] += 1
        tally[engine, "illegal"] += len(brute.beginnings.keys() - listed)
        for play in plays:
            tally[engine, play.verdict] += 1
            if play.verdict == "legal":
                fault = _fault(brute, play, counts.get(name_of(play._proposal), []))
                found += [f"{engine}: {play.key}: {fault}"] if fault else []
                tally[engine, "not proved optimal"] += not (fault or play.payment.optimal)
    tally["auto", "with a loop"] += brute.cut_short
    return found


def _fault(brute, play, counts):
    name, payment, span = name_of(play._proposal), play.payment, range_of(play)
    if payment is None:
        return "no payment"
    try:
        after, board = replay(brute.board, play, payment)
    except IllegalPlayError as error:
        return f"replay: {error}: {told(payment.steps)}"
    if receipt_of(after.receipt) != receipt_of(payment):
        return f"receipt: {receipt_of(payment)}, but the referee has {receipt_of(after.receipt)}"
    if play.action == "land":
        return None
    if not counts and not brute.cut_short:
        return "the brute force finds no payment"
    if span and (fault := _range_fault(brute, play, span, counts)):
        return fault
    score = brute.score(name, board, payment.steps, after)
    best = payment.optimal and brute.best(name, span.value if span else 0)
    # Worth comes before steps, and the brute force does not know it.
    if best and (best[0][:-1] < score[:-1] or (best[0][:-1] > score[:-1] and not brute.cut_short)):
        ours, theirs = tuple(map(int, score)), tuple(map(int, best[0]))
        return f"score: {ours} {told(payment.steps)}, but {theirs} {told(best[1])}"
    return None


def _range_fault(brute, play, span, counts):
    top = MOST_X if span.max is None else min(span.max, MOST_X)
    values = [n for n in range(span.min, top + 1) if n not in span.gaps]
    if play.to_dict(payments=False)["reasons"]:
        return (
            None
            if brute.cut_short or set(values) <= set(counts)
            else f"range: {span}, but {counts}"
        )
    if not (set(counts) <= set(values) if brute.cut_short else counts == values):
        return f"range: {span}, but {counts}"
    if span.max is None or brute.cut_short:
        return None
    name = name_of(play._proposal)
    safe = (n for n in reversed(counts) if not brute.best(name, n, other_plays=False)[0].dying)
    value = next(safe, counts[0])
    return None if value == span.value else f"value: {span}, but {value}"


def told(steps):
    """Steps in a few words."""
    words = []
    for step in steps:
        about = [step.card, step.mana, step.amount, step.costs and told(step.costs)]
        verb = "before" if step.before else step.do
        words.append(" ".join([verb, *(str(each) for each in about if each)]))
    return f"[{', '.join(words)}]"
