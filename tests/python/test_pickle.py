import copy
import pickle
from pathlib import Path

import pytest
from ninecell import Box, Index, KDTree
from numpy.testing import assert_array_equal


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_answers_alike(clone, rng):
    low = rng.random((200, 3)).astype("float32")
    settings = {"cell_size": 0.25, "bounds": Box(0, 1), "period": [1, 0, 0]}
    for items in low, Box(low, low + 0.05), low[:0]:
        index = Index(items, "hash", **settings)
        index.remove(index.items().ids[::3])
        index.set_masks(index.items().ids[::2], 6)
        twin = clone(index)
        assert repr(twin) == repr(index)
        assert_array_equal(twin.items().masks, index.items().masks)
        assert_array_equal(twin.pairs(0.1, sorted=True), index.pairs(0.1, sorted=True))
    tree = KDTree(low, leafsize=3, boxsize=1)
    twin = clone(tree)
    assert twin.leafsize == 3
    assert twin.query_pairs(0.2) == tree.query_pairs(0.2)


def test_format_1_still_opens():
    """Never write this file again: it stands for what users have stored."""
    index, tree = pickle.loads(Path(__file__).with_name("format_1.pickle").read_bytes())
    assert repr(index) == "<ninecell.Index of 2 items: grid, 2D float32>"
    assert [column.tolist() for column in index.items()] == [
        [3, 9],
        [[0, 0], [2, 1]],
        [[1, 1], [4, 3]],
        [1, 6],
    ]
    assert index.stats().cell_size == 2
    assert tree.data.tolist() == [[0.5, 0, 0], [3.5, 0, 0]]
    assert tree.query_pairs(1) == {(0, 1)}


@pytest.mark.parametrize("kind", [Index, KDTree])
def test_a_later_format_is_refused(kind):
    with pytest.raises(ValueError, match="format 2"):
        kind.__new__(kind).__setstate__({"version": 2})
