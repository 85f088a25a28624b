"""Who gets a random table. Tables are the game master's secrets, so no player gets one by chance.

- Tables go to game masters.
- In a pack with no game master, they go on the *tables page*, which has no name and no game. The
  first game master to join takes it over.
- A player gets a table only on purpose: as the only person in a new pack, or by being named with
  no game master and no sign-up sheet beside them.
- No player inherits a table on joining. `newcomers` sees to that.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...dice.notation import LabelledDice
from ...errors import quoted
from ...figures import first_few
from ...sheets.members import DefaultOrders, GroupAndRole, Member, Members
from ...sheets.order import Order
from ...sheets.person import MAX_NAMED, Person, name_list


def new_tables_page(tables: Sequence[LabelledDice], like: Order) -> Member:
    """Return the member that stands for a tables page, in the layout and language of `like`.

    It has the game master's role, so that it never shares a page or a file with players' sheets.
    """
    style = replace(like.style, game=None, together=True)
    model = replace(like, holder="", group="", gm=True, style=style)
    return Member(Person(""), DefaultOrders(tuple(model.for_dice(tables))))


def tables_page_of(members: Members) -> Member | None:
    return next((member for member in members.present if member.is_tables_page), None)


def has_named_gm(members: Members) -> bool:
    return any(member.defaults.is_gm for member in members.named)


def give_to_unnamed_gm(members: Members, tables: Sequence[LabelledDice]) -> tuple[Member, Members]:
    """Give tables to a pack in which no game master is named.

    They go to the pack's tables page or its unnamed game master. If it has neither, it gets a
    tables page. Returns that member as it is afterwards, and all the members.
    """
    for index, member in enumerate(members.people):
        is_unnamed_gm = not member.person.name and member.defaults.is_gm
        if (is_unnamed_gm or member.is_tables_page) and not member.has_left:
            people = list(members.people)
            people[index] = member._replace(defaults=member.defaults.with_extras(tables))
            return people[index], members._replace(people=people)
    players_order = members.newcomer_defaults[GroupAndRole("", is_gm=False)].orders[0]
    page = new_tables_page(tables, like=replace(players_order, count=1, rolls=None))
    return page, members._replace(people=[*members.people, page])


def with_newcomer_tables_updated(members: Members, tables: Sequence[LabelledDice]) -> Members:
    """Return the members, with `tables` in place of any old versions that a newcomer would get.

    An old version stays for as long as a game master has it, since at a convention two of them
    may each have a table called Weather.
    """
    gms_tables = {
        table.key
        for member in members.present
        if member.defaults.is_gm
        for table in member.defaults.random_tables
    }
    newcomers = dict(members.newcomer_defaults)
    for joining_as, defaults in members.newcomer_defaults.items():
        if not joining_as.is_gm:
            continue
        for table in tables:
            old_versions = defaults.tables_replaced_by([table])
            a_gm_has_old_version = any(old.key in gms_tables for old in old_versions)
            if old_versions and table.key in gms_tables and not a_gm_has_old_version:
                newcomers[joining_as] = newcomers[joining_as].with_extras([table])
    return members._replace(newcomer_defaults=newcomers)


def describe_recipients(recipients: Sequence[Member]) -> str:
    """Return the sentence of a summary that says who has got the random tables of a run."""
    if not recipients:
        return (
            "Nobody gets the random tables, since they are for game masters, and no game master "
            "gets sheets in this run. To give them to the pack's game masters, add them by "
            "themselves, with no names and no sign-up sheet."
        )
    if recipients[0].is_tables_page:
        return "With no game master, the random tables go on a page of their own, with no name."
    if not recipients[0].person.name:
        return "The random tables go on the game master's page."
    names = name_list(member.person for member in recipients)
    if recipients[0].defaults.is_gm:
        return f"The random tables go to {names}, and to no player."
    who_plays = "who is a player" if len(recipients) == 1 else "who are players"
    return f"The random tables go to {names}, {who_plays}."


def describe_replacements(
    before: Members, recipients: Sequence[Member], tables: Sequence[LabelledDice]
) -> list[str]:
    """Return a sentence for a summary if a table has taken the place of one with its title."""
    people = {member.person for member in recipients}
    titles = [
        quoted(old.label)
        for member in before.present
        if member.person in people
        for old in member.defaults.tables_replaced_by(tables)
    ]
    if not titles:
        return []
    listed_titles = first_few(list(dict.fromkeys(titles)), MAX_NAMED)
    return [f"From now on, the new table takes the place of the old one called {listed_titles}."]
