"""Real seeds, and digests, that pick the candidate on each side of an edge between labels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count

from oracle._core.errors import InvalidInput
from oracle._families.draws.allowance import allowance, evenly
from oracle._families.draws.label_edges import EdgeCandidate, edge_candidates, words_picking
from oracle._families.draws.word_goals import place_of, word_goal
from oracle._families.source.word_places import digest_with
from oracle._rules.draws.picking import Digests, digests_of, pick
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.fields import Values
from oracle._rules.source.operations import round_input
from oracle._rules.source.scheme import ONCE
from oracle._rules.source.seeds import Round
from oracle._specs import published
from oracle._vectors.drafts import Draft, edge, name_of, scramble
from oracle._vectors.gaps import Gap, unasked
from oracle._witness.goals import Goal
from oracle._witness.space import Space

LABEL_EDGE = "label-edge"
_WHAT = "candidates at an edge between labels"
# Work is counted in indexes computed, so that the scan ends alike on every machine.
_WORK = 5_000_000
_WORK_OF_A_HASH = 3
_WORK_OF_REHASHING = 200
_WORK_OF_A_ROUND = 60
_WORK_OF_A_STEP = 10
_WORK_OF_AN_ODD_INDEX = 4
_CHUNK = 1 << 9
_MOST_SCANNED = 1 << 18
"""A pick among more candidates is left to the witness search."""
_MOST_PLAYS = 200
"""A candidate may never show, as the highest seldom does in the least of many picks."""
_MOST_GOALS = 40
_MOST_SPANS = 20_000


def edge_drafts(spec: DrawSpec, asked: Iterable[tuple[Round, Values]]) -> Iterator[Draft | Gap]:
    """A case for each candidate that none of the rounds which are `asked` already shows."""
    op, everyone = f"{spec.game}.round", edge_candidates(spec)
    scan = _Scan(spec, everyone)
    for round, values in asked:
        scan.play(round, name_of(values))
    known = set(scan.found.values())
    scan.search(allowance(spec))
    for candidate, (round, group) in scan.found.items():
        if (round, group) not in known:
            known.add((round, group))
            mark = round.nonce if spec.seeds.has_nonce else scramble(repr(round))[:8]
            name = f"{group}-{candidate.name}-round-{mark}".lstrip("-")
            yield edge(op, name, LABEL_EDGE, **round_input(spec.seeds, round), **candidate.values)
    yield unasked(op, _WHAT, left=len(everyone) - len(scan.found), of=len(everyone))

    if spec.has_from_digest:
        op, met = f"{spec.game}.from_digest", 0
        for candidate in evenly(everyone, allowance(spec)):
            digests = dict(_made_digests(spec, candidate))
            if not digests and candidate in scan.found:
                digest = digests_of(spec.seeds, scan.found[candidate][0])(0) or b""
                digests = {f"digest-{digest.hex()[:16]}": digest}
            met += bool(digests)
            for name, digest in digests.items():
                name = f"{name_of(candidate.values)}-{name}".lstrip("-")
                yield edge(op, name, LABEL_EDGE, digest=digest.hex(), **candidate.values)
        yield unasked(op, _WHAT, left=len(everyone) - met, of=len(everyone))


def edge_goals(spec: DrawSpec) -> Iterator[tuple[Goal, Values]]:
    """For the first step's candidates that are too rare for the scan, each with its round."""
    if spec.largest_urn.size <= _MOST_SCANNED:
        return
    rare = [each for each in edge_candidates(spec) if each.among > _MOST_SCANNED and not each.reel]
    for candidate in evenly(rare, _MOST_GOALS):
        limit = spec.picker.limit(candidate.among)
        words, period = words_picking(spec.picker, candidate) or (range(0), 1)
        if words.stop and limit <= period * _MOST_SPANS:
            shifts = range(0, limit, period)
            spans = [range(words.start + by, min(words.stop + by, limit)) for by in shifts]
            name = f"{candidate.name}-{name_of(candidate.values)}".rstrip("-")
            summary = f"The first pick is candidate {candidate.index:,}, beside another label."
            goal = word_goal(spec.picker, spec.seeds, name, summary, LABEL_EDGE, spans, 0)
            yield goal, candidate.values


def _made_digests(spec: DrawSpec, candidate: EdgeCandidate) -> Iterator[tuple[str, bytes]]:
    """(name, digest) for the words that lie nearest to the other labels."""
    words, _ = words_picking(spec.picker, candidate) or (range(0), 1)
    step = candidate.reel or 0
    for other in candidate.across if words.stop else ():
        word = words.start if other < candidate.index else words.stop - 1
        digest = digest_with(spec.picker.cut, [*[0] * step, word], "rest")
        if digest and candidate.shows_in(spec, _rows(spec, candidate, {0: digest}.get)):
            yield f"word-{word:x}" + (f"-at-step-{step}" if step else ""), digest


