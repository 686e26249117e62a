import shutil

import httpx
import pytest

from tests.service.serving import require, require_module, serving


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """With the starter pool."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CASTABLE_HOME", str(tmp_path_factory.mktemp("served")))
        with serving() as running:
            patch.undo()
            yield running


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client


# Not for the session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    path = require(shutil.which("chromium") or shutil.which("chromium-browser"), "chromium on PATH")
    require_module("playwright")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def expect():
    require_module("playwright")
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def page(browser, server):
    """The page, open on its example. A script error or a request to elsewhere fails the test."""
    context = browser.new_context(viewport={"width": 1200, "height": 800})
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: server.url in sent.url or faults.append(sent.url))
    page.goto(server.url)
    page.locator(".receipt").wait_for()
    yield page
    context.close()
    assert not faults
