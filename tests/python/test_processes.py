"""Signals, exit and fork. Each case is a process of its own, whose hang or crash fails the test."""

import subprocess
import sys
import textwrap

import pytest

PRELUDE = """
import multiprocessing, os, signal, threading, time
import numpy as np
from ninecell import *

points = np.random.default_rng(1).random((1_000_000, 3))

def interrupt(call):
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    try:
        call()
    except KeyboardInterrupt:
        return
    raise SystemExit("the call ended by itself")

def keep_calling(call):
    has_begun = threading.Event()
    def loop():
        while True:
            has_begun.set()
            call()
    threading.Thread(target=loop, daemon=True).start()
    has_begun.wait()
    time.sleep(0.05)
"""


def run(script):
    command = [sys.executable, "-W", "ignore", "-c", PRELUDE + textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, "")


def test_ctrl_c_ends_calls_that_would_take_many_minutes():
    run("""
        index, wrapped, tree = Index(points), Index(points[:200_000], period=1), KDTree(points)
        edges = np.linspace(0, 2, 300)
        for call in [
            lambda: index.histogram(edges),
            lambda: index.histogram(edges, workers=2),
            lambda: index.clusters(2, 5),
            lambda: index.count(Cone(points, [1, 1, 0], 40)),
            lambda: wrapped.count_pairs(0.4),
            lambda: tree.query(points, [50_000]),
            lambda: tree.query_ball_point(points, 0.5, p=3, return_length=True),
            lambda: tree.count_neighbors(tree, edges, p=1),
        ]:
            interrupt(call)
        index.move(0, [5, 5, 5])
        assert index.count(Sphere([5, 5, 5], 1)) == 1
    """)


def test_ctrl_c_ends_the_wait_for_another_threads_query():
    run("""
        index = Index(points)
        keep_calling(lambda: index.clusters(2))
        interrupt(lambda: index.remove(0))
        assert 0 in index
    """)


def test_a_handler_may_read_the_index_but_not_update_it():
    run("""
        index = Index(points)
        signal.signal(signal.SIGALRM, lambda *_: index.remove(len(index) - 1))
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        try:
            index.clusters(2)
        except ValueError as error:
            assert "handler cannot update" in str(error)
        assert len(index) == len(points)
    """)


def test_exit_while_daemon_threads_are_in_calls():
    run("""
        class SlowToGo:
            def __del__(self, sleep=time.sleep):
                sleep(0.3)

        # It holds up the end, so that calls return while Python is being taken down.
        last = SlowToGo()
        index = Index(points[:20_000])
        keep_calling(lambda: index.pairs(0.02))
        keep_calling(lambda: index.assign(points[:20_000]))
        keep_calling(lambda: index.histogram([0, 0.1, 0.11], workers=2))
        keep_calling(lambda: neighbor_list("i", points[:5000], 0.05))
    """)


@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
def test_a_fork_while_other_threads_query_and_update():
    run("""
        index = Index(points[:100_000])
        interest, search = Interest(index), NeighborList(0.02, skin=0.01)
        interest.watch(0, 0.3)
        keep_calling(lambda: index.pairs(0.02, workers=2))
        keep_calling(lambda: index.assign(points[:100_000]))
        keep_calling(interest.update)
        keep_calling(lambda: search.update(points[:20_000]))

        def child():
            signal.alarm(60)
            index.validate()
            index.move(0, [5, 5, 5])
            interest.update()
            assert len(interest.visible(0)) <= 1
            assert len(index.pairs(0.01, workers=2)) == index.count_pairs(0.01)
            assert len(search.update(points[:20_000])[0]) > 0

        for _ in range(8):
            process = multiprocessing.get_context("fork").Process(target=child)
            process.start()
            process.join()
            assert process.exitcode == 0
    """)
