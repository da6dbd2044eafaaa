from collections import Counter

from rules.dice import KeyedDice


def draws(secret=b"secret", key="post 1", sides=100):
    roller = KeyedDice(secret).roller(key)
    return [roller.die(sides) for _ in range(40)]


def test_the_same_key_rolls_the_same_and_any_other_does_not():
    assert draws() == draws()
    assert draws() != draws(key="post 2")
    assert draws(secret=b"x" * 99 + b"a") != draws(secret=b"x" * 99 + b"b")


def test_a_draw_keeps_its_height_on_another_die():
    assert draws(sides=20) == [(face + 4) // 5 for face in draws(sides=100)]


def test_between_is_a_shifted_die():
    roller = KeyedDice(b"secret").roller("post 1")
    assert [roller.between(-3, 4) for _ in range(40)] == [face - 4 for face in draws(sides=8)]


def test_successive_draws_are_even_and_independent():
    roller = KeyedDice(b"secret").roller("pairs")
    pairs = Counter((roller.die(6), roller.die(6)) for _ in range(36_000))
    assert len(pairs) == 36
    # The 99.9th percentile of chi-squared with 35 degrees of freedom.
    assert sum((seen - 1000) ** 2 / 1000 for seen in pairs.values()) < 66.6
