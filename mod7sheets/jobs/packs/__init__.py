"""What happens to a pack after it is made. docs/packs.md has the rules as users see them.

A pack's manifest stores its people and the orders that each gets by default (`sheets.members`).

    contents        opens a pack: its sheets, and its people
    inference       works out the people of sheets that come with no manifest
    migration       brings the people of a pack in an older format up to date
    uploads         makes one zip of the files that the web page is given

    add             the job that deals more sheets
    name_matching   finds who is meant by each name
    late_sign_ups   finds who is new on a sign-up sheet
    new_orders      decides what each of them gets, now and from now on
    newcomers       decides, when a pack is made, what those who join it later will get
    table_rules     decides who gets a random table

    remove          the jobs that take people or rolls out of a pack
    update          draws the files that `add` or `remove` has changed
"""
