"""Holds the solver's answers for one position against the brute force, the referee and CP-SAT."""

from collections import Counter
from random import Random

import castable
from castable.api.sequences import order_matters
from castable.board.board import Board
from castable_models.errors import IllegalPlayError
from castable_models.position.state import YOU
from tests.proof.brute_force import MOST_X, BruteForce, name_of, replay
from tests.proof.naive_scores import Score, Wish

_HEADINGS = ("tapped", "sacrificed", "discarded", "exiled", "returned")


def receipt_of(paid):
    names = [sorted(getattr(paid, heading)) for heading in _HEADINGS]
    return names, paid.life, paid.lethal, paid.floating


def range_of(play):
    return play.x or next(iter(play.repeats.values()), None)


def wish_for(state, seed):
    """One further thing to ask of the position's payments: an objective, `keep` or `spare`."""
    random, you = Random(f"wish {seed}"), state.players[YOU]
    yours = [*you.battlefield, *you.graveyard]
    name = random.choice(you.battlefield).card.name
    levels = random.sample(Score._fields[1:8], 3)
    wishes = [
        *map(Wish, ("plain", "value", "life", "sources", "flexible", "colors")),
        Wish("value", weights={level: random.choice([0, 1, 7, 50]) for level in levels}),
        Wish(values={name: 3}),
        *[Wish(spare=(random.choice(yours).id,))] * 2,
    ]
    # The brute force does not count the play as made, which is wrong where plays are counted.
    if any(e.card.name == "Second" for e in you.hand) and not order_matters(Board(state)):
        wishes += [Wish(keep=("Second",))] * 4
    return random.choice(wishes)


def disagreements(data, engines=("auto",), tally=None, wish=None):
    """A sentence for each thing that an engine has wrong. `tally` counts what was compared."""
    position = castable.Position.from_dict(data)
    wish = wish or wish_for(position._state, position.name)
    brute = BruteForce(position._state, wish)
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
            if play.verdict != "legal":
                continue
            fault = _fault(brute, play, counts.get(name_of(play._proposal), []))
            tally[engine, "not proved optimal"] += not (fault or play.payment.optimal)
            if not fault and _applies(wish, play):
                fault, outcome = _wish_fault(brute, play, wish)
                tally[engine, outcome] += 1
            found += [f"{engine}: {play.key}: {fault}"] if fault else []
    tally["auto", "with a loop"] += brute.cut_short
    return found


def _fault(brute, play, counts):
    span = range_of(play)
    if play.payment is None:
        return "no payment"
    if play.action != "land":
        if not counts and not brute.cut_short:
            return "the brute force finds no payment"
        if span and (fault := _range_fault(brute, play, span, counts)):
            return fault
    return _payment_fault(brute, play, Wish(), play.payment)


def _applies(wish, play):
    own = {play.id, play.face, *play.same_as}
    return play.action != "land" and own.isdisjoint((*wish.spare, *wish.keep))


def _count(play):
    span = range_of(play)
    return span.value if span else 0


def _wish_fault(brute, play, wish):
    """The fault if there is one, and what to count it as."""
    asked = {key: value for key, value in wish._asdict().items() if value}
    kind = list(asked)[-1] if len(asked) > 1 else wish.objective
    repeats = dict.fromkeys(play.repeats, _count(play))
    try:
        payment = play.pay(x=play.x and play.x.value, repeats=repeats, **asked)
    except castable.UnsureError:
        return None, "wish: unsure"
    if payment is None:
        best = brute.best(play, _count(play), wish)
        fault = best and f"no payment, but {told(best[1])}"
    else:
        fault = _payment_fault(brute, play, wish, payment)
        kind = kind if payment.optimal else "not proved"
    return fault and f"{asked}: {fault}", f"wish: {kind}"


def _payment_fault(brute, play, wish, payment):
    try:
        after, board = replay(brute.board, play, payment)
    except IllegalPlayError as error:
        return f"replay: {error}: {told(payment.steps)}"
    if receipt_of(after.receipt) != receipt_of(payment):
        return f"receipt: {receipt_of(payment)}, but the referee has {receipt_of(after.receipt)}"
    if play.action == "land":
        return None
    if not brute.meets(wish, payment.steps, after):
        return f"it does not meet the wish: {told(payment.steps)}"
    if not payment.optimal:
        return None
    brute = brute.reaching(payment.steps)
    score, best = (
        brute.score(play, wish, board, payment.steps, after),
        brute.best(play, _count(play), wish),
    )
    if best is None:
        return "the brute force finds no payment"
    ours, theirs = brute.rank(wish, score), brute.rank(wish, best[0])
    if theirs != ours:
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
    safe = (n for n in reversed(counts) if brute.can_survive(name, n))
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
