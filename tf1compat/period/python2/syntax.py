"""Edits tokens until Python 3 parses them. No rule adds or removes a line break."""

import itertools
import keyword
import re
from collections.abc import Iterable, Iterator, Sequence

from tf1compat.period.python2 import literals
from tf1compat.period.python2.tokens import Token, logical_lines

RUNTIME = "__py2__"
# Stand-ins, which `parsing` resolves in the tree.
KEYWORD_PREFIX, PATTERN_PREFIX, HANDLER_TARGET = "_py2_name_", "_py2_tuple_", "_py2_target_"
_BLOCK_WORDS = {"if", "elif", "else", "while", "for", "try", "except", "finally", "with", "def", "class"}
Tokens = Sequence[Token]


def _split(tokens: Tokens, separator: str, depth: int = 0) -> list[int]:
    """Where `separator` stands at this depth, outside the parameters of a lambda."""
    found, open_lambdas = [], 0
    for index, token in enumerate(tokens):
        if token.depth == depth:
            if token.text == "lambda":
                open_lambdas += 1
            elif open_lambdas:
                open_lambdas -= token.text == ":"
            elif token.text == separator:
                found.append(index)
    return found


def _enclosed(tokens: Tokens, start: int, depth: int) -> list[Token]:
    """The tokens from `start` for as long as they are at least this deep."""
    return list(itertools.takewhile(lambda token: token.depth >= depth, itertools.islice(tokens, start, None)))


def _ends_value(token: Token) -> bool:
    if token.kind == "name":
        return token.text in ("None", "True", "False") or not (keyword.iskeyword(token.new) or token.text == "print")
    return token.kind in ("number", "string") or token.new[-1:] in (")", "]", "}")


