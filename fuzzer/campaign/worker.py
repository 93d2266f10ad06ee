"""One core's share of a campaign. It holds no database and knows nothing of Ray."""

import os
import traceback
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random

from fuzzer.campaign.batch import Batch, suspect
from fuzzer.campaign.corpus import Corpus
from fuzzer.campaign.seeding import Seed
from fuzzer.errors import MutagraphError
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.limits import Limits
from fuzzer.execute.oracle import Valid
from fuzzer.judge.diagnose import diagnose
from fuzzer.judge.failure import Failure, Mismatch
from fuzzer.judge.messages import lacks_operator_or_dtype
from fuzzer.judge.rules import Diagnosis
from fuzzer.judge.tester import Tester
from fuzzer.mutate.stack import Mutation
from fuzzer.triage.job import Triage
from fuzzer.triage.records import restored
from fuzzer.triage.signature import Signature, match
from fuzzer.vocabulary import Symptom
from storage.records import Origin, Suspect

STOCK_SHARE = 1 / 20  # keeps faults of LLVM's optimiser and of linking within reach
ATTEMPTS_A_TEST = 10
GRAPHS_REMEMBERED = 100_000
FAILURES_A_TEST = 3


@dataclass(frozen=True)
class WorkerSettings:
    python: str
    operators: Sequence[str]
    limits: Limits
    environment: Mapping[str, str]


class Worker:
    def __init__(self, settings: WorkerSettings, seeds: Sequence[Seed]) -> None:
        os.environ.update(settings.environment)
        self._engines = Engines(settings.python, settings.limits)
        self._tester = Tester(self._engines, TvmPath.FAST)
        self._corpus = Corpus(seeds, settings.operators, self._engines.oracle)
        self._mutation = Mutation(self._engines.oracle, settings.operators)
        self._signatures: list[Signature] = []
        self._hits: Counter[Signature] = Counter()
        self._seen: dict[str, None] = {}
        self._cpu_reported = 0.0

    def warm_up(self) -> str | None:
        """Wait for TVM, and return why the fast path cannot be used, if it cannot."""
        return self._engines.tvm.fast_path_problem

    def fuzz(self, news: Sequence[Signature], tests: int, random_seed: str) -> Batch:
        rng = Random(random_seed)
        with self._batch(news) as batch:
            for _ in range(tests * ATTEMPTS_A_TEST):
                if batch.counts["tests"] < tests:
                    with _surviving_own_bugs(batch):
                        self._attempt(rng, batch)
        return batch

    def triage(self, news: Sequence[Signature], waiting: Suspect) -> Batch:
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
    def _batch(self, news: Sequence[Signature]) -> Iterator[Batch]:
        self._signatures.extend(news)
        batch, compiles_before = Batch(), self._engines.tvm.compiles
        yield batch
        batch.compiles = self._engines.tvm.compiles - compiles_before
        batch.counts["cpu_seconds"] = self._engines.cpu_seconds - self._cpu_reported
        self._cpu_reported += batch.counts["cpu_seconds"]

    def _attempt(self, rng: Random, batch: Batch) -> None:
        picked = self._corpus.pick(rng)
        if picked is None:
            return
        entry, seed = picked
        if entry.passes is None:
            self._is_new(seed)
            failures = self._test(seed, Origin(entry.seed.name), rng, batch)
            entry.passes = not failures
            if any(lacks_operator_or_dtype(failure.message or "") for failure in failures):
                self._corpus.drop(entry)  # no mutant would get further
        elif (mutant := self._mutation.mutate(seed, rng)) and self._is_new(mutant.valid):
            origin = Origin(entry.seed.name, mutant.mutations, entry.passes)
            self._test(mutant.valid, origin, rng, batch)

    def _is_new(self, valid: Valid) -> bool:
        is_new = valid.case.graph_digest not in self._seen
        self._seen[valid.case.graph_digest] = None
        if len(self._seen) > GRAPHS_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        return is_new

    def _test(self, valid: Valid, origin: Origin, rng: Random, batch: Batch) -> list[Failure]:
        tester = self._tester
        failures = tester.failures(valid)
        if rng.random() < STOCK_SHARE and not failures:
            tester = tester.on(TvmPath.STOCK)
            failures = tester.failures(valid)
        batch.counts["tests"] += 1
        batch.counts["failures"] += bool(failures)
        hit = {}
        for failure in _worth_a_look(failures, valid):
            diagnosis = diagnose(failure, tester)
            outcome = match(diagnosis, self._signatures, tester)
            if isinstance(outcome, Signature):
                hit[outcome] = diagnosis
            else:
                batch.suspects.append(suspect(outcome, origin))
        for signature, diagnosis in hit.items():
            batch.hits[signature] += 1
            self._hits[signature] += 1
            if signature.verdict.is_worth_shrinking and self._hits[signature].bit_count() == 1:
                batch.audits[signature] = suspect(diagnosis, origin, is_audit=True)
        return failures


def _worth_a_look(failures: list[Failure], valid: Valid) -> list[Failure]:
    """An output that is wrong on the first, plain input set says nothing new on the others."""
    chosen, settled = [], set()
    for failure in failures:
        position = failure.evidence.position if isinstance(failure.evidence, Mismatch) else None
        if position not in settled:
            chosen.append(failure)
        is_first_set = failure.case.input_sets[0] is valid.case.input_sets[0]
        if is_first_set or failure.symptom is not Symptom.WRONG_VALUE:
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
