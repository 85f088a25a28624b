"""From tokens to a tree, by recursive descent.

    dice    = sum ["mod" number]
    sum     = product {("+" | "-") product}
    product = {"+" | "-"} atom {("*" | "x") atom}
    atom    = number | "(" sum ")" | "{" sum {"," sum} "}" keep | pool
    pool    = [number] "d" sides ("digits" | {reroll} [min] [explode] [keep | comparison])

Where well-known dice tools read a form differently, it is refused with each reading spelt out.
"""

import operator
from dataclasses import replace
from typing import NoReturn

from .. import limits
from ..errors import InputError, quoted
from .tokens import Token
from .tree import Die, Digits, Pool, Sum, Term, added, best

EXAMPLES = 'try major, minor, d6, d20+5, d%, 4dF, 4d6kh3, d20+d4, d6!, 5d10>=8 or "4d6 mod 7"'
MAX_DICE = 100
MAX_FACES = 10_000  # dice times sides
MAX_NESTING = 8

_COMPARISONS = {"=": operator.eq, ">=": operator.ge, "<=": operator.le}
_COMPARING = (*_COMPARISONS, "<", ">")


class Parser:
    """Reads expressions from `tokens`, one after another."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        self._text, self._tokens = text, tokens
        self._at = self._first = self._depth = 0

    @property
    def next(self) -> Token:
        return self._tokens[self._at]

    def take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        self._at += 1
        return self._tokens[self._at - 1]

    def refuse(
        self, problem: str, advice: str = EXAMPLES, at: Token | None = None, field: str = "dice"
    ) -> NoReturn:
        at = at or self.next
        place = f"{quoted(at.text, 12)} (character {at.start + 1})" if at.text else "its end"
        raise InputError(f"{quoted(self._text, 100)} {problem}, at {place}; {advice}.", field)

    def unknown(self) -> NoReturn:
        if self.next.kind in _COMPARING:
            self._refuse_total(self.next)
        self.refuse("is not dice that this program knows")

    def dice(self) -> tuple[Sum, int]:
        """One expression, and its mod or 0."""
        self._first, first = self._at, self.next
        tree, mod = self._sum(), 0
        if word := self.take("mod"):
            mod = self._number()
            if not 2 <= mod <= MAX_FACES:
                self.refuse(f"needs a mod from 2 to {MAX_FACES:,}", at=word)
        if self._tokens[self._at - 1].end - first.start > limits.DICE_LENGTH:
            self.refuse(f"is past the limit of {limits.DICE_LENGTH} characters", at=first)
        if not tree.terms:
            self.refuse("has no die in it", at=first)
        self._check_size(tree, first)
        return tree, mod

    def _check_size(self, tree: Sum, at: Token) -> None:
        for _, term in tree.terms:
            if isinstance(term, Pool):
                self._check_pool(term.count, len(term.die.faces), at)
        size = tree.size()
        factors = (abs(factor) for factor, _ in tree.terms)
        if max(-size.low, size.high, abs(tree.constant), *factors) > limits.RESULT:
            self.refuse(f"is past the limit of {limits.RESULT:,} for a result", at=at)
        if size.work > limits.DICE_WORK or len(str(tree)) > limits.DICE_LENGTH - len(" mod 10000"):
            self.refuse("is past the limit on the work of counting its odds", at=at)

    def _check_pool(self, count: int, sides: int, at: Token) -> None:
        if count < 1 or sides < 2:
            self.refuse("needs at least one die, with at least two sides", at=at)
        if count > MAX_DICE or count * sides > MAX_FACES:
            self.refuse(f"is past the limit of {MAX_DICE} dice and {MAX_FACES:,} faces", at=at)

    def _sum(self) -> Sum:
        first, parts = self._at, [self._product()]
        while self.next.kind in ("+", "-"):
            parts.append(self._product())
            if self._at - self._first > limits.DICE_LENGTH:
                self.refuse(f"is past the limit of {limits.DICE_LENGTH} characters")
        self._check_comparisons(self._tokens[first : self._at])
        return added(parts)

    def _check_comparisons(self, tokens: list[Token]) -> None:
        """Beside other arithmetic, a comparison might count dice or test the total."""
        depth, comparison, has_arithmetic = 0, None, False
        for before, token in zip([tokens[0], *tokens], tokens, strict=False):
            depth += (token.kind in ("(", "{")) - (token.kind in (")", "}"))
            if not depth and token.kind in _COMPARING and before.kind not in ("r", "ro"):
                comparison = token
            elif not depth and token.kind in ("+", "-", "*", "x"):
                has_arithmetic = True
        if comparison and has_arithmetic:
            advice = "put the dice that are counted in brackets, as in (5d10>=8)+1"
            self.refuse("might count dice or test the total", advice, comparison)

    def _product(self) -> Sum:
        sign = 1
        while token := self.take("+", "-"):
            sign *= -1 if token.kind == "-" else 1
        tree = self._atom()
        while times := self.take("*", "x"):
            dice, number = sorted([tree, self._atom()], key=lambda part: not part.terms)
            if number.terms or not number.constant:
                self.refuse("can multiply only by a whole number other than 0", at=times)
            tree = dice.times(number.constant)
            self._check_size(tree, times)
        return tree.times(sign)

    def _atom(self) -> Sum:
        if bracket := self.take("(", "{"):
            self._depth += 1
            if self._depth > MAX_NESTING:
                self.refuse(f"is past the limit of {MAX_NESTING} nested brackets", at=bracket)
            parts = [self._sum()]
            while bracket.kind == "{" and len(parts) < MAX_DICE and self.take(","):
                parts.append(self._sum())
            self.take(")" if bracket.kind == "(" else "}") or self.unknown()
            self._depth -= 1
            return parts[0] if bracket.kind == "(" else self._group(parts, bracket)
        after = self._tokens[self._at + 1]
        # In a list, `2d6+1 d20` is two dice; but `4 d6` by itself is one.
        is_count = after.kind == "d" and (not after.after_space or self._at == self._first)
        if self.next.kind == "number" and not is_count:
            return Sum((), self._number())
        return Sum(((1, self._pool()),))

    def _group(self, parts: list[Sum], bracket: Token) -> Sum:
        sign = self._keep(len(parts))
        if abs(sign) != 1 or not any(part.terms for part in parts):
            self.refuse("must keep one of several dice", "write it like {d8,d6}kh1", bracket)
        for part in parts:
            self._check_size(part, bracket)
        return Sum(((1, best(parts, sign)),))

    def _pool(self) -> Term:
        first = self.next
        count = self._number() if first.kind == "number" else 1
        faces = self._faces(has_count=first.kind == "number")
        self._check_pool(count, len(faces), first)
        if len(faces) == 66:
            if count > 1:
                self.refuse("is unclear, since d66 is itself two dice", "write d66+d66", first)
            self._keep(1)
            return Digits(2, 6)
        if word := self.take("digits"):
            if not 0 < faces[0] < faces[-1] <= 9 or count > 6:
                self.refuse("can read up to six dice, of up to nine sides, as digits", at=word)
            return Digits(count, len(faces)) if count > 1 else Pool(1, Die(faces))
        pool = self._use(count, self._die(faces))
        times, number = self.next, self._tokens[self._at + 1]
        if times.kind == "x" and number.kind == "number" and int(number.text[:10]) in faces:
            options = self._respelt(times, number, f"*{number.text}", "!")
            self.refuse("is unclear, since some tools read x as exploding", options)
        return pool

    def _faces(self, has_count: bool) -> range:
        letter = self.take("d") or self.unknown()
        if self.take("f"):
            return range(-1, 2)
        if self.take("%"):
            return range(1, 101)
        text, sides = self.next.text, self._optional_number()
        # The D6 System writes 3D and 3D+2. A bare 3d is more likely unfinished.
        if sides is None and has_count and (letter.text == "D" or self.next.kind in ("+", "-")):
            return range(1, 7)
        if sides is None:
            self.refuse("lacks the number of sides")
        return range(1, 101 if text == "00" else sides + 1)

    def _die(self, faces: range) -> Die:
        die = Die(faces)
        while word := self.take("r", "ro"):
            again = die.again | self._compared(faces)
            is_mixed = die.again and die.once != (word.kind == "ro")
            if is_mixed or faces[0] < 0 or len(again) in (len(die.again), len(faces)):
                self.refuse("must throw some faces again, and not all", "write it like d6r1", word)
            die = replace(die, again=again, once=word.kind == "ro")
        if word := self.take("min"):
            minimum = self._number()
            if minimum not in faces or faces[0] < 0:
                self.refuse("needs a face of a numbered die", "write it like 4d6min3", word)
            die = replace(die, minimum=minimum if minimum > 1 else 0)
        if mark := self.take("!", "!!"):
            if die != Die(faces) or faces[0] < 0 or self.next.kind in _COMPARING:
                advice = "explode plain dice on their highest face, as in 3d6!"
                self.refuse("is unclear, since tools explode such dice differently", advice, mark)
            die = replace(die, explodes=True)
        return die

    def _use(self, count: int, die: Die) -> Pool:
        """What is done with the dice once they are thrown."""
        before, first = self._tokens[self._at - 1], self.next
        if first.kind in _COMPARING:
            hits = self._compared(die.faces)
            if len(hits) in (0, len(die.faces)):
                self._refuse_total(first)
            return Pool(count, die, hits=hits)
        if word := self.take("adv", "dis"):
            if count > 1:
                self.refuse("is unclear for several dice", "write d20adv or 2d20kh1", word)
            count, keep = 2, 1 if word.kind == "adv" else -1
        else:
            keep = self._keep(count)
        if before.kind == "!" and self.next is not first:
            options = self._respelt(before, before, "!!")
            self.refuse("is unclear, since tools add the extra throws to the pool", options, before)
        return Pool(count, die, keep)

    def _keep(self, count: int) -> int:
        """The number of highest dice kept, or minus that of the lowest, or 0 for all."""
        word, after = self.next, self._tokens[self._at + 1]
        if word.kind == "-" and after.kind in ("l", "h"):
            self._at += 2
            is_high, keep = after.kind == "l", count - 1
        elif self.take("k"):
            is_high = (self.take("h", "l") or word).kind != "l"
            keep = 1 if (number := self._optional_number()) is None else number
        elif self.take("dl", "dh") or (not word.after_space and self.take("d")):
            number = self._number() if word.kind == "d" else self._optional_number()
            is_high, keep = word.kind != "dh", count - (1 if number is None else number)
        else:
            return 0
        if not 1 <= keep <= count:
            self.refuse("must keep at least one die and no more than it throws", at=word)
        return 0 if keep == count else keep if is_high else -keep

    def _compared(self, faces: range) -> frozenset[int]:
        sign, last = self.take(*_COMPARING), self.next
        number = self._number()
        if sign and sign.kind not in _COMPARISONS:
            strict = number + (1 if sign.kind == ">" else -1)
            options = self._respelt(sign, last, f"{sign.kind}={number}", f"{sign.kind}={strict}")
            self.refuse('is unclear, since some tools read it as "or equal"', options, sign)
        test = _COMPARISONS[sign.kind if sign else "="]
        return frozenset(face for face in faces if test(face, number))

    def _refuse_total(self, at: Token) -> NoReturn:
        advice = "leave that out, or ask for the odds against a target number"
        self.refuse("seems to test the total, not each die", advice, at, "target")

    def _respelt(self, first: Token, last: Token, *texts: str) -> str:
        """Advice to write the expression with each of `texts` in place of these tokens."""
        before, after = self._text[: first.start][-100:], self._text[last.end :][:100]
        return "write " + " or ".join(before + text + after for text in texts)

    def _optional_number(self) -> int | None:
        after = self._tokens[self._at + 1]
        begins_dice = self.next.after_space and after.kind == "d" and not after.after_space
        return self._number() if self.next.kind == "number" and not begins_dice else None

    def _number(self) -> int:
        token = self.take("number") or self.unknown()
        if len(token.text) > 9:
            self.refuse("has a number that is too large", at=token)
        return int(token.text)
