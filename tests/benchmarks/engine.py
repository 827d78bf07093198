"""The verifier's JavaScript engine against the oracle, under specs that nobody wrote."""

import os
import sys
from pathlib import Path

from measure import Figure

from oracle.api import load_spec

sys.path.append(str(Path(__file__).parents[1]))

INPUTS_PER_OPERATION = 12
# One spec in so many is also asked its cases, which take a second or more to make. The families
# take turns, so this number is prime.
CASES_EVERY = 13


def engine(folder):
    """GENERATED_SEEDS, as in `0:1000`, chooses the specs. A fifth as many have cards or reels."""
    from verifier.engine_trials import case_questions, disagreements, random_questions

    from generated.hands import variant_from_seed
    from generated.specs import saved, spec_from_seed

    os.environ["ODDS_ORACLE_CLOSING"] = "off"
    seeds = range(*map(int, os.environ.get("GENERATED_SEEDS", "0:1000").split(":")))
    for make, chosen in (spec_from_seed, seeds), (variant_from_seed, seeds[: len(seeds) // 5 or 1]):
        asked = []
        for seed in chosen:
            spec = load_spec(saved(make(seed), folder, f"{make.__name__}-{seed}"))
            questions = random_questions(spec, INPUTS_PER_OPERATION)
            if seed % CASES_EVERY == 0:
                questions += case_questions(spec)
            asked.append((spec, questions))
        answers = sum(len(questions) for _, questions in asked)
        rejected = sum(each.answer is None for _, questions in asked for each in questions)
        differing = 0
        for seed, found in zip(chosen, disagreements(asked), strict=True):
            differing += len(found)
            for each in found:
                print(f"{make.__name__}({seed}): {each}", flush=True)
        what = f"{make.__name__}: {len(chosen):,} specs and {answers:,} answers"
        what += f", of which {rejected:,} are rejections and {differing:,} differ; agreeing"
        yield Figure(what, 100 - 100 * differing / answers, "%", at_least=100)
