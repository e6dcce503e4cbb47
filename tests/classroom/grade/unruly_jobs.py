"""Work for a pool's processes, which must be able to import it."""

import os
import time


def prepare():
    def double(job, announce):
        announce(job)
        if job == "die":
            os.abort()
        if job in ("nap", "hang"):
            time.sleep(1.5 if job == "nap" else 600)
        if job == "spin":
            os.write(1, f"{os.getpid()}\n".encode())
            while True:
                pass
        return 2 * job

    return double
