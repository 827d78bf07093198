"""Files as people have them give the clean file's result, or a message that names the cause."""

import json
from fractions import Fraction

import pytest

from oracle._audit.values import Numbers
from oracle.api import InvalidInput
from support.rounds import as_csv, as_lines, audit, limbo_rounds, without

pytestmark = pytest.mark.portable

ROWS = limbo_rounds()
MONEY = ("stake", "payout")
CLEAN = "PASSED: 18 right values in 6 rows under limbo/betkyo\n"


def camel_case(name):
    return name[0] + name.title().replace("_", "")[1:]


def european(name, value):
    return str(value).replace(".", ",") + {"outcome": "x", "stake": " €"}.get(name, "")


@pytest.mark.parametrize(
    "content",
    [
        as_csv(ROWS),
        as_csv(ROWS, "\t", camel_case).replace("\n", "\r"),
        as_csv(ROWS, ";", lambda n: n.replace("_", " ").title(), european).encode("utf-8-sig"),
        as_csv(ROWS, ",", str.upper, lambda *pair: f'"{european(*pair)}"').replace("\n", "\r\n"),
        as_csv(ROWS, cell=lambda name, value: f"×{value}" if name == "outcome" else str(value)),
        "[My bets], by nonce\n\n" + as_csv(ROWS).replace("\n", "\n,,,\n\n"),
        "sep=;\n" + as_csv(ROWS, ";").replace("\n", ";\n"),
        as_csv(ROWS[:3]) + as_csv(ROWS[3:]),
        as_csv([row | {"note": "café"} for row in ROWS]).encode("latin-1"),
        as_csv(ROWS, "\t").replace("\n", "\r\n").encode("utf-16"),
        b"\xfe\xff" + json.dumps(ROWS).encode("utf-16-be"),
        as_csv(ROWS, ", "),
        as_csv([row | {"note": "n" * 140_000} for row in ROWS]),
        *(
            as_csv(ROWS, cell=lambda n, v, w=way: w.format(v) if n in MONEY else str(v))
            for way in ("₹{}", "R$ {}", "{} usdt", "BTC{}", "{} zł")
        ),
        as_csv(ROWS).replace("outcome", "Result").replace("nonce", "Round"),
        as_csv([row | {"result": "won" if row["payout"] != "0" else "lost"} for row in ROWS]),
        as_csv(ROWS) + "Total,,15,,12.1,9,13.5,10.125\n",
        as_csv(ROWS).replace("\n", "\n,,-,,-,-,-,-\n", 1),
        as_csv(ROWS[:3]) + "\n" + as_csv([dict(reversed(row.items())) for row in ROWS[3:]]),
        json.dumps([{"server_seed": "c0ffee", "bets": without(ROWS, "server_seed")}]),
        json.dumps({"bets": ROWS[:2], "pages": [{"bets": ROWS[2:]}, {"bets": []}]}),
        as_lines([{"page": 1, "bets": ROWS[:2]}, {"page": 2, "bets": ROWS[2:]}]),
        json.dumps({"seeds": [{"serverSeed": "c0ffee"}], "bets": without(ROWS, "server_seed")}),
        "\n" + as_lines(ROWS).replace("\n", "\r\n\r\n"),
        as_lines([{camel_case(k): v for k, v in row.items()} for row in ROWS]).encode("utf-8-sig"),
        as_lines(ROWS).replace('"2.25"', "2.25"),
        json.dumps(ROWS),
        json.dumps({"data": {"bets": ROWS}, "seeds": [{"server_seed": "other"}]}, indent=2),
        json.dumps({"server_seed": "c0ffee", "rounds": without(ROWS, "server_seed")}),
        "\n".join(json.dumps(row, indent=1) for row in ROWS),
    ],
    ids=lambda _: "",
)
def test_a_messy_file_gives_the_clean_result(tmp_path, content):
    result = audit(tmp_path, content)
    assert (result.exit_code, result.stdout[-len(CLEAN) :]) == (0, CLEAN)


