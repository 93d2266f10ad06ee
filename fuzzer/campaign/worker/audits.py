"""Which hit of a signature is offered for an audit: the one least like those offered before."""

from dataclasses import dataclass, field

from fuzzer.judge.context import Diagnosis
from fuzzer.triage.conditions import conditions
from storage.records import Origin


@dataclass
class AuditChoice:
    _hits: int = 0
    _offered: set[str] = field(default_factory=set)  # the conditions that those cases held
    _unheard_of: set[str] = field(default_factory=set)  # those that the best since then adds
    _best: tuple[Diagnosis, Origin] | None = None

    def note(self, hit: Diagnosis, origin: Origin) -> tuple[Diagnosis, Origin] | None:
        """An audit is due only as the hits double, so more offers would be sent in vain."""
        self._hits += 1
        unheard_of = conditions(hit.failure.case).keys() - self._offered
        if self._best is None or len(unheard_of) > len(self._unheard_of):
            self._best, self._unheard_of = (hit, origin), unheard_of
        if self._hits.bit_count() > 1:
            return None
        self._offered |= self._unheard_of
        best, self._best = self._best, None
        return best
