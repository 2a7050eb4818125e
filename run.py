#!/usr/bin/env python3
"""Run a command in the project's environment, on a machine that has only Python.

python3 run.py visao serve --demo
python3 run.py pytest
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
UV = TOOLS / "bin" / "uv"
UV_REQUIREMENT = "uv==0.14.0"


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if not UV.exists():
        print(f"Installing uv in {TOOLS}.", file=sys.stderr)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--target", str(TOOLS), UV_REQUIREMENT]
        if subprocess.run(pip, stdout=sys.stderr).returncode != 0:
            sys.exit("uv could not be installed. Check the network, and that Python has pip (Debian: python3-pip).")
    os.execv(UV, [str(UV), "run", "--locked", "--project", str(ROOT), *sys.argv[1:]])


if __name__ == "__main__":
    main()
