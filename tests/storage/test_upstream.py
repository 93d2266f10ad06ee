from benchmarks.queries import grow
from fuzzer import api
from storage import upstream
from storage.database import Database
from storage.records import UpstreamCase
from tests.storage.stored import upgraded


def test_a_case_that_matches_nothing_costs_no_work_for_each_finding(tmp_path):
    """In steps of SQLite's virtual machine, which do not depend on the clock."""
    grow(db := upgraded("0005", tmp_path), size := 200)
    build, steps = api.show(1, db).finding.tvm_build, []
    for count in (10, 20):
        cases = [
            UpstreamCase(digest=str(n), catalogue="ours", cause=f"unmet {n}", links=())
            for n in range(count)
        ]
        with Database(db) as database, database.writing() as transaction:
            upstream.add(transaction, build, cases)
            steps.append(taken := [])
            transaction.connection.set_progress_handler(lambda own=taken: own.append(1), 1)
            upstream.by_finding(transaction)
    assert 0 < len(steps[1]) - len(steps[0]) < 10 * size / 4
