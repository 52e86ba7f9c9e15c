# Compares real models with Hugging Face's own implementation. It fetches and exports them, so `make test` leaves it out.

PRETRAINED_MODELS ?= HuggingFaceTB/SmolLM2-135M-Instruct distilbert/distilgpt2
EXPORTER_ENV := .tools/exporter
EXPORTED := .tools/exported
LINT_TARGETS += lint-pretrained

.PHONY: test-pretrained lint-pretrained

# It takes PyTorch from the trainer's environment.
$(EXPORTER_ENV)/ready: $(TRAINER_READY)
	@$(TRAINER_ENV)/bin/python -m venv --clear --system-site-packages $(EXPORTER_ENV)
	@$(EXPORTER_ENV)/bin/pip install --quiet 'optimum-onnx[onnxruntime]==0.1.0'
	@touch $@

$(EXPORTED)/%/model.onnx: $(EXPORTER_ENV)/ready
	@$(EXPORTER_ENV)/bin/optimum-cli export onnx --task text-generation-with-past --model $* $(@D)

test-pretrained: $(ASSETS) $(PRETRAINED_MODELS:%=$(EXPORTED)/%/model.onnx)
	@REPAIR_PYTHON="$(CURDIR)/$(EXPORTER_ENV)/bin/python" REPAIR_EXPORTED="$(CURDIR)/$(EXPORTED)" \
		go test -count=1 -v -tags reference -run Reference ./fixer/pretrained

lint-pretrained: $(TRAINER_READY)
	@$(TRAINER_ENV)/bin/ruff check --no-cache --quiet --config training/trainer/pyproject.toml fixer/pretrained/testdata
	@$(TRAINER_ENV)/bin/ruff format --no-cache --quiet --diff --config training/trainer/pyproject.toml fixer/pretrained/testdata
	@$(TRAINER_ENV)/bin/mypy --config-file training/trainer/pyproject.toml --cache-dir .tools/mypy --no-error-summary fixer/pretrained/testdata
