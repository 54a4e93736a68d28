"""Makes the Debian systems that are booted or emulated. Each is made once, and kept for the next run."""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tools.boot.guest import READY
from tools.ledger import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = (
    "linux-image-amd64,initramfs-tools,systemd-sysv,udev,dbus,passwd,"
    "polkitd,espeak-ng,python3-venv,python3-numpy,python3-pil"
)
SHELL_UNIT = f"""[Unit]
DefaultDependencies=no
[Service]
ExecStart=/bin/bash -c 'exec <>/dev/hvc0 >&0 2>&0; stty raw -echo; echo {READY}; cat | bash 2>&1 | cat'
"""
DPKG = '#!/bin/sh\n[ "$1" = --print-architecture ] && echo arm64 || exec /usr/bin/dpkg "$@"\n'
FILES = {
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 1\n",
    "etc/initramfs-tools/conf.d/small": "MODULES=list\nCOMPRESS=gzip\nRESUME=none\n",
    "etc/initramfs-tools/modules": "virtio_pci\nvirtio_blk\nvirtio_console\next4\n",
    "etc/systemd/system/shell.service": SHELL_UNIT,
    "boot/firmware/config.txt": "camera_auto_detect=1\n",
    # The installer refuses a computer that is no Pi.
    "usr/local/sbin/dpkg": DPKG,
}
ONLY_ON_A_PI = {
    "picamera2": """class Picamera2:
    def cancel_all_and_flush(self): ...
    @staticmethod
    def global_camera_info():
        return [{"Model": "webcam", "Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.2:1.0", "Num": 0}]
""",
    "lgpio": "",
    "spidev": "",
}
"""Stand-ins for packages from Raspberry Pi's own archive."""


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, stdin=subprocess.DEVNULL)


def disk(release: str, work: Path) -> Path:
    """A folder with an x86 kernel, its initrd and a disk. The disk has all that the installer would fetch."""
    if (folder := work / release).exists():
        return folder
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        root, made, files = (Path(scratch, name) for name in ("root", "made", "files"))
        for name, text in FILES.items():
            _write(files / name, text)
        (files / "usr/local/sbin/dpkg").chmod(0o755)
        hooks = (
            f'--essential-hook=cp -r {files}/etc {files}/boot "$1"',
            f'--customize-hook=cp -r {files}/usr "$1"',
            "--dpkgopt=force-unsafe-io",
        )
        run("mmdebstrap", "--quiet", "--variant=apt", f"--include={PACKAGES}", *hooks, release, root)
        for name, source in ONLY_ON_A_PI.items():
            _install_stand_in(root, name, source)
        _fetch_wheels(root)
        for sources in [*root.glob("etc/apt/**/*.list"), *root.glob("etc/apt/**/*.sources")]:
            sources.unlink()
        _write(root / "etc/pip.conf", "[global]\nno-index = true\nfind-links = /var/cache/wheels\n")
        made.mkdir()
        shutil.copy(next(root.glob("boot/vmlinuz-*")), made / "kernel")
        shutil.copy(next(root.glob("boot/initrd.img-*")), made / "initrd")
        run("mkfs.ext4", "-q", "-E", "lazy_itable_init=0", "-d", root, made / "disk", "4G")
        made.rename(folder)
    return folder


def arm_root(work: Path) -> Path:
    """Bookworm's Python for aarch64 with apt's numpy and Pillow, and the OpenCV that the installer takes."""
    if (root := work / "aarch64").exists():
        return root
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        made, packages = Path(scratch, "root"), "python3,python3-numpy,python3-pil,libopenblas0-pthread"
        unpack_only = ("--quiet", "--variant=extract", "--arch=arm64", "--skip=check/qemu")
        run("mmdebstrap", *unpack_only, f"--include={packages}", "bookworm", made)
        opencv = next(each for each in PROJECT["project"]["dependencies"] if each.startswith("opencv"))
        platform = ("--platform=manylinux2014_aarch64", "--only-binary=:all:", "--no-deps")
        _pip("install", *platform, f"--target={made}/usr/lib/python3/dist-packages", opencv)
        made.rename(root)
    return root


def pack_checkout(tar: Path) -> None:
    listing = ["git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.run(listing, capture_output=True, check=True).stdout
    packing = ["tar", "-cf", tar, "-C", ROOT, "--ignore-failed-read", "--null", "--files-from=-"]
    subprocess.run(packing, input=names, check=True)


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _pip(*arguments: str) -> None:
    run(sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


def _install_stand_in(root: Path, name: str, source: str) -> None:
    package = root / "tmp" / name
    libraries, about = package / "usr/lib/python3/dist-packages", "Version: 9.0\n"
    _write(libraries / f"{name}.py", source)
    _write(libraries / f"{name}-9.0.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\n{about}")
    about += "Architecture: all\nMaintainer: Tableside\nDescription: a stand-in\n"
    _write(package / "DEBIAN/control", f"Package: python3-{name}\n{about}")
    run("dpkg-deb", "--build", package)
    run("chroot", root, "/usr/bin/dpkg", "--install", f"/tmp/{name}.deb")


def _fetch_wheels(root: Path) -> None:
    """For the guest's Python, as the guest has no network."""
    version = next(root.glob("usr/bin/python3.[0-9][0-9]")).name.removeprefix("python")
    wanted = [*PROJECT["project"]["dependencies"], *PROJECT["build-system"]["requires"]]
    _pip(
        "download",
        f"--python-version={version}",
        "--only-binary=:all:",
        f"--dest={root}/var/cache/wheels",
        *wanted,
    )
