import pytest


@pytest.mark.parametrize(
    ("command", "seed", "words"),
    [
        ("pack", "dragon", "short enough to guess"),
        ("sheet", "dragon ", "ends with a space"),
        ("sheet", "dragon", ""),
        ("pack", "six words that have nothing in common", ""),
    ],
)
def test_a_seed_that_invites_trouble_gets_a_warning(run, command, seed, words):
    said = run(f"{command} --rolls 5 --seed", seed).stderr
    assert words in said if words else said == ""
