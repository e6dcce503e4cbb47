"""The Jupyter kernel, installed by its command and driven through jupyter_client.

`SCHEMELY_UPDATE_NOTEBOOK=1` makes the last test store its outputs in examples/handout.ipynb.
"""

import json
import os
import sys
from contextlib import contextmanager
from xml.etree import ElementTree

import jupyter_kernel_test
import pytest
from harness import ROOT, command, kernel_sockets
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from name_clashes import clashing_program

from schemely.commands import kernel as kernel_command

PATIENCE = 180


class Notebook:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    def reply(self, request):
        while True:
            message = self.client.get_shell_msg(timeout=PATIENCE)
            if message["parent_header"].get("msg_id") == request:
                return message["content"]

    def start(self, code, **settings):
        # Otherwise the kernel may abort the request that follows an error.
        return self.client.execute(code, stop_on_error=False, **settings)

    def outputs(self, request):
        """Each output as it arrives, in a notebook file's form."""
        while True:
            message = self.client.get_iopub_msg(timeout=PATIENCE)
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if content.get("execution_state") == "idle":
                return
            if kind not in ("status", "execute_input"):
                yield {"output_type": kind, **content}

    def finish(self, request):
        outputs = []
        for output in self.outputs(request):
            if outputs and "name" in output and outputs[-1].get("name") == output["name"]:
                outputs[-1]["text"] += output["text"]
            else:
                outputs.append(output)
        failed = any(output["output_type"] == "error" for output in outputs)
        assert self.reply(request)["status"] == ("error" if failed else "ok")
        return outputs

    def run(self, code, **settings):
        return self.finish(self.start(code, **settings))

    def prompt(self):
        return self.client.get_stdin_msg(timeout=PATIENCE)["content"]["prompt"]


@contextmanager
def opened(folder, *options):
    assert command("kernel", "install", "--prefix", folder, *options).returncode == 0
    kernels = KernelSpecManager(kernel_dirs=[str(folder / "share/jupyter/kernels")])
    manager = KernelManager(
        kernel_name="schemely", kernel_spec_manager=kernels, **kernel_sockets(folder)
    )
    manager.start_kernel(cwd=folder, env={**os.environ, "IPYTHONDIR": str(folder)})
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=PATIENCE)
        yield Notebook(manager, client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    with opened(tmp_path_factory.mktemp("k"), "--dialect", "mit") as notebook:
        yield notebook


def texts(outputs):
    return [
        each.get("text") or each.get("evalue") or each["data"]["text/plain"] for each in outputs
    ]


def test_it_introduces_itself(notebook):
    info = notebook.reply(notebook.client.kernel_info())
    assert (info["language_info"]["name"], info["supported_features"]) == ("scheme", [])


class TestTheMessagingSpec(jupyter_kernel_test.KernelTests):
    """Jupyter's own tests. Scheme has no pager and does not clear a cell, so those are skipped."""

    language_name, file_extension = "scheme", ".scm"
    code_hello_world = '(display "hello, world")'
    code_stderr = '(write-string "oops" (current-error-port))'
    code_generate_error = "(car 1)"
    code_inspect_sample = "minimax"
    code_history_pattern = "(+ 1*"
    supported_history_operations = ("tail", "range", "search")
    completion_samples = ({"text": "(nim-g", "matches": {"nim-gc"}},)
    complete_code_samples = ("1", "(f [x]) ; (", "")
    incomplete_code_samples = ("(f", '"a', "#| a", "'")
    invalid_code_samples = ("(f))", "(f]", "(1 . 2 3)", "#\\nonesuch", ") (f")
    code_execute_result = ({"code": "(+ 1 2)", "result": ";Value: 3"},)
    code_display_data = ({"code": "(print-board (othello-start))", "mime": "image/svg+xml"},)

    @classmethod
    def setUpClass(cls):
        """The fixture starts the kernel."""

    tearDownClass = setUpClass

    @pytest.fixture(autouse=True)
    def connect(self, notebook, monkeypatch):
        self.kc = notebook.client
        # Its waits of a tenth of a second would fail on a busy machine.
        wait = self.kc.iopub_channel.get_msg

        def execute(*arguments, **settings):
            with monkeypatch.context() as patch:
                patch.setattr(self.kc.iopub_channel, "get_msg", lambda timeout: wait(PATIENCE))
                settings.update(timeout=PATIENCE, stop_on_error=False)
                return jupyter_kernel_test.KernelTests.execute_helper(self, *arguments, **settings)

        self.execute_helper = execute


def test_user_expressions_follow_the_cell_and_print_nothing(notebook):
    asked = {"value": '(begin (display "x") (* y y))', "none": "(if #f #f)", "bad": "(car y)"}
    request = notebook.start("(define y 3)", user_expressions=asked)
    assert list(notebook.outputs(request)) == []
    values = notebook.reply(request)["user_expressions"]
    assert values["value"] == {"status": "ok", "data": {"text/plain": ";Value: 9"}, "metadata": {}}
    assert values["none"]["data"] == {"text/plain": ""}
    assert values["bad"]["status"] == "error"
    assert "passed as the first argument to car" in values["bad"]["evalue"]


def test_only_stored_cells_are_counted_and_remembered(notebook):
    notebook.run("(let ([a 1]) a)")
    notebook.run("2", store_history=False)
    notebook.run("3", silent=True)
    notebook.run("(car 4)")

    def history(**request):
        return notebook.reply(notebook.client.history(output=True, **request))["history"]

    first, second = history(hist_access_type="tail", n=2)
    assert [first[2], second[2]] == [["(let ([a 1]) a)", ";Value: 1"], ["(car 4)", None]]
    assert second[1] == first[1] + 1
    assert history(hist_access_type="search", pattern="*[a ?]*") == [first]
    assert history(hist_access_type="range", session=0, start=second[1]) == [second]
    assert history(hist_access_type="range", session=-1) == []


def test_the_error_port_is_a_stream_of_its_own(notebook):
    outputs = notebook.run('(display "a") (display "b" (current-error-port)) (display "c")')
    assert [each["name"] for each in outputs] == ["stdout", "stderr", "stdout"]
    assert texts(outputs) == ["a", "b", "c"]


def test_output_and_results_come_in_order(notebook):
    outputs = notebook.run('(define x 2) (display "a") (list x) (display "b") (* x x)')
    assert texts(outputs) == ["a", ";Value: (2)", "b", ";Value: 4"]
    assert [each["output_type"] for each in outputs[1::2]] == ["display_data", "execute_result"]
    assert notebook.run('(display "a") 1', silent=True) == notebook.run("; nothing") == []


def test_a_note_about_a_file_goes_to_stderr(notebook, tmp_path):
    (tmp_path / "mine.scm").write_text("#lang plai\n(define x 1)")
    outputs = notebook.run(f'(load "{tmp_path}/mine.scm")')
    [note] = [each["text"] for each in outputs if each.get("name") == "stderr"]
    assert "is run as #lang racket" in note


def test_an_error_has_its_place_and_a_hint(notebook):
    outputs = notebook.run('(display "a")\n(lenght 1)\n(display "b")')
    assert texts(outputs) == ["a", "Unbound variable: lenght"]
    report = "\n".join(outputs[1]["traceback"])
    assert "]:2:2" in report
    assert "length" in report


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("(exit 3)", "The program exited with status 3."),
        ('(display "a") (car', "The input ended inside a form."),
        ("(let down () (+ 1 (down)))", "Aborting!: maximum recursion depth exceeded"),
    ],
)
def test_the_kernel_outlives_its_cells(notebook, code, message):
    assert texts(notebook.run(code)) == [message]
    assert texts(notebook.run("1")) == [";Value: 1"]


