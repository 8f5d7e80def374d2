"""Times kernels through jupyter_client. kernel.ts gives it a JSON list of them, and prints what comes back."""

import atexit
import json
import signal
import statistics
import sys
import time
from collections import defaultdict
from queue import Empty
from subprocess import DEVNULL

from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

# tslab hangs after a few hundred messages, so these stay small.
STARTS, CELLS, COMPLETIONS = 9, 60, 30


def execute(client, code):
    """Milliseconds until the reply has come and the kernel is idle."""
    outputs = []
    began = time.perf_counter()
    reply = client.execute_interactive(code, timeout=20, output_hook=outputs.append)
    elapsed = time.perf_counter() - began
    shown = [output["content"].get("data", output["content"].get("text")) for output in outputs]
    assert reply["content"]["status"] == "ok" and "42" in str(shown), outputs
    return 1000 * elapsed


def wait_until_heard(client):
    """wait_for_ready, without the fixed 0.2 s for which it then listens for stray messages."""
    while True:
        client.kernel_info(reply=True, timeout=20)
        try:
            return client.get_iopub_msg(timeout=0.02)
        except Empty:
            pass


WAITS = {
    "start to first result": wait_until_heard,
    "the same by wait_for_ready": lambda client: client.wait_for_ready(timeout=20),
}


def start(kernel, wait=wait_until_heard):
    manager = KernelManager()
    manager._kernel_spec = KernelSpec(argv=kernel["argv"])
    began = time.perf_counter()
    manager.start_kernel(stderr=DEVNULL)
    atexit.register(lambda: manager.has_kernel and manager.signal_kernel(signal.SIGKILL))
    client = manager.client()
    client.start_channels()
    wait(client)
    execute(client, "6 * 7")
    return manager, client, 1000 * (time.perf_counter() - began)


def stop(manager, client):
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def complete(client, code):
    began = time.perf_counter()
    reply = client.complete(code, reply=True, timeout=20)
    assert any("value" in match for match in reply["content"]["matches"]), reply
    return 1000 * (time.perf_counter() - began)


kernels = json.loads(sys.argv[1])
starts = defaultdict(list)
for _ in range(STARTS):  # In turns, so that a busy moment does not fall on one kernel.
    for kernel in kernels:
        for name, wait in WAITS.items():
            manager, client, elapsed = start(kernel, wait)
            starts[kernel["name"], name].append(elapsed)
            stop(manager, client)

rows = []
for kernel in kernels:
    manager, client, _ = start(kernel)
    cells = [execute(client, kernel["cell"].replace("#", str(i))) for i in range(CELLS)]
    execute(client, kernel["object"])
    complete(client, "thing.val")
    time.sleep(5)  # Background work ends.
    # The text differs each time, so that no answer comes from a cache.
    completions = [complete(client, f"{i}; thing.val") for i in range(COMPLETIONS)]
    stop(manager, client)
    rows.append(
        {
            "kernel": kernel["name"],
            **{name: statistics.median(starts[kernel["name"], name]) for name in WAITS},
            "small cell": statistics.median(cells),
            "warm completion": statistics.median(completions),
        }
    )

with open(sys.argv[2], "w") as file:
    json.dump(rows, file)
