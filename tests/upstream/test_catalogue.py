import pytest

from fuzzer import api
from fuzzer.api.objects import finding_object
from fuzzer.errors import UsageError
from fuzzer.upstream.catalogue import read_catalogue, shipped_catalogue
from tests.support import SCATTER_ADD, case, model_text, record_in, unary

LINK = 'links = [{ url = "https://example.org/1", state = "Open" }]'
MODEL = f"model = '''{model_text(SCATTER_ADD)}'''"


def catalogue(folder, *lines):
    (folder / "own.toml").write_text("\r\n".join(["\ufeff[[case]]", *lines]), encoding="utf-8")
    return folder / "own.toml"


def test_every_shipped_case_is_valid(engines):
    assert [
        k.links[0].about for k in shipped_catalogue() if not engines.oracle.accept(k.case)
    ] == []


@pytest.mark.slow
def test_a_known_finding_is_linked_ranks_lower_and_its_issue_says_so(tmp_path, planted):
    db = tmp_path / "db"
    zero = case("(float[2] x) => (float[2] y) { e = Exp(x) y = Sub(e, e) }", x=[1, 500])
    for model in (zero, unary("Asin")):
        record_in(db, model, planted)
    unknown, known = map(finding_object, api.findings(db))
    assert (unknown["operator"], unknown["upstream"], known["verdict"]) == ("Asin", [], "bug")
    links = {(link["url"], link["state"], link["relation"]) for link in known["upstream"]}
    assert ("https://github.com/apache/tvm/pull/11373", "intended", "same") in links
    api.merge(db, merged := tmp_path / "merged")
    api.mark(2, "reported", merged, url="https://example.org/a>b")
    with api.drafting(merged) as files:
        assert b"knows this already, and says that it is intended" in files(1)["issue.md"]
        assert b"is marked *reported*: <https://example.org/a%3Eb>" in files(2)["issue.md"]


@pytest.mark.slow
def test_a_users_catalogue_replaces_what_its_file_held(db_copy, tmp_path, planted_python):
    [matched] = api.upstream([catalogue(tmp_path, LINK, MODEL)], db_copy, planted_python)
    assert matched.findings == (3,)
    api.upstream([catalogue(tmp_path, LINK.replace("/1", "/2"), MODEL)], db_copy, planted_python)
    urls = [link.url for link in api.show(3, db_copy).finding.upstream]
    assert [url for url in urls if "example" in url] == ["https://example.org/2"]


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ([MODEL], "case 1: it has no links"),
        ([LINK.replace("state", "staet"), MODEL], "case 1: links 1: there is no key 'staet'"),
        (["links = [1]", MODEL], "case 1: links 1: it should be a table"),
        ([LINK, MODEL, "about = 1"], "case 1: about: it should be a valid string"),
        ([LINK], "give it a path, or else a model"),
        ([LINK.replace("Open", "opne"), MODEL], r"did you mean open\?"),
        ([LINK.replace("https://", "javascript:"), MODEL], "is not a link"),
        ([LINK, MODEL, "input = {}"], "there is no key 'input'"),
        ([LINK, MODEL, "inputs = { z = [1] }"], "has no input 'z'"),
        ([LINK, 'model = "g ("'], "case 1: "),
        ([LINK, 'path = "gone"'], "No such file"),
        (["links = ["], "own.toml: "),
        (["links = " + "[" * 5000 + "]" * 5000], "nested too deep"),
        (["a = " + "{a = " * 5000 + "1" + "}" * 5000], "nested too deep"),
        ([LINK, MODEL, f"inputs.data{'.a' * 1500} = 1"], "case 1: "),
        ([LINK, f"model = 'g ({'seq(' * 100_000}'"], "case 1: .* nest deeper"),
    ],
)
def test_a_bad_catalogue_is_refused_with_its_cause(tmp_path, lines, problem):
    with pytest.raises(UsageError, match=problem):
        read_catalogue(catalogue(tmp_path, *lines))