def test_map_names_other_columns_and_nested_fields(tmp_path):
    rows = [
        {"n": r.pop("nonce"), "game": {"results": [r.pop("outcome")]}, **r} for r in limbo_rounds()
    ]
    options = ["--map", "nonce=n", "--map", "outcome=game.results.0"]
    assert audit(tmp_path, rows, *options).stdout.endswith(CLEAN)
    table = as_csv(ROWS).replace("outcome", "Rolled")
    assert "'Rolled'" in audit(tmp_path, table).stdout
    assert audit(tmp_path, table, "--map", "outcome=rolled").stdout.endswith(CLEAN)
    typo = audit(tmp_path, table, "--map", "outcome=roled")
    assert (typo.exit_code, "no row has 'roled'" in typo.stderr) == (2, True)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (as_lines(ROWS[:2]) + '{"nonce": \n' + as_lines(ROWS[2:]), "line 3: cannot be read"),
        (as_lines([*ROWS, [1]]), "line 7: cannot be read: ['1'] is not a JSON object"),
        (as_lines([*ROWS, ROWS[0] | {"nonce": -1}]), "line 7: cannot be read: nonce must be"),
        (
            as_lines([*ROWS, ROWS[0] | {"outcome": "1e999999999"}]),
            "line 7: cannot be read: outcome",
        ),
        (as_lines([*ROWS, ROWS[0] | {"client_seed": [1]}]), "client_seed must be text"),
        (as_lines([*ROWS, ROWS[0] | {"target": "1.0050"}]), "steps of 0.01"),
        (as_csv([*ROWS, ROWS[0] | {"server_seed": "1.23E+45"}]), "a spreadsheet has turned it"),
        (as_csv([*ROWS, ROWS[0] | {"client_seed": "1.23E+45"}]), "a spreadsheet has turned it"),
        (as_csv([*ROWS, ROWS[0] | {"nonce": "1.23E+15"}]), "a spreadsheet has turned it"),
        (as_csv([*ROWS, ROWS[0] | {"outcome": "1,86"}]), "has 9 cells, and the header has 8"),
        (as_csv([*ROWS, ROWS[0] | {"nonce": "9" * 4_390}]), "nonce has more than 4,000 digits"),
        (as_lines([*ROWS, ROWS[0] | {"stake": "1e400"}]), "stake must be from 0 to 1e40"),
        (as_lines([*ROWS, ROWS[0] | {"target": [{}]}]), "'target' holds an object"),
        (as_csv(ROWS) + "c0ffee,luck\n", "line 8: cannot be read"),
        (as_csv([*ROWS, ROWS[0] | {"client_seed": '"open'}, ROWS[1]]), "line 8: cannot be read"),
        (as_csv([*ROWS, ROWS[0] | {"client_seed": "é"}]).encode("latin-1"), "is not UTF-8"),
    ],
    ids=lambda _: "",
)
def test_an_unreadable_row_is_reported_and_the_others_are_checked(tmp_path, content, said):
    result = audit(tmp_path, content)
    assert (result.exit_code, said in result.stdout) == (2, True)
    assert "in 7 rows under limbo/betkyo, but 1 row could not be read" in result.stdout


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "is empty"),
        ("server_seed,nonce\n", "has no rows"),
        ("a,b\n1,2\n", "--map"),
        (as_csv(ROWS).encode("utf-16-le"), "not UTF-8"),
        (as_csv(ROWS).encode("utf-16")[:-1], "not UTF-8"),
        (b"PK\3\4\x14\0\6\0", "save it as CSV"),
        (json.dumps(ROWS, indent=1)[:-9], "line 60"),
        ('[{"a":' * 100_000, "not JSON"),
        (as_lines(ROWS) + "x" * 1_500_000, "at most 1,000,000 characters"),
        ("nonce,Nonce,outcome\n1,1,1\n", "are both nonce"),
        (as_lines(without(ROWS, "server_seed", "payout")), "NOTHING CHECKED"),
        ('{"server_seed": "a", "mines": 3}', "holds mines rounds"),
    ],
    ids=lambda _: "",
)
def test_a_file_in_which_nothing_can_be_checked_exits_2(tmp_path, content, said):
    result = audit(tmp_path, content)
    assert (result.exit_code, said in result.output) == (2, True)


@pytest.mark.parametrize(
    "seed", [" luck ", "010", "1e5", "1.23E+45", "NO", "é", "e\u0301", "", "-"]
)
def test_a_seed_is_taken_exactly_as_typed(tmp_path, seed):
    assert audit(tmp_path, as_csv(limbo_rounds(client_seed=seed))).stdout.endswith(CLEAN)


def test_a_padded_seed_is_wrong_and_pointed_out(tmp_path):
    result = audit(tmp_path, as_csv(ROWS).replace("luck", "luck "))
    assert (result.exit_code, "'luck ', and seeds are never trimmed" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("text", "other", "delimiter", "value"),
    [
        ("1,234", "1,5", ",", "1.234"),
        ("1,234", "1.5", ",", "1234"),
        ("1.234", "2", ",", "1.234"),
        ("0,116", "2", ",", "0.116"),
        ("1.234,56", "2", ";", "1234.56"),
        ("$1,234.56", "2", ",", "1234.56"),
        ("1 234 567,5 USDT", "2", ";", "1234567.5"),
        ("1,5E-07", "2", ";", "0.00000015"),
        ("1,234", "2", ",", None),
        ("1.234", "1,5", ";", None),
    ],
)
def test_a_separator_is_settled_by_the_files_other_numbers_or_refused(
    text, other, delimiter, value
):
    numbers = Numbers([text, other], delimiter)
    if value:
        assert numbers.fraction(text, "stake") == Fraction(value)
    else:
        with pytest.raises(InvalidInput, match=r"could be 1\.234 or 1234"):
            numbers.fraction(text, "stake")
