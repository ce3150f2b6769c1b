"""The losses of a batch of windows, and the counts that show how training goes."""

from collections import Counter

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .dropout import local
from .examples import Array
from .network import Network
from .windows import Window

TYPE_WEIGHT = 0.3
HEAD_WEIGHT = 0.5
POSSESSIVE_WEIGHT = 2.0
EVERY_ANTECEDENT_WEIGHT = 0.2
SPARSITY_WEIGHT = 0.4
GREATEST_SPARSE_WEIGHT = 8.0
MASK_CHANCE = 0.03
IMPOSSIBLE = -1e4


def ranking_loss(log_probabilities: Tensor, labels: Tensor, may_be_new: Tensor) -> tuple[Tensor, Tensor]:
    """The marginal likelihood of Lee et al. (2017), plus a pull towards every right antecedent; and what is right."""
    right = labels == 1  # [mentions, 1 + candidates]
    right[:, 0] = (may_be_new == 1) | ~right.any(1)
    marginal = -log_probabilities.masked_fill(~right, IMPOSSIBLE).logsumexp(1)
    spread = -(log_probabilities * right).sum(1) / right.sum(1)
    return marginal.sum() + EVERY_ANTECEDENT_WEIGHT * spread[~right[:, 0]].sum(), right


def distillation_loss(log_probabilities: Tensor, teacher: Tensor) -> tuple[Tensor, Tensor]:
    """Cross-entropy with the teacher, and what the teacher favours. Antecedents out of sight count as "new"."""
    new = (1 - teacher.sum(1, keepdim=True)).clamp(min=0)
    target = torch.cat([new, teacher[:, 1:]], 1)
    favoured = target >= 0.1 * target.amax(1, keepdim=True)
    favoured[:, 0] = new[:, 0] > 0.5
    return -(target * log_probabilities).sum(), favoured


