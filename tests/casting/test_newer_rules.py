"""What the rules gained in 2026, and subtypes that only the cards know."""

import io
import json

import pytest

import castable
from castable_models.cards import catalog
from castable_models.cards.importer import import_cards
from tests.api.asking import is_illegal, on, paid, play, plays, position, spell
from tests.referee.tables import custom

BEAR = custom("Bear", "Creature — Bear")
RECALL = spell("{5}", "Draw a card.\nBeam me up {U}", type_line="Instant")
SHIFTER = custom("Shifter", "Creature — Shapeshifter", "Changeling")


def test_beam_me_up_returns_a_creature_and_exiles_the_card():
    at = position(["Island", BEAR], graveyard=[RECALL])
    assert play(at, via="beam me up").to_dict()["after"]["goes_to"] == "exile"
    assert list(paid(at).returned) == ["Bear"]
    assert is_illegal(position(["Island"], graveyard=[RECALL]))


def test_a_creature_that_cannot_be_beamed_up_does_not_pay():
    field = custom("Field", "Artifact", "Creatures your opponents control can't be beamed up.")
    assert is_illegal(position(["Island", BEAR], graveyard=[RECALL], opponent=[field]))
    assert play(position(["Island", BEAR, field], graveyard=[RECALL]))


@pytest.mark.parametrize(("kind", "legal"), [("Artifact — Equipment", True), ("Artifact", False)])
def test_hone_counters_work_only_on_equipment(kind, legal):
    small = custom("Small", "Creature") | {"power": "1", "toughness": "1"}
    blade = on("Blade", attached_to="small", counters={"hone": 3})
    smite = spell("{0}", "Destroy target creature with power 4 or greater.")
    at = position([on("Small", id="small"), blade], [smite], [small, custom("Blade", kind)])
    assert bool(plays(at)) == legal


def test_a_heartwood_makes_red_or_green():
    assert play(position([{"token": "Heartwood"}], [spell("{G}")]))
    assert is_illegal(position([{"token": "Heartwood"}], [spell("{U}")]))


@pytest.mark.parametrize("text", ["Empower Jace 2.", "Recruit.", "Assimilate target creature."])
def test_new_keyword_actions_are_effects(text):
    assert play(position([BEAR], [spell("{0}", text)]))


def test_assimilate_needs_its_target():
    assert is_illegal(position([], [spell("{0}", "Assimilate target creature.")]))


@pytest.mark.parametrize(("kind", "verdicts"), [("Creature", ["legal"]), ("Artifact", [])])
def test_a_changeling_has_the_creature_types_of_the_positions_cards(kind, verdicts):
    hunt = spell("{0}", "Destroy target Wug.")
    at = position([SHIFTER], [hunt], graveyard=[custom("Sample", f"{kind} — Wug")])
    assert [each.verdict for each in plays(at)] == verdicts


def test_a_changeling_has_the_creature_types_of_the_store(tmp_path, monkeypatch):
    def verdict():
        cards = [SHIFTER, spell("{0}", "Destroy target Wug.")]
        you = {"battlefield": ["Shifter"], "hand": ["Spell"]}
        (found,) = castable.legal_plays(castable.Position.from_dict({"you": you, "cards": cards}))
        return found.verdict

    monkeypatch.setenv("CASTABLE_HOME", str(tmp_path))
    assert verdict() == "unsure"
    card = custom("Sample", "Creature — Wug") | {"object": "card"}
    import_cards(io.BytesIO(json.dumps([card]).encode()), "cards.json")
    catalog.forget()
    assert verdict() == "legal"


def test_a_new_artifact_type_survives_a_change_of_types():
    glaze = custom("Glaze", "Land", "Artifacts are enchantments in addition to their other types.")
    hunt = spell("{0}", "Destroy target Wug.")
    assert play(position([glaze, custom("Sample", "Artifact — Wug")], [hunt]))


@pytest.mark.parametrize(("jaces", "loyalty"), [([], 2), ([{"counters": {"loyalty": 1}}], 3)])
def test_empower_makes_a_jace_token_only_if_you_have_none(jaces, loyalty):
    at = position([{"token": "Jace", **each} for each in jaces], [spell("{0}", "Empower Jace 2.")])
    after = castable.resolve(at.apply(play(at)))[0].position
    (jace,) = after.to_dict()["you"]["battlefield"]
    assert jace["counters"] == {"loyalty": loyalty}
    assert len(plays(after, "Jace")) == (2 if loyalty == 3 else 1)
