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
    """GENERATED_SEEDS, as in `0:1850`, chooses the draws and curves, GENERATED_HANDS the card games
    and slots, and GENERATED_BANNERS the banners. GENERATED_MUTANTS takes a sample of each.
    """
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from generated import banner_checks, hand_survivors, survivors
    from generated.hands import variant_from_seed
    from generated.specs import spec_from_seed

    most, silent = int(os.environ.get("GENERATED_MUTANTS", 0)) or None, []

    def of_casino(seed):
        return survivors.fates_of_mutants(spec_from_seed(seed), folder, most)

    def of_hands(seed):
        return hand_survivors.fates_of_mutants(variant_from_seed(seed), folder, most)

    def of_banner(seed):
        return banner_checks.fates_of_mutants(seed, folder, most)

    for kind, chosen, fates_of in (
        ("draws and curves", os.environ.get("GENERATED_SEEDS", "0:1850"), of_casino),
        ("card games and slots", os.environ.get("GENERATED_HANDS", "0:60"), of_hands),
        ("banners", os.environ.get("GENERATED_BANNERS", "0:150"), of_banner),
    ):
        seeds, fates = range(*map(int, chosen.split(":"))), Counter()
        for seed in seeds:
            more, passing = fates_of(seed)
            print(f"{kind}, seed {seed}: {dict(more)}", *passing, sep="\n  silent: ", flush=True)
            fates += more
            silent += passing
        yield from (Figure(f"{len(seeds):,} {kind}: {fate}", n, "") for fate, n in fates.items())
    assert not silent, f"{len(silent):,} pass in silence"
