"""A keyboard with a real layout, for a sway that has no devices. wtype has no layouts, and can't be told to hold a key.

Reads lines of "CODE 1" to press a key and "CODE 0" to release it, and prints a line when sway has taken each.
"""

import os
import socket
import struct
import sys
import time

MODIFIERS = {42: 1, 29: 4, 56: 8, 125: 64}
DISPLAY, REGISTRY, CALLBACK, SEAT, MANAGER, KEYBOARD = range(1, 7)
KEYMAP = f"""xkb_keymap {{
  xkb_keycodes {{ include "evdev" }};
  xkb_types {{ include "complete" }};
  xkb_compat {{ include "complete" }};
  xkb_symbols {{ include "pc+{sys.argv[1]}" }};
}};\0""".encode()

wayland = socket.socket(socket.AF_UNIX)
wayland.connect(os.path.join(os.environ["XDG_RUNTIME_DIR"], os.environ["WAYLAND_DISPLAY"]))
incoming = wayland.makefile("rb")


def encode(value):
    if isinstance(value, int):
        return struct.pack("I", value)
    return encode(len(value) + 1) + value + bytes(4 - len(value) % 4)


def send(target, request, *values, descriptors=()):
    body = b"".join(map(encode, values))
    header = struct.pack("IHH", target, request, 8 + len(body))
    socket.send_fds(wayland, [header + body], descriptors)


def round_trip():
    send(DISPLAY, 0, CALLBACK)
    events = []
    while True:
        sender, _, size = struct.unpack("IHH", incoming.read(8))
        body = incoming.read(size - 8)
        if sender == CALLBACK:
            return events
        events.append(body)


send(DISPLAY, 1, REGISTRY)
offered = round_trip()
for new_id, kind in (SEAT, b"wl_seat"), (MANAGER, b"zwp_virtual_keyboard_manager_v1"):
    event = next(body for body in offered if body[4:].startswith(encode(kind)))
    send(REGISTRY, 0, struct.unpack_from("I", event)[0], kind, 1, new_id)
send(MANAGER, 0, SEAT, KEYBOARD)
keymap = os.memfd_create("keymap")
os.write(keymap, KEYMAP)
send(KEYBOARD, 0, 1, len(KEYMAP), descriptors=[keymap])

held = 0
for line in sys.stdin:
    code, down = map(int, line.split())
    send(KEYBOARD, 1, int(time.monotonic() * 1000) % 2**32, code, down)
    if code in MODIFIERS:
        held = held | MODIFIERS[code] if down else held & ~MODIFIERS[code]
        send(KEYBOARD, 2, held, 0, 0, 0)
    round_trip()
    print(flush=True)
