"""Every way in which a declared draw can pay."""

from generated.brute.arithmetic import decimal_text
from generated.brute.candidates import (
    Candidates,
    field_values,
    fits,
    measure,
    settings,
    whole_or_name,
)
from generated.parts import RTPS, money_sections, rounding, sometimes

BY_CHANCE = ["rtp / chance", "1 + (fair - 1) * rtp", "fair * rtp + 0.01", "rtp * 100 * fair / 100"]
_BY_CELL = ["cell * 0.97", "cell * 99 / 100", "cell / 3"]
_PRICES = ["0", "0", "0.2", "0.5", "1", "1.15", "1.98", "2", "3.3", "5.125", "12", "50"]


def pay_sections(random, spec):
    """`pay`, and the sections that go with it. The bet's own fields are added to the spec."""
    if sometimes(random, 5):
        return {}
    games = [Candidates(spec, setting) for setting in settings(spec)]
    game = games[0]
    is_numeric = not isinstance(game.values()[0], str)
    all_differ = game.selection != "repeat" and all(
        len(each.values()) == len(each.reels[0]) for each in games
    )
    if game.rows:
        measures, backings = ["matches"], ["picks"]
    elif game.kind in ("list", "set"):
        measures = ["conditions", "conditions", "pattern", "hits", "hits"]
        measures += ["sum", "least", "greatest"] * is_numeric
        measures += ["run", "matches"] * (game.kind == "list")
        backings = ["calls"] * (game.kind == "list") + ["picks"] * all_differ
    else:
        measures = ["outcome"]
        backings = ["one", "numbers"] + ["side", "side", "band"] * is_numeric
        backings += ["steps"] * 2 * (is_numeric and "decimals" not in spec["outcome"])
    doubles = spec.get("arithmetic") == "binary64"
    if not backings or sometimes(random, 45):
        pay = _by_table(random, spec, random.choice(measures))
        return {"pay": pay} | money_sections(random, _BY_CELL, doubles=doubles)
    backs = random.choice(backings)
    pay = {"kind": "chance", "backs": backs} | _backing(random, spec, games, backs)
    numbers = {"side": ["target"], "band": ["upper"], "one": []}.get(backs)
    numbers = [pay.get("field", backs)] if numbers is None else numbers
    if backs not in ("side", "band") and sometimes(random, 35):
        pay = _at_fixed_prices(random, spec, pay)
        return {"pay": pay} | money_sections(random, _BY_CELL, numbers=numbers, doubles=doubles)
    sections = {"pay": pay, "rtp": random.choice(RTPS)}
    if backs in ("side", "band"):
        values = [value for game in games for value in game.ideal_row()]
        step = decimal_text(random.choice([1, 1, 1 / 2]))
        step = f"1e-{spec['outcome']['decimals']}" if "decimals" in spec["outcome"] else step
        ends = {"min": decimal_text(min(values)), "max": decimal_text(max(values))}
        sections["targets"] = ends | {"step": decimal_text(step)}
    sections |= money_sections(random, BY_CHANCE, numbers=numbers, doubles=doubles)
    is_stepwise = backs == "steps" and game.kind == "least" and "below" in spec["draw"]
    is_stepwise = is_stepwise and game.selection != "repeat" and "first" not in spec["outcome"]
    is_stepwise |= (
        backs == "picks"
        and "at_least" not in pay
        and "below" in spec["draw"]
        and game.kind == "set"
    )
    uses_fair = "chance" not in sections.get("multiplier", {}).get("formula", "")
    if is_stepwise and uses_fair and sometimes(random, 50):
        sections.setdefault("multiplier", {})["per_pick"] = per_pick(random)
    return sections


def per_pick(random):
    keys = {"formula": random.choice(["running / chance", "running * left / safe"])}
    if sometimes(random, 30):
        keys["start"] = "0.99"
    if "chance" in keys["formula"] and sometimes(random, 40):
        keys["chance"] = {"mode": "half-up", "places": 4}
    if sometimes(random, 40):
        keys["running"] = rounding(random)
    return keys


def _backing(random, spec, games, backs):
    keys = {}
    fewest_drawn = min(len(game.reels) for game in games)
    if backs == "side":
        if sometimes(random, 60):
            keys["ties"] = random.choice(["win", "over", "under"])
        elif sometimes(random, 30):
            keys["sides"] = [random.choice(["over", "under"])]
    if backs in ("side", "band", "one") and games[0].kind == "one" and sometimes(random, 20):
        keys["out_of"] = max(len(game.reels[0]) for game in games) + 1
    if backs == "numbers" and sometimes(random, 50):
        keys["sizes"] = [1, 2] if min(len(game.ideal_row()) for game in games) > 2 else [1]
    if backs == "picks" and sometimes(random, 45):
        keys["drawn"] = "hazards"
    if backs == "picks" and not games[0].rows and sometimes(random, 50):
        safe = min(len(game.values()) - len(game.reels) for game in games)
        keys["sizes"] = {"min": 1, "max": min(2, safe if "drawn" in keys else fewest_drawn)}
    if backs == "calls" and sometimes(random, 50):
        keys["sizes"] = {"min": 1, "max": fewest_drawn}
    if backs in ("one", "numbers", "steps", "picks", "calls") and sometimes(random, 10):
        keys["field"] = "choice"
    if backs in ("picks", "calls") and sometimes(random, 30):
        keys["at_least"] = random.choice(["1", f"max(1, {keys.get('field', backs)} - 1)"])
    return keys


