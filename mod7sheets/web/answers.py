"""What the page is told. It travels as JSON, with the content of files in base64."""

from typing import Literal, NamedTuple

from msgspec import Struct


class Download(NamedTuple):
    label: str
    name: str
    content: bytes


class ListedPerson(NamedTuple):
    """A row in the list of a pack's people. `extras` names their tables and their extra dice."""

    name: str
    group: str
    role: str
    game: str
    layout: str
    extras: str


class OpenPack(Struct):
    """The pack that the page holds, and sends with each later job.

    Attributes:
        lines: Sentences that describe it.
        people: Those who have not left.
        dice: The notation of each kind of roll, and what to call it.
        extras: The names of the random tables and the extra dice, which can be taken away.
    """

    name: str
    content: bytes
    lines: list[str]
    people: list[ListedPerson]
    dice: list[tuple[str, str]]
    extras: list[str]


class Check(Struct):
    """What came of checking one returned file. `pictures` are PNGs of its pages, with captions."""

    name: str
    status: Literal["ok", "changed", "unchecked"]
    line: str
    details: list[str] = []
    pictures: list[tuple[str, bytes]] = []


class Menu(Struct):
    """A drop-down menu.

    Attributes:
        options: Pairs of a value and its text.
        value: The one that is shown, or None if the menu is an open question.
        is_said: Whether the user has chosen that. Only then does the page send it.
        likely: For an open question, the value that the file speaks for, if any.
    """

    name: str
    label: str
    options: list[tuple[str, str]]
    value: str | None
    is_said: bool = False
    likely: str | None = None


class SignUp(Struct):
    """The top of a sign-up sheet, and how it is read.

    Attributes:
        rows: The number and the cells of each.
        columns: The menus for the row of headings, and for each use of a column.
        cells: A menu for each cell that is not understood.
        tabs: The name of each, and whether it is read.
        are_tabs_said: Whether the user has chosen the tabs. Only then does the page send them.
    """

    rows: list[tuple[int, list[str]]]
    columns: list[Menu]
    cells: list[Menu]
    tabs: list[tuple[str, bool]]
    are_tabs_said: bool


class TableTick(Struct):
    """A table in the user's notes. `about` says how it was read, or why it cannot be."""

    key: str
    is_ticked: bool
    about: str
    odds: str = ""


class Answer(Struct, omit_defaults=True):
    """The answer to any request. Only what applies is filled in.

    Attributes:
        errors: By field, or under "" if they have none.
        ways_out: For the errors of each field, pairs of a field and a value that would do.
        opened_from: The digest of the PDF that the pack was made from, if it was. To check that
            against it would be to compare it with itself.
    """

    errors: dict[str, str] = {}
    ways_out: dict[str, list[tuple[str, str]]] = {}
    lines: list[str] = []
    warnings: list[str] = []
    downloads: list[Download] = []
    pack: OpenPack | None = None
    opened_from: str = ""
    checks: list[Check] = []
    sign_up: SignUp | None = None
    people: list[str] = []
    tables: list[TableTick] = []
    preview: bytes = b""
    paper: str = ""
