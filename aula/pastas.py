"""Onde estão os arquivos do curso."""

from pathlib import Path

PACOTE = Path(__file__).resolve().parent
# Instalado, o pacote traz o curso dentro de si; no repositório, o curso fica ao lado dele.
ORIGINAL = PACOTE / "curso" if (PACOTE / "curso").is_dir() else PACOTE.parent


def list_package_files() -> list[Path]:
    """Return the files that `aula` needs to run: its modules and its compiled catalogue."""
    files = sorted([*PACOTE.rglob("*.py"), *PACOTE.rglob("*.mo")])
    return [path for path in files if not path.is_relative_to(PACOTE / "curso")]


def pasta_do_curso(parte: str) -> Path:
    """Uma pasta, como `dados`, do curso em que se está trabalhando; na falta dela, a do pacote."""
    aqui = Path.cwd()
    for pasta in (aqui, *aqui.parents):
        if all((pasta / nome).exists() for nome in ("_toc.yml", "chapters", parte)):
            return pasta / parte
    return ORIGINAL / parte
