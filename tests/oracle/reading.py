"""Reading made-up cards."""

from castable_models.cards.card import Card, Face
from castable_models.oracle.phrases import read_described
from castable_models.oracle.reader import read_face
from castable_models.vocabulary.casting import SpellAbility
from castable_models.vocabulary.targets import Target


def read(text, type_line="Creature — Elf", name="Sample", mana_cost="{1}{G}", **more):
    return read_face(Card(name, (Face(name, mana_cost, type_line, text, **more),)), 0)


def only(kind, text, *args, **more):
    (ability,) = [a for a in read(text, *args, **more).abilities if isinstance(a, kind)]
    return ability


def targeting(text, **more):
    return only(SpellAbility, text, "Instant", **more).targeting


def statuses(text, *args, **more):
    return [line.status for line in read(text, *args, **more).lines]


def a(words, **fields):
    return Target((read_described(words),), **fields)
