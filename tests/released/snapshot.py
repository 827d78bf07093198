"""What a release promises, as plain data. It uses only what every release has."""

import inspect
import json
import zlib

import click

from oracle import api, testing
from oracle._cli.main import cli

# What is run in a user's folder, by the name under which its JSON is stored.
AUDITS = {
    "audit-plain": "bets.csv --spec limbo/betkyo",
    "audit-format": "history.json --format my-site.yaml",
    "audit-games": "casino.json --format casino.yaml",
}
TABLES = {
    "table-plan": "gacha --plan plan.yaml --pulls 150",
    "table-own-plan": "gacha --plan own-plan.json --pulls 0..120..20",
}
# What each stub of the starter calls in the example house's casino.mjs.
_SEEDS = "server_seed, client_seed, nonce"
HOUSE = {
    "dice.round": f"roll({_SEEDS})",
    "dice.payout": "dicePayout(outcome, side, target, stake)",
    "roulette.round": f"spin({_SEEDS})",
    "roulette.payout": "roulettePayout(outcome, numbers, stake)",
    "tower.round": f"tower({_SEEDS}, difficulty)",
    "tower.payout": "towerPayout(outcome, difficulty, picks, stake)",
    "flip.round": f"flips({_SEEDS}, count)",
    "crash.round": "crashPoint(game_hash, salt)",
}


def answer(spec, op, input):
    """None where the input is rejected."""
    try:
        return api.evaluate(spec, op, input)
    except api.InvalidInput:
        return None


def name_of(case):
    """Its id, without the spec and the operation."""
    return case.id.removeprefix(f"{case.spec}/{case.op}/")


def fingerprints(specs):
    """For each case's id, a checksum of its input and one of its answer."""
    return {
        case.id: [_checksum(case.input), _checksum([case.output, case.reject is None])]
        for spec in specs
        for case in api.cases(spec)
    }


def checksum_of(cases):
    return _checksum([[case.input, case.output, case.reject is None] for case in cases])


def _checksum(value):
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"


def command_named(words):
    command = cli
    for word in words.split():
        command = command and command.get_command(click.Context(command), word)
    return command


def command_names(group=cli, prefix=""):
    for word in group.list_commands(click.Context(group)):
        yield prefix + word
        if isinstance(command := command_named(prefix + word), click.Group):
            yield from command_names(command, f"{prefix}{word} ")


def parameters(command):
    """Each flag by its spelling, and each argument by its position."""
    found = {}
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        names = [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts
        for name in (*names, *each.secondary_opts):
            found[name] = {
                "takes a value": not getattr(each, "is_flag", False),
                "required": each.required,
                "repeats": each.multiple or each.nargs == -1,
                "choices": list(getattr(each.type, "choices", ())),
            }
    return found


def public_names():
    """A function's parameters, or a class's public bases."""
    return {
        f"{module.__name__}.{name}": _outline(getattr(module, name))
        for module in (api, testing)
        for name in module.__all__
    }


def _outline(value):
    if inspect.isclass(value):
        public = (*api.__all__, "ValueError")
        return [base.__name__ for base in value.__mro__[1:] if base.__name__ in public]
    parameters = inspect.signature(value).parameters.values()
    return [f"{each.kind.description} {each.replace(annotation=each.empty)}" for each in parameters]
