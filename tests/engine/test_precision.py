"""Derived graphs, the trial of INT8, and how much of the processor the engine takes."""

import shutil
import time

import numpy as np
import onnx
import pytest

from pagelift._client import Client
from pagelift._hardware import Trial
from pagelift._method import Method
from pagelift._models import store
from pagelift._protocol import (
    Diagnose,
    Diagnosis,
    Done,
    ForgetTrials,
    PageRead,
    Prepare,
    ReadOptions,
    ReadPage,
    SourceFile,
)
from pagelift_engine import ledger, precision, proving
from pagelift_engine.backends import Backends
from pagelift_engine.graphs import cache
from pagelift_engine.graphs.variant import Variant
from pagelift_engine.processor import container_limits
from pagelift_engine.runtime import cpu_session, load_on_cpu, weight_bits
from pagelift_models import MODELS
from tests.pages import WORDS, scan, words_of


@pytest.fixture
def new_machine(home, empty_home):
    """The models, and nothing derived from them."""
    shutil.copytree(home / "models", empty_home / "models")
    return empty_home


def outputs(graph, model):
    session = cpu_session(graph, threads=1)
    results = (
        session.run(None, {"pixels": picture[None]}) for picture in proving.inputs_for(model)
    )
    return [[output[0] for output in result] for result in results]


@pytest.mark.parametrize("model", ["tiny-recogniser", "small-recogniser"])
def test_the_derived_recogniser_computes_what_the_publishers_does(model):
    line = proving.inputs_for(model)[1]
    planes = (line[None, :, :, ::-1].transpose(0, 3, 1, 2) / 127.5 - 1).astype(np.float32)
    ((wanted,),) = cpu_session(store.load(MODELS[model].graph), 1).run(None, {"x": planes})
    classes, probabilities = load_on_cpu(model, in_int8=False, threads=1)(line)
    assert classes.shape == (line.shape[1] // 8, 3)
    assert (classes[:, 0] == wanted.argmax(axis=1)).all()
    assert probabilities[:, 0] == pytest.approx(wanted.max(axis=1), abs=0.02)


@pytest.mark.parametrize("bits", sorted({7, weight_bits()}))
@pytest.mark.parametrize("model", MODELS)
def test_int8_is_static_and_by_channel_and_agrees_with_fp32(model, bits):
    quantised = cache.graph(Variant(model, bits))
    graph = onnx.load_model_from_string(quantised).graph
    sizes = {tensor.name: tensor.dims for tensor in graph.initializer}
    products = [node for node in graph.node if node.op_type == "MatMulIntegerToFloat"]
    assert len(products) > 10
    assert all(sizes[node.input[3]] == sizes[node.input[1]][1:] for node in products)
    assert not any(node.op_type.startswith("Dynamic") for node in graph.node)
    reference = outputs(cache.graph(Variant(model)), model)
    assert proving.agree(model, outputs(quantised, model), reference)


@pytest.mark.parametrize(
    "damage",
    [lambda b: b[: len(b) // 2], lambda b: b[:-9] + bytes(9), lambda b: b""],
    ids=["cut", "changed", "empty"],
)
def test_a_damaged_cache_is_made_again(new_machine, save, damage):
    request = ReadPage(SourceFile.at(save(scan())), 1, ReadOptions(method=Method(precision="fp32")))
    with Client() as client:
        client.submit(Prepare(request.options)).result(Done)
    damaged = {path: damage(path.read_bytes()) for path in cache.folder().glob("*.graph")}
    for path, content in damaged.items():
        path.write_bytes(content)
    with Client() as client:
        client.submit(Prepare(request.options)).result(Done)
        assert words_of(client.submit(request).result(PageRead).page) == WORDS
    assert len(damaged) == 4
    assert all(path.read_bytes() != content for path, content in damaged.items())


def test_pages_are_read_when_nothing_can_be_cached(new_machine, save):
    cache.folder().write_text("a file in the folder's place")
    with Client() as client:
        page = client.submit(ReadPage(SourceFile.at(save(scan())), 1)).result(PageRead).page
    assert words_of(page) == WORDS


def test_the_trial_waits_for_the_first_page_and_is_remembered_until_forgotten(new_machine, save):
    def trials(client, **options):
        return client.submit(Diagnose(**options)).result(Diagnosis).int8

    with Client() as client:
        client.submit(Prepare()).result(Done)
        assert not list(cache.folder().glob("*int8*"))
        client.submit(ReadPage(SourceFile.at(save(scan())), 1)).result(PageRead)
        while (first := trials(client)["small-recogniser"]).verdict == "untried":
            time.sleep(0.1)
    assert (first.verdict == "faster") == (first.seconds < first.reference_seconds)
    with Client() as client:
        assert trials(client)["small-recogniser"] == first
        client.submit(ForgetTrials()).result(Done)
        assert set(trials(client).values()) == {Trial()}


@pytest.mark.parametrize("verdict", ["untried", "faster", "slower", "inexact", "failed"])
def test_auto_takes_int8_only_where_it_won(empty_home, verdict):
    ledger.Ledger().record("int8 tiny-detector", Trial(verdict=verdict))
    wants_int8 = Backends().cpu("auto").wants_int8
    assert (wants_int8("tiny-detector"), wants_int8("small-detector")) == (
        verdict == "faster",
        False,
    )


def test_int8_that_reads_differently_loses(new_machine, monkeypatch):
    def load(model, *, in_int8, threads):
        graph = load_on_cpu(model, in_int8=False, threads=threads)
        return (lambda line: graph(line[:, :96])) if in_int8 else graph

    monkeypatch.setattr(precision, "load_on_cpu", load)
    precision.try_int8(ledger.Ledger(), "tiny-recogniser")
    assert precision.int8_trial(ledger.Ledger(), "tiny-recogniser").verdict == "inexact"


def test_a_trial_lapses_with_the_processor_or_if_it_is_damaged(empty_home, monkeypatch):
    book = ledger.Ledger()
    book.record("subject", Trial(verdict="faster"))
    with monkeypatch.context() as patch:
        patch.setattr(ledger, "this_processor", lambda: "another")
        assert book.recall("subject") == Trial()
    assert book.recall("subject").verdict == "faster"
    next(empty_home.rglob("*.json")).write_bytes(b"\xff{")
    assert book.recall("subject") == Trial()


@pytest.mark.parametrize(
    ("files", "limits"),
    [
        ({}, []),
        ({"cpu.max": "max 100000"}, []),
        ({"cpu.max": "150000 100000"}, [2]),
        ({"job/cpu.max": "300000 100000", "job/step/cpu.max": "max 100000"}, [3]),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, [1]),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, []),
    ],
)
def test_container_limits(tmp_path, save, files, limits):
    save(b"0::/job/step\n", "proc/self/cgroup")
    for name, text in files.items():
        save(text.encode(), f"sys/fs/cgroup/{name}")
    assert list(container_limits(tmp_path)) == limits
