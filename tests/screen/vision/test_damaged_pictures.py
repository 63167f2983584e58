import pytest

from support import screen_damage as damage
from support.screen_damage import DAMAGES, damaged, verdict
from support.screen_pictures import classic

READABLE = [damage.none, damage.recolour, damage.tint, damage.dither, damage.jpeg, damage.scale]
CASES = [
    pytest.param(skin, kind, id=f"{skin.__name__}-{kind.__name__}")
    for skin, kinds in DAMAGES.items()
    for kind in kinds
]


@pytest.mark.parametrize(("skin", "kind"), CASES)
def test_a_damaged_picture_is_read_rightly_or_its_doubt_is_named_or_it_is_refused(skin, kind):
    verdicts = [verdict(damaged(kind, skin, seed)) for seed in range(3)]
    assert "wrong" not in verdicts
    if skin is classic and kind in READABLE:  # Refusing everything would not do.
        assert verdicts.count("right") >= 2
