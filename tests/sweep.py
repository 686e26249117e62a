"""Puts every card in every zone, lists the plays, and has the referee replay their payments.

python -m tests.sweep [--sample N] [--seed N] [--pack N]    # over the cards of the store
"""

import argparse
import random
import sys
import time
import traceback

import castable
from castable.board.board import Board
from castable.board.context import Undecided
from castable.referee import Referee
from castable_models.cards.catalog import all_cards
from castable_models.errors import IllegalPlayError

LANDS = ["Plains", "Island", "Swamp", "Mountain", "Forest", "City of Brass", "Sol Ring"]
MINE = [*LANDS, {"card": "Llanowar Elves", "id": "elf"}, {"token": "Treasure"}]
THEIRS = ["Island", "Llanowar Elves", "Sol Ring"]
SPELLS = ["Lightning Bolt", "Llanowar Elves", "Counterspell", "Forest"]
BURIED = ["Opt", "Llanowar Elves", "Swamp", "Think Twice"]
COUNTERS = {"+1/+1": 1, "charge": 2, "loyalty": 4}
SLOW = 5
"""Seconds for one position, past which the command reports it."""


def entries(cards, **state):
    return [{"card": card.name, **state} for card in cards]


def is_spell(card):
    return any(word in card.faces[0].type_line for word in ("Instant", "Sorcery"))


def in_play(cards):
    found = entries([card for card in cards if not is_spell(card)], counters=COUNTERS)
    for entry, card in zip(found, (card for card in cards if not is_spell(card)), strict=True):
        if any(word in card.faces[0].type_line for word in ("Aura", "Equipment")):
            entry["attached_to"] = "elf"
    return found


def positions(cards):
    """Each with a name. Between them they hold these cards in every place that there is."""
    names = [card.name for card in cards]
    you = {"battlefield": MINE, "hand": SPELLS, "graveyard": BURIED, "counters": {"energy": 3}}
    they = {"battlefield": THEIRS, "graveyard": BURIED}
    piles = {"graveyard": BURIED + names, "exile": names, "library": names}
    yield "off the battlefield", {
        "you": you | piles | {"hand": [*names, "Forest"]},
        "opponent": they | piles | {"hand": names, "command": names},
    }  # fmt: skip
    yield "on the battlefield", {
        "you": you | {"battlefield": MINE + in_play(cards)},
        "opponent": they,
    }  # fmt: skip
    yield "against you", {
        "active": "opponent", "step": "declare_blockers", "stack": names,
        "you": you | {"command": names, "hand": SPELLS[:3]},
        "opponent": they | {"battlefield": THEIRS + in_play(cards), "effects": names},
    }  # fmt: skip
    yield "as effects", {
        "you": you | {"effects": entries(cards[::2], target="elf") + names[1::2]},
        "opponent": they,
    }  # fmt: skip


def fault_in(data):
    """What goes wrong in this position, or None."""
    try:
        position = castable.Position.from_dict(data)
        Board(position._state).by_id("no such id")  # Builds the zones that plays seldom look at.
        for play in castable.legal_plays(position):
            play.to_dict(payments=False)
            if play.verdict == "legal" and play.action != "land":
                if play.payment is None:
                    return f"{play.key} is legal and has no payment"
                if refusal := replay(position, play):
                    return f"{play.key}: {refusal}"
    except Exception:
        return traceback.format_exc(limit=-3)
    return None


def replay(position, play):
    deal = play._best_payment()
    try:
        Referee(Board(position._state)).pay(deal.total, deal.steps)
    except IllegalPlayError as error:
        return f"the referee refuses its payment: {error}"
    except Undecided:
        pass
    return None


def faults(cards, pack=10):
    """Each as the cards to blame, the kind of position and what went wrong."""
    for start in range(0, len(cards), pack):
        some = cards[start : start + pack]
        for kind, data in positions(some):
            began = time.process_time()
            fault = fault_in(data)
            if (took := time.process_time() - began) > SLOW:
                print(f"{took:.0f} s, {kind}: {[card.name for card in some]}", flush=True)
            if fault:
                alone = [card for card in some if fault_in(dict(positions([card]))[kind])]
                yield [card.name for card in alone or some], kind, fault


def shuffled(seed, sample=None):
    cards = sorted(all_cards(), key=lambda card: card.name)
    return random.Random(seed).sample(cards, sample or len(cards))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pack", type=int, default=10, help="cards in each position")
    args = parser.parse_args()
    cards, count = shuffled(args.seed, args.sample), 0
    for names, kind, fault in faults(cards, args.pack):
        count += 1
        print(f"{names}, {kind}: {fault}", flush=True)
    print(f"{len(cards)} cards, {count} faults, {time.process_time():.0f} s")
    sys.exit(count > 0)


if __name__ == "__main__":
    main()
