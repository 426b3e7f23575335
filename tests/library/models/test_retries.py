"""A hub that is busy, drops connections or refuses."""

import io
import sys
from email.utils import formatdate

import pytest
import truststore

from pagelift._core.errors import CancelledError, ProblemError
from pagelift._core.models import download, installed, provision, transfer
from pagelift._core.read_options import Method
from pagelift_app.cli import models
from pagelift_models import PIPELINE, WEIGHTS

FILE = PIPELINE[0]


class Clock:
    now = 0.0

    def sleep(self, seconds):
        self.now += seconds

    def time(self):
        return self.now

    monotonic = time


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(transfer, "time", clock := Clock())
    return clock


@pytest.fixture
def stand_in_on_offer(hub, save):
    hub.files[WEIGHTS.url("")] = save(b"the start of a large model")


def failure():
    with pytest.raises(ProblemError) as raised:
        download.fetch([FILE])
    return raised.value.problem


def test_a_download_outlasts_hiccups_and_takes_no_byte_twice(hub):
    hub.hiccups = [(503, ""), "break", (429, "soon"), (500, ""), "break", (502, "")]
    download.fetch([FILE])
    assert installed.is_installed(FILE)
    assert hub.offsets == [0, 500_000, 1_000_000]


@pytest.mark.parametrize("header", ["40", formatdate(40, usegmt=True)])
def test_retry_after_is_honoured(hub, clock, header):
    hub.hiccups = [(429, header)]
    download.fetch([FILE])
    assert clock.now == pytest.approx(40, abs=1)


def test_the_wait_can_be_cancelled(hub, clock):
    def cancel(_):
        raise CancelledError

    hub.hiccups = [(429, "200")]
    with pytest.raises(CancelledError):
        download.fetch([FILE], cancel)
    assert clock.now == 0


@pytest.mark.parametrize(
    ("hiccups", "stands_in"),
    [([(503, "")] * 5, False), ([(429, "86400")], False), (["tamper"], False), ([(403, "")], True)],
)
def test_only_a_refusal_brings_in_the_large_model(hub, stand_in_on_offer, hiccups, stands_in):
    hub.hiccups = list(hiccups)
    assert bool(provision.stand_in(Method(), failure())) == stands_in


@pytest.mark.parametrize(("answer", "is_fetched"), [("y\n", True), ("\n", False), ("", False)])
def test_a_terminal_is_asked_first(hub, stand_in_on_offer, monkeypatch, answer, is_fetched):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    hub.hiccups = [(403, "")]
    monkeypatch.setattr(sys, "stdin", Terminal(answer))
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    models.provide(Method())
    before, after = screen.getvalue().split("(522 MB) now? [y/N]")
    assert "reads Chinese and Japanese poorly" in before
    assert ("Downloading the granite-docling model" in after) == is_fetched


def test_the_system_judges_certificates(hub, monkeypatch, clock):
    def distrust(*_, **__):
        raise transfer.ssl.SSLCertVerificationError(1, "the system does not trust it")

    monkeypatch.setattr(truststore.SSLContext, "wrap_socket", distrust)
    monkeypatch.setenv("HF_ENDPOINT", hub.address.replace("http", "https"))
    assert (failure().values["reason"], clock.now) == ("the system does not trust it", 0)
