"""Print a database's `bug` findings as a Markdown page, such as docs/tvm-bugs.md."""

import re
from itertools import groupby
from pathlib import Path

import typer

from fuzzer import api
from fuzzer.cli.main import run_app
from fuzzer.cli.options import Db
from fuzzer.findings.history import State
from fuzzer.report.markdown import code, prose
from fuzzer.vocabulary import DEFAULT_DB, Status

HEAD = """# TVM's bugs

`scripts/list-bugs` wrote this page from a campaign's database: {count} `bug` findings of {tests:,}
tests on TVM {tvm}, the most fileable first. The verdicts are Mutagraph's own, and some causes
stand here more than once; [the figures](performance.md#how-many-are-true) say how many are true.

*Releases* are those on which `recheck` saw the same failure. A `?` marks one where another failure
hides the answer. *Upstream* is the link that was given to `mark`."""
SECTIONS = {True: "Wrong results", False: "Crashes, hangs and errors"}

app = typer.Typer(add_completion=False, rich_markup_mode=None)


@app.command(help=__doc__)
def list_bugs(db: Db = DEFAULT_DB) -> None:
    status = api.status(db)
    bugs = [each for each in api.findings(db, verdict="bug") if each.status != Status.DISMISSED]
    tvms = ", ".join(dict.fromkeys(prose(each.tvm_version) for each in bugs))
    print(HEAD.format(count=len(bugs), tests=status.tests, tvm=tvms or status.tvm))
    bugs.sort(key=lambda finding: not _is_silent(finding))
    for is_silent, findings in groupby(bugs, _is_silent):
        print(f"\n## {SECTIONS[is_silent]}\n")
        print("| Id | Title | Symptom | Releases | Upstream |\n|---|---|---|---|---|")
        for finding in findings:
            print(f"| {' | '.join(_cells(finding, db))} |")


def _is_silent(finding: api.Finding) -> bool:
    return finding.evidence.symptom.startswith("wrong")


def _cells(finding: api.Finding, db: Path) -> list[str]:
    signs = {each: "" for each in State if each.is_affected} | {State.FAILING_OTHERWISE: "?"}
    releases = (
        prose(".".join(tvm.version.split(".")[:2])) + signs[state]
        for tvm, state in api.show(finding.id, db).history.states
        if state in signs
    )
    evidence, affected = finding.evidence, ", ".join(dict.fromkeys(releases))
    return [str(finding.id), prose(evidence.title), evidence.symptom, affected, _link(finding.url)]


def _link(url: str | None) -> str:
    if issue := re.fullmatch(r"https://github.com/apache/tvm/(?:issues|pull)/(\d+)", url or ""):
        return f"[#{issue[1]}]({url})"
    return code(url).replace("|", r"\|") if url else ""


run_app(app, "scripts/list-bugs")
