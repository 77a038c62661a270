PYTHON ?= python3
PORTA ?= 8000
VENV ?= .venv
BIN := $(VENV)/bin
# Um ambiente que já existe fica com o Python dele: refeito com outro, misturaria os dois.
DO_AMBIENTE = $(or $(wildcard $(BIN)/python),$(PYTHON))
PYTHON_DO_COLAB ?= 3.13
# Um processo por núcleo: mais threads só fariam um esperar pelo outro.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --nbval -n auto --dist loadgroup \
	--max-worker-restart=0
RESOLVER := uv pip compile pyproject.toml --no-annotate --no-header --quiet
FIXAR = $(RESOLVER) --universal --python-version $(shell cat .python-version) --fork-strategy fewest
SEM_VERSOES := A instalação falhou. Confira a rede e o Python: as versões fixadas são para o \
	3.15. Para trocá-lo, apague $(VENV) e rode, por exemplo, make ler PYTHON=python3.15

.PHONY: livro ler jupyter atualizar conferir publicar teste teste-completo benchmark
.PHONY: requisitos novidades minimo mensagens

# Cada comando instala só os extras de que precisa, nas versões de requirements.txt.
livro: $(VENV)/com-livro
	$(BIN)/python -m livro construir

ler: $(VENV)/com-livro
	$(BIN)/python -m livro ler --porta $(PORTA)

jupyter: $(VENV)/com-jupyter
	$(BIN)/jupyter lab

atualizar: $(VENV)/com-livro
	$(BIN)/python -m livro atualizar $(CADERNOS)

conferir: $(VENV)/com-livro
	$(BIN)/python -m livro conferir

publicar: $(VENV)/com-livro+publicar
	$(BIN)/python -m livro publicar

teste: $(VENV)/com-livro+publicar+jupyter+teste
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(PYTEST) -m "not completo"

teste-completo: teste minimo
	$(PYTEST) -m completo

benchmark: minimo
	$(BIN)/python -m benchmarks $(MEDIDAS)

# Extract the messages of aula/ into the catalogue, and compile it. Run again after translating.
mensagens: $(VENV)/com-livro+publicar+jupyter+teste
	$(BIN)/pybabel -q extract --no-location --sort-by-file --project aula -o $(VENV)/aula.pot aula
	$(BIN)/pybabel -q update --ignore-obsolete --ignore-pot-creation-date --no-fuzzy-matching \
		-D aula -d aula/locale -i $(VENV)/aula.pot
	$(BIN)/pybabel -q compile -D aula -d aula/locale

# Fixa as versões mais novas de cada biblioteca. Precisa do uv.
requisitos:
	versoes=$$($(FIXAR) --all-extras) && \
	printf '%s\n' "$$(head -n 2 requirements.txt)" "$$versoes" > requirements.txt
	$(MAKE) .binder/requirements.txt

.binder/requirements.txt: requirements.txt
	versoes=$$(grep == $< | $(FIXAR) --constraint -) && \
	printf '%s\n' "$$(head -n 1 $<)" "$$versoes" > $@

# Troca as versões fixadas pelas mais novas que existem para este Python. Não guarde o resultado.
novidades:
	versoes=$$($(RESOLVER) --all-extras --python $(PYTHON)) && \
	printf '%s\n' "$$(head -n 2 requirements.txt)" "$$versoes" > requirements.txt

$(VENV)/com-%: requirements.txt pyproject.toml
	@$(DO_AMBIENTE) -c "import livro"
	$(DO_AMBIENTE) -m venv $(VENV)
	grep == requirements.txt > $(VENV)/versoes.txt
	$(BIN)/python -m pip install --disable-pip-version-check -c $(VENV)/versoes.txt \
		-e ".[$$(echo $* | tr + ,)]" || { echo "$(SEM_VERSOES)" >&2; exit 1; }
	touch $@

# O Python do Colab, com as versões mais baixas que pyproject.toml admite. O uv o baixa, se faltar.
minimo: $(VENV)/com-livro+publicar+jupyter+teste
	$(BIN)/uv venv --quiet --clear --no-project --python $(PYTHON_DO_COLAB) $(VENV)/minimo
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(VENV)/minimo --only-binary :all: \
		--resolution lowest-direct -r pyproject.toml --group minimo --group primeira-edicao
