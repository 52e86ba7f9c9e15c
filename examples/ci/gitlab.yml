# Copy this to .gitlab-ci.yml. When the tests fail, it looks for a patch and links the report from the merge request.
# Set the CI/CD variable REPAIRD_URL to where you keep the archive of `make dist`.
# For Gradle, test with ./gradlew and change target/ to build/.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"

default:
  image: maven:3.9-eclipse-temurin-17

test:
  stage: test
  script:
    - mvn --batch-mode test

repair:
  stage: .post
  when: on_failure
  script:
    - tools=$(mktemp -d)
    - curl --fail --silent --show-error --location "$REPAIRD_URL" | tar -xz --strip-components=1 -C "$tools"
    - sh "$tools/install.sh" "$tools"
    - PATH=$tools/bin:$PATH
    - repair fix --deadline 10m
  # With no patch, the report still has the suspects.
  allow_failure:
    exit_codes: 1
  artifacts:
    when: always
    expose_as: repair report
    paths:
      - target/repair/
