"""What a player does on the page, and how its parts are found."""

import json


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


def add(page, line, where):
    page.locator("#zone").select_option(label=where)
    page.locator("#card").fill(line)
    press(page, "Add")


def hold(page, op):
    """Holds back the requests for this op until the result is called."""
    page.route(f"**/{op}", lambda route: None)
    return lambda: page.unroute(f"**/{op}")


def click(page, title, name):
    card(page, title, name).first.locator(".face").click()


def field(page, label):
    """One of the fields that are always in view."""
    return page.locator("#turn").get_by_label(label)


def position(page):
    """The position as it would be shared, once every edit is made."""
    script = """async () => {
      await (await import("./page/edits.js")).settled();
      return (await import("./page/state.js")).state.board.position;
    }"""
    return page.evaluate(script)
