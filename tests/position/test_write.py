import castable


def test_a_card_on_top_of_an_unknown_library_is_not_all_of_it():
    instant = {"name": "Recall", "type_line": "Instant", "mana_cost": "{0}"}
    instant["oracle_text"] = "Put target card from a graveyard on top of its owner's library."
    you = {"hand": ["Recall"], "graveyard": ["Opt"]}
    position = castable.Position.from_dict({"you": you, "cards": [instant]})
    after = castable.resolve(position.apply(castable.legal_plays(position)[0]))[0].position
    again = castable.Position.from_dict(after.to_dict())
    assert again == after
    assert [card.name for card in again.you.library] == ["Opt"]
    assert again.you.library_size is None
    assert castable.Position.from_dict(again.to_dict()) == again