def _rows(spec: DrawSpec, candidate: EdgeCandidate, digests: Digests) -> list[list[int]]:
    with suppress(InvalidInput):
        return pick(spec.picker, candidate.urn, digests).rows
    return []


class _Scan:
    """One pass over the rounds, for all the candidates. A group is those of one round's fields."""

    def __init__(self, spec: DrawSpec, candidates: Sequence[EdgeCandidate]) -> None:
        self.spec, self.work = spec, 0
        self.space = Space(spec.seeds, published.server_seed(spec), published.client_seed(spec))
        self.found: dict[EdgeCandidate, tuple[Round, str]] = {}
        steps = spec.seeds.steps
        is_rehashed = any(step.times != ONCE for step in steps)
        self.hash_work = _WORK_OF_REHASHING if is_rehashed else _WORK_OF_A_HASH * len(steps)
        self._want(candidates)

    def _want(self, candidates: Iterable[EdgeCandidate]) -> None:
        self.wanted: dict[str, dict[tuple[int | None, int], EdgeCandidate]] = defaultdict(dict)
        for each in candidates:
            self.wanted[name_of(each.values)][each.reel, each.index] = each

    def play(self, round: Round, group: str) -> None:
        """Notes each candidate of the group that this round shows."""
        if not (wanted := self.wanted.get(group)):
            return
        some = next(iter(wanted.values()))
        steps = self.spec.picker.steps(some.urn)
        self.work += _WORK_OF_A_ROUND + steps * _WORK_OF_A_STEP + self.hash_work
        rows = _rows(self.spec, some, digests_of(self.spec.seeds, round))
        for row in rows:
            for at, index in enumerate(row):
                key = (at if some.urn.reels else None), index
                if key in wanted and wanted[key].shows_in(self.spec, [row]):
                    self.found[wanted.pop(key)] = round, group

    def search(self, most: int) -> None:
        wanted = (each for group in self.wanted.values() for each in group.values())
        candidates = evenly([each for each in wanted if each.among <= _MOST_SCANNED], most)
        self._want(candidates)
        self.work, first = 0, self.spec.seeds.first_nonce
        if self.spec.picker.repeats:
            self._by_words(candidates, first)
            return
        # Without replacement there are few candidates, and only the whole round tells the picks.
        most_rounds = max((each.among for each in candidates), default=0) * _MOST_PLAYS
        for number in range(first, first + most_rounds):
            if self.work > _WORK or not any(self.wanted.values()):
                return
            for group in self.wanted:
                self.play(self.space.round_at(number), group)

    def _by_words(self, candidates: Sequence[EdgeCandidate], first: int) -> None:
        """Plays only the rounds in which a step's word, if none is skipped, picks a candidate."""
        picker, plays = self.spec.picker, dict.fromkeys(candidates, 0)
        words_of, index_of = picker.cut.words, picker.unchecked_index
        index_work = 1 if picker.usual_index or picker.scales else _WORK_OF_AN_ODD_INDEX
        # By cursor, then by the word's position and its n, then by index.
        sought: dict[int, dict[tuple[int, int], dict[int, list[EdgeCandidate]]]] = {}
        for each in candidates:
            cursor, position = place_of(picker, each.reel or 0, each.among)
            by_index = sought.setdefault(cursor, {}).setdefault((position, each.among), {})
            by_index.setdefault(each.index, []).append(each)

        def try_round(number: int, by_index: dict[int, list[EdgeCandidate]], index: int) -> None:
            for each in by_index[index]:
                if each not in self.found:
                    plays[each] += 1
                    self.play(self.space.round_at(number), name_of(each.values))
            if all(each in self.found or plays[each] >= _MOST_PLAYS for each in by_index[index]):
                del by_index[index]

        for start in count(first, _CHUNK):
            numbers, work_before = range(start, start + _CHUNK), self.work
            for cursor, places in sought.items():
                probes = [(*place, by_index) for place, by_index in places.items() if by_index]
                if not probes:
                    continue
                self.work += _CHUNK * (self.hash_work + len(probes) * index_work)
                digests = self.space.digests(numbers, cursor)
                with suppress(InvalidInput):  # a word for which the index has no value
                    for number, words in zip(numbers, map(words_of, digests), strict=True):
                        for at, n, by_index in probes:
                            if at < len(words) and (index := index_of(words[at], n)) in by_index:
                                try_round(number, by_index, index)
            if self.work == work_before or self.work > _WORK:
                return
