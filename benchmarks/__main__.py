"""Runs the benchmarks that are named, or all of them, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

NAMES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[a-z]*.py")
    if "\ndef main(" in path.read_text(encoding="utf-8")
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"no benchmark is named {min(unknown)}: choose from {', '.join(NAMES)}")
failed = [
    name
    for name in sys.argv[1:] or NAMES
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode
]
sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
