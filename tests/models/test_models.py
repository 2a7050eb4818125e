import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from transformers import DebertaV2Config, DebertaV2Model

from models.bases import BASES, Base, adapter_path
from models.batching import pad, run_batched
from models.deberta import speed_up
from models.errors import VisaoError
from models.excerpt import Excerpt
from models.networks import load_network, merge_adapter
from models.on_cpu import CpuEncoder
from models.on_torch import TorchEncoder
from models.runtime import DEFAULT_CACHE, Models, choose_device

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA GPU here")
QUESTION = "Why is the shop closed?"
EXCERPTS = [Excerpt("Hours", "The shop is closed because the roof leaks."), Excerpt("", "Bread costs £2. " * 30)]


@pytest.mark.parametrize("length", [5, 24, 90])
def test_the_faster_attention_gives_the_stock_result(length):
    torch.manual_seed(0)
    sizes = {"vocab_size": 50, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
    positions = {"relative_attention": True, "position_buckets": 16, "max_position_embeddings": 64}
    shared = {"share_att_key": True, "pos_att_type": ["p2c", "c2p"], "position_biased_input": False}
    model = DebertaV2Model(DebertaV2Config(**sizes, **positions, **shared, initializer_range=0.3)).eval()
    ids = torch.randint(1, 50, (2, length))
    mask = (torch.arange(length) < torch.tensor([[length], [3]])).long()
    with torch.no_grad():
        stock = model(ids, mask).last_hidden_state
        speed_up(model)
        torch.testing.assert_close(model(ids, mask).last_hidden_state[mask == 1], stock[mask == 1], atol=1e-4, rtol=0)


@pytest.mark.parametrize("name", ["reranker", "reader"])
def test_readings_keep_their_order_and_mark_the_reason(models, name):
    answering, other = getattr(models, name).read(QUESTION, EXCERPTS)
    assert answering.relevance > 0 > other.relevance
    start, end = answering.offsets[answering.start.argmax(), 0], answering.offsets[answering.end.argmax(), 1]
    assert EXCERPTS[0].body[start:end].strip() == "the roof leaks"


def test_nli_across_languages(models):
    premise = "Cửa hàng đóng cửa vào Chủ nhật."
    claims = ["The shop is closed on Sundays.", "ร้านเปิดทุกวัน", "The owner has two dogs."]
    verdicts = models.nli.infer([(premise, claim) for claim in claims])
    assert [verdict._fields[np.argmax(verdict)] for verdict in verdicts] == ["entailment", "contradiction", "neutral"]


@pytest.mark.parametrize("name", BASES)
def test_the_compiled_network_agrees_with_pytorch_and_ignores_its_batch(name):
    texts = [BASES[name].tokenizer().encode(QUESTION, excerpt.text).ids for excerpt in EXCERPTS]
    compiled = CpuEncoder(name, adapter_path(name), DEFAULT_CACHE)
    together, alone = compiled(*pad(texts))[0], run_batched(compiled, texts)[0]
    stock = TorchEncoder(load_network(name, adapter_path(name)), "cpu")(*pad(texts))[0]
    for other in (together, stock):
        assert np.corrcoef(alone.ravel(), other[: len(alone)].ravel())[0, 1] > 0.995


def test_a_batch_that_is_too_large_for_memory_is_halved():
    class Cramped(torch.nn.Module):
        room = 2

        def forward(self, ids, mask):
            if len(ids) > self.room:
                raise torch.OutOfMemoryError
            return ids.sum(1)

    encoder = TorchEncoder(Cramped(), "cpu")
    assert encoder(*pad([[number] for number in range(7)])).tolist() == list(range(7))
    Cramped.room = 0
    with pytest.raises(VisaoError, match="out of memory"):
        encoder(*pad([[1], [2]]))


def test_answering_on_a_cpu_imports_no_pytorch_and_sends_no_telemetry(models):
    models.load_all()
    code = (
        "import os, sys; import reasoning.engine; from models.runtime import Models; Models('cpu').load_all(); "
        "print('torch' in sys.modules, os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == "False 1\n"


def test_a_damaged_compiled_network_is_named(models, tmp_path):
    models.load_all()
    (tmp_path / "networks").mkdir()
    for compiled in DEFAULT_CACHE.glob("networks/embedder-*.onnx"):
        (tmp_path / "networks" / compiled.name).write_text("damaged")
    with pytest.raises(VisaoError, match=r"embedder-.*damaged"):
        Models("cpu", tmp_path).embedder.embed(["Hello"])


@needs_gpu
def test_the_gpu_agrees_with_the_cpu():
    on_cpu, on_gpu = (Models(device).reader.read(QUESTION, EXCERPTS)[0] for device in ("cpu", "cuda"))
    np.testing.assert_allclose(np.exp(on_gpu.labels), np.exp(on_cpu.labels), atol=0.05)
    assert (on_gpu.start.argmax(), on_gpu.end.argmax()) == (on_cpu.start.argmax(), on_cpu.end.argmax())


@pytest.mark.skipif(torch.cuda.is_available(), reason="a CUDA GPU is present")
def test_cuda_with_no_gpu_is_an_error():
    with pytest.raises(VisaoError, match="no CUDA GPU"):
        choose_device("cuda")


def test_a_model_that_cannot_download_is_named(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(VisaoError, match="Cannot download the model example/absent"):
        Base("example/absent", "0" * 40, 8).folder()


def test_damaged_weights_are_named(tmp_path):
    (tmp_path / "reader.safetensors").write_text("damaged")
    with pytest.raises(VisaoError, match=r"reader\.safetensors"):
        merge_adapter(torch.nn.Linear(1, 1), tmp_path / "reader.safetensors")
