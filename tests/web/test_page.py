"""The page, served by the real command and read in a real browser."""

import io
import os
import shutil
import urllib.parse
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.queries import grow
from fuzzer import api
from fuzzer.execute.scripts import run_script
from fuzzer.graph.names import renamed
from storage import corpus, progress
from storage.database import Database
from storage.records import Feature, Reachable, Sample
from storage.tables import now
from tests.support import mutagraph, objects, record_in, served, unary

HOSTILE = '<img src=x onerror="document.title=1">&amp;\\N</text><script>alert(1)</script>'
PAGES = ["/", "/findings", "/findings/2", "/findings/3", "/operators"]


@pytest.fixture(scope="module")
def db(recorded, planted, tmp_path_factory):
    """The recorded findings, one with hostile names (5), and a short campaign's bookkeeping."""
    path, build = tmp_path_factory.mktemp("web") / "web.db", planted.tvm.identity.build
    api.backup(path, recorded)
    model = unary("Relu", x=[float("nan"), 1])  # unspecified, so it keeps its names unshrunk
    record_in(path, renamed(model, {"x": HOSTILE, "y": "<b>y</b>"}, {}), planted, seed=HOSTILE)
    api.mark(5, "dismissed", path, note=HOSTILE)
    with Database(path) as database, database.writing() as transaction:
        progress.start_run(transaction, build)
        goal = Reachable(100, 10, ("Abs-6", "Abs-13", "ScatterElements-18"))
        corpus.set_reachable(transaction, build, goal)
        corpus.add_features(transaction, build, [Feature("version Abs-13"), Feature("statement 1")])
        progress.add_counts(transaction, {"tests": 1200, "seconds": 60, "cpu triage": 30})
        progress.add_counts(transaction, {"tried FoldConstant": 40, "fired FoldConstant": 25})
        for second in (0, 30, 60):
            sample = Sample(
                now(), second, second, 2, 20 * second, second // 12, second // 20, 0.1, 0.3
            )
            progress.add_sample(transaction, sample)
    return path


@pytest.fixture(scope="module")
def site(db):
    with served(db) as url:
        yield url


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
        page.on("console", lambda line: "status of 4" in line.text or problems.append(line.text))
        page.on(
            "request", lambda r: r.url.startswith("http://127.0.0.1:") or problems.append(r.url)
        )
        yield page
    assert problems == []


def ids_on(page):
    return [
        int(cell.lstrip("#")) for cell in page.locator(".list td:first-child").all_inner_texts()
    ]


@pytest.mark.parametrize("width", [360, 1280])
def test_every_page_fits_its_window(page, site, width):
    page.set_viewport_size({"width": width, "height": 800})
    for path in [*PAGES, "/findings/5"]:
        assert page.goto(site + path).status == 200
        assert page.evaluate("document.documentElement.scrollWidth") == width, path


def test_the_overview_has_totals_and_charts(page, site):
    page.goto(site)
    assert page.locator(".figures .big").all_inner_texts()[::2] == ["3", "1,200", "11.0%"]
    assert (
        page.locator(".chart polyline").first.get_attribute("points")
        == "0.00,100.00 50.00,83.33 100.00,50.00"
    )


def test_filters_and_sorting_live_in_the_url(page, site):
    page.goto(site + "/findings")
    assert ids_on(page) == [2, 3, 4]
    page.click("text=newest")
    page.select_option("[name=verdict]", "bug")
    page.fill("[name=search]", "TVM")
    page.click("button:text('Filter')")
    page.wait_for_url("**search=TVM**")
    page.goto(page.url)
    assert ids_on(page) == [4, 3, 2]
    page.goto(site + "/findings")
    page.click("text=1 unsupported")
    page.wait_for_url("**verdict=unsupported")
    assert ids_on(page) == [1]


def test_a_long_list_has_pages(page, db_copy):
    grow(db_copy, 80)
    with served(db_copy) as url:
        page.goto(url + "/findings?verdict=bug")
        first = ids_on(page)
        page.click("[rel=next]")
        page.wait_for_url("**verdict=bug&page=2")
        assert first + ids_on(page) == [each.id for each in api.findings(db_copy, verdict="bug")]
        assert len(first) == 50


