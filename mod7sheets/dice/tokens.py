"""Cutting dice notation into tokens."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<number>[0-9]+)
    | (?P<label>\[[^\[\]]*\])
    | (?P<dash>[-\u2010-\u2015\u2212\ufe63\uff0d])
    | (?P<separator>[;&\n]|\band\b)
    | (?P<word>major|minor|digits|dis(?:advantage)?|adv(?:antage)?|fate|mod|min?|d[hl]|r[or]
      |!!|[<>]=|\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_SYNONYMS = {
    **{"w": "d", "fate": "f", "mi": "min", "rr": "r", "×": "*", "≥": ">=", "≤": "<="},
    **{"advantage": "adv", "disadvantage": "dis"},
}


class Token(NamedTuple):
    """`kind` is 'number', 'label', 'separator', 'end', or else the word or sign in usual form."""

    kind: str
    text: str
    start: int
    after_space: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokenize(text: str) -> list[Token]:
    """Every character but white space is in some token, and the last two tokens are 'end'."""
    tokens = []
    for match in _TOKEN.finditer(text):
        word, start = match[0].lower(), match.start()
        kinds = {"word": _SYNONYMS.get(word, word), "dash": "-"}
        kind = kinds.get(str(match.lastgroup), str(match.lastgroup))
        tokens.append(Token(kind, match[0], start, text[start - 1 : start].isspace()))
    return tokens + [Token("end", "", len(text), True)] * 2
