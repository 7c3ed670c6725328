# shellcheck shell=bash

is_node_24() { [ -x "$1" ] && "$1" -e 'process.exit(parseInt(process.versions.node) >= 24 ? 0 : 1)'; }

official_node() {
  local base=https://nodejs.org/dist/latest-v24.x arch line
  arch=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  line=$(curl -fsL --connect-timeout 10 "$base/SHASUMS256.txt" | grep "linux-$arch.tar.gz$") &&
    download "$base/${line##* }" .runtime/node.tar.gz &&
    echo "${line%% *}  .runtime/node.tar.gz" | sha256sum --check --quiet &&
    mkdir "$1" && tar -xzf .runtime/node.tar.gz -C "$1" --strip-components=1 && rm .runtime/node.tar.gz
}

conda_node() {
  has micromamba && say "Node's own download failed, so taking conda-forge's" &&
    micromamba create -y -p "$PWD/$1" -c conda-forge nodejs=24
}

# Links .runtime/node to a Node that is new enough, and puts its folder first on PATH.
ensure_node() {
  local found own=.runtime/nodejs
  if ! is_node_24 .runtime/node; then
    if found=$(command -v node) && is_node_24 "$found" && has npm; then
      # Not $found, which may be a version manager's shim that depends on HOME.
      ln -sfn "$(node -p process.execPath)" .runtime/node
    else
      say 'Installing Node 24 into .runtime/'
      rm -rf "$own"
      official_node "$own" || conda_node "$own" ||
        fail "Node 24 couldn't be downloaded. Install it from nodejs.org, then run this again."
      ln -sfn nodejs/bin/node .runtime/node
    fi
  fi
  PATH="$(dirname "$(readlink -f .runtime/node)"):$PATH"
}
