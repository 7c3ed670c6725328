# shellcheck shell=bash

# To add a package, add a row to this table.
PACKAGE_TABLE=packaging/system-packages.txt

# Prints debian, fedora or arch for the os-release text on stdin, and nothing for any other system.
distribution_of() {
  local text id
  text=$(cat)
  # Fedora's image-based editions have no working dnf.
  if grep -q '^OSTREE_VERSION=' <<<"$text"; then return; fi
  for id in $(sed -n 's/^ID\(_LIKE\)\?=//p' <<<"$text" | tr -d "\"'"); do
    case $id in
      debian | ubuntu) echo debian && return ;;
      fedora | arch) echo "$id" && return ;;
    esac
  done
}

is_present() {
  case "$1" in
    /*) [ -e "$1" ] ;;
    */*) compgen -G "/usr/lib*/$1" >/dev/null || compgen -G "/usr/lib*/*/$1" >/dev/null ;;
    lib*.so*) [[ $libraries == *"$1 "* ]] ;;
    *) has "$1" ;;
  esac
}

# Newer Debian and Ubuntu add "t64" to the names of some libraries.
apt_name() { if apt-cache show "${1}t64" >/dev/null 2>&1; then echo "${1}t64"; else echo "$1"; fi; }

# Installing PulseAudio's server would remove PipeWire's from the user's desktop, or fail with all of the line.
would_replace_pipewire() { [ "$1" = pulseaudio ] && ! has pulseaudio && has pipewire-pulse; }

# missing_packages DISTRIBUTION GROUP...: on a distribution that isn't in the table, it prints the rows' names.
missing_packages() {
  local distribution=$1 wanted name groups debian fedora arch file libraries
  wanted=$(IFS='|' && echo ",(${*:2}),")
  libraries=$(PATH="$PATH:/sbin:/usr/sbin" ldconfig -p)
  while read -r name groups debian fedora arch file; do
    if [[ $name == '#'* || ! ,$groups, =~ $wanted ]]; then continue; fi
    if is_present "${file:-$name}" || would_replace_pipewire "$name"; then continue; fi
    case $distribution in
      debian) apt_name "$debian" ;;
      fedora) echo "$fedora" ;;
      arch) echo "$arch" ;;
      *) [ "$fedora$arch" = -- ] || echo "$name" ;;
    esac
  done <"$PACKAGE_TABLE" | sed '/^-$/d' | sort -u | xargs
}

ensure_system() {
  local groups=(base) part distribution install missing
  if wants tests || { wants app && [ "$EUID" = 0 ]; }; then
    # A tool that misses one of the skills' packages says so itself, so only root's set-up and the tests insist on them.
    groups+=(desktop skills)
  # A user with no display has the typed conversation, which needs no desktop.
  elif wants app && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    groups+=(desktop)
  fi
  # scripts/package says so itself when it misses a tool.
  if wants packaging && [ "$EUID" = 0 ]; then groups+=(packaging); fi
  for part in app quick-tests tests slow-tests; do
    if wants "$part"; then groups+=("$part"); fi
  done
  if wants tests && would_replace_pipewire pulseaudio; then
    say "The tests with sound start PulseAudio, whose package would replace PipeWire's sound server. Run those in a container."
  fi
  distribution=$({ cat /etc/os-release || cat /usr/lib/os-release || true; } 2>/dev/null | distribution_of)
  missing=$(missing_packages "$distribution" "${groups[@]}")
  [ -n "$missing" ] || return 0

  case $distribution in
    debian) install='apt-get install -y --no-install-recommends' ;;
    fedora) install='dnf install -y' ;;
    arch) install='pacman -S --needed --noconfirm' ;;
    *) fail "install your distribution's packages for these, then run this again: $missing" ;;
  esac
  [ "$EUID" = 0 ] || fail "system packages are missing. Paste this, then run this again:"$'\n'"sudo $install $missing"

  say "Installing system packages: $missing"
  if [ "$distribution" = debian ]; then apt-get update -q; fi
  # shellcheck disable=SC2046 # The names are meant to be split.
  DEBIAN_FRONTEND=noninteractive $install $(missing_packages "$distribution" "${groups[@]}")
}
