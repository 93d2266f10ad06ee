import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

CLIPBOARD = ["clipboard-read", "clipboard-write"]
SHORT_TIMERS = """
const wait = setTimeout;
window.setTimeout = (then, ms, ...rest) => wait(then, Math.min(ms, 500), ...rest);
"""


@pytest.fixture(scope="module")
def browser():
    program = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    assert program, "these tests need Chromium: run scripts/test, or name it in $CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def watched_page(browser):
    """A page, and a list of what goes wrong in it or is asked of another host."""
    with browser.new_context() as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "console",
            lambda line: "Failed to load resource" in line.text or problems.append(line.text),
        )
        page.on(
            "request", lambda r: r.url.startswith("http://127.0.0.1:") or problems.append(r.url)
        )
        yield page, problems


@pytest.fixture(scope="module")
def shared_page(browser):
    """A new one for each test would cost a second."""
    with watched_page(browser) as watched:
        yield watched


@pytest.fixture
def page(shared_page):
    page, problems = shared_page
    problems.clear()
    page.context.grant_permissions(CLIPBOARD)
    page.set_viewport_size({"width": 1280, "height": 720})
    yield page
    assert problems == []


@pytest.fixture
def eager_page(browser):
    """It refreshes twice a second, and not every five seconds."""
    with watched_page(browser) as (page, problems):
        page.context.add_init_script(SHORT_TIMERS)
        yield page
    assert problems == []
