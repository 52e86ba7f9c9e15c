PREFIX ?= $(HOME)/.local
DIST ?= dist
# Without "buckets", a campaign's store can only be a folder. The other tag drops a transport that nothing uses.
CAMPAIGN_TAGS ?= buckets,disable_grpc_modules

VERSION := $(shell sed -n 's/^const Version = "\(.*\)"/\1/p' protocol/project.go)
PLATFORM := $(shell go env GOOS)-$(shell go env GOARCH)
MVN := MAVEN_OPTS="-XX:TieredStopAtLevel=1 $$MAVEN_OPTS" mvn --batch-mode --quiet

PLUGIN := jvm-shim/maven-plugin
PLUGIN_JAR := $(PLUGIN)/target/repair-maven-plugin-$(VERSION).jar
GRADLE_PLUGIN := jvm-shim/gradle-plugin
COMMON := jvm-shim/common
WORKER := jvm-shim/worker
EXAMPLE := examples/car-park

# Folders are among the sources, so that deleting a file rebuilds too. The plugins share some.
sources = $1/pom.xml $(shell find $1/src $(if $(filter %-plugin,$1),$(COMMON)/src))

# ASSETS are the files that the binary embeds. neural.mk adds to all three.
ASSETS := internal/assets/files/worker.jar internal/assets/files/gradle-plugin.jar
LINT_TARGETS := lint-go lint-java
TEST_TARGETS := test-go

.DEFAULT_GOAL := build
.DELETE_ON_ERROR:
.PHONY: build worker demo test test-go install install-maven install-gradle dist clean FORCE

include lint.mk
include gradle.mk
include temporal.mk
-include neural.mk
include pretrained.mk

build: bin/repair $(PLUGIN_JAR)

worker: internal/assets/files/worker.jar

# Go knows best whether the binary is up to date.
bin/repair: $(ASSETS) FORCE
	@go build -o $@ ./daemon/cmd/repair

bin/repair-campaign: $(ASSETS) FORCE
	@go build -tags '$(CAMPAIGN_TAGS)' -ldflags=-w -o $@ ./daemon/cmd/repair-campaign

internal/assets/files/worker.jar: $(call sources,$(WORKER))
	@echo "Building the worker"
	@$(MVN) -f $(WORKER) package
	@cp $(WORKER)/target/worker.jar $@

# The binary brings this copy to builds that do not name the plugin.
internal/assets/files/gradle-plugin.jar: $(call sources,$(GRADLE_PLUGIN))
	@echo "Building the Gradle plugin"
	@$(MVN) -f $(GRADLE_PLUGIN) package
	@cp $(GRADLE_PLUGIN)/target/repair-gradle-plugin-$(VERSION).jar $@

$(PLUGIN_JAR): $(call sources,$(PLUGIN))
	@echo "Building the Maven plugin"
	@$(MVN) -f $(PLUGIN) package
	@touch $@

# The plugin finds the binary as an artifact of its own group and version.
install-maven: bin/repair
	@echo "Installing the Maven plugin in the local repository"
	@$(MVN) -f $(PLUGIN) install -Dbinary="$(CURDIR)/bin/repair" -Dplatform=$(PLATFORM)

install-gradle: install-maven
	@echo "Installing the Gradle plugin in the local repository"
	@$(MVN) -f $(GRADLE_PLUGIN) install

# Not every shell expands the ~ in PREFIX=~/.local.
install: BIN = $(patsubst ~/%,$(HOME)/%,$(PREFIX))/bin
install: install-maven install-gradle bin/repair-campaign
	@install -d "$(BIN)"
	@install bin/repair bin/repair-campaign "$(BIN)"
	@echo "Installed $(BIN)/repair and the Maven and Gradle plugins. Run 'repair setup' to enable 'mvn repair:fix'."
	@case ":$$PATH:" in *:"$(BIN)":*) ;; *) echo "$(BIN) is not on your PATH; add it." ;; esac

dist: build bin/repair-campaign
	@ORT_JAR=$(ORT_JAR) CAMPAIGN_TAGS='$(CAMPAIGN_TAGS)' .ci/dist/package $(VERSION) $(PLATFORM) "$(DIST)"

demo: install-maven
	@echo "Repairing $(EXAMPLE)"
	@cd $(EXAMPLE) && mvn --batch-mode io.github.repaird:repair-maven-plugin:$(VERSION):fix

test: $(TEST_TARGETS)

# Go's cache of test results does not notice a new plugin in the Maven repository.
test-go: export RAPID_SEED ?= 1
test-go: install-maven install-gradle
	@go test -count=1 -timeout 20m ./...

clean:
	@rm -rf bin dist $(ASSETS) jvm-shim/*/target examples/*/target
