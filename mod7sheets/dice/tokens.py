"""Cutting dice notation into tokens."""

import re
from typing import NamedTuple

COMPARISON_SIGNS = "=", ">=", "<=", "<", ">"  # The last two are read only to be refused.

# A face in quotes. Phones and word processors curl them.
QUOTED = '"(?:[^"]|"")*+"|[“„][^“”]*+[“”]'
# The faces in braces. Quotes count only where a face begins, so that 6" can be one.
_LIST = rf"\{{(?:(?<=[{{,\n])\s*+(?:{QUOTED})|[^}}])*+\}}?"

# A "word" is a keyword or a sign. Any other character is one too, for the parser to refuse.
_TOKEN = re.compile(
    rf"""(?P<number>[0-9]+)
    | (?P<label>\[[^\[\]]*\])
    | (?P<dash>[-\u2010-\u2015\u2212\ufe63\uff0d])
    | (?P<separator>[;\n]|\band\b)
    | (?P<deck>deck\s*{_LIST})
    | (?P<table>table2?{_LIST})
    | (?P<faces>(?:\b[dw][ ]+|[dw]){_LIST})
    | (?P<word>major|minor|digits|dis(?:advantage)?|adv(?:antage)?|fate|mod|min?|d[hl]|r[or]
      |coin|cards(?:54)?|!!|[<>]=|\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_SYNONYMS = {
    "w": "d",  # German: 3W20
    "fate": "f",
    "mi": "min",
    "rr": "r",
    "advantage": "adv",
    "disadvantage": "dis",
    "×": "*",
    "≥": ">=",
    "≤": "<=",
}


class Token(NamedTuple):
    """A number, word or sign.

    Attributes:
        kind: 'number', 'label', 'separator' or 'end'; 'faces' for all of d{…}, and 'deck' or
            'table' for all of theirs; or else the word or sign in its usual form. So 'W' has the
            kind 'd', and every sort of dash has the kind '-'.
        text: As it was typed.
        start: Its index in the whole text.
        after_space: Whether white space comes just before it.
    """

    kind: str
    text: str
    start: int
    after_space: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokenize(text: str) -> list[Token]:
    """Cut a text into tokens, with only its white space left out: '2D6 + 1' is 2, D, 6, + and 1.

    Two 'end' tokens follow, so that the parser can always look one token past the next.
    """
    tokens = []
    for match in _TOKEN.finditer(text):
        start = match.start()
        after_space = start > 0 and text[start - 1].isspace()
        tokens.append(Token(_kind(match), match[0], start, after_space))
    end = Token("end", "", len(text), after_space=True)
    return [*tokens, end, end]


def _kind(match: re.Match[str]) -> str:
    if match.lastgroup == "word":
        word = match[0].lower()
        return _SYNONYMS.get(word, word)
    if match.lastgroup == "dash":
        return "-"
    return str(match.lastgroup)
