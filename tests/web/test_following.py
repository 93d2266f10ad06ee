"""The page beside a running campaign."""

import pytest
from playwright.sync_api import expect

from tests.campaign.rays import borrowing, campaign, fuzz_with
from tests.support import served, write_model

pytestmark = pytest.mark.slow

WITHOUT_RAY = fuzz_with(
    "from benchmarks.in_process import InProcessPool, without_ray; without_ray().start()\n"
    "InProcessPool.collect = leisurely(InProcessPool.collect)"
)
SOON = {"timeout": 120_000}


def test_the_overview_follows_a_campaign_and_says_when_it_cannot(eager_page, tmp_path):
    page = eager_page
    seed = write_model(tmp_path / "seed.onnxtxt", "(float[2] x) => (float[2] y) { y = Neg(x) }")
    state, notice = page.locator("#state"), page.locator("#notice")
    arguments = ["--seeds", seed, "--workers", 1, "--focus", "importer"]
    with served(db := tmp_path / "mutagraph.db") as url, borrowing() as (_, borrower):
        page.goto(url)
        expect(page.locator("h1")).to_have_text("Nothing to show yet")
        with campaign(tmp_path, *arguments, program=WITHOUT_RAY, **borrower) as running:
            expect(state).to_have_text("running", **SOON)
            page.locator("h1").select_text()
            expect(notice).to_contain_text("Paused while text is selected", **SOON)
            page.evaluate("getSelection().empty()")
            expect(notice).to_be_hidden(**SOON)

            other = page.context.new_page()
            with served(db) as another_url:
                other.goto(another_url)
                expect(other.locator("#state")).to_have_text("running")
            expect(other.locator("#notice")).to_contain_text("server does not answer", **SOON)
            expect(other.locator("#state")).to_have_text("")

            running.process.terminate()
            expect(state).to_contain_text("stopped", **SOON)
        expect(state.locator("time")).to_contain_text("ago")
