"""From tokens to a tree, by recursive descent.

    dice     = sum ["mod" number]
    sum      = product {("+" | "-") product}
    product  = {"+" | "-"} atom {("*" | "x") atom}
    atom     = number | "(" sum ")" | "{" sum {"," sum} "}" keep | pool
    pool     = [number] faces ("digits" | die use)
    faces    = "d" (number | "F" | "%" | list of numbers)
    die      = {("r" | "ro") compared} ["min" number] ["!" | "!!"]
    use      = [compared | "adv" | "dis" | keep]
    keep     = "k" ["h" | "l"] [number] | ("dl" | "dh") [number] | "d" number | "-" ("L" | "H")
    compared = ["=" | ">=" | "<="] number

Square brackets mark what may be left out, and braces what may come any number of times.

Where well-known dice tools read a form differently, it is refused with each reading spelt out.
`unclear` has the words for that.
"""

import operator
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NoReturn

from .. import limits
from ..errors import Doubt, Field, InputError, quoted
from . import unclear
from .face_lists import BUILT_IN, FaceList, read_list
from .tokens import COMPARISON_SIGNS, Token
from .tree import Die, Digits, Pool, Sum, Term, added, best

EXAMPLES = 'try major, minor, d6, d20+5, d%, 4dF, 4d6kh3, d20+d4, d6!, 5d10>=8 or "4d6 mod 7"'
MAX_DICE = 100
MAX_NESTING = 8
LISTS = "faces", "deck", "table", *BUILT_IN  # the kinds of token that stand for a list of faces

_MAX_NUMBER_LENGTH = 9  # digits
_COMPARISONS = {"=": operator.eq, ">=": operator.ge, "<=": operator.le}
_ARITHMETIC = "+", "-", "*", "x", "mod", "!", "!!", "k", "adv", "dis", *COMPARISON_SIGNS
_LIST_OF_NUMBERS = re.compile(r"(?<=[dw])\{[^}]*\}", re.IGNORECASE)


