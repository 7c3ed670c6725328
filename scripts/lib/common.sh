# shellcheck shell=bash

say() { echo "==> $*"; }

fail() {
  echo "setup: $*"
  exit 1
}

has() { command -v "$1" >/dev/null; }

# download URL FILE
download() { curl --fail --location --progress-bar --connect-timeout 10 --output "$2" "$1"; }

# when_changed STAMP STEP INPUT...: runs STEP unless it has already run on these inputs.
when_changed() {
  local stamp=$1 step=$2 digest
  shift 2
  digest=$(find -H "$@" -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
  [ "$(cat "$stamp" 2>/dev/null)" != "$digest" ] || return 0
  "$step"
  echo "$digest" >"$stamp"
}
