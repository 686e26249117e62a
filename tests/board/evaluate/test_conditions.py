"""When conditions hold, and when the position cannot tell."""

import pytest

from castable.board.evaluate import covers
from castable_models.oracle import phrases
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.terms import Who, Zone
from tests.board.evaluate.boards import UNDECIDED, casting, context_for, truth


def yours(**keys):
    return {"you": keys}


def field(*entries):
    return yours(battlefield=list(entries))


def me(**keys):
    return field({"card": "Self", "id": "self", **keys})


def theirs(**keys):
    return {"opponent": keys}


def each_has(zone, *piles):
    return {"opponents": [{zone: [pile]} for pile in piles]}


# A condition, a position where it holds, and a close one where it does not.
PAIRS = [
    ("you control three or more artifacts", field("3 Blade"), field("2 Blade")),
    ("you control a forest and an island", field("Forest", "Island"), field("2 Forest")),
    ("you control a plains or a swamp", field("Swamp"), theirs(battlefield=["Swamp"])),
    ("you control no other creatures", {}, field("Elf")),
    ("you don't control a land", {}, field("Gate")),
    ("you control two or more lands with the same name", field("2 Gate"), field("Gate", "Swamp")),
    ("creatures you control have total power 6 or greater", field("Angel"), field("Golem")),
    (
        "there are seven or more cards in your graveyard",
        yours(graveyard=["7 unknown"]),
        yours(graveyard=["6 unknown"]),
    ),
    (
        "there are four or more card types among cards in your graveyard",
        yours(graveyard=["Golem", "Zap", "Gate", "unknown"]),
        yours(graveyard=["Golem", "Zap", "Elf"]),
    ),
    ("you have no cards in hand", {}, yours(hand=["Elf"])),
    ("you have exactly zero or seven cards in hand", yours(hand=["7 Elf"]), yours(hand=["Elf"])),
    ("you have 5 or less life", yours(life=5), yours(life=6)),
    ("you have more life than an opponent", yours(life=21), {}),
    ("you have at least 7 life more than your starting life total", yours(life=27), yours(life=26)),
    ("your library has no cards in it", yours(library=[]), {}),
    (
        "an opponent controls three or more lands",
        each_has("battlefield", "Gate", "3 Gate"),
        each_has("battlefield", "2 Gate", "2 Gate"),
    ),
    (
        "your opponents control three or more lands",
        each_has("battlefield", "2 Gate", "2 Gate"),
        each_has("battlefield", "Gate", "Gate"),
    ),
    (
        "each opponent controls a land",
        each_has("battlefield", "Gate", "Gate"),
        each_has("battlefield", "Gate", "Elf"),
    ),
    (
        "there are four or more cards in an opponent's graveyard",
        each_has("graveyard", "Elf", "4 Elf"),
        each_has("graveyard", "3 Elf", "3 Elf"),
    ),
    (
        "an opponent controls more creatures than you",
        theirs(battlefield=["2 Elf"]),
        theirs(battlefield=["Elf"]),
    ),
    ("a creature died this turn", theirs(this_turn={"creatures_died": 1}), {}),
    ("you attacked this turn", {**me(attacking=True), "step": "end_combat"}, {"step": "main2"}),
    ("an opponent lost life this turn", theirs(this_turn={"life_lost": 1}), {}),
    (
        "you gained and lost life this turn",
        yours(this_turn={"life_lost": 1, "life_gained": 1}),
        yours(this_turn={"life_lost": 1}),
    ),
    (
        "you've cast a noncreature spell this turn",
        yours(cast_this_turn=["Zap"]),
        yours(cast_this_turn=["Elf"]),
    ),
    ("you haven't cast a spell this turn", {}, yours(cast_this_turn=["Elf"])),
    ("a land entered the battlefield under your control this turn", yours(lands_played=1), {}),
    ("you have max speed", yours(counters={"speed": 4}), yours(counters={"speed": 3})),
    ("you're the monarch", yours(counters={"monarch": 1}), theirs(counters={"monarch": 1})),
    ("you have the city's blessing", field("Climber", "8 Gate"), field("Climber", "7 Gate")),
    ("you have the city's blessing", yours(counters={"city's blessing": 1}), field("12 Gate")),
    ("~ is untapped", {}, me(tapped=True)),
    ("~ has two or more oil counters on it", me(counters={"oil": 2}), me(counters={"ice": 2})),
    ("~ is level 2 or greater", me(level=3), {}),
    ("~ is solved", me(counters={"solved": 1}), {}),
    ("~ entered this turn or you control a gate", field("Gate"), {}),
    ("the chosen word is khans", me(chosen="Khans"), me(chosen="Dragons")),
    ("it's not your turn", {"active": "opponent"}, {}),
    ("it's your first, second, or third turn of the game", {"turn": 6}, {"turn": 7}),
    ("during your upkeep", {"step": "upkeep"}, {"step": "upkeep", "active": "opponent"}),
    (
        "during your turn, before attackers are declared",
        {"step": "begin_combat"},
        {"step": "declare_attackers"},
    ),
    ("during combat after blockers are declared", {"step": "declare_blockers"}, {"step": "main2"}),
    ("after combat", {"step": "main2"}, {"step": "end_combat"}),
    (
        "defending player controls a gate",
        {**theirs(battlefield=["Gate"]), "step": "declare_attackers"},
        theirs(battlefield=["Gate"]),
    ),
]


