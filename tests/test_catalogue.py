"""Every message of `aula` has a current Portuguese translation. `make mensagens` updates it."""

import io
import string
import sys

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from aula._i18n import LOCALE_DIRECTORY
from tests.apoio import RAIZ, SEM_UTF8, com_sucesso, rodar

CATALOGUE = LOCALE_DIRECTORY / "pt_BR" / "LC_MESSAGES" / "aula.po"


@pytest.fixture(scope="module")
def catalogue():
    return read_po(io.BytesIO(CATALOGUE.read_bytes()))


def list_forms(text):
    return [text] if isinstance(text, str) else list(text)


def find_placeholders(text):
    return {field[1:] for field in string.Formatter().parse(text) if field[1] is not None}


def test_catalogue_has_exactly_the_messages_of_the_source(catalogue):
    extracted = {tuple(list_forms(found[2])) for found in extract_from_dir(LOCALE_DIRECTORY.parent)}
    assert len(extracted) > 100
    assert {tuple(list_forms(message.id)) for message in catalogue if message.id} == extracted


def test_every_message_is_translated_with_the_same_placeholders(catalogue):
    faults = [
        source
        for message in catalogue
        if message.id
        for source, target in zip(list_forms(message.id), list_forms(message.string), strict=True)
        if not target or message.fuzzy or find_placeholders(source) != find_placeholders(target)
    ]
    assert faults == []


def test_compiled_catalogue_is_current(catalogue):
    write_mo(compiled := io.BytesIO(), catalogue)
    assert compiled.getvalue() == CATALOGUE.with_suffix(".mo").read_bytes()


def test_language_does_not_follow_the_computer():
    code = "from aula._i18n import _; assert _('Mean') == 'M\\xe9dia'"
    com_sucesso(rodar(sys.executable, "-c", code, pasta=RAIZ, LANGUAGE="en", **SEM_UTF8))
