"""A reader's hands and eyes on a cell that can be edited, and on the buttons below them."""

import json
import re

from playwright.sync_api import expect

PATIENCE = 90_000  # milliseconds: Python starts slowly on a busy machine
BUSY = re.compile("is starting\\.|Running|Waiting for")


class Panel:
    def __init__(self, page, selector):
        self.page = page
        self.element = page.locator(selector)
        self.status = self.element.get_by_role("status")

    def press(self, name):
        self.element.get_by_role("button", name=re.compile(f"^({name})$")).click()

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.suggested_filename, download.value.path().read_bytes()


class Toolbar(Panel):
    def __init__(self, page):
        super().__init__(page, ".python-answers")

    def save(self, button="Save answers"):
        name, content = self.download(button)
        assert name == "xor-answers.json"
        return json.loads(content)

    def load(self, content):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        file = {"name": "mine.json", "mimeType": "application/json", "buffer": data}
        self.element.locator("input").set_input_files(file)
        return self.status


class Cell(Panel):
    def __init__(self, page, name):
        kinds = "exercise", "scratch", "lesson-cell", "written"
        super().__init__(page, ", ".join(f'[data-{kind}="{name}"]' for kind in kinds))
        self.textbox = self.element.get_by_role("textbox")
        self.output = self.element.locator(".python-output")

    @classmethod
    def of_lesson(cls, page, code):
        """The first of the lesson's cells that holds `code`, with its editor open."""
        found = page.locator("[data-lesson-cell]", has_text=code).first
        return cls(page, found.get_attribute("data-lesson-cell")).open()

    def open(self):
        self.element.locator(".python-edit").dispatch_event("click")  # even if it is folded away
        return self

    def earlier(self):
        return self.element.locator(".python-earlier pre").all_text_contents()

    def touch(self):
        self.textbox.focus()
        self.element.locator(".cm-content").wait_for()

    def write(self, code):
        self.touch()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def code(self):
        if self.element.locator("textarea").count():
            return self.textbox.input_value()
        return "\n".join(self.element.locator(".cm-line").all_text_contents())

    def verdict(self):
        expect(self.status).not_to_have_text(BUSY, timeout=PATIENCE)
        return self.status.inner_text()

    def run(self, code=None):
        if code is not None:
            self.write(code)
        self.press("Check|Run")
        return self.verdict()
