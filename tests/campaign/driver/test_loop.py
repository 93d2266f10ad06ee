"""Whose turn it is, with the real store and a pool that answers at once."""

from dataclasses import replace

import pytest

from fuzzer.campaign.driver.loop import Driver
from fuzzer.campaign.driver.shares import LONG_QUEUE
from fuzzer.campaign.driver.stopping import StopRequest
from fuzzer.campaign.driver.store import CampaignStore
from fuzzer.campaign.messages import Batch, Finished, Fuzzing
from fuzzer.campaign.observer import Observer
from fuzzer.campaign.plan import Plan
from fuzzer.triage.suspects import SETBACK
from storage.database import Database
from storage.records import Origin, Reachable, StoredCase, Suspect
from tests.storage.stored import TVM

URGENT = Suspect("", "crash", 0, 1, StoredCase(b"", b"", "default"), Origin("seed"))


class Instant(Observer):
    """One worker. Its first batch fills the queue, and each task costs 100 compiles."""

    size = 1

    def __init__(self, suspects, turns):
        self.suspects, self.turns, self.tasks, self.done = suspects, turns, [], ""

    @property
    def idle_workers(self):
        return 1 - len(self.tasks)

    def submit(self, task, _broadcasts):
        self.tasks.append(task)

    def collect(self, _seconds):
        task, batch = self.tasks.pop(), Batch(compiles=100)
        batch.suspects, self.suspects = self.suspects, []
        batch.counts["tests"] = isinstance(task, Fuzzing)
        self.done += "." if isinstance(task, Fuzzing) else task.suspect.key[0]
        return [Finished(task, 0, len(self.done), batch)]

    def has_seen_enough(self):
        return len(self.done) >= self.turns


@pytest.mark.parametrize("urgent", [0, 30])
def test_urgent_jobs_come_first_and_do_not_hold_up_the_rest_afterwards(tmp_path, urgent):
    first = [replace(URGENT, key=f"u{n}") for n in range(urgent)]
    later = [replace(URGENT, key=f"L{n}", priority=SETBACK) for n in range(3)]
    pool = Instant([*later, *first], turns=urgent + 15)
    with Database(tmp_path / "db", create=True) as db:
        store = CampaignStore(db, TVM, Reachable(1, 0, ()))
        Driver(store, pool, Plan(), 0, pool).run(StopRequest())
    assert pool.done == "." + "u" * urgent + "L....L.....L.."


def test_a_hang_waits_until_it_is_paid_for_and_holds_up_nothing(tmp_path):
    hang = replace(URGENT, key="hang", symptom="timeout", priority=SETBACK)
    pool = Instant([hang, replace(URGENT, key="Later", priority=2 * SETBACK)], turns=160)
    with Database(tmp_path / "db", create=True) as db:
        store = CampaignStore(db, TVM, Reachable(1, 0, ()))
        Driver(store, pool, Plan(), 0, pool).run(StopRequest())
    assert (pool.done.index("L"), pool.done.index("h")) == (1, 151)


def test_at_the_close_only_what_may_be_a_new_bug_comes_first(tmp_path, monkeypatch):
    monkeypatch.setattr("fuzzer.campaign.driver.loop.CLOSING_SHARE", 1)
    promising = [replace(URGENT, key=f"p{n}", priority=SETBACK) for n in range(3)]
    pool = Instant([*promising, replace(URGENT, key="Later", priority=2 * SETBACK)], turns=8)
    with Database(tmp_path / "db", create=True) as db:
        store = CampaignStore(db, TVM, Reachable(1, 0, ()))
        Driver(store, pool, Plan(seconds=3600), 0, pool).run(StopRequest())
    assert pool.done == ".ppp...."


def test_a_long_queue_gets_half_of_the_compiles(tmp_path):
    later = [replace(URGENT, key=f"L{n}", priority=SETBACK) for n in range(LONG_QUEUE + 4)]
    pool = Instant(later, turns=15)
    with Database(tmp_path / "db", create=True) as db:
        store = CampaignStore(db, TVM, Reachable(1, 0, ()))
        Driver(store, pool, Plan(), 0, pool).run(StopRequest())
    assert pool.done == ".LL.L.L.....L.."
