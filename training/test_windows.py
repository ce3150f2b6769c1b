import random
from itertools import pairwise

import numpy as np
import pytest

from anaphora_training.examples import Annotation, Corpus, Example
from anaphora_training.windows import batches, cut

MOST = 382


def example_of(words: int) -> Example:
    """Words of two pieces, in segments of ten words."""
    none = np.zeros(0)
    annotation = Annotation(0, none, none, none, none, none, none, none, none, none)
    segments = np.arange(0, words + 1, 10)
    return Example(none, 2 * np.arange(words + 1), none, segments, none, none, none, none, [annotation])


@pytest.mark.parametrize("seed", range(5))
def test_windows_cover_a_document_once(seed: int) -> None:
    windows = list(cut(example_of(1000), MOST, random.Random(seed)))
    assert (windows[0].start, windows[-1].end) == (0, 1000)
    assert all(earlier.end == later.start for earlier, later in pairwise(windows))
    assert max(window.piece_count for window in windows) <= MOST


@pytest.mark.parametrize(("stage", "share"), [(0, 0.75), (1, 0.2)])
def test_corpora_get_their_shares_whatever_their_sizes(stage: int, share: float) -> None:
    short, long = example_of(20), example_of(1000)
    corpora = [Corpus("short", [3, 1], [[short]]), Corpus("long", [1, 4], [[long]])]
    source = batches(corpora, MOST, random.Random(0), stage)
    windows = [window for _ in range(200) for window in next(source)]
    own = sum(window.piece_count for window in windows if window.document.example is short)
    assert own / sum(window.piece_count for window in windows) == pytest.approx(share, abs=0.01)