def test_a_finding_marks_its_node_and_its_cells_and_copies_its_issue(page, site):
    page.goto(site + "/findings/3")
    assert page.locator(".graph .blamed text").all_text_contents() == [
        "ScatterElements",
        "reduction=add",
    ]
    assert page.locator(".graph .edge").count() == 4
    assert page.locator(".cells .differs").all_inner_texts() == ["12.0", "11.0"]
    assert page.locator("tr:has-text('reduction') .failing").inner_text() == "min"
    expect(page.locator(".still-failing")).to_be_visible()
    page.click("button:text('Copy')")
    expect(page.locator("button:text('Copied')")).to_be_visible()
    issue = page.request.get(site + "/findings/3/issue.md").text()
    assert issue.startswith("# [Bug][Relax][ONNX] ScatterElements ignores")
    assert page.evaluate("navigator.clipboard.readText()") == issue


def test_the_downloaded_script_shows_the_bug(page, site, tmp_path, planted_python):
    archive = page.request.get(site + "/findings/3/report.zip").body()
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    assert run_script(str(planted_python), tmp_path / "3/repro.py", 120).exit_code == 1


def test_hostile_text_stays_text_in_the_page_and_in_the_drawing(page, site):
    page.goto(site + "/findings/5")
    assert page.locator("main img, main script, main b").count() == 0
    assert page.locator(".graph .input text").first.text_content() == HOSTILE[:43] + "…"
    assert page.locator("main").inner_text().count(HOSTILE) >= 2  # the seed and the note
    page.goto(site + "/findings?" + urllib.parse.urlencode({"search": HOSTILE}))
    assert page.input_value("[name=search]") == HOSTILE


def test_the_grid_has_a_bar_for_each_version(page, site):
    page.goto(site + "/operators")
    bars = [
        (bar.get_attribute("title"), bar.get_attribute("colspan"))
        for bar in page.locator("td[title]").all()
    ]
    assert bars == [
        ("Abs-6: unreached", "6"),
        ("Abs-13: passing", "16"),
        ("ScatterElements-18: failing", "11"),
    ]


def test_an_empty_database_says_what_to_do_and_the_page_fills_in(page, tmp_path, recorded):
    with served(tmp_path / "new.db") as url:
        page.goto(url + "/findings")
        expect(page.locator("main")).to_contain_text("mutagraph fuzz --time 10m --db")
        assert list(tmp_path.iterdir()) == []
        api.backup(tmp_path / "new.db", recorded)
        expect(page.locator(".list")).to_contain_text("Cosh crashes", timeout=60_000)
        api.mark(2, "reported", tmp_path / "new.db")
        expect(page.locator(".list .reported")).to_be_visible(timeout=60_000)


def test_the_json_is_the_command_lines(page, site, db):
    for path, command, ids in [
        ("findings", ["findings"], [2, 3, 4, 1, 5]),
        ("findings?op=COSH&verdict=Bug", ["findings", "--op", "cosh"], [2]),
    ]:
        found = page.request.get(f"{site}/api/{path}").json()
        assert found == objects(mutagraph(*command, "--json", "--db", db))
        assert [finding["id"] for finding in found] == ids
    for path, command in [("findings/3", ["show", 3]), ("status", ["status"])]:
        assert [page.request.get(f"{site}/api/{path}").json()] == objects(
            mutagraph(*command, "--json", "--db", db)
        )


def test_the_overview_says_which_steps_fired(page, site):
    page.goto(site)
    expect(page.locator("#steps tr").last.locator("td")).to_have_text(
        ["FoldConstant", "40", "25", "0"]
    )


def test_prometheus_can_read_the_metrics(page, site):
    families = text_string_to_metric_families(page.request.get(site + "/metrics").text())
    values = {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}
    assert values["mutagraph_tests_total",] == 1200
    assert values["mutagraph_findings", "bug"] == 3


@pytest.mark.parametrize(
    ("path", "code", "words"),
    [
        ("/findings/99", 404, "no finding 99"),
        ("/findings/99999999999999999999", 404, "no finding"),
        ("/findings/3/..%2F..%2Fweb.db", 404, "A report holds"),
        ("/findings?op=Reisze", 400, "did you mean Resize?"),
        ("/findings?page=0", 400, "page: Input should be greater"),
        ("/api/findings?since=soon", 400, "is not a time"),
        ("/docs", 404, "Not Found"),
    ],
)
def test_a_bad_request_is_explained(page, site, path, code, words):
    response = page.request.get(site + path)
    assert (response.status, words in response.text()) == (code, True)


def test_the_page_takes_no_writes_and_answers_to_no_other_name(page, site):
    assert page.request.post(site + "/api/findings").status == 405
    assert page.request.get(site, headers={"Host": "rebound.example"}).status == 400
