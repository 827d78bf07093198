"""Valid casino specs that nobody wrote, as YAML text, and small enough to enumerate.

`specs(family)` is a Hypothesis strategy, and `spec_from_seed(n)` gives the same text on every run.
Each spec declares its whole game, so it extends nothing. Most have narrow words.
"""

from random import Random

import yaml
from hypothesis import strategies

from generated.curves import curve_spec, limbo_spec
from generated.draws import draw_spec, mines_spec

FAMILIES = {"draws": draw_spec, "curve": curve_spec, "limbo": limbo_spec, "mines": mines_spec}
_TURNS = ["draws", "curve", "draws", "mines", "draws", "limbo", "draws", "curve", "draws", "draws"]


def family_of_seed(seed):
    return _TURNS[seed % len(_TURNS)]


def spec_from_seed(seed, family=None):
    """One spec of the family. Without one, the families take turns."""
    return as_yaml(FAMILIES[family or family_of_seed(seed)](Random(seed)))


def specs(*families):
    """Specs of these families, or of all."""
    builders = strategies.sampled_from([FAMILIES[family] for family in families or _TURNS])
    randoms = strategies.randoms(use_true_random=False)
    return strategies.builds(lambda build, random: as_yaml(build(random)), builders, randoms)


def saved(text, folder, name="generated"):
    """The path of a new file that holds the spec."""
    path = folder / f"{name}.yaml"
    path.write_text(text, encoding="utf-8")
    return path


def as_yaml(spec):
    return yaml.dump(spec, Dumper=_AsTyped, sort_keys=False, default_flow_style=None, width=100)


class _AsTyped(yaml.SafeDumper):
    """A writer that leaves numbers in text unquoted and uses no anchors, as people do."""

    def resolve(self, kind, value, implicit):
        return yaml.resolver.BaseResolver.resolve(self, kind, value, (False, False))

    def represent_int(self, data):
        return self.represent_str(str(data))

    def ignore_aliases(self, data):
        return True


_AsTyped.add_representer(int, _AsTyped.represent_int)
