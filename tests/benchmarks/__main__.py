"""python -m tests.benchmarks [core] [sliders] [report] [class]. See docs/speed.md."""

import platform
import sys
from importlib import import_module

PARTS = {"core": "core", "sliders": "sliders", "report": "report", "class": "cohort"}

print(f"Python {platform.python_version()} on {platform.platform()}")
for part in sys.argv[1:] or PARTS:
    print(f"\n## {part}\n", flush=True)
    import_module(f"tests.benchmarks.{PARTS[part]}").main()
