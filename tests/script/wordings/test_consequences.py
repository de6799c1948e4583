"""What a line says that a blow did, it does only if the blow lands."""

import pytest

from tests.support import report


@pytest.mark.parametrize(("dice", "is_prone"), [("0s", False), ("2s; damage 1s; soak 2s", True)])
def test_a_miss_knocks_nobody_down(dice, is_prone):
    script = f"""
        character Tom: vampire
        character Deacon: mortal
        turn
        Tom punches Deacon and knocks him down; hit {dice}
    """
    assert ("prone" in report(script)["characters"]["Deacon"]["conditions"]) == is_prone
