# shellcheck shell=bash

# The Debian 13 systems that scripts/debian13 runs commands in: a clean one, and a copy with the desktops.

DEBIAN13=.runtime/debian13

# What the app, the tests' tools and every desktop need.
DEBIAN13_SHARED='at-spi2-core bubblewrap chromium dbus flite fonts-dejavu-core gir1.2-atspi-2.0 git gnome-keyring
gstreamer1.0-pipewire gstreamer1.0-plugins-base gstreamer1.0-plugins-good gstreamer1.0-tools iproute2
libasound2t64 libegl-mesa0 libgbm1 libgl1-mesa-dri libglib2.0-bin libgomp1 libgtk-3-0t64 libnss3 mousepad
pipewire pipewire-bin pipewire-pulse procps pulseaudio-utils python3-dbusmock python3-gi sox wireplumber
wl-clipboard x11-utils xclip xdg-desktop-portal xdg-utils xdotool xkb-data xvfb xwayland'

DEBIAN13_GNOME='gjs gnome-control-center gnome-shell gnome-text-editor xdg-desktop-portal-gnome
xdg-desktop-portal-gtk'

DEBIAN13_KDE='kde-cli-tools kglobalacceld kwin-wayland kwrite layer-shell-qt plasma-desktop plasma-workspace
qt6-wayland systemsettings xdg-desktop-portal-kde'

DEBIAN13_SWAY='foot grim sway swaylock wtype'

bootstrap_debian13() {
  say 'Installing a Debian 13 system for the tests'
  local draft=$DEBIAN13/clean.partial
  rm -rf "$draft" && mkdir -p "$draft"
  # In a mount namespace of its own, a failure leaves nothing mounted.
  unshare --mount debootstrap --variant=minbase trixie "$draft" >/dev/null
  # No package may start its service, and nobody reads the manuals here.
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$draft/usr/sbin/policy-rc.d"
  printf '%s\n' force-unsafe-io 'path-exclude=/usr/share/'{doc,man,help,locale,wallpapers}'/*' \
    >"$draft/etc/dpkg/dpkg.cfg.d/tests"
  echo '127.0.0.1 localhost' >"$draft/etc/hosts"
  chroot "$draft" useradd --uid 1000 --create-home tester
  mv "$draft" "$DEBIAN13/clean"
}

install_debian13_desktops() {
  say 'Installing GNOME 48, KDE Plasma 6 and sway in it'
  local root=$DEBIAN13/desktops
  if [ ! -d "$root" ]; then
    rm -rf "$root.partial" && cp -a "$DEBIAN13/clean" "$root.partial" && mv "$root.partial" "$root"
  fi
  cp /etc/resolv.conf "$root/etc/"
  # shellcheck disable=SC2016,SC2086 # The inner shell expands its arguments, and the names are meant to be split.
  DEBIAN_FRONTEND=noninteractive unshare --mount bash -ec '
    mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev"
    chroot "$0" apt-get update -qq
    chroot "$0" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    chroot "$0" apt-get clean' "$root" $DEBIAN13_SHARED $DEBIAN13_GNOME $DEBIAN13_KDE $DEBIAN13_SWAY
  # KWin asks for a capability that a container may not have. A plain copy of the file carries none.
  cp "$root/usr/bin/kwin_wayland" "$root/tmp/kwin" && mv "$root/tmp/kwin" "$root/usr/bin/kwin_wayland"
}

ensure_debian13() {
  [ "$EUID" = 0 ] || fail 'the desktop tests need root, to make a Debian 13 system. They then run in it as an ordinary user.'
  [ -d "$DEBIAN13/clean" ] || bootstrap_debian13
  when_changed "$DEBIAN13/desktops.installed" install_debian13_desktops scripts/lib/debian13.sh
}
