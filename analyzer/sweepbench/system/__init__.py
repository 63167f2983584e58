"""All that differs by operating system.

`interface.py` says what a system must provide, and `OS` is the module that provides it here. The
other modules stand on libraries that already work everywhere.
"""

from sweepbench.system import posix
from sweepbench.system.interface import System

OS: System = posix
