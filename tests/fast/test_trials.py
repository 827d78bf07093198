import hmac
import threading
from bisect import bisect_right

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import need_module

need_module("numba")

import numpy as np

from oracle._fast.trials import run_trials

TOP = 2**64
NEVER = 2**62
TEXTS = (b"key", b"client-", b"-", b"")


def draw_for(key, head, middle, tail, nonce, pulls):
    message = head + b"%d" % nonce + middle + b"%d" % pulls + tail
    return int.from_bytes(hmac.digest(key, message, "sha256")[:8], "big")


def plain_trial(texts, nonce, limits, targets, done_from):
    state = pulls = 0
    while pulls < done_from[state]:
        state = targets[state][bisect_right(limits[state], draw_for(*texts, nonce, pulls))]
        pulls += 1
    return pulls


def assert_matches_plain_trials(texts, nonces, machine):
    results = run_trials(*texts, nonces, *machine)
    assert results.dtype == np.uint32
    assert results.tolist() == [plain_trial(texts, nonce, *machine) for nonce in nonces]


def until_first_hit(one_in):
    return [[TOP // one_in, TOP], [TOP]], [[1, 0], [1]], [NEVER, 0]


@st.composite
def machines(draw):
    count = draw(st.integers(1, 6))
    # Hypothesis favours small integers, which no draw would fall below.
    limit = st.integers(1, 63).map(lambda part: part << 58) | st.sampled_from([1, TOP - 1])
    limits = [[*sorted(draw(st.sets(limit, max_size=7))), TOP] for _ in range(count)]
    targets = [[draw(st.integers(0, count - 1)) for _ in row] for row in limits]
    return limits, targets, [draw(st.integers(0, 25)) for _ in limits]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    texts=st.tuples(*[st.binary(max_size=140)] * 4),
    centre=st.integers(0, TOP) | st.integers(0, 19).map(lambda power: 10**power),
    before=st.integers(0, 40),
    after=st.integers(0, 40),
    machine=machines(),
)
def test_any_machine_matches_plain_trials(texts, centre, before, after, machine):
    nonces = range(max(0, centre - before), min(TOP, centre + after))
    assert_matches_plain_trials(texts, nonces, machine)


@pytest.mark.parametrize("middle", [b"", b"-", b"\xff" * 61], ids=len)
def test_both_numbers_at_every_offset_in_two_blocks(middle):
    for length in range(70):
        texts = (b"key", b"\xff" * length, middle, b"\xff")
        assert_matches_plain_trials(texts, range(99_996, 100_004), until_first_hit(12))


@pytest.mark.parametrize("nonces", [range(20_000), range(TOP - 100, TOP), range(0), range(5, 2)])
def test_each_result_belongs_to_its_nonce(nonces):
    assert_matches_plain_trials(TEXTS, nonces, until_first_hit(3))


def test_trials_of_many_thousand_pulls():
    assert_matches_plain_trials(TEXTS, range(5), until_first_hit(12_000))


def test_trials_resume_where_a_kernel_call_stopped(monkeypatch):
    monkeypatch.setattr("oracle._fast.trials._BLOCKS_PER_CALL", 50)
    assert_matches_plain_trials(TEXTS, range(200), until_first_hit(60))


@pytest.mark.parametrize(("above_draw", "pulls"), [(0, 2), (1, 1)])
def test_a_draw_equal_to_a_limit_falls_in_the_next_band(above_draw, pulls):
    limits = [[draw_for(*TEXTS, 0, 0) + above_draw, TOP], [TOP], [TOP]]
    results = run_trials(*TEXTS, range(1), limits, [[1, 2], [1], [2]], [NEVER, 1, 2])
    assert results.tolist() == [pulls]


@pytest.mark.parametrize("machine", [until_first_hit(5), ([[TOP]], [[0]], [0])])
def test_progress_counts_every_trial_on_the_calling_thread(machine):
    reports = []
    run_trials(
        *TEXTS, range(30_000), *machine, lambda n: reports.append((n, threading.get_ident()))
    )
    assert sum(count for count, _ in reports) == 30_000
    assert {thread for _, thread in reports} == {threading.get_ident()}


def test_an_interrupt_stops_trials_that_would_never_end():
    def interrupt(_):
        raise KeyboardInterrupt

    half_never_end = [[TOP // 2, TOP], [TOP], [TOP]], [[1, 2], [1], [2]], [NEVER, 0, NEVER]
    threads = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        run_trials(*TEXTS, range(100_000), *half_never_end, interrupt)
    assert set(threading.enumerate()) == threads


def test_a_count_too_large_for_the_result_is_an_error(monkeypatch):
    monkeypatch.setattr("oracle._fast.trials._MOST_PULLS", 50)
    assert run_trials(*TEXTS, range(1), [[TOP]], [[0]], [50]).tolist() == [50]
    with pytest.raises(OverflowError, match="more than 50 pulls"):
        run_trials(*TEXTS, range(1), [[TOP]], [[0]], [51])


@pytest.mark.parametrize(
    ("machine", "message"),
    [
        (([], [], []), "each state"),
        (([[TOP]], [[0]], [1, 1]), "each state"),
        (([[]], [[]], [1]), "ascend"),
        (([[TOP - 1]], [[0]], [1]), "ascend"),
        (([[0, TOP]], [[0, 0]], [1]), "ascend"),
        (([[5, 5, TOP]], [[0, 0, 0]], [1]), "ascend"),
        (([[5, TOP]], [[0]], [1]), "target"),
        (([[TOP]], [[1]], [1]), "target"),
        (([[TOP]], [[-1]], [1]), "target"),
    ],
)
def test_malformed_tables_are_refused(machine, message):
    with pytest.raises(ValueError, match=message):
        run_trials(*TEXTS, range(1), *machine)


@pytest.mark.parametrize("nonces", [range(0, 10, 2), range(-1, 1), range(TOP, TOP + 1)])
def test_bad_nonces_are_refused(nonces):
    with pytest.raises(ValueError, match="nonces"):
        run_trials(*TEXTS, nonces, *until_first_hit(2))
