"""Exact gacha, against the tools that people use."""

import importlib
import json
import math
import os
import shutil
import sys
import time
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

from measure import ORACLE, Figure, process, seconds

from oracle._rules.gacha.solving.banner_distribution import BannerDistribution
from oracle.api import load_spec

QS = ["0.25", "0.5", "0.75", "0.9", "0.99", "0.9999", "1"]

_GGANALYSIS = """
import GGanalysis.games.genshin_impact as genshin
dist = genshin.classic_up_5star_character(item_num=7)
print(dist.exp, dist.var, dist.quantile_point([0.25, 0.5, 0.75, 0.9, 0.99, 0.9999]))
"""
_TURNS, _REPEATS = 5, 15


def _row(banner):
    return [banner.quantile(Fraction(q)) for q in QS], banner.moments()


def exchange(folder):
    spec = load_spec("gacha/limbus")
    exact = seconds(lambda: _row(BannerDistribution(spec.book, (2, 1, 2), (0,))), repeats=5)
    yield Figure("one exact row", exact * 1000, " ms")
    article = os.environ.get("ODDS_ORACLE_ARTICLE")
    if not article or not shutil.which("julia"):
        yield "no ratio: it needs julia, and ODDS_ORACLE_ARTICLE naming the Limbus article as text"
        return
    # The simulator is the article's own work, so it is read from there and not kept here.
    text = Path(article).read_text(encoding="utf-8")
    start = text.index("using Statistics")
    functions = text[start : text.index("\nend", text.index("function outputStats")) + 4]
    script = folder / "simulator.jl"
    script.write_text(f"{functions}\nprintln(@elapsed outputStats(2, 1, 2, true))\n", "utf-8")
    simulated = float(process("julia", script).output)
    yield Figure(f"against the simulator's {simulated:.0f} s", simulated / exact, at_least=1000)


def _served(copies):
    questions = [("mean", {}), ("variance", {}), ("cdf", {"pulls": 90 * copies})]
    questions += [("quantile", {"q": q}) for q in QS]
    requests = (
        {"seq": seq, "spec": "gacha/genshin-character", "op": f"gacha.{op}"}
        | {"input": {"banner": {"copies": copies}, **rest}}
        for seq, (op, rest) in enumerate(questions)
    )
    run = process(*ORACLE, "serve", input="\n".join(map(json.dumps, requests)), repeats=5)
    assert run.output.count('"output"') == len(questions)
    return run


def pity(_):
    seven, seventy = _served(7), _served(70)
    yield Figure("7 copies through serve", seven.seconds, " s")
    yield Figure("memory", seven.megabytes, " MB", at_most=300)
    yield Figure("70 copies through serve", seventy.seconds, " s")
    if find_spec("GGanalysis") is None:
        yield "no ratio: it needs pip install gganalysis"
        return
    theirs = process(sys.executable, "-c", _GGANALYSIS, repeats=5)
    yield Figure("whole process, against GGanalysis", seven.seconds / theirs.seconds, at_most=0.5)


def _their_seconds(model, copies):
    """Loading the module again makes new models, whose caches are empty."""
    module = importlib.import_module("GGanalysis.games.genshin_impact.gacha_model")
    solve = getattr(importlib.reload(module), model)
    start = time.perf_counter()
    dist = solve(item_num=copies)
    _ = dist.exp, dist.var, dist.quantile_point([float(q) for q in QS[:-1]])
    return time.perf_counter() - start


def _our_seconds(book, copies):
    """A new banner shares nothing with the last but the loaded spec."""
    qs = [Fraction(q) for q in QS[:-1]]
    start = time.perf_counter()
    banner = BannerDistribution(book, (copies,), (0, *book.counters.values()))
    _ = banner.moments(), [banner.quantile(q) for q in qs]
    return time.perf_counter() - start


def banners(_):
    if find_spec("GGanalysis") is None:
        yield "no ratio: it needs pip install gganalysis==0.4.2"
        return
    for name, model, target in (
        ("gacha/genshin-character", "classic_up_5star_character", 1),
        ("gacha/genshin-radiance", "up_5star_character", 0.5),
    ):
        book = load_spec(name).book
        for copies in (1, 7, 70):
            theirs = ours = math.inf
            for _ in range(_TURNS):  # one side's runs are so short that a hiccup can slow them all
                theirs = min(theirs, *(_their_seconds(model, copies) for _ in range(_REPEATS)))
                ours = min(ours, *(_our_seconds(book, copies) for _ in range(_REPEATS)))
            what = (
                f"{name} ×{copies}, {ours * 1000:.2f} ms against GGanalysis's {theirs * 1000:.2f}"
            )
            yield Figure(what, ours / theirs, at_most=target)
