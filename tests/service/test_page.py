"""The page, in Chromium, as a player uses it."""

import json
import re

import pytest

from castable.cli import main
from tests.service.serving import URO, require_module

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


@pytest.fixture
def expect():
    require_module("playwright")
    from playwright.sync_api import expect

    return expect


def zone(page, title):
    return page.get_by_role("region", name=f"Your {title}")


def card(page, title, name):
    named = page.locator(".card-name").get_by_text(name, exact=True)
    return zone(page, title).locator(".card", has=named)


def play(page, words):
    return page.locator("#plays").get_by_role("button", name=words)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_file(page, name, content):
    text = content if isinstance(content, str) else json.dumps(content)
    with page.expect_file_chooser() as chooser:
        press(page, "Open a file")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def start_from(page, you, **more):
    open_file(page, "start.json", {"name": "start", "you": you, **more})
    page.locator("aside:has(.detail:not(.open)) #plays[aria-busy=false]").wait_for()


def labels(symbols):
    return [symbol.get_attribute("aria-label") for symbol in symbols.all()]


def test_it_opens_on_an_escape_with_its_payment_marked(page, expect):
    expect(play(page, URO)).to_have_attribute("aria-pressed", "true")
    expect(card(page, "graveyard", URO).locator(".mark")).to_have_text(["cast"])
    expect(page.locator(".mark", has_text="exile")).to_have_count(5)
    expect(zone(page, "battlefield").locator(".mark", has_text="tap")).to_have_count(5)
    expect(card(page, "battlefield", "Lotus Petal")).to_contain_text("sacrifice")
    expect(page.locator(".sum th")).to_have_text(["Escape", "Sphere of Resistance", "Total"])
    total = labels(page.locator(".sum tfoot .mana"))
    assert total == ["1 mana", "green mana", "green mana", "blue mana", "blue mana"]
    assert "{" not in page.locator("body").inner_text()


def test_tapping_changes_the_plays_and_a_grey_card_says_why(page, expect):
    forest = card(page, "battlefield", "Forest").locator(".face")
    forest.click()
    expect(forest).to_have_attribute("aria-pressed", "true")
    expect(play(page, URO)).to_have_count(0)
    expect(card(page, "graveyard", URO)).to_have_class(re.compile("grey"))
    expect(page.locator(".reasons")).to_contain_text("green")
    expect(page.locator(".fix")).to_contain_text("It would take")
    expect(page.locator(".mark")).to_have_count(0)
    forest.click()
    expect(play(page, URO)).to_have_count(1)
    card(page, "hand", "Forest").click()
    expect(page.locator(".reasons")).to_contain_text("CR 305.2")


def test_a_pin_changes_the_payment(page, expect):
    lands = ["Plains", "Swamp", "Island"]
    start_from(page, {"battlefield": lands, "hand": ["Mind Stone", "Opt", "Duress"]})
    for kept, land in (("Opt", "Island"), ("Duress", "Swamp")):
        card(page, "hand", kept).click()
        press(page, "Keep this castable")
        play(page, "Mind Stone").click()
        expect(page.locator(".fix")).to_have_text(f"This payment keeps {kept} castable.")
        expect(zone(page, "battlefield").locator(".mark", has_text="tap")).to_have_count(2)
        expect(card(page, "battlefield", land).locator(".mark")).to_have_count(0)
        press(page, f"Unpin {kept}")
    for kept in ("Opt", "Duress"):
        card(page, "hand", kept).locator(".face").press("k")
    expect(page.locator("#detail .caveat")).to_have_text(
        "No payment keeps Duress castable as well."
    )
    expect(page.locator(".fix")).to_have_text("This payment keeps Opt castable.")


def test_x_can_be_chosen(page, expect):
    start_from(page, {"battlefield": ["4 Mountain"], "hand": ["Blaze"]})
    play(page, "Blaze").click()
    expect(page.locator(".mark", has_text="tap")).to_have_count(4)
    page.locator("[data-key=x]").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".mark", has_text="tap")).to_have_count(2)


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
    page.get_by_label("Step").select_option("end")
    expect(play(page, URO)).to_have_count(0)
    press(page, "Undo")
    press(page, "Undo")
    expect(card(page, "graveyard", URO)).to_have_count(1)
    expect(page.get_by_label("Step")).to_have_value("main1")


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


