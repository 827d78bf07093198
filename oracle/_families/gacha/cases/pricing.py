"""The work that a banner's cases take, so that a large spec gets those that it can afford."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from oracle._core.errors import InvalidInput, InvalidSpec, TooLarge
from oracle._rules.gacha.banner import Banner, read_banner
from oracle._rules.gacha.spec import Fields, GachaSpec
from oracle._rules.gacha.work import MAX_STEPS, Allowance, spend
from oracle._rules.games import operation_named
from oracle._vectors.drafts import Draft
from oracle._vectors.sampling import UNLISTED_TAIL

_STEPS_A_CDF = 60
_ANSWERING = "answering its cases"


class CaseAllowance:
    """The work that a spec's cases may take. The built-in specs are held to their benchmarks."""

    def __init__(self, spec: GachaSpec) -> None:
        self._spec = spec
        self.whole = Allowance(100 * MAX_STEPS if spec.built_in else MAX_STEPS)
        self._for_each = self.whole.left // 6
        self.asked = self.left = 0
        """The banners that were worth asking about, and those of them that cost too much."""

    def drafts(
        self, choices: Iterable[Fields], ask: Callable[[Banner], Iterable[Draft]]
    ) -> list[tuple[Banner, Draft]]:
        """The questions about the first of these banners that exists and can be afforded."""
        is_too_large = False
        for fields in choices:
            try:
                with self.whole, Allowance(self._for_each):
                    spend(1_000, _ANSWERING)
                    banner = read_banner(self._spec, fields)
                    drafts = list(ask(banner))
                    if not self._spec.built_in:
                        spend(sum(_steps(self._spec, banner, d) for d in drafts), _ANSWERING)
            except TooLarge:
                is_too_large = True
            except (InvalidInput, InvalidSpec):  # not every spec has such a banner
                pass
            else:
                self.asked += 1
                return [(banner, draft) for draft in drafts]
        self.asked += is_too_large
        self.left += is_too_large
        return []


def _steps(spec: GachaSpec, banner: Banner, draft: Draft) -> int:
    """What answering takes beyond the solution, which the banner keeps."""
    if draft.op == "gacha.plan_cdf":  # only answering it tells
        operation_named(spec, draft.op).answer(spec, draft.input)
    if draft.op == "gacha.simulate":
        last = banner.quantile(1 - Fraction(UNLISTED_TAIL)) if banner.most is None else banner.most
        banner.cdf(max(last - 1, 0))
        banner.possible(last)
        return last * _STEPS_A_CDF
    if draft.op == "gacha.sample_quantiles" and draft.name == f"{draft.input['trials']}-trials":
        return 0  # the sample of the published size, which is a long job of the spec's choosing
    if "server_seed" in draft.input:
        tries = sum(Fraction(b.tries, b.every) for b in banner.book.bonuses if b.every and b.chance)
        return int(draft.input.get("trials", 1) * banner.moments()[0] * (1 + tries) / 2)
    return _STEPS_A_CDF
