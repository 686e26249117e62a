"""Building a position on the page."""

import re

import pytest

from castable_models.position import keys
from castable_models.position.kinds import KeyTable
from tests.service.browsing import (
    add,
    card,
    field,
    open_file,
    play,
    position,
    press,
    start_from,
    zone,
)
from tests.service.serving import URO

MORE = "Add a token, a custom card, a prompt"


def test_a_position_is_built_and_asked_about_by_keyboard_alone(page, expect):
    def tab_to(target):
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {target}")

    tab_to(page.locator("#clear"))
    page.keyboard.press("Enter")
    expect(page.locator(".card")).to_have_count(0)
    tab_to(page.locator("#card"))
    page.keyboard.type("2 snow-c")
    expect(page.locator("#names [aria-selected=true]")).to_have_text("Snow-Covered Forest")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(card(page, "battlefield", "Snow-Covered Island")).to_have_count(2)
    for key in (*"Opt", "Tab", "ArrowDown", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(play(page, "Cast Opt")).to_have_count(1)
    tab_to(page.locator(".face").first)
    for key in ("Space", "ArrowRight", "Delete"):
        page.keyboard.press(key)
    expect(card(page, "hand", "Opt").locator(".face")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".reasons")).to_contain_text("blue")
    page.keyboard.press("Escape")
    expect(page.locator(".reasons")).to_have_count(0)


def test_a_pasted_list_adds_its_good_lines_and_lists_the_others(page, expect):
    press(page, "Clear")
    press(page, "Paste a list")
    page.locator("#paste-zone").select_option(label="Your graveyard")
    deck = "Deck\n4 Swamp\n1 Underworld Chargr\n2 unknown\n\nSideboard\n3 Opt"
    page.locator("#list").fill(f"Commander\n1 {URO}\n\n{deck}")
    press(page, "Add cards")
    expect(page.locator("#paste-error")).to_contain_text(re.compile("Line 6: .*Underworld Charger"))
    expect(page.locator(".card")).to_have_count(7)
    expect(page.locator("#list")).to_have_value("\n" * 5 + "1 Underworld Chargr")
    page.locator("#list").fill("1 Underworld Charger (THB) 120")
    press(page, "Add cards")
    expect(zone(page, "graveyard").locator(".card")).to_have_count(7)
    expect(card(page, "command zone", URO)).to_have_count(1)


def test_cards_are_moved_and_edits_undone(page, expect):
    page.get_by_label("Move to").select_option(label="Your hand")
    expect(card(page, "hand", URO)).to_have_count(1)
    field(page, "Step").select_option(label="End step")
    expect(play(page, URO)).to_have_count(0)
    press(page, "Undo")
    press(page, "Undo")
    expect(card(page, "graveyard", URO)).to_have_count(1)
    expect(field(page, "Step").locator(":checked")).to_have_text("First main")


def test_tokens_counters_and_the_turn_so_far_can_be_set(page, expect):
    start_from(page, {"battlefield": ["Pentad Prism", "Rule of Law"], "hand": ["Divination"]})
    page.locator("#card").fill("Treasure")
    press(page, "Add")
    expect(card(page, "battlefield", "Treasure")).to_contain_text("token")
    press(page, "Details of Pentad Prism")
    page.locator("#detail[aria-busy=false]").get_by_label("Counters").fill("2 charge")
    page.keyboard.press("Enter")
    expect(play(page, "Divination")).to_have_count(1)
    page.locator("#zone").select_option(label="Spells you cast this turn")
    page.locator("#card").fill("Opt")
    press(page, "Add")
    expect(play(page, "Divination")).to_have_count(0)
    press(page, "Remove cast this turn: Opt")
    expect(play(page, "Divination")).to_have_count(1)


def test_names_are_shown_and_completed_in_french(page, expect):
    page.get_by_label("Language of card names").select_option(label="French")
    expect(card(page, "battlefield", "Marais")).to_have_count(1)
    expect(page.locator(".receipt")).to_contain_text("2 Île")
    page.locator("#card").fill("2 foret")
    page.get_by_role("option", name="Forêt", exact=True).click()
    expect(card(page, "battlefield", "Forêt")).to_have_count(3)


def test_removing_a_permanent_detaches_what_was_on_it(page, expect):
    bear = {"card": "Grizzly Bears", "id": 7}
    start_from(page, {"battlefield": [bear, {"card": "Bonesplitter", "attached_to": 7}]})
    press(page, "Details of Grizzly Bears")
    press(page, "Remove")
    expect(page.locator(".card-name")).to_have_text(["Bonesplitter"])


