"""The verb that brings a stored campaign up to date."""

from fuzzer.api._access import AnyPath, opened
from fuzzer.api.results import Regrouped
from fuzzer.campaign.observer import Observer
from fuzzer.errors import UsageError
from fuzzer.vocabulary import DEFAULT_DB
from storage import builds, signatures


def regroup(
    db: AnyPath = DEFAULT_DB,
    python: AnyPath | None = None,
    observer: Observer | None = None,
    patch: AnyPath | None = None,
) -> Regrouped:
    """Place and group the findings of this Python's TVM again. Ids, marks and hits are kept."""
    from fuzzer.api._tvm import started
    from fuzzer.findings import regrouping
    from fuzzer.findings.placing import placed_again
    from fuzzer.findings.upstream_links import try_shipped
    from fuzzer.graph.packing import restored
    from fuzzer.upstream.catalogue import shipped_catalogue

    step = (observer or Observer()).step
    with opened(db, upgrade=True) as database, started(python, patch, observer) as engines:
        tvm = engines.tvm.identity
        with database.reading() as transaction:
            rows = signatures.on_tvm(transaction, tvm.build)
            others = tuple(
                f"{each.version} ({each.build})"
                for each in builds.known(transaction)
                if each.build != tvm.build and signatures.on_tvm(transaction, each.build)
            )
        if others and not rows:
            raise UsageError(
                f"{db}: its findings are of TVM {', '.join(others)}, and this is {tvm.version} "
                f"({tvm.build}); pass --python with the Python that found them"
            )
        placed = {}
        for done, row in enumerate(rows):
            step("Placing signatures", done, len(rows))
            with database.reading() as transaction:
                case = restored(signatures.example(transaction, row.id).smallest)
            if evidence := placed_again(row.evidence, case, engines):
                placed[row.id] = evidence
        with database.writing() as transaction:
            signatures.set_evidence(transaction, placed)
            changes = regrouping.regroup(transaction, tvm)
        related = [k for k in shipped_catalogue() if any(map(k.may_concern, placed.values()))]
        try_shipped(related, engines, database, step)
    return Regrouped(
        len(placed), len(rows) - len(placed), changes.folded, changes.split_off, others
    )
