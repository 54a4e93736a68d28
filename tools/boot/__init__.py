"""Boots the installed box under qemu. See docs/install.md."""
