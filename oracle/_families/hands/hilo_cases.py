"""The cases of Hilo: every guess on every rank, ties, skips, and rounds as long as they may be."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product

from oracle._families.hands.cases import named
from oracle._families.hands.plan import HandPlan, Stacked, cards_of
from oracle._rules.fields import Choose, Values, any_of
from oracle._rules.hands.cards import DECK
from oracle._rules.hands.deal import Deal
from oracle._rules.hands.hilo import GUESSES, HEIGHTS, SKIP, Hilo, Streak
from oracle._vectors.drafts import Draft, core, invalid

_USUAL_LENGTH = 4
_LONG = 51
"""As far as both houses' stated limits go."""
_ONE_OF_EACH = cards_of(range(1, 14))


class HiloPlan(HandPlan[Hilo]):
    most_rounds = 400

    def ways(self, deal: Deal, choose: Choose) -> Iterator[Values]:
        start = any_of(choose, DECK)
        yield self._surviving(deal.again(), start, _USUAL_LENGTH + choose(0, 2))
        yield {
            "start": start,
            "actions": self.rules.any_actions(choose, deal.again(), {"start": start}),
        }
        for card in _ONE_OF_EACH:
            yield from ({"start": card, "actions": [guess]} for guess in self.rules.guesses(card))
        for card, guess in product((start, "AS"), GUESSES):
            yield {"start": card, "actions": [SKIP, guess]}
        won = self._surviving(deal.again(), start, 1)
        yield won | {"actions": [*won["actions"], SKIP]}
        yield self._surviving(deal.again(), start, self._longest)

    @property
    def _longest(self) -> int:
        return self.rules.most_turned or _LONG

    def _surviving(self, deal: Deal, start: str, length: int) -> Values:
        """The likeliest right guess at each card, or else a skip, for as long as one is allowed."""
        rules, showing, actions = self.rules, start, list[str]()
        while len(actions) < length and (allowed := rules.allowed(showing, actions)):
            turned = deal.take("the next card")
            right = [
                each for each in rules.guesses(showing) if rules.is_right(each, showing, turned)
            ]
            if right:
                actions.append(max(right, key=lambda each: rules.chance(each, showing)))
            elif SKIP in allowed and len(actions) + 1 < length:
                actions.append(SKIP)
            else:
                return {"start": start, "actions": [*actions, allowed[0]]}
            showing = turned
        return {"start": start, "actions": actions}

    def _guesses(self, played: Streak) -> Iterator[tuple[str, int, str]]:
        """Each guess, the height that showed, and how the card turned stood to it."""
        heights = [self.rules.height(card) for card in (played.start, *played.shown)]
        for action, showing, turned in zip(played.actions, heights, heights[1:], strict=False):
            if action != SKIP:
                yield (
                    action,
                    showing,
                    ("same", "above", "below")[(turned > showing) - (turned < showing)],
                )

    def branches(self, played: Streak) -> Iterator[str]:
        ends, result = {HEIGHTS[0]: "lowest", HEIGHTS[-1]: "highest"}, played.multiplier > 0
        *_, (guess, showing, turned) = self._guesses(played)
        yield f"{guess}-on-{ends.get(showing, 'other')}-turns-{turned}"
        if SKIP in played.actions:
            where = {played.actions[0]: "first", played.actions[-1]: "last"}.get(SKIP, "between")
            if where != "between":
                yield f"skip-{where}-{'won' if result else 'lost'}"
        if played.actions == (SKIP, guess) and guess not in self.rules.guesses(played.start):
            yield "skip-changes-the-guesses"
        if result and len(played.shown) == self._longest:
            yield "longest-round"

    def cells(self, played: Streak, bet: Values) -> Iterator[str]:
        guesses = list(self._guesses(played))
        if len(played.actions) == 1:
            guess, showing, turned = guesses[0]
            yield f"{guess}-on-{showing}-turns-{turned}"
        else:
            result = "won" if played.multiplier else "lost"
            yield f"{len(guesses)}-guesses-{played.actions.count(SKIP)}-skips-{result}"
            yield from self.branches(played)
            if len(set(played.shown)) == 1:
                yield f"one-card-{len(played.shown)}-times"

    def stacked(self) -> Iterator[Stacked]:
        for start, step in product(range(13), (0, 1, 12)):
            first, turned = cards_of([start + 1, (start + step) % 13 + 1])
            for guess in self.rules.guesses(first):
                yield Stacked([turned], {"start": first, "actions": [guess]})
                yield Stacked([turned, "7D"], {"start": first, "actions": [guess, SKIP]})
                for skips in (1, 2):
                    actions = [*[SKIP] * skips, guess]
                    yield Stacked(
                        [*["4C"][: skips - 1], first, turned], {"start": "9H", "actions": actions}
                    )
        if not self.spec.picker.repeats:
            every_copy = ["9C"] * (self.spec.largest_urn.size // len(DECK))
            choices = self._surviving(Deal(every_copy.__getitem__), "7S", len(every_copy))
            yield Stacked(every_copy, choices)
        # The shorter of these give multipliers that a rounding at each step would change.
        for length, step in product((2, 3, 4, 5, 6, 8, 12, self._longest), (5, 8)):
            cards = cards_of((3 + step * at) % 13 + 1 for at in range(length))
            choices = self._surviving(Deal(cards.__getitem__), "7S", length)
            yield Stacked([*cards, "2C"][: length + step % 2], choices)
            for guess in GUESSES:
                yield Stacked(cards, choices | {"actions": [*choices["actions"][:-1], guess]})

    def refused(self) -> Iterator[tuple[str, Stacked]]:
        cards = cards_of(islice(cycle(range(2, 13)), self._longest + 2))
        for name, choices in self.refused_ways(Deal(cards.__getitem__)):
            yield name, Stacked(cards[: len(choices["actions"]) + 1], choices)

    def refused_ways(self, deal: Deal) -> Iterator[tuple[str, Values]]:
        rules = self.rules
        yield "no-action", {"start": "8H", "actions": []}
        yield "only-a-skip", {"start": "8H", "actions": [SKIP]}
        yield "unknown-action", {"start": "8H", "actions": ["unheard-of"]}
        yield "no-such-start", {"start": "1X", "actions": [rules.on_others[0]]}
        for card, guess in product(("AS", "2D", "8H", "KC"), GUESSES):
            yield f"{guess}-on-{card}", {"start": card, "actions": [guess]}
        turned = deal.again().take("the first card")
        for guess in rules.guesses("8H"):
            if not rules.is_right(guess, "8H", turned):
                yield "after-a-loss", {"start": "8H", "actions": [guess, rules.guesses(turned)[0]]}
        if rules.most_skips is not None:
            for guess in rules.on_others[:1]:
                actions = [*[SKIP] * (rules.most_skips + 1), guess]
                yield "too-many-skips", {"start": "8H", "actions": actions}
        if rules.most_turned:
            most = self._surviving(deal.again(), "8H", rules.most_turned)
            yield "last-card-skipped", most | {"actions": [*most["actions"][:-1], SKIP]}
            yield "too-many-cards", most | {"actions": [*most["actions"], rules.on_others[0]]}

    def priced(self) -> Sequence[Values]:
        guesses = ((card, guess) for card in _ONE_OF_EACH for guess in self.rules.guesses(card))
        return [{"start": card, "actions": [guess]} for card, guess in guesses]

    def other_drafts(self) -> Iterator[Draft]:
        game = self.spec.game
        for card, guess in product(_ONE_OF_EACH, GUESSES):
            if guess in self.rules.guesses(card):
                yield core(f"{game}.win_chance", f"{guess}-on-{card}", card=card, guess=guess)
            elif card[0] in "A8K":
                name = f"{guess}-on-{card}"
                yield invalid(f"{game}.win_chance", name, "choice-refused", card=card, guess=guess)
                yield invalid(f"{game}.rtp", name, "choice-refused", start=card, actions=[guess])
        yield invalid(f"{game}.rtp", named("no-guess", {}), start="8H", actions=[SKIP])