def test_the_link_holds_the_position_and_the_pins(page, expect):
    card(page, "battlefield", "Swamp").locator(".face").click()
    card(page, "hand", "Opt").locator(".face").press("k")
    press(page, "Copy link")
    expect(page.locator(".notice")).to_contain_text("It holds the whole position")
    other = page.context.new_page()
    other.goto(page.url)
    expect(card(other, "battlefield", "Swamp")).to_contain_text("tapped")
    expect(card(other, "hand", "Opt")).to_contain_text("keep castable")
    other = page.context.new_page()
    other.goto(page.url[:-20])
    expect(other.locator(".notice.error")).to_contain_text("cut short")
    expect(play(other, URO)).to_have_count(1)
    assert other.evaluate("location.href") == page.url[:-20]


def test_the_download_is_a_case_that_passes_and_can_fail(page, tmp_path):
    with page.expect_download() as download:
        press(page, "Download case")
    case = tmp_path / download.value.suggested_filename
    download.value.save_as(case)
    assert case.name == "uro-escapes.yaml"
    assert main(["check", str(case), "--jobs", "1"]) == 0
    case.write_text(
        case.read_text().replace("{card: Lotus Petal", "{tapped: true, card: Lotus Petal")
    )
    assert main(["check", str(case), "--jobs", "1"]) == 1


def test_text_is_only_text(page, expect):
    custom = {"name": MARKUP, "type_line": "Instant", "mana_cost": "{0}", "oracle_text": MARKUP}
    position = {
        "name": MARKUP,
        "warnings": [MARKUP],
        "cards": [custom, {"name": "constructor", "type_line": "Artifact"}],
        "you": {"hand": [{"card": MARKUP, "id": f'"]{MARKUP}'}, "constructor"]},
        "opponent": {"id": MARKUP, "battlefield": [{"card": "Swamp", "counters": {MARKUP: 1}}]},
    }
    open_file(page, "a.json", position)
    card(page, "hand", MARKUP).click()
    expect(page.locator(".oracle p").last).to_have_text(MARKUP)
    expect(page.locator("#plays .caveat").last).to_contain_text(MARKUP)
    expect(card(page, "hand", "constructor")).to_have_count(1)
    expect(page.locator("main img, main b:text('bold')")).to_have_count(0)
    expect(page).to_have_title(f"{MARKUP} · Castable")


def test_every_kind_of_symbol_is_drawn(page):
    cost = "{X}{12}{C}{S}{W/U}{2/B}{R/P}{G/U/P}"
    odd = {"name": "Odd", "type_line": "Instant", "mana_cost": cost}
    start_from(page, {"hand": ["Odd"]}, cards=[odd])
    assert labels(card(page, "hand", "Odd").locator(".mana")) == [
        *("X mana", "12 mana", "colorless mana", "snow mana", "white or blue mana"),
        *("2 or black mana", "Phyrexian red mana", "Phyrexian green or blue mana"),
    ]


def test_a_stale_reply_never_replaces_a_newer_one(page, expect):
    # The first reply is read in full, so aborting its request cannot be what drops it.
    page.evaluate(
        """() => {
          const real = fetch;
          window.fetch = async (op, options) => {
            if (op !== "legal") return real(op, options);
            window.fetch = real;
            const late = await (await real(op, {...options, signal: null})).json();
            document.body.id = "held";
            await new Promise((release) => (window.release = release));
            return {json: async () => late};
          };
        }"""
    )
    forest = card(page, "battlefield", "Forest").locator(".face")
    forest.click()
    page.locator("#held").wait_for()
    forest.click()
    page.locator("#plays[aria-busy=false]").wait_for()
    page.evaluate("async () => { release(); await new Promise((done) => setTimeout(done)); }")
    assert play(page, URO).count() == 1


def test_with_no_server_the_old_plays_are_not_passed_off_as_new(page, expect):
    page.route("**/legal", lambda route: route.abort())
    card(page, "battlefield", "Forest").locator(".face").click()
    expect(page.locator("#plays")).to_have_text(re.compile("^The server did not answer"))
    page.unroute("**/legal")
    press(page, "Try again")
    expect(play(page, "Cast Opt")).to_have_count(1)


