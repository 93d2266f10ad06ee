"""A fault of ours or of one machine must not end a long campaign, nor take its case away."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from fuzzer.campaign.messages import Batch
from fuzzer.errors import MachineFault, MutagraphError, own_error_summary
from fuzzer.graph.case import Case
from fuzzer.graph.packing import stored
from storage.records import Incident, IncidentKind, StoredCase


@contextmanager
def keeping_own_errors(batch: Batch, case: Case | StoredCase | None = None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, MutagraphError) and not isinstance(error, MachineFault):
            raise
        kept = stored(case) if isinstance(case, Case) else case
        trace = traceback.format_exc()
        summary = str(error) if isinstance(error, MachineFault) else own_error_summary(error)
        batch.incidents.append(Incident(IncidentKind.OWN_ERROR, summary, trace, kept))
