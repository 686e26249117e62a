"""A subtype that opens a sentence is known only from the cards in the store."""

import json

import pytest

import castable
from castable.cli import main


@pytest.mark.parametrize(("word", "verdict"), [("Zorblax", "legal"), ("Gleeful", "unsure")])
def test_a_word_that_opens_a_sentence_is_a_subtype_if_a_card_has_it(tmp_path, word, verdict):
    text = f"{word} spells you cast cost {{1}} less to cast."
    cards = [
        {"name": "Zib", "mana_cost": "{2}", "type_line": "Creature — Zorblax"},
        {"name": "Banner", "mana_cost": "{1}", "type_line": "Artifact", "oracle_text": text},
    ]
    path = tmp_path / "cards.json"
    path.write_text(json.dumps([{"object": "card", "layout": "normal", **c} for c in cards]))
    assert main(["cards", "import", str(path)]) == 0
    you = {"battlefield": ["Banner"], "hand": ["Zib"], "mana_pool": "C"}
    (play,) = castable.legal_plays(castable.Position.from_dict({"you": you}))
    assert play.verdict == verdict