def test_output_streams_and_a_loop_can_be_interrupted(notebook):
    request = notebook.start('(define kept 7) (display "working") (let loop () (loop))')
    assert texts([next(notebook.outputs(request))]) == ["working"]
    notebook.manager.interrupt_kernel()
    assert texts(notebook.finish(request)) == ["Quit!"]
    assert texts(notebook.run("kept")) == [";Value: 7"]


def test_a_game_asks_for_moves(notebook):
    request = notebook.start("(play-nim '(2 1))", allow_stdin=True)
    prompt = notebook.prompt()
    notebook.client.input("2 1")
    text = "".join(texts(notebook.finish(request)))
    # On a slow machine, the prompt may have gone out as text before the program read.
    assert (text + prompt).count("Your turn (pile, then how many): ") == 1
    assert text.endswith("You cannot move, so I win.\n")


def converse(notebook, code, *lines):
    """All that a cell shows, with the prompts of its input boxes."""
    request, prompts = notebook.start(code, allow_stdin=True), ""
    for line in lines:
        prompts += notebook.prompt()
        notebook.client.input(line)
    return prompts + "".join(texts(notebook.finish(request)))


def test_the_debugger_looks_at_an_earlier_cells_error(notebook):
    (error,) = notebook.run("(define (f x) (+ 1 (car x))) (define (g y) (- (f (* 2 y)))) (g 21)")
    assert "=42" in "".join(error["traceback"])
    shown = converse(notebook, "(debug)", "(+ x 1)", "up", "(* y y)", "q")
    assert shown.count("debug> ") == 4
    assert ";Value: 43" in shown
    assert ";Value: 441" in shown


def test_breakpoints_and_steps_ask_in_the_input_box(notebook):
    code = "(define (f x) (bkpt 'here) (* x 2)) (f 4)"
    assert converse(notebook, code, "(set! x 5)", "continue").endswith(";Value: 10")
    shown = converse(notebook, "(step (+ 1 (* 2 3)))", "", "c")
    assert "(* 2 3) => 6" in shown
    assert shown.endswith(";Value: 7")


