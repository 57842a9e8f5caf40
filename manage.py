#!/usr/bin/env python
"""Django's own entry point, for development. Users call ./run, which also sets up and migrates."""

import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexsphere.settings")
    os.environ.setdefault("LEXSPHERE_HOME", str(Path(__file__).resolve().parent / ".lexsphere"))
    execute_from_command_line(sys.argv)
