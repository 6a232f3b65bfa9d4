"""The page's own Python, under Node, for a marker that must reach the page's verdict."""

from extensions.python_in_page import packs, runtime


def command() -> list[str]:
    """A program that writes `{"ready": true}`, and then answers each line of JSON with one.

    Given `{"code": …, "exercise": …}`, it replies with the `state` and the `message` that the page
    would show. It has no time limit, and is no sandbox. Raises `runtime.Unavailable`.
    """
    fetched = runtime.fetch()
    stdlib, numpy = packs.library(fetched)
    runner = "extensions.python_in_page.page_runner"
    return packs.node_command(fetched, stdlib, runner, numpy, packs.book(fetched))
