"""Filling in the console's real forms, as a browser would."""

from dataclasses import dataclass
from io import BytesIO

from tests.service.web.console import html

TABLE = "/games/abbey/"


@dataclass
class Form:
    client: object
    action: str
    data: dict

    def send(self, changes=(), **more):
        data = {**self.data, **dict(changes), **more}
        return self.client.post(self.action, data=data, follow_redirects=True)

    def save(self, **values):
        """For an editor, by the names of its blanks."""
        assert {f"value.{name}" for name in values} <= set(self.data)
        return self.send({f"value.{name}": text for name, text in values.items()})


def form_in(client, response, label):
    """The form whose button starts with this label, about to be pressed."""
    page = html(response)
    form, button = next(
        (form, button)
        for form in page.css("main form")
        for button in form.css("button")
        if button.text().startswith(label)
    )
    data = {}
    for node in [*form.css("input, select, textarea"), button]:
        if (name := node.attributes.get("name")) and (value := _value(node)) is not None:
            data.setdefault(name, []).append(value)
    return Form(client, form.attributes.get("action") or response.request.full_path, data)


def form_at(client, path, label):
    return form_in(client, client.get(path), label)


def press(client, label, path=TABLE, **typed):
    return form_at(client, path, label).send(typed)


def preview(client, area, content, game="abbey"):
    data = content.encode() if isinstance(content, str) else content
    return press(client, "Preview", f"/games/{game}/{area}/import", file=(BytesIO(data), "a.csv"))


def import_file(client, area, content, game="abbey"):
    return form_in(client, preview(client, area, content, game), "Import").send()


def _value(node):
    given = node.attributes
    if node.tag == "select":
        return (node.css_first("[selected]") or node.css_first("option")).attributes["value"] or ""
    if node.tag == "textarea":
        return node.text()
    if given.get("type") in ("checkbox", "radio", "file") and "checked" not in given:
        return None
    return given.get("value") or ""
