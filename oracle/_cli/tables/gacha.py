"""`table gacha`."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from oracle._cli.references import one_spec
from oracle._cli.tables import banner_options as options
from oracle._cli.tables.options import plot_option, print_table, table_options
from oracle._cli.terminal import F, note, progress, single_option
from oracle._core.errors import OracleError
from oracle._core.numbers import read_amount, read_count, read_share
from oracle._families.gacha import tables
from oracle._families.gacha.sampling import Sampling, published_sampling
from oracle._families.gacha.subjects import Subject, read_plan, typed_subject
from oracle._rules.gacha import trials
from oracle._rules.gacha.spec import START, WANT, GachaSpec
from oracle._rules.source.operations import seed_fields
from oracle._rules.spec import Spec
from oracle._specs.gacha import publishing
from oracle._tables.model import Table

_SAMPLE_OPTIONS = ("trials", "server_seed", "client_seed")


def _repeatable(name: str, metavar: str, help: str) -> Callable[[F], F]:
    return click.option(name, metavar=metavar, multiple=True, help=help)


@click.command(context_settings={"ignore_unknown_options": True})
@table_options("gacha")
@_repeatable("--want", "ITEM=N", "Want this many copies of an item.")
@_repeatable("--start", "COUNTER=N", "Start a counter here; pulls=N counts towards a bonus.")
@_repeatable("--banner", "JSON", "Give the banner whole, as operations take it.")
@single_option(
    "--plan",
    type=click.Path(path_type=Path),
    help="Pull the banners in this YAML or JSON file one after another, from one budget.",
)
@_repeatable("--pulls", "N", "What is the chance with this many pulls? 60..90 is a range.")
@_repeatable("--currency", "AMOUNT", "What is the chance with this much currency?")
@_repeatable("--chance", "SHARE", "How many pulls give this chance, such as 90%?")
@_repeatable("--copies-in", "N", "How many copies will this many pulls bring?")
@click.option("--distribution", is_flag=True, help="List the chance of every number of pulls.")
@single_option("--trials", help="Sample this many seeded players; 0 leaves the sample out.")
@single_option("--server-seed", help="Use this server seed for the sample.")
@single_option("--client-seed", help="Use this client seed for the sample.")
@plot_option
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[--FIELD VALUE]...")
def gacha(form: str, plot: Path | None, **given: Any) -> None:
    """Print the pulls that a banner needs: exactly, in currency, and in a seeded sample.

    Each field, item and counter of a banner is an option, and a repeated one gives rows for each
    value. Without any, the table has the spec's published banners.

    \b
    table gacha --identities 2 --egos 1 --announcers 2 --player new --exchange 200
    table gacha --spec gacha/genshin-radiance --want character=7 --start pity=20
    table gacha --plan plan.yaml --pulls 150
    """
    subject = _plan(given) if given["plan"] else _banners(given)
    table = _answer(subject, given)
    if plot:
        from oracle._families.gacha.plots import plot_gacha

        qs = [read_share(q, "--chance") for q in given["chance"]]
        plot_gacha(subject, qs or subject.quantiles, table, plot)
    print_table(table, form, *subject.specs)


def _banners(given: dict[str, Any]) -> Subject:
    spec = one_spec(given["reference"], "gacha")
    if not isinstance(spec, GachaSpec):
        raise OracleError(f"{spec.id} is a {spec.game} spec, and this command is for gacha")
    groups = {WANT: given["want"], START: given["start"]}
    typed = options.banners_of(spec, given["banner"], groups, given["words"])
    if not typed and given["copies_in"]:
        return typed_subject(spec, [publishing.first_fields(spec)])
    return typed_subject(spec, typed or [each.fields for each in publishing.banners(spec)])


def _plan(given: dict[str, Any]) -> Subject:
    source = click.get_current_context().get_parameter_source("reference")
    has_spec = source is click.core.ParameterSource.COMMANDLINE
    if has_spec or any(given[key] for key in ("want", "start", "banner", "words")):
        raise OracleError("a plan names its own specs and banners, so give none beside --plan")
    if given["copies_in"] or any(given[key] not in (None, "0") for key in _SAMPLE_OPTIONS):
        raise OracleError("--copies-in and the seeded sample are for one banner, not for a plan")
    return read_plan(given["plan"])


def _answer(subject: Subject, given: dict[str, Any]) -> Table:
    pulls = [count for text in given["pulls"] for count in options.pulls_of(text, "--pulls")]
    pulls += [tables.pulls_bought(subject, read_amount(c, "--currency")) for c in given["currency"]]
    qs = [read_share(q, "--chance") for q in given["chance"]]
    spent = [n for text in given["copies_in"] for n in options.pulls_of(text, "--copies-in")]
    asked = sum(map(bool, (pulls, qs, spent, given["distribution"])))
    if asked > 1:
        raise OracleError(
            "ask one question at a time: --chance, --copies-in, --distribution, or --pulls and "
            "--currency"
        )
    if asked and any(given[key] is not None for key in _SAMPLE_OPTIONS) and given["trials"] != "0":
        raise OracleError("the answer to this question is exact, and takes no sample options")
    if not asked and not given["plan"] and given["trials"] != "0":
        return _sampled(subject, given)
    with progress("banners", len(subject.distributions)) as step:
        subject = replace(subject, advance=step)
        if pulls:
            return tables.chance_table(subject, pulls)
        if qs:
            return tables.savings_table(subject, qs)
        if spent:
            return tables.copies_table(subject, spent)
        if given["distribution"]:
            return tables.distribution_table(subject)
        return tables.quantiles_table(subject, None if given["plan"] else _sampling(subject, given))


def _sampling(subject: Subject, given: dict[str, Any]) -> Sampling:
    spec = subject.specs[0]
    sampling = published_sampling(spec)
    fields = {field.name: field for field in seed_fields(spec.seeds)}
    for name in ("server_seed", "client_seed"):
        if given[name] is None:
            continue
        if name not in fields:
            raise OracleError(f"the trials of {spec.id} take no {name.replace('_', ' ')}")
        seed = fields[name].read(spec, given[name], {})
        sampling = replace(sampling, first=sampling.first._replace(**{name: seed}))
    if given["trials"] is not None:
        count = read_count(given["trials"], "--trials", 0, trials.MAX_TRIALS)
        sampling = replace(sampling, trials=count)
    return sampling


def _sampled(subject: Subject, given: dict[str, Any]) -> Table:
    spec, banners, sampling = subject.specs[0], subject.banners, _sampling(subject, given)
    largest = max(banners, key=lambda banner: trials.sample_pulls(banner, sampling.trials))
    hashes = trials.sample_pulls(largest, sampling.trials)
    if hashes >= trials.FAST_FROM_PULLS and (reason := trials.why_slow(spec.seeds, largest)):
        note(f"sampling {round(hashes):,} pulls slowly, and --trials 0 leaves that out; {reason}")
    with progress("seeded trials (--trials 0 skips them)", sampling.trials * len(banners)) as step:
        return tables.quantiles_table(subject, sampling, step)


def table_command(_: Spec) -> click.Command:
    return gacha
