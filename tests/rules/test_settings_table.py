import runpy

from tests.support import ROOT


def test_the_table_of_settings_is_not_stale():
    page = runpy.run_path(str(ROOT / "docs" / "settings_table.py"))["page"]()
    written = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    assert written == page, "run: python docs/settings_table.py"
