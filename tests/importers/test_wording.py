import pytest

from combatlog.importers.fights.wording import gist_of, is_ranged, weapon_in


@pytest.mark.parametrize("said", ["Rook pistol-whipped Ruiz", "I pistol-whip him"])
def test_a_pistol_whipping_is_a_blow_and_no_shot(said):
    assert (gist_of(said).role, weapon_in(said), is_ranged(said)) == ("hit", None, False)


def test_a_pistol_is_still_a_gun():
    assert is_ranged("Rook draws his pistol on Ruiz")
