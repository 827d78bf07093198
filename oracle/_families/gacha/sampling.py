"""Which seeded trials a table or a case samples."""

from dataclasses import dataclass

from oracle._rules.gacha.spec import GachaSpec
from oracle._rules.source.operations import round_input
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round
from oracle._specs import published
from oracle._specs.gacha import publishing
from oracle._witness.space import usable_salt


@dataclass(frozen=True)
class Sampling:
    """The first round and the size of a seeded sample."""

    scheme: Seeds
    first: Round
    trials: int

    @property
    def seeds(self) -> dict[str, str]:
        """Its seeds, as operations take them."""
        given = round_input(self.scheme, self.first)
        return {name: seed for name, seed in given.items() if name != "nonce"}


def published_sampling(spec: GachaSpec) -> Sampling:
    scheme = spec.seeds
    client_seed = usable_salt(scheme, published.client_seed(spec))
    first = Round(published.server_seed(spec), client_seed, scheme.first_nonce)
    return Sampling(scheme, first, publishing.trials(spec))