@pytest.mark.parametrize(("text", "holding", "failing"), PAIRS)
def test_a_condition_tells_two_positions_apart(text, holding, failing):
    assert truth(text, context_for(**holding)) is True
    assert truth(text, context_for(**failing)) is False


TWO_UNKNOWN = yours(graveyard=["Elf", "2 unknown"])


@pytest.mark.parametrize(
    ("text", "position", "expected"),
    [
        ("there is a creature card in your graveyard", TWO_UNKNOWN, True),
        ("there are three or more creature cards in your graveyard", TWO_UNKNOWN, UNDECIDED),
        ("there are four or more creature cards in your graveyard", TWO_UNKNOWN, False),
        ("there is a land card in your graveyard or ~ is untapped", TWO_UNKNOWN, True),
        ("there is a land card in your graveyard and ~ is tapped", TWO_UNKNOWN, False),
        ("the top card of your library is a creature card", {}, UNDECIDED),
        ("the top card of your library is a creature card", yours(library=["Elf", "Zap"]), True),
        ("the top card of your library is a creature card", yours(library=["Zap", "Elf"]), False),
        ("it's your first, second, or third turn of the game", {}, UNDECIDED),
        ("it's your first, second, or third turn of the game", {"active": "opponent"}, False),
        ("~ was dealt damage this turn", {}, False),
        ("~ was dealt damage this turn", theirs(cast_this_turn=["Zap"]), UNDECIDED),
        ("~ attacked this turn", {**yours(this_turn={"attackers": 1}), "step": "main2"}, UNDECIDED),
        ("you've been dealt damage this turn", {}, False),
        ("you've been dealt damage this turn", yours(this_turn={"life_lost": 2}), UNDECIDED),
        ("you've been dealt damage this turn", yours(this_turn={"damage_taken": 2}), True),
        ("~ is the first spell you've cast this game", {"turn": 1}, True),
        ("~ is the first spell you've cast this game", {}, UNDECIDED),
        ("~ is the first spell you've cast this game", yours(cast_this_turn=["Zap"]), False),
    ],
)
def test_it_is_undecided_only_if_what_is_unknown_matters(text, position, expected):
    assert truth(text, context_for(**position)) == expected


def test_conditions_on_the_play_being_made():
    hand, tapped = [{"card": "Zap", "id": "zap"}], {"card": "Elf", "id": "elf", "tapped": True}
    context = context_for({"hand": hand, "battlefield": [tapped]})
    assert truth("it targets a tapped creature", casting(context, "zap", targets=["elf"]))
    assert not truth("it targets a tapped creature", casting(context, "zap", targets=["self", 1]))
    assert truth("it was kicked", casting(context, "zap", keywords=["kicker"]))
    assert not truth("it was kicked", casting(context, "zap", keywords=["bargain"]))


def test_it_is_read_only_once_its_referent_is_given():
    text = "it has a shield counter on it"
    assert phrases.read_condition(text) is None
    charm = {"card": "Charm", "id": "self", "attached_to": "elf"}
    context = context_for(**field(charm, {"card": "Elf", "id": "elf", "counters": {"shield": 1}}))
    assert truth(phrases.resolve_it(text, "host"), context) is True
    assert truth(phrases.resolve_it(text, "this"), context) is False


@pytest.mark.parametrize(
    ("plays", "earlier", "expected"),
    [
        (Plays(), [], True),
        (Plays(actions=("activate",)), [], False),
        (Plays(by=Who.OPPONENT), [], False),
        (Plays(from_zones=(Zone.GRAVEYARD,)), [], False),
        (Plays(keywords=("flashback",)), [], False),
        (Plays(nth=(2, None)), [], False),
        (Plays(nth=(2, None)), ["Elf", "Elf"], True),
        (Plays(filter=phrases.read_filter("instant spell"), nth=(1, 1)), ["Elf"], True),
        (Plays(filter=phrases.read_filter("instant spell"), nth=(1, 1)), ["Zap"], False),
    ],
)
def test_which_plays_an_effect_covers(plays, earlier, expected):
    context = context_for({"hand": [{"card": "Zap", "id": "zap"}], "cast_this_turn": earlier})
    assert covers(plays, casting(context, "zap").attempt, context) is expected
