"""One core's share of a campaign. It holds no database and knows nothing of Ray."""

import os
import traceback
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random

from fuzzer.campaign.batch import Advance, Batch, News, suspect
from fuzzer.campaign.corpus import Corpus, Pick
from fuzzer.campaign.feedback import Signal, Yields
from fuzzer.campaign.reach import version_feature, versions_in
from fuzzer.campaign.seeding import Seed
from fuzzer.errors import MutagraphError
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.limits import Limits
from fuzzer.execute.oracle import Valid
from fuzzer.graph.case import Case
from fuzzer.graph.versions import with_opset
from fuzzer.judge.diagnose import diagnose
from fuzzer.judge.failure import Failure, Mismatch
from fuzzer.judge.messages import lacks_operator_or_dtype
from fuzzer.judge.rules import Diagnosis
from fuzzer.judge.tester import Tester
from fuzzer.mutate.stack import Mutant, Mutation
from fuzzer.operators.schemas import opsets
from fuzzer.triage.job import Triage
from fuzzer.triage.records import restored, stored
from fuzzer.triage.signature import Signature, match
from fuzzer.vocabulary import Symptom, Verdict
from storage.records import KeptMutant, Origin, Suspect

STOCK_SHARE = 1 / 20  # keeps faults of LLVM's optimiser and of linking within reach
VERSION_SHARE = 1 / 4
ATTEMPTS_A_TEST = 10
GRAPHS_REMEMBERED = 100_000
FAILURES_A_TEST = 3


@dataclass(frozen=True)
class WorkerSettings:
    python: str
    operators: Sequence[str]
    limits: Limits
    environment: Mapping[str, str]
    signals: Collection[Signal]
    mutates: bool


