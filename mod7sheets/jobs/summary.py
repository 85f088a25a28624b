"""What a run made, in the words that both the terminal and the web page use.

A `Sheet` is one kind of roll for one person, and seven of them may share a page. To a game master
a sheet is a piece of paper, so these sentences count pages and people, and never `Sheet`s.
"""

from collections.abc import Sequence

from ..figures import counted
from ..printing.wording import folding_steps
from ..sheets.members import Members
from ..sheets.person import name_list
from ..sheets.sheet import Sheet
from ..sheets.styles.language import built_in_language


def amount(sheets: Sequence[Sheet], pages: int) -> str:
    """Say how much was made: '6 pages for 6 people'. A text or screen file is counted in rolls."""
    if pages:
        size = counted(pages, "page")
    else:
        size = counted(sum(sheet.length for sheet in sheets), "roll")
    if not any(sheet.holder for sheet in sheets):
        return size
    return f"{size} {for_whom(sheets)}"


def for_whom(sheets: Sequence[Sheet]) -> str:
    """Say whose sheets these are, to follow a noun: 'for 6 people', 'for Ann' or 'with no name'."""
    names = {sheet.person for sheet in sheets if sheet.holder}
    if not names:
        return "with no name"
    people = f"{len(names):,} people" if len(names) > 1 else min(names).name
    if len(names) == 1 and "," in people:  # 'Smith, Jo' must not read as two.
        people = f"one person, called {people}"
    if all(sheet.holder for sheet in sheets):
        return f"for {people}"
    return f"for {people}, and some with no name"


def rolled_by(sheets: Sequence[Sheet], *, rolled_earlier: bool = False) -> str:
    """Return the sentence that says where the rolls came from, such as 'Rolled by random.org.'

    Sheets that were `rolled_earlier` are read from a file, which another computer may have made.
    """
    computer = "a computer" if rolled_earlier else "this computer"
    offline = {
        "secrets": f"by {computer}'s secure generator",
        "seed": "from a seed phrase",
        "file": "from a file of random numbers",
    }
    sources = dict.fromkeys(sheet.source for sheet in sheets)
    # Any other source is the name of a server: random.org, or one that stands in for it.
    phrases = [offline.get(source, f"by {source}") for source in sources]
    if len(phrases) == 1:
        return f"Rolled {phrases[0]}."
    return f"Rolled partly {' and partly '.join(phrases)}."


def folding_advice(sheets: Sequence[Sheet], pages: int) -> list[str]:
    """Return a line on how to fold a booklet, if any of the pages is one."""
    if pages and any(sheet.style.template.card.booklet for sheet in sheets):
        english = built_in_language("en").words("booklet")
        return [f"{english['cover.title']}: {' '.join(folding_steps(english))}"]
    return []


def about_leaving_strips(before: Members, after: Members) -> list[str]:
    """Return a sentence if anyone has gone from strips, which hide the next roll, to a page."""
    on_strips = {member.person for member in before.present if member.defaults.style.is_strips}
    moved = [
        member.person
        for member in after.present
        if member.person in on_strips and not member.defaults.style.is_strips
    ]
    if not moved:
        return []
    who = name_list(person for person in moved if person.name) or "a player"
    return [f"Only strips hide the next roll, so {who} can now see it coming."]
