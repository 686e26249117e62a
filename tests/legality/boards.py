"""Custom twins of the printed cards that make hard boards, and a count of the work done on them."""

from contextlib import contextmanager

from castable.budget import Budget, LockedBudget
from tests.api.asking import extra, spell
from tests.referee.tables import custom

CHANNEL = custom("Conduit", "Enchantment", "Pay 1 life: Add {C}.")
DELUGE = extra("{2}{B}", "pay X life")
URZA = custom("Urza", "Creature", "Tap an untapped artifact you control: Add {U}.")
ACADEMY = custom("Academy", "Land", "{T}: Add {U} for each artifact you control.")
METALWORKER = custom(
    "Metalworker",
    "Artifact Creature",
    "{T}: Reveal any number of artifact cards in your hand. "
    "Add {C}{C} for each card revealed this way.",
)
SAGE = custom("Sage", "Creature", "{T}: Add {G} for each +1/+1 counter on this creature.")
FIREBALL = spell("{X}")
IRONWORKS = "Krark-Clan Ironworks"


@contextmanager
def counting_work(monkeypatch):
    """Yields a list that gains the work spent by each question, as the question ends."""
    spent, given = [], {}
    enter, leave = Budget.__enter__, Budget.__exit__

    def entering(budget):
        given[id(budget)] = budget.work
        return enter(budget)

    def leaving(budget, *error):
        if type(budget) in (Budget, LockedBudget) and budget.work != float("inf"):
            spent.append(given[id(budget)] - budget.work)
        leave(budget, *error)

    with monkeypatch.context() as patch:
        patch.setattr(Budget, "__enter__", entering)
        patch.setattr(Budget, "__exit__", leaving)
        yield spent
