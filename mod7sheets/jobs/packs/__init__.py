"""The life of a pack after it is made. docs/packs.md has the rules as users see them.

A manifest stores its people and their usual orders (see `sheets.members`), and the jobs read that.

    add, remove   the two jobs; `update` writes what either has changed
    seating       who is meant by each name, and `late_list`, who is new on a sign-up sheet
    giving        what each of them gets, now and from now on
    founding      what a newcomer is to get at each table, settled when the pack is made
    migration     the people of sheets that were stored without them
    opening       a pack from the files that the web page is given
"""
