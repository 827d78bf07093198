"""Specs of declared draws and of Mines."""

from generated.parts import RTPS, money_sections, seeds_section, sometimes, word_cut
from generated.pay import BY_CHANCE, pay_sections, per_pick

_NAMES = ["ash", "birch", "cedar", "elm", "fir", "oak"]
_WITHOUT_REPLACEMENT = ["remove", "remove", "redraw", "swap-from-start", "swap-from-end", "sort"]


def draw_spec(random):
    kind = random.choice(["one", "one", "list", "list", "set", "set", "sum", "least", "greatest"])
    spec = {"game": "lucky", "seeds": {}, "fields": {}, "draw": {}, "outcome": {"kind": kind}}
    draw = spec["draw"]
    if kind == "set" or (kind != "one" and sometimes(random, 45)):
        draw["selection"] = random.choice(_WITHOUT_REPLACEMENT)
    if kind != "one" and "selection" not in draw and sometimes(random, 35):
        _add_reels(random, spec)
    else:
        _add_candidates(random, spec)
    spec["seeds"] = seeds_section(random, cursor=True)
    draw |= _picking(random, draw.get("selection", "repeat"), "rows" in draw, kind == "one")
    if "index" in draw and sometimes(random, 20):
        spec["arithmetic"] = "binary64"
    spec |= pay_sections(random, spec)
    if "arithmetic" in spec and "rtp" in spec and sometimes(random, 30):
        draw["arithmetic"] = "exact"
    return {key: value for key, value in spec.items() if value}


def _add_candidates(random, spec):
    """Up to seven candidates, or more for a single pick, and how many are picked."""
    fields, draw, outcome = spec["fields"], spec["draw"], spec["outcome"]
    is_single = outcome["kind"] == "one"
    has_rows = outcome["kind"] in ("list", "set") and sometimes(random, 20)
    count = 1 if is_single else random.randint(1 if has_rows else 2, 2 if has_rows else 3)
    if sometimes(random, 50):
        _add_labels(random, spec, names=outcome["kind"] in ("one", "list", "set"))
    else:
        size = (
            random.randint(3, 14) if is_single else random.randint(count + 1, 4 if has_rows else 6)
        )
        draw["below"] = size
        if sometimes(random, 20):
            fields["size"] = [size, size + 1]
            draw["below"] = "size"
        elif sometimes(random, 15):
            fields["level"] = {"one_of": {"easy": {"extra": 0}, "hard": {"extra": 1}}}
            draw["below"] = f"{size} + extra"
        if is_single and sometimes(random, 30):
            outcome["decimals"] = random.randint(1, 2)
        elif sometimes(random, 50):
            outcome["first"] = random.choice([1, 1, 5])
    if not is_single:
        draw["count"] = count
        if count > 1 and sometimes(random, 20):
            fields["drawn"] = random.choice(
                [{"min": count - 1, "max": count}, {"one_of": [count - 1, count], "default": count}]
            )
            draw["count"] = "drawn"
    if has_rows:
        draw["rows"] = random.randint(2, 4 - count)


def _labels(random, count, names):
    return random.sample(_NAMES if names else [0, 1, 2, 3, 5, 8], count)


def _add_labels(random, spec, names):
    fields, outcome = spec["fields"], spec["outcome"]
    names = names and sometimes(random, 65)
    labels = outcome["labels"] = _labels(random, 3, names)
    top = 5 if outcome["kind"] == "one" else 2

    def weights():
        return [2, *(random.randint(1, top) for _ in labels[1:])]

    match random.randrange(7):
        case 0:
            outcome["labels"] = _labels(random, random.randint(4, 5), names)
        case 1:
            labels += random.choices(labels, k=random.randint(1, 3))
        case 2:
            outcome["weights"] = weights()
        case 3:
            outcome["copies"] = 2
            if sometimes(random, 30):
                outcome |= {"labels": labels[:2], "weights": [1, 2]}
        case 4:
            fields["luck"] = [1, 2]
            outcome["weights"] = [3, "luck", "2 * luck - 2"]
        case 5:
            fields["case"] = ["bronze", "gold"]
            outcome["weights"] = {"bronze": [3, random.randint(1, top), 0], "gold": weights()}
        case 6:
            fields["case"] = ["bronze", "gold"]
            outcome["labels"] = {case: _labels(random, 4, names) for case in fields["case"]}


