"""YAML as people write it is read, and YAML that explodes gets a message."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from oracle._core.data import data_path
from oracle._core.document import read_document
from oracle._core.numbers import read_number
from oracle.api import InvalidInput, InvalidSpec, cases, evaluate, load_spec
from support import invoke, write_spec

pytestmark = pytest.mark.portable


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")
    return lambda text, *kind, **options: read_document(write_spec(folder, text), *kind, **options)


def test_merge_keys_mean_what_they_mean_to_pyyaml(read):
    text = """
        a: &a {x: one, y: one}
        b: &b {<<: *a, y: two, z: two}
        c: {z: three, <<: [*b, {x: four, w: four}]}
        d: {"<<": text}
    """
    assert read(text).plain() == yaml.safe_load(text)
    assert read(text)["c"]["x"].name == "c.x"


@given(st.integers(-(2**70), 2**70), st.sampled_from(["#x", "#_X", "#o", "#b", "_", ""]))
def test_a_whole_number_in_any_base_has_its_value_and_keeps_its_text(read, number, style):
    typed = format(number, style)
    entry = read(f"n: {typed}")["n"]
    assert (entry.read(read_number), entry.text()) == (number, typed)


def test_other_spellings_change_no_case_but_leave_a_seed_alone(tmp_path):
    text = """
        extends: mines/stake
        boards: [{}]
        payout: {{max: {}}}
        publish: {{server_seed: 0xFF, client_seed: 1_000, stakes: [{}]}}
    """
    plain = write_spec(tmp_path, text.format(10, 5000, 1000.5), "plain.yaml")
    odd = write_spec(tmp_path, text.format("0xA", "5_000", "1_000.5"), "odd.yaml")
    shown = write_spec(tmp_path, invoke("specs", odd).stdout, "shown.yaml")
    assert load_spec(shown).document["payout"]["max"].read(read_number) == 5000
    answers = [[(case.input, case.output) for case in cases(path)] for path in (plain, odd)]
    assert answers[0] == answers[1]
    assert "0xFF" in [input.get("server_seed") for input, _ in answers[1]]
    assert "1_000" in [input.get("client_seed") for input, _ in answers[1]]


@pytest.mark.parametrize("nonce", ["0x10", "1_0"])
def test_an_operation_still_takes_only_decimals(nonce):
    with pytest.raises(InvalidInput, match="written in digits"):
        evaluate(
            "limbo/betkyo", "limbo.round", {"server_seed": "a", "client_seed": "a", "nonce": nonce}
        )


def test_json_is_read_with_its_tabs_and_its_emoji(read):
    plan = [{"Spec": "🎲", "banner": {"copies": "2"}}]
    assert read(json.dumps(plan, indent="\t"), "plan", top=list, keep_case=True).plain() == plan
    assert read("RTP:\t97%\t# measured\n").plain() == {"rtp": "97%"}


def test_messages_say_what_kind_of_file_it_is(read):
    with pytest.raises(InvalidSpec, match=":1: a plan is a list"):
        read("spec: gacha/limbus", "plan", top=list)
    with pytest.raises(InvalidSpec, match=":1: an export format is a mapping"):
        read("- a", "export format")


def test_both_parsers_read_a_built_in_file_alike(tmp_path):
    for path in sorted(data_path("spec").rglob("*.yaml"))[::5]:
        (tmp_path / "copy").write_bytes(path.read_bytes())
        ours, theirs = (read_document(p, top=dict | list) for p in (path, tmp_path / "copy"))
        assert ours.plain() == theirs.plain()


def doubling(template):
    return "a0: &a0 {k: v}\n" + "".join(
        f"a{n + 1}: &a{n + 1} {template.replace('*', f'*a{n}')}\n" for n in range(18)
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"a: &a {'x' * 100_000}\nb: [{'*a,' * 15_000}]", "2,000,000 characters"),
        (f"{'x' * 1_000}: [{'1,' * 2_000}]", "2,000,000 characters"),
        (f"? {'x' * 100_000}\n: 1", ":1: a key has at most 1,024"),
        (doubling("[*, *]"), "at most 50,000 values"),
        (doubling("{<<: [*, *, *, *]}"), "at most 50,000 values"),
        ("a: &a {<<: *a}", "20 levels deep"),
        ("a: 1\n<<: 5", ":2: '<<' takes a mapping"),
        ('a: 1\nb: "\\UFFFFFFFF"', ":2: not valid YAML: an escape"),
        ('a: 1\nb: "\\U00110000"', ":2: not valid YAML: an escape"),
        ('a: 1\nb: "\\ud800"', ":2: an escape in '\\ud800' is half"),
        ('a: 1\n"\\udc00": 2', ":2: an escape in"),
        (f"a: 0x{'F' * 100_000}", ":1: a has more than 4,000 digits"),
        ("a:\xa01\nb: 2", "line 1 has a no-break space"),
        ("a:\n\tb: 2", "indent with spaces"),
        ("a: 1__0", ":1: a must be a number"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_explodes_or_is_mistyped_gets_a_message(read, text, message):
    with pytest.raises(InvalidSpec) as raised:
        read(text)["a"].read(read_number)
    assert message in str(raised.value)
