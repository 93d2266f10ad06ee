"""Ctrl-C and SIGTERM ask a campaign to stop, between two writes."""

import signal
import threading
from typing import Self

SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class StopRequest:
    def __init__(self) -> None:
        self.is_set = False

    def _set(self, *_: object) -> None:
        self.is_set = True

    def __enter__(self) -> Self:
        can_listen = threading.current_thread() is threading.main_thread()
        handlers = {number: signal.getsignal(number) for number in SIGNALS if can_listen}
        # Under nohup, a hang-up stays ignored.
        self._previous = {
            number: handler
            for number, handler in handlers.items()
            if not (number is signal.SIGHUP and handler is signal.SIG_IGN)
        }
        for number in self._previous:
            signal.signal(number, self._set)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, handler)
