#!/bin/sh
# Installs repair and repair-campaign in PREFIX/bin, and the Maven and Gradle plugins in the local Maven repository.
# Usage: install.sh [PREFIX], by default ~/.local
set -eu

fail() {
  echo "error: $*" >&2
  exit 2
}

case ${1:-} in -*) fail "usage: install.sh [PREFIX], by default ~/.local" ;; esac
bin=${1:-${PREFIX:-$HOME/.local}}/bin
archive=$(CDPATH='' cd "$(dirname "$0")" && pwd)
group=$archive/repository/io/github/repaird
platform=$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m | sed 's/x86_64/amd64/; s/aarch64/arm64/')

set -- "$group"/repair/*/repair-*-"$platform".exe
[ -f "$1" ] || fail "this archive has no executable for $platform; take the archive that has that in its name"
version=$(basename "$(dirname "$1")")
"$1" --version >/dev/null || fail "the executable does not run on this machine; build it here from a clone, with make install"

empty=$(mktemp -d)
trap 'rm -rf "$empty"' EXIT
in_empty() (cd "$empty" && "$@")

# Only Maven knows where its settings and options have put the repository.
repository=$HOME/.m2/repository
if command -v mvn >/dev/null; then
  repository=$(in_empty mvn --batch-mode --offline -X validate 2>&1 | sed -n 's/.*Using local repository at //p' | head -n 1)
  [ -n "$repository" ] || fail "Maven does not start; see what 'mvn validate' says, and put that right first"
fi

# A rename, since a daemon may be running from the old file.
put() { cp "$1" "$bin/.$2.new" && mv -f "$bin/.$2.new" "$bin/$2"; }
{ mkdir -p "$bin" && put "$1" repair && put "$archive/repair-campaign" repair-campaign; } ||
  fail "cannot write to $bin; name another folder with: install.sh PREFIX"

(cd "$group" && find . -type f ! -name '*.sha1') | while read -r file; do
  copy=$repository/io/github/repaird/$(echo "$file" | sed 's/maven-metadata\.xml$/maven-metadata-local.xml/')
  mkdir -p "$(dirname "$copy")"
  cp "$group/$file" "$copy"
  # Without this note of an earlier download, Maven takes the files as installed.
  rm -f "$(dirname "$copy")/_remote.repositories"
done
echo "Installed $bin/repair, and the Maven and Gradle plugins in $repository."

if command -v mvn >/dev/null; then
  in_empty mvn --batch-mode --quiet "io.github.repaird:repair-maven-plugin:$version:help" >/dev/null 2>&1 ||
    echo "warning: Maven could not fetch the plugin's libraries. It tries again at the first use, which must be online." >&2
fi
case :$PATH: in *:"$bin":*) ;; *) echo "$bin is not on your PATH; add it." ;; esac
echo "Run 'repair setup' to enable 'mvn repair:fix'."
