"""Jupyter's own tests of a kernel, and its life cycle under jupyter_client. jupyter.test.ts runs this."""

import unittest

import jupyter_kernel_test
from jupyter_client.manager import start_new_kernel


class Protocol(jupyter_kernel_test.KernelTests):
    kernel_name = "freeflight"
    language_name = "typescript"
    file_extension = ".ts"
    code_hello_world = "console.log('hello, world')"
    code_stderr = "console.error('oops')"
    completion_samples = [{"text": "Math.hyp", "matches": {"hypot"}}]
    complete_code_samples = ["1", "const a: number = 1", "function f() {\n  return 1;\n}"]
    incomplete_code_samples = ["function f() {", "`open"]
    invalid_code_samples = ["const = )"]
    code_generate_error = "throw new Error('failed')"
    code_execute_result = [{"code": "6 * 7", "result": "42"}]
    code_display_data = [{"code": "display.html('<b>bold</b>')", "mime": "text/html"}]
    code_history_pattern = "6 ? 7*"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "estimate"
    code_clear_output = "clearOutput()"


class LifeCycle(unittest.TestCase):
    def test_interrupt_and_restart(self):
        manager, client = start_new_kernel(kernel_name="freeflight")
        self.addCleanup(manager.shutdown_kernel)
        self.addCleanup(client.stop_channels)

        def type_of_kept():
            reply = client.execute("", user_expressions={"type": "typeof kept"}, reply=True, timeout=60)
            return reply["content"]["user_expressions"]["type"]["data"]["text/plain"]

        def start_busy_loop():
            client.execute("const kept = 1; await 0; console.log('go'); for (;;);")
            while client.get_iopub_msg(timeout=60)["msg_type"] != "stream":
                pass

        start_busy_loop()
        manager.interrupt_kernel()
        self.assertEqual(client.get_shell_msg(timeout=60)["content"]["ename"], "Interrupted")
        self.assertEqual(type_of_kept(), "'number'")

        start_busy_loop()
        manager.restart_kernel()
        client.wait_for_ready(timeout=60)
        self.assertEqual(type_of_kept(), "'undefined'")


if __name__ == "__main__":
    unittest.main()
