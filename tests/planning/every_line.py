"""A planner that tries everything: each mana ability on its own, each payment, each response.

It shares the rules with the real one, and none of its payment model, bounds or merging. It
activates mana abilities only beforehand, so the cards below include none with affinity.
"""

import random
from collections import Counter, deque

from castable.board.board import Board
from castable.board.context import Context
from castable.board.reasons import Reason
from castable.casting import announce, propose
from castable.casting.announcing import id_of
from castable.payment.encode.resources import Resources
from castable.referee import Referee
from castable.referee.steps import TotalCost
from castable.resolving import PaidPlay, branches, make, resolve_top
from castable.resolving.aiming import aimings
from castable.resolving.game import referred_to
from castable.resolving.playing import tap_for_mana
from castable.structs import replace
from castable_models.mana import ManaCost
from castable_models.position.state import PLAYER_ZONES

MOST_X = 4


class TooBig(Exception):
    pass


def _moves(board, proposal):
    if proposal.attempt.action == "land":
        yield PaidPlay(proposal, TotalCost(proposal.attempt, ManaCost(), has_mana=False))
        return
    for x in range(MOST_X + 1 if proposal.has_x else 1):
        attempt = replace(proposal.attempt, x=x)
        context = Context(board, attempt.subject, attempt)
        for modes, aims in aimings(proposal.targeting, context, lambda _, os: [[o] for o in os]):
            ids = [id_of(board, aim) for aim in aims]
            announced = announce(board, proposal, x, (), modes or None, ids)
            for announcement in [] if isinstance(announced, Reason) else announced:
                for price in Resources(board).pricer.prices(proposal, announcement):
                    for steps in Referee(board, [proposal.object.id, *ids]).cost_steps(price.total):
                        yield PaidPlay(proposal, price.total, steps, modes)


def steps_from(state):
    """Each game that one step leads to, with the play that it was."""
    board = Board(state)
    if state.stack:
        yield from ((game, None) for game in branches(board, resolve_top))
    for _, table in Referee(board).moves(before=True):
        yield from ((game, None) for game in branches(board, lambda g, t=table: tap_for_mana(g, t)))
    for proposal in propose(board):
        for move in [] if proposal.reasons else _moves(board, proposal):
            yield from ((game, move) for game in branches(board, lambda g, m=move: make(g, m)))


def _key(state):
    special = referred_to(state)

    def zone(entries):
        plain = (replace(e, id=e.id if e.id in special else "", timestamp=0) for e in entries)
        return frozenset(Counter(plain).items())

    return state.stack, *(
        (
            *(zone(getattr(player, name)) for name in (*PLAYER_ZONES, "shuffled")),
            tuple(entry.card for entry in player.library),
            frozenset(Counter(mana.type for mana in player.mana_pool).items()),
            frozenset(Counter(player.cast_this_turn).items()),
            (player.life, player.lands_played, player.effects, player.library_size),
        )
        for player in state.players
    )


def shortest(state, cast, most_states):
    """The fewest plays that cast these cards, or None."""
    queue, seen = deque([(0, state, tuple(sorted(cast)))]), set()
    while queue:
        plays, state, left = queue.popleft()
        if not left:
            return plays
        if (key := (_key(state), left)) in seen:
            continue
        seen.add(key)
        if len(seen) > most_states:
            raise TooBig
        for game, move in steps_from(state):
            if game.lost:
                continue
            if move is None:
                queue.appendleft((plays, game.state, left))
                continue
            rest = list(left)
            if move.proposal.attempt.action == "cast" and move.proposal.object.name in rest:
                rest.remove(move.proposal.object.name)
            queue.append((plays + 1, game.state, tuple(rest)))
    return None


def most_spells(state, most_states):
    """The most spells that can be cast and resolved without losing."""
    waiting, seen, best = [state], set(), 0
    while waiting:
        state = waiting.pop()
        if (key := _key(state)) in seen:
            continue
        seen.add(key)
        if len(seen) > most_states:
            raise TooBig
        if not state.stack:
            best = max(best, len(state.players[0].cast_this_turn))
        waiting += [game.state for game, _ in steps_from(state) if not game.lost]
    return best


LANDS = ["Swamp", "Swamp", "Island", "Mountain", "Forest", "Underground Sea", "Badlands", "Bayou"]
LAND_DROPS = [*LANDS, "Watery Grave", "Dimir Guildgate", "Polluted Delta", "Evolving Wilds"]
LAND_DROPS += ["Darkslick Shores", "Undercity Sewers", "Ancient Tomb"]
PERMANENTS = ["Sol Ring", "Lotus Petal", "Dimir Signet", "Llanowar Elves", "Lion's Eye Diamond"]
PERMANENTS += ["Grizzly Bears", "Goblin Electromancer", "Underground River", "Wildgrowth Walker"]
PERMANENTS += ["Phyrexian Tower", "Springleaf Drum", {"token": "Map"}, {"token": "Treasure"}]
HELPERS = ["Dark Ritual", "Lotus Petal", "Sol Ring", "Dimir Signet", "Faithless Looting", "Opt"]
HELPERS += ["Consider", "Thought Scour", "Manamorphose", "Stitcher's Supplier", "Shock"]
HELPERS += ["Village Rites", "Chrome Mox", "Cenote Scout", "Street Wraith", "Rampant Growth"]
HELPERS += ["Ornithopter", "Wild Growth", "Underworld Breach", "Exploration", "Simian Spirit Guide"]
SPELLS = ["Walking Corpse", "Scathe Zombies", "Hill Giant", "Grizzly Bears", "Divination"]
SPELLS += [
    "Bad Moon",
    "Gurmag Angler",
    "Stoke the Flames",
    "Counterspell",
    "Bonesplitter",
    "Duress",
]
BURIED = ["Fruit of Tizerus", "Satyr's Cunning", "Glimpse of Freedom", "Faithless Looting"]


def generated(seed):
    """A small position in which every card is known, and the cards to cast in it."""
    rng = random.Random(seed)
    spell = rng.choice(SPELLS)
    you = {
        "life": rng.choice([20, 20, 2, 3]),
        "battlefield": rng.choices(LANDS, k=rng.randint(1, 2))
        + rng.sample(PERMANENTS, rng.randint(0, 1)),
        "hand": rng.sample(HELPERS, rng.randint(1, 2)) + rng.sample(LAND_DROPS, rng.randint(0, 1)),
        "graveyard": ["Plains"] * rng.randint(0, 4),
        "library": rng.choices([*LANDS, "Hill Giant", "Dark Ritual"], k=rng.randint(1, 4)),
    }
    place = rng.choice(["hand", "hand", "hand", "library", "graveyard"])
    spell = rng.choice(BURIED) if place == "graveyard" else spell
    you[place].insert(rng.randint(0, min(2, len(you[place]))), spell)
    both = rng.random() < 0.25 and you["hand"][0] in HELPERS and you["hand"][0] != spell
    return {"you": you}, [spell, you["hand"][0]] if both else [spell]
