"""Exact gacha, against the tools that people use."""

import json
import os
import shutil
import sys
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

from measure import ORACLE, Figure, process, seconds

from oracle._games.gacha import pity as pity_model
from oracle._games.gacha.exchange import ExchangeBanner
from oracle.api import load_spec

QS = ["0.25", "0.5", "0.75", "0.9", "0.99", "0.9999", "1"]

_GGANALYSIS = """
import time
import GGanalysis.games.genshin_impact as genshin
start = time.perf_counter()
dist = genshin.{model}(item_num={copies})
print(dist.exp, dist.var, dist.quantile_point([0.25, 0.5, 0.75, 0.9, 0.99, 0.9999]))
print(time.perf_counter() - start)
"""


def _row(banner):
    return [banner.quantile(Fraction(q)) for q in QS], banner.moments()


def exchange(folder):
    spec = load_spec("gacha/limbus")
    exact = seconds(lambda: _row(ExchangeBanner(spec, (2, 1, 2), "new", 200)), repeats=5)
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
    code = _GGANALYSIS.format(model="classic_up_5star_character", copies=7)
    theirs = process(sys.executable, "-c", code, repeats=5)
    yield Figure("whole process, against GGanalysis", seven.seconds / theirs.seconds, at_most=0.5)

    def solve():
        pity_model._wait_for_rare.cache_clear()
        pity_model._moments.cache_clear()
        _row(pity_model.PityBanner(spec, 7, 0, False))

    spec = load_spec("gacha/genshin-character")
    yield Figure(
        "in process, against GGanalysis", seconds(solve) / float(theirs.output.split()[-1])
    )
