"""What a change does to one finding, judged on all its variants and their neighbours."""

import textwrap
from dataclasses import dataclass, field

from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.oracle import Valid
from fuzzer.judge.compare import compare
from fuzzer.judge.failure import Failure, Mismatch
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.triage.variants import Variant, Variants
from fuzzer.verify.breakages import Breakages
from fuzzer.verify.comparison import Comparison
from fuzzer.vocabulary import Effect, Verdict

MAX_QUOTE = 160


@dataclass
class Cure:
    variants: Variants
    comparison: Comparison
    breakages: Breakages
    replayed: int = 0
    _is_any_cured: bool = False
    _cured_nearby: list[str] = field(default_factory=list)  # where no variant is
    _remains: list[str] = field(default_factory=list)  # titles
    _changes: list[str] = field(default_factory=list)

    def judge(self) -> tuple[Effect, tuple[str, ...]]:
        """With what remains, or how it fails now."""
        fails_on_base = [self._replay(variant) for variant in self.variants.each]
        for near in self.variants.neighbours(self.comparison.changed.oracle):
            self._replay_neighbour(near)
        if not any(fails_on_base):
            return Effect.UNCHANGED, ("The base does not have this failure.",)
        remains = [f"Remains: {title}" for title in dict.fromkeys(self._remains)]
        if self._is_any_cured:
            left = (*self._cured_nearby, *remains, *self._changes)
            return Effect.PARTLY_CURED if left else Effect.CURED, left
        return (
            (Effect.CHANGED, (*self._changes, *remains))
            if self._changes
            else (Effect.UNCHANGED, ())
        )

    def _testers(self, variant: Variant, path: TvmPath) -> tuple[Tester, Tester]:
        base, changed = self.comparison.base, self.comparison.changed
        return variant.seen_by(Tester(base, path)), variant.seen_by(Tester(changed, path))

    def _replay(self, variant: Variant) -> bool:
        """False if the base does not show it."""
        self.replayed += 1
        base, changed = self._testers(variant, TvmPath.FRESH)
        before = variant.shown_by(base.test(variant.case) or [])
        if before and not self.comparison.may_affect(variant.case):
            self._remains.append(variant.evidence.title)
            return True
        after = changed.test(variant.case) or []
        if before is None:
            self.breakages.consider(after)
        elif not after:
            self._is_any_cured = True
        elif _is_as_before(same := variant.shown_by(after), before):
            self._remains.append(variant.evidence.title)
        else:
            self._changes.append(_how_it_fails(same or after[0], changed))
        return before is not None

    def _replay_neighbour(self, valid: Valid) -> None:
        if not (self._is_any_cured or self.comparison.may_affect(valid.case)):
            return
        self.replayed += 1
        variants = self.variants
        base, changed = self._testers(variants.lead, self.comparison.path)
        after = changed.failures(valid)
        if not after and self._is_any_cured:
            return
        before = variants.look_alike(base.failures(valid))
        if before and not after:
            if cured := variants.as_own(before, base):
                self._is_any_cured, self._cured_nearby = True, [f"Cured only: {cured.title}"]
        elif before and self._is_any_cured and (left := variants.as_own(after[0], changed)):
            self._remains.append(left.title)
        else:
            self.breakages.consider(after)


def _is_as_before(after: Failure | None, before: Failure) -> bool:
    """One wrong result in place of another is a change."""
    if after and isinstance(after.evidence, Mismatch) and isinstance(before.evidence, Mismatch):
        return not compare(after.evidence.actual, before.evidence.actual, before.evidence.tolerance)
    return after is not None


def _how_it_fails(failure: Failure, tester: Tester) -> str:
    verdict = give_verdict(failure, tester).verdict
    milder = f", which is {verdict}" * (verdict is not Verdict.BUG)
    quote = textwrap.shorten(failure.description, MAX_QUOTE, placeholder=" …")
    return f"Now {failure.symptom} in {failure.operator}{milder}: {quote}"
