"""A calculator for Genshin Impact's two classic banners: plans, and the copies that pulls bring.

It uses doubles, and shares no code with the oracle.
"""

import json
import sys
from collections import defaultdict
from functools import cache

# The base chance, the first raised pull, the step, the certain pull and the wanted share.
RULES = {
    "gacha/genshin-character": (0.006, 74, 0.06, 90, 0.5),
    "gacha/genshin-weapon": (0.007, 63, 0.07, 77, 0.375),
}


@cache
def chances(spec, copies=1, pity=0, guaranteed=False):
    """Entry n is the chance of finishing on pull n exactly."""
    base, first_raised, step, certain, wanted = RULES[spec]
    states, finishing = {(copies, pity, guaranteed): 1.0}, []
    while states:
        finishing.append(sum(states.pop(state) for state in list(states) if not state[0]))
        after = defaultdict(float)
        for (missing, since, is_sure), chance in states.items():
            rare = 1 if since + 1 == certain else base + step * max(0, since + 2 - first_raised)
            after[missing - 1, 0, False] += chance * rare * (1 if is_sure else wanted)
            if not is_sure:
                after[missing, 0, True] += chance * rare * (1 - wanted)
            if rare < 1:
                after[missing, since + 1, is_sure] += chance * (1 - rare)
        states = after
    return finishing


def copies_in(spec, banner, pulls, copies):
    return sum(chances(spec, **banner | {"copies": copies})[: pulls + 1])


def plan_cdf(_, plan, pulls):
    left = {pulls: 1.0}  # the chance of having finished so far, by the pulls still in hand
    for entry in plan:
        finishing, after = chances(entry["spec"], **entry.get("banner", {})), defaultdict(float)
        for saved, so_far in left.items():
            in_hand = saved + entry.get("income", 0)
            for spent, chance in enumerate(finishing[: in_hand + 1]):
                after[in_hand - spent] += so_far * chance
        left = after
    return sum(left.values())


OPERATIONS = {"gacha.copies_in": copies_in, "gacha.plan_cdf": plan_cdf}

for request in map(json.loads, sys.stdin):
    if request["op"] == "hello":
        output = {"name": "planner", "ops": list(OPERATIONS)}
    else:
        output = OPERATIONS[request["op"]](request["spec"], **request["input"])
    print(json.dumps({"seq": request["seq"], "output": output}), flush=True)
