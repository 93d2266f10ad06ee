"""The driver's end of one gateway."""

import subprocess
import sys
from contextlib import suppress
from multiprocessing import Pipe

from fuzzer.campaign.cluster.environment import environment_for
from fuzzer.campaign.cluster.exchange import Opening, Reply, Request, Stopped

SLACK_SECONDS = 0.25
SILENCE_SECONDS = 300
CLOSING_SECONDS = 20


class Link:
    def __init__(self, opening: Opening) -> None:
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-Pm", f"{__package__}.gateway", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                env=environment_for(opening.address),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the driver to handle
            )
        with suppress(OSError):  # the first exchange will say that it has ended
            self._connection.send(opening)
        self.is_asking = True
        self._silence = 0.0

    def exchange(self, request: Request) -> Reply | Stopped | None:
        """None if the gateway is slow. While it `is_asking`, only the request's wait counts."""
        try:
            if not self.is_asking:
                self._connection.send(request)
                self.is_asking, self._silence = True, 0
            if self._connection.poll(waited := request.wait_seconds + SLACK_SECONDS):
                self.is_asking = False
                answer: Reply | Stopped = self._connection.recv()
                return answer
        except (EOFError, OSError):
            return Stopped(f"Ray's client ended with status {self._process.wait()}", True)
        self._silence += waited
        return Stopped("Ray does not answer", True) if self._silence > SILENCE_SECONDS else None

    def close(self, patience: float = CLOSING_SECONDS) -> None:
        self._connection.close()
        try:
            self._process.wait(patience)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
