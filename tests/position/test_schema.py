"""The published schema, the parser and the shared cases agree."""

import json
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from castable_models.errors import PositionError
from castable_models.position import entries, parse
from castable_models.position.files import read_documents
from castable_models.position.state import STEPS
from castable_models.position.write import to_dict
from tests.position.samples import EVERYTHING

SCHEMA = json.loads((files("castable_models.position") / "position.schema.json").read_text("utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)


def keys(*names):
    return {key for name in names for key in SCHEMA["$defs"][name]["properties"]}


def test_the_schema_has_the_parsers_keys():
    Draft202012Validator.check_schema(SCHEMA)
    assert set(SCHEMA["properties"]) == parse.POSITION_KEYS
    assert tuple(SCHEMA["properties"]["step"]["enum"]) == STEPS
    assert keys("player") == parse.PLAYER_KEYS
    assert keys("player", "opponent") == parse.OPPONENT_KEYS
    assert keys("object") == entries.ENTRY_KEYS
    assert keys("object", "stack_entry") == parse.STACK_KEYS
    assert keys("effect") == parse.EFFECT_KEYS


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
