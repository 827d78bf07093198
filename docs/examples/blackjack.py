"""Six-deck Blackjack in which the dealer hits soft 17, written as a house's own code might be."""

import hmac
import json
import sys
from collections.abc import Iterator
from decimal import Decimal
from itertools import count

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SHOE = [rank + suit for rank in RANKS for suit in "DHSC"] * 6
Hand = list[str]


def shuffled(server_seed: str, client_seed: str, nonce: str) -> Iterator[str]:
    shoe = list(SHOE)
    for cursor in count():
        message = f"{client_seed}:{int(nonce)}:{cursor}"
        digest = hmac.digest(server_seed.encode(), message.encode(), "sha256")
        for at in range(0, 32, 4):
            yield shoe.pop(int.from_bytes(digest[at : at + 4], "big") * len(shoe) >> 32)


def hard(cards: Hand) -> int:
    return sum(1 if card[0] == "A" else min(RANKS.index(card[:-1]) + 2, 10) for card in cards)


def total(cards: Hand) -> int:
    has_ace = any(card[0] == "A" for card in cards)
    return hard(cards) + 10 if has_ace and hard(cards) < 12 else hard(cards)


def play(shoe: Iterator[str], actions: list[str]) -> tuple[list[Hand], Decimal]:
    """The dealer's cards and each hand, and how many first stakes come back."""
    hands, dealer = [[next(shoe), next(shoe)]], [next(shoe), next(shoe)]
    is_insured = dealer[0][0] == "A" and actions.pop(0) == "insurance"
    if total(dealer) == 21:
        return [dealer, *hands], Decimal("1.5") * is_insured + (total(hands[0]) == 21)
    if total(hands[0]) == 21:
        return [dealer, *hands], Decimal("2.5")
    if actions[0] == "split":
        actions.pop(0)
        hands = [[card, next(shoe)] for card in hands[0]]
    stakes = []
    for hand in hands:
        action = "stand" if len(hands) == 2 and hand[0][0] == "A" else "hit"
        while action == "hit" and total(hand) < 21:
            if (action := actions.pop(0)) != "stand":
                hand.append(next(shoe))
        stakes.append(2 if action == "double" else 1)
    if any(total(hand) <= 21 for hand in hands):
        while total(dealer) < 17 or (total(dealer) == 17 and hard(dealer) == 7):
            dealer.append(next(shoe))
    to_beat = total(dealer) if total(dealer) <= 21 else 0
    back = sum(
        stake * ((total(hand) >= to_beat) + (total(hand) > to_beat))
        for hand, stake in zip(hands, stakes, strict=True)
        if total(hand) <= 21
    )
    return [dealer, *hands], Decimal(back)


for request in map(json.loads, sys.stdin):
    op, given = request["op"], request.get("input", {})
    output: object
    if op == "blackjack.round":
        actions = given.pop("actions")
        output = play(shuffled(**given), actions)[0]
    elif op == "blackjack.payout":
        output = str(Decimal(given["stake"]) * play(iter(given["cards"]), given["actions"])[1])
    elif op == "blackjack.total":
        output = total(given["cards"])
    else:
        ops = ["blackjack.round", "blackjack.payout", "blackjack.total"]
        output = {"name": "blackjack.py", "ops": ops}
    print(json.dumps({"seq": request["seq"], "output": output}), flush=True)
