"""Are findings one for each cause, and do they name the function that a patch would change?"""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from benchmarks.figures import Figure, share
from benchmarks.known_cases import KnownCase
from fuzzer.execute.engines import Engines
from fuzzer.findings.recording import record_failure
from fuzzer.models.check import judge_case
from fuzzer.vocabulary import Layer
from storage import findings
from storage.database import Database
from storage.records import Origin, Place

NOWHERE = Place(None, None, None, None, "")


def cause_figures(bugs: Iterable[KnownCase], engines: Engines) -> Iterator[Figure]:
    """As `check --record` does, and by what `findings` would then say of each."""
    recorded: list[tuple[KnownCase, int]] = []
    with tempfile.TemporaryDirectory() as folder, Database(Path(folder, "db"), create=True) as db:
        for known in bugs:
            if diagnosis := judge_case(known.case, engines, known.case.pipeline).diagnosis:
                found = record_failure(diagnosis, known.case, Origin(known.name), engines, db)
                recorded.append((known, found))
        with db.reading() as transaction:
            stored = findings.by_ids(transaction, findings.all_ids(transaction))
    yield from _grouping(recorded)
    places = {finding.id: finding.evidence.place or NOWHERE for finding in stored}
    yield from _places([(known, places[its]) for known, its in recorded if known.file])


def _grouping(recorded: Sequence[tuple[KnownCase, int]]) -> Iterator[Figure]:
    by_cause: dict[str, set[int]] = defaultdict(set)
    by_finding: dict[int, set[str]] = defaultdict(set)
    for known, finding_id in recorded:
        by_cause[known.cause or known.name].add(finding_id)
        by_finding[finding_id].add(known.cause or known.name)
    split = [f"{cause}: {len(its)} findings" for cause, its in by_cause.items() if len(its) > 1]
    ratio = sum(map(len, by_cause.values())) / max(len(by_cause), 1)
    yield Figure("findings a cause", ratio, f"{ratio:.2f}, on {len(by_cause)} causes", (*split,))
    joined = [sorted(causes) for causes in by_finding.values() if len(causes) > 1]
    merged = sum(len(causes) - 1 for causes in joined)
    yield Figure("causes merged into another", merged, str(merged), (*map(" + ".join, joined),))


def _places(placed: Sequence[tuple[KnownCase, Place]]) -> Iterator[Figure]:
    in_python = [(known, place) for known, place in placed if known.file.endswith(".py")]
    wrong = [
        f"{k.name}: {p.function}, not {k.function}" for k, p in in_python if not _is_right(k, p)
    ]
    yield share("faults in Python with the right function", len(in_python), wrong)
    outside = [(known, place) for known, place in placed if "/frontend/" not in known.file]
    blamed = [f"{k.name}: {p.function}" for k, p in outside if p.layer in (Layer.IMPORTER, None)]
    yield share("faults outside the importer with another layer", len(outside), blamed)


def _is_right(known: KnownCase, place: Place) -> bool:
    """A function that is defined within the labelled one counts."""
    is_in_file = place.file is not None and place.file.endswith(known.file)
    return is_in_file and f"{place.function}.".startswith(f"{known.function}.")
