"""Writing a banner's rules, and enumerating it in fractions with the second implementation."""

import textwrap
from collections import defaultdict
from fractions import Fraction
from itertools import accumulate

from oracle._core.numbers import published
from oracle._faults.fault import faultless
from oracle._rules.gacha.banner import read_banner
from oracle.api import load_spec
from support import write_spec

HEAD = 'game: gacha\nmodel: rules\nseeds: {message: "{client_seed}-{nonce}-{cursor}"}\n'


def rules_spec(folder, rules):
    """The rules begin on line 4."""
    return load_spec(write_spec(folder, HEAD + textwrap.dedent(rules).lstrip("\n")))


def chances_by_enumeration(spec, banner, most):
    """P(exactly n pulls) up to `most`, and whether those are all."""
    model = faultless(spec)
    fields = model.read(banner.fields)
    alive, chances, known = {model.start(fields): Fraction(1)}, [], {}
    while True:
        stage = model.stage(fields, len(chances))
        done = [state for state in alive if model.is_done(fields, state, stage)]
        chances.append(sum(map(alive.pop, done), Fraction(0)))
        if not alive or len(chances) > most:
            return chances, not alive
        for bonus in (None, *model.bonuses(fields, len(chances))):
            after = defaultdict(Fraction)
            for state, mass in alive.items():
                if (state, bonus) not in known:
                    known[state, bonus] = (
                        model.branches(fields, state)
                        if bonus is None
                        else model.bonus_branches(fields, state, bonus)
                    )
                for width, target in known[state, bonus]:
                    if width:
                        after[target] += mass * width
            alive = after


def assert_has_chances(distribution, chances, is_whole):
    assert distribution.possible(len(chances) - 1) == [n for n, p in enumerate(chances) if p]
    for pulls, (chance, cdf) in enumerate(zip(chances, accumulate(chances), strict=True)):
        assert distribution.cdf(pulls) == published(cdf)
        if chance and pulls % 7 < 2:  # an exact tie, and the least step past it
            assert distribution.quantile(cdf) == pulls
            assert cdf == 1 or distribution.quantile(cdf + Fraction(1, 10**400)) > pulls
    if is_whole:
        mean, square = (sum(n**k * chance for n, chance in enumerate(chances)) for k in (1, 2))
        assert [*map(published, distribution.moments())] == [
            *map(published, (mean, square - mean**2))
        ]
        assert distribution.most == len(chances) - 1
    else:
        assert distribution.most is None or distribution.most >= len(chances)


def assert_agrees_with_enumeration(spec, fields, most):
    banner = read_banner(spec, fields)
    assert_has_chances(banner, *chances_by_enumeration(spec, banner, most))
