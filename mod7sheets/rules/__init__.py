"""The D6 MOD7 game.

A roll is the total of some d6, modulo 7: three dice for a major roll, and two for a minor one. It
succeeds if the roll plus a bonus meets or beats a target number (TN). `mod7` has the game's
figures, `card_text` the words of the rules card, and `odds` the text that the odds command shows.
"""
