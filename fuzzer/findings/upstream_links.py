"""Link findings to upstream's threads, by the causes that a catalogue's cases have on their TVM."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from fuzzer.checks.tester import Tester
from fuzzer.errors import UsageError
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.models.check import judge_case
from fuzzer.triage.job import minimise
from fuzzer.triage.work import cause_of_minimal_case
from fuzzer.upstream.catalogue import KnownCase, shipped_catalogue
from fuzzer.vocabulary import Verdict
from storage import builds, upstream
from storage.database import Database, Transaction
from storage.records import Evidence, UpstreamCase, UpstreamLink

SHIPPED = ""  # in place of a file's path
Progress = Callable[[str, int, int], None]


def untried(db: Transaction, tvm_build: str, about: Iterable[Evidence]) -> list[KnownCase]:
    """The shipped cases that may concern these signatures, and have no cause on this TVM yet."""
    near = {k.digest: k for each in about for k in shipped_catalogue() if k.may_concern(each)}
    tried = {case.digest for case in upstream.matched_on(db, tvm_build)} if near else set()
    return [known for digest, known in near.items() if digest not in tried]


def store_causes(db: Transaction, tvm_build: str, causes: Mapping[str, str | None]) -> None:
    """Store the causes of shipped cases, by digest, and drop the cases of an older catalogue."""
    if causes:
        links = {known.digest: known.links for known in shipped_catalogue()}
        cases = (UpstreamCase(d, SHIPPED, causes[d], links[d]) for d in causes.keys() & links)
        upstream.add(db, tvm_build, cases)
        upstream.keep_only(db, tvm_build, SHIPPED, links)


def try_shipped(
    cases: Sequence[KnownCase], engines: Engines, db: Database, progress: Progress = lambda *_: None
) -> None:
    tester, causes = Tester(engines, TvmPath.FAST), {}
    for done, known in enumerate(cases):
        progress("Trying the cases that upstream knows", done, len(cases))
        causes[known.digest] = cause_of_minimal_case(known.case, tester)
    if causes:
        with db.writing() as transaction:
            builds.add(transaction, engines.tvm.identity)
            store_causes(transaction, engines.tvm.identity.build, causes)


def shipped_links(evidence: Evidence, engines: Engines) -> list[UpstreamLink]:
    """The shipped links of this cause, found with no database."""
    tester = Tester(engines, TvmPath.FAST)
    near = (known for known in shipped_catalogue() if known.may_concern(evidence))
    same = (known for known in near if cause_of_minimal_case(known.case, tester) == evidence.cause)
    return list({link.url: link for known in same for link in known.links}.values())


def try_users_own(
    name: str, cases: Sequence[KnownCase], engines: Engines, db: Database, progress: Progress
) -> None:
    """Shrink the cases of a user's catalogue, and replace its stored links with theirs."""
    tried, tvm = [], engines.tvm.identity
    for done, known in enumerate(cases):
        progress(f"Trying the cases of {name}", done, len(cases))
        case = known.case
        judged = judge_case(case, engines, case.pipeline)
        if judged.verdict is Verdict.INVALID:
            raise UsageError(f"{name}: case {done + 1}: {judged.reason}")
        cause = minimise(judged.diagnosis, case, engines).cause.text if judged.diagnosis else None
        tried.append(UpstreamCase(known.digest, name, cause, known.links))
    with db.writing() as transaction:
        builds.add(transaction, tvm)
        upstream.keep_only(transaction, tvm.build, name, ())
        upstream.add(transaction, tvm.build, tried)
