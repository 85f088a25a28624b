"""The life of a pack after it is made. docs/packs.md has the rules as users see them.

    add, remove   the two jobs; `update` writes what either has changed
    gather        makes a pack again from whichever of its files were kept

`add` asks three questions, in this order:

    seating       Who is meant by each name?
    members       What are the usual dice of those in the pack?
    next_orders   So what does each of them get?

`late_list` is for a sign-up sheet that is exported again.
"""
