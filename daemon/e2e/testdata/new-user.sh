# Makes the shell that of a new user, who stands in a clone. The home is empty, but for
# Maven's settings and the caches of libraries, which hold nothing of repaird's.
libraries=$(mvn --batch-mode --offline -X validate | sed -n 's/.*Using local repository at //p')
mkdir -p home/.m2/repository/io/github clone/examples/car-park
shopt -s nullglob
for folder in . io io/github; do
  for entry in "${libraries:?}/$folder"/*; do
    link=home/.m2/repository/$folder/${entry##*/}
    [[ -e $link || $link == */io/github/repaird ]] || ln -s "$entry" "$link"
  done
done
shopt -u nullglob
[[ ! -f ~/.m2/settings.xml ]] || cp ~/.m2/settings.xml home/.m2
cp -R "$CLONE"/examples/car-park/{pom.xml,src} clone/examples/car-park

for name in GOCACHE GOMODCACHE GOENV; do export "$name=$(go env $name)"; done
unset XDG_CACHE_HOME PREFIX MAKEFLAGS
export HOME=$PWD/home
# The drivers of buckets would take most of a minute to compile.
export CAMPAIGN_TAGS=
export MAVEN_OPTS="-XX:TieredStopAtLevel=1 $MAVEN_OPTS -Duser.home=$HOME -Dmaven.repo.local=$HOME/.m2/repository"
make() { command make -C "$CLONE" "$@"; }
cd clone
set -x
