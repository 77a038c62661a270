"""Python identifiers, such as `_c3_`, for column names that have spaces or punctuation."""

import ast
import re
from collections.abc import Sequence

from aula.artigo.request import require_column

ALIAS = re.compile(r"\b_c(\d+)_\b")
STRING_LITERAL = r"""'[^']*'|"[^"]*\""""
QUOTED_NAME = r"""`(?P<backticks>[^`]+)`|Q\((?P<quote>['"])(?P<quoted>.*?)(?P=quote)\)"""
FUNCTION_CALL = r"\b(?:(?:np|pd)\.\w+|C|I|d|Treatment|Sum|log|sqrt|exp|bs|cr|cc|center|scale)\("
# A word that is not an alias, a constant, a function, an attribute or a keyword argument.
UNKNOWN_WORD = re.compile(
    r"(?<![\w.])(?!_c\d+_|(?:True|False|Sum|Treatment)\b|np\.|pd\.)[^\W\d]\w*\b(?!\(|\s*=[^=])"
)


class Aliases:
    def __init__(self, columns: Sequence[str]) -> None:
        self.columns = list(columns)
        # Longest first, so that "Renda" does not match the start of "Renda per capita".
        # A name made of digits needs backticks: bare, it is a number.
        names = sorted((c for c in columns if c and not c.isdigit()), key=len, reverse=True)
        alternatives = "|".join(map(re.escape, names)) or "(?!)"
        bare_name = rf"(?<![\w.])(?P<bare>{alternatives})(?!\w|\s*=[^=])"
        self._token = re.compile(f"{QUOTED_NAME}|{FUNCTION_CALL}|{bare_name}|{STRING_LITERAL}")

    def get_alias(self, column: str) -> str:
        require_column(column, self.columns)
        return f"_c{self.columns.index(column)}_"

    def encode(self, text: str) -> str:
        """Replace each column name in `text`. Raise ParameterError for an unknown name."""

        def replace(match: re.Match[str]) -> str:
            name = match["backticks"] or match["quoted"] or match["bare"]
            return match[0] if name is None else self.get_alias(name)

        code = self._token.sub(replace, " ".join(text.splitlines()))
        for operand in re.split(r"[~+*:|^]", re.sub(STRING_LITERAL, "''", code)):
            if words := UNKNOWN_WORD.findall(operand):
                require_column(" ".join(words), self.columns)
        return code

    def decode(self, code: str) -> str:
        return ALIAS.sub(lambda match: self.columns[int(match[1])], code)

    def find_columns(self, node: ast.AST) -> tuple[str, ...]:
        """Return the columns that `node` reads, in order and without repetition."""
        indices = dict.fromkeys(ALIAS.findall(ast.unparse(node)))
        return tuple(self.columns[int(index)] for index in indices)
