import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from ninecell import Index
from numpy.testing import assert_array_equal


def test_a_batch_releases_the_gil(rng):
    index = Index(rng.random((50_000, 2)))
    calls = []
    stop = threading.Event()

    def count():
        while not stop.is_set() and len(calls) < 2000:
            calls.append(index.count_pairs(0.01))

    # With switching off, this thread runs again before the other ends only if a call lets it.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=count)
        thread.start()
        stop.set()
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert len(calls) < 2000


def test_a_write_waits_for_queries_and_nothing_deadlocks(rng):
    scenes = [rng.random((size, 2)) for size in (3000, 9000)]
    first, second = Index(scenes[0]), Index(scenes[0])
    possible = {Index(a).count_join(Index(b), 0.02) for a in scenes for b in scenes}

    def write(index):
        for turn in range(60):
            index.assign(scenes[turn % 2])

    def read(index, other):
        return {len(index.join(other, 0.02)) for _ in range(30)}

    with ThreadPoolExecutor(5) as pool:
        writers = [pool.submit(write, index) for index in (first, second)]
        sides = [(first, second), (second, first), (first, first)]
        for reader in [pool.submit(read, *pair) for pair in sides]:
            assert reader.result(timeout=300) <= possible
        for writer in writers:
            writer.result(timeout=300)


def test_workers_change_no_answer(rng):
    points = rng.random((100_000, 2), np.float32)
    serial, parallel = Index(points), Index(points, workers=2)
    assert_array_equal(parallel.pairs(0.002, workers=2), serial.pairs(0.002))
    assert_array_equal(parallel.nearest(points, 3, workers=2).ids, serial.nearest(points, 3).ids)
