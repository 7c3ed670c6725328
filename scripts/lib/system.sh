# shellcheck shell=bash

# Each line: what to look for (a library, a path or a command), then its package for apt, dnf and pacman.
BASE_NEEDS='
curl curl curl curl
libstdc++.so.6 libstdc++6 libstdc++ gcc-libs'

DESKTOP_NEEDS='
libgtk-3.so.0 libgtk-3-0 gtk3 gtk3
libnss3.so libnss3 nss nss
libasound.so.2 libasound2 alsa-lib alsa-lib
libgbm.so.1 libgbm1 mesa-libgbm mesa
libpulse.so.0 libpulse0 pulseaudio-libs libpulse
paplay pulseaudio-utils pulseaudio-utils libpulse'

# A tool that misses one of these says so itself, so only root's set-up and the tests insist on them.
SKILL_NEEDS='
bwrap bubblewrap bubblewrap bubblewrap
slirp4netns slirp4netns slirp4netns slirp4netns
ip iproute2 iproute iproute2
gio libglib2.0-bin glib2 glib2
xdg-open xdg-utils xdg-utils xdg-utils
wmctrl wmctrl wmctrl wmctrl
xclip xclip xclip xclip
wtype wtype wtype wtype
wl-paste wl-clipboard wl-clipboard wl-clipboard'

QUICK_TEST_NEEDS='
bwrap bubblewrap bubblewrap bubblewrap
python3 python3 python3 python
openssl openssl openssl openssl
git git git git
ps procps procps-ng procps-ng
script bsdutils util-linux-script util-linux
unshare util-linux util-linux util-linux
sox sox sox sox
ffmpeg ffmpeg ffmpeg-free ffmpeg
dbus-daemon dbus dbus-daemon dbus
gdbus libglib2.0-bin glib2 glib2
/usr/lib/python3/dist-packages/dbusmock python3-dbusmock - -'

TEST_NEEDS='
Xvfb xvfb xorg-x11-server-Xvfb xorg-server-xvfb
openbox openbox openbox openbox
i3 i3-wm i3 i3-wm
pulseaudio pulseaudio pulseaudio pulseaudio
flite flite flite flite
espeak-ng espeak-ng espeak-ng espeak-ng
pip3 python3-pip python3-pip python-pip
shellcheck shellcheck ShellCheck shellcheck
dunst dunst dunst dunst
mpv mpv mpv mpv
/usr/lib/mpv-mpris/mpris.so mpv-mpris - -
i3lock i3lock i3lock i3lock
sway sway sway sway
xterm xterm xterm xterm
xdotool xdotool xdotool xdotool
setxkbmap x11-xkb-utils setxkbmap xorg-setxkbmap
foot foot foot foot
/usr/libexec/at-spi-bus-launcher at-spi2-core at-spi2-core -
mousepad mousepad mousepad mousepad
galculator galculator galculator galculator
chromium chromium chromium chromium
xev x11-utils xev xorg-xev
xrandr x11-xserver-utils xrandr xorg-xrandr
Xwayland xwayland xorg-x11-server-Xwayland xorg-xwayland
grim grim grim grim
gnome-keyring-daemon gnome-keyring gnome-keyring gnome-keyring
/usr/share/glib-2.0/schemas/org.gnome.settings-daemon.plugins.media-keys.gschema.xml gnome-settings-daemon-common gnome-settings-daemon gnome-settings-daemon
/usr/lib/dovecot/imap dovecot-imapd dovecot dovecot
/usr/share/asterisk/sounds/fr_CA_f_June/agent-pass.g722 asterisk-core-sounds-fr-g722 - -
/usr/share/pocketsphinx/test/data pocketsphinx-testdata - -'

SLOW_TEST_NEEDS='
gnome-shell gnome-shell gnome-shell gnome-shell
gjs gjs gjs gjs
pipewire pipewire pipewire pipewire
wireplumber wireplumber wireplumber wireplumber
gst-launch-1.0 gstreamer1.0-tools gstreamer1 gstreamer
/usr/share/doc/gstreamer1.0-pipewire gstreamer1.0-pipewire - -
/usr/share/doc/libgl1-mesa-dri libgl1-mesa-dri - -
/usr/libexec/xdg-desktop-portal-gnome xdg-desktop-portal-gnome xdg-desktop-portal-gnome -'

is_present() {
  case "$1" in
    lib*.so*) [[ $libraries == *"$1 "* ]] ;;
    /*) [ -e "$1" ] ;;
    *) has "$1" ;;
  esac
}

# Newer Debian and Ubuntu add "t64" to the names of some libraries.
apt_name() { if apt-cache show "${1}t64" >/dev/null 2>&1; then echo "${1}t64"; else echo "$1"; fi; }

missing_packages() {
  local probe apt dnf pacman libraries
  libraries=$(PATH="$PATH:/sbin:/usr/sbin" ldconfig -p)
  while read -r probe apt dnf pacman; do
    if [ -z "$probe" ] || is_present "$probe"; then continue; fi
    if has apt-get; then apt_name "$apt"; elif has dnf; then echo "$dnf"; else echo "$pacman"; fi
  done <<<"$1" | sed '/^-$/d' | sort -u | xargs
}

ensure_system() {
  local needs=$BASE_NEEDS install missing
  if wants tests || { wants app && [ "$EUID" = 0 ]; }; then
    needs+=$DESKTOP_NEEDS$SKILL_NEEDS
  # A user with no display has the typed conversation, which needs no desktop.
  elif wants app && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    needs+=$DESKTOP_NEEDS
  fi
  if wants quick-tests; then needs+=$QUICK_TEST_NEEDS; fi
  if wants tests; then needs+=$TEST_NEEDS; fi
  if wants slow-tests; then needs+=$SLOW_TEST_NEEDS; fi
  missing=$(missing_packages "$needs")
  [ -n "$missing" ] || return 0

  if has apt-get; then
    install='apt-get install -y --no-install-recommends'
  elif has dnf; then
    install='dnf install -y'
  elif has pacman; then
    install='pacman -S --needed --noconfirm'
  else
    fail "install your system's packages for these, then run this again: $missing"
  fi
  [ "$EUID" = 0 ] || fail "system packages are missing. Paste this, then run this again:"$'\n'"sudo $install $missing"

  say "Installing system packages: $missing"
  if has apt-get; then apt-get update -q; fi
  # shellcheck disable=SC2046 # The names are meant to be split.
  DEBIAN_FRONTEND=noninteractive $install $(missing_packages "$needs")
}
