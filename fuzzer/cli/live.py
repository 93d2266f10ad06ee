"""Work in progress, on stderr: redrawn in place on a terminal, and as plain lines in a log."""

import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager

from rich.console import Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.text import Text

from fuzzer.campaign.observer import Observer, Pulse
from fuzzer.cli.terminal import err, text, verdict_text
from fuzzer.text.plural import counted
from fuzzer.text.times import clock
from storage.records import Finding

NEWEST_SHOWN = 8
FIRST_LOG_SECONDS, LOG_SECONDS = 5, 15
BAR_WIDTH = 40


@contextmanager
def watching(is_patient: bool = False) -> Iterator[Observer]:
    """Show progress. With `is_patient`, a log gets none until the command turns out slow."""
    if not err.is_terminal or err.is_dumb_terminal:
        with closing(_Log(is_patient)) as log:
            yield log
        return
    with Live(console=err, transient=True, redirect_stdout=sys.stdout.isatty()) as live:
        yield _Screen(live)


def _figures(pulse: Pulse) -> str:
    left = pulse.seconds_left
    parts = [
        f"{clock(pulse.seconds)} so far" if left is None else f"{clock(left)} left",
        counted(pulse.workers, "worker"),
        counted(pulse.tests, "test"),
        f"{pulse.tests / max(pulse.seconds, 1):.1f}/s",
        f"{counted(pulse.findings, 'finding')} ({counted(pulse.bugs, 'bug')})",
        f"{pulse.waiting:,} in triage",
    ]
    return ", ".join(parts)


def _headline(finding: Finding) -> Text:
    evidence = finding.evidence
    return Text.assemble(
        f"#{finding.id} ", verdict_text(evidence.verdict), ": ", text(evidence.title)
    )


class _Log(Observer):
    """A thread repeats the present step, since one build may take minutes."""

    def __init__(self, is_patient: bool) -> None:
        self._is_patient, self._in_bar, self._present = is_patient, False, "Starting"
        self._is_closed = threading.Event()
        self._repeater = threading.Thread(target=self._repeat, daemon=True)
        self._repeater.start()

    def step(self, activity: str, done: int = 0, total: int | None = None) -> None:
        self._present = activity if total is None else f"{activity} ({done:,} of {total:,} done)"
        if not self._is_patient and (total is None or not self._in_bar):
            self._log(text(self._present))
        self._in_bar = total is not None

    def close(self) -> None:
        self._is_closed.set()
        self._repeater.join()

    def note(self, message: str) -> None:
        self._log(text(f"note: {message}"))

    def pulse(self, pulse: Pulse) -> None:
        self._present = _figures(pulse)

    def found(self, finding: Finding) -> None:
        self._log(_headline(finding))

    def _repeat(self) -> None:
        pause = FIRST_LOG_SECONDS
        while not self._is_closed.wait(pause):
            self._log(text(self._present))
            pause = LOG_SECONDS

    def _log(self, line: Text) -> None:
        err.print(time.strftime("%H:%M:%S"), line)


class _Screen(Observer):
    def __init__(self, live: Live) -> None:
        self._live = live
        self._spinner = Spinner("dots", "Loading TVM")
        self._newest: deque[Text] = deque(maxlen=NEWEST_SHOWN)
        self._show()

    def step(self, activity: str, done: int = 0, total: int | None = None) -> None:
        self._spinner.update(text=text(activity))
        self._show(*[ProgressBar(total, done, BAR_WIDTH)] if total else [])

    def note(self, message: str) -> None:
        err.print(text("note:", "yellow"), text(message))

    def pulse(self, pulse: Pulse) -> None:
        rows: list[RenderableType] = [text(_figures(pulse), "bold"), *self._newest]
        if pulse.seconds_left is not None:
            rows.insert(
                0,
                Group(
                    ProgressBar(pulse.seconds + pulse.seconds_left, pulse.seconds, BAR_WIDTH), ""
                ),
            )
        self._show(*rows)

    def found(self, finding: Finding) -> None:
        line = _headline(finding)
        line.truncate(err.width - 1, overflow="ellipsis")
        self._newest.appendleft(line)

    def _show(self, *rows: RenderableType) -> None:
        self._live.update(Group(self._spinner, *rows))
