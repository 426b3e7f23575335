import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagelift._core.document.geometry import Box
from pagelift._core.errors import Code, Problem
from pagelift._core.ipc import protocol
from tests.pages import block, page_of, table

files = st.builds(protocol.SourceFile, st.binary(), st.none() | st.text())
options = st.builds(protocol.ReadOptions, force_ocr=st.booleans(), quarter_turns=st.integers(0, 3))
requests = st.one_of(
    st.builds(protocol.CountPages, files),
    st.builds(protocol.ReadPage, files, st.integers(1, 10**6), options),
    st.builds(protocol.Render, files, st.just(1), st.integers(1, 9999), st.just(Box(0, 1, 2, 3))),
    st.just(protocol.Cancel()),
)
texts = st.text().filter(str.split)
pages = st.builds(lambda a, b: page_of(block(a), table([[b, ""]])), texts, texts)
problems = st.builds(Problem, st.sampled_from(Code), st.dictionaries(st.text(), st.text()))
answers = st.one_of(
    st.builds(protocol.PageRead, pages),
    st.builds(protocol.Failed, problems),
    st.builds(protocol.Progress, st.floats(0, 1)),
)


def sent(messages):
    pipe = io.BytesIO()
    for message in messages:
        protocol.Channel(io.BytesIO(), pipe, protocol.FROM_CHILD).send(message)
    return pipe.getvalue()


def receiving(data, decoder):
    return protocol.Channel(io.BytesIO(data), io.BytesIO(), decoder)


@given(st.lists(requests))
def test_requests_arrive_as_sent(messages):
    channel = receiving(sent(messages), protocol.TO_CHILD)
    assert [channel.receive() for _ in messages] == messages


@given(st.lists(answers, max_size=4))
def test_answers_arrive_as_sent(messages):
    channel = receiving(sent(messages), protocol.FROM_CHILD)
    assert [channel.receive() for _ in messages] == messages


@given(answers, st.floats(0, 0.99))
def test_a_message_cut_short_is_the_end_of_the_pipe(message, share):
    data = sent([message])
    with pytest.raises(EOFError):
        receiving(data[: int(share * len(data))], protocol.FROM_CHILD).receive()