def test_a_plan_is_shown_step_by_step(page, expect):
    start_from(page, {"hand": ["Swamp", "Dark Ritual", "Scathe Zombies"]})
    card(page, "hand", "Scathe Zombies").click()
    press(page, "Cast in the plan")
    page.locator("#plan").click()
    steps = page.locator(".steps .play")
    expect(steps.first).to_contain_text("Play Swamp")
    expect(card(page, "hand", "Swamp").locator(".mark")).to_have_text(["play"])
    press(page, "Next step")
    expect(page.locator("[aria-current=step]")).to_contain_text("Cast Dark Ritual")
    expect(card(page, "battlefield", "Swamp")).to_contain_text("tap")
    steps.filter(has_text="Cast Scathe Zombies").click()
    expect(page.locator(".banner .mana")).to_have_count(3)
    expect(card(page, "graveyard", "Dark Ritual")).to_have_count(1)
    press(page, "Back to the position")
    expect(zone(page, "hand").locator(".card")).to_have_count(3)


def test_a_plan_that_cannot_be_says_so(page, expect):
    start_from(page, {"battlefield": ["Swamp"], "hand": ["Hill Giant"]})
    card(page, "hand", "Hill Giant").click()
    press(page, "Cast in the plan")
    page.locator("#plan").click()
    expect(page.locator("#detail")).to_contain_text("No line of plays casts Hill Giant")