class Parser:
    """A reader that takes expressions from `tokens`, one after another."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        self._text = text
        self._tokens = tokens
        self._at = 0  # the index of the next token
        self._expression_start = 0  # the index of the first token of the expression being read
        self._open_brackets = 0
        # Forms that are read here, since stored dice may have them, but that cannot be typed.
        self.doubts: list[Doubt] = []

    @property
    def next(self) -> Token:
        return self._tokens[self._at]

    @property
    def _after_next(self) -> Token:
        return self._tokens[self._at + 1]

    @property
    def _previous(self) -> Token:
        return self._tokens[self._at - 1]

    def take(self, *kinds: str) -> Token | None:
        """Step past the next token and return it, if it is of one of these kinds."""
        token = self.next
        if token.kind not in kinds:
            return None
        self._at += 1
        return token

    def _expect(self, kind: str) -> Token:
        """Take the next token, which must be of this kind."""
        token = self.take(kind)
        if token is None:
            self.unknown()
        return token

    def refuse(
        self, problem: str, advice: str = EXAMPLES, at: Token | None = None, field: Field = "dice"
    ) -> NoReturn:
        """Raise "<text> <problem>, at <place>; <advice>." By default, `at` is the next token."""
        at = at or self.next
        place = f"{quoted(at.text, 12)} (character {at.start + 1})" if at.text else "its end"
        raise InputError(f"{quoted(self._text, 100)} {problem}, at {place}; {advice}.", field)

    def _doubt(self, first: Token, readings: Mapping[str, str]) -> None:
        """Note that what was read from `first` on has these readings, if there are any."""
        if readings:
            self.doubts.append(unclear.doubt(self._text, first, self._previous, readings))

    def unknown(self) -> NoReturn:
        """Refuse the next token, for which the grammar has no place."""
        if self.next.kind in COMPARISON_SIGNS:
            self._refuse_total(self.next)
        if advice := unclear.likely_meaning(self._text, self.next):
            self._refuse_words(advice)
        self.refuse("is not a dice roll", "try something like 2d6+1")

    def _refuse_words(self, advice: str) -> NoReturn:
        """Refuse a roll that is written in words. The advice says more than a place would."""
        raise InputError(f"{quoted(self._text, 100)} is not a dice roll; {advice}.", "dice")

    def words(self) -> FaceList | None:
        """words = "coin" | "cards" | "cards54" | ("deck" | "table" ["2"] | "d") list

        Takes nothing if the next token is none of these. A list of numbers is left for `dice`.
        """
        token = self.next
        if token.kind not in LISTS:
            return None
        faces = self._face_list(token)
        if faces.is_numbers:
            return None
        self._at += 1
        self._doubt(token, faces.readings)
        if self.next.kind in _ARITHMETIC:
            self._refuse_arithmetic(self.next)
        return faces

    def _face_list(self, token: Token) -> FaceList:
        if token.kind in BUILT_IN:
            return FaceList(BUILT_IN[token.kind], is_numbers=False)
        return read_list(token, self.refuse)

    def _refuse_arithmetic(self, at: Token) -> NoReturn:
        advice = "take one at a time, or set dice side by side, as in coin & coin"
        self.refuse("does arithmetic with words or cards", advice, at)

    def dice(self) -> tuple[Sum, int]:
        """dice = sum ["mod" number]

        Returns the sum and the mod, which is 0 if there is none.
        """
        self._expression_start = self._at
        first = self.next
        tree = self._sum()
        mod = 0
        if word := self.take("mod"):
            mod = self._number()
            if not 2 <= mod <= limits.SIDES:
                self.refuse(f"needs a mod from 2 to {limits.SIDES:,}", at=word)
        typed = self._text[first.start : self._previous.end]
        if typed.lower().replace(" ", "") == "d6mod7":
            self.doubts.append(unclear.game_or_one_die(typed))
        if _length(typed) > limits.DICE_LENGTH:
            self.refuse(f"is longer than {limits.DICE_LENGTH} characters", at=first)
        if not tree.terms:
            self.refuse("has no die in it", at=first)
        self._check_size(tree, first)
        return tree, mod

    def _check_size(self, tree: Sum, at: Token) -> None:
        """Refuse a sum whose results, or whose work of counting, would pass the limits."""
        # Pools that were each small enough may since have been joined: 60d6+60d6 is 120d6.
        for _, term in tree.terms:
            if isinstance(term, Pool):
                self._check_pool(term.count, len(term.die.faces), at)
        size = tree.size()
        factors = (abs(factor) for factor, _ in tree.terms)
        if max(-size.low, size.high, abs(tree.constant), *factors) > limits.RESULT:
            self.refuse(f"goes past the limit of {limits.RESULT:,} for a result", at=at)
        # The spelling is stored and read back, so it too must be short enough, with any mod.
        longest_spelling = limits.DICE_LENGTH - len(f" mod {limits.SIDES}")
        if size.work > limits.DICE_WORK or _length(str(tree)) > longest_spelling:
            self.refuse("has odds that would take too long to work out", at=at)

    def _check_pool(self, count: int, sides: int, at: Token) -> None:
        if count < 1 or sides < 2:
            self.refuse("needs at least one die, with at least two sides", at=at)
        if count > MAX_DICE or count * sides > limits.SIDES:
            self.refuse(
                f"is past the limit of {MAX_DICE} dice, or {limits.SIDES:,} sides in all", at=at
            )

    def _sum(self) -> Sum:
        """sum = product {("+" | "-") product}

        The sign between two products is left for the second to read as its own.
        """
        start = self._at
        parts = [self._product(before=Sum())]
        while self.next.kind in ("+", "-"):
            parts.append(self._product(before=parts[-1]))
            # Stop early on a huge text. Each token is at least one character.
            if self._at - self._expression_start > limits.DICE_LENGTH:
                self.refuse(f"is longer than {limits.DICE_LENGTH} characters")
        if comparison := unclear.comparison_beside_arithmetic(self._tokens[start : self._at]):
            advice = "put the dice that are counted in brackets, as in (5d10>=8)+1"
            self.refuse("could count successes or test the total", advice, comparison)
        return added(parts)

    def _product(self, before: Sum) -> Sum:
        """product = {"+" | "-"} atom {("*" | "x") atom}"""
        is_first = self._at == self._expression_start
        first = self.next
        signs = ""
        while token := self.take("+", "-"):
            signs += token.kind
        tree = self._atom()
        if is_first:
            self._doubt(first, unclear.leading_sign_readings(signs, tree))
        else:
            self._doubt(first, unclear.doubled_sign_readings(signs, tree, before))
        while times := self.take("*", "x"):
            tree = self._multiplied(tree, self._atom(), times)
            self._check_size(tree, times)
        return tree.times((-1) ** signs.count("-"))

    def _multiplied(self, left: Sum, right: Sum, times: Token) -> Sum:
        """Return the product of two sums, of which one must be a plain number: 3d6*10 or 10*3d6."""
        if right.terms and not left.terms:
            return self._multiplied(right, left, times)
        if right.terms or right.constant == 0:
            self.refuse("can multiply only by a whole number other than 0", at=times)
        return left.times(right.constant)

    def _atom(self) -> Sum:
        """atom = number | "(" sum ")" | "{" sum {"," sum} "}" keep | pool"""
        if bracket := self.take("("):
            return self._inside_brackets(bracket, ")")[0]
        if bracket := self.take("{"):
            return self._group(self._inside_brackets(bracket, "}"), bracket)
        if self.next.kind == "number" and not self._next_is_count():
            return Sum(constant=self._number())
        return _sum_of_one(self._pool())

    def _next_is_count(self) -> bool:
        """Return whether the number that comes next says how many dice to throw.

        A space may follow a count only at the start of an expression. So `4 d6` is one roll, but
        `2d6+1 d20` is a list of two.
        """
        if self._after_next.kind not in ("d", *LISTS):
            return False
        return self._at == self._expression_start or not self._after_next.after_space

    def _inside_brackets(self, opening: Token, closing: str) -> list[Sum]:
        """Read sum ")", or sum {"," sum} "}", once the opening bracket has been taken."""
        self._open_brackets += 1
        if self._open_brackets > MAX_NESTING:
            self.refuse(f"has more than {MAX_NESTING} brackets inside one another", at=opening)
        parts = [self._sum()]
        while closing == "}" and len(parts) < MAX_DICE and self.take(","):
            parts.append(self._sum())
        self._expect(closing)
        self._open_brackets -= 1
        return parts

    def _group(self, parts: list[Sum], bracket: Token) -> Sum:
        """Read the keep that follows "{" sum {"," sum} "}".

        It must keep exactly one of the parts.
        """
        keep = self._keep(len(parts))
        has_dice = any(part.terms for part in parts)
        if abs(keep) != 1 or not has_dice:
            self.refuse("must keep one of several dice", "write it like {d8,d6}kh1", bracket)
        for part in parts:
            self._check_size(part, bracket)
        return _sum_of_one(best(parts, sign=keep))

    def _pool(self) -> Term:
        """pool = [number] faces ("digits" | die use)"""
        first = self.next
        has_count = first.kind == "number"
        count = self._number() if has_count else 1
        faces = self._faces(has_count)
        self._check_pool(count, len(faces), first)
        if not has_count and Die(faces).is_ordinary:
            self._doubt(first, unclear.digit_readings(len(faces)))
        if faces == range(1, 67):  # By custom, d66 is two d6 that are read as tens and units.
            if count > 1:
                self.refuse("is unclear, since d66 is itself two dice", "write d66+d66", first)
            self._keep(1)  # Step past a keep that changes nothing, as in d66kh1.
            return Digits(2, 6)
        if word := self.take("digits"):
            if not Die(faces).is_ordinary or faces[-1] > 9 or count > 6:
                self.refuse("can read up to six dice, of up to nine sides, as digits", at=word)
            return Digits(count, len(faces)) if count > 1 else Pool(1, Die(faces))
        pool = self._use(count, self._die(faces))
        self._check_x_means_times(faces)
        return pool

    def _check_x_means_times(self, faces: Sequence[int]) -> None:
        """Refuse d10x10, which to some tools explodes on a 10. 3d6x10 is clear: a d6 has no 10."""
        times = self.next
        number = self._after_next
        if times.kind != "x" or number.kind != "number":
            return
        # Cut short, since `int` fails on thousands of digits. `_number` refuses those later.
        if int(number.text[: _MAX_NUMBER_LENGTH + 1]) in faces:
            options = unclear.respelt(self._text, times, number, f"*{number.text}", "!")
            self.refuse("is unclear, since some tools read x as exploding", options)

    def _faces(self, has_count: bool) -> Sequence[int]:
        """faces = "d" (number | "F" | "%" | list of numbers)"""
        if token := self.take(*LISTS):
            faces = self._face_list(token)
            if not faces.is_numbers:
                self._refuse_arithmetic(token)
            return faces.numbers()
        letter = self._expect("d")
        if self.take("f"):
            return range(-1, 2)
        if self.take("%"):
            return range(1, 101)
        sides = self._optional_number()
        if sides is None:
            # The D6 System writes 3D and 3D+2 for six-sided dice. A bare 3d is likely unfinished.
            if has_count and (letter.text == "D" or self.next.kind in ("+", "-")):
                return range(1, 7)
            # The w of "d20 with advantage" is no German die.
            if advice := unclear.likely_meaning(self._text, self.next):
                self._refuse_words(advice)
            self.refuse("lacks the number of sides")
        if self._previous.text == "00":  # d00 is another way to write d100.
            return range(1, 101)
        return range(1, sides + 1)

    def _die(self, faces: Sequence[int]) -> Die:
        """die = {("r" | "ro") compared} ["min" number] ["!" | "!!"]"""
        die = Die(faces)
        while word := self.take("r", "ro"):
            die = self._with_reroll(die, word)
        if word := self.take("min"):
            minimum = self._number()
            if minimum not in faces or not die.is_ordinary:
                problem = "needs a minimum that is on a numbered die"
                self.refuse(problem, "write it like 4d6min3", word)
            if minimum > 1:  # A minimum of 1 changes nothing.
                die = replace(die, minimum=minimum)
        if mark := self.take("!", "!!"):
            has_other_rules = die != Die(faces)
            if has_other_rules or not die.is_ordinary or self.next.kind in COMPARISON_SIGNS:
                advice = "use ! only on ordinary dice, as in 3d6!"
                self.refuse("is unclear, since tools explode such dice differently", advice, mark)
            die = replace(die, explodes=True)
        return die

    def _with_reroll(self, die: Die, word: Token) -> Die:
        """Read the comparison after an "r" or "ro" (`word`), and return the die with that rule."""
        once = word.kind == "ro"
        named = self._compared(die.faces)
        rerolled = die.rerolled | named
        mixes_r_and_ro = bool(die.rerolled) and die.rerolls_once != once
        # A 0 may be named twice, since `Die` spells d{-1,0,1,2}r<=0r2 with r<=0r0r2.
        adds_no_face = rerolled == die.rerolled and named != {0}
        leaves_no_face = rerolled == set(die.faces)
        if mixes_r_and_ro or adds_no_face or leaves_no_face or die.is_fate:
            self.refuse("must reroll some faces, but not all", "write it like d6r1", word)
        return replace(die, rerolled=rerolled, rerolls_once=once)

    def _use(self, count: int, die: Die) -> Pool:
        """use = [compared | "adv" | "dis" | keep]

        What is done with the dice once they are thrown. With none of these, they are added up.
        """
        end_of_die = self._previous
        first = self.next
        if first.kind in COMPARISON_SIGNS:
            hits = self._compared(die.faces)
            # If every die would hit or none could, as in 2d6>=8, the user must mean the total.
            if len(hits) in (0, len(set(die.faces))):
                self._refuse_total(first)
            return Pool(count, die, hits=hits)
        if word := self.take("adv", "dis"):
            if count > 1:
                end = "h" if word.kind == "adv" else "l"
                advice = (
                    f"write {count}{die}k{end}1 to keep one of them, or "
                    f"{count + 1}{die}k{end}{count} to roll one more and keep {count}"
                )
                self.refuse("is unclear for several dice", advice, word)
            pool = Pool(2, die, keep=1 if word.kind == "adv" else -1)
        else:
            pool = Pool(count, die, keep=self._keep(count))
        has_keep = self.next is not first
        if has_keep and end_of_die.kind == "!":
            options = unclear.respelt(self._text, end_of_die, end_of_die, "!!")
            problem = "is unclear, since some tools count each extra throw as another die"
            self.refuse(problem, options, end_of_die)
        return pool

    def _keep(self, count: int) -> int:
        """keep = "k" ["h" | "l"] [number] | ("dl" | "dh") [number] | "d" number | "-" ("L" | "H")

        Only "k" names the dice to keep; the other forms name those to drop. So 4d6kh3, 4d6dl1,
        4d6d1 and 4d6-L are the same.

        Returns how many of the highest dice are kept, or minus that for the lowest. Returns 0 if
        all `count` are kept, as they are when no keep comes next.
        """
        word = self.next
        if self.take("k"):
            which = self.take("h", "l")
            keeps_highest = which is None or which.kind == "h"
            kept = self._number_or_one()
        elif self.take("dl", "dh"):
            keeps_highest = word.kind == "dl"
            kept = count - self._number_or_one()
        elif self._next_is_drop() and self.take("d"):
            keeps_highest = True
            kept = count - self._number()
        elif word.kind == "-" and self._after_next.kind in ("l", "h"):
            self._at += 2
            keeps_highest = self._previous.kind == "l"
            kept = count - 1
        else:
            return 0
        if not 1 <= kept <= count:
            self.refuse("must keep at least one die and no more than it throws", at=word)
        if kept == count:
            return 0
        return kept if keeps_highest else -kept

    def _next_is_drop(self) -> bool:
        """Return whether a `d` comes next that drops dice, as in 4d6d1.

        After a space, `d2` is the next roll of a list. No die has one side, so `d1` is not.
        """
        if self.next.kind != "d":
            return False
        return not self.next.after_space or self._after_next.text == "1"

    def _compared(self, faces: Sequence[int]) -> frozenset[int]:
        """compared = ["=" | ">=" | "<="] number

        Returns the faces that pass the comparison. With no sign, it is "=".
        """
        sign = self.take(*COMPARISON_SIGNS)
        number = self._number()
        if sign and sign.kind in ("<", ">"):
            nearest = number + 1 if sign.kind == ">" else number - 1
            readings = f"{sign.kind}={number}", f"{sign.kind}={nearest}"
            options = unclear.respelt(self._text, sign, self._previous, *readings)
            self.refuse('is unclear, since some tools read it as "or equal"', options, sign)
        passes = _COMPARISONS[sign.kind if sign else "="]
        return frozenset(face for face in faces if passes(face, number))

    def _refuse_total(self, at: Token) -> NoReturn:
        advice = "leave that out, or ask for the odds against a target number"
        self.refuse("seems to test the total, not each die", advice, at, "target")

    def _number_or_one(self) -> int:
        """Read [number], and return 1 if it is left out."""
        number = self._optional_number()
        return 1 if number is None else number

    def _optional_number(self) -> int | None:
        """Read [number], unless it begins the next roll of a list, as the 3 does in
        `2d20kh 3d6`.
        """
        if self.next.kind != "number":
            return None
        is_before_d = self._after_next.kind in ("d", "faces") and not self._after_next.after_space
        if self.next.after_space and is_before_d:
            return None
        return self._number()

    def _number(self) -> int:
        """number = digit {digit}"""
        token = self._expect("number")
        if len(token.text) > _MAX_NUMBER_LENGTH:
            self.refuse("has a number that is too large", at=token)
        return int(token.text)


def _length(expression: str) -> int:
    """Count an expression's characters, but not those in lists of faces, which have other
    limits.
    """
    return len(_LIST_OF_NUMBERS.sub("", expression))


def _sum_of_one(term: Term) -> Sum:
    return Sum(terms=((1, term),))
