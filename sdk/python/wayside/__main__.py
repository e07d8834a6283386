"""Runs the `wayside` command that lies with the package. Its scripts run in this Python."""

import os
import subprocess
import sys

from ._native import PREFIX


def main() -> None:
    os.environ.setdefault("WAYSIDE_PYTHON", sys.executable)
    command = [str(PREFIX / "bin" / "wayside"), *sys.argv[1:]]
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
