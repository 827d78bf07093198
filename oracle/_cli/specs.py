import click
import yaml

from oracle._cli.terminal import say
from oracle._specs.load import built_in_specs, load_spec


@click.command()
@click.argument("reference", required=False, metavar="[SPEC]")
def specs(reference: str | None) -> None:
    """List the built-in specs, or show one with `extends` resolved."""
    if reference is None:
        for spec in built_in_specs():
            say(f"{spec.id:<28} {spec.title}")
        return
    spec = load_spec(reference)
    rules = spec.document.plain()
    rules.pop("extends", None)
    say(f"# {spec.id}")
    for line in yaml.safe_dump(
        rules, sort_keys=False, default_flow_style=None, width=100
    ).splitlines():
        say(line)
