"""Sources of every shape, held against the same steps written out by hand."""

import hashlib
import hmac
import json
import random

import pytest
from jsonschema import Draft202012Validator

from oracle._core.errors import InvalidInput, InvalidSpec
from oracle._faults.coverage import catches
from oracle._faults.fault import catalogue, faultless
from oracle._rules.fields import make_fields
from oracle._rules.games import operations_of, seeded_operation
from oracle._rules.source import bulk, seeds
from oracle._rules.source.explanation import explained
from oracle._rules.source.operations import round_of, seed_fields
from oracle._specs.load import load_spec
from oracle._suites.read import load_suite
from oracle._vectors.schemas import needs_own_schemas, operation_schemas
from oracle._witness.space import Space
from support import write_spec


def mac(key, message, hash="sha256"):
    key, message = (each.encode() if isinstance(each, str) else each for each in (key, message))
    return hmac.digest(key, message, hash)


def plain(message, hash="sha256"):
    return hashlib.new(hash, message.encode() if isinstance(message, str) else message).digest()


def rehashed(digest, times, step):
    for _ in range(times):
        digest = step(digest)
    return digest


FIRST = '{key: "{server_seed}", message: "{client_seed}:{nonce}"}'
NESTED = """
  secrets: [audit_seed]
  first_nonce: 1
  steps:
    - {key: "{audit_seed}", message: "{nonce}"}
    - {key: "{server_seed}|{client_seed}|{nonce}", message: "{digest}"}
  commitment:
    - {message: "{audit_seed}"}
    - {key: "{server_seed}", message: "{digest}"}"""
SOURCES = {
    "plain": (
        '{steps: [{hash: sha512, message: "{server_seed}:{client_seed}:{nonce}"}]}',
        lambda server_seed, client_seed, nonce, cursor: plain(
            f"{server_seed}:{client_seed}:{nonce}", "sha512"
        ),
    ),
    "nested": (
        NESTED,
        lambda server_seed, client_seed, nonce, audit_seed, cursor: mac(
            f"{server_seed}|{client_seed}|{nonce}", mac(audit_seed, f"{nonce}").hex()
        ),
    ),
    "rehashed": (
        f'{{steps: [{FIRST}, {{message: "{{digest}}", times: cursor + 1}}]}}',
        lambda server_seed, client_seed, nonce, cursor: rehashed(
            mac(server_seed, f"{client_seed}:{nonce}"), cursor + 1, lambda d: plain(d.hex())
        ),
    ),
    "rehashed-bytes": (
        f'{{steps: [{FIRST}, {{key: "{{server_seed}}", message: "{{digest:bytes}}", '
        "times: cursor}]}",
        lambda server_seed, client_seed, nonce, cursor: rehashed(
            mac(server_seed, f"{client_seed}:{nonce}"), cursor, lambda d: mac(server_seed, d)
        ),
    ),
    "named": (
        """
  steps:
    - {name: mine, hash: md5, message: "{server_seed:bytes}"}
    - {hash: sha3-256, message: "{client_seed:bytes}{nonce:uint64le}"}
    - {hash: sha1, key: "{mine:upper}", message: "{{{digest}}}\\n{cursor:uint32}"}""",
        lambda server_seed, client_seed, nonce, cursor: mac(
            plain(bytes.fromhex(server_seed), "md5").hex().upper(),
            b"{%b}\n%b"
            % (
                plain(bytes.fromhex(client_seed) + nonce.to_bytes(8, "little"), "sha3_256")
                .hex()
                .encode(),
                cursor.to_bytes(4, "big"),
            ),
            "sha1",
        ),
    ),
    "named-in-a-repeat": (
        """
  steps:
    - {name: first, message: "{server_seed}{client_seed}{nonce}"}
    - {key: "{first}", message: "{digest}", times: cursor + 1}""",
        lambda server_seed, client_seed, nonce, cursor: rehashed(
            first := plain(f"{server_seed}{client_seed}{nonce}"),
            cursor + 1,
            lambda d: mac(first.hex(), d.hex()),
        ),
    ),
    "offsets-of-zero": (
        '{message: "{client_seed}:{nonce+0}:{0+cursor}"}',
        lambda server_seed, client_seed, nonce, cursor: mac(
            server_seed, f"{client_seed}:{nonce}:{cursor}"
        ),
    ),
    "offsets": (
        '{message: "{client_seed}-{nonce - 1}-{cursor + 1}", hash: sha384, first_nonce: 1}',
        lambda server_seed, client_seed, nonce, cursor: mac(
            server_seed, f"{client_seed}-{nonce - 1}-{cursor + 1}", "sha384"
        ),
    ),
    "no-client-seed": (
        '{steps: [{hash: sha224, message: "{server_seed}{nonce+cursor}{server_seed}"}]}',
        lambda server_seed, nonce, cursor: plain(
            f"{server_seed}{nonce + cursor}{server_seed}", "sha224"
        ),
    ),
    "no-nonce": (
        '{steps: [{hash: sha3-512, key: "{client_seed}", message: "{server_seed}/{cursor}"}]}',
        lambda server_seed, client_seed, cursor: mac(
            client_seed, f"{server_seed}/{cursor}", "sha3_512"
        ),
    ),
}


