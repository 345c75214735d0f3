"""Switches off the telemetry of the libraries relqa uses. They read these variables when first imported."""

import os

_SWITCHES = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HAYSTACK_TELEMETRY_ENABLED": "False",
}


def disable_telemetry() -> None:
    for name, value in _SWITCHES.items():
        os.environ.setdefault(name, value)
