"""Specs of curves and of Limbo."""

from generated.parts import RTPS, money_sections, rounding, seeds_section, sometimes, word_cut

# Each gives the outcome in units of 1 ÷ S, where R is the RTP.
_FORMULAS = [
    "floor(R * S / (1 - u))",
    "floor(R * S * W / (W - w))",
    "floor(S / u * R)",
    "floor(W / (w + 1) * R * S)",
    "floor(floor(S / (1 - u)) * R)",
    "floor(R * 10 / (1 - u)) * S // 10",
    "ceil(R * S / (1 - u)) - 1",
    "floor(R * S / (1 - u) + 0.5)",
    "floor((S * W - w) / (W - w) * R)",
    "floor(S + R * S * u / (1 - u))",
    "floor(10**8 / (floor(u * 10**8) + 1) * R * S)",
    "max(S, floor(R * S / (1 - u)))",
    "floor(R * S / (1 - u) / (1 - u))",
    "floor(S * R + 5 * S * u)",
    "floor(R * S * (1 + w % 7))",
]
_MULTIPLIERS = ["1 + (target - 1) * 0.98", "target * 0.99", "target - 0.01"]


def limbo_spec(random):
    return _spec(random, "limbo", {})


def curve_spec(random):
    return _spec(random, "rocket", {"kind": "curve"})


def _spec(random, game, outcome):
    decimals = random.choice([2, 2, 2, 1, 3, 4])
    draw = _draw(random)
    formulas = [each for each in _FORMULAS if "modulo" not in draw or "W" not in each]
    formulas = [each for each in formulas if "round" not in draw or "W" not in each]
    formula = random.choice([each for each in formulas if "% 7" not in each or _is_plain(draw)])
    spec = {"game": game, "seeds": seeds_section(random, cursor=sometimes(random, 20))}
    spec |= {"draw": draw, "arithmetic": random.choice(["exact", "exact", "binary64", "either"])}
    has_fields = sometimes(random, 15)
    if has_fields:
        modes = {"calm": {"edge": 1}, "wild": {"edge": random.randint(2, 9)}}
        spec["fields"] = random.choice(
            [{"mode": {"one_of": modes, "default": "calm"}}, {"edge": [1, 4]}]
        )
    else:
        spec["rtp"] = random.choice(RTPS)
    rtp = "((100 - edge) / 100)" if has_fields else "rtp"
    spec["formula"] = formula.replace("R", rtp).replace("S", str(10**decimals))
    spec["outcome"] = outcome | {"decimals": decimals}
    if sometimes(random, 25):
        spec["outcome"]["instant"] = random.choice([20, 25, 33, 16, 101])
    spec["min"] = 1
    if sometimes(random, 50) or "/ u" in formula or "round" in draw:
        spec["max"] = random.choice([20, 100, 1000])
    if sometimes(random, 8):
        return spec | {"pay": "none"}
    if not has_fields and sometimes(random, 15):
        spec["edge"] = "comparison"
    grid = random.choice([("1.01", "0.01"), ("1.1", "0.1"), ("1.5", "0.25")][decimals == 1 :])
    spec["targets"] = {"min": grid[0], "max": random.choice([5, 10]), "step": grid[1]}
    money = money_sections(random, _MULTIPLIERS, numbers=["target"])
    return spec | money


def _is_plain(draw):
    return draw["bits"] <= 12 and "round" not in draw


def _draw(random):
    bits = random.choice([8, 8, 9, 10, 10, 12, 32, 52])
    draw = word_cut(random, bits)
    if sometimes(random, 20):
        draw["modulo"] = random.choice([100, 97, 128])
        if sometimes(random, 50):
            draw["accept_below"] = "W - W % n"
    elif sometimes(random, 10):
        draw["accept_below"] = 2**bits - random.randint(1, 60)
    if sometimes(random, 10):
        draw["round"] = {"mode": rounding(random)["mode"], "places": 2}
    return draw
