"""The losses of links, on tables small enough to work out by hand. The first column stands for "new"."""

from math import log

import pytest
import torch

from anaphora_training.loss import EVERY_ANTECEDENT_WEIGHT, distillation_loss, ranking_loss

CHANCES = torch.tensor([[0.1, 0.2, 0.3, 0.4]]).log()


def test_right_antecedents_pool_their_probability() -> None:
    loss, _ = ranking_loss(CHANCES, torch.tensor([[0.0, 1, 1, 0]]), torch.tensor([0]))
    assert float(loss) == pytest.approx(-log(0.5) - EVERY_ANTECEDENT_WEIGHT * (log(0.2) + log(0.3)) / 2)


def test_a_mention_whose_antecedents_are_out_of_sight_is_new() -> None:
    loss, _ = ranking_loss(CHANCES, torch.zeros(1, 4), torch.tensor([0]))
    assert float(loss) == pytest.approx(-log(0.1))


def test_where_a_corpus_is_silent_only_the_wrong_candidates_cost() -> None:
    loss, _ = ranking_loss(CHANCES, torch.tensor([[0.0, 1, 0, 1]]), torch.tensor([1]))
    assert float(loss) == pytest.approx(-log(0.7))


def test_what_a_teacher_gives_no_candidate_goes_to_new() -> None:
    loss, _ = distillation_loss(CHANCES, torch.tensor([[0, 0.5, 0, 0.25]]))
    assert float(loss) == pytest.approx(-0.25 * log(0.1) - 0.5 * log(0.2) - 0.25 * log(0.4))


def test_a_student_that_agrees_with_its_teacher_has_no_gradient() -> None:
    scores = CHANCES.clone().requires_grad_()
    loss, _ = distillation_loss(scores.log_softmax(1), torch.tensor([[0, 0.2, 0.3, 0.4]]))
    torch.testing.assert_close(torch.autograd.grad(loss, scores)[0], torch.zeros(1, 4))
