"""Set-up for the whole suite."""

import signal

# A shell starts a background job with Ctrl-C ignored, which its children inherit. The tests that
# interrupt a program would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)
