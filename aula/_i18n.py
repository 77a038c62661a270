"""The message catalogue. The language is the book's, whatever the computer's locale."""

import gettext
from pathlib import Path

LOCALE_DIRECTORY = Path(__file__).with_name("locale")

_catalogue = gettext.translation("aula", LOCALE_DIRECTORY, languages=["pt_BR"])
_ = _catalogue.gettext
ngettext = _catalogue.ngettext
