"""What the fields and counters of a player's banner stand for, in words."""

from oracle._rules.gacha.rulebook import PITY
from oracle._rules.gacha.spec import ANY, EXCHANGE, MADE, PLAYER, GachaSpec

_PITY = "the pulls since the last rare item"
_SWITCH = "true if the last rare item was not the wanted one, so that the next will be"
_MADE = "the pulls already made towards an exchange or a bonus"
_UNSAID = "not explained by the spec, which can do so under 'meanings'"


def counter_meanings(spec: GachaSpec) -> dict[str, str]:
    """For each counter that a start can give, words that complete "The counter NAME is"."""
    book, form = spec.book, spec.form
    has_pity = PITY in form.counts or len(book.rare_chances) > 1 or book.uses_pity
    usual = {PITY: _PITY} if has_pity else {}
    if form.is_flat:
        usual |= {name: _SWITCH for name, can_be_true in form.switches.items() if can_be_true}
    else:
        usual |= dict.fromkeys(book.counters, _UNSAID)
    if book.bonuses:
        usual[MADE] = _MADE
    return {name: book.meanings.get(name, words) for name, words in usual.items()}


def field_meanings(spec: GachaSpec) -> dict[str, str]:
    """The same for all that a banner can say: what it wants, then its counters."""
    items, form = spec.book.items, spec.form
    what = "different featured items of this kind" if form.players else "copies"
    fields = dict.fromkeys(items, f"how many {what} are wanted")
    if not form.is_flat and len(items) > 1:
        fields[ANY] = "how many of the wanted items are enough; all by default"
    if form.players:
        fields[PLAYER] = f"whose rates apply: {' or '.join(form.players)}"
    if form.exchange:
        fields[EXCHANGE] = f"the pulls that buy one featured item; {form.exchange:,} by default"
    return fields | counter_meanings(spec)
