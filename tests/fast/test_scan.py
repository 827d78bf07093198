import hmac

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import need_module

need_module("numba")

import numpy as np

from oracle._fast.scan import scan

EVERYTHING = np.ones(2**16, np.bool_)


def assert_matches_hmac(key, prefix, suffix, start, stop, sieve=EVERYTHING):
    digests = {
        nonce: hmac.digest(key, prefix + b"%d" % nonce + suffix, "sha256")
        for nonce in range(start, stop)
    }
    expected = [
        (nonce, int.from_bytes(digest[:8], "big"))
        for nonce, digest in digests.items()
        if sieve[int.from_bytes(digest[:2], "big")]
    ]
    nonces, draws = scan(key, prefix, suffix, start, stop, sieve)
    assert nonces.dtype == draws.dtype == np.uint64
    assert list(zip(nonces.tolist(), draws.tolist(), strict=True)) == expected


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    key=st.binary(max_size=200),
    prefix=st.binary(max_size=200),
    suffix=st.binary(max_size=200),
    centre=st.integers(0, 2**64) | st.integers(0, 19).map(lambda power: 10**power),
    before=st.integers(0, 40),
    after=st.integers(0, 40),
)
def test_draws_match_hmac(key, prefix, suffix, centre, before, after):
    assert_matches_hmac(key, prefix, suffix, max(0, centre - before), min(2**64, centre + after))


def test_every_key_length_up_to_two_blocks():
    for length in range(131):
        assert_matches_hmac(bytes(range(length)), b"a-", b"-0", 0, 3)


@pytest.mark.parametrize("start", [7, 99_998, 10**19 - 2])
def test_digits_at_every_offset_in_three_blocks(start):
    for length in range(140):
        assert_matches_hmac(b"key", b"\xff" * length, b"", start, start + 5)


def test_padding_at_every_offset_in_three_blocks():
    for length in range(140):
        assert_matches_hmac(b"key", b"", b"\xff" * length, 8, 12)


@pytest.mark.parametrize("centre", [*(10**power for power in range(1, 20)), 2**32, 2**53, 2**63])
def test_ranges_across_a_boundary_of_digits_or_bits(centre):
    assert_matches_hmac(b"key", b"a-", b"-0", centre - 10, centre + 30)


@pytest.mark.parametrize("start", [0, 1_985_001, 2**64 - 25_000])
def test_long_ranges_carry_into_the_leading_digits(start):
    assert_matches_hmac(b"key", b"client-", b"-0", start, start + 25_000)


@pytest.mark.parametrize("share", [0, 0.001, 0.1, 0.9])
def test_only_draws_that_pass_the_sieve_are_returned(share):
    sieve = np.random.default_rng(0).random(2**16) < share
    assert_matches_hmac(b"key", b"a-", b"-0", 5, 12_000, sieve)


def test_a_sieve_may_be_a_strided_view():
    sieve = np.random.default_rng(0).random(2**17) < 0.5
    assert_matches_hmac(b"key", b"a-", b"-0", 0, 100, sieve[::2])


@pytest.mark.parametrize("start", [0, 17, 2**64])
def test_an_empty_range_finds_nothing(start):
    assert_matches_hmac(b"key", b"", b"", start, start)


@pytest.mark.parametrize(("start", "stop"), [(-1, 5), (5, 4), (2**64, 2**64 + 1)])
def test_nonces_out_of_range_are_refused(start, stop):
    with pytest.raises(ValueError, match="start <= stop"):
        scan(b"key", b"", b"", start, stop, EVERYTHING)


def test_a_short_sieve_is_refused():
    with pytest.raises(ValueError, match="65536 entries"):
        scan(b"key", b"", b"", 0, 1, EVERYTHING[:-1])
