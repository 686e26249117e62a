"""The page, in Chromium: what it shows and shares is so."""

import re

from castable.cli import main
from tests.service.browsing import (
    card,
    click,
    field,
    hold,
    open_file,
    play,
    position,
    press,
    start_from,
    zone,
)
from tests.service.serving import URO

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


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
    press(page, "Close")
    forest.click()
    click(page, "graveyard", URO)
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


def test_the_link_holds_the_position_and_the_pins(page, expect):
    click(page, "battlefield", "Watery Grave")
    card(page, "hand", "Opt").locator(".face").press("k")
    press(page, "Copy link")
    expect(page.locator(".notice")).to_contain_text("It holds the whole position")
    other = page.context.new_page()
    other.goto(page.url)
    expect(card(other, "battlefield", "Watery Grave")).to_contain_text("tapped")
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
    press(page, "Close")
    forest = card(page, "battlefield", "Forest").locator(".face")
    forest.click()
    page.locator("#held").wait_for()
    forest.click()
    page.locator("#plays[aria-busy=false]").wait_for()
    page.evaluate("async () => { release(); await new Promise((done) => setTimeout(done)); }")
    assert play(page, URO).count() == 1


def test_with_no_server_the_old_plays_are_not_passed_off_as_new(page, expect):
    page.route("**/legal", lambda route: route.abort())
    click(page, "battlefield", "Watery Grave")
    expect(page.locator("#plays")).to_have_text(re.compile("^The server did not answer"))
    page.unroute("**/legal")
    press(page, "Try again")
    expect(play(page, "Cast Opt")).to_have_count(1)


def test_at_phone_width_nothing_overflows_and_the_answer_is_in_view(page, expect):
    page.set_viewport_size({"width": 340, "height": 680})
    expect(page.get_by_role("button", name="Make this play")).to_be_in_viewport()
    press(page, "Close")
    expect(play(page, "Cast Opt")).to_be_in_viewport()
    card(page, "hand", "Counterspell").click()
    expect(page.locator(".reasons")).to_be_in_viewport()
    chosen = card(page, "hand", "Counterspell").bounding_box()
    assert 0 <= chosen["y"] < page.locator("#detail").bounding_box()["y"] - chosen["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_what_is_shared_has_the_field_that_was_just_typed(page, expect):
    field(page, "Life").fill("7")
    with page.expect_download() as download:
        press(page, "Download case")
    assert "life: 7\n" in download.value.path().read_text()
    field(page, "Life").fill("6")
    press(page, "Copy link")
    expect(page.locator(".notice")).to_contain_text("It holds the whole position")
    unpacked = "import('./page/link.js').then((link) => link.unpack(location.hash.slice(1)))"
    assert page.evaluate(unpacked)["position"]["you"]["life"] == 6
    press(page, "Close")
    field(page, "Life").fill("5")
    forest = card(page, "battlefield", "Forest").locator(".face")
    forest.hover()
    with page.expect_response("**/legal"):
        page.mouse.down()
    page.mouse.up()
    expect(forest).to_have_attribute("aria-pressed", "true")
    field(page, "Life").fill("1.5")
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


def test_after_quick_taps_only_the_last_position_is_asked_about(page, expect):
    start_from(page, {"battlefield": ["5 Mountain"], "hand": ["Shock"]})
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    asked = []
    page.route("**/legal", lambda route: asked.append(route.request.post_data.count("tapped")))
    first, *others = zone(page, "battlefield").locator(".face").all()
    with page.expect_request("**/legal"):
        first.press("Enter")
    with page.expect_event("requestfailed"):
        for land in others:
            land.press("Enter")
    expect(page.locator(".card.tapped")).to_have_count(5)
    with page.expect_request("**/legal"):
        page.clock.run_for(200)
    position(page)
    assert asked == [1, 5]


def test_an_answer_that_ran_out_of_time_is_tried_for_longer(page, expect):
    def hurry(route):
        request = route.request.post_data_json
        hurried = {"time_limit": 1e-9, "engine": "cp-sat"} if request["time_limit"] == 3 else {}
        route.continue_(post_data=request | hurried)

    page.route("**/legal", hurry)
    start_from(page, {"battlefield": ["Mountain"], "hand": ["Shock"]})
    expect(play(page, "Shock")).to_contain_text("unsure")
    press(page, "Try for longer")
    expect(page.locator("#count")).to_have_text("1")
    expect(page.get_by_role("button", name="Try for longer")).to_have_count(0)