class Objective:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.device = next(network.parameters()).device
        self.counts: Counter[str] = Counter()

    def tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array.astype(np.float32 if array.dtype.kind == "f" else np.int64)).to(self.device)

    def __call__(self, windows: list[Window]) -> Tensor:
        """The summed loss. Windows of one document must come in order."""
        total = torch.zeros((), device=self.device)
        for window, words in zip(windows, self.encode(windows), strict=True):
            total = total + self.span_loss(window, words) + self.head_loss(window, words)
            total = total + self.possessive_loss(window, words)
            for position in range(len(window.document.annotations)):
                total = total + self.mention_loss(window, position, words)
        return total

    def encode(self, windows: list[Window]) -> tuple[Tensor, ...]:
        sizes = self.network.sizes
        pieces, features, word_pieces, lengths = [], [], [], list[int]()
        for window in windows:
            example = window.document.example
            starts = example.word_starts[window.start : window.end + 1]
            own = example.pieces[starts[0] : starts[-1]]
            if self.network.training:
                own = np.where(local.generator.random(len(own)) < MASK_CHANCE, sizes.mask_piece, own)
            pieces.append(np.concatenate([[sizes.open_piece], own, [sizes.close_piece]]))
            repeated = np.repeat(example.word_features[window.start : window.end], np.diff(starts), axis=0)
            features.append(np.pad(repeated, ((1, 1), (0, 0))))
            word_pieces.append(np.stack([starts[:-1], starts[1:] - 1], 1) - starts[0] + 1 + sum(lengths))
            lengths.append(len(own) + 2)
        inputs = (self.tensor(np.concatenate(arrays)) for arrays in (pieces, features, word_pieces))
        words: Tensor = self.network(*inputs, lengths)
        return torch.split(words, [window.end - window.start for window in windows])

    def span_loss(self, window: Window, words: Tensor) -> Tensor:
        example = window.document.example
        total = torch.zeros((), device=self.device)
        rows = slice(*np.searchsorted(example.spans[:, 0], [window.start, window.end]))
        if rows.start == rows.stop:
            return total
        spans = self.tensor(example.spans[rows] - window.start)
        logits = self.network.spans(words, spans, self.tensor(example.span_features[rows]))
        for annotation in window.document.annotations:
            if len(annotation.span_labels) > 0:
                own, labels = logits[:, annotation.scheme], self.tensor(annotation.span_labels[rows]).float()
                total = total + functional.binary_cross_entropy_with_logits(own, labels, reduction="sum")
                self.counts["spans right"] += 2 * int(labels[own > 0].sum())
                self.counts["spans"] += int(labels.sum() + (own > 0).sum())
        return total

    def head_loss(self, window: Window, words: Tensor) -> Tensor:
        """Teaches which word of a mention heads it, where the corpus has trees."""
        choices = window.document.example.head_choices
        choices = choices[(choices[:, 0] >= window.start) & (choices[:, 0] < window.end)]
        if len(choices) == 0:
            return torch.zeros((), device=self.device)
        first, word, role, is_head = self.tensor(choices).unbind(1)
        scores = self.network.heads(words).float()[word - window.start, role]
        mention = (word == first).cumsum(0) - 1
        table = torch.full((int(mention[-1]) + 1, int((word - first).max()) + 1), IMPOSSIBLE, device=self.device)
        table = table.index_put((mention, word - first), scores)  # [mentions, words]
        heads = (word - first)[is_head == 1]
        self.counts["heads right"] += int((table.argmax(1) == heads).sum())
        self.counts["heads"] += len(heads)
        return HEAD_WEIGHT * functional.cross_entropy(table, heads, reduction="sum")

    def possessive_loss(self, window: Window, words: Tensor) -> Tensor:
        known = window.document.example.possessives
        known = known[(known[:, 0] >= window.start) & (known[:, 0] < window.end)]
        if len(known) == 0:
            return torch.zeros((), device=self.device)
        word, label = self.tensor(known).unbind(1)
        logits = self.network.possessive(words[word - window.start])[:, 0].float()
        self.counts["her right"] += int(((logits > 0) == (label == 1)).sum())
        self.counts["her"] += len(label)
        return POSSESSIVE_WEIGHT * functional.binary_cross_entropy_with_logits(logits, label.float(), reduction="sum")

    def mention_loss(self, window: Window, position: int, words: Tensor) -> Tensor:
        annotation = window.document.annotations[position]
        horizon, first, end = np.searchsorted(annotation.mentions[:, 0], [window.horizon, window.start, window.end])
        if first == end:
            return torch.zeros((), device=self.device)
        mentions = self.tensor(np.minimum(annotation.mentions[first:end], window.end - 1) - window.start)
        vectors = self.network.mentions(words, mentions, self.tensor(annotation.mention_features[first:end]))
        if position not in window.document.memory:
            window.document.memory[position] = torch.zeros(len(annotation.mentions), words.shape[1], device=self.device)
        memory = window.document.memory[position]
        memory[first:end] = vectors.detach()
        type_logits, types = self.network.mentions.types(vectors).float(), self.tensor(annotation.types[first:end])
        total = TYPE_WEIGHT * functional.cross_entropy(type_logits, types, ignore_index=-1, reduction="sum")

        pair_starts = annotation.pair_starts[first : end + 1]
        rows = np.arange(pair_starts[0], pair_starts[-1])
        anaphors = np.repeat(np.arange(end - first), np.diff(pair_starts))
        visible = annotation.antecedents[rows] >= horizon
        rows, anaphors = rows[visible], anaphors[visible]
        if len(rows) == 0:
            return total
        antecedents = annotation.antecedents[rows]
        remembered = np.unique(antecedents[antecedents < first])
        inside = antecedents >= first
        sources = np.where(inside, antecedents - first, end - first + np.searchsorted(remembered, antecedents))
        scores = self.network.pairs(
            torch.cat([vectors, memory[self.tensor(remembered)]]),
            self.tensor(np.stack([anaphors, sources], 1)),
            self.tensor(annotation.pair_features[rows]),
            self.tensor(inside).float(),
        )
        ranks = rows - pair_starts[anaphors]
        place = (self.tensor(anaphors), self.tensor(ranks) + 1)
        table = torch.full((end - first, int(ranks.max()) + 2), IMPOSSIBLE, device=self.device)
        table[:, 0] = 0.0  # The first column stands for "new".
        log_probabilities = table.index_put(place, scores).log_softmax(1)  # [mentions, 1 + candidates]
        labels = torch.zeros_like(table).index_put(place, self.tensor(annotation.pair_labels[rows]).float())
        if annotation.pair_labels.dtype.kind == "f":
            loss, right = distillation_loss(log_probabilities, labels)
        else:
            loss, right = ranking_loss(log_probabilities, labels, self.tensor(annotation.may_be_new[first:end]))
        best = log_probabilities.argmax(1)
        self.counts["links right"] += 2 * int((right.gather(1, best[:, None])[:, 0] & ~right[:, 0]).sum())
        self.counts["links"] += int((~right[:, 0]).sum() + (best > 0).sum())
        # A corpus that marks one pronoun in a passage would otherwise be drowned by the others.
        sparsity = len(annotation.mentions) / np.count_nonzero(np.diff(annotation.pair_starts))
        return total + loss * float(np.clip(SPARSITY_WEIGHT * sparsity, 1.0, GREATEST_SPARSE_WEIGHT))

    def summary(self) -> str:
        """Since the last summary: F1 of exact spans, accuracy of heads and "her", and F1 of links."""
        kinds = [kind for kind in ("spans", "heads", "her", "links") if self.counts[kind]]
        figures = [f"{kind} {100 * self.counts[f'{kind} right'] / self.counts[kind]:.1f}" for kind in kinds]
        self.counts.clear()
        return ", ".join(figures)
