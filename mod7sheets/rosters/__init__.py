"""Reads a sign-up sheet, and returns the people on it. docs/rosters.md has the rules.

People bring whatever their form or spreadsheet saved. Each column that is recognised is used, and
all that is not understood is asked about in one refusal.

Start with `sign_ups`, which is the way in. A file passes through these modules in turn:

    roster      holds the file, and what the user has said about it
    tabs        chooses the tabs that have people; `header` finds each one's row of headings
    columns     decides what each column is used for; `name_columns` finds those of the names
    people      reads a person from each row
    meanings    reads their status, role, game and language, and asks about other answers
    repeats     settles which rows with one name are one sign-up, and which are two people
    summary     says how the sheet was read

`words` lists every word that is known, in all languages. `headings` and `answers` apply it.
"""
