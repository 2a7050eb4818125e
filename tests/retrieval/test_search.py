from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval import keywords, vectors
from retrieval.keywords import Bm25, Keywords, Postings, terms_of
from retrieval.segments import Segment

WORDS = st.lists(st.sampled_from(["phí", "fee", "ค่า", "card", "5"]), max_size=8)


def part_of(passages):
    return Keywords.of(Postings.over([terms_of(words) for words in passages]), np.ones(len(passages), bool))


@given(st.lists(WORDS, min_size=1, max_size=6), WORDS)
def test_scores_are_bm25(passages, query):
    def gain(word, words):
        holders, count = sum(word in each for each in passages), words.count(word)
        damping = 1.5 * (0.25 + 0.75 * len(words) * len(passages) / sum(map(len, passages)))
        return log(1 + (len(passages) - holders + 0.5) / (holders + 0.5)) * count / (count + damping)

    part = part_of(passages)
    expected = [sum(gain(word, words) for word in query if word in words) for words in passages]
    assert Bm25(query, [part]).scores(part, np.arange(len(passages))) == pytest.approx(expected, rel=1e-4)


def test_common_words_still_decide_among_the_passages_with_the_rare_one(monkeypatch):
    monkeypatch.setattr(keywords, "_POSTINGS_READ", 5)
    part = part_of([["common", "x"]] * 20 + [["rare", "x"], ["rare", "common"], ["rare", "y"]])
    assert Bm25(["common", "rare"], [part]).best(part, 1).tolist() == [21]


def test_many_vectors_are_compressed_and_still_found_after_saving(monkeypatch):
    monkeypatch.setattr(vectors, "EXACT_VECTORS", 1_000)
    monkeypatch.setattr(vectors, "_LISTS", 8)
    points = np.random.default_rng(0).normal(size=(1_500, 2, 32)).astype(np.float32)
    points /= np.linalg.norm(points, axis=2, keepdims=True)
    whole = Segment.over((n, [], own, own[:0]) for n, own in enumerate(points))
    segment = Segment.from_arrays(whole.as_arrays()).without(range(100, 1_400))
    assert segment.meanings.compressed
    for n in (3, 700, 1_499):
        found, cosines = segment.meanings.nearest(points[n, 1], 10, 10, segment.keywords.alive)
        assert len(found) >= 10
        assert segment.keywords.alive[found].all()
        assert (found[cosines.argmax()] == n) == (n != 700)