def spec_with(tmp_path, source, parent="limbo/stake"):
    return load_spec(write_spec(tmp_path, f"extends: {parent}\nseeds: {source}"))


@pytest.mark.parametrize("name", SOURCES)
def test_oracle_and_second_model_give_the_digests_of_the_steps_written_out(name, tmp_path):
    source, by_hand = SOURCES[name]
    spec, choose = spec_with(tmp_path, source), random.Random(name).randint
    operation, model = operations_of(spec)["seed.digest"], faultless(spec)
    for cursor in range(12):
        given = make_fields(choose, spec, seed_fields(spec.seeds))
        given["cursor"] = cursor if spec.seeds.has_cursor else 0
        right = by_hand(**operation.read(spec, given)).hex()
        assert operation.answer(spec, given).output == right
        assert model.answer("seed.digest", given) == right


@pytest.mark.parametrize(
    "source", [*(source for source, _ in SOURCES.values()), "{hash: sha3-256}", "{key: hex}"]
)
def test_the_quick_ways_give_the_same_digests(source, tmp_path):
    scheme = spec_with(tmp_path, source).seeds
    space, numbers = Space(scheme, "ab12", "cd34"), range(1, 4)
    rounds = [space.round_at(number) for number in numbers]
    right = [seeds.digest(scheme, round) for round in rounds]
    assert len(set(right)) == len(rounds)
    assert list(space.digests(numbers, 0)) == right
    assert bulk.by_cursor(scheme, rounds[0])(3) == seeds.digest(scheme, rounds[0], 3)
    if not scheme.secrets:
        first = bulk.first_digests(scheme)
        assert [first(each.server_seed, each.client_seed, each.nonce) for each in rounds] == right


def test_a_commitment_in_steps_takes_the_further_secret(tmp_path):
    spec, given = spec_with(tmp_path, NESTED), {"server_seed": "s", "audit_seed": "a"}
    right = mac("s", plain("a").hex()).hex()
    assert operations_of(spec)["seed.commit"].answer(spec, given).output == right
    assert faultless(spec).answer("seed.commit", given) == right


def test_explanation_shows_what_each_step_takes_and_gives(tmp_path):
    scheme = spec_with(tmp_path, NESTED).seeds
    values = {"server_seed": "s", "client_seed": "c", "nonce": 7, "audit_seed": "a"}
    inner = mac("a", "7").hex()
    assert [value for _, value in explained(scheme, round_of(scheme, values))][1:] == [
        *("HMAC-SHA256", "'a'", "'7'", inner),
        *("HMAC-SHA256", "'s|c|7'", f"'{inner}'"),
    ]


def test_a_chain_may_have_a_plain_hash_and_no_salt(tmp_path):
    spec = spec_with(tmp_path, '{steps: [{message: "{secret}!"}]}', "crash/stake")
    given = {"game_hash": "ab" * 32}
    answer = seeded_operation(spec).answer(spec, given)
    assert [field.name for field in seed_fields(spec.seeds)] == ["game_hash"]
    assert answer.trace["digest"] == plain("ab" * 32 + "!").hex()
    assert float(faultless(spec).answer("crash.round", given)) == float(answer.output)


def test_the_short_way_and_its_one_step_are_one_source(tmp_path):
    step = '{key: "{server_seed}", message: "{client_seed}-{nonce}-{cursor}"}'
    spec = spec_with(tmp_path, f"{{steps: [{step}]}}", "limbo/betkyo")
    assert spec.seeds == load_spec("limbo/betkyo").seeds
    assert spec.seeds.is_usual


