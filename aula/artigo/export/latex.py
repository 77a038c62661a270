"""Tables that compile in pdfLaTeX, under babel and abnTeX2, whatever text the labels hold."""

import unicodedata

from aula._i18n import _
from aula.artigo.tables import Quadro

PACKAGES = r"\usepackage{booktabs,graphicx} \usepackage[T1]{fontenc}"
MATH_COMMANDS = {
    "αβγδεζηθικλμ": "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu",
    "νξπρστυφχψω": "nu xi pi rho sigma tau upsilon varphi chi psi omega",
    "ΓΔΘΛΞΠΣΦΨΩ": "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega",
    "≤≥≠≈∞∆√∑∏∂∫": "leq geq neq approx infty Delta surd sum prod partial int",
    "∈≡∝∼⋅∙∩∪→←↑↓↔": "in equiv propto sim cdot cdot cap cup rightarrow leftarrow uparrow downarrow "
    "leftrightarrow",
}
ESCAPES = (
    {character: rf"\{character}" for character in "#$%&_{}"}
    | {
        character: rf"$\{command}$"
        for characters, commands in MATH_COMMANDS.items()
        for character, command in zip(characters, commands.split(), strict=True)
    }
    | {digit: f"$_{index}$" for index, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | {digit: f"$^{index}$" for index, digit in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
    | {"−": "$-$", "⁻": "$^-$", "′": "$'$", "⁄": "/", "‐": "-"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    # Portuguese babel makes " a command, and T1 joins pairs of the others into ligatures.
    | {'"': r"\textquotedbl{}", "`": r"\textasciigrave{}", "<": "<{}", ">": ">{}"}
)
# What LaTeX's UTF-8 support prints with the T1 encoding, besides Latin-1.
NATIVE_CHARACTERS = frozenset("–—‘’“”„…•†‡‰€™ŒœŠšŽžŸŁłĆćČčŃńŐőŘřŚśŞşŰűŹźŻżĞğıİĘęĄąĚě")


def render_document(tables: list[Quadro]) -> str:
    comment = _("Requires {packages}").format(packages=PACKAGES)
    return f"% {comment}\n" + "\n".join(map(_render_table, tables))


def escape_text(text: str) -> str:
    return "".join(map(_escape_character, text)).replace("--", "-{}-")


def _escape_character(character: str) -> str:
    """A character that pdfLaTeX lacks becomes its plainer form or, failing that, its code point."""
    if character in ESCAPES:
        return ESCAPES[character]
    if character <= "ÿ" or character in NATIVE_CHARACTERS:
        return character
    if unicodedata.category(character) in ("Mn", "Cf"):
        return ""
    plain = unicodedata.normalize("NFKD", character)
    return escape_text(plain) if plain != character else f"[U+{ord(character):04X}]"


def _render_table(table: Quadro) -> str:
    # The braces keep a leading [ or * from becoming an argument of the previous \\.
    header, *body = (
        " & ".join(f"{{{escape_text(str(cell))}}}" for cell in row) + r" \\" for row in table.linhas
    )
    lines = [
        r"\begin{table}[htbp]",
        r"\centering\small",
        rf"\caption{{{escape_text(table.titulo)}}}",
        # A table wider than the page is scaled down to it.
        r"\setbox0=\hbox{%",
        rf"\begin{{tabular}}{{l{'c' * (len(table.linhas[0]) - 1)}}}",
        r"\toprule",
        header,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}}",
        r"\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\box0}\else\leavevmode\box0\fi",
        "",
        r"\footnotesize",
        r"\begin{tabular}{p{0.9\linewidth}}",
        *(rf"{{{escape_text(note)}}} \\" for note in table.notas),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
