"""Whatever the referee lists, it accepts: seeded walks through mixed positions."""

import random
from itertools import islice

from castable_models.position.parse import parse_position
from castable_models.position.write import to_dict
from tests.referee.tables import casting, table

PERMANENTS = (
    *("Forest", "Snow-Covered Island", "Shivan Reef", "Cascade Bluffs", "Ancient Tomb"),
    *("City of Brass", "Gaea's Cradle", "Nykthos, Shrine to Nyx", "Eldrazi Temple", "Treasure"),
    *("Izzet Signet", "Mox Opal", "Springleaf Drum", "Ashnod's Altar", "Lion's Eye Diamond"),
    *("Doubling Cube", "Llanowar Elves", "Wall of Roots", "Ornithopter", "Cryptolith Rite"),
    *("Chromatic Lantern", "Reflecting Pool", "Pili-Pala", "Krark-Clan Ironworks"),
)
COSTS = ("", "pay 2 life", "sacrifice a creature", "exile a card from your graveyard")
SPELLS = ("Opt", "Stoke the Flames", "Treasure Cruise", "Reverse Engineer")


def walk(seed):
    """How many payments a random run of mana abilities ended in, each of which replayed."""
    chance = random.Random(seed)
    spell = chance.choice(SPELLS)
    start = table(*chance.sample(PERMANENTS, 6), hand=[spell, "Simian Spirit Guide"], life=4)
    mana = chance.choice(("{2}", "{1}{R}", "{U/R}{G}", "{1}{S}", "{2}{C}"))
    total = casting(start, mana, chance.choice(COSTS), card=spell)
    at, steps = start, []
    for before in (True, False, False, False):
        if moves := list(at.moves(before)):
            step, at = chance.choice(moves)
            steps.append(step)
        at = at.announce(spell) if before else at
    endings = list(islice(at.cost_steps(total), 3))
    for ending in endings:
        paid = start.pay(total, [*steps, *ending])
        assert paid.receipt == at.pay(total, ending).receipt, seed
        assert to_dict(parse_position(to_dict(paid.state))) == to_dict(paid.state), seed
    return len(endings)


def test_listed_steps_replay_to_a_whole_position():
    assert sum(map(walk, range(60))) > 30