def test_without_an_input_box_a_breakpoint_goes_on(notebook):
    outputs = notebook.run("(begin (bkpt 'here) 3)", allow_stdin=False)
    assert texts(outputs)[-1] == ";Value: 3"


def test_a_wait_for_input_can_be_interrupted(notebook):
    request = notebook.start("(guard (e (#t 0)) (read))", allow_stdin=True)
    notebook.prompt()
    notebook.manager.interrupt_kernel()
    assert texts(notebook.finish(request)) == ["Quit!"]


def test_without_an_input_box_the_input_has_ended(notebook):
    assert texts(notebook.run("(eof-object? (read))", allow_stdin=False)) == [";Value: #t"]


def test_completion_help_and_unfinished_cells(notebook):
    client, reply = notebook.client, notebook.reply
    notebook.run("(define (nim-mine pile) pile)")
    found = reply(client.complete("(list (nim- 1))", 11))
    assert {"nim-gc", "nim-mine"} <= set(found["matches"])
    assert (found["cursor_start"], found["cursor_end"]) == (7, 11)
    for code, cursor in (("(list NIM-MINE)", 9), ("(nim-mine 12 ", 13)):
        assert reply(client.inspect(code, cursor))["data"]["text/plain"].startswith(
            "(nim-mine pile)"
        )
    assert not reply(client.inspect("nothing-known", 3))["found"]
    assert reply(client.is_complete("(define (f)")) == {"status": "incomplete", "indent": "  "}
    assert reply(client.is_complete("(f)")) == {"status": "complete"}


@pytest.mark.parametrize(
    "code",
    [
        "(othello-start)",
        "(print-board (othello-start))",
        "(sim-move (sim-start) '(a b))",
        "(print-sim (sim-start))",
        "(game-tree 2 '(1 2 3 4))",
        "(print-tree '((3 4) (1 2)) 'left-to-right)",
    ],
)
def test_pictures(notebook, code):
    [output] = notebook.run(code)
    assert ElementTree.fromstring(output["data"]["image/svg+xml"]).tag.endswith("svg")
    assert output["data"]["text/plain"]


@pytest.mark.parametrize(
    "code",
    [
        "'(x 1)",
        "'(6 1 2)",
        "'#0=(x . #0#)",
        "(with-output-to-string (lambda () (print-sim (sim-start))))",
    ],
)
def test_other_values_are_only_text(notebook, code):
    [output] = notebook.run(code)
    assert list(output["data"]) == ["text/plain"]


def test_whose_code_runs_with_a_teachers_folder(tmp_path):
    with opened(tmp_path, "--assignment", ROOT / "examples" / "tic-tac-toe") as notebook:
        assert texts(notebook.run("(ttt-turn ttt-start) (procedure? minimax)"))[0] == ";Value: x"
        (error,) = notebook.run("(define (minmax) 1) (procedure? minimax)")
        assert "You wrote minmax" in " ".join(" ".join(error["traceback"]).split())
        notebook.run(clashing_program())
        (result,) = texts(notebook.run("(our:best-move (minimax '(2) our:nim-gc our:nim-end?))"))
        assert result.endswith(": (0)")


def test_installing_for_the_user(tmp_path):
    settings = {**os.environ, "JUPYTER_DATA_DIR": str(tmp_path)}
    done = command("kernel", "install", "--name", "course", "--no-solutions", env=settings)
    assert str(tmp_path) in done.stdout
    arguments = json.loads((tmp_path / "kernels/course/kernel.json").read_text())["argv"]
    assert os.path.samefile(arguments[0], sys.executable)
    assert arguments[-1] == "--no-solutions"


def test_a_missing_extra_is_explained(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    assert kernel_command.main(["install"]) == 2
    assert 'pip install ".[jupyter]"' in capsys.readouterr().err


def test_the_handout_notebook_gives_its_stored_outputs(tmp_path_factory):
    path = ROOT / "examples/handout.ipynb"
    document = json.loads(path.read_text(encoding="utf-8"))
    cells = [cell for cell in document["cells"] if cell["cell_type"] == "code"]
    with opened(tmp_path_factory.mktemp("k")) as notebook:
        results = [notebook.run("".join(cell["source"]), allow_stdin=False) for cell in cells]
    if os.environ.get("SCHEMELY_UPDATE_NOTEBOOK"):
        for number, (cell, outputs) in enumerate(zip(cells, results, strict=True), 1):
            cell.update(execution_count=number, outputs=outputs)
        path.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8")
    for cell, outputs in zip(cells, results, strict=True):
        assert "error" not in [each["output_type"] for each in outputs]
        # Jupyter saves a text as a list of lines.
        assert texts(outputs) == ["".join(text) for text in texts(cell["outputs"])]
