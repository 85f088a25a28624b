"""From a sign-up sheet to seats.

People bring whatever their form or spreadsheet saved. Each column that is recognised is used, and
all that is not understood is asked about in one refusal. docs/rosters.md has the rules.

1. `roster` holds the file, and what the user has said about it.
2. `tabs` picks the tabs or the delimiter, and `header` finds the header row. `headings` knows what
   each heading means.
3. `columns` decides what each column is used for.
4. `people` reads a person from each row. `answers` knows what their cells mean.
5. `sign_ups` leaves out those who are not coming and the repeats, and gives each other a seat.
"""
