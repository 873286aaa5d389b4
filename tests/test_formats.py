import pytest

from riskeval_gui.formats import write


@pytest.mark.parametrize(
    ("value", "style", "language", "written"),
    [
        (0.0004, "percent", "en", "0.04%"),
        (0.9997, "percent", "en", "99.97%"),
        (-0.0001, "difference", "en", "0.000"),
        (1e-7, "exact", "en", "0.0000001"),
        (0.0002, "p", "en", "< 0.001"),
        (3_213_600, "compact", "en", "3.21 M"),
        (3_213_600, "compact", "zh", "321 万"),
        (float("nan"), "money", "en", "–"),
    ],
)
def test_a_number_never_reads_as_what_it_is_not(value, style, language, written):
    assert write(value, style, language) == written
