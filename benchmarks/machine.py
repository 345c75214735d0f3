"""Names the machine that a measurement ran on."""

import os
import platform
import re
from pathlib import Path


def describe_cpu() -> str:
    path = Path("/proc/cpuinfo")
    info = path.read_text() if path.exists() else ""
    name = re.search(r"model name\s*: (.*)", info)
    vectors = [flag for flag in ("avx2", "avx512f", "avx512_vnni", "avx_vnni", "asimddp") if f" {flag} " in info]
    return f"{name[1] if name else platform.processor()}, {os.cpu_count()} cores ({', '.join(vectors)})"