def _add_reels(random, spec):
    draw, outcome = spec["draw"], spec["outcome"]
    steps = range(random.randint(2, 3))
    names = outcome["kind"] == "list" and sometimes(random, 70)
    match random.randrange(4):
        case 0:
            draw["below"] = [random.randint(2, 5) for _ in steps]
        case 1:
            draw |= {"below": random.choice(["2 + step", "5 - step"]), "count": len(steps)}
        case 2:
            outcome["labels"] = [_labels(random, random.randint(3, 5), names) for _ in steps]
        case 3:
            outcome["labels"] = _labels(random, 3, names)
            outcome["weights"] = [[random.randint(1, 3) for _ in range(3)] for _ in steps]


def _picking(random, selection, has_rows=False, is_single=False):
    """The keys of `draw` by which words pick."""
    bits = random.choice([4, 5, 6, 7, 8, 8, 32, 52] if not is_single else [5, 6, 8, 10, 32, 56])
    sources = ["stream", "stream"] if is_single else ["stream", "stream", "per-step"]
    sources += ["per-slot"] * 2 * (selection == "swap-from-end" and not has_rows)
    sources += ["per-row"] * (has_rows and bits <= 8 and selection != "redraw")
    words = random.choice(sources)
    if selection == "sort":
        sort = {"order": random.choice(["ascending", "descending"]), "passes": random.randint(1, 2)}
        if sometimes(random, 30):
            return {"sort": sort | {"keys": "rotations"}}
        return word_cut(random, bits, whole_digest=True) | {"sort": sort}
    draw = word_cut(random, bits, whole_digest=words == "per-row")
    if words != "stream":
        draw["words"] = words
    scaled = "floor(u * n)" if bits <= 52 else "min(floor(u * n), n - 1)"
    indexes = ["floor(w * n / W)", "n - 1 - floor(w * n / W)"] if bits <= 32 else []
    draw["index"] = random.choice([*indexes, scaled, "w % n", "w % n", "w // 2 % n"])
    if sometimes(random, 25):
        draw["accept_below"] = random.choice(["W - W % n", "W - W % n", "W - 3"])
        if bits <= 8 and words == "per-step" and len(draw) == 4 and sometimes(random, 40):
            draw["last_word"] = {"at": -1, "digits": 1}
    if bits >= 6 and sometimes(random, 12):
        draw |= {"modulo": random.choice([50, 61]), "index": random.choice(["w % n", scaled])}
    if sometimes(random, 10):
        draw["round"] = {"mode": random.choice(["floor", "half-up", "ceiling"]), "places": 2}
        draw["index"] = "min(floor(u * n), n - 1)"
    return draw


def mines_spec(random):
    selection = random.choice(_WITHOUT_REPLACEMENT)
    spec = {"game": "mines", "seeds": seeds_section(random, cursor=True)}
    spec["boards"] = random.sample([4, 5, 6], random.randint(1, 2))
    spec["outcome"] = {"first": random.randint(0, 1)}
    spec["draw"] = {"selection": selection} | _picking(random, selection)
    if "index" in spec["draw"] and sometimes(random, 15):
        spec["draw"]["arithmetic"] = "binary64"
    doubles = sometimes(random, 30)
    if doubles:
        spec["arithmetic"] = "binary64"
    spec["rtp"] = random.choice(RTPS)
    spec |= money_sections(random, BY_CHANCE, numbers=["mines", "picks"], doubles=doubles)
    if sometimes(random, 30) and "chance" not in spec.get("multiplier", {}).get("formula", ""):
        spec.setdefault("multiplier", {})["per_pick"] = per_pick(random)
    return spec
