"""The published schema, the parser and the shared cases agree."""

import msgspec
import pytest
from jsonschema import Draft202012Validator

from castable_models.errors import PositionError
from castable_models.position import keys, parse, state
from castable_models.position.files import read_documents
from castable_models.position.schema import position_schema
from castable_models.position.write import to_dict
from tests.position.samples import EVERYTHING

SCHEMA = position_schema()
VALIDATOR = Draft202012Validator(SCHEMA)


def test_the_schema_is_a_schema():
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize(
    ("struct", "names", "derived"),
    [
        (state.GameState, keys.POSITION.names, {"players", "spelling"}),
        (state.Player, keys.OPPONENT_KEYS, set()),
        (state.Entry, keys.ENTRY.names, {"original"}),
        (state.StackEntry, keys.STACK_ENTRY.names, {"entry"}),
        (state.Effect, keys.EFFECT.names, {"face"}),
    ],
)
def test_every_field_of_the_state_has_a_key(struct, names, derived):
    assert {field.name for field in msgspec.structs.fields(struct)} - names == derived


def test_an_effect_with_a_blank_text_is_its_cards():
    data = {"you": {"effects": [{"card": "Opt", "text": " ", "used": True}]}}
    (effect,) = parse.parse_position(data).players[0].effects
    assert (effect.card.name, effect.text, effect.used) == ("Opt", None, True)


def test_every_key_is_valid_as_typed_and_as_written():
    VALIDATOR.validate(EVERYTHING)
    VALIDATOR.validate(to_dict(parse.parse_position(EVERYTHING)))


@pytest.mark.parametrize(
    "data",
    [
        {"format": 2},
        {"yuo": {}},
        {"step": "combat"},
        {"you": {"id": "me"}},
        {"you": {"lands_played": -1}},
        {"you": {"mana_pool": "{2}"}},
        {"you": {"hand": ["-1 Opt"]}},
        {"you": {"hand": [{"tapped": True}]}},
        {"you": {"hand": [{"card": "Opt", "x": 1}]}},
        {"opponent": {"hands": []}},
        {"opponent": {}, "opponents": [{}]},
        {"stack": [{"card": "Opt", "ability": "Opt"}]},
    ],
)
def test_both_refuse(data):
    assert not VALIDATOR.is_valid(data)
    with pytest.raises(PositionError):
        parse.parse_position(data)


def test_every_shared_case_is_read_and_written_back(shared, all_cards):
    read = 0
    for path in sorted((shared / "cases").iterdir()):
        for number, document in enumerate(read_documents(path)):
            state = document.parse()
            assert parse.parse_position(to_dict(state)) == state, document.where
            # Validation is slow, and the dealt positions are all of one shape.
            if path.suffix == ".yaml" or number % 25 == 0:
                VALIDATOR.validate(document.data)
            read += 1
    assert read > 2000
