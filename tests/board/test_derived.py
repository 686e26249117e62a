"""A board derived from another equals one built afresh."""

import random

import pytest

from castable.board.board import Board
from castable.board.layers.inputs import inputs_of
from castable.structs import replace
from castable_models.position.parse import parse_position
from castable_models.position.state import FloatingMana, StackEntry
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.terms import Condition, Objects, Zone
from tests.board.layer_cards import CARDS, card, rule

COAT = (
    "Each creature gets +1/+1 for each other creature on the battlefield "
    "that shares at least one creature type with it."
)
MASK = (
    "Creatures you control are every creature type. The same is true for creature spells you "
    "control and creature cards you own that aren't on the battlefield."
)
SNOOP = "As long as the top card of your library is a creature card, Snoop gets +3/+3."
SIZE_IS = "power and toughness are each equal to the number of"
GHOUL = "Ghoul has flying as long as there are three or more cards in your graveyard."
READERS = [
    rule("Rite", 'Creatures you control have "{T}: Add one mana of any color."'),
    rule("Rest", "Untapped creatures you control get +0/+2."),
    rule("Charge", "Attacking creatures have flying."),
    rule("Health", "As long as you have 20 or more life, creatures you control get +2/+2."),
    rule("Crowd", "Creatures you control get +1/+1 for each creature you control."),
    rule("Study", "Creatures you control get +1/+0 for each card in your hand."),
    rule("Marks", "Each creature you control with a +1/+1 counter on it has flying."),
    rule("Giants", "Creatures you control with power 3 or greater get +1/+1."),
    rule("Weary", "As long as you control no untapped lands, creatures you control have haste."),
    rule("Toll", 'Activated abilities cost an additional "Sacrifice a land" to activate.'),
    rule("Coat", COAT),
    rule("Mask", MASK),
    rule("Tree", "As long as you control two or more lands, creatures you control have flying."),
    rule("Hunger", "As long as you have no cards in hand, creatures you control get +1/+1."),
    card("Maro", "Creature", f"Maro's {SIZE_IS} cards in your hand.", size="*/*"),
    card("Host", "Creature", f"Host's {SIZE_IS} creatures you control.", size="*/*"),
    card("Flock", "Creature", f"Flock's {SIZE_IS} creatures you control with flying.", size="*/*"),
    card("Ghoul", "Creature", GHOUL, size="1/1"),
    card("Snoop", "Creature", SNOOP, size="2/2"),
    card("Well", "Creature", "Well gets +1/+1 for each unspent green mana you have.", size="1/1"),
    card("Sleeper", "Creature", "Sleeper has hexproof as long as it's untapped.", size="1/1"),
    card(
        "Student",
        "Creature — Human",
        "Level up {1}\nLEVEL 1-2\n2/2\nHaste\nLEVEL 3+\n4/4\nFlying",
        size="1/1",
    ),
]
PLAIN = ["Bear", "Bear", "Bird", "Mimic", "Relic", "Tomb", "Forest", "Forest", "Trick"]
NAMES = [made["name"] for made in CARDS + READERS]
ZONES = ("battlefield", "graveyard", "hand", "exile", "library")


def position(**you):
    return parse_position({"cards": CARDS + READERS, "you": you})


def dealt(rng):
    def player(name):
        names = rng.choices(PLAIN, k=8) + rng.choices(NAMES, k=rng.choice([0, 1, 1, 2, 5]))
        permanents = [{"card": each, "id": f"{name}{n}"} for n, each in enumerate(names)]
        for permanent in permanents:
            if permanent["card"] in ("Seas", "Frog", "Song", "Ward", "Torch"):
                permanent["attached_to"] = f"{name}{rng.randrange(8)}"
            if permanent["card"] in ("Paint", "Ward"):
                permanent["chosen"] = "blue"
        others = {zone: rng.choices([*PLAIN, "Goyf", "Anthem"], k=2) for zone in ZONES[1:]}
        effects = [{"card": "Flames"}] if rng.random() < 0.1 else []
        return {"battlefield": permanents, "effects": effects, **others}

    return parse_position({"cards": CARDS + READERS, "you": player("a"), "opponent": player("b")})


