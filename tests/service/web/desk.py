"""Filling in the desk's forms as a browser would."""

from tests.service.web.console import html

DESK = "/games/abbey/desk"


def press(client, page, label, changes=(), **fields):
    """Submits the form that holds the button. A field that is set to None is unticked."""
    buttons = (each for each in html(page).css("form button") if label in each.text())
    form = button = next(buttons)
    while form.tag != "form":
        form = form.parent
    values = {}
    for control in (*form.css("input, textarea, select"), button):
        given = control.attributes
        if "name" not in given or (given.get("type") == "checkbox" and "checked" not in given):
            continue
        if control.tag == "select":
            option = control.css_first("option[selected]") or control.css_first("option")
            values[given["name"]] = option.attributes["value"]
        elif given.get("type") == "hidden":
            values.setdefault(given["name"], []).append(given.get("value") or "")
        else:
            is_text = control.tag == "textarea"
            values[given["name"]] = control.text() if is_text else given.get("value")
    values = {name: value or "" for name, value in values.items()} | dict(changes) | fields
    sent = {name: value for name, value in values.items() if value is not None}
    return client.submit(form.attributes["action"], sent)


def review(client, author, text, **fields):
    return press(client, client.get(DESK), "Find the commands", author=author, text=text, **fields)


def paste(client, author, text, choices=(), **fields):
    return press(client, review(client, author, text, **fields), "Rule on it", choices)


def follow(client, page, label):
    link = next(each for each in html(page).css("a") if each.text().strip() == label)
    return client.get(link.attributes["href"])
