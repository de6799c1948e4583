import sys

import pytest

from combatlog.cli import terminal


@pytest.mark.parametrize("is_old_windows", [False, True])
def test_colour_goes_only_to_a_terminal_that_can_show_it(monkeypatch, is_old_windows):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(terminal, "detect_legacy_windows", lambda: is_old_windows)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = terminal.Screen().rendered(terminal.text(("Rook", "bold")))
    assert shown == ("Rook\n" if is_old_windows else "\x1b[1mRook\x1b[0m\n")
