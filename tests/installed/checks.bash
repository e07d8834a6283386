# shellcheck shell=bash
# What the scripts in this folder share. They set `scratch` first.
passed=0

check() {
  local what=$1
  shift
  if ! "$@" >"${scratch:?}/said" 2>&1; then
    cat "$scratch/said"
    echo "FAILED: $what"
    exit 1
  fi
  echo "ok: $what"
  passed=$((passed + 1))
}

says() {
  local pattern=$1 output
  shift
  output=$("$@" 2>&1) || { echo "$output" && return 1; }
  grep -E -q -z -e "$pattern" <<<"$output" || { echo "expected $pattern in: $output" && return 1; }
}

# Makes a repository of a working tree, so that changes which are not committed yet are tested too.
make_repository() {
  git init -q -b main repository
  git -C "$1" ls-files -z --cached --others --exclude-standard | tar -c -C "$1" --null -T - --ignore-failed-read | tar -x -C repository
  git -C repository add -A
  git -C repository -c user.name=test -c user.email=test@localhost commit -q -m "The working tree"
}
