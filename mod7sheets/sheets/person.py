"""A person is a name and a group, so two Sam Smiths at different tables are two people.

Sheets are still numbered by the name alone, since a seed's rolls depend on that number.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..errors import Field, InputError, one_of, quoted
from ..figures import first_few

MAX_NAMED = 10  # people in one message
NUMBERED_GROUP = re.compile(r"^(\D+) ([0-9]+)$")  # "Table 4", but not "Kids 5 to 8"
LIST_MARK = re.compile(r"^([0-9]{1,5}[.)] ?|[-*•] )(?=\D)")  # as in "1. Ann Lee"


class Person(NamedTuple):
    """Someone's name, and their group, such as 'Table 4'. Either may be empty.

    Sheets with no name belong to a person whose name is empty.
    """

    name: str
    group: str = ""

    def __str__(self) -> str:
        """Return the person as the user would type them: 'Sam Smith, Table 4'."""
        return ", ".join(filter(None, self))

    @property
    def in_a_list(self) -> str:
        """The person as 'Sam Smith (Table 4)', for where commas stand between people."""
        return f"{self.name} ({self.group})" if self.group else self.name


def name_list(people: Iterable[Person]) -> str:
    """List some people for a message: 'Ann, Sam (Table 4) and 3 more'."""
    return first_few([person.in_a_list for person in people], MAX_NAMED)


def only_person(people: Sequence[Person], typed: str, field: Field) -> Person:
    """Return the only one of `people`.

    If the `typed` name fits several, refuse it and offer each.
    """
    if len(people) > 1:
        raise InputError(
            f"{quoted(typed)} could be {name_list(people)}; say which, with their table.",
            field,
            [one_of(field, [str(person) for person in people[:MAX_NAMED]])],
        )
    return people[0]


def spelling_key(typed: str) -> str:
    """Return a key for comparing names or groups, in which case and kinds of apostrophe
    are lost.
    """
    return unicodedata.normalize("NFC", typed).strip().casefold().replace("\u2019", "'")


def group_spellings(group: str) -> set[str]:
    """Return the keys by which a group may be typed. 'Table 4' is also '4'."""
    return {spelling_key(group), *(number for _, number in NUMBERED_GROUP.findall(group))}


class NameIndex:
    """An index of people, to find them by what a user has typed."""

    def __init__(self, people: Iterable[Person]) -> None:
        self.people = [person for person in dict.fromkeys(people) if person.name]
        self._by_spelling: dict[str, list[Person]] = defaultdict(list)
        for person in self.people:
            # Up to format 3, a name from a numbered list kept its number.
            spellings = {person.name, LIST_MARK.sub("", person.name)}
            for group in group_spellings(person.group):
                typed = Person(person.name, group)
                spellings |= {str(typed), typed.in_a_list}
            for key in set(map(spelling_key, spellings)):
                self._by_spelling[key].append(person)

    def namesakes(self, name: str) -> list[Person]:
        """Return everyone who has this name.

        Letter case counts only if it tells two people apart.
        """
        alike = self._by_spelling.get(spelling_key(name), [])
        exact = [person for person in alike if name in (person.name, str(person), person.in_a_list)]
        return exact or alike

    def called(self, typed: str) -> list[Person]:
        """Return the people whom 'Sam', 'Sam, Table 4' or 'Sam (Table 4)' may mean.

        If a Sam has no group, 'Sam' is that one alone, since there is no other way to name them.
        """
        typed = unicodedata.normalize("NFC", typed).strip()
        found = self.namesakes(typed)
        return [person for person in found if not person.group] or found

    def at(self, group: str) -> list[Person]:
        """Return the people who are in this group."""
        return [one for one in self.people if spelling_key(group) in group_spellings(one.group)]


def group_sort_key(group: str) -> tuple[bool, list[tuple[bool, int, str]]]:
    """Return a key that sorts Table 2 before Table 10, numbers before words, and no group last."""
    parts = []
    for digits, word in re.findall(r"([0-9]+)|([^0-9]+)", group.casefold()):
        is_word = not digits
        parts.append((is_word, 0 if is_word else int(digits), word))
    has_no_group = not parts
    return has_no_group, parts
