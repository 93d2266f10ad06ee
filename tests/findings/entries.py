"""Stored signatures, entered again with changes. That needs no TVM."""

from dataclasses import replace

from fuzzer.findings.registry import FindingRegistry
from storage import signatures
from storage.database import Database
from storage.records import Entry


def entry_of(path, finding_id, **changes):
    with Database(path) as db, db.reading() as transaction:
        lead = signatures.lead_of(transaction, finding_id)
        example = signatures.example(transaction, lead.id)
    return Entry(replace(lead.evidence, **changes), lead.origin, example)


def enter_on(tvm, path, entry):
    with Database(path, create=True) as db, db.writing() as transaction:
        return FindingRegistry(transaction, tvm).enter(transaction, entry)
