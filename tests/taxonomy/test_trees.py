import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.cluster.hierarchy import linkage as scipy_linkage
from scipy.sparse import csr_array, eye_array
from sklearn.preprocessing import normalize

from superconcept.features.spheres import reduced
from superconcept.taxonomy.learn.agglomerative import LINKAGES, agglomerate
from superconcept.taxonomy.learn.bisecting import bisect


def rows_of(values):
    return csr_array(normalize(np.array(values, float)))


def clusters_of(children):
    members = [frozenset([row]) for row in range(len(children) + 1)]
    for left, right in children:
        members.append(members[left] | members[right])
    return members[len(children) + 1 :]


@pytest.mark.parametrize("cluster", [bisect, agglomerate])
def test_similar_rows_are_joined_first(cluster):
    vectors = rows_of([[9, 1, 0, 0], [0, 1, 9, 2], [8, 2, 0, 0], [0, 0, 8, 3]])

    assert set(clusters_of(cluster(vectors))) == {frozenset(some) for some in [(0, 2), (1, 3), (0, 1, 2, 3)]}


@given(arrays(int, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=12), elements=st.integers(0, 2)))
def test_bisecting_any_rows_gives_one_binary_tree(values):
    children = bisect(rows_of(values))

    assert sorted(children.ravel()) == list(range(2 * len(values) - 2))
    assert clusters_of(children)[-1] == set(range(len(values)))


def test_every_split_leaves_each_row_with_its_nearer_centre():
    vectors = normalize(np.random.default_rng(0).random((60, 8)) ** 4)
    children = bisect(csr_array(vectors))
    members = [[row] for row in range(60)] + [sorted(some) for some in clusters_of(children)]

    for left, right in children:
        centres = normalize([vectors[members[left]].sum(0), vectors[members[right]].sum(0)])
        assert not (vectors[members[left]] @ centres.T).argmax(1).any()
        assert (vectors[members[right]] @ centres.T).argmax(1).all()


def test_seed_fixes_the_bisecting_tree():
    vectors = rows_of(np.random.default_rng(0).random((50, 5)))

    assert np.array_equal(bisect(vectors, 1), bisect(vectors, 1))
    assert not np.array_equal(bisect(vectors, 1), bisect(vectors, 2))


def test_fourteen_thousand_unrelated_rows_make_a_shallow_tree():
    heights = [0] * 14_000
    for left, right in bisect(eye_array(14_000, format="csr")):
        heights.append(1 + max(heights[left], heights[right]))

    assert heights[-1] < 20


@pytest.mark.parametrize("linkage", LINKAGES)
def test_linkages_agree_with_scipy_on_dense_rows(linkage):
    vectors = normalize(np.random.default_rng(0).random((300, 6)))
    expected = scipy_linkage(vectors, linkage, "euclidean" if linkage == "ward" else "cosine")

    assert clusters_of(agglomerate(csr_array(vectors), linkage)) == clusters_of(expected[:, :2].astype(int))


def test_reduction_keeps_the_dot_products_of_a_matrix_of_low_rank():
    random = np.random.default_rng(0)
    matrix = random.standard_normal((40, 3)) @ random.standard_normal((3, 30))

    rows = reduced(csr_array(matrix), 10, random)

    assert rows @ rows.T == pytest.approx(matrix @ matrix.T, abs=1e-2)
