"""Escolhe, no HTML de cada célula, o que vai para a tela e o que vai para as notas."""

import copy
import itertools
import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from lxml import etree, html
from lxml.html import HtmlElement
from lxml.html import builder as E

from livro.site.slides import votacao
from livro.site.slides.roteiro import Celula

PALAVRAS_DE_UM_DESTAQUE = 5
# Largura sobre altura: abaixo disto, a figura sai maior ao lado do título do que sob ele.
FIGURA_ALTA = 1.2
# An output line longer than the first is a printed paragraph, and wraps at the second.
MAX_OUTPUT_COLUMNS, WRAPPED_OUTPUT_COLUMNS = 120, 60
PROSA = "self::p | self::ul | self::ol | self::*[contains(@class, 'caixa')] | .//figcaption"
PARTES = {
    "codigo": ".//*[contains(@class, 'cell_input')][not(ancestor::details)]//pre",
    "saida": ".//*[contains(@class, 'cell_output')]//*[self::pre or self::table]",
    "formulas": "descendant-or-self::*[@class='formula'][not(ancestor::details)]",
    "tabela": "descendant-or-self::table[not(ancestor::details)]",
    "lista": "self::ul | self::ol",
    "caixa": "self::*[contains(@class, 'caixa')]",
    "destaque": "self::p/strong",
}


@dataclass
class Slide:
    titulo: str
    tela: list[HtmlElement] = field(default_factory=list)
    prosa: list[HtmlElement] = field(default_factory=list)

    @property
    def corpo(self) -> str:
        """O que vai à tela, menos o destaque que só repetiria o título."""
        titulo = self.titulo.casefold()
        return _escrever(no for no in self.tela if no.text_content().casefold() != titulo)

    @property
    def notas(self) -> str:
        return _escrever(self.prosa)

    @property
    def ao_lado(self) -> bool:
        """Se a figura fica ao lado do resto: por ser alta ou por ter controles."""
        return any(
            "data-spec" in figura.attrib
            or int(imagem.get("width")) < FIGURA_ALTA * int(imagem.get("height"))
            for figura in self.tela
            for imagem in figura.xpath("self::figure//img")
        )


def montar(pagina: str, celulas: list[Celula], trechos: list[str]) -> list[Slide]:
    """A capa e os slides pedidos. O primeiro trecho é o do título; os outros, os das células."""
    abertura, *conteudos = (_blocos(pagina, trecho) for trecho in trechos)
    conteudos += [[] for _ in celulas[len(conteudos) :]]
    _devolver_figuras(celulas, conteudos)
    secao = next((no.text_content() for no in abertura if no.tag == "h1"), pagina)
    slides = [Slide(secao)]
    # A prosa que abre uma seção espera pelo primeiro slide dela; se não há nenhum, fica de fora.
    prosa = slides[0].prosa
    for celula, blocos in zip(celulas, conteudos, strict=True):
        if celula.abre_slide:
            prosa = [] if prosa is slides[-1].prosa else prosa
            slides.append(Slide(celula.titulo or secao, prosa=prosa))
        if celula.aparece and celula.questao:
            slides[-1].tela += votacao.tela(celula.questao)
            slides[-1].prosa += votacao.notas(celula.questao)
        elif celula.aparece:
            slides[-1].tela += _na_tela(blocos, celula.mostrar)
        for bloco in blocos:
            if bloco.tag in ("h2", "h3"):
                secao = bloco.text_content()
            if bloco.tag == "h2":
                prosa = []
            elif celula.papel != "skip" and not celula.questao:
                prosa += bloco.xpath(PROSA)
    return slides


def _blocos(pagina: str, trecho: str) -> list[HtmlElement]:
    raiz = html.fragment_fromstring(f"<div>{trecho}</div>")
    etree.strip_tags(raiz, "section", etree.Comment)
    etree.strip_attributes(raiz, "loading")
    for atributo in ("src", "data-spec"):
        for no in raiz.xpath(f".//*[@{atributo}][not(contains(@{atributo}, ':'))]"):
            no.set(atributo, posixpath.join("..", posixpath.dirname(pagina), no.get(atributo)))
    return list(raiz)


def _devolver_figuras(celulas: list[Celula], conteudos: list[list[HtmlElement]]) -> None:
    """Na página, a figura fica na célula da legenda; aqui, volta à célula que a desenhou."""
    for celula, (codigo, legenda) in zip(celulas, itertools.pairwise(conteudos), strict=False):
        if celula.aparece and legenda and legenda[0].tag == "figure":
            codigo[:] = [legenda.pop(0)]


def _na_tela(blocos: list[HtmlElement], mostrar: tuple[str, ...]) -> Iterator[HtmlElement]:
    for bloco in map(copy.deepcopy, blocos):
        if bloco.tag == "figure":
            etree.strip_elements(bloco, "figcaption")
            yield bloco
            continue
        for parte in sorted(mostrar, key=list(PARTES).index):
            for no in bloco.xpath(PARTES[parte]):
                yield from _enxugar(parte, no)


def _enxugar(parte: str, no: HtmlElement) -> Iterator[HtmlElement]:
    if parte == "destaque":
        if len(no.text_content().split()) < PALAVRAS_DE_UM_DESTAQUE:
            return
        no.tag = "p"
        no.classes.add("destaque")
    elif parte == "lista":
        for item in no:
            if inicio := item.xpath("p[1]/node()[1][self::strong]"):
                inicio[0].tail = None
                item[:] = inicio
                inicio[0].drop_tag()
    elif no.tag == "pre":
        colunas = max(map(len, no.text_content().splitlines()), default=1)
        if parte == "saida" and colunas > MAX_OUTPUT_COLUMNS:
            colunas = WRAPPED_OUTPUT_COLUMNS
            no.classes.add("wrapped")
        no.set("style", f"--colunas: {colunas}")
        no.classes.add(parte)
        no.tail = None
        no = E.DIV(no, E.CLASS("highlight"))
    yield no


def _escrever(nos: Iterable[HtmlElement]) -> str:
    copias = E.DIV(*map(copy.deepcopy, nos))
    # Um link tiraria o professor da apresentação.
    etree.strip_tags(copias, "a")
    return "\n".join(html.tostring(no, encoding="unicode", with_tail=False) for no in copias)