def changed(state, rng):
    """The state after one random change."""
    number = rng.randrange(2)
    player, stack = state.players[number], state.stack
    zone = rng.choice([*ZONES, "battlefield", "battlefield", "battlefield"])
    entries = list(getattr(player, zone))
    kind = rng.choice(["tap", "tap", "move", "move", "status", "counter", "life", "pool", "stack"])
    place = rng.randrange(len(entries)) if entries else None
    if kind == "life":
        player = replace(player, life=rng.randint(17, 22))
    elif kind == "pool":
        player = replace(player, mana_pool=(FloatingMana("G"),) * rng.randrange(3))
    elif kind == "stack" and stack:
        stack = stack[:-1]
    elif place is None:
        return replace(state, step=rng.choice(["main1", "end"]))
    elif kind == "stack":
        stack = (StackEntry(entries.pop(place), number),)
    elif kind == "move":
        entry, to = entries.pop(place), rng.choice(ZONES)
        if to == zone:
            entries.append(entry)
        else:
            player = replace(player, **{to: (*getattr(player, to), entry)})
    elif kind == "counter":
        counters = ((rng.choice(["+1/+1", "level"]), rng.randrange(4)),)
        entries[place] = replace(entries[place], counters=counters)
    else:
        flags = ["attacking", "entered_this_turn", "phased_out", "face_down"]
        flag = "tapped" if kind == "tap" else rng.choice(flags)
        entries[place] = replace(entries[place], **{flag: not getattr(entries[place], flag)})
    if tuple(entries) != getattr(state.players[number], zone):
        player = replace(player, **{zone: tuple(entries)})
    players = tuple(player if n == number else old for n, old in enumerate(state.players))
    return replace(state, players=players, stack=stack)


def described(board):
    """All that a board tells of its objects, as plain values."""

    def of(obj):
        names = [name for name in dir(obj.traits) if name[0] != "_" and name != "memo"]
        traits = {n: value for n in names if not callable(value := getattr(obj.traits, n))}
        return obj.entry, obj.zone, obj.controller, obj.on_stack, traits

    kinds = {type(ability) for obj in board.seen for ability in obj.traits.abilities}
    statics = {kind: board.statics(kind) for kind in kinds}
    for found in statics.values():
        assert all(board.by_id(obj.id) is obj for obj, _ in found)
    cards = board.zone(0, Zone.HAND)
    return {
        "zones": {zone: [of(obj) for obj in board.objects(zone)] for zone in Zone},
        "seen": [obj.id for obj in board.seen],
        "statics": {kind: [(o.id, a) for o, a in found] for kind, found in statics.items()},
        "spells": [of(board.as_spell(obj)) for obj in cards],
        "entering": [of(board.moved(obj, Zone.BATTLEFIELD)) for obj in cards],
        "changes_cards": board.changes_cards,
    }


@pytest.mark.parametrize("seeds", [range(start, start + 25) for start in range(0, 100, 25)])
def test_a_derived_board_equals_a_fresh_one_and_leaves_its_parent_alone(seeds):
    derived = 0
    for seed in seeds:
        rng = random.Random(seed)
        board = Board(dealt(rng))
        before = described(board)
        for step in range(15):
            state = changed(board.state, rng)
            if rng.random() < 0.2:
                state = changed(state, rng)
            child = board.after(state)
            now = described(child)
            assert now == described(Board(state)), (seed, step)
            assert described(board) == before, (seed, step)
            there = {obj.id: obj for zone in Zone for obj in child.objects(zone)}
            for obj in (*board.seen, *child.seen):
                assert child.by_id(obj.id) is there.get(obj.id), (seed, step)
            derived += not set(child.seen).isdisjoint(board.seen)
            board, before = child, now
    assert derived > 5 * len(seeds)


