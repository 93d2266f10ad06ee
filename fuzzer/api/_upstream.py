"""The verb that matches catalogues of upstream's threads with the findings."""

from collections.abc import Sequence
from pathlib import Path

import storage.upstream
from fuzzer.api._access import AnyPath, opened
from fuzzer.api.results import Matched
from fuzzer.campaign.observer import Observer
from fuzzer.vocabulary import DEFAULT_DB


def upstream(
    catalogues: Sequence[AnyPath] = (),
    db: AnyPath = DEFAULT_DB,
    python: AnyPath | None = None,
    patch: AnyPath | None = None,
    observer: Observer | None = None,
) -> list[Matched]:
    """Try the cases of these files on this TVM, or else the shipped ones, and store their links."""
    from fuzzer.api._tvm import started
    from fuzzer.findings.upstream_links import SHIPPED, try_shipped, try_users_own
    from fuzzer.upstream.catalogue import read_catalogue, shipped_catalogue

    own = {str(Path(file).resolve()): read_catalogue(Path(file)) for file in catalogues}
    step = (observer or Observer()).step
    with (
        opened(db, create=bool(own), upgrade=True) as database,
        started(python, patch, observer) as engines,
    ):
        try_shipped([] if own else shipped_catalogue(), engines, database, step)
        for name, cases in own.items():
            try_users_own(name, cases, engines, database, step)
        with database.reading() as transaction:
            tried = storage.upstream.matched_on(transaction, engines.tvm.identity.build)
            linked = storage.upstream.by_finding(transaction)
    results = [
        Matched(
            case.links, case.cause, tuple(each for each in sorted(linked) if case in linked[each])
        )
        for case in tried
        if case.catalogue in (own or [SHIPPED])
    ]
    return sorted(results, key=lambda each: (not each.findings, not each.cause, each.links[0].url))
