#!/usr/bin/env bash
# Rehearses install.sh in an arm64 Debian root under qemu-user. See docs/install.md for what that shows.
#   sudo systemd/rehearse.sh [bookworm|trixie]
set -euo pipefail

release=${1:-bookworm}
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=${REHEARSAL_DIR:-/var/tmp/tableside-rehearsal}/$release
base=$work/base # made once and never changed again; each rehearsal writes into a layer above it
layer=$work/layer
binfmt=$work/binfmt
handler=tableside-rehearsal-$$

fail() {
    echo "rehearse.sh: $*" >&2
    exit 1
}

inside() {
    chroot "$root" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        PIP_CERT=/etc/ssl/host-certificates.crt "$@"
}

act() { echo "#### $*"; }

expect() {
    "${@:2}" || fail "not so: $1"
    echo "#### ok: $1"
}

emulate_arm64() {
    mkdir -p "$binfmt"
    mount -t binfmt_misc binfmt_misc "$binfmt"
    [[ $(uname -m) == aarch64 || -e $binfmt/qemu-aarch64 ]] && return
    sed "s/^:qemu-aarch64:/:$handler:/" /usr/lib/binfmt.d/qemu-aarch64.conf >"$binfmt/register"
}

# The mounts would also end with this script's mount namespace, even if it were killed.
clean_up() {
    [[ ! -e $binfmt/$handler ]] || echo -1 >"$binfmt/$handler"
    ! mountpoint -q "$layer/root" || umount --recursive "$layer/root"
    rm -rf --one-file-system "$layer"
}

make_base() {
    root=$base
    if [[ ! -e $work/bootstrapped ]]; then
        rm -rf --one-file-system "$base"
        debootstrap --arch=arm64 --variant=minbase "$release" "$base"
        touch "$work/bootstrapped"
    fi
    printf '#!/bin/sh\nexit 101\n' >"$base/usr/sbin/policy-rc.d"
    chmod +x "$base/usr/sbin/policy-rc.d"
    echo force-unsafe-io >"$base/etc/dpkg/dpkg.cfg.d/rehearsal" # or dpkg spends its time waiting for the disk
    mount -t proc proc "$base/proc"
    inside apt-get update
    inside apt-get install --yes --no-install-recommends systemd polkitd python3-venv python3-numpy python3-pil
    umount "$base/proc"
    touch "$work/ready"
}

lay_root() {
    root=$layer/root
    rm -rf --one-file-system "$layer"
    mkdir -p "$layer"/{upper,work,root}
    mount -t overlay overlay -o "lowerdir=$base,upperdir=$layer/upper,workdir=$layer/work" "$root"
    mount -t proc proc "$root/proc"
    cp --dereference --remove-destination /etc/resolv.conf "$root/etc"
    cp "${PIP_CERT:-/etc/ssl/certs/ca-certificates.crt}" "$root/etc/ssl/host-certificates.crt"
    mkdir -m 700 "$root/src" # as private as a home folder on Raspberry Pi OS
    git -C "$checkout" ls-files -z --cached --others --exclude-standard |
        tar -c -C "$checkout" --ignore-failed-read --null --files-from=- | tar -x -C "$root/src"
}

# stand_in NAME SOURCE: an apt package of one Python file, for what only Raspberry Pi's archive has.
stand_in() {
    local package=$root/tmp/$1
    local libraries=$package/usr/lib/python3/dist-packages
    mkdir -p "$package/DEBIAN" "$libraries/$1-0.1.dist-info"
    echo "$2" >"$libraries/$1.py"
    printf '%s\n' "Metadata-Version: 2.1" "Name: $1" "Version: 0.1" >"$libraries/$1-0.1.dist-info/METADATA"
    printf '%s\n' "Package: python3-$1" "Version: 0.1" "Architecture: all" "Maintainer: Tableside" \
        "Description: a stand-in" >"$package/DEBIAN/control"
    dpkg-deb --build "$package" >/dev/null
    inside dpkg --install "/tmp/$1.deb"
}

dress_as_a_pi() {
    mkdir -p "$root/boot/firmware"
    printf '%s\n' "camera_auto_detect=1" "[cm4]" "otg_mode=1" | tee "$root/boot/firmware/config.txt" >"$layer/config"
    stand_in picamera2 $'import numpy\nclass Picamera2:\n    def cancel_all_and_flush(self): ...'
    stand_in lgpio ''
}

