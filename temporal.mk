# The Temporal server of the campaign's test, under .tools/. Without micromamba, which
# fetches it, set REPAIR_TEST_TEMPORAL to the path of Temporal's command.

TEMPORAL_VERSION := 1.7.0
TEMPORAL := .tools/temporal-$(TEMPORAL_VERSION)/bin/temporal

ifndef REPAIR_TEST_TEMPORAL
ifneq ($(shell command -v micromamba),)
test-go: export REPAIR_TEST_TEMPORAL := $(CURDIR)/$(TEMPORAL)
test-go: $(TEMPORAL)
endif
endif

$(TEMPORAL):
	@echo "Installing Temporal for the tests"
	@micromamba create --yes --quiet --prefix "$(CURDIR)/$(TEMPORAL:/bin/temporal=)" --channel conda-forge temporalio-cli=$(TEMPORAL_VERSION)
