import json
import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import islice, product, repeat
from pathlib import Path

import pytest

from mod7sheets import Order, Source, SourceError, deal_sheets, parse_dice
from mod7sheets.sheets.kind import PLAIN, blind_kind
from mod7sheets.sheets.sampling import EntropyPool, draw
from mod7sheets.sources.offline import SeedSupply
from mod7sheets.sources.supply import SheetIdentity

VECTORS = json.loads((Path(__file__).parents[1] / "data/vectors.json").read_text("utf-8"))


@pytest.mark.parametrize("case", VECTORS["from_bytes"], ids=lambda case: case["dice"])
def test_known_bytes_give_the_known_rolls(case):
    stream = iter(bytes.fromhex(case["bytes_hex"]))
    assert list(draw(stream, parse_dice(case["dice"]), len(case["rolls"]), PLAIN)) == case["rolls"]


@pytest.mark.parametrize("case", VECTORS["from_seed"], ids=lambda c: f"{c['dice']} {c['kind']}")
def test_a_seed_gives_the_known_rolls(case):
    blind = case["kind"] == "blind"
    order = Order(
        case["dice"],
        holder=case["holder"],
        count=case["number"],
        rolls=case["length"],
        blind=blind,
        cells=10,
    )
    sheet = deal_sheets(order, Source(seed=case["seed"]))[-1]
    rolls = [list(line) for line in sheet.lines] if blind else list(sheet.rolls)
    assert rolls[: len(case["first"])] == case["first"]
    assert rolls[-len(case["last"]) :] == case["last"]

    used = bytearray()
    identity = SheetIdentity(sheet.dice.spelling, sheet.kind.name, sheet.holder, sheet.number)
    stream = (used.append(byte) or byte for byte in SeedSupply(case["seed"]).stream(identity))
    draw(stream, sheet.dice, sheet.length, sheet.kind)
    assert used.hex().startswith(case["stream_starts_hex"])
    assert len(used) == case["bytes_used"]


def every_outcome(size, act):
    """What `act` gives for each run of `size` bytes, bar those that need more bytes.

    A small headroom makes rejections common and the runs few enough to list. The method is the
    same for any headroom.
    """
    outcomes = Counter()
    for data in product(range(256), repeat=size):
        try:
            outcomes[act(EntropyPool(iter(data), headroom=1))] += 1
        except StopIteration:
            continue
    return outcomes


def brute_force(count):
    return Counter(sum(throw) % 7 for throw in product(range(1, 7), repeat=count))


def shares(counts):
    return {key: Fraction(count, counts.total()) for key, count in counts.items()}


@pytest.mark.parametrize(("name", "count"), [("major", 3), ("minor", 2)])
def test_every_run_of_bytes_together_gives_exactly_the_odds(name, count):
    dice = parse_dice(name)
    outcomes = every_outcome(2, lambda pool: pool.rolls(dice, 1)[0])
    assert outcomes.total() > 60_000
    assert shares(outcomes) == shares(brute_force(count))


@pytest.mark.parametrize("n", [2, 3, 7, 100, 255])
def test_a_pick_is_exactly_even(n):
    assert shares(every_outcome(1, lambda pool: pool.pick(n))) == dict.fromkeys(
        range(n), Fraction(1, n)
    )


def rolls_from(dice, span):
    """Each value below `span` rolled once: by roll, the states left. Rejections are left out."""
    states = defaultdict(list)
    for value in range(span):
        pool = EntropyPool(iter(()), headroom=1)
        pool.value, pool.span = value, span
        try:
            states[pool.rolls(dice, 1)[0]].append((pool.value, pool.span))
        except StopIteration:
            continue
    return states


@pytest.mark.parametrize(("name", "count"), [("major", 3), ("minor", 2)])
def test_two_rolls_in_a_row_are_exactly_independent(name, count):
    dice, odds = parse_dice(name), shares(brute_force(count))
    firsts = rolls_from(dice, 50 * dice.throws + 17)
    assert shares(Counter({roll: len(left) for roll, left in firsts.items()})) == odds
    for left in firsts.values():
        # Whatever the first roll was, the pool is left exactly uniform...
        (span,) = {span for _, span in left}
        assert sorted(value for value, _ in left) == list(range(span))
        # ...and so the second roll has the dice's odds again.
        seconds = rolls_from(dice, span)
        assert shares(Counter({roll: len(rest) for roll, rest in seconds.items()})) == odds


