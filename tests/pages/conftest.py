import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 900}}


@pytest.fixture(scope="module")
def browser():
    """A headless Chromium. It ends with the module, since Playwright's event loop would upset other tests."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None and os.environ.get("KNOCKON_NEEDS_BROWSER"):
        pytest.fail("there is no Chromium on the path")
    if program is None:
        pytest.skip("the pages were not tried in a browser, as there is no Chromium on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def opened(browser):
    """Open a page offline. After the test, it must have asked for no other file and logged nothing."""
    contexts, troubles = [], []

    def open_page(path, on_phone=False, **options):
        contexts.append(browser.new_context(offline=True, **(PHONE if on_phone else DESK), **options))
        page, address = contexts[-1].new_page(), path.resolve().as_uri()
        page.on("request", lambda request: request.url == address or troubles.append(request.url))
        for kind in ("console", "pageerror", "dialog"):
            page.on(kind, lambda event: troubles.append(event))
        page.clock.install()
        page.goto(address)
        page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not troubles
