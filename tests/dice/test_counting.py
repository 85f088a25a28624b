from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mod7sheets import parse_dice

# As published on Sycarion Diversions: each roll's own chance, then that of this or more.
PUBLISHED = {
    "major": (
        "0.138888889 0.143518519 0.143518519 0.143518519 0.143518519 0.143518519 0.143518519",
        "1.000000000 0.861111111 0.717592593 0.574074074 0.430555556 0.287037037 0.143518519",
    ),
    "minor": (
        "0.166666667 0.138888889 0.138888889 0.138888889 0.138888889 0.138888889 0.138888889",
        "1.000000000 0.833333333 0.694444444 0.555555556 0.416666667 0.277777778 0.138888889",
    ),
}


def ways(text):
    dice = parse_dice(text)
    return dict(zip(dice.results, dice.ways, strict=True))


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_authors_chances_come_out_to_nine_places(name):
    dice = parse_dice(name)
    chances = dice.chance, dice.chance_at_least
    computed = [" ".join(f"{float(chance(roll)):.9f}" for roll in range(7)) for chance in chances]
    assert tuple(computed) == PUBLISHED[name]


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(
    st.integers(1, 7),
    st.sampled_from([2, 3, 4, 6, 10, 20, "F"]),
    st.sampled_from(["", "kh", "kl"]),
    st.integers(1, 7),
    st.integers(-12, 12),
    st.none() | st.integers(2, 15),
)
def test_odds_agree_with_icepool(count, sides, end, keep, modifier, mod):
    keep = min(keep, count)
    die = icepool.Die([-1, 0, 1]) if sides == "F" else icepool.d(sides)
    kept = {"kh": die.highest, "kl": die.lowest}.get(end)
    oracle = (kept(count, keep) if kept else count @ die) + modifier
    oracle = oracle % mod if mod else oracle
    dice = parse_dice(
        f"{count}d{sides}{end}{keep if end else ''}{modifier:+}{f' mod {mod}' if mod else ''}"
    )
    assert dice.throws == len(die) ** count
    assert {result: dice.chance(result) for result in dice.results} == {
        result: Fraction(quantity, oracle.denominator()) for result, quantity in oracle.items()
    }


def test_d66_is_tens_and_units():
    assert ways("d66") == Counter(10 * a + b for a, b in product(range(1, 7), repeat=2))


@pytest.mark.parametrize(
    ("text", "throws", "lowest", "highest", "ways_to_highest"),
    [
        ("100d6", 6**100, 100, 600, 1),
        ("d1000", 1000, 1, 1000, 1),
        ("20d20kh3", 20**20, 3, 60, 20**20 - 19**20 - 20 * 19**19 - 190 * 19**18),
    ],
    ids=lambda value: str(value)[:10],
)
def test_large_dice_are_counted_exactly(text, throws, lowest, highest, ways_to_highest):
    counted = ways(text)
    assert sum(counted.values()) == throws
    assert min(counted) == lowest
    assert max(counted) == highest
    assert counted[highest] == ways_to_highest
