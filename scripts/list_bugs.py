"""Print a database's `bug` findings as a Markdown page, such as docs/tvm-bugs.md."""

import re
from pathlib import Path

import typer

from fuzzer import api
from fuzzer.cli.main import run_app
from fuzzer.cli.options import Db
from fuzzer.findings.history import State
from fuzzer.report.markdown import code, prose
from fuzzer.text.plural import counted
from fuzzer.vocabulary import DEFAULT_DB, Layer, Status, Symptom

HEAD = """# TVM's bugs

`scripts/list-bugs` wrote this page from a campaign's database. It lists {count} `bug` findings of
{tests:,} tests on TVM {tvm}, by the place where a patch would go. Dismissed findings are left out.

Verdicts and places are Mutagraph's own, and a cause may stand here more than once;
[the figures](performance.md#how-many-are-true) say how far to trust them. *Upstream* lists the
threads of [the catalogue](upstream.md), and the link that was given to `mark`. A bug with no link
may be known all the same."""
SECTIONS = {
    Layer.IMPORTER: "The importer",
    Layer.OPERATOR: "Operators",
    Layer.PASS: "Passes",
    Layer.SCHEDULE: "Schedules",
    Layer.SIMPLIFIER: "The integer simplifier",
    Layer.CODEGEN: "Code generation",
    None: "No known place",
}

app = typer.Typer(add_completion=False, rich_markup_mode=None)


@app.command(help=__doc__)
def list_bugs(db: Db = DEFAULT_DB) -> None:
    status = api.status(db)
    bugs = [each for each in api.findings(db, verdict="bug") if each.status != Status.DISMISSED]
    tvms = ", ".join(dict.fromkeys(prose(each.tvm_version) for each in bugs))
    print(HEAD.format(count=len(bugs), tests=status.tests, tvm=tvms or status.tvm))
    for layer, heading in SECTIONS.items():
        if its := [each for each in bugs if _place(each)[0] == layer]:
            silent = sum(Symptom(each.evidence.symptom).is_wrong_result for each in its)
            print(f"\n## {heading}\n\n{counted(len(its), 'finding')}, {silent} of them silent.\n")
            print("| Function | Id | Bug | Upstream |\n|---|---|---|---|")
            for finding in sorted(its, key=lambda each: _place(each)[1]):
                print(f"| {' | '.join(_cells(finding, db))} |")


def _place(finding: api.Finding) -> tuple[str | None, str]:
    place = finding.evidence.place
    return (place.layer, place.function or "") if place else (None, "")


def _cells(finding: api.Finding, db: Path) -> list[str]:
    function, title = _place(finding)[1], prose(finding.evidence.title)
    known = {each.url for each in finding.upstream}
    links = [f"{_link(each.url)} ({each.relation}, {each.state})" for each in finding.upstream]
    links += [_link(finding.url)] if finding.url and finding.url not in known else []
    return [
        function and _code(function),
        str(finding.id),
        title + _since(finding, db),
        ", ".join(links),
    ]


def _since(finding: api.Finding, db: Path) -> str:
    """Only `recheck` can tell."""
    states = api.show(finding.id, db).history.states
    first = next((tvm for tvm, state in states if state is State.FAILING), None)
    return f" (since {prose(first.version)})" if first and len(states) > 1 else ""


def _link(url: str) -> str:
    issue = re.fullmatch(r"https://github.com/apache/tvm/(?:issues|pull)/(\d+)", url)
    return f"[#{issue[1]}]({url})" if issue else _code(url)


def _code(text: str) -> str:
    return code(text).replace("|", r"\|")


run_app(app, "scripts/list-bugs")