@pytest.mark.parametrize("effect", ["Rite", "Anthem", "Health", "Rest"])
def test_a_tap_or_a_sacrifice_keeps_the_other_objects(effect):
    board = Board(position(battlefield=["Forest", effect, *["Bear"] * 30]))
    you, opponent = board.state.players
    forest, *rest = you.battlefield
    you = replace(
        you, battlefield=(replace(forest, tapped=True), *rest[:-1]), graveyard=(rest[-1],)
    )
    child = board.after(replace(board.state, players=(you, opponent)))
    assert child.objects(Zone.BATTLEFIELD)[1:] == board.objects(Zone.BATTLEFIELD)[1:-1]
    assert child.objects(Zone.BATTLEFIELD)[0].entry.tapped


@pytest.mark.parametrize(
    ("battlefield", "is_derived"),
    [
        (["Host", "Bear", "Relic"], True),
        (["Host", "Relic", "Bear"], False),
        (["Tree", "Bear", "Forest", "Forest", "Forest"], True),
        (["Tree", "Bear", "Forest", "Forest"], False),
        (["Coat", "Bear", "Bear", "Forest"], True),
        (["Coat", "Forest", "Bear", "Bear"], False),
    ],
)
def test_the_layers_run_again_only_if_a_count_or_a_condition_changes(battlefield, is_derived):
    board = Board(position(battlefield=battlefield))
    you, opponent = board.state.players
    you = replace(you, battlefield=you.battlefield[:-1])
    child = board.after(replace(board.state, players=(you, opponent)))
    assert (child.seen[0] is board.seen[0]) == is_derived
    assert described(child) == described(Board(child.state))


@pytest.mark.parametrize(
    ("buried", "is_derived"), [("Forest", True), ("Relic", True), ("Bird", False)]
)
def test_a_card_that_no_effect_asks_for_reaches_the_graveyard_without_the_layers(
    buried, is_derived
):
    board = Board(position(battlefield=["Bear", "Ooze"], hand=[buried]))
    you, opponent = board.state.players
    you = replace(you, hand=(), graveyard=you.hand)
    child = board.after(replace(board.state, players=(you, opponent)))
    assert (child.seen[0] is board.seen[0]) == is_derived
    assert described(child) == described(Board(child.state))


@pytest.mark.patches
def test_copies_of_an_effect_do_together_what_each_would_work_out_alone(monkeypatch):
    states = []
    for seed in range(150):
        rng = random.Random(seed)
        names = [name for name in NAMES if name not in ("Seas", "Frog", "Song", "Ward", "Torch")]
        battlefield = rng.choices(PLAIN, k=6) + rng.choices(rng.sample(names, 4), k=8)
        states.append(position(battlefield=battlefield, graveyard=rng.choices(PLAIN, k=3)))
    shared = [described(Board(state)) for state in states]
    monkeypatch.setattr("castable.board.evaluate.selection._of_kind", lambda *_: None)
    monkeypatch.setattr("castable.board.layers.effect.is_impersonal", lambda _: False)
    assert shared == [described(Board(state)) for state in states]


def test_objects_that_are_alike_share_their_characteristics_between_boards():
    boards = [Board(position(battlefield=["Rite", "Anthem", *["Bear"] * n])) for n in (2, 30)]
    (traits,) = {obj.traits for board in boards for obj in board.seen if obj.name == "Bear"}
    assert traits.power == 3
    for board in boards:
        assert board.granters(traits, traits.abilities[0]) == [board.seen[0]]


def test_an_unknown_term_reads_everything():
    assert not inputs_of((Continuous(Objects(), ()),)).everything
    assert inputs_of((Continuous(Objects(), (), condition=Condition()),)).everything


def test_creatures_of_a_kind_count_each_other_but_not_themselves():
    board = Board(position(battlefield=["Coat", "Bear", "Bear", "Bear", "Bird", "Mimic"]))
    alone = Board(position(battlefield=["Bear", "Bear", "Bear", "Bird", "Mimic"]))
    pairs = zip(board.zone(0, Zone.BATTLEFIELD)[1:], alone.zone(0, Zone.BATTLEFIELD), strict=True)
    assert [now.traits.power - was.traits.power for now, was in pairs] == [3, 3, 3, 1, 4]
