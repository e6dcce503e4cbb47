"""The processor time used so far, in seconds."""

import sys
import time

# Pyodide's process_time is always 0, so the time since its start has to do.
processor_time = time.perf_counter if sys.platform == "emscripten" else time.process_time
