"""Prints dealt plays that have a real choice, each with its default payment, for a player to read.

A choice is real if payments tie on the levels before `worth`, and differ in the cards used.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import castable
from benchmarks.positions import Data
from castable import Payment, Play
from castable.api.receipts import payment_of
from castable.api.request import Request
from castable.legality.objectives import NO_WISHES
from castable.legality.terms import Terms
from castable_models.cards.catalog import current

_LISTS = ("tapped", "sacrificed", "discarded", "exiled", "returned")
_MOST_PAYMENTS = 20
_LEVELS_FROM_WORTH = 2


def report(positions: Iterable[Data], count: int, seed: int) -> None:
    """One play of each position that has any, until there are `count`."""
    rng = random.Random(seed)
    entries = (entry for data in positions for entry in islice(_entries(data, rng), 1))
    for number, entry in enumerate(islice(entries, count), 1):
        print(f"{number}. {entry}")


def _entries(data: Data, rng: random.Random) -> Iterator[str]:
    plays = castable.legal_plays(castable.Position.from_dict(data))
    plays = [play for play in plays if play.verdict == "legal" and play.action != "land"]
    for play in rng.sample(plays, len(plays)):
        if play.payment and _has_choice(play):
            yield _entry(data["you"], play, play.payment)


def _has_choice(play: Play) -> bool:
    split = Terms(play._ruling.candidate, NO_WISHES).objective.split
    best, used = None, set()
    try:
        for scored in islice(play._scored_payments(Request()), _MOST_PAYMENTS):
            levels = split(scored.cost)[:-_LEVELS_FROM_WORTH]
            best = best or levels
            used.add(_uses(payment_of(scored, play._board)))
            if levels != best or len(used) > 1:
                return levels == best
    except castable.UnsureError:
        pass
    return False


def _uses(payment: Payment) -> str:
    lists = ((key, getattr(payment, key)) for key in _LISTS)
    return "; ".join(f"{key} {_counted(names)}" for key, names in lists if names)


def _entry(you: Data, play: Play, payment: Payment) -> str:
    """The play and its payment, then what is left in the zones that bear on it."""
    how = [play.via] * (play.via != "normal") + list(play.options)
    how += [play.text[:40]] if play.text else []
    head = " ".join([play.face, *(f"({each})" for each in how), payment.total_cost])
    permanents = Counter(e["card"] for e in you["battlefield"] if not e["tapped"])
    hand = Counter(you["hand"]) - Counter([play.card] * (play.zone == "hand"))
    hand -= Counter(payment.discarded)
    zones = {
        "untapped": (permanents - Counter(payment.tapped + payment.sacrificed)).elements(),
        "hand": map(_with_cost, hand.elements()),
    }
    if payment.life:
        head += f" and {payment.life} life"
    if payment.sacrificed or payment.returned:
        zones["tapped before"] = (e["card"] for e in you["battlefield"] if e["tapped"])
    if payment.exiled:
        zones["graveyard"] = (Counter(you["graveyard"]) - Counter(payment.exiled)).elements()
    left = [f"{zone}: {names}" for zone, cards in zones.items() if (names := _counted(cards))]
    return " | ".join([f"{head}: {_uses(payment)}", *left]).replace("{", "").replace("}", "")


def _with_cost(name: str) -> str:
    face = current().find_card(name)[0].faces[0]
    return f"{face.name} {face.mana_cost}".strip()


def _counted(names: Iterable[str]) -> str:
    counts = Counter(name.partition(" // ")[0] for name in names)
    return ", ".join(f"{n} {name}" if n > 1 else name for name, n in sorted(counts.items()))