@pytest.mark.parametrize("text", ["d6", "2d3", "2d6 mod 5", "3d2", "2d3kh1"])
def test_every_cell_of_every_blind_line_has_exactly_the_odds(text):
    dice = parse_dice(text)
    size, cells = blind_kind(dice, 10).cells, defaultdict(Counter)
    picks = [dice.throws, *range(size, 1, -1)]
    for script in product(*map(range, picks)):
        pool, answers = EntropyPool(iter(())), zip(picks, script, strict=True)
        pool.pick = lambda n, answers=answers: dict([next(answers)])[n]
        for place, cell in enumerate(pool.line(dice, blind_kind(dice, 10).cells)):
            cells[place][cell] += 1
    odds = {result: dice.chance(result) for result in dice.results}
    assert [shares(cells[place]) for place in range(size)] == [odds] * size


def unshuffled_lines(dice):
    for offset in range(dice.throws):
        pool, answers = EntropyPool(iter(())), iter([offset])
        pool.pick = lambda n, answers=answers: next(answers, n - 1)
        yield pool.line(dice, blind_kind(dice, 10).cells)


@pytest.mark.parametrize("text", ["major", "d20", "d100", "4dF", "4d6kh3", "d66"])
def test_blind_lines_together_have_exactly_the_odds_and_hide_little(text):
    dice = parse_dice(text)
    lines, size = list(unshuffled_lines(dice)), blind_kind(dice, 10).cells
    cells = Counter(cell for line in lines for cell in line)
    assert shares(cells) == {result: dice.chance(result) for result in dice.results}
    for line, target in product(lines, dice.results):
        seen = Fraction(sum(cell >= target for cell in line), size)
        assert abs(seen - dice.chance_at_least(target)) < Fraction(1, size)


def test_35_of_36_major_lines_hold_each_roll_once():
    even = Counter(line == [*range(7)] for line in unshuffled_lines(parse_dice("major")))
    assert shares(even)[True] == Fraction(35, 36)


def test_endless_rejections_mean_a_broken_source():
    with pytest.raises(SourceError, match="not random"):
        draw(repeat(255), parse_dice("major"), 1, PLAIN)


@pytest.mark.parametrize("text", ["d20", "d12"])
def test_with_20_cells_every_line_holds_each_face_once(text):
    dice = parse_dice(text)
    for offset in range(dice.throws):  # The shuffle only moves cells.
        pool, answers = EntropyPool(iter(())), iter([offset])
        pool.pick = lambda n, answers=answers: next(answers, 0)
        assert sorted(pool.line(dice, blind_kind(dice).cells)) == list(dice.results)


def test_only_lines_of_an_unusual_length_have_a_stream_of_their_own():
    def first_bytes(dice, cells):
        kind = blind_kind(parse_dice(dice), cells or 10).stream_name(parse_dice(dice))
        return bytes(islice(SeedSupply("s").stream(SheetIdentity(dice, kind, "", 1)), 8))

    assert first_bytes("d6", 20) == first_bytes("d6", 6) == first_bytes("d6", None)
    assert len({first_bytes("d20", cells) for cells in (None, 10, 5, 20)}) == 3


@pytest.mark.parametrize("case", VECTORS["faces_from_bytes"], ids=lambda case: case["dice"])
def test_known_bytes_give_the_known_faces(case):
    dice = parse_dice(case["dice"])
    rolls = draw(iter(bytes.fromhex(case["bytes_hex"])), dice, len(case["faces"]), PLAIN)
    assert list(map(dice.face, rolls)) == case["faces"]


@pytest.mark.parametrize(("deck", "orders"), [("deck{a,b,c,d}", 24), ("deck{a,b:2,c:2}", 30)])
def test_all_orders_of_a_small_deck_are_equally_likely(deck, orders):
    """Every state of a pool gives one shuffle, and the pool is large enough to need no byte."""
    dice, seen = parse_dice(deck), Counter()
    for value in range(120):
        pool = EntropyPool(iter(()), headroom=1)
        pool.value, pool.span = value, 120
        seen[tuple(pool.cards(dice, dice.deck_size))] += 1
    assert len(seen) == orders
    assert set(seen.values()) == {120 // orders}


@pytest.mark.parametrize(
    ("dice", "length", "bits"),
    [("d{yes:3,no}", 4000, 3245), ("d6 & d10 & d10", 1000, 9229), ("cards54", 540, 2361)],
)
def test_faces_cost_little_more_than_their_entropy(dice, length, bits):
    supply = iter(random.Random(1).randbytes(2000))
    draw(supply, parse_dice(dice), length, PLAIN)
    assert 8 * (2000 - len(list(supply))) == pytest.approx(bits, rel=0.03)
