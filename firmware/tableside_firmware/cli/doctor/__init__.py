"""`tableside doctor`: checks what only the owner's own Pi can show, and says how to mend each fault."""

import sys
from collections import Counter
from pathlib import Path

import click

from tableside_firmware.cli.arguments import home_option
from tableside_firmware.cli.doctor.findings import Finding, Level, Owner
from tableside_hardware.health import Machine

# Power comes last, when the camera and the reader have strained the supply.
PARTS = "board libraries settings groups storage camera display buttons sound speed power".split()  # noqa: SIM905
INKS = {Level.OK: "green", Level.WARNING: "yellow", Level.FAULT: "red"}


@click.command(epilog=f"PART is any of: {', '.join(PARTS)}. The exit status is 1 if there is a fault.")
@click.argument("parts", metavar="[PART]...", nargs=-1, type=click.Choice(PARTS, case_sensitive=False))
@click.option("--no-questions", is_flag=True, help="Leave out what needs somebody to look, listen or press.")
@home_option
def doctor(parts: tuple[str, ...], no_questions: bool, home: Path) -> int:
    """Check the box's parts, and say how to mend each fault."""
    from tableside_firmware.cli.doctor.checkup import Checkup

    visit = Checkup(
        Machine(), home.expanduser(), Owner() if sys.stdin.isatty() and not no_questions else None
    )
    counts: Counter[Level] = Counter()
    for part in (part for part in PARTS if part in parts or not parts):
        for finding in visit.check(part):
            counts[finding.level] += 1
            _show(part, finding)
    faults, warnings = counts[Level.FAULT], counts[Level.WARNING]
    click.echo(
        f"\n{faults or 'No'} fault{'s' * (faults != 1)}, {warnings or 'no'} warning{'s' * (warnings != 1)}."
    )
    return int(faults > 0)


def _show(part: str, finding: Finding) -> None:
    level = click.style(f"{finding.level:8}", fg=INKS.get(finding.level))
    click.echo(f"{part:10}{level}{finding.seen}")
    if finding.mend:
        click.echo(f"{'':10}{'mend':8}{finding.mend}")
