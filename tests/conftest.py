"""Set-up for the whole suite."""

import signal

from hypothesis import settings

# A shell starts a background job with Ctrl-C ignored, which its children inherit. The tests that
# interrupt a program would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Property tests try the same examples on every run, and keep nothing between runs.
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")
