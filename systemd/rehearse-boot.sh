#!/usr/bin/env bash
# The part of rehearse.sh that runs inside the booted machine, where systemd, logind and polkit are real.
set -uo pipefail

property() { systemctl show --value --property="$1" tableside; }
restarts() { [[ $(property NRestarts):$(property ActiveState) == "$1:active" ]]; }
logged() { tableside log | grep -- "$1"; }
refused() { ! "$@"; }

expect() {
    "${@:2}" && echo "#### ok: $1" && return
    echo "#### not so: $1"
    tableside log
    systemctl reboot --force # which ends qemu, but not as a pass
    exit 1
}

soon() {
    for _ in {1..60}; do
        "$@" && return
        sleep 3
    done
    return 1
}

# Runs commands of ours under the unit's own user and hardening.
restart_with() {
    mkdir -p /run/systemd/system/tableside.service.d
    printf '%s\n' "[Service]" "$@" >/run/systemd/system/tableside.service.d/rehearsal.conf
    systemctl daemon-reload && systemctl restart tableside
}

expect "the service is ready at boot, with no camera, OLED or buttons" soon restarts 0
expect "it is not root" refused grep -P '^Uid:\t0' "/proc/$(property MainPID)/status"
expect "its system calls are filtered" grep -P '^Seccomp:\t2' "/proc/$(property MainPID)/status"
sleep 70
expect "it keeps the watchdog fed" restarts 0
expect "its camera process runs, and its log can be read" logged "no camera was found"
kill -STOP "$(property MainPID)"
expect "the watchdog restarts it when it hangs" soon restarts 1
expect "the doctor can borrow the box" tableside doctor --no-questions storage camera
expect "the doctor gives it back" soon restarts 0
expect "the installer would notice a version that does not start" refused restart_with ExecStart= ExecStart=false
expect "the hardened unit reads a picture" restart_with StandardOutput=journal \
    "ExecStartPre=/opt/tableside/current/bin/tableside read dice /srv/five.jpg"
expect "it reads it right" logged 'red 5$'
expect "it may not reboot" refused runuser -u tableside -- systemctl reboot
echo "#### The service now asks to power off"
restart_with "ExecStartPost=systemctl poweroff"
sleep 60
expect "it may power off" false
