"""What a spec of one's own costs, and whether its cases leave a mutant to pass in silence."""

import os
import sys
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from measure import ORACLE, Figure, process

_HOUSE = ("dice", "limbo", "crash", "mines", "keno", "plinko", "wheel", "roulette", "tower")
_HOUSE += ("diamonds", "flip")


def _own_specs(folder):
    paths = [folder / f"my-{game}.yaml" for game in _HOUSE]
    for game, path in zip(_HOUSE, paths, strict=True):
        path.write_text(f"extends: {game}/stake\n")
    return paths


def own_specs(folder):
    paths = _own_specs(folder)
    with patch.dict(os.environ, ODDS_ORACLE_CACHE=str(folder / "cache")):
        start = process(*ORACLE, "init", "python", folder, "--spec", *paths)
        yield Figure("init for eleven specs of one's own", start.seconds, " s", at_most=2)
        adapter = ["--op", "seed.commit", "--", *ORACLE, "serve", "--spec", paths[0]]
        check = [*ORACLE, "check", "--spec", paths[0]]
        first = process(*check, *adapter)
        yield Figure("the first check of a Dice of one's own", first.seconds, " s", at_most=10)
        process(*ORACLE, "generate", "--spec", paths[0], "--out", folder / "vectors")
        second = process(*check, *adapter, repeats=5)
        stored = process(*check, "--vectors", folder / "vectors", *adapter, repeats=5)
    ratio = second.seconds / stored.seconds
    yield Figure("a second check, against one with --vectors", ratio, at_most=1.1)


def generated_mutants(folder):
    """ODDS_ORACLE_SPECS says for how many generated specs."""
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from generated.specs import spec_from_seed
    from generated.survivors import fates_of_mutants

    count, fates, silent = int(os.environ.get("ODDS_ORACLE_SPECS", 200)), Counter(), []
    with patch.dict(os.environ, ODDS_ORACLE_CACHE="off"):
        for seed in range(count):
            more, passing = fates_of_mutants(spec_from_seed(seed), folder)
            fates += more
            silent += (f"spec {seed}, {each}" for each in passing)
    for fate, pairs in fates.items():
        yield Figure(f"mutants of {count:,} generated specs, by operation: {fate}", pairs, "")
    assert not silent, "\n".join(silent)