def test_files_of_each_kind_open(page, expect):
    open_file(
        page, "two.yaml", "- {name: a, you: {hand: [Opt]}}\n- {name: b, you: {hand: [Shock]}}"
    )
    expect(page.locator(".card-name")).to_have_text(["Opt"])
    page.get_by_label("2 positions in two.yaml").select_option(label="2. b")
    expect(page.locator(".card-name")).to_have_text(["Shock"])
    facts = "activeplayer=human activephase=main1 humanlife=5 ailife=9 humanhand=Duress"
    forge = "\n".join(["[state]", *facts.split()])
    open_file(page, "puzzle.pzl", forge)
    expect(page.locator(".card-name")).to_have_text(["Duress"])
    open_file(page, "bad.yaml", "you:\n  hnad: []")
    expect(page.locator(".notice.error")).to_contain_text("bad.yaml, line 2")
    expect(page.locator(".card-name")).to_have_text(["Duress"])
    open_file(page, "deck.txt", "4 Swamp\n2 Opt\n")
    expect(page.locator("#list")).to_have_value("4 Swamp\n2 Opt\n")


def test_undo_returns_the_picker_and_only_creatures_are_summoning_sick(page, expect):
    new = [{"card": name, "summoning_sick": True} for name in ("Swamp", "Hill Giant")]
    first = {"you": {"battlefield": new, "this_turn": {"cards_drawn": 1}}}
    open_file(page, "two.json", [first, {"you": {"hand": ["Shock"]}}])
    picker = page.get_by_label("2 positions in two.json")
    picker.select_option("1")
    expect(page.locator(".card-name")).to_have_text(["Shock"])
    press(page, "Undo")
    expect(picker).to_have_value("0")
    expect(page.locator(".card-notes")).to_have_text(["", "summoning sick"])
    expect(page.locator(".chip")).to_have_count(0)


def test_a_library_grows_at_its_top_and_your_spell_stays_yours(page, expect):
    start_from(page, {"library_size": 0, "hand": ["Shock"]})
    for line in ("Opt", "2 unknown"):
        add(page, line, "Your library, top first")
    expect(zone(page, "library").locator(".card-name")).to_have_text(["unknown", "unknown", "Opt"])
    card(page, "hand", "Shock").click()
    page.get_by_label("Move to").select_option("stack")
    page.locator("[data-key$=targets-0]").select_option(label="opponent")
    notes = page.get_by_role("region", name="Stack").locator(".card-notes")
    expect(notes).to_have_text("yours · targets opponent")


def test_a_commander_board_can_be_built(page, expect):
    lands = ["2 Forest", "Island", "Cavern of Souls"]
    start_from(page, {"battlefield": [*lands, "Hill Giant", "Bonesplitter"], "command": [URO]})
    card(page, "command zone", URO).click()
    page.get_by_text("More about this card").click()
    page.get_by_label("Commander casts").fill("1")
    press(page, "Details of Bonesplitter")
    expect(play(page, URO)).to_have_count(0)
    page.get_by_label("Attached to").select_option(label="Hill Giant (Your battlefield 5)")
    expect(card(page, "battlefield", "Bonesplitter")).to_contain_text("on Hill Giant")
    press(page, "Details of Cavern of Souls")
    page.get_by_label("Chosen").fill("Elff")
    page.keyboard.press("Enter")
    expect(page.locator("#plays .caveat li")).to_contain_text(re.compile("^Chosen: 'Elff' is no"))
    page.get_by_label("Chosen").fill("Elf")
    page.locator("#players-title").click()
    expect(card(page, "battlefield", "Cavern of Souls")).to_contain_text("chosen: Elf")
    expect(page.locator("#plays .caveat")).to_have_count(0)
    press(page, "Add an opponent")
    page.get_by_role("group", name="opponent2").get_by_label("Life", exact=True).fill("33")
    page.get_by_role("group", name="You").get_by_label("Player counters").fill("3 energy")
    press(page, "Remove opponent")
    expect(page.locator("#players-title")).to_contain_text("far: opponent2 at 33")
    expect(page.locator(".chip")).to_have_text(["3 energy×"])