class Rewriter:
    """With `python2` off, it mends only what Python 3.5 allowed and today's does not."""

    def __init__(self, text: str, python2: bool, futures: Iterable[str], encoding: str = "utf-8") -> None:
        self.python2, self._encoding = python2, encoding
        self.futures = set(futures)
        self.patterns: dict[str, str] = {}
        self.first_sign: tuple[int, str] | None = None  # The offset and name of something that only Python 2 has.
        self.edited: list[Token] = []
        comments: list[Token] = []
        for indent, *tokens in logical_lines(text, comments):
            self._keywords_as_names(tokens)
            if python2:
                indent.new = indent.text.rpartition("\f")[2].expandtabs(8)
                self._expressions(tokens)
                self._statements(tokens)
            self.edited += [token for token in (indent, *tokens) if token.new != token.text]
        for comment in comments:
            if not comment.text.isascii():
                comment.new = "#"
                self.edited.append(comment)
        self.edited.sort(key=lambda token: token.start)

    def _note(self, token: Token, what: str) -> None:
        self.first_sign = self.first_sign or (token.start, what)

    def _keywords_as_names(self, tokens: Tokens) -> None:
        for token, following in itertools.zip_longest(tokens, tokens[1:]):
            if token.text in ("async", "await", "nonlocal"):
                is_keyword = following and following.kind == "name"
                if not is_keyword or following.text in ("and", "or", "if", "else", "in", "is", "as", "import"):
                    token.new = KEYWORD_PREFIX + token.text
            elif token.text == "." and following and following.text in ("True", "False", "None"):
                following.new = KEYWORD_PREFIX + following.text

    def _expressions(self, tokens: Tokens) -> None:
        for kind, run in itertools.groupby(tokens, lambda token: token.kind):
            if kind == "string":
                literals.rewrite_strings(list(run), "unicode_literals" in self.futures, self._encoding)
        self._backticks(tokens)
        for token in tokens:
            if token.kind == "number":
                literals.rewrite_number(token)
                if token.new != token.text:
                    self._note(token, f"the number {token.text}")
            elif token.kind == "string" and re.match("ur", token.text, re.IGNORECASE):
                self._note(token, "a ur'' string")
            elif token.text == "<>":
                token.new = "!="
                self._note(token, "the <> operator")
        for index, token in enumerate(tokens):
            if token.text == "lambda":
                self._tuple_parameters(_enclosed(tokens, index + 1, token.depth), token.depth)
            elif token.text == "def":
                self._tuple_parameters(_enclosed(tokens, index + 3, token.depth + 1), token.depth + 1)
            elif token.text == "for" and token.depth:
                self._bare_tuple_in_comprehension(_enclosed(tokens, index + 1, token.depth), token.depth)

    def _backticks(self, tokens: Tokens) -> None:
        opened = 0
        for index, token in enumerate(tokens):
            if token.text == "`":
                closes = opened > 0 and _ends_value(tokens[index - 1])
                token.new = "))" if closes else f" {RUNTIME}.repr((" if index else f"{RUNTIME}.repr(("
                opened -= closes
                token.depth += opened
                opened += not closes
                self._note(token, "backticks")
            else:
                token.depth += opened

    def _tuple_parameters(self, tokens: Tokens, depth: int) -> None:
        for start in 0, *(comma + 1 for comma in _split(list(self._until_colon(tokens, depth)), ",", depth)):
            if start < len(tokens) and tokens[start].text == "(":
                self._note(tokens[start], "a tuple parameter")
                self._set_aside(tokens[start : start + len(_enclosed(tokens, start + 1, depth + 1)) + 2])

    @staticmethod
    def _until_colon(tokens: Tokens, depth: int) -> Iterator[Token]:
        return itertools.islice(tokens, next(iter(_split(tokens, ":", depth)), None))

    def _set_aside(self, pattern: Tokens, prefix: str = PATTERN_PREFIX) -> None:
        """Puts a name in the place of an assignment target that Python 3 does not take there."""
        name = f"{prefix}{len(self.patterns)}"
        self.patterns[name] = " ".join(token.new for token in pattern)
        for token in pattern:
            token.new = "\\\n" * token.text.count("\n")
        pattern[0].new = f" {name} {pattern[0].new}"

    def _bare_tuple_in_comprehension(self, tokens: Tokens, depth: int) -> None:
        start = next(iter(_split(tokens, "in", depth)), len(tokens)) + 1
        ends = [index for word in ("for", "if") for index in _split(tokens[start:], word, depth)]
        source = tokens[start : start + min(ends, default=len(tokens))]
        if _split(source, ",", depth):
            source[0].new = "(" + source[0].new
            source[-1].new += ")"
            self._note(source[0], "a comprehension over a bare tuple")

    def _statements(self, tokens: Tokens) -> None:
        if tokens and tokens[0].text in _BLOCK_WORDS:
            colon = next(iter(_split(tokens, ":")), len(tokens))
            if tokens[0].text == "except":
                self._except(tokens[:colon])
            tokens = tokens[colon + 1 :]
        ends = [*_split(tokens, ";"), len(tokens)]
        for before, end in zip([-1, *ends], ends):
            statement = tokens[before + 1 : end]
            words = [token.text for token in statement[:2]]
            if words == ["from", "__future__"]:
                self.futures.update(token.text for token in statement)
            elif words[:1] == ["print"] and "print_function" not in self.futures:
                self._print(statement)
            elif words[:1] == ["exec"]:
                self._call(statement, "exec_statement", "an exec statement")
                for index in _split(statement, "in")[:1]:
                    statement[index].new = ","
            elif words[:1] == ["raise"] and _split(statement, ","):
                statement[0].new = f"raise {RUNTIME}.exception("
                statement[-1].new += ")"
                self._note(statement[0], "an old raise statement")

    def _call(self, statement: Tokens, function: str, what: str) -> None:
        statement[0].new = f"{RUNTIME}.{function}("
        statement[-1].new += ")"
        if len(statement) > 1 and statement[1].text not in ("(", ">>"):
            self._note(statement[0], what)

    def _print(self, statement: Tokens) -> None:
        if statement[-1].text == ",":
            statement[-1].new = ",ends_line=False"
        if len(statement) > 1 and statement[1].text == ">>":
            self._note(statement[0], "a print statement")
            statement[1].new = ""
            self._call(statement, "print_to", "a print statement")
        else:
            self._call(statement, "print_statement", "a print statement")

    def _except(self, clause: Tokens) -> None:
        for index in [*_split(clause, ","), *_split(clause, "as")][:1]:
            if clause[index].text == ",":
                clause[index].new = " as "
                self._note(clause[0], "an old except clause")
            if len(clause) > index + 2:
                self._set_aside(clause[index + 1 :], HANDLER_TARGET)