def test_steps_and_the_short_way_replace_each_other_through_extends(tmp_path):
    files = {
        "a": "extends: limbo/stake\nseeds: {key: hex, hash: sha512}",
        "b": 'extends: a.yaml\nseeds: {steps: [{message: "{server_seed}{nonce}"}]}',
        "c": 'extends: b.yaml\nseeds: {message: "{client_seed}:{nonce}:{cursor}"}',
    }
    for name, text in files.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    stepped = load_spec(tmp_path / "b.yaml").seeds
    assert seeds.digest(stepped, seeds.Round("s", "", 1)) == plain("s1")
    assert load_spec(tmp_path / "c.yaml").seeds == load_spec("limbo/stake").seeds


def test_a_nonce_below_the_first_and_endless_rehashing_are_refused(tmp_path):
    given = {"server_seed": "s", "client_seed": "c", "nonce": "0"}
    for source, more, complaint in (
        (NESTED, {"audit_seed": "a"}, "nonces start at 1"),
        (SOURCES["rehashed"][0], {"cursor": 10**12}, "at most 10,000 times"),
    ):
        spec = spec_with(tmp_path, source)
        with pytest.raises(InvalidInput, match=complaint):
            operations_of(spec)["seed.digest"].answer(spec, given | more)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ('{steps: [{message: "{client_seed}:{nonce}"}]}', "a step without a key is a plain hash"),
        ('{steps: [{message: "{server_seed}{audit_seed}"}]}', "declared in seeds.secrets"),
        ('{steps: [{message: "{server_seed}{digest}"}]}', "no step before it"),
        ('{steps: [{message: "{server_seed:base64}"}]}', "has no form 'base64'"),
        ('{steps: [{message: "{server_seed"}]}', "a brace without its partner"),
        (f"{{steps: [{FIRST}, {FIRST}]}}", "no later step uses the digest of step 1"),
        ('{steps: [{message: "{server_seed}", times: 2}]}', "must follow one"),
        (f'{{steps: [{FIRST}, {{message: "{{digest}}", times: nonce}}]}}', "from 1 to 10,000"),
        (f'{{steps: [{FIRST}, {{message: "{{digest}}", hash: md5, times: cursor}}]}}', "one width"),
        (f"{{steps: [{FIRST}], key: hex}}", "seeds.key has no effect"),
        (f"{{steps: [{FIRST}], secrets: [spare]}}", "has no effect"),
        (f"{{steps: [{FIRST}], secrets: [nonce]}}", "it is in use"),
        ('{commitment: [{message: "{server_seed}{nonce}"}]}', "only fields are {server_seed}"),
        ('{message: "{client_seed}"}', "for any other, use seeds.steps"),
    ],
)
def test_a_source_that_cannot_work_is_refused_with_its_line(source, complaint, tmp_path):
    with pytest.raises(InvalidSpec, match=":2: ") as error:
        spec_with(tmp_path, source)
    assert complaint in str(error.value)


@pytest.mark.parametrize(
    ("name", "faults"),
    [
        ("nested", ["inner-digest-as-bytes", "steps-exchanged", "secrets-exchanged"]),
        ("named", ["inner-digest-as-lower-case", "hmac-for-plain-hash", "key-not-decoded"]),
        ("no-nonce", ["client-seed-trimmed", "key-and-message-swapped"]),
    ],
)
def test_cases_pass_the_second_model_and_catch_the_faults_of_steps(name, faults, tmp_path):
    source = SOURCES[name][0].replace('"{nonce}"', '"{nonce}:{cursor}"')
    spec = spec_with(tmp_path, source, "flip/stake")
    cases = [case for case in load_suite(spec).cases if "server_seed" in case.input]
    right = faultless(spec)
    assert not [case.id for case in cases if catches(case, right)]
    for fault in (catalogue()[each] for each in faults):
        wrong = fault.model(spec)
        for op in ("seed.digest", "flip.round"):
            assert any(catches(case, wrong) for case in cases if case.op == op), (fault.name, op)


def test_a_limbo_spec_with_other_inputs_has_schemas_that_admit_its_cases(tmp_path):
    assert not needs_own_schemas(spec_with(tmp_path, "{hash: sha512}"))
    assert needs_own_schemas(spec_with(tmp_path, "{hash: sha1}"))
    assert needs_own_schemas(spec_with(tmp_path, NESTED.replace("audit_seed", "house_seed")))
    spec = spec_with(tmp_path, SOURCES["no-client-seed"][0])
    schema = json.loads(dict(operation_schemas([spec]))["schemas/seed.digest.json"])
    given = {"server_seed": "s", "nonce": "1"}
    output = operations_of(spec)["seed.digest"].answer(spec, given).output
    case = {"id": "one", "tier": "core", "flags": [], "input": given, "output": output}
    Draft202012Validator(schema["properties"]["cases"]).validate([case])
