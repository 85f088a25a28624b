"""The D6 MOD7 game: its tables, the text of the rules card, and the tables of odds."""
