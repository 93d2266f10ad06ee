from storage import suspects
from storage.records import Origin, Purpose, StoredCase, Suspect
from tests.storage.stored import TVM


def suspect(key, purpose=Purpose.TRIAGE, seed="seed"):
    return Suspect(key, "crash", StoredCase(b"m", b"i", "default"), Origin(seed), purpose)


def drain(transaction):
    while waiting := suspects.next_in_line(transaction, TVM.build, [], Purpose):
        suspects.remove(transaction, waiting[0])
        yield waiting[1]


def test_jobs_go_by_purpose_and_then_by_age_and_none_is_dropped(db):
    jobs = [suspect("7", Purpose.SURVEY), *map(suspect, "b" + "a" * 60)]
    with db.writing() as transaction:
        suspects.add(transaction, TVM.build, [*jobs, suspect("u", Purpose.UPSTREAM)])
        assert suspects.waiting(transaction, TVM.build) == 61
        assert "".join(each.key for each in drain(transaction)) == "ub" + "a" * 60 + "7"


def test_one_job_of_a_key_is_under_way_at_a_time(db):
    with db.writing() as transaction:
        suspects.add(transaction, TVM.build, map(suspect, "aab"))
        assert suspects.next_in_line(transaction, TVM.build, ["a"], Purpose)[1].key == "b"
        assert suspects.next_in_line(transaction, TVM.build, ["a", "b"], Purpose) is None


def test_a_suspect_that_keeps_killing_workers_goes_last_and_then_waits_for_the_next_call(db):
    with db.writing() as transaction:
        suspects.add(transaction, TVM.build, map(suspect, "ab"))
        suspects.note_lost_attempt(transaction, 1)
        assert next(drain(transaction)).key == "b"
        in_line = []
        for _ in range(2):
            suspects.note_lost_attempt(transaction, 1)
            in_line.append(bool(suspects.next_in_line(transaction, TVM.build, [], Purpose)))
        assert (in_line, suspects.waiting(transaction, TVM.build)) == ([True, False], 1)
        suspects.give_another_attempt(transaction)
        assert [each.key for each in drain(transaction)] == ["a"]


def test_a_file_name_that_is_not_utf8_is_stored(db):
    with db.writing() as transaction:
        suspects.add(transaction, TVM.build, [suspect("a", seed="caf\udce9.onnx")])
        assert next(drain(transaction)).origin.seed == r"caf\udce9.onnx"
