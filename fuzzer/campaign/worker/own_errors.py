"""A bug of ours must not end a long campaign, nor take the case that shows it away."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fuzzer.campaign.messages import Batch
from fuzzer.errors import MutagraphError
from fuzzer.graph.case import Case
from fuzzer.graph.packing import stored
from storage.records import Incident, IncidentKind, StoredCase

PACKAGE = Path(__file__).parents[2]


@contextmanager
def keeping_own_errors(batch: Batch, case: Case | StoredCase | None = None) -> Iterator[None]:
    try:
        yield
    except MutagraphError:
        raise
    except Exception as error:  # noqa: BLE001 - it is counted, stored and shown
        kept = stored(case) if isinstance(case, Case) else case
        trace = traceback.format_exc()
        batch.incidents.append(Incident(IncidentKind.OWN_ERROR, _summary(error), trace, kept))


def _summary(error: Exception) -> str:
    """By our innermost line, since a library's may be reached by many of our mistakes."""
    frames = traceback.extract_tb(error.__traceback__)
    *_, ours = (frame for frame in frames if Path(frame.filename).is_relative_to(PACKAGE))
    file = Path(ours.filename).relative_to(PACKAGE.parent)
    return f"{type(error).__name__} at {file}:{ours.lineno}"
