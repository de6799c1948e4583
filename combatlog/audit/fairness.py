"""Whether some d10 faces look fair."""

from collections.abc import Sequence
from math import erfc, exp, pi, sqrt

FALSE_ALARMS = 0.05
LEAST_DICE = 50  # five expected of each face, below which the chi-squared test is unsound

_MEAN, _VARIANCE = 5.5, 8.25


def p_value(faces: Sequence[int]) -> float:
    """From the count of each face, 1 to 10. Two tests share the risk of a false alarm."""
    return min(2 * min(_uneven(faces), _high_or_low(faces)), 1)


def _uneven(faces: Sequence[int]) -> float:
    """Pearson's test, which sees one favoured face. The tail is exact for 9 degrees of freedom."""
    expected = sum(faces) / 10
    x = sum((count - expected) ** 2 for count in faces) / expected
    series = 1 + x / 3 + x**2 / 15 + x**3 / 105
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * series


def _high_or_low(faces: Sequence[int]) -> float:
    """A Chernoff bound on the mean, which sees a slight lean sooner, and never overstates it."""
    dice = sum(faces)
    total = sum(face * count for face, count in enumerate(faces, start=1))
    return 2 * exp(-((total - _MEAN * dice) ** 2) / (2 * _VARIANCE * dice))