def test_at_phone_width_nothing_overflows_and_the_answer_is_in_view(page, expect):
    page.set_viewport_size({"width": 340, "height": 680})
    press(page, "Close")
    expect(play(page, "Cast Opt")).to_be_in_viewport()
    card(page, "hand", "Counterspell").click()
    expect(page.locator(".reasons")).to_be_in_viewport()
    chosen = card(page, "hand", "Counterspell").bounding_box()
    assert 0 <= chosen["y"] < page.locator("#detail").bounding_box()["y"] - chosen["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def hold(page, op):
    """Holds back the requests for this op until the result is called."""
    page.route(f"**/{op}", lambda route: None)
    return lambda: page.unroute(f"**/{op}")


def add(page, line, where):
    page.locator("#zone").select_option(label=where)
    page.locator("#card").fill(line)
    press(page, "Add")


def test_what_is_shared_has_the_field_that_was_just_typed(page, expect):
    page.locator("#life").fill("7")
    with page.expect_download() as download:
        press(page, "Download case")
    assert "life: 7\n" in download.value.path().read_text()
    page.locator("#life").fill("6")
    press(page, "Copy link")
    expect(page.locator(".notice")).to_contain_text("It holds the whole position")
    unpacked = "import('./page/link.js').then((link) => link.unpack(location.hash.slice(1)))"
    assert page.evaluate(unpacked)["position"]["you"]["life"] == 6
    page.locator("#life").fill("5")
    forest = card(page, "battlefield", "Forest").locator(".face")
    forest.hover()
    with page.expect_response("**/legal"):
        page.mouse.down()
    page.mouse.up()
    expect(forest).to_have_attribute("aria-pressed", "true")
    page.locator("#life").fill("1.5")
    press(page, "Copy link")
    expect(page.locator(".notice.error")).to_contain_text(re.compile("^Life: expected"))


def test_old_marks_go_at_once_and_no_press_in_x_is_lost(page, expect):
    start_from(page, {"battlefield": ["5 Mountain"], "hand": ["Blaze"]})
    play(page, "Blaze").click()
    expect(page.locator(".mark", has_text="tap")).to_have_count(5)
    release = hold(page, "why")
    for _ in range(3):
        page.locator("[data-key=x]").press("ArrowDown")
    expect(page.locator("[data-key=x]")).to_have_value("1")
    expect(page.locator(".mark")).to_have_count(0)
    release()
    expect(page.locator(".mark", has_text="tap")).to_have_count(2)


def test_verdicts_do_not_wait_for_payments(page, expect):
    page.route(
        "**/legal", lambda route: "payments" in route.request.post_data and route.continue_()
    )
    start_from(page, {"battlefield": ["Mountain"], "hand": ["Shock"]})
    expect(play(page, "Shock")).to_have_count(1)


def test_pins_hold_for_a_land_a_plan_and_an_undo(page, expect):
    hand = ["Island", "Opt", "Mind Stone", "Hill Giant"]
    start_from(page, {"battlefield": ["Mountain", "2 Swamp"], "hand": hand})
    card(page, "battlefield", "Mountain").locator(".face").press("k")
    card(page, "hand", "Opt").locator(".face").press("k")
    play(page, "Play Island").click()
    expect(page.locator(".fix")).to_have_text("This payment keeps Opt castable.")
    expect(page.locator("#detail .caveat")).to_have_text("There is no play to keep for Mountain.")
    hand = ["Opt", "Scathe Zombies", "Duress"]
    start_from(page, {"battlefield": ["Island", "2 Swamp"], "hand": hand})
    card(page, "battlefield", "Island").locator(".face").click()
    card(page, "hand", "Opt").locator(".face").press("k")
    press(page, "Undo")
    page.locator("#plan").click()
    expect(page.locator(".fix")).to_have_text("This line keeps Opt castable.")
    expect(page.locator(".steps .play").first).to_contain_text("Cast Duress")
    expect(card(page, "hand", "Opt")).to_contain_text("keep castable")
    expect(page.locator(".card.tapped")).to_have_count(0)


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
    page.get_by_text("More about this card").click()
    page.locator("[data-key$=targets-0]").select_option(label="opponent")
    notes = page.get_by_role("region", name="Stack").locator(".card-notes")
    expect(notes).to_have_text("yours · targets opponent")


def test_a_commander_board_can_be_built(page, expect):
    lands = ["2 Forest", "2 Island"]
    start_from(page, {"battlefield": [*lands, "Hill Giant", "Bonesplitter"], "command": [URO]})
    card(page, "command zone", URO).click()
    page.get_by_text("More about this card").click()
    page.get_by_label("Commander casts").fill("1")
    press(page, "Details of Bonesplitter")
    expect(play(page, URO)).to_have_count(0)
    page.get_by_label("Attached to").select_option(label="Hill Giant (Your battlefield 5)")
    expect(card(page, "battlefield", "Bonesplitter")).to_contain_text("on Hill Giant")
    page.locator("#players-title").click()
    press(page, "Add an opponent")
    page.get_by_role("group", name="opponent2").get_by_label("Life total").fill("33")
    page.get_by_role("group", name="You").get_by_label("Player counters").fill("3 energy")
    press(page, "Remove opponent")
    expect(page.locator("#players-title")).to_contain_text("far: opponent2 at 33")
    expect(page.locator(".chip")).to_have_text(["3 energy ×"])


def test_a_turn_is_played_out_and_taken_back(page, expect):
    battlefield = ["Mountain", "Swamp", "Grizzly Bears", "Hill Giant", {"token": "Map"}]
    start_from(page, {"battlefield": battlefield, "library": ["Duress", "Opt"]})
    play(page, "Activate Map").click()
    page.locator("[data-key=target-0]").select_option(label="Grizzly Bears (Your battlefield 3)")
    expect(card(page, "battlefield", "Grizzly Bears").locator(".mark")).to_have_text(["target"])
    page.get_by_text("Pay without").click()
    spared = page.locator("[data-key^=spare-]").inner_text()
    press(page, f"Spare {spared}")
    press(page, "Make this play")
    press(page, "Resolve")
    page.get_by_role("button", name="Explore: Duress → graveyard").click()
    expect(card(page, "battlefield", "Grizzly Bears")).to_contain_text("1 +1/+1")
    expect(page.locator(".card.tapped")).not_to_contain_text(spared)
    press(page, "Next turn")
    expect(card(page, "hand", "Opt")).to_have_count(1)
    for _ in range(3):
        press(page, "Undo")
    expect(card(page, "battlefield", "Map")).to_have_count(1)


def test_a_prompt_is_answered_and_a_plan_is_continued(page, expect):
    you = {"battlefield": ["Island"], "hand": ["Swamp", "Duress"]}
    start_from(page, you, prompt={"source": "Opt", "pay": "{1}"})
    play(page, "Pay").click()
    press(page, "Make this play")
    expect(card(page, "battlefield", "Island")).to_contain_text("tapped")
    page.locator("#plan").click()
    press(page, "Next step")
    expect(page.locator("#lands")).to_have_value("1")
    expect(play(page, "Cast Duress")).to_be_disabled()
    press(page, "Continue from here")
    expect(play(page, "Cast Duress")).to_be_enabled()
