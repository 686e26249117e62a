"""Gives dealt permanents what they would have in a real game."""

import random
from collections.abc import Sequence

from castable.board.board import Board
from castable.board.printed import at_rest, is_room, printed
from castable.dealing.sides import Data, is_land
from castable_models.cards.card import Card
from castable_models.mana import BASIC_LAND_MANA
from castable_models.position.parse import parse_position
from castable_models.vocabulary.continuous import AddTypes, Continuous, SetTypes
from castable_models.vocabulary.mana_abilities import Palette
from castable_models.vocabulary.terms import ChosenNumber, HasChosen, HasType, WasChosen, Zone, walk

_COLORS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}


def permanent(card: Card, rng: random.Random, in_mind: Sequence[Card]) -> Data:
    """Its entry on the battlefield. What is chosen for it fits one of the cards `in_mind`."""
    entry: Data = {"card": card.name}
    traits = printed(card)
    if "saga" in traits.types:
        entry["counters"] = {"lore": 1}
    elif "creature" in traits.types and card.faces[0].toughness == "0":
        entry["counters"] = {"+1/+1": rng.randint(1, 3)}
    if is_room(card):
        entry["unlocked"] = [rng.randint(0, 1)]
    if chosen := _chosen(card, rng, rng.choice(in_mind or [card])):
        entry["chosen"] = chosen
    return entry


def _chosen(card: Card, rng: random.Random, model: Card) -> list[str | int]:
    traits, face = at_rest(model), model.faces[0]
    subtypes = face.type_line.partition("—")[2].split() if "creature" in traits.types else []
    color = (face.colors or "G")[0]
    answers: dict[str, str | int] = {
        "type": (subtypes or ["Human"])[0],
        "color": _COLORS[color],
        "name": face.name,
        "mana_value": traits.mana_value,
        "parity": "odd" if traits.mana_value % 2 else "even",
    }
    terms = list(walk(printed(card).abilities))
    changed = tuple(term.affects for term in terms if isinstance(term, Continuous))
    gives_a_type = any(isinstance(term, AddTypes | SetTypes) and term.chosen for term in terms)
    if gives_a_type and (is_land(card) or HasType("land") in walk(changed)):
        answers["type"] = next(t for t, mana in BASIC_LAND_MANA.items() if mana == color).title()
    chosen, words = [answers["type"]] * gives_a_type, []
    for term in terms:
        match term:
            case HasChosen(what) if what in answers:
                chosen.append(answers[what])
            case Palette("chosen"):
                chosen.append(answers["color"])
            case ChosenNumber():
                chosen.append(answers["mana_value"])
            case WasChosen(word):
                words.append(word)
    return list(dict.fromkeys(chosen + ([rng.choice(words)] if words else [])))


def without_the_dead(position: Data) -> Data:
    """Takes away what state-based actions would: a second legend, and a toughness of 0 or less.

    Each entry on the battlefield must stand for one object.
    """
    while True:
        board, removed = Board(parse_position(position)), 0
        for number, who in enumerate(("you", "opponent")):
            legends, alive = set(), []
            entries = position[who]["battlefield"]
            for entry, obj in zip(entries, board.zone(number, Zone.BATTLEFIELD), strict=True):
                types, toughness = obj.traits.types, obj.traits.toughness
                has_died = "creature" in types and toughness is not None and toughness <= 0
                if not has_died and obj.name not in legends:  # CR 704.5f, 704.5j
                    alive.append(entry)
                if "legendary" in types:
                    legends.add(obj.name)
            position[who]["battlefield"] = alive
            removed += len(entries) - len(alive)
        if not removed:
            return position


def briefly(position: Data) -> Data:
    """With bare names where an entry says no more, and without empty zones."""
    for who in ("you", "opponent"):
        player = position[who]
        player["battlefield"] = [
            entry if len(entry) > 1 else entry["card"] for entry in player["battlefield"]
        ]
        position[who] = {key: value for key, value in player.items() if value}
    return position
