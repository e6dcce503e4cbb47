"""The ways to read and print the one language."""

from typing import NamedTuple


class Dialect(NamedTuple):
    name: str
    folds_case: bool
    # Whether results print as `;Value 1: (a b)`.
    numbers_results: bool
    first_hash_number: int
    # Whether R7RS's answer stands where it differs from MIT's.
    follows_report: bool
    # Whether `#f` is `()`, as it was in MIT Scheme 7.
    false_is_empty: bool = False


DIALECTS = {
    dialect.name: dialect
    for dialect in (
        Dialect("handout", True, numbers_results=True, first_hash_number=1, follows_report=False),
        Dialect("mit", True, numbers_results=False, first_hash_number=12, follows_report=False),
        Dialect("r7rs", False, numbers_results=False, first_hash_number=12, follows_report=True),
        Dialect("mit7", True, True, first_hash_number=1, follows_report=False, false_is_empty=True),
    )
}
