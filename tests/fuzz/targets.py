"""What is fuzzed. A target may refuse its input with a CastableError, and with nothing else."""

import json
import random
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import castable
from castable_models.cards.card import Card, Face
from castable_models.cards.starter import starter_cards
from castable_models.mana import parse_mana_cost
from castable_models.oracle.reader import read_effect, read_effect_text, read_face, read_granted
from castable_models.position.files import read_documents
from castable_models.position.parse import parse_position
from castable_models.position.write import to_dict
from tests.fuzz.mutate import mutate
from tests.position.other_files import PUZZLE, busy_game, short_game
from tests.position.samples import EVERYTHING

EXAMPLE = Path(__file__).parents[2] / "examples" / "escape.yaml"
SAVED_STATE = """\
activeplayer=ai
activephase=COMBAT_DECLARE_ATTACKERS
removesummoningsickness=true
abilityOre=AB$ Mana | Cost$ 1 T Sac<1/CARDNAME> | Produced$ G G | Amount$ 2
p0life=-1
p0speed=2
p0play=Cub|Transformed|Id:1|Imprinting:2,3|Ability:Ore;Pantry // Attic|UnlockedRoom:LeftSplit
p0exile=Spark|Id:2|Foretold;Page|Id:3|OnAdventure|ExiledWith:1
p0command=Vesna|IsCommander
p1play=T:c_0_1_eldrazi_spawn_sac|Attacking:1;Shy Elf|FaceDown|Owner:HUMAN|MergedCards:Cub|Meld
p2play=Kin Banner|ChosenType:Elf|ChosenCards:1|NamedCard:Spark|IsToken;T:role_monster|AttachedTo:1
p1precast=Hush;Graft->1;Vesna:2
p1putonstack=Spark->HUMAN;2->1
"""


class Target(NamedTuple):
    seeds: Callable[[], list[str]]
    check: Callable[[bytes], bool]
    """Raises on a fault, and says whether the input was accepted."""


def _file(data):
    """Whatever is read can be written, and read again."""
    states = []
    for document in read_documents("input", data):
        with suppress(castable.CastableError):
            states.append(document.parse())
    for state in states[-3:]:
        again = parse_position(json.loads(json.dumps(to_dict(state))))
        assert again.warnings == state.warnings
    return bool(states)


def _mana_cost(data):
    cost = parse_mana_cost(data.decode(errors="replace"))
    if cost is not None and cost.generic < 10**6:
        again = parse_mana_cost(str(cost))
        assert again is None or again.mana_value(2) == cost.mana_value(2) >= 0
    return cost is not None


def _rules_text(data):
    type_line, _, text = data.decode(errors="replace").partition("\n")
    card = Card("Sample", (Face("Sample", "{1}{G}", type_line[:300], text),))
    readings = read_face(card, 0), read_effect(card, 0), read_granted(text), read_effect_text(text)
    for line in (line for reading in readings for line in reading.lines):
        assert line.status != "irrelevant" or line.rule
        assert line.status != "unread" or line.abilities
    return all(line.status != "unread" for line in readings[0].lines)


def _faces():
    faces = (face for card in starter_cards() for face in card.faces if face.oracle_text)
    return [f"{face.type_line}\n{face.oracle_text.replace(face.name, 'Sample')}" for face in faces]


TARGETS = {
    "arena": Target(lambda: [short_game().text, busy_game().text], _file),
    "forge": Target(lambda: [PUZZLE, SAVED_STATE], _file),
    "positions": Target(lambda: [json.dumps(EVERYTHING), EXAMPLE.read_text("utf-8")], _file),
    "mana": Target(lambda: ["{2}{G}{G}", "{X}{X}{W/U}{2/B}", "{G/P}{R/W/P}{S}{C}{10}"], _mana_cost),
    "oracle": Target(_faces, _rules_text),
}


def inputs(name, seed):
    """An endless series, which is the same for the same seed."""
    seeds = [text.encode() for text in TARGETS[name].seeds()]
    source = random.Random(f"{name} {seed}")
    while True:
        yield mutate(source, seeds)
