"""The variants of a finding in the database."""

from fuzzer.graph.packing import restored
from fuzzer.triage.variants import Variant, Variants
from storage import marks, signatures
from storage.database import Transaction


def stored_variants(db: Transaction, finding_id: int) -> Variants:
    """With those of its duplicates."""
    ids = [finding_id, *marks.duplicates_of(db, finding_id)]
    rows = (row for each in ids for row in signatures.of_finding(db, each))
    return Variants(
        [Variant(row.evidence, restored(signatures.example(db, row.id).smallest)) for row in rows]
    )
