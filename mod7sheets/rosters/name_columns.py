"""Finds the columns that have people's names. The most trusted kind of heading wins:

First name | Last name | Email      the first two, joined
Vorname | Name                      both, since "Name" is here the last name
Player | Nickname                   Player
Name | Name                         none, since neither is better
"""

from collections import defaultdict
from collections.abc import Sequence

from ..rows.row import Row
from .header import Tab
from .headings import NAME_MEANINGS, Meaning, is_bare_first_or_last, meaning_of, normalized

_IndexesByMeaning = defaultdict[Meaning | None, list[int]]


def find_name_columns(tab: Tab) -> list[int]:
    """Return the columns whose cells are joined to a name, or [] if that is unclear."""
    if tab.has_one_column:
        return [0]
    return _guess_name_columns(tab.header, tab.body) if tab.header else []


def _guess_name_columns(header: Row, body: Sequence[Row]) -> list[int]:
    """Return the columns of the most trusted kind that there is, or [] if two are equally good."""
    indexes = _possible_name_columns(header, body)
    first = indexes[Meaning.FIRST_NAME]
    last = indexes[Meaning.LAST_NAME]
    if not (first and last):  # A bare "First" or "Last" counts only beside the other half.
        first = [index for index in first if not is_bare_first_or_last(header.cell(index))]
        last = [index for index in last if not is_bare_first_or_last(header.cell(index))]

    # "Name" is trusted more than "Nom" and "Nombre", which more often mean half of a name.
    headed_name = [n for n in indexes[Meaning.NAME] if normalized(header.cell(n)) == "name"]
    headed_name_or_nom = headed_name or indexes[Meaning.NAME]

    # Beside a first name, "Name" is the last name, and the other way round.
    has_one_half = (len(first) == 1 and not last) or (last and not first)
    if len(headed_name_or_nom) == 1 and has_one_half:
        # But some forms have "First name" as well as a whole "Name": Ann | Ann Lee. Under
        # "Nombre", two words may be two first names, so this is no sign there.
        if headed_name and _has_whole_names(body, headed_name[0]):
            return headed_name
        return first + headed_name_or_nom + last

    most_trusted_first = (
        headed_name,
        indexes[Meaning.COMMON_FULL_NAME] + indexes[Meaning.COMMON_PERSON],  # Your name; Player
        headed_name_or_nom,
        indexes[Meaning.FULL_NAME],  # Student name
        indexes[Meaning.PERSON],  # Guest
    )
    for whole_names in most_trusted_first:
        if len(whole_names) == 1:
            return whole_names
        if len(whole_names) > 1:
            return []

    # Two columns of last names are usual in Spanish. Two of first names may be two people.
    if len(first) > 1:
        return []
    if first or last:
        return first + last
    return indexes[Meaning.NICKNAME][:1]


def _possible_name_columns(header: Row, body: Sequence[Row]) -> _IndexesByMeaning:
    """Return the columns with headings for names, by meaning.

    Forms often have such a column that nobody filled in. It counts only if they are all empty.
    """
    every: _IndexesByMeaning = defaultdict(list)
    for index, heading in enumerate(header.cells):
        every[meaning_of(heading)].append(index)
    filled: _IndexesByMeaning = defaultdict(list)
    for meaning in NAME_MEANINGS:
        for index in every[meaning]:
            if any(row.cell(index) for row in body):
                filled[meaning].append(index)
    return filled or every


def _has_whole_names(body: Sequence[Row], index: int) -> bool:
    """Return whether every name in a column has two words or more."""
    return all(" " in row.cell(index) for row in body if row.cell(index))