def _table(random, spec, row):
    """`by` and `table`, with a row from `row(game)` for each choice of the fields."""
    if sometimes(random, 30):
        spec["fields"]["risk"] = ["low", "high"]
    names = random.sample(list(spec["fields"]), len(spec["fields"]))

    def branch(chosen):
        if len(chosen) == len(names):
            return row(Candidates(spec, chosen))
        name = names[len(chosen)]
        return {
            value: branch(chosen | {name: value}) for value in field_values(spec["fields"][name])
        }

    return names, branch({})


def _text(value):
    return value if isinstance(value, str) else decimal_text(value)


def _prices(random, count):
    """Some multipliers, of which at least one pays."""
    return [*(random.choice(_PRICES) for _ in range(count - 1)), random.choice(_PRICES[5:])]


def _cells(game, outcomes):
    """The outcomes that a row must price, spelt as keys. A label of weight 0 is among them."""
    if game.labels and game.kind == "one":
        return list(dict.fromkeys(game.labels))
    return [f"{float(value):.{game.outcome.get('decimals', 0)}f}" for value in outcomes]


def _row(random, results, may_list):
    """A row of a paytable, for results in their order."""
    if may_list and sometimes(random, 50):
        return _prices(random, len(results))
    keys = list(map(_text, results))
    if len(results) > 2 and keys[0].isdigit() and keys[-1].isdigit() and sometimes(random, 40):
        low, high = sorted(random.sample(sorted(results)[:-1], 2))
        keys = [f"{_text(low)}-{_text(high)}", _text(max(results))]
    elif len(keys) > 1:
        keys = random.sample(keys, random.randint(1, len(keys)))
    row = dict(zip(keys, _prices(random, len(keys)), strict=True))
    covered = sum(
        _text(result) in row or ("-" in keys[0] and low <= result <= high) for result in results
    )
    return row if covered == len(results) else row | {"else": random.choice(_PRICES[:3])}


def _by_table(random, spec, of):
    pay = {"kind": "table"} | ({} if of in ("outcome", "conditions") else {"of": of})
    games = [Candidates(spec, setting) for setting in settings(spec)]
    most = min(game.rows or len(game.reels) for game in games)
    sizes = None
    if of == "hits":
        sizes = list(range(1, min(3, *(len(game.values()) for game in games)) + 1))
    elif of == "matches" and sometimes(random, 50):
        sizes = list(range(1, most + 1))

    def row(game):
        outcomes = list(game.ideal_row())
        if of == "conditions":
            return _conditions(random, game, outcomes)
        if of == "hits":
            return {size: _hits_row(random, game, size) for size in sizes}
        if of == "matches" and sizes:
            return {size: _prices(random, size + 1) for size in sizes}
        if of == "matches":
            return _prices(random, (game.rows or len(game.reels)) + 1)
        if of == "outcome" and game.kind == "one":
            cells = list(map(whole_or_name, _cells(game, outcomes)))
            return _row(random, cells, may_list=not game.labels or game.labels == cells)
        results = outcomes if of == "outcome" else {measure(of, shown) for shown in outcomes}
        return _row(random, sorted(results), may_list=of != "pattern" and not game.labels)

    names, table = _table(random, spec, row)
    if sizes:
        pay["sizes"] = sizes
        names.append("picks" if of == "hits" else "calls")
    return pay | ({"by": names} if len(names) > 1 else {}) | {"table": table}


def _hits_row(random, game, size):
    if size <= len(game.reels) and sometimes(random, 60):
        return _prices(random, size + 1)
    return {min(size, len(game.reels)): random.choice(_PRICES[5:]), "else": "0"}


def _conditions(random, game, outcomes):
    """A row whose every key decides some outcome that no key before it covers."""
    measures = ["pattern"] + ["run"] * (game.kind == "list")
    measures += ["sum", "least", "greatest"] * (not isinstance(game.values()[0], str))
    row = {}
    for _ in range(random.randint(1, 3)):
        if not outcomes:
            break
        shown = random.choice(outcomes)
        if sometimes(random, 50):
            name = random.choice(measures)
            key = f"{name} {_text(measure(name, shown))}"
            outcomes = [each for each in outcomes if measure(name, each) != measure(name, shown)]
        else:
            wanted = [shown[0], *(None if sometimes(random, 40) else each for each in shown[1:])]
            key = " ".join("*" if each is None else _text(each) for each in wanted)
            outcomes = [each for each in outcomes if not fits(wanted, each, game.kind)]
        row[key] = random.choice(_PRICES[4:])
    return row | ({"else": "0"} if outcomes else {})


def _at_fixed_prices(random, spec, pay):
    backs = pay["backs"]
    pay = {key: value for key, value in pay.items() if key != "out_of"} | {"kind": "fixed"}
    games = [Candidates(spec, setting) for setting in settings(spec)]
    if backs in ("numbers", "picks", "calls") and "sizes" not in pay:
        pay["sizes"] = [1, 2] if games[0].rows else [1]

    def row(game):
        if backs == "one":
            return {cell: random.choice(_PRICES[5:]) for cell in _cells(game, game.ideal_row())}
        if backs == "steps":
            return {_text(max(game.ideal_row())): "12", "else": random.choice(_PRICES[5:])}
        return [random.choice(_PRICES[5:]) for _ in field_values(pay["sizes"])]

    names, table = _table(random, spec, row)
    return pay | ({"by": names} if len(names) > 1 else {}) | {"table": table}
