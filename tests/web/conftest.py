import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    program = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    assert program, "these tests need Chromium: install it, or name it in $CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """It fails the test if anything goes wrong in it, or is asked of another host."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "console",
            lambda line: "Failed to load resource" in line.text or problems.append(line.text),
        )
        page.on(
            "request", lambda r: r.url.startswith("http://127.0.0.1:") or problems.append(r.url)
        )
        yield page
    assert problems == []
