"""Short ways to write positions and to ask about them. Every payment is replayed by the referee."""

from collections import Counter

import castable
from castable.board.board import Board
from tests.proof.brute_force import replay
from tests.proof.compare import receipt_of
from tests.proof.positions import CARDS
from tests.referee.tables import custom


def spell(mana_cost, text="", name="Spell", type_line="Sorcery"):
    return custom(name, type_line, text, mana_cost)


def extra(mana_cost, words, **more):
    return spell(mana_cost, f"As an additional cost to cast this spell, {words}.", **more)


def on(card, **state):
    return {"card": card, **state}


def position(battlefield=(), hand=(), cards=(), opponent=(), **you):
    """A zone may hold custom cards themselves, and the generator's custom cards go by name."""
    cards = {card["name"]: card for card in (*CARDS.values(), *cards)}

    def entry(each):
        if isinstance(each, dict) and "name" in each:
            cards[each["name"]] = each
            return each["name"]
        return {"token": each} if each in ("Treasure", "Powerstone") else each

    game = {key: you.pop(key) for key in ("active", "step", "stack") if key in you}
    zones = {"battlefield": battlefield, "hand": hand, "graveyard": you.pop("graveyard", ())}
    you |= {zone: list(map(entry, entries)) for zone, entries in zones.items()}
    others = {"battlefield": list(map(entry, opponent))}
    data = {**game, "you": you, "opponent": others, "cards": list(cards.values())}
    return castable.Position.from_dict(data)


def plays(at, card="Spell", engine="auto", **wanted):
    """The plays of the card or face that are not illegal, and have these attributes."""
    return [
        play
        for play in castable.legal_plays(at, engine=engine)
        if card in (play.card, play.face)
        and all(getattr(play, name) == value for name, value in wanted.items())
    ]


def play(at, card="Spell", engine="auto", **wanted):
    (found,) = plays(at, card, engine, **wanted)
    assert found.verdict == "legal", found.reasons
    return found


def checked(at, play, payment):
    after, _ = replay(Board(at._state), play, payment)
    assert receipt_of(after.receipt) == receipt_of(payment)
    return payment


def paid(at, card="Spell", choices=None, **wanted):
    """The best payment, which CP-SAT on its own must be able to match."""
    found = []
    for engine in ("auto", "cp-sat"):
        chosen = play(at, card, engine, **wanted)
        payment = chosen.pay(**choices) if choices else chosen.payment
        found.append(payment and checked(at, chosen, payment))
    assert (
        len({each and (each.life, each.lethal, each.x, len(each.floating)) for each in found}) == 1
    )
    return found[0]


def is_illegal(at, card="Spell", **wanted):
    return not any(plays(at, card, engine, **wanted) for engine in ("auto", "cp-sat"))


def same(names, *expected):
    """Whether they are just these names, in any order; "2 Swamp" counts."""
    counts = Counter()
    for each in expected:
        number, _, name = each.partition(" ")
        counts.update({name: int(number)} if number.isdigit() else [each])
    return Counter(names) == counts