def test_every_key_of_the_format_has_a_field(page):
    def shown(within):
        script = "all => all.map((each) => each.dataset.field)"
        return set(page.locator(f"{within} [data-field]").evaluate_all(script))

    def on_form(title):
        press(page, title)
        found = shown("#form")
        press(page, "Cancel")
        return found

    def of_objects(*ids):
        found = set()
        for id_ in ids:
            page.locator(
                f"[data-key=more-{id_}], :not(:has(.more)) > [data-key=card-{id_}]"
            ).click()
            page.locator(f"[data-key=of-{id_}-id]").wait_for(state="attached")
            found |= shown("#detail")
        return found

    two_faced = {
        "name": "A // B",
        "layout": "transform",
        "card_faces": [{"name": name, "type_line": "Land"} for name in "AB"],
    }
    you = {"battlefield": [{"card": "A", "id": "land"}], "exile": [{"card": "Opt", "id": "exiled"}]}
    stack = [{"card": "Opt", "id": "spell"}, {"ability": "Sol Ring", "id": "ability"}]
    start_from(page, you, stack=stack, cards=[two_faced])
    page.get_by_text(MORE).click()
    places = page.locator("#zone option").evaluate_all("all => all.map((each) => each.value)")
    records = shown("#records")
    of_seats = [
        records | {place[2:] for place in places if place.startswith(seat)} for seat in "01"
    ]
    reached = {
        "ENTRY": of_objects("land", "exiled") | on_form("Token"),
        "STACK_ENTRY": of_objects("spell", "ability"),
        "EFFECT": on_form("Lasting effect"),
        "FLOATING_MANA": on_form("Mana from a source"),
        "CAST_SPELL": on_form("Spell cast this turn"),
        "PROMPT": on_form("Prompt"),
        "PLAYER": (shown("#turn") | shown("[data-key=seat-0]") | of_seats[0])
        & (shown("[data-key=seat-1]") | of_seats[1]),
        "OPPONENT": shown("[data-key=seat-1]"),
        "POSITION": shown("body") | {"you", "opponent", "opponents", "format", *keys.CASE_KEYS},
    }
    tables = {name: table for name, table in vars(keys).items() if isinstance(table, KeyTable)}
    assert [
        (name, key) for name, table in tables.items() for key in table.names - reached[name]
    ] == []


def fill_in(page, opener, **texts):
    press(page, opener)
    for key, text in texts.items():
        box = page.locator(f"#form [data-field={key}] > :not(span)").first
        is_choice = box.evaluate("box => box.matches('select')")
        box.select_option(label=text) if is_choice else box.fill(text)
    press(page, "Save")


def test_forms_add_what_a_name_alone_cannot_say(page, expect):
    start_from(page, {"battlefield": ["Island"], "graveyard": ["Opt"]})
    page.get_by_text(MORE).click()
    fill_in(page, "Custom card", name="Idea", mana_cost="{1}{U}", type_line="Instant")
    expect(card(page, "hand", "Idea")).to_have_class(re.compile("grey"))
    fill_in(page, "custom card: Idea", name="Whim", mana_cost="{U}")
    expect(play(page, "Cast Whim")).to_have_count(1)
    fill_in(page, "Lasting effect", text="You may cast spells from your graveyard.")
    expect(play(page, "Cast Opt")).to_have_count(1)
    press(page, "Remove custom card: Whim")
    expect(zone(page, "hand").locator(".card")).to_have_count(0)
    fill_in(page, "Token", token="Spawn", type_line="Creature", count="2", player="opponent")
    fill_in(page, "Ability on the stack", ability="Mind Stone")
    fill_in(page, "Mana from a source", mana="C", **{"from": "Sol Ring"})
    fill_in(page, "Prompt", source="Counterspell", pay="lunch")
    expect(page.locator("#form-error")).to_contain_text(re.compile("^Pay: cannot read the cost"))
    page.get_by_label("Cost to pay").fill("{3}")
    page.keyboard.press("Enter")
    expect(page.locator("#form")).to_be_hidden()
    field(page, "Mana pool").fill("g")
    built = position(page)
    expect(play(page, "Pay")).to_have_count(1)
    assert built["you"]["mana_pool"] == [{"mana": "{C}", "from": "Sol Ring"}, {"mana": "{G}"}]
    assert [each["token"] for each in built["opponent"]["battlefield"]] == ["Spawn", "Spawn"]
    assert built["stack"] == [{"ability": "Mind Stone", "id": "stack-1", "controller": "you"}]


def test_a_renamed_opponent_keeps_what_was_theirs(page, expect):
    stack = [{"card": "Shock", "targets": ["opponent"]}]
    start_from(page, {"battlefield": ["Swamp"]}, active="opponent", stack=stack)
    page.locator("#players-title").click()
    seat = page.locator("[data-key=seat-1]")
    seat.get_by_label("Mana pool").fill("RR")
    seat.get_by_label("Name").fill("Ana")
    press(page, "Details of Swamp")
    page.get_by_text("More about this card").click()
    page.get_by_label("Timestamp").fill("9")
    built = position(page)
    assert built["opponent"] == {"id": "Ana", "life": 20, "mana_pool": "{R}{R}"}
    assert (built["active"], built["stack"][0]["controller"], built["stack"][0]["targets"]) == (
        "Ana",
        "Ana",
        ["Ana"],
    )
    assert built["you"]["battlefield"][0]["timestamp"] == 9