installer() { inside /src/systemd/install.sh "$@"; }
refused() { ! "$@"; }
says() { "${@:2}" | grep -- "$1"; }
kept() { (cd "$root/var/lib/tableside" && sha256sum settings.toml games/*); }
same() { [[ $1 == "$2" ]]; }
set_version() { sed -i "s/^version = .*/version = \"$1\"/" "$root/src/pyproject.toml"; }

libraries() {
    inside "$1" -c 'import numpy, PIL; print(numpy.__version__, numpy.__file__, PIL.__version__, PIL.__file__)'
}

draw_a_red_five() {
    inside /opt/tableside/current/bin/python - "$1" <<'END'
import sys, cv2, numpy
from tableside_vision.render.dice import PlacedDie, draw_dice
from tableside_vision.render.styles import PLAIN_STYLES
frame = numpy.full((240, 320, 3), 200, numpy.uint8)
draw_dice(frame, [PlacedDie(5, 150, 110, 48, PLAIN_STYLES["red"], turn=20)])
cv2.imwrite(sys.argv[1], frame)
END
}

# The unit's command as the unit's user, with a socket in place of systemd.
reports_ready() {
    inside runuser -u tableside -- env --chdir=/tmp TABLESIDE_HOME=/var/lib/tableside python3 - <<'END'
import os, socket, subprocess
systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
systemd.bind("/tmp/notify")
systemd.settimeout(600)
command = ["/opt/tableside/current/bin/tableside", "play", "--port=0"]
with subprocess.Popen(command, env=os.environ | {"NOTIFY_SOCKET": "/tmp/notify"}) as box:
    try:
        assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
    finally:
        box.terminate()
END
}

rehearse() {
    local from_apt saves
    from_apt=$(libraries /usr/bin/python3)

    act "Install"
    installer --board waveshare-hat
    expect "numpy and Pillow are apt's: $from_apt" same "$from_apt" "$(libraries /opt/tableside/current/bin/python)"
    expect "the unit is sound" inside systemd-analyze verify --recursive-errors=no /etc/systemd/system/tableside.service
    expect "the service is enabled" inside systemctl is-enabled tableside
    expect "the board is set" grep -q '^oled_controller = "sh1106"' "$root/var/lib/tableside/settings.toml"
    draw_a_red_five /srv/five.jpg
    expect "it reads a picture" says 'five.jpg: red 5$' inside tableside read dice /srv/five.jpg
    expect "the doctor finds no fault" inside tableside doctor settings storage speed
    inside runuser -u tableside -- tableside play --json --save /var/lib/tableside/games/game-0001.sqlite </dev/null
    expect "it reports ready with no hardware, and feeds the watchdog" reports_ready
    saves=$(kept)
    cp "$root/boot/firmware/config.txt" "$layer/config-installed"

    act "Upgrade"
    printf '[install]\ncompile = false\n' >"$root/etc/pip.conf" # which saves minutes of emulation
    set_version 99.0
    installer
    expect "config.txt is not changed twice" cmp "$root/boot/firmware/config.txt" "$layer/config-installed"
    expect "the new version runs" says 99.0 inside tableside --version

    act "Upgrade to a version that wants another numpy"
    set_version 99.1
    sed -i 's/"numpy>=[0-9.]*"/"numpy>=2.3"/' "$root/src/pyproject.toml"
    expect "it is refused" refused installer
    expect "the old version still runs" says 99.0 inside tableside --version
    expect "numpy and Pillow are still apt's" same "$from_apt" "$(libraries /opt/tableside/current/bin/python)"

    act "Uninstall"
    installer --uninstall
    expect "settings and saves came through it all" same "$saves" "$(kept)"
    expect "config.txt is as it was" cmp "$root/boot/firmware/config.txt" "$layer/config"
    installer --uninstall --purge
    expect "nothing is left" same "" "$(find "$root"/{etc,opt,usr/local,var/lib} -name '*tableside*')"
    expect "the user is gone" refused inside getent passwd tableside
}

[[ $release =~ ^(bookworm|trixie)$ ]] || fail "the release must be bookworm or trixie"
[[ $(id -u) == 0 ]] || fail "this makes mounts and a chroot: run it with sudo"
if ! hash debootstrap 2>/dev/null || [[ ! -e /usr/lib/binfmt.d/qemu-aarch64.conf && $(uname -m) != aarch64 ]]; then
    fail "it needs two packages: run sudo apt install debootstrap qemu-user-static"
fi
[[ -n ${REHEARSAL_UNSHARED:-} ]] || REHEARSAL_UNSHARED=1 exec unshare --mount bash "$0" "$@"
mkdir -p "$work"
exec 8>"$work/lock"
flock --nonblock 8 || fail "another rehearsal of $release is running: wait for it to end"
trap clean_up EXIT
emulate_arm64
[[ -e $work/ready ]] || make_base
lay_root
dress_as_a_pi
rehearse
act "The rehearsal passed on $release, in $((SECONDS / 60)) minutes. $work is kept for the next one."
