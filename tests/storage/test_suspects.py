from storage import suspects
from storage.records import Origin, Purpose, StoredCase, Suspect
from tests.storage.stored import TVM


def suspect(key, size, priority=0, seed="seed", **more):
    case = StoredCase(b"m", b"i", "default")
    return Suspect(key, "crash", priority, size, case, Origin(seed), **more)


def drain(transaction):
    while waiting := suspects.next_in_line(transaction, TVM.build, []):
        suspects.remove(transaction, waiting[0])
        yield waiting[1]


def test_the_queue_keeps_the_three_smallest_of_a_variety_and_leases_one(db):
    with db.writing() as transaction:
        for sizes in [(5, 1), (9, 3, 2)]:
            suspects.add(transaction, TVM.build, [suspect("a", size, 1) for size in sizes])
        suspects.add(transaction, TVM.build, [suspect("urgent", 99)])
        assert suspects.next_in_line(transaction, TVM.build, ["a", "urgent"]) is None
        assert [each.size for each in drain(transaction)] == [99, 1, 2, 3]


def test_a_suspect_that_keeps_killing_workers_is_set_aside_until_the_next_call(db):
    with db.writing() as transaction:
        suspects.add(transaction, TVM.build, [suspect("a", 1)])
        in_line = []
        for _ in range(3):
            suspects.note_lost_attempt(transaction, 1)
            in_line.append(bool(suspects.next_in_line(transaction, TVM.build, [])))
        assert (in_line, suspects.waiting(transaction, TVM.build)) == ([True, True, False], 1)
        suspects.give_another_attempt(transaction)
        assert suspects.next_in_line(transaction, TVM.build, [])


def test_a_file_name_that_is_not_utf8_is_stored(db):
    with db.writing() as transaction:
        suspects.add(transaction, TVM.build, [suspect("a", 1, seed="caf\udce9.onnx")])
        assert next(drain(transaction)).origin.seed == r"caf\udce9.onnx"


def test_those_that_are_set_aside_take_no_place_from_others(db):
    with db.writing() as transaction:
        suspects.add(transaction, TVM.build, [suspect("a", size) for size in (1, 2, 3)])
        for suspect_id in (1, 2, 3):
            suspects.set_aside(transaction, suspect_id)
        suspects.add(transaction, TVM.build, [suspect("a", 9)])
        assert [each.size for each in drain(transaction)] == [9]
        suspects.give_another_attempt(transaction)
        assert [each.size for each in drain(transaction)] == [1, 2, 3]


def test_failures_do_not_push_out_an_audit_of_their_key(db):
    with db.writing() as transaction:
        suspects.add(transaction, TVM.build, [suspect("a", 9, 1, purpose=Purpose.AUDIT)])
        suspects.add(transaction, TVM.build, [suspect("a", size) for size in (1, 2, 3)])
        assert [each.size for each in drain(transaction)] == [1, 2, 3, 9]


def test_a_large_case_gets_its_turn_while_smaller_ones_keep_coming(db):
    with db.writing() as transaction:
        suspects.add(transaction, TVM.build, [suspect("a", 1), suspect("a", 99, variety="large")])
        line, served = drain(transaction), []
        for _ in range(3):
            served.append(next(line).size)
            suspects.add(transaction, TVM.build, [suspect("a", 1), suspect("b", 1)])
    assert served == [1, 99, 1]


def test_a_full_key_gives_up_repeats_first_and_then_turns_newcomers_away(db):
    with db.writing() as transaction:
        for number in range(suspects.KEPT_A_KEY + 5):
            suspects.add(transaction, TVM.build, [suspect("a", 1, variety=str(number))] * 3)
        assert [int(each.variety) for each in drain(transaction)] == [*range(suspects.KEPT_A_KEY)]


def test_after_a_job_the_other_failures_of_its_key_wait_for_other_keys(db):
    with db.writing() as transaction:
        audit = suspect("c", 3, 20, purpose=Purpose.AUDIT)
        suspects.add(transaction, TVM.build, [suspect("a", 1), suspect("b", 2, 5), audit])
        suspects.put_back(transaction, TVM.build, "a", places=99, last=9)
        assert suspects.next_in_line(transaction, TVM.build, [], Purpose.AUDIT)[1] == audit
        assert [each.key for each in drain(transaction)] == ["b", "a", "c"]
