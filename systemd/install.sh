#!/usr/bin/env bash
# Installs, upgrades or removes Tableside as a service on Raspberry Pi OS. See docs/install.md.
set -euo pipefail
umask 022

here=$(cd "$(dirname "$0")" && pwd)
checkout=$(dirname "$here")
root=${TABLESIDE_ROOT:-} # for the tests, which also stand in for every command that changes a system
opt=$root/opt/tableside
home=$root/var/lib/tableside
config=$root/boot/firmware/config.txt

PACKAGES=(python3-venv python3-picamera2 python3-lgpio python3-spidev python3-numpy python3-pil espeak-ng polkitd)
DEVICE_GROUPS=(video gpio i2c spi audio)
MEGABYTES_NEEDED=1000
MARK="# Tableside's OLED. Uninstalling removes this line and the next three."
RESTART="Restart the Pi (sudo reboot), and then check it with: tableside doctor"
declare -A FILES=(
    [tableside]=/usr/local/bin/tableside
    [tableside.service]=/etc/systemd/system/tableside.service
    [journald.conf]=/etc/systemd/journald@tableside.conf
    [modules.conf]=/etc/modules-load.d/tableside.conf
    [poweroff.rules]=/etc/polkit-1/rules.d/50-tableside.rules
)

boards() { basename --suffix=.toml "$checkout"/hardware/boards/*.toml | paste -s -d ' '; }

usage() {
    cat <<END
Usage: sudo $0 [OPTION]...
Installs Tableside, or upgrades it. Settings and saves are kept.

  --board NAME  Set the OLED and buttons for one of: $(boards)
  --dry-run     Print what would be done, and change nothing
  --uninstall   Remove everything but settings, saves and apt's packages
  --purge       With --uninstall: remove settings and saves too
END
}

refuse() { echo "install.sh: $*" >&2 && exit 2; }
fail() { echo "install.sh: $*" >&2 && exit 1; }
step() { echo "== $*"; }
run() { if ((dry_run)); then echo "   $*"; else "$@"; fi; }
booted() { [[ -d $root/run/systemd/system ]]; } # not so in an image that is being prepared
as_service() { run runuser -u tableside -- env --chdir=/ HOME="$home" "$@"; }

check_system() {
    local again="write Raspberry Pi OS Lite (64-bit) to the card" userland release free
    userland=$(dpkg --print-architecture 2>/dev/null) || refuse "this is not Raspberry Pi OS: run it on the Pi"
    case $userland:$(uname -m) in
    arm64:*) ;;
    arm*:aarch64) refuse "this system is 32-bit, though its kernel is 64-bit: $again" ;;
    arm*) refuse "this system is 32-bit: $again" ;;
    *) refuse "this computer is $userland, not a Raspberry Pi: run it on the Pi, or try make play here" ;;
    esac
    release=$(sed -n 's/^VERSION_CODENAME=//p' "$root/etc/os-release" | tr -d '"')
    [[ $release =~ ^(bookworm|trixie)$ ]] || refuse "this system is ${release:-unnamed}, not Bookworm or Trixie: $again"
    [[ -f $config ]] || refuse "there is no $config, so this is not Raspberry Pi OS: $again"
    free=$(df --output=avail --block-size=1M "$root/opt" | tail -n 1)
    ((free >= MEGABYTES_NEEDED)) || refuse "the card has ${free// /} MB free: make room for $MEGABYTES_NEEDED"
}

install_packages() {
    step "Packages from apt"
    run apt-get -o DPkg::Lock::Timeout=300 update || fail "apt cannot fetch its lists: check the network"
    run apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends --no-upgrade "${PACKAGES[@]}" ||
        fail "apt failed, for the reason above: mend that, and run this again"
}

make_user() {
    step "The user tableside"
    for group in tableside "${DEVICE_GROUPS[@]}"; do
        run groupadd --system --force "$group"
    done
    getent passwd tableside >/dev/null ||
        run useradd --system --gid tableside --home-dir /var/lib/tableside --shell /usr/sbin/nologin tableside
    run usermod --append --groups "$(IFS=, && echo "${DEVICE_GROUPS[*]}")" tableside
    run mkdir -p "$home"
    run chown --recursive --no-dereference tableside:tableside "$home"
}

# Built beside the version in use, which is not touched until this one has been seen to work.
# Called as a condition, where set -e does nothing: hence the chain.
build() {
    local slot=$1
    run rm -rf "$slot" &&
        run mkdir -p "$slot/system" &&
        run "$root/usr/bin/python3" -m venv --system-site-packages "$slot" &&
        run cp "${sources[@]}" "$slot/system" &&
        run cp -r "$checkout/hardware/boards" "$slot/system" &&
        run "$slot/bin/python" -I "$slot/system/steps.py" pin "$slot/from-apt.txt" &&
        run env TMPDIR="$root/var/tmp" "$slot/bin/python" -I -m pip install --no-cache-dir --prefer-binary \
            --disable-pip-version-check --constraint "$slot/from-apt.txt" "$checkout" &&
        as_service "$slot/bin/python" -I "$slot/system/steps.py" try &&
        as_service "$slot/bin/python" -I "$slot/system/steps.py" settings "$home/settings.toml" \
            ${board:+"$slot/system/boards/$board.toml"}
}

# The plug may be pulled at any moment, so each file is whole on the card before it takes its name.
put() {
    run install -D --mode="$1" "$2" "$3.new" && run sync "$3.new" && run mv "$3.new" "$3"
}

switch_to() {
    local name
    run sync
    for name in "${!FILES[@]}"; do
        put "$([[ $name == tableside ]] && echo 755 || echo 644)" "$opt/$1/system/$name" "$root${FILES[$name]}" || return
    done
    run ln -sfn "$1" "$opt/current.new" && run mv -T "$opt/current.new" "$opt/current" &&
        run systemctl --quiet enable tableside && run sync
}

start() {
    booted || return 0
    run systemctl daemon-reload && run systemctl restart tableside || return
    ((dry_run)) || { sleep 10 && [[ $(systemctl show --value --property=NRestarts tableside) == 0 ]]; }
}

rewrite_config() { "$@" >"$config.new" && sync "$config.new" && mv "$config.new" "$config"; }

with_buses() {
    awk 1 "$config" && printf '%s\n' "$MARK" "[all]" "dtparam=i2c_arm=on,i2c_baudrate=400000" "dtparam=spi=on"
}

# Lines that were added after ours stay under [all].
without_buses() {
    awk -v mark="$MARK" '
        index($0, mark) == 1 { ours = 3; cut = 1; next }
        ours && /^(\[all\]|dtparam=(i2c_arm|spi)=)/ { ours--; next }
        { ours = 0 }
        cut && NF { print "[all]"; cut = 0 }
        { print }' "$config"
}

install_all() {
    local old new=a next="The box is running the new version."
    old=$(readlink "$opt/current") || old=
    [[ $old != a ]] || new=b
    install_packages
    make_user
    step "Tableside, in $opt/$new"
    if ! build "$opt/$new"; then
        rm -rf "${opt:?}/$new"
        fail "the new version was not installed, for the reason above${old:+; the old one is untouched}"
    fi
    step "I2C at 400 kHz, and SPI, in $config"
    if ! grep -qF "$MARK" "$config"; then
        run rewrite_config with_buses || fail "$config cannot be written: make the boot partition writable"
        next=$RESTART
    fi
    [[ -e $root/dev/i2c-1 ]] || next=$RESTART
    step "The service"
    if ! { switch_to $new && start; }; then
        [[ -n $old ]] || fail "it is installed but will not start: see tableside log and tableside doctor"
        { switch_to "$old" && start; } || fail "neither version will start: see tableside log and tableside doctor"
        rm -rf "${opt:?}/$new"
        fail "the new version would not start, so the old one is back: see tableside log"
    fi
    [[ -z $old ]] || run rm -rf "${opt:?}/$old"
    booted || next="The box will start when this system boots."
    ((dry_run)) || echo "Installed. $next"
}

uninstall_all() {
    step "Removing Tableside"
    if [[ -e $root${FILES[tableside.service]} ]]; then
        ! booted || run systemctl stop tableside
        run systemctl --quiet disable tableside
    fi
    run rm -rf "$opt" "${FILES[@]/#/$root}"
    ! booted || run systemctl daemon-reload
    ! grep -qsF "$MARK" "$config" || run rewrite_config without_buses
    if ((purge)); then
        run rm -rf "$home" "$root"/var/log/journal/*.tableside
        ! getent passwd tableside >/dev/null || run userdel tableside
    elif [[ -d $home ]]; then
        echo "Settings and saves are kept in $home. Add --purge to remove them."
    fi
}

board='' dry_run=0 uninstall=0 purge=0
while (($#)); do
    case $1 in
    --board) board=${2:-?} && shift $(($# > 1)) ;;
    --board=*) board=${1#*=} && board=${board:-?} ;;
    --dry-run) dry_run=1 ;;
    --uninstall) uninstall=1 ;;
    --purge) purge=1 ;;
    -h | --help) usage && exit ;;
    *) refuse "there is no option $1: see --help" ;;
    esac
    shift
done
board=${board,,}
[[ -z $board || ($board != *[\ /]* && -f $checkout/hardware/boards/$board.toml) ]] ||
    refuse "--board must be one of: $(boards)"
((uninstall || !purge)) || refuse "--purge goes with --uninstall"
((uninstall)) || check_system
if ((!dry_run)); then
    [[ $(id -u) == 0 ]] || refuse "this changes the system: run it with sudo, or add --dry-run"
    exec 9>"$root/run/tableside-install.lock"
    flock --nonblock 9 || refuse "another install is running: wait for it to end"
fi
sources=("$here/steps.py")
for name in "${!FILES[@]}"; do sources+=("$here/$name"); done
export DEBIAN_FRONTEND=noninteractive
if ((uninstall)); then uninstall_all; else install_all; fi
((!dry_run)) || echo "That was a dry run: nothing has changed."