class Worker:
    def __init__(self, settings: WorkerSettings, seeds: Sequence[Seed]) -> None:
        os.environ.update(settings.environment)
        self._engines = Engines(settings.python, settings.limits)
        self._tester = Tester(self._engines, TvmPath.FAST)
        self._settings, self._yields, oracle = settings, Yields(), self._engines.oracle
        self._corpus = Corpus(seeds, settings.operators, oracle, self._yields)
        self._mutation = Mutation(
            oracle, settings.operators, self._corpus.donor, self._yields.favour
        )
        self._features: set[str] = set()
        self._suspected: set[str] = set()
        self._signatures: list[Signature] = []
        self._hits: Counter[Signature] = Counter()
        self._seen: dict[str, None] = {}
        self._cpu_reported = 0.0

    def warm_up(self) -> str | None:
        """Wait for TVM, and return why the fast path cannot be used, if it cannot."""
        return self._engines.tvm.fast_path_problem

    def fuzz(self, news: Sequence[News], tests: int, random_seed: str) -> Batch:
        rng = Random(random_seed)
        with self._batch(news) as batch:
            for _ in range(tests * ATTEMPTS_A_TEST):
                if batch.counts["tests"] < tests:
                    with _surviving_own_bugs(batch):
                        self._attempt(rng, batch)
        return batch

    def triage(self, news: Sequence[News], waiting: Suspect) -> Batch:
        with self._batch(news) as batch, _surviving_own_bugs(batch):
            triage, case = Triage(self._tester), restored(waiting.case)
            diagnosis = triage.confirm(case, Symptom(waiting.symptom))
            if diagnosis is None:
                batch.counts["unconfirmed"] += 1
                return batch
            # Its signature may have arrived while it waited.
            new = (
                diagnosis if waiting.is_audit else match(diagnosis, self._signatures, self._tester)
            )
            if isinstance(new, Signature):
                batch.hits[new] += 1
                return batch
            if not waiting.is_audit and (lent := triage.borrow(new, case, self._signatures)):
                batch.discoveries.append((lent, waiting.origin))
                return batch
            batch.counts["shrinks"] += new.verdict.is_worth_shrinking
            for discovery in triage.discover(new, case):
                if discovery.signature not in self._signatures or not waiting.is_audit:
                    batch.discoveries.append((discovery, waiting.origin))
            origin = replace(waiting.origin, mutations=(*waiting.origin.mutations, "shrinking"))
            for failure in triage.met_on_the_way.values():
                other = match(diagnose(failure, self._tester), self._signatures, self._tester)
                if isinstance(other, Diagnosis) and other.verdict.is_worth_shrinking:
                    batch.suspects.append(suspect(other, origin))
        return batch

    def close(self) -> None:
        self._engines.close()

    @contextmanager
    def _batch(self, news: Sequence[News]) -> Iterator[Batch]:
        for item in news:
            if isinstance(item, Signature):
                self._signatures.append(item)
            elif isinstance(item, KeptMutant):
                self._corpus.keep(item)
            else:
                self._features.add(item.name)
        batch, compiles_before = Batch(), self._engines.tvm.compiles
        yield batch
        for kind, counts in (
            ("proposed", self._mutation.proposed),
            ("valid", self._mutation.valid),
        ):
            batch.counts.update({f"{kind} {name}": count for name, count in counts.items()})
            counts.clear()
        batch.compiles = self._engines.tvm.compiles - compiles_before
        batch.counts["cpu_seconds"] = self._engines.cpu_seconds - self._cpu_reported
        self._cpu_reported += batch.counts["cpu_seconds"]

    def _attempt(self, rng: Random, batch: Batch) -> None:
        pick = self._corpus.pick(rng)
        if pick is None:
            return
        entry = pick.entry
        if not entry.is_tested:
            entry.is_tested = True
            self._is_new(pick.valid)
            failures = self._test(pick, pick.valid, entry.origin, rng, batch)
            entry.origin = replace(entry.origin, seed_passes=not failures)
            is_hopeless = any(lacks_operator_or_dtype(f.message or "") for f in failures)
            if is_hopeless or not self._settings.mutates:
                self._corpus.drop(entry)
            return
        mutant = self._at_unreached_version(pick, rng) or self._mutation.mutate(
            pick.valid, rng, pick.operator
        )
        if mutant and self._is_new(mutant.valid):
            origin = replace(entry.origin, mutations=entry.origin.mutations + mutant.mutations)
            self._test(pick, mutant.valid, origin, rng, batch)
        else:
            self._learn([pick.operator, entry], paid=False, repeated=True)

    def _at_unreached_version(self, pick: Pick, rng: Random) -> Mutant | None:
        """There are few enough versions to visit each on purpose."""
        unreached = [
            o
            for o in opsets(pick.operator)
            if version_feature(pick.operator, o) not in self._features
        ]
        if not unreached or rng.random() > VERSION_SHARE:
            return None
        start = self._mutation.with_constant_settings(pick.valid)
        valid = self._engines.oracle.accept(with_opset(start.valid.case, rng.choice(unreached)))
        return Mutant(valid, (*start.mutations, "unreached_version")) if valid else None

    def _is_new(self, valid: Valid) -> bool:
        is_new = valid.case.graph_digest not in self._seen
        self._seen[valid.case.graph_digest] = None
        if len(self._seen) > GRAPHS_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        return is_new

    def _test(
        self, pick: Pick, valid: Valid, origin: Origin, rng: Random, batch: Batch
    ) -> list[Failure]:
        results, reached = self._engines.tvm.run_covered(valid.case)
        tester, failures = self._tester, self._tester.compare(valid, results)
        if rng.random() < STOCK_SHARE and not failures:
            tester = tester.on(TvmPath.STOCK)
            failures = tester.failures(valid)
        is_suspect = self._sort_out(_worth_a_look(failures, valid), origin, tester, batch)
        # A mutant that fails on its plain inputs would mostly breed that failure.
        is_healthy = not any(_is_on_first_set(failure, valid) for failure in failures)
        advanced = self._advance(pick, valid.case, origin if is_healthy else None, reached, batch)

        mutators = dict.fromkeys(origin.mutations[len(pick.entry.origin.mutations) :])
        paid = is_suspect or advanced
        self._learn([pick.operator, pick.entry, *mutators], paid, not (is_healthy or paid))
        batch.counts["tests"] += 1
        batch.counts["failures"] += bool(failures)
        for name in mutators:
            batch.counts[f"tests {name}"] += 1
            batch.counts[f"paid {name}"] += paid
        return failures

    def _learn(self, choices: list[object], paid: bool, repeated: bool) -> None:
        for choice in choices if Signal.YIELD in self._settings.signals else []:
            self._yields.note(choice, paid, repeated)

    def _advance(
        self, pick: Pick, case: Case, keep_as: Origin | None, reached: list[str], batch: Batch
    ) -> bool:
        """Report the features that are new, and return whether any is of a kind that guides us."""
        new = tuple(name for name in (*reached, *versions_in(case)) if name not in self._features)
        self._features.update(new)
        guides = any(name.startswith(tuple(self._settings.signals)) for name in new)
        kept = None
        if guides and keep_as and keep_as.mutations:
            operator = pick.operator if pick.operator in case.operators else case.operators[-1]
            kept = KeptMutant(operator, stored(case.with_input_sets(case.input_sets[0])), keep_as)
        if new:
            batch.advances.append(Advance(new, kept))
        return guides

    def _sort_out(
        self, failures: list[Failure], origin: Origin, tester: Tester, batch: Batch
    ) -> bool:
        """Count hits and queue the rest. Return whether any may be a new kind of bug."""
        suspected_before = len(self._suspected)
        hit = {}
        for failure in failures:
            if known_hang := self._known_hang(failure):
                batch.hits[known_hang] += 1
                continue
            diagnosis = diagnose(failure, tester)
            outcome = match(diagnosis, self._signatures, tester)
            if isinstance(outcome, Signature):
                hit[outcome] = diagnosis
            else:
                batch.suspects.append(suspect(outcome, origin))
                if outcome.verdict is Verdict.BUG:
                    self._suspected.add(batch.suspects[-1].key)
        for signature, diagnosis in hit.items():
            batch.hits[signature] += 1
            self._hits[signature] += 1
            is_affordable = signature.symptom is not Symptom.TIMEOUT
            if (
                is_affordable
                and signature.verdict.is_worth_shrinking
                and self._hits[signature].bit_count() == 1
            ):
                batch.audits[signature] = suspect(diagnosis, origin, is_audit=True)
        return len(self._suspected) > suspected_before

    def _known_hang(self, failure: Failure) -> Signature | None:
        """Blaming a hang would take the time limit several times over."""
        if failure.symptom is not Symptom.TIMEOUT:
            return None
        hangs = (
            s
            for s in self._signatures
            if (s.symptom, s.identity) == (failure.symptom, failure.identity)
        )
        return next((s for s in hangs if s.operator in failure.case.operators), None)


def _is_on_first_set(failure: Failure, valid: Valid) -> bool:
    return failure.case.input_sets[0] is valid.case.input_sets[0]


def _worth_a_look(failures: list[Failure], valid: Valid) -> list[Failure]:
    """An output that is wrong on the first, plain input set says nothing new on the others."""
    chosen, settled = [], set()
    for failure in failures:
        position = failure.evidence.position if isinstance(failure.evidence, Mismatch) else None
        if position not in settled:
            chosen.append(failure)
        if _is_on_first_set(failure, valid) or failure.symptom is not Symptom.WRONG_VALUE:
            settled.add(position)
    return chosen[:FAILURES_A_TEST]


@contextmanager
def _surviving_own_bugs(batch: Batch) -> Iterator[None]:
    """A bug of ours costs one test of a long campaign. It is counted and shown, never hidden."""
    try:
        yield
    except MutagraphError:
        raise
    except Exception:  # noqa: BLE001
        batch.counts["own_errors"] += 1
        batch.own_errors.append(traceback.format_exc())
