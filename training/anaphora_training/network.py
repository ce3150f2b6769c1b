"""The encoder and the heads that find mentions and score antecedents. `export.py` builds the same in ONNX."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .dropout import dropout_mask
from .encoder import NORM_EPSILON, Encoder
from .examples import Sizes

SPAN_HIDDEN = 128
HEAD_DROPOUT = 0.15


def multi_hot(features: Tensor, size: int) -> Tensor:
    """[rows, features] of ids to [rows, size]. A matrix product with it is faster than summing embeddings."""
    return torch.zeros(len(features), size, device=features.device).scatter_(1, features, 1.0)


class FeatureLayer(nn.Linear):
    """The sum of a vector for each feature id."""

    def __init__(self, size: int, hidden: int, spread: float) -> None:
        super().__init__(size, hidden)
        nn.init.normal_(self.weight, std=spread)
        nn.init.zeros_(self.bias)

    def forward(self, features: Tensor) -> Tensor:
        return super().forward(multi_hot(features, self.in_features))


class SpanScorer(nn.Module):
    def __init__(self, hidden: int, sizes: Sizes) -> None:
        super().__init__()
        self.ends = nn.Linear(hidden, 3 * SPAN_HIDDEN)
        self.features = FeatureLayer(sizes.span_features, SPAN_HIDDEN, 0.1)
        self.middle = nn.Linear(SPAN_HIDDEN, SPAN_HIDDEN // 2)
        self.out = nn.Linear(SPAN_HIDDEN // 2, sizes.schemes)
        nn.init.constant_(self.out.bias, -2.5)

    def forward(self, words: Tensor, spans: Tensor, features: Tensor) -> Tensor:
        roles = self.ends(words).float().view(len(words), 3, SPAN_HIDDEN)
        summed = self.features(features).float()  # [spans, span hidden]
        for role in range(3):
            summed = summed + roles[:, role].index_select(0, spans[:, role])
        logits: Tensor = self.out(self.middle(summed.relu()).relu())
        return logits.float()  # [spans, schemes]


class MentionEncoder(nn.Module):
    def __init__(self, hidden: int, sizes: Sizes) -> None:
        super().__init__()
        self.ends = nn.Linear(3 * hidden, hidden)
        self.features = FeatureLayer(sizes.mention_features, hidden, 0.05)
        self.inner = nn.Linear(hidden, hidden)
        self.norm = nn.LayerNorm(hidden, NORM_EPSILON)
        self.types = nn.Linear(hidden, sizes.types)

    def forward(self, words: Tensor, mentions: Tensor, features: Tensor) -> Tensor:
        ends = words.index_select(0, mentions.flatten()).view(len(mentions), 3 * words.shape[1])
        summed = self.ends(ends).float() + self.features(features)
        vectors: Tensor = self.norm(summed + self.inner(functional.gelu(summed)))
        return vectors  # [mentions, hidden]


class PairScorer(nn.Module):
    """Gives the log-odds of an antecedent against the anaphor's being new."""

    def __init__(self, hidden: int, inner: int, sizes: Sizes) -> None:
        super().__init__()
        product = 3 * inner // 2
        self.anaphor = nn.Linear(hidden, inner)
        self.antecedent = nn.Linear(hidden, inner)
        self.query = nn.Linear(hidden, product)
        self.key = nn.Linear(hidden, product)
        # Starting as a similarity lets the pretrained vectors count from the first step.
        self.key.load_state_dict(self.query.state_dict())
        self.product = nn.Linear(product, inner)
        self.features = FeatureLayer(sizes.pair_features, inner, 0.1)
        self.same_window = nn.Linear(1, inner)
        nn.init.zeros_(self.same_window.weight)
        nn.init.zeros_(self.same_window.bias)
        self.middle = nn.Linear(inner, inner // 2)
        self.out = nn.Linear(inner // 2, 1)
        self.similarity = nn.Linear(product, 1)
        nn.init.constant_(self.similarity.weight, 9.6 / product)
        self.novelty = nn.Linear(hidden, 1)
        nn.init.constant_(self.novelty.bias, 5.0)

    def forward(self, vectors: Tensor, pairs: Tensor, features: Tensor, same_window: Tensor) -> Tensor:
        def side(layer: nn.Linear, column: int) -> Tensor:
            projected: Tensor = layer(vectors)
            return projected.float().index_select(0, pairs[:, column])

        product = side(self.query, 0) * side(self.key, 1)  # [pairs, product]
        evidence = self.product(product) + self.features(features) + self.same_window(same_window[:, None])
        hidden = (side(self.anaphor, 0) + side(self.antecedent, 1) + evidence).relu()  # [pairs, pair hidden]
        scores: Tensor = self.out(self.middle(hidden).relu()).float() + self.similarity(product).float()
        return (scores - side(self.novelty, 0))[:, 0]  # [pairs]


class Network(nn.Module):
    def __init__(self, encoder: Encoder, sizes: Sizes) -> None:
        super().__init__()
        hidden = encoder.shape.hidden
        self.sizes = sizes
        self.encoder = encoder
        self.features_below = FeatureLayer(sizes.word_features, hidden, 0.0)
        self.features_above = FeatureLayer(sizes.word_features, hidden, 0.1)
        self.word_norm = nn.LayerNorm(hidden, NORM_EPSILON)
        self.spans = SpanScorer(hidden, sizes)
        self.heads = nn.Linear(hidden, sizes.head_roles)
        with torch.no_grad():
            self.heads.bias[0] = 3.0  # The parser's choice is usually right.
        self.possessive = nn.Linear(hidden, 1)
        self.mentions = MentionEncoder(hidden, sizes)
        self.pairs = PairScorer(hidden, encoder.shape.pair_hidden, sizes)

    def forward(self, pieces: Tensor, features: Tensor, word_pieces: Tensor, lengths: list[int]) -> Tensor:
        """A vector for each word, from its first and last pieces, which `word_pieces` [words, 2] locates."""
        states = self.encoder(pieces, self.features_below(features), lengths)
        first, last = word_pieces.unbind(1)
        summed = states.index_select(0, first) + states.index_select(0, last) + self.features_above(features[first])
        words: Tensor = self.word_norm(summed)
        return words * dropout_mask(words, HEAD_DROPOUT) if self.training else words  # [words, hidden]
