from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file
from torch import nn

from evaluation.sets import load_items
from language.spans import Span
from models.excerpt import Excerpt
from models.networks import merge_adapter
from models.reader import Label
from training import encoders, objectives
from training.corpus import companies
from training.example import Example
from training.lora import add_adapter, save_adapter, trained_parameters
from training.recipes import RECIPES


def test_no_article_is_in_two_splits():
    train, dev, test = (
        {path.read_text() for folder in companies(split) for path in (folder / "docs").iterdir()}
        for split in ("train", "dev", "test")
    )
    assert min(map(len, (train, dev, test))) > 50
    assert not (train & dev or train & test or dev & test)


def test_every_label_stands_once_in_its_article():
    for folder in (*companies("train"), *companies("dev"), *companies("test")):
        for item in load_items(folder / "questions.jsonl"):
            assert all((folder / "docs" / item.doc).read_text().count(text) == 1 for text in item.answers), item


def test_a_saved_adapter_merges_into_the_model_that_was_trained(tmp_path):
    def base():
        torch.manual_seed(0)
        return nn.Sequential(nn.Linear(6, 8), nn.LayerNorm(8), nn.Linear(8, 3))

    trained, merged, inputs = base(), base(), torch.randn(4, 6)
    add_adapter(trained, 2, torch.float32)
    for parameter in trained_parameters(trained).values():
        nn.init.normal_(parameter, std=0.3)
    save_adapter(trained, tmp_path / "adapter.safetensors")
    merge_adapter(merged, tmp_path / "adapter.safetensors")
    torch.testing.assert_close(merged(inputs), trained(inputs), atol=5e-3, rtol=0)


def test_an_interrupted_run_resumes_at_its_next_step(tmp_path, monkeypatch):
    rival = (Excerpt("", "Bread costs two pounds."),)
    examples = [
        Example("a", ("Why shut?",), Label.ANSWERS, Excerpt("", "Shut for rain"), (Span(9, 13),), None, (), rival)
    ]
    recipe = replace(RECIPES["reranker"], epochs=3, rank=2)
    paths = tmp_path / "reranker.safetensors", tmp_path / "checkpoint"
    real_loss, losses = objectives.Reading.loss, []

    def loss_cut_off_once(*arguments):
        losses.append(real_loss(*arguments))
        if len(losses) == 3:
            raise KeyboardInterrupt
        return losses[-1]

    monkeypatch.setattr(encoders, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(objectives.Reading, "loss", loss_cut_off_once)
    with pytest.raises(KeyboardInterrupt):
        encoders.train(recipe, examples, *paths, "cpu")
    encoders.train(recipe, examples, *paths, "cpu")
    assert len(losses) == 4
    assert losses[-1] < losses[0]
    assert load_file(paths[0])["encoder.encoder.layer.0.output.dense.up"].any()
