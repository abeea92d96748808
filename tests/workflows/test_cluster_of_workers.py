"""Work on a real Dask scheduler with two worker processes equals work done here."""

import os
import signal
import threading
import time

import pytest
from distributed import Client, LocalCluster

import superconcept as sc
from helpers import counts_of, zoo
from oracle import ontology_of
from superconcept.core import parallel
from superconcept.text.syntax.tags import tag


@pytest.fixture(scope="module")
def cluster():
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def stored(kb):
    documents, broader = zoo(6_000)
    kb.load_ontology(ontology_of(broader), "o")
    kb.load_corpus(documents, "here")
    kb.load_corpus(documents, "there")
    kb.load_corpus(zoo()[0], "small")
    return kb


def tasks_run(cluster):
    return cluster.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)


def test_annotation_and_tuning_equal_the_local_ones_though_a_worker_is_killed(stored, cluster):
    address = cluster.scheduler.address
    stored.annotate("there", "o", scheduler=address)
    assert counts_of(stored.features("there", "o", 1)) == counts_of(stored.features("here", "o", 1))
    before = tasks_run(cluster)
    assert before > 3
    victim = min(cluster.run(os.getpid).values())

    def kill_midway():
        deadline = time.monotonic() + 120
        while tasks_run(cluster) < before + 20 and time.monotonic() < deadline:
            time.sleep(0.05)
        os.kill(victim, signal.SIGKILL)

    killer = threading.Thread(target=kill_midway)
    killer.start()
    remote = stored.compare("small", "o", scheduler=address)
    killer.join()
    stored.delete_experiment(remote.id)

    assert remote.table.equals(stored.compare("small", "o").table)
    assert victim not in cluster.run(os.getpid).values()


def test_parsing_equals_the_local_one(cluster):
    texts = [f"The dorsal artery has {n} distal stumps. " * 100 for n in range(70)]  # two batches
    before = tasks_run(cluster)

    with parallel.on_cluster(cluster.scheduler.address):
        remote = list(tag(texts, None))

    assert tasks_run(cluster) > before
    assert remote == list(tag(texts, None))


def test_shared_data_reaches_each_worker_once(cluster):
    def holder(shared, item):
        time.sleep(0.02)
        return os.getpid(), shared.setdefault(os.getpid(), time.monotonic_ns())  # new in every fresh copy

    cluster.wait_for_workers(2)
    with parallel.on_cluster(cluster.scheduler.address):
        copies = set(parallel.spread(holder, {}, range(40)))

    assert len(copies) == len({pid for pid, _ in copies})


def test_absent_scheduler_is_named(stored):
    with pytest.raises(sc.SuperconceptError, match="No Dask scheduler"):
        stored.annotate("here", "o", scheduler="nonsense://127.0.0.1")
