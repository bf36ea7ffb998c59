"""Where lines come from: a terminal, with completion and history, or a pipe."""

import sys
from collections.abc import Callable, Iterable, Iterator

from bloodied.cli.terminal import plain

# Gives a line for a prompt, and raises EOFError when there are no more.
Keyboard = Callable[[str], str]
# For the text before the cursor: each completion, and how many characters it replaces.
Completions = Callable[[str], Iterable[tuple[str, int]]]


def keyboard(completions: Completions) -> Keyboard:
    return _terminal(completions) if sys.stdin.isatty() and sys.stdout.isatty() else _piped


def _piped(prompt: str) -> str:
    """Each line is echoed after its prompt, so that the output reads as a transcript."""
    print(prompt, end="", flush=True)
    data = sys.stdin.buffer.readline()
    line = data.decode("utf-8-sig", errors="replace").rstrip("\r\n")
    print("" if sys.stdin.isatty() else plain(line))
    if not data:
        raise EOFError
    return line


def _terminal(completions: Completions) -> Keyboard:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document
    from prompt_toolkit.filters import Condition
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.shortcuts import CompleteStyle

    class Legal(Completer):
        def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
            for text, replaced in completions(document.text_before_cursor):
                yield Completion(plain(text), -replaced)

    keys = KeyBindings()
    # Completions are listed on Tab, as in a shell: a menu would keep rows from the map.
    session: PromptSession[str] = PromptSession(
        completer=Legal(), complete_style=CompleteStyle.READLINE_LIKE, key_bindings=keys
    )

    @keys.add("c-c", filter=Condition(lambda: bool(session.default_buffer.text)))
    def drop_the_line(event: KeyPressEvent) -> None:
        """Only on an empty line does Ctrl-C leave the fight."""
        event.current_buffer.reset()

    return lambda prompt: session.prompt([("bold", prompt)])
